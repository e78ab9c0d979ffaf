"""Tables of text from CSV files, workbooks, JSON Lines and Parquet."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.formats import grids
from handrail.formats.delimited import read_delimited
from handrail.formats.grids import SAMPLE_ROWS, Grid, Row, filled
from handrail.formats.plain_text import BLOCK
from handrail.formats.records import PARQUET_SIGNATURE, read_json_lines, read_parquet
from handrail.formats.workbooks import SIGNATURES, read_sheet
from handrail.model.errors import FilePath, HandrailError, listed, suggest, using_file
from handrail.model.language import t
from handrail.model.limits import MAX_REPORT_BYTES, MAX_UNPACKED_BYTES
from handrail.model.names import squeezed

_OTHER_KINDS = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[\s*\{\s*")', re.I
)
# Under a comment or a Markdown fence too, which is then refused, and not taken for a header.
_JSON_LINES = re.compile(
    rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?:\s*(?://|```)[^\r\n]*[\r\n])*[\s\0]*\{[\s\0]*"'
)
_SAVE_AS = "Give a CSV file or an Excel workbook with a row for each report."


def read_table(
    path: FilePath,
    sheet: str | int | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    missing: Iterable[str] = (),
) -> pd.DataFrame:
    """Read CSV or JSON Lines (also .gz), a workbook or Parquet, with every cell as text.

    Blank cells and those in `missing` are missing. The index is each row's line in the file, and
    `attrs["notes"]` holds a sentence for each thing skipped or assumed. `sheet` is a name or a
    number from 1. `header_row` is the header's line, from 1, or 0 if there is no header.
    """
    with using_file(path):
        missing = [missing] if isinstance(missing, str) else missing
        with _opened(Path(path)) as stream:
            names, grid = _read_grid(stream, sheet, encoding, separator)
        if not grid.lines:
            raise HandrailError("The file is empty.", _SAVE_AS)
        if names is not None:
            return _frame(grid, names, (), missing)
        header, groups = _take_header(grid, header_row)
        if len(grid.lines) > 1 and len(header) > 1 and grids.is_footer(last := grid.last_row()):
            grid.notes.append(
                t(
                    "Line {line} ({label}) is a footer and was skipped.",
                    line=grid.lines[-1],
                    label=repr(filled(last)[0]),
                )
            )
            grid.drop_last()
        _check_widths(grid, len(header))
        return _frame(grid, header, groups, missing)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    if path.is_dir():
        raise HandrailError("This is a folder, not a table.", _SAVE_AS)
    if path.suffix.lower() != ".gz":
        with path.open("rb") as stream:
            # A pipe can be read only once.
            yield stream if stream.seekable() else BytesIO(stream.read())
        return
    with gzip.open(path) as packed:
        try:
            grids.check_unpacked_size(packed.seek(MAX_UNPACKED_BYTES + 1))
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise HandrailError("The .gz file is damaged.", "Download or copy it again.") from None
        packed.seek(0)
        yield cast(BinaryIO, packed)


def _read_grid(
    stream: BinaryIO, sheet: str | int | None, encoding: str | None, separator: str | None
) -> tuple[Row | None, Grid]:
    """The rows, and the names of the columns if the kind of file holds those apart."""
    start = stream.read(BLOCK)
    stream.seek(0)
    if start.startswith(SIGNATURES):
        return None, read_sheet(stream.read(), sheet)
    if _OTHER_KINDS.match(start[:200]):
        raise HandrailError("This kind of file is not a table that handrail reads.", _SAVE_AS)
    if sheet is not None:
        raise HandrailError("This is not a workbook, so it has no sheets.", "Name no sheet.")
    if start.startswith(PARQUET_SIGNATURE) and b"\0" in start:
        return read_parquet(stream)
    if _JSON_LINES.match(start[:200]):
        return read_json_lines(stream, encoding)
    return None, read_delimited(stream, encoding, separator)


def _lines(lines: Sequence[int]) -> str:
    numbers = listed(lines).replace("'", "")
    return t("line {numbers}" if len(lines) == 1 else "lines {numbers}", numbers=numbers)


def _take_header(grid: Grid, header_row: int | None) -> tuple[Row, Row]:
    """Remove the header and all above it from the grid. Return it and its row of group names."""
    lines = grid.lines
    if header_row and header_row not in lines:
        raise HandrailError(
            f"No row starts on line {header_row}, so it cannot be the header.",
            "Give the line of the column names, counting from 1.",
        )
    start = grids.find_header(grid.first_rows(2 * SAMPLE_ROWS)) if header_row is None else 0
    start = lines.index(header_row) if header_row else start
    (header, *below), end = grid.first_rows(1 + SAMPLE_ROWS, skipping=start), start + 1
    above = grid.first_rows(1, skipping=start - 1)[0] if start else []
    groups = above if len(filled(above)) > 1 else []
    if start:
        grid.notes.append(
            t(
                "The header is on line {lines}; the titles or group names above it ({above})"
                " are not data.",
                lines=lines[start],
                above=_lines(lines[:start]),
            )
        )
    if header_row == 0 or (header_row is None and grids.is_data(header, below)):
        header, end = [""] * len(header), start
        grid.notes.append(t("The file has no header, so its columns are named by number."))
    elif header_row is None and below and grids.is_second_header(below[0], below[1:]):
        grid.notes.append(
            t("Line {lines} is a second header row and was skipped.", lines=lines[end])
        )
        end += 1
    grid.drop_first(end)
    return header, groups


def _check_widths(grid: Grid, width: int) -> None:
    """Refuse where cells may have slipped sideways, and note the other uneven rows."""
    widths = np.array(grid.widths)
    ends = np.cumsum(widths)
    short, long = np.array(grid.lines)[widths < width].tolist(), []
    for row in np.flatnonzero(widths > width).tolist():
        last = ends[row] - widths[row] + width - 1
        rest = grid.cells[last : ends[row]]
        if filled(rest[1:]):
            long.append(grid.lines[row])
            grid.cells[last] = grid.separator.join(rest)
    # Logs separated by # have no quoting, and their free text comes last.
    if long and grid.separator != "#":
        raise HandrailError(
            f"There are more cells than the header's {width} on {_lines(long)}.",
            f'Put quotation marks (") around text that holds {grid.separator!r}, '
            "or add the missing column name.",
            place=f"line {long[0]}",
        )
    if long:
        grid.notes.append(
            t("The extra '#' on {long} was kept as text in the last column.", long=_lines(long))
        )
    if short:
        grid.notes.append(
            t("The last cells are absent on {short}, and count as blank.", short=_lines(short))
        )


def _take_cells(grid: Grid, width: int) -> NDArray[np.object_]:
    """Move the cells into an array with a row for each column. Absent ones are blank."""
    flat, widths = np.fromiter(grid.cells, object, len(grid.cells)), np.array(grid.widths)
    grid.cells.clear()
    starts, cells = np.cumsum(widths) - widths, np.full((width, len(widths)), "", dtype=object)
    for position, column in enumerate(cells):
        present = widths > position
        column[present] = flat[starts[present] + position]
    return cells


def _frame(grid: Grid, header: Row, groups: Row, missing: Iterable[str]) -> pd.DataFrame:
    cells, lines = _take_cells(grid, len(header)), np.array(grid.lines)
    again = np.arange(len(lines))
    for given, column in zip(header, cells, strict=True):
        again = again[column[again] == np.array(given, dtype=object)]
    if len(again):
        grid.notes.append(
            t("The header recurs on {lines}; skipped there.", lines=_lines(lines[again].tolist()))
        )
        cells, lines = np.delete(cells, again, axis=1), np.delete(lines, again)
    if not len(lines):
        raise HandrailError("The file has a header but no rows under it.", _SAVE_AS)
    grids.check_row_count(len(lines))
    blank = {"", *(str(marker).strip() for marker in missing)}
    columns, renamed = {}, []
    for name, given, column in zip(grids.column_names(header, groups), header, cells, strict=True):
        texts = column.tolist()
        if max(map(len, texts)) > MAX_REPORT_BYTES // 4:
            _check_cell_sizes(name, texts, lines.tolist())
        absent = np.fromiter(map(blank.__contains__, map(str.strip, texts)), bool, len(texts))
        if given.strip() or not absent.all():
            column[absent] = np.nan
            columns[name] = pd.array(column, dtype="str")
            if name != given.strip() and any(header):
                renamed.append(name)
    if renamed:
        grid.notes.append(
            t("Columns with a repeated name or none are called {renamed}.", renamed=listed(renamed))
        )
    frame = pd.DataFrame(columns, index=lines, copy=False)
    frame.attrs["notes"] = tuple(grid.notes)
    return frame


def _check_cell_sizes(name: str, texts: list[str], lines: list[int]) -> None:
    for text, line in zip(texts, lines, strict=True):
        if len(text.encode()) > MAX_REPORT_BYTES:
            raise grids.oversized_cell(f"line {line}, column {name!r}")


def find_column(frame: pd.DataFrame, name: str) -> str:
    """The column of that name, or else the only one that differs in case and spaces alone."""
    names = [str(column) for column in frame.columns]
    if name in names:
        return name
    alike = [column for column in names if squeezed(column) == squeezed(name)]
    if len(alike) > 1:
        raise HandrailError(f"{name!r} could be {listed(alike)}.", "Spell the column exactly.")
    if not alike:
        raise HandrailError(f"There is no column {name!r}.", suggest(name, names))
    return alike[0]
