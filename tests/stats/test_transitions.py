import numpy as np
import pytest
from scipy.stats import friedmanchisquare
from small_networks import binary

import handrail as hr
from handrail.experts.delphi import concordance
from handrail.experts.fuzzy import SEVEN_TERMS

# P(A) is 0.8239, and 0.9 where X is yes.
STATIC = hr.Network([binary("X", 0.5), binary("A", [0.9, 0.7478], "X"), binary("D", 0.7224)])
CARRIES = [hr.Carry("A", "A", 0.84, 0.33), hr.Carry("D", "A", 0.78, 0.26)]


@pytest.mark.parametrize(("rule", "expected"), [("log-odds", 0.760120), ("linear", 0.666667)])
def test_the_worked_entry(rule, expected):
    table = hr.join_tables(STATIC, CARRIES, rule).transitions["A"].table
    assert table[0, 0, 1, 0] == pytest.approx(expected, abs=1e-6)


def test_only_the_level_rule_settles_where_it_starts():
    ends = {
        rule: hr.timeline(hr.join_tables(STATIC, CARRIES, rule), 60)["A"]["yes"].iloc[-1]
        for rule in ("level", "log-odds", "linear")
    }
    assert ends["level"] == pytest.approx(0.8239, abs=1e-4)
    assert max(ends["log-odds"], ends["linear"]) < 0.8


@pytest.mark.parametrize("states", [("yes", "no"), ("no", "yes")])
@pytest.mark.parametrize(("entries", "end"), [((0.87, 0.28), 0.682927), ((0.73, 0.29), 0.517857)])
def test_a_node_with_one_source_keeps_that_table(states, entries, end):
    alone = hr.Network([hr.Node("R", states, [0.3, 0.7])])
    curve = hr.timeline(hr.join_tables(alone, [hr.Carry("R", "R", *entries)]), 60)["R"]["yes"]
    assert curve.iloc[-1] == pytest.approx(end, abs=1e-6)


def test_terms_average_to_the_worked_value():
    ratings = [SEVEN_TERMS["en"][term] for term in ("High", "High", "Very high")]
    assert hr.fuzzy_mean(ratings).mean_area == pytest.approx(0.833333, abs=1e-6)


def test_centroids_x4():
    assert hr.FuzzyNumber(0.1, 0.2, 0.3, 0.8).centroid == pytest.approx(0.375)
    assert hr.FuzzyNumber(0.3, 0.3, 0.3, 0.3).centroid == 0.3


@pytest.mark.parametrize("seed", range(5))
def test_kendalls_w_with_ties_equals_friedmans_test(seed):
    ratings = np.random.default_rng(seed).integers(1, 6, (9, 6)).astype(float)
    found = concordance(np.vstack([ratings, [np.nan, 1, 2, 3, 4, 5]]))
    assert (found.chi_square, found.p_value) == pytest.approx(tuple(friedmanchisquare(*ratings.T)))
    assert concordance(np.full((4, 3), 5.0)) is None


@pytest.mark.parametrize("leak", [0.2, 0.01, 0.001])
def test_nodes_that_feed_each_other_settle_level_however_slowly(leak):
    net = hr.Network([*STATIC, binary("R", [0.9, 0.3], "A")])
    carries = [hr.Carry(name, name, 1 - leak, leak) for name in "AR"]
    course = hr.timeline(hr.join_tables(net, [*carries, hr.Carry("R", "A", 0.7, 0.4)]), 5000)
    for name in "AR":
        assert course.array(name)[-1] == pytest.approx(course.array(name)[0], abs=1e-4)


@pytest.mark.parametrize("rule", ["level", "log-odds"])
@pytest.mark.parametrize("own", [[1, 0], [1, 0.4]])
def test_a_certain_entry_stays_certain(rule, own):
    net = hr.Network([binary("X", 0.5), binary("A", own, "X")])
    carries = [hr.Carry("X", "X", 0.9, 0.2), hr.Carry("A", "A", 1, 0)]
    table = hr.join_tables(net, carries, rule).transitions["A"].table
    assert table[0, :, 0].tolist() == [1, 1]


@pytest.mark.parametrize("rule", ["level", "log-odds", "linear"])
def test_the_order_of_states_changes_nothing(rule):
    turned = hr.Network(
        hr.Node(one.name, ("no", "yes"), np.flip(one.table), one.parents) for one in STATIC
    )
    one, other = (
        hr.timeline(hr.join_tables(net, CARRIES, rule), 6, {2: {"D": "no"}})["A"]["yes"].tolist()
        for net in (STATIC, turned)
    )
    assert one == pytest.approx(other)


@pytest.mark.parametrize(
    "make",
    [
        lambda: hr.Carry("A", "A", 84, 33),
        lambda: hr.join_tables(STATIC, CARRIES * 2),
        lambda: hr.FuzzyNumber(0.1, np.nan, 0.3),
    ],
)
def test_faulty_numbers_are_refused(make):
    with pytest.raises(hr.HandrailError):
        make()
