"""The reports of a study: read, filtered, and accounted for."""

from dataclasses import dataclass
from functools import reduce
from pathlib import Path

import pandas as pd

from handrail.formats.cells import AmbiguousDates, parse_years
from handrail.formats.tables import find_column, read_table
from handrail.model.errors import HandrailError, listed, located
from handrail.study.cell_tests import apply_test, describe_test
from handrail.study.guessing import guess_text
from handrail.study.settings import YEAR, Reports, Study

EXAMPLE_IDS = 10


@dataclass(frozen=True)
class Skipped:
    reason: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Corpus:
    """The reports in use. The index of `table`, `ids` and `texts` is the line in the file."""

    file: Path
    table: pd.DataFrame
    ids: pd.Series
    texts: pd.Series
    text_columns: tuple[str, ...]
    years: pd.Series | None
    read: int
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]

    def column(self, name: str) -> pd.Series:
        return self.table[find_column(self.table, name)]


def read_corpus(study: Study, needs_text: bool) -> Corpus:
    settings, at = study.content.reports, study.source.at
    file = study.source.path.parent / Path(settings.file.replace("\\", "/")).expanduser()
    table = read_table(
        file,
        sheet=settings.sheet,
        header_row=settings.header_row,
        encoding=settings.encoding,
        separator=settings.separator,
        missing=settings.missing,
    )
    notes, read = list(table.attrs["notes"]), len(table)
    with at("reports", "id"):
        ids = _ids(table, settings.id)
    with at("reports", "text"):
        text_columns = tuple(
            dict.fromkeys(find_column(table, name) for name in settings.text or ())
        )
        if needs_text and not text_columns:
            text_columns = guess_text(table)
            notes.append(f"The study names no text column, so {listed(text_columns)} was coded.")
    years = None
    if settings.date is not None:
        with at("reports", "date"):
            dates = table[find_column(table, settings.date)]
        with located(file):
            years = _years(dates, settings)
        if YEAR not in table.columns.str.casefold():
            table = table.assign(**{YEAR: years})

    skipped = []

    def keep(passed: pd.Series, reason: str) -> pd.DataFrame:
        if not passed.all():
            left_out = ids[passed.index[~passed]]
            skipped.append(Skipped(reason, len(left_out), tuple(left_out.head(EXAMPLE_IDS))))
        return table[passed]

    for name, test in settings.where.items():
        with at("reports", "where", name):
            if not test.tests_anything:
                raise HandrailError(
                    f"The filter on {name!r} tests nothing.", "Add `has:` or `is:`."
                )
            cells = table[find_column(table, name)]
            with located(file):
                passed = apply_test(test, cells, settings.decimal).passed.fillna(False).astype(bool)
            condition = describe_test(name, test)
            if not passed.any():
                raise HandrailError(
                    f"The filter ({condition}) matches none of the {len(table):,} reports.",
                    f"Its commonest values are {_commonest(cells)}. `is` tests the whole cell, "
                    "`has` a word in it and `has_item` an item of a list.",
                )
            table = keep(passed, f"not kept by the filter that {condition}")
    if needs_text:
        table = keep(table[list(text_columns)].notna().any(axis=1), "no text")
        if table.empty:
            with at("reports", "text"):
                raise HandrailError(
                    f"No report has any text in {listed(text_columns)}.", "Name another column."
                )
    return Corpus(
        file=file,
        table=table,
        ids=ids[table.index],
        texts=_joined(table, text_columns),
        text_columns=text_columns,
        years=None if years is None else years[table.index],
        read=read,
        skipped=tuple(skipped),
        notes=tuple(notes),
    )


def _ids(table: pd.DataFrame, column: str | None) -> pd.Series:
    """A distinct name for each report: its id, with its line where the id is blank or shared."""
    lines = "line " + table.index.to_series().astype(str)
    if column is None:
        return lines
    ids = table[find_column(table, column)].str.strip()
    return ids.mask(ids.duplicated(keep=False), ids + " (" + lines + ")").fillna(lines)


def _years(dates: pd.Series, settings: Reports) -> pd.Series:
    try:
        years = parse_years(dates, settings.date_order)
    except AmbiguousDates as error:
        error.remedy = "Add `date_order: dmy`, `mdy` or `ymd` under `reports` in the study file."
        raise
    return years.astype(str).where(years.notna())


def _joined(table: pd.DataFrame, columns: tuple[str, ...]) -> pd.Series:
    parts = [table[name].fillna("") for name in columns] or [pd.Series("", index=table.index)]
    return reduce(lambda text, more: text + "\n\n" + more, parts)


def _commonest(cells: pd.Series) -> str:
    return listed(cells.dropna().str.slice(0, 60).value_counts().index[:3]) or "blank"
