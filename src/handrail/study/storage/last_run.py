"""What a study's last run read and found, kept for when the study has changed or is broken."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from handrail.formats.documents import is_shown
from handrail.formats.saving import file_digest, save
from handrail.formats.yaml_edits import load_yaml
from handrail.model.decisions import time_now
from handrail.model.errors import HandrailError
from handrail.study.settings import WORK_FOLDER, Study, beside_study, out_folder, work_folder
from handrail.study.storage.disk_cache import DiskCache
from handrail.study.storage.stage_cache import named_paths

VERSION_FORMAT = 1
SMALL_FILE = 2**21
_MOST_WATCHED = 1_000  # in one folder, beyond which only its own time of change tells
Stamp = tuple[int, int] | None


def stamp(file: Path) -> Stamp:
    with suppress(OSError):
        return (found := file.stat()).st_mtime_ns, found.st_size
    return None


@lru_cache(maxsize=4096)
def _mark(file: Path, stamped: Stamp) -> object:
    """By content where that is quick, so that an undone change counts as none."""
    with suppress(OSError):
        if file.is_dir():
            return sorted(filter(is_shown, (one.name for one in file.iterdir())))
        if stamped and stamped[1] <= SMALL_FILE:
            return file_digest(file)
    return stamped


class Inputs:
    """Some files and folders as they are now. Those that are `many` go by their times alone."""

    def __init__(self, paths: Iterable[Path], many: Iterable[Path] = ()) -> None:
        self._marks = {path: _mark(path, stamp(path)) for path in paths}
        self._stamps = {path: stamp(path) for path in many}

    def changed(self) -> bool:
        return any(_mark(path, stamp(path)) != was for path, was in self._marks.items()) or any(
            stamp(path) != was for path, was in self._stamps.items()
        )


def _decisions(study: Study) -> Path:
    return beside_study(study, study.content.coding.decisions).absolute()


def _within(folder: Path, out: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if all(map(is_shown, path.relative_to(folder).parts)) and not path.is_relative_to(out):
            yield path


def study_inputs(study: Study, *, decisions: bool = True) -> Inputs:
    log, out = _decisions(study), out_folder(study.source.path).absolute()
    paths = {path.absolute() for path in (study.source.path, *named_paths(study))} - {log}
    many = (one for path in paths for one in islice(_within(path, out), _MOST_WATCHED))
    return Inputs(paths | {log} if decisions else paths, many)


def masking_mark(study_file: Path) -> str | None:
    """Changes with what the study hides. None if the file is too broken to tell."""
    with suppress(HandrailError, OSError):
        masking = load_yaml(study_file).get("masking", "unasked")
        listed = masking.get("names_file") if isinstance(masking, dict) else None
        names = study_file.parent / str(listed).replace("\\", "/")
        return repr((masking, file_digest(names) if listed else None))
    return None


class Version(NamedTuple):
    """The small files that define a study: its settings, codebooks, trees and experts' answers."""

    at: str
    files: dict[Path, bytes]
    decided: int
    """The size of the log of decisions at the time."""


@dataclass
class LastRun:
    inputs: Inputs
    masking: str | None
    reports: Path
    results: Any = None


class Keeper:
    """Made as a run begins, since files may change while it goes on."""

    def __init__(self, study: Study) -> None:
        self._file = study.source.path.resolve()
        reports = beside_study(study, study.content.reports.file).resolve()
        self._run = LastRun(study_inputs(study), masking_mark(self._file), reports)
        log, folder = _decisions(study).resolve(), self._file.parent
        files = {}
        for file in (self._file, *map(Path.resolve, named_paths(study))):
            if file.is_relative_to(folder) and file not in (reports, log):
                with suppress(OSError):
                    if file.stat().st_size <= SMALL_FILE:
                        name = file.relative_to(folder).as_posix()
                        files[name] = b64encode(file.read_bytes()).decode()
        decided = (stamp(log) or (0, 0))[1]
        self._version = {
            "format": VERSION_FORMAT,
            "at": time_now(),
            "files": files,
            "decided": decided,
        }

    def keep(self, results: object | None) -> None:
        """None keeps no results. A full disk is no error."""
        self._run.results = results
        with suppress(HandrailError):
            work_folder(self._file)
            _disk(self._file).store(self._file.name, self._run)
            save(_version_file(self._file), json.dumps(self._version).encode())


def _disk(study_file: Path) -> DiskCache:
    """Signed with the study's path, so a copy of the folder has no results until it has run."""
    return DiskCache(study_file.parent / WORK_FOLDER / "results", str(study_file.resolve()))


def _version_file(study_file: Path) -> Path:
    return study_file.parent / WORK_FOLDER / f"{study_file.name}.ran.json"


def last_run(study_file: Path, study: Study | None) -> LastRun | None:
    """Not if the study now masks otherwise, or is about other reports. It may be unreadable."""
    run: LastRun | None = _disk(study_file).load(study_file.name)
    if run is None or run.results is None or masking_mark(study_file) not in (None, run.masking):
        return None
    reports = beside_study(study, study.content.reports.file) if study else run.reports
    return None if reports.exists() and reports.resolve() != run.reports else run


def version_that_ran(study_file: Path) -> Version | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        if (kept := json.loads(_version_file(study_file).read_bytes()))["format"] == VERSION_FORMAT:
            files = {study_file.parent / name: b64decode(x) for name, x in kept["files"].items()}
            return Version(kept["at"], files, kept["decided"])
    return None
