"""Shares of machine-coded reports, corrected from a random sample that a person has checked."""

from dataclasses import dataclass
from math import sinh, sqrt

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.stats.shares import Interval, Z

# Added to each count, so that the fit has a unique solution even with an empty cell.
_TRACE = 1e-6
# A Lagrange multiplier (`pull`) of sinh(30) gives a share of 0 or 1 for any allowed corpus size.
_FULL_PULL = 30.0


@dataclass(frozen=True)
class CorrectedShare:
    """Of `checked` reports, the machine `missed` the factor in some and gave some `false_codes`."""

    share: float
    interval: Interval
    checked: int
    missed: int
    false_codes: int


def corrected_share(
    coded_count: int, total: int, sample_coded: ArrayLike, sample_checked: ArrayLike
) -> CorrectedShare:
    """The share of reports with a factor, corrected for coding errors by a checked sample.

    The estimate t is the machine's share plus the sample's mean of D = checked - coded, kept
    within [0, 1]. With n of the N reports checked, its variance is
    V = t(1 - t)/N + Var(D)(1/n - 1/N). The interval is a paired score interval: every t with
    |share - t| <= z sqrt(V), where Var(D) comes from the most likely table of coded by checked
    that has the share t. With all reports checked, it is Wilson's.

    Parameters
    ----------
    coded_count
        The number of reports, of all, in which the machine found the factor.
    total
        The number of reports, N.
    sample_coded
        For each report of a simple random sample of those, whether the machine found the
        factor.
    sample_checked
        For the same reports in the same order, whether a person found it.

    Returns
    -------
    CorrectedShare
        The `share` and its 95% `interval`, with the number of reports `checked`, and in how
        many of them the machine `missed` the factor or gave `false_codes`.

    Examples
    --------
    >>> import handrail as hr
    >>> coded = [True] * 20 + [False] * 80
    >>> checked = [True] * 25 + [False] * 75
    >>> found = hr.corrected_share(200, 1000, coded, checked)
    >>> round(found.share, 2), found.missed, found.false_codes
    (0.25, 5, 0)
    """
    coded, checked = _flags(sample_coded), _flags(sample_checked)
    coded_count, total, size = int(coded_count), int(total), len(coded)
    if len(checked) != size or not size:
        raise HandrailError(
            msg(
                "The sample has {size:,} codes by the machine and {count:,} checked ones.",
                size=size,
                count=len(checked),
            ),
            "Give both for each report of the sample, and for one report at least.",
        )
    cells = np.bincount(2 * coded + checked, minlength=4).tolist()
    neither, missed, false_codes, both = cells
    if both + false_codes > coded_count or neither + missed > total - coded_count:
        raise HandrailError(
            msg(
                "A sample of {size:,} reports with {both:,} coded cannot come from {total:,} "
                "reports with {coded_count:,} coded.",
                size=size,
                both=both + false_codes,
                total=total,
                coded_count=coded_count,
            ),
            "Take the counts and the sample from the same coding of the same reports.",
        )
    share, interval = share_from_cells(coded_count, total, cells)
    return CorrectedShare(share, interval, size, missed, false_codes)


def share_from_cells(coded_count: int, total: int, cells: list[float]) -> tuple[float, Interval]:
    """`cells` counts the sample's reports: neither, missed, falsely coded and both."""
    _, missed, false_codes, _ = cells
    share = min(1.0, max(0.0, coded_count / total + (missed - false_codes) / sum(cells)))
    # The lower bound mirrors the upper bound of the share without the factor.
    low = 1 - _upper_bound(1 - share, total - coded_count, total, cells[::-1])
    high = _upper_bound(share, coded_count, total, cells)
    return share, (min(low, share), max(high, share))


def _flags(codes: ArrayLike) -> NDArray[np.bool_]:
    values = np.asarray(codes)
    if values.ndim != 1 or not set(values.tolist()) <= {False, True}:
        raise HandrailError(
            "The sample's codes are not a list of true and false.",
            "Leave out reports that are not checked yet.",
        )
    return values.astype(np.bool_)


def _upper_bound(share: float, coded_count: int, total: int, cells: list[float]) -> float:
    """The t with t = share + z sqrt(V), or 1 if there is none."""

    def excess(step: float) -> float:
        fitted, variance = _fit(coded_count, total, cells, sinh(step))
        return fitted - share - Z * sqrt(variance)

    if excess(_FULL_PULL) <= 0:
        return 1.0
    step = scipy.optimize.brentq(excess, -_FULL_PULL, _FULL_PULL, maxiter=500)
    return _fit(coded_count, total, cells, sinh(step))[0]


def _fit(coded_count: int, total: int, cells: list[float], pull: float) -> tuple[float, float]:
    """The t and V of the table that maximises log-likelihood + pull * t (Lagrange's method)."""
    neither, missed, false_codes, both = cells

    def confirmed(coded: float) -> tuple[float, float]:
        """P(checked | coded) and P(checked | not coded), given P(coded)."""
        if_coded = _pulled(both, false_codes, pull * coded)
        return if_coded, _pulled(missed, neither, pull * (1 - coded))

    def imbalance(coded: float) -> float:
        if_coded, if_not = confirmed(coded)
        return coded - _pulled(coded_count, total - coded_count, pull * (if_coded - if_not))

    coded = scipy.optimize.brentq(imbalance, 0.0, 1.0, xtol=1e-18, maxiter=500)
    if_coded, if_not = confirmed(coded)
    miss, false = (1 - coded) * if_not, coded * (1 - if_coded)
    share = coded * if_coded + miss
    error_variance = miss + false - (miss - false) ** 2
    variance = share * (1 - share) / total + error_variance * (1 / sum(cells) - 1 / total)
    return share, max(variance, 0.0)


def _pulled(yes: float, no: float, pull: float) -> float:
    """The p that maximises yes log p + no log(1 - p) + pull p: the root of a quadratic."""
    if pull > 0:  # the formula below would lose precision, so solve for 1 - p
        return 1 - _pulled(no, yes, -pull)
    yes, no = yes + _TRACE, no + _TRACE
    return 2 * yes / (yes + no - pull + sqrt((pull + yes - no) ** 2 + 4 * yes * no))
