"""The decisions on file, by report and by coder. Only the lines that are new are ever read."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import RLock

from handrail.formats.decision_log import LogReader
from handrail.model.decisions import Decision, ReportKey
from handrail.study.decisions.applying import SETTLING, MatchedDecisions, match_decisions, voice_of
from handrail.study.decisions.factor_names import FactorNames
from handrail.study.decisions.report_finder import ReportFinder


@dataclass
class CoderWork:
    """How far one coder has come, going by their own decisions alone."""

    name: str = ""
    lines: dict[int, dict[int, Decision]] = field(default_factory=dict)
    """By report, and by their place in the file."""
    checked: set[int] = field(default_factory=set)
    to_add: dict[int, frozenset[str]] = field(default_factory=dict)
    """Those of the checked reports that have had factors added since, with these."""
    to_recheck: set[int] = field(default_factory=set)

    @property
    def factors_to_add(self) -> frozenset[str]:
        return frozenset().union(*set(self.to_add.values()))

    def is_done(self, row: int) -> bool:
        return row in self.checked and row not in self.to_add


class DecisionIndex:
    def __init__(self, log: Path, finder: ReportFinder, names: FactorNames) -> None:
        self._reader, self._finder, self._names = LogReader(log), finder, names
        self.lock = RLock()
        """Pages read in threads while others save."""
        self._count = 0
        self._voices: dict[str, CoderWork] = {}
        self._steps: dict[str, dict[int, Decision]] = {}
        self._keys: dict[ReportKey, ReportKey] = {}

    def refresh(self) -> None:
        with self.lock:
            added, grew = self._reader.added()
            if not grew:
                self._voices, self._steps = {}, {}
            touched: dict[str, set[int]] = {}
            for decision in added:
                for one in self._undo(decision.undoes) if decision.undoes else self._add(decision):
                    touched.setdefault(voice_of(one), set()).update(self._finder.find(one.report))
            for voice, rows in touched.items():
                self._count_again(self._voices[voice], rows)

    def _add(self, decision: Decision) -> list[Decision]:
        if not (rows := self._finder.find(decision.report)):
            return []
        # A report's key is most of each line, so its decisions share one.
        decision = replace(decision, report=self._keys.setdefault(decision.report, decision.report))
        self._count += 1
        if (voice := voice_of(decision)) not in self._voices:
            self._voices[voice] = CoderWork(decision.by)
        for row in rows:
            self._voices[voice].lines.setdefault(row, {})[self._count] = decision
        self._steps.setdefault(decision.step, {})[self._count] = decision
        return [decision]

    def _undo(self, step: str) -> list[Decision]:
        undone = self._steps.pop(step, {})
        for place, decision in undone.items():
            lines = self._voices[voice_of(decision)].lines
            for row in self._finder.find(decision.report):
                del lines[row][place]
                if not lines[row]:
                    del lines[row]
        return list(undone.values())

    def _count_again(self, work: CoderWork, rows: set[int]) -> None:
        decided = self.matched(_in_order(work.lines.get(row, {}) for row in rows))
        answered: dict[int, set[str]] = {row: set() for row in rows}
        for row, name in decided.final[["report", "factor"]].to_numpy().tolist():
            answered.get(row, set()).add(name)
        work.to_recheck -= rows
        work.to_recheck |= rows.intersection(decided.to_recheck["report"])
        every = frozenset(self._names.names)
        for row, names in answered.items():
            lines = work.lines.get(row, {}).values()
            was_whole = any(one.completes for one in lines)
            if was_whole and self._names.choices:
                # A choice is no answer on a rival that was not yet on offer.
                asked = {self._names.now(one.factor, one.codebook) for one in lines}
                names -= {x for own in self._names.choices.values() for x in own} - asked
            elif any(not one.batch for one in lines):
                # Sheets and older files do not say what was asked, but most of it is answered.
                was_whole = was_whole or 2 * len(names) >= len(every)
            work.checked.discard(row)
            work.to_add.pop(row, None)
            if row not in work.to_recheck and (was_whole or names == every):
                work.checked.add(row)
                if names != every:
                    work.to_add[row] = every - names

    def matched(self, decisions: Iterable[Decision]) -> MatchedDecisions:
        return match_decisions(decisions, self._finder, self._names)

    def work(self, voice: str) -> CoderWork:
        return self._voices.get(voice) or CoderWork()

    @property
    def coders(self) -> list[CoderWork]:
        return [one for voice, one in self._voices.items() if voice != SETTLING and one.lines]

    def decisions(self, voice: str | None = None, row: int | None = None) -> list[Decision]:
        """Oldest first: those of one voice or of all, on one report or on all."""
        with self.lock:
            works = self._voices.values() if voice is None else [self.work(voice)]
            if row is None:
                return _in_order(lines for work in works for lines in work.lines.values())
            return _in_order(work.lines.get(row, {}) for work in works)

    def steps(self) -> Iterable[Collection[Decision]]:
        """What was saved together and is not undone, latest first."""
        return (step.values() for step in reversed(self._steps.values()))


def _in_order(parts: Iterable[dict[int, Decision]]) -> list[Decision]:
    placed = {place: one for part in parts for place, one in part.items()}
    return [placed[place] for place in sorted(placed)]
