import numpy as np
import pandas as pd
import pytest
from small_networks import PAIR, binary, full_joint, random_network

from handrail.engine import batches, planner
from handrail.engine.batches import marginals, predict
from handrail.engine.queries import posterior
from handrail.engine.sampling import sample
from handrail.model.errors import HandrailError
from handrail.model.network import Network, Node


@pytest.mark.parametrize("way", ["general", "special", "by row"])
@pytest.mark.parametrize("seed", range(4))
def test_rows_equal_single_queries(monkeypatch, seed, way):
    if way == "special":
        monkeypatch.setattr(planner, "PLANNING_COST", 0)
    if way == "by row":
        monkeypatch.setattr(batches, "LANE_GAIN", 1e-9)
    net = random_network(seed, nodes=8, zeros=0.2)
    frame = sample(net, 70, seed).set_axis(range(100, 170))
    frame = frame.mask(np.random.default_rng(seed).random(frame.shape) < [0, 0, 1, *[0.4] * 5])
    predicted, every = predict(net, frame.assign(note="x"), "N3"), marginals(net, frame)
    for at, (label, row) in enumerate(frame.iterrows()):
        for name, expected in posterior(net, row.dropna()).items():
            assert every[name][at] == pytest.approx(list(expected.values()))
        expected = posterior(net, row.drop("N3").dropna())["N3"]
        assert predicted.loc[label].to_dict() == pytest.approx(expected)


def test_each_row_is_rescaled_on_its_own():
    children = [binary(f"C{i}", [0.01, 0.02][:: 1 if i % 2 else -1], "R") for i in range(399)]
    frame = pd.DataFrame({child.name: ["yes", None] * 8 for child in children})
    found = marginals(Network([binary("R", 0.5), *children]), frame)["R"][:, 0]
    assert found == pytest.approx([2 / 3, 0.5] * 8)


def test_numbers_are_labels_and_no_rows_give_no_rows():
    net = Network([Node("A", ["1", "0"], [0.2, 0.8]), PAIR[1]])
    frame = pd.DataFrame({"A": [1.0, 0.0, np.nan]})
    assert list(predict(net, frame, "B")["yes"]) == pytest.approx([0.9, 0.3, 0.42])
    assert predict(net, frame[:0], "B").shape == (0, 2)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"B": ["yes", "maybe"]}, "row 2.*no state 'maybe'"),
        ({"b ": ["yes"]}, "letter case or spaces"),
        ({"other": ["yes"]}, "None of the columns"),
        ({"C": ["yes", "no"]}, "row 2.*C=no.*impossible"),
    ],
)
def test_faults_in_a_frame_are_named(columns, message):
    with pytest.raises(HandrailError, match=message):
        predict(Network([*PAIR, binary("C", 1)]), pd.DataFrame(columns), "A")


def test_samples_follow_the_joint_and_the_seed():
    net = random_network(1, nodes=4, zeros=0.3)
    frame, expected = sample(net, 40_000, seed=2), full_joint(net)
    shares = np.zeros_like(expected)
    for states, share in frame.value_counts(normalize=True).items():
        shares[tuple(map(Node.state_index, net, states))] = share
    assert shares == pytest.approx(expected, abs=0.01)
    assert not shares[expected == 0].any()
    assert frame.equals(sample(net, 40_000, seed=2))
    with pytest.raises(HandrailError, match="whole number"):
        sample(net, -1)


def test_a_certain_state_is_sliced_and_its_opposite_stays_impossible():
    net = Network([binary("A", 0.0), binary("B", [0.5, 1.0], "A"), binary("C", [0.7, 0.1], "B")])
    assert planner.planner_for(net).certain == {0: 1, 1: 0}
    frame = pd.DataFrame({"B": [None, "yes"]})
    np.testing.assert_allclose(predict(net, frame, "C"), [[0.7, 0.3]] * 2)
    np.testing.assert_allclose(predict(net, frame, "A"), [[0, 1]] * 2)
    with pytest.raises(HandrailError, match="'B=no' is impossible"):
        predict(net, pd.DataFrame({"B": [None, "no"]}), "C")
