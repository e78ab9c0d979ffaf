"""Charts of shares, as Vega-Lite specifications. Users' words enter them only as data."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from handrail.analysis.diagnosis import Shift
from handrail.analysis.shares import Share
from handrail.model.wording import percent, visible
from handrail.report.cells import share_text
from handrail.report.content import Spec
from handrail.report.style import BLUE, FAINT, FONT, FONT_SIZE, INK, MUTED, PALE_BLUE, wrap

LABEL_WIDTH = 380
PLOT_WIDTH = 440
LINE_HEIGHT = 14

Rows = list[dict[str, Any]]
_ROW = {"field": "row", "type": "ordinal", "axis": None}


def _chart(**parts: Any) -> Spec:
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


def _layer(mark: str, look: Mapping[str, Any], **encoding: Any) -> dict[str, Any]:
    """A mark whose channels are given as field names, or in full."""
    channels = {
        channel: {"field": given, "type": "quantitative"} if isinstance(given, str) else given
        for channel, given in encoding.items()
    }
    return {"mark": {"type": mark, **look}, "encoding": channels}


def _share_axis(field: str, title: str, top: float, grid: bool = False) -> dict[str, Any]:
    return {
        "field": field,
        "type": "quantitative",
        "scale": {"domain": [0, min(max(top, 0.01), 1)], "nice": True},
        "axis": {"format": "~%", "title": visible(title), "tickCount": 5, "grid": grid},
    }


def _value_labels(x: str) -> dict[str, Any]:
    look = {"align": "left", "dx": 9, "fontSize": 12}
    return _layer("text", look, x=x, text={"field": "value"})


def _colours(colours: Mapping[str, str]) -> dict[str, Any]:
    scale = {"domain": [visible(name) for name in colours], "range": list(colours.values())}
    return {"type": "nominal", "scale": scale}


def _row_height(labels: Sequence[Sequence[str]]) -> dict[str, int]:
    """Enough for the two neighbours with the most lines between them."""
    lines = [1, *map(len, labels), 1]
    return {"step": max(25, 7 + LINE_HEIGHT * max(map(sum, pairwise(lines))) // 2)}


def _named_rows(names: Sequence[str], rows: Rows, layers: list[dict[str, Any]]) -> Spec:
    """A row per name, with the name at its left."""
    labels = [wrap(name, LABEL_WIDTH) for name in names]
    rows = [
        {**row, "row": position, "label": label, "lift": (len(label) - 1) * LINE_HEIGHT / 2}
        for position, (row, label) in enumerate(zip(rows, labels, strict=True))
    ]
    look = {"align": "right", "dx": -10, "dy": {"expr": "-datum.lift"}}
    return _chart(
        data={"values": rows},
        width=PLOT_WIDTH,
        height=_row_height(labels),
        encoding={"y": _ROW},
        layer=[*layers, _layer("text", look, x={"value": 0}, text={"field": "label"})],
    )


def _share_row(share: Share) -> dict[str, Any]:
    low, high = share.interval
    return {"share": share.share or 0, "low": low, "high": high, "value": share_text(share)}


def _bar_layers(rows: Rows, axis: str) -> list[dict[str, Any]]:
    top = max(row["high"] for row in rows)
    return [
        _layer("bar", {"color": PALE_BLUE, "size": 15}, x=_share_axis("share", axis, top)),
        _layer("rule", {"color": INK, "strokeWidth": 1.2}, x="low", x2={"field": "high"}),
        _value_labels("high"),
    ]


def share_bars(shares: Sequence[tuple[str, Share]], axis: str) -> Spec:
    """A bar and an interval for each share."""
    rows = [_share_row(share) for _, share in shares]
    return _named_rows([name for name, _ in shares], rows, _bar_layers(rows, axis))


def coverage_bars(dimensions: Sequence[tuple[str, Share | None, Share]]) -> Spec:
    """For each dimension, its share in the texts over its share in any source."""
    colours = {"In the texts": BLUE, "Only in other columns": PALE_BLUE}
    rows: Rows = []
    for _, texts, anywhere in dimensions:
        parts = [share_text(texts)] if texts else []
        if not texts or anywhere.count > texts.count:
            parts.append(f"{share_text(anywhere)} with columns" if texts else share_text(anywhere))
        shares = {"texts": texts.share if texts else 0, "anywhere": anywhere.share}
        rows.append({**shares, "value": ", ".join(parts)})
    two_sources = any(row["anywhere"] > row["texts"] for row in rows)
    axis = _share_axis("anywhere", "Share of reports that say anything about it", 1)
    colour = _colours(colours)
    colour |= {} if two_sources else {"legend": None}
    texts_name, columns_name = colours
    layers = [
        _layer("bar", {"size": 15}, x=axis, color={**colour, "datum": columns_name}),
        _layer("bar", {"size": 15}, x="texts", color={**colour, "datum": texts_name}),
        _value_labels("anywhere"),
    ]
    return _named_rows([title for title, *_ in dimensions], rows, layers)


def shift_dots(shifts: Sequence[tuple[str, Shift]], before: str, after: str) -> Spec:
    """For each factor, a ring at the baseline and a dot with an interval at the posterior."""
    rows: Rows = [
        {
            "baseline": shift.baseline,
            "posterior": shift.posterior,
            "low": shift.posterior_interval[0],
            "high": shift.posterior_interval[1],
            "end": max(shift.baseline, shift.posterior, shift.posterior_interval[1]),
            "value": f"{percent(shift.baseline)} → {percent(shift.posterior)}",
        }
        for _, shift in shifts
    ]
    axis = _share_axis(
        "posterior", "Share of accidents with the factor", max(r["end"] for r in rows)
    )
    fill = _colours({before: "white", after: BLUE})
    ring = {"stroke": MUTED, "strokeWidth": 1.3, "size": 90, "opacity": 1}
    dot = {"stroke": None, "size": 50, "opacity": 1}
    layers = [
        _layer("point", ring, x="baseline", fill={**fill, "datum": visible(before)}),
        _layer("rule", {"color": BLUE, "strokeWidth": 1.5}, x="low", x2={"field": "high"}),
        _layer("point", dot, x=axis, fill={**fill, "datum": visible(after)}),
        _value_labels("end"),
    ]
    return _named_rows([name for name, _ in shifts], rows, layers)


def yearly_shares(by_year: Mapping[str, Share], axis: str) -> Spec:
    rows = [{**_share_row(share), "year": int(year)} for year, share in by_year.items()]
    first, last = rows[0]["year"], rows[-1]["year"]
    years = {
        "field": "year",
        "type": "quantitative",
        "scale": {"domain": [first - 0.7, last + 0.7], "nice": False},
        "axis": {"format": "d", "title": None, "grid": False, "tickMinStep": 1},
    }
    return _chart(
        data={"values": rows},
        width=720,
        height=200,
        encoding={"x": years},
        layer=[
            _layer("rule", {"color": PALE_BLUE, "strokeWidth": 3}, y="low", y2={"field": "high"}),
            _layer(
                "circle",
                {"color": BLUE, "size": 50, "opacity": 1},
                y=_share_axis("share", axis, 1, grid=True),
            ),
        ],
    )


def discovery_curve(curve: Sequence[tuple[int, int]], split: int, axis: str) -> Spec:
    """How many were found after so many reports, with a line where the first part ends."""
    reports = {"field": "reports", "type": "quantitative", "scale": {"nice": False}}
    x = {**reports, "axis": {"title": "Reports read", "grid": False, "tickCount": 8}}
    y = {"field": "found", "type": "quantitative", "axis": {"title": axis, "tickCount": 5}}
    return _chart(
        width=720,
        height=200,
        layer=[
            {
                "data": {"values": [{"reports": read, "found": found} for read, found in curve]},
                **_layer("line", {"color": BLUE}, x=x, y=y),
            },
            {
                "data": {"values": [{"reports": split}]},
                **_layer("rule", {"color": MUTED, "strokeDash": [4, 3]}, x=reports),
            },
        ],
    )


def scenario_matrix(
    factors: Sequence[str], scenarios: Sequence[tuple[Sequence[str], Share]], axis: str
) -> Spec:
    """A column per scenario: its share as a bar, above dots that mark its factors."""
    column = {"field": "rank", "type": "ordinal", "axis": None}
    width = {"step": 44}
    bars: Rows = [
        {**_share_row(share), "rank": rank} for rank, (_, share) in enumerate(scenarios, 1)
    ]
    labels = [wrap(name, LABEL_WIDTH - 40) for name in factors]
    dots = [
        {"rank": rank, "row": row, "has": name in present}
        for rank, (present, _) in enumerate(scenarios, 1)
        for row, name in enumerate(factors)
    ]
    names = [
        {"row": row, "label": label, "lift": (len(label) - 1) * LINE_HEIGHT / 2}
        for row, label in enumerate(labels)
    ]
    found = {"values": [dot for dot in dots if dot["has"]]}
    height = _share_axis("share", axis, max(bar["high"] for bar in bars))
    label_look = {"align": "right", "dx": -10, "dy": {"expr": "-datum.lift"}}
    ranks = {**column, "axis": {"title": "Scenario", "labelAngle": 0}}
    return _chart(
        spacing=6,
        vconcat=[
            {
                "data": {"values": bars},
                "width": width,
                "height": 190,
                "encoding": {"x": column},
                "layer": [
                    _layer("bar", {"color": PALE_BLUE, "size": 24}, y=height),
                    _layer("rule", {"color": INK}, y="low", y2={"field": "high"}),
                    _layer("text", {"dy": -9, "fontSize": 12}, y="high", text={"field": "value"}),
                ],
            },
            {
                "data": {"values": dots},
                "width": width,
                "height": _row_height(labels),
                "encoding": {"y": _ROW},
                "layer": [
                    _layer("circle", {"color": FAINT, "size": 120, "opacity": 1}, x=ranks),
                    {
                        "data": found,
                        **_layer("line", {"color": BLUE}, x=ranks, detail={"field": "rank"}),
                    },
                    {
                        "data": found,
                        **_layer("circle", {"color": BLUE, "size": 150, "opacity": 1}, x=ranks),
                    },
                    {
                        "data": {"values": names},
                        **_layer("text", label_look, x={"value": 0}, text={"field": "label"}),
                    },
                ],
            },
        ],
    )
