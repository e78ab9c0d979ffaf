"""Where an editor shows the last run's results, and says if they are out of date."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import ui

from handrail.analyses.results import Results
from handrail.model.language import t
from handrail.workbench.controls import SECONDARY
from handrail.workbench.workspace import Workspace


class ResultsArea:
    def __init__(self, workspace: Workspace, draw: Callable[[Results], Awaitable[bool]]) -> None:
        self._workspace, self._draw = workspace, draw
        self._drawing = asyncio.Lock()
        self.expected = False
        """Whether the study, as it stands, would give results here."""
        self.drawn = False
        with ui.column().classes("w-full min-w-0").props("id=results"):
            with ui.row().classes("bench-caution items-center no-wrap") as self._bar:
                self._state = ui.label().classes("flex-1").props("role=status")
                self._run = ui.button(t("Update the results"), on_click=workspace.start_run)
                self._run.props(SECONDARY).classes("shrink-0 bg-white")
            self._shown = ui.column().classes("w-full")
        self._follow()
        ui.timer(0.5, self._follow)

    async def show(self) -> None:
        async with self._drawing:
            results, before = self._workspace.results, list(self._shown.default_slot.children)
            # The old results stay until the new are drawn, so that the page does not jump.
            with self._shown, ui.column().classes("w-full") as new:
                new.visible = False
                self.drawn = (
                    self.expected and isinstance(results, Results) and await self._draw(results)
                )
            for old in before:
                old.delete()
            new.visible = True
            self._follow()

    def _follow(self) -> None:
        workspace = self._workspace
        current = workspace.results is not None and not workspace.stale
        self._bar.visible = self.expected and not current
        self._run.visible = not workspace.progress
        if workspace.progress:
            self._state.text = t("The study is running. Its results will appear here.")
        elif self.drawn:
            self._state.text = t("These results come from a run before your last changes.")
        else:
            self._state.text = t("The results appear here when the study has run.")
