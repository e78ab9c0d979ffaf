"""Further files of reports, put under the rows of the study's first file."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.formats.cells import AmbiguousDates, Order, parse_dates
from handrail.formats.several_sheets import FILE_STEP, SHEET, SHEET_STEP
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg, t
from handrail.model.names import squeezed
from handrail.study.reports.repeats import Repeats, RowKeys, find_repeats
from handrail.study.settings.reports import AddedReports
from handrail.study.tables.columns import without_gaps

_NEEDS_AN_ORDER = r"\s*(?:\d\d?\D+\d\d?\D+\d\d|\d{8}\b)"


@dataclass(frozen=True, eq=False)
class Appended:
    table: pd.DataFrame
    """The earlier rows, then the file's. Its line n has the index n + FILE_STEP * its number."""
    repeats: Repeats


def in_study_columns(
    earlier: pd.DataFrame, rows: pd.DataFrame, entry: AddedReports, keys: RowKeys, documents: bool
) -> pd.DataFrame:
    """The rows, with each column named as the earlier rows name it."""
    spelt = {squeezed(name): name for name in earlier.columns}
    names = {x: x if x in earlier else spelt.get(squeezed(x), x) for x in rows.columns}
    if documents and keys.text:
        names |= {"text": keys.text[0], "file": keys.id[0] if keys.id else "file"}
    for ours, theirs in entry.columns.items():
        names[find_column(rows, theirs)] = find_column(earlier, ours)
    renamed = rows.rename(columns=names)
    if len(twice := renamed.columns[renamed.columns.duplicated()]):
        raise HandrailError(
            msg("Two of its columns would both be {name!r}.", name=twice[0]),
            msg("Choose one column for each, or rename one in the file."),
        )
    return renamed


def append_file(
    earlier: pd.DataFrame, rows: pd.DataFrame, entry: AddedReports, keys: RowKeys, documents: bool
) -> Appended:
    """`rows` are all that the entry's file holds. Copies of earlier rows count once."""
    own, rows = rows.attrs, in_study_columns(earlier, rows, entry, keys, documents)
    _require_columns(earlier, rows, keys)
    compared = earlier, rows
    if keys.date and keys.date in rows:
        days = _days(rows[keys.date], entry.date_order)
        # Each file has its own order of day and month, so the added one is put in neither.
        plain = days.where(rows[keys.date].str.match(_NEEDS_AN_ORDER, na=False))
        with suppress(HandrailError):
            before = _days(earlier[keys.date], keys.date_order)
            compared = earlier.assign(**{keys.date: before}), rows.assign(**{keys.date: days})
        rows = rows.assign(**{keys.date: plain.fillna(rows[keys.date])})
    repeats = find_repeats(*compared, keys, documents)
    if documents and keys.id:
        # The earlier document keeps its name, by which its decisions know it.
        names = rows[keys.id[0]]
        rows[keys.id[0]] = names.mask(repeats.same_id, f"{Path(entry.file).name}/" + names)
    left_out = repeats.copies.copy()
    for which, choice in (repeats.same_id, entry.same_id), (repeats.same_text, entry.same_text):
        left_out |= which & (choice == "drop")
    notes = [*own["notes"], *_notes(earlier, rows, repeats, entry, int(left_out.sum()))]
    table = _stacked(earlier, rows[~left_out], {**own, "notes": notes}, Path(entry.file).name)
    return Appended(table, repeats)


def _require_columns(earlier: pd.DataFrame, rows: pd.DataFrame, keys: RowKeys) -> None:
    needed = keys.text or tuple(earlier.columns)
    if rows.columns.intersection(list(needed)).empty:
        raise HandrailError(
            msg("It has none of the study's columns {names}.", names=listed(needed, most=4)),
            msg("Say under `columns` what this file calls them."),
        )


def _days(cells: pd.Series, order: Order | None) -> pd.Series:
    try:
        dates = parse_dates(without_gaps(cells), order, strays=True)
    except AmbiguousDates as error:
        error.remedy = msg("Give this file its own `date_order`: dmy, mdy or ymd.")
        raise
    written: pd.Series = dates.dt.strftime("%Y-%m-%d %H:%M:%S").astype("str")
    return written.str.removesuffix(" 00:00:00")


def _notes(
    earlier: pd.DataFrame, rows: pd.DataFrame, repeats: Repeats, entry: AddedReports, left: int
) -> list[str]:
    notes = [t("Rows added to the study: {count:,}.", count=len(rows) - left)]
    if left:
        notes.append(t("Rows that repeat earlier ones, and count once: {count:,}.", count=left))
    if entry.same_id == "keep" and (count := repeats.same_id.sum()):
        notes.append(t("Rows with an earlier row's id, counted apart: {count:,}.", count=count))
    if entry.same_text == "keep" and (count := repeats.same_text.sum()):
        notes.append(t("Rows that read like earlier ones, counted apart: {count:,}.", count=count))
    if absent := [name for name in earlier.columns if name not in rows and name != SHEET]:
        notes.append(t("It has no column {names}, so those cells are blank.", names=listed(absent)))
    return notes


def _stacked(
    earlier: pd.DataFrame, rows: pd.DataFrame, new: Mapping[Hashable, Any], name: str
) -> pd.DataFrame:
    """One table, whose `attrs` say of each row's file what they say of a row's sheet."""
    old = earlier.attrs
    number = len(old.get("files", {})) + 1
    shift = number * FILE_STEP // SHEET_STEP
    rows = rows.set_axis(rows.index + number * FILE_STEP)
    table = pd.concat([earlier, rows]).astype("str")
    lacking = {column: list(at) for column, at in old.get("sheets_without", {}).items()}
    for column, sheets in new.get("sheets_without", {}).items():
        lacking.setdefault(column, []).extend(sheet + shift for sheet in sheets)
    for part in earlier, rows:
        for column in table.columns.difference(part.columns):
            lacking.setdefault(column, []).extend((part.index // SHEET_STEP).unique())
    skipped = dict(old.get("skipped", {}))
    for reason, files in new.get("skipped", {}).items():
        skipped[reason] = (*skipped.get(reason, ()), *files)
    notes = (t("In {file}: {note}", file=name, note=note) for note in new["notes"])
    table.attrs = {
        "notes": (*old["notes"], *notes),
        "files": {**old.get("files", {}), number: name},
        "sheets": old.get("sheets", {})
        | {sheet + shift: title for sheet, title in new.get("sheets", {}).items()},
        "sheets_without": lacking,
        "skipped": skipped,
    }
    return table
