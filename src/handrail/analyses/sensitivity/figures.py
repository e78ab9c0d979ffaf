"""How far the target moves when each entry is lowered or raised."""

from collections.abc import Sequence

from handrail.analyses.sensitivity.results import SensitivityResults
from handrail.model.language import t
from handrail.report.charts.chart_parts import colour_scale, layer, named_rows, number_axis
from handrail.report.content import Spec
from handrail.report.style import BLUE, INK, ORANGE


def tornado(found: SensitivityResults, names: Sequence[str], title: str) -> Spec:
    rows = [
        {
            "base": found.value,
            t("Entry lowered"): one.when_lowered,
            t("Entry raised"): one.when_raised,
        }
        for one in found.tornado
    ]
    scale = {"zero": False, "padding": 8}
    colours = {t("Entry lowered"): BLUE, t("Entry raised"): ORANGE}
    bars = [
        layer(
            "bar",
            {"height": 14},
            x=number_axis(end, title.capitalize(), scale, format=".4~p", tickCount=5),
            x2={"field": "base"},
            color={"datum": end, **colour_scale(colours)},
        )
        for end in colours
    ]
    middle = layer("tick", {"color": INK, "size": 24, "opacity": 1}, x="base")
    return named_rows(names, rows, [*bars, middle])
