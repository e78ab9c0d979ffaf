"""A study made from uploaded files. It stays in a temporary folder until the user keeps it."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from handrail.authoring.starting.from_table import start_study
from handrail.authoring.starting.new_study import NewStudy
from handrail.formats.documents import is_documents
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import msg
from handrail.study.reports.corpus import read_reports
from handrail.study.settings import STUDY_FILE

DOCUMENTS = "documents"
_FOLDER_NAME = re.compile(r"\w([\w .()-]{0,98}[\w)])?")


class PendingStudy:
    def __init__(self, names: list[str]) -> None:
        """`places` says where each of the named files is to be put."""
        self._private = TemporaryDirectory(prefix="handrail-")
        self._folder = Path(self._private.name) / "study"
        files = [Path(Path(name).name) for name in names]
        if len({file.name.casefold() for file in files} - {"", "..", STUDY_FILE}) < len(files):
            raise HandrailError(
                msg("Each file needs a name of its own, other than study.yaml."), msg("Rename it.")
            )
        lone_table = len(files) == 1 and not is_documents(self._folder / files[0])
        self.source = self._folder / (files[0] if lone_table else DOCUMENTS)
        self.places = [self.source] if lone_table else [self.source / file for file in files]
        self.places[0].parent.mkdir(parents=True)

    def columns(self) -> list[str]:
        """The columns to choose from. Documents, projects and unreadable tables have none."""
        if not is_documents(self.source):
            with suppress(HandrailError):  # `write` reports it
                return list(read_reports(self.source).columns)
        return []

    def write(self, **choices: Any) -> NewStudy:
        """Write the study file anew, with these options of `start_study`."""
        for made in set(self._folder.iterdir()) - {self.source}:
            if made.is_dir():
                shutil.rmtree(made)
            else:
                made.unlink()
        try:
            return start_study(self._folder, self.source, **choices)
        except HandrailError as error:
            error.file = error.file and Path(error.file).name
            raise

    def keep(self, home: Path, name: str) -> Path:
        """Move the study to a new folder in `home`, and return its file."""
        if not _FOLDER_NAME.fullmatch(name):
            raise HandrailError(
                msg("“{name}” cannot be the name of a folder.", name=name),
                msg("Use letters, digits, spaces and hyphens."),
            )
        if (folder := home / name).exists():
            raise HandrailError(
                msg("“{name}” exists already.", name=name), msg("Choose another name.")
            )
        with using_file(folder):
            shutil.move(self._folder, folder)
        return folder / STUDY_FILE
