"""A change to a study's files, held in memory until it has been tried."""

from functools import cached_property
from pathlib import Path
from typing import Any

from handrail.analyses.study_file import read_study
from handrail.formats.yaml_edits import dump_yaml, load_yaml
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import msg
from handrail.study.settings import WORK_FOLDER
from handrail.study.storage.file_swap import HISTORY_FOLDER, inside

Contents = dict[Path, bytes | None]
"""Files by their resolved paths. None is a file that is not there."""


def content_of(file: Path) -> bytes | None:
    with using_file(file):
        return file.read_bytes() if file.exists() else None


class Change:
    def __init__(self, study_file: Path) -> None:
        self.study_file = study_file.resolve()
        self.folder = self.study_file.parent
        self.notes: list[str] = []
        """What else the change did, for the user to check."""
        self.before: Contents = {}
        """Each file as it was when the change first touched it."""
        self._typed: dict[Path, Path] = {}
        self._contents: Contents = {}
        self._mappings: dict[Path, Any] = {}

    @cached_property
    def study(self) -> Document[Any]:
        """The study before the change."""
        return read_study(self.study_file)

    @property
    def settings(self) -> Any:
        """The study file's mapping, to change in place."""
        return self.yaml(self.study_file)

    def yaml(self, file: Path) -> Any:
        """A YAML file's mapping, to change in place. The file may be one that `write` gave."""
        if (file := self._touched(file)) not in self._mappings:
            self._mappings[file] = load_yaml(file, self._contents.get(file, self.before[file]))
        return self._mappings[file]

    def write(self, file: Path, content: bytes | None) -> None:
        """None deletes the file."""
        self._mappings.pop(file := self._touched(file), None)
        self._contents[file] = content

    def contents(self) -> Contents:
        """The files that would differ. They must be the study's own."""
        dumped = {file: dump_yaml(mapping) for file, mapping in self._mappings.items()}
        every = self._contents | dumped
        changed = {file: new for file, new in every.items() if new != self.before[file]}
        for file in changed:
            top = inside(self.folder, self._typed[file]).relative_to(self.folder).parts[0]
            if top.casefold() in (WORK_FOLDER, HISTORY_FOLDER):
                raise HandrailError(
                    msg("The name {name} is handrail's own.", name=top), "Choose another name."
                )
        return changed

    def _touched(self, file: Path) -> Path:
        if (real := file.resolve()) not in self.before:
            self.before[real], self._typed[real] = content_of(real), file
        return real
