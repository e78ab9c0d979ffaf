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
    with pytest.raises(AmbiguousDates, match="25 February 2021 or 21 February 2025"):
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


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("2022 年8 月16 日0 时45 分", "00:45"),
        ("20 22年8\n月1 6日1\r\n4时4 5分许", "14:45"),
        ("2022年8月16日（星期二）下午约2点半左右", "14:30"),
        ("二〇二二年八月十六日二十三时零五分", "23:05"),
        ("二○二二年八月十六日", "00:00"),
        ("2022年8月16日晚8时许", "20:00"),
        ("2022年8月16日中午12时", "12:00"),
        ("2022年8月16日凌晨", "00:00"),
        ("2022年8月16 14：45", "14:45"),
        ("2022-08-16 9 时 5 分", "09:05"),
        ("2022-08-\n16", "00:00"),
    ],
)
def test_r8_chinese_dates(text, clock):
    assert parse_dates(column(text))[2] == pd.Timestamp(f"2022-08-16 {clock}")


@pytest.mark.parametrize("parse", [parse_dates, parse_years])
def test_r8_the_question_names_both_days(parse):
    with pytest.raises(AmbiguousDates, match="be 3 April 2021 or 4 March 2021, and"):
        parse(column("03/04/21", "05/06/21"))
    with pytest.raises(AmbiguousDates, match="or 3 April 2011, and"):
        parse(column("11/04/03", "11/05/06", "11/07/09"))


@pytest.mark.parametrize("spelling", ["%d/%m/%y", "%m/%d/%y", "%y-%m-%d"])
def test_a_long_column_shows_which_end_is_the_year(spelling):
    days = pd.date_range("2019-01-03", "2022-12-01", freq="11D")
    assert parse_dates(column(*days.strftime(spelling))).tolist() == days.tolist()


def test_first_days_of_months_are_not_taken_for_one_year():
    with pytest.raises(AmbiguousDates):
        parse_dates(column(*pd.date_range("2001", "2024", freq="MS").strftime("%y/%m/%d")))


@pytest.mark.parametrize("parse", [parse_dates, parse_years])
def test_r8_a_few_cells_that_are_no_dates(parse):
    cells = column("unknown", *["25/02/2024"] * 20, "不详", "31/02/2024", None)
    assert parse(cells, strays=True).isna().tolist() == [True, *[False] * 20, True, True, True]
    assert parse(column(None), strays=True).isna().all()
    with pytest.raises(HandrailError, match="'unknown' is not a date"):
        parse(cells)
    with pytest.raises(HandrailError, match="'TBD' is not a date"):
        parse(column("2024-02-25", "2024-02-26", *["TBD"] * 3), strays=True)
