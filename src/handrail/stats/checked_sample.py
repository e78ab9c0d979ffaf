"""What a checked random sample says of the machine's codes, and how far to go on checking."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from handrail.model.arrays import Flags
from handrail.stats.coder_error import JEFFREYS
from handrail.stats.correction import share_from_cells
from handrail.stats.shares import Share, share_of


class CheckedSample(NamedTuple):
    """The arguments of `corrected_share`."""

    coded_count: int
    total: int
    coded: Flags
    checked: Flags

    @property
    def precision(self) -> Share:
        """Of the sample's reports that the machine coded, those that have the factor."""
        return share_of((self.coded & self.checked).sum(), self.coded.sum())

    @property
    def recall(self) -> Share:
        """Of the sample's reports that have the factor, those that the machine coded."""
        return share_of((self.coded & self.checked).sum(), self.checked.sum())


def expected_width(sample: CheckedSample, more: int) -> float:
    """The width of the corrected share's interval after `more` checks that go as expected.

    Of the further reports, the machine has coded as many as of all that are unchecked. Coded
    and uncoded ones are each wrong at their posterior mean rate, under Jeffreys' prior, so that a
    sample without an error does not promise that there will be none.
    """
    cells = np.bincount(2 * sample.coded + sample.checked, minlength=4).reshape(2, 2)
    size = len(sample.coded)
    is_coded = (sample.coded_count - cells[1].sum()) / max(sample.total - size, 1)
    rates = (cells + JEFFREYS) / (cells + JEFFREYS).sum(axis=1, keepdims=True)
    expected = cells + more * np.array([[1 - is_coded], [is_coded]]) * rates
    low, high = share_from_cells(sample.coded_count, sample.total, expected.ravel().tolist())[1]
    return high - low


def checks_needed(sample: CheckedSample, width: float) -> int | None:
    """The further checks after which the interval is expected to be no wider than `width`.

    None if checking every report would not do: the chance in the reports themselves remains.
    """
    if expected_width(sample, 0) <= width:
        return 0
    left = sample.total - len(sample.coded)
    if expected_width(sample, left) > width:
        return None
    return bisect_left(range(left), True, key=lambda more: expected_width(sample, more) <= width)
