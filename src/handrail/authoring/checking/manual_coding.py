"""Manual coding, a report at a time. Each coder sees the machine's codes and their own, no more."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from handrail.authoring.checking.coded_report import CodedReport, CoderDecision, FactorCode
from handrail.authoring.checking.coding_setup import CodingSetup
from handrail.authoring.checking.decision_index import CoderWork, DecisionIndex
from handrail.authoring.checking.questions import (
    Place,
    questions_of,
    recheck_reasons,
    rechecks_first,
)
from handrail.authoring.checking.suggestions import Suggestion, blind_suggestions
from handrail.formats.decision_log import add_decisions
from handrail.model.decisions import DECISION_FORMAT, NEWEST_FORMAT, Decision, time_now
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.progress import no_progress
from handrail.study.coding.stage import decisions_file
from handrail.study.decisions.applying import MatchedDecisions, withdrawals
from handrail.study.decisions.report_finder import quoted_spans
from handrail.study.names import caseless, folded
from handrail.study.run import Run
from handrail.study.settings import Study, decisions_lock

__all__ = ["CodedReport", "CoderDecision", "ManualCoding"]


class ManualCoding:
    """A study's reports with their codes, kept in step with its file of decisions.

    Where `by` may be None, that means all coders together.
    """

    def __init__(self, study: Study) -> None:
        if (log := decisions_file(study)) is None:
            raise HandrailError(
                "This study keeps no coding decisions.",
                "Remove `decisions: none` under `coding` in the study file.",
            )
        self._log, self._lock = log, decisions_lock(study.source.path)
        self._setup = CodingSetup(study)
        self.coded = coded = Run(study, no_progress).coded
        self.names = coded.names
        self.factors = {name: coded.factors[name] for name in self.names.names}
        self.questions = questions_of(coded)
        self.asking = {name: one for one in self.questions for name in one.factors}
        self.ids: list[str] = coded.corpus.ids.tolist()
        self.texts: list[str] = coded.corpus.full_texts.tolist()
        self._suggestions = blind_suggestions(coded)
        self.index = DecisionIndex(log, coded.finder, self.names)
        self.index.refresh()
        # The first key takes a sample of the texts, for which no save should have to wait.
        coded.finder.find(coded.finder.key(0))

    def work(self, by: str) -> CoderWork:
        self.index.refresh()
        return self.index.work(folded(by))

    def decided(self, by: str | None = None) -> MatchedDecisions:
        self.index.refresh()
        return self.index.matched(self.index.decisions(by and folded(by)))

    def report(self, row: int, by: str, *, unaided: bool = False) -> CodedReport:
        with self.index.lock:
            work, seen = self.work(by), tuple(self.index.decisions(folded(by), row))
            to_add, was_checked = work.to_add.get(row, frozenset()), row in work.checked
        text, decided = self.texts[row], self.index.matched(seen)
        why_again = recheck_reasons(decided.to_recheck).get(row, "")
        standing, own = {}, {}
        for vote in decided.votes[decided.votes["report"] == row].to_dict("records"):
            spans = tuple(quoted_spans(text, vote["quote"], vote["spans"]))
            dropped = tuple(quoted_spans(text, "", vote["dropped"]))
            standing[name := vote["factor"]] = CoderDecision(vote["present"], spans, dropped)
            if name not in to_add and not (vote["inherited"] and why_again):
                own[name] = standing[name]
        codes = {
            name: self._code(name, one.of(row, unaided=unaided), standing, own)
            for name, one in self._suggestions.items()
        }
        return CodedReport(row, by, text, codes, seen, why_again, was_checked, unaided)

    def _code(
        self,
        name: str,
        suggested: Suggestion,
        standing: Mapping[str, CoderDecision],
        own: Mapping[str, CoderDecision],
    ) -> FactorCode:
        said = standing.get(name, CoderDecision(None))
        present = suggested.present if said.present is None else said.present
        kept = suggested.quotes - {(one.start, one.end) for one in said.dropped}
        quotes = sorted(kept | {(one.start, one.end) for one in said.spans})
        return FactorCode(
            name,
            present,
            own.get(name, CoderDecision(None)),
            quotes=quotes if present else [],
            denials=sorted(suggested.denials),
            passed_over=quotes if self.asking[name].is_choice and not present else [],
            hints=sorted(suggested.hints) if present else [],
            basis=suggested.basis if present else "",
        )

    def record(self, report: CodedReport, votes: Mapping[str, CoderDecision]) -> CodedReport:
        """Save the decisions, unless their coder has made others on the report since seeing it."""
        completes = set(report.unanswered) <= {x for x in votes if votes[x].present is not None}
        made = [
            replace(one, completes=completes, unaided=report.unaided)
            for one in self.decisions(report.row, report.by, votes)
        ]

        def unchanged() -> None:
            if tuple(self.index.decisions(folded(report.by), report.row)) != report.seen:
                raise self.coded_elsewhere(report.row)

        self.save(made, report.seen, unchanged)
        return self.report(report.row, report.by, unaided=report.unaided)

    def decisions(self, row: int, by: str, votes: Mapping[str, CoderDecision]) -> list[Decision]:
        """The votes as the lines of one batch."""
        key, at, batch = self.coded.finder.key(row), time_now(), os.urandom(8).hex()
        return [
            Decision(
                format=NEWEST_FORMAT if vote.dropped else DECISION_FORMAT,
                report=key,
                factor=name,
                codebook=self.names.book_of(name),
                present=vote.present,
                by=_signed(by),
                at=at,
                quote=vote.spans[-1].words if vote.spans else "",
                spans=vote.spans,
                dropped=vote.dropped,
                batch=batch,
            )
            for name, vote in votes.items()
        ]

    def save(
        self, made: Sequence[Decision], earlier: Sequence[Decision], check: Callable[[], None]
    ) -> None:
        """`earlier` has those on the same report. `check` sees the file as it is, and may raise."""

        def checked() -> None:
            self._setup.require_unchanged()
            self.index.refresh()
            check()

        lines = [*withdrawals(made, earlier, self.coded.finder, self.names), *made]
        with self.index.lock:
            add_decisions(self._log, lines, self._lock, checked)

    def undo(self, by: str, *, settling: bool = False) -> Place:
        """Take back this person's last save that stands, however old, and say what it was on."""
        by = _signed(by)

        def last_line() -> Decision | None:
            own = (
                one
                for step in self.index.steps()
                for one in step
                if one.settles == settling and folded(one.by) == folded(by)
            )
            return next((one for one in own if self.names.now(one.factor, one.codebook)), None)

        with self.index.lock:
            self.index.refresh()
            if (last := last_line()) is None:
                raise HandrailError("You have no decision to undo.")
            row = self.coded.finder.find(last.report)[0]

            def still_last() -> None:
                if last_line() != last:
                    raise self.coded_elsewhere(row)

            line = Decision(
                format=NEWEST_FORMAT,
                report=last.report,
                factor=last.factor,
                codebook=last.codebook,
                present=None,
                by=by,
                at=time_now(),
                undoes=last.step,
            )
            self.save([line], (), still_last)
        return row, self.asking[str(self.names.now(last.factor, last.codebook))]

    def coded_elsewhere(self, row: int) -> HandrailError:
        return HandrailError(
            msg("Report {id} was coded elsewhere since you saw it.", id=self.ids[row]),
            "Nothing was saved. Look at its codes again, then decide.",
        )

    def checked(self, by: str | None = None) -> list[int]:
        if by is None:
            return self._settled_rows(self.decided())
        with self.index.lock:
            return sorted(self.work(by).checked)

    def _settled_rows(self, decided: MatchedDecisions) -> list[int]:
        counts = decided.final.groupby("report").size()
        whole = counts.index[counts == len(self.factors)]
        return sorted(set(whole) - set(decided.to_recheck["report"]))

    def random_queue(self, by: str | None = None) -> list[int]:
        """Those to check again, then the unfinished, in the order that corrected shares assume."""
        if by is None:
            decided = self.decided()
            done, again = self._settled_rows(decided), decided.to_recheck["report"].tolist()
        else:
            with self.index.lock:
                work = self.work(by)
                done, again = list(work.checked - work.to_add.keys()), [*work.to_recheck]
                again += work.to_add
        order = self.coded.finder.random_order
        return rechecks_first(self.coded, again, order[~np.isin(order, done)].tolist())

    def is_done_by_anyone(self, row: int) -> bool:
        with self.index.lock:
            return any(work.is_done(row) for work in self.index.coders)

    def with_any(self, names: Sequence[str], by: str | None = None) -> list[int]:
        """The reports that have one of these factors, by the decisions or else by the machine."""
        decided, rows = self.decided(by), set()
        for name in names:
            if name not in self.factors:
                raise HandrailError(
                    msg("{name!r} is not coded yes or no.", name=name), "Choose another factor."
                )
            found, verdicts = self._suggestions[name].found.copy(), decided.of_factor(name)
            found[verdicts["report"]] = verdicts["present"]
            rows.update(np.flatnonzero(found).tolist())
        return sorted(rows)

    def search(self, words: str) -> list[int]:
        """The report with this id, then those that hold all the words."""
        wanted = [folded(word) for word in words.split()]
        named = [row for row, id in enumerate(self.ids) if id == words.strip()]
        holding: Sequence[int] = range(len(self.texts))
        for word in wanted:
            holding = [row for row in holding if word in caseless(self.texts[row])]
        return list(dict.fromkeys([*named, *holding]))


def _signed(by: str) -> str:
    if not folded(by):
        raise HandrailError("A decision must say whose it is.", "Type your name first.")
    return by.strip()
