"""The list of factors, beside the one that is chosen."""

from functools import partial

from nicegui import ui

from handrail.model.language import t
from handrail.study.names import find_name, folded
from handrail.text.definitions.clues import is_defined_only
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.factor_detail import FactorDetail
from handrail.workbench.codebook.new_cue import NewCue, factor_names
from handrail.workbench.controls import SECONDARY, heading, hint, text_box


class FactorsView:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._items: dict[str, tuple[ui.element, ui.label]] = {}
        self._titles: dict[str, ui.label] = {}
        keys = {name: key for key, name in factor_names(editor).items()}
        asked = find_name(editor.tab.query.get("factor", ""), keys)
        self._chosen = keys[asked] if asked else next(iter(keys.values()), None)
        self._known = set(keys.values())
        with ui.element().classes("book-sides"):
            with ui.column().classes("book-pane"):
                ui.button(t("New factor"), on_click=self._new_factor).props(SECONDARY)
                self._search = text_box(t("Find a factor")).on_value_change(self._filter)
                self._summary = hint().props("role=status").classes("min-h-[42px]")
                self._index = ui.column().classes("book-index")
            with ui.column().classes("book-pane"):
                with ui.column().classes("w-full gap-2") as self._shown:
                    self._detail = FactorDetail(editor)
                with ui.column().classes("w-full max-w-[720px] gap-2") as self._blank:
                    heading(t("New factor"))
                    hint(
                        t("Give words that show it. Without any, it is coded from its definition.")
                    )
                    self._new = NewCue(editor, any_factor=False)
        editor.on_books.append(self._update)
        editor.on_counts.append(self._count)

    def _update(self) -> None:
        """A factor that is new, or has a new name, becomes the chosen one."""
        books = self._editor.books
        new = [key for key in books.shown if key not in self._known]
        is_gone = self._chosen is not None and self._chosen not in books.shown
        is_renamed = is_gone and len(new) == 1 and len(books.shown) == len(self._known)
        self._known = set(books.shown)
        self._draw_index()
        self._choose(
            next(iter(new or books.shown), None) if new or is_gone else self._chosen, is_renamed
        )

    def _draw_index(self) -> None:
        books = self._editor.books
        self._items, self._titles = {}, {}
        with self._index.clear():
            for dimension, title in books.titles.items():
                if dimension in books.book.one_of:
                    title = t("{dimension} (one for each report)", dimension=title)
                self._titles[dimension] = hint(title).classes("font-bold mt-2 px-2")
                for key in books.members(dimension):
                    item = ui.element("button").classes("book-item")
                    with item.on("click", partial(self._choose, key, False)):
                        ui.label(books.shown[key].name)
                        self._items[key] = item, ui.label("…").classes("book-count")
        self._filter()

    def _count(self) -> None:
        books, cued = self._editor.books, self._editor.cued
        assert cued
        for key, (_, count) in self._items.items():
            factor = books.shown[key]
            count.text = (
                t("no cues") if is_defined_only(factor) else f"{cued.counts[factor.name]:,}"
            )
        self._filter()

    def _filter(self) -> None:
        books, cued, sought = self._editor.books, self._editor.cued, folded(self._search.value)
        seen = set()
        for key, (item, _) in self._items.items():
            one = books.shown[key]
            item.visible = sought in folded(
                f"{one.name} {one.definition} {books.titles[one.dimension]}"
            )
            if item.visible:
                seen.add(one.dimension)
        for dimension, title in self._titles.items():
            title.visible = dimension in seen
        if not seen:
            self._summary.text = (
                t("No factor has these words.") if books.shown else t("No factors yet.")
            )
        elif cued:
            self._summary.text = t(
                "The cues code {coded:,} of {all:,} reports, and find a cause in {causes:,}.",
                causes=int(cued.has_cause.sum()),
                coded=int(cued.has_code.sum()),
                all=len(cued.has_code),
            )
        else:
            self._summary.text = t("Reading the reports…")

    def _new_factor(self) -> None:
        self._choose(None, False)
        self._new.name.run_method("focus")

    def _choose(self, key: str | None, is_renamed: bool) -> None:
        for one in (self._chosen, key):
            if one in self._items:
                self._items[one][0].props(
                    "aria-current=true" if one == key else None, remove="aria-current"
                )
        self._chosen = key
        self._shown.visible, self._blank.visible = key is not None, key is None
        self._detail.show(key, is_renamed)
