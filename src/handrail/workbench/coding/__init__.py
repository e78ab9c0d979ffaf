"""The Code page: read a report, and accept, reject or add its codes."""

import asyncio
from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import CodedReport, CoderDecision, ManualCoding
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.study.coding.books import codebook_files
from handrail.study.coding.one_of import joined_rivals
from handrail.study.settings import beside_study
from handrail.study.variables import require_variable
from handrail.workbench.coding.drawing import STYLE, report_html
from handrail.workbench.tab import Tab


async def page(tab: Tab) -> None:
    ui.add_css(STYLE)
    script = files(__name__).joinpath("keys.js").read_text("utf-8")
    ui.add_head_html(f"<script>{script}</script>")
    workspace = tab.workspace
    if (study := read_study(workspace.path)).content.panel:
        ui.label(t("This study follows sites through time, and has no reports to code."))
        return
    inputs = [
        workspace.path,
        beside_study(study, study.content.reports.file),
        *codebook_files(study),
    ]
    # A run may train the coder again, so the number of runs is the cache's version.
    build = partial(ManualCoding, study)
    coding = await workspace.cached("codes", inputs, build, version=workspace.runs)
    if not coding.factors:
        ui.label(t("This study has no yes-or-no factors to code."))
        return
    last: dict[str, str] = await workspace.cached("coder", [], lambda: {"name": ""})
    view = _CodingPage(tab, coding, last)
    if name := tab.query.get("factor"):
        variables = coding.coded.factors
        variables = {**variables, **joined_rivals(variables, coding.coded.book)}
        asked = variables[require_variable(name, variables)]
        rows = {row for one in asked.as_coded for row in coding.with_factor(one.name)}
        view.start("listed", sorted(rows), asked.name)
    elif report := tab.query.get("report"):
        view.search.value = report
        await view.find()
    else:
        view.pick("random")


class _CodingPage:
    def __init__(self, tab: Tab, coding: ManualCoding, last: dict[str, str]) -> None:
        self.tab, self.coding, self.last = tab, coding, last
        self.queue, self.title, self.place = "random", "", 0
        self.rows: list[int] = []
        self.report: CodedReport | None = None
        self.steps: list[tuple[CodedReport, dict[str, CoderDecision]]] = []
        with ui.row().classes("w-full items-center no-wrap gap-2"):
            self.queues = {
                "random": ui.button(t("Random check"), on_click=lambda: self.pick("random")),
                "checked": ui.button(t("Checked reports"), on_click=lambda: self.pick("checked")),
            }
            self.search = ui.input(t("Search for words or an id")).classes("code-search grow")
            self.search.props("dense outlined").on("keydown.enter", self.find)
            self.name = ui.input(t("Your name"), value=last["name"], on_change=self.sign)
            self.name.props("dense outlined" + " autofocus" * (not last["name"]))
        with ui.column().classes("w-full gap-1 -mt-2"):
            with ui.row().classes("w-full items-center no-wrap gap-3"):
                self.heading = ui.label().classes("font-bold ellipsis").props("id=report")
                self.where = ui.label().classes("bench-muted ellipsis")
                ui.space()
                self.saved = ui.label().classes("text-positive").props("id=saved role=status")
                for act, words, look in (
                    ("undo", t("Undo"), "flat"),
                    ("back", t("Previous report"), "flat"),
                    ("next", t("Next report"), "flat"),
                    ("confirm", t("Confirm all and go on"), "unelevated"),
                ):
                    button = ui.button(words).props(f"dense no-wrap {look}").classes("px-2")
                    button.on("click", js_handler=f"() => codeAct('{act}')")
            self.body = ui.html(sanitize=False).classes("w-full")
            keys = t(
                "↑ ↓ choose a code · Y yes, with any selected words as its quote · N no · "
                "Space choose from a list · Enter confirm all · ← → other reports · U undo · "
                "/ search"
            )
            ui.label(keys).classes("bench-muted text-xs")
        ui.on("code_act", self.act)

    def sign(self) -> None:
        self.last["name"] = self.name.value
        self.show()

    def pick(self, queue: str) -> None:
        rows = self.coding.random_queue() if queue == "random" else self.coding.checked()
        self.start(queue, rows, self.queues[queue].text)

    async def find(self) -> None:
        words = self.search.value
        self.start("listed", await asyncio.to_thread(self.coding.search, words), words)

    def start(self, queue: str, rows: list[int], title: str) -> None:
        self.queue, self.rows, self.title, self.place = queue, rows, title, 0
        for name, button in self.queues.items():
            button.props(remove="outline").props("unelevated" + " outline" * (name != queue))
        self.show()

    def show(self) -> None:
        checked = len(self.coding.checked())
        progress = t("{checked:,} of {all:,} checked", checked=checked, all=len(self.coding.ids))
        if self.place >= len(self.rows):
            self.report, self.body.content = None, ""
            self.heading.text, self.where.text = t("No more reports in this list."), progress
            return
        row = self.rows[self.place]
        self.report = self.coding.report(row, self.name.value)
        self.body.content = report_html(self.coding, self.report)
        self.heading.text = t("Report {id}", id=self.coding.ids[row])
        self.where.text = f"{self.title} {self.place + 1:,} / {len(self.rows):,} · {progress}"

    def act(self, event: GenericEventArguments) -> None:
        given: Mapping[str, Any] = event.args
        act, report = given["act"], self.report
        # A key pressed before the next report was drawn is not meant for that report.
        if given["row"] != (report.row if report else -1):
            return
        self.saved.text = ""
        try:
            if act == "undo":
                self.undo()
            elif act == "back":
                self.place = max(self.place - 1, 0)
            elif report and act in ("accept", "reject", "choose"):
                self.answer(report, given)
            elif report:
                self.go_on(report, confirm=act == "confirm")
        finally:
            self.show()

    def answer(self, report: CodedReport, given: Mapping[str, Any]) -> None:
        question = self.coding.questions[given["code"]]
        factor: str | None = None
        if given["act"] == "choose":
            factor = (*question.factors, None)[given["option"]]
        elif given["act"] == "accept":
            factor = report.chosen(question) if question.is_choice else question.factors[0]
        self.record(report, report.choosing(question, factor, given["selected"]))

    def go_on(self, report: CodedReport, confirm: bool) -> None:
        if confirm:
            self.record(report, report.confirming())
        elif self.queue == "random" and not self.coding.is_checked(report.row):
            ui.notify(t("A random check skips no report, or the shares would be biased."))
            return
        self.place += 1

    def record(self, report: CodedReport, votes: Mapping[str, CoderDecision]) -> None:
        if votes:
            self.coding.record(report, votes)
            self.steps.append((report, dict(votes)))
            self.tab.workspace.changed()
            self.saved.text = t("Saved: report {id}", id=self.coding.ids[report.row])

    def undo(self) -> None:
        if not self.steps:
            raise HandrailError(t("There is nothing to undo."), t("Choose yes or no instead."))
        report, votes = self.steps.pop()
        if report.row not in self.rows:
            self.rows.insert(self.place, report.row)
        self.place = self.rows.index(report.row)
        self.coding.take_back(report, votes)
        self.tab.workspace.changed()
        self.saved.text = t("Undone: report {id}", id=self.coding.ids[report.row])
