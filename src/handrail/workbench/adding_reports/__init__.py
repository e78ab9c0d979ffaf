"""Add next year's table, or more documents, to the study."""

import asyncio
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.analyses.study_file import read_study
from handrail.authoring.adding.effects import Effects
from handrail.authoring.adding.pending_reports import PendingReports, Review, take_out
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.workbench.adding_reports.file_card import FileCard
from handrail.workbench.controls import (
    PAGE_WIDTH,
    PRIMARY,
    heading,
    hint,
    once,
    row_button,
    waiting,
)
from handrail.workbench.dropping.file_list import FileList
from handrail.workbench.dropping.zone import DropZone, of_this_browser
from handrail.workbench.faults import show_fault
from handrail.workbench.tab import Tab

_pending: dict[tuple[str, Path], PendingReports] = {}


async def page(tab: Tab) -> None:
    with ui.column().classes(f"{PAGE_WIDTH} gap-3"):
        heading(t("Add reports"), 1)
        _Adding(tab)


class _Adding:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._file, self._asked = tab, tab.workspace.path, 0
        self._pending = of_this_browser(_pending, self._file, PendingReports)
        self._dropped = self._pending.dropped
        self._cards: dict[str, FileCard] = {}
        self._shown: Review | None = None
        invitation = t(
            "Drop in next year's table, or more documents. You see what is new before anything "
            "is saved."
        )
        DropZone(tab.notice, self._dropped, invitation, self._files_changed)
        self._files = FileList(self._dropped, self._files_changed)
        self._wait = waiting(t("Comparing them with the study's reports…"))
        self._wait.visible = False
        self._box = ui.column().classes("w-full empty:hidden")
        self._summary = ui.column().classes("w-full gap-2 empty:hidden").props("id=effects")
        self._add = ui.button(t("Add to the study"), on_click=once(self._save)).props(PRIMARY)
        self._add.visible = False
        heading(t("The study's files of reports")).classes("mt-4")
        self._present = ui.column().classes("w-full gap-0").props("id=present")
        self._show_present()
        tab.on_undo = self._study_changed
        ui.timer(0, self._review, once=True)

    def _show_present(self) -> None:
        reports = read_study(self._file).content.reports
        with self._present.clear():
            ui.label(reports.file).classes("bench-line py-2")
            for entry in reports.added:
                with ui.row().classes("bench-line"):
                    ui.label(entry.file).classes("flex-1")
                    title = t("Take “{name}” out of the study", name=Path(entry.file).name)
                    row_button(t("Take out"), title, partial(self._take_out, entry.file, title))

    async def _study_changed(self) -> None:
        self._show_present()
        await self._review()

    async def _files_changed(self) -> None:
        self._files.show()
        self._box.clear()
        self._cards = {}
        await self._review()

    async def _review(self) -> None:
        asked = self._asked = self._asked + 1
        self._add.disable()
        self._add.visible = self._wait.visible = bool(self._dropped.files)
        if not self._dropped.files:
            self._summary.clear()
            return
        try:
            review = await asyncio.to_thread(self._pending.review, self._file)
        finally:
            self._wait.visible = asked != self._asked and bool(self._dropped.files)
        if asked != self._asked:
            return
        for one in review.files:
            if (name := one.view.name) not in self._cards:
                with self._box:
                    self._cards[name] = FileCard(name, self._dropped.choices[name], self._review)
            self._cards[name].show(one)
        with self._summary.clear():
            _summary(review)
        self._shown, self._add.enabled = review, review.is_ready

    async def _save(self) -> None:
        if (review := self._shown) is None or not self._dropped.files:
            return
        names = ", ".join(one.view.name for one in review.files if one.added)
        title = t("Added {rows} from {files}", rows=counted(review.added, "report"), files=names)
        taken = [file.name for file in self._dropped.files]
        await self._tab.change(title, partial(self._pending.add_to, shown=review))
        self._dropped.remove(taken)
        self._show_present()
        await self._files_changed()
        with self._summary:
            ui.label(t("Press Run to see the results with the new reports."))
            for line in _about_checks(review.effects) if review.effects else ():
                hint(line)

    async def _take_out(self, file: str, title: str) -> None:
        with self._present:
            await self._tab.change(title, partial(take_out, file=file))
            await self._study_changed()


def _summary(review: Review) -> None:
    if review.fault:
        show_fault(review.fault, linked=False)
    if (effects := review.effects) is None:
        return
    if not review.added:
        ui.label(t("There is nothing to add: the study has all of these.")).classes("bench-caution")
        return
    ui.label(
        t(
            "The study uses {before:,} reports now, and would use {after:,}.",
            before=effects.before,
            after=effects.after,
        )
    ).classes("font-bold")
    for reason, count in effects.left_out.items():
        ui.label(t("Left out {count:,}: {reason}.", count=count, reason=reason))
    if effects.after <= effects.before:
        with ui.column().classes("bench-caution gap-1").props("role=alert"):
            ui.label(t("The study would use none of the new reports, as its settings stand."))
            ui.link(t("Go to the filters"), "/study?setting=reports.where")
    if effects.near_copies:
        near = t("New reports that nearly repeat another: {count:,}.", count=effects.near_copies)
        ui.label(near).classes("bench-caution")
    if effects.decisions_lost:
        ui.label(
            t(
                "Checked reports that could no longer be told from a new one: {count:,}. Their "
                "decisions stay on file, but would not be applied.",
                count=effects.decisions_lost,
            )
        ).classes("bench-caution")
    for line in _about_checks(effects):
        ui.label(line)
    if any(one.open_questions for one in review.files):
        ui.label(t("Answer the questions above first.")).classes("font-bold")


def _about_checks(effects: Effects) -> Iterator[str]:
    if effects.decided and not effects.decisions_lost:
        yield t("All {count:,} checked reports keep their decisions.", count=effects.decided)
    if (sample := effects.sample) and sample.to_check:
        yield t(
            "The random check must cover the new reports too: {new:,} of them fall among its "
            "{size:,}. They come first under Code reports.",
            new=sample.to_check,
            size=sample.size,
        )
        if not sample.holds:
            yield t("Until they are checked, the results give no corrected shares.")
