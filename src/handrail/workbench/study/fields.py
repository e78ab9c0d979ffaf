"""The controls of any setting, made from its definition."""

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import ui

from handrail.authoring.settings.options import value_counts
from handrail.authoring.settings.short_forms import spelt_out
from handrail.authoring.settings.values import Value
from handrail.authoring.settings.wanted import wanted_for
from handrail.formats.setting_marks import Mark
from handrail.model.language import t
from handrail.workbench.controls import FIELD, QUIET, heading, hint
from handrail.workbench.study.form import Form, bring_into_view, grid, icon_button
from handrail.workbench.study.layouts import Layout, layout_of
from handrail.workbench.study.singles import line_control, takes_one_line
from handrail.workbench.study.strays import stray

_MOST_CODES = 30


def fields(form: Form, values: Iterable[Value]) -> None:
    for value in values:
        field(form, value)


def field(form: Form, value: Value) -> None:
    """With its label and its help."""
    setting = value.setting
    if value.stray is not None:
        stray(form, value)
    elif takes_one_line(setting):
        marks = (setting.item or setting).marks
        long = (Mark.PROSE, Mark.FILE, Mark.CODEBOOK, Mark.WORD, Mark.VALUE, Mark.ITEM)
        with form.box(value, "study-wide" * any(mark in marks for mark in long)):
            line_control(form, value, setting.label)
            hint(setting.help).classes("study-help")
    else:
        with form.box(value, "study-wide study-group"):
            if setting.has_switch:
                _switched(form, value, setting.label, setting.help)
            else:
                heading(setting.label, 3)
                hint(setting.help).classes("study-help")
                contents(form, value)


def _switched(form: Form, value: Value, label: str, about: str = "") -> None:
    """Switched off, it keeps what was typed until the page is left."""

    def show() -> None:
        with body.clear():
            if value.on:
                contents(form, value)

    def turn(on: bool | None) -> None:
        value.on = on
        show()
        form.changed()

    if spelt_out(value.setting, "false") is False:
        states = dict(zip(value.setting.words, (None, True, False), strict=True))
        now = next(word for word, state in states.items() if state is value.on)
        heading(label, 3)
        hint(about).classes("study-help")
        choice = ui.radio(value.setting.words, value=now, on_change=lambda x: turn(states[x.value]))
        choice.props("dense").classes("study-radios").props["aria-label"] = label
    else:
        switch = ui.switch(label, value=bool(value.on), on_change=lambda x: turn(x.value or None))
        switch.props("dense").classes("study-switch")
        hint(about).classes("study-help")
    body = ui.element().classes("study-inner")
    show()


def contents(form: Form, value: Value) -> None:
    if value.setting.kind == "block":
        with grid():
            block(form, value)
    else:
        _rows(form, value)


def block(form: Form, value: Value) -> None:
    """What is common, required or given, and then the rest folded."""
    layout = layout_of(value)
    in_ways = {key for keys in layout.ways.values() for key in keys}
    first = [value[key] for key in layout.first]
    rest = [part for part in value.parts if part not in first and part.key not in in_ways]
    shown = [x for x in rest if x.key in layout.then or x.setting.required or x.is_given]
    fields(form, first)
    if layout.ways:
        _ways(form, value, layout)
    fields(form, shown)
    folded = [part for part in rest if part not in shown]
    form.fold((value, "more"), folded, partial(fields, form, folded))


def _ways(form: Form, value: Value, layout: Layout) -> None:
    keys = list(dict.fromkeys(key for own in layout.ways.values() for key in own))

    def given() -> set[str]:
        return {key for key in keys if value[key].is_given}

    def show() -> None:
        own = layout.ways[choice.value]
        others = [x for x in keys if x not in own and (x in given() or form.holds_marked(value[x]))]
        with body.clear():
            fields(form, (value[key] for key in (*own, *others)))

    def choose() -> None:
        form.chosen[value, "way"] = choice.value
        for key in set(keys).difference(layout.ways[choice.value]):
            value[key].set(None)
        show()
        form.changed()

    def fit(way: str) -> tuple[int, bool, bool]:
        own = layout.ways[way]
        sought = form.holds_marked(*(value[key] for key in own))
        return len(given().intersection(own)), sought, way == form.chosen.get((value, "way"))

    choice = ui.select(list(layout.ways), label=layout.question, value=max(layout.ways, key=fit))
    choice.props(f"{FIELD} stack-label options-dense").on_value_change(choose)
    body = ui.element().classes("contents")
    show()


def _rows(form: Form, value: Value) -> None:
    """The items of a list or the entries of a mapping, each of which can be removed."""

    def show() -> None:
        with rows.clear():
            for part in value.parts:
                _row(form, part, show)

    def add(key: str | None = None) -> None:
        part = value.add({} if value.setting.item and value.setting.item.has_switch else None, key)
        with rows:
            row = _row(form, part, show)
        bring_into_view(row)
        form.changed()

    rows = ui.element().classes("study-rows")
    show()
    with ui.row().classes("gap-2"):
        button = ui.button(t("Add"), icon="add", on_click=lambda: add()).props(QUIET)
        button.props["aria-label"] = t("Add to {list}", list=value.setting.label)
        if value.setting.name and Mark.VALUE in value.setting.name.marks:
            _offer_codes(form, value, add)


def _offer_codes(form: Form, value: Value, add: Callable[[str], None]) -> None:
    assert value.setting.name
    key, codes = Value(value.setting.name, None, value), list[str]()

    def add_all() -> None:
        for code in codes:
            if code not in {part.key for part in value.parts}:
                add(code)

    def show(counts: object) -> None:
        codes[:] = sorted(counts) if isinstance(counts, dict) else []
        button.visible = 0 < len(codes) <= _MOST_CODES

    button = ui.button(t("List the column's values"), on_click=add_all).props(QUIET)
    button.visible = False
    form.follow(button, lambda: partial(value_counts, wanted=wanted_for(key)), show)


def _row(form: Form, part: Value, redraw: Callable[[], None]) -> ui.element:
    assert part.parent
    setting, siblings = part.setting, part.parent.parts

    def remove() -> None:
        part.remove()
        redraw()
        form.changed()

    def raise_it() -> None:
        place = siblings.index(part)
        siblings.insert(max(place - 1, 0), siblings.pop(place))
        redraw()
        form.changed()

    simple = takes_one_line(setting)
    with form.box(part, "study-row" + " study-card" * (not simple)) as row:
        with ui.element().classes("study-row-body" if simple else "study-grid flex-1 min-w-0"):
            if part.name:
                with ui.element().classes("study-wide" * (part.name.setting.kind == "arc")):
                    line_control(form, part.name, _side_label(part.name))
            if part.stray is not None:
                stray(form, part)
            elif setting.kind == "block" and not setting.has_switch:
                block(form, part)
            else:
                with ui.element().classes("study-wide" * (not simple)):
                    if simple:
                        line_control(form, part, _side_label(part))
                    elif setting.has_switch:
                        _switched(form, part, t("In use"))
                    else:
                        _rows(form, part)
        if not part.name and setting.kind == "list":
            icon_button("arrow_upward", t("Move up"), raise_it).set_enabled(part is not siblings[0])
        icon_button("close", t("Remove"), remove)
    return row


def _side_label(value: Value) -> str:
    """A key or an item has no label of its own, so it goes by what it holds."""
    assert value.parent
    setting = value.setting.item or value.setting
    if value.setting.item and value.parent.setting.kind == "list":
        return t("Tier {number}", number=value.parent.parts.index(value) + 1)
    labels = {
        Mark.OWN_COLUMN: t("Column of that file"),
        Mark.COLUMN: t("Column of the reports"),
        Mark.NODE: t("Node"),
        Mark.FACTOR: t("Factor"),
        Mark.STATE: t("State"),
        Mark.SHARE: t("Share"),
        Mark.VALUE: t("Value in the cell"),
        Mark.MEANING: t("What it means"),
    }
    known = [label for mark, label in labels.items() if mark in setting.marks]
    if value.parent.name is value and not known:
        return t("Time") if "entries" in value.path[-2:-1] else t("Name")
    return known[0] if known else t("Value")
