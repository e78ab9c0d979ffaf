"""The difference between two groups' shares."""

from math import hypot

import scipy

from handrail.stats.shares import Estimate, Share


def share_difference(first: Share, second: Share) -> Estimate:
    """first - second, with Newcombe's score interval, which joins the two Wilson intervals."""
    p, q = first.count / first.total, second.count / second.total
    below = hypot(p - first.interval[0], second.interval[1] - q)
    above = hypot(first.interval[1] - p, q - second.interval[0])
    return Estimate(p - q, (p - q - below, p - q + above))


def exact_p_value(first: Share, second: Share) -> float:
    """Fisher's exact test: twice the smaller tail. It holds for rare factors too."""
    margins = (first.total + second.total, first.count + second.count, first.total)
    counts = scipy.stats.hypergeom
    tails = counts.cdf(first.count, *margins), counts.sf(first.count - 1, *margins)
    return min(1.0, 2 * float(min(tails)))
