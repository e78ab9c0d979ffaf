"""The network with a bar for each state, before and after evidence."""

from collections.abc import Sequence

from handrail.analyses.network.drawing import (
    BORDER,
    LINE,
    Box,
    Key,
    groups_of,
    lines_of,
    page,
    place,
    rect,
    text,
    title_of,
    width_of,
)
from handrail.analyses.network.figures import plain_arrows
from handrail.analyses.reasoning.results import StateBar, StateBars, WithReasoning
from handrail.model.language import t
from handrail.model.wording import percent
from handrail.report.content import Spec
from handrail.report.selections import MODELLED, having
from handrail.report.style import BLUE, FAINT, INK
from handrail.study.variables import state_label

MOST_NODES, MOST_STATES = 16, 5
LEAST_SHIFT = 0.0005
NARROW, WIDE, PADDING, BAR = 150, 212, 5, 4
BEFORE = "#aab3bd"


def bars_figure(results: WithReasoning, found: StateBars) -> Spec | None:
    """None if the evidence moves no other node."""
    bars: dict[str, list[StateBar]] = {}
    for bar in found.bars:
        bars.setdefault(bar.node, []).append(bar)
    arcs = [arc for arc in results.network.arcs if set(arc) <= bars.keys()]
    shifts = {node: max(map(_shift, own)) for node, own in bars.items()}
    ways = [way for arc in arcs for way in (arc, arc[::-1]) if shifts[way[1]] >= LEAST_SHIFT]
    boxes = {
        node: _box(title_of(results, node), bars[node], node in found.given).opening(
            having(node) + MODELLED
        )
        for node in bars
    }
    groups, shown, tried, placed = groups_of(results), set(found.given), set(found.given), None
    # Outwards from the evidence, always to the neighbour that shifts most, if it fits the page.
    while len(tried) < MOST_NODES and (
        near := [b for a, b in ways if a in shown and b not in tried]
    ):
        tried.add(node := max(near, key=shifts.__getitem__))
        wider = place([arc for arc in arcs if set(arc) <= {*shown, node}], boxes, groups)
        if wider.fits:
            shown, placed = {*shown, node}, wider
    if placed is None:
        return None
    legend = [Key(t("Before"), BEFORE), Key(t("After"), BLUE), Key(t("Evidence"), INK)]
    if (drawn := len({node for arc in placed.routes for node in arc})) < len(bars):
        note = "Drawn: {shown:,} of {count:,} nodes, by their shift and as far as the page allows."
        legend.append(Key(t(note, shown=drawn, count=len(bars))))
    return page(placed, plain_arrows(results, placed.routes), legend)


def _shift(bar: StateBar) -> float:
    return abs(bar.after - bar.before)


def _rows(bars: Sequence[StateBar]) -> list[tuple[str, float, float]]:
    """Of too many states, those that shift most, and the rest as one."""
    kept = bars
    if len(bars) > MOST_STATES:
        kept = sorted(bars, key=_shift, reverse=True)[: MOST_STATES - 1]
    rows = [(state_label(bar.state), bar.before, bar.after) for bar in bars if bar in kept]
    if rest := [bar for bar in bars if bar not in kept]:
        before, after = sum(bar.before for bar in rest), sum(bar.after for bar in rest)
        rows.append((t("All other states"), min(before, 1), min(after, 1)))
    return rows


def _box(name: str, bars: Sequence[StateBar], given: bool) -> Box:
    rows = [(state, f"{percent(a)} → {percent(b)}", a, b) for state, a, b in _rows(bars)]
    needed = max(width_of(f"{state}    {shares}") for state, shares, *_ in rows) + 2 * PADDING
    width = min(max(needed, NARROW), WIDE)
    inner = width - 2 * PADDING
    title = lines_of(name, inner, 3)
    head = len(title) * LINE + 6
    shapes = [
        rect(0, 0, (width, head), INK if given else FAINT),
        text(width / 2, 4, title, "white" if given else INK, "center"),
    ]
    y = head + 4
    for state, shares, before, after in rows:
        label = lines_of(state, max(inner - width_of(f"{shares}   "), 24), 3)
        shapes += [text(PADDING, y, label), text(width - PADDING, y, [shares], align="right")]
        y += len(label) * LINE
        shapes.append(rect(PADDING, y, (inner * before, BAR), BEFORE))
        shapes.append(rect(PADDING, y + BAR, (inner * after, BAR), BLUE))
        y += 2 * BAR + 4
    size = (width, y + 2.0)
    return Box(size, [rect(0, 0, size, "white"), *shapes, rect(0, 0, size, None, BORDER)])
