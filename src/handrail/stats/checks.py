"""Checks for the audit: drift over time, outcome leakage and derived columns."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import chdtrc

from handrail.stats.counts import codes, cross_table
from handrail.stats.shares import Share, share_of

# A shift must be both significant and large, or a big corpus would flag everything.
SHIFT_P_VALUE = 0.001
SHIFT_SIZE = 0.10
SMALLEST_PERIOD = 30
# A factor leaks the outcome if exceptions are at most this share as common with it as without.
LEAK_DOUBT_LEFT = 0.1
# With fewer reports outside its commonest state, a column can match others by chance.
LEAST_DERIVED = 10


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


def outcome_leakage(
    cases: pd.DataFrame, factor: str, outcome: str, may_tell_of_mildness: bool = False
) -> Share | None:
    """The outcome's share in a state of the factor that almost determines it, if there is one.

    That is so when exceptions are, at the top of their interval, under a tenth as common in that
    state as in the other reports, and the state covers at most half of the reports. The absence
    of a strong real cause also makes the outcome rare, so a state with a rare outcome counts only
    for a found factor that `may_tell_of_mildness`, as "was released from hospital" does.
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


@dataclass(frozen=True)
class Derivation:
    column: str
    parts: tuple[str, ...]


def derivations(cases: pd.DataFrame) -> list[Derivation]:
    """The columns that are a function of one other, or the OR or the AND of yes/no columns."""
    marks = {
        name: codes(cases[name])[:, None] == np.arange(len(cases[name].cat.categories))
        for name in cases.columns
    }
    if len(marks) < 2:
        return []
    ends = np.cumsum([0, *(one.shape[1] for one in marks.values())])
    bits = np.vstack([np.packbits(one.T, axis=1) for one in marks.values()])
    together = np.array([np.bitwise_count(bits & row).sum(axis=1, dtype=np.int64) for row in bits])
    place = {name: slice(*span) for name, span in zip(marks, pairwise(ends), strict=True)}
    found: dict[str, Derivation] = {}
    # Of two columns that say the same, the later one is called derived.
    for name in reversed(marks):
        tables = {
            other: together[place[other], place[name]]
            for other in marks
            if other != name and other not in found
        }
        single = [other for other, table in tables.items() if _is_function(table)]
        if parts := single[:1] or _gate_inputs(name, tables, marks):
            found[name] = Derivation(name, tuple(parts))
    return list(reversed(found.values()))


def _is_function(table: NDArray[np.int64]) -> bool:
    """Whether each row has one non-zero cell, with enough reports to rule out chance."""
    unusual = table.sum() - table.sum(axis=0).max()
    enough = unusual >= max(LEAST_DERIVED, 2 * len(table))
    return bool(enough and (np.count_nonzero(table, axis=1) <= 1).all())


def _gate_inputs(
    name: str, tables: Mapping[str, NDArray[np.int64]], marks: Mapping[str, NDArray[np.bool_]]
) -> list[str]:
    """A few columns whose OR or AND equals the column `name`, by greedy set cover."""
    if marks[name].shape[1] != 2 or marks[name].sum(axis=0).min() < LEAST_DERIVED:
        return []
    for state in (0, 1):
        implying = {
            other: marks[other][:, state]
            for other, table in tables.items()
            if len(table) == 2 and table[state, 1 - state] == 0 and table[:, 1 - state].any()
        }
        left, parts = marks[name][:, state], []
        while gains := {
            other: gain for other, has in implying.items() if (gain := (has & left).sum())
        }:
            parts.append(max(gains, key=gains.__getitem__))
            left = left & ~implying[parts[-1]]
        # With a part for every few reports, any rare columns would do.
        if not left.any() and 2 <= len(parts) <= marks[name].sum(axis=0).min() / 3:
            return [other for other in marks if other in parts]
    return []
