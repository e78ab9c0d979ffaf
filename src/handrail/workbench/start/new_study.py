"""Drop in reports, see how they are read, mend any wrong guess, and create the study."""

import asyncio
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.authoring.settings.wording import by_labels
from handrail.authoring.starting.new_study import NewStudy
from handrail.authoring.starting.pending_study import PendingStudy, Proposal
from handrail.model.language import language, t
from handrail.model.retelling import retold
from handrail.model.wording import percent, quoted
from handrail.study.settings import DEFAULT_CODEBOOK
from handrail.workbench.controls import FIELD, PRIMARY, heading, hint, waiting
from handrail.workbench.dropping.choices import DATE_ORDERS, Choices, show_rows
from handrail.workbench.dropping.file_list import FileList
from handrail.workbench.dropping.zone import DropZone, of_this_browser
from handrail.workbench.faults import show_fault
from handrail.workbench.start.opener import Opener
from handrail.workbench.tab import Tab

TEMPLATE_TITLES = {
    "two-four": "Any accidents (the 2-4 model)",
    "falls": "Falls from height",
    "construction": "Construction accidents",
    "prefab": "Resilience of a building site",
    "roof": "Mine roof accidents",
}
_pending: dict[tuple[str, Path], PendingStudy] = {}


class NewStudyForm:
    def __init__(self, tab: Tab, opener: Opener) -> None:
        self._tab, self._opener = tab, opener
        self._pending = of_this_browser(_pending, tab.workspace.home, PendingStudy)
        self._dropped, self._asked = self._pending.dropped, 0
        self._choices = Choices(self._dropped.choices, self._propose)
        invitation = t(
            "Drop in tables with a row per report, PDF or Word documents, an NVivo project "
            "(.qdpx) or a model file. They stay with this workbench."
        )
        DropZone(tab.notice, self._dropped, invitation, self._files_changed)
        self._files = FileList(self._dropped, self._files_changed)
        self._wait = waiting(t("Reading the reports…"))
        with ui.column().classes("bench-box").props("id=new-study") as self._form:
            self._controls()
        self._form.visible, self._wait.visible = False, bool(self._dropped.files)
        ui.timer(0, self._propose, once=True)

    def _controls(self) -> None:
        choices = self._choices
        self._title = heading("", 3)
        with ui.element().classes("bench-fields") as self._reading:
            choices.add_reading()
        self._rows = ui.element().classes("w-full min-w-0")
        with ui.element().classes("bench-fields"):
            choices.select("text", t("Columns of text"), multiple=True)
            choices.select("id_column", t("Column that names each report"))
            choices.select("date", t("Column of dates"))
            titles = {name: t(title) for name, title in TEMPLATE_TITLES.items()}
            choices.select("template", t("Kind of accidents"), titles)
            choices.select("language", t("Language of the report"), {"en": "English", "zh": "中文"})
            found = {"": t("As handrail finds it")}
            choices.select("date_order", t("Dates are written as"), found | DATE_ORDERS)
            codes = ui.input(t("What codes mean"), placeholder="1=yes,2=no,3=unknown")
            choices.add("values", codes.props(f"{FIELD} debounce=700 stack-label"))
            blanks = {"no": t("no"), "unknown": t("not known")}
            choices.select("blank", t("A blank cell beside ticks means"), found | blanks)
            choices.select("factor_columns", t("Other columns to use as factors"), multiple=True)
            choices.select("panel_outcome", t("Column of a site's accidents"))
        self._boxes = {
            key: ui.checkbox().props("dense") for key in ("only_topic", "severity", "draft")
        }
        for key, box in self._boxes.items():
            choices.add(key, box)
        self._notes = ui.column().classes("w-full gap-1 empty:hidden").props("aria-live=polite")
        with ui.row().classes("items-center"):
            self._name = ui.input(t("Name of the new folder")).props(FIELD).classes("w-72")
            self._name.on("update:value", self._type_name)
            create = partial(self._opener.open, self._keep)
            self._create = ui.button(t("Create and run"), on_click=create).props(PRIMARY)
        self._guesses = ui.column().classes("w-full gap-0 empty:hidden").props("id=guesses")

    def _type_name(self) -> None:
        self._dropped.choices["name"] = self._name.value or ""

    async def _files_changed(self) -> None:
        self._files.show()
        if self._pending.is_model:
            self._form.visible, home = False, self._tab.workspace.home
            await self._opener.open(partial(asyncio.to_thread, self._pending.keep_model, home))
        else:
            await self._propose()

    async def _propose(self) -> None:
        asked = self._asked = self._asked + 1
        if self._opener.busy or not self._dropped.files:
            self._form.visible, self._wait.visible = self._opener.busy, False
            return
        self._wait.visible = True
        self._create.props("loading").disable()  # The spinner above may be out of view.
        proposal = await asyncio.to_thread(self._pending.propose)
        if asked == self._asked:
            self._show(proposal)
            self._form.visible, self._wait.visible = True, False

    def _show(self, proposal: Proposal) -> None:
        view, study = proposal.view, proposal.study
        self._title.text = (t("Documents") if view.documents else view.name) if view else ""
        self._title.visible, self._reading.visible = bool(view), bool(view and not view.documents)
        self._choices.show_reading(view)
        with self._rows.clear():
            show_rows(view.rows if view else None)
        self._show_columns(proposal)
        self._show_offers(study)
        with self._notes.clear():
            if proposal.fault:
                show_fault(proposal.fault, linked=False)
            for question in study.questions if study else ():
                ui.label(by_labels(question)).classes("bench-caution")
        with self._guesses.clear():
            for guess in study.guesses if study else ():
                hint(by_labels(retold(guess)))
        home = self._tab.workspace.home
        self._name.value = self._dropped.choices.get("name", self._pending.suggested_name(home))
        self._create.props(remove="loading").enabled = study is not None

    def _show_columns(self, proposal: Proposal) -> None:
        view, settings, show = proposal.view, proposal.settings, self._choices.show
        columns = view.columns if view and not view.documents else []
        one_of = {"": t("(none)")} | {name: name for name in columns}
        reports = settings.reports if settings else None
        coded = settings is not None and settings.codebook == ("none",)
        maybe_coded = columns and (coded or not settings)
        show("text", columns, list(reports.text or ()) if reports else [], columns)
        show("id_column", columns, (reports.id or "") if reports else None, one_of)
        show("date", columns, (reports.date or "") if reports else None, one_of)
        show("template", view and view.columns and not coded, DEFAULT_CODEBOOK)
        show("language", view, settings.language if settings else language())
        show("date_order", columns and (not reports or reports.date), "")
        chosen = self._dropped.choices
        show("values", columns, "")
        show("blank", maybe_coded or chosen.get("blank") or (columns and chosen.get("values")), "")
        show("factor_columns", maybe_coded, [], columns)
        show("panel_outcome", maybe_coded and proposal.may_be_panel, "", one_of)

    def _show_offers(self, study: NewStudy | None) -> None:
        topic, deaths = (study.topic, study.deaths) if study else (None, None)
        little = study.little_coded if study else None
        self._choices.show("only_topic", topic, False)
        self._choices.show("severity", deaths and deaths.varies, bool(study and study.severity))
        self._choices.show("draft", little is not None, False)
        if little is not None:
            self._boxes["draft"].text = t(
                "Draft a codebook from these reports: the bundled one finds a cause in {share}",
                share=percent(little),
            )
        if topic:
            self._boxes["only_topic"].text = t(
                "Use only the {count:,} reports that list {words} in “{column}”",
                count=topic.count,
                words=quoted(topic.words, most=3),
                column=topic.column,
            )
        if deaths:
            self._boxes["severity"].text = t(
                "Compare the {count:,} fatal accidents (by “{column}”) with the rest",
                count=deaths.count,
                column=deaths.column,
            )

    async def _keep(self) -> Path:
        self._type_name()
        self._tab.notice.working(t("Making the study…"))
        try:
            return await asyncio.to_thread(self._pending.keep, self._tab.workspace.home)
        finally:
            self._tab.notice.clear()
