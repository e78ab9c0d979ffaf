"""Parents and table for a yes/no node that must be conditioned on many strata.

A counted table doubles with each parent. With twenty years among the parents already, a further
one costs twenty parameters, and a search drops links that are plain in the data. A logistic model
pays for each parent once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from math import log, prod

import numpy as np
from numpy.typing import NDArray

from handrail.learn.constraints import log_odds
from handrail.learn.counting import Cases
from handrail.model.cases import BLANK
from handrail.model.network import Network

Floats = NDArray[np.float64]

# A normal prior with a deviation of 2.5 on each effect keeps a stratum of one case finite.
RIDGE = 1 / 2.5**2
# In each row of the table the model counts for this many cases, so ample data overrule it.
MODEL_WEIGHT = 20.0
MAX_ROWS = 20_000


def with_logistic_node(
    network: Network,
    cases: Cases,
    *,
    name: str,
    candidates: Sequence[str],
    max_parents: int | None = None,
    beliefs: Mapping[str, float] | None = None,
) -> Network:
    """Add parents to a childless two-state node for as long as BIC rises, and refill its table.

    logit P(first state) = a + Σ effect(parent's state). A row of the table is then
    (count + m·P) / (total + m), with m = MODEL_WEIGHT. A belief in a candidate adds its log odds
    to the BIC.
    """
    columns = dict(zip(cases.states, cases.codes, strict=True))
    rows = (columns[name] != BLANK) & (cases.weights > 0)
    events, weights = (columns[name][rows] == 0).astype(np.float64), cases.weights[rows]
    parents = list(network.parents(name))
    designs = {
        other: _indicators(columns[other][rows], len(cases.states[other]), weights)
        for other in dict.fromkeys([*parents, *candidates])
    }

    def design(names: Sequence[str]) -> Floats:
        return np.hstack([np.ones((len(events), 1)), *(designs[other] for other in names)])

    def price(other: str) -> float:
        bonus = log_odds((beliefs or {}).get(other, 0.5))
        return (len(cases.states[other]) - 1) * log(max(weights.sum(), 2)) / 2 - bonus

    effects, fitness = _fit(design(parents), events, weights, np.zeros(0))
    while max_parents is None or len(parents) < max_parents:
        room = MAX_ROWS // prod(len(cases.states[parent]) for parent in parents)
        left = [one for one in candidates if one not in parents and len(cases.states[one]) <= room]
        if not left:
            break
        gains = _gains(design(parents), effects, [designs[one] for one in left], events, weights)
        best = max(zip(gains - [price(one) for one in left], left, strict=True))[1]
        wider_effects, wider_fitness = _fit(design([*parents, best]), events, weights, effects)
        if wider_fitness - fitness <= price(best):
            break
        parents, effects, fitness = [*parents, best], wider_effects, wider_fitness

    sizes = [len(cases.states[parent]) for parent in parents]
    by_parent = np.split(effects[1:], np.cumsum(sizes)[:-1]) if parents else []
    modelled = _logistic(reduce(np.add.outer, by_parent, effects[0]))
    states = np.array([columns[parent][rows] for parent in parents]).reshape(-1, len(events))
    known = (states != BLANK).all(axis=0)
    cells = np.zeros(known.sum(), dtype=np.intp)
    for size, column in zip(sizes, states[:, known], strict=True):
        cells = cells * size + column
    counts, totals = (
        np.bincount(cells, amount[known], minlength=prod(sizes)).reshape(sizes)
        for amount in (events * weights, weights)
    )
    first = (counts + MODEL_WEIGHT * modelled) / (totals + MODEL_WEIGHT)
    node = replace(network.node(name), parents=parents, table=np.stack([first, 1 - first], axis=-1))
    return Network((node if other.name == name else other for other in network), network.name)


def _indicators(codes: NDArray[np.int16], states: int, weights: Floats) -> Floats:
    """A column per state. A blank stands as the states' shares, which moves no effect."""
    marks: Floats = (codes[:, None] == np.arange(states)).astype(np.float64)
    totals = weights @ marks
    marks[codes == BLANK] = totals / max(totals.sum(), 1e-300)
    return marks


def _logistic(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _ridge(design: Floats) -> Floats:
    # The intercept is all but free.
    return np.array([1e-4, *[RIDGE] * (design.shape[1] - 1)])


def _curvature(design: Floats, effects: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """The fitted probabilities, each case's variance, and the penalised information matrix."""
    fitted = _logistic(design @ effects)
    variances = weights * fitted * (1 - fitted)
    return fitted, variances, (design.T * variances) @ design + np.diag(_ridge(design))


def _fit(design: Floats, events: Floats, weights: Floats, start: Floats) -> tuple[Floats, float]:
    """The effects by Newton's method, and their penalised log-likelihood."""
    effects, ridge = np.pad(start, (0, design.shape[1] - len(start))), _ridge(design)
    for _ in range(50):
        fitted, _, information = _curvature(design, effects, weights)
        step = np.linalg.solve(
            information, (weights * (events - fitted)) @ design - ridge * effects
        )
        largest = np.abs(step).max()
        effects += step / max(1.0, largest / 2)
        if largest < 1e-4:
            break
    logits = design @ effects
    fitness = weights @ (events * logits - np.logaddexp(0, logits)) - ridge @ effects**2 / 2
    return effects, float(fitness)


def _gains(
    design: Floats, effects: Floats, additions: Sequence[Floats], events: Floats, weights: Floats
) -> Floats:
    """What each addition would add to the log-likelihood, by the score test: u'·V⁻¹·u / 2."""
    fitted, variances, information = _curvature(design, effects, weights)
    added = np.hstack(additions)
    scores = (weights * (events - fitted)) @ added
    shared = (design.T * variances) @ added
    spread = (added.T * variances) @ added - shared.T @ np.linalg.solve(information, shared)
    spread += RIDGE * np.eye(len(scores))
    blocks = np.split(np.arange(len(scores)), np.cumsum([one.shape[1] for one in additions])[:-1])
    return np.array(
        [scores[at] @ np.linalg.solve(spread[np.ix_(at, at)], scores[at]) / 2 for at in blocks]
    )
