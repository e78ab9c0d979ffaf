"""The network's predictions for reports that it was not learned from."""

from collections.abc import Iterator
from typing import Any

from handrail.model.wording import counted, in_words, percent
from handrail.report.cells import NONE
from handrail.report.chart_parts import chart, layer, share_axis, share_row
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Spec, Table
from handrail.report.style import BLUE, MUTED
from handrail.study.results import Results
from handrail.study.results.hierarchy import CrossValidation
from handrail.study.results.validation import HeldOutValidation

SIDE = 280


def validation_section(results: Results) -> Section:
    blocks = list(_blocks(results, results.validation)) if results.validation else []
    return Section("validation", "How well the network predicts", blocks)


def _share(share: float | None) -> str:
    return NONE if share is None else percent(share, 1)


def _blocks(results: Results, found: CrossValidation) -> Iterator[Block]:
    matrix, (low, high) = found.confusion, found.auc.interval
    positive = f"“{found.target}” is “{found.positive}”"
    if found.positive_is_bad and not (results.outcome and results.outcome.name == found.target):
        positive += ", that is, it failed"
    adjusters = set(found.predicted_from) - {row.factor for row in results.factors}
    sources = [counted(len(found.predicted_from) - len(adjusters), "factor"), *sorted(adjusters)]
    text = (
        f"Each of {counted(found.reports, 'report')} was predicted from {in_words(sources)} alone, "
        f"by a network learned without it. Positive means that {positive}. The network is right "
        f"in {_share(matrix.accuracy)}; always guessing the commoner answer is right in "
        f"{_share(matrix.majority_accuracy)}."
    )
    if results.design == "case-control":
        text += " All figures but AUC and recall depend on the sample's chosen ratio of controls."
    yield Paragraph(text, lead=f"AUC {found.auc.value:.2f} (95% interval {low:.2f} to {high:.2f}).")
    if isinstance(found, HeldOutValidation):
        yield from _held_out(results, found)
    yield Table(
        f"Confusion matrix, at a threshold of {matrix.threshold:g}",
        f"A report is predicted positive if the chance that {positive}, is at least "
        f"{percent(matrix.threshold)}.",
        ["In the reports", "Predicted negative", "Predicted positive"],
        [
            Row([Cell(name), *(Cell(f"{count:,}") for count in counts)])
            for name, *counts in (
                ("Negative", matrix.true_negatives, matrix.false_positives),
                ("Positive", matrix.false_negatives, matrix.true_positives),
            )
        ],
    )
    measures = [
        ("Accuracy", _share(matrix.accuracy), _share(matrix.majority_accuracy)),
        ("Precision", _share(matrix.precision), NONE),
        ("Recall", _share(matrix.recall), NONE),
        ("F1", _share(matrix.f1), NONE),
        ("AUC", f"{found.auc.value:.3f}", "0.500"),
        ("Brier score", f"{found.brier:.4f}", f"{found.baseline_brier:.4f}"),
    ]
    yield Table(
        "The network beside a guess",
        "The guess uses no factor: it gives the commoner answer or, for the Brier score, the usual "
        "share. A lower Brier score is better.",
        ["Measure", "Network", "Guess"],
        [Row([Cell(text) for text in row]) for row in measures],
    )
    yield Figure(
        "ROC curve and calibration",
        "Left: positives found against false alarms, over all thresholds; the diagonal is chance. "
        "Right: reports in groups of like predictions, with 95% intervals; on the diagonal, the "
        "predicted chances come true.",
        _charts(found),
    )


def _held_out(results: Results, found: HeldOutValidation) -> Iterator[Block]:
    threshold = found.confusion.threshold
    yield Paragraph(
        f"The reports held out are {found.holdout}. The network that scored them was learned from "
        f"{counted(found.learned_from, 'other report')}. The rest of this report uses all the "
        f"study's own reports. {' '.join(found.notes)}".strip()
    )
    words = {True: "positive", False: "negative"}
    rows = [
        Row(
            [
                Cell(one.report),
                Cell(words[one.positive]),
                Cell(percent(one.score, 1)),
                Cell(words[called], "" if called == one.positive else "wrong"),
            ]
        )
        for one in sorted(found.records, key=lambda one: (not one.positive, -one.score))
        for called in [one.score >= threshold]
    ]
    caption = f"Positives first. A score of {threshold * 100:g}% or more is predicted positive."
    if results.design == "case-control":
        caption += " A score holds at the sample's mix of cases and controls, and is not a risk."
    yield Table("Each held-out report", caption, ["Report", "Is", "Score", "Predicted"], rows, 20)


def _square(rows: list[dict[str, Any]], layers: list[dict[str, Any]], top: float) -> dict[str, Any]:
    diagonal = layer("line", {"color": MUTED, "strokeDash": [4, 3], "strokeWidth": 1}, x="x", y="y")
    diagonal["data"] = {"values": [{"x": 0, "y": 0}, {"x": top, "y": top}]}
    return {"data": {"values": rows}, "width": SIDE, "height": SIDE, "layer": [*layers, diagonal]}


def _charts(found: CrossValidation) -> Spec:
    points = zip(found.roc.false_positive_rate, found.roc.true_positive_rate, strict=True)
    curve = layer(
        "line",
        {"color": BLUE},
        x=share_axis("x", "Negatives taken for positive", 1, grid=True),
        y=share_axis("y", "Positives found", 1, grid=True),
        order="step",
    )
    bins = [{"x": one.predicted, **share_row(one.observed)} for one in found.calibration]
    top = max(row[key] for row in bins for key in ("x", "high"))
    dots = layer(
        "circle",
        {"color": BLUE, "size": 60, "opacity": 1},
        x=share_axis("x", "Predicted chance", top, grid=True),
        y=share_axis("share", "Share that were positive", top, grid=True),
    )
    spread = layer("rule", {"color": BLUE}, x="x", y="low", y2={"field": "high"})
    roc = [{"x": x, "y": y, "step": step} for step, (x, y) in enumerate(points)]
    return chart(hconcat=[_square(roc, [curve], 1), _square(bins, [dots, spread], top)], spacing=50)


def validation_methods(results: Results) -> str:
    if (found := results.validation) is None:
        return ""
    if isinstance(found, HeldOutValidation):
        return (
            f"“{found.target}” was predicted in {counted(found.reports, 'held-out report')}: "
            f"{found.holdout}. They took no part in learning {in_words(list(found.relearned))} "
            f"for this test. The threshold is {found.confusion.threshold:g}. AUC has DeLong's "
            "interval."
        )
    return (
        f"“{found.target}” was predicted in stratified {found.folds}-fold cross-validation. Each "
        f"fold learned afresh {in_words(list(found.relearned))}. The folds' predictions were "
        "pooled. AUC has DeLong's interval, which takes the predictions as given."
    )
