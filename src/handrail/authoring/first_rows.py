"""The start of a table, for a user to see whether it was read as they meant."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from xlsxwriter.utility import xl_col_to_name

from handrail.formats.several_sheets import SHEET_STEP
from handrail.formats.tables import read_grids
from handrail.formats.workbooks import SIGNATURES
from handrail.model.errors import HandrailError
from handrail.model.wording import visible

_ROWS, _COLUMNS, _SIGNS = 5, 60, 200


@dataclass(frozen=True)
class FirstRows:
    columns: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]
    """Each with its line in the file."""


def first_rows(table: pd.DataFrame) -> FirstRows:
    start = table.iloc[:_ROWS, :_COLUMNS].fillna("")
    lines = (start.index % SHEET_STEP).tolist()
    return FirstRows(
        list(start.columns), list(zip(lines, map(_cut, start.to_numpy().tolist()), strict=True))
    )


def raw_rows(file: Path, sheet: str | None) -> FirstRows | None:
    """The lines of a table whose header cannot be found, if it has any that can be read."""
    with suppress(HandrailError):
        grids = read_grids(file)
        for grid in [grids[sheet]] if sheet in grids else grids.values():
            if rows := [_cut(row) for row in grid.first_rows(2 * _ROWS)]:
                letters = [xl_col_to_name(at) for at in range(max(map(len, rows)))]
                return FirstRows(letters, list(zip(grid.lines, rows, strict=False)))
    return None


def sheets_of(file: Path) -> list[str] | None:
    """A workbook's visible sheets. None for any other file."""
    with file.open("rb") as content:
        if not content.read(8).startswith(SIGNATURES):
            return None
    with suppress(HandrailError):
        return list(read_grids(file))
    return []


def _cut(cells: Sequence[str]) -> list[str]:
    return [visible(cell[:_SIGNS]) for cell in cells[:_COLUMNS]]
