"""The network as a Vega specification."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from handrail.learn.pruning import SIGNIFICANCE
from handrail.model.graph import Arc, Dag
from handrail.model.language import t
from handrail.model.layout import Layout, layout
from handrail.report.content import Spec
from handrail.report.style import BLUE, FONT, FONT_SIZE, INK, MUTED, ORANGE, text_width, wrap
from handrail.study.audit import UNSTABLE_BELOW
from handrail.study.results.network import ArcResult

LABEL_WIDTH, NARROWEST = 150, 100
LINE_HEIGHT = 15
PADDING = 8
ARROW = 9
PAGE_WIDTH = 860
# One hue that only darkens reads the same with any colour vision, and in grey.
SHADES = ["#eef4fb", "#c3daee", "#86b5dc", "#2a6fb0", "#0b3563"]
FIRST_DARK = 3

Point = tuple[float, float]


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
    lines = [_line(arc, placed.routes[arc.parent, arc.child]) for arc in arcs]
    lines += [line for arc in removed for line in _struck_out(placed.routes[arc])]
    return drawing(boxes, lines, placed.width, placed.height)


def shaded_network(
    arcs: Sequence[Arc], asides: Mapping[str, str], values: Mapping[str, float], title: str
) -> Spec:
    """Nodes from pale to dark by their value, with a key. One without a value is white."""
    placed, sizes, labels = _placed(arcs, asides)
    top = max((values.get(name, 0) for name in placed.positions), default=0) or 1
    boxes = []
    for name, centre in placed.positions.items():
        step = min(int(len(SHADES) * values.get(name, 0) / top), len(SHADES) - 1)
        one = box(centre, sizes[name], labels[name], asides[name], dark=step >= FIRST_DARK)
        fill = SHADES[step] if name in values else "white"
        boxes.append({**one, "fill": fill, "faint": one["ink"]})
    look = {"colour": MUTED, "width": 1, "dash": []}
    lines = [{**arrow(placed.routes[arc], headless=False), **look} for arc in arcs]
    edges = ["0", *(f"{top * step / len(SHADES):#.3g}" for step in range(1, len(SHADES) + 1))]
    bands = [t("{low} to {high}", low=low, high=high) for low, high in pairwise(edges)]
    key = {"fill": "shade", "title": title, "orient": "top", "direction": "horizontal"}
    key |= {"symbolType": "square", "symbolStrokeColor": MUTED, "labelFont": FONT}
    return {
        **drawing(boxes, lines, placed.width, placed.height),
        "scales": [{"name": "shade", "type": "ordinal", "domain": bands, "range": SHADES}],
        "legends": [{**key, "titleFont": FONT, "labelFontSize": 12, "symbolSize": 200}],
    }


def _placed(
    pairs: Sequence[Arc], asides: Mapping[str, str]
) -> tuple[Layout, Mapping[str, Point], dict[str, list[str]]]:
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


def box(centre: Point, size: Point, label: Sequence[str], aside: str, dark: bool) -> dict[str, Any]:
    (x, y), (width, height) = centre, size
    return {
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "label": label,
        "label_y": y - height / 2 + PADDING + 1,
        "aside": aside,
        "aside_y": y + height / 2 - PADDING + 1,
        "fill": INK if dark else "#f3f6f9",
        "ink": "white" if dark else INK,
        "faint": "white" if dark else MUTED,
    }


def drawing(
    boxes: list[dict[str, Any]], lines: list[dict[str, Any]], width: float, height: float
) -> Spec:
    text = {"x": "x", "align": {"value": "center"}, "font": {"value": FONT}}
    return {
        "$schema": "https://vega.github.io/schema/vega/v6.json",
        "width": width,
        "height": height,
        "padding": 6,
        "background": "white",
        "config": {"aria": False},
        "data": [{"name": "boxes", "values": boxes}, {"name": "lines", "values": lines}],
        "marks": [
            _mark(
                "path",
                "lines",
                path="path",
                stroke="colour",
                strokeWidth="width",
                strokeDash="dash",
            ),
            _mark("path", "lines", path="head", fill="colour"),
            _mark(
                "rect",
                "boxes",
                xc="x",
                yc="y",
                width="width",
                height="height",
                fill="fill",
                stroke={"value": "#9aa6b2"},
                cornerRadius={"value": 4},
            ),
            _mark(
                "text",
                "boxes",
                **text,
                y="label_y",
                text="label",
                fill="ink",
                baseline={"value": "top"},
                fontSize={"value": FONT_SIZE},
                lineHeight={"value": LINE_HEIGHT},
            ),
            _mark(
                "text",
                "boxes",
                **text,
                y="aside_y",
                text="aside",
                fill="faint",
                baseline={"value": "bottom"},
                fontSize={"value": FONT_SIZE - 1},
            ),
        ],
    }


def _mark(kind: str, data: str, **channels: Any) -> dict[str, Any]:
    encoding = {
        channel: {"field": given} if isinstance(given, str) else given
        for channel, given in channels.items()
    }
    return {"type": kind, "from": {"data": data}, "encode": {"enter": encoding}}


def _line(arc: ArcResult, route: Sequence[Point]) -> dict[str, Any]:
    p_value = arc.dependence.p_value
    backed = arc.learned or (p_value is not None and p_value <= SIGNIFICANCE)
    strength = arc.strength if backed else 0.0
    return {
        **arrow(route, headless=arc.undecided),
        "colour": ORANGE if arc.excess < 0 else BLUE if arc.excess > 0 else MUTED,
        "width": 0.8 + 1.4 * strength,
        "dash": [4, 3] if strength < UNSTABLE_BELOW else [],
    }


def _struck_out(route: Sequence[Point]) -> list[dict[str, Any]]:
    """A dotted arrow, and a cross on its longest stretch."""
    stretches = pairwise(complex(*point) for point in route)
    middle = sum(max(stretches, key=lambda ends: abs(ends[1] - ends[0]))) / 2
    cross = "".join(f"M{_xy(middle - arm)}L{_xy(middle + arm)}" for arm in (6 + 6j, 6 - 6j))
    return [
        {**arrow(route, headless=False), "colour": MUTED, "width": 1.2, "dash": [1.5, 3]},
        {"path": cross, "head": "", "colour": INK, "width": 2, "dash": []},
    ]


def arrow(route: Sequence[Point], headless: bool) -> dict[str, str]:
    points = [complex(*point) for point in route]
    heading = (points[-1] - points[-2]) / abs(points[-1] - points[-2])
    tip, base = points[-1], points[-1] - ARROW * heading
    head = [tip, base + 0.45j * ARROW * heading, base - 0.45j * ARROW * heading]
    return {
        "path": _rounded(points if headless else [*points[:-1], base]),
        "head": "" if headless else "M" + "L".join(map(_xy, head)) + "Z",
    }


def _rounded(points: Sequence[complex], radius: float = 14) -> str:
    """A path through the points, with its corners eased."""
    path = f"M{_xy(points[0])}"
    for (before, corner), (_, after) in pairwise(pairwise(points)):
        enter, leave = (
            corner + (end - corner) * min(0.5, radius / max(abs(end - corner), 1e-9))
            for end in (before, after)
        )
        path += f"L{_xy(enter)}Q{_xy(corner)} {_xy(leave)}"
    return f"{path}L{_xy(points[-1])}"


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
