"""The events and settings, in their groups."""

from dataclasses import dataclass

from handrail.stats.shares import Share
from handrail.study.results import FactorResult, StudyResults


@dataclass(frozen=True)
class FactorGroup:
    """The states of one variable, or the yes/no factors of one kind."""

    title: str
    kind: str
    factors: tuple[str, ...]
    """The variables, whose rows are under the results' `factors`."""
    stated: Share
    """The accidents that have any of them."""
    presumes: tuple[str, ...]
    """The factors that go with the group by definition, as a fall does with its height."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithEvents(StudyResults):
    events_and_settings: tuple[FactorGroup, ...]

    def rows_of(self, group: FactorGroup) -> list[FactorResult]:
        """Those that some accident has: bins in their order, and others commonest first."""
        rows = [row for row in self.factors if row.factor in group.factors and row.count]
        return sorted(rows, key=lambda row: -row.count if row.one_of or not row.graded else 0)
