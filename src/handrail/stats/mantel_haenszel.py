"""Ratios between two groups, pooled over strata by Mantel and Haenszel's method."""

from math import exp, sqrt

import numpy as np
from numpy.typing import NDArray

from handrail.stats.shares import Estimate, Z

Strata = NDArray[np.number]


def pooled_ratio(inside: Strata, outside: Strata) -> Estimate | None:
    """The Mantel-Haenszel ratio of shares, from counts of shape (strata, [event, no event]).

    With a of n inside, c of m outside and t = n + m in each stratum, the ratio is R/S for
    R = Σ a·m/t and S = Σ c·n/t. Greenland and Robins give its logarithm the variance
    Σ (n·m·(a + c) - a·c·t)/t² / (R·S), which holds for many small strata too.
    None where either side has no event in a stratum that both share.
    """
    a, c = inside[:, 0].astype(float), outside[:, 0].astype(float)
    n, m = inside.sum(axis=1).astype(float), outside.sum(axis=1).astype(float)
    t = np.maximum(n + m, 1)
    above, below = float((a * m / t).sum()), float((c * n / t).sum())
    if above == 0 or below == 0:
        return None
    variance = float(((n * m * (a + c) - a * c * t) / t**2).sum()) / (above * below)
    return _with_interval(above / below, variance)


def pooled_odds_ratio(inside: Strata, outside: Strata) -> Estimate | None:
    """The Mantel-Haenszel odds ratio Σ(a·d/t) / Σ(b·c/t), with Robins-Breslow-Greenland limits."""
    (a, b), (c, d) = inside.T.astype(float), outside.T.astype(float)
    t = np.maximum(a + b + c + d, 1)
    r, s, p = a * d / t, b * c / t, (a + d) / t
    above, below = float(r.sum()), float(s.sum())
    if above == 0 or below == 0:
        return None
    variance = (
        (p * r).sum() / above**2
        + (p * s + (1 - p) * r).sum() / (above * below)
        + ((1 - p) * s).sum() / below**2
    ) / 2
    return _with_interval(above / below, variance)


def _with_interval(ratio: float, log_variance: float) -> Estimate:
    spread = exp(Z * sqrt(log_variance))
    return Estimate(ratio, (ratio / spread, ratio * spread))
