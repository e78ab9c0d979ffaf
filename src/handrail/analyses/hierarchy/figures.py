"""A hierarchy from left to right: a row per factor, then the middle nodes, then the top."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from handrail.analyses.hierarchy.results import LevelResult
from handrail.model.graph import Arc
from handrail.model.layout import Point
from handrail.report.charts.diagram_parts import LINE_HEIGHT, PADDING, arrow, box, diagram
from handrail.report.content import Spec
from handrail.report.selections import EVERY_RECORD, MODELLED, having, on_arc, opening
from handrail.report.style import INK, MUTED, ORANGE, PALE_ORANGE, wrap

MARGIN, FACTOR_WIDTH, NODE_WIDTH, GAP = 70, 410, 130, 55
ROW_GAP, GROUP_GAP, LANE = 4, 14, 9

Boxes = dict[str, dict[str, Any]]
Routes = dict[Arc, list[Point]]


def hierarchy_figure(
    levels: Sequence[LevelResult],
    links: Mapping[Arc, bool],
    asides: Mapping[str, str],
    chain: Sequence[str],
) -> Spec:
    """`links` join factors in the left margin, each with whether its direction is undecided."""
    levels = [level for level in levels if level.parents]
    boxes, height = _factor_boxes(levels, asides, chain)
    height = max(height, _add_level_boxes(boxes, levels, asides))
    for name in chain[:-1]:
        boxes[name] |= {"fill": PALE_ORANGE, "faint": INK}
    routes = _level_routes(boxes, levels) | _link_routes(boxes, links)
    marked = set(pairwise(chain))
    arrows = [
        opening(
            arrow(routes[arc], colour, width, headless=links.get(arc, False)),
            on_arc(*arc) + MODELLED * (arc not in links),
        )
        for arc in sorted(routes, key=marked.__contains__)
        for colour, width in [(ORANGE, 3) if arc in marked else (MUTED, 1)]
    ]
    nodes = [opening(one, having(name) + EVERY_RECORD + MODELLED) for name, one in boxes.items()]
    return diagram(nodes, arrows, _side(boxes[levels[-1].name], 1)[0], height)


def _factor_boxes(
    levels: Sequence[LevelResult], asides: Mapping[str, str], chain: Sequence[str]
) -> tuple[Boxes, float]:
    """The factors in a column, grouped by their node, and how far down that reaches."""
    upper = {level.name for level in levels}
    groups = [[name for name in level.parents if name not in upper] for level in levels]
    groups.append([name for name in chain if name not in upper])
    boxes: Boxes = {}
    y = 0.0
    for group in groups:
        fresh = [name for name in group if name not in boxes]
        rows = {name: wrap(f"{name}: {asides[name]}", FACTOR_WIDTH - 2 * PADDING) for name in fresh}
        heights = [len(lines) * LINE_HEIGHT + PADDING for lines in rows.values()]
        # A short group still needs room for its node's box.
        spare = max(0, 5 * LINE_HEIGHT - sum(heights)) / 2 if fresh else 0
        y += spare
        for (name, lines), height in zip(rows.items(), heights, strict=True):
            centre = (MARGIN + FACTOR_WIDTH / 2, y + height / 2)
            boxes[name] = box(centre, (FACTOR_WIDTH, height), lines, "", dark=False)
            boxes[name]["label_y"] = y + PADDING / 2 + 1
            y += height + ROW_GAP
        y += spare + (GROUP_GAP if fresh else 0)
    return boxes, y


def _add_level_boxes(
    boxes: Boxes, levels: Sequence[LevelResult], asides: Mapping[str, str]
) -> float:
    """Put each node right of its parents, and return how far down the nodes reach."""
    floors: dict[int, float] = {}
    columns: dict[str, int] = {}
    for level in levels:
        column = columns[level.name] = 1 + max(columns.get(name, 0) for name in level.parents)
        lines = wrap(level.name, NODE_WIDTH - 2 * PADDING)
        height = (len(lines) + 1) * LINE_HEIGHT + 2 * PADDING
        middle = sum(boxes[parent]["y"] for parent in level.parents) / len(level.parents)
        middle = max(middle, floors.get(column, 0) + height / 2)
        x = MARGIN + FACTOR_WIDTH + (GAP + NODE_WIDTH) * column
        size = (NODE_WIDTH, height)
        centre = (x - NODE_WIDTH / 2, middle)
        boxes[level.name] = box(centre, size, lines, asides[level.name], dark=level is levels[-1])
        floors[column] = middle + height / 2 + ROW_GAP
    return max(floors.values())


def _side(one: Mapping[str, Any], towards: int) -> Point:
    return one["x"] + towards * one["width"] / 2, one["y"]


def _level_routes(boxes: Boxes, levels: Sequence[LevelResult]) -> Routes:
    routes: Routes = {}
    for level in levels:
        edge, end = _side(boxes[level.name], -1)
        bend = edge - 28
        for parent in level.parents:
            start = _side(boxes[parent], 1)
            routes[parent, level.name] = [start, (bend, start[1]), (bend, end), (edge, end)]
    return routes


def _link_routes(boxes: Boxes, links: Mapping[Arc, bool]) -> Routes:
    routes: Routes = {}
    # A link leaves a little below the middle of its box and enters above, so that two stay apart.
    lanes: list[list[tuple[float, float]]] = [[] for _ in range(MARGIN // LANE - 1)]
    drawn = [(boxes[a]["y"] + 4, boxes[b]["y"] - 4, a, b) for a, b in links if {a, b} <= set(boxes)]
    for leave, enter, parent, child in sorted(drawn, key=lambda one: abs(one[0] - one[1])):
        low, high = sorted((leave, enter))
        clashes = [sum(a < high and low < b for a, b in lane) for lane in lanes]
        lane = clashes.index(min(clashes))
        lanes[lane].append((low, high))
        x = MARGIN - LANE * (lane + 2)
        routes[parent, child] = [(MARGIN, leave), (x, leave), (x, enter), (MARGIN, enter)]
    return routes
