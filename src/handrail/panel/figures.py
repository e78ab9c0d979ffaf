"""The figures of a panel study."""

from handrail.learn.panel import HIDDEN, previous
from handrail.model.graph import Dag
from handrail.model.language import t
from handrail.model.layout import layout
from handrail.panel.results import BackTest, PanelFindings
from handrail.report.charts.chart_parts import chart, colour_scale, layer, share_axis
from handrail.report.charts.diagram_parts import (
    LABEL_WIDTH,
    LINE_HEIGHT,
    PADDING,
    PAGE_WIDTH,
    arrow,
    box,
    diagram,
)
from handrail.report.content import Spec
from handrail.report.style import BLUE, FAINT, INK, MUTED, ORANGE, wrap


def two_periods(results: PanelFindings) -> Spec:
    dynamic, unit = results.dynamic, results.panel.unit
    across = [(previous(parent), child) for parent, child in dynamic.lagged_arcs]
    names = {
        previous(parent): (parent, t("{unit} before", unit=t(unit)))
        for parent, _ in dynamic.lagged_arcs
    }
    for name in dynamic.nodes:
        names[name] = (
            name,
            t("static") if name in dynamic.static else t("this {unit}", unit=t(unit)),
        )
    labels = {
        key: wrap(t(HIDDEN) if name == HIDDEN else name, LABEL_WIDTH)
        for key, (name, _) in names.items()
    }
    sizes = {
        key: (LABEL_WIDTH + 2.0 * PADDING, (len(lines) + 1) * LINE_HEIGHT + 2.0 * PADDING)
        for key, lines in labels.items()
    }
    placed = layout(Dag(names, [*across, *dynamic.arcs]), sizes, "down", breadth=PAGE_WIDTH)
    boxes = [
        box(centre, sizes[key], labels[key], names[key][1], key == results.outcome.name)
        for key, centre in placed.positions.items()
    ]
    lines = [
        arrow(
            placed.routes[arc],
            ORANGE if arc in across else MUTED if arc[0] == HIDDEN else BLUE,
            1.6,
        )
        for arc in (*across, *dynamic.arcs)
    ]
    return diagram(boxes, lines, placed.width, placed.height)


def calibration_chart(tested: BackTest) -> Spec:
    names = [t(one.name) for one in tested.forecasters]
    rows = [
        {"name": t(one.name), "forecast": part.predicted, "observed": part.observed.share}
        | dict(zip(("low", "high"), part.observed.interval, strict=True))
        for one in tested.forecasters
        for part in one.calibration
    ]
    colours = dict(zip(names, (BLUE, ORANGE, MUTED, INK), strict=True))
    colour = {"field": "name", **colour_scale(colours)}
    x, y = share_axis("forecast", t("Forecast"), 1), share_axis("observed", t("What happened"), 1)
    ideal = {"values": [{"forecast": end, "observed": end} for end in (0, 1)]}
    return chart(
        data={"values": rows},
        width=520,
        height=340,
        layer=[
            {"data": ideal, **layer("line", {"color": FAINT}, x=x, y=y)},
            layer("rule", {}, x=x, y={**y, "field": "low"}, y2={"field": "high"}, color=colour),
            layer("circle", {"size": 55, "opacity": 1}, x=x, y=y, color=colour),
        ],
    )
