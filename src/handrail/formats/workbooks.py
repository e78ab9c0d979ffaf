"""Rows from the sheets of an Excel or OpenDocument workbook."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import cast
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)
from xlsxwriter.utility import xl_col_to_name

from handrail.formats.grids import Grid, MergedRange, cell_text, check_unpacked_size, lines_named
from handrail.formats.sheet_layout import SheetLayout, ods_layouts, xls_layouts, xlsx_layouts
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.language import msg, t

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")


@dataclass
class Workbook:
    names: list[str]
    """The names of all sheets, hidden ones too."""
    grids: dict[str, Grid]
    """The sheet that was asked for, or else the visible ones."""


def read_workbook(content: bytes, sheet: str | int | None) -> Workbook:
    try:
        parts = []
        if content.startswith(_ZIP):
            with ZipFile(BytesIO(content)) as archive:
                check_unpacked_size(sum(member.file_size for member in archive.infolist()))
                parts = archive.namelist()
        with CalamineWorkbook.from_filelike(BytesIO(content)) as book:
            wanted, tells_merges = _wanted(book, sheet), "content.xml" not in parts
            layouts, grids = _layouts(content, parts, wanted), {}
            for name in wanted:
                cells = book.get_sheet_by_name(name, load_merged_cells=tells_merges)
                layout = layouts.get(name, SheetLayout())
                if tells_merges:
                    layout.merges = [
                        MergedRange(range(top + 1, bottom + 2), range(left, right + 1))
                        for (top, left), (bottom, right) in cells.merged_cell_ranges
                    ]
                grids[name] = _grid(cells, layout)
            return Workbook(book.sheet_names, grids)
    except PasswordError:
        raise HandrailError("The workbook has a password.", "Save a copy without one.") from None
    except (CalamineError, BadZipFile, SyntaxError):
        raise HandrailError(
            "The file is damaged or is not a workbook.",
            "Open it in Excel and save it again as .xlsx or CSV.",
        ) from None


def _wanted(book: CalamineWorkbook, sheet: str | int | None) -> list[str]:
    names = book.sheet_names
    if sheet is None:
        sheets = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        shown = [one for one in sheets if one.visible == SheetVisibleEnum.Visible]
        return [one.name for one in shown or sheets]
    if str(sheet) in names:
        return [str(sheet)]
    if sheet in range(1, len(names) + 1):
        return [names[int(sheet) - 1]]
    raise HandrailError(msg("There is no sheet {sheet!r}.", sheet=sheet), suggest(sheet, names))


def _layouts(content: bytes, parts: Sequence[str], names: Sequence[str]) -> dict[str, SheetLayout]:
    if "content.xml" in parts:
        return ods_layouts(ZipFile(BytesIO(content)))
    # These layouts only give a note on hidden rows, so a failure must not stop the reading.
    with suppress(Exception):
        if parts:
            return xlsx_layouts(ZipFile(BytesIO(content)), names)
        return xls_layouts(content, names)
    return {}


def _grid(sheet: CalamineSheet, layout: SheetLayout) -> Grid:
    grid = Grid(merges=layout.merges)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for line, row in enumerate(cast("list[list[object]]", rows), 1):
        grid.add([cell if isinstance(cell, str) else _text(cell) for cell in row], line)
    if grid.lines:
        _note_hidden(grid, layout)
    return grid


def _text(cell: object) -> str:
    return cell.value if isinstance(cell, CellError) else cell_text(cell)


def _note_hidden(grid: Grid, layout: SheetLayout) -> None:
    lines = [grid.lines[row] for span in layout.hidden_lines for row in grid.rows_on(span)]
    if lines:
        grid.notes.append(
            t(
                "Rows that are hidden or filtered out in the sheet were read too: {lines}.",
                lines=lines_named(sorted(lines)),
            )
        )
    width = grid.widths[0]
    columns = [
        xl_col_to_name(column)
        for span in layout.hidden_columns
        for column in range(span.start, min(span.stop, width))
        if any(map(str.strip, grid.cells[column::width]))
    ]
    if columns:
        grid.notes.append(
            t("Columns that are hidden in the sheet were read too: {names}.", names=listed(columns))
        )
