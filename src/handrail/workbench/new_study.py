"""Drop in reports, confirm the columns, pick a template and run."""

import asyncio
from pathlib import Path
from typing import Any

from nicegui import events, ui

from handrail.analyses.study_file import read_study
from handrail.authoring.adopting import adopt_draft
from handrail.authoring.starting.new_study import NewStudy
from handrail.authoring.starting.pending_study import PendingStudy
from handrail.formats.networks import is_network_file
from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.model.limits import MAX_UNPACKED_BYTES
from handrail.model.progress import no_progress
from handrail.model.wording import percent, quoted
from handrail.workbench.workspace import Workspace

TEMPLATE_TITLES = {
    "two-four": "Any accidents (the 2-4 model)",
    "falls": "Falls from height",
    "construction": "Construction accidents",
    "prefab": "Resilience of a building site",
    "roof": "Mine roof accidents",
}
DATE_ORDERS = {"dmy": "31/12/2026", "mdy": "12/31/2026", "ymd": "2026/12/31"}


def new_study_card(workspace: Workspace) -> None:
    async def receive(upload: events.MultiUploadEventArguments) -> None:
        drop.reset()
        first = upload.files[0]
        if len(upload.files) == 1 and is_network_file(Path(first.name)):
            workspace.open_dropped(first.name, await first.read())
            return
        pending = PendingStudy([file.name for file in upload.files])
        for file, place in zip(upload.files, pending.places, strict=True):
            await file.save(place)
        with below.clear():
            wait = ui.spinner(size="lg")
            form = _NewStudyForm(workspace, pending, await asyncio.to_thread(pending.columns))
            await form.guess()
            wait.delete()

    ui.label(
        t(
            "Drop in a spreadsheet with a row per report, several PDF or Word documents, an "
            "NVivo project (.qdpx) or a model file. They stay with this workbench."
        )
    )
    drop = ui.upload(
        label=t("Drop files here, or press +"),
        multiple=True,
        auto_upload=True,
        max_total_size=MAX_UNPACKED_BYTES,
        on_multi_upload=receive,
        on_rejected=lambda: ui.notify(t("The files are over the limit of 2 GB."), type="negative"),
    )
    drop.props("flat bordered").classes("w-full")
    below = ui.column().classes("w-full gap-2")


class _NewStudyForm:
    """Each change writes the study file anew, so that what is shown is what will run."""

    def __init__(self, workspace: Workspace, pending: PendingStudy, columns: list[str]) -> None:
        self._workspace, self._pending = workspace, pending
        self._writing = asyncio.Lock()
        self._language = None if language() == "en" else language()
        templates = {name: t(title) for name, title in TEMPLATE_TITLES.items()}
        blanks = {"no": t("no"), "unknown": t("not known")}
        with ui.grid(columns=3).classes("w-full gap-y-0"):
            self._fields: dict[str, ui.select | ui.input | ui.checkbox] = {
                "text": ui.select(columns, label=t("Columns of text"), multiple=True),
                "id_column": ui.select(columns, label=t("Column that names each report")),
                "date": ui.select(columns, label=t("Column of dates")),
                "template": ui.select(templates, label=t("Kind of accidents")),
                "date_order": ui.select(DATE_ORDERS, label=t("Dates are written as")),
                "values": ui.input(t("What codes mean"), placeholder="1=yes,2=no,3=unknown"),
                "blank": ui.select(blanks, label=t("A blank cell beside ticks means")),
            }
        for name, field in self._fields.items():
            field.props("dense debounce=600").visible = bool(columns) or name == "template"
        self._topic, self._severity = ui.checkbox().props("dense"), ui.checkbox().props("dense")
        self._draft = ui.checkbox().props("dense")
        self._fields["only_topic"] = self._topic
        self._compare_fatal: bool | None = None
        """None until the user decides; the guess from the columns then applies."""
        self._written_severity = False
        self._show_hints(None)
        self._notes = ui.column().classes("gap-0").props("role=status")
        with ui.row().classes("items-end"):
            self._name = ui.input(t("Name of the new folder"), value=pending.source.stem)
            self._create = ui.button(t("Create and run"), on_click=self._keep).props("unelevated")
        self._create.disable()

    async def guess(self) -> None:
        if (written := await self._write()) and self._fields["text"].visible:
            reports = read_study(written.file).content.reports
            text = list(reports.text or ())
            guessed = {"text": text, "id_column": reports.id, "date": reports.date}
            for name, value in guessed.items():
                self._fields[name].value = value
        for field in self._fields.values():
            field.on_value_change(self._write)
        self._severity.on_value_change(self._choose_severity)

    async def _choose_severity(self) -> None:
        if self._compare_fatal is not None or self._severity.value != self._written_severity:
            self._compare_fatal = bool(self._severity.value)
            await self._write()

    async def _write(self) -> NewStudy | None:
        async with self._writing:
            choices: dict[str, Any] = {n: f.value for n, f in self._fields.items() if f.value}
            choices |= {"severity": self._compare_fatal, "language": self._language}
            try:
                made = await asyncio.to_thread(self._pending.write, **choices)
                written, notes = made, (*made.guesses, *made.questions)
            except HandrailError as error:
                written, notes = None, (str(error),)
            self._create.enabled = written is not None
            self._show_hints(written)
            with self._notes.clear():
                for note in notes:
                    ui.label(note).classes("bench-muted" if written else "text-negative")
            return written

    def _show_hints(self, written: NewStudy | None) -> None:
        topic, deaths = (written.topic, written.deaths) if written else (None, None)
        self._topic.visible, self._severity.visible = bool(topic), bool(deaths and deaths.varies)
        little = written.little_coded if written else None
        self._draft.visible = little is not None
        if little is not None:
            self._draft.text = t(
                "Draft a codebook from these reports: the bundled one finds a cause in {share}",
                share=percent(little),
            )
        if topic:
            self._topic.text = t(
                "Use only the {count:,} reports that list {words} in “{column}”",
                count=topic.count,
                words=quoted(topic.words, most=3),
                column=topic.column,
            )
        if written and deaths:
            self._severity.text = t(
                "Compare the {count:,} fatal accidents (by “{column}”) with the rest",
                count=deaths.count,
                column=deaths.column,
            )
            if self._compare_fatal is None and self._severity.value == self._written_severity:
                self._written_severity = written.severity
                self._severity.value = written.severity

    async def _keep(self) -> None:
        if await self._write():
            name = (self._name.value or "").strip()
            file = self._pending.keep(self._workspace.home, name)
            try:
                if self._draft.visible and self._draft.value:
                    self._create.props("loading")
                    await asyncio.to_thread(adopt_draft, file, no_progress)
            finally:
                self._workspace.open(file)
