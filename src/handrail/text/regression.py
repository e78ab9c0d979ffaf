"""Logistic regression with an offset and a prior variance for each weight."""

import math

import numpy as np
from scipy.sparse import csr_array

from handrail.compiled import kernel
from handrail.model.arrays import Floats, Ints

_MOST_PASSES = 40
_TOLERANCE = 0.02


def fit_logistic(
    design: csr_array, labels: Floats, offsets: Floats, variances: Floats, bias_variance: float
) -> tuple[Floats, float]:
    """The most probable w and b, given P(label) = expit(offset + design @ w + b).

    The priors are w_j ~ N(0, variances_j) and b ~ N(0, bias_variance).
    """
    weights = np.zeros(design.shape[1])
    rows = (design.indptr.astype(np.int64), design.indices.astype(np.int64), design.data)
    bias = _descend(*rows, labels, offsets, variances, bias_variance, weights)
    return weights, bias


@kernel
def _descend(
    bounds: Ints,
    columns: Ints,
    values: Floats,
    labels: Floats,
    offsets: Floats,
    variances: Floats,
    bias_variance: float,
    weights: Floats,
) -> float:
    """Dual coordinate descent: at the optimum, w = variances * design' (labels - probabilities)."""
    count = len(labels)
    residuals = np.zeros(count)
    spreads = np.full(count, bias_variance)
    for row in range(count):
        for entry in range(bounds[row], bounds[row + 1]):
            spreads[row] += variances[columns[entry]] * values[entry] ** 2
    order = np.arange(count)
    bias, seed = 0.0, 1
    for _ in range(_MOST_PASSES):
        largest = 0.0
        for place in range(count):
            # Each pass takes the rows in a new order, without which descent is far slower.
            seed = seed * 48271 % 2147483647
            other = place + seed % (count - place)
            row = order[other]
            order[other], order[place] = order[place], row
            logit = offsets[row] + bias
            for entry in range(bounds[row], bounds[row + 1]):
                logit += weights[columns[entry]] * values[entry]
            # The step solves residual + step = label - expit(logit + spread * step).
            step, high = 0.0, labels[row] - residuals[row]
            low, goal = high - 1, high
            for _ in range(30):
                chance = 1 / (1 + math.exp(-logit - spreads[row] * step))
                excess = step + chance - goal
                if abs(excess) < 1e-5:
                    break
                low, high = (low, step) if excess > 0 else (step, high)
                step -= excess / (1 + spreads[row] * chance * (1 - chance))
                if not low < step < high:
                    step = (low + high) / 2
            residuals[row] += step
            bias += bias_variance * step
            for entry in range(bounds[row], bounds[row + 1]):
                weights[columns[entry]] += step * variances[columns[entry]] * values[entry]
            largest = max(largest, abs(step))
        if largest < _TOLERANCE:
            break
    return bias
