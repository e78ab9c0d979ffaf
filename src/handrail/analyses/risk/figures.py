"""Ratios on a logarithmic axis."""

from collections.abc import Sequence

from handrail.report.cells import ratio_text
from handrail.report.charts.chart_parts import (
    Rows,
    grid_line_at,
    layer,
    named_rows,
    number_axis,
    value_labels,
)
from handrail.report.content import Spec
from handrail.report.style import BLUE
from handrail.stats.shares import Estimate

# An interval that runs off the axis is cut here; the table has its ends.
LEAST, MOST = 0.02, 100
TICKS = (LEAST, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, MOST)


def ratio_dots(ratios: Sequence[tuple[str, Estimate]], axis: str) -> Spec:
    rows: Rows = []
    for _, ratio in ratios:
        dot, low, high = (min(max(one, LEAST), MOST) for one in (ratio.value, *ratio.interval))
        rows.append({"value": ratio_text(ratio.value), "ratio": dot, "low": low, "high": high})
    ends = [row[key] for row in rows for key in ("low", "high")]
    low = max(tick for tick in TICKS if tick <= min(0.5, *ends))
    high = min(tick for tick in TICKS if tick >= max(2, *ends))
    scale = {"type": "log", "domain": [low, high], "nice": False}
    ticks = [tick for tick in TICKS if low <= tick <= high]
    x = number_axis("ratio", axis, scale, values=ticks, format="~g", **grid_line_at(1))
    layers = [
        layer("rule", {"color": BLUE, "strokeWidth": 1.5}, x="low", x2={"field": "high"}),
        layer("circle", {"color": BLUE, "size": 60, "opacity": 1}, x=x),
        value_labels("high"),
    ]
    return named_rows([name for name, _ in ratios], rows, layers)
