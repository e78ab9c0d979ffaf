"""The reports and codes of a run, kept so that its results can be explored after they change.

They are not masked, so they stay in the work folder with the caches, and out of the results.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from handrail.analyses.groups import Members
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError
from handrail.study.privacy.shown_reports import ShownReports
from handrail.study.reports.corpus import Corpus
from handrail.study.results import StudyResults
from handrail.study.roles.assigning import Roles
from handrail.study.settings import OutputKeys, work_folder
from handrail.study.storage.disk_cache import DiskCache

# A run that fails while it writes its report leaves the results of the one before on show.
RUNS_KEPT = 2


@dataclass(frozen=True, eq=False)
class KeptRun:
    study: Document[OutputKeys]
    corpus: Corpus
    roles: Roles
    groups: Sequence[Members]
    other_reports: Sequence[ShownReports]
    phrases: Mapping[str, str]
    """The last two are as in `masked`."""


def keep_run(run: KeptRun, results: StudyResults) -> None:
    """A folder that cannot be written is no error. A change that is only tried keeps nothing."""
    if run.study.source.stand_ins:
        return
    with suppress(OSError, HandrailError):
        disk = _disk(run.study.source.path)
        disk.store(_name(results), run)
        oldest_first = sorted(
            disk.names(), key=lambda name: (disk.folder / name).stat().st_mtime_ns
        )
        for name in oldest_first[:-RUNS_KEPT]:
            disk.discard(name)


def kept_run(study_file: Path, results: StudyResults) -> KeptRun | None:
    """The run that gave these very results, if it is still there."""
    run: KeptRun | None = _disk(study_file).load(_name(results))
    return run


def _disk(study_file: Path) -> DiskCache:
    return DiskCache(work_folder(study_file) / "runs", str(study_file.resolve()))


def _name(results: StudyResults) -> str:
    """The codes count too, since a language model may answer otherwise to the same inputs."""
    method = json.dumps([results.method.inputs, results.method.settings], sort_keys=True)
    codes = pd.util.hash_pandas_object(results.table, index=False).to_numpy()
    return hashlib.sha256(method.encode() + codes.tobytes()).hexdigest()[:32]
