"""Where the boxes and arcs of a network go, and what is written on them."""

from collections.abc import Callable, Container, Mapping
from math import sqrt
from typing import Any

import numpy as np

from handrail.model.graph import Arc
from handrail.model.layout import Point, layout
from handrail.model.network import Network, Node
from handrail.report.style import text_width, wrap
from handrail.study.variables import state_label

WIDTH, LINE, ROW, PADDING, GAP = 164, 15, 18, 7, 18
MOST_WIDTH, NUMBERS = 280, 92
MOST_LINES = 3
MOST_SPREAD = 3.0


def state_labels(node: Node) -> list[str]:
    titles = node.state_titles or [""] * len(node.states)
    return [title or state_label(state) for title, state in zip(titles, node.states, strict=True)]


def drawing(
    net: Network,
    prior: list[list[float]],
    weak: Container[Arc],
    undecided: Container[Arc],
    title: Callable[[Node], str],
) -> dict[str, Any]:
    widths = {node.name: _width(state_labels(node)) for node in net}
    titles = {node.name: title(node) for node in net}
    lines = {node.name: _lines(titles[node.name], widths[node.name]) for node in net}
    sizes = {
        node.name: (
            widths[node.name],
            PADDING + LINE * len(lines[node.name]) + ROW * len(node.states),
        )
        for node in net
    }
    routes: Mapping[Arc, tuple[Point, ...]] = {}
    positions = _spread(net, sizes)
    if positions is None:
        area = sum((width + GAP) * (height + 3 * GAP) for width, height in sizes.values())
        placed = layout(net.dag, sizes, breadth=max(1000, 1.9 * sqrt(area)))
        positions, routes = placed.positions, placed.routes
    place = {name: at for at, name in enumerate(net.nodes)}
    return {
        "nodes": [
            {
                "title": titles[node.name],
                "lines": lines[node.name],
                "states": state_labels(node),
                "prior": shares,
                **dict(zip(("x", "y"), positions[node.name], strict=True)),
                **dict(zip(("width", "height"), sizes[node.name], strict=True)),
            }
            for node, shares in zip(net, prior, strict=True)
        ],
        "arcs": [
            {
                "parent": place[arc[0]],
                "child": place[arc[1]],
                "route": routes.get(arc),
                "weak": arc in weak,
                "undecided": arc in undecided,
            }
            for arc in net.arcs
        ],
    }


def _width(states: list[str]) -> float:
    """Wide enough to tell "Fell from frame" from "Fell from floor edge"."""
    return min(MOST_WIDTH, max(WIDTH, NUMBERS + max(map(text_width, states))))


def _lines(title: str, width: float) -> list[str]:
    lines = wrap(title, width - 24)
    return [*lines[: MOST_LINES - 1], " ".join(lines[MOST_LINES - 1 :])][: len(lines)]


def _spread(net: Network, sizes: Mapping[str, Point]) -> Mapping[str, Point] | None:
    """The file's positions, scaled up until no boxes overlap. None beyond MOST_SPREAD."""
    if any(node.position is None for node in net):
        return None
    centres = np.array([node.position for node in net], dtype=float)
    boxes = np.array(list(sizes.values()))
    spread = 1.0
    for at in range(1, len(centres)):
        needed = (boxes[:at] + boxes[at]) / 2 + 2 * GAP
        apart = np.maximum(np.abs(centres[:at] - centres[at]), 1e-9)
        spread = max(spread, float((needed / apart).min(axis=1).max()))
    if spread > MOST_SPREAD:
        return None
    return {name: (x, y) for name, (x, y) in zip(sizes, (centres * spread).tolist(), strict=True)}
