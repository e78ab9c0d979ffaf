"""Columns of cases as integer codes and state labels."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

BLANK = -1


def cell_labels(column: pd.Series) -> tuple[NDArray[np.int32], tuple[str, ...]]:
    """Each cell's position among the column's state labels, and those labels.

    NaN, None and empty or all-space text are blank and get -1. A Categorical keeps all its
    categories in their order. Otherwise numbers come first, by value, and then text, so the order
    of the rows does not matter. Cells with the same label, such as 1, 1.0 and "1", are one state.
    """
    cells = column.array
    if isinstance(cells, pd.Categorical):
        codes, found = cells.codes, [_label(value) for value in cells.categories.tolist()]
        labels = [label for label in dict.fromkeys(found) if label]
    else:
        raw = np.asarray(cells) if isinstance(cells, pd.arrays.NumpyExtensionArray) else cells
        codes, values = pd.factorize(raw)
        if column.dtype == object and any(value in (0, 1) for value in values):
            # True equals 1 and False equals 0, so factorize has merged them.
            codes, values = pd.factorize(column.map(_label, na_action="ignore").to_numpy())
        found = [_label(value) for value in values.tolist()]
        labels = sorted(set(found) - {""}, key=_numbers_first)
    position = {label: index for index, label in enumerate(labels)}
    recode = np.array([*(position.get(label, BLANK) for label in found), BLANK], dtype=np.int32)
    return recode.take(codes), tuple(labels)


def _label(value: object) -> str:
    """The text of a cell, or "" for a blank one."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    text = str(value)
    return text if text.strip() else ""


def _numbers_first(label: str) -> tuple[bool, float, str]:
    is_number = label.removeprefix("-").replace(".", "", 1).isdecimal()
    return not is_number, float(label) if is_number else 0.0, label
