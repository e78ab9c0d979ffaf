"""Ratings in words, as triangular or trapezoid fuzzy numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import fsum, inf

from handrail.model.errors import HandrailError
from handrail.model.language import msg


@dataclass(frozen=True, init=False)
class FuzzyNumber:
    """A triangular or trapezoidal fuzzy number between 0 and 1.

    Parameters
    ----------
    *corners
        The three corners of a triangle, or the four of a trapezoid, smallest first.

    Attributes
    ----------
    corners
        Always four corners. A triangle's peak is given twice.
    mean_area, centroid
        Two ways to defuzzify it, that is, to turn it into one number.

    Examples
    --------
    >>> import handrail as hr
    >>> rating = hr.FuzzyNumber(0.1, 0.2, 0.6)
    >>> rating.corners
    (0.1, 0.2, 0.2, 0.6)
    >>> round(rating.mean_area, 3), round(rating.centroid, 3)
    (0.275, 0.3)
    """

    corners: tuple[float, float, float, float]

    def __init__(self, *corners: float) -> None:
        if len(corners) not in (3, 4) or not all(a <= b for a, b in pairwise([0, *corners, 1])):
            raise HandrailError(
                msg("{corners} is not a fuzzy number.", corners=list(corners)),
                "Give three or four numbers from 0 to 1, smallest first.",
            )
        vars(self).update(corners=(corners[0], corners[1], corners[-2], corners[-1]))

    @property
    def mean_area(self) -> float:
        """The mean of the four corners: (a + 2b + c)/4 for a triangle."""
        return fsum(self.corners) / 4

    @property
    def centroid(self) -> float:
        """The centre of gravity: (a + b + c)/3 for a triangle."""
        a, b, c, d = self.corners
        if a == d:
            return a
        return (c * c + c * d + d * d - a * a - a * b - b * b) / (3 * (c + d - a - b))


def fuzzy_mean(
    ratings: Sequence[FuzzyNumber], weights: Sequence[float] | None = None
) -> FuzzyNumber:
    """The weighted mean of fuzzy numbers, corner by corner.

    Parameters
    ----------
    ratings
        The fuzzy numbers, such as one from each expert.
    weights
        A weight of 0 or more for each rating, not all 0. They need not sum to 1. By default they
        are equal.

    Returns
    -------
    FuzzyNumber
        The mean rating.

    Examples
    --------
    >>> import handrail as hr
    >>> low, high = hr.FuzzyNumber(0, 0.25, 0.5), hr.FuzzyNumber(0.5, 0.75, 1)
    >>> hr.fuzzy_mean([low, high], weights=[3, 1]).corners
    (0.125, 0.375, 0.375, 0.625)
    """
    weights = [1.0] * len(ratings) if weights is None else weights
    if len(weights) != len(ratings) or not all(0 <= w < inf for w in weights) or not any(weights):
        raise HandrailError("The ratings cannot be averaged.", "Give each a weight, not all 0.")
    corners = zip(*(rating.corners for rating in ratings), strict=True)
    totals = (fsum(w * x for w, x in zip(weights, corner, strict=True)) for corner in corners)
    return FuzzyNumber(*(total / fsum(weights) for total in totals))


# "Lower" and "higher" mean rather low and rather high.
_SEVEN = (
    ("Very low", "很低", FuzzyNumber(0, 0.1, 0.2)),
    ("Low", "低", FuzzyNumber(0.1, 0.2, 0.3)),
    ("Lower", "较低", FuzzyNumber(0.3, 0.4, 0.5)),
    ("Moderate", "中等", FuzzyNumber(0.5, 0.6, 0.7)),
    ("Higher", "较高", FuzzyNumber(0.6, 0.7, 0.8)),
    ("High", "高", FuzzyNumber(0.7, 0.8, 0.9)),
    ("Very high", "很高", FuzzyNumber(0.8, 0.9, 1)),
)
SEVEN_TERMS = {
    "en": {english: number for english, _, number in _SEVEN},
    "zh": {chinese: number for _, chinese, number in _SEVEN},
}
SYNONYMS = {
    "非常低": "很低",
    "极低": "很低",
    "一般": "中等",
    "中": "中等",
    "非常高": "很高",
    "极高": "很高",
}
