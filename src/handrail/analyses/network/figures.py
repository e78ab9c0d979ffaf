"""The network, by the support for its arcs or shaded by a value."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from handrail.analyses.network.drawing import (
    BORDER,
    LINE,
    Box,
    Key,
    Shape,
    counts_to_try,
    groups_of,
    lines_of,
    page,
    place,
    rect,
    text,
    title_of,
    width_of,
)
from handrail.model.graph import Arc
from handrail.model.language import t
from handrail.model.layout import Point
from handrail.report.cells import span_text
from handrail.report.charts.diagram_parts import arrow, line, xy
from handrail.report.content import Spec
from handrail.report.selections import MODELLED, Selection, having, on_arc, opening
from handrail.report.style import BLUE, FIRST_DARK, INK, MUTED, ORANGE, SHADES, shade_step
from handrail.study.network.results import UNSTABLE_BELOW, ArcResult
from handrail.study.results import StudyResults

MOST_ARCS = 40
NARROWEST, WIDEST, PADDING = 70, 112, 6
_COLOURS = {BLUE: "Go together", ORANGE: "Tend not to go together", MUTED: "Linked"}
_REMOVED: dict[str, Any] = {"colour": MUTED, "width": 1.2, "dash": [1.5, 3]}


def arc_reports(arc: ArcResult) -> Selection:
    """Those with both ends, in the states for which the arc was tested."""
    if arc.test is None:
        return on_arc(arc.parent, arc.child)
    first, second = arc.test.states
    return on_arc(f"{arc.parent}={first}", f"{arc.child}={second}")


def network_figure(
    results: StudyResults,
    arcs: Sequence[ArcResult],
    asides: Mapping[str, str],
    removed: Sequence[Arc] = (),
) -> Spec:
    """As many of the first arcs as fit a page. Below its name, a node has its aside."""
    outcome, groups = results.outcome.name if results.outcome else None, groups_of(results)
    boxes = {
        name: _box(title_of(results, name), aside, INK if name == outcome else "white").opening(
            having(name)
        )
        for name, aside in asides.items()
    }
    for count in counts_to_try(min(len(arcs) + len(removed), MOST_ARCS)):
        drawn = arcs[:count]
        struck = removed[: count - len(drawn)]
        placed = place([*((arc.parent, arc.child) for arc in drawn), *struck], boxes, groups)
        if placed.fits:
            break
    looks = {(arc.parent, arc.child): _look(arc) for arc in drawn}
    lines = [
        opening(arrow(placed.routes[ends], **look), arc_reports(arc))
        for arc, (ends, look) in zip(drawn, looks.items(), strict=True)
    ]
    lines += [part for arc in struck for part in _struck_out(placed.routes[arc])]
    legend = list(_keys(list(looks.values())))
    if struck:
        legend.append(Key(t("Removed by pruning"), line=_REMOVED))
    for note, some, every in (
        ("Drawn: the {shown:,} steadiest of {count:,} arcs.", drawn, arcs),
        ("Drawn: the first {shown:,} of {count:,} removed arcs.", struck, removed),
    ):
        if len(some) < len(every):
            legend.append(Key(t(note, shown=len(some), count=len(every))))
    return page(placed, lines, legend)


def shaded_network(
    results: StudyResults, asides: Mapping[str, str], values: Mapping[str, float], title: str
) -> Spec:
    """Nodes from pale to dark by their value, with a key. One without a value is white."""
    arcs, groups = list(results.network.arcs), groups_of(results)
    top = max((values.get(name, 0) for arc in arcs for name in arc), default=0) or 1
    arcs.sort(key=lambda arc: -min(values.get(name, top) for name in arc))
    fills = {name: SHADES[shade_step(value, top)] for name, value in values.items()}
    boxes = {
        name: _box(title_of(results, name), aside, fills.get(name, "white")).opening(
            having(name) + MODELLED
        )
        for name, aside in asides.items()
    }
    for count in counts_to_try(min(len(arcs), MOST_ARCS)):
        if (placed := place(arcs[:count], boxes, groups)).fits:
            break
    edges = ["0", *(f"{top * step / len(SHADES):#.3g}" for step in range(1, len(SHADES) + 1))]
    bands = zip(pairwise(edges), SHADES, strict=True)
    legend = [Key(title), *(Key(span_text(*ends), shade) for ends, shade in bands)]
    if count < len(arcs):
        note = "Drawn: {shown:,} of {count:,} arcs, those between the darkest nodes."
        legend.append(Key(t(note, shown=count, count=len(arcs))))
    return page(placed, plain_arrows(results, placed.routes), legend)


def plain_arrows(results: StudyResults, routes: Mapping[Arc, Sequence[Point]]) -> list[Shape]:
    undecided = {(arc.parent, arc.child) for arc in results.arcs if arc.undecided}
    return [
        opening(arrow(route, MUTED, 1, headless=arc in undecided), on_arc(*arc))
        for arc, route in routes.items()
    ]


def _box(name: str, aside: str, fill: str) -> Box:
    dark = fill in (INK, *SHADES[FIRST_DARK:])
    label, asides = lines_of(name, WIDEST), lines_of(aside, WIDEST) if aside else []
    width = max(NARROWEST, *map(width_of, [*label, *asides])) + 2 * PADDING
    size = (width, (len(label) + len(asides)) * LINE + 2 * PADDING)
    ink, faint = ("white", "white") if dark else (INK, MUTED if fill == "white" else INK)
    shapes = [rect(0, 0, size, fill, BORDER), text(width / 2, PADDING + 1, label, ink, "center")]
    if asides:
        shapes.append(text(width / 2, PADDING + 1 + len(label) * LINE, asides, faint, "center"))
    return Box(size, shapes)


def _look(arc: ArcResult) -> dict[str, Any]:
    backed = arc.dependence.p_value is not None and "data-absent" not in arc.disagreements
    strength = arc.strength if arc.learned or backed else 0.0
    return {
        "colour": ORANGE if arc.excess < 0 else BLUE if arc.excess > 0 else MUTED,
        "width": 0.8 + 1.4 * strength,
        "dash": [4, 3] if strength < UNSTABLE_BELOW else [],
        "headless": arc.undecided,
    }


def _keys(looks: Sequence[Mapping[str, Any]]) -> Iterator[Key]:
    """Only for the kinds of line that are drawn."""
    plain = {"colour": MUTED, "width": 1.6}
    for colour, words in _COLOURS.items():
        if any(look["colour"] == colour for look in looks):
            yield Key(t(words), line={**plain, "colour": colour})
    if any(look["dash"] for look in looks):
        yield Key(t("Weakly supported"), line={**plain, "width": 1, "dash": [4, 3]})
    if any(look["headless"] for look in looks):
        yield Key(t("Direction unknown"), line={**plain, "headless": True})


def _struck_out(route: Sequence[Point]) -> list[Shape]:
    """A dotted arrow, and a cross on its longest stretch."""
    stretches = pairwise(complex(*point) for point in route)
    middle = sum(max(stretches, key=lambda ends: abs(ends[1] - ends[0]))) / 2
    cross = "".join(f"M{xy(middle - arm)}L{xy(middle + arm)}" for arm in (6 + 6j, 6 - 6j))
    return [arrow(route, **_REMOVED), line(cross, INK, 2)]
