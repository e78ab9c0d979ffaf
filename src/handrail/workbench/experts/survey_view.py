"""One survey: its form, its groups or rounds, and the place to drop answers."""

import asyncio
from collections.abc import Callable
from functools import partial

from nicegui import ui

from handrail.analyses.study_file import read_study
from handrail.authoring.answers.answer_settings import set_number
from handrail.authoring.answers.edits import AnswerEdits
from handrail.authoring.answers.sorting import Sorted, sort_dropped
from handrail.authoring.answers.surveys import Kind, Panel, Survey, panels_of, survey_of
from handrail.authoring.changes.change import Change
from handrail.authoring.dropped_files import DroppedFiles
from handrail.authoring.forms import form_to_download
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.wording import counted, quoted, sentences
from handrail.study.names import folded
from handrail.workbench.controls import FIELD, PRIMARY, heading, hint, once, waiting
from handrail.workbench.dropping.zone import DropZone
from handrail.workbench.experts.panel_box import PanelActions, number_box, panel_box, panel_title
from handrail.workbench.faults import show_fault
from handrail.workbench.tab import Tab


def kind_titles() -> dict[Kind, str]:
    return {
        "delphi": t("Delphi rounds"),
        "arcs": t("Questionnaire on arcs"),
        "transitions": t("Transitions over time"),
    }


def _purpose(kind: Kind) -> str:
    return {
        "delphi": t(
            "Experts rate how important each factor is. Those they reject leave the network."
        ),
        "arcs": t("Groups of experts rate which factors lead to which, and so shape the network."),
        "transitions": t("Experts say how one period of the timeline carries over to the next."),
    }[kind]


class SurveyView:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._file, self._asked = tab, tab.workspace.path, 0
        self.kind: Kind = "arcs"
        self._survey: Survey
        self._panels: list[Panel] = []
        self._editing = asyncio.Lock()
        self._actions = PanelActions(self._edit, self._set_number, self._zone, {})
        self._top = ui.column().classes("w-full gap-2")
        self._boxes = ui.column().classes("w-full gap-3 empty:hidden").props("id=panels")
        with ui.column().classes("bench-box").props("id=new-panel") as self._new:
            self._new_title = heading("", 3)
            self._group = ui.input(t("Name of the group")).props(FIELD).classes("w-72")
            self._zone(self._new_key)
        self._refused = ui.column().classes("bench-fault gap-1 break-words")
        self._refused.props("id=refused role=alert").visible = self._new.visible = False

    @property
    def has_answers(self) -> bool:
        return bool(self._panels)

    async def show(self, kind: Kind | None = None) -> None:
        asked = self._asked = self._asked + 1
        if kind:
            self.kind, self._panels = kind, []
            self._boxes.clear()
            self._refused.visible = self._new.visible = False
            with self._top.clear():
                waiting(t("Reading the answers…"))
        try:
            read = await asyncio.to_thread(self._read, self.kind)
        except HandrailError as error:
            with self._top.clear():
                show_fault(error)
            return
        if asked == self._asked:
            self._draw(read)

    def _read(self, kind: Kind) -> tuple[Survey, list[Panel], bool] | None:
        study = read_study(self._file)
        if kind == "transitions" and study.content.time is None:
            return None
        survey = survey_of(study, kind)
        unused = kind == "arcs" and study.content.structure.method not in (
            None,
            "experts",
            "hybrid",
        )
        return survey, panels_of(study, survey), unused

    def _draw(self, read: tuple[Survey, list[Panel], bool] | None) -> None:
        kind = self.kind
        with self._top.clear():
            ui.label(_purpose(kind))
            if read is None:
                ui.link(t("This study has no timeline yet. Set one up first."), "/timeline")
                return
            self._survey, self._panels, unused = read
            with ui.row().classes("items-center gap-3"):
                words = t("Download the form")
                if kind == "delphi":
                    words = t("Download the form for round {number}", number=self._new_key())
                ui.button(words, on_click=once(self._download)).props(PRIMARY)
                hint(t("Send it out, and drop what comes back below."))
            if unused:
                with ui.column().classes("bench-caution gap-1"):
                    ui.label(t("The study's way of finding arcs makes no use of these answers."))
                    ui.link(t("Go to the setting"), "/study?setting=structure")
            if kind == "delphi" and self._panels:
                invite = partial(self._set_number, None, "invited")
                number_box(t("Invited"), self._panels[0].invited, invite)
        with self._boxes.clear():
            for panel in self._panels:
                panel_box(kind, panel, self._actions)
        self._new.visible = kind != "transitions" or not self._panels
        self._group.visible = kind == "arcs"
        self._new_title.text = (
            t("New group") if kind == "arcs" else panel_title(kind, self._new_key())
        )

    def _new_key(self) -> str:
        if self.kind != "arcs":
            return str(len(self._panels) + 1) if self.kind == "delphi" else ""
        names = {folded(panel.key): panel.key for panel in self._panels}
        numbered = (
            t("Group {number}", number=n + 1) for n in range(len(names), 2 * len(names) + 1)
        )
        name = " ".join((self._group.value or "").split())
        name = name or next(one for one in numbered if folded(one) not in names)
        return names.get(folded(name), name)

    def _zone(self, key: Callable[[], str]) -> None:
        dropped = DroppedFiles()
        label = t("Drop in filled forms, or a survey's export.")
        DropZone(self._tab.notice, dropped, label, partial(self._take, dropped, key))

    async def _download(self) -> None:
        self._tab.notice.working(t("Writing the form…"))
        content, questions, left_out = await asyncio.to_thread(
            form_to_download, self._file, self.kind
        )
        name = panel_title("delphi", self._new_key()) if self.kind == "delphi" else ""
        ui.download.content(content, f"{kind_titles()[self.kind]} {name}".strip() + ".xlsx")
        capped = t("Arcs between less associated factors, left out: {count:,}.", count=left_out)
        asks = t("The form has {questions}.", questions=counted(questions, "question"))
        self._tab.notice.say(sentences(asks, capped if left_out else None))

    async def _take(self, dropped: DroppedFiles, key_of: Callable[[], str]) -> None:
        async with self._editing:
            key, files = key_of(), [file.path for file in dropped.files]
            survey, seen = self._survey, self._panels
            self._tab.notice.working(t("Reading the answers…"))
            try:
                found = await asyncio.to_thread(sort_dropped, files, survey, seen, key)
                self._tab.notice.clear()
                self._show_refused(found)
                if found.taken:
                    add = partial(AnswerEdits.add, key=key, dropped=found)
                    await self._save(self._title(key, found), add, survey, seen)
                    if folded(self._group.value or "") == folded(key):
                        self._group.value = ""
            finally:
                dropped.remove(file.name for file in files)

    def _title(self, key: str, found: Sorted) -> str:
        files, panel = quoted([file.name for file in found.taken], 2), panel_title(self.kind, key)
        if self.kind == "transitions":
            return t("Used the answers in {files} in place of typed transitions", files=files)
        if found.replaced:
            old = quoted([file.name for file in found.replaced], 2)
            return t("Replaced {old} by {files} in “{panel}”", panel=panel, old=old, files=files)
        return t("Added the answers in {files} to “{panel}”", panel=panel, files=files)

    def _show_refused(self, found: Sorted) -> None:
        self._refused.visible = bool(found.refused)
        with self._refused.clear():
            ui.label(t("These files were not taken:")).classes("font-bold")
            for name, reason in found.refused:
                ui.label(f"{name}: {reason}")
        if found.refused:
            self._refused.client.run_javascript("refused.scrollIntoView({block: 'center'})")

    async def _edit(self, title: str, edit: Callable[[AnswerEdits], object]) -> None:
        # As of the click: by its turn, "round 1" may be another round.
        survey, seen = self._survey, self._panels
        async with self._editing:
            await self._save(title, edit, survey, seen)

    async def _save(
        self, title: str, edit: Callable[[AnswerEdits], object], survey: Survey, seen: list[Panel]
    ) -> None:
        with self._top:
            await self._tab.change(title, lambda change: edit(AnswerEdits(change, survey, seen)))
            await self.show()

    async def _set_number(
        self, key: str | None, setting: str, title: str, value: float | None
    ) -> None:
        def edit(change: Change) -> None:
            set_number(change, self._panels, key, setting, value)

        async with self._editing:
            await self._tab.change(title, edit)
