"""Dates and numbers from columns of text. The whole column decides an ambiguous cell's format."""

import re
from datetime import datetime, timedelta
from math import isfinite
from typing import Literal
from unicodedata import normalize

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.formats.several_sheets import line_place
from handrail.model.errors import HandrailError
from handrail.model.language import msg

Order = Literal["dmy", "mdy", "ymd"]

_ORDERS = ("dmy", "mdy", "ymd")
_ROUND_DAYS = {1, 15, 28, 29, 30, 31}
GIVE_DECIMAL_MARK = "Give the decimal mark, or write the numbers without thousands separators."
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, 9)
}
_TIME = re.compile(
    r"(凌晨|[清早]晨|早上?|[上中下]午|傍晚|晚[上间]?|夜[里间]?)?\s*(?<!\d)(\d{1,2})"
    r"(?:\s?:\s?(?=\d\d)|[时点]钟?)(\d{1,2})?分?(?::?(\d\d)(?:[.,]\d+)?秒?)?"
    r"\s*(?:([ap])\.?m\b\.?)?\s*(?:z|utc|gmt)?(?:\s*[+-]\d\d:?\d\d$)?"
)
_FILLER = re.compile(
    r"\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|of|at)\b|(?<=\d)(?:st|nd|rd|th|t)\b"
    r"|凌晨|[清早]晨|[早中晚夜白]班|[上中下]午|傍晚|[早晚]上?|夜[里间]?"
)
_ROUGHLY = re.compile("(?:星期|周)[一二三四五六日天1-7]|大?约|许|左右|前后|[多整]$")
_DIGITS = {
    **{numeral: str(digit) for digit, numeral in enumerate("〇一二三四五六七八九")},
    **{"零": "0", "○": "0", "o": "0", "两": "2", "元": "1"},
}
_MOST_STRAYS = 0.2
_EXCEL_EPOCH = datetime(1899, 12, 30)
_LAST_SHORT_YEAR = 68  # as in POSIX: 68 is 2068, and 69 is 1969


class AmbiguousDates(HandrailError):
    """Nothing in a column shows which part of its dates is the day and which the month."""


class _DistinctCells:
    """The distinct texts of a column, so that each is parsed once."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column
        self.codes, values = pd.factorize(column)
        self.typed = [str(value) for value in values]
        self.texts = [normalize("NFKC", text).strip().lower() for text in self.typed]

    def place(self, index: int) -> str:
        line = self.column.index[int(np.argmax(self.codes == index))]
        return msg(
            "{line}, column {name!r}", line=line_place(self.column, line), name=self.column.name
        )

    def blank_if_few(self, unreadable: list[bool]) -> None:
        """Treat the unreadable texts as blanks, if few rows have them."""
        rows = np.bincount(self.codes[self.codes >= 0]) * np.array(list(map(bool, self.texts)))
        if rows[np.array(unreadable, bool)].sum() <= _MOST_STRAYS * rows.sum():
            self.texts = [
                "" if no else text for text, no in zip(self.texts, unreadable, strict=True)
            ]

    def settle(self, readings: list[dict[str, object]], what: str, remedy: str) -> list[str]:
        """The conventions under which every cell can be read, given each cell's readings."""
        possible: list[str] | None = None
        narrowed_by = 0
        for index, reading in enumerate(readings):
            if not self.texts[index]:
                continue
            kept = [way for way in possible or reading if way in reading]
            if not kept:
                cause = msg("{cell!r} is not {what}.", cell=self.typed[index][:80], what=what)
                if reading:
                    other, place = (self.typed[narrowed_by], self.place(narrowed_by))
                    cause = msg(
                        "{cell!r} is written another way than {other!r} on {place}.",
                        cell=self.typed[index][:80],
                        other=other,
                        place=place,
                    )
                raise HandrailError(cause, remedy, place=self.place(index))
            if kept != possible:
                possible, narrowed_by = kept, index
        return possible or []

    def spread(self, values: NDArray[np.generic]) -> pd.Series:
        """A value for each row, from one for each distinct text and a last one for blanks."""
        return pd.Series(values[self.codes], index=self.column.index, name=self.column.name)


def _first_in_doubt(readings: list[dict[str, object]], ways: list[str]) -> int | None:
    doubts = (i for i, each in enumerate(readings) if len({each.get(way) for way in ways}) > 1)
    return next(doubts, None)


def parse_dates(
    column: pd.Series, order: Order | None = None, *, strays: bool = False
) -> pd.Series:
    """Dates as datetime64, NaT for blanks. A bare year or month stands for its first day.

    Times stay as the clock showed them; a time zone is ignored. With `strays`, cells that are no
    dates are NaT too, if they are at most a fifth of the filled cells.
    """
    return _dates(column, order, strays, years_only=False)


def parse_years(
    column: pd.Series, order: Order | None = None, *, strays: bool = False
) -> pd.Series:
    """The year of each date, as Int64. Day and month may be in either order."""
    years: pd.Series = _dates(column, order, strays, years_only=True).dt.year
    return years.astype("Int64")


def _dates(column: pd.Series, order: Order | None, strays: bool, *, years_only: bool) -> pd.Series:
    if order not in (None, *_ORDERS):
        raise HandrailError(
            msg("{order!r} is not an order of dates.", order=order), "Use dmy, mdy or ymd."
        )
    cells = _DistinctCells(column)
    dates = [_date_readings(text) for text in cells.texts]
    orders = (order,) if order else _plausible_orders(dates)
    if orders != _ORDERS:
        dates = [{way: each[way] for way in orders if way in each} for each in dates]
    if strays:
        cells.blank_if_few([not each for each in dates])
    readings: list[dict[str, object]] = []
    for found in dates:
        if years_only:
            found = {way: datetime(date.year, 1, 1) for way, date in found.items()}
            if year := found.get("dmy") or found.get("mdy"):
                found.update(dmy=year, mdy=year)
        readings.append(dict(found))
    what = msg("a date in the order {order}", order=order) if order else msg("a date")
    ways = cells.settle(readings, what, "Write it like 2023-12-05, or leave it blank.")
    if (index := _first_in_doubt(readings, ways)) is not None:
        raise AmbiguousDates(
            msg(
                "{typed!r} could be {either}, and no other date settles it.",
                typed=cells.typed[index],
                either=_either(dates, index, ways),
            ),
            "Give the order of day, month and year: dmy, mdy or ymd.",
            place=cells.place(index),
        )
    values = [reading[ways[0]] if reading else None for reading in readings]
    return cells.spread(np.array([*values, None], dtype="datetime64[s]"))


def _ends(dates: list[dict[str, datetime]]) -> tuple[set[int], set[int]]:
    """The first and the last numbers of those dates that may have their year at either end."""
    doubtful = [one["ymd"] for one in dates if "ymd" in one and one.get("dmy") != one["ymd"]]
    return {date.year % 100 for date in doubtful}, {date.day for date in doubtful}


def _plausible_orders(dates: list[dict[str, datetime]]) -> tuple[str, ...]:
    """In dates like 25/02/21, the end that keeps to a few values in a long column is the year."""
    first, last = _ends(dates)
    for days, years, orders in (first, last, ("dmy", "mdy")), (last, first, ("ymd",)):
        # Monthly records keep to the first, the middle or the end of the month.
        if len(days) > max(12, 2 * len(years)) and max(days) <= 31 and years - _ROUND_DAYS:
            return orders
    return _ORDERS


def _either(dates: list[dict[str, datetime]], index: int, ways: list[str]) -> str:
    """One date's possible readings, in words. Year first is rare, so is listed only if likely."""
    found = {way: date for way, date in dates[index].items() if way in ways}
    first, last = _ends(dates)
    if len({found[way] for way in found if way != "ymd"}) > 1 and len(first) >= len(last):
        found.pop("ymd", None)
    months = _MONTH_NAMES.title().split()
    return msg(" or ").join(
        dict.fromkeys(
            msg(
                "{day} {month} {year}", day=one.day, month=msg(months[one.month - 1]), year=one.year
            )
            for one in found.values()
        )
    )


def _plain_chinese(text: str) -> str:
    """With digits for numerals, and without "about" or the spaces that PDF files leave."""
    # Without 日 after the day, the space between the day and the hour must stay.
    gaps = r"\s+" if re.search("年.*月.*[日号]", text, re.S) else r"(?<!\d)\s+|\s+(?![\s\d])"
    text = _ROUGHLY.sub("", re.sub(gaps, "", text)).replace("廿", "二十").replace("卅", "三十")
    text = re.sub("(?<=[时点])半", "30", text).translate(str.maketrans(_DIGITS))
    return re.sub(r"([1-5]?)十(\d?)", lambda tens: (tens[1] or "1") + (tens[2] or "0"), text)


def _on_24_hours(hour: int, half: str) -> int:
    if half in ("a", "凌晨"):
        return hour % 12
    if half in ("p", "下午", "傍晚") or (half == "中午" and hour < 3):
        return hour % 12 + 12
    return hour + 12 * (half[0] in "晚夜" and 5 <= hour < 12)


def _date_readings(text: str) -> dict[str, datetime]:
    """The date under each order that gives one. An unambiguous spelling fits every order."""
    clock = timedelta()
    if not text.isascii() and re.search("[\u4e00-\u9fff]", text):
        text = _plain_chinese(text)
    if time := _TIME.search(text):
        hour, minute, second = (int(part or 0) for part in time.group(2, 3, 4))
        if hour > 24 or minute > 59 or second > 60:
            return {}
        if half := time[1] or time[5]:
            hour = _on_24_hours(hour, half)
        clock = timedelta(hours=hour, minutes=minute, seconds=second)
        text = f"{text[: time.start()]} {text[time.end() :]}"
    text = _FILLER.sub(" ", text).strip()
    if re.fullmatch(r"[1-6]\d{4}(\.\d+)?", text):
        serial = _EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86400))
        return dict.fromkeys(_ORDERS, serial)
    readings = {}
    for way, (year, month, day) in _date_parts(text).items():
        if len(year) == 2:
            year = ("20" if int(year) <= _LAST_SHORT_YEAR else "19") + year
        if len(year) == 4 and "1600" < year < "2200" and len(month) < 3 and len(day) < 3:
            try:
                readings[way] = datetime(int(year), int(month), int(day)) + clock
            except ValueError:
                continue
    return readings


def _date_parts(text: str) -> dict[str, tuple[str, str, str]]:
    """Year, month and day as written, under each order."""

    def sure(year: str, month: str = "1", day: str = "1") -> dict[str, tuple[str, str, str]]:
        return dict.fromkeys(_ORDERS, (year, month, day))

    compact = re.fullmatch(r"((?:1[89]|2[01])\d\d)(?:(0\d|1[0-2])(\d\d)?)?(?:\.0)?", text)
    if compact:
        return sure(*filter(None, compact.groups()))
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:2]} {text[2:4]} {text[4:]}"
    tokens = re.findall(r"\d+|[^\d\s.,/'()年月日号-]+", text)
    parts = [token for token in tokens if token.isdecimal()]
    words = [token for token in tokens if not token.isdecimal()]
    if words:
        if len(words) > 1 or words[0] not in _MONTHS or len(parts) not in (1, 2):
            return {}
        month = str(_MONTHS[words[0]])
        if len(parts) == 1:
            return sure(parts[0], month) if len(parts[0]) == 4 else {}
        day, year = parts[::-1] if len(parts[0]) == 4 else parts
        return sure(year, month, day)
    if not 1 <= len(parts) <= 3:
        return {}
    if len(parts[0]) == 4 or "年" in text:
        return sure(*parts)
    if len(parts) == 3:
        a, b, c = parts
        return {"dmy": (c, b, a), "mdy": (c, a, b), "ymd": (a, b, c)}
    return sure(parts[1], parts[0]) if len(parts) == 2 and len(parts[1]) == 4 else {}


def _number_pattern(point: str, comma: str) -> re.Pattern[str]:
    # Groups of two are the Indian way: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:[{comma} '’]\d{{3}})+|[1-9]\d?(?:[{comma}]\d\d)+[{comma}]\d{{3}}"
    return re.compile(rf"[-+]?(?:(?:\d+|{grouped})(?:[{point}]\d*)?|[{point}]\d+)(?:e[-+]?\d+)?")


_NUMBERS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def parse_numbers(column: pd.Series, decimal: Literal[".", ","] | None = None) -> pd.Series:
    """Numbers as floats, NaN for blanks.

    The decimal mark is the one under which the whole column can be read. A column that both
    marks read differently, such as 1,234 alone, is an error.
    """
    if column.dtype.kind in "iuf":
        return column.astype(float)
    if decimal not in (None, ".", ","):
        raise HandrailError(
            msg("{decimal!r} is not a decimal mark.", decimal=decimal), "Use '.' or ','."
        )
    cells = _DistinctCells(column)
    readings = [_number_readings(text.replace("−", "-"), decimal or ".,") for text in cells.texts]
    ways = cells.settle(readings, msg("a number"), "Write it like 1234.5, or leave it blank.")
    if (index := _first_in_doubt(readings, ways)) is not None:
        either = msg(" or ").join(f"{readings[index][way]:g}" for way in ways)
        raise HandrailError(
            msg(
                "{typed!r} could be {either}, and no other number settles it.",
                typed=cells.typed[index],
                either=either,
            ),
            GIVE_DECIMAL_MARK,
            place=cells.place(index),
        )
    values = [reading[ways[0]] if reading else np.nan for reading in readings]
    return cells.spread(np.array([*values, np.nan], dtype=np.float64))


def _number_readings(text: str, marks: str) -> dict[str, object]:
    readings: dict[str, object] = {}
    for mark in marks:
        if _NUMBERS[mark].fullmatch(text):
            value = float(re.sub(rf"[^\de+{mark}-]", "", text).replace(mark, "."))
            if isfinite(value):
                readings[mark] = value
    return readings
