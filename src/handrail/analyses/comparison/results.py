"""Results of the comparison with other classifiers."""

from dataclasses import dataclass

from handrail.stats.comparison import Accuracies
from handrail.study.results import StudyResults


@dataclass(frozen=True)
class FoldComparison:
    """All classifiers on the same folds."""

    reports: int
    """How many were predicted."""
    overall: Accuracies
    nodes: dict[str, Accuracies]
    unanswered: int
    """Answers that the network could not give, since it holds the report impossible."""


@dataclass(frozen=True)
class ComparisonResults:
    folds: int
    leave_one_out: bool
    why_folds: str | None
    """Why it is not leave-one-out: `asked`, `size` or `coder`."""
    relearned: tuple[str, ...]
    left_out: tuple[str, ...]
    """Nodes that are hidden, derived or the same in all reports."""
    cross: FoldComparison
    split_share: float
    split: FoldComparison | None
    """None if the share leaves no report to test."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithComparison(StudyResults):
    comparison: ComparisonResults | None
