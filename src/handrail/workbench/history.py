"""The changes made to the study, newest first, each with Undo."""

import asyncio
from datetime import datetime
from functools import partial
from itertools import islice

from nicegui import ui

from handrail.authoring.changes.history import Entry, History
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.study.storage.last_run import version_that_ran
from handrail.workbench.controls import PAGE_WIDTH, PRIMARY, QUIET, SECONDARY, heading, hint, once
from handrail.workbench.tab import Tab

AT_ONCE = 50
_ROW = "w-full grid grid-cols-[9rem_7rem_1fr_6rem] gap-x-4 items-baseline py-2 border-b"
_LINE = "border-color: var(--faint)"


async def page(tab: Tab) -> None:
    await _HistoryPage(tab).draw()


class _HistoryPage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._history, self._most = tab, History(tab.workspace.path), AT_ONCE
        self._count = 0
        self._undo = once(tab.take_back)
        tab.on_undo = self.draw
        with ui.column().classes(PAGE_WIDTH):
            heading(t("History"), 1)
            hint(t("Every change to this study. Undo any one, and the others stay."))
            self._rescue()
            self._list = ui.column().classes("w-full gap-0").props("id=history role=table")
            self._list.props["aria-label"] = t("History")
            self._older = ui.button(t("Show older changes"), on_click=self._show_older)
            self._older.props(SECONDARY)
        ui.timer(1, self._follow)

    def _rescue(self) -> None:
        workspace = self._tab.workspace
        if not (version_that_ran(workspace.path) or len(self._history)):
            return
        with ui.column().classes("w-full gap-2 p-4 border rounded").style(_LINE) as box:
            heading(t("The study does not run as it is"))
            ui.label(t("Going back leaves your reports and your coding as they are."))
            button = ui.button(
                t("Go back to the last version that ran"), on_click=once(self._tab.go_back)
            )
            button.props(PRIMARY)
        box.bind_visibility_from(workspace, "failure", bool)

    async def _follow(self) -> None:
        if len(self._history) != self._count:
            await self.draw()

    async def _show_older(self) -> None:
        self._most += AT_ONCE
        await self.draw()

    async def draw(self) -> None:
        self._count = len(self._history)
        entries = await asyncio.to_thread(list, islice(self._history.newest_first(), self._most))
        self._older.visible = self._count > self._most
        with self._list.clear():
            if not entries:
                ui.label(
                    t("Nothing has been changed yet. What you save on any page is listed here.")
                )
                return
            with ui.element().classes(f"{_ROW} font-bold").props("role=row"):
                for title in (t("When"), t("Who"), t("What was done"), ""):
                    ui.label(title).props("role=columnheader")
            for entry, stands in entries:
                self._row(entry, stands)

    def _row(self, entry: Entry, stands: bool) -> None:
        title = what = retold(entry.title)
        if entry.redo:
            what = t("Done again: {change}", change=what)
        elif entry.undoes:
            what = t("Undone: {change}", change=what)
        with ui.element().classes(_ROW).props("role=row").style(_LINE):
            ui.label(f"{datetime.fromisoformat(entry.at).astimezone():%Y-%m-%d %H:%M}").props(
                "role=cell"
            )
            ui.label(entry.by or "–").classes("min-w-0 break-words").props("role=cell")
            with (
                ui.column()
                .classes("gap-0 min-w-0")
                .props("role=cell")
                .style("overflow-wrap: anywhere")
            ):
                ui.label(what).classes("" if stands else "bench-muted line-through")
                for note in entry.notes if stands else ():
                    hint(retold(note))
            with ui.element().classes("text-right").props("role=cell"):
                if stands:
                    again = bool(entry.undoes) and not entry.redo
                    button = ui.button(t("Redo") if again else t("Undo")).props(QUIET)
                    button.on_click(partial(self._undo, entry.number))
                    label = t("Redo: {change}" if again else "Undo: {change}", change=title)
                    button.props["aria-label"] = label
                else:
                    hint(t("Taken back"))
