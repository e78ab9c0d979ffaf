"""Explore: the reports behind any number."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from nicegui import events, ui

from handrail.analyses.results import Results
from handrail.exploring.alike import Likeness
from handrail.exploring.explorer import Explorer, open_explorer
from handrail.exploring.exporting import as_csv, as_workbook
from handrail.exploring.filtering import select
from handrail.model.language import t
from handrail.workbench.controls import add_files, heading, hint, once
from handrail.workbench.explore.address import Address
from handrail.workbench.explore.drawing import Drawn, draw, draw_filters
from handrail.workbench.sections import say_if_stale, study_results
from handrail.workbench.tab import Tab

T = TypeVar("T")
WIDTH = "w-full max-w-[1280px] mx-auto"
EXPORTS = {"xlsx": as_workbook, "csv": as_csv}
PATIENCE = 0.4
"""The seconds after which the page says that it is at work."""


async def page(tab: Tab) -> None:
    if (results := study_results(tab)) is None:
        return
    add_files(__name__, "explore.css", "explore.js")
    say_if_stale(tab, WIDTH)
    with ui.row().classes(f"{WIDTH} items-baseline gap-x-4 gap-y-0"):
        heading(t("Explore"), 1)
        hint(t("Filter the reports, see how the other shares move, and read what they say."))
    path = tab.workspace.path
    opened = await tab.workspace.cached("explorer", [], lambda: _open(path, results), results)
    await _Page(tab, *opened).build(ui.context.client.request.url.query)


def _open(study_file: Path, results: Results) -> tuple[Explorer, Likeness]:
    explorer = open_explorer(study_file, results)
    return explorer, Likeness(explorer)


class _Page:
    def __init__(self, tab: Tab, explorer: Explorer, likeness: Likeness) -> None:
        self._notice, self._explorer, self._likeness = tab.notice, explorer, likeness
        self._workspace = tab.workspace
        self._asked = 0
        """Counts the clicks, so that a slow answer never replaces a later one."""

    async def build(self, query: str) -> None:
        # The templates have escaped users' text.
        ui.html(draw_filters(self._explorer), sanitize=False).classes(f"{WIDTH} explore")
        drawn = await asyncio.to_thread(self._draw, query)
        ui.html(drawn.html, sanitize=False).classes(f"{WIDTH} explore").props("id=view")
        ui.on("explore_go", self._go)
        ui.on("explore_export", once(self._export))
        ui.on("explore_prepare", once(self._prepare_search))
        ui.timer(0, lambda: self._finish(drawn, 0), once=True)

    def _draw(self, query: str) -> Drawn:
        return draw(self._explorer, self._likeness, Address.of(query, self._explorer.rows))

    def _is_replaced(self) -> bool:
        """Newer results may count otherwise, or mask more. The address brings the page back."""
        if replaced := self._workspace.results is not self._explorer.results:
            self._notice.reload()
        return replaced

    async def _go(self, event: events.GenericEventArguments) -> None:
        if self._is_replaced():
            return
        query, self._asked = event.args
        asked = self._asked
        drawn = await self._patiently(lambda: self._draw(query), t("Searching the reports…"))
        _call("draw", asked, str(drawn.address), drawn.html)
        await self._finish(drawn, asked)

    async def _finish(self, drawn: Drawn, asked: int) -> None:
        if drawn.later and asked == self._asked:
            _call("finish", asked, await asyncio.to_thread(drawn.later))

    async def _export(self, event: events.GenericEventArguments) -> None:
        if self._is_replaced():
            return
        query, form = event.args

        def content() -> bytes:
            return EXPORTS[form](select(self._explorer, Address.of(query).selection))

        made = await self._patiently(content, t("Preparing the file…"))
        ui.download.content(made, f"selection.{form}")

    async def _prepare_search(self) -> None:
        """Masking every text takes a while, so it starts while the words are typed."""
        await asyncio.to_thread(getattr, self._explorer.texts, "searchable", None)

    async def _patiently(self, work: Callable[[], T], words: str) -> T:
        task = asyncio.ensure_future(asyncio.to_thread(work))
        _, slow = await asyncio.wait([task], timeout=PATIENCE)
        if slow:
            self._notice.working(words)
        try:
            return await task
        finally:
            if slow:
                self._notice.clear()


def _call(function: str, *arguments: object) -> None:
    ui.run_javascript(f"explore.{function}(...{json.dumps(arguments)})")
