"""The network's predictions for reports that it was not learned from."""

from collections.abc import Iterator
from typing import Any

from handrail.model.language import t
from handrail.model.wording import counted, in_words, percent, sentences
from handrail.report.cells import NONE
from handrail.report.chart_parts import chart, layer, share_axis, share_row
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Spec, Table
from handrail.report.style import BLUE, MUTED
from handrail.study.results import Results
from handrail.study.results.hierarchy import CrossValidation
from handrail.study.results.validation import HeldOutValidation
from handrail.study.variables import state_label

SIDE = 280


def validation_section(results: Results) -> Section:
    blocks = list(_blocks(results, results.validation)) if results.validation else []
    return Section("validation", t("How well the network predicts"), blocks)


def _share(share: float | None) -> str:
    return NONE if share is None else percent(share, 1)


def _blocks(results: Results, found: CrossValidation) -> Iterator[Block]:
    matrix, (low, high) = found.confusion, found.auc.interval
    positive = t("“{target}” is “{state}”", target=found.target, state=state_label(found.positive))
    if found.positive_is_bad and not (results.outcome and results.outcome.name == found.target):
        on_top = results.hierarchy and results.hierarchy.levels[-1].name == found.target
        occurs = on_top and found.positive == "yes"
        positive = (
            t("{positive}, that is, it occurred", positive=positive)
            if occurs
            else t("{positive}, that is, it failed", positive=positive)
        )
    adjusters = set(found.predicted_from) - {row.factor for row in results.factors}
    sources = [counted(len(found.predicted_from) - len(adjusters), "factor"), *sorted(adjusters)]
    text = t(
        "Each of {reports} was predicted from {names} alone, by a network learned without "
        "it. Positive means that {positive}. The network is right in {accuracy}; always "
        "guessing the commoner answer is right in {majority_accuracy}.",
        reports=counted(found.reports, "report"),
        names=in_words(sources),
        positive=positive,
        accuracy=_share(matrix.accuracy),
        majority_accuracy=_share(matrix.majority_accuracy),
    )
    if results.design == "case-control":
        text = sentences(
            text,
            t("All figures but AUC and recall depend on the sample's chosen ratio of controls."),
        )
    yield Paragraph(
        text,
        lead=t(
            "AUC {value:.2f} (95% interval {low:.2f} to {high:.2f}).",
            value=found.auc.value,
            low=low,
            high=high,
        ),
    )
    if isinstance(found, HeldOutValidation):
        yield from _held_out(results, found)
    yield Table(
        t("Confusion matrix, at a threshold of {threshold:g}", threshold=matrix.threshold),
        t(
            "A report is predicted positive if the chance that {positive}, is at least {share}.",
            positive=positive,
            share=percent(matrix.threshold),
        ),
        [t("In the reports"), t("Predicted negative"), t("Predicted positive")],
        [
            Row([Cell(name), *(Cell(f"{count:,}") for count in counts)])
            for name, *counts in (
                (t("Negative"), matrix.true_negatives, matrix.false_positives),
                (t("Positive"), matrix.false_negatives, matrix.true_positives),
            )
        ],
    )
    measures = [
        (t("Accuracy"), _share(matrix.accuracy), _share(matrix.majority_accuracy)),
        (t("Precision"), _share(matrix.precision), NONE),
        (t("Recall"), _share(matrix.recall), NONE),
        ("F1", _share(matrix.f1), NONE),
        ("AUC", f"{found.auc.value:.3f}", "0.500"),
        (t("Brier score"), f"{found.brier:.4f}", f"{found.baseline_brier:.4f}"),
    ]
    yield Table(
        t("The network beside a guess"),
        t(
            "The guess uses no factor: it gives the commoner answer or, for the Brier score, "
            "the usual share. A lower Brier score is better."
        ),
        [t("Measure"), t("Network"), t("Guess")],
        [Row([Cell(text) for text in row]) for row in measures],
    )
    yield Figure(
        t("ROC curve and calibration"),
        t(
            "Left: positives found against false alarms, over all thresholds; the diagonal is "
            "chance. Right: reports in groups of like predictions, with 95% intervals; on the "
            "diagonal, the predicted chances come true."
        ),
        _charts(found),
    )


def _held_out(results: Results, found: HeldOutValidation) -> Iterator[Block]:
    threshold = found.confusion.threshold
    yield Paragraph(
        t(
            "The reports held out are {holdout}. The network that scored them was learned from "
            "{reports}. The rest of this report uses all the study's own reports. {sentences}",
            holdout=found.holdout,
            reports=counted(found.learned_from, "other report"),
            sentences=sentences(*found.notes),
        ).strip()
    )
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
        for one in sorted(found.records, key=lambda one: (not one.positive, -one.score))
        for called in [one.score >= threshold]
    ]
    caption = t(
        "Positives first. A score of {threshold:g}% or more is predicted positive.",
        threshold=threshold * 100,
    )
    if results.design == "case-control":
        caption = sentences(
            caption,
            t("A score holds at the sample's mix of cases and controls, and is not a risk."),
        )
    yield Table(
        t("Each held-out report"),
        caption,
        [t("Report"), t("Is"), t("Score"), t("Predicted")],
        rows,
        20,
    )


def _square(rows: list[dict[str, Any]], layers: list[dict[str, Any]], top: float) -> dict[str, Any]:
    diagonal = layer("line", {"color": MUTED, "strokeDash": [4, 3], "strokeWidth": 1}, x="x", y="y")
    diagonal["data"] = {"values": [{"x": 0, "y": 0}, {"x": top, "y": top}]}
    return {"data": {"values": rows}, "width": SIDE, "height": SIDE, "layer": [*layers, diagonal]}


def _charts(found: CrossValidation) -> Spec:
    points = zip(found.roc.false_positive_rate, found.roc.true_positive_rate, strict=True)
    curve = layer(
        "line",
        {"color": BLUE},
        x=share_axis("x", t("Negatives taken for positive"), 1, grid=True),
        y=share_axis("y", t("Positives found"), 1, grid=True),
        order="step",
    )
    bins = [{"x": one.predicted, **share_row(one.observed)} for one in found.calibration]
    top = max(row[key] for row in bins for key in ("x", "high"))
    dots = layer(
        "circle",
        {"color": BLUE, "size": 60, "opacity": 1},
        x=share_axis("x", t("Predicted chance"), top, grid=True),
        y=share_axis("share", t("Share that were positive"), top, grid=True),
    )
    spread = layer("rule", {"color": BLUE}, x="x", y="low", y2={"field": "high"})
    roc = [{"x": x, "y": y, "step": step} for step, (x, y) in enumerate(points)]
    return chart(hconcat=[_square(roc, [curve], 1), _square(bins, [dots, spread], top)], spacing=50)


def validation_methods(results: Results) -> str:
    if (found := results.validation) is None:
        return ""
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
        target=found.target,
        folds=found.folds,
        names=in_words([t(step) for step in found.relearned]),
    )
