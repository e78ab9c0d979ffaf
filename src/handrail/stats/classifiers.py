"""The usual classifiers that a network is measured against.

Inputs are (rows, columns) of 0 and 1, and classes count from 0. Leave-one-out fits thousands of
small models, too many for scikit-learn's forest, so the forest here is compiled with Numba.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from handrail.compiled import kernel
from handrail.model.arrays import Floats, Ints

Bits = NDArray[np.uint8]

TREES = 100


def indicators(codes: Ints) -> Bits:
    """One variable as a column for each state, or one for two states and no blank (-1)."""
    states = np.unique(codes[codes >= 0])
    if len(states) == 2 and codes.min() >= 0:
        states = states[:1]
    columns: Bits = (codes[:, np.newaxis] == states).astype(np.uint8)
    return columns


def logistic_chances(inputs: Bits, classes: Ints, new: Bits) -> Floats:
    """(new rows, classes) by scikit-learn's logistic regression: L2, C = 1, a free intercept."""
    chances = np.zeros((len(new), classes.max() + 1))
    seen = np.flatnonzero(np.bincount(classes))
    # If the classes have the same mean inputs, the best weights are 0. Newton's line search would
    # warn that it makes no progress.
    if not np.ptp([inputs[classes == one].mean(axis=0) for one in seen], axis=0).any():
        chances[:] = np.bincount(classes) / len(classes)
        return chances
    # Imported here because it takes over half a second, and most studies have no comparison.
    from sklearn import config_context
    from sklearn.linear_model import LogisticRegression

    # With two classes, Newton's method reaches the optimum as fast as L-BFGS comes near it.
    options = {"solver": "newton-cholesky", "tol": 1e-8} if len(seen) == 2 else {"solver": "lbfgs"}
    with config_context(assume_finite=True, skip_parameter_validation=True):
        model = LogisticRegression(max_iter=1_000, **options).fit(inputs.astype(float), classes)
        chances[:, seen] = model.predict_proba(new)
    return chances


def forest_chances(inputs: Bits, classes: Ints, new: Bits, seed: int, trees: int = TREES) -> Floats:
    """(new rows, classes) by Breiman's forest with scikit-learn's defaults.

    Each tree takes a bootstrap sample, splits by Gini among sqrt(columns) drawn at random, and is
    grown in full, but only along the branches that a new row takes.
    """
    columns, asked = (np.ascontiguousarray(one.T) for one in (inputs, new))
    return _forest(columns, np.ascontiguousarray(classes), asked, trees, seed % 2**32)


@kernel
def _forest(columns: Bits, classes: Ints, new: Bits, trees: int, seed: int) -> Floats:
    np.random.seed(seed)  # noqa: NPY002 (Numba's own generator, one for each thread)
    count, asked, kinds = len(classes), new.shape[1], classes.max() + 1
    votes = np.zeros((asked, kinds))
    rows, waiting, order = np.arange(count), np.arange(asked), np.arange(len(columns))
    weights, tally = np.zeros(count, np.int64), np.zeros((2, kinds), np.int64)
    for _ in range(trees):
        weights[:] = 0
        for _ in range(count):
            weights[int(np.random.random() * count)] += 1  # noqa: NPY002
        drawn = 0
        for row in range(count):
            rows[drawn] = row
            drawn += weights[row] > 0
        branches = [(0, drawn, 0, asked)]
        while branches:
            first, end, low, high = branches.pop()
            best = _best_split(columns, classes, weights, rows[first:end], order, tally)
            if best < 0:
                size = tally[0].sum()
                for row in waiting[low:high]:
                    for kind in range(kinds):
                        votes[row, kind] += tally[0, kind] / size
                continue
            cut = first + _partition(rows[first:end], columns[best])
            middle = low + _partition(waiting[low:high], new[best])
            if middle > low:
                branches.append((first, cut, low, middle))
            if high > middle:
                branches.append((cut, end, middle, high))
    return votes / trees


@kernel
def _best_split(
    columns: Bits, classes: Ints, weights: Ints, rows: Ints, order: Ints, tally: Ints
) -> int:
    """The column to split on, or -1 for a leaf. tally[0] is left with the rows of each class."""
    tally[0] = 0
    for row in rows:
        tally[0, classes[row]] += weights[row]
    size, width = tally[0].sum(), len(order)
    best, purest = -1, -1.0
    if tally[0].max() == size:
        return best
    for tried in range(width):
        # The search goes past its quota until a column splits the rows at all.
        if best >= 0 and tried >= int(sqrt(width)):
            break
        pick = tried + int(np.random.random() * (width - tried))  # noqa: NPY002
        order[tried], order[pick] = order[pick], order[tried]
        column = order[tried]
        tally[1] = 0
        for row in rows:
            tally[1, classes[row]] += weights[row] * columns[column, row]
        ones = tally[1].sum()
        if 0 < ones < size:
            purity = 0.0
            for kind in range(tally.shape[1]):
                inside, outside = tally[1, kind], tally[0, kind] - tally[1, kind]
                purity += inside**2 / ones + outside**2 / (size - ones)
            if purity > purest:
                best, purest = column, purity
    return best


@kernel
def _partition(rows: Ints, column: Bits) -> int:
    """Put the rows with a 1 first, and count them."""
    ones = 0
    for at in range(len(rows)):
        row = rows[at]
        rows[at], rows[ones] = rows[ones], row
        ones += column[row] > 0
    return ones
