"""Open a study, a model or a demo, or start a study from dropped files."""

import asyncio
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.authoring.starting.demos import copy_demo
from handrail.formats.networks import is_network_file
from handrail.model.language import t
from handrail.study.settings import STUDY_FILE
from handrail.workbench.new_study import TEMPLATE_TITLES, new_study_card
from handrail.workbench.tab import Tab
from handrail.workbench.workspace import Workspace

DEMOS_OFFERED = ("falls", "prefab", "roof")


async def page(tab: Tab) -> None:
    workspace = tab.workspace
    with ui.row().classes("w-full no-wrap items-start gap-6"):
        with ui.card().classes("w-2/3").props("flat bordered"):
            _heading(t("Start a study"))
            new_study_card(workspace)
        with ui.column().classes("w-1/3"):
            with ui.card().classes("w-full").props("flat bordered"):
                _heading(t("Open a study or model"))
                ui.label(str(workspace.home)).classes("bench-muted break-all")
                found = _openable(workspace.home)
                for name, file in found.items():
                    _choice(name).on_click(partial(workspace.open, file))
                if not found:
                    ui.label(t("This folder has none yet."))
            with ui.card().classes("w-full").props("flat bordered"):
                _heading(t("Try an example"))
                ui.label(t("Their reports are synthetic.")).classes("bench-muted")
                for name in DEMOS_OFFERED:
                    _choice(t(TEMPLATE_TITLES[name])).on_click(partial(_open_demo, workspace, name))


def _heading(text: str) -> None:
    ui.label(text).classes("text-xl font-bold").props("role=heading aria-level=2")


def _choice(text: str) -> ui.button:
    return ui.button(text).props("flat dense align=left").classes("w-full")


def _openable(home: Path) -> dict[str, Path]:
    """The studies and models in the folder. Links that lead out of it are not offered."""
    studies = [*home.glob(STUDY_FILE), *sorted(home.glob(f"*/{STUDY_FILE}"))]
    models = sorted(file for file in home.iterdir() if is_network_file(file) and file.is_file())
    named = {file.parent.name: file for file in studies} | {file.name: file for file in models}
    return {name: file for name, file in named.items() if file.resolve().is_relative_to(home)}


async def _open_demo(workspace: Workspace, name: str) -> None:
    workspace.open(await asyncio.to_thread(copy_demo, name, home=workspace.home) / STUDY_FILE)
