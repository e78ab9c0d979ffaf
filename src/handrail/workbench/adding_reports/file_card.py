"""One dropped table, or the dropped documents: what is new in it, and the questions on it."""

from collections.abc import Awaitable, Callable
from typing import Any

from nicegui import ui

from handrail.authoring.adding.pending_reports import FileReview
from handrail.authoring.settings.wording import by_labels
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import quoted
from handrail.workbench.controls import heading, hint
from handrail.workbench.dropping.choices import DATE_ORDERS, Choices, show_rows
from handrail.workbench.faults import show_fault

_MOST_ASKED = 12


class FileCard:
    def __init__(
        self, name: str, chosen: dict[str, Any], changed: Callable[[], Awaitable[object]]
    ) -> None:
        self._choices = Choices(chosen, changed)
        self._columns = Choices(chosen["columns"], changed)
        with ui.column().classes("bench-box"):
            self._title = heading(name, 3)
            with ui.element().classes("bench-fields"):
                self._choices.add_reading()
                self._choices.select("date_order", t("Dates are written as"), DATE_ORDERS)
            self._rows = ui.element().classes("w-full min-w-0")
            self._notes = ui.column().classes("w-full gap-1").props("aria-live=polite")
            with ui.column().classes("bench-caution gap-2") as self._mapping:
                ui.label(t("This file lacks columns that the study uses. What stands for each?"))
                self._selects = ui.element().classes("bench-fields")
            self._questions = {key: self._question(key) for key in ("same_id", "same_text")}

    def _question(self, key: str) -> tuple[ui.column, ui.label]:
        answers = {
            "drop": t("They are reports that the study has: leave them out"),
            "keep": t("They are other accidents: add them"),
        }
        with ui.column().classes("bench-caution gap-1") as box:
            label = ui.label()
            radio = self._choices.add(key, ui.radio(answers).props("dense"))
            radio.props["aria-labelledby"] = label.html_id
        return box, label

    def show(self, review: FileReview) -> None:
        view = review.view
        if view.documents:
            self._title.text = t("Documents")
        self._choices.show_reading(view)
        self._choices.show("date_order", review.asks_date_order)
        with self._rows.clear():
            show_rows(view.rows)
        with self._notes.clear():
            _notes(review)
        self._show_columns(review)
        worded = {
            "same_id": t(
                "Rows with an id that the study has, but other content: {count:,} ({examples}).",
                count=len(review.same_id),
                examples=quoted(review.same_id, most=3),
            ),
            "same_text": t(
                "Rows that read the same as one in the study: {count:,} ({examples}).",
                count=len(review.same_text),
                examples=quoted(review.same_text, most=2),
            ),
        }
        for key, (box, label) in self._questions.items():
            label.text, box.visible = worded[key], bool(getattr(review, key))
            self._choices.show(key, True)

    def _show_columns(self, review: FileReview) -> None:
        # A column that no setting names yet may have been renamed too.
        others = review.missing if review.extra and len(review.missing) <= _MOST_ASKED else []
        asked = [] if review.view.documents else list(dict.fromkeys([*review.needed, *others]))
        options = {"": t("Nothing: leave it blank")} | {name: name for name in review.extra}
        self._mapping.visible = bool(asked)
        for name in dict.fromkeys([*self._columns.controls, *asked]):
            if name not in self._columns.controls:
                with self._selects:
                    self._columns.select(name, name).classes("bg-white")
            self._columns.show(name, name in asked, None if name in review.needed else "", options)


def _notes(review: FileReview) -> None:
    if review.fault:
        show_fault(review.fault, linked=False)
        return
    repeats = len(review.same_id) + len(review.same_text)
    ui.label(
        t(
            "Read {read:,}: {new:,} new, {copies:,} in the study already, {repeats:,} that repeat "
            "only an id or a text.",
            read=review.read,
            new=review.read - review.copies - repeats,
            copies=review.copies,
            repeats=repeats,
        )
    ).classes("font-bold")
    for note in review.notes:
        hint(by_labels(retold(note)))
    if missing := [name for name in review.missing if name not in review.entry.columns]:
        ui.label(t("Columns that it lacks, blank in its rows: {names}.", names=quoted(missing)))
    if extra := [name for name in review.extra if name not in review.entry.columns.values()]:
        ui.label(t("New columns, blank in the earlier rows: {names}.", names=quoted(extra)))
    for column, values in review.new_values.items():
        ui.label(
            t(
                "“{column}” has values that the study has not met: {values}. Check under Study "
                "that its settings count them as you mean.",
                column=column,
                values=quoted(values),
            )
        ).classes("bench-caution")
