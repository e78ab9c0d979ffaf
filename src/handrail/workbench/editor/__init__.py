"""A page that edits one part of the study, with the last run's results for that part."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from handrail.analyses.results import Results
from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import Edit, changed_elsewhere
from handrail.authoring.changes.change import Change
from handrail.authoring.changes.history import History
from handrail.authoring.structures.choices import Choices, study_choices
from handrail.authoring.structures.nodes import uses_of_nodes
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.model.retelling import retold
from handrail.study.storage.stage_cache import named_paths
from handrail.workbench.controls import PAGE_WIDTH, SECONDARY, heading, hint, once
from handrail.workbench.dialog import Dialog
from handrail.workbench.editor.results import ResultsArea
from handrail.workbench.editor.rows import button
from handrail.workbench.sections import add_styles
from handrail.workbench.tab import Tab

# A button that is drawn again loses the focus, and the keyboard would start from the page's top.
KEEP_FOCUS = """setTimeout(() => document.activeElement === document.body
    && document.getElementById("editor").focus({preventScroll: true}), 100)"""


class Editor(ABC):
    key: str
    """Of its section in the study file."""
    beside = False
    """Whether the results stand beside the editor, where the window is wide enough."""
    makes_nodes = False
    """Whether a change can alter the choices."""
    moves_results = False
    """Whether a change shows in the results at once, without a run."""
    study: Document[Any]
    choices: Choices

    def __init__(self, tab: Tab, title: str, purpose: str) -> None:
        self.tab = tab
        self._lists: list[Callable[[], object]] = []
        self._drawn_as: Hashable = None
        self._undoes: int | None = None
        self._saving, self._drawing = asyncio.Lock(), asyncio.Lock()
        add_styles()
        width = "w-full max-w-[1400px] mx-auto" if self.beside else PAGE_WIDTH
        with ui.column().classes(f"{width} gap-3 pb-16") as self.root:
            with ui.row().classes("w-full items-center no-wrap"):
                heading(title, 1).classes("shrink-0")
                self._last = hint().classes("flex-1 min-w-0 text-right ellipsis")
                self._undo = ui.button(
                    t("Undo"), on_click=once(lambda: tab.take_back(self._undoes))
                )
                self._undo.props(f"{SECONDARY} id=undo-last").visible = False
            hint(purpose).classes("text-base")
            side = "min-[1200px]:grid-cols-[460px_minmax(0,1fr)]" * self.beside
            with ui.element().classes(f"w-full grid grid-cols-1 gap-8 items-start {side}"):
                self._editor = ui.column().classes("w-full min-w-0 gap-3")
                self._editor.props("id=editor tabindex=-1").style("outline: 0 !important")
                self.results = ResultsArea(tab.workspace, self.draw_results)

    @property
    def settings(self) -> Any:
        return getattr(self.study.content, self.key)

    @property
    def layout(self) -> Hashable:
        """While this stays the same, a change redraws only the lists."""
        return self.settings is None

    @property
    def has_results(self) -> bool:
        """Whether a run would give results for this page."""
        return self.settings is not None

    @abstractmethod
    def draw(self) -> None: ...

    @abstractmethod
    async def draw_results(self, results: Results) -> bool:
        """False if the run has none for this page."""

    async def open(self) -> None:
        with self._editor:
            hint(t("Reading the reports…")).props("role=status")
        await ui.context.client.connected(timeout=600)
        await self._load()
        self.tab.on_undo, self.tab.on_new_results = self._load, self.show_results

    async def _load(self) -> None:
        try:
            study = await asyncio.to_thread(read_study, self.tab.workspace.path)
        except HandrailError:
            self._editor.clear()
            raise
        finally:
            await self._offer_undo()
        if study.content.panel:
            with self._editor.clear():
                ui.label(
                    t("This page needs a study of accident reports, and this one follows sites.")
                )
            return
        self._drawn_as = None
        await self._redraw()

    def kept_current(self, update: Callable[[], object]) -> None:
        """Call this now, and after each change."""
        self._lists.append(update)
        update()

    def listing(self, draw: Callable[[], object]) -> ui.column:
        """A part that holds no typing, and is drawn again after each change."""
        box = ui.column().classes("w-full gap-0 no-wrap")

        def redraw() -> None:
            with box.clear():
                draw()

        self.kept_current(redraw)
        return box

    async def save(self, title: str, edit: Edit) -> None:
        def as_shown(change: Change) -> None:
            # Another tab may have removed the very entry that the edit looks for.
            if getattr(change.study.content, self.key) != self.settings:
                raise changed_elsewhere(change.study_file)
            edit(change)

        # One at a time, so that each starts from the study as the one before left it.
        async with self._saving:
            await self.tab.change(title, as_shown)
            await self._redraw()
        self.root.client.run_javascript(KEEP_FOCUS)

    def remove_button(
        self, title: str, edit: Edit, nodes: Sequence[str], text: str, name: str = ""
    ) -> ui.button:
        """It asks first, if more than one node goes or other settings name those that do."""

        async def remove() -> None:
            uses = await asyncio.to_thread(uses_of_nodes, self.study, self.nodes_among(nodes))
            if not (uses or nodes[1:]):
                await self.save(title, edit)
                return
            with self.form(t("Remove {name}", name=name) if name else text) as form:
                for lead, items in (
                    (t("These nodes are removed:"), nodes),
                    (t("So are these settings, which name them:"), uses),
                ):
                    if items:
                        heading(lead, 3)
                        ui.label("\n".join(items)).classes("whitespace-pre-line")
            form.open(partial(self.save, title, edit), t("Remove"))

        return button(text, remove, name).props("color=negative")

    def form(self, title: str) -> Dialog:
        return Dialog(self.root, self.tab.notice, title)

    def nodes_among(self, names: Sequence[str]) -> Sequence[str]:
        return names

    def more_settings(self) -> None:
        ui.link(t("More settings, on the Study page"), f"/study?setting={self.key}")

    async def _redraw(self) -> None:
        async with self._drawing:
            workspace = self.tab.workspace
            self.study = study = await asyncio.to_thread(read_study, workspace.path)
            if (anew := self._drawn_as != (self.layout,)) or self.makes_nodes:
                files, work = [workspace.path, *named_paths(study)], partial(study_choices, study)
                self.choices = await workspace.cached("structure choices", files, work, language())
            if anew:
                self._lists, self._drawn_as = [], (self.layout,)
                with self._editor.clear():
                    self.draw()
            else:
                self.redraw_lists()
            await self._offer_undo()
        was_expected, self.results.expected = self.results.expected, self.has_results
        if anew or self.moves_results or was_expected != self.has_results:
            await self.show_results()

    def redraw_lists(self) -> None:
        for update in self._lists:
            update()

    async def show_results(self) -> None:
        await self.results.show()

    async def _offer_undo(self) -> None:
        last = await asyncio.to_thread(History(self.tab.workspace.path).last_standing)
        self._undoes, self._undo.visible = last.number if last else None, bool(last)
        self._last.text = t("Last change: {change}", change=retold(last.title)) if last else ""
