"""Each factor's precision, recall and corrected share, and the checks that would narrow it."""

import asyncio
from collections.abc import Sequence
from functools import partial

from nicegui import ui

from handrail.analyses.factors.stage import SMALLEST_SAMPLE
from handrail.analyses.study_file import read_study
from handrail.authoring.checking.team import FactorAccuracy, factor_accuracy
from handrail.model.language import t
from handrail.model.wording import percent
from handrail.report.cells import NONE, count_cell, interval_text, share_text
from handrail.report.content import Cell
from handrail.stats.checked_sample import checks_needed
from handrail.stats.shares import Share
from handrail.study.coding.stage import decisions_file
from handrail.workbench.coding.opening import coding_inputs
from handrail.workbench.controls import FIELD, hint
from handrail.workbench.tab import Tab
from handrail.workbench.team.tables import TeamTable

# In percentage points.
WIDTHS, USUAL_WIDTH = (2, 4, 6, 8, 10, 14, 20, 30), 10


async def show_accuracy(tab: Tab) -> None:
    study = read_study(tab.workspace.path)
    waiting = hint(t("Measuring the machine's codes against the checks…")).props("role=status")
    await ui.context.client.connected(timeout=60)
    inputs = [*coding_inputs(study), *filter(None, [decisions_file(study)])]
    try:
        factors = await tab.workspace.cached("accuracy", inputs, partial(factor_accuracy, study))
    finally:
        waiting.delete()
    measured = [one for one in factors if one.corrected]
    if not measured:
        ui.label(
            t(
                "This needs the first {needed} reports of Random check. Checked so far: {count:,}.",
                needed=SMALLEST_SAMPLE,
                count=max((len(one.sample.coded) for one in factors), default=0),
            )
        )
        ui.link(t("Go on checking"), "/code")
        return
    hint(
        t(
            "From the random sample, with 95% intervals. Precision is how many of the machine's "
            "codes were right, and recall how many of the true ones it found. The corrected share "
            "is the one to quote. The number of further checks is a forecast: look again as you go."
        )
    )
    options = {
        points: t("{points} points wide (about ± {half})", points=points, half=points // 2)
        for points in WIDTHS
    }
    width = ui.select(options, label=t("Narrow each share's interval to"), value=USUAL_WIDTH)
    width.props(FIELD).classes("w-72")
    columns = [t("Factor"), t("Checked"), t("Precision"), t("Recall")]
    columns += [t("Machine's share"), t("Corrected share"), t("Further checks")]
    table = TeamTable("accuracy", columns)

    async def draw() -> None:
        points = width.value
        width.props("loading")
        rows = await asyncio.to_thread(_rows, factors, points)
        if points == width.value:
            table.fill(rows)
            width.props(remove="loading")

    width.on_value_change(draw)
    await draw()


def _rows(factors: Sequence[FactorAccuracy], points: int) -> list[list[Cell]]:
    return [
        [
            Cell(one.name),
            count_cell(len(one.sample.coded)),
            _counted(one.sample.precision),
            _counted(one.sample.recall),
            Cell(share_text(one.by_machine)),
            *_corrected(one, points),
        ]
        for one in factors
    ]


def _counted(share: Share) -> Cell:
    if share.share is None:
        return Cell(NONE)
    return Cell(
        f"{share_text(share)} ({share.count:,}/{share.total:,})", interval_text(share.interval)
    )


def _corrected(factor: FactorAccuracy, points: int) -> tuple[Cell, Cell]:
    if not (fixed := factor.corrected):
        return Cell(NONE, t("needs {count} checks", count=SMALLEST_SAMPLE)), Cell(NONE)
    share = Cell(percent(fixed.share), interval_text(fixed.interval))
    if (more := checks_needed(factor.sample, points / 100)) is None:
        return share, Cell(t("out of reach"), t("even with all checked"))
    return share, Cell(t("about {count:,}", count=more) if more else t("none needed"))
