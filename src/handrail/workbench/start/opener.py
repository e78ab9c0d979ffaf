"""Leaving the Studies page for a study: once, however often its button is pressed."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from nicegui import ui

from handrail.workbench.pages import START, first_route
from handrail.workbench.tab import Tab


class Opener:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self.busy = False
        """Stays true once a study is opened, since the page lingers for a moment."""
        tab.after_opening = START.route

    async def open(self, make: Callable[[], Awaitable[Path]]) -> None:
        """Open the file that `make` gives. It takes the place of any run under way."""
        if self.busy:
            return
        workspace, self.busy = self._tab.workspace, True
        try:
            file = await make()
            if file == workspace.path and workspace.results and not workspace.stale:
                ui.navigate.to(first_route(workspace))
            else:
                workspace.open(file)
        except BaseException:
            self.busy = False
            raise
        self._tab.after_opening = None
