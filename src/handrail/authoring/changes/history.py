"""The changes made to a study, with the files as they were before and after each."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from handrail.authoring.changes.change import Contents
from handrail.formats.saving import save
from handrail.model.decisions import time_now

HISTORY_FOLDER = ".history"
HISTORY_FORMAT = 1


@dataclass(frozen=True)
class Entry:
    number: int
    title: str
    by: str
    at: str
    files: dict[str, list[str | None]]
    """By path from the study's folder: the digests of the content before and after."""
    undoes: int | None = None


class History:
    def __init__(self, study_file: Path) -> None:
        self._study = study_file.resolve().parent
        self._folder = self._study / HISTORY_FOLDER

    def entries(self) -> list[Entry]:
        stored = (json.loads(file.read_bytes()) for file in sorted(self._folder.glob("*.json")))
        return [Entry(**one["change"]) for one in stored]

    def add(
        self, title: str, by: str, before: Contents, after: Contents, undoes: int | None
    ) -> Entry:
        self._folder.mkdir(exist_ok=True)
        files = {
            file.relative_to(self._study).as_posix(): [self._keep(before[file]), self._keep(now)]
            for file, now in after.items()
        }
        entry = Entry(len(self.entries()) + 1, title, by, time_now(), files, undoes)
        record = {"format": HISTORY_FORMAT, "change": asdict(entry)}
        save(self._folder / f"{entry.number:06}.json", json.dumps(record).encode())
        return entry

    def contents(self, entry: Entry, *, after: bool) -> Contents:
        digests = {self._study / name: pair[after] for name, pair in entry.files.items()}
        return {
            file: (self._folder / digest).read_bytes() if digest else None
            for file, digest in digests.items()
        }

    def _keep(self, content: bytes | None) -> str | None:
        if content is None:
            return None
        digest = hashlib.sha256(content).hexdigest()
        save(self._folder / digest, content)
        return digest
