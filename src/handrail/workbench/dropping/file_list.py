"""The dropped files, each with a button that removes it."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import ceil

from nicegui import ui

from handrail.authoring.dropped_files import DroppedFiles
from handrail.model.language import t
from handrail.workbench.controls import FIELD, QUIET, hint, row_button

_PER_PAGE = 8


def size_text(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{ceil(size / 1e3)} kB"


class FileList:
    """Calls `changed` after a removal, and when another tab has changed the files."""

    def __init__(self, dropped: DroppedFiles, changed: Callable[[], Awaitable[object]]) -> None:
        self._dropped, self._changed = dropped, changed
        self._shown = self._noticed = dropped.version
        with ui.column().classes("w-full gap-0").props("id=dropped") as self._box:
            with ui.row().classes("bench-line"):
                self._count = ui.label().classes("font-bold flex-1")
                self._find = ui.input(t("Find a file"), on_change=self._draw).props(FIELD)
                ui.button(t("Remove all"), on_click=partial(self._remove, None)).props(QUIET)
            self._rows = ui.column().classes("w-full gap-0")
            self._pages = ui.pagination(1, 1, direction_links=True, on_change=self._draw)
            self._pages.props("max-pages=7 boundary-numbers color=primary")
        self._draw()
        ui.timer(1, self._follow)

    def show(self) -> None:
        self._shown = self._dropped.version
        self._draw()

    def _draw(self) -> None:
        files = self._dropped.files
        self._box.visible, self._find.visible = bool(files), len(files) > _PER_PAGE
        size = size_text(self._dropped.size)
        self._count.text = t("Files: {count:,} ({size})", count=len(files), size=size)
        if self._find.visible:
            files = [x for x in files if (self._find.value or "").casefold() in x.name.casefold()]
        self._pages.max = pages = max(1, ceil(len(files) / _PER_PAGE))
        self._pages.visible = pages > 1
        self._pages.value = page = min(self._pages.value or 1, pages)
        with self._rows.clear():
            for file in files[(page - 1) * _PER_PAGE : page * _PER_PAGE]:
                with ui.row().classes("bench-line"):
                    ui.label(file.name).classes("flex-1 min-w-0")
                    hint(size_text(file.size))
                    label = t("Remove “{name}”", name=file.name)
                    row_button(t("Remove"), label, partial(self._remove, file.name))

    async def _remove(self, name: str | None) -> None:
        self._dropped.remove([name]) if name else self._dropped.clear()
        with self._box:
            await self._changed()

    async def _follow(self) -> None:
        # Files that are still arriving are left until they have stopped.
        settled, self._noticed = self._noticed == self._dropped.version, self._dropped.version
        if settled and self._shown != self._dropped.version:
            await self._changed()
