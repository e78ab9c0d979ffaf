"""Conditional mutual information, and the G-test of conditional independence."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats
from handrail.model.graph import Arc, Dag

NATS_PER_UNIT = {"bits": log(2), "nats": 1.0}


@dataclass(frozen=True)
class Dependence:
    """I(X; Y | given) and its G-test, from the `cases` that show all these columns."""

    given: tuple[str, ...]
    information: float
    g: float
    degrees: int
    p_value: float | None
    """None where X and Y never both vary within a stratum, so that nothing can be tested."""
    cases: float


def conditional_information(counts: Floats) -> float:
    """I(X; Y | T) in nats, from counts [t, x, y]."""
    t, x, y = np.nonzero(counts)
    apart = counts.sum(axis=2)[t, x] * counts.sum(axis=1)[t, y] / counts.sum(axis=(1, 2))[t]
    seen = counts[t, x, y]
    return max(float((seen / seen.sum()) @ np.log(seen / apart)), 0.0)


def dependence(
    cases: TrainingData, arc: Arc, given: Sequence[str], unit: str = "bits"
) -> Dependence:
    """G = 2·n·I in nats. A stratum adds (states of X seen - 1)·(states of Y seen - 1) degrees."""
    from scipy.special import chdtrc

    parents = (*given, arc[0])
    cases.check_table_sizes(Dag((*given, *arc), ((parent, arc[1]) for parent in parents)))
    counts = cases.tally((*given, *arc))
    counts = counts.reshape(-1, *counts.shape[-2:])
    spare = [np.maximum(counts.any(axis=axis).sum(axis=1) - 1, 0) for axis in (1, 2)]
    degrees, total = int(spare[0] @ spare[1]), float(counts.sum())
    nats = conditional_information(counts)
    g = 2 * total * nats
    p_value = float(chdtrc(degrees, g)) if degrees else None
    return Dependence(tuple(given), nats / NATS_PER_UNIT[unit], g, degrees, p_value, total)
