"""Results of costly stages, kept under the content of all that went into them."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import TypeVar, cast

from handrail.formats.documents import is_shown
from handrail.formats.saving import file_digest
from handrail.formats.yaml_files import KeyPath
from handrail.model.errors import HandrailError
from handrail.study.settings import ReadingKeys, Study, beside_study, out_folder, work_folder
from handrail.study.storage.disk_cache import DiskCache

T = TypeVar("T")

# Under these keys a study may name a folder. A file counts under any key.
_FOLDER_KEYS = ("file", "rounds", "survey", "answers")


def digest_of(path: Path, but: Collection[Path] = ()) -> str:
    """Of a file, or of the names and digests of a folder's files, hidden ones aside."""
    if path.is_dir():
        inside = (one for one in sorted(path.iterdir()) if is_shown(one.name) and one not in but)
        listing = "".join(f"{one.name}\0{digest_of(one, but)}\n" for one in inside)
        return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()
    return file_digest(path)


def named_paths(study: Study) -> list[Path]:
    """The files and folders that the study file names, and that exist."""
    return list(_named_paths(study, study.content.model_dump(mode="json")))


def _named_paths(study: Study, settings: object) -> Iterator[Path]:
    for keys, path in _as_paths(study, settings, ()):
        with suppress(OSError):
            key = next(one for one in reversed(keys) if isinstance(one, str))
            if path.is_file() or (key in _FOLDER_KEYS and path.is_dir()):
                yield path


def path_settings(study: Study) -> Iterator[tuple[KeyPath, Path]]:
    """Each setting that is a text, with the path that it would name."""
    return _as_paths(study, study.content.model_dump(mode="json"), ())


def _as_paths(study: Study, value: object, keys: KeyPath) -> Iterator[tuple[KeyPath, Path]]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _as_paths(study, part, (*keys, key))
    elif isinstance(value, str) and value:
        with suppress(OSError, ValueError, RuntimeError):
            if "\0" not in value:
                yield keys, beside_study(study, value)


@dataclass(frozen=True)
class Journal:
    """The finished parts of a stage that is under way, for the next run if this one is killed."""

    disk: DiskCache | None

    def resumed(self, compute: Callable[[int], Iterator[T]]) -> Iterator[T]:
        """The stored parts, then the others from `compute(number of stored parts)`."""
        if self.disk is None:
            yield from compute(0)
            return
        for done in count():
            if (part := self.disk.load(str(done))) is None:
                break
            yield part
        for number, part in enumerate(compute(done), done):
            self.disk.store(str(number), part)
            yield part
        self.disk.clear()


NO_JOURNAL = Journal(None)


class StageCache:
    """The cache of one run. Each stage keeps only its latest result."""

    def __init__(self, study: Study) -> None:
        self._study, self._keeps = study, True
        self._settings = study.content.model_dump(mode="json")
        self._held: list[Callable[[], None]] = []
        self.digest = cache(lambda path: digest_of(path, but=[out_folder(study.source.path)]))

    def run(
        self,
        stage: str,
        work: Callable[[], T],
        keys: type[ReadingKeys],
        *,
        final: Callable[[T], bool] = lambda result: True,
    ) -> T:
        """The result of `work`, which may depend on no settings but the fields of `keys`.

        A result that is not `final` is worked out again next time.
        """
        disk, name = self._disk("", keys), f"{stage}.stage"
        if disk and (stored := disk.load(name)) is not None:
            return cast(T, stored)
        result = work()
        if disk and final(result):
            self._held.append(partial(disk.store, name, result))
            if not self._study.source.on_trial:
                self.keep()
        return result

    def keep(self) -> None:
        """Store a trial's results. Those of a refused change must not replace the study's own."""
        while self._held:
            self._held.pop()()

    def journal(self, stage: str, keys: type[ReadingKeys]) -> Journal:
        return Journal(self._disk(f"{stage}.journal", keys))

    def off_if(self, unrepeatable: object) -> "StageCache":
        """A cache that stores nothing if results depend on more than the study and its files."""
        stages = copy(self)
        stages._keeps = not unrepeatable
        return stages

    def _disk(self, folder: str, keys: type[ReadingKeys]) -> DiskCache | None:
        if not self._keeps:
            return None
        study = self._study
        settings = {name: self._settings[name] for name in keys.model_fields}
        # No cache then: the stage reports an unreadable input, and read-only is no error.
        with suppress(OSError, HandrailError):
            paths = _named_paths(study, settings)
            inputs = {str(study.source.real(path).resolve()): self.digest(path) for path in paths}
            key = json.dumps([str(study.source.path.resolve()), settings, inputs])
            return DiskCache(work_folder(study.source.path) / folder, key)
        return None
