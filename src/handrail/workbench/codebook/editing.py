"""What the views of the Codebook page share: the books as they stand, and how they change."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from nicegui import background_tasks, ui

from handrail.analyses.study_file import read_study
from handrail.authoring.codebook.books import Books
from handrail.authoring.codebook.reading import CuedReports
from handrail.model.errors import HandrailError
from handrail.study.coding.trial_reports import TrialReports, trial_reports
from handrail.study.settings import beside_study
from handrail.workbench.dialog import Dialog
from handrail.workbench.tab import Tab


class Editor:
    """The views stay on the page and are brought up to date, so that nothing typed is lost."""

    books: Books
    reports: TrialReports

    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.unreadable: HandrailError | None = None
        """Why the study has no texts."""
        self.cued: CuedReports | None = None
        """None until the reports are coded with the books as they stand."""
        self.on_books: list[Callable[[], object]] = []
        self.on_counts: list[Callable[[], object]] = []
        self.on_view: list[Callable[[str], object]] = []
        self.on_new_book: list[Callable[[], object]] = []
        self.dialogs = ui.element().classes("hidden")
        tab.on_undo = self.reload

    @property
    def has_reports(self) -> bool:
        return self.unreadable is None

    def asking(self, title: str) -> Dialog:
        return Dialog(self.dialogs.clear(), self.tab.notice, title)

    def go_to(self, view: str) -> None:
        for show in self.on_view:
            show(view)

    async def change(self, title: str, edit: Callable[..., object], *arguments: Any) -> None:
        await self.tab.change(title, lambda change: edit(change, *arguments))
        await self.reload()

    async def reload(self) -> None:
        await self.read()
        self.redraw()

    async def read(self) -> None:
        workspace = self.tab.workspace
        self.books = await asyncio.to_thread(lambda: Books(read_study(workspace.path)))
        study = self.books.study
        for file in (workspace.path, *self.books.by_file):
            self.tab.watch(file)
        try:
            self.reports = await workspace.cached(
                "trials",
                [beside_study(study, study.content.reports.file)],
                partial(trial_reports, study),
                version=self.reading,
            )
        except HandrailError as error:
            self.unreadable = error

    @property
    def reading(self) -> str:
        """Changes with the settings that say which texts there are."""
        return self.books.study.content.model_dump_json(include={"reports", "language", "design"})

    def redraw(self) -> None:
        self.cued = None
        for show in self.on_books:
            show()
        if self.has_reports:
            self.later(self._count(self.books))

    def later(self, work: Coroutine[Any, Any, None]) -> None:
        """Do it while the user goes on. A failure is shown in the notice."""

        async def guarded() -> None:
            try:
                await work
            except HandrailError as error:
                self.tab.notice.fail(error)

        background_tasks.create(guarded(), name="work of the Codebook page")

    async def _count(self, books: Books) -> None:
        build = partial(CuedReports, books.translated, self.reports)
        cued = await self.tab.workspace.cached("cued", books.by_file, build, version=self.reports)
        if books is self.books and not self.dialogs.is_deleted:
            self.cued = cued
            for show in self.on_counts:
                show()
