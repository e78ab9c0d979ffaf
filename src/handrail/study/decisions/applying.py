"""People's decisions, matched to today's reports and factors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.decisions import DECISION_FORMAT, Decision
from handrail.study.decisions.adjudication import (
    Adjudicator,
    Cells,
    CurrentDecisions,
    Scope,
    is_within,
    scope_at,
)
from handrail.study.decisions.choices import Choices
from handrail.study.decisions.factor_names import FactorNames, Lineage
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.decisions.split_factors import BeforeSplit
from handrail.study.names import folded

# The random sample may skip this share of its reports.
SKIPPED_SHARE = 0.05
_VERDICT = ["report", "factor", "present"]
_VOTE = ["report", "factor", "coder", "present"]
_RECHECK = ["report", "factor", "split_from", "counted_as"]


@dataclass(frozen=True, eq=False)
class MatchedDecisions:
    votes: pd.DataFrame
    """Each coder's decision: report (by position), factor, coder, present, quote, spans, at.

    `inherited` marks those that follow from a decision on a factor that has been split since.
    """
    final: pd.DataFrame
    """The verdict for each report and factor: report, factor, present."""
    by_part: pd.DataFrame
    """Like `final`, but on a merged factor's parts where they were decided one by one."""
    current: Mapping[tuple[int, str], CurrentDecisions]
    """By report and factor, where any decision is on a part."""
    unmatched: Sequence[Decision]
    """Decisions that are not applied. They stay on file."""
    on_some_rows: int
    """Those of them that say no to only some of a report's joined rows."""
    before_split: pd.DataFrame
    """The votes on such factors as they were cast: report, factor, coder, present."""
    to_recheck: pd.DataFrame
    """The codes that a yes among those leaves in doubt: report, factor, split_from, counted_as."""

    def sample(self, name: str, order: NDArray[np.intp]) -> NDArray[np.intp]:
        """The random sample for a factor. It is empty while it holds a code that is in doubt.

        To leave out only those reports would leave out the ones most likely to have the factor.
        """
        unsure = self.to_recheck["report"][self.to_recheck["factor"] == name]
        sample = random_sample(order, [*self.of_factor(name)["report"], *unsure])
        return sample[:0] if np.isin(sample, unsure).any() else sample

    def of_factor(self, name: str) -> pd.DataFrame:
        return self.final[self.final["factor"] == name].sort_values("report")

    def upheld(self, name: str) -> pd.DataFrame:
        """Every coder's yes to a factor, in the reports where the verdict is yes."""
        final, votes = self.of_factor(name), self.votes[self.votes["factor"] == name]
        stands = votes["report"].isin(final["report"][final["present"]])
        return votes[stands & votes["present"]].sort_values("report", kind="stable")

    def rejected_parts(self, factors: FactorNames) -> pd.DataFrame:
        """The parts that people rejected, where the other parts are left to the machine."""
        noes = self.by_part[~self.by_part["present"] & ~self.by_part["factor"].isin(factors.names)]
        settled = set(zip(self.final["report"], self.final["factor"], strict=True))
        wholes = noes["factor"].map({name: factors.now(name, "") for name in set(noes["factor"])})
        is_open = [cell not in settled for cell in zip(noes["report"], wholes, strict=True)]
        return noes.assign(whole=wholes).loc[is_open]


def scope_of(decision: Decision, lineage: Lineage, finder: ReportFinder) -> Scope:
    return scope_at(lineage, finder.joined_row(decision.report))


def match_decisions(
    decisions: Iterable[Decision], finder: ReportFinder, factors: FactorNames
) -> MatchedDecisions:
    lineage_of, split_of = cache(factors.lineage), cache(factors.split)
    rivals_of = {name: rivals for rivals in factors.choices.values() for name in rivals}
    coders: dict[str, str] = {}
    cells: Cells = {}
    unmatched, old, choices = [], BeforeSplit(), Choices(cells)
    for decision in decisions:
        stored, rows = (decision.factor, decision.codebook), finder.find(decision.report)
        lineage, split = lineage_of(*stored), split_of(*stored, decision.format)
        if not (rows and (lineage or split)):
            unmatched.append(decision)
            continue
        coders.setdefault(coder := folded(decision.by), decision.by)
        joined_row = finder.joined_row(decision.report)
        for row in rows:
            if split:
                old.record(row, joined_row, split, coder, decision)
            elif lineage:
                _record(cells, row, coder, scope_at(lineage, joined_row), decision)
                if rivals := rivals_of.get(lineage[0]):
                    choices.record(row, lineage[0], rivals, coder, decision)
    to_recheck, backers = old.hand_down(cells), dict(choices.settle())
    votes, final, by_part, on_some_rows, in_parts = [], [], [], [], {}
    for (row, name), current in cells.items():
        adjudicator = Adjudicator(current, factors, finder.joined_rows(row))
        for coder, (present, said) in adjudicator.votes((name,)).items():
            spans = tuple(span for one in said for span in one.spans)
            last = said[-1]
            inherited = bool(split_of(last.factor, last.codebook, last.format))
            votes.append((row, name, coders[coder], present, last.quote, spans, last.at, inherited))
        if backers.get((row, name)) == []:
            final.append((row, name, False))
            by_part.append((row, name, False))
            continue
        if won_by := backers.get((row, name)):
            theirs = {at: one for at, one in current.items() if at[0] in won_by}
            adjudicator = replace(adjudicator, current=theirs)
        if (verdict := adjudicator.verdict((name,))) is not None:
            final.append((row, name, verdict))
        on_parts = [(at[1], one) for (_, at), one in current.items() if at[1:]]
        if on_parts:
            in_parts[row, name] = current
            by_part += [(row, *part) for part in adjudicator.by_part((name,))]
        elif verdict is not None:
            by_part.append((row, name, verdict))
        if verdict is None:
            on_some_rows += [one for step, one in on_parts if isinstance(step, int)]
    return MatchedDecisions(
        _table(votes, [*_VOTE, "quote", "spans", "at", "inherited"]).astype({"inherited": "bool"}),
        _table(final, _VERDICT),
        _table(by_part, _VERDICT),
        in_parts,
        [*unmatched, *on_some_rows],
        len(on_some_rows),
        _table([(row, name, coders[by], said) for row, name, by, said in old.votes()], _VOTE),
        pd.DataFrame(to_recheck, columns=_RECHECK).astype({"report": "int64"}),
    )


def _record(cells: Cells, row: int, coder: str, scope: Scope, decision: Decision) -> None:
    current = cells.setdefault((row, str(scope[0])), {})
    for overruled in [at for at in current if at[0] == coder and is_within(at[1], scope)]:
        del current[overruled]
    if decision.present is not None:
        current[coder, scope] = decision


def _table(rows: Sequence[tuple[object, ...]], columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=columns).astype({"report": "int64", "present": "bool"})


def withdrawals(
    made: Sequence[Decision],
    earlier: Iterable[Decision],
    finder: ReportFinder,
    factors: FactorNames,
) -> list[Decision]:
    """Take back the decisions under former names that `made` overrules.

    After one more renaming they would look like those on factors merged by `formerly`, where any
    yes counts. A decision from before a split stays, since it bears on the other part too.
    """
    now, split_of = cache(factors.now), cache(factors.split)

    def scope(one: Decision) -> tuple[object, ...]:
        return (*finder.find(one.report)[:1], now(one.factor, one.codebook), folded(one.by))

    def is_current(one: Decision) -> bool:
        return not split_of(one.factor, one.codebook, one.format)

    whole = (one for one in filter(is_current, made) if finder.joined_row(one.report) is None)
    fresh = {scope(one): one.at for one in whole if one.factor in factors.names}
    taken = {
        (one.report, one.factor, one.by): replace(
            one,
            format=DECISION_FORMAT,
            present=None,
            at=fresh[scope(one)],
            quote="",
            note="",
            spans=(),
        )
        for one in filter(is_current, earlier)
        if one.factor not in factors.names and scope(one) in fresh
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
