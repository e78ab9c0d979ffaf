"""Controls for how dropped files are read. Each shows handrail's guess until the user chooses."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from nicegui import html, ui

from handrail.authoring.dropped_sources import SourceView
from handrail.authoring.first_rows import FirstRows
from handrail.model.language import t
from handrail.workbench.controls import FIELD

Control = ui.select | ui.input | ui.checkbox | ui.radio
DATE_ORDERS = {"dmy": "31/12/2026", "mdy": "12/31/2026", "ymd": "2026/12/31"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GB18030 (GBK)",
    "big5": "Big5",
    "cp1252": "Windows-1252",
    "utf-16": "UTF-16",
}
_HEADER_LINES = 30


class Choices:
    """Only what the user sets goes into `chosen`, which outlasts the page."""

    def __init__(self, chosen: dict[str, Any], changed: Callable[[], Awaitable[object]]) -> None:
        self.chosen, self._changed = chosen, changed
        self.controls: dict[str, Control] = {}
        self._showing = False

    def add(self, key: str, control: Control) -> Control:
        self.controls[key] = control.on_value_change(partial(self._choose, key))
        return control

    def select(self, key: str, label: str, options: Any = (), *, multiple: bool = False) -> Control:
        return self.add(key, ui.select(options or [], label=label, multiple=multiple).props(FIELD))

    def show(self, key: str, visible: object, guess: object = None, options: Any = None) -> None:
        control, self._showing = self.controls[key], True
        try:
            value = self.chosen.get(key, guess)
            if options is not None and isinstance(control, ui.select):
                control.set_options(options, value=value)
            control.value, control.visible = value, bool(visible)
        finally:
            self._showing = False

    def _choose(self, key: str) -> Awaitable[object] | None:
        if self._showing:
            return None
        self.chosen[key] = self.controls[key].value
        return self._changed()

    def add_reading(self) -> None:
        found = {"": t("As handrail finds it")}
        lines = {line: t("line {number}", number=line) for line in range(1, _HEADER_LINES + 1)}
        marks = {",": t("Comma"), ";": t("Semicolon"), "tab": t("Tab"), "|": "|", "#": "#"}
        self.select("sheet", t("Sheet"))
        self.select("header_row", t("Column names are on"), found | {0: t("No line")} | lines)
        self.select("separator", t("Separator"), found | marks)
        self.select("encoding", t("Encoding"), found | _ENCODINGS)

    def show_reading(self, view: SourceView | None) -> None:
        table, sheets = view and not view.documents, view.sheets if view else None
        named = {name: name for name in sheets or ()}
        self.show("sheet", len(named) > 1, "", {"": t("As handrail finds it")} | named)
        self.show("header_row", table, "")
        for key in "separator", "encoding":
            self.show(key, table and sheets is None, "")


def show_rows(rows: FirstRows | None) -> None:
    if rows is None:
        return
    with ui.element().classes("bench-rows").props("tabindex=0 role=region") as box:
        box.props["aria-label"] = t("First rows")
        with ui.element("table"):
            for tag, line, cells in [("th", "#", rows.columns), *(("td", *x) for x in rows.rows)]:
                with ui.element("tr"):
                    for cell in (str(line), *cells):
                        getattr(html, tag)(cell)
