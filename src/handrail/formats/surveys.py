"""The table in a survey's export. Its questions show where the header is."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

import pandas as pd

from handrail.formats import merged_cells
from handrail.formats.forms import Key
from handrail.formats.grids import SAMPLE_ROWS, Grid, filled
from handrail.formats.several_sheets import only_note
from handrail.formats.tables import read_grids, read_table, table_of
from handrail.model.errors import listed, located
from handrail.model.language import t

KeyOf = Callable[[str], Key | None]
# What Wenjuanxing writes for a question left open or skipped.
_UNANSWERED = ("(空)", "(跳过)", "（空）", "（跳过）")
_STATISTIC = re.compile(
    r"(?:(?:group|overall|grand) )?(?:average|avg|mean|median|mode|sum|total|count|min(?:imum)?"
    r"|max(?:imum)?|sd|std|stdev|standard deviation|variance|cv|rank|weight)"
    r"(?: (?:rating|score|value))?[.:]?"
    r"|(?:算术)?(?:平均[值数分]?|均[值数分]|中位数|众数|[合总小]计|总分|标准差|方差|变异系数|满分[率比]|权重"
    r"|排[名序]|最[大小高低][值分])[:：]?",
    re.I,
)


def survey_table(file: Path, key_of: KeyOf) -> tuple[pd.DataFrame, str]:
    """A row for each respondent, and whether a respondent is a "row" or a "column" of the file."""
    grids, key_of = read_grids(file), cache(key_of)
    found = {name: _questions(grid, key_of) for name, grid in grids.items()}
    # A sheet of definitions names the factors down a column, so one with them across comes first.
    across = [name for name, cells in found.items() if _is_across(cells)]
    down = [name for name, cells in found.items() if cells]
    if not down:
        return read_table(file, missing=_UNANSWERED), "row"
    name = (across or down)[0]
    grid, cells = grids[name], found[name]
    if others := [other for other in grids if other != name]:
        grid.notes.insert(0, only_note(name, others))
    with located(file):
        if across:
            rows, counts = grid.first_rows(SAMPLE_ROWS), Counter(row for row, _ in cells)
            header = max(counts, key=lambda row: (counts[row], len(filled(rows[row]))))
            table = table_of(grid, grid.lines[header], _UNANSWERED)
        else:
            turned = _turned(grid, cells)
            table = table_of(turned, turned.lines[0], _UNANSWERED)
    return _without_statistics(table), "row" if across else "column"


def _questions(grid: Grid, key_of: KeyOf) -> list[tuple[int, int]]:
    """The row and column of each cell that holds one."""
    return [
        (row, column)
        for row, cells in enumerate(grid.first_rows(SAMPLE_ROWS))
        for column, cell in enumerate(cells)
        if cell.strip() and key_of(cell.strip())
    ]


def _is_across(cells: list[tuple[int, int]]) -> bool:
    """Whether the questions run across a row, and not down a column."""
    if not cells:
        return False
    [(column, count)] = Counter(column for _, column in cells).most_common(1)
    beside = [row for row, other in cells if other != column]
    # A code and a name side by side, row after row, are two lists and no header.
    return count == 1 or 0 < len(set(beside)) < count or len(beside) > count


def _turned(grid: Grid, cells: list[tuple[int, int]]) -> Grid:
    """Transpose a sheet that has its questions down a column and a column per respondent."""
    merged_cells.fill_down(grid)
    [(asked, _)] = Counter(column for _, column in cells).most_common(1)
    first = min(row for row, column in cells if column == asked)
    rows = grid.first_rows(len(grid.lines), skipping=max(0, first - 1))
    turned = Grid(notes=[*grid.notes, t("Each column was read as one respondent.")])
    for column in range(asked, max(map(len, rows))):
        turned.add([row[column] if column < len(row) else "" for row in rows], column + 1)
    return turned


def _without_statistics(table: pd.DataFrame) -> pd.DataFrame:
    """Drop rows of means and totals, which would count as respondents."""
    firsts = {line: str(row.dropna().iloc[0]) for line, row in table.dropna(how="all").iterrows()}
    lines = [line for line in table.index if _STATISTIC.fullmatch(firsts.get(line, "").strip())]
    if all(firsts[line].strip().lower() in ("min", "max") for line in lines):
        return table  # alone, these are people's names
    labels = listed(firsts[line].strip() for line in lines)
    note = t("{labels} sums up the answers, and is no respondent.", labels=labels)
    table.attrs["notes"] += (note,)
    return table.drop(index=lines)
