"""CSV files that Excel opens correctly and safely."""

import codecs
import csv
import re
from collections.abc import Iterable
from itertools import chain

import numpy as np
import pandas as pd

from handrail.formats.saving import saving
from handrail.model.errors import FilePath

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?\d+\.?\d*(?:[eE][-+]?\d+)?")
_ROWS_AT_ONCE = 20_000


def write_csv(frame: pd.DataFrame, path: FilePath) -> None:
    """The columns, without the index."""
    parts = (frame.iloc[at : at + _ROWS_AT_ONCE] for at in range(0, len(frame), _ROWS_AT_ONCE))
    blocks = (zip(*(_cells(cells) for _, cells in part.items()), strict=True) for part in parts)
    _write(frame.columns, chain.from_iterable(blocks), path)


def write_csv_rows(
    columns: Iterable[str], rows: Iterable[Iterable[object]], path: FilePath
) -> None:
    _write(columns, (map(_inert, row) for row in rows), path)


def _write(columns: Iterable[str], rows: Iterable[Iterable[object]], path: FilePath) -> None:
    """As UTF-8 with the mark that Excel looks for."""
    with saving(path) as file:
        writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
        writer.writerow(map(_inert, columns))
        writer.writerows(rows)


def _cells(column: pd.Series) -> Iterable[object]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        states = np.array([*map(_inert, column.cat.categories), ""], dtype=object)
        return list(states[column.cat.codes.to_numpy()])
    return map(_inert, column.to_numpy(dtype=object, na_value=""))


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
