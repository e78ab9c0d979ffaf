"""The log of coding decisions: an append-only file of JSON Lines."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from handrail.formats.saving import save
from handrail.model.decisions import DECISION_FORMAT, Decision
from handrail.model.errors import HandrailError, on_line, using_file
from handrail.model.language import msg

_DECISION = TypeAdapter(Decision)


def read_decisions(path: Path) -> list[Decision]:
    """The decisions, oldest first. A missing file counts as empty."""
    return read_added(path, b"")[1]


def read_added(path: Path, known: bytes) -> tuple[bytes, list[Decision], bool]:
    """The file's content, the decisions after `known`, and whether it still begins with that.

    If it does not, all its decisions are given.
    """
    with using_file(path):
        content = path.read_bytes() if path.exists() else b""
        grew = content.startswith(known)
        lines = content[len(known) if grew else 0 :].splitlines()
        first = known.count(b"\n") + 1 if grew and lines else 1
        added = [_decision(line, at) for at, line in enumerate(lines, first) if line.strip()]
        return content, added, grew


def _decision(line: bytes, number: int) -> Decision:
    try:
        entry = json.loads(line)
        if entry["format"] <= DECISION_FORMAT:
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
            format=DECISION_FORMAT,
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
    lines = [json.dumps(asdict(one), ensure_ascii=False) for one in decisions]
    with using_file(path), FileLock(lock):
        check()
        earlier = path.read_bytes() if path.exists() else b""
        if earlier and not earlier.endswith(b"\n"):
            earlier += b"\n"
        save(path, earlier + "".join(f"{line}\n" for line in lines).encode())
