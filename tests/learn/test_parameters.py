import numpy as np
import pandas as pd
import pytest

from handrail.learn.parameters import family_counts, fit
from handrail.learn.structure import learn_structure
from handrail.model.errors import HandrailError
from handrail.model.graph import Dag
from handrail.model.network import Network, Node

COLLIDER = Dag("ABC", [("A", "C"), ("B", "C")])
FIVE = pd.DataFrame(map(list, ["yyy", "yyy", "yyn", "ynn", "nyn"]), columns=list("ABC"))
NO, YES = 0, 1
SEVERITY = Network(
    [Node("S", ["minor", "major", "fatal"], [1, 0, 0], (), "Severity", "", (3, 4), "fatal")], "site"
)


@pytest.mark.parametrize(
    ("prior", "smoothing", "expected"),
    [(0, "marginal", 2 / 3), (1, "laplace", 3 / 5), (4, "bdeu", 5 / 8)],
)
def test_l1_unseen_parent_states(prior, smoothing, expected):
    table = fit(COLLIDER, FIVE, prior, smoothing=smoothing).table("C")
    assert table[YES, YES, YES] == pytest.approx(expected)
    assert table[NO, NO, YES] == 0.5
    assert family_counts(COLLIDER, FIVE)["C"].sum(axis=-1).tolist() == [[0, 1], [1, 3]]


def test_default_prior_is_spread_as_the_smoothed_marginal():
    table = fit(COLLIDER, FIVE).table("C")
    assert table[NO, NO, YES] == pytest.approx(2.5 / 6)
    assert table[YES, YES, YES] == pytest.approx((2 + 2.5 / 6) / 4)


def test_l2_a_state_missing_from_the_fold_stays():
    fold = pd.DataFrame({"S": ["minor"] * 3 + ["major"], "unused": None})
    net = fit(SEVERITY, fold, smoothing="laplace")
    assert net.table("S") == pytest.approx([4 / 7, 2 / 7, 1 / 7])
    node = net.node("S")
    assert (node.title, node.position, node.bad_state) == ("Severity", (3, 4), "fatal")
    assert net.name == "site"
    assert fit(SEVERITY, fold).table("S")[2] > 0


def test_l5_lone_and_constant_columns_stay():
    twenty = ["yy"] * 8 + ["yn"] * 2 + ["ny"] + ["nn"] * 9
    frame = pd.DataFrame([[*row, c, "k"] for row in twenty for c in "yn"], columns=list("ABCK"))
    net = fit(learn_structure(frame), frame)
    assert net.nodes == tuple("ABCK")
    assert [set(arc) for arc in net.arcs] == [{"A", "B"}]
    assert net.table("C").tolist() == [0.5, 0.5]
    assert net.table("K").tolist() == [1.0]


def test_weights_count_as_repeated_rows():
    weights = np.array([1, 0, 3, 2, 1])
    repeated = fit(COLLIDER, FIVE.loc[FIVE.index.repeat(weights)])
    assert fit(COLLIDER, FIVE, weights=weights).table("C") == pytest.approx(repeated.table("C"))


def test_faults_are_named():
    with pytest.raises(HandrailError, match="no state 'Minor'"):
        fit(SEVERITY, pd.DataFrame({"S": ["Minor"]}))
    with pytest.raises(HandrailError, match="Every cell is blank"):
        fit(SEVERITY, pd.DataFrame({"S": [" ", None]}))
    with pytest.raises(HandrailError, match="no column for node 'S'"):
        fit(SEVERITY, FIVE)
    with pytest.raises(HandrailError, match="prior is -1"):
        fit(COLLIDER, FIVE, -1)


def test_a_huge_table_is_refused():
    names = [f"N{i}" for i in range(70)]
    frame = pd.DataFrame(np.eye(70), columns=names)
    with pytest.raises(HandrailError, match="'N0', with 69 parents"):
        fit(Dag(names, [(name, "N0") for name in names[1:]]), frame)
