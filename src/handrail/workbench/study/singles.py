"""The control for a setting that takes one line: a text, a number, a choice, or a few of them."""

from nicegui import ui

from handrail.authoring.settings.schema import Setting
from handrail.authoring.settings.short_forms import from_percent, in_percent, narrowed, series_in
from handrail.authoring.settings.values import Value, default_text
from handrail.authoring.settings.wanted import wanted_for
from handrail.formats.setting_marks import Mark
from handrail.workbench.controls import FIELD
from handrail.workbench.study.form import Form
from handrail.workbench.study.pickers import arc_picker, file_drop, picker, ticks

_NUMBERS = ("number", "whole")


def takes_one_line(setting: Setting) -> bool:
    item = setting.item if setting.kind == "list" else setting
    return bool(item and item.is_single and (item is setting or item.kind != "arc"))


def line_control(form: Form, value: Value, label: str) -> None:
    setting = value.setting
    item = setting.item or setting
    if setting.kind == "arc":
        arc_picker(form, value)
    elif setting.kind == "flag":
        _checkbox(form, value, label)
    elif setting.key == "is":
        ticks(form, value, label)
    elif item.kind in _NUMBERS or Mark.SERIES in setting.marks:
        _text_box(form, value, label)
    elif setting.item or item.choices or (setting.key and item.words) or wanted_for(value).marks:
        control = picker(form, value, label)
        if Mark.FILE in item.marks or Mark.CODEBOOK in item.marks:
            file_drop(form, control)
    else:
        _text_box(form, value, label)


def _checkbox(form: Form, value: Value, label: str) -> None:
    def take() -> None:
        value.text = str(box.value).lower()
        form.changed()

    ticked = (value.typed or default_text(value.setting)) == "true"
    box = ui.checkbox(label, value=ticked, on_change=take).props("dense")


def _text_box(form: Form, value: Value, label: str) -> None:
    """Numbers too are typed as text, since a box for numbers would clamp or drop a wrong one."""
    setting = value.setting
    item = setting.item or setting
    is_share = Mark.SHARE in item.marks
    shown = in_percent if is_share else str
    stored = from_percent if is_share else narrowed if item.kind in _NUMBERS else str

    def take() -> None:
        if setting.item:
            value.parts.clear()
            for typed in series_in(box.value or ""):
                value.add().text = stored(typed)
        else:
            value.text = stored(box.value or "")
        form.changed()

    texts = [part.text for part in value.parts] if setting.item else [value.text]
    usual = [f"{x:g}" for x in setting.default or ()] if setting.item else [default_text(setting)]
    kind = ui.textarea if Mark.PROSE in setting.marks else ui.input
    box = kind(label, value=", ".join(map(shown, texts)), on_change=take)
    box.props(f"{FIELD} stack-label" + " autogrow" * (kind is ui.textarea)).classes("w-full")
    box.props.update(placeholder=", ".join(map(shown, usual)), suffix="%" * is_share)
