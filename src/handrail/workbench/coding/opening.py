"""The study's desk, which the Code and Codebook pages of all tabs share."""

import asyncio

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.desk import Desk
from handrail.study.coding.stage import codebook_file
from handrail.study.settings import beside_study
from handrail.workbench.bench import Bench


async def open_desk(bench: Bench) -> Desk:
    """Made anew when the reports or the codebook change, or a run has trained the coder again."""
    study = read_study(bench.path)
    files = [bench.path, beside_study(study, study.content.reports.file), codebook_file(study)]
    held: dict[int, Desk] = await bench.cached("desk", filter(None, files), dict)
    runs = bench.runs
    if (desk := held.get(runs)) is None:
        desk = await asyncio.to_thread(Desk, study)
        held.clear()
        held[runs] = desk
    return desk
