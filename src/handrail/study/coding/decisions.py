"""People's decisions, matched to today's reports and factors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.codebook import Codebook
from handrail.model.decisions import Decision
from handrail.study.coding.report_finder import ReportFinder
from handrail.study.names import code_of, find_name, folded

# The random sample may pass over this share of its reports.
SKIPPED_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Decided:
    votes: pd.DataFrame
    """Each coder's decision: report (by position), factor, coder, present, quote, spans, at."""
    unmatched: Sequence[Decision]
    """Decisions on a report or a factor that the study does not have now. They stay on file."""

    @cached_property
    def final(self) -> pd.DataFrame:
        """One decision per report and factor: the majority's or, in a tie, the latest."""
        backers = self.votes.groupby(["report", "factor", "present"])["coder"].transform("size")
        ranked = self.votes.iloc[np.argsort(backers.to_numpy(), kind="stable")]
        return ranked.drop_duplicates(["report", "factor"], keep="last")

    def of_factor(self, name: str) -> pd.DataFrame:
        return self.final[self.final["factor"] == name].sort_values("report")

    def upheld(self, name: str) -> pd.DataFrame:
        """Every coder's yes to a factor, in the reports where the yes stands."""
        final, votes = self.of_factor(name), self.votes[self.votes["factor"] == name]
        stands = votes["report"].isin(final["report"][final["present"]])
        return votes[stands & votes["present"]].sort_values("report", kind="stable")


@dataclass(frozen=True)
class FactorNames:
    """The factors that people may decide on, by their present names."""

    names: Sequence[str]
    book: Codebook | None

    @property
    def codebook(self) -> str:
        return self.book.name if self.book else ""

    @property
    def formerly(self) -> dict[str, Sequence[str]]:
        return {factor.name: factor.formerly for factor in self.book.factors} if self.book else {}

    @cached_property
    def other_names(self) -> dict[str, str]:
        return self.book.other_names if self.book else {}

    def now(self, name: str, codebook: str) -> str | None:
        """The factor that a stored name means: by name, former name, words or, last, by code."""
        code = code_of(name)
        for meant in (
            [now for now in self.names if folded(now) == folded(name)],
            [now for now, other in self.other_names.items() if folded(other) == folded(name)],
            [now for now, former in self.formerly.items() if find_name(name, former)],
            [now for now in self.names if _words(now) == _words(name) != ""],
            [
                now
                for now in self.names
                if code and code_of(now) == code and codebook == self.codebook
            ],
        ):
            if len(meant) == 1:
                return meant[0]
        return None


def _words(name: str) -> str:
    return folded(name.removeprefix(code_of(name) or ""))


def match_decisions(
    decisions: Iterable[Decision], finder: ReportFinder, factors: FactorNames
) -> Decided:
    now = cache(factors.now)
    coders: dict[str, str] = {}
    standing: dict[tuple[int, str, str], dict[str, Decision]] = {}
    unmatched = []
    for decision in decisions:
        name, rows = now(decision.factor, decision.codebook), finder.find(decision.report)
        if name is None or not rows:
            unmatched.append(decision)
            continue
        coder = coders.setdefault(folded(decision.by), decision.by)
        for row in rows:
            # Moved to the end, so that the votes stay in the order in which they were last cast.
            by_name = standing[row, name, coder] = standing.pop((row, name, coder), {})
            if decision.factor in (name, factors.other_names.get(name)):
                by_name.clear()
            by_name[decision.factor] = decision
    merged = {name for name, former in factors.formerly.items() if former}
    votes = []
    for (row, name, coder), by_name in standing.items():
        made = [decision for decision in by_name.values() if decision.present is not None]
        if made:
            # Of factors that were merged, a yes to any is a yes.
            shown = [decision for decision in made if decision.present and name in merged]
            last = (shown or made)[-1]
            spans = tuple(span for decision in shown or [last] for span in decision.spans)
            votes.append((row, name, coder, last.present, last.quote, spans, last.at))
    columns = ["report", "factor", "coder", "present", "quote", "spans", "at"]
    table = pd.DataFrame(votes, columns=columns)
    return Decided(table.astype({"report": "int64", "present": "bool"}), unmatched)


def withdrawals(
    made: Sequence[Decision],
    earlier: Iterable[Decision],
    finder: ReportFinder,
    factors: FactorNames,
) -> list[Decision]:
    """Take back the decisions under former names that `made` overrules.

    After one more renaming they would look like those on a merged factor, where any yes counts.
    """
    now = cache(factors.now)

    def subject(one: Decision) -> tuple[object, ...]:
        return (*finder.find(one.report)[:1], now(one.factor, one.codebook), folded(one.by))

    fresh = {subject(one): one.at for one in made if one.factor in factors.names}
    taken = {
        (one.report, one.factor, one.by): replace(
            one, present=None, at=fresh[subject(one)], quote="", note="", spans=()
        )
        for one in earlier
        if one.factor not in factors.names and subject(one) in fresh
    }
    return list(taken.values())


def random_sample(order: NDArray[np.intp], checked: Iterable[int]) -> NDArray[np.intp]:
    """The checked reports at the head of the random order, as far as nearly all are checked.

    Reports picked for any other reason lie scattered further down, and so stay out.
    """
    done = np.isin(order, list(checked))
    whole = np.cumsum(done) >= (1 - SKIPPED_SHARE) * np.arange(1, len(order) + 1)
    length = np.flatnonzero(whole & done).max(initial=-1) + 1
    return order[:length][done[:length]]
