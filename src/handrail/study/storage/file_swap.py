"""Replacing several of a study's files, all or none, also if the disk fills or the process dies.

The new contents, and links to the old ones, are put aside first, and then a plan. From then on
files are only renamed. Whoever finds the plan still there rolls the swap back.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from handrail.formats.saving import file_digest, save
from handrail.model.errors import HandrailError, explaining_refusals, refusing, using_file
from handrail.model.language import msg
from handrail.study.settings import WORK_FOLDER, work_folder

HISTORY_FOLDER = ".history"
PLAN_FORMAT = 1
_PENDING, _PLAN = Path(HISTORY_FOLDER, "pending"), "plan.json"
_SECONDS_WAITED = 60


def inside(folder: Path, file: Path) -> Path:
    """The file's real path, if that lies in the folder and no link in the folder leads to it."""
    typed = Path(os.path.abspath(file))  # noqa: PTH100
    root = next((one for one in reversed(typed.parents) if one.resolve() == folder), None)
    if root is None or (real := folder / typed.relative_to(root)) != file.resolve():
        raise HandrailError(
            msg("{name} is a link, or lies outside the study's folder.", name=file.name),
            "Only the study's own files are changed. Copy the file into its folder.",
        )
    return real


def digest(content: bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(content).hexdigest()


def link_or_copy(source: str | Path, target: str | Path) -> None:
    try:
        os.link(Path(source).resolve(), target)
    except OSError:  # Some disks have no hard links.
        shutil.copy2(source, target)


@contextmanager
def only_change(folder: Path) -> Iterator[None]:
    """Keep other threads and processes from changing the study in this folder."""
    lock = FileLock(work_folder(inside(folder, folder / WORK_FOLDER).parent) / "changes.lock")
    busy = "Another program is changing this study.", "Wait for it, and try again."
    with using_file(folder), refusing((Timeout,), *busy):
        lock.acquire(_SECONDS_WAITED)
    try:
        _roll_back(folder)
        yield
    finally:
        lock.release()


def recover(folder: Path) -> None:
    """Roll back a change that a killed process left half made."""
    if (folder / _PENDING / _PLAN).exists():
        with only_change(folder.resolve()):
            pass


def swap_files(folder: Path, contents: Mapping[Path, bytes | None]) -> None:
    """Write the files, and delete those whose content is None. The caller holds `only_change`."""
    pending = inside(folder, folder / _PENDING)
    files = {inside(folder, file): content for file, content in contents.items()}
    try:
        for number, (file, content) in enumerate(files.items()):
            with using_file(file):
                pending.mkdir(parents=True, exist_ok=True)
                _put_aside(file, content, pending / str(number))
        names = [[file.relative_to(folder).as_posix(), digest(new)] for file, new in files.items()]
        save(pending / _PLAN, json.dumps({"format": PLAN_FORMAT, "files": names}).encode())
        for number, (file, content) in enumerate(files.items()):
            with using_file(file):
                _put(folder, file, None if content is None else pending / f"{number}.new")
        with using_file(pending):
            (pending / _PLAN).unlink()
    finally:
        _roll_back(folder)


def _put_aside(file: Path, content: bytes | None, place: Path) -> None:
    if content is not None:
        with place.with_suffix(".new").open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
    if file.exists():
        link_or_copy(file, place.with_suffix(".old"))
        if content is not None:
            shutil.copymode(file, place.with_suffix(".new"))


def _put(folder: Path, file: Path, source: Path | None) -> None:
    if source:
        file.parent.mkdir(parents=True, exist_ok=True)
        source.replace(file)
        return
    file.unlink(missing_ok=True)
    with suppress(OSError):
        for emptied in file.relative_to(folder).parents[:-1]:
            (folder / emptied).rmdir()


def _roll_back(folder: Path) -> None:
    pending = inside(folder, folder / _PENDING)
    if (pending / _PLAN).exists():
        with explaining_refusals():
            planned = json.loads((pending / _PLAN).read_bytes())["files"]
            for number, (name, new) in reversed(list(enumerate(planned))):
                file, old = inside(folder, folder / name), pending / f"{number}.old"
                # Any other content is the old one, or somebody's later work.
                if (file_digest(file) if file.is_file() else None) == new:
                    _put(folder, file, old if old.exists() else None)
            (pending / _PLAN).unlink()
    shutil.rmtree(pending, ignore_errors=True)
