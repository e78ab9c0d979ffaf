"""The parts that Vega-Lite charts are built from."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from handrail.model.wording import visible
from handrail.report.cells import share_text
from handrail.report.content import Spec
from handrail.report.selections import Selection, opening
from handrail.report.style import FAINT, FONT, FONT_SIZE, INK, MUTED, wrap
from handrail.stats.shares import Share

LABEL_WIDTH = 380
PLOT_WIDTH = 440
LINE_HEIGHT = 14

Rows = list[dict[str, Any]]
_ROW = {"field": "row", "type": "ordinal", "axis": None}


def chart(**parts: Any) -> Spec:
    text = {"labelFontSize": 12, "labelColor": MUTED, "titleFontSize": 12, "titleColor": MUTED}
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v6.json",
        "background": "white",
        "config": {
            "font": FONT,
            "aria": False,
            "view": {"stroke": None},
            "axis": {
                **text,
                "titleFontWeight": "normal",
                "titlePadding": 8,
                "labelPadding": 6,
                "gridColor": FAINT,
                "domain": False,
                "tickColor": FAINT,
            },
            "legend": {**text, "orient": "top", "title": None, "labelLimit": 0},
            "text": {"fontSize": FONT_SIZE, "color": INK, "lineHeight": LINE_HEIGHT},
        },
        **parts,
    }


def layer(mark: str, look: Mapping[str, Any], **encoding: Any) -> dict[str, Any]:
    """A mark whose channels are given as field names, or in full."""
    channels = {
        channel: {"field": given, "type": "quantitative"} if isinstance(given, str) else given
        for channel, given in encoding.items()
    }
    return {"mark": {"type": mark, **look}, "encoding": channels}


def number_axis(
    field: str, title: str | None, scale: Mapping[str, Any] | None = None, **look: Any
) -> dict[str, Any]:
    """A quantitative channel. `look` holds the further properties of its axis."""
    channel = {"field": field, "type": "quantitative", "axis": {"title": title, **look}}
    return {**channel, "scale": scale} if scale else channel


def share_axis(field: str, title: str, top: float, grid: bool = False) -> dict[str, Any]:
    scale = {"domain": [0, min(max(top, 0.01), 1)], "nice": True}
    return number_axis(field, visible(title), scale, format="~%", tickCount=5, grid=grid)


def grid_line_at(value: float) -> dict[str, Any]:
    """An axis's properties that hide its grid, except at the value that means no difference."""
    return {"gridColor": MUTED, "gridOpacity": {"expr": f"datum.value == {value} ? 0.6 : 0"}}


def value_labels(x: str) -> dict[str, Any]:
    look = {"align": "left", "dx": 9, "fontSize": 12}
    return layer("text", look, x=x, text={"field": "value"})


def colour_scale(colours: Mapping[str, str]) -> dict[str, Any]:
    scale = {"domain": [visible(name) for name in colours], "range": list(colours.values())}
    return {"type": "nominal", "scale": scale}


def row_height(labels: Sequence[Sequence[str]]) -> dict[str, int]:
    """Enough for the two neighbours with the most lines between them."""
    lines = [1, *map(len, labels), 1]
    return {"step": max(25, 7 + LINE_HEIGHT * max(map(sum, pairwise(lines))) // 2)}


def named_rows(names: Sequence[str], rows: Rows, layers: list[dict[str, Any]]) -> Spec:
    """A row per name, with the name at its left."""
    labels = [wrap(name, LABEL_WIDTH) for name in names]
    rows = [
        {**row, "row": position, "label": label, "lift": (len(label) - 1) * LINE_HEIGHT / 2}
        for position, (row, label) in enumerate(zip(rows, labels, strict=True))
    ]
    look = {"align": "right", "dx": -10, "dy": {"expr": "-datum.lift"}}
    return chart(
        data={"values": rows},
        width=PLOT_WIDTH,
        height=row_height(labels),
        encoding={"y": _ROW},
        layer=[*layers, layer("text", look, x={"value": 0}, text={"field": "label"})],
    )


def rows_opening(spec: Spec, reports: Iterable[Selection | None]) -> Spec:
    """A chart of one table of data, in which each row's marks open their reports."""
    rows = [opening(*pair) for pair in zip(spec["data"]["values"], reports, strict=True)]
    return {**spec, "data": {"values": rows}}


def share_row(share: Share) -> dict[str, Any]:
    low, high = share.interval
    return {"share": share.share or 0, "low": low, "high": high, "value": share_text(share)}
