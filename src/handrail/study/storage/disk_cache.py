"""Values kept on disk between runs, and loaded only if this user stored them under the same key."""

import hashlib
import hmac
import os
import pickle
import shutil
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BufferedRandom, BufferedReader
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
import platformdirs

from handrail.version import __version__, library_versions

T = TypeVar("T")
_SIGNATURE = 32


@dataclass(frozen=True)
class DiskCache:
    """A file for each name. A file that is damaged, or that cannot be written, is just absent."""

    folder: Path
    key: str
    """All that the values depend on, besides the program and its libraries."""

    def load(self, name: str) -> Any | None:
        with suppress(OSError), (self.folder / name).open("rb") as file:
            if hmac.compare_digest(file.read(_SIGNATURE), self._signature(name, file)):
                file.seek(_SIGNATURE)
                return pickle.load(file)
        return None

    def store(self, name: str, value: object) -> None:
        path = self.folder / name
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            # Another process may be reading the old file, so that is not written over.
            path.unlink(missing_ok=True)
            with path.open("x+b") as file:
                file.seek(_SIGNATURE)
                _Pickler(file).dump(value)
                signature = self._signature(name, file)
                file.seek(0)
                file.write(signature)
        except OSError:
            self.discard(name)

    def load_or_make(self, name: str, make: Callable[[], T]) -> T:
        value: T | None = self.load(name)
        if value is None:
            self.store(name, value := make())
        return value

    def names(self) -> list[str]:
        return sorted(file.name for file in self.folder.glob("*"))

    def discard(self, name: str) -> None:
        with suppress(OSError):
            (self.folder / name).unlink()

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _signature(self, name: str, file: BufferedReader | BufferedRandom) -> bytes:
        file.seek(_SIGNATURE)
        content = hashlib.file_digest(file, "sha256").hexdigest()
        signed = repr((__version__, _program(), library_versions(), self.key, name, content))
        return hmac.digest(_secret(), signed.encode(), "sha256")


class _Pickler(pickle.Pickler):
    """Each of a study's many columns has its own view of one index, which is stored only once."""

    def __init__(self, file: BufferedRandom) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._indexes: dict[Hashable, pd.Index] = {}

    def reducer_override(self, value: object) -> Any:
        if type(value) is pd.Index and value.dtype == "int64":
            content = hashlib.sha256(value.to_numpy().tobytes()).digest(), value.name
            if (first := self._indexes.setdefault(content, value)) is not value:
                return pd.Index.view, (first,)
        return NotImplemented


@cache
def _program() -> str:
    """A digest that changes with any file of handrail, also within one version."""
    package = Path(__file__).parents[2]
    files = (file for file in sorted(package.rglob("*.*")) if "__pycache__" not in file.parts)
    listing = [(file.name, (stat := file.stat()).st_size, stat.st_mtime_ns) for file in files]
    return hashlib.sha256(repr(listing).encode()).hexdigest()


def _secret() -> bytes:
    """The user's signing key. Unpickling can run code, so only signed files are loaded."""
    file = platformdirs.user_cache_path("handrail", ensure_exists=True) / "key"
    # A full disk or a killed run can leave the file empty.
    if not file.exists() or file.stat().st_size != _SIGNATURE:
        with open(file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as new:
            new.write(os.urandom(_SIGNATURE))
    return secret if len(secret := file.read_bytes()) == _SIGNATURE else os.urandom(_SIGNATURE)
