"""What the controls of the Study page share: the draft, and the previews that follow it."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from nicegui import ui

from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.previews import Memory, Previews
from handrail.authoring.settings.values import Value
from handrail.authoring.settings.wording import in_plain_words
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.controls import QUIET
from handrail.workbench.notice import Notice

T = TypeVar("T")
_PAUSE = 0.25  # Seconds in which typing may go on before the previews are worked out


@dataclass(eq=False)
class _Follower:
    element: ui.element
    ask: Callable[[], Callable[[Previews], Any]]
    show: Callable[[Any], object]
    shown: object = None


class Form:
    def __init__(self, draft: Draft, memory: Memory, notice: Notice) -> None:
        self.draft, self.memory, self.notice = draft, memory, notice
        self.on_change: Callable[[], object] = lambda: None
        self.redraw: Callable[[], object] = lambda: None
        self.on_busy: Callable[[bool], object] = lambda busy: None
        self.drawn: dict[Value, ui.element] = {}
        self.marked: Value | None = None
        """The setting that was looked for, or that has a fault. Folds open to show it."""
        self.chosen: dict[Hashable, Any] = {}
        """Open folds and other choices of view, which outlast a redrawing."""
        self._followers: list[_Follower] = []
        self._outdated = self._working = False
        self._client = ui.context.client

    def previews(self) -> Previews:
        return Previews(self.draft.snapshot(), self.memory)

    def changed(self) -> None:
        self.on_change()
        self._refresh_soon()

    def follow(
        self,
        element: ui.element,
        ask: Callable[[], Callable[[Previews], T]],
        show: Callable[[T | HandrailError], object],
    ) -> None:
        """While the element lasts, `show` gets each new answer to the work that `ask` gives."""
        self._followers.append(_Follower(element, ask, show))
        self._refresh_soon()

    def preview(
        self, ask: Callable[[], Callable[[Previews], T]], draw: Callable[[T], object]
    ) -> ui.column:
        """A box that shows what the draft gives, or why it gives nothing."""

        def show(answer: T | HandrailError) -> None:
            with box.clear():
                if isinstance(answer, HandrailError):
                    ui.label(in_plain_words(answer)).classes("study-warning")
                else:
                    draw(answer)

        with ui.column().classes("study-preview study-wide").props("aria-live=polite") as box:
            ui.label(t("Reading the reports…")).classes("bench-muted")
        self.follow(box, ask, show)
        return box

    def _refresh_soon(self) -> None:
        self._outdated = True
        if not self._working:
            self._working = True
            self.on_busy(True)
            with self._client.content:
                ui.timer(_PAUSE, self._refresh, once=True)

    async def _refresh(self) -> None:
        try:
            while self._outdated:
                self._outdated = False
                self._followers = [one for one in self._followers if not one.element.is_deleted]
                previews = self.previews()
                for follower, work in [(one, one.ask()) for one in self._followers]:
                    answer = await asyncio.to_thread(_answer, work, previews)
                    if self._outdated:
                        await asyncio.sleep(_PAUSE)
                        break
                    gist = str(answer) if isinstance(answer, HandrailError) else answer
                    if not follower.element.is_deleted and gist != follower.shown:
                        follower.shown = gist
                        follower.show(answer)
        finally:
            self._working = False
            self.on_busy(False)

    def box(self, value: Value, classes: str = "") -> ui.element:
        """The element that holds a setting's controls, by which it is found and marked."""
        box = self.drawn[value] = ui.element().classes(f"study-field {classes}")
        box.props["data-setting"] = ".".join(map(str, value.path))
        return box

    def holds_marked(self, *values: Value) -> bool:
        return bool(self.marked and set(values) & set(self.marked.line))

    def fold(self, name: Hashable, held: list[Value], draw: Callable[[], object]) -> None:
        """Further settings, drawn when they are first asked for."""

        if not held:
            return
        with ui.element().classes("study-wide order-last"):
            button = ui.button(t("More settings")).props(QUIET)
        body = grid().classes("order-last")

        def show(opened: bool) -> None:
            self.chosen[name] = body.visible = opened
            button.icon = "expand_less" if opened else "expand_more"
            button.props["aria-expanded"] = str(opened).lower()
            if opened and not body.default_slot.children:
                with body:
                    draw()

        button.on_click(lambda: show(not body.visible))
        show(bool(self.chosen.get(name)) or self.holds_marked(*held))


def grid() -> ui.element:
    return ui.element().classes("study-grid study-wide")


def bring_into_view(element: ui.element) -> None:
    element.client.run_javascript(f"focusIn('{element.html_id}')")


def icon_button(icon: str, label: str, action: Callable[[], object]) -> ui.button:
    button = ui.button(icon=icon, on_click=action).props(QUIET)
    button.props.update({"aria-label": label, "title": label})
    return button


def _answer(work: Callable[[Previews], T], previews: Previews) -> T | HandrailError:
    try:
        return work(previews)
    except HandrailError as error:
        return error
