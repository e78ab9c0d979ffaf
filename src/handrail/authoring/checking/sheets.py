"""Send codes out to a sheet for people to check, and take their decisions back."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from handrail.authoring.checking.questions import questions_of, recheck_reasons, rechecks_first
from handrail.authoring.checking.sheet_order import check_rows_are_whole
from handrail.formats.check_sheet import (
    CHECKER,
    NONE_CHOSEN,
    FilledRow,
    SheetRow,
    read_check_sheet,
    write_check_sheet,
)
from handrail.formats.decision_log import add_decisions, read_decisions
from handrail.model.decisions import Decision, time_now
from handrail.model.errors import HandrailError, listed, located, suggest
from handrail.model.joined_books import NAME_JOINER
from handrail.model.language import catalogue, msg
from handrail.study.coding.stage import Coded, decisions_file
from handrail.study.decisions.applying import scope_of, withdrawals
from handrail.study.decisions.factor_names import FactorNames
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.names import find_name, folded
from handrail.study.settings import Study, decisions_lock
from handrail.study.tables.columns import yes_or_no
from handrail.text.training import reports_to_check

Pick = Literal["useful", "random", "again"]


def pick_reports(coded: Coded, pick: Pick, count: int) -> list[int]:
    """The most useful training data, the next of the random sample, or checked reports again.

    Reports that must be checked again come first, except for a second coder.
    """
    decided = coded.decided.final.groupby("report").size()
    checked = decided.index[decided == len(coded.machine.columns)].tolist()
    order = coded.finder.random_order
    wanted = np.isin(order, decided.index) if pick == "again" else ~np.isin(order, checked)
    rows: list[int] = order[wanted][:count].tolist()
    if pick == "again":
        return rows
    if pick == "useful" and coded.coder:
        rows = reports_to_check(coded.coder, coded.corpus.texts, count, exclude=checked)
    return rechecks_first(coded, coded.decided.to_recheck["report"], rows)[:count]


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
    reasons = {} if pick == "again" else recheck_reasons(coded.decided.to_recheck)
    rows = [
        SheetRow(
            key=coded.finder.key(report),
            codebook=coded.names.codebook,
            label=coded.corpus.ids.iloc[report],
            text=coded.corpus.full_texts.iloc[report],
            found=frozenset(name for name in says_yes if says_yes[name][report]),
            quotes=quotes[report],
            why_again=reasons.get(report, ""),
        )
        for report in reports
    ]
    choices = [(one.title, one.factors) for one in questions_of(coded) if one.is_choice]
    write_check_sheet(path, rows, {factor.name: factor.definition for factor in factors}, choices)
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
        if not vote["inherited"]
    }
    before_split = {
        (vote["report"], vote["factor"], folded(vote["coder"])): vote["present"]
        for vote in coded.decided.before_split.to_dict("records")
    }
    new, names = [], coded.names
    for row in rows:
        with located(path, msg("row {line}", line=row.line)):
            for report, name, decision in _decisions(row, finder, coded, names, by):
                stored, coder = (decision.factor, decision.codebook), folded(decision.by)
                if split := names.split(*stored, decision.format):
                    if before_split.get((report, split.name, coder)) != decision.present:
                        new.append(decision)
                    continue
                earlier = standing.get((report, name, coder), (None, ""))
                # The sheet may be from before a merge, or before rows were joined.
                lineage = names.lineage(*stored) or ()
                if len(scope := scope_of(decision, lineage, finder)) > 1:
                    current = coded.decided.current.get((report, name), {})
                    own = current.get((coder, scope))
                    earlier = (own.present, own.quote) if own else (None, "")
                if earlier[0] != decision.present or decision.quote not in ("", earlier[1]):
                    new.append(decision)
    if new:
        outdated = withdrawals(new, read_decisions(log), finder, names)
        add_decisions(log, [*outdated, *new], decisions_lock(study.source.path))
    return new


def _decisions(
    row: FilledRow, finder: ReportFinder, coded: Coded, names: FactorNames, by: str | None
) -> Iterator[tuple[int, str, Decision]]:
    reports = finder.find(row.key.report)
    for column, cell in _answers(row):
        present, quote = yes_or_no(cell), ""
        if not reports:
            raise HandrailError(
                msg(
                    "The study no longer has the report that begins {opening!r}.",
                    opening=row.key.report.opening,
                ),
                "Delete the row, or bring the report back.",
            )
        if (name := names.now(column, row.key.codebook)) is None:
            raise HandrailError(
                msg("The study has no factor {column!r}.", column=column),
                msg(
                    "{suggest} If you renamed it, add its old name under `formerly` in the "
                    "codebook; otherwise delete the column.",
                    suggest=suggest(column, names.names),
                ),
            )
        if present is None:
            present, quote = True, _quote(cell, column, coded.corpus.full_texts.iloc[reports[0]])
        else:
            present ^= coded.factors[name].inverted
        book = names.book_of(name)
        decision = Decision(
            format=row.key.format,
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


def _answers(row: FilledRow) -> Iterator[tuple[str, str]]:
    """The factors that the row decides, each with its yes, no or quote."""
    for column, cell in row.cells.items():
        if column not in row.key.choices:
            if row.checker or yes_or_no(cell) != (column in row.key.found):
                yield column, cell
            continue
        chosen, quote = _choice(cell, column, row.key.choices[column])
        if row.checker or quote or chosen != row.key.chosen(column):
            for name in row.key.choices[column]:
                yield name, (quote or "yes") if name == chosen else "no"


def _choice(cell: str, column: str, offered: Sequence[str]) -> tuple[str, str]:
    """The factor that a cell names, and the quote behind its colon."""
    colons = reversed(list(re.finditer("[:：]", cell)))
    for name, quote in [(cell, ""), *((cell[: at.start()], cell[at.end() :]) for at in colons)]:
        if chosen := find_name(name, offered):
            return chosen, quote.strip()
    if folded(cell) in (NONE_CHOSEN, catalogue("zh")[NONE_CHOSEN]) or yes_or_no(cell) is False:
        return NONE_CHOSEN, ""
    raise HandrailError(
        msg("Under {column!r}, {cell!r} is not one of the choices.", column=column, cell=cell),
        msg(
            "Choose one of {value}, or empty the cell if you cannot tell. Nothing was imported.",
            value=listed([*offered, NONE_CHOSEN], most=len(offered) + 1),
        ),
    )


def _quote(cell: str, column: str, text: str) -> str:
    words = re.search(r"\s+".join(map(re.escape, cell.split())), text, re.IGNORECASE)
    # One short word is more likely a mistyped answer than a quote.
    if words is None or len(cell.encode()) < 6:
        raise HandrailError(
            msg(
                "Under {column!r}, {cell!r} is neither yes, no, nor a quote from the report.",
                column=column,
                cell=cell,
            ),
            "Mend the cell, or empty it if you cannot tell. Nothing was imported.",
        )
    return words[0]


def _checker(row: FilledRow, by: str | None) -> str:
    is_tick = row.checker is None or yes_or_no(row.checker) or folded(row.checker) in "x✓✔√"
    if name := by if is_tick else row.checker:
        return name
    raise HandrailError(
        "This row has decisions, but does not say whose.",
        msg(
            "Type a name under {checker!r}, or give one with --by. Nothing was imported.",
            checker=CHECKER,
        ),
    )
