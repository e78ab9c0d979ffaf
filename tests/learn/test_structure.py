import os
import subprocess
import sys
from collections import Counter
from itertools import combinations, permutations, product
from math import lgamma, log, prod

import numpy as np
import pandas as pd
import pytest
from small_networks import full_joint, random_network

from handrail.engine.sampling import sample
from handrail.learn.equivalence import reversible_arcs
from handrail.learn.scores import FEW_BLOCKS, score_families, scorer_for
from handrail.learn.structure import learn_structure, structure_score
from handrail.learn.training_data import encode
from handrail.model.errors import HandrailError
from handrail.model.graph import Dag

SCORES = ["bic", "aic", "bdeu", "k2"]
ROWS = [("yes", "yes")] * 8 + [("yes", "no")] * 2 + [("no", "yes")] + [("no", "no")] * 9
TWENTY = pd.DataFrame(ROWS, columns=["A", "B"])
AB, BA = ("A", "B"), ("B", "A")


def cases_of(net, rows, seed=0):
    joint = full_joint(net)
    cells = np.random.default_rng(seed).choice(joint.size, rows, p=joint.ravel())
    return pd.DataFrame(dict(zip(net.nodes, np.unravel_index(cells, joint.shape), strict=True)))


def plain_score(frame, child, parents, score, weights=None):
    weights = np.ones(len(frame)) if weights is None else weights
    cells, rows = Counter(), Counter()
    for key, weight in zip(frame[[*parents, child]].to_numpy().tolist(), weights, strict=True):
        cells[tuple(key)] += weight
        rows[tuple(key[:-1])] += weight
    r, q = frame[child].nunique(), prod(frame[parent].nunique() for parent in parents)
    if score in ("bic", "aic"):
        fit = sum(n * log(n / rows[key[:-1]]) for key, n in cells.items() if n)
        return fit - q * (r - 1) * (log(sum(weights)) / 2 if score == "bic" else 1)
    a = 1 if score == "k2" else 1 / (q * r)
    return sum(lgamma(a + n) - lgamma(a) for n in cells.values()) - sum(
        lgamma(a * r + n) - lgamma(a * r) for n in rows.values()
    )


def dag_or_none(nodes, arcs):
    try:
        return Dag(nodes, arcs)
    except HandrailError:
        return None


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        ("bic", [-26.611396, -26.611396, -30.621452]),
        ("bdeu", [-27.284520, -27.284520, -31.098108]),
        ("k2", [-26.076352, -26.068053, -30.247317]),
    ],
)
def test_l8_scores(score, expected):
    found = [structure_score(Dag("AB", arcs), TWENTY, score) for arcs in ([AB], [BA], [])]
    assert found == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("scale", [1, 0.37, 5000])
def test_scores_equal_the_formula_with_weights(score, scale):
    net = random_network(1, nodes=7, most_states=5, zeros=0.2)
    frame = cases_of(net, 2000)
    weights = np.random.default_rng(0).integers(0, 9, len(frame)) * scale
    expected = sum(plain_score(frame, n, net.parents(n), score, weights) for n in net.nodes)
    found = structure_score(net.dag, frame, score, weights=weights)
    assert found == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("heaviest", [2, 30_000])
def test_extra_parents_score_as_the_formula_in_few_blocks_and_many(score, heaviest):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.random((3000, 8)) < 0.15, columns=list("abcdefgh")).astype(int)
    frame["i"], frame["year"] = rng.integers(3, size=3000), rng.integers(19, size=3000)
    weights = rng.integers(0, heaviest, 3000)
    scorer = scorer_for(encode(frame, weights=weights).merged(), score, 1.0, 3)
    assert (scorer.places.shape[1] <= FEW_BLOCKS) == (heaviest == 2)
    found = np.empty(3)
    score_families(scorer, 0, np.array([1, 9, 2], np.int64), np.array([8, 3, 7], np.int64), found)
    expected = [plain_score(frame, "a", ["b", "year", "c", one], score, weights) for one in "idh"]
    assert found == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("seed", range(5))
def test_search_reaches_the_exhaustive_optimum(score, seed):
    frame = cases_of(random_network(seed, nodes=5), 300)
    families = {
        (child, frozenset(parents)): plain_score(frame, child, parents, score)
        for child in frame
        for size in range(5)
        for parents in combinations(frame.columns.drop(child), size)
    }
    optimum = max(
        sum(
            max(s for (c, ps), s in families.items() if c == child and ps <= set(order[:i]))
            for i, child in enumerate(order)
        )
        for order in permutations(frame)
    )
    assert structure_score(learn_structure(frame, score), frame, score) == pytest.approx(optimum)


@pytest.mark.parametrize("seed", range(8))
def test_constraints_hold_and_no_allowed_move_improves(seed):
    net = random_network(seed, nodes=9, most_states=4)
    frame, score = cases_of(net, 3000), SCORES[seed % 4]
    a, b, c, d, e, *_ = net.nodes
    require, forbid, tiers = [(e, a)], net.arcs[:2], [[a, b], [c, d]]
    forbid = set(forbid) - set(require)
    ruled_out = forbid | set(product([c, d], [a, b]))

    def allowed(dag):
        return (
            dag is not None
            and set(require) <= set(dag.arcs)
            and not ruled_out & set(dag.arcs)
            and all(len(dag.parents(node)) <= 2 for node in dag.nodes)
        )

    dag = learn_structure(frame, score, require, forbid, tiers, max_parents=2)
    assert allowed(dag)
    found = structure_score(dag, frame, score)
    for arc in permutations(net.nodes, 2):
        moved = dag_or_none(net.nodes, (set(dag.arcs) ^ {arc}) - {arc[::-1]})
        if allowed(moved):
            assert structure_score(moved, frame, score) <= found + 1e-6


@pytest.mark.parametrize("seed", range(3))
def test_search_finds_every_link_of_a_long_chain_and_reaches_its_score(seed):
    flips = np.random.default_rng(seed).random((3000, 140)) < 0.15
    frame = pd.DataFrame(np.logical_xor.accumulate(flips, axis=1))
    chain = Dag(map(str, range(140)), [(str(i), str(i + 1)) for i in range(139)])
    dag = learn_structure(frame)
    assert set(map(frozenset, chain.arcs)) <= set(map(frozenset, dag.arcs))
    assert structure_score(dag, frame) >= structure_score(chain, frame) - 1e-6


def test_l3_arc_constraints():
    assert learn_structure(TWENTY, forbid=[BA]).arcs == (AB,)
    assert learn_structure(TWENTY, forbid=[AB]).arcs == (BA,)
    assert learn_structure(TWENTY, forbid=[AB, BA]).arcs == ()
    assert learn_structure(TWENTY, require=[AB]).arcs == (AB,)
    assert learn_structure(TWENTY, require=[BA]).arcs == (BA,)
    assert learn_structure(TWENTY, tiers=[["B"], ["A"]]).arcs == (BA,)
    assert learn_structure(TWENTY, require=[], forbid=[]) == learn_structure(TWENTY)
    assert learn_structure(TWENTY, max_parents=0).arcs == ()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"require": [AB, BA]}, "A -> B -> A form a cycle"),
        ({"require": [AB], "forbid": [AB]}, "A -> B is both required and forbidden"),
        ({"require": [AB], "tiers": [["B"], ["A"]]}, "A -> B runs from a later tier"),
        ({"require": [AB], "max_parents": 0}, "more required parents"),
        ({"forbid": [("A", "b")]}, "names 'b'.*Did you mean 'B'"),
        ({"forbid": AB}, "not a pair"),
        ({"tiers": [["A"], ["Z"]]}, "Tier 2 names 'Z'"),
        ({"tiers": [["A"], ["A"]]}, "in tiers 1 and 2"),
        ({"score": "bdue"}, "no score 'bdue'"),
        ({"seed": -1}, "seed is -1"),
        ({"weights": [1] * 19}, "weights"),
        ({"weights": [np.nan] * 20}, "weights"),
    ],
)
def test_l3_faulty_options_are_named(options, message):
    with pytest.raises(HandrailError, match=message):
        learn_structure(TWENTY, **options)


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (TWENTY.assign(C=" "), "'C' is blank throughout"),
        (TWENTY.iloc[:0], "no cases"),
        (TWENTY.set_axis(["A", "A"], axis=1), "Two columns"),
        (pd.DataFrame({"id": range(2000)}), "'id' has 2,000 different values"),
    ],
)
def test_faulty_tables_are_named(frame, message):
    with pytest.raises(HandrailError, match=message):
        learn_structure(frame)


def test_l4_ties_ignore_row_order_column_order_and_hash_seed():
    arcs = learn_structure(TWENTY).arcs
    assert learn_structure(TWENTY.iloc[::-1, ::-1]).arcs == arcs
    script = (
        "import pandas as pd; from handrail.learn.structure import learn_structure;"
        f"print(learn_structure(pd.DataFrame({ROWS}, columns=['A', 'B'])).arcs)"
    )
    for hash_seed in "12":
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output([sys.executable, "-c", script], env=environment)
        assert printed.decode().strip() == str(arcs)


@pytest.mark.parametrize("seed", range(60))
def test_reversible_arcs_equal_enumeration(seed):
    rng = np.random.default_rng(seed)
    arcs = np.tril(rng.random((6, 6)) < 0.7, -1)
    free = arcs | (rng.random((6, 6)) < 0.8)

    def colliders(graph):
        return {
            (one, other, child)
            for child in range(6)
            for one, other in combinations(np.flatnonzero(graph[child]), 2)
            if not (graph[one, other] or graph[other, one])
        }

    expected, wanted = np.zeros_like(arcs), colliders(arcs)
    for rank in map(np.array, permutations(range(6))):
        turned = (arcs | arcs.T) & (rank[:, None] > rank)
        if free[turned].all() and colliders(turned) == wanted:
            expected |= arcs & ~turned
    mixed = np.ix_(*[rng.permutation(6)] * 2)  # children may come before their parents
    assert (reversible_arcs(arcs[mixed], free[mixed]) == expected[mixed]).all()


@pytest.mark.parametrize("seed", range(10))
def test_perturbations_that_break_cycles_keep_the_graph_acyclic_and_its_required_arcs(seed):
    net = random_network(seed, nodes=30, most_parents=4)
    frame, require = sample(net, 2000, seed), net.arcs[::4]
    dag = learn_structure(frame, SCORES[seed % 4], require, max_parents=4, seed=seed)
    assert set(require) <= set(dag.arcs)  # and a Dag refuses a cycle
    assert max(len(dag.parents(node)) for node in dag.nodes) <= 4
    found, true = (structure_score(graph, frame, SCORES[seed % 4]) for graph in (dag, net.dag))
    assert found >= true
