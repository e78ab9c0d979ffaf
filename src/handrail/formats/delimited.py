"""Rows from text whose cells are separated by commas, semicolons, tabs and the like."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import BinaryIO, TextIO

from handrail.formats.grids import (
    SAMPLE_ROWS,
    Grid,
    Row,
    check_filled_rows,
    could_be_names,
    filled,
    find_header,
    lines_of,
    oversized_cell,
)
from handrail.formats.plain_text import BLOCK, decoding
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.limits import MAX_REPORT_BYTES, MAX_REPORTS

_SEPARATORS = "\t;,|；，#"
_NO_SEPARATOR = "\0"
_SAMPLE_LINES = 50 * SAMPLE_ROWS
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.I)

# The default is 131,072 characters. A cell just past our limit is refused later, with its column.
csv.field_size_limit(MAX_REPORT_BYTES * 3 // 2)


def read_delimited(stream: BinaryIO, encoding: str | None, separator: str | None) -> Grid:
    grid = Grid()
    with decoding(stream, encoding) as text:
        is_ascii, line_ends = _survey(text)
        if encoding is None and not is_ascii and not text.encoding.lower().startswith("utf"):
            grid.notes.append(t("The text was read as {used}.", used=text.encoding))
        head = list(islice(_lines(text), _SAMPLE_LINES)) or [""]
        if declared := _DECLARED.fullmatch(head[0]):
            separator, head[0] = separator or declared[1], ""
        separator = _find_separator(head) if separator is None else _checked(separator)
        top = next((row for row in _sample(head, separator) if len(filled(row)) > 1), [])
        spaced = len(top) > 1 and all(cell.startswith(" ") for cell in top[1:])
        if line_ends > MAX_REPORTS:
            text.seek(0)
            with suppress(csv.Error):
                check_filled_rows(csv.reader(text, delimiter=separator))
        lines = chain(head, islice(_lines(text), len(head), None))
        for row, line in _records(lines, separator, spaced):
            grid.add(row, line)
    grid.separator = separator
    if separator == _NO_SEPARATOR and any("," in row[0] for row in grid.first_rows(SAMPLE_ROWS)):
        grid.notes.append(
            t("The file was read as one column, with its commas as part of the text.")
        )
    return grid


def _survey(text: TextIO) -> tuple[bool, int]:
    """Whether the text is ASCII, and the most lines that it can have."""
    is_ascii, line_ends = True, 0
    while block := text.read(BLOCK):
        if "\0" in block:
            raise HandrailError(
                "This is not a table of text: the file is damaged or of another kind.",
                "Save it as CSV or as an Excel workbook.",
            )
        is_ascii &= block.isascii()
        line_ends += block.count("\n") or block.count("\r")
    return is_ascii, line_ends


def _lines(text: TextIO) -> Iterator[str]:
    """From the start, without the marks that some programs put at the two ends of a file."""
    lines = lines_of(text)
    line = next(lines, "")
    for following in lines:
        yield line
        line = following
    yield line.removesuffix("\x1a")


def _checked(separator: str) -> str:
    separator = {"tab": "\t", "\\t": "\t"}.get(separator, separator)
    if len(separator) != 1 or separator in '"\r\n':
        raise HandrailError(f"{separator!r} cannot be a separator.", "Give one character, like ;")
    return separator


def _records(lines: Iterable[str], separator: str, spaced: bool) -> Iterator[tuple[Row, int]]:
    """Each row, and the line that it starts on."""
    last = ""
    watched = (last := line for line in lines)
    reader = csv.reader(watched, delimiter=separator, strict=True, skipinitialspace=spaced)
    while True:
        start = reader.line_num + 1
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):
                raise oversized_cell(f"line {start}") from None
            # A cell such as: "Big Al" fell. Its quotes are part of the text.
            row = last.rstrip("\r\n").split(separator)
            if reader.line_num > start or any(cell.count('"') % 2 for cell in row):
                raise HandrailError(
                    'A cell opens with a quotation mark (") and does not close with one.',
                    'Close it, and write a quotation mark inside a cell twice ("").',
                    place=f"line {start}",
                ) from None
        yield row, start


def _sample(lines: list[str], separator: str) -> list[Row]:
    sample: list[Row] = []
    with suppress(csv.Error):  # at an oversized cell, which the reading proper will place
        sample.extend(islice(filter(filled, csv.reader(lines, delimiter=separator)), SAMPLE_ROWS))
    return sample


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
