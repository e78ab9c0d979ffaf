"""Which variables enter the network, and which are described only."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import repeated
from handrail.model.language import t
from handrail.stats.checks import outcome_leakage, period_shift
from handrail.study.coding.encoder import fit_strata
from handrail.study.experts.delphi import screen
from handrail.study.experts.results import DelphiResults
from handrail.study.names import OtherNames, require_name
from handrail.study.reports.corpus import Corpus, grouping_column
from handrail.study.roles.factor_choice import unchosen_factors
from handrail.study.roles.hierarchy import Hierarchy, Level, outcome_on_top, read_hierarchy
from handrail.study.settings import Study
from handrail.study.settings.design import WITH_CONTROLS
from handrail.study.settings.reports import YEAR
from handrail.study.variables import Variable, find_variable, other_names_of
from handrail.text.words import find_words


@dataclass(frozen=True, eq=False)
class Roles:
    factors: Mapping[str, Variable]
    outcome: Variable | None
    adjusters: tuple[Variable, ...]
    leaks: Mapping[str, str]
    """Target leakage: the factors that restate the outcome, each with the evidence."""
    design: str = "accidents-only"
    hierarchy: Hierarchy | None = None
    delphi: DelphiResults | None = None
    unchosen: Set[str] = frozenset()
    """The factors that are in no frequent set, where the study chooses factors by those."""

    @property
    def severity(self) -> Variable | None:
        """The outcome, if it tells how an accident ended."""
        return self.outcome if self.design == "severity" else None

    @property
    def given_accident(self) -> dict[str, str]:
        """The evidence that a row is an accident: none where every row is."""
        has_controls = self.design in WITH_CONTROLS
        return {outcome.name: outcome.states[0] for outcome in self.outcomes if has_controls}

    @cached_property
    def accidents(self) -> pd.DataFrame:
        """The rows of `cases` that are accidents."""
        return (
            self.cases[self.outcome.found] if self.outcome and self.given_accident else self.cases
        )

    def kept_out(self, factor: Variable) -> str | None:
        """Why the factor may not predict the outcome, if it may not."""
        if self.delphi and factor.name in self.delphi.dropped:
            return "dropped by the Delphi screening"
        if factor.name in self.unchosen:
            return "not chosen by the frequent sets"
        if self.outcome is not None and factor.after_event:
            return "recorded after the event"
        return "restates the outcome" if factor.name in self.leaks else None

    @property
    def described_only(self) -> set[str]:
        """The factors that are kept out."""
        return {name for name, factor in self.factors.items() if self.kept_out(factor)}

    @property
    def predictors(self) -> list[Variable]:
        return [factor for factor in self.factors.values() if not self.kept_out(factor)]

    @property
    def commonest(self) -> list[str]:
        """The yes/no predictors that vary, commonest first."""
        varying = [one for one in self.predictors if not one.graded and one.values.nunique() > 1]
        varying.sort(key=lambda factor: -factor.found[self.accidents.index].sum())
        return [factor.name for factor in varying]

    @property
    def adjust_for(self) -> list[str]:
        return [adjuster.name for adjuster in self.adjusters]

    @property
    def outcomes(self) -> list[Variable]:
        return [self.outcome] if self.outcome else []

    @property
    def usual_target(self) -> str | None:
        """The node to predict or to watch, unless the study names another."""
        if self.outcome:
            return self.outcome.name
        return self.hierarchy.top if self.hierarchy else None

    @property
    def levels(self) -> Mapping[str, Level]:
        return self.hierarchy.levels if self.hierarchy else {}

    @property
    def upper(self) -> list[Variable]:
        """The hierarchy's nodes, the outcome aside."""
        return [
            level.variable for level in self.levels.values() if level.variable is not self.outcome
        ]

    @property
    def nodes(self) -> list[Variable]:
        """The nodes of the structure search. The network also has the `upper` ones."""
        return [*self.adjusters, *self.predictors, *self.outcomes]

    @cached_property
    def other_names(self) -> OtherNames:
        return other_names_of([*self.adjusters, *self.factors.values()])

    def require(self, name: str, among: Iterable[str] | None = None) -> str:
        """The variable that the study means by a name in either language, or by a code."""
        return require_name(name, self.cases.columns if among is None else among, self.other_names)

    def values_only(self) -> "Roles":
        """Without texts and quotes, and so small enough to send to another process."""
        bare = cache(partial(replace, readings=(), ruled_out=False, denials=None, outranked=None))
        levels = {
            name: replace(one, variable=bare(one.variable)) for name, one in self.levels.items()
        }
        return replace(
            self,
            factors={name: bare(factor) for name, factor in self.factors.items()},
            outcome=self.outcome and bare(self.outcome),
            adjusters=tuple(map(bare, self.adjusters)),
            hierarchy=self.hierarchy and Hierarchy(levels),
        )

    @cached_property
    def cases(self) -> pd.DataFrame:
        """Every variable's values, a row per report."""
        variables = [*self.adjusters, *self.factors.values(), *self.upper, *self.outcomes]
        return pd.DataFrame({variable.name: variable.values for variable in variables}, copy=False)


def assign_roles(
    study: Study, corpus: Corpus, factors: Mapping[str, Variable], outcome: Variable | None
) -> Roles:
    delphi = screen(study, list(factors), other_names_of(factors.values()))
    rows = np.ones(len(corpus.table), dtype=bool)
    return fit_roles(study, corpus, factors, outcome, delphi, rows)


def fit_roles(
    study: Study,
    corpus: Corpus,
    factors: Mapping[str, Variable],
    outcome: Variable | None,
    delphi: DelphiResults | None,
    rows: Flags,
) -> Roles:
    """Roles for all reports, with every choice that depends on the data fitted on `rows` alone."""
    with study.source.at("adjust_for"):
        adjusters = _adjusters(study, corpus, factors, outcome, rows)
    leaks = {
        name: evidence
        for name, factor in factors.items()
        if outcome
        and factor.after_event is None
        and (evidence := _leak(study, factor, outcome, rows))
    }
    # A factor that is adjusted for stands once in the network, as the adjusting variable.
    adjusting = {adjuster.name for adjuster in adjusters if adjuster.readings}
    factors = {name: factor for name, factor in factors.items() if name not in adjusting}
    accidents = rows & outcome.found.to_numpy() if outcome and study.content.has_controls else rows
    unchosen = unchosen_factors(study, factors, accidents)
    roles = Roles(
        factors, outcome, adjusters, leaks, study.content.design, delphi=delphi, unchosen=unchosen
    )
    if twice := repeated([*factors, *(one.name for one in [*adjusters, *roles.outcomes])]):
        with study.source.at("outcome"):
            raise HandrailError(
                f"{listed(twice)} names two of the factors, the outcome and the adjusting columns.",
                "Rename one of them.",
            )
    if not roles.predictors:
        with study.source.at("factors"):
            raise HandrailError(
                "The study has no factor left to analyse.",
                "Name a `codebook`, or add `factors` that are not recorded after the event.",
            )
    kept_out = roles.described_only
    roles = replace(roles, hierarchy=read_hierarchy(study, corpus, factors, kept_out, outcome))
    taken = {*factors, *(one.name for one in roles.nodes)}
    if twice := [one.name for one in roles.upper if one.name in taken]:
        with study.source.at("hierarchy"):
            raise HandrailError(
                f"{listed(twice)} names a node of the hierarchy and another variable.",
                "Rename one of them.",
            )
    return roles


def _adjusters(
    study: Study,
    corpus: Corpus,
    factors: Mapping[str, Variable],
    outcome: Variable | None,
    rows: Flags,
) -> tuple[Variable, ...]:
    """The columns that the study names; failing that, the year if the outcome shifts with it."""
    if outcome_on_top(study):
        if study.content.adjust_for:
            raise HandrailError(
                "The outcome is the top of the hierarchy, so its groups are its only parents.",
                "Remove `adjust_for`, or give the top node another name.",
            )
        return ()
    if (names := study.content.adjust_for) is not None:
        adjusters = [
            fit_strata(factors[meant] if meant else grouping_column(corpus, name))
            for name in names
            for meant in [find_variable(name, factors)]
        ]
        return tuple({adjuster.name: adjuster for adjuster in adjusters}.values())
    # In a case-control study, a year's share of cases comes from the sampling.
    if outcome is None or corpus.years is None or study.content.design == "case-control":
        return ()
    year = fit_strata(factors.get(YEAR) or corpus.years.rename(YEAR))
    cases = pd.DataFrame({"outcome": outcome.values, "period": year.values})[rows]
    return (year,) if period_shift(cases, "outcome", outcome.states[0], "period") else ()


def _leak(study: Study, factor: Variable, outcome: Variable, rows: Flags) -> str | None:
    """The evidence that a factor restates the outcome: the same words, or hardly an exception."""
    assert study.content.outcome is not None
    marked: Counter[str] = Counter()
    for reading in factor.readings if study.content.outcome.has else ():
        if reading.basis not in ("inferred", "decision"):
            spans = reading.matches.spans[rows[reading.matches.spans["report"]]]
            cells = reading.cells.to_numpy()[spans["report"]]
            marks = zip(cells, spans["start"], spans["end"], strict=True)
            marked.update(cell[start:end] for cell, start, end in marks)
    if marked:
        found = find_words(marked, study.content.outcome.has)["report"].unique()
        same = int(np.array(list(marked.values()))[found].sum())
        if 2 * same >= marked.total():
            return t(
                "{same:,} of its {quotes:,} quotes use the words that define the outcome",
                same=same,
                quotes=marked.total(),
            )
    cases = pd.DataFrame({"factor": factor.values, "outcome": outcome.values})[rows]
    mild = study.content.design == "severity" and not factor.graded
    if settled := outcome_leakage(cases, "factor", "outcome", may_tell_of_mildness=mild):
        return t(
            "in one of its states, {count:,} of {total:,} reports are “{outcome}”",
            count=settled.count,
            total=settled.total,
            outcome=outcome.name,
        )
    return None
