"""Statistics of one Delphi round."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc


@dataclass(frozen=True)
class Consensus:
    """Kendall's W among the experts who rated every indicator, with its chi-square test."""

    experts: int
    w: float
    chi_square: float
    degrees: int
    p_value: float


def concordance(ratings: NDArray[np.float64]) -> Consensus | None:
    """W = 12·S / (m²(n³ - n) - m·ΣT) for (m experts, n indicators), with ties as mean ranks.

    None if fewer than two experts rated everything, or each gave all indicators the same rating.
    """
    whole = ratings[~np.isnan(ratings).any(axis=1)]
    experts, items = whole.shape
    below = (whole[:, None, :] < whole[:, :, None]).sum(axis=2)
    tied = (whole[:, None, :] == whole[:, :, None]).sum(axis=2)
    ranks = below + (tied + 1) / 2
    most = experts**2 * (items**3 - items) - experts * int((tied**2 - 1).sum())
    if experts < 2 or most <= 0:
        return None
    w = float(12 * ((ranks.sum(axis=0) - experts * (items + 1) / 2) ** 2).sum() / most)
    chi_square = experts * (items - 1) * w
    return Consensus(experts, w, chi_square, items - 1, float(chdtrc(items - 1, chi_square)))
