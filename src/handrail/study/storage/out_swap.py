"""Replacing a study's out/ folder whole or not at all, with the user's own files kept."""

import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from handrail.model.errors import CLOSE_IT, HandrailError, explaining_refusals, using_file
from handrail.study.settings import work_folder

MANIFEST = ".written"


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Lend an empty folder, which takes the place of `out` if the block ends well."""
    if out.is_symlink():
        raise HandrailError(
            "This is a link, and a run replaces out/ whole.",
            "Remove the link, and copy the results where you need them.",
            file=out,
        )
    work = work_folder(out.parent)
    fresh, previous = work / f"{out.name}.new", work / f"{out.name}.old"

    def settle() -> None:
        # Also mends what a killed run left: between the two renames there is no out/.
        if previous.exists() and fresh.exists():
            if out.exists():
                _copy_users_files(out, previous)
                _remove(out)
            previous.rename(out)
        _remove(fresh)
        _remove(previous)

    with explaining_refusals(), _only_run(work / f"{out.name}.lock"):
        try:
            with using_file(out):
                settle()
                _check_closed(out)
                if previous.exists():
                    raise HandrailError("This cannot be removed.", CLOSE_IT, file=previous)
                fresh.mkdir()
            yield fresh
            with using_file(out):
                _check_closed(out)
                written = _names(fresh)
                (fresh / MANIFEST).write_text("".join(f"{name}\n" for name in written), "utf-8")
                if out.exists():
                    _copy_users_files(out, fresh, but=written)
                    out.rename(previous)
                fresh.rename(out)
        finally:
            settle()


@contextmanager
def _only_run(lock: Path) -> Iterator[None]:
    try:
        with FileLock(lock, timeout=0):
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
    """Windows moves no folder in which a file is open, and does not say which file that is."""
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


def _copy_users_files(out: Path, target: Path, but: Sequence[str] = ()) -> None:
    """Copy over what no run wrote. An earlier run's figure, or its unmasked report, must go."""
    earlier = (out / MANIFEST).read_text("utf-8").splitlines() if (out / MANIFEST).exists() else []
    ours = {*but, *earlier, MANIFEST}

    def not_the_users(folder: str, names: list[str]) -> list[str]:
        inside = Path(folder).relative_to(out)
        return [name for name in names if (inside / name).as_posix() in ours]

    def copy(source: str, copied: str) -> None:
        with using_file(source):  # copytree would go on, and then give a list of errors
            shutil.copy2(source, copied)

    shutil.copytree(
        out, target, symlinks=True, ignore=not_the_users, copy_function=copy, dirs_exist_ok=True
    )


def _remove(folder: Path) -> None:
    """As far as it can be. What is marked read-only resists until the mark is taken off."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        for path in (folder, *folder.rglob("*")):
            if not path.is_symlink():
                with suppress(OSError):
                    path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)
