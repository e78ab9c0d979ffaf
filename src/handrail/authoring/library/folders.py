"""Renaming and copying a study's folder, so that it goes on reading the same things."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import apply_change
from handrail.authoring.changes.change import Change
from handrail.authoring.file_names import free_name, new_folder
from handrail.authoring.library.listing import ARCHIVED, study_files
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import msg, t
from handrail.study.coding.stage import decisions_file
from handrail.study.privacy.redaction import KEY_FILE
from handrail.study.settings import WORK_FOLDER, Study, beside_study, out_folder, work_folder
from handrail.study.storage.out_swap import only_run
from handrail.study.storage.stage_cache import named_paths


@contextmanager
def appearing(folder: Path) -> Iterator[Path]:
    """Yield a hidden path to fill, which becomes `folder` if the block raises no error."""
    unfinished = folder.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with using_file(folder):
            yield unfinished
            new_folder(folder.parent, folder.name)
            unfinished.rename(folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def rename_study(file: Path, name: str, by: str = "") -> Path:
    """Returns the study file's new path."""
    folder = _folder_of(file)
    if (target := new_folder(folder.parent, name, but=folder)) == folder:
        return file
    for other in study_files(folder.parent):
        if other != file and _paths_by_name(other, folder):
            raise HandrailError(
                msg("The study “{name}” reads files in this one's folder.", name=other.parent.name),
                msg("Renaming would break it. Copy this study under the new name instead."),
            )
    # Windows cannot rename a folder in which the lock is open.
    with only_run(out_folder(file)):
        _stand_alone(file, _paths_by_name(file, folder), by)
    with using_file(folder):
        folder.rename(target)
    return target / file.name


def copy_study(file: Path, name: str, by: str = "") -> Path:
    """Copy all but the caches. Work on the copy never reaches the original."""
    folder = _folder_of(file)
    target = new_folder(folder.parent, name)
    with only_run(out_folder(file)), appearing(target) as unfinished:
        ignored = shutil.ignore_patterns(WORK_FOLDER, ARCHIVED)
        shutil.copytree(folder, unfinished, symlinks=True, ignore=ignored)
        # With the same key, a person has the same pseudonym in both.
        if (key := folder / WORK_FOLDER / KEY_FILE).exists():
            shutil.copy2(key, work_folder(unfinished))
        copy = unfinished / file.name
        if copy.is_symlink():
            copy.unlink()
            shutil.copy2(file, copy)
        _stand_alone(copy, _paths_by_name(file, folder) | _own_decisions(copy, folder), by)
    return target / file.name


def _folder_of(file: Path) -> Path:
    if not file.exists():
        raise HandrailError(
            msg("{name} is no longer there.", name=file.parent.name), msg("Reload this page.")
        )
    return file.parent


def _paths_by_name(file: Path, folder: Path) -> dict[str, str]:
    """The study's paths that lead into the folder by its name, each with its path from there."""
    with suppress(HandrailError, RuntimeError):
        study, inside = read_study(file), folder.resolve()
        used = {*named_paths(study), decisions_file(study)}
        paths = {text: beside_study(study, text) for text in _with_slashes(study)}
        return {
            text: path.resolve().relative_to(inside).as_posix()
            for text, path in paths.items()
            if path in used and path.resolve().is_relative_to(inside)
            if file.parent != folder or folder.name in Path(text.replace("\\", "/")).parts[:-1]
            if text != path.resolve().relative_to(inside).as_posix()
        }
    return {}


def _with_slashes(study: Study) -> Iterator[str]:
    """The study's values that may be paths through a folder."""
    waiting: list[Any] = [study.content.model_dump(mode="json")]
    while waiting:
        if isinstance(value := waiting.pop(), dict | list):
            waiting += value.values() if isinstance(value, dict) else value
        elif isinstance(value, str) and ("/" in value or "\\" in value):
            yield value


def _own_decisions(copy: Path, original: Path) -> dict[str, str]:
    """Give the copy its own file of decisions, if the original's lies outside its folder."""
    with suppress(HandrailError):
        study = read_study(copy)
        log = decisions_file(study)
        if log and log.is_symlink() and log.parent == copy.parent:
            content = log.read_bytes() if log.exists() else b""
            log.unlink()
            log.write_bytes(content)
        elif log and not any(map(log.resolve().is_relative_to, (copy.parent, original))):
            own = free_name(copy.with_name(log.name))
            if log.exists():
                shutil.copyfile(log, own)
            return {study.content.coding.decisions: own.name}
    return {}


def _stand_alone(file: Path, paths: dict[str, str], by: str) -> None:
    def rewrite(value: Any) -> None:
        for key, part in list(value.items() if isinstance(value, dict) else enumerate(value)):
            if isinstance(part, dict | list):
                rewrite(part)
            elif isinstance(part, str) and part in paths:
                value[key] = paths[part]

    def edit(change: Change) -> None:
        rewrite(change.settings)

    if paths:
        apply_change(file, t("Name the study's own files from its folder"), edit, by=by)
