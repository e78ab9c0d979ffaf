"""Reading dropped files again and again, as the user's choices for them change."""

import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.authoring.dropped_files import DroppedFiles, place
from handrail.authoring.first_rows import FirstRows, first_rows, raw_rows, sheets_of
from handrail.formats.documents import is_documents
from handrail.model.errors import HandrailError, explaining_refusals
from handrail.model.language import language
from handrail.study.reports.corpus import READING_OPTIONS, read_reports
from handrail.study.storage.document_cache import cached_documents


@dataclass(frozen=True)
class SourceView:
    """What a user is shown of one table or one folder of documents."""

    name: str
    documents: bool
    sheets: list[str] | None
    """None unless it is a workbook."""
    columns: list[str]
    """Empty if it cannot be read."""
    rows: FirstRows | None


class DroppedSources:
    """The dropped files as they would lie in a study. Each is read once for each way to read it."""

    def __init__(self, dropped: DroppedFiles) -> None:
        self.dropped = dropped
        self._version = -1
        self._tables: dict[str, tuple[object, pd.DataFrame]] = {}
        self._sheets: dict[str, list[str] | None] = {}
        self.paths: list[Path] = []

    @property
    def folder(self) -> Path:
        return self.dropped.folder / "sources"

    def refresh(self, texts_are_reports: bool = False) -> list[Path]:
        if self._version != (version := self.dropped.version):
            shutil.rmtree(self.folder, ignore_errors=True)
            self._tables, self._sheets = {}, {}
            with explaining_refusals():
                sources = self.dropped.sources(texts_are_reports)
                self.paths = [place(*item, self.folder) for item in sources.items()]
            self._version = version
        return self.paths

    def read(self, path: Path, columns: Collection[str] = (), **options: Any) -> pd.DataFrame:
        """As `read_reports`."""
        documents = is_documents(path, columns)
        key = documents, language(), {name: x for name, x in options.items() if x not in (None, ())}
        if path.name not in self._tables or self._tables[path.name][0] != key:
            if documents:
                table = cached_documents(path, self.dropped.folder / "texts" / path.name, None)
            else:
                table = read_reports(path, columns=columns, **options)
            self._tables[path.name] = key, table
        return self._tables[path.name][1].copy(deep=False)

    def view(self, path: Path, choices: Mapping[str, Any], **options: Any) -> SourceView:
        documents = is_documents(path)
        if path.name not in self._sheets:
            self._sheets[path.name] = None if documents else sheets_of(path)
        try:
            table = self.read(path, **reading_options(choices), **options)
            columns, rows = list(table.columns), first_rows(table)
        except HandrailError:  # whoever goes on to use the table reports it
            raw = None if documents else raw_rows(path, choices.get("sheet"))
            return SourceView(path.name, documents, self._sheets[path.name], [], raw)
        return SourceView(path.name, documents, self._sheets[path.name], columns, rows)

    @contextmanager
    def naming_files(self) -> Iterator[None]:
        """Errors name a dropped file as the user knows it, without its temporary folder."""
        try:
            yield
        except HandrailError as error:
            if error.file and Path(error.file).is_relative_to(self.dropped.folder):
                error.file = Path(error.file).name
            raise


def reading_options(choices: Mapping[str, Any]) -> dict[str, Any]:
    return {name: choices[name] for name in READING_OPTIONS if choices.get(name) not in (None, "")}
