"""Curves over slices."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Any

from handrail.analyses.time.results import Course, TimeResults
from handrail.model.language import t
from handrail.model.wording import visible
from handrail.report.charts.chart_parts import Rows, chart, colour_scale, layer, number_axis
from handrail.report.content import Spec
from handrail.report.style import BLUE, INK, MUTED, ORANGE, PALE_BLUE, wrap

# Okabe and Ito's colours, which stay distinct in colour blindness.
PLAN_COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
MOST_TICKS = 12


def _x(labels: Sequence[str], title: str | None, ticks: int) -> dict[str, Any]:
    step = ceil(len(labels) / max(1, ticks // (2 if len(labels[0]) > 3 else 1)))
    scale = {"domain": [0, len(labels) - 1], "nice": False}
    values = list(range(0, len(labels), step))
    # The labels are dates or numbers that handrail wrote, never a user's words.
    lookup = f"{list(labels)}[datum.value]"
    return number_axis("slice", title, scale, grid=False, values=values, labelExpr=lookup)


def _y(title: str | None, values: Sequence[float]) -> dict[str, Any]:
    domain = [floor(min(values) * 20) / 20, min(ceil(max(values) * 20 + 1e-9) / 20, 1)]
    scale = {"domain": domain, "nice": False, "zero": False}
    return number_axis("curve", title, scale, format="~%", tickCount=5)


def _events(events: Mapping[int, str], labelled: bool) -> list[dict[str, Any]]:
    data = {"values": [{"slice": number, "mark": mark} for number, mark in events.items()]}
    rule = layer("rule", {"color": ORANGE, "opacity": 0.6}, x="slice")
    look = {"color": ORANGE, "dy": -8, "fontSize": 12}
    mark = layer("text", look, x="slice", y={"value": 0}, text={"field": "mark"})
    return [{"data": data, **one} for one in ([rule, mark] if labelled else [rule]) if events]


def _rows(time: TimeResults, node: str) -> Rows:
    rules = list(zip(*(curves[node] for curves in time.by_rule.values()), strict=True))
    return [
        {
            "slice": number,
            "curve": value,
            "calm": time.undisturbed[node][number],
            "low": min(rules[number]),
            "high": max(rules[number]),
        }
        for number, value in enumerate(time.by_rule[time.rule][node])
    ]


def resilience_curves(time: TimeResults, events: Mapping[int, str], axis: str) -> Spec:
    """The main node across the page, and the others small beneath it, on one scale."""
    tables = {node: _rows(time, node) for node in time.undisturbed}
    values = [
        row[key] for rows in tables.values() for row in rows for key in ("calm", "low", "high")
    ]

    def panel(node: str, width: int, main: bool, first: bool) -> dict[str, Any]:
        x = _x(time.slices, t(time.every).capitalize() if main else None, MOST_TICKS if main else 4)
        y = _y(axis if main else None, values)
        y["axis"]["labels"] = first
        title = {"text": wrap(node, width), "anchor": "start", "frame": "group", "color": INK}
        return {
            "title": {**title, "fontSize": 14 if main else 13, "offset": 6},
            "data": {"values": tables[node]},
            "width": width,
            "height": 210 if main else 130,
            "layer": [
                layer(
                    "area",
                    {"color": PALE_BLUE, "opacity": 0.6},
                    x=x,
                    y=y | {"field": "low", "stack": None},
                    y2={"field": "high"},
                ),
                layer(
                    "line", {"color": MUTED, "strokeDash": [4, 3], "strokeWidth": 1}, x=x, y="calm"
                ),
                *_events(events, main),
                layer("line", {"color": BLUE, "strokeWidth": 2.5}, x=x, y=y),
            ],
        }

    main, *others = tables
    small = [
        {
            "hconcat": [
                panel(node, 176, False, not column)
                for column, node in enumerate(others[at : at + 4])
            ]
        }
        for at in range(0, len(others), 4)
    ]
    return chart(vconcat=[panel(main, 770, True, True), *small], spacing=24)


def plan_curves(time: TimeResults, courses: Mapping[str, Course], axis: str) -> Spec:
    """One node under each plan. The first is drawn dark, as the one to beat."""
    colours = dict(zip(courses, [INK, *PLAN_COLOURS], strict=False))
    rows = [
        {"slice": number, "curve": value, "plan": visible(name)}
        for name in reversed(colours)
        for number, value in enumerate(courses[name].curve)
    ]
    values = [value for name in colours for value in courses[name].curve]
    colour = {"field": "plan", **colour_scale(colours), "legend": {"columns": 2}}
    lines = layer(
        "line",
        {"strokeWidth": 2.2},
        x=_x(time.slices, t(time.every).capitalize(), MOST_TICKS),
        y=_y(axis, values),
        color=colour,
    )
    return chart(data={"values": rows}, width=770, height=240, **lines)
