"""How much the reports say."""

from dataclasses import dataclass

from handrail.stats.shares import Share
from handrail.study.results import StudyResults

SILENT_BELOW = 0.05


@dataclass(frozen=True)
class Coverage:
    """How many reports say anything, for or against, about a dimension's factors."""

    dimension: str
    title: str
    in_texts: Share | None
    """None for a dimension that is read from columns alone."""
    in_any_source: Share
    of_causes: bool
    """False for a dimension of settings and events."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithCorpus(StudyResults):
    coverage: tuple[Coverage, ...]
    nothing_mentioned: Share
    """Reports in which no yes/no cause was found, those kept out of the network aside."""

    @property
    def has_events_or_settings(self) -> bool:
        """Whether a report with no cause may still have a factor that is found or not."""
        coded = (row for row in self.factors if row.one_of or not row.graded)
        return not all(row.is_cause for row in coded)
