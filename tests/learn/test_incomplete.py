import loky
import numpy as np
import pandas as pd
import pytest
from small_networks import binary

from handrail.engine.sampling import sample
from handrail.learn.bootstrap import bootstrap
from handrail.learn.structural_em import completed, observed_score
from handrail.learn.structure import learn_structure, structure_score
from handrail.learn.training_data import encode
from handrail.model.cases import BLANK
from handrail.model.graph import Dag
from handrail.model.network import Network

TREE = Network(
    [
        binary("N0", 0.5),
        *(binary(f"N{i}", [0.75, 0.25], [f"N{(i - 1) // 2}"]) for i in range(1, 10)),
    ]
)


def missing_at_random(rows, seed):
    """Cells go missing more often where N0, which is always seen, is yes."""
    frame = sample(TREE, rows, seed)
    chance = np.where(frame["N0"] == "yes", 0.4, 0.2)[:, None] * (frame.columns != "N0")
    return frame.mask(np.random.default_rng(seed + 100).random(frame.shape) < chance)


def errors(dag):
    return len(set(map(frozenset, dag.arcs)) ^ set(map(frozenset, TREE.arcs)))


def test_structural_em_recovers_more_than_dropping_rows():
    frames = [missing_at_random(600, seed) for seed in range(4)]
    kept = sum(errors(learn_structure(frame)) for frame in frames)
    dropped = sum(errors(learn_structure(frame.dropna())) for frame in frames)
    assert kept <= 4
    assert dropped >= kept + 10


def test_order_and_cores_change_nothing(monkeypatch):
    frame = missing_at_random(200, 0)
    turned = frame.iloc[::-1, ::-1]
    assert learn_structure(frame).arcs == learn_structure(turned).arcs
    monkeypatch.setattr(loky, "cpu_count", lambda: 1)
    one = bootstrap(frame, 4)
    monkeypatch.setattr(loky, "cpu_count", lambda: 3)
    other = bootstrap(turned, 4)
    assert one.strength.equals(other.strength)
    for a, b in zip(one.networks, other.networks, strict=True):
        assert all((a.table(name) == b.table(name)).all() for name in a.nodes)


def test_resampled_tables_spread_as_the_observed_cells_warrant():
    frame = sample(Network([binary("A", 0.5), binary("B", 0.5)]), 1000)
    frame.loc[250:, "B"] = None
    blanks = []

    def finish(network, drawn):
        assert drawn.weights.sum() == 1000
        blanks.append(drawn.weights[drawn.codes[1] == BLANK].sum())
        return network

    networks = bootstrap(frame, 150, finish=finish, max_parents=0).networks
    assert np.mean(blanks) == pytest.approx(750, abs=5)
    assert np.std([net.table("B")[0] for net in networks]) == pytest.approx(0.5 / 250**0.5, rel=0.2)


def test_completion_keeps_the_joint_of_two_blanks():
    frame = pd.DataFrame({"A": ["y", "y", "n", "n", None], "B": ["y", "n", "y", "n", None]})
    cases = encode(frame, weights=[4000, 1000, 2000, 3000, 10_000.5])
    whole = completed(cases, Dag("AB", [("A", "B")]), 1, np.random.default_rng(0))
    assert not whole.incomplete
    assert whole.weights.sum() == pytest.approx(20_000.5)
    assert whole.tally("AB") == pytest.approx(2 * cases.tally("AB"), abs=4)


@pytest.mark.parametrize("score", ["bic", "aic", "bdeu", "k2"])
def test_the_observed_score_of_complete_cases_is_the_plain_one(score):
    frame = sample(TREE, 100)
    expected = structure_score(TREE.dag, frame, score, sample_size=3)
    assert observed_score(encode(frame), TREE.dag, score, 3) == pytest.approx(expected)


def test_a_column_that_is_constant_but_for_blanks_gets_no_arcs():
    frame = pd.DataFrame({"A": ["y", "n"] * 30, "K": ["k", None] * 30})
    assert learn_structure(frame, "k2").arcs == ()
