"""The Code page: read a report, and accept, reject or add its codes."""

import asyncio
from collections.abc import Mapping
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from handrail.authoring.checking.coded_report import CodedReport, Votes
from handrail.authoring.checking.manual_coding import ManualCoding
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.study.coding.one_of import joined_rivals
from handrail.study.variables import require_variable
from handrail.workbench.coding.drawing import help_html, progress_text, report_html
from handrail.workbench.coding.opening import name_box, open_coding
from handrail.workbench.controls import (
    FIELD,
    PRIMARY,
    QUIET,
    add_files,
    cookie_script,
    heading,
    hint,
)
from handrail.workbench.tab import Tab

UNAIDED_COOKIE = "handrail-unaided"


async def page(tab: Tab) -> None:
    add_files("handrail.workbench", "selecting.js")
    add_files(__name__, "sheet.css", "shortcuts.js", "selecting.js", "keys.js")
    if coding := await open_coding(tab, t("Code reports")):
        view = _CodingPage(tab, coding)
        if name := tab.query.get("factor"):
            try:
                await view.list_factor(name)
            except HandrailError as error:
                await view.pick("random")
                tab.notice.fail(error)
        elif report := tab.query.get("report"):
            view.search.value = report
            await view.find()
        else:
            await view.pick("random")


class _CodingPage:
    def __init__(self, tab: Tab, coding: ManualCoding) -> None:
        self.tab, self.coding, self.by = tab, coding, tab.person
        self.queue, self.title, self.place = "random", "", 0
        self.rows: list[int] = []
        self.report: CodedReport | None = None
        self.asked: list[str] = []
        """The factors to add to the report in view, if only these are shown."""
        self.factor = ""
        with ui.column().classes("bench-fill w-full no-wrap gap-1"):
            self._lists()
            self._actions()
            self._conditions()
            self.body = ui.html(sanitize=False).classes("w-full flex-1 min-h-[260px]")
            ui.html(help_html(), sanitize=False).classes("w-full")
        ui.on("code_act", self.act)
        ui.on("code_find", self.find, args=[])

    def _lists(self) -> None:
        titles = {
            "random": t("Random check"),
            "nobody": t("Checked by nobody"),
            "checked": t("Checked by you"),
        }
        with ui.row().classes("w-full items-center no-wrap gap-2"):
            self.queues = {
                queue: ui.button(title, on_click=lambda queue=queue: self.pick(queue))
                .props("dense no-wrap")
                .classes("px-2 shrink-0")
                for queue, title in titles.items()
            }
            self.search = ui.input(t("Search for words or an id")).props(FIELD)
            self.search.classes("code-search flex-1 min-w-0")
            name_box(self.tab, self.follow_name)

    def _actions(self) -> None:
        with ui.row().classes("w-full items-center no-wrap gap-2"):
            self.heading = heading("", 1).classes("ellipsis !text-lg").props("id=report")
            self.where = hint().classes("ellipsis flex-1").props("id=where")
            for act, words, look in (
                ("undo", t("Undo"), QUIET),
                ("back", t("Previous report"), QUIET),
                ("next", t("Next report"), QUIET),
                ("confirm", t("Confirm all and go on"), f"dense {PRIMARY}"),
            ):
                button = ui.button(words).props(look).classes("px-2 shrink-0")
                button.classes("repeats" * (act in ("back", "next")))
                button.on("click", js_handler=f"() => codeAct('{act}')")

    def _conditions(self) -> None:
        is_unaided = ui.context.client.request.cookies.get(UNAIDED_COOKIE) == "1"
        with ui.row().classes("w-full items-center gap-x-3 gap-y-0"):
            self.unaided = ui.checkbox(t("Hide the machine's suggestions"), value=is_unaided)
            self.unaided.props("dense").on_value_change(self.hide)
            self.blind = hint().props("id=blind")
            # Its width is kept free, or the report would jump when "Saved" appears.
            with ui.row().classes("flex-1 min-w-[380px] no-wrap justify-end whitespace-nowrap"):
                self.saved = ui.label().classes("text-positive ellipsis")
                self.saved.props("id=saved role=status")
                self.progress = ui.label().classes("font-bold").props("id=progress")

    def hide(self) -> None:
        ui.run_javascript(cookie_script(UNAIDED_COOKIE, "1" if self.unaided.value else "0"))
        self.show()

    async def follow_name(self) -> None:
        if self.by != self.tab.person:
            self.by, self.report, self.saved.text = self.tab.person, None, ""
            self.tab.notice.clear()
            if self.queue == "factor":
                await self.list_factor(self.factor)
            elif self.queue in ("random", "checked"):
                await self.pick(self.queue)
            else:
                self.show()

    async def pick(self, queue: str) -> None:
        if queue == "nobody":
            self.tab.notice.working(t("Reading the reports…"))
            rows = await asyncio.to_thread(self.coding.random_queue)
        else:
            rows = (self.coding.random_queue if queue == "random" else self.coding.checked)(self.by)
        self.start(queue, rows, self.queues[queue].text)

    async def find(self) -> None:
        words = self.search.value
        self.start("listed", await asyncio.to_thread(self.coding.search, words), words)

    async def list_factor(self, name: str) -> None:
        coding, by = self.coding, self.by
        variables = {
            **coding.coded.factors,
            **joined_rivals(coding.coded.factors, coding.coded.book),
        }
        asked = variables[require_variable(name, variables)]
        rows = await asyncio.to_thread(coding.with_any, [one.name for one in asked.as_coded], by)
        self.factor = name
        self.start("factor", rows, asked.name)

    def start(self, queue: str, rows: list[int], title: str) -> None:
        self.queue, self.rows, self.title, self.place = queue, rows, title, 0
        for name, button in self.queues.items():
            button.props(remove="outline").props("unelevated" + " outline" * (name != queue))
            button.props["aria-pressed"] = str(name == queue).lower()
        self.report, self.saved.text = None, ""
        self.tab.notice.clear()
        self.show()

    def show(self) -> None:
        coding, unaided = self.coding, bool(self.unaided.value)
        self.progress.text = progress_text(coding.work(self.by), len(coding.ids))
        self.blind.text = _conditions_text(self.by, unaided)
        if self.place >= len(self.rows):
            self.report, self.where.text = None, ""
            self.heading.text = (
                t("No more reports in this list.") if self.rows else t("No reports in this list.")
            )
            self.body.content = self._what_next()
            return
        before, row = self.report, self.rows[self.place]
        self.report = report = coding.report(row, self.by, unaided=unaided)
        if not before or before.row != row:
            self.asked = report.unanswered if report.was_checked else []
        self.body.content = report_html(coding, report, self.asked)
        self.heading.text = t("Report {id}", id=coding.ids[row])
        self.where.text = f"{self.title} {self.place + 1:,} / {len(self.rows):,}"

    def _what_next(self) -> str:
        if self.queue in ("random", "nobody"):
            return t("Press Run to bring the checks into the results, or open the Team page.")
        return t("Press Random check to go on, or search for other words.")

    async def act(self, event: GenericEventArguments) -> None:
        given: Mapping[str, Any] = event.args
        act, report = given["act"], self.report
        # A key pressed before the next report was drawn is not meant for that report.
        if given["row"] != (report.row if report else -1):
            return
        if self.by != self.tab.person:
            await self.follow_name()
            return
        self.saved.text = ""
        try:
            if act == "undo":
                self.undo()
            elif act == "back":
                self.place = max(self.place - 1, 0)
            elif act == "all":
                self.asked = []
            elif report and act in ("accept", "reject", "choose", "unquote"):
                self.answer(report, given)
            elif report:
                self.go_on(report, confirm=act == "confirm")
            self.tab.notice.clear()
        finally:
            self.show()

    def answer(self, report: CodedReport, given: Mapping[str, Any]) -> None:
        question, act = self.coding.questions[given["code"]], given["act"]
        if act == "unquote":
            start, end = given["option"]
            self.record(report, report.unquoting(question, (start, end)))
            return
        factor: str | None = None
        if act == "choose":
            factor = (*question.factors, None)[given["option"]]
        elif act == "accept":
            factor = report.chosen(question) if question.is_choice else question.factors[0]
            if given["selected"] and not factor:
                raise HandrailError(
                    "These words have no answer to go to yet.", "Press Space and choose one."
                )
        self.record(report, report.choosing(question, factor, given["selected"]))

    def go_on(self, report: CodedReport, confirm: bool) -> None:
        if confirm:
            self.record(report, report.confirming())
        elif self.queue in ("random", "nobody") and report.unanswered:
            raise HandrailError(
                t("A random check skips no report, or the shares would be biased."),
                "Confirm this one first.",
            )
        self.place += 1
        # Colleagues who share this list have gone on meanwhile.
        while self.queue == "nobody" and self._is_taken(self.place):
            del self.rows[self.place]

    def _is_taken(self, place: int) -> bool:
        if place >= len(self.rows) or self.rows[place] in self.coding.work(self.by).lines:
            return False
        return self.coding.is_done_by_anyone(self.rows[place])

    def record(self, report: CodedReport, votes: Votes) -> None:
        if votes:
            self.coding.record(report, votes)
            self.tab.workspace.changed()
            self.saved.text = t("Saved: report {id}", id=self.coding.ids[report.row])

    def undo(self) -> None:
        row, _ = self.coding.undo(self.by)
        self.tab.workspace.changed()
        if row not in self.rows:
            self.rows.insert(self.place, row)
        self.place = self.rows.index(row)
        self.saved.text = t("Undone: report {id}", id=self.coding.ids[row])


def _conditions_text(by: str, unaided: bool) -> str:
    if not by:
        return t("Type your name to begin, or to go on where you stopped.")
    if unaided:
        return t("You see only your own answers.")
    return t("You see the machine's suggestions, and no other coder's answers.")
