"""Bars for events and settings, each with the part that had the outcome."""

from collections.abc import Sequence

from handrail.model.language import t
from handrail.model.wording import node_label, visible
from handrail.report.cells import share_text
from handrail.report.charts.chart_parts import (
    Rows,
    colour_scale,
    layer,
    named_rows,
    share_axis,
    value_labels,
)
from handrail.report.charts.shares import share_bars
from handrail.report.content import Spec
from handrail.report.style import BLUE, PALE_BLUE
from handrail.study.results import FactorResult
from handrail.study.variables import state_label


def group_bars(factors: Sequence[FactorResult], outcome: str | None) -> Spec:
    title = t("Share of accidents")
    names = [state_label(row.state) if row.graded else row.name for row in factors]
    if outcome is None:
        return share_bars(list(zip(names, factors, strict=True)), title)
    rows: Rows = []
    for row in factors:
        assert row.outcome is not None
        severe = row.outcome.outcome_share_with
        words = t(
            "{share} ({severe} {outcome})",
            share=share_text(row),
            severe=share_text(severe),
            outcome=node_label(outcome),
        )
        part = severe.count / row.total
        rows.append({"share": row.share, "severe": part, "value": visible(words)})
    others = t("not {outcome}", outcome=node_label(outcome))
    colour = colour_scale({node_label(outcome): BLUE, others: PALE_BLUE})
    axis = share_axis("share", title, max(row["share"] for row in rows))
    layers = [
        layer("bar", {"size": 15}, x=axis, color={**colour, "datum": visible(others)}),
        layer(
            "bar", {"size": 15}, x="severe", color={**colour, "datum": visible(node_label(outcome))}
        ),
        value_labels("share"),
    ]
    return named_rows(names, rows, layers)
