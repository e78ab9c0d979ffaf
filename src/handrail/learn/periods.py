"""Periods as whole numbers that rise by one from each period to the next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.arrays import Ints
from handrail.model.cases import cell_labels
from handrail.model.errors import HandrailError, check_choice, on_line
from handrail.model.language import msg

UNITS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)"
_SPELLINGS = (
    ("quarter", rf"{_YEAR}[-/ ]*q(?P<part>[1-4])"),
    ("quarter", rf"q(?P<part>[1-4])[-/ ]*{_YEAR}"),
    ("quarter", rf"{_YEAR}年第?(?P<part>[1-4])季度?"),
    ("month", rf"{_YEAR}(?:[-/m年]|(?=\d\d$))(?P<part>0?[1-9]|1[0-2])月?"),
    ("day", rf"{_YEAR}-?(?P<part>\d\d)-?(?P<day>\d\d)"),
    ("period", r"-?\d{1,9}"),
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DIGITS = str.maketrans("一二三四", "1234")


class UnknownPeriod(HandrailError):
    """A cell is in none of the spellings of a period."""


@dataclass(frozen=True, eq=False)
class Periods:
    numbers: Ints
    unit: str
    """One of UNITS, or "period" for plain whole numbers."""

    def label(self, number: int) -> str:
        if self.unit == "period":
            return str(number)
        return str(pd.Period(ordinal=int(number), freq=UNITS[self.unit]))

    def last_in(self, text: str) -> int:
        """The last period within a year, quarter or month, or the period that is named."""
        unit, value = _read(text)
        if self.unit == unit == "period":
            return int(value)
        if self.unit != "period" and (unit not in ("", "period") or re.fullmatch(_YEAR, value)):
            return int(pd.Period(value, UNITS.get(unit, "Y")).asfreq(UNITS[self.unit]).ordinal)
        example = self.label(self.numbers.min()).split("/")[-1]
        raise HandrailError(
            msg("{text!r} is not a period of this table.", text=text),
            msg("Write it like {example}.", example=example),
        )


def read_periods(columns: Sequence[pd.Series], every: str | None = None) -> Periods:
    """From whole numbers, dates, 2013Q1 or 2013-01, or from years and their quarters or months."""
    if every is not None:
        check_choice("period", every, UNITS)
    if len(columns) not in (1, 2):
        raise HandrailError("A period takes one column or two.", "Give the year's column first.")
    cells = columns[0] if len(columns) == 1 else _joined(columns[0], columns[1], every)
    if isinstance(cells.dtype, pd.PeriodDtype):
        cells = cells.dt.start_time
    if cells.dtype.kind == "M":
        cells = cells.dt.strftime("%Y-%m-%d")
    codes, labels = filled_labels(cells)
    units, values = zip(*map(_read, labels), strict=True)
    if odd := [at for at, unit in enumerate(units) if not unit or unit != units[0]]:
        raise UnknownPeriod(
            msg(
                "{label!r} is not a period, or is written another way than the others.",
                label=labels[odd[0]],
            ),
            "Write every period alike: 7, 2013Q1, 2013-01 or 2013-01-31.",
            place=msg(
                "line {line}, column {name!r}",
                line=cells.index[codes == odd[0]][0],
                name=cells.name,
            ),
        )
    if units[0] == "period":
        return Periods(np.array(values, dtype=np.int64)[codes], "period")
    found = pd.PeriodIndex(list(values), freq=UNITS[units[0]])
    unit = every or (units[0] if units[0] == "quarter" else _spacing(found.start_time))
    return Periods(np.array([one.ordinal for one in found.asfreq(UNITS[unit])])[codes], unit)


def filled_labels(cells: pd.Series) -> tuple[NDArray[np.int32], tuple[str, ...]]:
    codes, labels = cell_labels(cells.astype(object) if cells.dtype == "category" else cells)
    if (codes < 0).any():
        raise HandrailError(
            msg("Column {name!r} is blank here.", name=cells.name),
            "Give every row its site and its period.",
            place=on_line(cells.index[codes < 0][0]),
        )
    return codes, labels


def _plain(text: str) -> str:
    return normalize("NFKC", text).strip().casefold().translate(_DIGITS)


def _read(text: str) -> tuple[str, str]:
    """The unit, or "" if there is none, and the period as pandas spells it."""
    for unit, spelling in _SPELLINGS:
        if found := re.fullmatch(spelling, _plain(text)):
            value = ("Q" if unit == "quarter" else "-").join(
                found[key] for key in ("year", "part", "day") if key in found.groupdict()
            )
            if unit != "day" or pd.notna(pd.to_datetime(value, format="%Y-%m-%d", errors="coerce")):
                return unit, value or found[0]
    return "", text


def _joined(years: pd.Series, parts: pd.Series, every: str | None) -> pd.Series:
    (year_codes, year_labels), (codes, labels) = filled_labels(years), filled_labels(parts)
    words = [_plain(label) for label in labels]
    hints = " ".join([_plain(str(parts.name)), *words])
    numbers = [
        str(_MONTHS.index(word[:3]) + 1) if word[:3] in _MONTHS else word.strip("q第季度月 ")
        for word in words
    ]
    quarterly = bool(re.search(r"quart|\bq(tr|\d|\b)|季", hints))
    monthly = re.search("|".join(["mon", "月", *_MONTHS]), hints)
    if not (quarterly or monthly or every in ("quarter", "month")):
        raise HandrailError(
            msg("Column {name!r} could hold quarters or months.", name=parts.name),
            "Set `every` to quarter or month.",
        )
    mark = "Q" if quarterly or (not monthly and every == "quarter") else "-"
    spelt = np.array([[f"{y.strip()}{mark}{n}" for n in numbers] for y in year_labels], object)
    return pd.Series(spelt[year_codes, codes], years.index, name=f"{years.name}, {parts.name}")


def _spacing(dates: pd.DatetimeIndex) -> str:
    """The longest unit in which the dates are evenly placed."""
    if dates.day.nunique() == 1 or dates.is_month_end.all():
        quarterly = (dates.month % 3).nunique() == 1
        return "year" if dates.month.nunique() == 1 else "quarter" if quarterly else "month"
    if dates.day_of_week.nunique() == 1:
        return "week"
    if dates.sort_values().to_series().diff().median() > pd.Timedelta(days=1):
        raise HandrailError(
            "The dates are unevenly spaced, so the length of a period is open.",
            "Set `every` to day, week, month, quarter or year.",
        )
    return "day"
