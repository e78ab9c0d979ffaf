"""Replacing a study's out/ folder whole or not at all, with the user's own files kept."""

import logging
import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from os.path import lexists, realpath
from pathlib import Path

from filelock import FileLock, Timeout

from handrail.formats.saving import file_digest, kept_name
from handrail.model.errors import CLOSE_IT, HandrailError, explaining_refusals, using_file
from handrail.model.language import msg
from handrail.study.settings import work_folder
from handrail.study.storage.out_record import RECORD, recorded, untouched, write_record


@contextmanager
def replacing(out: Path, inputs: Sequence[Path]) -> Iterator[Path]:
    """Yield an empty folder, which replaces `out` if the block raises no error.

    `inputs` are the files and folders that the run reads, none of which it may replace.
    """
    if out.is_symlink():
        raise HandrailError(
            "This is a link, and a run replaces out/ whole.",
            "Remove the link, and copy the results where you need them.",
            file=out,
        )
    work = work_folder(out.parent)
    fresh, previous = work / f"{out.name}.new", work / f"{out.name}.old"

    def settle() -> None:
        # This also restores out/ if an earlier run was killed between the two renames.
        if previous.exists() and fresh.exists():
            if out.exists():
                _copy_users_files(out, previous)
                _remove(out)
            previous.rename(out)
        _remove(fresh)
        _remove(previous)

    with explaining_refusals(), only_run(out):
        try:
            with using_file(out):
                settle()
                _check_inputs(out, inputs, recorded(out))
                _check_closed(out)
                if previous.exists():
                    raise HandrailError("This cannot be removed.", CLOSE_IT, file=previous)
                fresh.mkdir()
            yield fresh
            with using_file(out):
                _check_closed(out)
                written = _names(fresh)
                _check_inputs(out, inputs, written)
                write_record(fresh, written)
                renamed = {}
                if out.exists():
                    renamed = _copy_users_files(out, fresh)
                    out.rename(previous)
                fresh.rename(out)
        finally:
            settle()
    for old, new in renamed.items():
        logging.getLogger("handrail").warning(
            msg("out/{old} may hold your edits, so it is kept as out/{new}.", old=old, new=new)
        )


@contextmanager
def only_run(out: Path) -> Iterator[None]:
    try:
        with FileLock(work_folder(out.parent) / f"{out.name}.lock", timeout=0):
            yield
    except Timeout:
        raise HandrailError(
            "Another run of this study is under way.", "Wait for it to end, or stop it."
        ) from None


def _names(folder: Path) -> list[str]:
    files = filter(Path.is_file, folder.rglob("*"))
    return sorted(file.relative_to(folder).as_posix() for file in files)


def _is_lock(name: str) -> bool:
    """Whether Office or LibreOffice made this file to say that another is open."""
    return name.startswith(("~$", ".~lock."))


def _check_closed(out: Path) -> None:
    """Name any open file: Windows refuses to move its folder, without saying which it is."""
    for file in (out / name for name in _names(out)):
        if not _is_lock(file.name) and not file.is_symlink() and os.access(file, os.W_OK):
            try:
                file.open("r+b").close()
            except PermissionError:
                raise HandrailError(
                    "This file is open in another program, such as Excel.",
                    "Close it, and run again.",
                    file=file,
                ) from None


def _check_inputs(out: Path, inputs: Sequence[Path], outputs: Iterable[str]) -> None:
    """Refuse inputs that the run would replace. Paths are compared without case, as on Windows."""
    if not out.is_dir():
        return
    taken = {
        part.as_posix().casefold() for name in outputs for part in (Path(name), *Path(name).parents)
    }
    links = [one for path in inputs for one in path.rglob("*") if one.is_symlink()]
    for path in (*inputs, *links):
        # A link may lead into out/, and a link in out/ may lead away.
        for name in (Path(realpath(path)), Path(realpath(path.parent), path.name)):
            inside = (
                name.relative_to(folder).as_posix()
                for folder in (name, *name.parents)
                if folder.is_dir() and folder.samefile(out)
            )
            if any(one.casefold() in {*taken, "."} for one in inside):
                raise HandrailError(
                    "The study reads this, and a run would replace it, as it is among the results "
                    "in out/.",
                    "Copy it to the study's folder, and name the copy in the study file.",
                    file=path,
                )


def _copy_users_files(out: Path, target: Path) -> dict[str, str]:
    """Copy over all but the last run's untouched files, and return the new names of any.

    Untouched files are not copied, as they may be stale or unmasked.
    """
    ours = {*untouched(out, _names(out)), RECORD}
    for folder in {Path(name).parent for name in ours} - {Path()}:
        if all(one.relative_to(out).as_posix() in ours for one in (out / folder).iterdir()):
            ours.add(folder.as_posix())
    outputs = {*recorded(out), *(one.relative_to(target).as_posix() for one in target.rglob("*"))}
    in_the_way = {name.casefold() for name in outputs}
    renamed = {}

    def copy(folder: Path) -> None:
        for source in sorted((out / folder).iterdir()):
            name = folder / source.name
            place, is_folder = target / name, source.is_dir() and not source.is_symlink()
            if name.as_posix() in ours:
                continue
            if is_folder and place.is_dir():
                copy(name)
                continue
            if source.is_file() and place.is_file() and file_digest(source) == file_digest(place):
                continue
            if name.as_posix().casefold() in in_the_way:
                free = kept_name(name, lambda one: lexists(out / one) or lexists(target / one))
                place, renamed[name.as_posix()] = target / free, free.as_posix()
            with using_file(source):
                if is_folder and place == target / name:
                    place.mkdir()
                    copy(name)
                elif is_folder:
                    shutil.copytree(source, place, symlinks=True)
                else:
                    shutil.copy2(source, place, follow_symlinks=False)

    copy(Path())
    return renamed


def _remove(folder: Path) -> None:
    """Delete as much as possible, clearing the read-only flags that would prevent it."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        for path in (folder, *folder.rglob("*")):
            if not path.is_symlink():
                with suppress(OSError):
                    path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)
