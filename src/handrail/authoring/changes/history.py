"""The changes made to a study: a small file for each, and each earlier content once, compressed."""

import json
import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter

from handrail.authoring.changes.change import Contents, content_of
from handrail.model.errors import HandrailError, refusing
from handrail.model.language import msg
from handrail.study.storage.file_swap import HISTORY_FOLDER, digest, swap_files
from handrail.study.storage.last_run import SMALL_FILE

HISTORY_FORMAT = 1
_MOST_ENTRIES = 2**30


@dataclass(frozen=True)
class Entry:
    title: str
    by: str
    at: str
    number: int = 0
    files: dict[str, tuple[str | None, str | None]] = field(default_factory=dict)
    """By path from the study's folder: the digests of the content before and after."""
    undoes: int | None = None
    redo: bool = False
    """Whether it undoes an undo, and so makes the change again."""
    notes: tuple[str, ...] = ()
    fault: str = ""
    """What was still wrong with a study that was broken before."""
    decided: int = 0
    """The size of the log of decisions at the time."""


_ENTRY = TypeAdapter(Entry)


class History:
    def __init__(self, study_file: Path) -> None:
        self._study = study_file.resolve().parent
        self._folder = self._study / HISTORY_FOLDER

    def __len__(self) -> int:
        """By bisection, so that a long history is never listed."""
        numbers = range(1, _MOST_ENTRIES)
        return bisect_left(numbers, True, key=lambda number: not self._file(number).exists())

    def entries(self) -> list[Entry]:
        """All of them, oldest first."""
        return [entry for entry, _ in self.newest_first()][::-1]

    def newest_first(self) -> Iterator[tuple[Entry, bool]]:
        """Each entry, and whether it still stands. One that is damaged is passed over."""
        undone: set[int | None] = set()
        for number in range(len(self), 0, -1):
            if entry := self._read(number):
                yield entry, (stands := number not in undone)
                undone.add(entry.undoes if stands else None)

    def last_standing(self) -> Entry | None:
        """What Undo takes back: the newest change that is neither undone nor itself an undo."""
        changes = (one for one, stands in self.newest_first() if stands and one.undoes is None)
        return next(changes, None)

    def write(self, entry: Entry, before: Contents, after: Contents) -> Entry:
        """Change the files and record that, all or nothing.

        A large new content is not kept, since the study has it until a later change replaces it.
        """
        names = {file: file.relative_to(self._study).as_posix() for file in after}
        files = {name: (digest(before[file]), digest(after[file])) for file, name in names.items()}
        entry = replace(entry, number=len(self) + 1, files=files)
        small = (new for new in after.values() if new is not None and len(new) <= SMALL_FILE)
        records: Contents = {
            place: zlib.compress(content, 1)
            for content in (*(before[file] for file in after), *small)
            if content is not None and not (place := self._place(str(digest(content)))).exists()
        }
        record = json.dumps({"format": HISTORY_FORMAT, "change": asdict(entry)}, indent=1)
        swap_files(self._study, after | records | {self._file(entry.number): record.encode()})
        return entry

    def has(self, kept: str | None) -> bool:
        return kept is None or self._place(kept).exists()

    def content(self, kept: str | None) -> bytes | None:
        """The content that has this digest."""
        if kept is None:
            return None
        with refusing((zlib.error,), *_LOST):
            content = zlib.decompress(content_of(self._place(kept)) or b"")
        if digest(content) != kept:
            raise HandrailError(*_LOST)
        return content

    def _place(self, kept: str) -> Path:
        return self._folder / "contents" / re.sub("[^0-9a-f]", "", kept)

    def _file(self, number: int) -> Path:
        return self._folder / f"{number:06}.json"

    def _read(self, number: int) -> Entry | None:
        try:
            stored = json.loads(self._file(number).read_bytes())
            if stored["format"] <= HISTORY_FORMAT:
                return replace(_ENTRY.validate_python(stored["change"]), number=number)
        except (OSError, ValueError, TypeError, KeyError):
            return None
        raise HandrailError(
            msg("A newer handrail wrote this study's history."), "Upgrade handrail."
        )


_LOST = "The history has lost the earlier content of a file.", "Make the change yourself."
