"""Writing a file whole or not at all."""

import os
from pathlib import Path

from handrail.model.errors import FilePath, using_file


def save(path: FilePath, content: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one as it was."""
    with using_file(path):
        target = Path(path).resolve()
        draft = target.parent / f".{os.urandom(8).hex()}.part"
        try:
            with draft.open("wb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
