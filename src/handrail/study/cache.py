"""Results of costly stages, kept under the content of all that went into them."""

import hashlib
import hmac
import json
import os
import pickle
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from platform import python_version
from typing import TypeVar, cast

import platformdirs

from handrail.formats.saving import save
from handrail.model.errors import HandrailError
from handrail.study.settings import Study, beside_study, out_folder, work_folder
from handrail.version import __version__

T = TypeVar("T")

LIBRARIES = ("numpy", "pandas", "scipy", "numba", "scikit-learn", "chardet", "pypdfium2")
# Under these keys a study may name a folder. A file counts under any key.
_FOLDER_KEYS = ("file", "rounds", "survey", "answers")
_SIGNATURE = 32


@cache
def versions() -> dict[str, str]:
    return {"Python": python_version(), **{name: metadata.version(name) for name in LIBRARIES}}


def digest_of(path: Path, but: Collection[Path] = ()) -> str:
    """Of a file, or of the names and digests of a folder's files, hidden ones aside."""
    if path.is_dir():
        inside = (one for one in sorted(path.iterdir()) if one.name[0] != "." and one not in but)
        listing = "".join(f"{one.name}\0{digest_of(one, but)}\n" for one in inside)
        return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


@cache
def _program() -> str:
    """Changes with any file of handrail, also within one version."""
    package = Path(__file__).parents[1]
    files = (file for file in sorted(package.rglob("*.*")) if "__pycache__" not in file.parts)
    return repr([(file.name, (stat := file.stat()).st_size, stat.st_mtime_ns) for file in files])


def _named_paths(study: Study, value: object, key: str = "") -> Iterator[Path]:
    if isinstance(value, dict):
        for inner, part in value.items():
            yield from _named_paths(study, part, inner)
    elif isinstance(value, list):
        for part in value:
            yield from _named_paths(study, part, key)
    elif isinstance(value, str):
        with suppress(OSError, ValueError, RuntimeError):
            path = beside_study(study, value)
            if path.is_file() or (key in _FOLDER_KEYS and path.is_dir()):
                yield path


class Stages:
    """The cache of one run. Each stage keeps only its latest result."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._settings = study.content.model_dump(mode="json")
        self.digest = cache(lambda path: digest_of(path, but=[out_folder(study.source.path)]))

    def run(
        self,
        stage: str,
        work: Callable[[], T],
        *,
        ignoring: Collection[str],
        final: Callable[[T], bool] = lambda result: True,
    ) -> T:
        """The result of `work`, which must not depend on the study's keys in `ignoring`.

        A result that is not `final` is worked out again next time.
        """
        try:
            file = work_folder(self._study.source.path) / f"{stage}.stage"
            key = self._key(
                {name: self._settings[name] for name in self._settings if name not in ignoring}
            )
        except (OSError, HandrailError):
            # A stage reports an unreadable input better, and a read-only study is merely slower.
            return work()
        with suppress(OSError):
            stored = memoryview(file.read_bytes())
            if hmac.compare_digest(stored[:_SIGNATURE], _signed(key, stored[_SIGNATURE:])):
                return cast(T, pickle.loads(stored[_SIGNATURE:]))
        result = work()
        if final(result):
            content = pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
            with suppress(HandrailError):
                save(file, _signed(key, content) + content)
        return result

    def _key(self, settings: dict[str, object]) -> bytes:
        inputs = {str(path): self.digest(path) for path in _named_paths(self._study, settings)}
        place = str(self._study.source.path), str(Path.cwd())
        parts = [__version__, _program(), versions(), place, settings, inputs]
        return hashlib.sha256(_secret() + json.dumps(parts).encode()).digest()


def _signed(key: bytes, content: bytes | memoryview) -> bytes:
    return hmac.digest(key, content, "sha256")


def _secret() -> bytes:
    """Loading a stage can run code, so only what this user's own runs signed is ever loaded."""
    file = platformdirs.user_cache_path("handrail", ensure_exists=True) / "key"
    with (
        suppress(FileExistsError),
        open(file, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as new,
    ):
        new.write(os.urandom(_SIGNATURE))
    return secret if len(secret := file.read_bytes()) == _SIGNATURE else os.urandom(_SIGNATURE)
