"""A group or a round: who has answered, what could not be read, and how many were asked."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from nicegui import ui

from handrail.authoring.answers.edits import AnswerEdits
from handrail.authoring.answers.surveys import Kind, Panel, respondent
from handrail.formats.form_answers import Response
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.controls import FIELD, QUIET, heading, hint, on_enter, row_button
from handrail.workbench.faults import show_fault

_OPEN_UP_TO, _MOST_LISTED = 8, 500
SetNumber = Callable[[str, float | None], Awaitable[object]]


@dataclass(frozen=True)
class PanelActions:
    edit: Callable[[str, Callable[[AnswerEdits], object]], Awaitable[object]]
    set_number: Callable[[str | None, str, str, float | None], Awaitable[object]]
    add_zone: Callable[[Callable[[], str]], object]
    opened: dict[str, bool]
    """By title, whether the list of who answered is open. It stays so through a redraw."""


def panel_title(kind: Kind, key: str) -> str:
    return t("Round {number}", number=key) if kind == "delphi" else key or t("Answers")


def number_box(label: str, saved: float | None, save: SetNumber, group: str = "") -> None:
    """Saves on Enter or on leaving the box. A refused number gives way to the saved one."""

    async def submit() -> None:
        nonlocal saved
        if (value := box.value) != saved:
            before, saved = saved, value
            shown = t("(none)") if value is None else f"{value:g}"
            try:
                await save(f"{group} · {label}: {shown}".removeprefix(" · "), value)
            except HandrailError:
                box.value = saved = before
                raise

    box = ui.number(label, value=saved).props(f"{FIELD} step=any").classes("w-44")
    on_enter(box, submit).on("blur", submit)


def panel_box(kind: Kind, panel: Panel, actions: PanelActions) -> None:
    key, title, responses = panel.key, panel_title(kind, panel.key), panel.returns.responses

    def remove(label: str, text: str, which: list[Response] | None) -> None:
        said = label
        if kind == "transitions" and len(which or responses) == len(responses):
            said = t("Remove the last answers; the transitions keep the numbers that they gave")
        row_button(text, label, partial(actions.edit, said, lambda x: x.remove(key, which)))

    with ui.column().classes("bench-box").props("role=group") as box:
        box.props["aria-label"] = title
        with ui.row().classes("w-full items-center no-wrap"):
            heading(title, 3).classes("flex-1")
            remove(t("Remove all answers of “{name}”", name=title), t("Remove all"), None)
        if panel.fault:
            show_fault(panel.fault, linked=False)
            return
        if kind == "arcs":
            _group_settings(panel, actions)
        who = ui.expansion(t("Who answered: {count:,}", count=len(responses)))
        actions.opened.setdefault(title, len(responses) <= _OPEN_UP_TO)
        who.classes("w-full").props("dense").bind_value(actions.opened, title)
        with who, ui.column().classes("w-full gap-0 max-h-80 overflow-y-auto no-wrap"):
            for one in responses[:_MOST_LISTED]:
                with ui.row().classes("bench-line"):
                    ui.label(name := respondent(one)).classes("flex-1")
                    answered = t("Questions answered: {count:,}", count=len(one.answers))
                    hint(f"{answered} · {one.file and one.file.name}")
                    label = t("Remove the answer of “{who}” from “{name}”", who=name, name=title)
                    remove(label, t("Remove"), [one])
        _unread(panel)
        actions.add_zone(lambda: key)


def _group_settings(panel: Panel, actions: PanelActions) -> None:
    with ui.row().classes("items-center gap-3"):
        for label, setting in (t("Invited"), "invited"), (t("Reliability, 0 to 1"), "reliability"):
            save = partial(actions.set_number, panel.key, setting)
            number_box(label, getattr(panel, setting), save, panel.key)
        for column in panel.group_columns:
            title = t("Split into groups by “{column}”", column=column)
            split = partial(AnswerEdits.split, key=panel.key, column=column)
            ui.button(title, on_click=partial(actions.edit, title, split)).props(QUIET)


def _unread(panel: Panel) -> None:
    invalid, notes = panel.returns.invalid, panel.returns.notes
    if invalid:
        with ui.column().classes("bench-caution gap-1 max-h-60 overflow-y-auto no-wrap"):
            ui.label(
                t("Unreadable answers, which count as blank: {count:,}", count=len(invalid))
            ).classes("font-bold")
            for at, problem in invalid[:_MOST_LISTED]:
                ui.label(f"{at.file.name}, {at.cell}: “{at.text}”. {t(problem)}")
    for file, note in notes[:_MOST_LISTED]:
        hint(f"{file.name}: {note}")
