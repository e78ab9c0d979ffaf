"""How steady a ranking is."""

import numpy as np
from numpy.typing import ArrayLike

from handrail.learn.resampling import resampled_counts
from handrail.model.arrays import Flags, Floats
from handrail.stats.counts import distinct_rows

TOP = 3


def top_chances(draws: ArrayLike, top: int = TOP) -> list[float]:
    """For each column of `draws` (resamples by items), how often it is among the `top` highest.

    Items that tie share the places that are left, so the chances sum to `top`.
    """
    scores = np.asarray(draws, dtype=np.float64)
    if scores.shape[1] <= top:
        return [1.0] * scores.shape[1]
    last = np.partition(scores, -top, axis=1)[:, [-top]]
    above, level = scores > last, scores == last
    left = (top - above.sum(axis=1, keepdims=True)) / level.sum(axis=1, keepdims=True)
    return list(map(float, (above + level * left).mean(axis=0)))


def resampled_sums(marks: Flags, resamples: int, seed: int) -> Floats:
    """The column sums of `marks` (reports by items) in each resample of the reports."""
    patterns, counts = distinct_rows(marks)
    weights = patterns.astype(np.float64)
    return np.array([drawn @ weights for drawn in resampled_counts(counts, resamples, seed)])
