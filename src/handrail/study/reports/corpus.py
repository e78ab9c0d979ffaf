"""The reports of a study: read, filtered, and accounted for."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.formats.documents import is_documents, read_documents
from handrail.formats.several_sheets import SHEET_STEP, line_place
from handrail.formats.tables import find_column, read_table
from handrail.model.errors import HandrailError, listed, located, suggest
from handrail.model.language import t
from handrail.model.progress import StepCounter
from handrail.model.wording import counted
from handrail.study.reports.layout import columns_to_join_by, joined_table, layout_of
from handrail.study.settings import STUDY_ENDINGS, Study, beside_study, work_folder
from handrail.study.settings.common import CellTest
from handrail.study.settings.design import WITH_CONTROLS
from handrail.study.settings.reports import YEAR, Reports
from handrail.study.storage.document_memory import remembered_documents
from handrail.study.storage.text_memory import TextMemory
from handrail.study.tables.accident_rows import texts_of
from handrail.study.tables.cell_tests import apply_test, describe_test
from handrail.study.tables.columns import commonest_cells, dates_in, looks_blank
from handrail.study.tables.lists import ROW_JOINT, has_joined_rows
from handrail.study.tables.persons import person_columns
from handrail.text.duplicates import find_duplicates
from handrail.text.sections import keep_sections, section_headings

EXAMPLE_IDS = 10
MOST_LOST = 0.05
_LONGEST_STAND_IN = 60
_STAND_IN = re.compile(
    r"[\W\d_]*(?:none|nil|redacted|not provided|no (?:narrative|description|details?)\b.*"
    r"|(?:please )?(?:see|refer to) (?:the )?(?:attach\w+|report|file|above)[\w ]{0,20}"
    r"|ditto|(?:same )?as above|同上|[无略]|暂无|待补充|详?见附件\w{0,6})?[\W\d_]*",
    re.IGNORECASE,
)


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
    row_texts: pd.Series
    """Where several rows were joined into a report, the text of each, under the report's line."""
    persons: pd.DataFrame
    """The columns that say who someone is, with the rows that were left out."""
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
            memory=TextMemory(texts, self.memory.folder),
        )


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
    table = read_study_table(study, progress)
    return corpus_of(study, *table, needs_text, _memory_folder(study, "texts"))


def read_study_table(
    study: Study, progress: StepCounter | None = None
) -> tuple[Path, pd.DataFrame]:
    """The study's file of reports, and all its rows."""
    settings = study.content.reports
    file = beside_study(study, settings.file)
    if is_documents(file, settings.text) and (memory := _memory_folder(study, "documents")):
        return file, remembered_documents(file, memory, progress)
    options = settings.model_dump(
        include={"sheet", "header_row", "encoding", "separator", "missing"}
    )
    return file, read_reports(file, progress, settings.text, **options)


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
    notes = list(table.attrs["notes"])
    unread = table.attrs.get("skipped", {})
    skipped = [Skipped(reason, len(names), names) for reason, names in unread.items()]
    layout = layout_of(study, table, is_documents(file, settings.text), needs_text, notes)
    with at("reports", "join_rows_by"):
        table, row_texts = joined_table(table, layout, columns_to_join_by(study), notes)
    read = len(table) + sum(one.count for one in skipped)
    persons = person_columns(table, but=layout.text)
    given_ids = _cells(table, layout.given_id)
    ids = _ids(_cells(table, layout.id))
    dates = None
    if layout.date:
        with located(file):
            dates = _dates(table[layout.date], settings, notes)
        if YEAR not in table.columns.str.casefold():
            table = table.assign(**{YEAR: _years(dates)})

    def keep(passed: pd.Series, reason: str) -> pd.DataFrame:
        if passed.all():
            return table
        skipped.append(_skipped(reason, ids[passed.index[~passed]]))
        return table[passed]

    for name, test in settings.where.items():
        with at("reports", "where", name):
            table = keep(*_filter(table, name, test, settings, file))
    full_texts = texts = texts_of(table, layout.text)
    duplicates: list[Duplicate] = []
    wanted = len(table)
    if needs_text:
        table = keep(_has_text(full_texts), t("no text"))
        if table.empty:
            with at("reports", "text"):
                raise HandrailError(
                    f"No report has any text in {listed(layout.text)}.", "Name another column."
                )
        with at("reports", "sections"):
            texts = _sections(full_texts[table.index], settings.sections)
        table = keep(texts.notna(), t("no section {sections}", sections=listed(settings.sections)))
    check_few_lost(study, wanted, len(table))
    # Records of uneventful work read alike, and are no repeats.
    if layout.text and study.content.design not in WITH_CONTROLS:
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
        text_columns=layout.text,
        dates=None if dates is None else dates[table.index],
        duplicates=tuple(duplicates),
        read=read,
        skipped=tuple(skipped),
        notes=tuple(notes),
        memory=TextMemory(texts, memory),
    )


def check_few_lost(study: Study, wanted: int, kept: int) -> None:
    if study.content.design in WITH_CONTROLS and kept < (1 - MOST_LOST) * wanted:
        with study.source.at("reports", "text"):
            raise HandrailError(
                f"{wanted - kept:,} of {wanted:,} records have no text to code, and leaving "
                "them out would distort every risk.",
                "Describe the records without an accident as fully as the accidents, or take the "
                "factors from columns with `codebook: none`.",
            )


def _skipped(reason: str, ids: pd.Series) -> Skipped:
    return Skipped(reason, len(ids), tuple(ids.head(EXAMPLE_IDS)))


def _cells(table: pd.DataFrame, column: str | None) -> pd.Series:
    return table[column].str.strip() if column else pd.Series(None, table.index, dtype="str")


def _has_text(texts: pd.Series) -> pd.Series:
    """A cell such as N/A or "See attached" only stands where a text would."""
    short = texts[texts.str.len() <= _LONGEST_STAND_IN]
    stand_ins = [
        text
        for text in short.unique()
        if all(looks_blank(line) or _STAND_IN.fullmatch(line) for line in text.splitlines())
    ]
    return ~short.isin(stand_ins).reindex(texts.index, fill_value=False)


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
    if unclear.index.max() >= SHEET_STEP:
        lines = unclear.index.to_series().map(partial(line_place, given))
    return given.mask(given.index.isin(unclear.index), (unclear + " (" + lines + ")").fillna(lines))


def _dates(cells: pd.Series, settings: Reports, notes: list[str]) -> pd.Series:
    if has_joined_rows(cells):
        cells = cells.str.partition(ROW_JOINT)[0].rename(str(cells.name))
    remedy = "Add `date_order: dmy`, `mdy` or `ymd` under `reports` in the study file."
    dates = dates_in(cells, settings.date_order, remedy)
    if len(strays := cells[dates.isna()].dropna()):
        notes.append(
            t(
                "Column {column} holds no date in {reports} (first on {line}), whose year is "
                "unknown.",
                column=repr(cells.name),
                reports=counted(len(strays), "report"),
                line=line_place(cells, strays.index[0]),
            )
        )
    return dates


def _years(dates: pd.Series) -> pd.Series:
    years = dates.dt.year
    names = {year: f"{year:.0f}" for year in years.dropna().unique()}
    return pd.Series(years.map(names), dtype="str")
