"""Differences in percentage points, as dots with intervals."""

from handrail.analyses.differences.results import Difference
from handrail.model.language import t
from handrail.report.cells import signed_points
from handrail.report.charts.chart_parts import (
    Rows,
    grid_line_at,
    layer,
    named_rows,
    number_axis,
    value_labels,
)
from handrail.report.content import Spec
from handrail.report.style import BLUE, MUTED


def difference_dots(differences: tuple[Difference, ...]) -> Spec:
    rows: Rows = [
        {
            "points": 100 * one.difference.value,
            "low": 100 * one.difference.interval[0],
            "high": 100 * one.difference.interval[1],
            "value": signed_points(one.difference.value),
            "colour": BLUE if one.clear else MUTED,
        }
        for one in differences
    ]
    x = number_axis("points", t("Difference in percentage points"), tickCount=6, **grid_line_at(0))
    colour = {"field": "colour", "type": "nominal", "scale": None}
    layers = [
        layer("rule", {"strokeWidth": 1.5}, x="low", x2={"field": "high"}, color=colour),
        layer("circle", {"size": 60, "opacity": 1}, x=x, color=colour),
        value_labels("high"),
    ]
    return named_rows([one.name for one in differences], rows, layers)
