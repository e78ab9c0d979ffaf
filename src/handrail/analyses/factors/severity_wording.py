"""How accidents ended, as columns, cells and sentences."""

from handrail.analyses.factor_reports import severe_among
from handrail.model.language import t
from handrail.model.wording import node_label
from handrail.report.cells import NONE, cells_opening, share_cell
from handrail.report.content import Cell
from handrail.report.selections import Selection
from handrail.stats.severity import OutcomeLink
from handrail.study.results import OutcomeResult, StudyResults


def accidents_ranked(results: StudyResults) -> str:
    """The accidents by which factors are ranked."""
    outcome = results.severity
    return t("{outcome} accidents", outcome=node_label(outcome.name)) if outcome else t("accidents")


def severity_columns(outcome: OutcomeResult | None) -> list[str]:
    if outcome is None:
        return []
    name = node_label(outcome.name)
    return [
        t("Share of {name} accidents", name=name),
        t("Share that were {name}", name=name),
    ]


def severity_cells(
    outcome: OutcomeResult | None, link: OutcomeLink | None, reports: Selection
) -> list[Cell]:
    if link is None:
        return [Cell(NONE)] * len(severity_columns(outcome))
    shares = link.share_of_outcomes, link.outcome_share_with
    return cells_opening(severe_among(reports, outcome), *map(share_cell, shares))


def severity_note(outcome: OutcomeResult | None) -> str:
    if outcome is None:
        return ""
    return t(
        "The share that were {outcome} is a plain count. “What makes accidents worse” compares "
        "like with like.",
        outcome=node_label(outcome.name),
    )
