"""The scenario map: a column for each scenario, with its count above dots for its factors."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from handrail.model.language import t
from handrail.model.wording import visible
from handrail.report.charts.chart_parts import LINE_HEIGHT, Rows, chart, layer
from handrail.report.content import Spec
from handrail.report.selections import Selection, opening
from handrail.report.style import BLUE, FAINT, INK, MUTED, ORANGE, PALE_BLUE, text_width, wrap

BAND_COLUMNS = 32
WIDTH, LABEL_WIDTH, WIDEST_STEP, TALLEST_BAR = 856, 264, 36, 120
STRIPE, GREY = "#f3f5f7", "#8d97a2"


class Column(NamedTuple):
    factors: Sequence[str]
    count_all: int
    count_outcome: int
    reports: Selection | None = None


def scenario_map(
    factors: Sequence[str], columns: Sequence[Column], silent: str, legend: Sequence[str]
) -> Spec:
    """The columns in bands, with one scale for all bars, laid out in pixels from the top left.

    A last column, labelled `silent`, has none of the factors. `legend` names the whole bar and,
    if there is an outcome, its dark part.
    """
    marks: dict[str, Rows] = {kind: [] for kind in ("box", "link", "dot", "name", "number")}
    _draw_legend(marks, legend, unseen=any(not column.count_all for column in columns))
    labels = [wrap(name, LABEL_WIDTH) for name in factors]
    edges = [0, *accumulate(LINE_HEIGHT * len(label) + 2 for label in labels)]
    step = min(WIDEST_STEP, (WIDTH - LABEL_WIDTH) / min(BAND_COLUMNS, len(columns) + 1))
    scale = TALLEST_BAR / max(column.count_all for column in columns)
    bands, top = ceil((len(columns) + 1) / BAND_COLUMNS), 30.0
    for first in range(0, bands * BAND_COLUMNS, BAND_COLUMNS):
        band, last = columns[first : first + BAND_COLUMNS], first + BAND_COLUMNS > len(columns)
        tallest = scale * max((column.count_all for column in band), default=0)
        base = top + tallest + (32 if last else 14)
        right = LABEL_WIDTH + step * (len(band) + last)
        middles = [base + 3 + (edges[row] + edges[row + 1]) / 2 for row in range(len(labels))]
        for row, (label, y) in enumerate(zip(labels, middles, strict=True)):
            if row % 2 == 0:
                _box(marks, 0, right, base + 3 + edges[row], base + 3 + edges[row + 1], STRIPE)
            _name(marks, label, LABEL_WIDTH - 6, y - (len(label) - 1) * LINE_HEIGHT / 2)
        foot = base + edges[-1] + 12
        if tallest:
            _name(marks, t("Scenario"), LABEL_WIDTH - 6, foot, MUTED)
        for place, column in enumerate(band):
            x = LABEL_WIDTH + step * (place + 0.5)
            _draw_dots(marks, x, dict(zip(factors, middles, strict=True)), column)
            if column.count_all:
                _draw_bar(marks, x, base, 0.36 * step, scale, column)
                marks["number"].append({"x": x, "y": foot, "text": first + place + 1, "ink": MUTED})
        if last:
            x = right - step / 2
            marks["dot"] += [_speck(x, y, ORANGE) for y in middles]
            marks["link"].append({"x": x, "y": top + 14, "y2": base + 2, "ink": ORANGE})
            _name(marks, visible(silent), max(x + 6, text_width(silent)), top + 6, ORANGE)
        top = foot + 18
    return chart(width=WIDTH, height=top - 10, layer=_layers(marks))


def _box(
    marks: dict[str, Rows],
    x: float,
    x2: float,
    y: float,
    y2: float,
    fill: str,
    reports: Selection | None = None,
) -> None:
    marks["box"].append(opening({"x": x, "x2": x2, "y": y, "y2": y2, "fill": fill}, reports))


def _name(
    marks: dict[str, Rows],
    text: str | list[str],
    x: float,
    y: float,
    ink: str = INK,
    align: str = "right",
) -> None:
    marks["name"].append({"x": x, "y": y, "text": text, "ink": ink, "align": align})


def _draw_legend(marks: dict[str, Rows], legend: Sequence[str], unseen: bool) -> None:
    x = 0.0
    for text, fill in zip(legend, (PALE_BLUE, BLUE), strict=False):
        _box(marks, x, x + 11, 2, 13, fill)
        _name(marks, visible(text), x + 16, 8, MUTED, "left")
        x += text_width(text) + 28
    keys = [
        (t("Factor present"), BLUE, BLUE),
        (t("Factor present, in a combination never seen"), "white", GREY),
    ]
    for text, fill, ink in keys[: 1 + unseen]:
        marks["dot"].append({"x": x + 5, "y": 8, "fill": fill, "ink": ink})
        _name(marks, text, x + 16, 8, MUTED, "left")
        x += text_width(text) + 28


def _draw_dots(marks: dict[str, Rows], x: float, rows: dict[str, float], column: Column) -> None:
    fill, ink = (BLUE, BLUE) if column.count_all else ("white", GREY)
    heights = [rows[name] for name in column.factors]
    marks["link"].append({"x": x, "y": min(heights), "y2": max(heights), "ink": ink})
    reports = column.reports if column.count_all else None
    marks["dot"] += [opening({"x": x, "y": y, "fill": fill, "ink": ink}, reports) for y in heights]
    if column.count_all:
        off_the_link = [y for y in rows.values() if not min(heights) <= y <= max(heights)]
        marks["dot"] += [_speck(x, y, FAINT) for y in off_the_link]


def _speck(x: float, y: float, colour: str) -> dict[str, Any]:
    """Marks an absent factor."""
    return {"x": x, "y": y, "fill": colour, "ink": colour, "size": 9}


def _draw_bar(
    marks: dict[str, Rows], x: float, base: float, half: float, scale: float, column: Column
) -> None:
    count = column.count_all
    _box(marks, x - half, x + half, base - scale * count, base, PALE_BLUE, column.reports)
    if column.count_outcome:
        _box(
            marks,
            x - half,
            x + half,
            base - scale * column.count_outcome,
            base,
            BLUE,
            column.reports,
        )
    # A narrow column has room for three digits.
    short = f"{count / 1000:.{int(count < 9950)}f}k" if count > 999 else str(count)
    number = {"x": x, "y": base - scale * count - 6, "text": short, "ink": INK}
    marks["number"].append(opening(number, column.reports))


def _layers(marks: dict[str, Rows]) -> list[dict[str, Any]]:
    def given(field: str) -> dict[str, str]:
        return {"expr": f"datum.{field}"}

    place = {
        axis: {"field": axis, "type": "quantitative", "scale": None, "axis": None} for axis in "xy"
    }
    x2, y2, text = {"field": "x2"}, {"field": "y2"}, {"field": "text"}
    dot = {"fill": given("fill"), "stroke": given("ink"), "strokeWidth": 1, "opacity": 1}
    words = {"color": given("ink"), "baseline": "middle"}
    layers = {
        "box": layer("rect", {"fill": given("fill")}, **place, x2=x2, y2=y2),
        "link": layer("rule", {"color": given("ink")}, **place, y2=y2),
        "dot": layer("point", {**dot, "size": {"expr": "datum.size || 80"}}, **place),
        "name": layer(
            "text", {**words, "fontSize": 12, "align": given("align")}, **place, text=text
        ),
        "number": layer("text", {**words, "fontSize": 10}, **place, text=text),
    }
    return [{"data": {"values": marks[kind]}, **drawn} for kind, drawn in layers.items()]
