"""Drafting a codebook from the study's reports, and looking at the draft before it is adopted."""

import asyncio
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.authoring.codebook import drafts
from handrail.authoring.codebook.book_edits import leaving
from handrail.authoring.codebook.books import Books
from handrail.authoring.codebook.drafts import SeenDraft
from handrail.model.language import t
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.parts import show_examples, with_progress
from handrail.workbench.codebook.uses import confirm_removal
from handrail.workbench.controls import PRIMARY, SECONDARY, heading, hint, once


class Drafting:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._work = editor, once(self._do)
        hint(t("handrail groups what recurs in the reports into factors. You see them first."))
        self._keep = ui.checkbox(t("Keep the present codebooks, and add what they miss"))
        self._keep.props("dense")
        ui.button(t("Draft a codebook"), on_click=lambda: self._work(None)).props(PRIMARY)
        self._below = ui.column().classes("w-full gap-2")
        self._files: list[Path] | None = None
        editor.on_books.append(self._update)

    def _update(self) -> None:
        books = self._editor.books
        if self._files != list(books.by_file):
            self._files = list(books.by_file)
            self._keep.visible = bool(self._files)
            self._editor.later(self._advise(books))

    async def _advise(self, books: Books) -> None:
        self._keep.value = not await asyncio.to_thread(drafts.fresh_draft_suits, books)

    async def _do(self, ask: bool | None) -> None:
        """`ask` is None until the user has seen what a language model would be sent."""
        study, fresh = self._editor.books.study, not self._keep.value
        self._below.clear()
        if ask is None and study.content.coding.language_model:
            if job := await with_progress(self._below, partial(drafts.model_job, study, fresh)):
                self._offer_model(str(job[0]))
            return
        work = partial(drafts.draft_to_see, study, fresh, bool(ask))
        if done := await with_progress(self._below, work):
            with self._below:
                if done[0]:
                    self._show(done[0])
                else:
                    ui.label(t("Nothing more recurs. Look for rarer causes under Read reports."))

    def _offer_model(self, job: str) -> None:
        with self._below:
            ui.label(t("This study names a language model, which can improve the draft."))
            ui.label(job).classes("font-bold")
            with ui.row().classes("gap-2"):
                ui.button(t("Send and draft"), on_click=lambda: self._work(True)).props(PRIMARY)
                without = ui.button(t("Draft without it"), on_click=lambda: self._work(False))
                without.props(SECONDARY)

    def _show(self, draft: SeenDraft) -> None:
        summary, ticks = draft.summary, dict[str, ui.checkbox]()
        counts = t(
            "New factors: {count:,}. With them, {coded:,} of {all:,} reports have a code.",
            count=len(draft.factors),
            coded=summary.reports - summary.uncoded,
            all=summary.reports,
        )
        ui.label(counts).classes("font-bold").props("role=status")
        if summary.categories:
            ui.label(
                t(
                    "These columns repeat fixed categories, and will no longer be read as text: "
                    "{names}",
                    names=" · ".join(summary.categories),
                )
            )
        if failed := summary.failed_requests:
            ui.label(t("Requests with no usable reply: {count:,}.", count=failed))
        hint(t("Untick what means nothing to you. All of it can be edited afterwards."))
        buttons = ui.row().classes("book-adopt w-full gap-2")
        for title in dict.fromkeys(one.title for one in draft.factors):
            heading(title, 4).classes("mt-2")
            for one in (one for one in draft.factors if one.title == title):
                with ui.column().classes("book-row gap-0 !pb-0"):
                    with ui.row().classes("items-center gap-x-4 gap-y-0"):
                        ticks[one.key] = ui.checkbox(one.factor.name, value=True).props("dense")
                        ticks[one.key].classes("font-bold")
                        hint(t("Reports matched: {reports:,}", reports=one.reports))
                    hint(one.factor.definition)
                    show_examples(one.examples[:2])
        with buttons:
            adopt = once(partial(self._confirm, draft, ticks))
            ui.button(t("Use this draft"), on_click=adopt).props(PRIMARY)
            ui.button(t("Discard it"), on_click=self._below.clear).props(SECONDARY)

    async def _confirm(self, draft: SeenDraft, ticks: dict[str, ui.checkbox]) -> None:
        books, left = self._editor.books, [key for key, tick in ticks.items() if not tick.value]
        book = await asyncio.to_thread(drafts.as_adopted, draft, left)
        replaced = drafts.replaced_by(draft, books)
        if draft.extends.by_file or not replaced:
            await self._adopt(draft, left)
            return
        names = " · ".join(books.by_file[file].name for file in replaced)
        await confirm_removal(
            self._editor,
            t("Use the draft in the place of “{old}”?", old=names),
            leaving(books, replaced, book),
            t("Replace"),
            partial(self._adopt, draft, left),
        )

    async def _adopt(self, draft: SeenDraft, left: list[str]) -> None:
        await self._editor.change(t("Adopted a draft codebook"), drafts.adopt, draft, left)
        self._below.clear()
        self._editor.go_to("factors")
