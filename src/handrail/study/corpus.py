"""The reports of a study: read, filtered, and accounted for."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.formats.cells import AmbiguousDates, parse_dates, parse_years
from handrail.formats.documents import is_documents, read_documents
from handrail.formats.tables import find_column, read_table
from handrail.model.errors import HandrailError, listed, located, suggest
from handrail.model.language import t
from handrail.model.progress import StepCounter
from handrail.study.settings import STUDY_ENDINGS, Study, beside_study, work_folder
from handrail.study.settings.common import CellTest
from handrail.study.settings.design import WITH_CONTROLS
from handrail.study.settings.reports import YEAR, Reports
from handrail.study.storage.document_memory import remembered_documents
from handrail.study.storage.text_memory import TextMemory
from handrail.study.tables.cell_tests import apply_test, describe_test
from handrail.study.tables.columns import commonest_cells
from handrail.study.tables.guessing import guess_text
from handrail.text.duplicates import find_duplicates
from handrail.text.sections import keep_sections, section_headings

EXAMPLE_IDS = 10
MOST_LOST = 0.05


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
    """Absolute, since a kept corpus may be loaded from another working folder."""
    table: pd.DataFrame
    ids: pd.Series
    texts: pd.Series
    """The texts as they are coded: what is not to be coded is blanked out."""
    full_texts: pd.Series
    given_ids: pd.Series
    """The id column, with blanks; `ids` are distinct names."""
    text_columns: tuple[str, ...]
    dates: pd.Series | None
    """Only the year is sure where the order of day and month is open."""
    duplicates: tuple[Duplicate, ...]
    """Among the reports in use."""
    read: int
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    memory: TextMemory
    """Of `texts`."""

    @cached_property
    def years(self) -> pd.Series | None:
        return None if self.dates is None else _years(self.dates)

    def column(self, name: str) -> pd.Series:
        return self.table[find_column(self.table, name)]


def read_reports(path: Path, progress: StepCounter | None = None, **options: Any) -> pd.DataFrame:
    """A table of reports, from a table or from documents. `options` are those of read_table."""
    return read_documents(path, progress) if is_documents(path) else read_table(path, **options)


def read_corpus(study: Study, needs_text: bool, progress: StepCounter | None = None) -> Corpus:
    table = read_study_table(study, progress)
    return corpus_of(study, *table, needs_text, _memory_folder(study, "texts"))


def read_study_table(
    study: Study, progress: StepCounter | None = None
) -> tuple[Path, pd.DataFrame]:
    """The study's file of reports, and all its rows."""
    settings = study.content.reports
    file = beside_study(study, settings.file)
    if is_documents(file) and (memory := _memory_folder(study, "documents")):
        return file, remembered_documents(file, memory, progress)
    options = settings.model_dump(
        include={"sheet", "header_row", "encoding", "separator", "missing"}
    )
    return file, read_reports(file, progress, **options)


def _memory_folder(study: Study, name: str) -> Path | None:
    """Loose reports have no folder of their own, and a read-only study is merely slower."""
    if study.source.path.suffix.lower() in STUDY_ENDINGS:
        with suppress(HandrailError):
            return work_folder(study.source.path).absolute() / name
    return None


def corpus_of(
    study: Study, file: Path, table: pd.DataFrame, needs_text: bool, memory: Path | None = None
) -> Corpus:
    """The reports in use, of a table that was read from this file.

    In the folder `memory`, what is found in their texts is kept for the next run.
    """
    settings, at = study.content.reports, study.source.at
    if is_documents(file):
        settings = settings.model_copy(update={"id": "file", "text": ("text",)})
    notes = list(table.attrs["notes"])
    unread = table.attrs.get("skipped", {})
    skipped = [Skipped(reason, len(names), names) for reason, names in unread.items()]
    read = len(table) + sum(one.count for one in skipped)
    with at("reports", "id"):
        given_ids = pd.Series(None, index=table.index, dtype="str")
        if settings.id is not None:
            given_ids = table[find_column(table, settings.id)].str.strip()
    ids = _ids(given_ids)
    with at("reports", "text"):
        text_columns = tuple(
            dict.fromkeys(find_column(table, name) for name in settings.text or ())
        )
        if needs_text and not text_columns:
            text_columns = guess_text(table)
            notes.append(
                t(
                    "The study names no text column, so {text_columns} was coded.",
                    text_columns=listed(text_columns),
                )
            )
    dates = None
    if settings.date is not None:
        with at("reports", "date"):
            cells = table[find_column(table, settings.date)]
        with located(file):
            dates = _dates(cells, settings)
        if YEAR not in table.columns.str.casefold():
            table = table.assign(**{YEAR: _years(dates)})

    def keep(passed: pd.Series, reason: str) -> pd.DataFrame:
        if passed.all():
            return table
        left_out = ids[passed.index[~passed]]
        skipped.append(Skipped(reason, len(left_out), tuple(left_out.head(EXAMPLE_IDS))))
        return table[passed]

    for name, test in settings.where.items():
        with at("reports", "where", name):
            table = keep(*_filter(table, name, test, settings, file))
    full_texts = texts = _joined(table, text_columns)
    duplicates: list[Duplicate] = []
    has_controls, wanted = study.content.design in WITH_CONTROLS, len(table)
    if needs_text:
        table = keep(table[list(text_columns)].notna().any(axis=1), t("no text"))
        if table.empty:
            with at("reports", "text"):
                raise HandrailError(
                    f"No report has any text in {listed(text_columns)}.", "Name another column."
                )
        with at("reports", "sections"):
            texts = _sections(full_texts[table.index], settings.sections)
        table = keep(texts.notna(), t("no section {sections}", sections=listed(settings.sections)))
    if has_controls and len(table) < (1 - MOST_LOST) * wanted:
        with at("reports", "text"):
            raise HandrailError(
                f"{wanted - len(table):,} of {wanted:,} records have no text to code, and leaving "
                "them out would distort every risk.",
                "Describe the records without an accident as fully as the accidents, or take the "
                "factors from columns with `codebook: none`.",
            )
    # Records of uneventful work read alike, and are no repeats.
    if text_columns and not has_controls:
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
        text_columns=text_columns,
        dates=None if dates is None else dates[table.index],
        duplicates=tuple(duplicates),
        read=read,
        skipped=tuple(skipped),
        notes=tuple(notes),
        memory=TextMemory(texts, memory),
    )


def _filter(
    table: pd.DataFrame, name: str, test: CellTest, settings: Reports, file: Path
) -> tuple[pd.Series, str]:
    """The reports that pass, and the reason to give for the others."""
    if not test.tests_anything:
        raise HandrailError(f"The filter on {name!r} tests nothing.", "Add `has:` or `is:`.")
    cells = table[find_column(table, name)]
    with located(file):
        passed = apply_test(test, cells, settings.decimal).passed.fillna(False).astype(bool)
    condition = describe_test(t("column {name}", name=repr(name)), test)
    if not passed.any():
        held = commonest_cells(cells, most=3) or "blank"
        raise HandrailError(
            f"The filter ({condition}) matches none of the {len(table):,} reports.",
            f"Its commonest values are {held}. `is` tests the whole cell, "
            "`has` a word in it and `has_item` an item of a list.",
        )
    return passed, t("not kept by the filter that {condition}", condition=condition)


def _sections(texts: pd.Series, names: tuple[str, ...]) -> pd.Series:
    kept = pd.Series([keep_sections(text, names) for text in texts], texts.index, dtype="str")
    if kept.isna().all():
        headings = dict.fromkeys(name for text in texts.head(50) for name in section_headings(text))
        raise HandrailError(
            f"No report has a section {listed(names)}.",
            suggest(names[0], headings) or "The texts have no headings: remove `sections`.",
        )
    return kept


def _ids(given: pd.Series) -> pd.Series:
    """A distinct name for each report: its id, with its line where the id is blank or shared."""
    before, after = t("line {number}").split("{number}")
    unclear = given[given.isna() | given.duplicated(keep=False)]
    lines = before + unclear.index.to_series().astype(str) + after
    return given.mask(given.index.isin(unclear.index), (unclear + " (" + lines + ")").fillna(lines))


def _dates(cells: pd.Series, settings: Reports) -> pd.Series:
    with suppress(AmbiguousDates):
        return parse_dates(cells, settings.date_order)
    try:
        return parse_dates(parse_years(cells).astype("str"))
    except AmbiguousDates as error:
        error.remedy = "Add `date_order: dmy`, `mdy` or `ymd` under `reports` in the study file."
        raise


def _years(dates: pd.Series) -> pd.Series:
    years = dates.dt.year
    names = {year: f"{year:.0f}" for year in years.dropna().unique()}
    return pd.Series(years.map(names), dtype="str")


def _joined(table: pd.DataFrame, columns: tuple[str, ...]) -> pd.Series:
    parts = [table[name].fillna("") for name in columns] or [pd.Series("", index=table.index)]
    return reduce(lambda text, more: text + "\n\n" + more, parts)
