"""The dimensions: their names and order, and whether a report has only one of their factors."""

from functools import partial

from nicegui import ui

from handrail.authoring.codebook import dimension_edits as edits
from handrail.authoring.codebook.deleting import delete_dimension
from handrail.authoring.codebook.entries import tidy
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.uses import confirm_removal, find_uses, show_uses
from handrail.workbench.controls import (
    FIELD,
    PAGE_WIDTH,
    PRIMARY,
    heading,
    hint,
    on_enter,
    once,
    row_button,
    text_box,
)


class DimensionsView:
    def __init__(self, editor: Editor) -> None:
        self._editor, add = editor, once(self._add)
        with ui.column().classes(f"{PAGE_WIDTH} gap-2 pb-12"):
            hint(
                t(
                    "A dimension is a group of factors. Tick “One for each report” if they exclude "
                    "each other, as kinds of accident do: the dimension is then one variable."
                )
            )
            with ui.row().classes("w-full no-wrap gap-2"):
                self._title = on_enter(text_box(t("Name of the new dimension")), add)
                ui.button(t("Add dimension"), on_click=add).props(PRIMARY).classes("h-10 shrink-0")
            self._list = ui.column().classes("w-full gap-0")
        editor.on_books.append(self._draw)

    def _draw(self) -> None:
        books = self._editor.books
        with self._list.clear():
            for book in books.by_file.values():
                heading(t("In the codebook “{name}”", name=book.name), 3).classes("mt-3 mb-1")
                keys = [one.name for one in book.dimensions]
                for key in keys:
                    self._row(key, keys)

    def _row(self, key: str, siblings: list[str]) -> None:
        books, title = self._editor.books, self._editor.books.titles[key]
        with ui.row().classes("book-row items-center gap-x-2 gap-y-0 !py-1"):
            with ui.column().classes("gap-0 grow basis-48"):
                ui.label(title).classes("font-bold")
                hint(t("Factors: {count:,}", count=len(books.members(key))))
            single = ui.checkbox(t("One for each report"), value=key in books.book.one_of)
            single.props("dense").props["aria-label"] = f"{title}: {single.text}"
            single.on_value_change(lambda: self._set_one_of(key, single))
            with ui.row().classes("no-wrap gap-0"):
                for sign, name, step in (("↑", t("Move up"), -1), ("↓", t("Move down"), 1)):
                    button = row_button(
                        sign, f"{title}: {name}", once(partial(self._move, key, step))
                    )
                    button.enabled = 0 <= siblings.index(key) + step < len(siblings)
                for text, ask in (
                    (t("Rename…"), self._ask_rename),
                    (t("Merge…"), self._ask_merge),
                    (t("Split…"), self._ask_split),
                    (t("Delete…"), self._ask_delete),
                ):
                    row_button(text, f"{title}: {text}", once(partial(ask, key)))

    async def _add(self) -> None:
        title = tidy(self._title.value)
        await self._editor.change(
            t("Added the dimension “{name}”", name=title), edits.add_dimension, title
        )
        if tidy(self._title.value) == title:
            self._title.value = ""

    async def _move(self, key: str, step: int) -> None:
        title = t("Moved the dimension “{name}”", name=self._editor.books.titles[key])
        await self._editor.change(title, edits.move_dimension, key, step)

    async def _set_one_of(self, key: str, tick: ui.checkbox) -> None:
        name, one_of = self._editor.books.titles[key], bool(tick.value)
        if one_of == (key in self._editor.books.book.one_of):
            return
        titles = {
            True: t("a report has one factor of “{name}”", name=name),
            False: t("a report may have several factors of “{name}”", name=name),
        }
        tick.disable()
        try:
            await self._editor.change(titles[one_of], edits.set_one_of, key, one_of)
        except HandrailError:
            tick.value, tick.enabled = not one_of, True
            raise

    async def _ask_rename(self, key: str) -> None:
        editor, old = self._editor, self._editor.books.titles[key]

        async def rename() -> None:
            title = t("Renamed “{old}” to “{new}”", old=old, new=tidy(new.value))
            await editor.change(title, edits.rename_dimension, key, new.value)

        with editor.asking(t("Rename “{name}”", name=old)) as question:
            new = text_box(t("New name"), old).props("autofocus")
            question.open(rename, t("Rename"))

    async def _ask_merge(self, key: str) -> None:
        editor, titles = self._editor, self._editor.books.titles
        others = {one.name: titles[one.name] for one in editor.books.book_of(key).dimensions}
        del others[key]

        async def merge() -> None:
            title = t(
                "Merged “{name}” into “{other}”", name=titles[key], other=titles.get(into.value)
            )
            await editor.change(title, edits.merge_dimensions, key, into.value)

        with editor.asking(
            t("Merge “{name}” into another dimension", name=titles[key])
        ) as question:
            ui.label(t("Its factors move there, and the settings that name it follow."))
            into = ui.select(others, label=t("Merge into")).props(FIELD).classes("w-full")
            question.open(merge, t("Merge"))

    async def _ask_split(self, key: str) -> None:
        editor, books = self._editor, self._editor.books
        found, name = await find_uses(editor, [key]), books.titles[key]

        async def split() -> None:
            title = t("Split “{new}” off “{name}”", name=name, new=tidy(new.value))
            moving = [one for one, tick in ticks.items() if tick.value]
            await editor.change(title, edits.split_dimension, key, new.value, moving)

        with editor.asking(t("Split “{name}” in two", name=name)) as question:
            show_uses(
                found, t("Tiers, groups and gates will have both. Arcs stay with this one."), ""
            )
            new = text_box(t("Name of the new dimension")).props("autofocus")
            ui.label(t("Tick the factors that move to it. They keep their decisions."))
            ticks = {
                one: ui.checkbox(books.shown[one].name).props("dense") for one in books.members(key)
            }
            question.open(split, t("Split"))

    async def _ask_delete(self, key: str) -> None:
        editor, books = self._editor, self._editor.books
        names, name = [books.shown[one].name for one in books.members(key)], books.titles[key]
        await confirm_removal(
            editor,
            t("Delete “{name}”?", name=name),
            [*names, key],
            t("Delete"),
            partial(editor.change, t("Deleted “{name}”", name=name), delete_dimension, key),
            t("Its factors are deleted with it: {names}", names=" · ".join(names)) if names else "",
        )
