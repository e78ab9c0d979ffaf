"""The text of a PDF file."""

import re
import unicodedata
from contextlib import closing
from pathlib import Path
from statistics import median

import pypdfium2 as pdfium

from handrail.formats.paragraphs import SOFT_HYPHEN, Line, from_pages
from handrail.model.errors import HandrailError

# PDFium joins a word hyphenated at a line's end, and marks the place with one of these.
_HYPHENS = str.maketrans("\x02\ufffe", 2 * SOFT_HYPHEN)
# Ligatures, and the radicals that some fonts give in place of Chinese characters.
_GLYPHS = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")
# A scanner's stamp or a page number is not a page's text.
_FEWEST_CHARACTERS = 30


def read_pdf(path: Path) -> tuple[str, list[int]]:
    """The text, and the numbers of the pages that are only pictures."""
    pages, scanned = [], []
    try:
        with path.open("rb") as file, closing(pdfium.PdfDocument(file)) as document:
            for number, page in enumerate(document, 1):
                with closing(page):
                    lines = _lines(page.get_textpage())
                    if sum(len(line.text) for line in lines) < _FEWEST_CHARACTERS and any(
                        page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])
                    ):
                        scanned.append(number)
                    pages.append(lines)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise HandrailError("The PDF has a password.", "Save a copy without one.") from None
        raise HandrailError("The PDF is damaged.", "Download or copy it again.") from None
    if len(scanned) == len(pages) or not any(pages):
        raise HandrailError(
            "The PDF has no text: it is scanned or blank.",
            "Run text recognition (OCR) on it and save it again.",
        )
    return from_pages(pages), scanned


def _lines(page: pdfium.PdfTextPage) -> list[Line]:
    def box(offset: int) -> tuple[float, ...]:
        index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(page, offset)
        return tuple(page.get_charbox(index, loose=True)) if index >= 0 else (0, 0, 0, 0)

    rows, offset = [], 0
    for row in page.get_text_range().split("\n"):
        if words := row.strip():
            first = offset + len(row) - len(row.lstrip())
            rows.append((words, box(first), box(first + _units(words) - 1)))
        offset += _units(row) + 1
    steps = [rows[i - 1][2][1] - rows[i][1][1] for i in range(1, len(rows))]
    downward = sorted(step for step in steps if step > 1)
    usual = median(downward[: len(downward) // 2 + 1]) if downward else 0
    lines = []
    for (words, start, end), step in zip(rows, [0, *steps], strict=False):
        words = _GLYPHS.sub(lambda glyph: unicodedata.normalize("NFKC", glyph[0]), words)
        size = start[3] - start[1]
        gap = step > max(1.35 * usual, 1.6 * size)
        lines.append(Line(words.translate(_HYPHENS), start[0], end[2], size, gap))
    return lines


def _units(text: str) -> int:
    """PDFium counts text in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2
