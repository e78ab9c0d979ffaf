"""Estimates as table cells and as words."""

from handrail.analysis.risk import Risk
from handrail.analysis.severity import OutcomeLink
from handrail.analysis.shares import Estimate, Interval, Share
from handrail.model.wording import in_words, percent
from handrail.report.content import Cell
from handrail.study.results import Results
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
    dash = " to " if interval[0] < 0 else "–"
    return f"{percent(interval[0]).removesuffix('%')}{dash}{percent(interval[1])}"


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
    return [
        share_cell(link.share_of_outcomes),
        share_cell(link.outcome_share_with),
        ratio_cell(link.severity_ratio),
    ]


def quote_source(quote: Quote) -> str:
    return BASES[quote.basis] if quote.column is None else f"column “{quote.column}”"


def estimate_cell(estimate: Estimate | None) -> Cell:
    """For a share or a risk."""
    return (
        Cell(percent(estimate.value), interval_text(estimate.interval)) if estimate else Cell(NONE)
    )


def ratio_text(ratio: float) -> str:
    return "∞" if ratio >= 1e6 else f"{ratio:.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}"


def ratio_cell(ratio: Estimate | None) -> Cell:
    return (
        Cell(ratio_text(ratio.value), "–".join(map(ratio_text, ratio.interval)))
        if ratio
        else Cell(NONE)
    )


def gives_absolute_risk(results: Results) -> bool:
    return results.design == "cohort" or bool(results.method.settings["base_rate"])


def gives_relative_risk(results: Results) -> bool:
    return gives_absolute_risk(results) or bool(results.method.settings["exposure"])


def risk_columns(results: Results) -> list[str]:
    ratio = ["Odds ratio"] if results.design == "case-control" else []
    ratio = ["Relative risk"] if gives_relative_risk(results) else ratio
    return [*ratio, *(["Risk of an accident"] if gives_absolute_risk(results) else [])]


def risk_cells(results: Results, risk: Risk | None) -> list[Cell]:
    risk = risk or Risk()
    ratio = risk.relative_risk if gives_relative_risk(results) else risk.odds_ratio
    return [ratio_cell(ratio), estimate_cell(risk.risk_with)][: len(risk_columns(results))]


def risk_note(results: Results) -> str:
    if not (columns := risk_columns(results)):
        return ""
    adjusted = results.outcome.adjusted_for if results.outcome and not results.severity else ()
    within = f" of the same {in_words(list(adjusted))}" if adjusted else ""
    return f"The {columns[0].lower()} compares it with all other work{within}."


def risk_sentence(risk: Risk) -> str:
    if (ratio := risk.ratio) is None:
        return ""
    what = "risk of an accident is" if risk.relative_risk else "odds of an accident are"
    opening = "Comparing like with like, with" if risk.adjusted else "With"
    text = (
        f"{opening} it the {what} {ratio_text(ratio.value)} times as high "
        f"(95% interval {ratio_cell(ratio).aside})."
    )
    if risk.risk_with and risk.risk_without and not risk.adjusted:
        text += (
            f" The risk is {percent(risk.risk_with.value)} with it and "
            f"{percent(risk.risk_without.value)} without."
        )
    return text
