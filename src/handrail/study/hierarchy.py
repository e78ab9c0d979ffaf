"""The nodes above the factors: factor -> middle -> top, and where their values come from."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.graph import Arc
from handrail.study.cell_tests import folded
from handrail.study.columns import as_yes_no
from handrail.study.corpus import Corpus
from handrail.study.settings import Study
from handrail.study.settings.hierarchy import Group
from handrail.study.variables import YES_NO, Variable, require_name

MAX_TABLE_PARENTS = 12


@dataclass(frozen=True, eq=False)
class Level:
    variable: Variable
    """Its first state is its bad one. A hidden node is blank throughout."""
    parents: tuple[str, ...]
    source: str
    """coded, derived or hidden."""
    form: str
    """noisy-or, gate or table."""
    fails_at: int | None
    """For a gate, how many parents must fail."""
    column: str | None


@dataclass(frozen=True, eq=False)
class Hierarchy:
    levels: Mapping[str, Level]
    """The middle nodes, and then the top."""

    @property
    def top(self) -> str:
        return list(self.levels)[-1]

    @property
    def middles(self) -> tuple[str, ...]:
        return tuple(self.levels)[:-1]

    @property
    def arcs(self) -> list[Arc]:
        return [(parent, name) for name, level in self.levels.items() for parent in level.parents]


def read_hierarchy(
    study: Study,
    corpus: Corpus,
    factors: Mapping[str, Variable],
    kept_out: Container[str],
    outcome: Variable | None,
) -> Hierarchy | None:
    if (settings := study.content.hierarchy) is None:
        return None
    top = settings.top
    outcome = outcome if outcome_on_top(study) else None
    top_coded = bool(top.column or outcome)
    levels = {}
    for name, group in settings.groups.items():
        with study.source.at("hierarchy", "groups", name):
            parents = _members(group, factors, kept_out)
            levels[name] = _level(name, group, parents, corpus, informed=top_coded)
    with study.source.at("hierarchy", "top"):
        if top.name in levels:
            raise HandrailError(f"{top.name!r} is the top node and a group.", "Rename one of them.")
        parents = [*(one.variable for one in levels.values()), *_members(top, factors, kept_out)]
        level = _level(top.name, top, parents, corpus, informed=False, outcome=outcome)
    return Hierarchy({**levels, level.variable.name: level})


def outcome_on_top(study: Study) -> bool:
    hierarchy, outcome = study.content.hierarchy, study.content.outcome
    return bool(hierarchy and outcome and folded(hierarchy.top.name) == folded(outcome.name))


def _members(
    group: Group, factors: Mapping[str, Variable], kept_out: Container[str]
) -> list[Variable]:
    names = []
    dimensions = sorted({factor.dimension for factor in factors.values()})
    for dimension in group.dimension:
        inside = [one for one in factors.values() if folded(one.dimension) == folded(dimension)]
        if not inside:
            raise HandrailError(
                f"The study has no dimension {dimension!r}.", suggest(dimension, dimensions)
            )
        names += [one.name for one in inside if not one.graded]
    names += [require_name(name, factors) for name in group.factors]
    if graded := [name for name in names if factors[name].graded]:
        raise HandrailError(
            f"A hierarchy joins factors that fail or not, and {graded[0]!r} has other states.",
            "Remove it, or say which of its values count with `is` or `at_least`.",
        )
    return [factors[name] for name in dict.fromkeys(names) if name not in kept_out]


def _level(
    name: str,
    group: Group,
    parents: Sequence[Variable],
    corpus: Corpus,
    informed: bool,
    outcome: Variable | None = None,
) -> Level:
    """`informed` tells whether a coded node stands above this one."""
    if len(parents) < (group.fails_at or 1):
        raise HandrailError(
            f"{name!r} has {len(parents)} parents in the network, and needs {group.fails_at or 1}.",
            "Give it more with `dimension` or `factors`, lower `fails_at`, or remove it.",
        )
    if outcome and (group.column or group.fails_at or group.bad_state):
        raise HandrailError(
            f"{name!r} is the study's outcome, which settles its values.",
            "Remove `column`, `fails_at` and `bad_state` here, or rename the top node.",
        )
    source = "coded" if group.column or outcome else "derived" if group.fails_at else "hidden"
    form = _form(name, group, source, informed, len(parents))
    failed = pd.Series(np.nan, corpus.table.index)
    bad = YES_NO[0] if outcome else group.bad_state or _shared_bad_state(name, parents)
    if group.column:
        failed = _says(corpus.column(group.column), bad)
    elif group.fails_at:
        marks = pd.concat([one.failed for one in parents], axis=1)
        failed[marks.fillna(1).sum(axis=1) < group.fails_at] = 0
        failed[marks.sum(axis=1) >= group.fails_at] = 1
    states = pd.Index(sorted(YES_NO, key=lambda state: state != bad))
    values = pd.Categorical.from_codes((1 - failed).fillna(-1).astype(int), states)
    return Level(
        outcome or Variable(name=name, values=pd.Series(values, failed.index), bad_state=bad),
        tuple(one.name for one in parents),
        source,
        form,
        (group.fails_at or 1) if form == "gate" else None,
        outcome.readings[0].column if outcome else group.column,
    )


def _form(name: str, group: Group, source: str, informed: bool, parents: int) -> str:
    if source == "coded":
        forms = ["noisy-or", "table"] if parents <= MAX_TABLE_PARENTS else ["noisy-or"]
        reason = (
            f"a gate would contradict its column, and a table takes {MAX_TABLE_PARENTS} parents "
            "at most"
        )
    elif source == "hidden" and informed:
        forms, reason = ["noisy-or", "gate"], "no report shows it, so many tables would fit as well"
    else:
        forms, reason = ["gate"], "neither it nor a node above it is coded, so nothing is learned"
    if group.form not in (None, *forms):
        raise HandrailError(
            f"{name!r} cannot have the form `{group.form}`: {reason}.",
            f"Remove `form`, which gives `{forms[0]}`.",
        )
    return group.form or forms[0]


def _shared_bad_state(name: str, parents: Sequence[Variable]) -> str:
    states = {parent.failure for parent in parents}
    if len(states) > 1 or not states <= set(YES_NO):
        raise HandrailError(
            f"The parents of {name!r} fail in the states {listed(sorted(states))}, so it is not "
            "clear which of its own states means failure.",
            "Add `bad_state: yes` or `bad_state: no`.",
        )
    return states.pop()


def _says(cells: pd.Series, state: str) -> pd.Series:
    """1 where a column of yes and no has this state, 0 where the other, and NaN where blank."""
    answers = as_yes_no(cells)
    if answers is None or answers[cells.notna()].nunique() < 2:
        held = listed(cells.dropna().str.slice(0, 60).value_counts().index, most=5)
        raise HandrailError(
            f"Column {cells.name!r} holds {held or 'nothing'}, and a coded node needs both yes "
            "and no, and nothing else.",
            "Write yes or no, and leave the unknown blank. Or derive the node with `fails_at`.",
        )
    return (answers == (state == "yes")).astype(float).mask(cells.isna())
