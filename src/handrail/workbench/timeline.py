"""Set findings slice by slice, and watch the curves move."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import ui

from handrail.analyses.results import Results
from handrail.analyses.study_file import read_study
from handrail.analyses.time.results import TimeResults
from handrail.analyses.time.schedules import Change, write_finding
from handrail.analyses.time.section import course_blocks, curve_blocks, curve_table, slice_name
from handrail.analyses.time.settings import CLEARED, Time, TimeKeys
from handrail.analyses.time.stage import with_current_findings
from handrail.formats.yaml_files import Document
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.report.content import Paragraph, Section
from handrail.study.settings import Study
from handrail.study.variables import state_label
from handrail.workbench.sections import add_styles, explain, paper, rendered, study_results
from handrail.workbench.tab import Tab

EXAMPLE = """\
time:
  slices: 12
  transitions:
    arcs:
      D1 -> D1: [0.9, 0.3]"""


async def page(tab: Tab) -> None:
    if (results := study_results(tab)) is None:
        return
    study: Document[TimeKeys] = read_study(tab.workspace.path)
    if results.time is None or results.dynamic is None or study.content.time is None:
        text = t(
            "This study has no timeline. It needs a factor's chance of holding next month, after "
            "a month in which it held and after one in which it failed."
        )
        explain(text, EXAMPLE)
        return
    add_styles()
    await _TimelinePage(tab, results, results.time, results.dynamic).show()


class _TimelinePage:
    def __init__(
        self, tab: Tab, results: Results, as_run: TimeResults, dynamic: DynamicNetwork
    ) -> None:
        self._tab, self._results, self._as_run = tab, results, as_run
        self._dynamic = dynamic
        self._drawing = asyncio.Lock()
        with ui.row().classes("w-full no-wrap items-start gap-6"):
            with ui.column().classes("w-[360px] shrink-0 gap-2 sticky top-14"):
                ui.label(t("The findings")).classes("text-lg font-bold")
                ui.label(t("A finding holds until another replaces it, or it is cleared."))
                self._file = self._read(tab.workspace.path)[1].findings.file
                if self._file:
                    text = t(
                        "The findings come from {file}. Change them there, and reload this page.",
                        file=self._file,
                    )
                    ui.label(text).classes("font-bold")
                else:
                    self._form()
                self._list = ui.column().classes("w-full gap-0 max-h-72 overflow-auto no-wrap")
                self._list.props("id=findings-list")
            self._paper = paper().classes("min-w-0")

    def _form(self) -> None:
        nodes = {"": t("everything"), **{name: name for name in self._results.network.nodes}}
        self._node = ui.select(nodes, label=t("Node"), value="", with_input=True)
        with ui.row().classes("w-full no-wrap gap-2"):
            self._when = ui.select({0: ""}, label=t("From"), value=0)
            self._state = ui.select([], label=t("State found"))
        for box in (self._node, self._when, self._state):
            box.props("outlined dense options-dense").classes("w-full")
        self._node.on_value_change(self._offer_states)
        self._node.value = next(
            (name for name in nodes if name and name not in self._as_run.undisturbed), ""
        )
        self._offer_states()
        with ui.row().classes("gap-2"):
            ui.button(t("Set the finding"), on_click=self._set).props("unelevated")
            ui.button(t("Undo"), on_click=self._undo).props("outline")

    def _offer_states(self) -> None:
        node = self._results.network.node(self._node.value) if self._node.value else None
        states = {state: state_label(state) for state in (node.states if node else ())}
        first = (node.bad_state or node.states[0]) if node else ""
        self._state.set_options({**states, "": state_label(CLEARED)}, value=first)

    def _read(self, path: Path) -> tuple[Study, Time]:
        study: Document[TimeKeys] = read_study(path)
        if study.content.time is None:
            raise HandrailError(t("The study no longer has a timeline."), t("Press Run."))
        return study, study.content.time

    def _follow(self, path: Path) -> TimeResults:
        network, other_names = self._results.network, self._results.other_names
        return with_current_findings(
            *self._read(path), network, other_names, self._dynamic, self._as_run
        )

    def _check(self, draft: Path) -> None:
        """Refuse what the next run would refuse."""
        now, measures = self._follow(draft), self._results.measures
        last = any(one.slice == len(now.slices) - 1 for one in now.findings)
        if last and measures and measures.objective == "curve":
            raise HandrailError(
                t("Measures are judged on the time after the last finding, and none is left."),
                t("Choose an earlier time, or raise `slices` in the study file."),
            )

    async def _set(self) -> None:
        if self._node.value is None:
            raise HandrailError(t("No node is chosen."), t("Choose one from the list."))
        node, state = self._node.value or None, self._state.value or None
        await self._write(Change(self._when.value, node, state), remove=False)

    async def _write(self, finding: Change, remove: bool) -> None:
        path = self._tab.workspace.path
        network, other_names = self._results.network, self._results.other_names

        def change(study: Any) -> None:
            write_finding(study, *self._read(path), network, other_names, finding, remove=remove)

        self._tab.edit(path, change, self._check)
        await self.show()

    async def _undo(self) -> None:
        if self._tab.undo():
            await self.show()

    async def show(self) -> None:
        async with self._drawing:
            now = await asyncio.to_thread(self._follow, self._tab.workspace.path)
            meaning, figure = curve_blocks(now)
            rest = (
                list(course_blocks(now))
                if now is self._as_run
                else [Paragraph(t("Press Run for the intervals, the plans and the dips."))]
            )
            section = Section("time", t("Over time"), [figure, meaning, curve_table(now), *rest])
            self._paper.content = await rendered([section])
            self._list_findings(now)

    def _list_findings(self, now: TimeResults) -> None:
        if not self._file:
            slices = {number: slice_name(now, number) for number in range(len(now.slices))}
            self._when.set_options(slices, value=min(self._when.value, len(slices) - 1))
        with self._list.clear():
            for one in sorted(now.findings, key=lambda one: one.slice):
                text = t(
                    "{time}, {node}: {state}",
                    time=slice_name(now, one.slice),
                    node=one.node or t("everything"),
                    state=state_label(one.state or CLEARED),
                )
                with ui.row().classes("w-full no-wrap items-center justify-between gap-1"):
                    ui.label(text)
                    if not self._file:
                        remove = ui.button(t("Remove"), on_click=partial(self._write, one, True))
                        remove.props("flat dense no-wrap").classes("shrink-0")
                        remove.props["aria-label"] = t("Remove {finding}", finding=text)
