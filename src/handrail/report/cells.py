"""Estimates as table cells and as words."""

from handrail.analysis.risk import Risk
from handrail.analysis.severity import OutcomeLink
from handrail.analysis.shares import Estimate, Interval, Share
from handrail.model.language import t
from handrail.model.wording import in_words, percent, sentences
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
    dash = t(" to ") if interval[0] < 0 else "–"
    return f"{percent(interval[0]).removesuffix('%')}{dash}{percent(interval[1])}"


def share_cell(share: Share | None) -> Cell:
    if share is None or share.share is None:
        return Cell(NONE)
    return Cell(percent(share.share), interval_text(share.interval))


def outcome_columns(outcome: OutcomeResult | None) -> list[str]:
    if outcome is None:
        return []
    name = outcome.name
    return [
        t("Share of {name} accidents", name=name),
        t("Share that were {name}", name=name),
        t("Severity ratio"),
    ]


def outcome_cells(outcome: OutcomeResult | None, link: OutcomeLink | None) -> list[Cell]:
    if link is None:
        return [Cell(NONE)] * len(outcome_columns(outcome))
    return [
        share_cell(link.share_of_outcomes),
        share_cell(link.outcome_share_with),
        ratio_cell(link.severity_ratio),
    ]


def quote_source(quote: Quote) -> str:
    if quote.column is None:
        return t(BASES[quote.basis])
    return t("column “{column}”", column=quote.column)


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
    ratio = [t("Odds ratio")] if results.design == "case-control" else []
    ratio = [t("Relative risk")] if gives_relative_risk(results) else ratio
    return [*ratio, *([t("Risk of an accident")] if gives_absolute_risk(results) else [])]


def risk_cells(results: Results, risk: Risk | None) -> list[Cell]:
    risk = risk or Risk()
    ratio = risk.relative_risk if gives_relative_risk(results) else risk.odds_ratio
    return [ratio_cell(ratio), estimate_cell(risk.risk_with)][: len(risk_columns(results))]


def risk_note(results: Results) -> str:
    if not risk_columns(results):
        return ""
    adjusted = results.outcome.adjusted_for if results.outcome and not results.severity else ()
    ratio = t("relative risk") if gives_relative_risk(results) else t("odds ratio")
    if adjusted:
        return t(
            "The {ratio} compares it with all other work of the same {columns}.",
            ratio=ratio,
            columns=in_words(list(adjusted)),
        )
    return t("The {ratio} compares it with all other work.", ratio=ratio)


def risk_sentence(risk: Risk) -> str:
    if (ratio := risk.ratio) is None:
        return ""
    template = (
        "With it the risk of an accident is {ratio} times as high (95% interval {interval})."
        if risk.relative_risk
        else "With it the odds of an accident are {ratio} times as high (95% interval {interval})."
    )
    text = t(template, ratio=ratio_text(ratio.value), interval=ratio_cell(ratio).aside)
    if risk.adjusted:
        return t("Comparing like with like, {claim}", claim=text[0].lower() + text[1:])
    if risk.risk_with and risk.risk_without:
        return sentences(
            text,
            t(
                "The risk is {present} with it and {absent} without.",
                present=percent(risk.risk_with.value),
                absent=percent(risk.risk_without.value),
            ),
        )
    return text


def chance_text(chance: float | None) -> str:
    """In whole per cent: resamples are too few for more."""
    return NONE if chance is None else f"{chance:.0%}"


def steadiness(top_three: float | None) -> str:
    """The line under a ranked row's name, where it has any chance of leading."""
    if (top_three or 0) < 0.005:
        return ""
    return t("in the top three in {chance} of resamples", chance=chance_text(top_three))
