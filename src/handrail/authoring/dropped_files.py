"""Files that a user has dropped in, kept apart until a study takes them."""

import filecmp
import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, BinaryIO

from handrail.authoring.file_names import free_name, name_key, safe_name
from handrail.formats.documents import is_documents, is_shown
from handrail.model.errors import HandrailError, explaining_refusals
from handrail.model.language import msg
from handrail.model.limits import MAX_UNPACKED_BYTES
from handrail.study.storage.file_swap import link_or_copy

DOCUMENTS = "documents"
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".et", ".jsonl", ".parquet", ".gz")
_SHORT_TEXT = 20_000


@dataclass(frozen=True)
class DroppedFile:
    path: Path
    size: int

    @property
    def name(self) -> str:
        return self.path.name


def too_large() -> HandrailError:
    return HandrailError(
        msg("The files are over the limit of 2 GB."), msg("Drop fewer, and add the rest later.")
    )


class DroppedFiles:
    """Each drop adds to the last. The files go when this object does."""

    def __init__(self) -> None:
        self._files: dict[str, DroppedFile] = {}
        self._versions: dict[str, list[Path]] = {}
        self._lock = Lock()
        self.size = self.version = 0
        self.choices: dict[str, Any] = {}
        """What the user has chosen for these files."""

    @cached_property
    def _private(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="handrail-")

    @property
    def folder(self) -> Path:
        """For the files, and for whatever is made of them."""
        return Path(self._private.name)

    @property
    def files(self) -> list[DroppedFile]:
        return list(self._files.values())

    def add(self, given: str, content: BinaryIO) -> str | None:
        """Keep a file, under a number if its name is taken. If it is not kept, say why."""
        given = PureWindowsPath(given).name or "_"
        if not is_shown(given):
            return msg("Hidden files and lock files are passed over.")
        with self._lock, explaining_refusals(given):
            size = content.seek(0, os.SEEK_END)
            if self.size + size > MAX_UNPACKED_BYTES:
                raise too_large()
            content.seek(0)
            (folder := self.folder / "files").mkdir(exist_ok=True)
            namesakes = self._versions.setdefault(name_key(given), [])
            file = free_name(folder / safe_name(given), self._files)
            with file.open("wb") as kept:
                shutil.copyfileobj(content, kept)
            if any(filecmp.cmp(file, other, shallow=False) for other in namesakes):
                file.unlink()
                return msg("The same file was here already, and is kept once.")
            namesakes.append(file)
            self._files[name_key(file.name)] = DroppedFile(file, size)
            self.size, self.version = self.size + size, self.version + 1
        return None

    def remove(self, names: Iterable[str]) -> None:
        with self._lock:
            gone = [self._files.pop(key) for key in map(name_key, names) if key in self._files]
            for file in gone:
                file.path.unlink(missing_ok=True)
                self.choices.pop(file.name, None)
            paths = {file.path for file in gone}
            for namesakes in self._versions.values():
                namesakes[:] = (one for one in namesakes if one not in paths)
            self.size, self.version = self.size - sum(x.size for x in gone), self.version + 1
            if not self._files:
                self.choices.clear()

    def clear(self) -> None:
        self.remove([file.name for file in self.files])

    def sources(self, texts_are_reports: bool = False) -> dict[str, list[Path]]:
        """What is read as one: each table or zip file, and a folder of all the loose documents.

        Among documents, files of other kinds go into the folder, whose reader names them.
        A .txt file may be a table, unless `texts_are_reports` or it is one of several short ones.
        """
        paths = [file.path for file in self.files]
        apart = [x for x in paths if x.suffix.lower() in (*_TABLES, ".zip", ".qdpx")]
        loose = [x for x in paths if x not in apart]
        texts = [x.size for x in self.files if x.path.suffix.lower() == ".txt"]
        short = texts and (texts_are_reports or (texts[1:] and min(texts) < _SHORT_TEXT))
        if not (short or any(map(is_documents, loose))):
            apart, loose = paths, []
        sources = {path.name: [path] for path in apart}
        return sources | {free_name(Path(DOCUMENTS), sources).name: loose} if loose else sources


def is_folder(name: str, files: list[Path]) -> bool:
    """Of an item of `sources`."""
    return files[0].name != name or len(files) > 1


def place(name: str, files: list[Path], folder: Path) -> Path:
    """Put an item of `sources` into a folder, and return its path there."""
    inside = folder / name if is_folder(name, files) else folder
    inside.mkdir(parents=True, exist_ok=True)
    for file in files:
        link_or_copy(file, inside / file.name)
    return folder / name
