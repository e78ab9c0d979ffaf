"""A factor's cues in plain words, and adding, changing and removing them."""

import asyncio
from functools import partial
from html import escape
from itertools import product

from nicegui import ui

from handrail.authoring.codebook.definition_trials import cues_for
from handrail.authoring.codebook.factor_edits import set_cue
from handrail.authoring.codebook.plain_cues import Piece, own_language_first, readable
from handrail.model.codebook import CUE_KINDS, WordLists
from handrail.model.language import t
from handrail.text.definitions.clues import is_defined_only
from handrail.text.suggested_cues import SuggestedCue
from handrail.text.trials import KindAndCue
from handrail.workbench.codebook.cue_form import CueForm
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.new_cue import required, try_for
from handrail.workbench.controls import PRIMARY, SECONDARY, heading, hint, once, row_button, waiting

_MOST_PHRASES = 6


def kind_titles() -> dict[str, str]:
    return {
        "hazards": t("Count when it happened"),
        "safeguards": t("Count when it was missing"),
        "mentions": t("Count whenever they appear"),
        "weak": t("Count if no other factor of the dimension is found"),
        "ignore": t("Words to ignore"),
    }


def show_cue(cue: str, lists: WordLists) -> None:
    ui.html(" ".join(map(_html, readable(cue, lists))), sanitize=False).classes("book-cue grow")


def _html(piece: Piece) -> str:
    if piece.link:
        return f"<i>{escape(piece.link)}</i>"
    words = f" <i>{t('or')}</i> ".join(map(escape, piece.phrases[:_MOST_PHRASES]))
    if not (rest := piece.phrases[_MOST_PHRASES:]):
        return f"<q>{words}</q>"
    more = t("or {count:,} more", count=len(rest))
    return f'<q title="{escape(", ".join(rest))}">{words} <i>{more}</i></q>'


class CueList:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._key = editor, ""
        self._suggested: dict[tuple[str, str], list[SuggestedCue]] = {}
        with ui.row().classes("book-row items-center gap-x-4 gap-y-1"):
            heading(t("Cues: the words that show it"), 3)
            ui.button(t("Add a cue"), on_click=lambda: self._ask()).props(PRIMARY)
            self._syntax = ui.checkbox(t("Show their syntax"), on_change=self._draw).props("dense")
        self._list = ui.column().classes("w-full gap-0")

    def show(self, key: str) -> None:
        self._key = key
        self._draw()

    def _draw(self) -> None:
        books, key = self._editor.books, self._key
        factor = books.factor(key)
        parts = zip(factor.with_parts(), books.shown[key].with_parts(), strict=True)
        with self._list.clear():
            self._suggestions()
            for (part, shown), kind in product(parts, CUE_KINDS):
                if cues := getattr(part, kind):
                    of_part = "" if part is factor else f" ({shown.name})"
                    ui.label(kind_titles()[kind] + of_part).classes("font-bold mt-2")
                for cue in own_language_first(cues, books.study.content.language):
                    self._row((kind, cue), part.name, books.book_of(factor.dimension).lists)

    def _row(self, cue: KindAndCue, part: str, lists: WordLists) -> None:
        title = t("Removed a cue from “{name}”", name=self._editor.books.shown[self._key].name)
        remove = partial(self._editor.change, title, set_cue, self._key, None, cue, part)
        with ui.row().classes("book-row no-wrap items-center gap-0 !py-0.5"):
            if self._syntax.value:
                ui.label(cue[1]).classes("grow font-mono")
            else:
                show_cue(cue[1], lists)
            row_button(t("Edit"), t("Edit {cue}", cue=cue[1]), partial(self._ask, cue, part))
            row_button(t("Remove"), t("Remove {cue}", cue=cue[1]), once(remove))

    def _ask(self, old: KindAndCue | None = None, part: str = "") -> None:
        editor, key = self._editor, self._key
        factor = editor.books.shown[key]

        async def save() -> None:
            titles = {
                True: t("Added a cue to “{name}”", name=factor.name),
                False: t("Changed a cue of “{name}”", name=factor.name),
            }
            await editor.change(titles[old is None], set_cue, key, required(form.cue), old, part)

        with editor.asking(t("A cue for “{name}”", name=factor.name)) as question:
            form = CueForm(partial(try_for, editor, key, old=old), question.submit)
            is_weak = old is not None and old[0] == "weak"
            form.offer(ignore=True, weak=is_weak or factor.dimension in editor.books.book.one_of)
            form.set_cue(old, focus=True)
            question.open(save, t("Save cue") if old else t("Add cue"))
            form.examples.move(ui.column().classes("w-full"))

    def _suggestions(self) -> None:
        """They stay while cues are added, so that several can be taken."""
        key, factor = self._key, self._editor.books.shown[self._key]
        if is_defined_only(factor):
            hint(
                t(
                    "This factor has no cues, so its codes are inferred from its name and "
                    "definition. Once it has a cue, its cues alone code it."
                )
            )
            ui.button(t("Suggest cues"), on_click=self._suggest).props(SECONDARY).classes("my-2")
        elif not factor.has_cues:
            hint(t("With no cue and no definition, it is found only where people say so."))
        found = self._suggested.get((key, factor.definition))
        if found == []:
            ui.label(t("No word recurs in the reports that fit this definition."))
        title = t("Added a cue to “{name}”", name=factor.name)
        for one in (one for one in found or () if one.quote not in getattr(factor, one.kind)):
            add = partial(self._editor.change, title, set_cue, key, (one.kind, one.quote))
            counts = t(
                "{cue}: in {matched:,} reports, of which {coded:,} fit the definition",
                cue=one.quote,
                matched=one.matched,
                coded=one.coded,
            )
            with ui.row().classes("items-center no-wrap gap-2"):
                row_button(t("Add"), t("Add {cue}", cue=one.quote), once(add))
                ui.label(counts)

    async def _suggest(self) -> None:
        editor, key = self._editor, self._key
        factor = editor.books.shown[key]
        book = editor.books.book_of(factor.dimension).in_language(
            editor.books.study.content.language
        )
        with self._list:
            waiting(t("Reading the reports…"))
        found = await asyncio.to_thread(cues_for, book, factor.name, editor.reports)
        self._suggested[key, factor.definition] = found
        if self._key in editor.books.shown:
            self._draw()
