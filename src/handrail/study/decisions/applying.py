"""People's decisions, matched to today's reports and factors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.decisions import Decision
from handrail.study.decisions.adjudication import Adjudicator, CurrentDecisions, Scope, is_within
from handrail.study.decisions.factor_names import FactorNames, Lineage
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.names import folded

# The random sample may skip this share of its reports.
SKIPPED_SHARE = 0.05
_VERDICT = ["report", "factor", "present"]


@dataclass(frozen=True, eq=False)
class MatchedDecisions:
    votes: pd.DataFrame
    """Each coder's decision: report (by position), factor, coder, present, quote, spans, at."""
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
    row = finder.joined_row(decision.report)
    return lineage if row is None else (lineage[0], row, *lineage[1:])


def match_decisions(
    decisions: Iterable[Decision], finder: ReportFinder, factors: FactorNames
) -> MatchedDecisions:
    lineage_of = cache(factors.lineage)
    coders: dict[str, str] = {}
    cells: dict[tuple[int, str], dict[tuple[str, Scope], Decision]] = {}
    unmatched = []
    for decision in decisions:
        lineage, rows = lineage_of(decision.factor, decision.codebook), finder.find(decision.report)
        if lineage is None or not rows:
            unmatched.append(decision)
            continue
        coders.setdefault(coder := folded(decision.by), decision.by)
        scope = scope_of(decision, lineage, finder)
        for row in rows:
            current = cells.setdefault((row, lineage[0]), {})
            for overruled in [at for at in current if at[0] == coder and is_within(at[1], scope)]:
                del current[overruled]
            if decision.present is not None:
                current[coder, scope] = decision
    votes, final, by_part, on_some_rows, in_parts = [], [], [], [], {}
    for (row, name), current in cells.items():
        adjudicator = Adjudicator(current, factors, finder.joined_rows(row))
        for coder, (present, said) in adjudicator.votes((name,)).items():
            spans = tuple(span for one in said for span in one.spans)
            votes.append((row, name, coders[coder], present, said[-1].quote, spans, said[-1].at))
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
        _table(votes, ["report", "factor", "coder", "present", "quote", "spans", "at"]),
        _table(final, _VERDICT),
        _table(by_part, _VERDICT),
        in_parts,
        [*unmatched, *on_some_rows],
        len(on_some_rows),
    )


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
    yes counts.
    """
    now = cache(factors.now)

    def scope(one: Decision) -> tuple[object, ...]:
        return (*finder.find(one.report)[:1], now(one.factor, one.codebook), folded(one.by))

    whole = (one for one in made if finder.joined_row(one.report) is None)
    fresh = {scope(one): one.at for one in whole if one.factor in factors.names}
    taken = {
        (one.report, one.factor, one.by): replace(
            one, present=None, at=fresh[scope(one)], quote="", note="", spans=()
        )
        for one in earlier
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
