"""Forecasts against what happened and against simple rules, with intervals by site."""

from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.learn.resampling import resampled_counts
from handrail.model.arrays import Flags, Floats, Ints
from handrail.panel.results import BackTest, Forecaster
from handrail.stats.metrics import CalibrationBin
from handrail.stats.shares import Estimate, Share, resampled_intervals, share_of

WEIGHTS = (np.arange(1, 51) / 50).tolist()
BIN_EDGES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


class BySite:
    """Means over rows, with intervals from resampling whole sites."""

    def __init__(self, site: Ints, resamples: int, seed: int) -> None:
        self.site, self.count = site, int(site.max()) + 1
        self._draws = np.array([*resampled_counts(np.ones(self.count), resamples, seed)])

    def mean(self, values: Floats | Flags, rows: Flags) -> Estimate:
        sums, sizes = (
            self._draws @ np.bincount(self.site[rows], weights, self.count)
            for weights in (values[rows], None)
        )
        means = sums[sizes > 0] / sizes[sizes > 0]
        return Estimate(float(values[rows].mean()), resampled_intervals(means[:, None])[0])

    def share(self, found: Flags, rows: Flags) -> Share:
        """Never narrower than Wilson's interval, which still has width at 0 and 1."""
        plain = share_of(found[rows].sum(), rows.sum())
        if not plain.total:
            return plain
        ends = (*plain.interval, *self.mean(found, rows).interval)
        return replace(plain, interval=(min(ends), max(ends)))


def back_test(
    by_site: BySite, places: Ints, outcome: Ints, learning: Flags, forecasts: Floats
) -> BackTest | None:
    """All arrays go by row. `outcome` is 0 for yes, 1 for no and -1 for blank."""
    happened, known = outcome == 0, outcome >= 0
    rows = np.flatnonzero(known)[np.argsort(places[known])]
    turns = pd.Series(rows).groupby(by_site.site[rows]).cumcount().to_numpy()
    by_turn = np.split(np.argsort(turns, kind="stable"), np.bincount(turns).cumsum()[:-1])
    steps = [(rows[at], rows[at - 1]) for at in by_turn[1:]]
    has_past = np.zeros_like(known)
    has_past[rows[turns > 0]] = True
    if not (tested := has_past & ~learning).any():
        return None
    base_rate = float(happened[known & learning].mean())

    def averaged(weight: float) -> Floats:
        """Each site's average of its earlier outcomes, starting from the base rate."""
        means = np.full(len(outcome), base_rate)
        for now, before in steps:
            means[now] = weight * happened[before] + (1 - weight) * means[before]
        return means

    weight = min(WEIGHTS, key=lambda w: ((averaged(w) - happened)[has_past & learning] ** 2).sum())
    own = (forecasts - happened) ** 2

    def scored(name: str, chances: Floats) -> Forecaster:
        errors, bins = (chances - happened) ** 2, np.searchsorted(BIN_EDGES, chances)
        return Forecaster(
            name,
            by_site.mean(errors, tested),
            None if chances is forecasts else by_site.mean(errors - own, tested),
            tuple(
                CalibrationBin(float(chances[inside].mean()), by_site.share(happened, inside))
                for inside in (tested & (bins == one) for one in np.unique(bins[tested]))
            ),
        )

    return BackTest(
        forecasts=int(tested.sum()),
        sites=len(np.unique(by_site.site[tested])),
        without_history=int((known & ~has_past & ~learning).sum()),
        weight=weight,
        forecasters=(
            scored("the network", forecasts),
            scored("the site's weighted average", averaged(weight)),
            scored("the base rate", averaged(0)),
            scored("same as last period", averaged(1)),
        ),
    )
