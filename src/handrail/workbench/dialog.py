"""A dialog that stays open, with all that was typed, until it is saved or cancelled."""

from collections.abc import Awaitable, Callable
from typing import Self

from nicegui import ui

from handrail.model.language import t
from handrail.workbench.controls import PRIMARY, SECONDARY, heading, once
from handrail.workbench.notice import Notice

Action = Callable[[], Awaitable[object]]


class Dialog:
    """Add its boxes in a `with` block, and then open it."""

    def __init__(self, home: ui.element, notice: Notice, title: str) -> None:
        self._notice, self.submit = notice, once(self._submit)
        notice.clear()  # or its Undo could take away what the dialog is about
        with home, ui.dialog() as self._dialog:
            self._dialog.props("persistent no-shake position=top :transition-duration=0")
            self._dialog.props["aria-label"] = title
            card = ui.card().tight().style("width: 700px; max-width: 94vw; margin-top: 16px")
            # It ends above the page's notice, where a refusal appears.
            classes = "w-full column no-wrap max-h-[calc(100vh-130px)]"
            with card, ui.element("form").classes(classes) as self._form:
                heading(title).classes("px-5 pt-4 break-words")
                self._body = ui.column().classes("w-full px-5 py-3 gap-3 no-wrap overflow-auto")
                self._body.classes("*:shrink-0 [overflow-wrap:anywhere]")

    def __enter__(self) -> Self:
        self._body.__enter__()
        return self

    def __exit__(self, *raised: object) -> None:
        self._body.__exit__(*raised)

    def open(self, save: Action, verb: str = "") -> None:
        self._save = save
        with self._form, ui.row().classes("w-full px-5 pb-4 pt-1 justify-end gap-2"):
            ui.button(t("Cancel"), on_click=self._cancel).props(f"{SECONDARY} data-autofocus")
            ui.button(verb or t("Save")).props(f"{PRIMARY} type=submit")
        self._form.on("submit.prevent", self.submit, args=[])
        self._dialog.on("hide", self._dialog.delete, args=[])
        self._dialog.open()

    async def _submit(self) -> None:
        if self._dialog.value:
            await self._save()
            self._dialog.close()

    def _cancel(self) -> None:
        self._notice.clear()
        self._dialog.close()
