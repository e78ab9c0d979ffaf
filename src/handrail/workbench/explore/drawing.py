"""The Explore page as HTML, which a browser draws far sooner than as many separate controls."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from handrail.analyses.differences.section import points_cell
from handrail.analyses.links.figures import chain_figure
from handrail.exploring.alike import Likeness
from handrail.exploring.comparing import FALSE_DISCOVERY, Comparison
from handrail.exploring.explorer import Explorer
from handrail.exploring.filtering import Selected, select
from handrail.exploring.listing import PAGE_SIZE, entries, page_count
from handrail.exploring.reading import chain_of, view_report
from handrail.exploring.shares import by_change, column_bars, factor_bars
from handrail.model.language import language, t
from handrail.model.wording import counted, node_label, percent, quoted, visible
from handrail.report import cells
from handrail.report.chart_library import DrawingFailed
from handrail.report.figure_files import figure_svg
from handrail.report.html import pages_of
from handrail.report.selections import EVERY_RECORD, MODELLED, Selection, having
from handrail.study.variables import state_label
from handrail.workbench.explore.address import Address

_WORDING = {
    "t": t,
    "counted": counted,
    "percent": percent,
    "quoted": quoted,
    "cells": cells,
    "points_cell": points_cell,
    "node_label": node_label,
    "state_label": state_label,
    "having": having,
    "EVERY_RECORD": EVERY_RECORD,
}


@dataclass(frozen=True)
class Drawn:
    address: Address
    """As it was understood."""
    selected: Selected
    html: str
    later: Callable[[], str] | None = None
    """Draws the part that takes longer, to stand in the element with the id "later"."""


def _html(template: str, **values: Any) -> str:
    page = pages_of("handrail.workbench.explore").get_template(f"{template}.html")
    return visible(page.render(_WORDING | values, gap="" if language() == "zh" else " "))


def draw_filters(explorer: Explorer) -> str:
    groups: dict[str, list[Any]] = {}
    for item in explorer.items:
        groups.setdefault(explorer.heading_of(item) or t("Outcome"), []).append(item)
    years = sorted(set(explorer.years.tolist()) - {0})
    return _html("filters", explorer=explorer, groups=groups, years=years)


def draw(explorer: Explorer, likeness: Likeness, address: Address) -> Drawn:
    selected = select(explorer, address.selection + MODELLED * address.modelled)
    kept = select(explorer, address.kept) if address.kept else None
    page = min(address.page, page_count(selected))
    compare = address.compare and bool(kept or selected.conditions)
    address = replace(address, selection=selected.selection, page=page, compare=compare)
    html = partial(_html, explorer=explorer, address=address, selected=selected, kept=kept)
    drawn = partial(Drawn, address, selected)
    if address.report and address.report not in explorer.rows:
        fault = t("These results have no report “{name}”.", name=address.report)
        return drawn(html("faults", faults=[fault]))
    if faults := [fault.message for one in (selected, kept) if one for fault in one.faults]:
        return drawn(html("faults", faults=faults))
    if address.report:
        view, row = view_report(selected, address.report), explorer.rows[address.report]
        return drawn(
            html("report", view=view, page=(view.place or 0) // PAGE_SIZE + 1),
            lambda: html("alike", alike=likeness.most_like(row), chain=_chain(explorer, row)),
        )
    if address.compare:
        pair = Comparison(kept, selected) if kept else Comparison(selected)

        def tested() -> str:
            return html("differences", pair=pair, tested=pair.tested(), rate=FALSE_DISCOVERY)

        return drawn(html("comparison", pair=pair), tested if pair.possible else None)
    factors = factor_bars(selected)
    return drawn(
        html(
            "list",
            factors=by_change(factors) if address.by_change else factors,
            columns=list(column_bars(selected)),
            entries=list(entries(selected, page)),
            pages=page_count(selected),
            narrowed=partial(_narrowed, address, selected),
        )
    )


def _narrowed(address: Address, selected: Selected, more: Selection) -> str:
    """One of several alternatives, such as a year of a period, takes the place of them all."""
    others = (one.pairs for one in selected.conditions if more[0] not in one.pairs)
    kept = tuple(pair for pairs in others for pair in pairs)
    return address.selecting(kept + more + EVERY_RECORD * selected.has_controls)


def _chain(explorer: Explorer, row: int) -> dict[str, str] | None:
    """Its figure, and the same in words. None where the study reads no links."""
    if (chain := chain_of(explorer, row)) is None:
        return None
    steps = [step.words or " + ".join(step.factors) or "…" for step in chain.steps]
    words = t("; ").join(f"{steps[cause]} → {steps[effect]}" for cause, effect in chain.arrows)
    try:
        return {"words": words, "svg": figure_svg(chain_figure(chain)) if words else ""}
    except DrawingFailed:
        return {"words": words, "svg": ""}
