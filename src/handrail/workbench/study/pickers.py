"""Controls that offer what the study has: its columns, their values, its factors and its files."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import events, ui

from handrail.analyses.time.settings import CLEARED
from handrail.authoring.settings.options import Options, options_for, same_option
from handrail.authoring.settings.short_forms import ARROW, ends_of, series_in
from handrail.authoring.settings.values import Value, default_text
from handrail.authoring.settings.wanted import wanted_for
from handrail.formats.setting_marks import Mark
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.controls import FIELD
from handrail.workbench.dropping.zone import drop_one
from handrail.workbench.study.form import Form

_LISTED_IN_FULL = {Mark.COLUMN, Mark.OWN_COLUMN, Mark.SHEET, Mark.FILE, Mark.CODEBOOK}
_NAMES = {Mark.FACTOR, Mark.VARIABLE, Mark.NODE, Mark.STATE}
_MOST_TICKS = 24
# Quasar forgets what was typed without Enter. A click in the list is no leaving.
_ON_LEAVING = """(event) => {
  const typed = event.target.value;
  if (typed?.trim() && !event.relatedTarget?.closest('.q-menu')) emit(typed);
}"""


class Picker:
    """A list to pick a value or its items from. It keeps those that are not on the list."""

    def __init__(
        self,
        form: Form,
        about: Value,
        label: str,
        picked: list[str],
        put: Callable[[list[str]], None],
    ) -> None:
        self._form, self._picked, self._put = form, picked, put
        self._several = about.setting.kind == "list"
        self._item = Value(about.setting.item, None, about) if about.setting.item else about
        setting, marks = self._item.setting, set(wanted_for(self._item).marks)
        self._offered = self._own = self._own_words()
        self._spelt: dict[str, str] = {}
        """For options that have been picked, their spelling in the study."""
        closed = bool(setting.choices or (marks and marks <= _LISTED_IN_FULL))
        with ui.element().classes("min-w-0 flex-1") as around:
            self._select = ui.select(
                {},
                label=label,
                multiple=self._several,
                with_input=not setting.choices,
                new_value_mode=None if closed else "add-unique",
                clearable=setting.optional,
            ).props(f"{FIELD} stack-label options-dense")
        if self._several:
            self._select.props("use-chips", remove="fill-input")
        if not (marks or self._own):
            self._select.props("hide-dropdown-icon")
        self._show()
        self._select.on_value_change(self._take)
        if not closed and not marks & _NAMES:
            around.on("focusout", lambda event: self._typed(event.args), js_handler=_ON_LEAVING)
        if marks:
            form.follow(
                around, lambda: partial(options_for, wanted=wanted_for(self._item)), self._offer
            )

    def _own_words(self) -> Options:
        """A mapping's keys and values share a docstring. Each takes the choices that suit it."""
        setting, words = self._item.setting, self._item.setting.words
        if setting.choices:
            return {choice: words.get(choice, choice) for choice in setting.choices}
        if Mark.VALUE in setting.marks:
            return {}
        is_state = Mark.STATE in setting.marks
        return {value: text for value, text in words.items() if (value == CLEARED) == is_state}

    def _offer(self, options: Options | HandrailError) -> None:
        if not isinstance(options, HandrailError):
            usual, self._spelt = default_text(self._item.setting), {}
            self._offered = ({usual: usual} if usual else {}) | options | self._own
            self._show()

    def _show(self) -> None:
        # The browser sends positions in the list, so no option may move while it is in use.
        for typed in self._picked:
            same = same_option(typed, self._offered) or typed
            self._spelt[typed if same != typed and same in self._picked else same] = typed
        options = {
            self._spelt.get(option, option): self._offered.get(option, option)
            for option in {**self._offered, **self._spelt}
        }
        options |= {typed: typed for typed in self._picked if typed not in options}
        value = list(self._picked) if self._several else next(iter(self._picked), None)
        self._select.set_options(options, value=value)

    def _take(self) -> None:
        value = self._select.value
        picked = list(value) if self._several else [value] if value else []
        if picked != self._picked:
            if self._several:
                self._select.run_method("updateInputValue", "")
            self.pick(picked)

    def _typed(self, text: str) -> None:
        labels = {label: value for value, label in dict(self._select.options).items()}
        value = labels.get(text, text.strip())
        if value not in self._picked:
            self.pick([*self._picked, value] if self._several else [value])

    def pick(self, picked: list[str]) -> None:
        if Mark.WORD in self._item.setting.marks:
            parts = ([x] if x in self._picked else series_in(x) for x in picked)
            picked = [word for words in parts for word in words]
        self._picked = list(dict.fromkeys(picked))
        self._put(self._picked)
        self._show()
        self._form.changed()

    def add(self, value: str) -> None:
        self.pick([*self._picked, value] if self._several else [value])


def picker(form: Form, value: Value, label: str) -> Picker:
    def put(picked: list[str]) -> None:
        if value.setting.is_single:
            value.text = "".join(picked)
        else:
            value.set(picked)

    if value.setting.is_single:
        shown = value.typed or default_text(value.setting)
        return Picker(form, value, label, [shown] if shown else [], put)
    return Picker(form, value, label, [part.typed for part in value.parts], put)


def arc_picker(form: Form, value: Value) -> None:
    ends = [*ends_of(value.typed), ""][:2]

    def put(side: int, picked: list[str]) -> None:
        ends[side] = "".join(picked)
        value.text = ARROW.join(ends) if any(ends) else ""

    with ui.row().classes("w-full items-center no-wrap gap-2"):
        Picker(form, value, t("Arc from"), [*filter(None, ends[:1])], partial(put, 0))
        ui.icon("arrow_forward")
        Picker(form, value, t("Arc to"), [*filter(None, ends[1:])], partial(put, 1))


def ticks(form: Form, value: Value, label: str) -> None:
    """A column's values with their counts: as boxes to tick, or as a list if they are many."""
    assert value.setting.item
    item, many = Value(value.setting.item, None, value), False

    def tick(option: str, event: events.ValueChangeEventArguments[bool | None]) -> None:
        others = [part.typed for part in value.parts if part.typed != option]
        value.set([*others, option] if event.value else others)
        form.changed()

    def show(options: Options | HandrailError) -> None:
        nonlocal many
        if isinstance(options, HandrailError) or not 0 < len(options) <= _MOST_TICKS:
            if not many:
                with box.clear():
                    picker(form, value, label)
            many = True
            return
        many, picked = False, [part.typed for part in value.parts]
        own = {same_option(text, options) or text: text for text in picked}
        every = {own.get(x, x): words for x, words in options.items()}
        with box.clear():
            ui.label(label).classes("study-label")
            with ui.element().classes("study-ticks"):
                for option in {**every, **dict.fromkeys(picked)}:
                    words = every.get(option, f"{option} (0)")
                    ui.checkbox(
                        words, value=option in picked, on_change=partial(tick, option)
                    ).props("dense")

    with ui.element().props("role=group") as box:
        ui.label(t("Reading the reports…")).classes("bench-muted")
    box.props["aria-label"] = label
    form.follow(box, lambda: partial(options_for, wanted=wanted_for(item)), show)


def file_drop(form: Form, beside: Picker) -> None:
    async def take(file: Path) -> None:
        beside.add(await asyncio.to_thread(form.draft.hold, file))

    drop_one(form.notice, t("Drop a file here."), take).classes("study-drop")
