"""What the Code and Team pages share: the study's coding, and the name of the person at work."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import ManualCoding
from handrail.model.language import t
from handrail.study.coding.books import codebook_files
from handrail.study.coding.stage import decisions_file
from handrail.study.settings import Study, beside_study
from handrail.workbench.controls import FIELD, heading, hint
from handrail.workbench.tab import Tab

# Seconds. A page that takes longer is sent before it is ready, to show that it is under way.
_PATIENCE = 1.0


def coding_inputs(study: Study) -> list[Path]:
    reports = beside_study(study, study.content.reports.file)
    return [study.source.path, reports, *codebook_files(study)]


async def open_coding(tab: Tab, title: str) -> ManualCoding | None:
    """None, and a page that says why, if the study has nothing to code."""
    workspace = tab.workspace
    study = read_study(workspace.path)
    if study.content.panel:
        heading(title, 1)
        ui.label(t("This study follows sites through time, and has no reports to code."))
        return None
    if decisions_file(study) is None:
        heading(title, 1)
        ui.label(t("This study is set to keep no decisions, so its codes cannot be checked."))
        ui.link(t("Go to the setting"), "/study?setting=coding")
        return None
    # A run may train the coder again, so the number of runs is the cache's version.
    build = partial(ManualCoding, study)
    ready = asyncio.ensure_future(
        workspace.cached("codes", coding_inputs(study), build, version=workspace.runs)
    )
    if not (await asyncio.wait([ready], timeout=_PATIENCE))[0]:
        waiting = hint(t("Reading the reports…")).props("role=status")
        await ui.context.client.connected(timeout=60)
        await asyncio.wait([ready])
        waiting.delete()
    if not (coding := ready.result()).factors:
        heading(title, 1)
        ui.label(t("This study has no yes-or-no factors to code."))
        ui.link(t("Add factors in the codebook"), "/codebook")
        return None
    return coding


def name_box(tab: Tab, on_given: Callable[[], object] = lambda: None) -> ui.input:
    """`on_given` waits until the box is left, since half a name may be somebody else's."""
    box = ui.input(t("Your name"), value=tab.person, on_change=lambda typed: tab.sign(typed.value))
    box.props(FIELD + " autofocus" * (not tab.person)).classes("code-name w-40 shrink-0")
    return box.on("blur", on_given, args=[])
