"""The ROC curve, beside the calibration of the same predictions."""

from itertools import groupby
from typing import Any

from handrail.analyses.validation.results import CrossValidation
from handrail.model.language import t
from handrail.model.layout import Point
from handrail.report.charts.chart_parts import chart, layer, share_axis, share_row
from handrail.report.content import Spec
from handrail.report.style import BLUE, MUTED
from handrail.stats.metrics import RocCurve

SIDE = 280
ROC_STRETCHES = 500


def roc_and_calibration(found: CrossValidation) -> Spec:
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
    roc = [{"x": x, "y": y, "step": step} for step, (x, y) in enumerate(_visible_points(found.roc))]
    return chart(hconcat=[_square(roc, [curve], 1), _square(bins, [dots, spread], top)], spacing=50)


def _square(rows: list[dict[str, Any]], layers: list[dict[str, Any]], top: float) -> dict[str, Any]:
    diagonal = layer("line", {"color": MUTED, "strokeDash": [4, 3], "strokeWidth": 1}, x="x", y="y")
    diagonal["data"] = {"values": [{"x": 0, "y": 0}, {"x": top, "y": top}]}
    return {"data": {"values": rows}, "width": SIDE, "height": SIDE, "layer": [*layers, diagonal]}


def _visible_points(roc: RocCurve) -> list[Point]:
    """The first and last point of each short stretch of a curve that can have one for each report.

    Both rates only rise, so the line strays by less than 2 / ROC_STRETCHES, which is a pixel.
    """
    points = zip(roc.false_positive_rate, roc.true_positive_rate, strict=True)
    kept: list[Point] = []
    for _, stretch in groupby(points, key=lambda point: int(sum(point) / 2 * ROC_STRETCHES)):
        first, *rest = stretch
        kept += [first, *rest[-1:]]
    return kept
