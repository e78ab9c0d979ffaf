"""The steps of structural EM: imputing blanks from a graph, and scoring the observed cells."""

from math import lgamma

import numpy as np

from handrail.learn.em import EmState, run_em
from handrail.learn.expectation import Component, Expectation, Families, families_of, weighted_logs
from handrail.learn.priors import pseudo_counts
from handrail.learn.scores import penalty_for
from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats
from handrail.model.cases import BLANK
from handrail.model.graph import Dag

ROUGH_GAIN = 0.02  # in the log-likelihood of all cases: far below the sampling error
MOST_PIECES = 2**22
SLIGHT_PRIOR = 1e-6
_lgamma = np.vectorize(lgamma, otypes=[float])


def completed(cases: TrainingData, dag: Dag, draws: int, rng: np.random.Generator) -> TrainingData:
    """The cases with their blanks drawn from the graph's posterior, `draws` times per case.

    Each row's weight is shared among its completions, so the observed counts stay as they are.
    """
    cases = cases.rows(cases.weights > 0)
    families = {
        node: family
        for node, family in families_of(dag).items()
        if not cases.incomplete.isdisjoint(family)
    }
    if not families:
        return cases
    expect, point = _fitted(cases, families, 1.0, ROUGH_GAIN)
    pieces = np.ceil(cases.weights * min(draws, MOST_PIECES / expect.total))
    codes, each = cases.codes, cases.weights / pieces
    for part in expect.parts:
        columns = np.array([cases.index[name] for name in part.rows.states])
        while (open_rows := (codes[columns] == BLANK).any(axis=0)).any():
            rows, others = np.flatnonzero(open_rows), np.flatnonzero(~open_rows)
            local = TrainingData(part.rows.states, codes[columns].take(rows, axis=1), pieces[rows])
            first = local.codes.argmin(axis=0)
            shares = _sample_first_blank(part, point.tables, local, rng)
            source, state = np.nonzero(shares)
            order = np.concatenate([others, rows[source]])
            codes, each = codes.take(order, axis=1), each[order]
            codes[columns[first[source]], np.arange(len(others), len(order))] = state
            pieces = np.concatenate([pieces[others], shares[source, state]])
    return TrainingData(cases.states, codes, pieces * each)


def _sample_first_blank(
    part: Component, tables: Floats, rows: TrainingData, rng: np.random.Generator
) -> Floats:
    """How many of each row's draws take each state of its first blank, by systematic sampling."""
    example, kind = rows.distinct()
    codes = rows.codes.take(example, axis=1)
    below = part.posteriors(tables, codes, codes.argmin(axis=0)).cumsum(axis=1)
    below = (below / below[:, -1:])[kind]
    pieces = rows.weights[:, None]
    reached = np.minimum(np.floor(below * pieces + rng.random(pieces.shape)), pieces)
    shares: Floats = np.diff(reached, axis=1, prepend=0.0)
    return shares


def observed_score(cases: TrainingData, dag: Dag, score: str, sample_size: float) -> float:
    """BIC or AIC of the observed cells, or the Cheeseman-Stutz estimate of BDeu or K2.

    That is the score of the expected counts + ln P(observed cells) - ln P(expected counts).
    """
    expect, point = _fitted(cases, families_of(dag), SLIGHT_PRIOR, ROUGH_GAIN / 100)
    tables = expect.layout.split(point.counts).values()
    if score in ("bic", "aic"):
        free = sum(counts.size - counts.size // counts.shape[-1] for counts in tables)
        return point.log_likelihood - free * penalty_for(score, expect.total)
    total = point.log_likelihood - weighted_logs(point.counts, point.tables)
    for counts in tables:
        prior = 1.0 if score == "k2" else sample_size / counts.size
        row_prior = prior * counts.shape[-1]
        total += float((_lgamma(counts + prior) - lgamma(prior)).sum())
        total -= float((_lgamma(counts.sum(axis=-1) + row_prior) - lgamma(row_prior)).sum())
    return total


def _fitted(
    cases: TrainingData, families: Families, prior: float, gain: float
) -> tuple[Expectation, EmState]:
    expect = Expectation(cases, families, {})
    pseudo = pseudo_counts(cases, expect)
    start = expect.layout.normalised(expect.available + pseudo)
    return expect, run_em(expect, prior * pseudo, start, gain / expect.total).end
