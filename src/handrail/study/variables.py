"""The variables of a study, and the words behind their values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

import numpy as np
import pandas as pd

from handrail.model.arrays import Ints
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.model.wording import bin_label
from handrail.study.names import ENGLISH_NAMES, OtherNames, find_name, require_name
from handrail.study.tables.cell_tests import Matches

YES_NO = ("yes", "no")
NOT_STATED = "not stated"
OTHER_DIMENSION = "other"
BY_DEFINITION = "inferred from the definition"
INFERRED = ("inferred", BY_DEFINITION)
"""The bases of a code that has a hint in place of a quote."""


@dataclass(frozen=True, eq=False)
class Reading:
    """What one source, the texts or a column, says about a factor."""

    basis: str
    """cue, one of INFERRED, language model, quantity, column or decision."""
    column: str | None
    """None for the texts."""
    description: str
    cells: pd.Series
    matches: Matches

    def without(self, reports: Ints) -> "Reading":
        """Saying no for the reports at these positions."""
        passed, spans = self.matches.passed.copy(), self.matches.spans
        passed.iloc[reports] = False
        return replace(self, matches=Matches(passed, spans[~spans["report"].isin(reports)]))


@dataclass(frozen=True, eq=False)
class Scale:
    """How bad each accident was, where the outcome is an amount or a grade."""

    name: str
    """Such as days lost."""
    values: pd.Series
    """The amount, or the number of grades above the mildest. NaN where it is unknown."""
    grades: tuple[str, ...] = ()
    """Mildest first. Empty for an amount."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Variable:
    name: str
    values: pd.Series
    """Categorical, with a blank where the value is unknown."""
    readings: tuple[Reading, ...] = ()
    graded: bool = False
    """A graded variable has any states. The others are found (their first state) or not."""
    ordered: bool = False
    """Whether its states are bins of a number, lowest first."""
    scale: Scale | None = None
    """For an outcome, the amounts or grades that its yes and no were cut from."""
    dimension: str = OTHER_DIMENSION
    definition: str = ""
    bad_state: str | None = None
    after_event: bool | None = None
    ruled_out: pd.Series | bool = False
    """Where the texts say that the factor was absent."""
    denials: pd.DataFrame | None = None
    """The words in the texts that rule it out, as spans like those of a reading."""
    outranked: pd.DataFrame | None = None
    """The spans that tell of it in reports that got another factor of its `one_of` dimension."""
    kind: str | None = None
    """setting, cause or event. None where the study does not say."""
    other_name: str | None = None
    """In the codebook's other language."""
    formerly: tuple[str, ...] = ()
    """For a factor from a column, the names under which people may have decided it."""
    members: tuple["Variable", ...] = ()
    """For a `one_of` dimension, its yes/no factors. Those that some report has are its states."""
    presumes: frozenset[str] = frozenset()
    """The factors that go with it by definition, as a fall does with the height of the fall."""
    keeps_empty: bool = False
    """For a `one_of` dimension: it stands with all its states, though no report has some."""

    @property
    def as_coded(self) -> tuple["Variable", ...]:
        """Its members, or else itself."""
        return self.members or (self,)

    def member(self, state: str) -> "Variable":
        """The member that a state stands for, or else itself."""
        return next((one for one in self.members if one.name == state), self)

    @property
    def is_cause(self) -> bool:
        """A factor of no given kind counts as one."""
        return self.kind in ("cause", None)

    @property
    def states(self) -> tuple[str, ...]:
        return tuple(self.values.cat.categories)

    @property
    def found(self) -> pd.Series:
        return self.values.cat.codes == 0

    @property
    def failure(self) -> str:
        """The state that is bad, or else the one that is found."""
        return self.bad_state or self.states[0]

    @property
    def failed(self) -> pd.Series:
        """1, 0, or NaN where the value is unknown."""
        return (self.values == self.failure).astype(float).where(self.values.notna())

    @property
    def inverted(self) -> bool:
        """Whether "yes" means that nothing was found, as for an indicator of something good."""
        return not self.graded and self.states[0] == "no"

    @property
    def shown_states(self) -> tuple[str, ...]:
        """The states that a finding may be about."""
        return tuple(x for x in self.states if x != NOT_STATED) if self.graded else self.states[:1]

    def label(self, state: str) -> str:
        if self.members and state != NOT_STATED:
            return state
        if self.graded or (self.inverted and state != self.failure):
            return t("{node}: {state}", node=self.name, state=state_label(state))
        return t("{node} (failed)", node=self.name) if self.inverted else self.name


def state_label(state: str) -> str:
    """A state as reports show it. The states that handrail makes are stored in English."""
    if state in ("yes", "no", "not stated", "cleared", "(blank)"):
        return t(state)
    return bin_label(state)


def other_names_of(variables: Iterable[Variable]) -> OtherNames:
    return {
        one.name: other
        for each in variables
        for one in (each, *each.members)
        if (other := one.other_name or ENGLISH_NAMES.get(one.name))
    }


def find_variable(name: str, variables: Mapping[str, Variable]) -> str | None:
    """As `find_name`, in either language."""
    return find_name(name, variables, other_names_of(variables.values()))


def require_variable(name: str, variables: Mapping[str, Variable]) -> str:
    if find_variable(name, variables) is None:
        refuse_state(name, variables.values())
    return require_name(name, variables, other_names_of(variables.values()))


def find_state(name: str, variables: Iterable[Variable]) -> tuple[Variable, Variable] | None:
    """The `one_of` dimension and its member that a name means, if it means one."""
    pairs = {member.name: (one, member) for one in variables for member in one.members}
    meant = find_name(name, pairs, other_names_of(member for _, member in pairs.values()))
    return pairs[meant] if meant else None


def refuse_state(name: str, variables: Iterable[Variable]) -> None:
    """Refuse the name of a `one_of` dimension's factor, where only a variable can stand."""
    if found := find_state(name, variables):
        whole, member = found
        raise HandrailError(
            msg(
                "{name!r} is one state of {whole!r}, and cannot stand alone here.",
                name=member.name,
                whole=whole.name,
            ),
            msg("Name {name!r} itself, or a factor that is found or not.", name=whole.name),
        )


def by_definition(one: Variable, other: Variable) -> bool:
    """Whether a link between the two says only how they are defined, and so is no finding."""
    return any(
        member.name in first.presumes
        for first, second in ((one, other), (other, one))
        for member in second.as_coded
    )


def text_spans(variables: Iterable[Variable]) -> pd.DataFrame:
    """The report, start and end of every quote of theirs from the texts."""
    columns = ["report", "start", "end"]
    own = [
        np.column_stack([reading.matches.spans[name] for name in columns])
        for one in variables
        for reading in one.readings
        if reading.column is None and len(reading.matches.spans)
    ]
    return pd.DataFrame(np.vstack([np.zeros((0, 3)), *own]).astype(np.int64), columns=columns)


def found_by_any(readings: Sequence[Reading], states: Sequence[str]) -> pd.Series:
    """Found where any source finds it, and unknown only where all sources are.

    If one blank source made a no unknown but left a yes standing, shares would be too high.
    """
    answers = [reading.matches.passed for reading in readings]
    found = reduce(or_, answers).fillna(False).mask(np.all([one.isna() for one in answers], axis=0))
    codes = np.where(found.isna(), -1, ~found.fillna(False).to_numpy(dtype=bool))
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(states)), index=found.index)
