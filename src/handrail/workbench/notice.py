"""The page's one message: what is being done, what was saved, or what went wrong."""

from collections.abc import Callable

from nicegui import ui

from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.faults import fault_link, fault_text


class Notice:
    """Each message replaces the last, so an error never stands beside "Saved"."""

    def __init__(self) -> None:
        self._box = ui.row().classes("bench-notice no-wrap items-center").props("id=notice")
        self._box.props("aria-live=polite")

    def clear(self) -> None:
        self._box.clear()

    def reload(self) -> None:
        self._box.client.run_javascript("location.reload()")

    def working(self, text: str) -> None:
        with self._box.clear().props("data-kind=working"):
            ui.spinner(color="white")
            ui.label(text).props("role=status")

    def say(self, text: str, undo: Callable[[], object] | None = None) -> None:
        with self._box.clear().props("data-kind=done"):
            ui.label(text).props("role=status")
            if undo:
                _button(t("Undo"), undo)
            _button(t("Close"), self.clear)

    def fail(self, error: Exception) -> None:
        with self._box.clear().props("data-kind=error"):
            if isinstance(error, HandrailError):
                ui.label(fault_text(error)).props("role=alert")
                fault_link(error)
            else:
                ui.label(t("That failed. The terminal shows the details.")).props("role=alert")
            _button(t("Close"), self.clear)


def _button(text: str, action: Callable[[], object]) -> None:
    ui.button(text, on_click=action).props("flat dense no-wrap color=white").classes("shrink-0")
