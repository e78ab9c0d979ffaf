"""Rows from a sheet of an Excel or OpenDocument workbook."""

from io import BytesIO
from typing import cast
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetVisibleEnum,
)

from handrail.formats.grids import Grid, cell_text, check_unpacked_size
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.language import t

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")


def read_sheet(content: bytes, sheet: str | int | None) -> Grid:
    try:
        if content.startswith(_ZIP):
            with ZipFile(BytesIO(content)) as archive:
                check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        with CalamineWorkbook.from_filelike(BytesIO(content)) as book:
            return _grid(book, sheet)
    except PasswordError:
        raise HandrailError("The workbook has a password.", "Save a copy without one.") from None
    except (CalamineError, BadZipFile):
        raise HandrailError(
            "The file is damaged or is not a workbook.",
            "Open it in Excel and save it again as .xlsx or CSV.",
        ) from None


def _grid(book: CalamineWorkbook, sheet: str | int | None) -> Grid:
    grid = Grid()
    names = book.sheet_names
    if sheet is None:
        shown = [x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in shown or names]
        if not sheets:
            return grid
        # A cover sheet is small beside the data.
        most = max(each.height * each.width for each in sheets)
        chosen: CalamineSheet = next(x for x in sheets if 5 * x.height * x.width >= most)
        if others := [name for name in names if name != chosen.name]:
            grid.notes.append(
                t(
                    "Sheet {name} was read, and not {others}.",
                    name=repr(chosen.name),
                    others=listed(others),
                )
            )
    elif str(sheet) in names or sheet in range(1, len(names) + 1):
        name = str(sheet) if str(sheet) in names else names[int(sheet) - 1]
        chosen = book.get_sheet_by_name(name, load_merged_cells=False)
    else:
        raise HandrailError(f"There is no sheet {sheet!r}.", suggest(sheet, names))
    rows = chosen.to_python(skip_empty_area=False, preserve_errors=True)
    for line, row in enumerate(cast("list[list[object]]", rows), 1):
        grid.add([cell if isinstance(cell, str) else _text(cell) for cell in row], line)
    return grid


def _text(cell: object) -> str:
    return cell.value if isinstance(cell, CellError) else cell_text(cell)
