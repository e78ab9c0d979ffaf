"""The report's own sections, shown in a page."""

import asyncio
import json
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

from nicegui import ui

from handrail.analyses.results import Results
from handrail.model.language import t
from handrail.report.chart_library import DrawingFailed
from handrail.report.content import Figure, Section
from handrail.report.figure_files import Drawing, figure_svg
from handrail.report.html import render_sections
from handrail.workbench.tab import Tab

PAPER_WIDTH = "w-full max-w-[920px] mx-auto"
"""The classes that line controls up with the report."""
FIGURES_KEPT = 32


def add_styles() -> None:
    """Apply the report's CSS inside `.paper` only, and reset the workbench's CSS there."""
    css = files("handrail.report").joinpath("templates/report.css").read_text("utf-8")
    own = css.partition("@page")[0].replace(":root {", "& {").replace("\nbody", "\n&")
    ui.add_css(
        ".paper :where(:not(svg, svg *)) { all: revert; }"
        f".paper {{ {own} }}"
        # Figures and tables are numbered by their place in the whole report.
        ".paper h3 > span { display: none; }"
        "div.paper { width: 100%; padding: 0; font-size: 16px; }"
        ".paper section:first-child h2 { margin-top: 0; padding-top: 0; border: 0; }"
        ".paper figure, .paper .table { margin: 16px 0; }"
    )


def paper(html: str = "") -> ui.html:
    """An element for the HTML of `rendered`, whose template has already escaped users' text."""
    return ui.html(html, sanitize=False).classes("paper")


@lru_cache(maxsize=FIGURES_KEPT)
def _svg(spec: str) -> str:
    return figure_svg(json.loads(spec))


def _drawn(spec: str) -> Drawing:
    try:
        return Drawing("", _svg(spec))
    except DrawingFailed as error:
        return Drawing("", "", failure=str(error))


async def rendered(sections: Sequence[Section]) -> str:
    blocks = (block for section in sections for block in section.blocks)
    specs = [json.dumps(block.spec) for block in blocks if isinstance(block, Figure)]
    return render_sections(sections, [await asyncio.to_thread(_drawn, spec) for spec in specs])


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


def explain(text: str, example: str = "") -> None:
    """Say why a page is empty, with the lines of a study file that would fill it."""
    with ui.column().classes("max-w-3xl mx-auto text-base").props("id=explanation"):
        ui.label(text)
        if example:
            ui.label(
                t(
                    "Open the study file in a text editor, add lines like these with the names of "
                    "your own factors, save it, and press Run."
                )
            )
            ui.label(example).classes("font-mono whitespace-pre bg-gray-100 p-4")
