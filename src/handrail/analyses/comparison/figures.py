"""The network's lead over other classifiers, as dots with intervals."""

from collections.abc import Sequence

from handrail.model.language import t
from handrail.report.charts.chart_parts import layer, named_rows, number_axis
from handrail.report.content import Spec
from handrail.report.style import BLUE, MUTED
from handrail.stats.shares import Estimate


def lead_dots(leads: Sequence[tuple[str, Estimate]]) -> Spec:
    rows = [
        {"zero": 0, "lead": 100 * lead.value, "low": 100 * low, "high": 100 * high}
        for _, lead in leads
        for low, high in [lead.interval]
    ]
    x = number_axis("lead", t("Percentage points"), {"padding": 8}, tickCount=6)
    layers = [
        layer("circle", {"color": BLUE, "size": 70, "opacity": 1}, x=x),
        layer("rule", {"color": BLUE}, x="low", x2={"field": "high"}),
        layer("rule", {"color": MUTED, "strokeDash": [4, 3]}, x="zero", y=None),
    ]
    return named_rows([name for name, _ in leads], rows, layers)
