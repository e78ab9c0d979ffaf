"""The text of a Word file: its paragraphs, tables, fields and notes in order."""

import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from lxml.etree import LxmlError

from handrail.formats.form_cells import FormCell, statement
from handrail.formats.form_tables import table_lines, with_typed_tables
from handrail.formats.legibility import ExtractedText, UnreadKind, has_real_text
from handrail.formats.paragraphs import from_plain_text
from handrail.formats.plain_text import decode
from handrail.formats.tick_boxes import EMPTY, TICKED, box_of
from handrail.formats.web_pages import archive_text, page_text
from handrail.formats.word_lists import ListNumbering
from handrail.formats.word_parts import VALUE, PackagePart, W, switch, value_of
from handrail.model.errors import HandrailError, refusing

# Word keeps a .docx that has a password in the container of the old .doc format.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
# The built-in errors come from missing or malformed parts, or an archive that will not unpack.
_DAMAGE = (
    *(BadZipFile, zlib.error, LxmlError),
    *(LookupError, ValueError, TypeError, AttributeError, EOFError, RuntimeError),
)
# Word stores each text box twice, the second time as a fallback for old versions.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = (f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}sdtPr", _FALLBACK)
_SIGNS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_NOTES = {f"{W}footnoteReference": "footnotes", f"{W}endnoteReference": "endnotes"}
# These stay behind as ordinary text when a form's controls are removed.
_PROMPTS = re.compile(
    r"Click (?:or tap )?(?:here )?to enter (?:text|a date)\.|Choose an item\."
    r"|单击(?:或点击)?此处输入(?:文字|日期)。|选择一项。"
)
_THIRD_OF_A_PAGE = 7_560_000 * 10_692_000 / 3
"""A4, in the square units of Word's drawings."""


def read_word(path: Path) -> ExtractedText:
    """The text as it reads with tracked changes accepted."""
    with path.open("rb") as file:
        if file.read(4) == _OLD_CONTAINER:
            raise HandrailError(
                "The Word file has a password, or is an old .doc under a new name.",
                "Save it as .docx without a password.",
            )
        losses: set[UnreadKind] = set()
        remedy = "Open it in Word and save it again as .docx."
        with refusing(_DAMAGE, "The Word file is damaged.", remedy):
            text = _text(file, losses)
    if not has_real_text(text.splitlines()):
        if "embedded" in losses:
            raise HandrailError(
                "The report is a file embedded in the Word file, which handrail cannot read.",
                "Open it in Word and save it again, or paste its text into the document.",
            )
        if "pictures" in losses:
            raise HandrailError(
                "The Word file has no text but a title: its pages are pictures.",
                "Run text recognition (OCR) on them.",
            )
    return ExtractedText(text, {loss: [] for loss in sorted(losses - {"pictures"})})


def _text(file: IO[bytes], losses: set[UnreadKind]) -> str:
    with ZipFile(file) as archive:
        main = PackagePart(archive).related("officeDocument")[0]
        return "\n\n".join(filter(None, _WordReader(main, losses).body()))


class _WordReader:
    def __init__(self, main: PackagePart, losses: set[UnreadKind]) -> None:
        self._main, self._losses = main, losses
        styles = main.related_xml("styles")
        self._lists = ListNumbering(styles, main.related_xml("numbering"))
        self._hiding = _hiding_styles(styles)
        self._notes = {
            (tag, note.get(f"{W}id")): note
            for tag, kind in _NOTES.items()
            for note in main.related_xml(kind)
        }

    def body(self) -> Iterator[str]:
        main = self._main
        body = main.xml().find(f"{W}body")
        yield from self._blocks(body)
        margins = (part.xml() for kind in ("header", "footer") for part in main.related(kind))
        if any(re.search(r"[^\W\d]", one.text or "") for m in margins for one in m.iter(f"{W}t")):
            self._losses.add("margins")
        if main.related_xml("comments").find(f".//{W}t") is not None:
            self._losses.add("comments")
        if any(map(main.related, ("oleObject", "package", "diagramData", "subDocument"))):
            self._losses.add("embedded")
        sizes = (float(e.get("cx", 0)) * float(e.get("cy", 0)) for e in body.iter("{*}extent"))
        if sum(sizes) > _THIRD_OF_A_PAGE:
            self._losses.add("pictures")

    def _blocks(self, parent: Any) -> Iterator[str]:
        for block in _children(parent, "p", "tbl", "altChunk"):
            if block.tag == f"{W}tbl":
                rows = (r for r in _children(block, "tr") if r.find(f"{W}trPr/{W}del") is None)
                yield "\n".join(table_lines([list(self._cells(row)) for row in rows]))
            elif block.tag == f"{W}altChunk":
                yield self._embedded(block)
            else:
                yield from self._paragraph(block)

    def _paragraph(self, paragraph: Any) -> Iterator[str]:
        """Its text, then that of the text boxes and notes that it holds."""
        style = value_of(paragraph, f"{W}pPr/{W}pStyle")
        runs = [run for run in _children(paragraph, "r") if not self._is_hidden(run, style)]
        text = _PROMPTS.sub("", "".join(map(_run_text, runs))).strip()
        yield text and (self._lists.label(paragraph, style) + with_typed_tables(text)).lstrip()
        for run in runs:
            for inner in _children(run, "txbxContent", "footnoteReference", "endnoteReference"):
                if inner.tag not in _NOTES:
                    yield from self._blocks(inner)
                elif (note := self._notes.pop((inner.tag, inner.get(f"{W}id")), None)) is not None:
                    yield from self._blocks(note)

    def _is_hidden(self, run: Any, paragraph_style: str) -> bool:
        if (hidden := switch(run, f"{W}rPr/{W}vanish")) is not None:
            return hidden
        return bool(self._hiding) and not self._hiding.isdisjoint(
            (paragraph_style, value_of(run, f"{W}rPr/{W}rStyle"))
        )

    def _cells(self, row: Any) -> Iterator[FormCell]:
        left = int(value_of(row, f"{W}trPr/{W}gridBefore") or 0)
        heads = bool(switch(row, f"{W}trPr/{W}tblHeader"))
        for cell in _children(row, "tc"):
            right = left + int(value_of(cell, f"{W}tcPr/{W}gridSpan") or 1)
            deleted = cell.find(f"{W}tcPr/{W}cellDel") is not None
            lines = [] if deleted else list(filter(None, self._blocks(cell)))
            if (
                len(lines) == 2
                and FormCell(lines[0], 0, 0).is_label
                and FormCell(lines[1], 0, 0).is_stock
            ):
                lines = [statement(*lines)]
            merges = cell.xpath("*[local-name()='tcPr']/*[contains(local-name(), 'Merge')]")
            if lines or not any(merge.get(VALUE) != "restart" for merge in merges):
                yield FormCell("\n".join(lines), left, right, heads or _is_stressed(cell))
            left = right

    def _embedded(self, chunk: Any) -> str:
        """A file that Word turns into paragraphs only when it opens the document."""
        part = self._main.with_id(next(iter(chunk.values()), ""))
        content = part.read() if part else b""
        if content.startswith(b"PK"):
            return _text(BytesIO(content), self._losses)
        if re.match(rb"\W*(?:MIME-Version|Content-Type|From|Subject):", content, re.I):
            text = archive_text(content)
        elif part and part.name.lower().endswith(".txt"):
            text = from_plain_text(decode(content))
        elif part and not re.search(rb"\{\\rtf|<w:wordDocument|<pkg:package", content[:1000]):
            return page_text(content)
        else:
            text = ""
        if not text:
            self._losses.add("embedded")
        return text


def _hiding_styles(styles: Any) -> set[str]:
    by_name = {style.get(f"{W}styleId"): style for style in styles.iterfind(f"{W}style")}
    hides = {name: switch(style, f"{W}rPr/{W}vanish") for name, style in by_name.items()}
    hiding: set[str] = set()
    added = {name for name in hides if hides[name]}
    while added:
        hiding |= added
        heirs = (name for name in hides if hides[name] is None and name not in hiding)
        added = {name for name in heirs if value_of(by_name[name], f"{W}basedOn") in added}
    return hiding


def _is_stressed(cell: Any) -> bool:
    shade = cell.find(f"{W}tcPr/{W}shd")
    shaded = shade is not None and shade.get(f"{W}fill", "auto").lower() not in ("auto", "ffffff")
    return shaded or bool(switch(cell, f"{W}p/{W}r/{W}rPr/{W}b"))


def _children(parent: Any, *names: str) -> Iterator[Any]:
    """The children with these names, also those inside content controls and other wrappers."""
    tags = [W + name for name in names]
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT and len(child):
            if child.tag == f"{W}sdt":
                _settle(child)
            yield from _children(child, *names)


def _settle(control: Any) -> None:
    """Replace a content control's text by its check box's state, or remove its placeholder."""
    box = control.find(f"{W}sdtPr/{{*}}checkbox")
    if box is None and not switch(control, f"{W}sdtPr/{W}showingPlcHdr"):
        return
    signs = list(control.iter(f"{W}t", f"{W}sym"))
    for sign in signs:
        sign.tag, sign.text = f"{W}t", ""
    if box is not None and signs:
        signs[0].text = TICKED if switch(box, "{*}checked") else EMPTY


def _run_text(run: Any) -> str:
    pieces = []
    for child in run:
        if child.tag == f"{W}t":
            pieces.append(_with_boxes(child.text or "", run))
        elif child.tag == f"{W}br":
            pieces.append("\n" if child.get(f"{W}type", "textWrapping") == "textWrapping" else "")
        elif child.tag == f"{W}sym":
            sign = chr(int(child.get(f"{W}char", "20"), 16))
            pieces.append(box_of(sign, child.get(f"{W}font", "")) or sign * (sign in "☐☑☒"))
        elif child.tag == f"{W}fldChar":
            pieces.append(_legacy_field(child))
        elif child.tag == f"{W}ruby":
            pieces += map(_run_text, child.iterfind(f"{W}rubyBase/{W}r"))
        elif child.tag.endswith("}AlternateContent"):
            pieces += (sign.text or "" for sign in child.iterfind(f"{_FALLBACK}/{W}t"))
        else:
            pieces.append(_SIGNS.get(child.tag, ""))
    return "".join(pieces)


def _with_boxes(text: str, run: Any) -> str:
    if len(text.strip()) > 1 and not re.search("[\uf020-\uf0ff]", text):
        return text
    fonts = run.find(f"{W}rPr/{W}rFonts")
    font = "" if fonts is None else fonts.get(f"{W}ascii", "")
    return "".join(box_of(sign, font) or sign for sign in text)


def _legacy_field(start: Any) -> str:
    """Check boxes and drop-down lists keep their answers here, and not in the text."""
    if (box := start.find(f"{W}ffData/{W}checkBox")) is not None:
        checked = switch(box, f"{W}checked")
        return TICKED if checked or (checked is None and switch(box, f"{W}default")) else EMPTY
    if (menu := start.find(f"{W}ffData/{W}ddList")) is not None:
        chosen = int(value_of(menu, f"{W}result") or value_of(menu, f"{W}default") or 0)
        entries = menu.findall(f"{W}listEntry")[chosen : chosen + 1]
        return "".join(entry.get(VALUE, "") for entry in entries)
    return ""
