"""Counts of reports by year."""

from collections.abc import Mapping

from handrail.model.language import t
from handrail.report.chart_parts import chart, layer
from handrail.report.content import Spec
from handrail.report.style import PALE_BLUE


def yearly_counts(by_year: Mapping[str, int]) -> Spec:
    years = range(min(map(int, by_year)), max(map(int, by_year)) + 1)
    rows = [{"year": year, "reports": by_year.get(str(year), 0)} for year in years]
    axis = {"title": None, "labelAngle": 0, "labelOverlap": True, "labelSeparation": 8}
    x = {"field": "year", "type": "ordinal", "axis": axis}
    y = {
        "field": "reports",
        "type": "quantitative",
        "axis": {"title": t("Reports"), "tickCount": 4},
    }
    bars = layer("bar", {"color": PALE_BLUE}, x=x, y=y)
    return chart(data={"values": rows}, width=min(720, 60 * len(years)), height=150, **bars)
