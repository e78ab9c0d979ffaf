"""The main findings, the audit, and the files to download."""

import asyncio
from functools import partial
from pathlib import Path

from nicegui import ui

from handrail.model.errors import HandrailError, using_file
from handrail.model.language import t
from handrail.report.outputs import REPORT_FILE
from handrail.study.settings import out_folder
from handrail.workbench.sections import PAPER_WIDTH, show
from handrail.workbench.tab import Tab

SHOWN = ("findings", "audit")


async def page(tab: Tab) -> None:
    if (results := tab.workspace.results) is None:
        return
    report = await asyncio.to_thread(results.report)
    out = out_folder(tab.workspace.path)
    downloads = {
        REPORT_FILE: t("Full report"),
        "report.docx": t("Report for Word"),
        "tables.xlsx": t("Tables for Excel"),
        "network.xdsl": t("Model for GeNIe"),
        "dynamic.xdsl": t("Model over time"),
        "fault_tree.xml": t("Fault tree as XML"),
    }
    with ui.column().classes(f"{PAPER_WIDTH} gap-2"):
        ui.label(report.title).classes("text-2xl font-bold").props("role=heading aria-level=1")
        for line in filter(None, (report.subtitle, report.note)):
            ui.label(line).classes("bench-muted")
        with ui.row().classes("items-center gap-2 mb-2"):
            ui.label(t("Download:"))
            for name, label in downloads.items():
                if _is_output(out / name):
                    ui.button(label, on_click=partial(_download, out / name)).props("outline")
    await show(*(section for section in report.sections if section.anchor in SHOWN))


def _is_output(file: Path) -> bool:
    """Whether it is a regular file. A symbolic link could point outside the study."""
    return file.is_file() and not (file.is_symlink() or file.parent.is_symlink())


def _download(file: Path) -> None:
    if not _is_output(file):
        raise HandrailError(t("{name} is no longer there.", name=file.name), t("Press Run."))
    with using_file(file):
        ui.download.content(file.read_bytes(), file.name)
