"""Set up the timeline, set findings period by period, and watch the curves move."""

import asyncio
from collections.abc import Hashable
from functools import partial

from nicegui import ui

from handrail.analyses.results import Results
from handrail.analyses.time.section import course_blocks, curve_blocks, curve_table
from handrail.analyses.time.stage import with_current_findings
from handrail.authoring.structures.timeline import remove_timeline, set_periods
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.report.content import Paragraph, Section
from handrail.workbench.controls import PRIMARY, hint, text_box
from handrail.workbench.editor import Editor
from handrail.workbench.editor.forms import choice
from handrail.workbench.editor.rows import button, row
from handrail.workbench.sections import paper, rendered
from handrail.workbench.tab import Tab
from handrail.workbench.timeline.schedules import findings_panel, plans_panel
from handrail.workbench.timeline.transitions import transition_form, transitions_panel

LENGTHS = {
    "day": "A day",
    "week": "A week",
    "month": "A month",
    "quarter": "A quarter",
    "year": "A year",
}


async def page(tab: Tab) -> None:
    purpose = t("Follow a site from one period to the next, with what inspections found there.")
    await _TimelineEditor(tab, t("Timeline"), purpose).open()


class _TimelineEditor(Editor):
    key = "time"
    beside = moves_results = True
    _open_panel = "findings"

    @property
    def layout(self) -> Hashable:
        return (self.settings.findings.file,) if self.settings else None

    def draw(self) -> None:
        if self.settings is None:
            self._open_panel = "transitions"
            text = t(
                "This study has no timeline yet. Start with a transition: how much a factor or a "
                "group carries over from one period to the next."
            )
            ui.label(text)
            add = ui.button(t("Add a transition"), on_click=lambda: transition_form(self, None))
            add.props(PRIMARY)
            return
        self.listing(self._periods).props("role=list")
        panels = {
            "transitions": (t("Transitions"), transitions_panel),
            "findings": (t("The findings"), findings_panel),
            "plans": (t("Plans"), plans_panel),
        }
        with (
            ui.tabs()
            .props("dense no-caps align=left")
            .classes("w-full border-b border-(--faint)") as tabs
        ):
            for name, (title, _) in panels.items():
                ui.tab(name, title)
        tabs.bind_value(self, "_open_panel")
        for name, (_, panel) in panels.items():
            with ui.column().classes("w-full gap-3").props(f"id={name}-panel role=tabpanel") as box:
                panel(self)
            box.bind_visibility_from(tabs, "value", value=name)
        with ui.row().classes("w-full items-center justify-between mt-2"):
            self.more_settings()
            button(t("Remove the timeline"), self._confirm_removal).props("color=negative")

    async def draw_results(self, results: Results) -> bool:
        if results.time is None or results.dynamic is None:
            return False
        now = results.time
        given = self.study, self.settings, results.network, results.other_names, results.dynamic
        try:
            now = await asyncio.to_thread(with_current_findings, *given, results.time)
        except HandrailError:  # as when a finding names a node that the run did not have
            text = t("The curves do not show the findings as they stand. Update the results.")
            ui.label(text).classes("bench-fault")
        moved = t(
            "The curves follow the findings as they stand, with the transitions of the last run. "
            "Update the results for the intervals, the plans and the dips."
        )
        meaning, figure = curve_blocks(now)
        if now is results.time:
            blocks = [figure, meaning, curve_table(now), *course_blocks(now)]
        else:
            blocks = [figure, Paragraph(moved), meaning, curve_table(now)]
        paper(await rendered([Section("time", t("Over time"), blocks)]))
        return True

    def _periods(self) -> None:
        time = self.settings
        count = t("Periods: {count}", count=time.slices) if time.slices else t("Periods: as needed")
        length = t("Length of each: {length}", length=t(LENGTHS[time.every]).lower())
        with row(count, length, t("From {date}", date=time.start) if time.start else ""):
            button(t("Edit"), self._periods_form, t("Periods"))

    def _periods_form(self) -> None:
        time = self.settings
        with self.form(t("Periods")) as form:
            count = text_box(t("Number of periods"), str(time.slices or "")).props("autofocus")
            hint(t("If this is empty, the timeline runs six periods past its last entry."))
            lengths = {key: t(text) for key, text in LENGTHS.items()}
            every = choice(t("Length of a period"), lengths, time.every)
            start = text_box(t("Date of the first period"), time.start or "")
            hint(t("Such as 2025-01 or 2025-01-15. Without a date, periods are numbered from 0."))

        async def save() -> None:
            edit = partial(set_periods, slices=count.value, start=start.value, every=every.value)
            await self.save(t("Changed the timeline's periods"), edit)

        form.open(save)

    def _confirm_removal(self) -> None:
        with self.form(t("Remove the timeline")) as form:
            ui.label(t("Its transitions, findings and plans go with it."))
            if self.study.content.measures:
                ui.label(t("Measures can then no longer be judged by the curve."))
        form.open(partial(self.save, t("Removed the timeline"), remove_timeline), t("Remove"))
