"""Shares as bars and dots, a row for each."""

from collections.abc import Sequence

from handrail.model.language import t
from handrail.model.wording import percent, visible
from handrail.report.cells import share_text
from handrail.report.charts.chart_parts import (
    Rows,
    colour_scale,
    layer,
    named_rows,
    share_axis,
    share_row,
    value_labels,
)
from handrail.report.content import Spec
from handrail.report.style import BLUE, INK, MUTED, PALE_BLUE
from handrail.stats.diagnosis import Shift
from handrail.stats.shares import Share


def share_bars(shares: Sequence[tuple[str, Share]], axis: str) -> Spec:
    """A bar and an interval for each share."""
    rows = [share_row(share) for _, share in shares]
    top = max(row["high"] for row in rows)
    layers = [
        layer("bar", {"color": PALE_BLUE, "size": 15}, x=share_axis("share", axis, top)),
        layer("rule", {"color": INK, "strokeWidth": 1.2}, x="low", x2={"field": "high"}),
        value_labels("high"),
    ]
    return named_rows([name for name, _ in shares], rows, layers)


def coverage_bars(dimensions: Sequence[tuple[str, Share | None, Share]]) -> Spec:
    """For each dimension, its share in the texts over its share in any source."""
    colours = {t("In the texts"): BLUE, t("Only in other columns"): PALE_BLUE}
    rows: Rows = []
    for _, texts, anywhere in dimensions:
        parts = [share_text(texts or anywhere)]
        if texts and anywhere.count > texts.count:
            parts.append(t("{anywhere} with columns", anywhere=share_text(anywhere)))
        shares = {"texts": texts.share if texts else 0, "anywhere": anywhere.share}
        rows.append({**shares, "value": t(", ").join(parts)})
    two_sources = any(row["anywhere"] > row["texts"] for row in rows)
    axis = share_axis("anywhere", t("Share of reports that say anything about it"), 1)
    colour = colour_scale(colours)
    colour |= {} if two_sources else {"legend": None}
    texts_name, columns_name = colours
    layers = [
        layer("bar", {"size": 15}, x=axis, color={**colour, "datum": columns_name}),
        layer("bar", {"size": 15}, x="texts", color={**colour, "datum": texts_name}),
        value_labels("anywhere"),
    ]
    return named_rows([title for title, *_ in dimensions], rows, layers)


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
    axis = share_axis("posterior", t("Share with the factor"), max(r["end"] for r in rows))
    fill = colour_scale({before: "white", after: BLUE})
    ring = {"stroke": MUTED, "strokeWidth": 1.3, "size": 90, "opacity": 1}
    dot = {"stroke": None, "size": 50, "opacity": 1}
    layers = [
        layer("point", ring, x="baseline", fill={**fill, "datum": visible(before)}),
        layer("rule", {"color": BLUE, "strokeWidth": 1.5}, x="low", x2={"field": "high"}),
        layer("point", dot, x=axis, fill={**fill, "datum": visible(after)}),
        value_labels("end"),
    ]
    return named_rows([name for name, _ in shifts], rows, layers)
