"""Which variables enter the network, and which are described only."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.errors import DataError, HandrailError, listed
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.stats.allowance import Allowance
from handrail.stats.checks import period_shift
from handrail.study.coding.encoder import fit_strata
from handrail.study.coding.one_of import joined_rivals
from handrail.study.coding.stage import Coded
from handrail.study.experts.delphi import screen
from handrail.study.experts.results import DelphiResults
from handrail.study.former_names import with_former_names
from handrail.study.names import Aliases, OtherNames, find_name, require_name
from handrail.study.reports.corpus import Corpus, column_in, grouping_column
from handrail.study.roles.allowance import study_allowance
from handrail.study.roles.emptied import names_to_keep
from handrail.study.roles.factor_choice import unchosen_factors
from handrail.study.roles.hierarchy import Hierarchy, Level, outcome_on_top, read_hierarchy
from handrail.study.roles.leaks import leak_evidence
from handrail.study.settings import Study
from handrail.study.settings.design import WITH_CONTROLS
from handrail.study.settings.reports import YEAR
from handrail.study.tables.columns import state_meant
from handrail.study.variables import (
    Scale,
    Variable,
    by_definition,
    find_state,
    find_variable,
    other_names_of,
    refuse_state,
)


@dataclass(frozen=True, eq=False)
class Roles:
    factors: Mapping[str, Variable]
    """A `one_of` dimension is one variable here."""
    outcome: Variable | None
    adjusters: tuple[Variable, ...]
    leaks: Mapping[str, str]
    """Target leakage: the factors that restate the outcome, each with the evidence."""
    design: str = "accidents-only"
    hierarchy: Hierarchy | None = None
    delphi: DelphiResults | None = None
    unchosen: Set[str] = frozenset()
    """The factors that are in no frequent set, where the study chooses factors by those."""
    given_allowance: Allowance | None = None
    former: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The names that variables had before they were renamed or merged."""

    @cached_property
    def allowance(self) -> Allowance:
        """What a comparison of the rows of `cases` allows for: strata, and how much each says."""
        nothing = self.cases[[]]
        return self.given_allowance or Allowance(self.cases[self.adjust_for], nothing)

    @property
    def severity(self) -> Variable | None:
        """The outcome, if it tells how an accident ended."""
        return self.outcome if self.design == "severity" else None

    @property
    def scale(self) -> Scale | None:
        """The outcome's amounts or grades, with a row for each row of `cases`."""
        return self.outcome.scale if self.outcome else None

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

    @cached_property
    def _stated(self) -> dict[str, bool]:
        return {
            name: one.keeps_empty or any(member.found.any() for member in one.members)
            for name, one in self.factors.items()
        }

    def kept_out(self, factor: Variable) -> str | None:
        """Why the factor may not predict the outcome, if it may not."""
        if self.delphi and factor.name in self.delphi.dropped:
            return "dropped by the Delphi screening"
        if factor.name in self.unchosen:
            return "not chosen by the frequent sets"
        if factor.members and not self._stated[factor.name]:
            return "found in no report"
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
        """The yes/no causes that vary, commonest first."""
        causes = (one for one in self.predictors if one.is_cause)
        varying = [one for one in causes if not one.graded and one.values.nunique() > 1]
        varying.sort(key=lambda factor: -factor.found[self.accidents.index].sum())
        return [factor.name for factor in varying]

    @property
    def causes(self) -> list[Variable]:
        """The yes/no factors that are ranked as causes, those of a `one_of` dimension too."""
        coded = (one for each in self.predictors for one in each.as_coded)
        return [one for one in coded if one.is_cause and not one.graded]

    @cached_property
    def variables(self) -> dict[str, Variable]:
        every = [*self.adjusters, *self.factors.values(), *self.upper, *self.outcomes]
        return {variable.name: variable for variable in every}

    def by_definition(self, arc: tuple[str, str]) -> bool:
        """Whether the link says only how its ends are defined, and so is no finding."""
        return by_definition(self.variables[arc[0]], self.variables[arc[1]])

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
        named = [*self.adjusters, *self.factors.values(), *self.outcomes]
        return Aliases(other_names_of(named), self.former)

    def require(self, name: str, among: Iterable[str] | None = None) -> str:
        """The variable that the study means by a name in either language, or by a code."""
        among = list(self.variables if among is None else among)
        if find_name(name, among, self.other_names) is None:
            refuse_state(name, self.variables.values())
        return require_name(name, among, self.other_names)

    def as_state(self, name: str) -> tuple[str, str] | None:
        """The variable and its state, if the name is that of a `one_of` dimension's factor."""
        found = find_state(name, self.variables.values())
        if found is None or (found[1].name != name and find_variable(name, self.variables)):
            return None
        whole, member = found
        if not (member.found.any() or (whole.keeps_empty and member.name in whole.states)):
            raise DataError(msg("No report has {name!r}.", name=member.name), "Remove it here.")
        return whole.name, member.name

    def state(self, name: str, given: str) -> str:
        """The state of a variable that the study means, in either language."""
        variable = self.variables[name]
        if find_state(given, [variable]) and (found := self.as_state(given)):
            return found[1]
        return state_meant(variable.states, given)

    def values_only(self) -> "Roles":
        """Without texts and quotes, and so small enough to send to another process."""

        @cache
        def bare(one: Variable) -> Variable:
            members = tuple(map(bare, one.members))
            return replace(
                one, readings=(), ruled_out=False, denials=None, outranked=None, members=members
            )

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
        return pd.DataFrame({name: one.values for name, one in self.variables.items()}, copy=False)


def assign_roles(study: Study, coded: Coded) -> Roles:
    corpus, outcome = coded.corpus, coded.outcome
    with study.source.at("factors"):
        factors = joined_rivals(coded.factors, coded.book, named=names_to_keep(study))
    aliases = with_former_names(other_names_of(factors.values()), study, coded.book)
    delphi = screen(study, list(factors), aliases)
    rows = np.ones(len(corpus.table), dtype=bool)
    return replace(fit_roles(study, corpus, factors, outcome, delphi, rows), former=aliases.former)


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
        and (evidence := leak_evidence(study, factor, outcome, rows))
    }
    # A factor that is adjusted for stands once in the network, as the adjusting variable.
    adjusting = {adjuster.name for adjuster in adjusters if adjuster.readings}
    factors = {name: factor for name, factor in factors.items() if name not in adjusting}
    accidents = rows & outcome.found.to_numpy() if outcome and study.content.has_controls else rows
    told = (factor for name, factor in factors.items() if name not in leaks)
    allowance = study_allowance(study, corpus, told, adjusters)
    roles = Roles(
        factors,
        outcome,
        adjusters,
        leaks,
        study.content.design,
        delphi=delphi,
        unchosen=unchosen_factors(study, factors, accidents, allowance),
        given_allowance=allowance,
    )
    if twice := repeated([*factors, *(one.name for one in [*adjusters, *roles.outcomes])]):
        with study.source.at("outcome"):
            raise HandrailError(
                msg(
                    "{twice} names two of the factors, the outcome and the adjusting columns.",
                    twice=listed(twice),
                ),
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
                msg(
                    "{twice} names a node of the hierarchy and another variable.",
                    twice=listed(twice),
                ),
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
        for name in names:
            if not (find_variable(name, factors) or column_in(corpus.table, name)):
                refuse_state(name, factors.values())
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
