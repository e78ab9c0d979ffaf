"""Rows of text as they stand in a file, and where their header is."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from functools import partial
from itertools import accumulate, islice, pairwise
from math import isnan
from statistics import mode
from typing import NamedTuple, TextIO

from handrail.model.errors import HandrailError, listed, on_line
from handrail.model.language import Phrase, msg, t
from handrail.model.limits import MAX_REPORT_BYTES, MAX_REPORTS, MAX_UNPACKED_BYTES

Row = Sequence[str]

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 30
# In characters. Besides a report's text, a line holds other cells, and escapes in JSON.
_LONGEST_LINE = 3 * MAX_REPORT_BYTES
_SHARED_CELLS = 200_000
_SUMS = {"total", "totals", "grand total", "subtotal", "sum", "合计", "总计", "小计"}
_REMARK = re.compile(
    r"(?:notes?|sources?|(?:prepared|printed|exported|checked|approved) (?:by|on)"
    r"|备?注|说明|(?:数据|资料)?来源|(?:制表|填表|填报|审核|单位负责)(?:人|日期|时间)?)\s*[:：]",
    re.I,
)
_FIGURE = re.compile(r"\s*[-+]?\d[\d\s.,:/T年月日-]*")


class MergedRange(NamedTuple):
    """Cells of a sheet that are merged. Lines count from 1, and columns from 0."""

    lines: range
    columns: range


@dataclass
class Grid:
    """The rows that hold something, the line each starts on, and what reading them assumed."""

    cells: list[str] = field(default_factory=list)
    """All rows in one flat list. A list for each row would take a fifth more memory."""
    widths: "array[int]" = field(default_factory=partial(array, "q"))
    lines: "array[int]" = field(default_factory=partial(array, "q"))
    notes: list[str] = field(default_factory=list)
    separator: str = ""
    merges: list[MergedRange] = field(default_factory=list)
    """Only for a workbook's sheet, whose rows all have the same width."""
    _recent: dict[str, str] = field(default_factory=dict)

    def add(self, row: Row, line: int) -> None:
        if any(map(str.strip, row)):
            if len(self._recent) > _SHARED_CELLS:
                self._recent.clear()
            self.cells += map(self._recent.setdefault, row, row)  # equal cells share one string
            self.widths.append(len(row))
            self.lines.append(line)
            if line > MAX_REPORTS:
                check_row_count(len(self.lines) - _MOST_TITLE_ROWS)

    def first_rows(self, count: int, skipping: int = 0) -> list[Row]:
        widths = self.widths[skipping : skipping + count]
        bounds = accumulate(widths, initial=sum(self.widths[:skipping]))
        return [self.cells[start:end] for start, end in pairwise(bounds)]

    def rows_on(self, lines: range) -> range:
        return range(bisect_left(self.lines, lines.start), bisect_left(self.lines, lines.stop))

    def last_row(self) -> Row:
        return self.cells[-self.widths[-1] :]

    def drop_first(self, count: int) -> None:
        del self.cells[: sum(self.widths[:count])], self.widths[:count], self.lines[:count]

    def drop_last(self) -> None:
        del self.cells[-self.widths.pop() :], self.lines[-1]


def lines_named(lines: Sequence[int]) -> str:
    numbers = listed(lines, quoting=False)
    return Phrase(
        lambda: t("line {numbers}" if len(lines) == 1 else "lines {numbers}", numbers=numbers)
    )


def check_filled_rows(rows: Iterable[Row]) -> None:
    """Refuse too many rows without keeping any."""
    counted = filter(None, map(bool, map(str.strip, map("".join, rows))))
    check_row_count(sum(islice(counted, MAX_REPORTS + _MOST_TITLE_ROWS + 1)) - _MOST_TITLE_ROWS)


def check_row_count(count: int) -> None:
    if count > MAX_REPORTS:
        raise HandrailError(
            msg(
                "The table has more than {max_reports:,} rows, which is the limit.",
                max_reports=MAX_REPORTS,
            ),
            "Split the file, for example by year.",
        )


def oversized_cell(place: str) -> HandrailError:
    return HandrailError(
        msg(
            "A cell holds more than {most:g} MB, which is the limit.",
            most=MAX_REPORT_BYTES / 1000000.0,
        ),
        "Split the report, or look for a quotation mark that is closed too late or never.",
        place=place,
    )


def lines_of(text: TextIO) -> Iterator[str]:
    """All lines, without a byte-order mark. An oversized line is refused before it is all read."""
    text.seek(0)
    for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), 1):
        if len(line) == _LONGEST_LINE:
            raise oversized_cell(on_line(number))
        yield line.removeprefix("\ufeff") if number == 1 else line


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise HandrailError(
            msg(
                "The file unpacks to more than {most:g} GB, which is the limit.",
                most=MAX_UNPACKED_BYTES / 1000000000.0,
            ),
            "Split it, or save it as a plain CSV file.",
        )


def cell_text(cell: object) -> str:
    """A stored value as a person would have typed it."""
    if cell is None or (isinstance(cell, float) and isnan(cell)):
        return ""
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"  # Excel shows 15 digits
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    if isinstance(cell, list):
        return "; ".join(map(cell_text, cell))
    if isinstance(cell, bytes):
        return cell.decode()
    return str(cell)


def filled(row: Row) -> list[str]:
    return [text for cell in row if (text := cell.strip())]


def _is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(cell) is not None


def _is_sentence(cell: str) -> bool:
    if "?" in cell or "？" in cell:
        return False  # surveys head their columns with questions
    return len(cell) > 100 or cell.endswith("。") or (cell.endswith(".") and cell.count(" ") > 1)


def could_be_names(row: Row) -> bool:
    """Whether a row could be a header: no sentences, and figures only as in 2019, 2020, 2021."""
    cells = filled(row)
    figures = [cell for cell in cells if _is_figure(cell)]
    if figures and (len(figures) < 2 or _is_figure(cells[0]) or figures != sorted(set(figures))):
        return False
    return all(map(str.isdecimal, figures)) and not any(map(_is_sentence, cells))


def find_header(rows: list[Row]) -> int:
    """The index of the header: the first row that is neither a title nor a row of group names."""
    skipped = _metadata_rows(rows[:SAMPLE_ROWS])
    return skipped + _first_names(rows[skipped : skipped + SAMPLE_ROWS])


def _metadata_rows(sample: list[Row]) -> int:
    """How many rows of another width, such as export details, stand above a clear header."""
    if not sample:
        return 0
    width = len(sample[-1]) if len(sample) < 5 else mode(map(len, reversed(sample)))
    start = next(index for index, row in enumerate(sample) if len(row) == width)
    names, body = sample[start], [row for row in sample[start + 1 :] if len(row) == width]
    if not 0 < start < _MOST_TITLE_ROWS or width < 2 or not body or not could_be_names(names):
        return 0
    if len(set(filled(names))) < width:
        return 0
    columns = list(zip(names, zip(*body, strict=True), strict=True))
    if any(name in cells for name, cells in columns):
        return 0
    unlike_names = (
        (all(map(_is_figure, cells)) and not _is_figure(name))
        or (len(cells) >= 6 and 3 * len(set(cells)) <= len(cells) and all(cells))
        for name, cells in columns
    )
    signs_needed = 2 if start == 1 and _is_header_of(sample[0], width) else 1
    return start if sum(unlike_names) >= signs_needed else 0


def _is_header_of(row: Row, width: int) -> bool:
    """Whether a row may be a header that has a name too few or too many."""
    return abs(len(row) - width) == 1 and could_be_names(row) and not row[0].endswith((":", "："))


def _first_names(sample: list[Row]) -> int:
    used = sorted({index for row in sample for index, cell in enumerate(row) if cell.strip()})
    for index, row in enumerate(sample[:_MOST_TITLE_ROWS]):
        cells, below = filled(row), sample[index + 1 : index + _MOST_TITLE_ROWS]
        if below and len(cells) == 1 and cells[0].startswith(("# ", "```")):
            continue
        if not below or len(used) == 1:
            return index
        if len(cells) == 1:
            # A lone name above the second of two columns is a header with an unnamed index.
            wider = [other for other in below if len(filled(other)) > 1]
            if not wider or (len(used) == 2 and row[used[-1] :] and row[used[-1]].strip()):
                return index
            if len(row) > 1 and 2 * len(wider) < len(below) and not could_be_names(wider[0]):
                return index
            continue
        fuller = next((other for other in below if len(filled(other)) > len(cells)), None)
        if fuller and could_be_names(fuller):
            between = below[: below.index(fuller)]
            sparse = 2 * len(cells) <= len(filled(fuller)) and len(between) < 8
            cut_short = len(row) < len(fuller) and all(len(x) == len(fuller) for x in below[-3:])
            labelled = cells[0].endswith((":", "：")) or not could_be_names(row)
            # Under "填报单位：X" the header may have two levels, of which neither is full.
            full = len(filled(fuller)) >= len(used) - 1 or (sparse and re.search("[:：]", cells[0]))
            if full and (sparse or labelled or (cut_short and _above_figures(fuller, below))):
                continue
        groups = len(cells) >= 4 and len(set(cells)) <= 0.6 * len(cells)
        if not (groups and could_be_names(below[0]) and len(set(below[0])) > len(set(row))):
            return index
    return 0


def has_lone_name(rows: list[Row], separator: str) -> bool:
    """Whether the top row names the one column of the file, and is no title above a header."""
    if not rows or (separator in "#，；" and mode(map(len, rows)) == 1):
        return True
    if len(rows[0]) > 1:
        return False
    header, *body = rows[find_header(rows) :]
    fitting = [row for row in body if len(row) == len(header)]
    if len(header) < 2 or not fitting or 2 * len(fitting) < len(body):
        return True
    prose = separator in "，；" or header[1].startswith(" ") or header[0] == fitting[0][0]
    return separator != "\t" and (prose or not could_be_names(header))


def _above_figures(row: Row, rows: list[Row]) -> bool:
    return any(_is_figure(b) and not _is_figure(a) for a, b in zip(row, rows[-1], strict=False))


def is_data(row: Row, below: list[Row]) -> bool:
    """Whether the top row is a record like those below it, so that the file has no header."""
    pattern = list(map(_is_figure, row))
    alike = sum(list(map(_is_figure, other)) == pattern for other in below)
    return any(pattern) and not could_be_names(row) and 2 * alike > len(below)


def is_second_header(row: Row, below: list[Row]) -> bool:
    """Whether the row under the header holds labels or units: words atop columns of figures."""
    if len(below) < 5 or any(map(_is_figure, row)):
        return False
    words = {
        cell
        for cell, *column in zip(row, *below, strict=False)
        if cell.strip() and len(filled(column)) >= 5 and all(map(_is_figure, filled(column)))
    }
    only_units = bool(words) and words == set(filled(row)) and row[0].strip() in ("", "-")
    return len(words) >= 2 or only_units


def is_sum(row: Row) -> bool:
    first, *rest = filled(row)
    label = first.rstrip(":：").lower()
    return not _SUMS.isdisjoint([label, "".join(label.split())]) and all(map(_is_figure, rest))


def is_footer(row: Row, width: int) -> bool:
    """Whether a last row is a sum, a remark or the end of a Markdown block, and no record."""
    cells = filled(row)
    # In a table of texts alone, a report may well begin "Note:".
    remark = _REMARK.match(cells[0]) and (len(cells) == 1 or all(map(_REMARK.match, cells)))
    return cells == ["```"] or (width > 1 and is_sum(row)) or (width > 2 and bool(remark))


def column_names(header: Row, groups: Row) -> list[str]:
    """Distinct names. Repeated ones take their group's name in front, or else a number behind."""
    names = [cell.strip() for cell in header]
    above = [cell.strip() for cell in groups] + [""] * len(names)
    spread: Iterator[str] = accumulate(above, lambda left, own: own or left)
    counts = Counter(names)
    names = [
        f"{group} {name}".strip() if name and counts[name] > 1 else name or own
        for name, own, group in zip(names, above, spread, strict=False)
    ]
    given = set(names)
    distinct: dict[str, None] = {}
    for index, name in enumerate(names):
        new = stem = name or f"column {index + 1}"
        copy = 1
        while new in distinct or (new != name and new in given):
            copy += 1
            new = f"{stem} ({copy})"
        distinct[new] = None
    return list(distinct)
