"""Send codes out to a sheet for people to check, and take their decisions back."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import numpy as np

from handrail.authoring.checking.sheet_order import check_rows_are_whole
from handrail.formats.check_sheet import (
    CHECKER,
    FilledRow,
    SheetRow,
    read_check_sheet,
    write_check_sheet,
)
from handrail.formats.decision_log import add_decisions, read_decisions
from handrail.model.decisions import Decision, time_now
from handrail.model.errors import HandrailError, located, suggest
from handrail.model.joined_books import NAME_JOINER
from handrail.study.coding.stage import Coded, decisions_file
from handrail.study.decisions.applying import scope_of, withdrawals
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.names import folded
from handrail.study.settings import Study, decisions_lock
from handrail.study.tables.columns import yes_or_no
from handrail.text.training import reports_to_check

Pick = Literal["useful", "random", "again"]


def pick_reports(coded: Coded, pick: Pick, count: int) -> list[int]:
    """The most useful training data, the next of the random sample, or checked reports again."""
    decided = coded.decided.final.groupby("report").size()
    checked = decided.index[decided == len(coded.machine.columns)].tolist()
    if pick == "useful" and coded.coder:
        return reports_to_check(coded.coder, coded.corpus.texts, count, exclude=checked)
    order = coded.finder.random_order
    wanted = np.isin(order, decided.index) if pick == "again" else ~np.isin(order, checked)
    rows: list[int] = order[wanted][:count].tolist()
    return rows


def export_sheet(coded: Coded, path: Path, pick: Pick, count: int, blind: bool) -> int:
    """Write the sheet, and return its number of reports. A second coder always works blind."""
    reports = pick_reports(coded, pick, count)
    if not reports:
        raise HandrailError(
            "No report has been checked yet." if pick == "again" else "Every report is checked.",
            "Choose another --pick.",
        )
    factors = [coded.factors[name] for name in coded.machine.columns]
    shown = [] if blind or pick == "again" else factors
    quotes: dict[int, list[tuple[str, int, int]]] = {report: [] for report in reports}
    for factor in shown:
        for reading in factor.readings:
            spans = reading.matches.spans[["report", "start", "end"]]
            for report, start, end in spans[spans["report"].isin(reports)].to_numpy().tolist():
                if reading.column is None and end > start:
                    quotes[report].append((factor.name, start, end))
    # A blind sheet starts with nothing found.
    says_yes = {one.name: (one.found.to_numpy() & bool(shown)) != one.inverted for one in factors}
    rows = [
        SheetRow(
            key=coded.finder.key(report),
            codebook=coded.names.codebook,
            label=coded.corpus.ids.iloc[report],
            text=coded.corpus.full_texts.iloc[report],
            found=frozenset(name for name in says_yes if says_yes[name][report]),
            quotes=quotes[report],
        )
        for report in reports
    ]
    write_check_sheet(path, rows, {factor.name: factor.definition for factor in factors})
    return len(rows)


def import_sheet(study: Study, coded: Coded, path: Path, by: str | None) -> list[Decision]:
    """Store the sheet's decisions that are new, and return them. After an error, none is stored."""
    if (log := decisions_file(study)) is None:
        raise HandrailError(
            "Decisions are kept in a study.", "Name a study's folder, or start one: `handrail new`."
        )
    with located(path):
        check_rows_are_whole(rows := read_check_sheet(path))
    finder = coded.finder.with_keys(row.key.report for row in rows)
    standing = {
        (vote["report"], vote["factor"], folded(vote["coder"])): (vote["present"], vote["quote"])
        for vote in coded.decided.votes.to_dict("records")
    }
    new = []
    for row in rows:
        with located(path, f"row {row.line}"):
            for report, name, decision in _decisions(row, finder, coded, by):
                earlier = standing.get((report, name, folded(decision.by)), (None, ""))
                # The sheet may be from before a merge, or before rows were joined.
                lineage = coded.names.lineage(decision.factor, decision.codebook) or ()
                if len(scope := scope_of(decision, lineage, finder)) > 1:
                    current = coded.decided.current.get((report, name), {})
                    own = current.get((folded(decision.by), scope))
                    earlier = (own.present, own.quote) if own else (None, "")
                if earlier[0] != decision.present or decision.quote not in ("", earlier[1]):
                    new.append(decision)
    if new:
        outdated = withdrawals(new, read_decisions(log), finder, coded.names)
        add_decisions(log, [*outdated, *new], decisions_lock(study.source.path))
    return new


def _decisions(
    row: FilledRow, finder: ReportFinder, coded: Coded, by: str | None
) -> Iterator[tuple[int, str, Decision]]:
    reports = finder.find(row.key.report)
    for column, cell in row.cells.items():
        present, quote = yes_or_no(cell), ""
        changed = present != (column in row.key.found)
        if not (row.checker or changed):
            continue
        if not reports:
            raise HandrailError(
                f"The study no longer has the report that begins {row.key.report.opening!r}.",
                "Delete the row, or bring the report back.",
            )
        if (name := coded.names.now(column, row.key.codebook)) is None:
            raise HandrailError(
                f"The study has no factor {column!r}.",
                f"{suggest(column, coded.names.names)} If you renamed it, add its old name under "
                "`formerly` in the codebook; otherwise delete the column.",
            )
        if present is None:
            present, quote = True, _quote(cell, column, coded.corpus.full_texts.iloc[reports[0]])
        else:
            present ^= coded.factors[name].inverted
        book = coded.names.book_of(name)
        decision = Decision(
            report=row.key.report,
            factor=column,
            codebook=book if book in row.key.codebook.split(NAME_JOINER) else row.key.codebook,
            present=present,
            by=_checker(row, by),
            at=time_now(),
            quote=quote,
            note=row.note,
        )
        yield reports[0], name, decision


def _quote(cell: str, column: str, text: str) -> str:
    words = re.search(r"\s+".join(map(re.escape, cell.split())), text, re.IGNORECASE)
    # One short word is more likely a mistyped answer than a quote.
    if words is None or len(cell.encode()) < 6:
        raise HandrailError(
            f"Under {column!r}, {cell!r} is neither yes, no, nor a quote from the report.",
            "Mend the cell, or empty it if you cannot tell. Nothing was imported.",
        )
    return words[0]


def _checker(row: FilledRow, by: str | None) -> str:
    is_tick = row.checker is None or yes_or_no(row.checker) or folded(row.checker) in "x✓✔√"
    if name := by if is_tick else row.checker:
        return name
    raise HandrailError(
        "This row has decisions, but does not say whose.",
        f"Type a name under {CHECKER!r}, or give one with --by. Nothing was imported.",
    )
