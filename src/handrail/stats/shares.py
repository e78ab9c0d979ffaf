"""Shares of reports with Wilson intervals, and bootstrap percentile intervals."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np

from handrail.model.arrays import Floats

Interval = tuple[float, float]
LEVEL = 0.95
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: Interval


@dataclass(frozen=True, kw_only=True)
class Share:
    """`count` of `total` reports. With no reports the share is None and the interval all of 0-1."""

    count: int
    total: int
    share: float | None
    interval: Interval


def share_of(count: int | np.integer, total: int | np.integer) -> Share:
    """The share with Wilson's interval: (k + z²/2 ± z·sqrt(k(n - k)/n + z²/4)) / (n + z²)."""
    k, n = int(count), int(total)
    if n == 0:
        return Share(count=0, total=0, share=None, interval=(0.0, 1.0))
    centre = (k + Z**2 / 2) / (n + Z**2)
    half = Z * sqrt(k * (n - k) / n + Z**2 / 4) / (n + Z**2)
    interval = (centre - half if k else 0.0, centre + half if k < n else 1.0)
    return Share(count=k, total=n, share=k / n, interval=interval)


def resampled_intervals(draws: Floats) -> list[Interval]:
    """The percentile interval of each column of `draws` (resamples by quantities)."""
    bounds = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
    return [(low, high) for low, high in bounds.T.tolist()]


def resampled_estimates(values: Floats, draws: Floats) -> list[Estimate]:
    """Each value with the interval of its column of `draws`."""
    return list(map(Estimate, values.tolist(), resampled_intervals(draws)))
