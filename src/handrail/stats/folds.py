"""Splitting cases for cross-validation."""

import numpy as np
from numpy.typing import NDArray


def stratified_folds(classes: NDArray[np.integer], folds: int, seed: int) -> NDArray[np.intp]:
    """Assign cases at random to folds for stratified cross-validation.

    The folds' sizes differ by at most one case, in all and within each class.

    Parameters
    ----------
    classes
        A NumPy array with the class of each case, as an integer.
    folds
        The number of folds. As many as there are cases gives leave-one-out.
    seed
        The seed of the shuffle.

    Returns
    -------
    numpy.ndarray
        The fold of each case, from 0 to `folds` - 1.

    Examples
    --------
    >>> import handrail as hr
    >>> import numpy as np
    >>> classes = np.array([0, 0, 0, 0, 1, 1])
    >>> fold = hr.stratified_folds(classes, folds=2, seed=0)
    >>> classes[fold == 0].tolist(), classes[fold == 1].tolist()
    ([0, 0, 1], [0, 0, 1])
    """
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = shuffled[np.argsort(classes[shuffled], kind="stable")]
    fold = np.empty(len(classes), dtype=np.intp)
    fold[dealt] = np.arange(len(classes)) % folds
    return fold


def stratified_holdout(classes: NDArray[np.integer], share: float, seed: int) -> NDArray[np.bool_]:
    """Which cases form the test set: this share of each class, to the nearest case."""
    rng, held = np.random.default_rng(seed), np.zeros(len(classes), dtype=bool)
    for kind in np.unique(classes):
        rows = np.flatnonzero(classes == kind)
        held[rng.choice(rows, round(share * len(rows)), replace=False)] = True
    return held
