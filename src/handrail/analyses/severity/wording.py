"""What the section and the headlines both say."""

from handrail.analyses.severity.results import FactorSeverity, SeverityTable, StateSeverity
from handrail.model.language import t
from handrail.model.wording import node_label
from handrail.report.cells import NONE
from handrail.report.selections import Selection, having, in_state, knowing
from handrail.study.results import OutcomeResult

# With fewer accidents on either side of the outcome, finding nothing says little.
FEW_OUTCOMES = 30
_NEARLY_ALL, _MILD_SHARE_LEFT = 0.9, 0.25


def amount_text(amount: float | None) -> str:
    if amount is None:
        return NONE
    return f"{amount:,.0f}" if amount >= 100 or not amount else f"{amount:.3g}"


def median_text(table: SeverityTable, row: StateSeverity) -> str:
    return table.grades[int(row.median or 0)] if table.grades else amount_text(row.median)


def measure_text(table: SeverityTable, outcome: OutcomeResult) -> str:
    """What the severity ratio is a ratio of."""
    if table.amount:
        return t("average {amount}", amount=table.amount)
    return (
        t("average grade")
        if table.grades
        else t("share that were {outcome}", outcome=node_label(outcome.name))
    )


def too_few_text(outcome: OutcomeResult) -> str | None:
    others = outcome.total - outcome.count
    if min(outcome.count, others) >= FEW_OUTCOMES:
        return None
    return t(
        "Too few accidents were {outcome} to tell what makes them worse: {count:,} of {total:,}."
        if outcome.count <= others
        else "Too few accidents were not {outcome} to tell what makes them worse: {count:,} of "
        "{total:,}.",
        outcome=node_label(outcome.name),
        count=min(outcome.count, others),
        total=outcome.total,
    )


def reporting_caution(
    factor: FactorSeverity, row: StateSeverity, outcome: OutcomeResult
) -> str | None:
    """For a state with hardly a milder accident, as with illness at work, or drowning.

    A height or an age is settled before the outcome, however surely it kills.
    """
    share, usual = row.severe.share or 0, outcome.share or 0
    if factor.ordered or share < _NEARLY_ALL or 1 - share > _MILD_SHARE_LEFT * (1 - usual):
        return None
    return t(
        "Nearly all of these were {outcome}. Milder ones may go unreported, or be told in other "
        "words.",
        outcome=node_label(outcome.name),
    )


def compared(factor: FactorSeverity, row: StateSeverity, outcome: OutcomeResult) -> Selection:
    """The accidents in this state whose outcome is known."""
    return in_state(factor.factor, row.state) + knowing(outcome.name)


def severe_in(factor: FactorSeverity, row: StateSeverity, outcome: OutcomeResult) -> Selection:
    return in_state(factor.factor, row.state) + having(outcome.name)
