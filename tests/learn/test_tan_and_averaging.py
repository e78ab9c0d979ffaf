from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from small_networks import random_network

from handrail.engine.sampling import sample
from handrail.learn.averaging import averaged_network
from handrail.learn.equivalence import undecided_arcs
from handrail.learn.parameters import estimate
from handrail.learn.tan import learn_tan
from handrail.model.errors import HandrailError
from handrail.model.graph import Dag


@pytest.mark.parametrize("seed", range(3))
def test_tan_is_the_likeliest_of_all_trees(seed):
    frame = sample(random_network(seed, nodes=5), 200, seed)
    weights = np.random.default_rng(seed).random(200)
    others, likelihoods = ["N1", "N2", "N3", "N4"], {}
    for parents in product(others, repeat=3):
        arcs = [*(("N0", name) for name in others), *zip(parents, others[1:], strict=True)]
        try:
            dag = Dag(frame.columns, arcs)
        except HandrailError:
            continue
        likelihoods[frozenset(arcs)] = estimate(dag, frame, 0, weights=weights).log_likelihood[-1]
    assert len(likelihoods) == 16
    found = frozenset(learn_tan(frame, "N0", weights=weights).arcs)
    assert likelihoods[found] == pytest.approx(max(likelihoods.values()))


def table(*rows):
    both = [
        (*arc, s, d) for pair, s, way in rows for arc, d in ((pair, way), (pair[::-1], 1 - way))
    ]
    frame = pd.DataFrame(both, columns=["parent", "child", "strength", "direction"])
    return frame.assign(undecided=(frame["direction"] - 0.5).abs() < 0.25)


def test_averaging_breaks_a_cycle_at_its_weakest_arc_and_keeps_required_ones():
    strength = table(("AB", 0.9, 1), ("BC", 0.8, 1), ("CA", 0.7, 1), ("AD", 0.4, 1))
    mean = averaged_network(strength, "ABCDE", require=[("E", "D")])
    assert mean.dag.arcs == (("A", "B"), ("B", "C"), ("E", "D"))
    assert (mean.threshold, mean.left_out) == (0.5, (("C", "A"),))
    assert ("A", "D") in averaged_network(strength, "ABCD", 0.4).dag.arcs


def test_averaging_makes_no_collider_out_of_ties():
    strength = table(("AD", 1, 0.5), ("BC", 0.9, 0.5), ("CD", 0.8, 0.5))
    dag = averaged_network(strength, "ABCD").dag
    assert len(dag.arcs) == 3
    assert undecided_arcs(dag) == dag.arcs


def test_colliders_and_constraints_decide_arcs():
    chain = Dag("ABC", [("A", "B"), ("B", "C")])
    assert undecided_arcs(chain) == chain.arcs
    assert undecided_arcs(chain, tiers=[["A"], ["B"]]) == ()
    assert undecided_arcs(chain, require=[("B", "C")]) == (("A", "B"),)
    assert undecided_arcs(Dag("ABC", [("A", "B"), ("C", "B")])) == ()


@pytest.mark.parametrize("seed", range(10))
def test_averaging_leaves_out_only_arcs_that_would_close_a_cycle(seed):
    rng = np.random.default_rng(seed)
    pairs = [rng.permutation(pair).tolist() for pair in combinations("ABCDEFGH", 2)]
    rows = [(pair, rng.random(), rng.choice([0.5, 1, 1])) for pair in pairs]
    mean = averaged_network(table(*rows), "ABCDEFGH", 0.2)
    found = sorted(map(sorted, mean.dag.arcs + mean.left_out))
    assert found == sorted(sorted(pair) for pair, strength, _ in rows if strength >= 0.2)
    for arc in mean.left_out:
        with pytest.raises(HandrailError, match="cycle"):
            Dag(mean.dag.nodes, [*mean.dag.arcs, arc])
