"""A fault tree as a Vega specification, with the standard symbols."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from handrail.analyses.fault_tree.folding import Branch, fold, stack_height
from handrail.analyses.fault_tree.wording import Behind, no_reports
from handrail.model.fault_tree import FaultTree
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.report.charts.diagram_parts import LINE_HEIGHT, PADDING, box, diagram, line, mark
from handrail.report.content import Spec
from handrail.report.selections import opening
from handrail.report.style import FONT, FONT_SIZE, INK, MUTED, ORANGE, wrap

WIDTH, WIDEST_COLUMN = 856, 214
GAP, SPINE, STEM = 6, 10, 8
MOST_LINES = 6

# Each outline hangs from (0, 0). With it go the depth at which inputs join it, and its height.
_OR = "M0,0Q17,8 17,34Q0,22 -17,34Q-17,8 0,0Z"
_SYMBOLS = {
    "and": ("M-17,32V17A17,17 0 0 1 17,17V32Z", 32, 34),
    "or": (_OR, 28, 34),
    "atleast": ("M0,0Q25,6 25,36Q0,26 -25,36Q-25,6 0,0Z", 31, 36),
    "xor": (f"{_OR}M-17,39Q0,27 17,39Q0,27 -17,39Z", 33, 39),
    "not": ("M0,0a4,4 0 0 0 0,8a4,4 0 0 0 0,-8ZM0,8L15,32H-15Z", 32, 34),
    "basic": ("M0,0a9,9 0 0 0 0,18a9,9 0 0 0 0,-18Z", 18, 18),
    "house": ("M0,0L10,8V19H-10V8Z", 19, 19),
    "transfer": ("M0,0L15,24H-15Z", 24, 24),
    "undeveloped": ("M0,0L14,9L0,18L-14,9Z", 18, 18),
}


def tree_figure(
    tree: FaultTree, asides: Mapping[str, str] | None = None, behind: Behind = no_reports
) -> Spec:
    """The tree, each box with a smaller line from `asides` under its name.

    Events are stacked under their gates. What does not fit the page's width continues below,
    from a numbered transfer triangle.
    """
    parts = fold(tree)
    canvas = _Canvas(tree, asides or {}, parts)
    left = top = bottom = right = 0.0
    for part in parts:
        width = part.columns * canvas.column
        if left + width > WIDTH + 1:
            left, top = 0.0, bottom + 30
        bottom = max(bottom, canvas.branch(part, left, top))
        left += width
        right = max(right, left)
    boxes = [opening(drawn, behind(name)) for name, drawn in canvas.boxes]
    spec = dict(diagram(boxes, canvas.lines, right, bottom))
    spec["data"] += [{"name": "symbols", "values": canvas.symbols}]
    spec["marks"] += _symbol_marks()
    return spec


class _Text(NamedTuple):
    name: str
    label: list[str]
    aside: list[str]
    width: float
    height: float
    dark: bool


class _Canvas:
    def __init__(self, tree: FaultTree, asides: Mapping[str, str], parts: list[Branch]) -> None:
        self.boxes: list[tuple[str, dict[str, Any]]] = []
        self.lines: list[dict[str, Any]] = []
        self.symbols: list[dict[str, Any]] = []
        self.column = min(WIDEST_COLUMN, WIDTH / max(part.columns for part in parts))
        self._tree, self._asides, self._uses = tree, asides, tree.uses
        branches = [branch for part in parts for branch in part.walk()]
        folded = {leaf for branch in branches for leaf in branch.leaves}
        continued = [branch.name for branch in branches if branch.name in folded]
        self._numbers = {name: str(number) for number, name in enumerate(continued, 1)}

    def branch(self, branch: Branch, left: float, top: float, tallest: float = 0) -> float:
        """Draw a gate and all under it, and return how far down that reaches."""
        gate, x = self._tree.gates[branch.name], left + branch.columns * self.column / 2
        y = self._box(self._text(gate.name, self._width(branch)), x, top, tallest)
        votes = f"{gate.k}/{len(gate.inputs)}" if gate.k else ""
        self._symbol(gate.kind, x, y, votes, words_y=19)
        if gate.name in self._numbers:
            self._line(f"M{x:.1f},{y + STEM / 2}h48")
            self._symbol("transfer", x + 48, y - STEM / 2, self._numbers[gate.name], stem=False)
        _, joint, height = _SYMBOLS[gate.kind]
        bus = y + STEM + height + STEM
        self._line(f"M{x:.1f},{y + STEM + joint}V{bus}")
        texts = [self._text(each.name, self._width(each)) for each in branch.branches]
        tallest = max((text.height for text in texts), default=0)
        ends, bottom = [x], bus
        for below in branch.branches:
            ends.append(left + below.columns * self.column / 2)
            self._line(f"M{ends[-1]:.1f},{bus}v{2 * STEM}")
            bottom = max(bottom, self.branch(below, left, bus + 2 * STEM, tallest))
            left += below.columns * self.column
        leaves: list[str | int] = [*branch.leaves, *([branch.hidden] if branch.hidden else [])]
        for start in range(0, len(leaves), rows := stack_height(branch) or 1):
            ends.append(left + GAP)
            bottom = max(bottom, self._stack(leaves[start : start + rows], left + GAP, bus))
            left += self.column
        self._line(f"M{min(ends):.1f},{bus}H{max(ends):.1f}")
        return bottom

    def _stack(self, leaves: list[str | int], spine: float, bus: float) -> float:
        """Inputs stacked and joined by a line at their left. An int counts those not drawn."""
        width = self.column - SPINE - 2 * GAP
        x, y = spine + SPINE + width / 2, bus + STEM
        for leaf in leaves:
            name = leaf if isinstance(leaf, str) else counted(leaf, "more input")
            text = self._text(name, width)
            self._line(f"M{spine:.1f},{bus}V{y + STEM + text.height / 2}h{SPINE}")
            y = self._box(text, x, y + STEM)
            kind, words, beside = self._leaf(leaf)
            self._symbol(kind, x, y, words, beside, marked=self._uses[name] > 1 and kind == "basic")
            y += STEM + _SYMBOLS[kind][2]
        return y

    def _leaf(self, name: str | int) -> tuple[str, str, str]:
        """Its symbol, the words in it and the words beside it."""
        if isinstance(name, int):
            return "undeveloped", "", ""
        if name in self._numbers:
            return "transfer", self._numbers[name], ""
        if name in self._tree.gates:
            return "transfer", "", t("not drawn")
        if name in self._tree.house:
            return "house", "", t("on") if self._tree.house[name] else t("off")
        return "basic", "", f"×{self._uses[name]}" if self._uses[name] > 1 else ""

    def _width(self, branch: Branch) -> float:
        return min(branch.columns * self.column, 1.4 * WIDEST_COLUMN) - 2 * GAP

    def _text(self, name: str, width: float) -> _Text:
        label = wrap(self._tree.labels.get(name, name), width - PADDING)
        if len(label) > MOST_LINES:
            label = [*label[: MOST_LINES - 1], label[MOST_LINES - 1][:-1] + "…"]
        aside = wrap(self._asides[name], width) if self._asides.get(name) else []
        height = (len(label) + len(aside)) * LINE_HEIGHT + 2 * PADDING - 2
        return _Text(name, label, aside, width, height, dark=name == self._tree.top)

    def _box(self, text: _Text, x: float, top: float, tallest: float = 0) -> float:
        height = max(tallest, text.height)
        drawn = box((x, top + height / 2), (text.width, height), text.label, "", text.dark)
        if text.aside:
            drawn["aside"] = text.aside
            drawn["aside_y"] -= (len(text.aside) - 1) * (FONT_SIZE + 1) - 2
        self.boxes.append((text.name, drawn))
        return float(top + height)

    def _symbol(
        self,
        kind: str,
        x: float,
        y: float,
        words: str = "",
        beside: str = "",
        *,
        marked: bool = False,
        stem: bool = True,
        words_y: float = 17,
    ) -> None:
        if stem:
            self._line(f"M{x:.1f},{y}v{STEM}")
        self.symbols.append(
            {
                "kind": kind,
                "path": _SYMBOLS[kind][0],
                "x": x,
                "y": y + STEM,
                "fill": ORANGE if marked else "white",
                "words": words,
                "words_y": y + STEM + words_y,
                "beside": beside,
            }
        )

    def _line(self, path: str) -> None:
        self.lines.append(line(path, MUTED, 1.2))


def _symbol_marks() -> list[dict[str, Any]]:
    def symbol_mark(kind: str, fields: Mapping[str, str], **values: object) -> dict[str, Any]:
        fixed = {channel: {"value": value} for channel, value in values.items()}
        return mark(kind, "symbols", x="x", **fields, **fixed)

    letters = {"font": FONT, "fontSize": FONT_SIZE - 2, "baseline": "middle", "fill": INK}
    outline = {"y": "y", "path": "path", "fill": "fill"}
    return [
        symbol_mark("path", outline, stroke=INK, strokeWidth=1.3),
        symbol_mark("text", {"y": "words_y", "text": "words"}, align="center", **letters),
        symbol_mark("text", {"y": "y", "text": "beside"}, dx=15, dy=10, **letters),
    ]
