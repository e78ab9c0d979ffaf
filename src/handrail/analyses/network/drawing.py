"""A network on one page: its nodes in named bands, and its legend below them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, NamedTuple

from handrail.model.graph import Arc, Dag
from handrail.model.language import t
from handrail.model.layout import Point, banded_layout
from handrail.model.wording import node_label, visible
from handrail.report.charts.diagram_parts import arrow, diagram, mark
from handrail.report.content import Spec
from handrail.report.selections import Selection, opening
from handrail.report.style import FONT, FONT_SIZE, INK, MUTED, text_width, wrap
from handrail.study.results import StudyResults

Shape = dict[str, Any]

LETTERS, LINE = 12, 14
# Within these pixels the letters are 7 points or more on an A4 page, with room for the caption.
PAGE_WIDTH, PAGE_HEIGHT = 804, 1050
MARGIN, EDGE = 88, 8
LEGEND_ROW, LEGEND_ROOM = 20, 90
MOST_DIMENSIONS = 6
BAND, BORDER = "#f1f4f7", "#9aa6b2"
KINDS = ("Adjusted for", "Setting", "Cause", "Factor", "Event", "Hierarchy", "Outcome")


def width_of(words: str) -> float:
    return text_width(words) * LETTERS / FONT_SIZE


def lines_of(words: str, pixels: float, most: int = 4) -> list[str]:
    lines = wrap(words, pixels * FONT_SIZE / LETTERS)
    return [*lines[: most - 1], f"{lines[most - 1]}…"] if lines[most:] else lines


def text(x: float, y: float, lines: Sequence[str], ink: str = INK, align: str = "left") -> Shape:
    """`y` is the top of the first line."""
    return {"x": x, "y": y, "lines": list(lines), "fill": ink, "align": align}


def rect(x: float, y: float, size: Point, fill: str | None, stroke: str | None = None) -> Shape:
    return {"x": x, "y": y, "width": size[0], "height": size[1], "fill": fill, "stroke": stroke}


@dataclass(frozen=True)
class Box:
    """A node's rectangles and texts, measured from its top left corner."""

    size: Point
    shapes: Sequence[Shape]

    def opening(self, reports: Selection) -> "Box":
        return Box(self.size, [opening(shape, reports) for shape in self.shapes])


@dataclass(frozen=True)
class Key:
    """An entry of the legend: words after a swatch, a sample of a line, or nothing."""

    words: str
    swatch: str = ""
    line: Mapping[str, Any] = field(default_factory=dict)
    """The arguments of `arrow`, after the route."""


class Group(NamedTuple):
    kind: str
    dimension: str = ""
    tier: int = 0


@dataclass(frozen=True)
class Placed:
    shapes: Sequence[Shape]
    bands: Sequence[Shape]
    routes: Mapping[Arc, Sequence[Point]]
    size: Point

    @property
    def fits(self) -> bool:
        return self.size[0] <= PAGE_WIDTH and self.size[1] <= PAGE_HEIGHT - LEGEND_ROOM


def groups_of(results: StudyResults) -> dict[str, Group]:
    """Each node's kind and, for a cause, the title of its dimension."""
    outcome = results.outcome
    groups = dict.fromkeys(results.network.nodes, Group("Hierarchy"))
    tiers = results.method.settings["structure"]["tiers"]
    tier_of = {key: at for at, tier in enumerate(tiers) for key in tier}
    for row in results.factors:
        group = Group((row.kind or "factor").capitalize())
        if group.kind in ("Cause", "Factor"):
            title = results.dimension_title(row.dimension)
            group = Group(group.kind, title, tier_of.get(row.dimension, 0))
        groups[row.factor] = group
    groups |= dict.fromkeys(results.adjusters, Group("Adjusted for"))
    if outcome:
        groups[outcome.name] = Group("Outcome")
    return groups


def title_of(results: StudyResults, node: str) -> str:
    """A `one_of` dimension goes by its title."""
    whole = (row.dimension for row in results.factors if row.factor == node and row.one_of)
    return next(map(results.dimension_title, whole), node_label(node))


def counts_to_try(most: int) -> Iterator[int]:
    """Ever fewer, down to 1."""
    while most > 1:
        yield most
        most -= max(1, most // 8)
    yield 1


def place(arcs: Sequence[Arc], boxes: Mapping[str, Box], groups: Mapping[str, Group]) -> Placed:
    """The nodes that the arcs join, in bands by dimension if that fits a page, or else by kind."""
    own = {name: groups[name] for arc in arcs for name in arc}
    if 1 < len({group.dimension for group in own.values()} - {""}) <= MOST_DIMENSIONS:
        placed = _placed(arcs, boxes, own)
        if placed.fits:
            return placed
    return _placed(arcs, boxes, {name: Group(group.kind) for name, group in own.items()})


def _band_order(arcs: Sequence[Arc], groups: Mapping[str, Group]) -> list[Group]:
    """By kind, and within it so that the fewest arcs run upwards, and then by tier."""
    ends = [(groups[parent], groups[child]) for parent, child in arcs]

    def upward(order: Sequence[Group]) -> int:
        return sum(order.index(a) > order.index(b) for a, b in ends if a in order and b in order)

    every = sorted(set(groups.values()), key=lambda group: (group.tier, group.dimension))
    by_kind = ([group for group in every if group.kind == kind] for kind in KINDS)
    return [group for some in by_kind for group in min(permutations(some), key=upward)]


def _placed(arcs: Sequence[Arc], boxes: Mapping[str, Box], groups: Mapping[str, Group]) -> Placed:
    order = _band_order(arcs, groups)
    laid = banded_layout(
        Dag(groups, arcs),
        {name: boxes[name].size for name in groups},
        {name: order.index(group) for name, group in groups.items()},
        PAGE_WIDTH - MARGIN - EDGE,
    )
    width = max(laid.width + MARGIN + EDGE, 520)
    left = MARGIN + (width - MARGIN - EDGE - laid.width) / 2
    shapes: list[Shape] = []
    spans: dict[Group, list[float]] = {group: [] for group in order}
    for name, (x, y) in laid.positions.items():
        across, down = boxes[name].size
        x, y = x + left - across / 2, y + EDGE - down / 2
        shapes += [{**one, "x": one["x"] + x, "y": one["y"] + y} for one in boxes[name].shapes]
        spans[groups[name]] += [y, y + down]
    bands = []
    for group, ys in spans.items():
        label = lines_of(group.dimension or t(group.kind), MARGIN - 10)
        depth = max(max(ys) - min(ys), len(label) * LINE) + 2 * EDGE
        bands.append(rect(0, min(ys) - EDGE, (width, depth), BAND))
        shapes.append(text(6, min(ys), label, MUTED))
    routes = {arc: [(x + left, y + EDGE) for x, y in route] for arc, route in laid.routes.items()}
    return Placed(shapes, bands, routes, (width, bands[-1]["y"] + bands[-1]["height"]))


def page(placed: Placed, lines: Sequence[Shape], legend: Sequence[Key]) -> Spec:
    shapes, lines = list(placed.shapes), list(lines)
    width, x, y = placed.size[0], 0.0, placed.size[1] + 12
    for key in legend:
        sample = 32 if key.line else 17 if key.swatch else 0
        if x and x + sample + width_of(key.words) > width:
            x, y = 0, y + LEGEND_ROW
        if key.line:
            lines.append(arrow([(x, y + 6), (x + 26, y + 6)], **key.line))
        elif key.swatch:
            shapes.append(rect(x, y, (12, 12), key.swatch, BORDER))
        shapes.append(text(x + sample, y, [visible(key.words)]))
        x += sample + width_of(key.words) + 16
    plain = diagram([], lines, width, y + LINE)
    frame = {name: name for name in ("x", "y", "width", "height", "fill", "stroke")}
    letters = {"font": FONT, "fontSize": LETTERS, "lineHeight": LINE, "baseline": "top"}
    look = {name: {"value": value} for name, value in letters.items()}
    return {
        **plain,
        "data": [
            *plain["data"],
            {"name": "bands", "values": placed.bands},
            {"name": "rects", "values": [one for one in shapes if "lines" not in one]},
            {"name": "texts", "values": [one for one in shapes if "lines" in one]},
        ],
        "marks": [
            mark("rect", "bands", **frame),
            *plain["marks"],
            mark("rect", "rects", **frame),
            mark("text", "texts", x="x", y="y", text="lines", fill="fill", align="align", **look),
        ],
    }
