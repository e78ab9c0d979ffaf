"""Reweighting a network learned from a case-control sample to the population's base rate."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats
from handrail.model.graph import Dag
from handrail.model.network import Network


def at_base_rate(
    network: Network,
    cases: TrainingData,
    outcome: str,
    base_rate: float,
    refit: Callable[[Dag, TrainingData], Network],
) -> Network:
    """Refit the factors with weighted cases, and multiply the outcome's odds by the weights' ratio.

    The outcome is childless, and its first state marks the cases. Its table is not refitted:
    weighted down to a rare base rate, the cases would be swamped by the prior.
    """
    scales = _scales(cases, outcome, base_rate)
    refitted = refit(network.dag, _scaled(cases, outcome, scales))
    odds = network.table(outcome) * scales
    tables = {name: refitted.table(name) for name in network.nodes}
    tables[outcome] = odds / odds.sum(axis=-1, keepdims=True)
    return Network((node.with_table(tables[node.name]) for node in network), network.name)


def weighted_up(cases: TrainingData, outcome: str, base_rate: float) -> TrainingData:
    """The cases at the base rate, with none weighted down, so that no prior swamps them."""
    scales = _scales(cases, outcome, base_rate)
    return _scaled(cases, outcome, scales / scales.min())


def _scales(cases: TrainingData, outcome: str, base_rate: float) -> Floats:
    states = cases.codes[cases.index[outcome]]
    sampled = np.array([cases.weights[states == state].sum() for state in (0, 1)])
    shares = np.array([base_rate, 1 - base_rate])
    return np.asarray(shares * sampled.sum() / np.maximum(sampled, 0.5))


def _scaled(cases: TrainingData, outcome: str, scales: Floats) -> TrainingData:
    # A row with no outcome is of neither group, and the index -1 gives it no weight.
    states = cases.codes[cases.index[outcome]]
    return replace(cases, weights=cases.weights * np.append(scales, 0)[states])
