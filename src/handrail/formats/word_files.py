"""The text of a Word file: its paragraphs and tables in order, with automatic list numbers."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml.etree import XMLSyntaxError

from handrail.formats.grids import check_unpacked_size
from handrail.model.errors import HandrailError

# Word keeps a .docx that has a password in the container of the old .doc format.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
# The built-in ones come from missing or malformed parts, or an archive that will not unpack.
_DAMAGE = (
    *(BadZipFile, zlib.error, OpcError, XMLSyntaxError),
    *(KeyError, ValueError, TypeError, AttributeError, EOFError, RuntimeError),
)
_HAN_DIGITS = "零一二三四五六七八九"
_VALUE = qn("w:val")


def read_word(path: Path) -> str:
    """The body's text as it reads with tracked changes accepted."""
    with path.open("rb") as file:
        if file.read(4) == _OLD_CONTAINER:
            raise HandrailError(
                "The Word file has a password, or is an old .doc under a new name.",
                "Save it as .docx without a password.",
            )
        try:
            with ZipFile(file) as archive:
                check_unpacked_size(sum(member.file_size for member in archive.infolist()))
            document = docx.Document(file)
            return "\n\n".join(filter(None, _blocks(document.element.body, _Lists(document))))
        except HandrailError:
            raise
        except _DAMAGE:
            raise HandrailError(
                "The Word file is damaged.", "Open it in Word and save it again as .docx."
            ) from None


class _Lists:
    """Counts the items of automatic lists, whose numbers are not in the text."""

    def __init__(self, document: Any) -> None:
        self._counts: dict[str, dict[int, int]] = {}
        self._levels: dict[str, dict[int, dict[str, str]]] = {}
        self._styles = {
            style.get(qn("w:styleId")): _settings(style.find(f"{qn('w:pPr')}/{qn('w:numPr')}"))
            for style in document.styles.element
        }
        try:
            numbering = document.part.part_related_by(RELATIONSHIP_TYPE.NUMBERING).element
        except KeyError:
            return
        shapes = {
            shape.get(qn("w:abstractNumId")): {
                int(level.get(qn("w:ilvl"))): _settings(level)
                for level in shape.findall(qn("w:lvl"))
            }
            for shape in numbering.findall(qn("w:abstractNum"))
        }
        for entry in numbering.findall(qn("w:num")):
            shape = _settings(entry).get("abstractNumId")
            self._levels[entry.get(qn("w:numId"))] = shapes.get(shape, {})

    def label(self, paragraph: Any) -> str:
        own = _settings(paragraph.find(f"{qn('w:pPr')}/{qn('w:numPr')}"))
        settings = {**(self._styles.get(paragraph.style, {}) if paragraph.style else {}), **own}
        name, depth = settings.get("numId", ""), int(settings.get("ilvl", 0))
        levels = self._levels.get(name, {})
        if depth not in levels:
            return ""
        if levels[depth].get("numFmt") == "bullet":
            return "• "
        counts = {d: n for d, n in self._counts.get(name, {}).items() if d <= depth}
        counts[depth] = counts.get(depth, int(levels[depth].get("start", 1)) - 1) + 1
        self._counts[name] = counts

        def spell(match: re.Match[str]) -> str:
            level = int(match[1]) - 1
            return _spell(counts.get(level, 1), levels.get(level, {}).get("numFmt", ""))

        return re.sub(r"%(\d)", spell, levels[depth].get("lvlText", "")) + " "


def _settings(element: Any) -> dict[str, str]:
    children = () if element is None else element.iterchildren("{*}*")
    return {child.tag.partition("}")[2]: child.get(_VALUE, "") for child in children}


def _spell(count: int, form: str) -> str:
    if form.endswith("Letter") and 0 < count <= 26:
        return chr(ord("a" if form.startswith("lower") else "A") + count - 1)
    if form.startswith(("chinese", "japanese", "taiwanese")) and 0 < count < 100:
        tens, ones = divmod(count, 10)
        return _HAN_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _HAN_DIGITS[ones] * (ones > 0)
    return str(count)


def _children(parent: Any, *tags: str) -> Iterator[Any]:
    """The children with these tags, also those inside form fields and other wrappers."""
    for child in parent:
        if child.tag in map(qn, tags):
            yield child
        elif child.tag not in (qn("w:del"), qn("w:moveFrom")):
            yield from _children(child, *tags)


def _blocks(parent: Any, lists: _Lists) -> Iterator[str]:
    for block in _children(parent, "w:p", "w:tbl"):
        if block.tag == qn("w:tbl"):
            yield "\n".join(filter(None, (_row(row, lists) for row in _children(block, "w:tr"))))
            continue
        text = "".join(run.text for run in _children(block, "w:r")).strip()
        yield text and (lists.label(block) + text).lstrip()
        # Word stores each text box twice, the second time as a fallback for old versions.
        for box in block.iter(qn("w:txbxContent")):
            if not any(above.tag.endswith("}Fallback") for above in box.iterancestors()):
                yield from _blocks(box, lists)


def _row(row: Any, lists: _Lists) -> str:
    """A cell to a line, so that a label in a form serves as the heading of the cell beside it."""
    cells = _children(row, "w:tc")
    return "\n".join(text for cell in cells for text in _blocks(cell, lists) if text)
