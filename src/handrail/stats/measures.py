"""Which measures to buy: the best set for a budget, and how sure that choice is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from math import inf
from numbers import Real

import numpy as np

from handrail.engine.evidence import Evidence
from handrail.engine.simulation import generator
from handrail.model.arrays import Floats
from handrail.model.dynamic import DynamicNetwork, checked_slices, refuse_dynamic
from handrail.model.errors import HandrailError, listed
from handrail.model.fault_tree import FaultTree
from handrail.model.graph import repeated
from handrail.model.network import Network
from handrail.stats import best_sets
from handrail.stats.best_sets import Sets
from handrail.stats.interventions import (
    Model,
    bad_state_of,
    dynamic_model,
    network_model,
    tree_model,
)
from handrail.stats.shares import Estimate, resampled_estimates

MOST_EXACT = 20
MOST_MEASURES = 100
SHORTLIST = 256
RANGE_DRAWS = 200


@dataclass(frozen=True)
class Measure:
    """`removes` gives for each factor the share that goes: a value, or (lowest, highest)."""

    name: str
    cost: float
    removes: Mapping[str, float | Sequence[float]]

    def __post_init__(self) -> None:
        if not (isinstance(self.cost, Real) and 0 <= float(self.cost) < inf):
            raise HandrailError(f"{self.name!r} cannot cost {self.cost!r}.", "Give 0 or more.")
        if not self.removes:
            raise HandrailError(f"{self.name!r} removes nothing.", "Name a factor and a share.")
        vars(self).update(removes=self.ranges)

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        return {name: self._range(name) for name in self.removes}

    def _range(self, factor: str) -> tuple[float, float]:
        ends = np.ravel(self.removes[factor])
        if (
            ends.dtype.kind not in "iuf"
            or len(ends) not in (1, 2)
            or not (0 <= ends[0] <= ends[-1] <= 1)
        ):
            raise HandrailError(
                f"{self.name!r} cannot remove {ends.tolist()} of {factor!r}.",
                "Give a share from 0 to 1, such as 0.4, or a range, such as [0.3, 0.5].",
            )
        return float(ends[0]), float(ends[-1])


@dataclass(frozen=True)
class Choice:
    measures: tuple[str, ...]
    cost: float
    benefit: float


@dataclass(frozen=True)
class Appraisal:
    measure: Measure
    alone: Estimate
    """The benefit with no other measure."""
    chosen: float
    """The share of the draws in which it is in the best set."""


@dataclass(frozen=True, kw_only=True)
class MeasurePlan:
    """A benefit is the baseline less the risk that is left."""

    baseline: float
    budget: float | None
    best: Choice
    benefit: Estimate
    stays_best: float
    """The share of the draws in which this very set is the best."""
    measures: tuple[Appraisal, ...]
    frontier: tuple[Choice, ...]
    """The Pareto frontier of cost and benefit, cheapest first."""
    exact: bool
    """Whether every set was tried. If not, a search found them, and better ones may exist."""
    draws: int
    draws_exact: bool
    """Whether every affordable set was tried in each draw too."""


def best_within(plan: MeasurePlan, budget: float | None) -> Choice:
    """The best set for a budget: the dearest on the frontier that it can pay for."""
    return [one for one in plan.frontier if budget is None or one.cost <= budget][-1]


def best_measures(
    net: Network,
    measures: Sequence[Measure],
    target: str,
    budget: float | None = None,
    *,
    state: str | None = None,
    resampled: Sequence[Network] = (),
    seed: int = 0,
) -> MeasurePlan:
    """The measures that lower P(target = state) most. The state defaults to the bad one."""
    refuse_dynamic(net)
    bad, factors = state or bad_state_of(net.node(target)), factors_of(measures)
    main, *others = (network_model(one, factors, target, bad) for one in (net, *resampled))
    return choose(measures, budget, main, others, seed)


def best_tree_measures(
    tree: FaultTree,
    measures: Sequence[Measure],
    budget: float | None = None,
    *,
    resampled: Sequence[FaultTree] = (),
    seed: int = 0,
) -> MeasurePlan:
    """The measures on basic events that lower the probability of the top event most."""
    main, *others = (tree_model(one, factors_of(measures)) for one in (tree, *resampled))
    return choose(measures, budget, main, others, seed)


def best_dynamic_measures(
    dynamic: DynamicNetwork,
    measures: Sequence[Measure],
    target: str,
    budget: float | None = None,
    *,
    state: str | None = None,
    start: int = 0,
    slices: int | None = None,
    evidence: Mapping[int, Evidence] | None = None,
    resampled: Sequence[DynamicNetwork] = (),
    seed: int = 0,
) -> MeasurePlan:
    """The measures, in force from slice `start`, that lower the mean of P(target = state) most."""
    end = checked_slices(dynamic.slices if slices is None else slices)
    if start not in range(end):
        raise HandrailError(f"There is no slice {start!r}.", f"Start from 0 to {end - 1}.")
    bad, factors = state or bad_state_of(dynamic.first.node(target)), factors_of(measures)
    main, *others = (
        dynamic_model(one, factors, target, bad, range(start, end), evidence or {})
        for one in (dynamic, *resampled)
    )
    return choose(measures, budget, main, others, seed)


def factors_of(measures: Sequence[Measure]) -> list[str]:
    """The factors that the measures act on. Also checks their number and their names."""
    if not 1 <= len(measures) <= MOST_MEASURES:
        raise HandrailError(
            f"There are {len(measures):,} measures.", f"Give 1 to the limit of {MOST_MEASURES}."
        )
    if twice := repeated(one.name for one in measures):
        raise HandrailError(f"Two measures are named {listed(twice)}.", "Rename one of them.")
    return list(dict.fromkeys(name for one in measures for name in one.removes))


def choose(
    measures: Sequence[Measure],
    budget: float | None,
    model: Model,
    resampled: Sequence[Model],
    seed: int,
) -> MeasurePlan:
    """The best set with each range at its midpoint, and its stability over Monte Carlo draws.

    Each draw takes one resampled model and, for each measure, a uniform point of its ranges.
    """
    limit = inf if budget is None else budget
    if not (isinstance(limit, Real) and float(limit) >= 0):
        raise HandrailError(f"The budget cannot be {budget!r}.", "Give 0 or more.")
    count, costs = len(measures), np.array([one.cost for one in measures], dtype=float)
    ranges = [[one.removes.get(name, (0, 0)) for name in factors_of(measures)] for one in measures]
    low, high = np.moveaxis(np.array(ranges, dtype=float), 2, 0)
    middle = 1 - (low + high) / 2
    sets, risks = _candidates(model, middle, costs, limit)
    totals, steps = best_sets.spent(sets, costs), best_sets.frontier(sets, costs, risks)
    best = steps[totals[steps] <= limit][-1]
    affordable = np.flatnonzero(totals <= limit)
    shortlist = sets[np.append(affordable[np.argsort(risks[affordable])[:SHORTLIST]], best)]
    complete = count <= MOST_EXACT and len(affordable) <= SHORTLIST
    judged = np.vstack([sets[0], sets[best], np.eye(count, dtype=np.bool_)])

    models: Iterable[Model] = resampled or repeat(model, RANGE_DRAWS if (low < high).any() else 1)
    rng, gains, winners = generator(seed), [], []
    for drawn in models:
        left = partial(drawn.under, 1 - low - rng.random((count, 1)) * (high - low))
        found = left(np.vstack([judged, shortlist]))
        gains.append(_benefits(found[: len(judged)]))
        winner = best_sets.best_of(shortlist, costs, found[len(judged) :])
        winners.append(winner if complete else best_sets.climb(left, winner, costs, limit))
    values = _benefits(model.under(middle, judged))
    _, benefit, *alone = resampled_estimates(values, np.array(gains))

    def choice(row: int) -> Choice:
        names = tuple(one.name for one, taken in zip(measures, sets[row], strict=True) if taken)
        return Choice(names, float(totals[row]), float(risks[0] - risks[row]))

    return MeasurePlan(
        baseline=float(risks[0]),
        budget=budget,
        best=choice(best),
        benefit=benefit,
        stays_best=float((np.array(winners) == sets[best]).all(axis=1).mean()),
        measures=tuple(map(Appraisal, measures, alone, np.mean(winners, axis=0).tolist())),
        frontier=tuple(map(choice, steps)),
        exact=count <= MOST_EXACT,
        draws=len(winners),
        draws_exact=complete,
    )


def _candidates(model: Model, stays: Floats, costs: Floats, budget: float) -> tuple[Sets, Floats]:
    """The sets to compare, the empty one first, and their risks."""
    risks = partial(model.under, stays)
    if len(costs) > MOST_EXACT:
        sets = best_sets.searched_sets(risks, costs, budget)
        return sets, risks(sets)
    sets = best_sets.every_set(len(costs))
    return sets, model.of_every_set(stays) if model.of_every_set else risks(sets)


def _benefits(risks: Floats) -> Floats:
    """Each risk's reduction from the first, with rounding errors set to 0."""
    gains = risks[0] - risks
    return np.where(abs(gains) > best_sets.TIE * risks[0], gains, 0.0)
