"""The reports of a study: read, filtered, and accounted for."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.formats.documents import is_documents, read_documents
from handrail.formats.tables import find_column, read_table
from handrail.formats.yaml_files import Source
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import msg, t
from handrail.model.progress import StepCounter
from handrail.model.wording import in_words
from handrail.study.names import folded
from handrail.study.reports import filters, report_columns
from handrail.study.reports.added_files import append_file
from handrail.study.reports.report_columns import columns_to_join_by, joined_table
from handrail.study.settings import STUDY_ENDINGS, Study, beside_study, work_folder
from handrail.study.settings.reports import YEAR, ReportFile, Reports
from handrail.study.storage.document_cache import cached_documents
from handrail.study.storage.text_cache import TextCache
from handrail.study.tables.accident_rows import texts_of
from handrail.study.tables.persons import person_columns
from handrail.text.duplicates import find_duplicates
from handrail.text.sentences import Sentences, split_sentences

EXAMPLE_IDS = 10
READING_OPTIONS = ("sheet", "header_row", "encoding", "separator")


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Duplicate:
    report: str
    original: str
    exact: bool


@dataclass(frozen=True, eq=False)
class Corpus:
    """The reports in use. The index of `table`, `ids` and `texts` is the line in the file."""

    file: Path
    """Absolute, since a cached corpus may be loaded from another working folder."""
    table: pd.DataFrame
    ids: pd.Series
    texts: pd.Series
    """The texts as they are coded: what is not to be coded is blanked out."""
    full_texts: pd.Series
    given_ids: pd.Series
    """The id column, with blanks; `ids` are distinct names."""
    row_texts: pd.Series
    """Where several rows were joined into a report, the text of each, under the report's line."""
    persons: pd.DataFrame
    """The columns that identify people, in all rows: masking needs those left out too."""
    text_columns: tuple[str, ...]
    dates: pd.Series | None
    """Only the year is sure where the order of day and month is open."""
    duplicates: tuple[Duplicate, ...]
    """Among the reports in use."""
    read: int
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    cache: TextCache
    """The cache of what is found in `texts`."""
    added: tuple[Path, ...] = ()
    """The files whose reports follow those of `file`."""

    @cached_property
    def years(self) -> pd.Series | None:
        return None if self.dates is None else _years(self.dates)

    @cached_property
    def sentences(self) -> Sentences:
        return split_sentences(self.texts.tolist())

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.file, *self.added)

    @property
    def title(self) -> str:
        """For a study that has none."""
        return t("Accidents in {name}", name=in_words([file.name for file in self.files], 3))

    def column(self, name: str) -> pd.Series:
        return self.table[find_column(self.table, name)]

    def without(self, reasons: pd.Series) -> "Corpus":
        """With the reports on these lines left out, and counted under their reasons."""
        if reasons.empty:
            return self
        kept, gone = ~self.table.index.isin(reasons.index), set(self.ids[reasons.index])
        left_out = [_skipped(str(why), ids) for why, ids in self.ids.groupby(reasons, sort=False)]
        return replace(
            self,
            table=self.table[kept],
            ids=self.ids[kept],
            texts=(texts := self.texts[kept]),
            full_texts=self.full_texts[kept],
            given_ids=self.given_ids[kept],
            row_texts=self.row_texts.drop(reasons.index, errors="ignore"),
            dates=None if self.dates is None else self.dates[kept],
            duplicates=tuple(x for x in self.duplicates if not {x.report, x.original} & gone),
            skipped=(*self.skipped, *left_out),
            cache=TextCache(texts, self.cache.folder),
        )


def grouping_column(corpus: Corpus, name: str) -> pd.Series:
    """A column of the file, or the year that its dates give."""
    if folded(name) == YEAR and YEAR not in corpus.table.columns.str.casefold():
        raise HandrailError("The reports have no year.", "Name their `date` column in `reports`.")
    return corpus.column(name)


def column_in(table: pd.DataFrame, name: str | None) -> str | None:
    """As `find_column`, but None if there is none."""
    with suppress(HandrailError):
        return find_column(table, name) if name else None
    return None


def read_reports(
    path: Path,
    progress: StepCounter | None = None,
    columns: Collection[str] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A table of reports, from a table or from documents. `options` are those of read_table.

    A .txt file that starts with the name of one of `columns` is a table.
    """
    if is_documents(path, columns):
        return read_documents(path, progress)
    return read_table(path, **options)


def read_corpus(study: Study, needs_text: bool, progress: StepCounter | None = None) -> Corpus:
    return study_corpus(study, *read_study_table(study, progress), needs_text)


def study_corpus(study: Study, file: Path, table: pd.DataFrame, needs_text: bool) -> Corpus:
    settings, join_by = study.content.reports, columns_to_join_by(study)
    controls, cache = study.content.has_controls, _cache_folder(study, "texts")
    corpus = build_corpus(file, table, settings, join_by, needs_text, controls, study.source, cache)
    added = (study.source.real(beside_study(study, entry.file)) for entry in settings.added)
    return replace(corpus, added=tuple(one.absolute() for one in added))


def read_study_table(
    study: Study, progress: StepCounter | None = None
) -> tuple[Path, pd.DataFrame]:
    """The study's first file of reports, and all the rows of that and of the added ones."""
    settings = study.content.reports

    def read(entry: ReportFile, cache_name: str) -> tuple[Path, pd.DataFrame]:
        file = beside_study(study, entry.file)
        if is_documents(file, settings.text) and (cache := _cache_folder(study, cache_name)):
            return file, cached_documents(file, cache, progress)
        options = entry.model_dump(include=set(READING_OPTIONS))
        return file, read_reports(
            file, progress, settings.text, missing=settings.missing, **options
        )

    first, table = read(settings, "documents")
    if settings.added:
        keys = report_columns.row_keys(study, first, table)
        for at, entry in enumerate(settings.added):
            with study.source.at("reports", "added", at):
                file, rows = read(entry, f"documents-{at + 1}")
            with located(file, keys=("reports", "added", at)):
                documents = is_documents(file, settings.text)
                table = append_file(table, rows, entry, keys, documents).table
    return study.source.real(first), table


def _cache_folder(study: Study, name: str) -> Path | None:
    """The cache folder. Reports without a study file have none, and nor has a read-only study."""
    if study.source.path.suffix.lower() in STUDY_ENDINGS:
        with suppress(HandrailError):
            return work_folder(study.source.path).absolute() / name
    return None


def build_corpus(
    file: Path,
    table: pd.DataFrame,
    settings: Reports,
    join_by: tuple[str, ...] | None,
    needs_text: bool,
    has_controls: bool = False,
    source: Source | None = None,
    cache: Path | None = None,
) -> Corpus:
    """The reports in use, of a table that was read from `file`.

    `join_by` is as for `joined_table`. `source` is the study file whose lines errors point to, if
    the settings come from one. The folder `cache` keeps what is found in the texts.
    """
    source = source or Source(file, {})
    at = source.at
    notes = list(table.attrs["notes"])
    unread = table.attrs.get("skipped", {})
    skipped = [Skipped(reason, len(names), names) for reason, names in unread.items()]
    columns = report_columns.find_report_columns(file, table, settings, source, needs_text, notes)
    with at("reports", "join_rows_by"):
        table, row_texts = joined_table(table, columns, join_by, notes)
    read = len(table) + sum(one.count for one in skipped)
    persons = person_columns(table, but=columns.text)
    given_ids = _cells(table, columns.given_id)
    ids = report_columns.distinct_ids(_cells(table, columns.id))
    dates = None
    if columns.date:
        with located(file):
            dates = report_columns.report_dates(table[columns.date], settings, notes)
        if YEAR not in table.columns.str.casefold():
            table = table.assign(**{YEAR: _years(dates)})

    def keep(passed: pd.Series, reason: str) -> pd.DataFrame:
        if passed.all():
            return table
        skipped.append(_skipped(reason, ids[passed.index[~passed]]))
        return table[passed]

    for name, test in settings.where.items():
        with at("reports", "where", name):
            table = keep(*filters.passes_where(table, name, test, settings, file))
    full_texts = texts = texts_of(table, columns.text)
    duplicates: list[Duplicate] = []
    wanted = len(table)
    if needs_text:
        table = keep(filters.has_text(full_texts), t("no text"))
        if table.empty:
            with at("reports", "text"):
                raise HandrailError(
                    msg("No report has any text in {text}.", text=listed(columns.text)),
                    "Name another column.",
                )
        with at("reports", "sections"):
            texts = filters.kept_sections(full_texts[table.index], settings.sections)
        table = keep(texts.notna(), t("no section {sections}", sections=listed(settings.sections)))
    if has_controls:
        filters.check_few_lost(source, wanted, len(table))
    # Records of work without an accident often have the same text, and are not duplicates.
    if columns.text and not has_controls:
        copies = find_duplicates(full_texts[table.index])
        if settings.duplicates == "drop":
            repeats = table.index[copies["report"]]
            table = keep(~table.index.to_series().isin(repeats), t("repeats an earlier report"))
        else:
            names = (ids[table.index].iloc[copies[key]] for key in ("report", "original"))
            duplicates = list(map(Duplicate, *names, copies["exact"].tolist()))
    texts = texts[table.index]
    return Corpus(
        file=file.absolute(),
        table=table,
        ids=ids[table.index],
        texts=texts,
        full_texts=full_texts[table.index],
        given_ids=given_ids[table.index],
        row_texts=row_texts[row_texts.index.isin(table.index)],
        persons=persons,
        text_columns=columns.text,
        dates=None if dates is None else dates[table.index],
        duplicates=tuple(duplicates),
        read=read,
        skipped=tuple(skipped),
        notes=tuple(notes),
        cache=TextCache(texts, cache),
    )


def _skipped(reason: str, ids: pd.Series) -> Skipped:
    return Skipped(reason, len(ids), tuple(ids.head(EXAMPLE_IDS)))


def _cells(table: pd.DataFrame, column: str | None) -> pd.Series:
    cells = table[column].str.strip() if column else pd.Series(None, table.index, dtype="str")
    cells.attrs["files"] = table.attrs.get("files", {})
    return cells


def _years(dates: pd.Series) -> pd.Series:
    years = dates.dt.year
    names = {year: f"{year:.0f}" for year in years.dropna().unique()}
    return pd.Series(years.map(names), dtype="str")
