"""The log of coding decisions: an append-only file of JSON Lines.

While lines are being added, a hidden file beside the log says which. If the process is killed, that
file shows the end of the log to be unfinished: readers leave it out, and the next writer cuts it.
"""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from handrail.model.decisions import NEWEST_FORMAT, Decision
from handrail.model.errors import HandrailError, on_line, using_file
from handrail.model.language import msg

_DECISION = TypeAdapter(Decision)
_WRITTEN_IF_SET = {"dropped", "batch", "completes", "unaided", "settles", "undoes"}
# Bytes by which a reader knows that the file still holds what it has read.
_OVERLAP = 4096


def read_decisions(path: Path, after: int = 0) -> list[Decision]:
    """Those after the first lines that were not undone, oldest first. A missing file has none."""
    undone, kept = set(), []
    for one in reversed(LogReader(path).added()[0][after:]):
        if one.undoes:
            undone.add(one.undoes)
        elif not undone or one.step not in undone:
            kept.append(one)
    return kept[::-1]


class LogReader:
    """Follows the log, and reads each line once."""

    def __init__(self, path: Path) -> None:
        self._path, self._size, self._lines, self._end = path, 0, 0, b""
        self._inode = self._modified = 0

    def added(self) -> tuple[list[Decision], bool]:
        """The lines that are new, and True. If the file changed otherwise: all, and False."""
        with using_file(self._path):
            if not self._path.exists():
                grew, self._size, self._lines, self._end = not self._size, 0, 0, b""
                return [], grew
            with self._path.open("rb") as file:
                size, status = _finished_size(self._path), os.fstat(file.fileno())
                file.seek(self._size - len(self._end))
                grew = not self._size or (
                    status.st_ino == self._inode
                    and (size > self._size or status.st_mtime_ns == self._modified)
                    and file.read(len(self._end)) == self._end
                )
                start, before, end = (self._size, self._lines, self._end) if grew else (0, 0, b"")
                file.seek(start)
                content = file.read(size - start)
            lines = enumerate(content.splitlines(), before + 1)
            added = [_decision(line, at) for at, line in lines if line.strip()]
        self._size, self._lines = start + len(content), before + content.count(b"\n")
        self._end = (end + content[-_OVERLAP:])[-_OVERLAP:]
        self._inode, self._modified = status.st_ino, status.st_mtime_ns
        return added, grew


def _decision(line: bytes, number: int) -> Decision:
    try:
        entry = json.loads(line)
        if entry["format"] <= NEWEST_FORMAT:
            return _DECISION.validate_python(entry)
    except (ValueError, TypeError, KeyError):
        raise HandrailError(
            "This line is not a coding decision.",
            "Mend or delete the line. After a merge in git, keep the lines of both sides.",
            place=on_line(number),
        ) from None
    raise HandrailError(
        msg(
            "This decision has format {version}, and this handrail reads up to format {format}.",
            version=entry["format"],
            format=NEWEST_FORMAT,
        ),
        "Upgrade handrail.",
        place=on_line(number),
    )


def add_decisions(
    path: Path, decisions: Sequence[Decision], lock: Path, check: Callable[[], None] = lambda: None
) -> None:
    """Add all of them or, if the disk is full or the process is killed, none.

    `check` runs under the lock, and may raise to cancel. On return, the decisions are on the disk.
    """
    content = b"".join(map(_line, decisions))
    with using_file(path), FileLock(lock):
        check()
        with path.open("a+b", buffering=0) as file:
            if (size := _finished_size(path)) < file.seek(0, os.SEEK_END):
                file.truncate(size)
            file.seek(max(size - 1, 0))
            if file.read(1) not in (b"", b"\n"):
                content = b"\n" + content
            try:
                _note(path).write_bytes(b"%d\n%b" % (size, content))
                while content:
                    content = content[file.write(content) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(size)
                _note(path).unlink(missing_ok=True)
                raise
            _note(path).unlink()


def _line(decision: Decision) -> bytes:
    entry = {key: own for key, own in asdict(decision).items() if own or key not in _WRITTEN_IF_SET}
    return f"{json.dumps(entry, ensure_ascii=False)}\n".encode()


def _note(path: Path) -> Path:
    return path.with_name(f".{path.name}.adding")


def _finished_size(path: Path) -> int:
    """The length of the log, less any lines of which only a part has been added."""
    while True:
        size = path.stat().st_size
        with suppress(FileNotFoundError, ValueError), path.open("rb") as file:
            start, _, adding = _note(path).read_bytes().partition(b"\n")
            if 0 <= (written := size - int(start)) < len(adding):
                file.seek(int(start))
                if adding.startswith(file.read(written)):
                    return int(start)
        # A writer may have finished in between.
        if size == path.stat().st_size:
            return size
