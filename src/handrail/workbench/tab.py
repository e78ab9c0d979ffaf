"""A page in the browser: who is at it, what it has seen, and its one way to change the study."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from nicegui import ui

from handrail.authoring.changes.applying import (
    Edit,
    apply_change,
    go_back,
    require_unchanged,
    undo_change,
)
from handrail.authoring.changes.change import Contents, content_of
from handrail.authoring.changes.history import Entry
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.workbench.controls import cookie_script
from handrail.workbench.notice import Notice
from handrail.workbench.workspace import Saved, Workspace

NAME_COOKIE = "handrail-name"


class Tab:
    def __init__(
        self,
        workspace: Workspace,
        query: Mapping[str, str],
        cookies: Mapping[str, str],
        notice: Notice,
    ) -> None:
        self.workspace, self.query, self.notice = workspace, query, notice
        self.opening = workspace.openings
        self.person = unquote(cookies.get(NAME_COOKIE, ""))
        """The name given in this browser, or nothing."""
        self.on_undo: Callable[[], Awaitable[object]] | None = None
        """Shows the study as it is again. Without it, the page is reloaded."""
        self.on_new_results: Callable[[], Awaitable[object]] | None = None
        """Shows a finished run. Without it, a page of results is reloaded unless it is in use."""
        self.after_opening: str | None = None
        """Where the page goes when another study is opened, if not to that study."""
        self._seen: Contents = {}
        if workspace.is_open:
            self.watch(workspace.path)
            workspace.examine()

    def sign(self, name: str) -> None:
        self.person = name.strip()
        ui.run_javascript(cookie_script(NAME_COOKIE, self.person))

    def watch(self, path: Path) -> None:
        """The file is changed from this page only while it is as it is now."""
        self._seen[path.resolve()] = content_of(path)

    async def change(self, title: str, edit: Edit, *, run: bool = False) -> None:
        """Try the edit, save it and say so. A refusal is raised, and the page shows it.

        `title` says what was done, for the history. `edit` runs in a thread.
        """
        path = self.workspace.path
        work = partial(apply_change, path, title, edit, by=self.person, seen=self._seen)
        if entry := await self._saved(work, run):
            self._say(t("Saved: {change}", change=title), entry, run)

    async def take_back(self, number: int | None = None, *, run: bool = False) -> None:
        """Undo a change, or an undo: without a number, the last change that still stands."""
        work = partial(undo_change, self.workspace.path, number, by=self.person)
        entry = await self._saved(work, run)
        if await self._redrawn():
            if entry.redo:
                self._say(t("Done again: {change}", change=retold(entry.title)), entry, run)
            else:
                self.notice.say(
                    " · ".join([t("Undone: {change}", change=retold(entry.title)), *entry.notes])
                )

    async def go_back(self) -> None:
        """Give a broken study its last sound files."""
        entry = await self._saved(partial(go_back, self.workspace.path, by=self.person), False)
        if await self._redrawn():
            self._say(t("Saved: {change}", change=entry.title), entry, False)

    async def _saved(self, work: Callable[..., Saved], run: bool) -> Saved:
        self._require_same_study()
        self.notice.working(t("Checking the change…"))
        try:
            return await self.workspace.changing(work, run=run)
        finally:
            self.notice.clear()

    def _say(self, text: str, entry: Entry, run: bool) -> None:
        fault = [t("The study still has a fault.")] if entry.fault else []
        undo = partial(self.take_back, entry.number, run=run)
        self.notice.say(" · ".join([text, *entry.notes, *fault]), undo)

    async def _redrawn(self) -> bool:
        """Show the study as it is now. False if the page has to be loaded again for that."""
        for file in self._seen:
            self.watch(file)
        if self.on_undo:
            await self.on_undo()
        else:
            self.notice.reload()
        return bool(self.on_undo)

    def _require_same_study(self) -> None:
        if self.opening != self.workspace.openings:
            raise HandrailError(t("Not saved: another study was opened."), t("Reload this page."))

    @contextmanager
    def saving_model(self) -> Iterator[None]:
        """For writing the open model file, which has no study to try a change on."""
        self._require_same_study()
        require_unchanged(self._seen)
        yield
        self.watch(self.workspace.path)
