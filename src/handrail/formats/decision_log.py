"""The file of coding decisions: one JSON object a line, only ever added to."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from handrail.formats.saving import save
from handrail.model.decisions import Decision
from handrail.model.errors import HandrailError, using_file

FORMAT = 1
_DECISION = TypeAdapter(Decision)


def read_decisions(path: Path) -> list[Decision]:
    """In the order in which they were made. A file that is not there holds none."""
    with using_file(path):
        lines = path.read_bytes().splitlines() if path.exists() else []
        return [_decision(line, number) for number, line in enumerate(lines, 1) if line.strip()]


def _decision(line: bytes, number: int) -> Decision:
    try:
        entry = json.loads(line)
        if entry["format"] <= FORMAT:
            return _DECISION.validate_python(entry)
    except (ValueError, TypeError, KeyError):
        raise HandrailError(
            "This line is not a coding decision.",
            "Mend or delete the line. After a merge in git, keep the lines of both sides.",
            place=f"line {number}",
        ) from None
    raise HandrailError(
        f"This decision has format {entry['format']}, and this handrail reads format {FORMAT}.",
        "Upgrade handrail.",
        place=f"line {number}",
    )


def add_decisions(path: Path, decisions: Sequence[Decision], lock: Path) -> None:
    """Add all of them or, if the disk is full or the process is killed, none."""
    lines = [json.dumps({"format": FORMAT, **asdict(one)}, ensure_ascii=False) for one in decisions]
    with using_file(path), FileLock(lock):
        earlier = path.read_bytes() if path.exists() else b""
        if earlier and not earlier.endswith(b"\n"):
            earlier += b"\n"
        save(path, earlier + "".join(f"{line}\n" for line in lines).encode())
