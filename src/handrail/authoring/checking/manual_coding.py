"""Manual coding, a report at a time. People's decisions override one run of machine coding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.questions import (
    Question,
    questions_of,
    recheck_reasons,
    rechecks_first,
)
from handrail.formats.decision_log import add_decisions, read_added
from handrail.model.decisions import Decision, Passage, time_now
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.progress import no_progress
from handrail.study.coding.books import codebook_files
from handrail.study.coding.stage import decisions_file
from handrail.study.decisions.applying import match_decisions, withdrawals
from handrail.study.decisions.report_finder import quoted_spans
from handrail.study.names import caseless, folded
from handrail.study.run import Run
from handrail.study.settings import Study, decisions_lock
from handrail.study.variables import INFERRED, Reading, Variable


@dataclass(frozen=True)
class CoderDecision:
    present: bool | None
    """None is no decision."""
    spans: tuple[Passage, ...] = ()


@dataclass(frozen=True)
class FactorCode:
    factor: str
    present: bool
    """This coder's decision, or else the other coders', or else the machine's code."""
    own: CoderDecision
    others: Mapping[str, bool]
    quotes: Sequence[tuple[int, int]]
    denials: Sequence[tuple[int, int]]
    """The words that rule it out."""
    passed_over: Sequence[tuple[int, int]]
    """The words that show it, where it is not the choice in its `one_of` dimension."""
    hints: Sequence[tuple[int, int]]
    """The sentence that speaks for a code that was inferred."""
    basis: str
    """One of INFERRED, where there is such a sentence."""


@dataclass(frozen=True)
class CodedReport:
    """One report as shown to one coder. `seen` has the decisions on it at that time."""

    row: int
    by: str
    text: str
    codes: Mapping[str, FactorCode]
    seen: tuple[Decision, ...]
    why_again: str

    def accepting(
        self, factor: str, selected: tuple[int, int] | None = None
    ) -> dict[str, CoderDecision]:
        spans = self.codes[factor].own.spans
        if selected and (words := self.text[slice(*selected)].strip()):
            start = self.text.index(words, selected[0])
            spans = (*spans, Passage(start, start + len(words), words, time_now()))
        return {factor: CoderDecision(True, spans)}

    def chosen(self, question: Question) -> str | None:
        return next((name for name in question.factors if self.codes[name].present), None)

    def choosing(
        self, question: Question, factor: str | None, selected: tuple[int, int] | None = None
    ) -> dict[str, CoderDecision]:
        """A yes to this factor, if there is one, and a no to the question's others."""
        noes = {name: CoderDecision(False) for name in question.factors}
        return noes | (self.accepting(factor, selected) if factor else {})

    def confirming(self) -> dict[str, CoderDecision]:
        """Decisions that confirm every undecided code as shown, yes or no."""
        open_codes = (code for code in self.codes.values() if code.own.present is None)
        return {code.factor: CoderDecision(code.present) for code in open_codes}


class ManualCoding:
    """A study's reports with their codes, kept in step with its file of decisions."""

    def __init__(self, study: Study) -> None:
        if (log := decisions_file(study)) is None:
            raise HandrailError(
                "This study keeps no coding decisions.",
                "Remove `decisions: none` under `coding` in the study file.",
            )
        self._log, self._lock = log, decisions_lock(study.source.path)
        self._study = study
        self._book = self._book_on_file()
        self.coded = coded = Run(study, no_progress).coded
        self._names = coded.names
        self.factors = {name: coded.factors[name] for name in self._names.names}
        self.questions = questions_of(coded)
        self._rivals = {name for rivals in self._names.choices.values() for name in rivals}
        self.ids: list[str] = coded.corpus.ids.tolist()
        self._texts: list[str] = coded.corpus.full_texts.tolist()
        self._machine = {}
        for name, factor in self.factors.items():
            found = self._machine[name] = factor.found.to_numpy(copy=True)
            decided = coded.decided.of_factor(name)["report"].to_numpy()
            found[decided] = coded.machine[name].to_numpy()[decided]
        self._quotes = {name: _machine_quotes(factor) for name, factor in self.factors.items()}
        self._denials = {name: _by_report([one.denials]) for name, one in self.factors.items()}
        self._hints = {
            name: (reading.basis, _by_report([_only_inferred(factor, reading)]))
            for name, factor in self.factors.items()
            for reading in factor.readings
            if reading.basis in INFERRED
        }
        self._content = b""
        self._count = 0
        self._decisions: dict[int, dict[int, Decision]] = {}
        self._standing: dict[int, dict[str, bool]] = {}
        self._to_recheck: set[int] = set()
        self._refresh()

    def _book_on_file(self) -> bytes:
        files = codebook_files(read_study(self._study.source.path))
        return b"".join(file.read_bytes() for file in files)

    def _refresh(self) -> None:
        self._content, added, grew = read_added(self._log, self._content)
        if not grew:
            self._decisions, self._standing, self._to_recheck = {}, {}, set()
        touched = set()
        for decision in added:
            self._count += 1
            for row in self.coded.finder.find(decision.report):
                self._decisions.setdefault(row, {})[self._count] = decision
                touched.add(row)
        if not touched:
            return
        numbered = {at: one for row in touched for at, one in self._decisions[row].items()}
        theirs = [numbered[at] for at in sorted(numbered)]
        decided = match_decisions(theirs, self.coded.finder, self._names)
        self._to_recheck -= touched
        self._to_recheck |= touched.intersection(decided.to_recheck["report"])
        self._standing.update({row: {} for row in touched})
        for row, name, present in (
            decided.final[["report", "factor", "present"]].to_numpy().tolist()
        ):
            if row in touched:
                self._standing[row][name] = present

    def report(self, row: int, by: str) -> CodedReport:
        self._refresh()
        text, seen = self._texts[row], tuple(self._decisions.get(row, {}).values())
        decided = match_decisions(seen, self.coded.finder, self._names)
        cast = [vote for vote in decided.votes.to_dict("records") if vote["report"] == row]
        why_again = recheck_reasons(decided.to_recheck).get(row, "")
        codes = {}
        for name in self.factors:
            quotes = _in_report(self._quotes[name], row)
            own, others = CoderDecision(None), {}
            for vote in (vote for vote in cast if vote["factor"] == name):
                spans = tuple(quoted_spans(text, vote["quote"], vote["spans"]))
                quotes.update((span.start, span.end) for span in spans)
                if vote["inherited"] and why_again:
                    continue
                if folded(vote["coder"]) == folded(by):
                    own = CoderDecision(vote["present"], spans)
                else:
                    others[vote["coder"]] = vote["present"]
            present = self._stands(row, name) if own.present is None else own.present
            basis, hinted = self._hints.get(name, ("", None))
            hints = sorted(_in_report(hinted, row)) if present and hinted is not None else []
            codes[name] = FactorCode(
                name,
                present,
                own,
                others,
                quotes=sorted(quotes) if present else [],
                denials=sorted(_in_report(self._denials[name], row)),
                passed_over=sorted(quotes) if name in self._rivals and not present else [],
                hints=hints,
                basis=basis if hints else "",
            )
        return CodedReport(row, by, text, codes, seen, why_again)

    def _stands(self, row: int, name: str) -> bool:
        return bool(self._standing.get(row, {}).get(name, self._machine[name][row]))

    def record(self, report: CodedReport, votes: Mapping[str, CoderDecision]) -> CodedReport:
        """Save the decisions, unless the report got others since it was shown."""
        if not (by := report.by.strip()):
            raise HandrailError("A decision must say whose it is.", "Type your name first.")

        def unchanged() -> None:
            if self._book_on_file() != self._book:
                raise HandrailError(
                    "The codebook has changed since this page was opened.",
                    "Nothing was saved. Reload the page, then decide.",
                )
            self._refresh()
            if tuple(self._decisions.get(report.row, {}).values()) != report.seen:
                raise self._coded_elsewhere(report.row)

        key, at = self.coded.finder.key(report.row), time_now()
        made = [
            Decision(
                report=key,
                factor=name,
                codebook=self._names.book_of(name),
                present=vote.present,
                by=by,
                at=at,
                quote=vote.spans[-1].words if vote.spans else "",
                spans=vote.spans,
            )
            for name, vote in votes.items()
        ]
        outdated = withdrawals(made, report.seen, self.coded.finder, self._names)
        add_decisions(self._log, [*outdated, *made], self._lock, unchanged)
        return self.report(report.row, report.by)

    def take_back(self, before: CodedReport, votes: Mapping[str, CoderDecision]) -> None:
        """Undo decisions on a report, unless their coder has changed them since."""
        now = self.report(before.row, before.by)
        for name, vote in votes.items():
            own = now.codes[name].own
            # A yes to a factor that was split may have taken over the words of the old yes.
            if own != vote and not (before.why_again and own.present == vote.present):
                raise self._coded_elsewhere(before.row)
        self.record(now, {name: before.codes[name].own for name in votes})

    def _coded_elsewhere(self, row: int) -> HandrailError:
        return HandrailError(
            msg("Report {id} was coded elsewhere since you saw it.", id=self.ids[row]),
            "Nothing was saved. Look at its codes again, then decide.",
        )

    def is_checked(self, row: int) -> bool:
        return len(self._standing.get(row, ())) == len(self.factors) and row not in self._to_recheck

    def checked(self) -> list[int]:
        return sorted(filter(self.is_checked, list(self._standing)))

    def random_queue(self) -> list[int]:
        """Those to check again, then the unchecked, in the order that corrected shares assume."""
        self._refresh()
        order = self.coded.finder.random_order
        unchecked = order[~np.isin(order, self.checked())].tolist()
        return rechecks_first(self.coded, self._to_recheck, unchecked)

    def with_factor(self, name: str) -> list[int]:
        self._refresh()
        if name not in self.factors:
            raise HandrailError(
                msg("{name!r} is not coded yes or no.", name=name), "Choose another factor."
            )
        found = self._machine[name].copy()
        for row in self._standing:
            found[row] = self._stands(row, name)
        rows: list[int] = np.flatnonzero(found).tolist()
        return rows

    def search(self, words: str) -> list[int]:
        """The report with this id, then those that hold all the words."""
        wanted = [folded(word) for word in words.split()]
        named = [row for row, id in enumerate(self.ids) if id == words.strip()]
        holding: Sequence[int] = range(len(self._texts))
        for word in wanted:
            holding = [row for row in holding if word in caseless(self._texts[row])]
        return list(dict.fromkeys([*named, *holding]))


def _machine_quotes(factor: Variable) -> NDArray[np.int64]:
    kept = (one for one in factor.readings if one.column is None and one.basis != "decision")
    return _by_report([*(one.matches.spans for one in kept), factor.outranked])


def _only_inferred(factor: Variable, reading: Reading) -> pd.DataFrame:
    """The whole sentences of its hints, where no other source gives the code."""
    others = [one.matches.hits for one in factor.readings if one is not reading]
    spans = reading.without(np.flatnonzero(np.any(others, axis=0))).matches.spans
    return spans.assign(start=spans["sentence_start"], end=spans["sentence_end"])


def _by_report(tables: Sequence[pd.DataFrame | None]) -> NDArray[np.int64]:
    """An array of three rows: report (sorted), start and end of each span."""
    spans = [one[["report", "start", "end"]].to_numpy() for one in tables if one is not None]
    joined = np.concatenate([np.empty((0, 3), np.int64), *spans]).astype(np.int64)
    return joined[np.argsort(joined[:, 0])].T.copy()


def _in_report(spans: NDArray[np.int64], row: int) -> set[tuple[int, int]]:
    reports, starts, ends = spans
    here = slice(*reports.searchsorted([row, row + 1]))
    return set(zip(starts[here].tolist(), ends[here].tolist(), strict=True))
