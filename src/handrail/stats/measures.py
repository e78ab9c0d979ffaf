"""Which measures to buy: the best set for a budget, and how sure that choice is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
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
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.stats import best_sets
from handrail.stats.best_sets import Sets
from handrail.stats.interventions import (
    RiskModel,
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
    """A safety measure: its cost, and the share of each factor that it removes.

    Removing the share r of a factor multiplies the probability of its bad state by 1 - r.
    Measures on the same factor act independently, so their values of 1 - r multiply.

    Parameters
    ----------
    name
        The name in the results. It must differ from those of the other measures.
    cost
        The cost, 0 or more, in the same unit as the budget.
    removes
        For each node or basic event that it acts on, the share removed, from 0 to 1: one
        value, or (lowest, highest) if it is uncertain. It is stored as such pairs.

    Examples
    --------
    >>> import handrail as hr
    >>> rails = hr.Measure("Guard rails", 55, {"open edge": (0.6, 0.8), "open hole": 0.4})
    >>> rails.removes
    {'open edge': (0.6, 0.8), 'open hole': (0.4, 0.4)}
    """

    name: str
    cost: float
    removes: Mapping[str, float | Sequence[float]]

    def __post_init__(self) -> None:
        if not (isinstance(self.cost, Real) and 0 <= float(self.cost) < inf):
            raise HandrailError(
                msg("{name!r} cannot cost {cost!r}.", name=self.name, cost=self.cost),
                "Give 0 or more.",
            )
        if not self.removes:
            raise HandrailError(
                msg("{name!r} removes nothing.", name=self.name), "Name a factor and a share."
            )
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
                msg(
                    "{name!r} cannot remove {ends} of {factor!r}.",
                    name=self.name,
                    ends=ends.tolist(),
                    factor=factor,
                ),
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


@dataclass(frozen=True)
class Rival:
    measures: tuple[str, ...]
    wins: float
    """The share of the draws in which it is the best."""


@dataclass(frozen=True)
class CodingDoubt:
    """The models of a study whose codes may be wrong."""

    drawn: Sequence[RiskModel]
    """For each resampled model, the same with errors drawn for every factor."""
    ends: Mapping[str, tuple[RiskModel, RiskModel]]
    """For each factor in doubt, the main model with that factor rarer, and commoner."""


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
    rival: Rival | None = None
    """The other set that is most often the best."""
    changed_by_coding: float = 0.0
    """The share of the draws in which errors in the codes change the best set."""
    deciding_factor: str | None = None
    """The factor whose errors most move the lead of the best set over those that beat it."""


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
    """The set of measures within a budget that lowers P(target = state) most.

    A measure is an intervention: it changes its factors and their effects, but not their causes.
    The set is chosen with each range at its midpoint. With up to 20 measures every set is tried;
    with more, a local search is used, and `exact` in the result is false.

    Parameters
    ----------
    net
        A static network.
    measures
        The measures to choose from, 1 to 100. Each factor must be a node with a bad state,
        declared or plain from a name such as "yes".
    target
        The node whose risk is to be lowered.
    budget
        The most that the set may cost. None is no limit.
    state
        The state of `target` to avoid. By default its `bad_state` or, for a node of two
        states, the one with a name such as "yes".
    resampled
        The same network fitted to bootstrap resamples. Each gives one draw for the intervals.
        Without them, only the ranges of the measures are drawn, 200 times.
    seed
        The seed of the draws from the ranges of the measures.

    Returns
    -------
    MeasurePlan
        `best` has the chosen `measures`, their `cost` and their `benefit`, which is the
        `baseline` risk less the risk that remains. `benefit` adds a 95% interval,
        `stays_best` is the share of draws in which that set is the best, `measures` appraises
        each one alone, and `frontier` has the best set for each budget.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("unguarded", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("fall", ["yes", "no"], [[0.3, 0.7], [0.05, 0.95]], ["unguarded"]),
    ... ])
    >>> rails = hr.Measure("rails", 10, {"unguarded": 0.8})
    >>> signs = hr.Measure("signs", 2, {"unguarded": 0.1})
    >>> plan = hr.best_measures(net, [rails, signs], "fall", budget=10)
    >>> plan.best.measures, round(plan.baseline, 3), round(plan.best.benefit, 3)
    (('rails',), 0.1, 0.04)
    """
    refuse_dynamic(net)
    bad, factors = state or bad_state_of(net.node(target)), factors_of(measures)
    main, *others = (network_model(one, factors, target, bad) for one in (net, *resampled))
    return optimise_measures(measures, budget, main, others, seed)


def best_tree_measures(
    tree: FaultTree,
    measures: Sequence[Measure],
    budget: float | None = None,
    *,
    resampled: Sequence[FaultTree] = (),
    seed: int = 0,
) -> MeasurePlan:
    """The set of measures within a budget that lowers the top event's probability most.

    Removing the share r of a basic event multiplies its probability by 1 - r. The set is chosen as
    in `best_measures`.

    Parameters
    ----------
    tree
        A fault tree with a probability for each basic event.
    measures
        The measures to choose from, 1 to 100. Each factor must be a basic event.
    budget
        The most that the set may cost. None is no limit.
    resampled
        The same tree fitted to bootstrap resamples. Each gives one draw for the intervals.
        Without them, only the ranges of the measures are drawn, 200 times.
    seed
        The seed of the draws from the ranges of the measures.

    Returns
    -------
    MeasurePlan
        The best set, its benefit and how sure that is, as in `best_measures`. The risk is the
        probability of the top event.

    Examples
    --------
    >>> import handrail as hr
    >>> gate = hr.TreeGate("fall", "and", ("slip", "no harness"))
    >>> tree = hr.FaultTree("fall", [gate], {"slip": 0.1, "no harness": 0.3})
    >>> mats = hr.Measure("mats", 5, {"slip": 0.2})
    >>> anchors = hr.Measure("anchors", 8, {"no harness": 0.5})
    >>> plan = hr.best_tree_measures(tree, [mats, anchors], budget=10)
    >>> plan.best.measures, round(plan.best.benefit, 3)
    (('anchors',), 0.015)
    """
    main, *others = (tree_model(one, factors_of(measures)) for one in (tree, *resampled))
    return optimise_measures(measures, budget, main, others, seed)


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
    """The set of measures within a budget that lowers the mean of P(target = state) over time most.

    The measures act in each slice from `start` on, and the mean is over those slices. Each slice
    is given the evidence up to it. The set is chosen as in `best_measures`.

    Parameters
    ----------
    dynamic
        A dynamic network.
    measures
        The measures to choose from, 1 to 100. A static node can be a factor only if `start`
        is 0.
    target
        The node whose risk is to be lowered.
    budget
        The most that the set may cost. None is no limit.
    state
        The state of `target` to avoid. By default its `bad_state` or, for a node of two
        states, the one with a name such as "yes".
    start
        The first slice in which the measures act, counted from 0.
    slices
        The number of slices in all, from slice 0. By default that of `dynamic`.
    evidence
        The observed states, as {slice: {node: state}}. Evidence on a factor is about the
        factor as it would be without the measures.
    resampled
        The same dynamic network fitted to bootstrap resamples. Each gives one draw for the
        intervals. Without them, only the ranges of the measures are drawn, 200 times.
    seed
        The seed of the draws from the ranges of the measures.

    Returns
    -------
    MeasurePlan
        The best set, its benefit and how sure that is, as in `best_measures`. The risk is the
        mean over the slices.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("unguarded", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("fall", ["yes", "no"], [[0.3, 0.7], [0.05, 0.95]], ["unguarded"]),
    ... ])
    >>> stays = hr.Transition("unguarded", [[0.6, 0.4], [0.1, 0.9]], previous=["unguarded"])
    >>> dynamic = hr.DynamicNetwork(net, [stays])
    >>> rails = hr.Measure("rails", 10, {"unguarded": 0.8})
    >>> plan = hr.best_dynamic_measures(dynamic, [rails], "fall", start=1, slices=3)
    >>> round(plan.baseline, 3), round(plan.best.benefit, 3)
    (0.1, 0.042)
    """
    end = checked_slices(dynamic.slices if slices is None else slices)
    if start not in range(end):
        raise HandrailError(
            msg("There is no slice {start!r}.", start=start),
            msg("Start from 0 to {end}.", end=end - 1),
        )
    bad, factors = state or bad_state_of(dynamic.first.node(target)), factors_of(measures)
    main, *others = (
        dynamic_model(one, factors, target, bad, range(start, end), evidence or {})
        for one in (dynamic, *resampled)
    )
    return optimise_measures(measures, budget, main, others, seed)


def factors_of(measures: Sequence[Measure]) -> list[str]:
    """The factors that the measures act on. Also checks their number and their names."""
    if not 1 <= len(measures) <= MOST_MEASURES:
        raise HandrailError(
            msg("There are {count:,} measures.", count=len(measures)),
            msg("Give 1 to the limit of {most_measures}.", most_measures=MOST_MEASURES),
        )
    if twice := repeated(one.name for one in measures):
        raise HandrailError(
            msg("Two measures are named {twice}.", twice=listed(twice)), "Rename one of them."
        )
    return list(dict.fromkeys(name for one in measures for name in one.removes))


def optimise_measures(
    measures: Sequence[Measure],
    budget: float | None,
    model: RiskModel,
    resampled: Sequence[RiskModel],
    seed: int,
    doubt: CodingDoubt | None = None,
) -> MeasurePlan:
    """The best set with each range at its midpoint, and its stability over Monte Carlo draws.

    Each draw takes one resampled model and, for each measure, a uniform point of its ranges.
    """
    limit = inf if budget is None else budget
    if not (isinstance(limit, Real) and float(limit) >= 0):
        raise HandrailError(
            msg("The budget cannot be {budget!r}.", budget=budget), "Give 0 or more."
        )
    count, costs = len(measures), np.array([one.cost for one in measures], dtype=float)
    ranges = [[one.removes.get(name, (0, 0)) for name in factors_of(measures)] for one in measures]
    low, high = np.moveaxis(np.array(ranges, dtype=float), 2, 0)
    middle = 1 - (low + high) / 2
    sets, risks = _candidates(model, middle, costs, limit)
    totals, steps = best_sets.total_costs(sets, costs), best_sets.frontier(sets, costs, risks)
    best = steps[totals[steps] <= limit][-1]
    affordable = np.flatnonzero(totals <= limit)
    shortlist = sets[np.append(affordable[np.argsort(risks[affordable])[:SHORTLIST]], best)]
    complete = count <= MOST_EXACT and len(affordable) <= SHORTLIST
    judged = np.vstack([sets[0], sets[best], np.eye(count, dtype=np.bool_)])

    models = resampled or [model] * (RANGE_DRAWS if (low < high).any() else 1)
    effects = 1 - low - generator(seed).random((len(models), count, 1)) * (high - low)

    def draw(drawn: RiskModel, remaining: Floats) -> tuple[Floats, Sets]:
        left = partial(drawn.under, remaining)
        found = left(np.vstack([judged, shortlist]))
        winner = best_sets.best_of(shortlist, costs, found[len(judged) :])
        winner = winner if complete else best_sets.hill_climb(left, winner, costs, limit)
        return _benefits(found[: len(judged)]), winner

    def draws(of: Sequence[RiskModel]) -> tuple[Floats, Sets]:
        gains, winners = zip(*map(draw, of, effects), strict=True)
        return np.array(gains), np.array(winners)

    gains, winners = draws(doubt.drawn if doubt else models)
    changed = (winners != (draws(models)[1] if doubt else winners)).any(axis=1)
    values = _benefits(model.under(middle, judged))
    estimates = resampled_estimates(values, gains)
    # Codes are missed more often than wrong, so the value as coded can lie below nearly all draws.
    _, benefit, *alone = map(_with_own_value, estimates) if doubt else estimates
    others = winners[(winners != sets[best]).any(axis=1)]

    def names(chosen: Sets) -> tuple[str, ...]:
        return tuple(one.name for one, taken in zip(measures, chosen, strict=True) if taken)

    def choice(row: int) -> Choice:
        return Choice(names(sets[row]), float(totals[row]), float(risks[0] - risks[row]))

    rivals = [Rival(one, n / len(winners)) for one, n in Counter(map(names, others)).most_common(1)]
    deciding = None
    if doubt and changed.any() and rivals:
        deciding = _deciding_factor(doubt, middle, sets[best], others)

    return MeasurePlan(
        baseline=float(risks[0]),
        budget=budget,
        best=choice(best),
        benefit=benefit,
        stays_best=(len(winners) - len(others)) / len(winners),
        measures=tuple(map(Appraisal, measures, alone, np.mean(winners, axis=0).tolist())),
        frontier=tuple(map(choice, steps)),
        exact=count <= MOST_EXACT,
        draws=len(winners),
        draws_exact=complete,
        rival=rivals[0] if rivals else None,
        changed_by_coding=float(changed.mean()),
        deciding_factor=deciding,
    )


def _with_own_value(one: Estimate) -> Estimate:
    low, high = one.interval
    return Estimate(one.value, (min(low, one.value), max(high, one.value)))


def _deciding_factor(doubt: CodingDoubt, remaining: Floats, best: Sets, others: Sets) -> str:
    """The factor between whose two ends the lead of `best` over the `others` swings most."""
    rivals, wins = np.unique(others, axis=0, return_counts=True)

    def swing(name: str) -> float:
        low, high = (end.under(remaining, np.vstack([best, rivals])) for end in doubt.ends[name])
        return float(wins @ abs((high[1:] - high[0]) - (low[1:] - low[0])))

    return max(doubt.ends, key=swing)


def _candidates(
    model: RiskModel, remaining: Floats, costs: Floats, budget: float
) -> tuple[Sets, Floats]:
    """The sets to compare, the empty one first, and their risks."""
    risks = partial(model.under, remaining)
    if len(costs) > MOST_EXACT:
        sets = best_sets.searched_sets(risks, costs, budget)
        return sets, risks(sets)
    sets = best_sets.every_set(len(costs))
    return sets, model.of_every_set(remaining) if model.of_every_set else risks(sets)


def _benefits(risks: Floats) -> Floats:
    """Each risk's reduction from the first, with rounding errors set to 0."""
    gains = risks[0] - risks
    return np.where(abs(gains) > best_sets.TIE * risks[0], gains, 0.0)
