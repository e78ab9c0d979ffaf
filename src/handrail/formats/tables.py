"""Tables of text from CSV files, workbooks, JSON Lines and Parquet."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.formats import grids, merged_cells, several_sheets
from handrail.formats.delimited import read_delimited
from handrail.formats.grids import SAMPLE_ROWS, Grid, Row, filled, lines_named
from handrail.formats.plain_text import BLOCK
from handrail.formats.records import PARQUET_SIGNATURE, read_json_lines, read_parquet
from handrail.formats.workbooks import SIGNATURES, Workbook, read_workbook
from handrail.model.errors import (
    FilePath,
    HandrailError,
    joined,
    listed,
    on_line,
    suggest,
    using_file,
)
from handrail.model.language import msg, t
from handrail.model.limits import MAX_REPORT_BYTES, MAX_UNPACKED_BYTES
from handrail.model.names import one_or_more, squeezed

_CombineSheets = Callable[[dict[str, pd.DataFrame], list[str]], pd.DataFrame]

_OTHER_KINDS = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*(?:%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[\s*\{\s*")', re.I
)
# Also matches after a comment or Markdown fence, so that this is refused and not read as a header.
_JSON_LINES = re.compile(
    rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?:\s*(?://|```)[^\r\n]*[\r\n])*[\s\0]*\{[\s\0]*"'
)
# Not "Total", which among records may be the extent of a loss.
_SUBTOTALS = {"Subtotal", "subtotal", "SUBTOTAL", "小计", "合计"}
_SAVE_AS = "Give a CSV file or an Excel workbook with a row for each report."


def read_table(
    path: FilePath,
    sheet: str | int | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    missing: Iterable[str] = (),
) -> pd.DataFrame:
    r"""Read a table from CSV, a workbook, JSON Lines or Parquet, with every cell as text.

    Titles above the header, subtotals and footers are skipped with a note.

    Parameters
    ----------
    path
        The file. Its kind is found from its content. If its name ends in .gz, it is unpacked.
    sheet
        A workbook's sheet, by name or by number from 1. By default the main sheet is read, joined
        with all sheets that have the same headings.
    header_row
        The header's line, counted from 1, or 0 if there is no header. By default it is detected.
        JSON Lines and Parquet name their own columns.
    encoding
        The encoding of a text file, such as "gb18030". By default it is detected.
    separator
        The character between the cells of a CSV file, or "tab". By default it is detected.
    missing
        Texts that stand for a missing value, such as "N/A". Blank cells are always missing.

    Returns
    -------
    DataFrame
        The index is each row's line in the file. In the later sheets of a joined table, it is
        the line plus 10**9 times the sheet's number. `attrs["notes"]` has a sentence for each
        thing that was skipped or assumed.

    Examples
    --------
    >>> import handrail as hr
    >>> from pathlib import Path
    >>> _ = Path("cases.csv").write_text("id;text\n007;He slipped.\n008;N/A\n")
    >>> hr.read_table("cases.csv", missing=["N/A"])
        id         text
    2  007  He slipped.
    3  008          NaN
    """
    return _read_table(path, one_or_more(missing), sheet, header_row, encoding, separator)


def read_one_sheet(path: FilePath, missing: Iterable[str] = ()) -> pd.DataFrame:
    """Like `read_table`, but of several sheets with the same headings only the first is read.

    For check sheets, checklists and schedules, where a second such sheet is another version.
    """
    return _read_table(path, one_or_more(missing), combine=several_sheets.first_sheet)


def _read_table(
    path: FilePath,
    missing: Iterable[str],
    sheet: str | int | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    combine: _CombineSheets = several_sheets.joined,
) -> pd.DataFrame:
    with using_file(path):
        with _opened(Path(path)) as stream:
            source = _read_source(stream, sheet, encoding, separator)
        if isinstance(source, Workbook):
            return _from_sheets(source, sheet is not None, header_row, missing, combine)
        names, grid = source
        if names is not None and grid.lines:
            return _frame(grid, names, (), missing)
        return table_of(grid, header_row, missing)


def read_grids(path: Path) -> dict[str, Grid]:
    """The rows of each visible sheet, or of the one table, with nothing taken for a header."""
    with using_file(path), _opened(path) as stream:
        source = _read_source(stream, None, None, None)
    return source.grids if isinstance(source, Workbook) else {"": source[1]}


def _from_sheets(
    book: Workbook,
    named: bool,
    header_row: int | None,
    missing: Iterable[str],
    combine: _CombineSheets,
) -> pd.DataFrame:
    used = {name: grid for name, grid in book.grids.items() if grid.lines}
    if named or not used:
        return table_of(next(iter(book.grids.values()), Grid()), header_row, missing)
    # A sheet that is ready for next year has a header alone.
    found = {name: _find_header(grid, None) for name, grid in used.items()}
    headers = {name: _names_in(used[name], rows)[0] for name, rows in found.items()}
    with_rows = {name: grid for name, grid in used.items() if len(grid.lines) > found[name].stop}
    chosen, tables = several_sheets.main_sheets(with_rows or used, headers), {}
    # `header_row` counts in the first sheet. Others may have more or fewer titles.
    for name in chosen[:1] if header_row == 0 else chosen:
        line = header_row if found[name] == found[chosen[0]] else None
        try:
            tables[name] = table_of(used[name], line, missing)
        except HandrailError as error:
            if len(book.names) > 1:
                error.place = msg(", ").join(
                    filter(None, [msg("sheet {name!r}", name=name), error.place])
                )
            raise
    grids.check_row_count(sum(map(len, tables.values())))
    return combine(tables, book.names)


def table_of(grid: Grid, header_row: int | None, missing: Iterable[str]) -> pd.DataFrame:
    if not grid.lines:
        raise HandrailError("The file is empty.", _SAVE_AS)
    header, groups = _take_header(grid, header_row)
    merged_cells.drop_banners(grid, header)
    while len(grid.lines) > 1 and grids.is_footer(last := grid.last_row(), len(header)):
        grid.notes.append(
            t(
                "Line {line} ({label}) is a footer and was skipped.",
                line=grid.lines[-1],
                label=listed(re.split("[:：]", filled(last)[0])[:1]),  # a name may follow
            )
        )
        grid.drop_last()
    merged_cells.fill_down(grid)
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


def _read_source(
    stream: BinaryIO, sheet: str | int | None, encoding: str | None, separator: str | None
) -> Workbook | tuple[Row | None, Grid]:
    """The rows, and the names of the columns if the kind of file holds those apart."""
    start = stream.read(BLOCK)
    stream.seek(0)
    if start.startswith(SIGNATURES):
        return read_workbook(stream.read(), sheet)
    if _OTHER_KINDS.match(start[:200]):
        raise HandrailError(
            "This kind of file is not a table that handrail reads.",
            joined(msg(_SAVE_AS), msg("If Excel opens this file, save it from there as .xlsx.")),
        )
    if sheet is not None:
        raise HandrailError("This is not a workbook, so it has no sheets.", "Name no sheet.")
    if start.startswith(PARQUET_SIGNATURE) and b"\0" in start:
        return read_parquet(stream)
    if _JSON_LINES.match(start[:200]):
        return read_json_lines(stream, encoding)
    return None, read_delimited(stream, encoding, separator)


def _find_header(grid: Grid, header_row: int | None) -> range:
    """The rows of the header."""
    if header_row == 0:
        return range(1)
    if header_row is None and _has_title_over_one_name(grid):
        return range(1, 2)
    if header_row is None:
        return merged_cells.header_rows(grid, grids.find_header(grid.first_rows(2 * SAMPLE_ROWS)))
    if header_row not in grid.lines:
        raise HandrailError(
            msg(
                "No row starts on line {header_row}, so it cannot be the header.",
                header_row=header_row,
            ),
            "Give the line of the column names, counting from 1.",
        )
    return merged_cells.header_rows(grid, grid.lines.index(header_row))


def _has_title_over_one_name(grid: Grid) -> bool:
    """Whether a one-column table has a title, which only the empty line under it can show."""
    rows = [filled(row) for row in grid.first_rows(SAMPLE_ROWS)]
    if len(rows) < 3 or max(map(len, rows)) > 1:
        return False
    title, name, first = grid.lines[:3]
    return title + 1 < name == first - 1 and len(rows[1][0]) < min(30, len(rows[2][0]) / 2)


def _names_in(grid: Grid, rows: range) -> tuple[Row, Row]:
    """The header in these rows, and its row of group names."""
    if len(rows) > 1:
        return merged_cells.stacked_header(grid.first_rows(len(rows), skipping=rows.start))
    above = grid.first_rows(1, skipping=rows.start - 1)[0] if rows.start else []
    return grid.first_rows(1, skipping=rows.start)[0], above if len(filled(above)) > 1 else []


def _take_header(grid: Grid, header_row: int | None) -> tuple[Row, Row]:
    """Remove the header and all above it from the grid. Return it and its row of group names."""
    lines, rows = grid.lines, _find_header(grid, header_row)
    (header, groups), start, end = _names_in(grid, rows), rows.start, rows.stop
    below = grid.first_rows(SAMPLE_ROWS, skipping=end)
    if start:
        grid.notes.append(
            t(
                "The header is on line {lines}; the titles or group names above it ({above})"
                " are not data.",
                lines=lines[start],
                above=lines_named(lines[:start]),
            )
        )
    if header_row == 0 or (header_row is None and grids.is_data(header, below)):
        header, end = [""] * (max(grid.widths) if header_row == 0 else len(header)), start
        grid.notes.append(t("The file has no header, so its columns are named by number."))
    elif header_row is None and below and grids.is_second_header(below[0], below[1:]):
        grid.notes.append(
            t("Line {lines} is a second header row and was skipped.", lines=lines[end])
        )
        end += 1
    grid.drop_first(end)
    return header, groups


def _check_widths(grid: Grid, width: int) -> None:
    """Refuse rows with too many cells, whose columns may be shifted. Note those with too few."""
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
            msg(
                "There are more cells than the header's {width} on {lines}.",
                width=width,
                lines=lines_named(long),
            ),
            msg(
                'Put quotation marks (") around text that holds {separator!r}, add the missing '
                "column name, or set another `separator`.",
                separator=grid.separator,
            ),
            place=on_line(long[0]),
        )
    if long:
        grid.notes.append(
            t(
                "The extra '#' on {long} was kept as text in the last column.",
                long=lines_named(long),
            )
        )
    if short:
        grid.notes.append(
            t("The last cells are absent on {short}, and count as blank.", short=lines_named(short))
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
            t(
                "The header recurs on {lines}; skipped there.",
                lines=lines_named(lines[again].tolist()),
            )
        )
        cells, lines = np.delete(cells, again, axis=1), np.delete(lines, again)
    if sums := _subtotals(cells):
        where = lines_named(lines[sums].tolist())
        grid.notes.append(t("Subtotals are no records, and were skipped: {lines}.", lines=where))
        cells, lines = np.delete(cells, sums, axis=1), np.delete(lines, sums)
    if not len(lines):
        raise HandrailError("The file has a header but no rows under it.", _SAVE_AS)
    grids.check_row_count(len(lines))
    blank = {"", *(str(marker).strip() for marker in missing)}
    columns, renamed = {}, []
    for name, given, column in zip(grids.column_names(header, groups), header, cells, strict=True):
        texts = column.tolist()
        if max(map(len, texts)) > MAX_REPORT_BYTES // 4:
            for text, line in zip(texts, lines, strict=True):
                if len(text.encode()) > MAX_REPORT_BYTES:
                    raise grids.oversized_cell(
                        msg("line {line}, column {name!r}", line=line, name=name)
                    )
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


def _subtotals(cells: NDArray[np.object_]) -> list[int]:
    if len(cells) > 2 and cells.shape[1] > 2 and _ends_in_sums(cells):
        return [*_subtotals(cells[:, :-1]), cells.shape[1] - 1]
    if len(cells) < 2 or _SUBTOTALS.isdisjoint(cells[0]):
        return []
    labelled = (row for row, first in enumerate(cells[0]) if first in _SUBTOTALS)
    return [row for row in labelled if grids.is_sum(cells[:, row].tolist())]


def _ends_in_sums(cells: NDArray[np.object_]) -> bool:
    """Whether the last row has no label, and only sums or counts the cells above it."""
    sums = filled(cells[:, -1].tolist())
    if cells[0, -1].strip() or len(sums) < 2 or not all(map(str.isdecimal, sums)):
        return False
    return max(map(float, sums)) > 2 and all(
        float(column[-1]) == sum(float(x) if x.isdecimal() else 1 for x in filled(column[:-1]))
        for column in cells.tolist()
        if column[-1].strip()
    )


def find_column(frame: pd.DataFrame, name: str) -> str:
    """The column of that name, or else the only one that differs in case and spaces alone."""
    names = [str(column) for column in frame.columns]
    if name in names:
        return name
    alike = [column for column in names if squeezed(column) == squeezed(name)]
    if len(alike) > 1:
        raise HandrailError(
            msg("{name!r} could be {alike}.", name=name, alike=listed(alike)),
            "Spell the column exactly.",
        )
    if not alike:
        raise HandrailError(msg("There is no column {name!r}.", name=name), suggest(name, names))
    return alike[0]
