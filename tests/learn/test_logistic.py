import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from handrail.learn.logistic import MODEL_WEIGHT, RIDGE, with_logistic_node
from handrail.learn.parameters import fit
from handrail.learn.training_data import encode
from handrail.model.graph import Dag


def learned(frame, **options):
    start = fit(Dag(frame.columns, [("year", "fatal")]), frame)
    candidates = [name for name in frame if name not in ("year", "fatal")]
    return with_logistic_node(
        start, encode(frame).merged(), name="fatal", candidates=candidates, **options
    )


def simulated(rows, logit):
    rng = np.random.default_rng(0)
    year = rng.integers(0, 20, rows)
    frame = pd.DataFrame({name: rng.random(rows) < 0.3 for name in "abc"})
    frame["trend"] = rng.random(rows) < year / 20
    fatal = rng.random(rows) < expit(logit(frame, year))
    return frame.assign(year=year, fatal=pd.Categorical(fatal, [True, False]))


def test_it_finds_modest_causes_beside_twenty_years_and_not_what_follows_the_years():
    frame = simulated(4000, lambda has, year: -1.5 + year / 10 + 0.6 * has.a - 0.5 * has.b)
    assert set(learned(frame).parents("fatal")) == {"year", "a", "b"}
    assert learned(frame, max_parents=2).parents("fatal") == ("year", "a")


def test_ample_counts_overrule_the_model_where_causes_interact():
    frame = simulated(200_000, lambda has, year: np.where(has.a & has.b, 2.0, -2.0))
    net = learned(frame)
    assert set(net.parents("fatal")) == {"year", "a", "b"}
    expected = expit(np.array([[-2.0, -2.0], [-2.0, 2.0]]))
    assert net.table("fatal")[..., 0].mean(axis=0) == pytest.approx(expected, abs=0.015)


def test_the_table_is_that_of_a_general_optimiser_with_blanks_as_shares():
    frame = simulated(600, lambda has, year: -1 + year / 10 + 1.5 * has.a - 1.5 * has.b)
    frame["a"] = frame["a"].astype(object).mask(np.arange(600) % 5 == 0)
    net = learned(frame)
    parents = list(net.parents("fatal"))
    assert set(parents) == {"year", "a", "b"}
    marks = [pd.get_dummies(frame[p]).astype(float).mask(frame[p].isna(), axis=0) for p in parents]
    design = np.hstack([np.ones((600, 1)), *(one.fillna(one.mean()) for one in marks)])
    events, ridge = frame["fatal"].to_numpy(bool), np.r_[1e-4, [RIDGE] * 24]

    def loss(effects):
        logits = design @ effects
        return (np.logaddexp(0, logits) - events * logits).sum() + ridge @ effects**2 / 2

    start, year, one, other = np.split(minimize(loss, np.zeros(25)).x, [1, 21, 23])
    modelled = expit(start + year[:, None, None] + one[:, None] + other)
    counts = encode(frame).tally([*parents, "fatal"])
    expected = (counts[..., 0] + MODEL_WEIGHT * modelled) / (counts.sum(axis=-1) + MODEL_WEIGHT)
    assert net.table("fatal")[..., 0] == pytest.approx(expected, abs=1e-4)
