"""Metrics of a yes/no classifier: ROC curve, AUC, Brier score, calibration, confusion matrix.

`truth` and `scores` have an entry per case. An undefined metric is None, never NaN.
"""

from dataclasses import dataclass
from math import exp, log, sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError
from handrail.stats.shares import Estimate, Share, Z, share_of


@dataclass(frozen=True)
class RocCurve:
    """From (0, 0), then a point per threshold, highest first. A score at a threshold is a yes."""

    false_positive_rate: tuple[float, ...]
    true_positive_rate: tuple[float, ...]
    thresholds: tuple[float, ...]


@dataclass(frozen=True)
class CalibrationBin:
    predicted: float
    """The mean of the bin's probabilities."""
    observed: Share


@dataclass(frozen=True)
class Confusion:
    threshold: float
    true_negatives: int
    false_positives: int
    false_negatives: int
    true_positives: int
    accuracy: float | None
    precision: float | None
    recall: float | None
    f1: float | None
    majority_accuracy: float | None
    """The accuracy of always guessing the commoner outcome of these cases."""


def roc_curve(truth: ArrayLike, scores: ArrayLike) -> RocCurve | None:
    levels, yes, no = _tallies(truth, scores)
    if not (yes.any() and no.any()):
        return None
    false, true = ((0.0, *(np.cumsum(n[::-1]) / n.sum()).tolist()) for n in (no, yes))
    return RocCurve(false, true, tuple(levels[::-1].tolist()))


def auc(truth: ArrayLike, scores: ArrayLike) -> Estimate | None:
    """P(a yes scores above a no), ties counting half, with DeLong's interval on the logit scale.

    Where DeLong's variance is 0, as when the groups do not overlap, the interval is
    Wilson's for as many pairs as the smaller group has cases.
    """
    _, yes, no = _tallies(truth, scores)
    m, n = int(yes.sum()), int(no.sum())
    if not (m and n):
        return None
    beaten, beating = (np.cumsum(no) - no / 2) / n, 1 - (np.cumsum(yes) - yes / 2) / m
    value, pairs = float(yes @ beaten / m), min(m, n)
    variance = 0.0
    if pairs > 1:
        variance = float(yes @ (beaten - value) ** 2) / (m * (m - 1))
        variance += float(no @ (beating - value) ** 2) / (n * (n - 1))
    if variance == 0:
        low, high = share_of(round(value * pairs), pairs).interval
        return Estimate(value, (min(low, value), max(high, value)))
    centre, half = log(value / (1 - value)), Z * sqrt(variance) / (value * (1 - value))
    return Estimate(value, (1 / (1 + exp(half - centre)), 1 / (1 + exp(-half - centre))))


def brier_score(truth: ArrayLike, probabilities: ArrayLike) -> float | None:
    """The mean of (probability - outcome)²."""
    happened, given = _checked(truth, probabilities, probabilities=True)
    return float(np.mean((given - happened) ** 2)) if len(given) else None


def bins_for(reports: int) -> int:
    """The number of calibration bins for this many reports."""
    return int(np.clip(reports // 30, 2, 10))


def calibration(
    truth: ArrayLike, probabilities: ArrayLike, bins: int = 10
) -> tuple[CalibrationBin, ...]:
    """Bins of about equal counts, lowest first. Equal probabilities share a bin; none is empty."""
    happened, given = _checked(truth, probabilities, probabilities=True)
    if not len(given):
        return ()
    places = np.searchsorted(np.quantile(given, np.linspace(0, 1, bins + 1)[1:-1]), given)
    return tuple(
        CalibrationBin(float(given[inside].mean()), share_of(happened[inside].sum(), inside.sum()))
        for inside in (places == place for place in np.unique(places))
    )


def confusion(truth: ArrayLike, scores: ArrayLike, threshold: float = 0.5) -> Confusion:
    """A score at or above the threshold is a yes."""
    happened, given = _checked(truth, scores)
    tn, fp, fn, tp = np.bincount(2 * happened + (given >= threshold), minlength=4).tolist()
    fractions = [
        (tp + tn, len(given)),
        (tp, tp + fp),
        (tp, tp + fn),
        (2 * tp, 2 * tp + fp + fn),
        (max(tp + fn, tn + fp), len(given)),
    ]
    return Confusion(threshold, tn, fp, fn, tp, *(k / n if n else None for k, n in fractions))


def _tallies(truth: ArrayLike, scores: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """The different scores, rising, with the count of yes and of no at each."""
    happened, given = _checked(truth, scores)
    levels, places = np.unique(given, return_inverse=True)
    yes, no = (np.bincount(places[one], minlength=len(levels)) for one in (happened, ~happened))
    return levels, yes.astype(np.float64), no.astype(np.float64)


def _checked(
    truth: ArrayLike, scores: ArrayLike, probabilities: bool = False
) -> tuple[NDArray[np.bool_], Floats]:
    happened, given = np.asarray(truth), np.asarray(scores, dtype=np.float64)
    if happened.ndim != 1 or happened.shape != given.shape:
        raise HandrailError(
            "The outcomes and the scores do not pair up.", "Give one of each a case."
        )
    if not (np.isin(happened, (0, 1)).all() and np.isfinite(given).all()):
        raise HandrailError(
            "An outcome is not true or false, or a score is not a number.", "Leave that case out."
        )
    if probabilities and ((given < 0) | (given > 1)).any():
        raise HandrailError("A probability is outside 0 to 1.", "Write 30% as 0.3.")
    return happened.astype(bool), given
