"""A bow-tie: threats, preventing barriers, the event, mitigating barriers and outcomes."""

from collections.abc import Sequence

from handrail.analyses.paths.drawing import Rows, drawing, label, text
from handrail.analyses.paths.groups import ending, with_cause
from handrail.analyses.paths.results import BarrierResult, BowTie
from handrail.analyses.paths.wording import event_name, outcome_name
from handrail.model.codebook import SIDES
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.report.cells import share_text
from handrail.report.charts.diagram_parts import LINE_HEIGHT, mark
from handrail.report.content import Spec
from handrail.report.selections import Selection, having, opening
from handrail.report.style import FAINT, INK, MUTED, ORANGE, PALE_BLUE, PALE_ORANGE, SHADES
from handrail.study.names import plain

# Each column's left edge and width.
THREATS, PREVENTING, EVENT, MITIGATING, OUTCOMES = (
    (0, 186),
    (222, 176),
    (426, 104),
    (558, 176),
    (762, 98),
)
TOP, GAP, PADDING, BARRIERS_DRAWN = 28, 6, 5, 5
GREY = "#f3f6f9"

Box = tuple[list[str], list[str], str, Selection | None]
"""Its label, the smaller lines below it, its colour, and its reports among the event's."""


def _threats(bow_tie: BowTie, direct: bool) -> list[Box]:
    groups = (bow_tie.settings, SHADES[1], False), (bow_tie.causes, GREY, direct)
    return [
        (
            label(plain(one.name), f"{one.count:,}", THREATS[1] - PADDING),
            [],
            colour,
            with_cause(one.name, direct=if_direct),
        )
        for factors, colour, if_direct in groups
        for one in factors
    ]


def _barrier(one: BarrierResult) -> Box:
    failed = t(
        "failed in {count:,} ({share})", count=one.failed.count, share=share_text(one.failed)
    )
    held = [] if one.held is None else [t("said to be in place in {count:,}", count=one.held)]
    return label(one.name, "", PREVENTING[1]), [failed, *held], PALE_ORANGE, having(one.factor)


def _no_barrier(*, marked: bool) -> Box:
    words = t("None found in the reports") if marked else t("The study looks for none")
    return label(words, "", PREVENTING[1]), [], "white", None


def _outcomes(bow_tie: BowTie, outcome: str | None) -> list[Box]:
    if not (outcome and (known := bow_tie.severe)):
        return [(label(t("Not recorded"), "", OUTCOMES[1]), [], GREY, None)]
    unknown = bow_tie.accidents.count - known.total
    counts = {True: known.count, False: known.total - known.count, None: unknown}
    return [
        (
            label(outcome_name(outcome, severe), "", OUTCOMES[1]),
            [f"{count:,}"],
            GREY,
            ending(outcome, severe),
        )
        for severe, count in counts.items()
        if count or severe is not None
    ]


def _heights(boxes: Sequence[Box]) -> list[float]:
    return [LINE_HEIGHT * (len(lines) + len(asides)) + 2 * PADDING for lines, asides, *_ in boxes]


def _span(boxes: Sequence[Box]) -> float:
    return sum(_heights(boxes)) + GAP * (len(boxes) - 1)


def bow_tie_diagram(bow_tie: BowTie, outcome: str | None, *, direct: bool = False) -> Spec:
    told = [one for one in bow_tie.barriers if one.failed.count or one.held]
    preventing, mitigating = (
        [_barrier(one) for one in told if one.side == side][:BARRIERS_DRAWN]
        or [_no_barrier(marked=any(one.side == side for one in bow_tie.barriers))]
        for side in SIDES
    )
    accidents = counted(bow_tie.accidents.count, "accident")
    event: Box = label(event_name(bow_tie), "", EVENT[1]), [accidents], PALE_BLUE, ()
    columns = [
        (t("Threats"), THREATS, _threats(bow_tie, direct)),
        (t("Preventing barriers"), PREVENTING, preventing),
        (t("Event"), EVENT, [event]),
        (t("Mitigating barriers"), MITIGATING, mitigating),
        (t("Outcome"), OUTCOMES, _outcomes(bow_tie, outcome)),
    ]
    span = max(_span(boxes) for _, _, boxes in columns)
    middle = TOP + span / 2
    rects: Rows = []
    texts: Rows = []
    for title, (x, width), boxes in columns:
        centre, y = x + width / 2, middle - _span(boxes) / 2
        texts.append(text([title], centre, 8, "center", MUTED, bold=True))
        for (lines, asides, colour, reports), height in zip(boxes, _heights(boxes), strict=True):
            edge = ORANGE if colour == PALE_ORANGE else "#9aa6b2"
            rect = {"x": x, "y": y, "w": width, "h": height, "fill": colour, "edge": edge}
            rects.append(
                opening(rect, None if reports is None else having(bow_tie.event) + reports)
            )
            own, below = len(lines) * LINE_HEIGHT, len(asides) * LINE_HEIGHT
            texts.append(
                text(lines, centre, y + PADDING + own / 2, "center", INK, bold=bool(asides))
            )
            texts.append(text(asides, centre, y + PADDING + own + below / 2, "center", INK))
            y += height + GAP
    # The wings lead through the barriers as a whole: the reports do not pair them with threats.
    knot = EVENT[0] + EVENT[1] / 2
    wings = [
        {"path": f"M{x},{TOP}L{knot},{middle - 12}V{middle + 12}L{x},{TOP + span}Z"}
        for x in (THREATS[1] + GAP, OUTCOMES[0] - GAP)
    ]
    look = {"width": "w", "height": "h", "fill": "fill", "stroke": "edge"}
    marks = [
        mark("path", "wings", path="path", fill={"value": FAINT}),
        mark("rect", "boxes", x="x", y="y", **look, cornerRadius={"value": 4}),
    ]
    return drawing({"wings": wings, "boxes": rects}, marks, texts, TOP + span)
