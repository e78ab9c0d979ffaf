"""Parents and table for a yes/no node that must be conditioned on many strata.

A counted table doubles with each parent. With twenty years among the parents already, a further
one costs twenty parameters, and a search drops links that are plain in the data. A logistic model
needs one parameter for each further state of a parent.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from math import exp, log, log1p, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrail.compiled import lean_kernel
from handrail.learn.constraints import log_odds
from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats, Ints
from handrail.model.cases import BLANK
from handrail.model.network import Network

# A normal prior with a deviation of 2.5 on each effect keeps a stratum of one case finite.
RIDGE = 1 / 2.5**2
# In each row of the table the model counts for this many cases, so ample data outweigh it.
MODEL_WEIGHT = 20.0
MAX_ROWS = 20_000
# A parent with many states must leave the table room for three yes/no parents.
MANY_STATES, ROOM_LEFT = 8, 2**3
_Sums = tuple[Ints, Floats, Floats]  # room for one case's marks, the gradient, and the information


class _Predictor(NamedTuple):
    """A predictor. Its levels are a blank, then its states."""

    position: int  # among the cases' columns
    usual: int  # the commonest level
    indicators: Floats  # [level, state]. A blank is imputed as the states' shares.


class _Groups(NamedTuple):
    """Cases that agree in all predictors of a model, so that one row can stand for each group."""

    rows: Ints
    events: Floats
    totals: Floats


def with_logistic_node(
    network: Network,
    cases: TrainingData,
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
    outcome = cases.codes[cases.index[name]]
    cases = cases.rows((outcome != BLANK) & (cases.weights > 0))
    events = cases.weights * (cases.codes[cases.index[name]] == 0)
    each = _Groups(np.arange(len(events), dtype=np.int64), events, cases.weights)
    parents = list(network.parents(name))
    columns = {other: _column(cases, other) for other in {*parents, *candidates}}
    penalty = log(max(cases.weights.sum(), 2)) / 2
    prices = {
        other: (len(cases.states[other]) - 1) * penalty - log_odds((beliefs or {}).get(other, 0.5))
        for other in candidates
    }

    def design(names: Sequence[str]) -> _Design:
        return _Design(cases.codes, [columns[other] for other in names])

    kinds = np.zeros(len(events), dtype=np.intp)
    for parent in parents:
        kinds = _split(kinds, cases, parent)
    effects, loglik = _fit(design(parents), _grouped(each, kinds), np.zeros(0))
    while max_parents is None or len(parents) < max_parents:
        room = MAX_ROWS // prod(len(cases.states[parent]) for parent in parents)
        left = [one for one in candidates if one not in parents and _room(cases, one) <= room]
        if not left:
            break
        gains = _gains(design([*parents, *left]), each, effects)
        best = max(zip(gains - [prices[one] for one in left], left, strict=True))[1]
        kinds = _split(kinds, cases, best)
        wider, wider_loglik = _fit(design([*parents, best]), _grouped(each, kinds), effects)
        if wider_loglik - loglik <= prices[best]:
            break
        parents, effects, loglik = [*parents, best], wider, wider_loglik

    sizes = [len(cases.states[parent]) for parent in parents]
    by_parent = np.split(effects[1:], np.cumsum(sizes)[:-1]) if parents else []
    modelled = 0.5 + 0.5 * np.tanh(reduce(np.add.outer, by_parent, effects[0]) / 2)
    counts = cases.tally([*parents, name])
    first = (counts[..., 0] + MODEL_WEIGHT * modelled) / (counts.sum(axis=-1) + MODEL_WEIGHT)
    node = replace(network.node(name), parents=parents, table=np.stack([first, 1 - first], axis=-1))
    return Network((node if other.name == name else other for other in network), network.name)


def _room(cases: TrainingData, name: str) -> int:
    states = len(cases.states[name])
    return states * ROOM_LEFT if states >= MANY_STATES else states


def _column(cases: TrainingData, name: str) -> _Predictor:
    totals = cases.tally([name])
    indicators = np.eye(len(totals) + 1, len(totals), -1)
    indicators[0] = totals / max(totals.sum(), 1e-300)
    return _Predictor(cases.index[name], 1 + int(totals.argmax()), indicators)


def _split(kinds: NDArray[np.intp], cases: TrainingData, name: str) -> NDArray[np.intp]:
    """The number of each case's group, once the groups are split by one more column."""
    cells = kinds * (len(cases.states[name]) + 1) + (cases.codes[cases.index[name]] - BLANK)
    groups: NDArray[np.intp] = (np.cumsum(np.bincount(cells) > 0, dtype=np.intp) - 1).take(cells)
    return groups


def _grouped(each: _Groups, kinds: NDArray[np.intp]) -> _Groups:
    events, totals = (np.bincount(kinds, part).astype(float) for part in (each.events, each.totals))
    rows = np.empty(len(totals), dtype=np.int64)
    rows[kinds] = each.rows
    return _Groups(rows, events, totals)


class _Design:
    """The design matrix X, of a one and each column's indicators, as a product Z @ basis.

    Z has a one and then marks each level but the usual ones, so a case has only a few marks.
    """

    def __init__(self, codes: NDArray[np.int16], columns: Sequence[_Predictor]) -> None:
        sizes = [column.indicators.shape[1] for column in columns]
        self.owners = np.repeat(np.arange(len(sizes) + 1), [1, *sizes])
        self.basis = np.zeros((len(self.owners) + len(sizes), len(self.owners)))
        self.basis[0, 0] = level = state = 1
        places = []
        for (position, usual, indicators), size in zip(columns, sizes, strict=True):
            block = self.basis[:, state : state + size]
            block[0] = indicators[usual]
            block[level : level + size + 1] = indicators - indicators[usual]
            places.append((position, usual + BLANK, level - BLANK))
            level, state = level + size + 1, state + size
        self._codes, self._places = codes, np.array(places, dtype=np.int64).reshape(-1, 3)
        self.ridge = np.where(self.owners, RIDGE, 1e-4)  # the intercept has almost no prior

    def expanded(self, groups: _Groups, effects: Floats) -> tuple[float, Floats, Floats]:
        """The penalised log-likelihood, its gradient and its information matrix."""
        basis, levels = self.basis, len(self.basis)
        scores, lower = np.zeros(levels), np.zeros((levels, levels))
        marks = np.zeros(len(self._places) + 1, dtype=np.int64)
        loglik = _sum_up(self._codes, self._places, groups, basis @ effects, (marks, scores, lower))
        information = basis.T @ (lower + lower.T - np.diag(lower.diagonal())) @ basis
        pull = self.ridge * effects
        loglik -= float(pull @ effects) / 2
        return loglik, scores @ basis - pull, information + np.diag(self.ridge)


@lean_kernel
def _sum_up(
    codes: NDArray[np.int16], places: Ints, groups: _Groups, effects: Floats, out: _Sums
) -> float:
    """Return the log-likelihood, and add up Z'·residuals and the lower half of Z'·variances·Z.

    A row of `places` has a column's position, its usual code, and the mark of its code 0.
    """
    (rows, events, totals), (marks, scores, lower), loglik = groups, out, 0.0
    for group in range(len(rows)):
        row, count = np.uint64(rows[group]), 1
        for column in range(len(places)):
            code = codes[np.uint64(places[column, 0]), row]
            marks[np.uint64(count)] = places[column, 2] + code
            count += code != places[column, 1]
        logit = 0.0
        for i in range(count):
            logit += effects[np.uint64(marks[i])]
        odds = exp(-abs(logit))
        fitted = (1.0 if logit > 0 else odds) / (1 + odds)
        loglik += events[group] * logit - totals[group] * (max(logit, 0.0) + log1p(odds))
        residual = events[group] - totals[group] * fitted
        variance = totals[group] * fitted * (1 - fitted)
        for i in range(count):
            mark = np.uint64(marks[i])
            scores[mark] += residual
            for j in range(i + 1):
                lower[mark, np.uint64(marks[j])] += variance
    return loglik


def _fit(design: _Design, groups: _Groups, start: Floats) -> tuple[Floats, float]:
    """The effects by Newton's method, and their penalised log-likelihood."""
    effects = np.append(start, np.zeros(len(design.owners) - len(start)))
    for _ in range(50):
        loglik, scores, information = design.expanded(groups, effects)
        step = np.linalg.solve(information, scores)
        largest = np.abs(step).max()
        effects += step / max(1.0, largest / 2)
        if largest < 1e-4:
            break
    return effects, float(loglik + scores @ step / 2)


def _gains(design: _Design, groups: _Groups, effects: Floats) -> Floats:
    """What each column without effects would add to the fit, by the score test: u'·V⁻¹·u / 2."""
    old, new = slice(len(effects)), slice(len(effects), None)
    owners = design.owners[new] - design.owners[len(effects)]
    _, scores, information = design.expanded(groups, np.append(effects, np.zeros(len(owners))))
    shared = information[old, new]
    covariance = information[new, new] - shared.T @ np.linalg.solve(information[old, old], shared)
    steps = np.linalg.solve(covariance * (owners[:, None] == owners), scores[new])
    return np.bincount(owners, scores[new] * steps) / 2
