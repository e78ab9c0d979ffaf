"""How steady a ranking is."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handrail.stats.counts import distinct_rows

TOP = 3
RESAMPLES = 1_000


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


def resampled_counts(marks: NDArray[np.bool_], seed: int) -> NDArray[np.float64]:
    """The column sums of `marks` (reports by items) in each resample of the reports."""
    patterns, counts = distinct_rows(marks)
    rng, weights = np.random.default_rng(seed), patterns.astype(np.float64)
    chances = counts / len(marks)
    return np.array([rng.multinomial(len(marks), chances) @ weights for _ in range(RESAMPLES)])
