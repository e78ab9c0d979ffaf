"""One factor: its name, definition and place, the reports that it is found in, and its cues."""

from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import urlencode

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from handrail.authoring.codebook import factor_edits
from handrail.authoring.codebook.entries import tidy
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.codebook import factor_dialogs
from handrail.workbench.codebook.cue_list import CueList
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.new_cue import kind_choice
from handrail.workbench.codebook.parts import KeptText, show_examples
from handrail.workbench.controls import (
    FIELD,
    SECONDARY,
    heading,
    hint,
    on_enter,
    once,
    text_box,
    waiting,
)

_EXAMPLES = 4


class FactorDetail:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._key = editor, ""
        self._name = KeptText(text_box(t("Factor name")), t("Rename"), rename := once(self._rename))
        on_enter(self._name.box, rename)
        self._definition = KeptText(
            text_box(t("Definition"), long=True), t("Save definition"), once(self._define)
        )
        with ui.element().classes("book-fields"):
            self._dimension = ui.select({}, label=t("Dimension")).props(FIELD)
            self._kind = kind_choice()
        self._dimension.on_value_change(partial(self._choose, "dimension", factor_edits.regroup))
        self._kind.on_value_change(partial(self._choose, "kind", factor_edits.set_kind))
        with ui.row().classes("gap-2"):
            for text, ask in (
                (t("Merge…"), factor_dialogs.ask_merge),
                (t("Split…"), factor_dialogs.ask_split),
                (t("Delete…"), factor_dialogs.ask_delete),
            ):
                action = once(partial(self._ask, ask))
                ui.button(text, on_click=action).props(f"{SECONDARY} dense").classes("px-3")
        self._reports = ui.column().classes("book-row gap-1 mt-2")
        self._cues = CueList(editor)
        editor.on_counts.append(self._show_reports)

    def show(self, key: str | None, is_renamed: bool) -> None:
        books, self._key = self._editor.books, key or ""
        if key is None:
            return
        factor = books.shown[key]
        self._name.show(key, factor.name, same_owner=is_renamed)
        self._definition.show(key, factor.definition, same_owner=is_renamed)
        own = {
            one.name: books.titles[one.name] for one in books.book_of(factor.dimension).dimensions
        }
        self._dimension.set_options(own, value=factor.dimension)
        self._kind.value = factor.kind
        self._show_reports()
        self._cues.show(key)

    def _show_reports(self) -> None:
        if not self._key:
            return
        cued, factor = self._editor.cued, self._editor.books.shown[self._key]
        route = "/explore" if self._editor.tab.workspace.results else "/code"
        with self._reports.clear():
            with ui.row().classes("items-baseline gap-x-4 gap-y-0"):
                if not factor.has_cues:
                    heading(t("Its reports"), 3)
                elif cued:
                    count, every = cued.counts[factor.name], len(cued.has_code)
                    heading(
                        t(
                            "Its cues find it in {count:,} of {all:,} reports",
                            count=count,
                            all=every,
                        ),
                        3,
                    )
                else:
                    waiting(t("Reading the reports…"))
                ui.link(t("Read its reports"), f"{route}?{urlencode({'factor': factor.name})}")
            if cued and factor.has_cues:
                show_examples(cued.examples(factor.name, _EXAMPLES))
                if factor.states[0] == "no":
                    hint(t("The cues find that it failed, which makes it “no”."))
                hint(t("The results also count people's decisions, columns and the trained coder."))

    async def _ask(self, ask: Callable[[Editor, str], Awaitable[None]]) -> None:
        await ask(self._editor, self._key)

    async def _rename(self) -> None:
        old, new = self._editor.books.shown[self._key].name, tidy(self._name.box.value)
        title = t("Renamed “{old}” to “{new}”", old=old, new=new)
        await self._editor.change(title, factor_edits.rename, self._key, new)

    async def _define(self) -> None:
        title = t("Defined “{name}”", name=self._editor.books.shown[self._key].name)
        definition = self._definition.box.value
        await self._editor.change(title, factor_edits.set_definition, self._key, definition)

    def _choose(
        self, field: str, edit: Callable[..., None], event: ValueChangeEventArguments[str]
    ) -> object:
        """Whether the user chose it is judged at once, before another factor is on show."""
        key, factor = self._key, self._editor.books.shown.get(self._key)
        if not factor or event.value in (None, getattr(factor, field)):
            return None
        titles = {
            "dimension": t("Moved “{name}” to another dimension", name=factor.name),
            "kind": t("Changed the kind of “{name}”", name=factor.name),
        }

        async def save() -> None:
            try:
                await self._editor.change(titles[field], edit, key, event.value)
            except HandrailError:
                # Or the list would go on showing what was refused.
                self.show(self._key or None, False)
                raise

        return save()
