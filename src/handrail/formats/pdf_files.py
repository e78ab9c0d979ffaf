"""The text of a PDF file."""

import ctypes
import re
import unicodedata
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from threading import Lock

import pypdfium2 as pdfium
from pypdfium2 import raw

from handrail.formats.drawn_boxes import drawn_boxes
from handrail.formats.form_cells import BOXES, MARKS, STOCK_ANSWER, FormCell
from handrail.formats.legibility import (
    ExtractedText,
    UnreadKind,
    has_real_text,
    is_gibberish,
    reads_as_words,
)
from handrail.formats.page_forms import TextBox, with_forms_read
from handrail.formats.paragraphs import SOFT_HYPHEN, PrintedLine, from_pages
from handrail.formats.pdf_fields import entries
from handrail.formats.tick_boxes import EMPTY, TICKED, box_of
from handrail.model.errors import HandrailError

# PDFium allows one call at a time, even on different documents. Every object is closed under this
# lock, so that the garbage collector has none to close from another thread.
_PDFIUM = Lock()
# PDFium joins a word hyphenated at a line's end, and marks the place with one of these.
_HYPHENS = str.maketrans("\x02\ufffe", 2 * SOFT_HYPHEN)
# Ligatures, and the radicals that some fonts give in place of Chinese characters.
_GLYPHS = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")
_MAY_BE_BOX = re.compile(r"[\uf020-\uf0ff¨£ýþ]|(?<!\S)[opqrxPORSTûü](?!\S)")
_BULLETS = "opqrü\uf06f\uf070\uf071\uf072\uf0fc"
_MAY_BE_ANSWER = re.compile(
    rf"(?<![^\s._…])(?<![:/;,]\s)(?=(?-i:[^a-z])|yes|no\b|none|x)(?:{STOCK_ANSWER}|[{MARKS}])\.?"
    rf"(?=$| (?-i:[^a-z]))|[{BOXES}]",
    re.I | re.M,
)
_LONGEST_STAMPS = 1000
_PATHS_OF_DRAWN_TEXT = 200


def read_pdf(path: Path) -> ExtractedText:
    pages: list[list[PrintedLine]] = []
    unread: dict[UnreadKind, list[int]] = defaultdict(list)
    garbled = 0
    try:
        with _PDFIUM, path.open("rb") as file, closing(pdfium.PdfDocument(file)) as document:
            _open_form(document)
            if document.count_attachments():
                unread["embedded"] = []
            for number, page in enumerate(document, 1):
                with closing(page), closing(page.get_textpage()) as text:
                    printed = _PageText(text)
                    entered, has_comments = entries(page, document.formenv)
                    pages.append(printed.with_answers(entered + drawn_boxes(page)))
                    garbled += printed.garbled
                    if printed.garbled:
                        unread["fonts"].append(number)
                    elif _is_picture(page, pages[-1], printed):
                        unread["pictures"].append(number)
                    if has_comments:
                        unread["comments"] = []
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise HandrailError("The PDF has a password.", "Save a copy without one.") from None
        raise HandrailError("The PDF is damaged.", "Download or copy it again.") from None
    _check_legible(pages, unread, garbled)
    return ExtractedText(from_pages(pages), dict(unread))


def printed_text(path: Path) -> str:
    """The text as it stands on the pages, with no form read and nothing left out."""
    pages = []
    with _PDFIUM, path.open("rb") as file, closing(pdfium.PdfDocument(file)) as document:
        for page in document:
            with closing(page), closing(page.get_textpage()) as text:
                pages.append(_PageText(text, as_it_stands=True).lines())
    return from_pages(pages)


def _open_form(document: pdfium.PdfDocument) -> None:
    kind = document.get_formtype()
    if kind == raw.FORMTYPE_XFA_FULL:
        raise HandrailError(
            "The PDF is a dynamic (XFA) form, whose pages only Adobe's programs can show.",
            "Open it in Adobe Reader and print it to a new PDF.",
        )
    if kind != raw.FORMTYPE_NONE:
        document.init_forms()


def _check_legible(
    pages: list[list[PrintedLine]], unread: dict[UnreadKind, list[int]], garbled: int
) -> None:
    pictures = set(unread.get("pictures", ()))
    lines = [line.text for at, page in enumerate(pages, 1) if at not in pictures for line in page]
    if garbled and (garbled > 4 * sum(map(len, lines)) or not has_real_text(lines)):
        raise HandrailError(
            "The PDF's text comes out as gibberish: its font does not say which letters it draws.",
            "Run text recognition (OCR) on it, or make the PDF again from the original.",
        )
    if not lines or (pictures and not has_real_text(lines)):
        raise HandrailError(
            "The PDF has no text, stamps and headers aside: it is scanned or blank.",
            "Run text recognition (OCR) on it and save it again.",
        )


@dataclass(frozen=True)
class _Row:
    text: str
    offset: int
    """In the page's text."""


class _PageText:
    """The legible text of a page."""

    def __init__(self, page: pdfium.PdfTextPage, as_it_stands: bool = False) -> None:
        self._page, text = page, page.get_text_range()
        rows, offset = [], 0
        for row in (text if as_it_stands else self._with_boxes(text)).split("\n"):
            if words := row.strip():
                rows.append(_Row(words, offset + len(row) - len(row.lstrip())))
            offset += _units(row) + 1
        lost = set() if as_it_stands else self._illegible(rows)
        self.garbled = sum(len(row.text) for row in lost)
        self._rows = [row for row in rows if row not in lost]

    def with_answers(self, entered: list[TextBox]) -> list[PrintedLine]:
        lines = self.lines()
        # Placing every word is slow, so only pages that may be forms have it done.
        if entered or _MAY_BE_ANSWER.search("\n".join(row.text for row in self._rows)):
            return with_forms_read(lines, self._words(), entered)
        return lines

    @property
    def is_recognised(self) -> bool:
        """Whether the page has been through OCR, which lays invisible text over the picture."""
        objects = (raw.FPDFText_GetTextObject(self._page, self._at(r.offset)) for r in self._rows)
        modes = map(raw.FPDFTextObj_GetTextRenderMode, objects)
        return raw.FPDF_TEXTRENDERMODE_INVISIBLE in modes

    def _at(self, offset: int) -> int:
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, offset))

    def _box(self, offset: int) -> tuple[float, ...]:
        index = self._at(offset)
        return tuple(self._page.get_charbox(index, loose=True)) if index >= 0 else (0, 0, 0, 0)

    def _with_boxes(self, text: str) -> str:
        boxes, font = {}, ctypes.create_string_buffer(256)
        for sign in _MAY_BE_BOX.finditer(text):
            font.value, at = b"", sign.start()
            raw.FPDFText_GetFontInfo(self._page, self._at(_units(text[:at])), font, len(font), None)
            if box := box_of(sign[0], font.value.decode(errors="ignore")):
                boxes[at] = box
        if not boxes:
            return text
        is_form = {TICKED, EMPTY} <= set(boxes.values())
        signs = list(text)
        for at, box in boxes.items():
            opens_item = text[at - 1 : at] in "\n" and text[at + 1 : at + 2] == " "
            if is_form or not (opens_item and text[at] in _BULLETS):
                signs[at] = box
        return "".join(signs)

    def _illegible(self, rows: list[_Row]) -> set[_Row]:
        def is_unmapped(row: _Row) -> bool:
            places = (self._at(row.offset + len(row.text) * part // 6) for part in (1, 3, 5))
            return sum(raw.FPDFText_HasUnicodeMapError(self._page, at) == 1 for at in places) > 1

        # A lone sign, such as a bullet, is often unmapped.
        lost = [row for row in rows if len(row.text) > 3 and is_unmapped(row)]
        if lost and reads_as_words(" ".join(row.text for row in lost)):
            lost = []
        if is_gibberish("\n".join(row.text for row in rows if row not in lost)):
            lost += [row for row in rows if not reads_as_words(row.text)]
        return set(lost)

    def lines(self) -> list[PrintedLine]:
        rows = [
            (row.text, self._box(row.offset), self._box(row.offset + _units(row.text) - 1))
            for row in self._rows
        ]
        steps = [rows[i - 1][2][1] - rows[i][1][1] for i in range(1, len(rows))]
        downward = sorted(step for step in steps if step > 1)
        usual = median(downward[: len(downward) // 2 + 1]) if downward else 0
        lines = []
        for (words, start, end), step in zip(rows, [0, *steps], strict=False):
            size = start[3] - start[1]
            gap = step > max(1.35 * usual, 1.6 * size)
            lines.append(PrintedLine(_spelled(words), start[0], end[2], size, gap))
        return lines

    def _words(self) -> list[TextBox]:
        words = []
        for place, row in enumerate(self._rows):
            for word in re.finditer(r"[_.…]{3,}|(?:(?![_.…]{3})\S)+", row.text):
                offset = row.offset + _units(row.text[: word.start()])
                start, end = self._box(offset), self._box(offset + _units(word[0]) - 1)
                cell = FormCell(_spelled(word[0]), start[0], end[2])
                words.append(TextBox(cell, *self._bottom_and_top(offset), (place,)))
        return words

    def _bottom_and_top(self, offset: int) -> tuple[float, float]:
        """From the baseline and the size of type, since fonts differ in the height of a box."""
        index, matrix = self._at(offset), raw.FS_MATRIX()
        across, baseline = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, index, across, baseline)
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._page, index) * matrix.d)
        return baseline.value - 0.25 * size, baseline.value + 0.9 * size


def _is_picture(page: pdfium.PdfPage, lines: list[PrintedLine], printed: _PageText) -> bool:
    """Whether the page is a scan, or has letters drawn as shapes, and so its text is missing."""
    texts = [line.text for line in lines]
    if sum(map(len, texts)) > _LONGEST_STAMPS or has_real_text(texts) or printed.is_recognised:
        return False
    covered, paths = 0.0, 0
    for shape in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if shape.type == raw.FPDF_PAGEOBJ_PATH:
            paths += raw.FPDFPath_CountSegments(shape) > 8
            continue
        bounds = shape.get_bounds()
        while shape := shape.container:
            bounds = shape.get_matrix().on_rect(*bounds)
        covered += (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])
    least = page.get_width() * page.get_height() / 4 if texts else 0
    return covered > least or paths > _PATHS_OF_DRAWN_TEXT


def _spelled(words: str) -> str:
    words = _GLYPHS.sub(lambda glyph: unicodedata.normalize("NFKC", glyph[0]), words)
    return words.translate(_HYPHENS)


def _units(text: str) -> int:
    """PDFium counts text in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2
