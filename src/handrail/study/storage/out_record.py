"""The record of what a run wrote to out/, by which its files are told from the user's."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from handrail.formats.saving import file_digest

RECORD = ".written"
FORMAT = 2
# In seconds: writing out/ takes at least the first, and hardly more than the second.
_QUICKEST_RUN, _SLOWEST_RUN = 0.03, 600


@dataclass(frozen=True)
class _Record:
    format: int
    digests: dict[str, str]


_RECORD = TypeAdapter(_Record)


def write_record(folder: Path, names: Sequence[str]) -> None:
    record = _Record(FORMAT, {name: file_digest(folder / name) for name in names})
    (folder / RECORD).write_bytes(_RECORD.dump_json(record, indent=1) + b"\n")


def recorded(out: Path) -> dict[str, str | None]:
    """The files of the last run, with their digests. Format 1 is a bare list of names."""
    content = (out / RECORD).read_bytes() if (out / RECORD).is_file() else b""
    try:
        return dict(_RECORD.validate_json(content).digests)
    except ValidationError:
        return dict.fromkeys(content.decode(errors="replace").splitlines())


def untouched(out: Path, present: Sequence[str]) -> set[str]:
    """Those of the files in out/ that are as the last run left them."""
    digests = recorded(out)
    names = [name for name in present if name in digests and not (out / name).is_symlink()]
    same = {name for name in names if digests[name] and digests[name] == file_digest(out / name)}
    return same | _of_the_runs_time(out, [name for name in names if digests[name] is None])


def _of_the_runs_time(out: Path, names: Sequence[str]) -> set[str]:
    """A run of format 1 wrote results.json first and its record last."""
    if not names:
        return set()
    times = {name: (out / name).stat().st_mtime for name in names}
    end = (out / RECORD).stat().st_mtime
    start = times.get("results.json", end)
    if not end - _SLOWEST_RUN < start < end:
        start = min((time for time in times.values() if time > end - _SLOWEST_RUN), default=end)
    within = {name for name, time in times.items() if start <= time <= end}
    # Copying a folder can give its files new times, all alike or in any order.
    return within if end - start >= _QUICKEST_RUN and 2 * len(within) >= len(times) else set()
