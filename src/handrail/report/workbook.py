"""A report's tables, and the coded quotes, as an Excel workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache
from io import BytesIO
from itertools import groupby, islice, zip_longest
from operator import itemgetter
from typing import Any

import xlsxwriter

from handrail.model.language import t
from handrail.model.wording import sentences, visible
from handrail.report.content import Cell, Report, Table
from handrail.report.evidence import actor_name, level_name
from handrail.report.style import text_width
from handrail.study.coding.quote_file import QuoteFile

# More quotes make a workbook slow to write and to open. It then holds the first of each factor.
MOST_QUOTES, FIRST_QUOTES = 50_000, 500
# Excel's cell holds 32,767 UTF-16 units, and a sign takes up to two.
CELL_SIGNS = 16_383
_HEAD_ROW = 2
_FIGURE = r"[+\-−]?(?:0|[1-9]\d{0,2}(?:,\d{3}){1,4}|[1-9]\d{0,14})(?:\.\d+)?(?:e[+\-−]?\d{1,3})?%?"
_NUMBER = re.compile(_FIGURE, re.ASCII)
_INTERVAL = re.compile(rf"({_FIGURE}|∞) ?(?:–|to|至|～|~) ?({_FIGURE}|∞)", re.ASCII)


@dataclass(frozen=True)
class Number:
    value: float
    format: str


Value = str | Number


@dataclass(frozen=True)
class Worksheet:
    name: str
    """Never the user's text, which could break Excel's rules for sheet names."""
    title: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]


def _value(text: str) -> Value:
    """A number with the format that shows it as the report does, or else the text."""
    if not _NUMBER.fullmatch(text):
        return text
    digits = text.replace("−", "-").replace(",", "").removesuffix("%")
    mantissa, _, exponent = digits.partition("e")
    places = len(mantissa.partition(".")[2])
    form = ("#,##0" if "," in text else "0") + ("." + "0" * places if places else "")
    share = text.endswith("%")
    form += "E+00" if exponent else "%" if share else ""
    return Number(float(Decimal(digits) / (100 if share else 1)), form)


def _ends(aside: str) -> tuple[Value, Value] | None:
    if not (found := _INTERVAL.fullmatch(aside)):
        return None
    low, high = found.groups()
    return _value(low.removesuffix("%") + "%" if high.endswith("%") else low), _value(high)


def _split(name: str, cells: Sequence[Cell], names_rows: bool) -> Iterator[tuple[str, list[Value]]]:
    """One column of the report as its values, their intervals' ends and their other asides."""
    yield name, [cell.text if names_rows else _value(cell.text) for cell in cells]
    ends = [None if names_rows else _ends(cell.aside) for cell in cells]
    if any(ends):
        yield t("{column}: lower limit", column=name), [one[0] if one else "" for one in ends]
        yield t("{column}: upper limit", column=name), [one[1] if one else "" for one in ends]
    asides: list[Value] = ["" if one else cell.aside for cell, one in zip(cells, ends, strict=True)]
    if any(asides):
        yield t("{column}: remark", column=name) if name else t("Remark"), asides


def _table_sheet(number: int, table: Table) -> Worksheet:
    columns = [
        part
        for at, name in enumerate(table.columns)
        for part in _split(name, [row.cell(at) for row in table.rows], names_rows=at == 0)
    ]
    if any(row.note for row in table.rows):
        columns.append((t("Remark"), [row.note for row in table.rows]))
    names, values = zip(*columns, strict=True)
    rows = list(zip(*values, strict=True))
    return Worksheet(t("Table {number}", number=number), table.title, table.caption, names, rows)


def _continued(row: Sequence[Value]) -> Iterable[Sequence[Value]]:
    """The row, and below it the rest of any text that is too long for a cell."""
    pieces: list[Sequence[Value]] = [
        [cell[at : at + CELL_SIGNS] for at in range(0, len(cell), CELL_SIGNS)] or [""]
        if isinstance(cell, str)
        else [cell]
        for cell in row
    ]
    return zip_longest(*pieces, fillvalue="")


def _quote_sheets(quotes: QuoteFile) -> Iterator[Worksheet]:
    columns = [t("Report"), t("Factor"), t("Basis"), t("Column"), t("Marked words"), t("Passage")]
    columns += [t("Section"), t("Level of cause"), t("Actor")]
    if quotes:
        caption = t("Every coded quote. The column is blank where the quote is from the text.")
        rows, note = _quote_rows(quotes)
        named = [
            (*row[:2], t(row[2]), *row[3:-2], level_name(row[-2]), actor_name(row[-1]))
            for row in rows
        ]
        yield Worksheet(t("Quotes"), t("Coded quotes"), note or caption, columns, named)
    if quotes.denials:
        rows, note = _quote_rows(quotes.denials)
        caption = sentences(t("These words say that the factor was absent."), note)
        columns = [columns[0], t("Factor ruled out"), *columns[4:7]]
        rows = [(*row[:2], *row[4:7]) for row in rows]
        yield Worksheet(t("Ruled out"), t("Quotes that rule a factor out"), caption, columns, rows)


def _quote_rows(quotes: QuoteFile) -> tuple[list[tuple[str, ...]], str | None]:
    """With a note if they are too many to give all."""
    if len(quotes) <= MOST_QUOTES:
        return list(quotes.with_words()), None
    note = t(
        "The first {shown:,} quotes of each factor. quotes.csv has all {total:,}.",
        shown=FIRST_QUOTES,
        total=len(quotes),
    )
    by_factor = groupby(quotes.with_words(), key=itemgetter(1))
    return [row for _, own in by_factor for row in islice(own, FIRST_QUOTES)], note


def render_workbook(
    report: Report, quotes: QuoteFile | None = None, more: Iterable[Worksheet] = ()
) -> bytes:
    sheets = [_table_sheet(number, one) for number, one in enumerate(report.every(Table), 1)]
    sheets += more
    sheets += [] if quotes is None else _quote_sheets(quotes)
    listed = [(one.name, one.title) for one in sheets]
    caption = t("The report's tables are rounded as they are there; results.json has every digit.")
    contents = Worksheet(t("Contents"), report.title, caption, [t("Sheet"), t("Title")], listed)

    return workbook_of(sheets, contents)


def workbook_of(sheets: Sequence[Worksheet], contents: Worksheet | None = None) -> bytes:
    """`contents` comes first, and has a row for each sheet, which links to it."""
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # The same bytes from every run.
        look = cache(lambda **settings: book.add_format({"valign": "top", **settings}))
        first, *_ = [_add_sheet(book, one, look) for one in [contents, *sheets] if one]
        for row, one in enumerate(sheets if contents else (), _HEAD_ROW + 1):
            first.write_url(row, 0, f"internal:'{one.name}'!A1", string=one.name)
    return file.getvalue()


def _add_sheet(book: Any, sheet: Worksheet, look: Any) -> Any:
    page = book.add_worksheet(sheet.name)

    def put(row: int, column: int, value: Value, **style: object) -> None:
        if isinstance(value, Number):
            page.write_number(row, column, value.value, look(num_format=value.format))
        elif value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take this string for its own XML.
            page.write_rich_string(row, column, "<", look(), visible(value[1:]), look(**style))
        elif value:
            page.write_string(row, column, visible(value), look(**style))

    put(0, 0, sheet.title, bold=True, font_size=13)
    put(1, 0, sheet.caption, font_color="#5b6672")
    sides = []
    for at, name in enumerate(sheet.columns):
        sample = [row[at] for row in sheet.rows[:200]]
        sides.append("right" if any(isinstance(one, Number) for one in sample) else "left")
        widest = max((text_width(one[:200]) for one in sample if isinstance(one, str)), default=0)
        page.set_column_pixels(at, at, int(min(max(widest * 1.1 + 16, 120), 520)))
        put(_HEAD_ROW, at, name or " ", bold=True, top=1, bottom=1, text_wrap=True, align=sides[at])
    lines = (line for row in sheet.rows for line in _continued(row))
    for number, line in enumerate(lines, _HEAD_ROW + 1):
        for at, value in enumerate(line):
            put(number, at, value, text_wrap=True, align=sides[at])
    page.freeze_panes(_HEAD_ROW + 1, 0)
    return page
