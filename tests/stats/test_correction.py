import numpy as np
import pytest

from handrail.model.errors import HandrailError
from handrail.stats.correction import corrected_share
from handrail.stats.shares import Z, share_of


def sample(cells):
    """From the counts of neither, missed, falsely coded and both."""
    return np.repeat([[False, False, True, True], [False, True, False, True]], cells, axis=1)


def test_the_share_is_the_coded_share_plus_the_mean_error():
    result = corrected_share(300, 1000, *sample([62, 8, 3, 27]))
    assert result.share == pytest.approx(0.35)
    assert (result.checked, result.missed, result.false_codes) == (100, 8, 3)


@pytest.mark.parametrize("cells", [[62, 8, 3, 27], [50, 0, 0, 0], [0, 0, 0, 9], [5, 0, 4, 0]])
def test_a_wholly_checked_corpus_gets_wilsons_interval(cells):
    result = corrected_share(cells[2] + cells[3], sum(cells), *sample(cells))
    wilson = share_of(cells[1] + cells[3], sum(cells))
    assert result.interval == pytest.approx(wilson.interval, abs=1e-6)


def test_a_large_sample_gets_the_normal_interval():
    low, high = corrected_share(30_000, 100_000, *sample([6200, 800, 300, 2700])).interval
    variance = 0.35 * 0.65 / 100_000 + (0.11 - 0.05**2) * (1 / 10_000 - 1 / 100_000)
    assert (high - low) / 2 == pytest.approx(Z * variance**0.5, rel=0.03)


def test_any_sample_gives_an_interval_around_its_share_within_0_and_1():
    rng = np.random.default_rng(0)
    for _ in range(200):
        cells = rng.choice([0, 0, 1, 3, 80], 4) + np.eye(4, dtype=int)[rng.integers(4)]
        coded, uncoded = rng.choice([0, 2, 500, 10**6], 2)
        count, total = cells[2:].sum() + coded, cells.sum() + coded + uncoded
        result = corrected_share(count, total, *sample(cells))
        low, high = result.interval
        assert 0 <= low <= result.share <= high <= 1
        assert high > low


@pytest.mark.parametrize("total", [368, 5000])
@pytest.mark.parametrize("truth", [0.02, 0.1, 0.3])
def test_a_good_coders_interval_covers_and_beats_the_sample_alone(total, truth):
    rng = np.random.default_rng(0)
    covered, gains = [], []
    for _ in range(400):
        checked = rng.random(total) < truth
        coded = rng.random(total) < np.where(checked, 0.95, 0.05 * truth / (1 - truth))
        low, high = corrected_share(coded.sum(), total, coded[:200], checked[:200]).interval
        covered.append(low <= truth <= high)
        gains.append(np.ptp(share_of(checked[:200].sum(), 200).interval) - (high - low))
    assert np.mean(covered) >= 0.93
    assert np.mean(gains) > 0


@pytest.mark.parametrize(
    "arguments",
    [(1, 9, [], []), (1, 9, [True], [True, True]), (0, 9, [True], [True]), (1, 9, [1], [np.nan])],
)
def test_an_impossible_sample_is_refused(arguments):
    with pytest.raises(HandrailError):
        corrected_share(*arguments)
