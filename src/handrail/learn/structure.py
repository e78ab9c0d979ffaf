"""Learning which arcs to draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from handrail.learn import tabu
from handrail.learn.constraints import Constraints, check_whole_number, constraints_for
from handrail.learn.counting import Cases, column_names, encode
from handrail.learn.scores import SCORES, score_families, scorer_for
from handrail.model.errors import HandrailError, suggest
from handrail.model.graph import Arc, Dag

MAX_SEARCHED_NODES = 2_000
RESTARTS = 1


@dataclass(frozen=True)
class Problem:
    """A checked search. `nodes` has the frame's order; matrices have that of `cases.states`."""

    nodes: tuple[str, ...]
    cases: Cases
    constraints: Constraints
    score: str
    sample_size: float
    restarts: int

    def solve(self, rng: np.random.Generator) -> NDArray[np.bool_]:
        """The best graph found, as a matrix [child, parent]."""
        scorer = scorer_for(self.cases, self.score, self.sample_size, self.constraints.max_parents)
        return tabu.search(scorer, self.constraints, self.restarts, rng)

    def reweighted(self, weights: NDArray[np.float64]) -> "Problem":
        return replace(self, cases=replace(self.cases, weights=weights))

    def dag(self, arcs: NDArray[np.bool_]) -> Dag:
        names = list(self.cases.states)
        pairs = np.argwhere(arcs.T).tolist()
        return Dag(self.nodes, ((names[parent], names[child]) for parent, child in pairs))

    def matrix(self, dag: Dag) -> NDArray[np.bool_]:
        index = {name: position for position, name in enumerate(self.cases.states)}
        arcs = np.zeros((len(index), len(index)), dtype=np.bool_)
        for parent, child in dag.arcs:
            arcs[index[child], index[parent]] = True
        return arcs


def learn_structure(
    frame: pd.DataFrame,
    score: str = "bic",
    require: Iterable[Arc] = (),
    forbid: Iterable[Arc] = (),
    tiers: Iterable[Sequence[str]] = (),
    max_parents: int | None = None,
    seed: int = 0,
    *,
    restarts: int = RESTARTS,
    sample_size: float = 1.0,
    weights: ArrayLike | None = None,
) -> Dag:
    """Search for the graph over all columns with the highest score (see `structure_score`).

    Arcs are (parent, child) pairs. No arc runs from a later tier to an earlier one, and nodes in
    no tier are free. Each of the `restarts` disturbs the best graph around every node in turn and
    searches on from there. The order of rows and columns does not change the arcs.
    """
    check_whole_number("seed", seed)
    problem = pose(
        frame, score, require, forbid, tiers, max_parents, restarts, sample_size, weights
    )
    return problem.dag(problem.solve(np.random.default_rng(seed)))


def structure_score(
    dag: Dag,
    frame: pd.DataFrame,
    score: str = "bic",
    *,
    sample_size: float = 1.0,
    weights: ArrayLike | None = None,
) -> float:
    """How well a graph explains the cases, in natural logarithms. Higher is better.

    "bic" is the log-likelihood less ln(n)/2 per free parameter, and "aic" less 1. "bdeu" and "k2"
    are log marginal likelihoods, with `sample_size` pseudo-counts per table and 1 per entry.
    """
    _check_score(score, sample_size)
    cases = encode(frame, dag, weights).merged()
    cases.check_table_sizes(dag)
    index = {name: position for position, name in enumerate(cases.states)}
    families = [np.array([index[p] for p in dag.parents(name)], dtype=np.int64) for name in index]
    scorer = scorer_for(cases, score, sample_size, max(map(len, families)))
    return sum(
        score_families(scorer, child, parents, parents[:0], np.empty(0))
        for child, parents in enumerate(families)
    )


def pose(
    frame: pd.DataFrame,
    score: str = "bic",
    require: Iterable[Arc] = (),
    forbid: Iterable[Arc] = (),
    tiers: Iterable[Sequence[str]] = (),
    max_parents: int | None = None,
    restarts: int = RESTARTS,
    sample_size: float = 1.0,
    weights: ArrayLike | None = None,
) -> Problem:
    _check_score(score, sample_size)
    check_whole_number("restarts", restarts)
    nodes = tuple(column_names(frame))
    if len(nodes) > MAX_SEARCHED_NODES:
        raise HandrailError(
            f"There are {len(nodes):,} columns, and the search takes {MAX_SEARCHED_NODES:,}.",
            "Leave out the columns that matter least.",
        )
    cases = encode(frame, weights=weights).merged()
    constraints = constraints_for(cases, require, forbid, tiers, max_parents)
    return Problem(nodes, cases, constraints, score, sample_size, restarts)


def _check_score(score: str, sample_size: float) -> None:
    if score not in SCORES:
        raise HandrailError(f"There is no score {score!r}.", suggest(score, SCORES))
    if not (isinstance(sample_size, Real) and 0 < sample_size < inf):
        raise HandrailError(f"sample_size is {sample_size!r}.", "Give a number above 0, such as 1.")
