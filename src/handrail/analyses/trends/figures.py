"""Small multiples: a panel for each quantity, with a dot and an interval for each period."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from handrail.analyses.trends.results import Trend, TrendResults
from handrail.analyses.trends.wording import followed, verdict_text
from handrail.report.charts.chart_parts import chart, layer, number_axis
from handrail.report.content import Spec
from handrail.report.selections import Selection, during, opening
from handrail.report.style import BLUE, INK, MUTED, ORANGE, wrap
from handrail.stats.shares import Interval
from handrail.stats.trends import Verdict

COLUMNS, WIDTH, HEIGHT = 3, 190, 100
_COLOURS = {Verdict.RISES: ORANGE, Verdict.FALLS: BLUE}
_MOST_TICKS = 4


@dataclass(frozen=True)
class Panel:
    name: str
    verdict: Verdict | None
    points: Mapping[str, tuple[float, Interval]]
    """By period."""
    reports: Selection | None = None
    """Of all periods."""


def share_panels(found: TrendResults, rows: Sequence[Trend]) -> Spec:
    panels = [
        Panel(
            row.name,
            row.verdict,
            {
                period: (one.share, one.interval)
                for period, one in zip(found.periods, row.by_period, strict=True)
                if one.share is not None
            },
            followed(row),
        )
        for row in rows
    ]
    return small_multiples(panels, "~%")


def small_multiples(panels: Sequence[Panel], form: str) -> Spec:
    """`form` is the format of the values. A panel that stands alone is drawn twice as wide."""
    width = WIDTH if panels[1:] else 2 * WIDTH
    drawn = [_panel(one, form, width) for one in panels]
    return chart(concat=drawn, columns=COLUMNS, spacing=22)


def _panel(panel: Panel, form: str, width: int) -> dict[str, Any]:
    periods = [pd.Period(name) for name in panel.points]
    every = [str(one) for one in pd.period_range(periods[0], periods[-1])]
    rows = [
        opening(
            {"period": period, "value": value, "low": low, "high": high},
            None if panel.reports is None else panel.reports + during(period),
        )
        for period, (value, (low, high)) in panel.points.items()
    ]
    ticks = every[:: -(-len(every) // (_MOST_TICKS if len(every[0]) == 4 else _MOST_TICKS - 1))]
    axis = {"title": None, "labelAngle": 0, "values": ticks}
    x = {"field": "period", "type": "ordinal", "scale": {"domain": every}, "axis": axis}
    colour = _COLOURS.get(panel.verdict or Verdict.NONE, MUTED)
    title = {
        "text": wrap(panel.name, width + 20),
        "subtitle": wrap(verdict_text(panel.verdict), width + 30) if panel.verdict else [],
        "anchor": "start",
        "fontSize": 12,
        "subtitleFontSize": 12,
        "color": INK,
        "subtitleColor": colour,
    }
    bar = {"color": colour, "strokeWidth": 2, "opacity": 0.3}
    y = number_axis("value", None, format=form, tickCount=3)
    return {
        "title": title,
        "data": {"values": rows},
        "width": width,
        "height": HEIGHT * (3 if width > WIDTH else 2) // 2,
        "encoding": {"x": x},
        "layer": [
            layer("rule", bar, y="low", y2={"field": "high"}),
            layer("circle", {"color": colour, "size": 30, "opacity": 1}, y=y),
        ],
    }
