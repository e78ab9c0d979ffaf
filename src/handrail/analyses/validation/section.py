"""The network's predictions for reports that it was not learned from."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from handrail.analyses.validation.figures import roc_and_calibration
from handrail.analyses.validation.findings import (
    TABLE,
    baseline_name,
    beside_baseline,
    gain_texts,
    verdict,
)
from handrail.analyses.validation.results import (
    CrossValidation,
    HeldOutRecord,
    HeldOutValidation,
    WithValidation,
)
from handrail.analyses.validation.stage import LITTLE_BELOW
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import counted, in_words, node_label, percent, sentences
from handrail.report.cells import NONE, count_cell, percent_text
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.stats.metrics import Confusion
from handrail.study.roles.allowed_for import column_in_words
from handrail.study.variables import state_label

RECORDS_SHOWN, RECORDS_LISTED = 20, 200


def validation_section(results: WithValidation) -> Section:
    blocks = list(_blocks(results, results.validation)) if results.validation else []
    return Section("validation", t("How well the network predicts"), blocks)


def _blocks(results: WithValidation, found: CrossValidation) -> Iterator[Block]:
    positive = _positive(results, found)
    single = ""
    if found.baseline.factors_add == "nothing" and results.severity:
        single = t("This judges the network's predictions. A single factor may still matter.")
    yield Paragraph(sentences(beside_baseline(found), single), verdict(found))
    yield _opening(results, found, positive)
    if isinstance(found, HeldOutValidation):
        yield from _held_out(results, found)
    yield _confusion_table(found.confusion, positive)
    yield _beside_baselines(found)
    yield Figure(
        t("ROC curve and calibration"),
        t(
            "Left: positives found against false alarms, over all thresholds; the diagonal is "
            "chance. Right: reports in groups of like predictions, with 95% intervals; on the "
            "diagonal, the predicted chances come true."
        ),
        roc_and_calibration(found),
    )


def _positive(results: WithValidation, found: CrossValidation) -> str:
    positive = t(
        "“{target}” is “{state}”",
        target=node_label(found.target),
        state=state_label(found.positive),
    )
    if not found.positive_is_bad or (results.outcome and results.outcome.name == found.target):
        return positive
    on_top = results.hierarchy and results.hierarchy.levels[-1].name == found.target
    if on_top and found.positive == "yes":
        return t("{positive}, that is, it occurred", positive=positive)
    return t("{positive}, that is, it failed", positive=positive)


def _opening(results: WithValidation, found: CrossValidation, positive: str) -> Paragraph:
    matrix, (low, high) = found.confusion, found.auc.interval
    adjusters = set(found.predicted_from) - {row.factor for row in results.factors}
    factors = counted(len(found.predicted_from) - len(adjusters), "factor")
    sources = [factors, *map(column_in_words, sorted(adjusters))]
    text = t(
        "Each of {reports} was predicted from {names} alone, by a network learned without "
        "it. Positive means that {positive}. The network is right in {accuracy}; always "
        "guessing the commoner answer is right in {majority_accuracy}.",
        reports=counted(found.reports, "report"),
        names=in_words(sources),
        positive=positive,
        accuracy=percent_text(matrix.accuracy, 1),
        majority_accuracy=percent_text(matrix.majority_accuracy, 1),
    )
    by_ratio = t("All figures but AUC and recall depend on the sample's chosen ratio of controls.")
    lead = t(
        "AUC {value:.2f} (95% interval {low:.2f} to {high:.2f}).",
        value=found.auc.value,
        low=low,
        high=high,
    )
    pooled = t("This AUC pools the folds; the one above compares reports within each fold.")
    apart = f"{found.auc.value:.3f}" != f"{found.baseline.network_auc:.3f}"
    notes = [pooled if apart else "", by_ratio if results.design == "case-control" else ""]
    return Paragraph(sentences(text, *notes), lead)


def _confusion_table(matrix: Confusion, positive: str) -> Table:
    return Table(
        t("Confusion matrix, at a threshold of {threshold:g}", threshold=matrix.threshold),
        t(
            "A report is predicted positive if the chance that {positive}, is at least {share}.",
            positive=positive,
            share=percent(matrix.threshold),
        ),
        [t("In the reports"), t("Predicted negative"), t("Predicted positive")],
        [
            Row([Cell(name), *(count_cell(count) for count in counts)])
            for name, *counts in (
                (t("Negative"), matrix.true_negatives, matrix.false_positives),
                (t("Positive"), matrix.false_negatives, matrix.true_positives),
            )
        ],
    )


def _beside_baselines(found: CrossValidation) -> Table:
    matrix, baseline = found.confusion, found.baseline
    accuracies = (matrix.accuracy, matrix.majority_accuracy, baseline.accuracy)
    briers = (found.brier, found.baseline_brier, baseline.brier)
    # The network, the guess, and the adjusting columns if there are any.
    models = 3 if baseline.columns else 2
    measures = [
        ("AUC", [f"{one:.3f}" for one in (baseline.network_auc, 0.5, baseline.auc)]),
        (t("Brier score"), [f"{one:.4f}" for one in briers]),
        (t("Accuracy"), [percent_text(one, 1) for one in accuracies]),
        (t("Precision"), [percent_text(matrix.precision, 1), NONE, NONE]),
        (t("Recall"), [percent_text(matrix.recall, 1), NONE, NONE]),
        ("F1", [percent_text(matrix.f1, 1), NONE, NONE]),
    ]
    gains = [Cell(*gain_texts(baseline.auc_gain, 3)), Cell(*gain_texts(baseline.brier_gain, 4))]
    name = baseline_name(baseline)
    return Table(
        t("The network beside models with no factor"),
        t(
            "The guess gives the commoner answer or, for the Brier score, the usual share. A lower "
            "Brier score is better. The last column is how much better the network does than "
            "{baseline} on the same reports, with a 95% interval.",
            baseline=name,
        ),
        [
            t("Measure"),
            *[t("Network"), t("Guess"), t("From {columns} alone", columns=name)][:models],
            t("What the factors add"),
        ],
        [
            Row([Cell(measure), *map(Cell, values[:models]), gain])
            for (measure, values), gain in zip(measures, [*gains, *[Cell(NONE)] * 4], strict=True)
        ],
        anchor=TABLE,
    )


def _held_out(results: WithValidation, found: HeldOutValidation) -> Iterator[Block]:
    threshold = found.confusion.threshold
    yield Paragraph(
        sentences(
            t(
                "The reports held out are {holdout}. The network that scored them was learned "
                "from {reports}. The rest of this report uses all the study's own reports.",
                holdout=found.holdout,
                reports=counted(found.learned_from, "other report"),
            ),
            *map(retold, found.notes),
        )
    )
    records = _listed(found.records)
    words = {True: t("positive"), False: t("negative")}
    rows = [
        Row(
            [
                Cell(one.report),
                Cell(words[one.positive]),
                Cell(percent(one.score, 1)),
                Cell(words[called], "" if called == one.positive else t("wrong")),
            ]
        )
        for one in records
        for called in [one.score >= threshold]
    ]
    caption = t(
        "Positives first. A score of {threshold:g}% or more is predicted positive.",
        threshold=threshold * 100,
    )
    whole = len(records) == len(found.records)
    rest = t(
        "These are the {count:,} whose scores are furthest from the truth; results.json has all.",
        count=len(records),
    )
    no_risk = t("A score holds at the sample's mix of cases and controls, and is not a risk.")
    yield Table(
        t("Each held-out report") if whole else t("The held-out reports predicted worst"),
        sentences(
            "" if whole else rest, caption, no_risk if results.design == "case-control" else ""
        ),
        [t("Report"), t("Is"), t("Score"), t("Predicted")],
        rows,
        RECORDS_SHOWN,
    )


def _listed(records: Sequence[HeldOutRecord]) -> list[HeldOutRecord]:
    if len(records) > RECORDS_LISTED:
        records = nlargest(RECORDS_LISTED, records, key=lambda one: abs(one.positive - one.score))
    return sorted(records, key=lambda one: (not one.positive, -one.score))


def validation_methods(results: WithValidation) -> str:
    if (found := results.validation) is None:
        return ""
    baseline = t(
        "The baseline gives each report the share of positives in the training reports of its "
        "stratum of the adjusting columns, if there are any. Its AUC and the network's are "
        "compared within folds, unless a fold lacks a kind of report. The difference has DeLong's "
        "paired interval. The factors are said to add to the baseline if that interval is above 0 "
        "and the Brier score is lower, and to add little if the difference is under {little}.",
        little=LITTLE_BELOW,
    )
    return sentences(_scheme(found), baseline)


def _scheme(found: CrossValidation) -> str:
    if isinstance(found, HeldOutValidation):
        return t(
            "“{target}” was predicted in {reports}: {holdout}. They took no part in "
            "learning {names} for this test. The threshold is {threshold:g}. AUC has "
            "DeLong's interval.",
            target=found.target,
            reports=counted(found.reports, "held-out report"),
            holdout=found.holdout,
            names=in_words([t(step) for step in found.relearned]),
            threshold=found.confusion.threshold,
        )
    return t(
        "“{target}” was predicted in stratified {folds}-fold cross-validation. Each fold "
        "learned afresh {names}. The folds' predictions were pooled. AUC has DeLong's "
        "interval, which takes the predictions as given.",
        target=node_label(found.target),
        folds=found.folds,
        names=in_words([t(step) for step in found.relearned]),
    )
