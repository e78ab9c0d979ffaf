"""Scores in words."""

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


def reading_notes(scores: Scores) -> list[str]:
    notes = [t(_MEANINGS[scores.quantity])]
    if scores.outcome and scores.quantity and scores.adjusted_for:
        notes.append(
            t(
                "Estimates also rest on {names}, so the same factors can give different ones.",
                names=in_words(list(scores.adjusted_for)),
            )
        )
    notes += scores.notes
    if any(report.likely_unmentioned for report in scores.reports):
        notes.append(
            t(
                "The share beside a factor that is not stated is the network's estimate of how "
                "many like accidents mention it. It is a question to ask, and no finding."
            )
        )
    if scores.scenario_factors:
        notes.append(
            t(
                "Scenarios combine only {scenario_factors}.",
                scenario_factors=in_words(list(scores.scenario_factors), 12),
            )
        )
    if scores.checklist:
        notes.append(
            t(
                "The file was read as a checklist, in which a blank is unknown. Past reports "
                "mention only some of what was so, and a no is matched with their silence."
            )
        )
        notes.append(t("A similarity of 1.00 means the same factors, and not the same event."))
    return notes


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
    if match.unknown:
        text = sentences(
            text,
            t(
                "It has no rank while these are unknown: {unknown}.",
                unknown=in_words(list(match.unknown), 3),
            ),
        )
    return text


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


def remarks(scores: Scores, report: ScoredReport) -> list[str]:
    names_unknown = report.scenario and report.scenario.unknown
    lines = [
        report.estimate
        and scores.outcome
        and report.adjusted_for
        and t("The estimate is for {strata}.", strata=adjusted_text(report)),
        report.outcome is not None
        and t(
            "Recorded outcome “{outcome}”: {answer}.",
            outcome=scores.outcome,
            answer=t("yes" if report.outcome else "no"),
        ),
        report.outside_filter and t("Outside the study's filter."),
        report.in_study_as
        and t("It is in the study, as {in_study_as}.", in_study_as=report.in_study_as),
        _scenario(report),
        report.unknown
        and not names_unknown
        and t("Not known either way: {factors}.", factors=in_words(list(report.unknown), 3)),
        report.likely_unmentioned
        and t(
            "Not stated, but commoner in like accidents: {factors}.", factors=likely_text(report)
        ),
    ]
    return [line for line in lines if isinstance(line, str) and line]


def report_lines(scores: Scores, report: ScoredReport) -> list[str]:
    lines = [
        factor_text(found)
        + "".join(f": “{q.passage[q.start : q.end] or q.passage}”" for q in first)
        for found in report.factors
        for first in [found.quotes[:1]]
    ] or [t("No factor was found.")]
    if report.estimate:
        cell = estimate_cell(report.estimate)
        lines.append(
            t(
                "{quantity}: {value} (95% interval {interval}).",
                quantity=quantity_name(scores),
                value=cell.text,
                interval=cell.aside,
            )
        )
    similar = [
        t(
            "Like {report} (similarity {similarity:.2f}) {opening}",
            report=one.report,
            similarity=one.similarity,
            opening=one.opening,
        )
        for one in report.similar
    ]
    return [*lines, *remarks(scores, report), *similar]


def validation_lines(scores: Scores, checked: ExternalValidation) -> list[str]:
    lines = [
        t(
            "{reports} could be used, {with_outcome:,} with the outcome “{outcome}”.",
            reports=counted(checked.reports, "report"),
            with_outcome=checked.with_outcome,
            outcome=scores.outcome,
        ),
        *(
            t(
                "Left out, {reason}: {count:,} ({names}).",
                reason=t(reason),
                count=len(names),
                names=in_words(list(names)),
            )
            for reason, names in checked.left_out.items()
        ),
    ]
    if checked.auc:
        low, high = checked.auc.interval
        verdict = t("These reports do not show that it beats chance.") if low <= 0.5 else ""
        lines.append(
            sentences(
                t(
                    "AUC {value:.3f} (95% interval {low:.3f}–{high:.3f}); chance gives 0.5.",
                    value=checked.auc.value,
                    low=low,
                    high=high,
                ),
                verdict,
            )
        )
    else:
        lines.append(t("An AUC takes reports both with and without the outcome."))
    if (accuracy := checked.accuracy) is None:
        only = t("A case-control sample has a chosen share of accidents, so only the AUC applies.")
        return [*lines, only] if checked.reports else lines
    return [*lines, *_accuracy_lines(accuracy)]


def _accuracy_lines(accuracy: Accuracy) -> list[str]:
    table = accuracy.confusion
    right, precision, recall, f1, majority = (
        percent_text(share, 1)
        for share in (
            table.accuracy,
            table.precision,
            table.recall,
            table.f1,
            table.majority_accuracy,
        )
    )
    return [
        t(
            "Brier score {brier:.3g} (lower is better); always giving the study's base "
            "rate of {base_rate} scores {base_rate_brier:.3g}.",
            brier=accuracy.brier,
            base_rate=percent(accuracy.base_rate),
            base_rate_brier=accuracy.base_rate_brier,
        ),
        t(
            "At threshold {threshold:g}, true positives {true_positives:,}, false "
            "positives {false_positives:,}, false negatives {false_negatives:,}, true "
            "negatives {true_negatives:,}.",
            threshold=table.threshold,
            true_positives=table.true_positives,
            false_positives=table.false_positives,
            false_negatives=table.false_negatives,
            true_negatives=table.true_negatives,
        ),
        t(
            "Accuracy {right}; always guessing the majority gives {majority}. Precision "
            "{precision}, recall {recall}, F1 {f1}.",
            right=right,
            majority=majority,
            precision=precision,
            recall=recall,
            f1=f1,
        ),
    ]


def calibration_lines(checked: ExternalValidation) -> list[str]:
    return [
        t(
            "Estimated {predicted}, observed {observed} ({interval}) in {reports}.",
            predicted=percent(one.predicted),
            observed=cell.text,
            interval=cell.aside,
            reports=counted(one.observed.total, "report"),
        )
        for one in (checked.accuracy.calibration if checked.accuracy else ())
        for cell in [share_cell(one.observed)]
    ]
