"""The forecast of further checks, against samples that are really drawn."""

import numpy as np
import pytest

from handrail.stats.checked_sample import CheckedSample, checks_needed
from handrail.stats.correction import corrected_share


@pytest.mark.parametrize(("share", "recall", "false"), [(0.3, 0.7, 0.1), (0.1, 0.6, 0.03)])
def test_the_checks_forecast_give_about_the_width_asked_for(share, recall, false):
    rng, total, width, reached = np.random.default_rng(0), 5000, 0.06, []
    for _ in range(15):
        truth = rng.random(total) < share
        coded = rng.random(total) < np.where(truth, recall, false)
        pilot = CheckedSample(coded.sum(), total, coded[:100], truth[:100])
        size = 100 + checks_needed(pilot, width)
        low, high = corrected_share(coded.sum(), total, coded[:size], truth[:size]).interval
        reached.append(high - low)
    assert np.median(reached) == pytest.approx(width, rel=0.12)


def test_a_width_may_be_reached_already_or_never():
    flags = np.arange(100) < 50
    sample = CheckedSample(100, 200, flags, flags)
    # With all 200 checked, Wilson's interval for a half is 0.137 wide.
    assert checks_needed(sample, 0.13) is None
    assert checks_needed(sample, 0.3) == 0
