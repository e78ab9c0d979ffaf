"""The Excel sheet on which a person checks codes: a row per report, a column per question."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
import xlsxwriter
from pydantic import TypeAdapter, ValidationError

from handrail.formats.refi_codes import distinct
from handrail.formats.saving import save
from handrail.formats.tables import find_column, read_one_sheet
from handrail.model.decisions import ReportKey
from handrail.model.errors import HandrailError, located
from handrail.model.language import in_every_language, msg

FORMAT = 2
"""As for decisions, a sheet of format 1 means its factors as they were before any split."""
REPORT, TEXT, WHY, FOUND, CHECKER, NOTE, KEY = (
    "Report",
    "Text",
    "Why to check again",
    "Words that gave a code",
    "Checked by",
    "Note",
    "Key (do not change)",
)
_HEADINGS = (REPORT, TEXT, WHY, FOUND, CHECKER, NOTE, KEY)
NONE_CHOSEN = "not stated"
LONGEST_CELL = 32_767
INSTRUCTIONS = (
    "Read each report, and mend its yes and no. Work from the top down.",
    "Type your name under “Checked by” when all of a row's codes are right. Rows without a name "
    "count only in the cells that you changed.",
    "To give the quote for a code, paste the report's words in place of yes.",
    "Where a column has a list of factors, choose one. To give its quote, add a colon and the "
    "report's words.",
    "Leave a cell empty if you cannot tell.",
    "To sort, select the whole sheet first, so that the hidden last column moves with its rows.",
    "Save the file, then run: handrail code STUDY --import FILE",
)


@dataclass(frozen=True)
class SheetRow:
    key: ReportKey
    codebook: str
    label: str
    text: str
    found: frozenset[str]
    quotes: Sequence[tuple[str, int, int]]
    """Factor, start and end in the text."""
    why_again: str = ""


@dataclass(frozen=True)
class RowKey:
    """Identifies a row's report. It is hidden in the row, so that the sheet can be sorted."""

    format: int
    report: ReportKey
    codebook: str
    found: list[str]
    label: str = ""
    choices: dict[str, list[str]] = field(default_factory=dict)
    """The columns in which one factor is chosen, with the factors that they offered."""

    def chosen(self, column: str) -> str:
        return next((name for name in self.choices[column] if name in self.found), NONE_CHOSEN)


@dataclass(frozen=True)
class FilledRow:
    line: int
    key: RowKey
    label: str
    text: str
    words: str
    checker: str | None
    note: str
    cells: Mapping[str, str]
    """The filled cells of the factors' columns."""


_KEY = TypeAdapter(RowKey)
_GUIDE = "How to"


def write_check_sheet(
    path: Path,
    rows: Sequence[SheetRow],
    factors: Mapping[str, str],
    choices: Sequence[tuple[str, Sequence[str]]] = (),
) -> None:
    """`factors` gives each factor's definition. `choices` are titles, each with rival factors."""
    taken = [*dict.fromkeys([*_HEADINGS, *map(msg, _HEADINGS)]), *factors]
    titles = distinct([*taken, *(" ".join(title.split()) for title, _ in choices)])[len(taken) :]
    offered = {title: list(names) for title, (_, names) in zip(titles, choices, strict=True)}
    rivals = {name for names in offered.values() for name in names}
    yes_no = {name: definition for name, definition in factors.items() if name not in rivals}
    lines: list[tuple[str, ...]] = [(msg(text),) for text in INSTRUCTIONS]
    # A list typed into a drop-down holds 255 characters, so each points at its definitions.
    lists = {}
    for title, names in offered.items():
        lines += [(), (msg("{title}: choose one", title=title),)]
        lists[title] = f"='{msg(_GUIDE)}'!$A${len(lines) + 1}:$A${len(lines) + len(names) + 1}"
        lines += [
            *((name, factors[name]) for name in names),
            (msg(NONE_CHOSEN), msg("None of these.")),
        ]
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        _write_codes(book, rows, list(yes_no), offered, lists)
        guide = book.add_worksheet(msg(_GUIDE))
        guide.set_column(0, 1, 70, book.add_format({"text_wrap": True, "valign": "top"}))
        for line, cells in enumerate([*lines, (), *yes_no.items()]):
            for column, cell in enumerate(cells):
                guide.write_string(line, column, cell)
    save(path, content.getvalue())


def _write_codes(
    book: Any,
    rows: Sequence[SheetRow],
    factors: Sequence[str],
    choices: dict[str, list[str]],
    lists: Mapping[str, str],
) -> None:
    sheet = book.add_worksheet(msg("Codes"))
    yes, no, none = msg("yes"), msg("no"), msg(NONE_CHOSEN)
    wrapped = {"text_wrap": True, "valign": "top", "num_format": "@"}
    plain, marked = book.add_format(wrapped), book.add_format({"bold": True, "color": "#B3400A"})
    heading = book.add_format({**wrapped, "bold": True, "bottom": 1, "bg_color": "#EEF2F6"})
    again = {WHY: 28} if any(row.why_again for row in rows) else {}
    widths = {REPORT: 13, TEXT: 70, **again, FOUND: 44, CHECKER: 12} | dict.fromkeys(choices, 22)
    columns = [*widths, *factors, NOTE, KEY]
    for column, name in enumerate(columns):
        sheet.write_string(0, column, msg(name) if name in _HEADINGS else name, heading)
        sheet.set_column(column, column, widths.get(name, 14), plain, {"hidden": name == KEY})
    for line, row in enumerate(rows, 1):
        text = _fitting(row.text)
        words = "\n".join(f"{name}: {row.text[start:end]}" for name, start, end in row.quotes)
        kept = RowKey(FORMAT, row.key, row.codebook, sorted(row.found), row.label, choices)
        key = _KEY.dump_json(kept).decode()
        cells = {REPORT: row.label, TEXT: text, WHY: row.why_again, FOUND: _fitting(words)}
        chosen = {title: kept.chosen(title) for title in choices}
        cells |= {title: none if one == NONE_CHOSEN else one for title, one in chosen.items()}
        cells[KEY] = key
        cells |= {name: yes if name in row.found else no for name in factors}
        for column, cell in enumerate(cells.get(name, "") for name in columns):
            # The key is not wrapped, or it would set the row's height.
            sheet.write_string(line, column, cell, book.formats[0] if cell is key else plain)
        if len(pieces := _rich_pieces(text, row.quotes, marked)) > 2:
            sheet.write_rich_string(line, columns.index(TEXT), *pieces, plain)
    given = book.add_format({"bg_color": "#FFE7A3"})

    def offer(first: int, count: int, source: object, criteria: str, value: str) -> None:
        area = (1, first, len(rows), first + count - 1)
        sheet.data_validation(*area, {"validate": "list", "source": source, "show_error": False})
        rule = {"type": "cell", "criteria": criteria, "value": f'"{value}"', "format": given}
        sheet.conditional_format(*area, rule)

    for title, source in lists.items():
        offer(columns.index(title), 1, source, "!=", none)
    if factors:
        offer(len(widths), len(factors), [yes, no], "==", yes)
    sheet.freeze_panes(1, 2)


def _fitting(text: str) -> str:
    """The text, cut to Excel's limit for a cell, which is in UTF-16 units."""
    more = msg(" … (too long for a cell: read the rest in the report's own file)")
    units = text.encode("utf-16-le")
    if len(units) <= 2 * LONGEST_CELL:
        return text
    return units[: 2 * (LONGEST_CELL - len(more))].decode("utf-16-le", "ignore") + more


def _rich_pieces(text: str, quotes: Sequence[tuple[str, int, int]], marked: object) -> list[object]:
    pieces: list[object] = []
    done = 0
    for start, end in sorted((start, end) for _, start, end in quotes):
        if words := text[max(start, done) : end]:
            pieces += [text[done:start], marked, words]
            done = end
    return [piece for piece in [*pieces, text[done:]] if piece]


def read_check_sheet(path: Path) -> list[FilledRow]:
    table = read_one_sheet(path)
    for headings in zip(*map(in_every_language, _HEADINGS), strict=True):
        if headings[-1] in table:
            table = table.rename(columns=dict(zip(headings, _HEADINGS, strict=True)))
    with located(path):
        if KEY not in table:
            raise HandrailError(
                msg("This sheet has no column {key!r}.", key=msg(KEY)),
                "Import a sheet that `handrail code --check` wrote, with its hidden last column.",
            )
        checker = find_column(table, CHECKER)
        others = [REPORT, TEXT, WHY, FOUND, checker, NOTE, KEY]
        factors = table.columns.difference(others, sort=False)
        rows = []
        for line, cells in zip(table.index, table.to_dict("records"), strict=True):
            filled = {name: cell.strip() for name, cell in cells.items() if pd.notna(cell)}
            codes = {name: filled[name] for name in factors if name in filled}
            key = _key(filled.get(KEY, ""), line)
            label, text, words, note = (
                filled.get(name, "") for name in (REPORT, TEXT, FOUND, NOTE)
            )
            rows.append(FilledRow(line, key, label, text, words, filled.get(checker), note, codes))
    return rows


def _key(cell: str, line: int) -> RowKey:
    try:
        key = _KEY.validate_json(cell)
    except ValidationError:
        raise HandrailError(
            "This row's hidden key is missing or changed, so its report is not known.",
            "Delete the row, or copy it again from the sheet as it was written.",
            place=msg("row {line}", line=line),
        ) from None
    if key.format > FORMAT:
        raise HandrailError("A newer handrail wrote this sheet.", "Upgrade it.")
    return key
