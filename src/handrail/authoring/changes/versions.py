"""The versions of its files that a broken study can go back to."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from handrail.authoring.changes.history import History
from handrail.model.errors import HandrailError
from handrail.study.storage.last_run import Version, version_that_ran


def earlier_versions(study_file: Path, fault: HandrailError | None) -> Iterator[Version]:
    """Those that lose least come first: the file at fault alone, and changes since the last run."""
    ran = version_that_ran(study_file)
    at_fault = Path(fault.file).resolve() if fault and fault.file else study_file
    for version in filter(None, (_last_saved(study_file, ran), ran)):
        if at_fault in version.files and len(version.files) > 1:
            yield version._replace(files={at_fault: version.files[at_fault]})
        yield version


def _last_saved(study_file: Path, ran: Version | None) -> Version | None:
    history, newest = History(study_file), None
    files: dict[Path, bytes] = {}
    for entry, _ in history.newest_first():
        if ran and datetime.fromisoformat(entry.at) < datetime.fromisoformat(ran.at):
            break
        newest = newest or entry
        for name, (_, kept) in entry.files.items():
            if kept and history.has(kept) and (file := study_file.parent / name) not in files:
                files[file] = history.content(kept) or b""
    return newest and Version(newest.at, (ran.files if ran else {}) | files, newest.decided)
