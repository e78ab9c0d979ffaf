"""The forest plot, and the outcome's share in each state of one factor."""

from collections.abc import Sequence

from handrail.analyses.severity.results import StateSeverity
from handrail.model.language import t
from handrail.model.wording import node_label, visible
from handrail.report.cells import ratio_text
from handrail.report.charts.chart_parts import (
    Rows,
    colour_scale,
    grid_line_at,
    layer,
    named_rows,
    number_axis,
    value_labels,
)
from handrail.report.charts.shares import share_bars
from handrail.report.content import Spec
from handrail.report.style import BLUE, MUTED, ORANGE
from handrail.study.variables import state_label


def state_bars(rows: Sequence[StateSeverity], outcome: str) -> Spec:
    shares = [(state_label(row.state), row.severe) for row in rows]
    return share_bars(shares, t("Share that were {name}", name=node_label(outcome)))


def forest_plot(states: Sequence[tuple[str, StateSeverity]]) -> Spec:
    """Each is a reference, or has a ratio."""
    colours = {t("Clearly worse"): ORANGE, t("Clearly milder"): BLUE, t("Not clear"): MUTED}
    worse, milder, unclear = map(visible, colours)
    rows: Rows = []
    for _, state in states:
        if not ((effect := state.effect) and effect.ratio):
            rows.append(
                {"ratio": 1, "low": 1, "high": 1, "verdict": unclear, "value": t("reference")}
            )
            continue
        low, high = effect.ratio.interval
        rows.append(
            {
                "ratio": effect.ratio.value,
                "low": low,
                "high": high,
                "verdict": worse if effect.worse else milder if effect.milder else unclear,
                "value": ratio_text(effect.ratio.value),
            }
        )
    ends = [min(0.8, *(row["low"] for row in rows)), max(1.25, *(row["high"] for row in rows))]
    steps = (1, 1.5, 2, 3, 5, 7) if ends[1] < 10 * ends[0] else (1, 2, 5)
    ticks = [step * 10.0**power for power in range(-4, 5) for step in steps]
    axis = number_axis(
        "ratio",
        t("Severity ratio"),
        {"type": "log", "domain": ends, "nice": False},
        values=[tick for tick in ticks if ends[0] <= tick <= ends[1]],
        format="~g",
        **grid_line_at(1),
    )
    colour = {**colour_scale(colours), "field": "verdict"}
    layers = [
        layer("point", {"filled": True, "size": 60, "opacity": 1}, x=axis, color=colour),
        layer("rule", {"strokeWidth": 1.5}, x="low", x2={"field": "high"}, color=colour),
        value_labels("high"),
    ]
    return named_rows([name for name, _ in states], rows, layers)
