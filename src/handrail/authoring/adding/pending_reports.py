"""Dropped reports on their way into a study."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock
from typing import Any

import pandas as pd

from handrail.analyses.study_file import read_study
from handrail.authoring.adding.effects import Effects, columns_in_use, effects, in_use, new_values
from handrail.authoring.changes.change import Change
from handrail.authoring.dropped_files import DroppedFiles
from handrail.authoring.dropped_sources import DroppedSources, SourceView, reading_options
from handrail.authoring.file_names import free_name, name_key, names_in
from handrail.formats.cells import AmbiguousDates
from handrail.formats.documents import is_documents
from handrail.formats.several_sheets import SHEET
from handrail.formats.yaml_edits import as_list, block
from handrail.model.errors import HandrailError, located
from handrail.model.language import msg
from handrail.study.reports.added_files import append_file, in_study_columns
from handrail.study.reports.corpus import read_study_table
from handrail.study.reports.repeats import RowKeys
from handrail.study.reports.report_columns import row_keys
from handrail.study.settings import Study, with_settings
from handrail.study.settings.reports import AddedReports

ADDED_FOLDER = "added"


@dataclass
class FileReview:
    """One dropped table, or the dropped documents, beside the study's reports."""

    view: SourceView
    entry: AddedReports
    notes: tuple[str, ...] = ()
    read: int = 0
    added: int = 0
    copies: int = 0
    same_id: list[str] = field(default_factory=list)
    """The ids of the rows that have an earlier row's id on other content."""
    same_text: list[str] = field(default_factory=list)
    """The openings of the rows that have an earlier row's text under another id."""
    missing: list[str] = field(default_factory=list)
    """The study's columns that the file lacks."""
    needed: list[str] = field(default_factory=list)
    """Those of them that the study's settings use."""
    extra: list[str] = field(default_factory=list)
    """The file's columns that the study lacks."""
    new_values: dict[str, list[str]] = field(default_factory=dict)
    asks_date_order: bool = False
    fault: HandrailError | None = None
    open_questions: bool = False


@dataclass(frozen=True)
class Review:
    files: list[FileReview]
    effects: Effects | None = None
    """None while a file has a fault."""
    fault: HandrailError | None = None
    text: tuple[str, ...] = ()
    """The columns that the study codes."""

    @property
    def added(self) -> int:
        return sum(one.added for one in self.files)

    @property
    def is_ready(self) -> bool:
        return bool(self.effects and self.added and not any(x.open_questions for x in self.files))


class PendingReports:
    """`dropped.choices` has, under each source's name, the keys of its entry under `added`.

    There, `columns` gives "" for a column that the user agrees to leave blank.
    """

    def __init__(self) -> None:
        self.dropped = DroppedFiles()
        self._sources = DroppedSources(self.dropped)
        self._lock = Lock()

    def review(self, study_file: Path) -> Review:
        with self._lock:
            return self._review(read_study(study_file))

    def add_to(self, change: Change, shown: Review) -> None:
        """Copy the files into the study as they are, and name them in its settings."""
        with self._lock:
            review = self._review(change.study)
            if not review.is_ready or review.added != shown.added:
                raise HandrailError(
                    msg("Not added: the files or the study have changed since they were compared."),
                    msg("Look over the page, and try again."),
                )
            entries = []
            for source, one in zip(self._sources.paths, review.files, strict=True):
                if one.added:
                    target = change.folder / one.entry.file
                    for file in source.iterdir() if source.is_dir() else [source]:
                        change.write(target / file.relative_to(source), file.read_bytes())
                    entries.append(one.entry.model_dump(exclude_defaults=True))
        reports = block(change.settings, "reports", "file", inline=False)
        reports["added"] = [*as_list(reports.get("added") or None), *entries]
        # Left to a guess, the text might move to one of the new file's columns.
        if review.text and not change.study.content.reports.text:
            reports["text"] = list(review.text)

    def _review(self, study: Study) -> Review:
        first, table = read_study_table(study)
        before, settings = in_use(study, first, table), study.content.reports
        text, documents = before.corpus.text_columns, is_documents(first, settings.text)
        named = text if text and not documents else settings.text
        study = with_settings(study, reports=settings.model_copy(update={"text": named}))
        keys, files = row_keys(study, first, table), []
        taken = names_in(study.source.path.parent / ADDED_FOLDER)
        # The results list their inputs by name.
        taken |= {name_key(file.name) for file in before.corpus.files}
        for source in self._sources.refresh(texts_are_reports=documents):
            taken.add(name_key(name := free_name(Path(source.name), taken).name))
            choices = self.dropped.choices.setdefault(source.name, {})
            view = self._sources.view(source, choices, missing=settings.missing)
            files.append(one := FileReview(view, _entry(f"{ADDED_FOLDER}/{name}", choices, view)))
            try:
                with self._sources.naming_files(), located(source):
                    table = self._append(one, source, study, table, keys)
            except HandrailError as error:
                one.fault = error
                one.asks_date_order |= (
                    isinstance(error, AmbiguousDates) or keys.date in view.columns
                )
        review = Review(files, text=tuple(named or ()))
        if any(one.fault for one in files):
            return review
        try:
            return replace(review, effects=effects(before, in_use(study, first, table)))
        except HandrailError as error:
            return replace(review, fault=error)

    def _append(
        self, one: FileReview, source: Path, study: Study, table: pd.DataFrame, keys: RowKeys
    ) -> pd.DataFrame:
        """Fill in the review of one file, and return the table with its rows."""
        choices, entry, documents = self.dropped.choices[source.name], one.entry, one.view.documents
        options = reading_options(choices)
        rows = self._sources.read(source, missing=study.content.reports.missing, **options)
        unmapped = entry.model_copy(update={"columns": {}})
        own = in_study_columns(table, rows, unmapped, keys, documents)
        ours = [name for name in table.columns if name != SHEET]
        used = dict.fromkeys([*keys.text, *columns_in_use(study, table)])
        one.read, one.notes = len(rows), rows.attrs["notes"]
        one.missing = [name for name in ours if name not in own]
        one.needed = [name for name in used if name in one.missing]
        one.extra = [name for name in own.columns if name not in table and name != SHEET]
        one.asks_date_order = bool(entry.date_order)
        fitted = in_study_columns(table, rows, entry, keys, documents)
        appended = append_file(table, rows, entry, keys, documents)
        repeats = appended.repeats
        one.added, one.copies = len(appended.table) - len(table), int(repeats.copies.sum())
        one.same_id = _labels(fitted[repeats.same_id], keys.id)
        one.same_text = _labels(fitted[repeats.same_text], keys.text or ours)
        compared = (name for name in used if name in fitted and name not in (*keys.text, *keys.id))
        found = {name: new_values(table[name], fitted[name]) for name in compared}
        one.new_values = {name: values for name, values in found.items() if values}
        one.open_questions = any(
            [
                one.same_id and "same_id" not in choices,
                one.same_text and "same_text" not in choices,
                not documents and not set(one.needed) <= set(choices.get("columns", ())),
            ]
        )
        return appended.table


def _entry(file: str, choices: dict[str, Any], view: SourceView) -> AddedReports:
    # Another sheet or header has other columns.
    columns = choices.setdefault("columns", {})
    for ours in [x for x, theirs in columns.items() if theirs and theirs not in view.columns]:
        del columns[ours]
    given = {key: choices.get(key) or None for key in ("date_order", "same_id", "same_text")}
    given["columns"] = {ours: theirs for ours, theirs in columns.items() if theirs}
    return AddedReports.model_validate({"file": file, **reading_options(choices), **given})


def _labels(rows: pd.DataFrame, columns: tuple[str, ...] | list[str]) -> list[str]:
    cells = rows[[name for name in columns if name in rows]].fillna("").to_numpy()
    return [" ".join(row)[:50] for row in cells]


def take_out(change: Change, file: str) -> None:
    """Stop reading an added file. It stays in the study's folder."""
    reports, added = (
        block(change.settings, "reports", "file", inline=False),
        change.study.content.reports.added,
    )
    entries = zip(as_list(reports.get("added") or None), added, strict=True)
    reports["added"] = [written for written, entry in entries if entry.file != file]
