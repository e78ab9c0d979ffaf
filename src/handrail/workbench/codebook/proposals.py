"""Concepts and themes that the machine proposes, to take or leave."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from nicegui import ui

from handrail.authoring.codebook.proposed import Proposed, ProposedFactor, propose
from handrail.model.language import t
from handrail.model.progress import Progress
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.new_cue import DimensionChoice, kind_choice, named
from handrail.workbench.codebook.parts import show_examples, with_progress
from handrail.workbench.controls import (
    PAGE_WIDTH,
    PRIMARY,
    SECONDARY,
    heading,
    hint,
    once,
    text_box,
)


class ProposalsView:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._choices: list[DimensionChoice] = []
        self._left: set[str] = set()
        with ui.column().classes(f"{PAGE_WIDTH} gap-2 pb-12"):
            hint(t("handrail looks for what recurs in the reports and is not coded yet."))
            ui.button(t("Propose concepts"), on_click=once(self._propose)).props(PRIMARY)
            self._progress = ui.column().classes("w-full")
            self._list = ui.column().classes("w-full gap-2")
        editor.on_books.append(self._update)

    def _update(self) -> None:
        for choice in self._choices:
            choice.update()

    def _search(self, progress: Progress) -> Proposed:
        editor = self._editor
        return propose(editor.books, editor.reports, partial(progress, "Looking for concepts"))

    async def _propose(self) -> None:
        if not (done := await with_progress(self._progress, self._search)):
            return
        self._choices = []
        with self._list.clear():
            self._group(t("Proposed concepts"), "", done[0].concepts)
            about = t(
                "What the reports with no code are about. Any mention of the word would count."
            )
            self._group(t("Themes"), about, done[0].themes)
            if not self._choices:
                ui.label(t("Nothing more recurs. Look for rarer causes under Read reports."))

    def _group(self, title: str, about: str, proposed: Sequence[ProposedFactor]) -> None:
        if shown := [one for one in proposed if one.key not in self._left]:
            heading(title)
            if about:
                hint(about)
        for one in shown:
            self._card(one)

    def _card(self, one: ProposedFactor) -> None:
        def close() -> None:
            if dimension in self._choices:
                self._choices.remove(dimension)
                card.visible = False

        async def take() -> None:
            factor = replace(one.factor, definition=definition.value, kind=kind.value)
            await dimension.add(named(factor, name.value), one.lists)
            close()

        def leave() -> None:
            self._left.add(one.key)
            close()

        with ui.column().classes("bench-box").props("role=group") as card:
            card.props["aria-label"] = one.factor.name
            with ui.row().classes("items-baseline gap-x-4 gap-y-0"):
                heading(one.factor.name, 3)
                hint(t("Reports matched: {reports:,}", reports=one.reports))
            show_examples(one.examples)
            with ui.element().classes("book-fields"):
                name = text_box(t("Factor name"), one.factor.name)
                kind = kind_choice(one.factor.kind)
                dimension = DimensionChoice(self._editor, one.factor.dimension, one.title)
            with ui.row().classes("w-full no-wrap items-start gap-2"):
                definition = text_box(t("Definition"), one.factor.definition, long=True)
                ui.button(t("Take it"), on_click=once(take)).props(PRIMARY).classes("h-10 shrink-0")
                ui.button(t("Leave it"), on_click=leave).props(SECONDARY).classes("h-10 shrink-0")
        self._choices.append(dimension)
