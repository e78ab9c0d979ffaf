"""How far a network leads other classifiers in accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

from handrail.model.arrays import Ints
from handrail.stats.shares import Estimate, Z

NETWORK = "network"


@dataclass(frozen=True)
class Accuracies:
    answers: int
    accuracy: dict[str, float]
    """By classifier."""
    lead: dict[str, Estimate]
    """The network's accuracy less each other's."""


def accuracies(right: Mapping[str, Ints], asked: Ints) -> Accuracies:
    """From each report's count of right answers by classifier, and of questions."""
    total = int(asked.sum())
    return Accuracies(
        total,
        {name: float(hits.sum() / total) for name, hits in right.items()},
        {
            name: paired_difference(right[NETWORK] - hits, asked)
            for name, hits in right.items()
            if name != NETWORK
        },
    )


def paired_difference(gains: Ints, asked: Ints) -> Estimate:
    """sum(gains) / sum(asked), with an interval that takes reports as independent, not answers.

    Half an answer is added to each of the four ways in which two classifiers can be right or
    wrong. With one question a report, that is Agresti and Min's interval.
    """
    total = int(asked.sum()) + 2
    centre = float(gains.sum()) / total
    spread = float(((gains - centre * asked) ** 2).sum()) + 1 + 2 * centre**2
    half = Z * sqrt(spread) / total
    value = float(gains.sum() / asked.sum())
    return Estimate(
        value, (max(-1.0, min(value, centre - half)), min(1.0, max(value, centre + half)))
    )
