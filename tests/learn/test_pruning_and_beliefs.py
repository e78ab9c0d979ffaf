"""Pruning, beliefs in arcs and the paper's tables, each against another route."""

from itertools import combinations, product
from math import log, sqrt

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

import handrail as hr
from handrail.learn.pruning import prune

TRIANGLE = hr.Dag("xzy", [("x", "z"), ("z", "y"), ("x", "y")])


def tripling(scale):
    """x in 10% of cases triples y from 10% to 30%; z is independent of both."""
    cells = {(1, 1): 3, (1, 0): 7, (0, 1): 9, (0, 0): 81}
    rows = [(*xy, z) for xy, count in cells.items() for z in (0, 1) for _ in range(count * scale)]
    return pd.DataFrame(rows, columns=list("xyz"))


def chain(size=2000, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.random(size) < 0.4
    z = x ^ (rng.random(size) < 0.15)
    return pd.DataFrame({"x": x, "z": z, "y": z ^ (rng.random(size) < 0.15)}).astype(int)


def test_a_tripled_child_has_0_019_bits_which_only_the_papers_rule_drops():
    options = {"keep": [("z", "y")]}
    (test,) = prune(TRIANGLE, tripling(25), **options).tests
    assert (round(test.information, 3), test.given, test.removed) == (0.019, ("z",), False)
    assert prune(TRIANGLE, tripling(25), "paper", **options).removed == (("x", "y"),)
    (in_nats,) = prune(TRIANGLE, tripling(25), unit="nats", **options).tests
    assert in_nats.information == pytest.approx(test.information * log(2))


def test_the_g_test_agrees_with_scipy_on_the_rows_without_blanks():
    frame = chain().astype("Int64")
    frame.loc[::7, "z"] = frame.loc[::11, "x"] = pd.NA
    pruned = prune(TRIANGLE, frame)
    test, _ = pruned.tests
    strata = [pd.crosstab(part.x, part.y) for _, part in frame.dropna().groupby("z")]
    g = sum(chi2_contingency(table, False, "log-likelihood").statistic for table in strata)
    assert (test.g, test.degrees, test.cases) == (pytest.approx(g), 2, len(frame.dropna()))
    assert test.p_value == pytest.approx(np.exp(-g / 2))
    assert pruned.dag.arcs == (("x", "z"), ("z", "y"))


def test_of_two_near_copies_only_the_weaker_goes():
    frame = chain().assign(x=lambda frame: frame.z ^ (frame.index % 200 == 0))
    assert prune(TRIANGLE, frame, "paper", keep=[("x", "y")]).removed == (("z", "y"),)
    assert prune(TRIANGLE, frame, "paper").removed == (("x", "y"),)
    assert all(test.information < 0.02 for test in prune(TRIANGLE, frame, "paper").tests)


def test_an_arc_without_an_indirect_path_is_tested_only_on_request():
    dag = hr.Dag("xzy", [("x", "y"), ("z", "y")])
    assert prune(dag, chain()).tests == ()
    assert prune(dag, chain(), given={("x", "y"): "z"}).removed == (("x", "y"),)
    with pytest.raises(hr.HandrailError, match="its own end"):
        prune(dag, chain(), given={("x", "y"): "y"})


def test_an_arc_that_the_cases_cannot_test_stays():
    assert prune(TRIANGLE, chain().assign(x=0), "paper").removed == ()


@pytest.mark.parametrize("seed", range(6))
def test_the_search_with_beliefs_matches_exhaustive_search(seed):
    rng = np.random.default_rng(seed)
    frame = chain(40, seed).assign(w=(np.arange(40) < 2).astype(int))
    pairs = list(combinations(frame.columns, 2))
    bonus = {arc: rng.normal(0, 4) for pair in pairs for arc in (pair, pair[::-1])}

    def scored(arcs):
        try:
            dag = hr.Dag(frame.columns, arcs)
        except hr.HandrailError:
            return -np.inf
        return hr.structure_score(dag, frame) + sum(bonus[arc] for arc in arcs)

    graphs = product(*[(None, pair, pair[::-1]) for pair in pairs])
    best = max(scored(list(filter(None, graph))) for graph in graphs)
    beliefs = {arc: 1 / (1 + np.exp(-odds)) for arc, odds in bonus.items()}
    assert scored(hr.learn_structure(frame, beliefs=beliefs).arcs) == pytest.approx(best)
    assert scored(hr.learn_structure(frame).arcs) < best - 0.1


def test_laplace_takes_a_10_percent_node_with_seven_parents_to_near_20_percent():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.random((368, 7)) < 0.2, columns=list("abcdefg")).astype(int)
    frame["y"] = (np.arange(368) < 37).astype(int)
    dag = hr.Dag(frame.columns, [(parent, "y") for parent in "abcdefg"])

    def share(smoothing):
        return hr.posterior(hr.fit(dag, frame, smoothing=smoothing))["y"]["1"]

    assert share("laplace") == pytest.approx(0.2, abs=0.025)
    assert share("marginal") == pytest.approx(0.1, abs=0.01)


def test_an_unseen_row_is_the_geometric_mean_of_its_parents_rows():
    rows = [(1, 0, 1)] * 7 + [(1, 0, 0)] + [(0, 1, 1)] * 2 + [(0, 1, 0)] + [(0, 0, 0)] * 5
    frame = pd.DataFrame(rows, columns=list("aby"))
    dag = hr.Dag("aby", [("a", "y"), ("b", "y")])
    plain = hr.fit(dag, frame, smoothing="laplace").table("y")
    table = hr.fit(dag, frame, smoothing="laplace", fallback="geometric-mean").table("y")
    yes, no = sqrt(8 / 10 * 3 / 5), sqrt(2 / 10 * 2 / 5)
    assert table[1, 1, 1] == pytest.approx(yes / (yes + no))
    assert table.reshape(4, 2)[:3] == pytest.approx(plain.reshape(4, 2)[:3])
