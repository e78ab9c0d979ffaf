"""Which columns of a study's table hold the id, the date and the text, and which rows are one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from handrail.formats.documents import is_documents
from handrail.formats.several_sheets import FILE_STEP, SHEET_STEP, line_place
from handrail.formats.tables import find_column
from handrail.formats.yaml_files import Source
from handrail.model.errors import listed
from handrail.model.language import t
from handrail.model.wording import counted, sentences
from handrail.study.names import folded
from handrail.study.reports.repeats import RowKeys
from handrail.study.settings import Study
from handrail.study.settings.reports import NO_JOINING, Reports
from handrail.study.tables.accident_rows import (
    accidents_by_columns,
    accidents_by_id,
    join_rows,
    unused_rows,
)
from handrail.study.tables.columns import dates_in
from handrail.study.tables.guessing import guess_date, guess_id, guess_text
from handrail.study.tables.lists import ROW_JOINT, has_joined_rows
from handrail.study.tables.persons import is_personal


@dataclass(frozen=True)
class ReportColumns:
    id: str | None
    date: str | None
    text: tuple[str, ...]
    given_id: str | None = None
    """As the study file has it. Decisions were stored under it, even if it names people."""


def find_report_columns(
    file: Path,
    table: pd.DataFrame,
    settings: Reports,
    source: Source,
    needs_text: bool,
    notes: list[str],
) -> ReportColumns:
    at = source.at
    with at("reports", "date"):
        date = settings.date and find_column(table, settings.date)
    if is_documents(file, settings.text):
        return ReportColumns("file", date, ("text",), "file")
    with at("reports", "id"):
        given_id = settings.id and find_column(table, settings.id)
    with at("reports", "text"):
        text = tuple(dict.fromkeys(find_column(table, name) for name in settings.text or ()))
        if needs_text and not text:
            text = guess_text(table)
            notes.append(
                t(
                    "The study names no text column, so {text_columns} was coded.",
                    text_columns=listed(text),
                )
            )

    def impersonal(column: str | None, guess: Callable[[pd.DataFrame], str | None]) -> str | None:
        if not column or not is_personal(table[column]):
            return column
        other = guess(table)
        notes.append(
            sentences(
                t("Column {name} is about a person, not the accident.", name=listed([column])),
                t("{other} was used instead.", other=listed([other]))
                if other
                else t("It was not used."),
            )
        )
        return other

    id = impersonal(given_id, guess_id)
    return ReportColumns(id, impersonal(date, guess_date), text, given_id)


def row_keys(study: Study, file: Path, table: pd.DataFrame) -> RowKeys:
    """The columns by which an added file's rows are compared with those of `table`, the first's."""
    settings, panel = study.content, study.content.panel
    columns = find_report_columns(file, table, settings.reports, study.source, False, [])
    with study.source.at("panel"):
        named = [panel.site, *panel.period] if panel else [columns.id or guess_id(table)]
        id = tuple(find_column(table, name) for name in named if name)
    order = settings.reports.date_order
    return RowKeys(id, columns.text, columns.date, order, settings.has_controls)


def columns_to_join_by(study: Study) -> tuple[str, ...] | None:
    """None means by the id. With controls or in a panel, an id may name a site, so none join."""
    settings, columns = study.content, study.content.reports.join_rows_by
    if columns is None:
        return () if settings.panel or settings.has_controls else None
    return () if tuple(map(folded, columns)) == NO_JOINING else columns


def joined_table(
    table: pd.DataFrame, columns: ReportColumns, join_by: tuple[str, ...] | None, notes: list[str]
) -> tuple[pd.DataFrame, pd.Series]:
    """The table with a row for each accident, and the texts of the rows that were joined.

    Rows are joined by the columns `join_by`. None means by the id, which is guessed if need be.
    """
    id_column = (columns.id or guess_id(table)) if join_by is None else None
    if id_column and not columns.text and (unused := unused_rows(table, id_column)).any():
        notes.append(
            t(
                "Rows with nothing but {column} are no records, and were skipped: {count:,}.",
                column=listed([id_column]),
                count=unused.sum(),
            )
        )
        table = table[~unused]
    accident = table.index.to_series()
    if join_by:
        join_by = tuple(find_column(table, name) for name in join_by)
        accident = accidents_by_columns(table, join_by)
    elif id_column:
        accident = accidents_by_id(table, id_column, columns.date, columns.text)
    joined = join_rows(table, accident, columns.text)
    if len(joined.row_texts):
        notes.append(
            t(
                "{rows:,} rows tell of {accidents}, going by {columns}, and were joined.",
                rows=len(joined.row_texts),
                accidents=counted(joined.row_texts.index.nunique(), "accident"),
                columns=listed(join_by or [id_column]),
            )
        )
    if joined.differing:
        notes.append(
            t(
                "An accident's rows differ in {columns}. It passes a test if any of them does.",
                columns=listed(joined.differing, most=6),
            )
        )
    if id_column:
        ids = joined.table[id_column].dropna()
        if len(shared := ids[ids.duplicated(keep=False)]):
            notes.append(
                t(
                    "{reports} share an id ({ids}), and are counted apart. If they are rows of one "
                    "accident, set `join_rows_by` to that column.",
                    reports=counted(len(shared), "report"),
                    ids=listed(shared.unique(), most=3),
                )
            )
    return joined.table, joined.row_texts


def distinct_ids(given: pd.Series) -> pd.Series:
    """A distinct name for each report: its id, with its line where the id is blank or shared."""
    before, after = t("line {number}").split("{number}")
    unclear = given[given.isna() | given.duplicated(keep=False)]
    lines = before + unclear.index.to_series().astype(str) + after
    # Adding a file changes no name in the first.
    added = unclear.index >= FILE_STEP
    placed = unclear.index if unclear.index[~added].max() >= SHEET_STEP else unclear.index[added]
    lines.update(pd.Series([line_place(given, line) for line in placed], placed, dtype="str"))
    return given.mask(given.index.isin(unclear.index), (unclear + " (" + lines + ")").fillna(lines))


def report_dates(cells: pd.Series, settings: Reports, notes: list[str]) -> pd.Series:
    if has_joined_rows(cells):
        cells = cells.str.partition(ROW_JOINT)[0].rename(str(cells.name))
    remedy = "Add `date_order: dmy`, `mdy` or `ymd` under `reports` in the study file."
    dates = dates_in(cells, settings.date_order, remedy)
    if len(undated := cells[dates.isna()].dropna()):
        notes.append(
            t(
                "Column {column} holds no date in {reports} (first on {line}), whose year is "
                "unknown.",
                column=listed([cells.name]),
                reports=counted(len(undated), "report"),
                line=line_place(cells, undated.index[0]),
            )
        )
    return dates
