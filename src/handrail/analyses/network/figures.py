"""The network, by the support for its arcs or shaded by a value."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from handrail.model.graph import Arc, Dag
from handrail.model.layout import GraphLayout, Point, layout
from handrail.report.cells import span_text
from handrail.report.charts.diagram_parts import (
    LABEL_WIDTH,
    LINE_HEIGHT,
    PADDING,
    PAGE_WIDTH,
    arrow,
    box,
    diagram,
    line,
    xy,
)
from handrail.report.content import Spec
from handrail.report.style import (
    BLUE,
    FIRST_DARK,
    FONT,
    INK,
    MUTED,
    ORANGE,
    SHADES,
    shade_step,
    text_width,
    wrap,
)
from handrail.study.network.results import UNSTABLE_BELOW, ArcResult

NARROWEST = 100


def network_figure(
    arcs: Sequence[ArcResult],
    asides: Mapping[str, str],
    outcome: str | None,
    removed: Sequence[Arc] = (),
) -> Spec:
    """The nodes that these arcs join, each with a smaller line from `asides` under its name."""
    pairs = [*((arc.parent, arc.child) for arc in arcs), *removed]
    placed, sizes, labels = _placed(pairs, asides)
    boxes = [
        box(centre, sizes[name], labels[name], asides[name], dark=name == outcome)
        for name, centre in placed.positions.items()
    ]
    lines = [_arc_line(arc, placed.routes[arc.parent, arc.child]) for arc in arcs]
    lines += [part for arc in removed for part in _struck_out(placed.routes[arc])]
    return diagram(boxes, lines, placed.width, placed.height)


def shaded_network(
    arcs: Sequence[Arc], asides: Mapping[str, str], values: Mapping[str, float], title: str
) -> Spec:
    """Nodes from pale to dark by their value, with a key. One without a value is white."""
    placed, sizes, labels = _placed(arcs, asides)
    top = max((values.get(name, 0) for name in placed.positions), default=0) or 1
    boxes = []
    for name, centre in placed.positions.items():
        step = shade_step(values.get(name, 0), top)
        one = box(centre, sizes[name], labels[name], asides[name], dark=step >= FIRST_DARK)
        fill = SHADES[step] if name in values else "white"
        boxes.append({**one, "fill": fill, "faint": one["ink"]})
    lines = [arrow(placed.routes[arc], MUTED, 1) for arc in arcs]
    edges = ["0", *(f"{top * step / len(SHADES):#.3g}" for step in range(1, len(SHADES) + 1))]
    bands = [span_text(low, high) for low, high in pairwise(edges)]
    key = {"fill": "shade", "title": title, "orient": "top", "direction": "horizontal"}
    key |= {"symbolType": "square", "symbolStrokeColor": MUTED, "labelFont": FONT}
    # No bold: the PDF writer orders several fonts at random, so its bytes would vary.
    key |= {"titleFontWeight": "normal"}
    return {
        **diagram(boxes, lines, placed.width, placed.height),
        "scales": [{"name": "shade", "type": "ordinal", "domain": bands, "range": SHADES}],
        "legends": [{**key, "titleFont": FONT, "labelFontSize": 12, "symbolSize": 200}],
    }


def _placed(
    pairs: Sequence[Arc], asides: Mapping[str, str]
) -> tuple[GraphLayout, Mapping[str, Point], dict[str, list[str]]]:
    """The layout of the nodes that the arcs join, their sizes, and their names in lines."""
    nodes = [name for name in asides if any(name in pair for pair in pairs)]
    labels = {name: wrap(name, LABEL_WIDTH) for name in nodes}
    sizes = {
        name: (
            max(NARROWEST, *map(text_width, [*lines, asides[name]])) + 2 * PADDING,
            (len(lines) + 1) * LINE_HEIGHT + 2 * PADDING,
        )
        for name, lines in labels.items()
    }
    dag = Dag(nodes, pairs)
    # Whichever way needs less shrinking to fit the page keeps the larger letters.
    placed = min(
        [layout(dag, sizes, "down", breadth=PAGE_WIDTH), layout(dag, sizes, "right")],
        key=lambda placed: (max(placed.width, PAGE_WIDTH), placed.height),
    )
    return placed, sizes, labels


def _arc_line(arc: ArcResult, route: Sequence[Point]) -> dict[str, Any]:
    backed = arc.dependence.p_value is not None and "data-absent" not in arc.disagreements
    strength = arc.strength if arc.learned or backed else 0.0
    colour = ORANGE if arc.excess < 0 else BLUE if arc.excess > 0 else MUTED
    dash = [4, 3] if strength < UNSTABLE_BELOW else []
    return arrow(route, colour, 0.8 + 1.4 * strength, dash, headless=arc.undecided)


def _struck_out(route: Sequence[Point]) -> list[dict[str, Any]]:
    """A dotted arrow, and a cross on its longest stretch."""
    stretches = pairwise(complex(*point) for point in route)
    middle = sum(max(stretches, key=lambda ends: abs(ends[1] - ends[0]))) / 2
    cross = "".join(f"M{xy(middle - arm)}L{xy(middle + arm)}" for arm in (6 + 6j, 6 - 6j))
    return [arrow(route, MUTED, 1.2, [1.5, 3]), line(cross, INK, 2)]
