"""Cells that hold several values: typed lists, and the joined rows of one accident."""

import re
from collections import Counter
from collections.abc import Callable

import pandas as pd

from handrail.study.names import folded

ROW_JOINT = " ｜ "
"""Separates the values of an accident's joined rows. `has_item` splits at it; nobody types it."""

_LIST = r"[;；|｜、\r\n]"
# A comma also stands inside single values, as in "Struck by, other", so it needs more evidence.
_SEPARATORS = ((_LIST, 0.5), (rf"{_LIST}|(?<!\d)[,，]|[,，](?!\d)", 0.7))
_LONGEST_ITEM = 80
_DISTINCT_CELLS = 2_000


def items_of(cell: str, separator: str = ROW_JOINT) -> list[str]:
    parts = cell.split(ROW_JOINT) if separator == ROW_JOINT else re.split(separator, cell)
    return [item for part in parts if (item := part.strip())]


def list_separator(cells: pd.Series) -> str | None:
    """The pattern that splits the cells, if they are lists whose items recur in other lists."""
    distinct = cells.dropna().unique()
    distinct = distinct[:: len(distinct) // _DISTINCT_CELLS + 1]
    found, most_lists = None, 0
    for separator, least_recurring in _SEPARATORS:
        sets = {frozenset(map(folded, items_of(cell, separator))) for cell in distinct}
        seen = Counter(item for items in sets for item in items)
        lists = [items for items in sets if len(items) > 1]
        listed = [item for items in lists for item in items]
        recurring = sum(seen[item] > 1 and len(item) <= _LONGEST_ITEM for item in listed)
        if len(lists) > most_lists and recurring >= least_recurring * len(listed):
            found, most_lists = separator, 2 * len(lists)
    return found


def each_item(cells: pd.Series, separator: str = ROW_JOINT) -> pd.Series:
    """An entry for each value, under the index of its cell."""
    split = {cell: items_of(cell, separator) for cell in cells.dropna().unique()}
    return cells.astype(object).map(split).explode().astype("str")


def has_joined_rows(cells: pd.Series) -> bool:
    return any(ROW_JOINT in cell for cell in cells.dropna().unique())


def in_any_item(
    cells: pd.Series, read: Callable[[pd.Series], pd.Series], separator: str | None = None
) -> pd.Series:
    """True where `read` is true of any item in a cell, and otherwise NA where any is NA."""
    if separator is None and not has_joined_rows(cells):
        return read(cells)
    answers = read(each_item(cells, separator or ROW_JOINT))
    return answers.groupby(level=0, sort=False).any(skipna=False)
