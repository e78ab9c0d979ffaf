"""The table of exposure, read as people type it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from handrail.analyses.rates.settings import RateKeys, Rates
from handrail.formats.cells import GIVE_DECIMAL_MARK, Order, parse_dates
from handrail.formats.grids import lines_named
from handrail.formats.several_sheets import line_place
from handrail.formats.tables import find_column, read_table
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError, located
from handrail.model.language import msg, t
from handrail.stats.periods import GRAINS
from handrail.study.names import folded
from handrail.study.reports.corpus import column_in
from handrail.study.settings import beside_study
from handrail.study.settings.reports import YEAR
from handrail.study.tables.cell_tests import apply_test
from handrail.study.tables.columns import as_code, numbers_in, without_gaps
from handrail.study.tables.persons import is_personal

_TOTALS = {"total", "totals", "subtotal", "grand total", "合计", "总计", "小计"}
_YEAR = re.compile(r"(\d)[,.' ]?(\d{3})(?:[.,]0+)? ?(?:年度?)?")
_QUARTER = re.compile(r"q ?([1-4])|第?([1-4一二三四])季度")
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[, '’]\d{3})+(?:\.0+)?")
_JOINT = " / "


@dataclass(frozen=True, eq=False)
class ExposureTable:
    rows: pd.DataFrame
    """group (a key), name, period and amount. A blank amount is NaN."""
    grain: str | None
    report_columns: tuple[str, ...]
    """The reports' columns that name the group."""
    notes: tuple[str, ...]


def read_exposure(
    study: Document[RateKeys], settings: Rates, reports: pd.DataFrame
) -> ExposureTable:
    file, at = beside_study(study, settings.file), study.source.at
    table = read_table(file, settings.sheet)
    notes = list(table.attrs["notes"])
    with at("rates", "amount"):
        amount = find_column(table, settings.amount)
    with at("rates", "period"):
        period = settings.period and find_column(table, settings.period)
    with at("rates", "group"):
        groups = dict(_paired(table, reports, *names) for names in settings.group.items())

    def without(rows: pd.Series, note: str) -> pd.DataFrame:
        if rows.any():
            notes.append(note.format(lines=lines_named(table.index[rows].tolist())))
        return table[~rows]

    table = without(_sums(table, reports, groups), t("Rows of totals were skipped: {lines}."))
    keys = table[[*groups, *filter(None, [period])]].apply(without_gaps)
    table = without(
        keys.isna().any(axis=1), t("Rows with no group or period were skipped: {lines}.")
    )
    with located(file):
        rows = pd.DataFrame({"amount": _amounts(table[amount], settings), "period": ""})
        grain, filtered = None, {theirs: table[ours] for ours, theirs in groups.items()}
        if period and len(table):
            grain, rows["period"] = periods_in(table[period], study.content.reports.date_order)
            filtered[column_in(reports, YEAR) or YEAR] = rows["period"].dt.year.astype("str")
        # A filter on the reports must narrow their exposure too.
        for name, test in study.content.reports.where.items():
            cells, same = filtered.get(find_column(reports, name)), column_in(table, name)
            if (cells := table[same] if cells is None and same else cells) is not None:
                passed = apply_test(test, cells, settings.decimal).passed.fillna(False)
                rows = rows[passed[rows.index].astype(bool)]
                notes.append(
                    t("The filter on “{column}” was applied to the exposure too.", column=name)
                )
        if (table := table.loc[rows.index]).empty:
            raise HandrailError(
                "No row of exposure is left.",
                "Check `period` and `group` under `rates`, and `where`.",
            )
    rows["group"], rows["name"] = group_keys(table, groups), group_names(table, groups)
    # Masking knows only the people in the reports.
    if any(is_personal(table[name]) for name in groups):
        rows["name"] = [t("line {number}", number=line) for line in table.index]
    if (again := table.duplicated()).any() and (period or groups):
        lines = lines_named(table.index[again].tolist())
        notes.append(t("Rows that repeat an earlier one were added up too: {lines}.", lines=lines))
    return ExposureTable(rows, grain, tuple(groups.values()), tuple(notes))


def group_keys(table: pd.DataFrame, columns: Iterable[str]) -> pd.Series:
    """The same for 1134, 1134.0, 01134 and 1,134, and for any letter case or spacing."""

    def key(cell: str) -> str:
        word = folded(cell)
        word = as_code(re.sub("[, '’]", "", word) if _GROUPED_DIGITS.fullmatch(word) else word)
        return word.lstrip("0") or "0" if word.isdecimal() else word

    cells = [without_gaps(table[name]) for name in columns]
    return _joined(
        table, [one.map({x: key(x) for x in one.dropna().unique()}) for one in cells], "\n"
    )


def group_names(table: pd.DataFrame, columns: Iterable[str]) -> pd.Series:
    return _joined(table, [table[name].str.strip() for name in columns], _JOINT)


def _joined(table: pd.DataFrame, parts: list[pd.Series], joint: str) -> pd.Series:
    first, *others = [one.astype("str") for one in parts] or [pd.Series("", table.index)]
    for other in others:
        first = first + joint + other
    return first


def periods_in(cells: pd.Series, order: Order | None) -> tuple[str, pd.Series]:
    """Years, quarters or months, by how they are written or else by how far apart they lie."""
    typed = {cell: folded(cell) for cell in cells.unique()}
    years = {cell: _YEAR.fullmatch(word) for cell, word in typed.items()}
    quarters = {cell: _first_month(word) for cell, word in typed.items()}
    plain = {
        cell: year[1] + year[2] if (year := years[cell]) else quarters[cell] or cell
        for cell in typed
    }
    kinds = cells.map(
        {x: "year" if years[x] else "quarter" if quarters[x] else "month" for x in typed}
    )
    dates = parse_dates(cells.map(plain), order)
    if len(other := kinds[kinds != (grain := kinds.iloc[0])]):
        raise HandrailError(
            msg(
                ("{cell!r} is another kind of period than {first!r}."),
                cell=cells[other.index[0]],
                first=cells.iloc[0],
            ),
            ("Give all rows by year, all by quarter or all by month."),
            place=line_place(cells, other.index[0]),
        )
    if grain == "month" and len(steps := np.diff(np.unique(12 * dates.dt.year + dates.dt.month))):
        grain = "month" if (steps % 3).any() else "quarter" if (steps % 12).any() else "year"
        # Otherwise April to March could be taken for January to December.
        length = 12 if grain == "year" else 3
        if grain != "month" and dates.dt.month.iloc[0] % length > 1:
            raise HandrailError(
                msg(
                    ("{cell!r} neither begins nor ends a calendar {grain}."),
                    cell=cells.iloc[0],
                    grain=msg(grain),
                ),
                ("Write the periods like 2021 or 2021 Q3, or give a row for each month."),
                place=line_place(cells, cells.index[0]),
            )
    return grain, dates.dt.to_period(GRAINS[grain])


def _first_month(word: str) -> str | None:
    """Of a quarter such as 2021 Q3, Q3/2021 or 2021年第三季度."""
    quarter = _QUARTER.search(word)
    if not quarter or not (year := re.fullmatch(r"\W*(\d{4})年?\W*", _QUARTER.sub("", word, 1))):
        return None
    return f"{year[1]}-{3 * ('1234一二三四'.index(quarter[1] or quarter[2]) % 4) + 1:02}"


def _paired(table: pd.DataFrame, reports: pd.DataFrame, ours: str, theirs: str) -> tuple[str, str]:
    """The table's column and the reports', in whichever order they were named."""
    if not column_in(table, ours) and column_in(table, theirs):
        ours, theirs = theirs, ours
    return find_column(table, ours), find_column(reports, theirs)


def _sums(table: pd.DataFrame, reports: pd.DataFrame, groups: dict[str, str]) -> pd.Series:
    """The rows that add up others. A firm that is called Total has reports under that name."""
    found = pd.Series(False, table.index)
    for name, cells in table.items():
        real = (
            set(map(folded, reports[groups[name]].dropna().unique())) if name in groups else set()
        )
        words = _TOTALS - real
        marked = cells.isin([cell for cell in cells.dropna().unique() if folded(cell) in words])
        found |= marked & (not marked.all())
    return found


def _amounts(cells: pd.Series, settings: Rates) -> pd.Series:
    try:
        amounts = numbers_in(cells, settings.decimal)
    except HandrailError as error:
        if error.remedy == msg(GIVE_DECIMAL_MARK):
            error.remedy = msg(
                'Give `decimal: "."` or `","` under `rates`, or write the numbers without '
                "thousands separators."
            )
        raise
    if len(negative := cells[amounts < 0]):
        raise HandrailError(
            msg(
                ("{cell!r} is negative, which {name!r} cannot be."),
                cell=negative.iloc[0].strip(),
                name=cells.name,
            ),
            ("Mend the amount, or take a correction off the row that it corrects."),
            place=line_place(cells, negative.index[0]),
        )
    return amounts
