"""The section on which reports the study uses, with their first rows."""

from functools import partial

from nicegui import ui

from handrail.authoring.first_rows import FirstRows
from handrail.authoring.settings.options import options_for
from handrail.authoring.settings.previews import Kept, Previews
from handrail.authoring.settings.values import Value
from handrail.authoring.settings.wanted import wanted_for
from handrail.authoring.settings.wording import by_labels
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.workbench.controls import hint
from handrail.workbench.dropping.choices import show_rows
from handrail.workbench.study.fields import field, fields
from handrail.workbench.study.form import Form

_FIRST = ("file", "text", "id", "date", "sheet", "header_row", "where")


def reports_section(form: Form, values: list[Value]) -> None:
    (reports,) = values
    if reports.stray is not None:
        return field(form, reports)
    with form.box(reports, "study-wide study-grid"):
        fields(form, (reports[key] for key in _FIRST))
        _only_for_workbooks(form, reports["sheet"])
        rest = [part for part in reports.parts if part.key not in _FIRST]
        fields(form, (part for part in rest if part.is_given))
        form.preview(lambda: Previews.kept, _kept).props("id=kept")
        table = ui.element().classes("study-wide min-w-0").props("id=first-rows")
        form.follow(table, lambda: Previews.first_rows, partial(_first_rows, table))
        folded = [part for part in rest if not part.is_given]
        form.fold((reports, "more"), folded, partial(fields, form, folded))
    return None


def _only_for_workbooks(form: Form, sheet: Value) -> None:
    def show(sheets: object) -> None:
        box.visible = bool(sheets) or sheet.is_given or form.holds_marked(sheet)

    box = form.drawn[sheet]
    show(None)
    form.follow(box, lambda: partial(options_for, wanted=wanted_for(sheet)), show)


def _kept(kept: Kept) -> None:
    words = t("{kept:,} of {read:,} reports kept", kept=kept.kept, read=kept.read)
    ui.label(words).classes("text-base font-bold")
    for note in kept.notes:
        hint(by_labels(retold(note)))


def _first_rows(box: ui.element, first: FirstRows | HandrailError) -> None:
    with box.clear():
        show_rows(None if isinstance(first, HandrailError) else first)
