"""Saying what depends on a factor, a dimension or a book, before it goes or is split."""

import asyncio
from collections.abc import Collection

from nicegui import ui

from handrail.authoring.codebook.uses import Uses, uses
from handrail.formats.yaml_files import KeyPath
from handrail.model.language import t
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.dialog import Action


async def find_uses(editor: Editor, names: Collection[str]) -> Uses:
    editor.tab.notice.working(t("Looking for what uses it…"))
    try:
        return await asyncio.to_thread(uses, editor.books, names)
    finally:
        editor.tab.notice.clear()


def _setting(keys: KeyPath) -> str:
    if keys[0] == "measures":
        return t("The measure “{name}”", name=keys[2])
    names: dict[KeyPath, str] = {
        ("structure", "tiers"): t("The order of causes (tiers)"),
        ("structure", "require"): t("An arc that you require"),
        ("structure", "forbid"): t("An arc that you forbid"),
        ("time", "findings"): t("A finding on the timeline"),
        ("time",): t("The timeline"),
        ("hierarchy",): t("The hierarchy"),
        ("fault_tree",): t("The fault tree"),
        ("factors",): t("A factor from a column"),
        ("coding",): t("A column of labels"),
        ("exposure",): t("The shares in ordinary work"),
        ("experts",): t("The questions for experts"),
        ("scenarios",): t("The factors of the scenarios"),
    }
    return names.get(keys[:2]) or names.get(keys[:1]) or t("The settings of an analysis")


def show_uses(found: Uses, on_settings: str, on_decisions: str) -> None:
    """The two sentences say what becomes of the settings and of the decisions."""
    lines = list(dict.fromkeys(map(_setting, found.settings)))
    lines += (
        t("The dimension “{name}”, which is coded only where it is found", name=title)
        for title in found.dimensions
    )
    if lines:
        ui.label(t("Used by:")).classes("font-bold")
        with ui.element("ul").classes("book-uses"):
            for line in lines:
                with ui.element("li"):
                    ui.label(line)
        ui.label(on_settings)
    if found.decisions:
        ui.label(t("People's decisions on it: {count:,}", count=found.decisions)).classes(
            "font-bold"
        )
        ui.label(on_decisions)
    if not (lines or found.decisions):
        ui.label(t("No setting and no decision depends on it."))


async def confirm_removal(
    editor: Editor, title: str, names: Collection[str], verb: str, action: Action, note: str = ""
) -> None:
    found = await find_uses(editor, names)
    with editor.asking(title) as question:
        if note:
            ui.label(note)
        show_uses(
            found,
            t("These will do without it. A rule or a measure with nothing left goes too."),
            t("They stay on file, but no longer count."),
        )
        question.open(action, verb)
