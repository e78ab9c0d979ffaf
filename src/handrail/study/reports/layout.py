"""Which columns of a study's table hold the id, the date and the text, and which rows are one."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from handrail.formats.tables import find_column
from handrail.model.errors import listed
from handrail.model.language import t
from handrail.model.wording import counted, sentences
from handrail.study.names import folded
from handrail.study.settings import Study
from handrail.study.settings.design import WITH_CONTROLS
from handrail.study.settings.reports import NO_JOINING
from handrail.study.tables.accident_rows import (
    accidents_by_columns,
    accidents_by_id,
    join_rows,
    unused_rows,
)
from handrail.study.tables.guessing import guess_date, guess_id, guess_text
from handrail.study.tables.persons import is_personal


@dataclass(frozen=True)
class Layout:
    id: str | None
    date: str | None
    text: tuple[str, ...]
    given_id: str | None = None
    """As the study file has it. Decisions were stored under it, even if it names people."""


def layout_of(
    study: Study, table: pd.DataFrame, documents: bool, needs_text: bool, notes: list[str]
) -> Layout:
    settings, at = study.content.reports, study.source.at
    with at("reports", "date"):
        date = settings.date and find_column(table, settings.date)
    if documents:
        return Layout("file", date, ("text",), "file")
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
                t("Column {name} is about a person, not the accident.", name=repr(column)),
                t("{other} was used instead.", other=repr(other))
                if other
                else t("It was not used."),
            )
        )
        return other

    return Layout(impersonal(given_id, guess_id), impersonal(date, guess_date), text, given_id)


def columns_to_join_by(study: Study) -> tuple[str, ...] | None:
    """None stands for the id, which with controls or in a panel may name a site instead."""
    settings, columns = study.content, study.content.reports.join_rows_by
    if columns is None:
        return () if settings.panel or settings.design in WITH_CONTROLS else None
    return () if tuple(map(folded, columns)) == NO_JOINING else columns


def joined_table(
    table: pd.DataFrame, layout: Layout, columns: tuple[str, ...] | None, notes: list[str]
) -> tuple[pd.DataFrame, pd.Series]:
    """The table with a row for each accident, and the texts of the rows that were joined.

    Rows are joined by these columns or, with None, by their id, which is guessed if none is named.
    """
    id_column = (layout.id or guess_id(table)) if columns is None else None
    if id_column and not layout.text and (unused := unused_rows(table, id_column)).any():
        notes.append(
            t(
                "Rows with nothing but {column} are no records, and were skipped: {count:,}.",
                column=repr(id_column),
                count=unused.sum(),
            )
        )
        table = table[~unused]
    accident = table.index.to_series()
    if columns:
        columns = tuple(find_column(table, name) for name in columns)
        accident = accidents_by_columns(table, columns)
    elif id_column:
        accident = accidents_by_id(table, id_column, layout.date, layout.text)
    joined = join_rows(table, accident, layout.text)
    if len(joined.row_texts):
        notes.append(
            t(
                "{rows:,} rows tell of {accidents}, going by {columns}, and were joined.",
                rows=len(joined.row_texts),
                accidents=counted(joined.row_texts.index.nunique(), "accident"),
                columns=listed(columns or [id_column]),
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
