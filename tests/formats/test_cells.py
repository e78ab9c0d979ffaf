import pandas as pd
import pytest

from handrail.formats.cells import AmbiguousDates, parse_dates, parse_numbers, parse_years
from handrail.model.errors import HandrailError


def column(*cells):
    return pd.Series(cells, index=range(2, len(cells) + 2), name="c", dtype="str")


@pytest.mark.parametrize(
    "text",
    [
        *("2023-12-05", "2023/12/5", "2023年12月5日", "２０２３．１２．０５", "20231205", "45265"),
        *("5 Dec 2023", "05-Dec-23", "Tuesday, December 5th, 2023", "05DEC2023", "Dec. 5, 2023"),
    ],
)
def test_spellings_of_a_day(text):
    dates = parse_dates(column(text, None))
    assert dates[2] == pd.Timestamp(2023, 12, 5)
    assert dates[3] is pd.NaT


@pytest.mark.parametrize(
    "text",
    [
        "2023-12-05T14:30:00Z",
        "2023-12-05 14:30:00.0+08:00",
        "5 Dec 2023 2:30 PM",
        "2023年12月5日14时30分",
    ],
)
def test_times(text):
    assert parse_dates(column(text))[2] == pd.Timestamp(2023, 12, 5, 14, 30)


def test_the_column_settles_day_and_month():
    assert parse_dates(column("01/02/2024", "25/02/2024"))[2].month == 2
    assert parse_dates(column("01/02/2024", "02/25/2024"))[2].month == 1
    assert parse_dates(column("01/02/2024"), "dmy")[2].month == 2
    with pytest.raises(AmbiguousDates, match="line 3, column 'c': '01/02/2024'"):
        parse_dates(column("01/01/2024", "01/02/2024"))
    with pytest.raises(HandrailError, match=r"line 3.*another way.*line 2"):
        parse_dates(column("25/02/2024", "02/25/2024"))


def test_short_years():
    with pytest.raises(AmbiguousDates, match="2021-02-25 or 2025-02-21"):
        parse_dates(column("25/02/21"))
    assert parse_years(column("01/02/23", "25/02/98")).tolist() == [2023, 1998]
    assert parse_dates(column("23/02/01"), "ymd")[2] == pd.Timestamp(2023, 2, 1)
    assert parse_dates(column("99/02/01", "03/02/01"))[3].year == 2003


@pytest.mark.parametrize("text", ["soon", "2023-02-30", "12", "5 Dec"])
def test_unreadable_dates(text):
    with pytest.raises(HandrailError, match=f"line 3, column 'c': '{text}' is not a date"):
        parse_dates(column("2023", text))


def test_years_need_no_order():
    years = parse_years(column("01/02/2024", "25/02/2023", "02/25/2022", "2019", None))
    assert years.tolist() == [2024, 2023, 2022, 2019, pd.NA]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.234", "1,5"], [1234, 1.5]),
        (["1.234", "1.5"], [1.234, 1.5]),
        (["1,234.5", "−２", "1e3", "0.125"], [1234.5, -2, 1000, 0.125]),
        (["1\u00a0234,5", "1'000"], [1234.5, 1000]),
    ],
)
def test_numbers(cells, numbers):
    assert parse_numbers(column(*cells)).tolist() == numbers


@pytest.mark.parametrize("cells", [["7", "1,234"], ["1.5", "1,5"], ["1", "nan"], ["1", "3 m"]])
def test_doubtful_numbers_name_their_line(cells):
    with pytest.raises(HandrailError, match="line 3, column 'c'"):
        parse_numbers(column(*cells))


def test_a_given_decimal_mark_settles_it():
    assert parse_numbers(column("1,234", None), ",").fillna(0).tolist() == [1.234, 0]
