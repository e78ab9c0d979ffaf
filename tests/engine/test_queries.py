import gc
import math
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_networks import PAIR, TABLE_C, binary, full_joint, random_network

from handrail.engine import kernel, passes, planner
from handrail.engine.pruning import Query
from handrail.engine.queries import evidence_probability, joint, log_evidence, posterior
from handrail.model.errors import HandrailError
from handrail.model.network import Network, Node

ROOTS = (binary("A", 0.2), binary("B", 0.7))


@pytest.fixture(params=["general", "special", "logarithms"], scope="module", autouse=True)
def route(request):
    """Every answer must be the same by every way through the engine."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "special":
            patch.setattr(planner, "PLANNING_COST", 0)
        if request.param == "logarithms":
            patch.setattr(passes, "PLAIN", kernel.LOGS)
        yield


def yes(net, name, evidence=None, **more):
    return posterior(net, evidence, [name], **more)[name]["yes"]


def near(value):
    return pytest.approx(value, rel=1e-9, abs=1e-13)


@given(st.integers(0, 10**6), st.integers(1, 7), st.sampled_from([0, 0.4]), st.integers(2, 5))
def test_answers_equal_enumeration(seed, nodes, zeros, states):
    rng = np.random.default_rng(seed)
    net = random_network(seed, nodes, most_states=states, zeros=zeros)
    lone = Node("lone", ["only"], np.ones((len(net.states("N0")), 1)), ["N0"])
    net = Network([*net, lone, binary("after", [0.3], ["lone"])])

    def some(share):
        return [name for name in net.nodes if rng.random() < share]

    evidence = {name: rng.choice(net.states(name)) for name in some(0.3)}
    do = {name: rng.choice(net.states(name)) for name in some(0.1)}
    likelihood = {name: rng.integers(0, 3, len(net.states(name))) * 4.0 for name in some(0.15)}
    likelihood = {name: vector for name, vector in likelihood.items() if vector.any()}
    targets = [str(name) for name in rng.permutation(some(0.4))]

    def weighed(table, vectors):
        for name, vector in vectors.items():
            table = table * np.reshape(vector, [-1 if n == name else 1 for n in net.nodes])
        return table

    def marks(states):
        return {name: np.array(net.states(name)) == state for name, state in states.items()}

    def onto(table, names):
        return np.einsum(table, range(table.ndim), [net.nodes.index(name) for name in names])

    seen = weighed(full_joint(net), marks(evidence))
    assert evidence_probability(net, evidence) == near(seen.sum())
    if seen.any():
        assert joint(net, targets, evidence) == near(onto(seen, targets) / seen.sum())
    else:
        with pytest.raises(HandrailError, match="impossible"):
            joint(net, targets, evidence)

    set_nodes = {name: Node(name, net.states(name), mark) for name, mark in marks(do).items()}
    changed = full_joint(Network(set_nodes.get(node.name, node) for node in net))
    changed = weighed(weighed(changed, marks(evidence)), likelihood)
    for asked in (None, targets):
        if not changed.any():
            with pytest.raises(HandrailError, match="impossible"):
                posterior(net, evidence, asked, do, likelihood)
            continue
        result = posterior(net, evidence, asked, do, likelihood)
        assert list(result) == [name for name in net.nodes if asked is None or name in asked]
        for name, found in result.items():
            assert list(found.values()) == near(onto(changed, [name]) / changed.sum())


def test_n2_parent_order():
    swapped = binary("C", [[0.9, 0.3], [0.6, 0.1]], "BA")
    for child in (TABLE_C, swapped):
        assert yes(Network([*ROOTS, child]), "C") == near(0.354)


@pytest.mark.parametrize("target", ["B", "D", None])
def test_n4_impossible_evidence_is_named(target):
    net = Network([*ROOTS, binary("C", [[1, 1], [1, 0]], "AB"), binary("D", 0.5)])
    assert evidence_probability(net, {"A": "yes", "C": "no"}) == 0
    with pytest.raises(HandrailError, match=r"A=yes.*C=no.*impossible"):
        posterior(net, {"A": "yes", "C": "no"}, target)


def test_n5_odd_evidence():
    assert posterior(Network(PAIR), {"B": "yes"})["B"] == {"yes": 1, "no": 0}
    with pytest.raises(HandrailError, match="'yes', 'no'"):
        posterior(Network(PAIR), {"B": "maybe"})
    net = Network([Node("X", ["2", "1", "0"], [0.2, 0.3, 0.5])])
    assert posterior(net, {"X": 0})["X"] == {"2": 0, "1": 0, "0": 1}


def star(tables, prior=0.5):
    children = [binary(f"C{i}", table, "R") for i, table in enumerate(tables)]
    return Network([binary("R", prior), *children]), {child.name: "yes" for child in children}


def test_n6_underflow():
    net, evidence = star([[0.01, 0.02]] * 200 + [[0.02, 0.01]] * 199)
    assert yes(net, "R", evidence) == near(1 / 3)
    assert log_evidence(net, evidence) == pytest.approx(-1699.121, abs=1e-3)


def test_one_state_may_fall_far_behind_and_recover():
    net, evidence = star([[0.0005, 0.5]] * 1000 + [[0.5, 0.0005]] * 1000, prior=0.3)
    assert posterior(net, evidence)["R"]["yes"] == near(0.3)
    assert joint(net, ["R"], evidence) == near([0.3, 0.7])
    assert log_evidence(net, evidence) == near(1000 * math.log(0.00025))


def test_evidence_may_overwhelmingly_favour_an_excluded_state():
    net, evidence = star([[0.5, 0.0005]] * 400, prior=0)
    assert posterior(net, evidence)["R"] == {"yes": 0, "no": 1}


def test_extreme_entries_and_likelihoods():
    net, evidence = star([[1e-300, 3e-300]] * 2)
    assert yes(net, "R", evidence) == near(0.1)
    assert yes(net, "R", evidence, likelihood={"R": [9e300, 1e300]}) == near(0.5)


def test_n7_equal_tables():
    net = Network([*PAIR, binary("C", [0.9, 0.3], "A")])
    assert yes(net, "A", {"B": "yes", "C": "yes"}) == near(9 / 13)


def test_n8_loops():
    net = Network([*PAIR, binary("C", [0.8, 0.1], "A"), binary("D", [[1, 0], [0, 0]], "BC")])
    assert yes(net, "D") == near(0.168)
    assert yes(net, "A", {"D": "yes"}) == near(6 / 7)


def test_n9_disconnected_parts():
    net = Network([*PAIR, binary("C", 0.5), binary("D", [0.8, 0.4], "C"), binary("E", 0.1)])
    evidence = {"B": "yes", "D": "yes"}
    assert [yes(net, name, evidence) for name in "ACE"] == near([3 / 7, 2 / 3, 0.1])
    assert evidence_probability(net, evidence) == near(0.252)


@pytest.mark.parametrize("vector", [(0.8, 0.2), (8, 2), {"no": 2, "yes": 8}])
def test_n10_likelihood(vector):
    net = Network(PAIR)
    assert [yes(net, name, likelihood={"B": vector}) for name in "BA"] == near([84 / 113, 37 / 113])
    assert yes(net, "A") == near(0.2)


@pytest.mark.parametrize("vector", [(0, 0), (1,), (-1, 2), (math.nan, 1), {"yes": 1}, "high"])
def test_bad_likelihoods_are_refused(vector):
    with pytest.raises(HandrailError, match="likelihood of 'B'"):
        posterior(Network(PAIR), likelihood={"B": vector})


def test_n11_doing_and_seeing():
    net = Network([*PAIR, TABLE_C])
    assert yes(net, "C", {"B": "yes"}) == near(39 / 70)
    assert [yes(net, name, do={"B": "yes"}) for name in "CA"] == near([0.42, 0.2])


def test_a_chain_of_ten_thousand_nodes():
    links = [binary(f"X{i}", [0.9999, 0.0001], [f"X{i - 1}"]) for i in range(1, 10_000)]
    net = Network([binary("X0", 0.5), *links])
    assert yes(net, "X0", {"X9999": "yes"}) == near((1 + 0.9998**9999) / 2)


@pytest.mark.parametrize(("roots", "gigabytes"), [(20, "0.002"), (60, "")])
def test_a_plan_above_the_budget_is_refused(monkeypatch, roots, gigabytes):
    monkeypatch.setenv("HANDRAIL_MEMORY_GB", gigabytes)
    names = [f"R{i}" for i in range(roots)]
    links = [binary(a + b, [[0.9, 0.2], [0.4, 0.1]], [a, b]) for a, b in combinations(names, 2)]
    net = Network([*(binary(name, 0.5) for name in names), *links])
    with pytest.raises(HandrailError, match="GB of memory"):
        posterior(net, {link.name: "yes" for link in links})
    assert yes(net, "R0", {"R0R1": "yes"}) == near(1.1 / 1.6)


def test_gradients_and_draws_match_finite_differences():
    plans = planner.planner_for(random_network(3))
    flat, step = plans.flat, 1e-7
    codes = flat.no_codes.copy()
    codes[0, :2] = 1
    plan = plans.plan(Query(plans.everything, sliced=frozenset({0, 1})))
    gradient = np.zeros_like(flat.tables)
    base = passes.run_plan(flat, plan, codes, gradient=gradient)[0, 0]
    draws = flat.tables + step * np.eye(gradient.size)
    moved = passes.run_plan(flat, plan, codes.repeat(len(draws), axis=0), tables=draws)[:, 0]
    assert gradient[0] == pytest.approx((moved - base) / step, rel=1e-4, abs=1e-6)


def test_threads_agree_and_plans_die_with_their_network():
    net = random_network(5, nodes=20)
    cases = [{name: "s0"} for name in net.nodes]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(posterior, [net] * len(cases), cases))
    assert found == [posterior(net, case) for case in cases]
    plans = weakref.ref(planner.planner_for(net))
    del net
    gc.collect()
    assert plans() is None


def test_the_result_is_a_mapping_that_keeps_text_as_text():
    result = posterior(Network([binary("<b>", 0.25)]))
    assert repr(result) == "<b>: yes 0.25, no 0.75"
    assert "<b>" not in result._repr_html_()
    assert result.get("other") is None
    with pytest.raises(HandrailError, match="'yes', 'no'"):
        result["<b>"]["maybe"]
