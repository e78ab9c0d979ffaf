"""Splitting cases for cross-validation."""

import numpy as np
from numpy.typing import NDArray


def stratified_folds(classes: NDArray[np.integer], folds: int, seed: int) -> NDArray[np.intp]:
    """The fold of each case. Folds differ by at most one case, in all and within each class.

    As many folds as cases is leave-one-out.
    """
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = shuffled[np.argsort(classes[shuffled], kind="stable")]
    fold = np.empty(len(classes), dtype=np.intp)
    fold[dealt] = np.arange(len(classes)) % folds
    return fold


def held_out_share(classes: NDArray[np.integer], share: float, seed: int) -> NDArray[np.bool_]:
    """Which cases form the test set: this share of each class, to the nearest case."""
    rng, held = np.random.default_rng(seed), np.zeros(len(classes), dtype=bool)
    for kind in np.unique(classes):
        rows = np.flatnonzero(classes == kind)
        held[rng.choice(rows, round(share * len(rows)), replace=False)] = True
    return held
