"""Counts and shares by year."""

from collections.abc import Mapping

from handrail.model.language import t
from handrail.report.charts.chart_parts import (
    chart,
    layer,
    number_axis,
    rows_opening,
    share_axis,
    share_row,
)
from handrail.report.content import Spec
from handrail.report.selections import EVERY_RECORD, during
from handrail.report.style import BLUE, PALE_BLUE
from handrail.stats.shares import Share


def yearly_counts(by_year: Mapping[str, int]) -> Spec:
    years = range(min(map(int, by_year)), max(map(int, by_year)) + 1)
    rows = [{"year": year, "reports": by_year.get(str(year), 0)} for year in years]
    axis = {"title": None, "labelAngle": 0, "labelOverlap": True, "labelSeparation": 8}
    x = {"field": "year", "type": "ordinal", "axis": axis}
    y = number_axis("reports", t("Reports"), tickCount=4)
    bars = layer("bar", {"color": PALE_BLUE}, x=x, y=y)
    spec = chart(data={"values": rows}, width=min(720, 60 * len(years)), height=150, **bars)
    return rows_opening(spec, (during(str(year)) + EVERY_RECORD for year in years))


def yearly_shares(by_year: Mapping[str, Share], axis: str) -> Spec:
    rows = [{**share_row(share), "year": int(year)} for year, share in by_year.items()]
    first, last = rows[0]["year"], rows[-1]["year"]
    scale = {"domain": [first - 0.7, last + 0.7], "nice": False}
    years = number_axis("year", None, scale, format="d", grid=False, tickMinStep=1)
    return chart(
        data={"values": rows},
        width=720,
        height=200,
        encoding={"x": years},
        layer=[
            layer("rule", {"color": PALE_BLUE, "strokeWidth": 3}, y="low", y2={"field": "high"}),
            layer(
                "circle",
                {"color": BLUE, "size": 50, "opacity": 1},
                y=share_axis("share", axis, 1, grid=True),
            ),
        ],
    )
