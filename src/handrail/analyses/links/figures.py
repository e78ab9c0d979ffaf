"""The map of stated links, and the chain of one report."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np

from handrail.analyses.links.groups import stated_in
from handrail.analyses.links.results import Chain, FactorLink
from handrail.model.errors import HandrailError
from handrail.model.graph import Arc, Dag
from handrail.model.layout import Point, layout
from handrail.report.charts.diagram_parts import (
    LABEL_WIDTH,
    LINE_HEIGHT,
    PADDING,
    PAGE_WIDTH,
    arrow,
    box,
    diagram,
    mark,
)
from handrail.report.content import Spec
from handrail.report.selections import having, one_report, opening
from handrail.report.style import BLUE, FONT, FONT_SIZE, INK, text_width, wrap

_NARROWEST, _WORDS_WIDTH = 90, 190
_CLEARANCE = 8

Lines = Mapping[str, tuple[list[str], list[str]]]
"""The lines of each box: those in black, and the smaller ones under them."""
Routes = dict[Arc, Sequence[Point]]


def map_figure(links: Sequence[FactorLink]) -> Spec:
    """An arrow for each link with its count, and in brackets that of a frequent reverse."""
    names = (name for one in links for name in (one.cause, one.effect))
    lines: Lines = {name: (wrap(name, LABEL_WIDTH), []) for name in names}
    boxes_by_name, routes, size = _placed(lines, [(one.cause, one.effect) for one in links])
    most = max(one.count for one in links)
    arrows = [
        opening(
            arrow(routes[one.cause, one.effect], BLUE, 0.8 + 2.4 * (one.count / most) ** 0.5),
            stated_in(one.cause, one.effect),
        )
        for one in links
    ]
    boxes = [opening(drawn, having(name)) for name, drawn in boxes_by_name.items()]
    counts = [f"{one.count:,}" + f" ({one.reverse:,})" * one.disputed for one in links]
    return _with_counts(
        diagram(boxes, arrows, *size), counts, _spots([*routes.values()], counts, boxes)
    )


def chain_figure(chain: Chain) -> Spec:
    """A box for each step, with the report's words above the factors that they show."""
    lines: Lines = {
        str(at): (
            wrap(step.words, _WORDS_WIDTH) if step.words else [],
            [line for name in step.factors for line in wrap(name, _WORDS_WIDTH)],
        )
        for at, step in enumerate(chain.steps)
    }
    lines = {at: own if any(own) else (["…"], []) for at, own in lines.items()}
    boxes, routes, size = _placed(lines, [(str(one), str(other)) for one, other in chain.arrows])
    for one in boxes.values():
        one["faint"] = BLUE
        one["aside_y"] -= (len(one["aside"]) - 1) * (FONT_SIZE + 1)
    steps = [opening(one, one_report(chain.report)) for one in boxes.values()]
    return diagram(steps, [arrow(route, INK, 1.4) for route in routes.values()], *size)


def _placed(lines: Lines, arcs: Sequence[Arc]) -> tuple[dict[str, dict[str, Any]], Routes, Point]:
    """Reports may state a cycle. The arrow that closes it is laid out backward, and then turned."""
    sizes = {
        name: (
            max(_NARROWEST, *map(text_width, [*label, *aside])) + 2 * PADDING,
            (len(label) + len(aside)) * LINE_HEIGHT + 2 * PADDING + 3 * bool(label and aside),
        )
        for name, (label, aside) in lines.items()
    }
    dag = Dag(lines)
    for arc in arcs:
        for way in (arc, arc[::-1]):
            with suppress(HandrailError):
                dag = Dag(lines, [*dag.arcs, way])
                break
    placed = min(
        [layout(dag, sizes, "right"), layout(dag, sizes, "down", breadth=PAGE_WIDTH)],
        key=lambda placed: (max(placed.width, PAGE_WIDTH), placed.height),
    )
    boxes = {
        name: box(centre, sizes[name], lines[name][0], "", dark=False) | {"aside": lines[name][1]}
        for name, centre in placed.positions.items()
    }
    routes: Routes = {arc: placed.routes.get(arc) or placed.routes[arc[::-1]][::-1] for arc in arcs}
    return boxes, routes, (placed.width, placed.height)


def _spots(
    routes: Sequence[Sequence[Point]], counts: Sequence[str], boxes: Sequence[Mapping[str, Any]]
) -> list[complex]:
    """A place on each route for its count, clear of other routes, counts and boxes."""
    along = [np.array(_points_along(route)) for route in routes]
    taken = [(complex(x["x"], x["y"]), complex(x["width"], x["height"])) for x in boxes]
    spots = {}
    # Short arrows have the least choice, and so choose first.
    for at in sorted(range(len(along)), key=lambda at: len(along[at])):
        own = along[at][1:-2] if len(along[at]) > 3 else along[at]
        size = complex(text_width(counts[at]) + 4, LINE_HEIGHT)
        passing = [(point, 0j) for other in along if other is not along[at] for point in other]
        centres, sizes = np.array([*taken, *passing]).T
        apart, reach = own[:, None] - centres, (size + sizes) / 2
        gaps = np.maximum(abs(apart.real) - reach.real, abs(apart.imag) - reach.imag)
        room = gaps.min(axis=1).clip(max=_CLEARANCE)
        # Of equally good places, the nearest to the middle wins.
        spots[at] = complex(own[np.argmax(room - abs(own - own[len(own) // 2]) / 1000)])
        taken.append((spots[at], size))
    return [spots[at] for at in range(len(along))]


def _points_along(route: Sequence[Point], step: float = 6) -> list[complex]:
    points = []
    for start, end in pairwise(complex(*point) for point in route):
        count = max(1, round(abs(end - start) / step))
        points += [start + (end - start) * at / count for at in range(count)]
    return points


def _with_counts(spec: Spec, counts: Sequence[str], spots: Sequence[complex]) -> Spec:
    values = [
        {"x": round(spot.real, 1), "y": round(spot.imag, 1), "text": count}
        | {"width": text_width(count) + 4}
        for count, spot in zip(counts, spots, strict=True)
    ]
    ground = {"height": {"value": LINE_HEIGHT}, "fill": {"value": "white"}}
    lettering = {"font": FONT, "fontSize": FONT_SIZE, "align": "center", "baseline": "middle"}
    text = {key: {"value": value} for key, value in (lettering | {"fill": INK}).items()}
    return {
        **spec,
        "data": [*spec["data"], {"name": "counts", "values": values}],
        "marks": [
            *spec["marks"],
            mark("rect", "counts", xc="x", yc="y", width="width", **ground),
            mark("text", "counts", x="x", y="y", text="text", **text),
        ],
    }
