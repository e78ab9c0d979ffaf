import csv
import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from handrail.compiled import short_job
from handrail.engine.budget import OverBudgetError
from handrail.engine.diagrams import building, fussell_vesely, machine, node_table
from handrail.engine.quantify import quantify
from handrail.formats.fault_trees import read_fault_tree
from handrail.model.errors import HandrailError
from handrail.model.fault_tree import FaultTree, TreeGate

ABC = {"A": 0.1, "B": 0.2, "C": 0.3}


def solved(probabilities=ABC, house=None, **gates):
    made = [TreeGate(name, text.split()[0], text.split()[1:]) for name, text in gates.items()]
    return quantify(FaultTree("top", made, probabilities, house))


def vote(k, n, p):
    events = {f"e{i}": p for i in range(n)}
    return quantify(FaultTree("top", [TreeGate("top", "atleast", tuple(events), k)], events))


def sets(listing):
    return {frozenset(events) for events in listing.events}


def close(expected):
    return pytest.approx(expected, rel=1e-11, abs=0)


def test_f1_a_repeated_event_counts_once():
    result = solved(top="and x y", x="or A B", y="or A C")
    assert result.probability == close(0.154)
    assert list(result.cut_sets().events) == [("A",), ("B", "C")]
    assert result.gate_probabilities == close({"x": 0.28, "y": 0.37, "top": 0.154})


def test_f2_voting_gate():
    found = [vote(k, 4, 0.1).probability for k in (1, 2, 3, 4)]
    assert found == close([0.3439, 0.0523, 0.0037, 0.0001])


def test_f3_negation():
    result = solved(top="or x y", x="and A B", y="and n C", n="not A")
    assert result.probability == close(0.29)
    assert sets(result.cut_sets()) == {frozenset("AB"), frozenset("C")}
    assert result.importance.fussell_vesely["C"] == close(0.3 / 0.314)
    primes = {frozenset("AB"), frozenset({"not A", "C"}), frozenset("BC")}
    assert sets(result.prime_implicants()) == primes
    always, never = solved(top="or A n", n="not A"), solved(top="and A n", n="not A")
    assert (always.probability, always.cut_sets_by_order) == (1, {0: 1})
    assert (never.probability, never.cut_sets_by_order) == (0, {})


def test_f4_no_rare_event_sum():
    assert solved({"A": 0.5, "B": 0.4, "C": 0.3}, top="or A B C").probability == close(0.79)


def test_f5_importance():
    row = solved(top="and x y", x="or A B", y="or A C").importance.loc["B"]
    expected = [0.2, 0.27, 2.402597, 1.54, 0.350649, 0.389610, 0.480519, True]
    assert list(row) == pytest.approx(expected, abs=1e-6)
    assert solved(top="and A x", x="or B C").importance.rrw["A"] == math.inf


@pytest.mark.parametrize(("state", "top", "cuts"), [(True, 0.28, "BA"), (False, 0.1, "A")])
def test_f6_house_events(state, top, cuts):
    result = solved(house={"H": state}, top="or A x", x="and H B")
    assert result.probability == close(top)
    assert list(result.cut_sets().events) == [(event,) for event in cuts]
    assert set(result.importance.index) == {"A", "B"}


def test_f7_extremes():
    tiny = {"A": 1e-18, "B": 2e-18}
    assert solved(tiny, top="or A B").probability == close(3e-18)
    assert solved(tiny, top="not x", x="or A B").complement == close(3e-18)
    twice = solved(tiny, top="not y", y="and m n", m="not A", n="not B")
    assert twice.probability == close(3e-18)
    assert solved({"A": 0.5, "B": 1e-18}, top="or A B").importance.rrw["A"] == close(5e17)


def random_tree(seed):
    rng = random.Random(seed)
    chances = [0.0, 1.0, 1e-9, *(rng.random() for _ in range(20))]
    events = {f"e{i}": rng.choice(chances) for i in range(rng.randint(4, 7))}
    kinds = ["and", "or", "or", "atleast"] + ["not", "xor"] * (seed % 3 > 0)
    names, unused, gates = [*events, "on", "off"], list(events), []
    for number in range(rng.randint(1, 10)):
        kind = rng.choice(kinds)
        width = {"not": 1, "xor": 2}.get(kind, rng.randint(2, 4))
        pool = unused + rng.sample(names, 1 if len(unused) >= width else width)
        inputs = rng.sample(list(dict.fromkeys(pool)), width)
        k = rng.randint(1, width) if kind == "atleast" else 0
        gates.append(TreeGate(f"g{number}", kind, tuple(inputs), k))
        names.append(f"g{number}")
        unused = [name for name in unused if name not in inputs] + names[-1:]
    return FaultTree(names[-1], gates, events, {"on": True, "off": False})


def true_gates(tree, failed):
    true = set(failed) | {name for name, state in tree.house.items() if state}
    for name, gate in tree.gates.items():
        n = len(true.intersection(gate.inputs))
        rules = {"and": n == len(gate.inputs), "or": n > 0, "not": n == 0, "xor": n == 1}
        if rules.get(gate.kind, n >= gate.k):
            true.add(name)
    return true


def check_by_enumeration(tree):
    result = quantify(tree)
    p = {name: Fraction(value) for name, value in tree.probabilities.items()}
    states = [
        frozenset(name for name, bit in zip(p, bits, strict=True) if bit)
        for bits in product((0, 1), repeat=len(p))
    ]
    true = {state: true_gates(tree, state) for state in states}
    failing = {state for state in states if tree.top in true[state]}

    def chance(some, **fixed):
        q = p | fixed
        return sum(math.prod(q[e] if e in state else 1 - q[e] for e in q) for state in some)

    def union(family):
        return chance(state for state in states if any(cut <= state for cut in family))

    top = chance(failing)
    assert (result.probability, result.complement) == close((float(top), float(1 - top)))
    for name, value in result.gate_probabilities.items():
        assert value == close(float(chance(state for state in states if name in true[state])))

    cuts = {state for state in failing if not any(other < state for other in failing)}
    assert sets(result.cut_sets(1000)) == cuts
    assert result.cut_set_count == len(cuts)
    assert result.cut_sets_by_order == Counter(map(len, cuts))
    ranked = sorted((float(math.prod(p[e] for e in cut)) for cut in cuts), reverse=True)
    assert list(result.cut_sets(3).probability) == close(ranked[:3])

    terms = {frozenset(e if e in state else f"not {e}" for e in p) for state in failing}
    primes = set()
    while terms:
        shorter = {t - {e} for t in terms for e in p if e in t and t - {e} | {f"not {e}"} in terms}
        primes |= {t for t in terms if not any(t - {e} in shorter for e in t)}
        terms = shorter
    assert sets(result.prime_implicants(10_000)) == primes

    for event, row in result.importance.iterrows():
        present, absent = chance(failing, **{event: 1}), chance(failing, **{event: 0})
        assert row.birnbaum == pytest.approx(float(present - absent), abs=1e-13)
        if top:
            share = float(union([cut for cut in cuts if event in cut]) / union(cuts))
            assert row.raw == close(float(present / top))
            assert row.rrw == close(float(top / absent) if absent else math.inf)
            assert row.posterior == close(float(present * p[event] / top))
            assert row.criticality == pytest.approx(float((present - absent) * p[event] / top))
            if row.fussell_vesely_exact:
                assert row.fussell_vesely == close(share)
            else:
                assert share * (1 - 1e-11) <= row.fussell_vesely <= 1
    return result


def test_random_trees_match_enumeration():
    for seed in range(200):
        assert check_by_enumeration(random_tree(seed)).importance.fussell_vesely_exact.all()


def test_short_jobs_need_no_compiled_code(monkeypatch):
    monkeypatch.setattr(machine.execute, "compiled", None)
    for seed in range(20):
        with short_job():
            check_by_enumeration(random_tree(seed))


def test_dear_unions_give_labelled_upper_bounds(monkeypatch):
    monkeypatch.setattr(fussell_vesely, "MOST_CALLS", 0)
    for seed in range(0, 120, 3):
        check_by_enumeration(random_tree(seed))
    row = vote(2, 3, 0.1).importance.iloc[0]
    assert not row.fussell_vesely_exact
    assert row.fussell_vesely == close(0.019 / 0.028)
    negated = solved(top="xor A B").importance
    assert negated.fussell_vesely.isna().all()
    assert not negated.fussell_vesely_exact.any()


def tangle(events, seed=0):
    """The OR of random triples, which no order of the variables makes small."""
    rng = random.Random(seed)
    names = [f"e{i}" for i in range(events)]
    triples = {frozenset(rng.sample(names, 3)) for _ in range(2 * events)}
    gates = [TreeGate("+".join(t), "and", tuple(t)) for t in sorted(map(sorted, triples))]
    top = TreeGate("top", "or", tuple(gate.name for gate in gates))
    return FaultTree("top", [*gates, top], dict.fromkeys(names, 0.1)), triples


def test_races_and_garbage_collection_change_nothing(monkeypatch):
    tree, triples = tangle(30)
    expected = quantify(tree).probability
    monkeypatch.setattr(node_table, "COLLECT_FROM", 0)
    monkeypatch.setattr(building, "FIRST_ROUND_CALLS", 10)
    result = quantify(tree)
    assert result.probability == close(expected)
    assert sets(result.cut_sets()) == triples


def test_a_tree_past_the_memory_budget_is_refused(monkeypatch):
    monkeypatch.setenv("HANDRAIL_MEMORY_GB", "0.01")
    with pytest.raises(OverBudgetError, match=r"fault tree needs more memory .* 0\.01 GB"):
        _ = quantify(tangle(200)[0]).probability


def test_counts_past_floating_point_are_exact():
    result = vote(60, 120, 0.1)
    assert result.cut_sets_by_order == {60: math.comb(120, 60)}
    assert result.cut_set_count == math.comb(120, 60)
    assert len(sets(result.cut_sets(5))) == 5
    with pytest.raises(HandrailError, match="too many to list"):
        result.cut_sets(10**30)


def test_nesting_a_thousand_deep():
    events = {f"e{i}": 0.3 for i in range(1001)}
    gates, below, expected = [], "e1000", 0.3
    for i in range(1000):
        gates.append(TreeGate(f"g{i}", "or" if i % 2 else "and", (below, f"e{i}")))
        below, expected = f"g{i}", 0.3 + 0.7 * expected if i % 2 else 0.3 * expected
    result = quantify(FaultTree(below, gates, events))
    assert (result.probability, result.gate_probabilities[below]) == close((expected, expected))
    assert result.cut_set_count == 501
    assert result.cut_sets(1).events[0] == result.prime_implicants(1).events[0] == ("e999",)
    assert result.importance.index[0] == "e999"


def test_many_draws_at_once(monkeypatch):
    monkeypatch.setattr("handrail.engine.quantify.BLOCK_VALUES", 100)
    result = solved(top="and x y", x="or A B", y="or A C")
    draws = np.random.default_rng(0).random((50, 3))
    p = dict(zip(result.tree.probabilities, draws.T, strict=True))
    assert result.probability_with(draws) == close(p["A"] + (1 - p["A"]) * p["B"] * p["C"])
    for bad in ([0.1, 0.2, 0.3], [[0.1, 0.2]], [[0.1, 0.2, math.nan]], [[0, 0, 2]], "x"):
        with pytest.raises(HandrailError, match="rows of 3 numbers"):
            result.probability_with(bad)


def test_events_without_probabilities_have_cut_sets_only():
    gates = [TreeGate("top", "or", ("x", "A")), TreeGate("x", "and", ("B", "C"))]
    result = quantify(FaultTree("top", gates, {}, unrated="ABC"))
    assert list(result.cut_sets().order) == [1, 2]
    with pytest.raises(HandrailError, match="no probability for"):
        _ = result.probability


def test_aralia_trees(shared):
    """The slowest are left to the benchmark. The table has six significant digits."""
    folder = shared / "models" / "aralia"
    lines = (folder / "expected.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        if row["tree"] not in ("das9701", "nus9601"):
            result = quantify(read_fault_tree(folder / f"{row['tree']}.xml"))
            expected = pytest.approx(float(row["top_probability"]), rel=1e-5, abs=0)
            assert result.probability == expected, row["tree"]
            assert result.cut_set_count == int(row["minimal_cut_sets"]), row["tree"]
