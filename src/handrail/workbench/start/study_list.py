"""The studies and models in the folder, with the buttons that rename, copy and archive."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.authoring.file_names import free_name
from handrail.authoring.library.folders import copy_study, rename_study
from handrail.authoring.library.listing import ListedStudy, list_studies, model_files, set_archived
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.workbench.controls import (
    hint,
    row_button,
    text_box,
)
from handrail.workbench.dialog import Dialog
from handrail.workbench.dropping.file_list import size_text
from handrail.workbench.start.opener import Opener
from handrail.workbench.tab import Tab

Move = Callable[[Path, str, str], Path]


class StudyList:
    def __init__(self, tab: Tab, opener: Opener) -> None:
        self._tab, self._workspace, self._opener = tab, tab.workspace, opener
        hint(str(self._workspace.home)).classes("break-all")
        self._rows = ui.column().classes("w-full gap-0").props("id=studies")
        self._archive = ui.expansion().classes("w-full").props("id=archived dense")
        self._dialogs = ui.element().classes("hidden")

    async def show(self) -> None:
        home = self._workspace.home
        studies, models = await asyncio.to_thread(lambda: (list_studies(home), model_files(home)))
        archived = [study for study in studies if study.archived]
        with self._rows.clear():
            for study in studies:
                if not study.archived:
                    self._study_row(study)
            for file in models:
                with ui.row().classes("bench-line"):
                    self._name(file.name, file, [t("Model file"), size_text(file.stat().st_size)])
            if len(archived) == len(studies) and not models:
                ui.label(t("This folder has none yet."))
        self._archive.text = t("Archived: {count:,}", count=len(archived))
        self._archive.visible = bool(archived)
        with self._archive.clear():
            for study in archived:
                self._study_row(study)

    def _study_row(self, study: ListedStudy) -> None:
        name = study.name
        with ui.row().classes("bench-line"):
            self._name(name, study.file, _facts(study), study.title)
            if study.archived:
                back = partial(self._set_archived, study, False)
                row_button(t("Bring back"), t("Bring back “{name}”", name=name), back)
            # The workbench stays inside its folder, so that one keeps its name and place.
            elif study.file.parent != self._workspace.home:
                rename = t("Rename “{name}”", name=name)
                row_button(t("Rename"), rename, partial(self._ask, study, rename, rename_study))
                copy = t("Copy “{name}”", name=name)
                row_button(t("Copy"), copy, partial(self._ask, study, copy, copy_study))
                archive = partial(self._set_archived, study, True)
                row_button(t("Archive"), t("Archive “{name}”", name=name), archive)

    def _name(self, name: str, file: Path, facts: list[str], title: str = "") -> None:
        async def chosen() -> Path:
            if not file.exists():
                raise HandrailError(t("{name} is no longer there.", name=name), "Reload this page.")
            return file

        with ui.column().classes("flex-1 min-w-0 gap-0 py-1"):
            with ui.row().classes("items-center gap-x-2 gap-y-0"):
                button = ui.button(name, on_click=partial(self._opener.open, chosen))
                button.props("flat dense align=left").classes("text-base font-bold -ml-1 text-left")
                if file == self._workspace.path:
                    ui.badge(t("Open now"))
                ui.label(title)
            hint(" · ".join(facts))

    async def _set_archived(self, study: ListedStudy, archived: bool) -> None:
        with self._rows:
            await asyncio.to_thread(set_archived, study.file, archived)
            await self.show()
        if archived:
            undo = partial(self._set_archived, study, False)
            self._tab.notice.say(t("“{name}” is archived.", name=study.name), undo)
        else:
            self._tab.notice.say(t("“{name}” is back in the list.", name=study.name))

    def _ask(self, study: ListedStudy, title: str, move: Move) -> None:
        renames = move is rename_study
        with Dialog(self._dialogs, self._tab.notice, title) as dialog:
            offered = study.name if renames else free_name(study.file.parent).name
            name = text_box(t("New name"), offered).props("autofocus")
        verb = t("Rename") if renames else t("Copy")
        dialog.open(lambda: self._move(study, name.value or "", move), verb)

    async def _move(self, study: ListedStudy, name: str, move: Move) -> None:
        workspace, moved = self._workspace, list[Path]()

        def work() -> None:
            moved.append(move(study.file, name, self._tab.person))

        self._tab.notice.working(t("Checking the change…"))
        if study.file != workspace.path:
            await asyncio.to_thread(work)
        else:
            await workspace.changing(work, run=False)
            if move is rename_study and moved[0] != study.file:
                workspace.open(moved[0])
        await self.show()
        names = {"old": study.name, "new": moved[0].parent.name}
        if move is rename_study:
            self._tab.notice.say(t("“{old}” is now “{new}”.", **names))
        else:
            self._tab.notice.say(t("“{old}” is copied to “{new}”.", **names))


def _facts(study: ListedStudy) -> list[str]:
    size = [] if study.reports is None else [counted(study.reports, "report")]
    size.append(t("Its settings need mending") if study.faulty else size_text(study.size))
    if study.last_run is None:
        return [*size, t("Not run yet")]
    return [*size, t("Last run {time}", time=f"{study.last_run:%Y-%m-%d %H:%M}")]
