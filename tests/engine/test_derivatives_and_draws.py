from dataclasses import replace

import numpy as np
import pytest
from small_networks import PAIR, YES_NO, binary, full_joint, random_network

from handrail.engine.derivatives import derivatives, with_entry
from handrail.engine.draws import dirichlet_draws, posterior_draws
from handrail.engine.queries import posterior
from handrail.model.errors import HandrailError
from handrail.model.gates import Gate, NoisyMax, NoisyOr
from handrail.model.network import Network, Node


def changed(net, tables):
    return Network(replace(node, table=tables.get(node.name, node.table)) for node in net)


def test_n15_the_range_of_a_posterior_is_exact():
    found = derivatives(Network(PAIR), "A", "yes", {"B": "yes"})
    assert found.range("B", (0, 0)) == pytest.approx((27 / 67, 33 / 73))
    assert found.range("B", (0, 0), 0.2)[1] == pytest.approx(5 / 11)
    assert with_entry(np.array([0.5, 0.3, 0.2]), 0, 0.6) == pytest.approx([0.6, 0.24, 0.16])
    assert with_entry(np.array([1.0, 0, 0]), 0, 0.9) == pytest.approx([0.9, 0.05, 0.05])
    for entry in (0, (0, 2), (0,), "yes"):
        with pytest.raises(HandrailError, match="no entry"):
            found.range("B", entry)


@pytest.mark.parametrize("seed", range(16))
def test_derivatives_match_finite_differences(seed):
    net, step = random_network(seed, nodes=5, zeros=0.3 * (seed % 2)), 1e-8
    whole = full_joint(net)
    seen = int(whole.sum(axis=(0, 2, 3, 4)).argmax())
    target, evidence = net.nodes[0], {net.nodes[1]: f"s{seen}"}
    found = derivatives(net, target, "s0", evidence)

    def answer(name=None, table=None):
        operands = []
        for at, node in enumerate(net):
            axes = [*map(net.nodes.index, node.parents), at]
            operands += [table if node.name == name else node.table, axes]
        both = np.einsum(*operands, [0, 1])[:, seen]
        return both[0] / both.sum()

    base = answer()
    assert found.probability == pytest.approx(base)
    for name in net.nodes:
        table = net.table(name)
        for entry in np.ndindex(table.shape):
            moved, move = table.copy(), step if table[entry] < 0.5 else -step
            moved[entry] += move
            slope = (answer(name, moved) - base) / move
            assert found.raw[name][entry] == pytest.approx(slope, abs=1e-6)
            slope = (answer(name, with_entry(table, entry, moved[entry])) - base) / move
            assert found.proportional[name][entry] == pytest.approx(slope, abs=1e-6)
            far = answer(name, with_entry(table, entry, 0.7))
            assert found.at(name, entry, 0.7) == pytest.approx(far)


def test_targets_that_are_impossible_rare_or_observed():
    for p in (0, 1e-20):
        net = Network([binary("A", p), binary("B", [0.5, 0], "A")])
        found = derivatives(net, "B", "yes")
        assert found.proportional["A"] == pytest.approx([0.5, -0.5])
    assert not derivatives(net, "B", "yes", {"B": "yes"}).raw["A"].any()


def test_moves_that_leave_little_or_nothing_of_the_evidence():
    net = Network([binary("A", 0.5), binary("B", [0.5, 1e-18], "A")])
    assert derivatives(net, "A", "yes", {"B": "yes"}).at("B", (0, 0), 1e-18) == pytest.approx(0.5)
    net = Network([binary("A", 0.3), binary("B", 0.5)])
    assert derivatives(net, "A", "yes", {"B": "yes"}).at("B", 0, 0) == pytest.approx(0.3)


def noisy(strength=0.7, leak=0.1, effect=0.5):
    rows = [[effect, (1 - effect) * 0.6, (1 - effect) * 0.4], [0, 0, 1]]
    return Network(
        [
            *PAIR,
            Node("N", ["no", "yes"], NoisyOr([0.4, strength], leak), "AB"),
            Node("G", YES_NO, Gate("or"), "AN"),
            Node("M", "hlo", NoisyMax([rows, [[0.1, 0.2, 0.7], [0, 0, 1]]], [0, 0.1, 0.9]), "GB"),
        ]
    )


@pytest.mark.parametrize(
    ("key", "value", "name", "entry"),
    [("strength", 0.7, "N", (1, 1)), ("leak", 0.1, "N", (2, 1)), ("effect", 0.5, "M", (0, 0))],
)
def test_noisy_nodes_move_by_their_own_parameters(key, value, name, entry):
    def answer(value):
        return posterior(noisy(**{key: value}).expanded(), {"M": "h"})["A"]["yes"]

    found = derivatives(noisy(), "A", "yes", {"M": "h"})
    slope = (answer(value + 1e-6) - answer(value - 1e-6)) / 2e-6
    assert found.proportional[name][entry] == pytest.approx(slope)
    assert found.at(name, entry, 0.9) == pytest.approx(answer(0.9))
    tables = dirichlet_draws(noisy(), 1e14, 9)
    tables[name][3] = noisy(**{key: 0.9}).parameters(name)
    drawn = posterior_draws(noisy(), tables, {"M": "h"})["A"][2:4, 0]
    assert drawn == pytest.approx([answer(value), answer(0.9)], abs=1e-5)


@pytest.mark.parametrize("count", [1, 70])
def test_each_draw_equals_its_own_network(count):
    net = random_network(4)
    tables = dirichlet_draws(net, {"N0": 5, "N3": 20, "N4": 9}, count)
    question = {"evidence": {"N5": "s0"}, "targets": ["N0", "N3"], "do": {"N1": "s0"}}
    found = posterior_draws(net, tables, **question)
    for at in range(count):
        own = posterior(changed(net, {name: t[at] for name, t in tables.items()}), **question)
        assert all(found[name][at] == pytest.approx(list(own[name].values())) for name in own)


def test_dirichlet_draws_have_the_beta_moments():
    drawn = dirichlet_draws(Network(PAIR), {"B": [0.01, 30]}, 40_000)["B"][..., 0]
    assert drawn.mean(axis=0) == pytest.approx([0.9, 0.3], abs=0.006)
    assert drawn.var(axis=0) == pytest.approx([0.09 / 1.01, 0.21 / 31], rel=0.05)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"E": [[0.5, 0.5], [0, 1]]}, "draw 2.*impossible"),
        ({"E": [[0.5, 0.4]]}, "draw 1.*not a distribution"),
        ({"E": [0.5, 0.5]}, "shape"),
        ({"E": [[1, 0]], "A": [[1, 0], [1, 0]]}, "1 and 2 draws"),
    ],
)
def test_faulty_draws_are_refused(tables, message):
    with pytest.raises(HandrailError, match=message):
        posterior_draws(Network([*PAIR, binary("E", 0.1)]), tables, {"E": "yes"}, "A")
