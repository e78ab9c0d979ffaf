"""Structure learning: the score-based search for a graph."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handrail.learn import tabu
from handrail.learn.constraints import (
    Constraints,
    arc_bonuses,
    check_number,
    check_whole_number,
    constraints_for,
    dag_of,
)
from handrail.learn.scores import SCORES, score_families, scorer_for
from handrail.learn.structural_em import completed, observed_score
from handrail.learn.training_data import TrainingData, column_names, encode
from handrail.model.arrays import Flags, Floats
from handrail.model.cases import BLANK
from handrail.model.errors import HandrailError, check_choice
from handrail.model.graph import Arc, Dag
from handrail.model.language import msg
from handrail.model.progress import StepCounter

MAX_SEARCHED_NODES = 2_000
RESTARTS = 1
MOST_ROUNDS = 20  # of structural EM
IDLE_ROUNDS = 3  # without a better graph, before it stops
DRAWS = 16  # completions of each case
FEW_BLANKS = 0.001  # of the cases: too few to be worth a round that only serves to complete them
MOST_DRAWS = 50_000  # of all cases together, unless there are more cases than that


@dataclass(frozen=True)
class SearchProblem:
    """A search's checked inputs. `nodes` has the frame's order, matrices that of `cases`."""

    nodes: tuple[str, ...]
    cases: TrainingData
    constraints: Constraints
    score: str
    sample_size: float
    restarts: int
    bonuses: Floats | None = None

    @property
    def turnable(self) -> Flags:
        """The free arcs that the beliefs do not rank below their reverse."""
        free = self.constraints.free
        return free if self.bonuses is None else free & (self.bonuses >= self.bonuses.T)

    def solve(self, rng: np.random.Generator, progress: StepCounter | None = None) -> Flags:
        """The best graph found, as a matrix [child, parent].

        With blanks this is structural EM: complete the cases from the present graph, search on
        them, and repeat. Graphs are compared on the observed cells alone.
        """
        if not self.constraints.free.any():
            return self.constraints.required
        if not self.cases.incomplete:
            return self._search(self.cases, self.restarts, rng)
        draws = DRAWS
        while draws > 1 and draws * self.cases.weights.sum() > MOST_DRAWS:
            draws //= 2
        arcs = best = self.constraints.required
        record, idle = -inf, 0
        for done in range(1, MOST_ROUNDS + 1):
            if idle:
                # Completed data understate arcs that the graph lacks, so AIC proposes more.
                arcs = replace(self, score="aic")._round(best, draws, 0, rng)
            arcs = self._round(arcs, draws, self.restarts, rng)
            arcs, score = self._pruned(arcs, ~(best | best.T) & (idle > 0))
            idle = 0 if score > record + 0.1 else idle + 1
            if score > record:
                best, record = arcs, score
            if progress:
                progress(done, MOST_ROUNDS)
            if idle == IDLE_ROUNDS:
                break
        return best

    def _pruned(self, arcs: Flags, doubted: Flags) -> tuple[Flags, float]:
        """Drop each `doubted` arc that lowers the observed data's score. Return graph and score."""

        def scored(graph: Flags) -> float:
            fitness = observed_score(self.cases, self._sorted(graph), self.score, self.sample_size)
            return fitness if self.bonuses is None else fitness + float(self.bonuses[graph].sum())

        record = scored(arcs)
        for child, parent in np.argwhere(arcs & doubted & self.constraints.free).tolist():
            fewer = arcs.copy()
            fewer[child, parent] = False
            if (score := scored(fewer)) > record:
                arcs, record = fewer, score
        return arcs, record

    def solve_briefly(self, rng: np.random.Generator) -> Flags:
        """As `solve`, with at most two rounds of structural EM and one completion of each case."""
        if not (self.cases.incomplete and self.constraints.free.any()):
            return self.solve(rng)
        arcs, weights = self.constraints.required, self.cases.weights
        if weights[self.cases.codes.min(axis=0) == BLANK].sum() > FEW_BLANKS * weights.sum():
            arcs = self._round(arcs, 1, 0, rng)
        return self._round(arcs, 1, self.restarts, rng)

    def _round(self, arcs: Flags, draws: int, restarts: int, rng: np.random.Generator) -> Flags:
        return self._search(completed(self.cases, self._sorted(arcs), draws, rng), restarts, rng)

    def _search(self, cases: TrainingData, restarts: int, rng: np.random.Generator) -> Flags:
        scorer = scorer_for(
            cases, self.score, self.sample_size, self.constraints.max_parents, self.bonuses
        )
        return tabu.search(scorer, self.constraints, restarts, rng)

    def _sorted(self, arcs: Flags) -> Dag:
        return dag_of(arcs, list(self.cases.states))

    def dag(self, arcs: Flags) -> Dag:
        return dag_of(arcs, list(self.cases.states), self.nodes)

    def matrix(self, arcs: Iterable[Arc]) -> Flags:
        index, marked = self.cases.index, np.zeros_like(self.constraints.free)
        for parent, child in arcs:
            marked[index[child], index[parent]] = True
        return marked

    def within(self, arcs: Iterable[Arc]) -> "SearchProblem":
        """The same search, free to add only these arcs."""
        free = self.constraints.free & self.matrix(arcs)
        return replace(self, constraints=replace(self.constraints, free=free))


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
    beliefs: Mapping[Arc, float] | None = None,
    progress: StepCounter | None = None,
) -> Dag:
    """Learn the graph over all columns: a tabu search for the highest score.

    The order of rows and columns does not change the arcs. Blank cells are handled by structural
    EM.

    Parameters
    ----------
    frame
        The training data: a row for each case and a column for each node. NaN, None and empty text
        are blank.
    score
        "bic", "aic", "bdeu" or "k2". See `structure_score`.
    require
        The arcs that the graph must have, as (parent, child) pairs.
    forbid
        The arcs that it must not have, as (parent, child) pairs.
    tiers
        Lists of nodes, earliest first. No arc runs from a later tier to an earlier one. Nodes in no
        tier are free.
    max_parents
        The most parents that a node may have. With None, only the size of its table limits them.
    seed
        The seed of the random numbers. The same seed gives the same result.
    restarts
        How many times the best graph is perturbed around every node and searched on from there.
        More take longer, and may find a better graph.
    sample_size
        The equivalent sample size of "bdeu": the pseudo-counts in each table.
    weights
        How many cases each row stands for: a number of 0 or more for each row. By default 1.
    beliefs
        Prior probabilities b of arcs, as {(parent, child): b}, above 0 and below 1. Each arc adds
        ln(b / (1 - b)) to the score of a graph that has it.
    progress
        With blank cells, called with the round of structural EM and the most rounds.

    Returns
    -------
    Dag
        The best graph found. A better one may exist. `fit` gives it tables.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "rain": ["yes"] * 20 + ["no"] * 20,
    ...     "slip": ["yes"] * 18 + ["no"] * 17 + ["yes"] * 5,
    ... })
    >>> hr.learn_structure(frame, tiers=[["rain"], ["slip"]]).arcs
    (('rain', 'slip'),)
    """
    check_whole_number("seed", seed)
    problem = search_problem(
        frame, score, require, forbid, tiers, max_parents, restarts, sample_size, weights, beliefs
    )
    return problem.dag(problem.solve(np.random.default_rng(seed), progress))


def structure_score(
    dag: Dag,
    frame: pd.DataFrame,
    score: str = "bic",
    *,
    sample_size: float = 1.0,
    weights: ArrayLike | None = None,
) -> float:
    """Score how well a graph explains the cases.

    Parameters
    ----------
    dag
        The graph.
    frame
        The training data: a row for each case and a column for each node. NaN, None and empty text
        are blank.
    score
        "bic" is the log-likelihood less ln(n)/2 for each free parameter, and "aic" less 1. "bdeu"
        and "k2" are log marginal likelihoods, with `sample_size` pseudo-counts in each table and 1
        in each entry. With blank cells, "bic" and "aic" use the likelihood of the observed cells,
        and the others the Cheeseman-Stutz approximation.
    sample_size
        The equivalent sample size of "bdeu": the pseudo-counts in each table.
    weights
        How many cases each row stands for: a number of 0 or more for each row. By default 1.

    Returns
    -------
    float
        The score, in natural logarithms. Higher is better.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "rain": ["yes"] * 20 + ["no"] * 20,
    ...     "slip": ["yes"] * 18 + ["no"] * 17 + ["yes"] * 5,
    ... })
    >>> dag = hr.Dag(["rain", "slip"], [("rain", "slip")])
    >>> round(hr.structure_score(dag, frame), 1)
    -51.0
    >>> round(hr.structure_score(hr.Dag(dag.nodes), frame), 1)
    -58.7
    """
    _check_score(score, sample_size)
    cases = encode(frame, dag, weights).merged()
    cases.check_table_sizes(dag)
    if cases.incomplete:
        return observed_score(cases, dag, score, sample_size)
    index = cases.index
    families = [np.array([index[p] for p in dag.parents(name)], dtype=np.int64) for name in index]
    scorer = scorer_for(cases, score, sample_size, max(map(len, families)))
    return sum(
        score_families(scorer, child, parents, parents[:0], np.empty(0))
        for child, parents in enumerate(families)
    )


def search_problem(
    frame: pd.DataFrame,
    score: str = "bic",
    require: Iterable[Arc] = (),
    forbid: Iterable[Arc] = (),
    tiers: Iterable[Sequence[str]] = (),
    max_parents: int | None = None,
    restarts: int = RESTARTS,
    sample_size: float = 1.0,
    weights: ArrayLike | None = None,
    beliefs: Mapping[Arc, float] | None = None,
) -> SearchProblem:
    _check_score(score, sample_size)
    check_whole_number("restarts", restarts)
    nodes = tuple(column_names(frame))
    check_column_count(len(nodes))
    cases = encode(frame, weights=weights).merged()
    constraints = constraints_for(cases, require, forbid, tiers, max_parents)
    bonuses = arc_bonuses(beliefs, cases.index) if beliefs else None
    return SearchProblem(nodes, cases, constraints, score, sample_size, restarts, bonuses)


def check_column_count(count: int) -> None:
    if count > MAX_SEARCHED_NODES:
        raise HandrailError(
            msg(
                "There are {count:,} columns, and the search takes {max_searched_nodes:,}.",
                count=count,
                max_searched_nodes=MAX_SEARCHED_NODES,
            ),
            "Leave out the columns that matter least.",
        )


def _check_score(score: str, sample_size: float) -> None:
    check_choice("score", score, SCORES)
    check_number("sample_size", sample_size, "Give a number above 0, such as 1.")
