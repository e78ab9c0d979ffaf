"""A document's text as handrail's first release read it, with no forms, fields or notes.

Decisions of that release know their report only by the digest of this text, so it must not change.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from handrail.formats.paragraphs import from_printed_text
from handrail.formats.plain_text import read_text
from handrail.formats.word_lists import ListNumbering
from handrail.formats.word_parts import PackagePart, W, value_of
from handrail.model.errors import HandrailError

_SIGNS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}


def first_reading(path: Path) -> str:
    """Of a document that can be read today. Empty if there is no such file."""
    suffix = path.suffix.lower()
    with suppress(OSError, HandrailError):
        if suffix == ".pdf":
            from handrail.formats.pdf_files import printed_text

            return printed_text(path)
        if suffix != ".docx":
            return from_printed_text(read_text(path))
        with ZipFile(path) as archive:
            main = PackagePart(archive).related("officeDocument")[0]
            lists = ListNumbering(main.related_xml("styles"), main.related_xml("numbering"))
            return "\n".join(filter(None, _blocks(main.xml().find(f"{W}body"), lists)))
    return ""


def _children(parent: Any, *names: str) -> Iterator[Any]:
    for child in parent:
        if child.tag in [W + name for name in names]:
            yield child
        elif child.tag not in (f"{W}del", f"{W}moveFrom"):
            yield from _children(child, *names)


def _blocks(parent: Any, lists: ListNumbering) -> Iterator[str]:
    for block in _children(parent, "p", "tbl"):
        if block.tag == f"{W}tbl":
            for row in _children(block, "tr"):
                for cell in _children(row, "tc"):
                    yield from _blocks(cell, lists)
            continue
        text = "".join(_sign(one) for run in _children(block, "r") for one in run).strip()
        yield text and lists.label(block, value_of(block, f"{W}pPr/{W}pStyle")) + text
        for box in block.iter(f"{W}txbxContent"):
            if not any(above.tag.endswith("}Fallback") for above in box.iterancestors()):
                yield from _blocks(box, lists)


def _sign(element: Any) -> str:
    name = str(element.tag).removeprefix(W)
    if name == "br":
        return "\n" if element.get(f"{W}type", "textWrapping") == "textWrapping" else ""
    return (element.text or "") if name == "t" else _SIGNS.get(name, "")
