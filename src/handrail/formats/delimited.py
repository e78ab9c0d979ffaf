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
    has_lone_name,
    lines_named,
    lines_of,
    oversized_cell,
)
from handrail.formats.plain_text import BLOCK, decoding
from handrail.model.errors import HandrailError, listed, on_line
from handrail.model.language import msg, t
from handrail.model.limits import MAX_REPORT_BYTES, MAX_REPORTS

SEPARATORS = ",\t;|#，；"
_NO_SEPARATOR = "\0"
_SAMPLE_LINES = 50 * SAMPLE_ROWS
_SAMPLE_CHARACTERS = 2**16
_NOT_ASCII = re.compile(r"[A-Za-z]{0,12}[^\x00-\x7f]\w{0,12}")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.I)

# The default is 131,072 characters. A cell just past our limit is refused later, with its column.
csv.field_size_limit(MAX_REPORT_BYTES * 3 // 2)


def read_delimited(stream: BinaryIO, encoding: str | None, separator: str | None) -> Grid:
    grid = Grid()
    with decoding(stream, encoding) as text:
        line_ends = _survey(text, grid, guessed=encoding is None)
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
        for row, line in _records(lines, separator, spaced, grid.notes):
            grid.add(row, line)
    grid.separator = separator
    if separator == _NO_SEPARATOR and any("," in row[0] for row in grid.first_rows(SAMPLE_ROWS)):
        grid.notes.append(
            t("The file was read as one column, with its commas as part of the text.")
        )
    return grid


def _survey(text: TextIO, grid: Grid, guessed: bool) -> int:
    """Count the line ends, and add notes on a guessed encoding and on NUL characters."""
    line_ends, padded = 0, False
    doubtful = guessed and not text.encoding.lower().startswith("utf")
    if "\0" in text.readline(BLOCK):
        raise HandrailError(
            "This is not a table of text: the file is damaged or of another kind.",
            "Save it as CSV or as an Excel workbook.",
        )
    text.seek(0)
    while block := text.read(BLOCK):
        if doubtful and not block.isascii() and (word := _NOT_ASCII.search(block)):
            doubtful = False
            grid.notes.append(
                t(
                    "The text was read as {used}, which gives {word}. If that is misspelt, set "
                    "`encoding`.",
                    used=text.encoding,
                    word=listed([word[0]]),
                )
            )
        padded |= "\0" in block
        line_ends += block.count("\n") or block.count("\r")
    if padded:
        grid.notes.append(t("NUL characters, with which some databases pad text, were left out."))
    return line_ends


def _lines(text: TextIO) -> Iterator[str]:
    """All lines, without the NUL padding and the final Ctrl+Z that some programs write."""
    lines = (line.replace("\0", "") for line in lines_of(text))
    line = next(lines, "")
    for following in lines:
        yield line
        line = following
    yield line.removesuffix("\x1a")


def _checked(separator: str) -> str:
    separator = {"tab": "\t", "\\t": "\t"}.get(separator, separator)
    if len(separator) != 1 or separator in '"\r\n':
        raise HandrailError(
            msg("{separator!r} cannot be a separator.", separator=separator),
            "Give one character, like ;",
        )
    return separator


def _records(
    lines: Iterable[str], separator: str, spaced: bool, notes: list[str]
) -> Iterator[tuple[Row, int]]:
    """Each row, and the line that it starts on."""
    last, as_typed = "", []
    watched = (last := line for line in lines)
    reader = csv.reader(watched, delimiter=separator, strict=True, skipinitialspace=spaced)
    while True:
        start = reader.line_num + 1
        try:
            row = next(reader)
        except StopIteration:
            break
        except csv.Error as error:
            if "field limit" in str(error):
                raise oversized_cell(on_line(start)) from None
            # A cell such as: "Big Al" fell. Its quotes are part of the text.
            row = last.rstrip("\r\n").split(separator)
            if reader.line_num > start or any(map(_needs_unquoting, row)):
                raise HandrailError(
                    'A cell opens with a quotation mark (") and does not close with one.',
                    'Close it, and write a quotation mark inside a cell twice ("").',
                    place=on_line(start),
                ) from None
            as_typed.append(start)
        yield row, start
    if as_typed:
        notes.append(
            t(
                "Quotation marks that do not enclose a whole cell were kept as text on {lines}.",
                lines=lines_named(as_typed),
            )
        )


def _needs_unquoting(cell: str) -> bool:
    marks = cell.count('"')
    return marks % 2 == 1 or (marks == 2 and cell[0] == cell[-1] == '"')


def _sample(lines: list[str], separator: str) -> list[Row]:
    sample: list[Row] = []
    with suppress(csv.Error):  # an oversized cell, which `_records` reports with its line
        sample.extend(islice(filter(filled, csv.reader(lines, delimiter=separator)), SAMPLE_ROWS))
    return sample


def _find_separator(lines: list[str]) -> str:
    from clevercsv.detect_pattern import pattern_score  # slow to import
    from clevercsv.dialect import SimpleDialect

    # The library's own search also tries other quotation marks, and then splits narratives.
    start = "".join(lines)[:_SAMPLE_CHARACTERS]
    separator = max(SEPARATORS, key=lambda one: pattern_score(start, SimpleDialect(one, '"', "")))
    if not has_lone_name(_sample(lines, separator), separator):
        return separator
    _refuse_unsplit(_sample(lines, _NO_SEPARATOR))
    return _NO_SEPARATOR


def _refuse_unsplit(rows: list[Row]) -> None:
    """Refuse a table whose separator was not detected, rather than read it as one column."""
    for at, (line, *_) in enumerate(rows[: min(5, len(rows) - 2)]):
        names = re.fullmatch(r"\w[\w ]{0,30}(?:([,;|\t])\w[\w ]{0,30})+", line)
        if names and could_be_names([line]) and all(names[1] in row[0] for row in rows[at:]):
            raise HandrailError(
                msg(
                    "{line!r} looks like a header, but the rows under it do not fit it.",
                    line=line[:80],
                ),
                msg(
                    "Set `separator` to {name!r} or, if the file is one column, to '~'.",
                    name=names[1],
                ),
            )
