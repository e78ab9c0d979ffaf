"""Small parts that the views of the Codebook page share."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from html import escape
from typing import TypeVar
from urllib.parse import urlencode

from nicegui import ui

from handrail.authoring.codebook.entries import tidy
from handrail.authoring.codebook.reading import Example
from handrail.model.language import t
from handrail.model.progress import Progress
from handrail.workbench.controls import (
    QUIET,
    SECONDARY,
)
from handrail.workbench.dialog import Action

T = TypeVar("T")


class KeptText:
    """A box for the saved text of one owner at a time. What was typed for each is kept."""

    def __init__(self, box: ui.input, verb: str, save: Action) -> None:
        self.box, self._saved = box, ""
        self._owner: Hashable = None
        self._typed: dict[Hashable, str] = {}
        with ui.row().classes("w-full no-wrap items-start gap-2") as row:
            box.move(row)
            self._button = ui.button(verb, on_click=save).props(f"{SECONDARY} unelevated")
            self._button.classes("h-10 w-36 shrink-0")
        box.on_value_change(self._mark)

    def show(self, owner: Hashable, saved: str, *, same_owner: bool = False) -> None:
        """`same_owner` is for one that has a new name."""
        earlier = owner if same_owner else self._owner
        self._typed.pop(earlier, None)
        if tidy(self.box.value) != self._saved:
            self._typed[earlier] = self.box.value
        self._owner, self._saved = owner, tidy(saved)
        self.box.value = self._typed.get(owner, saved)
        self._mark()

    def _mark(self) -> None:
        """The button is filled while the text is not saved."""
        self._button.props["outline"] = tidy(self.box.value) == self._saved


def show_examples(examples: Iterable[Example]) -> None:
    lines = (
        f'<li><a class="nicegui-link" target="_blank" '
        f'href="/codebook?{urlencode({"report": one.report})}">{escape(one.report)}</a> '
        f"{escape(one.before)}<mark>{escape(one.words)}</mark>{escape(one.after)}</li>"
        for one in examples
    )
    ui.html("".join(lines), tag="ul", sanitize=False).classes("book-examples")


class _StoppedError(Exception):
    pass


async def with_progress(place: ui.element, work: Callable[[Progress], T]) -> tuple[T] | None:
    """Do long work in a thread, with its progress and Cancel in `place`. None if it is stopped."""
    stopped, step = False, ("Starting", 0, 1)

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal step
        if stopped or place.is_deleted:
            raise _StoppedError
        step = stage, done, total

    def stop() -> None:
        nonlocal stopped
        stopped = True

    def show() -> None:
        label.text, bar.value = f"{t(step[0])}…", step[1] / max(step[2], 1)

    with place, ui.column().classes("w-full gap-1") as box:
        with ui.row().classes("items-center no-wrap gap-2"):
            ui.spinner()
            label = ui.label().props("role=status")
            ui.button(t("Cancel"), on_click=stop).props(QUIET)
        bar = ui.linear_progress(show_value=False)
        bar.props["aria-label"] = t("Progress")
        ui.timer(0.3, show)
    try:
        done = await asyncio.to_thread(work, progress)
    except _StoppedError:
        return None
    finally:
        if not box.is_deleted:
            box.delete()
    return None if stopped else (done,)
