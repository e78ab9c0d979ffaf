"""Statistical checks behind the audit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from handrail.analysis.counts import cross_table
from handrail.analysis.shares import Share, share_of

# A shift must be both beyond chance and large, or a big corpus would flag everything.
SHIFT_P_VALUE = 0.001
SHIFT_SIZE = 0.10
SMALLEST_PERIOD = 30
# A factor restates the outcome if it leaves at most this part of the doubt about it.
LEAK_DOUBT_LEFT = 0.1


@dataclass(frozen=True)
class PeriodShift:
    column: str
    state: str
    lowest_period: str
    lowest: Share
    highest_period: str
    highest: Share


def period_shift(cases: pd.DataFrame, column: str, state: str, period: str) -> PeriodShift | None:
    """The extremes of a state's share over the periods, if it differs clearly between them."""
    table = cross_table(cases, [period], [column])
    kept = np.flatnonzero(table.sum(axis=1) >= SMALLEST_PERIOD)
    totals = table[kept].sum(axis=1)
    counts = table[kept, list(cases[column].cat.categories).index(state)]
    if len(kept) < 2 or np.ptp(shares := counts / totals) < SHIFT_SIZE:
        return None
    overall = counts.sum() / totals.sum()
    chi_square = (totals * (shares - overall) ** 2).sum() / (overall * (1 - overall))
    if chdtrc(len(kept) - 1, chi_square) > SHIFT_P_VALUE:
        return None
    low, high = shares.argmin(), shares.argmax()
    periods = cases[period].cat.categories[kept]
    return PeriodShift(
        column,
        state,
        periods[low],
        share_of(counts[low], totals[low]),
        periods[high],
        share_of(counts[high], totals[high]),
    )


def settles_outcome(
    cases: pd.DataFrame, factor: str, outcome: str, may_tell_of_mildness: bool = False
) -> Share | None:
    """The outcome's share in a state of the factor that all but settles it, if there is one.

    That is so when exceptions are, at the top of their interval, under a tenth as common in that
    state as in the other reports, and the state covers at most half of the reports. A state in
    which the outcome hardly ever happens is what a strong real cause leaves behind, so it counts
    only for a found factor that `may_tell_of_mildness`, as "was released from hospital" does.
    """
    table = cross_table(cases, [factor], [outcome])
    for state, inside in enumerate(table):
        outside = table.sum(axis=0) - inside
        # A state that holds nearly all of the outcome and nothing else needs no limit on its size.
        is_outcome = outside[0] <= LEAK_DOUBT_LEFT * inside[0]
        for side in (1, 0) if may_tell_of_mildness and state == 0 else (1,):
            here = share_of(inside[side], inside.sum())
            elsewhere = share_of(outside[side], outside.sum())
            small = 2 * inside.sum() <= table.sum() or is_outcome
            if small and here.interval[1] < LEAK_DOUBT_LEFT * elsewhere.interval[0]:
                return share_of(inside[0], inside.sum())
    return None
