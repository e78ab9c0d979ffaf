import numpy as np
import pytest
from small_networks import YES_NO, binary, full_joint, random_network

from handrail.engine.explanations import explanations
from handrail.model.errors import HandrailError
from handrail.model.gates import Gate, NoisyOr
from handrail.model.network import Network, Node

SCENARIO = Network([binary("A", 0.4), binary("B", [1, 0.45], "A")])


def test_n12_the_best_scenario_is_not_each_nodes_best_state():
    found = explanations(SCENARIO, k=10**12)
    assert [tuple(one.states.values()) for one in found] == [
        ("yes", "yes"),
        ("no", "no"),
        ("no", "yes"),
    ]
    assert [one.probability for one in found] == pytest.approx([0.4, 0.33, 0.27])


def with_ties(net):
    tables = [np.ceil(2 * node.table) for node in net]
    return Network(
        Node(node.name, node.states, table / table.sum(-1, keepdims=True), node.parents)
        for node, table in zip(net, tables, strict=True)
    )


def check_against_enumeration(net, evidence, k):
    joint = full_joint(net)
    joint = joint[
        tuple(n.state_index(evidence[n.name]) if n.name in evidence else slice(None) for n in net)
    ]
    joint = np.asarray(joint / joint.sum())
    found = explanations(net, evidence, k)
    places = [tuple(net.states(n).index(s) for n, s in one.states.items()) for one in found]
    assert len(set(places)) == len(places)
    chances = [one.probability for one in found]
    assert chances == pytest.approx([joint[place] for place in places], rel=1e-10)
    assert chances == pytest.approx(sorted(joint[joint > 0], reverse=True)[:k], rel=1e-10)


@pytest.mark.parametrize("seed", range(32))
def test_explanations_match_enumeration_with_ties_and_zeros(seed):
    net = random_network(seed, nodes=1 + seed % 8, zeros=0.3 * (seed % 3))
    net = with_ties(net) if seed % 2 else net
    joint, rng = full_joint(net), np.random.default_rng(seed)
    case = np.unravel_index(rng.choice(joint.size, p=joint.ravel()), joint.shape)
    evidence = {n.name: n.states[at] for n, at in zip(net, case, strict=True) if rng.random() < 0.3}
    for k in (1, 7, 300):
        check_against_enumeration(net, evidence, k)


def test_hidden_links_of_noisy_nodes_and_gates_are_summed_out():
    causes = [binary(name, p) for name, p in zip("ABC", (0.3, 0.6, 0.8), strict=True)]
    noisy = Node("D", YES_NO, NoisyOr([0.5, 0.6, 0.4], leak=0.2), "ABC")
    net = Network([*causes, noisy, Node("E", YES_NO, Gate("xor"), "ABD")])
    for evidence in ({}, {"D": "yes"}, {"E": "no"}):
        check_against_enumeration(net, evidence, 40)


def test_a_gate_of_fifty_parents_is_explained_by_its_likeliest_causes():
    causes = [binary(f"C{at}", 0.001 * (1 + at)) for at in range(50)]
    net = Network([*causes, Node("top", YES_NO, Gate("or"), [cause.name for cause in causes])])
    found = explanations(net, {"top": "yes"}, 2)
    assert [[n for n, s in one.states.items() if s == "yes"] for one in found] == [["C49"], ["C48"]]


def test_an_explanation_too_rare_for_a_float_keeps_its_logarithm():
    net = Network(binary(f"N{at}", 0.6) for at in range(1600))
    best, second = explanations(net, k=2)
    assert best.log_probability == pytest.approx(1600 * np.log(0.6))
    assert list(second.states.values()).count("no") == 1


@pytest.mark.parametrize("k", [0, -1, 1.5, "2", True])
def test_a_bad_number_of_explanations_is_refused(k):
    with pytest.raises(HandrailError, match="number of explanations"):
        explanations(SCENARIO, k=k)


def test_impossible_evidence_has_no_explanation():
    with pytest.raises(HandrailError, match="impossible"):
        explanations(SCENARIO, {"A": "yes", "B": "no"})
