"""Middle and top nodes above the factors: coded, derived or hidden."""

import numpy as np
import pytest
from studies import analysed, yes_no

from handrail.engine.queries import posterior
from handrail.model.errors import HandrailError

STRENGTHS = {"a": 0.8, "b": 0.4, "c": 0.6, "d": 0.3}
FACTORS = "factors: {a: a, b: b, c: c, d: d}\n"
CODED = """hierarchy:
  top: {name: T, column: T}
  groups: {M: {factors: [a, b], column: M}, N: {factors: [c, d], column: N}}
"""


def simulated(count, seed=0):
    rng = np.random.default_rng(seed)

    def chance(p):
        return rng.random(count) < p

    flags = {name: chance(0.3) for name in STRENGTHS}
    acts = {name: flags[name] & chance(strength) for name, strength in STRENGTHS.items()}
    flags["M"] = acts["a"] | acts["b"] | chance(0.05)
    flags["N"] = acts["c"] | acts["d"] | chance(0.05)
    flags["T"] = flags["M"] & chance(0.9) | flags["N"] & chance(0.5) | chance(0.02)
    return {name: yes_no(values) for name, values in flags.items()}


def test_coded_nodes_with_blanks_recover_the_true_strengths(tmp_path):
    columns = simulated(30_000)
    # Missing at random, but not completely: dropping these rows would halve the strengths.
    columns["M"] = [
        "" if top == "yes" and row % 3 else value
        for row, (value, top) in enumerate(zip(columns["M"], columns["T"], strict=True))
    ]
    columns["c"][::10] = [""] * 3000
    network = analysed(tmp_path, columns, FACTORS + CODED + "validation: none").network
    for name, truth in {"M": (0.8, 0.4), "N": (0.6, 0.3), "T": (0.9, 0.5)}.items():
        assert network.node(name).table.strengths == pytest.approx(truth, abs=0.025)
    assert network.parents("T") == ("M", "N")


def test_hidden_nodes_under_the_outcome_predict_it(tmp_path):
    study = """design: cohort
outcome: {name: T, column: T}
hierarchy: {top: T, groups: {M: {factors: [a, b]}, N: {factors: [c, d]}}}
"""
    network = analysed(tmp_path, simulated(6000), FACTORS + study).network
    only_a = dict.fromkeys("bcd", "no") | {"a": "yes"}
    truth = 1 - 0.98 * (1 - 0.9 * (1 - 0.2 * 0.95)) * (1 - 0.5 * 0.05)
    assert posterior(network, only_a)["T"]["yes"] == pytest.approx(truth, abs=0.03)
    assert network.parents("T") == ("M", "N")


def test_a_case_control_top_node_stands_at_the_base_rate(tmp_path):
    study = """design: case-control
base_rate: 5%
outcome: {name: T, column: T}
hierarchy: {top: T, groups: {M: {factors: [a, b]}, N: {factors: [c, d]}}}
"""
    network = analysed(tmp_path, simulated(1000), FACTORS + study).network
    assert posterior(network)["T"]["yes"] == pytest.approx(0.05, abs=0.005)


def test_a_rule_gives_the_values_and_the_gate(tmp_path):
    columns = simulated(200)
    study = "hierarchy: {top: T, groups: {M: {factors: [a, b, c], fails_at: 2}}}"
    results = analysed(tmp_path, columns, FACTORS + study)
    failures = sum(np.array(columns[name]) == "yes" for name in "abc")
    assert list(results.table["M"]) == yes_no(failures >= 2)
    assert results.table["T"].isna().all()
    assert posterior(results.network, {"a": "yes", "b": "yes"})["T"]["yes"] == pytest.approx(1)


def test_a_free_table_is_counted(tmp_path):
    columns = simulated(500)
    study = CODED.replace("column: M", "column: M, form: table")
    results = analysed(tmp_path, columns, FACTORS + study)
    both = results.table.query("a == 'yes' and b == 'no'")
    assert results.network.table("M")[0, 1, 0] == pytest.approx(
        (both["M"] == "yes").mean(), abs=0.01
    )


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ("hierarchy: {top: T, groups: {M: nowhere}}", "no dimension"),
        ("hierarchy: {top: T, groups: {M: {factors: a, fails_at: 2}}}", "needs 2"),
        ("hierarchy: {top: T, groups: {M: {factors: a, form: table}}}", "nothing is learned"),
        ("hierarchy: {top: T, groups: {a: {factors: b}}}", "another variable"),
        (CODED + "structure: {require: a -> T}", "is not in the hierarchy"),
        (CODED + "structure: {forbid: a -> M}", "is in the hierarchy"),
    ],
)
def test_faults_are_named(tmp_path, study, message):
    with pytest.raises(HandrailError, match=message):
        analysed(tmp_path, simulated(50), FACTORS + study)
