import numpy as np
import pytest
from scipy.stats import norm

from handrail.stats.mantel_haenszel import pooled_odds_ratio
from handrail.stats.risk import (
    case_control_risk,
    cohort_risk,
    counted_shares,
    exposure_risks,
    independent_shares,
)


def test_exposure_gives_relative_risk_6_and_attributable_fraction_one_half():
    risk, _ = exposure_risks(np.array([60, 40]), independent_shares([0.2], None), [1])
    assert (risk.relative_risk.value, risk.attributable_fraction.value) == pytest.approx((6, 0.5))
    assert risk.risk_with is None


def test_a_harmless_factor_mentioned_half_the_time_needs_its_mention_rate():
    question = (np.array([100, 900]), independent_shares([0.2], None))
    assert exposure_risks(*question, [1])[0].relative_risk.value == pytest.approx(0.44, abs=0.005)
    assert exposure_risks(*question, [0.5])[0].relative_risk.value == pytest.approx(1)


def test_mention_rates_are_undone_for_scenarios_too():
    true = np.array([[0.3, 0.2], [0.1, 0.4]])
    first, second = np.array([[0.5, 0], [0.5, 1]]), np.array([[0.8, 0], [0.2, 1]])
    mentioned = np.round(first @ true @ second.T * 1000).astype(int).ravel()
    risks = exposure_risks(mentioned, independent_shares([0.5, 0.5], None), [0.5, 0.8], 0.01)
    assert [risk.risk_with.value for risk in risks] == pytest.approx(0.01 * true.ravel() / 0.25)


def test_a_base_rate_turns_cases_and_controls_into_risks():
    counts = np.array([[60, 20]]), np.array([[40, 80]])
    risk = case_control_risk(*counts, base_rate=0.01)
    assert (risk.risk_with.value, risk.risk_without.value) == pytest.approx(
        (0.029412, 0.005025), abs=5e-7
    )
    bare = case_control_risk(*counts)
    assert (bare.odds_ratio.value, bare.relative_risk, bare.risk_with) == (6, None, None)


def test_one_stratum_gives_woolfs_interval():
    spread = np.exp(norm.ppf(0.975) * np.sqrt(1 / 60 + 1 / 20 + 1 / 40 + 1 / 80))
    ratio = pooled_odds_ratio(np.array([[60, 20]]), np.array([[40, 80]]))
    assert ratio.interval == pytest.approx((6 / spread, 6 * spread))


# Two kinds of site; the factor is commoner on the riskier kind, and triples the risk on both.
WORK = np.array([[0.1, 0.2], [0.5, 0.2]])
RISKS = np.array([[0.03, 0.12], [0.01, 0.04]])
POPULATION = np.stack([WORK * RISKS, WORK * (1 - RISKS)], axis=-1)
BASE_RATE = POPULATION[..., 0].sum()
WITH, WITHOUT = POPULATION[..., 0].sum(axis=1) / WORK.sum(axis=1)
ADJUSTED = {
    "relative_risk": 3,
    "attributable_fraction": 1 - (WORK.sum(axis=0) * RISKS[1]).sum() / BASE_RATE,
    "risk_with": WITH,
    "risk_without": WITHOUT,
}


def drawn(rng, shares, rows):
    return rng.multinomial(rows, shares.ravel() / shares.sum()).reshape(shares.shape)


def cohort(rng):
    return cohort_risk(*drawn(rng, POPULATION, 4000)), ADJUSTED


def case_control(rng):
    sample = np.stack([drawn(rng, POPULATION[..., side], 200) for side in (0, 1)], axis=-1)
    return case_control_risk(*sample, BASE_RATE), ADJUSTED


def exposure(rng):
    share = POPULATION[0, :, 0].sum() / BASE_RATE
    mentioned = drawn(rng, np.array([0.8 * share, 1 - 0.8 * share]), 400)
    ordinary = counted_shares(drawn(rng, WORK.sum(axis=1), 300), seed=1)
    crude = {"relative_risk": WITH / WITHOUT, "attributable_fraction": 1 - WITHOUT / BASE_RATE}
    return exposure_risks(mentioned, ordinary, [0.8], BASE_RATE)[0], ADJUSTED | crude


@pytest.mark.parametrize("design", [cohort, case_control, exposure])
def test_each_design_recovers_its_quantities_with_intervals_that_cover(design):
    rng = np.random.default_rng(0)
    runs = [design(rng) for _ in range(600)]
    for quantity, truth in runs[0][1].items():
        estimates = [getattr(risk, quantity) for risk, _ in runs]
        assert np.median([one.value for one in estimates]) == pytest.approx(truth, rel=0.03)
        covered = np.mean([one.interval[0] <= truth <= one.interval[1] for one in estimates])
        assert 0.925 <= covered <= 0.975, quantity
