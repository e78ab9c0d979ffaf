"""The study's codebooks, and the four ways to another."""

import asyncio
from collections.abc import Collection
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.authoring.codebook.book_edits import (
    NewBook,
    bundled_book,
    clashing,
    dropped_book,
    leaving,
    use_book,
)
from handrail.authoring.codebook.drafts import Fit, bundled_fits
from handrail.formats.codebooks import codebook_path
from handrail.model.language import t
from handrail.model.wording import percent
from handrail.workbench.codebook.drafting import Drafting
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.uses import confirm_removal
from handrail.workbench.controls import PAGE_WIDTH, SECONDARY, heading, hint, once, row_button
from handrail.workbench.dropping.zone import drop_one
from handrail.workbench.faults import fault_text


def _purposes() -> dict[str, str]:
    return {
        "events": t("How an accident happened, in any industry. It goes well with any other."),
        "two-four": t("Causes in any industry, in the layers of the 2-4 model."),
        "falls": t("Causes of falls from height in construction."),
        "roof": t("Causes of roof accidents in coal mines."),
        "prefab": t("Safety resilience of prefabricated construction."),
        "construction": t("Common subjects of construction accidents, after OSHA's keywords."),
    }


class BooksView:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._fits: dict[str, Fit] | None = None
        """None until this view is opened."""
        with ui.column().classes(f"{PAGE_WIDTH} gap-3 pb-12"):
            if editor.unreadable:
                ui.label(t("A codebook finds factors in texts, and this study's cannot be read."))
                hint(fault_text(editor.unreadable))
                ui.link(t("Choose the columns of text"), "/study?setting=reports")
            self._own = ui.column().classes("w-full gap-0")
            editor.on_books.append(self._draw_own)
            if editor.has_reports:
                self._ways()

    def _ways(self) -> None:
        heading(t("Start a codebook"))
        with ui.column().classes("bench-box"):
            heading(t("From a draft of these reports"), 3)
            Drafting(self._editor)
        with ui.column().classes("bench-box"):
            heading(t("From nothing"), 3)
            hint(t("Read the reports and select words. Your first factor makes the codebook."))
            ui.button(t("Start from nothing"), on_click=self._from_nothing).props(SECONDARY)
        with ui.column().classes("bench-box"):
            heading(t("From a bundled codebook"), 3)
            self._bundled = ui.column().classes("w-full gap-0")
        with ui.column().classes("bench-box"):
            heading(t("From a file"), 3)
            label = t("Drop a codebook here (.yaml, or .qdc from NVivo and others).")
            drop_one(self._editor.tab.notice, label, self._receive)
        self._editor.on_books.append(self._draw_bundled)
        self._editor.on_view.append(self._opened)

    def _draw_own(self) -> None:
        books = self._editor.books
        with self._own.clear():
            if not books.by_file:
                ui.label(t("This study has no codebook yet. Factors from columns stay beside one."))
                return
            heading(t("This study's codebooks")).classes("mb-1")
            for file, book in books.by_file.items():
                with ui.row().classes("book-row no-wrap items-center"):
                    with ui.column().classes("gap-0 grow"):
                        ui.label(book.name).classes("font-bold")
                        if book.name in _purposes() and file == codebook_path(book.name):
                            about = _purposes()[book.name]
                        else:
                            about = t("In the file {name}.", name=file.name)
                        hint(f"{about} {t('Factors: {count:,}', count=len(book.factors))}")
                    take_out = once(partial(self._take_out, file))
                    row_button(t("Take out"), f"{book.name}: {t('Take out')}", take_out)

    def _draw_bundled(self) -> None:
        with self._bundled.clear():
            for name, purpose in _purposes().items():
                with ui.row().classes("book-row no-wrap items-center"):
                    with ui.column().classes("gap-0 grow"):
                        ui.label(f"{name}: {purpose}")
                        hint(_fit_text((self._fits or {}).get(name)))
                    if any(one.name == name for one in self._editor.books.by_file.values()):
                        ui.label(t("In this study")).classes("shrink-0 px-2")
                    else:
                        use = once(partial(self._use_bundled, name))
                        row_button(t("Use it"), f"{name}: {t('Use it')}", use)

    def _opened(self, view: str) -> None:
        if view == "books" and self._fits is None:
            self._fits = {}
            self._editor.later(self._measure())

    async def _measure(self) -> None:
        reports = self._editor.reports
        self._fits = await self._editor.tab.workspace.cached(
            "fits", [], partial(bundled_fits, reports), version=reports
        )
        if not self._bundled.is_deleted:
            self._draw_bundled()

    def _from_nothing(self) -> None:
        for start in self._editor.on_new_book:
            start()
        self._editor.go_to("reports")

    async def _take_out(self, file: Path) -> None:
        editor, name = self._editor, self._editor.books.by_file[file].name
        title = t("Took out the codebook “{name}”", name=name)
        await confirm_removal(
            editor,
            t("Take the codebook “{name}” out of the study?", name=name),
            leaving(editor.books, [file]),
            t("Take out"),
            partial(editor.change, title, use_book, None, [file]),
            t("Its factors leave the study. Its file stays."),
        )

    async def _use_bundled(self, name: str) -> None:
        await self._use(await asyncio.to_thread(bundled_book, name))

    async def _receive(self, file: Path) -> None:
        await self._use(await asyncio.to_thread(dropped_book, file))

    async def _use(self, new: NewBook) -> None:
        editor, books = self._editor, self._editor.books
        others = await asyncio.to_thread(clashing, books, new.book)
        if not others:
            await self._add(new, [])
            return
        names = " · ".join(books.by_file[file].name for file in others)
        await confirm_removal(
            editor,
            t("Use “{new}” in the place of “{old}”?", new=new.book.name, old=names),
            leaving(books, others, new.book),
            t("Replace"),
            partial(self._add, new, others),
            t("They share names of dimensions or factors, so a study can have only one of them."),
        )

    async def _add(self, new: NewBook, instead_of: Collection[Path]) -> None:
        title = t("Added the codebook “{name}”", name=new.book.name)
        await self._editor.change(title, use_book, new, instead_of)


def _fit_text(fit: Fit | None) -> str:
    if fit is None:
        return t("Trying it on these reports…")
    if fit.with_cause is None:
        return t("Finds something in {share} of these reports.", share=percent(fit.with_code))
    return t(
        "Finds something in {share} of these reports, and a cause in {causes}.",
        share=percent(fit.with_code),
        causes=percent(fit.with_cause),
    )
