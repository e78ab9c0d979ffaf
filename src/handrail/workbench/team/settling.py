"""The queue of disputes: a report, the coders' answers with their quotes, and a key for each."""

from html import escape

from nicegui import ui
from nicegui.events import GenericEventArguments

from handrail.authoring.checking.disputes import Dispute, dispute_at, settle
from handrail.authoring.checking.manual_coding import ManualCoding
from handrail.authoring.checking.questions import Place
from handrail.model.language import t
from handrail.workbench.coding.drawing import marked_text, quoted
from handrail.workbench.coding.opening import name_box
from handrail.workbench.controls import QUIET, heading, hint
from handrail.workbench.tab import Tab


class Settling:
    def __init__(self, tab: Tab, coding: ManualCoding, places: list[Place]) -> None:
        self.tab, self.coding, self.places, self.at = tab, coding, places, 0
        self.dispute: Dispute | None = None
        self.drawings = 0
        with ui.column().classes("bench-fill w-full no-wrap gap-1"):
            with ui.row().classes("w-full items-center no-wrap gap-3"):
                heading(t("Disputes"), 1)
                ui.link(t("Back to Team"), "/team")
                ui.space()
                name_box(tab)
            with ui.row().classes("w-full items-center no-wrap gap-2"):
                self.heading = heading("").classes("ellipsis").props("id=report")
                self.where = hint().classes("whitespace-nowrap").props("id=where")
                self.saved = ui.label().classes("text-positive ellipsis flex-1 text-right")
                self.saved.props("id=saved role=status")
                for act, words in (
                    ("undo", t("Undo")),
                    ("back", t("Previous dispute")),
                    ("next", t("Next dispute")),
                ):
                    button = ui.button(words).props(QUIET).classes("px-2 shrink-0")
                    button.classes("repeats" * (act != "undo"))
                    button.on("click", js_handler=f"() => settleAct('{act}')")
            self.body = ui.html(sanitize=False).classes("w-full flex-1 min-h-[260px]")
            keys = t("1, 2… or Y, N choose an answer · ← → other disputes · U undo")
            hint(keys).classes("text-xs")
        ui.on("settle_act", self.act)
        self.show()

    def show(self) -> None:
        self.drawings += 1
        if self.at >= len(self.places):
            self.dispute, self.where.text = None, ""
            self.heading.text = t("No more disputes in this list.")
            words = t("Press Run to bring the settled codes into the results.")
            self.body.content = f'<p data-drawing="{self.drawings}">{words}</p>'
            return
        self.dispute = dispute_at(self.coding, *self.places[self.at])
        self.heading.text = t("Report {id}", id=self.coding.ids[self.dispute.row])
        self.where.text = f"{self.at + 1:,} / {len(self.places):,}"
        self.body.content = _dispute_html(self.coding, self.dispute, self.drawings)

    def act(self, event: GenericEventArguments) -> None:
        act, dispute = event.args["act"], self.dispute
        # A key pressed before the next dispute was drawn is not meant for that dispute.
        if event.args["drawing"] != self.drawings:
            return
        self.saved.text = ""
        try:
            if act == "undo":
                self.undo()
            elif act == "back":
                self.at = max(self.at - 1, 0)
            elif dispute:
                if act == "settle":
                    answer = _options(dispute)[event.args["option"]]
                    settle(self.coding, dispute, answer, self.tab.person)
                    self.tab.workspace.changed()
                    self.saved.text = t("Saved: report {id}", id=self.coding.ids[dispute.row])
                self.at += 1
            self.tab.notice.clear()
        finally:
            self.show()

    def undo(self) -> None:
        place = self.coding.undo(self.tab.person, settling=True)
        self.tab.workspace.changed()
        if place not in self.places:
            self.places.insert(self.at, place)
        self.at = self.places.index(place)
        self.saved.text = t("Undone: report {id}", id=self.coding.ids[place[0]])


def _options(dispute: Dispute) -> list[str | None]:
    """Yes and no. In a choice, the answers that were given come before the others."""
    given = [one.factor for one in dispute.answers if dispute.question.is_choice]
    return list(dict.fromkeys([*given, *dispute.question.factors, None]))


def _said(dispute: Dispute, factor: str | None) -> str:
    if dispute.question.is_choice:
        return factor or t("not stated")
    return t("yes") if factor else t("no")


def _option(coding: ManualCoding, dispute: Dispute, number: int, factor: str | None) -> str:
    text, is_choice = coding.texts[dispute.row], dispute.question.is_choice
    backers = [one for one in dispute.answers if one.factor == factor]
    keys = [str(number + 1)] * (number < 9) + ["y" if factor else "n"] * (not is_choice)
    definition = escape(coding.factors[factor].definition) if factor and is_choice else ""
    is_settled = dispute.settlement is not None and dispute.settlement.factor == factor
    button = (
        f'<button data-option="{number}" data-keys="{" ".join(keys)}" title="{definition}" '
        f'aria-pressed="{str(is_settled).lower()}">'
        + (f"<kbd>{keys[0]}</kbd> " if keys else "")
        + f"{escape(_said(dispute, factor))}</button>"
    )
    if not backers:
        return button
    said = "".join(
        f"<li><b>{escape(one.by)}</b> "
        + escape(" ".join(quoted(text, [span]) for span in one.quotes))
        + "</li>"
        for one in backers
    )
    return f'<div class="answer">{button}<small>{definition}</small><ul>{said}</ul></div>'


def _dispute_html(coding: ManualCoding, dispute: Dispute, drawing: int) -> str:
    question, verdict = dispute.question, _said(dispute, dispute.verdict)
    marks = [
        (start, end, "", 0, f"{one.by}: {_said(dispute, one.factor)}")
        for one in dispute.answers
        for start, end in one.quotes
    ]
    if dispute.is_open:
        status = t("Until this is settled, the latest answer is used: {answer}.", answer=verdict)
    elif dispute.settlement and dispute.settlement.factor == dispute.verdict:
        status = t("Settled by {name}: {answer}.", name=dispute.settlement.by, answer=verdict)
    else:
        status = t("Settled by the majority: {answer}.", answer=verdict)
    factor = coding.factors[question.factors[0]]
    title = question.title if question.is_choice else factor.label(factor.states[0])
    options = (_option(coding, dispute, *one) for one in enumerate(_options(dispute)))
    return (
        f'<div id="sheet" data-drawing="{drawing}">'
        f'<div id="text" tabindex="0" role="region" aria-label="{t("The report")}">'
        f"{marked_text(coding.texts[dispute.row], marks)}</div>"
        f'<div id="factors" class="dispute"><h3>{escape(title)}</h3>'
        f"<p>{'' if question.is_choice else escape(factor.definition)}</p>{''.join(options)}"
        f'<p id="standing">{escape(status)}</p></div></div>'
    )
