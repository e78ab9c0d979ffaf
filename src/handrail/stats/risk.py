"""Risks of an accident, from cohort, case-control and exposure designs.

A group is the reports with a factor, or with a scenario, and is compared with all the others.
Intervals with no closed form come from Jeffreys-prior draws of the counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from handrail.model.arrays import Floats, Ints
from handrail.stats.mantel_haenszel import pooled_odds_ratio, pooled_ratio
from handrail.stats.shares import Estimate, resampled_intervals, share_of

Table = Ints | Floats

DRAWS = 2_000


@dataclass(frozen=True, kw_only=True)
class Risk:
    """What the design cannot give, or the data cannot estimate, is None."""

    share_of_ordinary_work: Estimate | None = None
    """In the inspections, in the controls, or in the whole cohort."""
    odds_ratio: Estimate | None = None
    relative_risk: Estimate | None = None
    attributable_fraction: Estimate | None = None
    """The share of accidents that would not have happened without it, if it is a cause."""
    risk_with: Estimate | None = None
    risk_without: Estimate | None = None

    adjusted: bool = False
    """Whether the ratios compare within strata. The two risks never do."""

    @property
    def ratio(self) -> Estimate | None:
        return self.relative_risk or self.odds_ratio


def _estimate(values: Floats) -> Estimate | None:
    """An estimate from an array of the point value followed by its draws."""
    value, draws = float(values[0]), np.nan_to_num(values[1:], posinf=1e12, neginf=-1e12)
    if not isfinite(value):
        return None
    ((low, high),) = resampled_intervals(draws[:, None])
    return Estimate(value, (min(low, value), max(high, value)))


def _counted(count: np.integer, total: np.integer) -> Estimate | None:
    share = share_of(count, total)
    return None if share.share is None else Estimate(share.share, share.interval)


def _with_draws(counts: NDArray[np.integer], prior: float, seed: int = 0) -> Floats:
    """The counts themselves, then DRAWS versions of them, along a new first axis."""
    draws = np.random.default_rng(seed).gamma(counts + prior, size=(DRAWS, *counts.shape))
    return np.concatenate([counts[None], draws])


def _haldane_corrected(inside: Ints, outside: Ints, divisors: Ints) -> tuple[Table, Table]:
    """Haldane's correction: add half a record to each count if a ratio would be infinite."""
    shared = np.asarray(inside.any(axis=1) & outside.any(axis=1))
    if divisors[shared].any() or not (inside[shared, 0] * outside[shared, 1]).any():
        return inside, outside
    half = shared[:, None] / (2 * shared.sum())
    return inside + half, outside + half


def _pooled(tables: Floats) -> tuple[Floats, Floats]:
    """The Mantel-Haenszel relative risk RR, and the attributable fraction p·(1 - 1/RR).

    `tables` is (draws, [inside, outside], strata, [accident, none]); p is the group's share of
    the accidents.
    """
    events, sizes = tables[..., 0], tables.sum(axis=-1)
    totals = np.maximum(sizes.sum(axis=1, keepdims=True), 1e-300)
    weighed = (events * sizes[:, ::-1] / totals).sum(axis=-1)
    ratio = weighed[:, 0] / weighed[:, 1]
    return ratio, events[:, 0].sum(axis=-1) / events.sum(axis=(1, 2)) * (1 - 1 / ratio)


@np.errstate(divide="ignore", invalid="ignore")
def cohort_risk(inside: Ints, outside: Ints) -> Risk:
    """From counts of shape (strata, [accident, none]) that cover all the work."""
    ratio = pooled_ratio(*_haldane_corrected(inside, outside, outside[:, 0]))
    _, fraction = _pooled(_with_draws(np.stack([inside, outside]), 0.5 / len(inside)))
    return Risk(
        adjusted=len(inside) > 1,
        share_of_ordinary_work=_counted(inside.sum(), inside.sum() + outside.sum()),
        relative_risk=ratio,
        attributable_fraction=_estimate(fraction) if ratio else None,
        risk_with=_counted(inside[:, 0].sum(), inside.sum()),
        risk_without=_counted(outside[:, 0].sum(), outside.sum()),
    )


@np.errstate(divide="ignore", invalid="ignore")
def case_control_risk(inside: Ints, outside: Ints, base_rate: float | None = None) -> Risk:
    """Odds ratios; and risks, once cases are weighted to `base_rate` and controls to the rest."""
    controls = _counted(inside[:, 1].sum(), inside[:, 1].sum() + outside[:, 1].sum())
    odds = pooled_odds_ratio(*_haldane_corrected(inside, outside, inside[:, 1] * outside[:, 0]))
    # A group with no control would come out as certain to have an accident.
    if base_rate is None or not (inside[:, 1].any() and outside[:, 1].any()):
        return Risk(share_of_ordinary_work=controls, odds_ratio=odds, adjusted=len(inside) > 1)
    tables = _with_draws(np.stack([inside, outside]), 0.5 / len(inside))
    tables *= [base_rate, 1 - base_rate] / tables.sum(axis=(1, 2), keepdims=True)
    ratio, fraction = _pooled(tables)
    risks = tables[..., 0].sum(axis=2) / tables.sum(axis=(2, 3))
    return Risk(
        adjusted=len(inside) > 1,
        share_of_ordinary_work=controls,
        odds_ratio=odds,
        relative_risk=_estimate(ratio) if odds else None,
        attributable_fraction=_estimate(fraction) if odds else None,
        risk_with=_estimate(risks[:, 0]),
        risk_without=_estimate(risks[:, 1]),
    )


def counted_shares(counts: Ints, seed: int) -> Floats:
    """Each group's share of all counts: a row of point values, then a row for each draw."""
    sides = _with_draws(np.stack([counts, counts.sum() - counts]), 0.5, seed)
    shares: Floats = sides[:, 0] / sides.sum(axis=1)
    return shares


def independent_shares(shares: Sequence[float], inspections: int | None) -> Floats:
    """The shares of all combinations of independent factors, in the form of `counted_shares`."""
    each = [
        counted_shares(np.array([share, 1 - share]) * inspections, seed)[:, :1]
        if inspections
        else np.full((DRAWS + 1, 1), share)
        for seed, share in enumerate(shares, 1)
    ]
    sides = [np.hstack([share, 1 - share]) for share in each]
    return reduce(lambda a, b: (a[:, :, None] * b[:, None, :]).reshape(DRAWS + 1, -1), sides)


def _true_shares(counts: Ints, mention_rates: Sequence[float]) -> Floats:
    """Correct for under-reporting: each factor is mentioned independently, at its rate."""
    if all(rate == 1 for rate in mention_rates):
        return counted_shares(counts, seed=0)
    shares = _with_draws(counts, 1 / len(counts))
    shares = (shares / shares.sum(axis=1, keepdims=True)).reshape(-1, *[2] * len(mention_rates))
    for axis, rate in enumerate(mention_rates, 1):
        found, silent = np.moveaxis(shares, axis, 0)
        shares = np.stack([found / rate, silent - found * (1 / rate - 1)], axis=axis)
    return shares.reshape(DRAWS + 1, -1).clip(0, 1)


@np.errstate(divide="ignore", invalid="ignore")
def exposure_risks(
    counts: Ints,
    ordinary: Floats,
    mention_rates: Sequence[float],
    base_rate: float | None = None,
) -> list[Risk]:
    """For each combination of factors, with share p of accidents and q of ordinary work:

    relative risk (p/q) / ((1 - p)/(1 - q)), attributable fraction (p - q)/(1 - q), and risk
    base_rate·p/q. `ordinary` comes from `counted_shares` or `independent_shares`.
    """
    risks = []
    for p, q in zip(_true_shares(counts, mention_rates).T, ordinary.T, strict=True):
        known = 0 < p[0] < 1 and 0 < q[0] < 1
        with_it, without = p / q, (1 - p) / (1 - q)
        absolute: list[Estimate | None] = [None, None]
        if known and base_rate and base_rate * max(with_it[0], without[0]) <= 1:
            absolute = [_estimate((base_rate * side).clip(0, 1)) for side in (with_it, without)]
        risks.append(
            Risk(
                share_of_ordinary_work=_estimate(q),
                relative_risk=_estimate(with_it / without) if known else None,
                attributable_fraction=_estimate(1 - without) if known else None,
                risk_with=absolute[0],
                risk_without=absolute[1],
            )
        )
    return risks
