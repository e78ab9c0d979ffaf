"""The report's own sections, shown in a page."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from importlib.resources import files
from urllib.parse import urlencode

from nicegui import ui

from handrail.analyses.results import Results
from handrail.authoring.settings.wording import by_labels
from handrail.model.language import language, t
from handrail.model.wording import node_label
from handrail.report.chart_library import DrawingFailed
from handrail.report.content import (
    Block,
    Caution,
    Figure,
    Paragraph,
    Points,
    Report,
    Row,
    Section,
    Table,
)
from handrail.report.figure_files import Drawing
from handrail.report.html import render_sections
from handrail.report.linked_figures import linked_svg
from handrail.report.selections import MODELLED, Selection
from handrail.workbench.controls import PAGE_WIDTH, add_files
from handrail.workbench.tab import Tab

FIGURES_KEPT = 64
NAMED_IN_TITLES = ("factor", "any", "cause", "effect", "column", "period", "report")


def add_styles() -> None:
    """Apply the report's CSS inside `.paper` only, and reset the workbench's CSS there."""
    css = files("handrail.report").joinpath("templates/report.css").read_text("utf-8")
    own = css.partition("@page")[0].replace(":root {", "& {").replace("\nbody", "\n&")
    ui.add_css(
        ".paper :where(:not(svg, svg *)) { all: revert; }"
        f".paper {{ {own} }}"
        # Figures and tables have their numbers only where the whole report can be reached.
        ".paper:not(.numbered) h3 > span { display: none; }"
        "div.paper { width: 100%; padding: 0; font-size: 16px; }"
        ".paper section:first-child h2 { margin-top: 0; padding-top: 0; border: 0; }"
        ".paper figure, .paper .table { margin: 16px 0; }"
    )
    add_files("handrail.workbench", "sections.css")


def paper(html: str = "") -> ui.html:
    """An element for the HTML of `rendered`, whose template has already escaped users' text."""
    return ui.html(html, sanitize=False).classes("paper")


def explore_address(selection: Selection) -> str:
    return f"/explore?{urlencode(selection)}".removesuffix("?")


def link_to_reports(selection: Selection) -> dict[str, str]:
    named = ", ".join(value for key, value in selection if key in NAMED_IN_TITLES)
    title = t(
        "Open the reports from which this was learned"
        if MODELLED[0] in selection
        else "Open the reports"
    )
    title = t("{node}: {state}", node=title, state=named) if named else title
    return {"href": explore_address(selection), "title": title}


@lru_cache(maxsize=FIGURES_KEPT)
def _svg(spec: str, titled_in: str) -> str:
    return linked_svg(json.loads(spec), link_to_reports)


def _drawn(spec: str) -> Drawing:
    try:
        return Drawing("", _svg(spec, language()))
    except DrawingFailed as error:
        return Drawing("", "", failure=str(error))


def section_address(anchor: str) -> str:
    return f"/report?{urlencode({'show': anchor})}"


def _as_shown(block: Block) -> Block:
    """Where the report's files name a key of the study file, a page names its control."""
    match block:
        case Caution():
            return replace(block, text=by_labels(block.text), remedy=by_labels(block.remedy))
        case Paragraph():
            return replace(block, text=by_labels(block.text))
        case Points():
            return Points([replace(one, text=by_labels(one.text)) for one in block.points])
        case Table():
            return replace(block, rows=[_named(row) for row in block.rows])
    return block


def _named(row: Row) -> Row:
    """The bins of a number, and "(failed)", are stored in the study's language."""
    first = row.cell(0)
    if not first.text.endswith(")") and ": " not in first.text:
        return row  # It may be a value of a column, such as "fatal".
    return replace(row, cells=[replace(first, text=node_label(first.text)), *row.cells[1:]])


async def rendered(sections: Sequence[Section], whole: Report | None = None) -> str:
    """Their numbers link to their reports. With the `whole` report, findings link to its tables."""
    sections = [replace(one, blocks=list(map(_as_shown, one.blocks))) for one in sections]
    blocks = (block for section in sections for block in section.blocks)
    specs = [json.dumps(block.spec) for block in blocks if isinstance(block, Figure)]
    drawings = [await asyncio.to_thread(_drawn, spec) for spec in specs]
    return await asyncio.to_thread(
        render_sections, sections, drawings, link_to_reports, whole, section_address
    )


async def show(*sections: Section) -> None:
    add_styles()
    paper(await rendered(sections))


def study_results(tab: Tab) -> Results | None:
    """The results of a report study. For a panel study, shows a notice and returns None."""
    if isinstance(tab.workspace.results, Results):
        return tab.workspace.results
    explain(
        t(
            "This study follows sites through time, and all its results are under Findings. "
            "This page needs a study of accident reports, which you can start under Studies."
        )
    )
    return None


def explain(text: str) -> None:
    """Say why a page is empty."""
    ui.label(text).classes("max-w-3xl mx-auto text-base").props("id=explanation")


def say_if_stale(tab: Tab, width: str = PAGE_WIDTH) -> None:
    """The page shows the last run, also when the study has changed since."""
    words = t(
        "The study, its reports or its codes have changed since the last run. This page shows "
        "them as they were then. Press Run to bring it up to date."
    )
    note = ui.label(words).classes(f"{width} bench-caution").props("id=stale role=status")
    note.visible = tab.workspace.stale
    ui.timer(1, lambda: note.set_visibility(tab.workspace.stale))
