"""Scores in words."""

from collections.abc import Iterator

from handrail.model.language import t
from handrail.model.wording import counted, in_words, percent, sentences
from handrail.report.cells import NONE, interval_text, number_cell, percent_text, share_cell
from handrail.report.content import Cell
from handrail.scoring.results import (
    Accuracy,
    ExternalValidation,
    FoundFactor,
    Prediction,
    ScoredReport,
    Scores,
)
from handrail.study.variables import state_label

_NAMES = {
    "outcome_share_among_accidents": "Share {} among reported accidents",
    "absolute_risk": "Risk of the outcome “{}”",
    "odds_ratio": "Odds ratio against no factor",
    "relative_risk": "Relative risk of the scenario",
}
_MEANINGS = {
    None: "The study holds accidents only, so it gives no chance of an accident. That takes "
    "`exposure`, or records without an accident.",
    "outcome_share_among_accidents": "The share is among reported accidents described in the "
    "same way. It is not the chance of an accident, and a low share does not make a factor safe: "
    "survivors tell more.",
    "absolute_risk": "The risk is for one site, shift or period of the kind that the study holds.",
    "odds_ratio": "The odds of an accident are set against those of a like record with none of the "
    "yes/no factors. An absolute risk takes `base_rate` in the study.",
    "relative_risk": "The relative risk sets work in this scenario against all other work, by the "
    "study's `exposure`. It needs an answer on every scenario factor.",
}


def heading(scores: Scores) -> str:
    count = counted(len(scores.reports), "site" if scores.checklist else "report")
    return t(
        "{count} in {source}, against {accidents}",
        count=count,
        source=scores.source,
        accidents=counted(scores.past_accidents, "past accident"),
    )


def reading_notes(scores: Scores) -> Iterator[str]:
    yield t(_MEANINGS[scores.quantity])
    if scores.outcome and scores.quantity and scores.adjusted_for:
        yield t(
            "Estimates also rest on {names}, so the same factors can give different ones.",
            names=in_words(list(scores.adjusted_for)),
        )
    yield from scores.notes
    if any(report.likely_unmentioned for report in scores.reports):
        yield t(
            "The share beside a factor that is not stated is the network's estimate of how "
            "many like accidents mention it. It is a question to ask, and no finding."
        )
    if scores.scenario_factors:
        yield t(
            "Scenarios combine only {scenario_factors}.",
            scenario_factors=in_words(list(scores.scenario_factors), 12),
        )
    if scores.checklist:
        yield t(
            "The file was read as a checklist, in which a blank is unknown. Past reports "
            "mention only some of what was so, and a no is matched with their silence."
        )
        yield t("A similarity of 1.00 means the same factors, and not the same event.")


def quantity_name(scores: Scores) -> str:
    return t(_NAMES[scores.quantity]).format(scores.outcome) if scores.quantity else ""


def estimate_cell(estimate: Prediction | None) -> Cell:
    if estimate is None:
        return Cell(NONE)
    if estimate.quantity in ("odds_ratio", "relative_risk"):
        return number_cell(estimate.value, 2, "{:.2f}–{:.2f}".format(*estimate.interval))
    return Cell(percent(estimate.value), interval_text(estimate.interval))


def factor_text(found: FoundFactor) -> str:
    name = found.factor
    if found.state:
        name = t("{node}: {state}", node=name, state=state_label(found.state))
    return (
        t("{name} ({kept_out}; not used)", name=name, kept_out=t(found.kept_out))
        if found.kept_out
        else name
    )


def _scenario(report: ScoredReport) -> str:
    if (match := report.scenario) is None:
        return t("No scenario: none of the scenario factors was found.")
    text = t(
        "Scenario: {factors} (rank {rank}, {past})."
        if match.rank
        else "Scenario: {factors} ({past}).",
        factors=" + ".join(match.factors),
        rank=match.rank,
        past=counted(match.past_accidents, "past accident"),
    )
    unranked = t(
        "It has no rank while these are unknown: {unknown}.",
        unknown=in_words(list(match.unknown), 3),
    )
    return sentences(text, unranked if match.unknown else None)


def likely_text(report: ScoredReport) -> str:
    return "; ".join(
        t(
            "{factor} {share} (usually {usual_share})",
            factor=one.factor,
            share=percent(one.share),
            usual_share=percent(one.usual_share),
        )
        for one in report.likely_unmentioned
    )


def adjusted_text(report: ScoredReport) -> str:
    return "; ".join(
        t("{node}: {state}", node=name, state=state_label(state))
        for name, state in report.adjusted_for.items()
    )


def remarks(scores: Scores, report: ScoredReport) -> Iterator[str]:
    if report.estimate and scores.outcome and report.adjusted_for:
        yield t("The estimate is for {strata}.", strata=adjusted_text(report))
    if report.outcome is not None:
        answer = t("yes" if report.outcome else "no")
        yield t("Recorded outcome “{outcome}”: {answer}.", outcome=scores.outcome, answer=answer)
    if report.outside_filter:
        yield t("Outside the study's filter.")
    if report.in_study_as:
        yield t("It is in the study, as {in_study_as}.", in_study_as=report.in_study_as)
    yield _scenario(report)
    # The scenario's sentence names the unknown factors that matter most.
    if report.unknown and not (report.scenario and report.scenario.unknown):
        yield t("Not known either way: {factors}.", factors=in_words(list(report.unknown), 3))
    if likely := likely_text(report):
        yield t("Not stated, but commoner in like accidents: {factors}.", factors=likely)


def report_lines(scores: Scores, report: ScoredReport) -> Iterator[str]:
    for found in report.factors:
        line = factor_text(found)
        for quote in found.quotes[:1]:
            words = quote.passage[quote.start : quote.end] or quote.passage
            line = t("{factor}: “{words}”", factor=line, words=words)
        yield line
    if not report.factors:
        yield t("No factor was found.")
    if report.estimate:
        cell = estimate_cell(report.estimate)
        yield t(
            "{quantity}: {value} (95% interval {interval}).",
            quantity=quantity_name(scores),
            value=cell.text,
            interval=cell.aside,
        )
    yield from remarks(scores, report)
    for one in report.similar:
        yield t(
            "Like {report} (similarity {similarity:.2f}) {opening}",
            report=one.report,
            similarity=one.similarity,
            opening=one.opening,
        )


def validation_lines(scores: Scores, checked: ExternalValidation) -> Iterator[str]:
    yield t(
        "{reports} could be used, {with_outcome:,} with the outcome “{outcome}”.",
        reports=counted(checked.reports, "report"),
        with_outcome=checked.with_outcome,
        outcome=scores.outcome,
    )
    for reason, names in checked.left_out.items():
        yield t(
            "Left out, {reason}: {count:,} ({names}).",
            reason=t(reason),
            count=len(names),
            names=in_words(list(names)),
        )
    if checked.auc:
        low, high = checked.auc.interval
        verdict = t("These reports do not show that it beats chance.") if low <= 0.5 else ""
        auc = t(
            "AUC {value:.3f} (95% interval {low:.3f}–{high:.3f}); chance gives 0.5.",
            value=checked.auc.value,
            low=low,
            high=high,
        )
        yield sentences(auc, verdict)
    else:
        yield t("An AUC takes reports both with and without the outcome.")
    if checked.accuracy:
        yield from _accuracy_lines(checked.accuracy)
    elif checked.reports:
        yield t("A case-control sample has a chosen share of accidents, so only the AUC applies.")


def _accuracy_lines(accuracy: Accuracy) -> Iterator[str]:
    table = accuracy.confusion
    yield t(
        "Brier score {brier:.3g} (lower is better); always giving the study's base "
        "rate of {base_rate} scores {base_rate_brier:.3g}.",
        brier=accuracy.brier,
        base_rate=percent(accuracy.base_rate),
        base_rate_brier=accuracy.base_rate_brier,
    )
    yield t(
        "At threshold {threshold:g}, true positives {true_positives:,}, false "
        "positives {false_positives:,}, false negatives {false_negatives:,}, true "
        "negatives {true_negatives:,}.",
        threshold=table.threshold,
        true_positives=table.true_positives,
        false_positives=table.false_positives,
        false_negatives=table.false_negatives,
        true_negatives=table.true_negatives,
    )
    yield t(
        "Accuracy {right}; always guessing the majority gives {majority}. Precision "
        "{precision}, recall {recall}, F1 {f1}.",
        right=percent_text(table.accuracy, 1),
        majority=percent_text(table.majority_accuracy, 1),
        precision=percent_text(table.precision, 1),
        recall=percent_text(table.recall, 1),
        f1=percent_text(table.f1, 1),
    )


def calibration_lines(checked: ExternalValidation) -> Iterator[str]:
    for one in checked.accuracy.calibration if checked.accuracy else ():
        cell = share_cell(one.observed)
        yield t(
            "Estimated {predicted}, observed {observed} ({interval}) in {reports}.",
            predicted=percent(one.predicted),
            observed=cell.text,
            interval=cell.aside,
            reports=counted(one.observed.total, "report"),
        )
