"""Sensitivity against networks that are rebuilt with one number changed."""

from dataclasses import replace

import numpy as np
import pytest

from handrail import Gate, Network, Node, NoisyOr, posterior
from handrail.engine.derivatives import with_entry
from handrail.stats.sensitivity import sensitivity

YES_NO = ("yes", "no")


def test_a_fault_tree_by_hand():
    # P(T) = 1 - (1 - leak)(1 - s * a * b)
    net = Network(
        [
            Node("A", YES_NO, [0.5, 0.5]),
            Node("B", ("no", "yes"), [0.8, 0.2], bad_state="yes"),
            Node("C", YES_NO, [0.3, 0.7]),
            Node("G", YES_NO, Gate("and"), ["A", "B"]),
            Node("T", ("no", "yes"), NoisyOr([0.6], 0.1), ["G"]),
        ]
    )
    found = sensitivity(net, "T", "yes")
    assert found.probability == pytest.approx(1 - 0.9 * 0.94)
    assert list(found.nodes) == ["T", "B", "A", "C"]
    assert list(found.nodes.values()) == pytest.approx([0.94, 0.27, 0.108, 0])
    leak, strength = found.entries(node="T")
    assert (leak.kind, leak.state, leak.value) == ("leak", "yes", pytest.approx(0.1))
    assert (strength.given, strength.derivative) == ((("G", "yes"),), pytest.approx(0.09))
    assert found.entries(node="G") == []
    widest, *others = found.tornado()
    assert (widest.when_lowered, widest.when_raised) == pytest.approx((0.1446, 0.1634))
    assert len(others) == 3


@pytest.mark.parametrize("seed", range(3))
def test_the_tornado_is_exact_under_evidence(seed):
    rng = np.random.default_rng(seed)
    net = Network(
        [
            Node("A", "abc", rng.dirichlet([1] * 3)),
            Node("B", "ab", rng.dirichlet([1] * 2, 3), ["A"]),
            Node("C", "abc", rng.dirichlet([1] * 3, (3, 2)), ["A", "B"]),
        ]
    )
    swings = sensitivity(net, "B", "b", {"C": "a"}).tornado(0.3, most=100)
    assert len(swings) == 3 + 3 + 18
    for swing in swings:
        entry = swing.parameter
        place = tuple(
            net.states(n).index(state) for n, state in [*entry.given, (entry.node, entry.state)]
        )
        assert swing.raised_to == pytest.approx(min(1, 1.3 * net.table(entry.node)[place]))
        for to, got in (swing.lowered_to, swing.when_lowered), (swing.raised_to, swing.when_raised):
            table = with_entry(net.table(entry.node), place, to)
            moved = Network(replace(n, table=table) if n.name == entry.node else n for n in net)
            assert got == pytest.approx(posterior(moved, {"C": "a"})["B"]["b"])
    widths = [abs(one.when_raised - one.when_lowered) for one in swings]
    assert widths == sorted(widths, reverse=True)
