"""Results on the differences between groups or periods."""

from dataclasses import dataclass

from handrail.stats.shares import Estimate, Share
from handrail.study.results import StudyResults


@dataclass(frozen=True)
class Difference:
    name: str
    is_outcome: bool
    in_group: Share
    in_others: Share
    difference: Estimate
    """The group's share minus the others'."""
    p_value: float
    q_value: float
    """Adjusted over every difference of every contrast."""
    clear: bool


@dataclass(frozen=True)
class Contrast:
    group: tuple[str, ...]
    against: tuple[str, ...]
    differences: tuple[Difference, ...]
    """The clear ones first, then by size."""


@dataclass(frozen=True)
class DifferenceResults:
    by: str
    false_discovery: float
    blank: int
    """Reports that are in no group, because the column is blank."""
    contrasts: tuple[Contrast, ...]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithDifferences(StudyResults):
    differences: DifferenceResults | None
