"""The bootstrap's draw: as many cases again, with replacement."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from handrail.model.arrays import Floats


def resampled_counts(
    counts: ArrayLike, resamples: int, seed: int | np.random.Generator
) -> Iterator[Floats]:
    """How often each distinct case occurs in each resample, from its count in the data."""
    rng, total = np.random.default_rng(seed), float(np.sum(counts))
    shares = np.divide(counts, total)
    for _ in range(resamples):
        yield rng.multinomial(max(round(total), 1), shares).astype(np.float64)
