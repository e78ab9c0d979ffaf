"""Constraints on the structure search: required and forbidden arcs, tiers and prior beliefs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf, log
from numbers import Integral, Real

import numpy as np

from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Flags, Floats
from handrail.model.errors import HandrailError, suggest
from handrail.model.graph import Arc, Dag
from handrail.model.language import msg


@dataclass(frozen=True)
class Constraints:
    """Matrices are indexed [child, parent]. A free arc is neither required nor ruled out."""

    required: Flags
    free: Flags
    max_parents: int


@dataclass(frozen=True)
class SparseConstraints:
    """Constraints as lists of (child, parent) numbers, which need no matrix of nodes by nodes."""

    required: list[tuple[int, int]]
    closed: set[tuple[int, int]]  # forbidden, required, or the reverse of a required arc
    tier: Floats  # NaN, which compares as False, for a node in no tier

    def is_free(self, child: int, parent: int) -> bool:
        return not (self.tier[child] < self.tier[parent] or (child, parent) in self.closed)

    def matrices(self) -> tuple[Flags, Flags]:
        """The required arcs and the free ones."""
        free = ~(self.tier[:, None] < self.tier)
        np.fill_diagonal(free, False)
        required = np.zeros_like(free)
        for cell in self.required:
            required[cell] = True
        for cell in self.closed:
            free[cell] = False
        return required, free


def check_whole_number(name: str, value: object, least: int = 0) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise HandrailError(
            msg("{name} is {value!r}.", name=name, value=value),
            msg("Give a whole number of {least} or more.", least=least),
        )


def check_number(
    name: str, value: float, remedy: str, *, below: float = inf, zero: bool = False
) -> None:
    """Refuse all but a number between 0 and `below`. With `zero`, 0 itself is allowed."""
    if not (isinstance(value, Real) and (0 < value < below or (zero and value == 0))):
        raise HandrailError(msg("{name} is {value!r}.", name=name, value=value), remedy)


def constraints_for(
    cases: TrainingData,
    require: Iterable[Arc],
    forbid: Iterable[Arc],
    tiers: Iterable[Sequence[str]],
    max_parents: int | None,
) -> Constraints:
    """The constraints of a search on these cases."""
    nodes = len(cases.states)
    if max_parents is None:
        max_parents = nodes
    check_whole_number("max_parents", max_parents)
    required, free = sparse_constraints(cases.index, require, forbid, tiers, max_parents).matrices()
    if required.any():
        cases.check_table_sizes(dag_of(required, list(cases.states)))
    # A constant column gets no arcs. Read as unsigned, a blank is large, so `min` skips it.
    varies = cases.codes.view(np.uint16).min(axis=1) < cases.codes.max(axis=1)
    return Constraints(required, free & varies & varies[:, None], min(int(max_parents), nodes))


def dag_of(arcs: Flags, names: Sequence[str], nodes: Sequence[str] = ()) -> Dag:
    """The graph of a matrix over `names`, with its nodes in the order of `nodes` if given."""
    pairs = np.argwhere(arcs.T).tolist()
    return Dag(nodes or names, ((names[parent], names[child]) for parent, child in pairs))


def sparse_constraints(
    index: dict[str, int],
    require: Iterable[Arc],
    forbid: Iterable[Arc],
    tiers: Iterable[Sequence[str]],
    max_parents: float = inf,
) -> SparseConstraints:
    tier = _tier_numbers(tiers, index)
    closed = {(index[c], index[p]) for p, c in checked_arcs(forbid, "forbidden", index)}
    arcs = checked_arcs(require, "required", index)
    required, degrees = [], [0] * len(index)
    for parent, child in Dag(index, arcs).arcs if arcs else ():
        cell = index[child], index[parent]
        if tier[cell[0]] < tier[cell[1]]:
            raise HandrailError(
                msg(
                    "The required arc {parent} -> {child} runs from a later tier to an earlier "
                    "one.",
                    parent=parent,
                    child=child,
                ),
                "Drop the arc, or change the tiers.",
            )
        if cell in closed:
            raise HandrailError(
                msg(
                    "The arc {parent} -> {child} is both required and forbidden.",
                    parent=parent,
                    child=child,
                ),
                "Take it out of one of the lists.",
            )
        required.append(cell)
        degrees[cell[0]] += 1
        if degrees[cell[0]] > max_parents:
            raise HandrailError(
                msg(
                    "{child!r} has more required parents than max_parents, which is {max_parents}.",
                    child=child,
                    max_parents=max_parents,
                ),
                "Raise max_parents, or require fewer arcs.",
            )
    closed.update(required, (cell[::-1] for cell in required))
    return SparseConstraints(required, closed, tier)


def log_odds(belief: float) -> float:
    return log(belief / (1 - belief))


def arc_bonuses(beliefs: Mapping[Arc, float], index: dict[str, int]) -> Floats:
    """What each arc adds to a score, as a matrix [child, parent]: the log odds of its belief."""
    bonuses = np.zeros((len(index), len(index)))
    arcs = checked_arcs(beliefs, "believed", index)
    for (parent, child), belief in zip(arcs, beliefs.values(), strict=True):
        remedy = "Give a number between 0 and 1. If you are certain, require or forbid the arc."
        check_number(
            msg("The belief in {parent} -> {child}", parent=parent, child=child),
            belief,
            remedy,
            below=1,
        )
        bonuses[index[child], index[parent]] = log_odds(belief)
    return bonuses


def checked_arcs(arcs: Iterable[Arc], kind: str, index: dict[str, int]) -> list[Arc]:
    checked = []
    for arc in arcs:
        ends = [] if isinstance(arc, str) or not isinstance(arc, Iterable) else list(map(str, arc))
        if len(ends) != 2:
            raise HandrailError(
                msg("The {kind} arc {arc!r} is not a pair of names.", kind=msg(kind), arc=arc),
                "Give a list of (parent, child) pairs, such as [('rain', 'wet floor')].",
            )
        for end in ends:
            _check_name(
                end, msg("The {kind} arc {arc}", kind=msg(kind), arc=" -> ".join(ends)), index
            )
        checked.append((ends[0], ends[1]))
    return checked


def _tier_numbers(tiers: Iterable[Sequence[str]], index: dict[str, int]) -> Floats:
    numbers = np.full(len(index), np.nan)
    for number, tier in enumerate(tiers, start=1):
        for name in [tier] if isinstance(tier, str) else map(str, tier):
            _check_name(name, msg("Tier {number}", number=number), index)
            if numbers[index[name]] < number:
                raise HandrailError(
                    msg(
                        "{name!r} is in tiers {first:.0f} and {second}.",
                        name=name,
                        first=numbers[index[name]],
                        second=number,
                    ),
                    "Keep it in one of them.",
                )
            numbers[index[name]] = number
    return numbers


def _check_name(name: str, owner: str, index: dict[str, int]) -> None:
    if name not in index:
        raise HandrailError(
            msg("{owner} names {name!r}, which is not a column.", owner=owner, name=name),
            suggest(name, index),
        )
