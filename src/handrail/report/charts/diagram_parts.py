"""The boxes and arrows that Vega diagrams are built from."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from handrail.model.layout import Point
from handrail.report.content import Spec
from handrail.report.style import FONT, FONT_SIZE, INK, MUTED

LABEL_WIDTH = 150
LINE_HEIGHT = 15
PADDING = 8
ARROW = 9
CORNER_RADIUS = 14
PAGE_WIDTH = 860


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


def diagram(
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
            mark(
                "path",
                "lines",
                path="path",
                stroke="colour",
                strokeWidth="width",
                strokeDash="dash",
            ),
            mark("path", "lines", path="head", fill="colour"),
            mark(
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
            mark(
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
            mark(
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


def mark(kind: str, data: str, **channels: Any) -> dict[str, Any]:
    """A mark whose channels are given as field names, or in full."""
    encoding = {
        channel: {"field": given} if isinstance(given, str) else given
        for channel, given in channels.items()
    }
    return {"type": kind, "from": {"data": data}, "encode": {"enter": encoding}}


def line(path: str, colour: str, width: float, dash: Sequence[float] = ()) -> dict[str, Any]:
    return {"path": path, "head": "", "colour": colour, "width": width, "dash": list(dash)}


def arrow(
    route: Sequence[Point],
    colour: str,
    width: float,
    dash: Sequence[float] = (),
    *,
    headless: bool = False,
) -> dict[str, Any]:
    points = [complex(*point) for point in route]
    heading = (points[-1] - points[-2]) / abs(points[-1] - points[-2])
    tip, base = points[-1], points[-1] - ARROW * heading
    head = [tip, base + 0.45j * ARROW * heading, base - 0.45j * ARROW * heading]
    shaft = line(_rounded(points if headless else [*points[:-1], base]), colour, width, dash)
    return shaft if headless else shaft | {"head": "M" + "L".join(map(xy, head)) + "Z"}


def _rounded(points: Sequence[complex]) -> str:
    """A path through the points, with its corners eased."""
    path = f"M{xy(points[0])}"
    for (before, corner), (_, after) in pairwise(pairwise(points)):
        enter, leave = (
            corner + (end - corner) * min(0.5, CORNER_RADIUS / max(abs(end - corner), 1e-9))
            for end in (before, after)
        )
        path += f"L{xy(enter)}Q{xy(corner)} {xy(leave)}"
    return f"{path}L{xy(points[-1])}"


def xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
