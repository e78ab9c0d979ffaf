"""The curve of what further reports still bring."""

from collections.abc import Sequence

from handrail.model.language import t
from handrail.report.charts.chart_parts import chart, layer, number_axis
from handrail.report.content import Spec
from handrail.report.style import BLUE, MUTED


def discovery_curve(curve: Sequence[tuple[int, int]], split: int, axis: str) -> Spec:
    """How many were found after so many reports, with a line where the first part ends."""
    reports = {"field": "reports", "type": "quantitative", "scale": {"nice": False}}
    x = number_axis("reports", t("Reports read"), {"nice": False}, grid=False, tickCount=8)
    y = number_axis("found", axis, tickCount=5)
    return chart(
        width=720,
        height=200,
        layer=[
            {
                "data": {"values": [{"reports": read, "found": found} for read, found in curve]},
                **layer("line", {"color": BLUE}, x=x, y=y),
            },
            {
                "data": {"values": [{"reports": split}]},
                **layer("rule", {"color": MUTED, "strokeDash": [4, 3]}, x=reports),
            },
        ],
    )
