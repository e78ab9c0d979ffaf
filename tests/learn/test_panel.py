"""Dynamic networks from panels, against counting and against simulations with a known truth."""

import numpy as np
import pandas as pd
import pytest

from handrail.learn.panel import HIDDEN, fit_dynamic, learn_dynamic
from handrail.learn.periods import read_periods
from handrail.model.dynamic import DynamicNetwork, Transition
from handrail.model.errors import HandrailError
from handrail.model.network import Network, Node

CHAIN = DynamicNetwork(
    Network([Node("x", ("yes", "no"), [0.5, 0.5])]),
    [Transition("x", np.full((2, 2), 0.5), previous=["x"])],
)


def readings(*sites):
    rows = [
        (site, period, value)
        for site, values in enumerate(sites)
        for period, value in enumerate(values.split(), 1)
        if value != "-"
    ]
    return pd.DataFrame(rows, columns=["site", "period", "x"])


@pytest.mark.parametrize("seed", range(3))
def test_sites_are_never_joined_in_any_row_order_t5(seed):
    frame = readings("no yes yes", "no no yes").sample(frac=1, random_state=seed)
    table = fit_dynamic(CHAIN, frame, "site", "period", prior=0).transitions["x"].table
    assert table[:, 0] == pytest.approx([1, 2 / 3])


def test_a_gap_is_a_blank_slice():
    # Strict alternation explains these rows only if the gap counts as a period.
    frame = readings("yes no yes - yes no yes", "no yes no - no yes no")
    table = fit_dynamic(CHAIN, frame, "site", "period", prior=0).transitions["x"].table
    assert table[:, 0] == pytest.approx([0, 1], abs=0.01)


def test_a_repeated_period_names_its_lines():
    frame = readings("no yes yes").assign(period=[1, 2, 2]).set_axis([2, 3, 4])
    with pytest.raises(HandrailError, match="lines 3 and 4: Site '0' has several rows for 2"):
        learn_dynamic(frame, "site", "period")


@pytest.mark.parametrize(
    "columns",
    [
        {"p": [7, 8, 10]},
        {"p": ["2012Q4", "2013-q1", "2013年第三季度"]},
        {"p": [201212, 201301, 201303]},
        {"p": pd.to_datetime(["2012-12-31", "2013-03-31", "2013-09-30"])},
        {"p": ["2012-12-24", "2012-12-31", "2013-01-14"]},
        {"year": [2012, 2013, 2013], "quarter": [4, 1, 3]},
        {"year": [2012, 2013, 2013], "m": ["Dec", "January", "mar"]},
    ],
)
def test_spellings_of_periods(columns):
    periods = read_periods([cells for _, cells in pd.DataFrame(columns).items()])
    assert np.diff(periods.numbers).tolist() == [1, 2]


def simulated(after, shown, sites=500, periods=24):
    """A chain x with P(x | the last x) = `after`, and columns with P(1 | x) = `shown`."""
    rng = np.random.default_rng(0)
    x, parts = rng.integers(2, size=sites), []
    for period in range(periods):
        seen = {name: (rng.random(sites) < np.take(p, x)) * 1.0 for name, p in shown.items()}
        parts.append(pd.DataFrame({"site": range(sites), "period": period, "x": x, **seen}))
        x = (rng.random(sites) < np.take(after, x)) * 1
    frame = pd.concat(parts, ignore_index=True).sample(frac=0.9, random_state=0)
    frame["y"] = frame["y"].mask(rng.random(len(frame)) < 0.05)
    return frame[frame["period"] < 10 + frame["site"] % 15]


def test_a_known_network_is_recovered():
    frame = simulated([0.1, 0.7], {"y": [0.3, 0.9]})
    frame["kind"] = frame["site"] % 2
    found = learn_dynamic(frame, "site", "period", static=["kind"])
    assert (found.arcs, found.lagged_arcs) == ((("x", "y"),), (("x", "x"),))
    assert found.transitions["x"].table[:, 1] == pytest.approx([0.1, 0.7], abs=0.03)
    assert found.first.table("y")[:, 1] == pytest.approx([0.3, 0.9], abs=0.03)


@pytest.mark.parametrize("seed", range(6))
def test_a_known_hidden_chain_is_recovered_with_levels_in_order_of_risk(seed):
    frame = simulated([0.05, 0.9], {"z": [0.8, 0.3], "y": [0.1, 0.7]}).drop(columns="x")
    found = learn_dynamic(frame, "site", "period", hidden_states=2, seed=seed)
    assert found.lagged_arcs == ((HIDDEN, HIDDEN),)
    assert found.transitions[HIDDEN].table[:, 1] == pytest.approx([0.05, 0.9], abs=0.03)
    assert found.first.table("y")[:, 1] == pytest.approx([0.1, 0.7], abs=0.03)
    assert found.first.table("z")[:, 1] == pytest.approx([0.8, 0.3], abs=0.03)
