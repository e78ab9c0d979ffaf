"""CSV files that Excel opens correctly and safely."""

import codecs
import csv
import re
from collections.abc import Iterable
from io import StringIO
from itertools import compress, count, islice

import numpy as np
import pandas as pd

from handrail.formats.saving import saving
from handrail.model.errors import FilePath

Cells = Iterable[object]

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?\d+\.?\d*(?:[eE][-+]?\d+)?")
# More tuples alive at once would keep the garbage collector busy.
_ROWS_AT_ONCE, _TUPLES_AT_ONCE = 20_000, 200


def write_csv(frame: pd.DataFrame, path: FilePath) -> None:
    """The columns, without the index."""
    parts = (frame.iloc[at : at + _ROWS_AT_ONCE] for at in range(0, len(frame), _ROWS_AT_ONCE))
    _write(frame.columns, ([_cells(cells) for _, cells in part.items()] for part in parts), path)


def write_csv_rows(
    columns: Iterable[str], rows: Iterable[Iterable[object]], path: FilePath
) -> None:
    rest = iter(rows)
    parts = iter(lambda: list(islice(rest, _TUPLES_AT_ONCE)), [])
    _write(columns, (map(_escape_formulas, zip(*part, strict=True)) for part in parts), path)


def _write(names: Iterable[str], blocks: Iterable[Iterable[Cells]], path: FilePath) -> None:
    """Write blocks of columns as UTF-8, with the byte-order mark that Excel needs."""
    with saving(path) as file:
        file.write(codecs.BOM_UTF8 + _lines([_escape_formulas(names)]))
        for columns in blocks:
            file.write(_lines(zip(*columns, strict=True)))


def _lines(rows: Iterable[Cells]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _cells(column: pd.Series) -> Cells:
    if isinstance(column.dtype, pd.CategoricalDtype):
        states = np.array([*_escape_formulas(column.cat.categories), ""], dtype=object)
        return list(states[column.cat.codes.to_numpy()])
    return _escape_formulas(column.to_numpy(dtype=object, na_value=""))


def _escape_formulas(given: Cells) -> Cells:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    cells = list(given)
    # Most columns repeat a few values, so each distinct one is tried once first.
    if not any(map(_FORMULA.match, set(map(str, cells)))):
        return cells
    for position in compress(count(), map(_FORMULA.match, map(str, cells))):
        if isinstance(cell := cells[position], str) and not _NUMBER.fullmatch(cell):
            cells[position] = f"'{cell}"
    return cells
