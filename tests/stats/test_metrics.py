import json
from dataclasses import asdict

import numpy as np
import pytest
from sklearn import metrics as peer
from sklearn.calibration import calibration_curve

from handrail import HandrailError
from handrail.stats.metrics import auc, brier_score, calibration, confusion, roc_curve


@pytest.mark.parametrize("seed", range(5))
def test_metrics_agree_with_scikit_learn_on_tied_scores(seed):
    rng = np.random.default_rng(seed)
    scores = rng.random(300).round(1 + seed % 2)
    truth = rng.random(300) < scores
    assert auc(truth, scores).value == pytest.approx(peer.roc_auc_score(truth, scores))
    assert brier_score(truth, scores) == pytest.approx(peer.brier_score_loss(truth, scores))
    curve = roc_curve(truth, scores)
    false, true, _ = peer.roc_curve(truth, scores, drop_intermediate=False)
    assert curve.false_positive_rate == pytest.approx(false)
    assert curve.true_positive_rate == pytest.approx(true)
    observed, predicted = calibration_curve(truth, scores, n_bins=4, strategy="quantile")
    bins = calibration(truth, scores, bins=4)
    assert [one.observed.share for one in bins] == pytest.approx(observed)
    assert [one.predicted for one in bins] == pytest.approx(predicted)
    assert confusion(truth, scores, 0.3).f1 == pytest.approx(peer.f1_score(truth, scores >= 0.3))


def test_the_resilience_papers_confusion_matrix():
    counts = [37, 18, 25, 153]
    table = confusion(np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts))
    found = [table.accuracy, table.precision, table.recall, table.f1, table.majority_accuracy]
    assert found == pytest.approx([0.8155, 0.8947, 0.8596, 0.8768, 0.7639], abs=5e-5)


def test_the_auc_interval_covers_a_known_auc():
    rng = np.random.default_rng(0)
    truth = np.arange(100) < 30
    # Normal scores one deviation apart have AUC Φ(1/√2).
    found = [auc(truth, rng.normal(size=100) + truth).interval for _ in range(1000)]
    assert 0.93 < np.mean([low < 0.76025 < high for low, high in found]) < 0.975


def test_what_is_undefined_is_none():
    assert auc([1, 1], [0.2, 0.3]) is roc_curve([0], [0.2]) is brier_score([], []) is None
    assert calibration([], []) == ()
    assert json.loads(json.dumps(asdict(confusion([0], [0.1])), allow_nan=False))["f1"] is None
    assert auc([0, 1], [0.1, 0.9]).interval[0] < 0.5


@pytest.mark.parametrize("given", [([1], [np.nan]), ([2], [0.5]), ([1], [30]), ([1, 0], [0.5])])
def test_bad_arrays_are_refused(given):
    with pytest.raises(HandrailError):
        brier_score(*given)


def test_the_roof_papers_twenty_cases():
    accidents = [94.3, 90.8, 92.5, 95.2, 96.4, 94.6, 96.8, 87.9, 96.1, 88.4]
    controls = [72.3, 68.5, 76.2, 70.1, 65.8, 78.4, 73.6, 69.7, 75.9, 67.4]
    truth, scores = np.arange(20) < 10, np.array(accidents + controls) / 100
    assert auc(truth, scores).value == 1
    assert brier_score(truth, scores) == pytest.approx(0.261, abs=5e-4)
    table = confusion(truth, scores, 0.5)
    assert (table.recall, table.precision) == (1, 0.5)
