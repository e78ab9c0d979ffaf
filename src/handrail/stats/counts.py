"""Contingency tables of cases. Columns are categorical, and a blank is unknown."""

from collections.abc import Sequence
from math import prod

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.arrays import Ints

States = NDArray[np.int32]


def codes(column: pd.Series) -> Ints:
    """Each row's state by position, or -1 where it is unknown."""
    return np.asarray(column.cat.codes, dtype=np.int64)


def factor_states(cases: pd.DataFrame, factors: Sequence[str]) -> States:
    """Of shape (rows, factors): 0 where found, 1 where not, -1 where unknown."""
    states = np.array([cases[name].cat.codes for name in factors], dtype=np.int32)
    return states.reshape(len(factors), len(cases)).T


def distinct_rows(marks: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
    """The distinct rows in order, and how often each occurs. Packed bits sort much faster."""
    bits = np.column_stack([marks, np.ones(len(marks), np.bool_)])  # no key is then empty
    packed = np.ascontiguousarray(np.packbits(bits, axis=1))
    keys = packed.view(f"S{packed.shape[1]}").ravel()
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    return marks[firsts], counts


def combinations(cases: pd.DataFrame, columns: Sequence[str]) -> tuple[Ints, int]:
    """Number each row's combination of states, last column fastest; -1 if any is unknown.

    Also returns how many combinations there are: one, if there are no columns.
    """
    combined = np.zeros(len(cases), dtype=np.int64)
    unknown = np.zeros(len(cases), dtype=bool)
    sizes = [len(cases[column].cat.categories) for column in columns]
    for column, size in zip(columns, sizes, strict=True):
        states = codes(cases[column])
        combined = combined * size + states
        unknown |= states < 0
    return np.where(unknown, -1, combined), prod(sizes)


def cross_table(cases: pd.DataFrame, *axes: Sequence[str]) -> NDArray[np.int64]:
    """Count the rows known in all these columns, with an axis per group of columns."""
    combined, size = combinations(cases, [column for axis in axes for column in axis])
    shape = [prod(len(cases[column].cat.categories) for column in axis) for axis in axes]
    return np.bincount(combined[combined >= 0], minlength=size).reshape(shape)
