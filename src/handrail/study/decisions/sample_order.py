"""A fixed random order of reports. Checking them in this order gives a random sample."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

_WHOLE = 2.0**64
# In standard deviations of a count.
_CHANCE = 3.0
_MIX = np.uint64(0x9E3779B97F4A7C15)


def sort_keys(digests: NDArray[np.uint64], checked: Mapping[int, int]) -> NDArray[np.uint64]:
    """Each report's sort key: its digest or, if it is checked, the digest that it had then.

    Where checked texts have changed, so have unchecked ones, and some of those now have digests
    inside the sample. They go behind it, unless there are so many that reports were added.
    """
    rows = np.fromiter(checked, np.intp)
    placed = digests.copy()
    placed[rows] = np.fromiter(checked.values(), np.uint64)
    rows = rows[np.argsort(placed[rows])]
    count, reach = np.arange(1, len(rows) + 1), placed[rows] / _WHOLE
    changed = np.cumsum(placed[rows] != digests[rows]) / count
    if not changed.any():
        return placed
    # Up to each checked report: the reports that an even spread predicts, and the unchecked ones.
    predicted = reach * len(digests)
    unchecked = np.sort(placed).searchsorted(placed[rows], "right") - count
    no_gap = np.cumsum(np.diff(predicted, prepend=0) > np.log(count) + 2 * _CHANCE) == 0
    is_head = no_gap & _by_chance(predicted - count, predicted)
    expected = changed * (len(digests) - len(rows)) * reach
    if len(ends := placed[rows][is_head & _by_chance(unchecked - expected, expected)]):
        behind = np.setdiff1d(np.flatnonzero(placed <= ends[-1]), rows)
        placed[behind] = ends[-1] + (digests[behind] * _MIX) % max(~ends[-1], np.uint64(1))
    return placed


def _by_chance(excess: NDArray[np.float64], count: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.asarray(excess <= _CHANCE * np.sqrt(count))
