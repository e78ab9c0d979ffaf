"""A Sankey diagram from setting through cause and event to outcome, coloured by path."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import scipy

from handrail.analyses.paths.drawing import drawing, label, text
from handrail.analyses.paths.groups import (
    OFF_PATHS,
    drawn_under,
    drawn_without_cause,
    ending,
    on_path,
)
from handrail.analyses.paths.results import PathResults, Stream
from handrail.analyses.paths.wording import outcome_name
from handrail.model.language import t
from handrail.report.charts.diagram_parts import LINE_HEIGHT, PAGE_WIDTH, mark
from handrail.report.content import Spec
from handrail.report.selections import Selection, opening
from handrail.report.style import INK, MUTED
from handrail.study.names import plain

HEIGHT, TOP, BAR, GAP = 400, 26, 9, 5
# The outer columns are bars with their labels outside. The inner ones are bands that hold theirs.
LEFT, CAUSE_BAND, EVENT_BAND, RIGHT, LABEL_GAP = 160, 190, 140, 85, 6
# Okabe and Ito's colours, which stay distinct in the common kinds of colour blindness, and a brown.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c9bb1e", "#7a5c3e"]
OFF_THE_PATHS, UNNAMED, SHARED = "#9aa6b2", "#b9c0c8", "#5b7590"

Key = tuple[int, str, Selection]
"""A node's rank, label and reports. Those of rank 0 are factors, and the others stand below."""


@dataclass(frozen=True)
class Column:
    title: str
    key: Callable[[Stream], Key]
    counted: bool
    """Whether its counts are those of the tables, where an accident may have several factors."""
    band: float = EVENT_BAND


@dataclass
class Node:
    count: int
    lines: list[str]
    top: float = 0


def _columns(paths: PathResults, outcome: str | None) -> list[Column]:
    def keyed(column: str, name: str | None, otherwise: str) -> Key:
        return 0 if name else 1, name or otherwise, drawn_under(column, name).reports

    def cause(one: Stream) -> Key:
        none = 2, nothing, drawn_without_cause().reports
        return keyed("Cause", one.cause, t("Other causes")) if one.has_cause else none

    direct, by, flow = paths.direct, paths.divided_by, paths.flow
    nothing = t("No direct cause found") if direct else t("No cause found")
    other = t("Other or not stated")
    columns = []
    if any(one.setting for one in flow):
        columns.append(
            Column(t("Setting"), lambda one: keyed("Setting", one.setting, other), by == "setting")
        )
    if any(one.cause for one in flow):
        title = t("Direct cause") if direct else t("Cause")
        columns.append(Column(title, cause, by == "cause", CAUSE_BAND))
    if any(one.event for one in flow):
        columns.append(Column(t("Event"), lambda one: keyed("Event", one.event, other), True))
    if outcome:
        ranks = {True: 0, False: 1, None: 2}
        columns.append(
            Column(
                t("Outcome"),
                lambda one: (
                    ranks[one.severe],
                    outcome_name(outcome, one.severe),
                    ending(outcome, one.severe),
                ),
                True,
            )
        )
    return columns


def _nodes(flow: Sequence[Stream], column: Column, room: float) -> dict[Key, Node]:
    counts: Counter[Key] = Counter()
    for one in flow:
        counts[column.key(one)] += one.count
    return {
        key: Node(count, label(plain(key[1]), f"{count:,}" if column.counted else "", room))
        for key, count in sorted(counts.items(), key=lambda item: (item[0][0], -item[1]))
    }


def _slots(nodes: dict[Key, Node], scale: float) -> list[float]:
    """A node takes the height of its bar or of its label."""
    return [max(one.count * scale, len(one.lines) * LINE_HEIGHT - 3) for one in nodes.values()]


def _scale(nodes: dict[Key, Node]) -> float:
    """The most pixels for an accident at which the column fits."""
    room = HEIGHT - TOP - GAP * (len(nodes) - 1)
    return float(scipy.optimize.brentq(lambda scale: sum(_slots(nodes, scale)) - room, 0, HEIGHT))


def _stack(nodes: dict[Key, Node], scale: float) -> None:
    slots = _slots(nodes, scale)
    gap = min((HEIGHT - TOP - sum(slots)) / max(len(slots) - 1, 1), 4 * GAP)
    y = (TOP + HEIGHT - sum(slots) - gap * (len(slots) - 1)) / 2
    for node, slot in zip(nodes.values(), slots, strict=True):
        node.top, y = y + (slot - node.count * scale) / 2, y + slot + gap


def _ribbons(
    paths: PathResults,
    columns: Sequence[Column],
    nodes: Sequence[dict[Key, Node]],
    between: tuple[float, float],
    scale: float,
) -> list[dict[str, Any]]:
    """Between two columns. A path keeps its place within a node, so it can be followed through."""
    counts: Counter[tuple[int, int, int]] = Counter()
    left, right = (list(own) for own in nodes)
    for one in paths.flow:
        path = len(COLOURS) if one.path is None else one.path
        counts[path, left.index(columns[0].key(one)), right.index(columns[1].key(one))] += one.count
    tops = [[node.top for node in own.values()] for own in nodes]
    (start, end), middle = between, sum(between) / 2
    ribbons = []
    for (path, source, target), count in sorted(counts.items()):
        a, b, width = tops[0][source], tops[1][target], count * scale
        tops[0][source], tops[1][target] = c, d = a + width, b + width
        outline = (
            f"M{start:.1f},{a:.2f}C{middle:.1f},{a:.2f} {middle:.1f},{b:.2f} {end:.1f},{b:.2f}"
            f"V{d:.2f}C{middle:.1f},{d:.2f} {middle:.1f},{c:.2f} {start:.1f},{c:.2f}Z"
        )
        # What leads to no named factor stays in the background.
        named = not (left[source][0] or right[target][0])
        colour = [*COLOURS, OFF_THE_PATHS][path]
        way = OFF_PATHS if path == len(COLOURS) else on_path(paths.ranked[path].name)
        ribbon = {"path": outline, "colour": colour, "opacity": 0.7 if named else 0.2}
        ribbons.append(opening(ribbon, way.reports + left[source][2] + right[target][2]))
    return ribbons


def _colour(flow: Sequence[Stream], column: Column, key: Key) -> str:
    """That of its path, if it has only one."""
    path, *others = {one.path for one in flow if column.key(one) == key}
    return UNNAMED if key[0] else SHARED if others or path is None else COLOURS[path]


def flow_diagram(paths: PathResults, outcome: str | None) -> Spec | None:
    """None where there is only one column, and so no flow."""
    flow, columns = paths.flow, _columns(paths, outcome)
    if len(columns) < 2:
        return None
    inner, right = [one.band for one in columns[1:-1]], RIGHT if outcome else LEFT
    widths, rooms = [BAR, *inner, BAR], [LEFT, *inner, right]
    gap = (PAGE_WIDTH - LEFT - right - sum(widths)) / (len(columns) - 1)
    xs = list(accumulate((width + gap for width in widths[:-1]), initial=LEFT))
    nodes = [_nodes(flow, one, room - LABEL_GAP) for one, room in zip(columns, rooms, strict=True)]
    scale = min(map(_scale, nodes))
    anchors = [
        (LEFT - LABEL_GAP, "right"),
        *((x + band / 2, "center") for x, band in zip(xs[1:-1], inner, strict=True)),
        (xs[-1] + BAR + LABEL_GAP, "left"),
    ]
    bars, texts = [], []
    for column, own, x, width, (at, align) in zip(columns, nodes, xs, widths, anchors, strict=True):
        _stack(own, scale)
        texts.append(text([column.title], at, 8, align, MUTED, bold=True))
        for key, node in own.items():
            height, colour = node.count * scale, _colour(flow, column, key)
            look = opening({"colour": colour, "opacity": 1 if width == BAR else 0.3}, key[2])
            bars.append({"x": x, "y": node.top, "width": width, "height": height, **look})
            ink = MUTED if key[0] else INK
            texts.append(opening(text(node.lines, at, node.top + height / 2, align, ink), key[2]))
    spaces = ((x - gap, x) for x in xs[1:])
    ribbons = [
        ribbon
        for ends in zip(pairwise(columns), pairwise(nodes), spaces, strict=True)
        for ribbon in _ribbons(paths, *ends, scale)
    ]
    paint = {"fill": "colour", "fillOpacity": "opacity"}
    marks = [
        mark("path", "ribbons", path="path", **paint),
        mark("rect", "bars", x="x", y="y", width="width", height="height", **paint),
    ]
    return drawing({"ribbons": ribbons, "bars": bars}, marks, texts, HEIGHT)
