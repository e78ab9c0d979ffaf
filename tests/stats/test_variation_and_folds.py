"""Ratios of variation, the cause chain and folds. Paper values are from the resilience paper."""

import re

import numpy as np
import pytest

from handrail.model.network import Network, Node
from handrail.stats.folds import stratified_folds
from handrail.stats.metrics import confusion
from handrail.stats.variation import diagnose_failure, ratios_of_variation


def test_table_3_as_arithmetic():
    cells = [37, 18, 25, 153]
    found = confusion(np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells))
    assert [found.accuracy, found.precision, found.recall, found.f1, found.majority_accuracy] == (
        pytest.approx([0.8155, 0.8947, 0.8596, 0.8768, 0.7639], abs=5e-5)
    )


def test_table_7_as_arithmetic():
    rov, rise = ratios_of_variation(
        [0.8239, 0.8706, 0.8259, 0.7224], [0.6422, 0.6977, 0.6521, 0.6089]
    )
    assert rov == pytest.approx([0.2205, 0.1986, 0.2104, 0.1571], abs=1e-4)
    assert rise[0] == pytest.approx(0.3578 / 0.1761 - 1)
    assert (rov.argmax(), rise.argmax()) == (0, 1)


def test_tables_6_and_7_as_arithmetic(shared):
    text = (shared / "papers" / "prefab-resilience.txt").read_text(encoding="utf-8")
    rows = re.findall(r"\t(0\.\d+)\t(0\.\d+)\t\d+\t(0\.\d+)\t\d+$", text, re.MULTILINE)
    prior, after, printed = np.array(rows, dtype=float).T
    assert len(rows) == 33
    assert ratios_of_variation(prior, after)[0] == pytest.approx(printed, abs=1e-4)


def test_diagnosis_follows_bayes_rule_and_each_declared_bad_state():
    network = Network(
        [
            Node("a", ["yes", "no"], [0.7, 0.3], bad_state="no"),
            Node("b", ["yes", "no"], [0.1, 0.9], bad_state="yes"),
            Node(
                "top",
                ["no", "yes"],
                [[[0.5, 0.5], [0, 1]], [[0.6, 0.4], [0.2, 0.8]]],
                ["a", "b"],
                bad_state="no",
            ),
        ]
    )
    found = diagnose_failure(network, "top", [network])
    fails = 0.07 * 0.5 + 0.03 * 0.6 + 0.27 * 0.2
    assert {one.node: one.posterior for one in found.variations} == pytest.approx(
        {"a": 0.035 / fails, "b": 0.054 / fails}
    )
    assert (found.chain, found.chain_support) == (("a", "top"), (1.0,))


@pytest.mark.parametrize("folds", [2, 10, 233])
def test_folds_are_even_within_each_class(folds):
    classes = np.random.default_rng(0).permutation([0] * 55 + [1] * 178)
    fold = stratified_folds(classes, folds, seed=1)
    for part in (fold, fold[classes == 0], fold[classes == 1]):
        assert np.ptp(np.bincount(part, minlength=folds)) <= 1
