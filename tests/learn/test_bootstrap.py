import loky
import numpy as np
import pandas as pd
import pytest

from handrail.learn.bootstrap import arc_strength, bootstrap
from handrail.model.errors import HandrailError


def cases(rows=1000):
    """A -> C <- B, C -> D, a pair E - F apart from them, and a lone column with one rare case."""
    rng = np.random.default_rng(0)
    a, b, e = rng.random((3, rows)) < 0.4
    c = rng.random(rows) < 0.05 + 0.45 * a + 0.45 * b
    d, f = (cause ^ (rng.random(rows) < 0.1) for cause in (c, e))
    columns = {"A": a, "B": b, "C": c, "D": d, "E": e, "F": f, "rare": np.arange(rows) == 0}
    return pd.DataFrame(columns)


def test_direction_shows_colliders_and_never_ties():
    table = arc_strength(cases(), 50).set_index(["parent", "child"])
    for arc in ["AC", "BC", "CD"]:
        assert table.loc[tuple(arc)].strength == 1
        assert table.loc[tuple(arc)].direction > 0.85
    assert table.strength.get(("A", "B"), 0) < 0.3
    assert arc_strength(cases()[["E", "F"]], 9).to_numpy().tolist() == [
        ["E", "F", 1, 0.5, True],
        ["F", "E", 1, 0.5, True],
    ]


@pytest.mark.parametrize(
    "options", [{"tiers": [["F"], ["E"]]}, {"forbid": [("E", "F")]}, {"require": [("F", "E")]}]
)
def test_constraints_settle_direction(options):
    table = arc_strength(cases()[["E", "F"]], 5, **options)
    assert table.to_numpy().tolist() == [["F", "E", 1, 1, False], ["E", "F", 1, 0, False]]


def test_results_ignore_cores_row_order_and_column_order(monkeypatch):
    frame = cases(80)
    monkeypatch.setattr(loky, "cpu_count", lambda: 1)
    one = bootstrap(frame, 20)
    monkeypatch.setattr(loky, "cpu_count", lambda: 4)
    other = bootstrap(frame.sample(frac=1, random_state=1).iloc[:, ::-1], 20)
    assert one.strength.equals(other.strength)
    assert one.strength.equals(arc_strength(frame, 20))
    assert not one.strength.equals(arc_strength(frame, 20, seed=1))
    for first, second in zip(one.networks, other.networks, strict=True):
        assert all(np.array_equal(first.table(name), second.table(name)) for name in frame)


def test_networks_keep_all_states_and_vary_as_samples_do():
    calls = []
    frame = cases()[["A", "rare"]]
    result = bootstrap(frame, 300, prior=0, progress=lambda *c: calls.append(c), max_parents=0)
    assert calls == [(done, 300) for done in range(1, 301)]
    assert {net.states("rare") for net in result.networks} == {("False", "True")}
    shares, p = [net.table("A")[1] for net in result.networks], frame.A.mean()
    assert np.mean(shares) == pytest.approx(p, abs=0.003)
    assert np.std(shares) == pytest.approx((p * (1 - p) / 1000) ** 0.5, rel=0.15)
    assert result.strength.empty


def test_no_resamples_is_refused():
    with pytest.raises(HandrailError, match="resamples is 0"):
        arc_strength(cases(), 0)
