"""People's decisions, matched to today's reports and factors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.decisions import DECISION_FORMAT, NEWEST_FORMAT, Decision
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
from handrail.study.decisions.split_factors import BeforeSplit, overrule_parts
from handrail.study.names import folded

# The random sample may skip this share of its reports.
SKIPPED_SHARE = 0.05
_VERDICT = ["report", "factor", "present"]
_VOTE = ["report", "factor", "coder", "present"]
_CAST = [*_VOTE, "quote", "spans", "dropped", "at", "inherited"]
_RECHECK = ["report", "factor", "split_from", "counted_as"]
SETTLING = " settling"
"""The one voice of all who settle disputes. No folded name begins with a space."""
_folded_name = lru_cache(maxsize=1000)(folded)


@dataclass(frozen=True, eq=False)
class MatchedDecisions:
    votes: pd.DataFrame
    """Each coder's decision: report (by position), factor, coder, present, quote, spans, at.

    `dropped` has the machine's quotes that they removed. `inherited` marks those that follow from
    a decision on a factor that has been split since.
    """
    settlements: pd.DataFrame
    """Like `votes`, for the further votes by which disputes were settled."""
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
        cast = (one[one["factor"] == name] for one in (self.votes, self.settlements))
        final, votes = self.of_factor(name), pd.concat(cast, ignore_index=True)
        stands = votes["report"].isin(final["report"][final["present"]])
        return votes[stands & votes["present"]].sort_values("report", kind="stable")

    def rejected_parts(self, factors: FactorNames) -> pd.DataFrame:
        """The parts that people rejected, where the other parts are left to the machine."""
        noes = self.by_part[~self.by_part["present"] & ~self.by_part["factor"].isin(factors.names)]
        settled = set(zip(self.final["report"], self.final["factor"], strict=True))
        wholes = noes["factor"].map({name: factors.now(name, "") for name in set(noes["factor"])})
        is_open = [cell not in settled for cell in zip(noes["report"], wholes, strict=True)]
        return noes.assign(whole=wholes).loc[is_open]


def voice_of(decision: Decision) -> str:
    """Whose vote it is."""
    return SETTLING if decision.settles else _folded_name(decision.by)


def scope_of(decision: Decision, lineage: Lineage, finder: ReportFinder) -> Scope:
    return scope_at(lineage, finder.joined_row(decision.report))


def match_decisions(
    decisions: Iterable[Decision], finder: ReportFinder, factors: FactorNames
) -> MatchedDecisions:
    split_of = cache(factors.split)
    rivals_of = {name: rivals for rivals in factors.choices.values() for name in rivals}
    coders: dict[str, str] = {}
    cells: Cells = {}
    unmatched, old, choices = [], BeforeSplit(), Choices(cells)
    for decision in decisions:
        stored, rows = (decision.factor, decision.codebook), finder.find(decision.report)
        lineage = factors.lineage(*stored)
        split = split_of(*stored, decision.format)
        if not (rows and (lineage or split)):
            unmatched.append(decision)
            continue
        coders.setdefault(coder := voice_of(decision), decision.by)
        joined_row = finder.joined_row(decision.report)
        for row in rows:
            if split:
                old.record(row, joined_row, split, coder, decision)
                # In format 1, the old name may stand for a part, in a decision after the split.
                if decision.format == 1 or decision.present is None or joined_row is not None:
                    continue
                overrule_parts(cells, row, split, coder, decision)
                if decision.present:
                    heirs = {one[0] for one in (split.counted_as, *split.others)}
                    others = set(rivals_of.get(split.counted_as[0], ())) - heirs
                    choices.take_back_yes(row, others, coder)
            elif lineage:
                _record(cells, row, coder, scope_at(lineage, joined_row), decision)
                if rivals := rivals_of.get(lineage[0]):
                    choices.record(row, lineage[0], rivals, coder, decision)
    to_recheck, backers = old.hand_down(cells), dict(choices.settle())
    votes: list[tuple[object, ...]] = []
    settlements: list[tuple[object, ...]] = []
    final, by_part, on_some_rows, in_parts = [], [], [], {}
    for (row, name), current in cells.items():
        adjudicator = Adjudicator(current, factors, finder.joined_rows(row))
        for coder, (present, said) in adjudicator.votes((name,)).items():
            spans = tuple(span for one in said for span in one.spans)
            dropped = tuple(span for one in said for span in one.dropped)
            last = said[-1]
            inherited = bool(split_of(last.factor, last.codebook, last.format))
            cast, by = (settlements, last.by) if coder == SETTLING else (votes, coders[coder])
            cast.append((row, name, by, present, last.quote, spans, dropped, last.at, inherited))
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
    old_votes = (vote for vote in old.votes() if vote[2] != SETTLING)
    return MatchedDecisions(
        _table(votes, _CAST),
        _table(settlements, _CAST),
        _table(final, _VERDICT),
        _table(by_part, _VERDICT),
        in_parts,
        [*unmatched, *on_some_rows],
        len(on_some_rows),
        _table([(row, name, coders[by], said) for row, name, by, said in old_votes], _VOTE),
        _table(to_recheck, _RECHECK),
    )


def _record(cells: Cells, row: int, coder: str, scope: Scope, decision: Decision) -> None:
    current = cells.setdefault((row, str(scope[0])), {})
    for overruled in [at for at in current if at[0] == coder and is_within(at[1], scope)]:
        del current[overruled]
    if decision.present is not None:
        current[coder, scope] = decision


def _table(rows: Sequence[tuple[object, ...]], columns: list[str]) -> pd.DataFrame:
    # Built by column, since `astype` alone would take much of the time that a save may take.
    kinds = {"report": np.int64, "present": np.bool_, "inherited": np.bool_}
    cells: dict[str, NDArray[np.generic]] = {
        name: np.fromiter((row[at] for row in rows), kinds.get(name, object), len(rows))
        for at, name in enumerate(columns)
    }
    return pd.DataFrame(cells, copy=False)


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
    now, split_of = factors.now, cache(factors.split)

    def scope(one: Decision) -> tuple[object, ...]:
        return (*finder.find(one.report)[:1], now(one.factor, one.codebook), voice_of(one))

    def is_current(one: Decision) -> bool:
        return not split_of(one.factor, one.codebook, one.format)

    whole = (one for one in filter(is_current, made) if finder.joined_row(one.report) is None)
    fresh = {scope(one): one for one in whole if one.factor in factors.names}
    taken = {
        (one.report, one.factor, one.by, one.settles): Decision(
            format=NEWEST_FORMAT if one.settles else DECISION_FORMAT,
            report=one.report,
            factor=one.factor,
            codebook=one.codebook,
            present=None,
            by=one.by,
            at=fresh[scope(one)].at,
            batch=fresh[scope(one)].batch,
            settles=one.settles,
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
