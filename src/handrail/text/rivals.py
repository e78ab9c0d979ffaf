"""Choosing one factor for each report in a dimension whose factors exclude each other."""

from dataclasses import dataclass

import numpy as np

from handrail.model.arrays import Flags, Floats, Ints
from handrail.model.codebook import Codebook, factors_named

# What a report says after the event is more often of where it ended than of where it began.
_LATER_COUNTS = 10
# A long report tells its accident first, and later speaks of rules, rescue and other accidents.
_PASSAGE = 200  # tokens


@dataclass(frozen=True)
class Rivals:
    """A `one_of` dimension. Each field has an entry for every factor of the book."""

    members: Flags
    priorities: Ints
    needed: Flags

    def choose(self, report: Ints, matches: Ints, counted: Flags) -> tuple[Flags, Flags]:
        """Which matches of its factors give the report's code, and which are outranked.

        `matches` has a row each: factor, the token that is judged, and whether the cue is weak.
        """
        factor, position, weak = matches.T
        fit = self.members[factor]
        if self.needed.any():
            anchor = _first_by(report, self.needed[factor] & counted, weak, position)
            fit, later = fit & (anchor >= 0), position - position[anchor]
            distance = np.maximum(-later, _LATER_COUNTS * later)
        else:
            distance = (
                np.abs(position - position[_first_by(report, fit, weak, position)]) // _PASSAGE
            )
        _, cell, votes = np.unique(
            report * len(self.members) + factor, return_inverse=True, return_counts=True
        )
        order = weak, -votes[cell] * weak, distance, -self.priorities[factor], position
        best = _first_by(report, fit, *order)
        won = fit & (factor == factor[best]) & (weak == weak[best])
        # "Fell" in "he fell from a roof" tells of one event, not of a fall on the level too.
        plain = fit & (weak == 0)
        best_here = _first_by(position, plain, ~won, -self.priorities[factor])
        return won, plain & ~won & (factor == factor[best_here])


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
        for needed in [set(factors_named(book, dimension.needs))]
    )


def _first_by(group: Ints, among: Flags, *keys: Ints | Flags | Floats) -> Ints:
    """For each row, the row of its group that sorts first among the marked ones, or -1."""
    rows = np.flatnonzero(among)
    rows = rows[np.lexsort([key[rows] for key in (*reversed(keys), group)])]
    groups, firsts = np.unique(group[rows], return_index=True)
    origin = group.min() if len(group) else 0
    first = np.full(group.max(initial=0) - origin + 1, -1)
    first[groups - origin] = rows[firsts]
    return np.asarray(first[group - origin])
