"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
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
        draft = target.parent / f".{os.urandom(8).hex()}.part"
        try:
            with draft.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
