"""The forest against scikit-learn's, and the regression and the interval against known truths."""

import numpy as np
import pytest
from scipy.special import logit
from sklearn.ensemble import RandomForestClassifier

from handrail.stats.classifiers import forest_chances, logistic_chances
from handrail.stats.comparison import paired_difference


def training_data(kinds):
    rng = np.random.default_rng(kinds)
    inputs = (rng.random((190, 12)) < rng.uniform(0.05, 0.6, 12)).astype(np.uint8)
    classes = (inputs[:, :2].sum(axis=1) + (rng.random(190) < 0.2)).astype(np.int64) % kinds
    return inputs[:150], classes[:150], inputs[150:]


@pytest.mark.parametrize("kinds", [2, 3])
def test_the_forest_votes_as_scikit_learns(kinds):
    inputs, classes, new = training_data(kinds)
    peer = RandomForestClassifier(1000, random_state=0).fit(inputs, classes).predict_proba(new)
    together = forest_chances(inputs, classes, new, 0, 10_000)
    alone = np.vstack([forest_chances(inputs, classes, row[None], 1, 10_000) for row in new[:3]])
    # At least one vote, since a class may get none.
    errors = np.sqrt(together * (1 - together) * (1 / 1000 + 1 / 10_000)).clip(1 / 1000)
    assert np.sqrt(np.mean(((together - peer) / errors) ** 2)) < 1.35
    assert alone == pytest.approx(together[:3], abs=0.025)


def test_the_regression_minimises_the_penalised_log_loss():
    inputs, classes, new = training_data(2)
    for truth in (classes, inputs[:, 3].astype(np.int64), (np.arange(150) == 0).astype(np.int64)):
        # At the minimum of log-loss + |w|² / 2, the residuals sum to 0 and w = inputs' residuals.
        residuals = truth - logistic_chances(inputs, truth, inputs)[:, 1]
        log_odds = logit(logistic_chances(inputs, truth, new)[:, 1])
        assert residuals.sum() == pytest.approx(0, abs=1e-5)
        assert np.ptp(log_odds - new @ (residuals @ inputs)) < 1e-4


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("columns", [0, 2])
def test_inputs_that_tell_nothing_give_the_shares_of_the_classes(columns):
    inputs = np.array([[1, 0], [0, 1]] * 2, np.uint8)[:, :columns]
    assert logistic_chances(inputs, np.array([0, 0, 1, 1]), inputs).tolist() == [[0.5, 0.5]] * 4


@pytest.mark.parametrize("questions", [1, 20])
def test_the_interval_covers_although_a_reports_answers_go_together(questions):
    rng, asked = np.random.default_rng(0), np.full(150, questions)
    gains = rng.choice([1, 0, -1], (1000, 150), p=[0.15, 0.75, 0.1]) * questions
    intervals = [paired_difference(row, asked).interval for row in gains]
    assert 0.93 < np.mean([low <= 0.05 <= high for low, high in intervals]) < 0.97
