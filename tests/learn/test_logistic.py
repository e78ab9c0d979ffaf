import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from handrail.learn.counting import encode
from handrail.learn.logistic import with_logistic_node
from handrail.learn.parameters import fit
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
