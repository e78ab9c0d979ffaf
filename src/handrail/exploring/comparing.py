"""What differs between two selections, by the tests of the report's own differences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from handrail.analyses.differences.results import Difference
from handrail.analyses.differences.stage import (
    allowance_between,
    tested_differences,
)
from handrail.analyses.groups import SPAN
from handrail.analyses.network.stage import SAME_WORDS
from handrail.exploring.conditions import Condition
from handrail.exploring.explorer import Explorer
from handrail.exploring.filtering import Selected, outside, select
from handrail.learn.rules import q_values
from handrail.model.arrays import Flags
from handrail.model.language import speaking
from handrail.report.selections import EVERY_RECORD, Selection
from handrail.stats.differences import FEWEST_REPORTS
from handrail.study.names import folded
from handrail.study.roles.allowed_for import AllowedFor, allowed_for
from handrail.study.variables import Variable, by_definition

FALSE_DISCOVERY = 0.05


@dataclass(frozen=True)
class Tested:
    differences: Sequence[Difference]
    """The clear ones first. Their names are masked."""
    fixed: Sequence[Difference]
    """Those that the filters decide. They are never clear."""
    allowed_for: AllowedFor


@dataclass(frozen=True, eq=False)
class Comparison:
    first: Selected
    second: Selected | None = None
    """None stands for the rest."""

    @property
    def _both(self) -> list[Selected]:
        return [one for one in (self.first, self.second) if one]

    @property
    def shared(self) -> int:
        return int((self.first.flags & self.second.flags).sum()) if self.second else 0

    @property
    def inner(self) -> str | None:
        """A or B, if the first or the second lies within the other."""
        within = (
            name for name, one in zip("AB", self._both, strict=False) if one.count == self.shared
        )
        return next(within, None) if self.shared else None

    @cached_property
    def reports(self) -> tuple[Selection, Selection]:
        """The two sides. No report is on both, which no test could allow for.

        A selection that lies within the other is compared with the rest of that one. Otherwise the
        reports that they share are left out.
        """
        first = self.first.selection
        if self.second is None:
            return first, outside(first) + EVERY_RECORD * self.first.has_controls
        second = self.second.selection
        return (
            first + outside(second) * (self.shared > 0 and self.inner != "A"),
            second + outside(first) * (self.shared > 0 and self.inner != "B"),
        )

    @cached_property
    def _sides(self) -> list[Selected]:
        return [select(self.first.explorer, one) for one in self.reports]

    @property
    def sides(self) -> tuple[Flags, Flags]:
        return self._sides[0].flags, self._sides[1].flags

    @property
    def undecided(self) -> int:
        """The reports that are on neither side, since a filter's value is unknown in them."""
        first, second = self._sides
        return int(((first.undecided | second.undecided) & ~first.flags & ~second.flags).sum())

    @property
    def counts(self) -> list[int]:
        return [int(side.sum()) for side in self.sides]

    @property
    def possible(self) -> bool:
        return min(self.counts) > 0

    def tested(self) -> Tested:
        explorer = self.first.explorer
        roles, label = explorer.run.roles, explorer.masks.label
        about = frozenset().union(*(one.about for one in self._both))
        fixed = {one.name for one in self._fixed()}
        allowance = allowance_between(roles.allowance, set(map(folded, about)), *self.sides)
        # That a report has the factor by which it was chosen says nothing of its writer.
        allowance = replace(
            allowance, found=allowance.found.drop(columns=list(fixed), errors="ignore")
        )
        # The two sides are compared as they were selected, with or without controls.
        as_selected = replace(roles, design="severity") if explorer.has_controls else roles
        sampled = {one.name for one in roles.outcomes if roles.design == "case-control"}
        differences = partial(tested_differences, as_selected, allowance, *self.sides)
        with speaking(explorer.run.study.content.language):
            open_ones = list(differences(fixed | sampled, FALSE_DISCOVERY))
            counted = list(differences(roles.variables.keys() - fixed, 0))
        judged = [
            replace(one, q_value=q_value, clear=q_value <= FALSE_DISCOVERY)
            for one, q_value in zip(
                open_ones, q_values([x.p_value for x in open_ones]).tolist(), strict=True
            )
        ]
        judged.sort(key=lambda one: (not one.clear, -one.size))
        held = allowed_for(allowance)
        counted.sort(key=lambda one: -one.size)

        def masked(rows: Sequence[Difference]) -> list[Difference]:
            return [replace(one, name=label(one.name), factor=label(one.factor)) for one in rows]

        held = replace(held, columns=tuple(map(label, held.columns)))
        return Tested(masked(judged), [replace(x, adjusted=None) for x in masked(counted)], held)

    def _fixed(self) -> Iterator[Variable]:
        """Those that a filter names, that go with these by definition, or share their words.

        A condition that both selections have holds for both sides, and makes no difference.
        """
        explorer, (first, *second) = self.first.explorer, self._both
        common = {one.pairs for one in first.conditions} if second else set()
        common &= {one.pairs for other in second for one in other.conditions}
        telling = [x for one in self._both for x in one.conditions if x.pairs not in common]
        named = {name for one in telling for name in one.about}
        roles = explorer.run.roles
        # A node of the hierarchy is made of the factors under it.
        for name, level in reversed(list(roles.levels.items())):
            named |= set(level.parents) if name in named and level.source != "coded" else set()
        chosen = [one for one in explorer.coded if one.name in named]
        same_words = {name for one in telling for name in _read_from_its_words(explorer, one)}
        for variable in (*roles.outcomes, *roles.factors.values()):
            own = {variable.name, *(one.name for one in variable.members)}
            defined = (by_definition(x, y) for x in (variable, *variable.members) for y in chosen)
            if own & (named | same_words) or any(defined):
                yield variable


def _read_from_its_words(explorer: Explorer, condition: Condition) -> list[str]:
    """The coded factors whose quotes often hold the very words that meet the condition."""
    words = pd.DataFrame(condition.spans[condition.holds[condition.spans[:, 0]]], columns=SPAN)
    pairs = words.merge(pd.DataFrame(explorer.quotes, columns=[*SPAN, "coded"]), on="report")
    overlap = (pairs["start_x"] < pairs["end_y"]) & (pairs["start_y"] < pairs["end_x"])
    same = overlap.groupby([pairs["coded"], pairs["report"]]).any().groupby("coded")
    often = (same.mean() >= SAME_WORDS) & (same.sum() >= np.minimum(same.size(), FEWEST_REPORTS))
    return [explorer.coded[place].name for place in often.index[often]]
