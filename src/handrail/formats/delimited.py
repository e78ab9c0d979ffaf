"""Rows from text whose cells are separated by commas, semicolons, tabs and the like."""

import csv
import re
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from itertools import islice

from handrail.formats.grids import SAMPLE_ROWS, Grid, Row, could_be_names, filled, find_header
from handrail.formats.plain_text import decode
from handrail.model.errors import HandrailError
from handrail.model.language import t

_SEPARATORS = "\t;,|；，#"
_NO_SEPARATOR = "\0"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.I)

csv.field_size_limit(2**31 - 1)  # the default refuses cells above 131,072 characters


def read_delimited(content: bytes, encoding: str | None, separator: str | None) -> Grid:
    text, used = decode(content, encoding)
    if "\0" in text:
        raise HandrailError(
            "This is not a table of text: the file is damaged or of another kind.",
            "Save it as CSV or as an Excel workbook.",
        )
    grid = Grid()
    if encoding is None and not text.isascii() and not used.lower().startswith("utf"):
        grid.notes.append(t("The text was read as {used}.", used=used))
    del text
    # Unlike str.splitlines, this does not split at form feeds and the like.
    lines = TextIOWrapper(BytesIO(content), used, newline="").readlines() or [""]
    lines[0] = lines[0].removeprefix("\ufeff")
    lines[-1] = lines[-1].removesuffix("\x1a")
    if declared := _DECLARED.fullmatch(lines[0]):
        separator, lines[0] = separator or declared[1], ""
    if separator is None:
        separator = _find_separator(lines)
    elif len(separator := {"tab": "\t", "\\t": "\t"}.get(separator, separator)) != 1 or (
        separator in '"\r\n'
    ):
        raise HandrailError(f"{separator!r} cannot be a separator.", "Give one character, like ;")
    grid.separator = separator
    top = next((row for row in _sample(lines, separator) if len(filled(row)) > 1), [])
    spaced = len(top) > 1 and all(cell.startswith(" ") for cell in top[1:])
    for row, line in _records(lines, separator, spaced):
        grid.add(row, line)
    if separator == _NO_SEPARATOR and any("," in row[0] for row in grid.rows[:SAMPLE_ROWS]):
        grid.notes.append(
            t("The file was read as one column, with its commas as part of the text.")
        )
    return grid


def _records(lines: list[str], separator: str, spaced: bool) -> Iterator[tuple[Row, int]]:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=spaced)
    while (start := reader.line_num) < len(lines):
        try:
            row = next(reader)
        except csv.Error:
            # A cell such as: "Big Al" fell. Its quotes are part of the text.
            row = lines[start].rstrip("\r\n").split(separator)
            if reader.line_num > start + 1 or any(cell.count('"') % 2 for cell in row):
                raise HandrailError(
                    'A cell opens with a quotation mark (") and does not close with one.',
                    'Close it, and write a quotation mark inside a cell twice ("").',
                    place=f"line {start + 1}",
                ) from None
        yield row, start + 1


def _sample(lines: list[str], separator: str) -> list[Row]:
    rows = csv.reader(islice(lines, 50 * SAMPLE_ROWS), delimiter=separator)
    return list(islice(filter(filled, rows), SAMPLE_ROWS))


def _find_separator(lines: list[str]) -> str:
    """The separator under which most rows are as long as the header.

    Sniffers take the commas of narratives for separators; here the header has to agree.
    """
    best, best_score = _NO_SEPARATOR, (0.0, 0)
    for separator in _SEPARATORS:
        if not any(separator in line for line in lines[:SAMPLE_ROWS]):
            continue
        rows = _sample(lines, separator)
        if not rows:
            continue
        start = find_header(rows)
        header, body = rows[start], rows[start:]
        if len(header) < 2:
            continue
        fit = sum(len(row) == len(header) for row in body) / len(body)
        if len(rows[0]) == 1:
            # A title above a table, or the name of a single column of prose?
            prose = separator in ",;，；" and (
                separator in "，；" or any(cell.startswith(" ") for cell in header[1:])
            )
            named = could_be_names(header) or separator == "\t"
            if prose or not named or fit < 0.6 or len(body) < 2:
                continue
        elif separator in "，；#" and fit < 0.9:
            continue
        score = (fit + could_be_names(header) / 2, len(header))
        if score > best_score:
            best, best_score = separator, score
    return best
