"""Best sets against brute force on models whose tables are changed by hand."""

from dataclasses import replace
from itertools import combinations, product
from math import log2, prod

import numpy as np
import pytest

import handrail as hr
from handrail.engine.timeline import timeline
from handrail.model.dynamic import DynamicNetwork, Transition
from handrail.model.errors import HandrailError
from handrail.model.fault_tree import FaultTree, TreeGate
from handrail.model.gates import NoisyOr
from handrail.stats import measures as module
from handrail.stats.best_sets import every_set
from handrail.stats.information_value import information_value
from handrail.stats.interventions import accident_share_model, dynamic_model, network_model
from handrail.stats.measures import (
    Measure,
    best_dynamic_measures,
    best_measures,
    best_tree_measures,
)

YES_NO = ("yes", "no")
PARENTS = {"a": "", "b": "a", "c": "ab", "d": "", "y": "bcd"}


def table(rng, parents):
    return rng.dirichlet([1, 1], (2,) * parents)


def network(rng):
    return hr.Network(hr.Node(n, YES_NO, table(rng, len(p)), p) for n, p in PARENTS.items())


def offers(rng, count=5):
    return [
        Measure(
            f"m{number}",
            int(rng.integers(1, 6)),
            {str(f): min(1.0, 1.2 * rng.random()) for f in rng.choice(list("abcd"), 2)},
        )
        for number in range(count)
    ]


def thinned(rows, stays):
    yes = np.asarray(rows)[..., 0] * stays
    return np.stack([yes, 1 - yes], axis=-1)


def check(plan, measures, risk):
    """`risk` takes the share of each node that stays."""
    tried = []
    for size in range(len(measures) + 1):
        for some in combinations(measures, size):
            stays = {n: prod(1 - m.ranges.get(n, [0])[0] for m in some) for n in PARENTS}
            cost = sum(m.cost for m in some)
            tried.append((round(risk(stays), 11), cost, size, tuple(m.name for m in some)))
    assert plan.baseline == pytest.approx(tried[0][0])
    assert plan.best.measures == min(one for one in tried if one[1] <= plan.budget)[3]
    for budget in range(26):
        step = [one for one in plan.frontier if one.cost <= budget][-1]
        left, cost, *_ = min(one for one in tried if one[1] <= budget)
        assert (plan.baseline - step.benefit, step.cost) == pytest.approx((left, cost), abs=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_a_network_agrees_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    net, measures = network(rng), offers(rng)

    def risk(stays):
        changed = hr.Network(replace(n, table=thinned(n.table, stays[n.name])) for n in net)
        return hr.posterior(changed)["y"]["yes"]

    check(best_measures(net, measures, "y", 7), measures, risk)


@pytest.mark.parametrize("seed", range(8))
def test_a_tree_agrees_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    chances, measures = dict(zip("abcd", rng.random(4), strict=True)), offers(rng)
    gates = [TreeGate("g", "atleast", tuple("abc"), 2), TreeGate("h", "and", ("a", "d"))]
    tree = FaultTree("top", [*gates, TreeGate("top", "or", ("g", "h"))], chances)

    def risk(stays):
        p = [chances[name] * stays[name] for name in "abcd"]
        return sum(
            prod(q if on else 1 - q for q, on in zip(p, world, strict=True))
            for world in product((0, 1), repeat=4)
            if sum(world[:3]) >= 2 or (world[0] and world[3])
        )

    check(best_tree_measures(tree, measures, 7), measures, risk)


@pytest.mark.parametrize("seed", range(4))
def test_a_dynamic_network_agrees_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    net, measures = network(rng), offers(rng, 4)
    later = [Transition(n, table(rng, len(p) + 1), tuple(p), (n,)) for n, p in PARENTS.items()]
    seen = {0: {"b": "yes"}, 2: {"y": "no"}}

    def risk(stays):
        changed = [replace(one, table=thinned(one.table, stays[one.name])) for one in later]
        return timeline(DynamicNetwork(net, changed), 4, seen).array("y")[1:, 0].mean()

    dynamic = DynamicNetwork(net, later, slices=4)
    check(best_dynamic_measures(dynamic, measures, "y", 7, start=1, evidence=seen), measures, risk)


def test_the_short_cut_for_touched_accidents_agrees_with_counting():
    rng = np.random.default_rng(0)
    patterns, counts, stays = rng.random((9, 4)) < 0.4, rng.integers(1, 9, 9), rng.random((5, 4))
    stays[0, 0] = 0
    model, sets = accident_share_model(patterns, counts), every_set(5)
    missed = [np.average([stays[s][:, p].prod() for p in patterns], weights=counts) for s in sets]
    assert model.of_every_set(stays) == pytest.approx(missed)
    assert model.under(stays, sets) == pytest.approx(missed)


def either(**chances):
    return FaultTree("top", [TreeGate("top", "or", tuple(chances))], chances)


def test_ties_go_to_the_cheaper_set_and_decimals_fit_their_budget():
    measures = [Measure("dear", 0.3, {"a": 1}), Measure("cheap", 0.1, {"a": 1})]
    measures.append(Measure("other", 0.2, {"b": 0.5}))
    for budget in (0.3, None):
        plan = best_tree_measures(either(a=0.2, b=0.1), measures, budget)
        assert plan.best.measures == ("cheap", "other")


def test_ranges_give_intervals_and_chances_of_being_chosen():
    measures = [Measure("unsure", 1, {"a": (0, 1)}), Measure("sure", 1, {"a": 0.75})]
    plan = best_tree_measures(either(a=0.4), measures, 1)
    assert plan.measures[0].alone.interval == pytest.approx((0.01, 0.39), abs=0.02)
    assert [one.chosen for one in plan.measures] == pytest.approx([0.25, 0.75], abs=0.08)


def test_the_search_is_labelled_and_comes_close(monkeypatch):
    rng = np.random.default_rng(1)
    tree, measures = either(a=0.1, b=0.2, c=0.3, d=0.1), offers(rng, 10)
    exact = best_tree_measures(tree, measures, 8)
    monkeypatch.setattr(module, "MOST_EXACT", 5)
    searched = best_tree_measures(tree, measures, 8)
    assert (exact.exact, searched.exact) == (True, False)
    assert searched.best.cost <= 8
    assert searched.best.benefit == pytest.approx(exact.best.benefit, rel=0.02)


def test_a_noisy_node_can_be_the_factor():
    nodes = [
        hr.Node("a", YES_NO, [0.5, 0.5]),
        hr.Node("b", YES_NO, NoisyOr([0.8], on={"b": "yes"}), ["a"]),
        hr.Node("y", YES_NO, NoisyOr([0.5]), ["b"]),
    ]
    plan = best_measures(hr.Network(nodes), [Measure("m", 1, {"b": 0.25})], "y")
    assert plan.best.benefit == pytest.approx(0.5 * 0.8 * 0.5 * 0.25)


@pytest.mark.parametrize("share", [40, -0.1, (0.5, 0.2), "half", (0.1, 0.2, 0.3), float("nan")])
def test_a_bad_share_is_refused(share):
    with pytest.raises(HandrailError, match="cannot remove"):
        Measure("m", 1, {"a": share})


@pytest.mark.parametrize("seed", range(4))
def test_information_agrees_with_the_joint_table(seed):
    net = network(np.random.default_rng(seed))
    found = information_value(net, "y", {"b": "yes"})
    assert {one.node for one in found} == set("acd")
    assert found[0].first == 1
    for one in found:
        p = hr.joint(net, [one.node, "y"], {"b": "yes"})
        bits = sum(q * log2(q / p[i].sum() / p[:, j].sum()) for (i, j), q in np.ndenumerate(p))
        assert one.bits.value == pytest.approx(bits, abs=1e-11)


def test_static_and_graded_factors_agree_with_the_unrolled_network():
    rng = np.random.default_rng(5)

    def rows(*shape):
        return rng.dirichlet(np.ones(shape[-1]), shape[:-1])

    two, three = ("yes", "no"), ("poor", "fair", "good")
    first = hr.Network(
        [
            hr.Node("ground", two, rows(2)),
            hr.Node("support", three, rows(2, 3), ["ground"], bad_state="poor"),
            hr.Node("y", two, rows(3, 2), ["support"]),
        ]
    )
    later = [Transition("support", rows(2, 3, 3), ["ground"], ["support"])]
    dynamic = DynamicNetwork(first, later, static=["ground"])
    stays = rng.random((150, 2))
    found = dynamic_model(dynamic, ["ground", "support"], "y", "yes", range(3), {}).risks(stays)

    unrolled, names = dynamic.unrolled(3), ["ground", "support@0", "support@1", "support@2"]
    by_slice = [network_model(unrolled, names, f"y@{at}", "yes") for at in range(3)]
    expected = np.mean([one.risks(stays[:, [0, 1, 1, 1]]) for one in by_slice], axis=0)
    assert found == pytest.approx(expected, abs=1e-12)
