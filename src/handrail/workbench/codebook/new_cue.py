"""The step from some words to a new factor, or to a cue of one that is there."""

from dataclasses import replace
from functools import partial

from nicegui import ui

from handrail.authoring.codebook.book_edits import leaving, start_book
from handrail.authoring.codebook.books import INDICATOR
from handrail.authoring.codebook.cue_trials import CueTrial, try_cue, try_first_cue
from handrail.authoring.codebook.dimension_edits import add_dimension
from handrail.authoring.codebook.entries import tidy
from handrail.authoring.codebook.factor_edits import add_factor, kind_names, set_cue
from handrail.model.codebook import Factor, WordLists
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.text.trials import KindAndCue, with_cues
from handrail.workbench.codebook.cue_form import CueForm
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.uses import confirm_removal
from handrail.workbench.controls import FIELD, PRIMARY, on_enter, once, text_box

# No key of a factor or a dimension is like these.
NEW, NEW_BOOK = "\nnew", "\nbook"


def kind_choice(value: str = "cause") -> ui.select:
    meanings = {
        "setting": t("Setting: where, or at what work"),
        "cause": t("Cause: what was wrong"),
        "event": t("Event: what happened"),
    }
    options = {kind: meanings[kind] for kind in kind_names()}
    return ui.select(options, label=t("Kind of factor"), value=value).props(FIELD)


def factor_names(editor: Editor) -> dict[str, str]:
    return {key: one.name for key, one in editor.books.shown.items()}


def try_for(editor: Editor, key: str, cue: KindAndCue, old: KindAndCue | None = None) -> CueTrial:
    book = editor.books.book_of(editor.books.factor(key).dimension)
    return try_cue(book, key, cue, editor.reports, old)


def required(cue: KindAndCue | None) -> KindAndCue:
    if not cue:
        raise HandrailError("There are no words yet.", "Type some, or select them in a report.")
    return cue


class DimensionChoice:
    """One of the study's dimensions, or a new one with its name."""

    def __init__(self, editor: Editor, key: str, title: str, *, new_book: bool = False) -> None:
        self._editor, self._new_book = editor, new_book
        self.select = ui.select({key: ""}, label=t("Dimension"), value=key).props(FIELD)
        self.title = text_box(t("Name of the new dimension"), title)
        self.title.bind_visibility_from(self.select, "value", lambda key: key in (NEW, NEW_BOOK))
        self.indicator = ui.checkbox(
            t(
                "It is named for what should hold, as the others here are. Its cues find that it "
                "failed, which makes it “no”."
            )
        )
        self.indicator.props("dense").classes("col-span-full")
        self.select.on_value_change(self._offer_indicator)
        self.update()

    def _offer_indicator(self) -> None:
        self.indicator.visible = self._editor.books.holds_indicators(self.key or "")

    def update(self) -> None:
        titles, chosen = self._editor.books.titles, self.select.value
        options = {**titles, NEW: t("A new dimension")}
        if self._new_book and titles:
            options[NEW_BOOK] = t("A new one, in a new codebook")
        if chosen not in titles and chosen != NEW_BOOK:
            typed = tidy(self.title.value)
            chosen = next((key for key in titles if titles[key] == typed), NEW)
        self.select.set_options(options, value=chosen if chosen in options else NEW)
        self._offer_indicator()

    @property
    def key(self) -> str | None:
        """None for a new one."""
        return self.select.value if self.select.value in self._editor.books.titles else None

    async def add(self, factor: Factor, lists: WordLists) -> None:
        title = t("Added the factor “{name}”", name=factor.name)
        if self.indicator.visible and self.indicator.value:
            factor = replace(factor, **INDICATOR)
        if key := self.key:
            await self._editor.change(title, add_factor, replace(factor, dimension=key), lists)
        else:
            await self._editor.change(title, add_dimension, self.title.value, factor, lists)


def named(factor: Factor, name: str) -> Factor:
    if not tidy(name):
        raise HandrailError("The factor has no name.", "Type one.")
    return replace(factor, name=tidy(name))


class NewCue:
    """With `any_factor`, the words may also go to a factor that is there."""

    def __init__(
        self, editor: Editor, *, any_factor: bool, examples: ui.element | None = None
    ) -> None:
        self._editor, self._offered_name, save = editor, "", once(self._save)
        first, last = (ui.column().classes("w-full gap-2") for _ in range(2))
        with first if any_factor else last:
            self.form = CueForm(self._trial, save)
        with last if any_factor else first:
            self._factor = ui.select({NEW: ""}, label=t("Factor that they show"), value=NEW)
            self._factor.props(FIELD).classes("w-full mt-2").set_visibility(any_factor)
            with ui.column().classes("w-full gap-2") as new:
                self.name = on_enter(text_box(t("Factor name")), save)
                self._definition = text_box(t("Definition"), long=True)
                with ui.element().classes("book-fields"):
                    self._kind = kind_choice()
                    self._dimension = DimensionChoice(editor, NEW, t("Causes"), new_book=True)
                self._alone = ui.checkbox(t("Take the other codebooks out of the study")).props(
                    "dense"
                )
                self._alone.bind_visibility_from(self._dimension.select, "value", value=NEW_BOOK)
            new.bind_visibility_from(self._factor, "value", value=NEW)
        with ui.element().classes("book-main"):
            self._button = ui.button(on_click=save).props(PRIMARY)
        self.form.examples.move(examples or ui.column().classes("w-full"))
        self._factor.on_value_change(self._aim)
        self._dimension.select.on_value_change(self._take_kind).on_value_change(self._aim)
        editor.on_books.append(self._update)

    def set_words(self, words: str, source: int | None) -> None:
        """They serve as the new factor's name until another is typed."""
        self.form.set_words(words, source)
        if self.name.value in ("", self._offered_name):
            self.name.value = self._offered_name = words.capitalize()

    def start_book(self) -> None:
        self._factor.value, self._alone.value = NEW, True
        self._dimension.select.value = NEW_BOOK if self._editor.books.titles else NEW

    def _update(self) -> None:
        options, chosen = {NEW: t("A new factor"), **factor_names(self._editor)}, self._factor.value
        self._factor.set_options(options, value=chosen if chosen in options else NEW)
        self._dimension.update()
        self._aim()

    def _take_kind(self) -> None:
        self._kind.value = (
            self._editor.books.shared_kind(self._dimension.key or "") or self._kind.value
        )

    def _aim(self) -> None:
        books, is_new = self._editor.books, self._factor.value == NEW
        dimension = self._dimension.key if is_new else books.shown[self._factor.value].dimension
        self._button.text = t("Add factor") if is_new else t("Add cue")
        self.form.offer(ignore=not is_new, weak=dimension in books.book.one_of)

    def _trial(self, cue: KindAndCue) -> CueTrial:
        editor = self._editor
        if self._factor.value == NEW:
            return try_first_cue(editor.books, self._dimension.key, cue, editor.reports)
        return try_for(editor, self._factor.value, cue)

    async def _save(self) -> None:
        editor, key, cue = self._editor, self._factor.value, self.form.cue
        if key != NEW:
            title = t("Added a cue to “{name}”", name=editor.books.shown[key].name)
            await editor.change(title, set_cue, key, required(cue))
            self.form.clear_if(cue)
            return
        blank = Factor(
            "new", self._dimension.title.value, self._definition.value, kind=self._kind.value
        )
        factor = named(with_cues(blank, [cue] if cue else []), self.name.value)
        if self._dimension.select.value != NEW_BOOK:
            await self._dimension.add(factor, {})
            self._clear(factor, cue)
        elif self._alone.value:
            await confirm_removal(
                editor,
                t("Take the other codebooks out of the study?"),
                leaving(editor.books, editor.books.by_file),
                t("Take out"),
                partial(self._start_book, factor, cue),
            )
        else:
            await self._start_book(factor, cue)

    async def _start_book(self, factor: Factor, cue: KindAndCue | None) -> None:
        title = t("Started a codebook with “{name}”", name=factor.name)
        others = list(self._editor.books.by_file) if self._alone.value else []
        await self._editor.change(title, start_book, factor, others)
        self._dimension.select.value = tidy(factor.dimension)
        self._clear(factor, cue)

    def _clear(self, saved: Factor, cue: KindAndCue | None) -> None:
        """But not what was typed while it was being saved."""
        self.form.clear_if(cue)
        for box, text in ((self.name, saved.name), (self._definition, saved.definition)):
            if tidy(box.value) == tidy(text):
                box.value = ""
