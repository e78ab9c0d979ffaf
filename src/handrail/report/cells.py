"""Estimates as table cells and as words."""

from handrail.analysis.severity import OutcomeLink
from handrail.analysis.shares import Interval, Share
from handrail.model.wording import percent
from handrail.report.content import Cell
from handrail.study.results.factors import OutcomeResult, Quote

NONE = "–"
BASES = {
    "cue": "text",
    "quantity": "text",
    "language model": "text, found by the language model",
    "inferred": "inferred: this sentence is a hint, not proof",
    "decision": "a person's decision",
}


def share_text(share: Share) -> str:
    return NONE if share.share is None else percent(share.share)


def interval_text(interval: Interval) -> str:
    return f"{percent(interval[0]).removesuffix('%')}–{percent(interval[1])}"


def share_cell(share: Share | None) -> Cell:
    if share is None or share.share is None:
        return Cell(NONE)
    return Cell(percent(share.share), interval_text(share.interval))


def outcome_columns(outcome: OutcomeResult | None) -> list[str]:
    if outcome is None:
        return []
    name = outcome.name
    return [f"Share of {name} accidents", f"Share that were {name}", "Severity ratio"]


def outcome_cells(outcome: OutcomeResult | None, link: OutcomeLink | None) -> list[Cell]:
    if link is None:
        return [Cell(NONE)] * len(outcome_columns(outcome))
    ratio = link.severity_ratio
    return [
        share_cell(link.share_of_outcomes),
        share_cell(link.outcome_share_with),
        Cell(f"{ratio.value:.2f}", "{:.2f}–{:.2f}".format(*ratio.interval))
        if ratio
        else Cell(NONE),
    ]


def quote_source(quote: Quote) -> str:
    return BASES[quote.basis] if quote.column is None else f"column “{quote.column}”"
