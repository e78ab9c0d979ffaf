"""The Team page: who has checked what, how far they agree, and how good the machine's codes are."""

import asyncio

from nicegui import ui

from handrail.authoring.checking.team import Team, describe_team
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.workbench.coding.opening import open_coding
from handrail.workbench.controls import PAGE_WIDTH, PRIMARY, SECONDARY, add_files, heading, hint
from handrail.workbench.tab import Tab
from handrail.workbench.team.accuracy import show_accuracy
from handrail.workbench.team.settling import Settling
from handrail.workbench.team.tables import agreement_table, coders_table


async def page(tab: Tab) -> None:
    add_files(__name__, "team.css")
    if which := tab.query.get("disputes"):
        add_files("handrail.workbench.coding", "sheet.css", "shortcuts.js")
        add_files(__name__, "settling.js")
    if not (coding := await open_coding(tab, t("Team"))):
        return
    team = await asyncio.to_thread(describe_team, coding)
    if which:
        places = [at for at, is_open in team.disputes.items() if is_open == (which != "settled")]
        Settling(tab, coding, places)
        return
    with ui.column().classes(f"{PAGE_WIDTH} gap-2"):
        heading(t("Team"), 1)
        hint(t("Who has checked what, how far they agree, and how good the machine's codes are."))
        if not team.coders:
            ui.label(
                t(
                    "Nobody has checked a report yet. Each coder opens the workbench in their own "
                    "browser, gives their name and follows Random check."
                )
            )
            ui.button(t("Start checking")).props(f"{PRIMARY} href=/code")
            return
        heading(t("Coders")).classes("mt-2")
        coders_table(team.coders)
        heading(t("Agreement between coders")).classes("mt-4")
        _agreement(team)
        heading(t("How good the machine's codes are")).classes("mt-4")
        await show_accuracy(tab)


def _agreement(team: Team) -> None:
    if team.agreement is None:
        ui.label(
            t(
                "No report has been checked by two people yet. A second coder opens Code reports "
                "in their own browser, gives their name and follows Random check. They get the "
                "same reports in the same order, and see none of the first coder's answers."
            )
        )
        return
    still_open = sum(team.disputes.values())
    if team.disputes:
        with ui.row().classes("items-center gap-x-3 gap-y-1"):
            if still_open:
                words = t("Settle {disputes}", disputes=counted(still_open, "dispute"))
                ui.button(words).props(f'{PRIMARY} href="/team?disputes=open"')
            else:
                ui.label(t("Every dispute is settled."))
            if settled := len(team.disputes) - still_open:
                words = t("Review {count:,} settled", count=settled)
                ui.button(words).props(f'{SECONDARY} href="/team?disputes=settled"')
            hint(t("This shows the coders' answers, so finish your own checks first."))
    hint(
        t(
            "On the coders' own answers, before any dispute was settled. Kappa and alpha are 1 for "
            "full agreement and 0 for chance. Coders who saw the same suggestions agree more than "
            "they would alone: for a figure to publish, both should hide them."
        )
    )
    agreement_table(team.agreement, team.yeses)
