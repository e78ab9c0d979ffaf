"""Merging, splitting and deleting a factor."""

from functools import partial

from nicegui import ui

from handrail.authoring.codebook import merging
from handrail.authoring.codebook.deleting import delete_factor
from handrail.authoring.codebook.entries import tidy
from handrail.authoring.codebook.plain_cues import own_language_first
from handrail.authoring.codebook.uses import Uses
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.text.trials import KindAndCue
from handrail.workbench.codebook.cue_list import kind_titles, show_cue
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.uses import confirm_removal, find_uses, show_uses
from handrail.workbench.controls import FIELD, hint, text_box


async def ask_merge(editor: Editor, key: str) -> None:
    books, name = editor.books, editor.books.shown[key].name
    others = {one: books.shown[one].name for one in merging.partners(books, key)}

    async def merge() -> None:
        if not other.value:
            raise HandrailError("Choose the factor to merge it with.")
        title = t(
            "Merged “{name}” and “{other}” into “{new}”",
            name=name,
            other=others[other.value],
            new=tidy(new.value),
        )
        await editor.change(title, merging.merge, key, other.value, new.value)

    with editor.asking(t("Merge “{name}” with another factor", name=name)) as question:
        ui.label(
            t("The merged factor is found wherever either was. Decisions and settings follow.")
        )
        other = ui.select(others, label=t("Merge with"), with_input=True).props(FIELD)
        other.classes("w-full")
        hint(t("The list has the factors of the same kind and codebook."))
        new = text_box(t("Name of the merged factor"))
        question.open(merge, t("Merge"))


def _show_split_uses(found: Uses) -> None:
    show_uses(
        found,
        t("Measures, tiers, groups and gates will have both. All else goes to the first."),
        t(
            "A no counts for both. A yes counts for the first, until the report is checked again: "
            "such reports come first under Check codes."
        ),
    )


async def ask_split(editor: Editor, key: str) -> None:
    books, shown = editor.books, editor.books.shown[key]
    found = await find_uses(editor, [shown.name])
    if shown.parts:
        _ask_take_apart(editor, key, found)
        return
    factor, lists = books.factor(key), books.book_of(shown.dimension).lists
    ticks: dict[KindAndCue, ui.checkbox] = {}

    async def split() -> None:
        first, second = (tidy(box.value) for box in names)
        title = t(
            "Split “{name}” into “{first}” and “{second}”",
            name=shown.name,
            first=first,
            second=second,
        )
        moving = [cue for cue, tick in ticks.items() if tick.value]
        texts = tuple(box.value for box in definitions)
        await editor.change(title, merging.split, key, (first, second), moving, texts)

    with editor.asking(t("Split “{name}” in two", name=shown.name)) as question:
        _show_split_uses(found)
        names, definitions = [], []
        with ui.element().classes("book-fields"):
            with ui.column().classes("gap-2"):
                names.append(
                    text_box(t("Name of the first"), "" if found.decisions else shown.name)
                )
                definitions.append(
                    text_box(t("Definition of the first"), shown.definition, long=True)
                )
            with ui.column().classes("gap-2"):
                names.append(text_box(t("Name of the second")))
                definitions.append(text_box(t("Definition of the second"), long=True))
        if factor.has_cues:
            ui.label(t("Tick the cues that go to the second. Both keep the words to ignore."))
        with ui.column().classes("w-full gap-1"):
            for kind, title in kind_titles().items():
                if kind != "ignore" and (cues := getattr(factor, kind)):
                    ui.label(title).classes("font-bold")
                    for cue in own_language_first(cues, books.study.content.language):
                        with ui.checkbox().props("dense") as ticks[kind, cue]:
                            show_cue(cue, lists)
        question.open(split, t("Split"))


def _ask_take_apart(editor: Editor, key: str, found: Uses) -> None:
    shown = editor.books.shown[key]
    title = t("Took “{name}” apart", name=shown.name)
    with editor.asking(t("Take “{name}” apart?", name=shown.name)) as question:
        parts = " · ".join(one.name for one in shown.parts)
        ui.label(
            t("It was merged from these, which return with their own cues: {names}", names=parts)
        )
        _show_split_uses(found)
        question.open(partial(editor.change, title, merging.take_apart, key), t("Take apart"))


async def ask_delete(editor: Editor, key: str) -> None:
    books, factor = editor.books, editor.books.shown[key]
    is_last = len(books.book_of(factor.dimension).factors) == 1
    await confirm_removal(
        editor,
        t("Delete “{name}”?", name=factor.name),
        [factor.name],
        t("Delete"),
        partial(editor.change, t("Deleted “{name}”", name=factor.name), delete_factor, key),
        t("Its codebook has no other factor, and will leave the study.") if is_last else "",
    )
