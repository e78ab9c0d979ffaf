"""The whole report, a section at a time, and the files to download."""

import asyncio
import json
from collections.abc import Sequence
from functools import partial

from nicegui import ui

from handrail.exploring.downloads import EXCEL_FILE, WORD_FILE, file_content, is_available
from handrail.model.language import language, t
from handrail.report.content import Report, Section
from handrail.report.outputs import REPORT_FILE
from handrail.running import FinishedStudy
from handrail.study.settings import out_folder
from handrail.workbench.controls import PRIMARY, SECONDARY, heading, hint, once
from handrail.workbench.sections import add_styles, paper, rendered, say_if_stale, section_address
from handrail.workbench.tab import Tab

WIDTH = "w-full max-w-[1180px] mx-auto"
# The browser has looked for the anchor before the page was drawn.
SHOW_TABLE = """requestAnimationFrame(() => {{
  const table = document.getElementById({anchor});
  table.querySelector(":scope > .more")?.setAttribute("open", "");
  table.scrollIntoView();
}})"""


async def page(tab: Tab) -> None:
    if (results := tab.workspace.results) is None:
        return
    # The report is kept with its results, so that their id is not used again.
    version = id(results), language()
    _, report = await tab.workspace.cached(
        "report", [], lambda: (results, results.report()), version
    )
    anchor = tab.query.get("show", "")
    section = report.section_of(anchor) or report.sections[0]
    add_styles()
    say_if_stale(tab, WIDTH)
    with ui.column().classes(f"{WIDTH} gap-1"):
        heading(report.title, 1)
        for line in filter(None, (report.subtitle, report.note)):
            hint(line)
        _downloads(tab, results)
    with ui.element().classes(WIDTH).props("id=findings-page"):
        _contents(report, section)
        with ui.column().classes("min-w-0"):
            shown = _with_audit(report, section)
            for one in shown:
                paper(await rendered([one], report)).classes("numbered")
            if following := report.sections[len(report.before(section).sections) + 1 :]:
                words = t("Next section: {heading}", heading=following[0].heading)
                ui.link(words, section_address(following[0].anchor))
    if anchor in report.places() and anchor != section.anchor:
        ui.run_javascript(SHOW_TABLE.format(anchor=json.dumps(anchor)))


def _with_audit(report: Report, section: Section) -> Sequence[Section]:
    """Nobody should read page one without what could mislead in it."""
    audit = report.section_of("audit")
    return [section, audit] if audit and section is report.sections[0] else [section]


def _contents(report: Report, shown: Section) -> None:
    with ui.element("nav").props("id=contents") as contents:
        contents.props["aria-label"] = t("Contents")
        for section in report.sections:
            link = ui.link(section.heading, section_address(section.anchor))
            link.props("aria-current=page" * (section is shown))


def _downloads(tab: Tab, results: FinishedStudy) -> None:
    out = out_folder(tab.workspace.path)
    labels = {
        WORD_FILE: t("Report for Word"),
        REPORT_FILE: t("Full report"),
        EXCEL_FILE: t("Tables for Excel"),
        "network.xdsl": t("Model for GeNIe"),
        "dynamic.xdsl": t("Model over time"),
        "fault_tree.xml": t("Fault tree as XML"),
    }

    async def download(name: str) -> None:
        tab.notice.working(t("Preparing the file…"))
        ui.download.content(await asyncio.to_thread(file_content, results, out, name), name)
        tab.notice.clear()

    with ui.row().classes("items-center gap-2 my-2"):
        ui.label(t("Download:"))
        for name, label in labels.items():
            if is_available(out, name):
                button = ui.button(label, on_click=once(partial(download, name)))
                button.props(PRIMARY if name == WORD_FILE else SECONDARY)
