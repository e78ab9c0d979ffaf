"""This analysis, as the list of analyses takes it."""

from pathlib import Path

from handrail.analyses.interface import Analysis
from handrail.analyses.time.results import WithTime as WithTime
from handrail.analyses.time.section import time_headlines, time_methods, time_section
from handrail.analyses.time.settings import TimeKeys
from handrail.analyses.time.stage import check_time, study_timeline
from handrail.formats.networks import write_network
from handrail.report.techniques.networks import DYNAMIC_NETWORK
from handrail.study.run import Run


def _stage(run: Run[TimeKeys]) -> dict[str, object]:
    timeline = study_timeline(run)
    return {"time": timeline and timeline.results, "dynamic": timeline and timeline.dynamic}


def _write(results: WithTime, folder: Path) -> None:
    if results.dynamic:
        write_network(results.dynamic, folder / "dynamic.xdsl")


TIME = Analysis(
    keys=TimeKeys,
    check=check_time,
    stage=_stage,
    inputs=lambda run: timeline.files if (timeline := study_timeline(run)) else (),
    sections={160: time_section},
    headlines=time_headlines,
    methods={"Time.": time_methods},
    techniques={"Time.": lambda results: [DYNAMIC_NETWORK]},
    write=_write,
)
