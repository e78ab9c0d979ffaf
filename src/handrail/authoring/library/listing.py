"""What the list of studies says of each."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from handrail.analyses.study_file import read_study
from handrail.formats.networks import is_network_file
from handrail.model.errors import HandrailError, using_file
from handrail.study.settings import STUDY_FILE, beside_study, out_folder

# A mark, and no move, so that every path into and out of the folder stays right.
ARCHIVED = ".archived"


@dataclass(frozen=True)
class ListedStudy:
    file: Path
    title: str
    size: int
    """Of its files of reports, in bytes."""
    reports: int | None
    """How many the last run used."""
    last_run: datetime | None
    archived: bool
    faulty: bool
    """Whether the study file cannot be read, or names reports that are not there."""

    @property
    def name(self) -> str:
        return self.file.parent.name


def study_files(home: Path) -> list[Path]:
    """Links that lead out of the folder are not offered, nor are unfinished copies."""
    inner = (x for x in home.glob(f"*/{STUDY_FILE}") if not x.parent.name.startswith("."))
    files = [*home.glob(STUDY_FILE), *sorted(inner, key=lambda file: file.parent.name.casefold())]
    return [file for file in files if file.resolve().is_relative_to(home)]


def model_files(home: Path) -> list[Path]:
    files = sorted(file for file in home.iterdir() if is_network_file(file) and file.is_file())
    return [file for file in files if file.resolve().is_relative_to(home)]


def list_studies(home: Path) -> list[ListedStudy]:
    return [_listed(file) for file in study_files(home)]


def set_archived(file: Path, archived: bool) -> None:
    with using_file(mark := file.with_name(ARCHIVED)):
        mark.touch() if archived else mark.unlink(missing_ok=True)


def _listed(file: Path) -> ListedStudy:
    title, size, faulty, reports, last_run = "", 0, True, None, None
    with suppress(HandrailError, OSError):
        study = read_study(file)
        title, settings = study.content.title or "", study.content.reports
        size = sum(_size(beside_study(study, one.file)) for one in (settings, *settings.added))
        faulty = False
    with suppress(OSError, ValueError, LookupError, TypeError):
        written = (results := out_folder(file) / "results.json").stat().st_mtime
        last_run = datetime.fromtimestamp(written)
        reports, run_title = _of_last_run(results, written)
        title = title or run_title
    archived = file.with_name(ARCHIVED).exists()
    return ListedStudy(file, title, size, reports, last_run, archived, faulty)


def _size(path: Path) -> int:
    return sum(x.lstat().st_size for x in path.rglob("*")) if path.is_dir() else path.stat().st_size


@lru_cache(maxsize=1024)
def _of_last_run(results: Path, written: float) -> tuple[int, str]:
    found = json.loads(results.read_bytes())
    return int(found["reports"]["used"]), str(found["title"])
