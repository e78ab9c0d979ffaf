"""Atomic writes, and new names for a user's files that would be overwritten."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from handrail.model.errors import FilePath, using_file


def save(path: FilePath, content: bytes) -> None:
    with saving(path) as stream:
        stream.write(content)


@contextmanager
def saving(path: FilePath) -> Iterator[BinaryIO]:
    """Replace the file in one step at the end, so that a failure leaves the old one as it was."""
    with using_file(path):
        target = Path(path).resolve()
        temporary = target.parent / f".{os.urandom(8).hex()}.part"
        try:
            with temporary.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def file_digest(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def kept_name(path: Path, is_taken: Callable[[Path], bool] = os.path.lexists) -> Path:
    """An unused name to move the file to: report-kept.docx, or else report-kept-2.docx."""
    names = (path.with_stem(f"{path.stem}-kept{f'-{n}' if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not is_taken(name))
