"""Trying changed files against the whole study: all that a run checks before it learns."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from handrail.analyses.leaving_out import Attempts
from handrail.analyses.stages import CHECKS
from handrail.authoring.changes.change import Contents
from handrail.authoring.changes.stand_ins import changed_study
from handrail.formats.yaml_edits import load_yaml
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError
from handrail.model.language import speaking
from handrail.model.progress import Progress, no_progress
from handrail.panel.stages import check_panel
from handrail.study.run import Run
from handrail.study.storage.stage_cache import path_settings


@dataclass
class _Trial:
    faults: list[HandrailError] = field(default_factory=list)
    stages: int = 0
    """How many stages it reached. A fault in one hides those of the next."""
    run: Run[Any] | None = None
    attempts: Attempts | None = None

    @property
    def left_out(self) -> list[HandrailError]:
        """The faults of the settings that a run would do without."""
        return [fault for _, fault in self.attempts.run.left_out] if self.attempts else []

    def keep_coding(self) -> None:
        if self.run:
            self.run.cache.keep()


def study_fault(study_file: Path, progress: Progress = no_progress) -> HandrailError | None:
    """What a run of the study as it is would refuse."""
    return next(iter(_tried(study_file, {}, progress).faults), None)


def try_study(
    study_file: Path, contents: Contents, progress: Progress, is_undo: bool = False
) -> HandrailError | None:
    """Raise what a run would raise, if the files had these contents.

    A study that is broken already may be changed in any way that adds no fault, so that its faults
    can be mended one by one. The first that is left is returned. Only an undo may add to the
    settings that a run leaves out.
    """
    after = _tried(study_file, contents, progress)
    if after.faults or after.left_out:
        # Only as far as the change came: a fault of a later stage may still be there.
        before = _tried(study_file, {}, progress, after.stages)
        known, left = ({_identity(one) for one in x.faults} for x in (before, after))
        may_uncover = bool(known - left)
        for fault in after.faults:
            if _identity(fault) not in known and (
                not may_uncover or _is_brought(fault, study_file, contents)
            ):
                raise fault
        # By their number, since their causes hold names and counts that any change may move.
        was, now = (Counter(one.keys[:1] for one in x.left_out) for x in (before, after))
        for fault in () if is_undo else reversed(after.left_out):
            is_new = now[fault.keys[:1]] > was[fault.keys[:1]]
            if is_new and (not before.faults or _is_brought(fault, study_file, contents)):
                raise fault
    after.keep_coding()
    return next(iter(after.faults), None)


def _tried(
    study_file: Path, contents: Contents, progress: Progress, most: int | None = None
) -> _Trial:
    trial = _Trial()
    try:
        with changed_study(study_file, contents) as study, speaking(study.content.language):
            for stage in _stages(study, progress, trial)[:most]:
                trial.stages += 1
                progress("Checking the study", 0, 1)
                for check in stage:
                    try:
                        check()
                    except HandrailError as fault:
                        trial.faults.append(pointing(fault, study))
                if not contents:
                    trial.keep_coding()
                if trial.faults:
                    break
    except HandrailError as fault:
        trial.faults.append(fault)
    return trial


def _stages(
    study: Document[Any], progress: Progress, trial: _Trial
) -> list[list[Callable[[], object]]]:
    if study.content.panel:
        return [[partial(check_panel, study, study.content.panel)]]
    trial.run = Run(study, progress)
    trial.attempts = Attempts(trial.run)
    stages: list[Sequence[Callable[[Run[Any]], object]]]
    stages = [*([attrgetter(step)] for step in ("coded", "roles", "outline")), CHECKS]
    return [[partial(trial.attempts.finish, check) for check in stage] for stage in stages]


def pointing(fault: HandrailError, study: Document[Any]) -> HandrailError:
    """A fault in another file points to the setting that names that file."""
    if fault.file and (file := study.source.real(Path(fault.file))) != study.source.path:
        named = {study.source.real(path).resolve(): keys for keys, path in path_settings(study)}
        fault.file, places = file, (file.resolve(), *file.resolve().parents)
        fault.keys = next((named[one] for one in places if one in named), ())
    return fault


def _identity(fault: HandrailError) -> object:
    """The same after other edits have moved its line, or its place in a list."""
    return fault.cause, fault.file, tuple(key for key in fault.keys if isinstance(key, str))


def _is_brought(fault: HandrailError, study_file: Path, contents: Contents) -> bool:
    """Whether the fault lies in what the change wrote, and did not just come to light."""
    file = Path(fault.file or study_file)
    if file not in contents:
        return False
    if not (file == study_file and fault.keys and (content := contents[file])):
        return True
    with suppress(HandrailError):
        was, now = (set(_words(load_yaml(file, one), fault.keys)) for one in (None, content))
        new = now - was
        return bool(new) and (new == now or any(word in fault.cause for word in new))
    return True


def _words(value: Any, keys: tuple[str | int, ...]) -> Iterator[str]:
    """The keys and values of a setting. Of an item of a list, those of the whole list."""
    if isinstance(value, dict):
        wanted = keys[0] if keys and isinstance(keys[0], str) else None
        for key, item in value.items():
            if wanted in (None, str(key)):
                yield from () if wanted else [str(key)]
                yield from _words(item, keys[1:] if wanted else ())
    elif isinstance(value, list):
        yield from (word for item in value for word in _words(item, ()))
    else:
        yield from map(str.strip, str(value).replace("→", "->").split("->"))
