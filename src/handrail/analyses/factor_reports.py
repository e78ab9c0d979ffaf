"""The reports behind a factor's row, which many sections show."""

from handrail.report.selections import Selection, having, in_state
from handrail.study.results import FactorResult, OutcomeResult


def reports_of(row: FactorResult) -> Selection:
    """The accidents that the row counts."""
    return in_state(row.factor, row.state) if row.graded else having(row.factor)


def severe_among(reports: Selection, outcome: OutcomeResult | None) -> Selection:
    return reports + having(outcome.name if outcome else None)
