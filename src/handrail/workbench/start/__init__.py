"""Open, rename, copy or archive a study, or start one from dropped files or an example."""

import asyncio
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.authoring.starting.demos import copy_demo
from handrail.model.language import t
from handrail.study.settings import STUDY_FILE
from handrail.workbench.controls import PAGE_WIDTH, SECONDARY, heading, hint
from handrail.workbench.start.new_study import TEMPLATE_TITLES, NewStudyForm
from handrail.workbench.start.opener import Opener
from handrail.workbench.start.study_list import StudyList
from handrail.workbench.tab import Tab

DEMOS_OFFERED = ("falls", "prefab", "roof")


async def page(tab: Tab) -> None:
    opener = Opener(tab)
    with ui.column().classes(f"{PAGE_WIDTH} gap-3"):
        heading(t("Studies"), 1)
        heading(t("Start a study"))
        NewStudyForm(tab, opener)
        with ui.row().classes("items-center gap-2"):
            ui.label(t("Or try an example:"))
            for name in DEMOS_OFFERED:
                copy = partial(asyncio.to_thread, _copy, name, tab)
                button = ui.button(t(TEMPLATE_TITLES[name]), on_click=partial(opener.open, copy))
                button.props(SECONDARY)
            hint(t("Their reports are synthetic."))
        heading(t("Open a study or model")).classes("mt-4")
        await StudyList(tab, opener).show()


def _copy(name: str, tab: Tab) -> Path:
    return copy_demo(name, home=tab.workspace.home) / STUDY_FILE
