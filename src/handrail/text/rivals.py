"""Choosing one factor for each report in a dimension whose factors exclude each other."""

from dataclasses import dataclass

import numpy as np

from handrail.model.arrays import Flags, Floats, Ints
from handrail.model.codebook import Codebook


@dataclass(frozen=True)
class Rivals:
    """A `one_of` dimension. Each field has an entry for every factor of the book."""

    members: Flags
    priorities: Ints
    needed: Flags

    def choose(
        self, report: Ints, factor: Ints, position: Ints, weak: Ints, given: Flags
    ) -> tuple[Flags, Flags]:
        """Of quotes that tell of factors: which are outranked, and which do not count at all."""
        own = self.members[factor]
        fit, distance = own, position
        if self.needed.any():
            anchor = _first_by(report, self.needed[factor], weak, ~given, position)
            fit, distance = own & (anchor >= 0), np.abs(position - position[anchor])
        best = _first_by(report, fit, weak, -self.priorities[factor], distance)
        won = fit & (factor == factor[best]) & (weak == weak[best])
        lost = fit & ~won & (weak == 0)
        return lost, own & ~won & ~lost


def rivals_in(book: Codebook) -> tuple[Rivals, ...]:
    """Those that need no other come first."""
    priorities = [max(one.priority for one in factor.with_parts()) for factor in book.factors]
    return tuple(
        Rivals(
            np.array([factor.dimension == dimension.name for factor in book.factors], np.bool_),
            np.array(priorities, np.int64),
            np.array([bool(needed & {*factor.with_parts()}) for factor in book.factors], np.bool_),
        )
        for dimension in sorted(book.dimensions, key=lambda one: bool(one.needs))
        if dimension.one_of
        for needed in [set(book.named(dimension.needs))]
    )


def best_of_rivals(book: Codebook, report: Ints, factor: Ints, merit: Floats) -> Flags:
    """Which codes stand, if each report keeps its best in each `one_of` dimension."""
    stands = np.ones(len(report), np.bool_)
    for rivals in rivals_in(book):
        own = rivals.members[factor]
        stands &= ~own | (factor == factor[_first_by(report, own, -merit, factor)])
    return stands


def _first_by(report: Ints, among: Flags, *keys: Ints | Flags | Floats) -> Ints:
    """For each row, the row of its report that sorts first among the marked ones, or -1."""
    rows = np.flatnonzero(among)
    rows = rows[np.lexsort([key[rows] for key in (*reversed(keys), report)])]
    reports, firsts = np.unique(report[rows], return_index=True)
    origin = report.min() if len(report) else 0
    first = np.full(report.max(initial=0) - origin + 1, -1)
    first[reports - origin] = rows[firsts]
    return np.asarray(first[report - origin])
