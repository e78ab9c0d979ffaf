from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from small_networks import PAIR, TABLE_C, YES_NO, binary, full_joint, random_network

from handrail.engine.sampling import sample
from handrail.learn.parameters import estimate, family_counts, fit
from handrail.model.errors import HandrailError
from handrail.model.gates import Gate, NoisyOr
from handrail.model.graph import Dag
from handrail.model.network import Network, Node

AB = Dag("AB", [("A", "B")])
L6 = pd.DataFrame(
    [*map(tuple, ["yy"] * 3 + ["yn", "ny"] + ["nn"] * 3), *[(None, "y")] * 4], columns=["A", "B"]
)
STAR = Dag("HXYZ", [("H", child) for child in "XYZ"])
L7 = pd.DataFrame([["yes"] * 3] * 6 + [["no"] * 3] * 4, columns=list("XYZ"))
FLAT_STAR = Network([binary("H", 0.5), *(binary(child, [0.5, 0.5], "H") for child in "XYZ")])


def blanked(net, rows, share, seed):
    frame = sample(net, rows, seed)
    return frame.mask(np.random.default_rng(seed).random(frame.shape) < share)


def test_l6_incomplete_rows_are_used():
    net = fit(AB, L6, prior=0)
    assert net.table("A")[1] == pytest.approx(7 / 12, abs=1e-6)
    assert net.table("B")[:, 1] == pytest.approx([0.4, 6 / 7], abs=1e-6)
    assert family_counts(AB, L6)["B"].tolist() == [[3, 1], [1, 3]]


@pytest.mark.parametrize(
    ("model", "frame", "options"),
    [(STAR, L7, {"hidden": {"H": YES_NO}}), (FLAT_STAR, L7, {}), (FLAT_STAR, L7.assign(H=""), {})],
)
def test_l7_a_hidden_node_is_found(model, frame, options):
    outcome = estimate(model, frame, prior=0, **options)
    assert outcome.converged
    assert len(outcome.starts) == 10
    assert sorted(outcome.network.table("H")) == pytest.approx([0.4, 0.6], abs=1e-6)
    assert outcome.log_likelihood[-1] == pytest.approx(-6.730117, abs=1e-6)


def test_l7_a_uniform_start_sticks():
    outcome = estimate(FLAT_STAR, L7, prior=0, start=FLAT_STAR)
    assert outcome.network.table("H") == pytest.approx([0.5, 0.5])
    assert outcome.log_likelihood[-1] == pytest.approx(-20.19035, abs=1e-5)


@pytest.mark.parametrize("leaning", [[0.7, 0.3], [0.3, 0.7]])
def test_hidden_states_keep_the_meaning_that_the_network_gave_them(leaning):
    net = Network([binary("H", 0.5), *(binary(child, leaning, "H") for child in "XYZ")])
    assert fit(net, L7, prior=0).table("H")[0] == pytest.approx(0.6 if leaning[0] > 0.5 else 0.4)


def test_l9_a_prior_network_with_parents_in_another_order():
    turned = Node("C", YES_NO, TABLE_C.table.transpose(1, 0, 2), "BA")
    belief = Network([binary("A", 0.2), binary("B", 0.7), turned])
    case = pd.DataFrame({"A": ["yes"], "B": ["no"], "C": ["yes"]})
    net = fit(Dag("ABC", [("A", "C"), ("B", "C")]), case, 10, prior_network=belief)
    assert net.table("C")[..., 0] == pytest.approx(np.array([[0.9, 7 / 11], [0.3, 0.1]]))
    backwards = Network([Node("A", ["no", "yes"], [0.5, 0.5])])
    assert fit(backwards, case, 10, prior_network=belief).table("A")[1] == pytest.approx(3 / 11)
    with pytest.raises(HandrailError, match="'C' has the parents"):
        fit(Dag("ABC", [("A", "C")]), case, prior_network=belief)


@pytest.mark.parametrize("seed", range(8))
def test_one_step_matches_enumeration(seed):
    net = random_network(seed)
    frame = blanked(net, 40, [0.3, 0, 0.5, 0, 0, 0.2 * (seed % 2)], seed)
    weights = np.random.default_rng(seed).random(40)
    joint, expected, fitness = full_joint(net), 0, 0
    for row, weight in zip(frame[list(net.nodes)].to_numpy(), weights, strict=True):
        at = tuple(
            slice(None) if pd.isna(cell) else net.states(name).index(cell)
            for name, cell in zip(net.nodes, row, strict=True)
        )
        belief = np.zeros_like(joint)
        belief[at] = joint[at]
        expected, fitness = (
            expected + weight * belief / belief.sum(),
            fitness + weight * np.log(belief.sum()),
        )
    fixed = net.nodes[: seed % 3]
    outcome = estimate(
        net, frame, smoothing="laplace", weights=weights, start=net, fixed=fixed, max_iterations=1
    )
    assert outcome.log_likelihood[0] == pytest.approx(fitness)
    for name in net.nodes:
        axes = [net.nodes.index(one) for one in (*net.parents(name), name)]
        counts = np.einsum(expected, range(joint.ndim), axes) + 1
        table = net.table(name) if name in fixed else counts / counts.sum(-1, keepdims=True)
        assert outcome.network.table(name) == pytest.approx(table)


@pytest.mark.parametrize("seed", range(24))
def test_the_objective_never_falls(seed):
    net = random_network(seed, zeros=0.2)
    frame = blanked(net, 80, 0.3, seed).drop(columns=["N0"][: seed % 2])
    smoothing = ["marginal", "laplace", "bdeu"][seed % 3]
    options = {"starts": 2, "accelerate": seed % 8 < 5, "max_iterations": 150}
    outcome = estimate(net, frame, seed % 5, smoothing=smoothing, **options)
    for one in outcome.starts:
        assert np.diff(one.objective).min() > -1e-9
        assert one.objective[-1] > one.objective[0]


def test_the_order_of_rows_and_columns_changes_nothing():
    net = random_network(3)
    frame = blanked(net, 200, 0.3, 0).drop(columns="N0")
    one, other = fit(net, frame), fit(net, frame.iloc[::-1, ::-1])
    assert all((one.table(name) == other.table(name)).all() for name in net.nodes)


def test_a_hidden_node_with_nothing_observed_below_keeps_its_table():
    net = Network([*PAIR, TABLE_C])
    fitted = fit(net, sample(net, 50).drop(columns="C"))
    assert (fitted.table("C") == net.table("C")).all()
    assert (fitted.table("B") != net.table("B")).all()


@pytest.mark.parametrize("rule", [Gate("or"), NoisyOr([0.8, 0.6, 0.7], 0.1)])
def test_gates_stay_as_they_are_and_inform_the_rest(rule):
    roots = [binary(name, 0.3) for name in "ABC"]
    net = Network([*roots, Node("G", YES_NO, rule, "ABC"), binary("D", [0.9, 0.2], "G")])
    frame = blanked(net, 200, 0.3, 0)
    fitted, plain = fit(net, frame), fit(net.expanded(), frame, fixed=["G"])
    assert fitted.node("G").table == rule
    for name in "ABCD":
        assert fitted.table(name) == pytest.approx(plain.table(name), abs=1e-5)


def test_a_gate_of_fifty_parents_needs_no_table():
    roots = [binary(f"R{i}", 0.02) for i in range(50)]
    net = Network([*roots, Node("G", YES_NO, Gate("or"), [root.name for root in roots])])
    frame = pd.DataFrame("no", index=range(4), columns=list(net.nodes))
    frame.loc[0, ["R0", "G"]] = None, "yes"
    assert fit(net, frame).table("R0")[0] == pytest.approx((1 + 0.5 / 4) / 5)


def test_faults_are_named():
    assert not estimate(AB, L6, max_iterations=2).converged
    with pytest.raises(HandrailError, match="not settled after 2 iterations"):
        fit(AB, L6, max_iterations=2)
    with pytest.raises(HandrailError, match="no column for node 'H'"):
        fit(STAR, L7)
    with pytest.raises(HandrailError, match="no column for node 'X'"):
        fit(FLAT_STAR, L7.rename(columns={"X": "x "}))
    never = Network([PAIR[0], replace(PAIR[1], table=[[1, 0], [1, 0]])])
    with pytest.raises(HandrailError, match="'B=no' is impossible"):
        fit(never, pd.DataFrame({"A": [None], "B": ["no"]}), fixed=["B"])
