"""Panel studies, from the study file to out/."""

import json
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from handrail.model.errors import HandrailError
from handrail.panel.back_test import BySite, back_test
from handrail.panel.section import HEADINGS
from handrail.panel.stages import PanelResults
from handrail.running import run

STUDY = """
reports: sites.csv
panel: {site: site, period: [year, quarter], hidden_states: 2, learn_until: 2012}
outcome: {name: injury, column: injuries, at_least: 1}
factors: {findings: {column: findings, quantiles: 3}}
"""


def sites():
    rng = np.random.default_rng(0)
    index = pd.MultiIndex.from_product([range(60), range(2010, 2015), range(1, 5)])
    frame = index.to_frame(index=False, name=["site", "year", "quarter"])
    rate = 0.1 + frame["site"] % 2
    frame = frame.assign(injuries=rng.poisson(rate), findings=rng.poisson(5 * rate))
    return frame.sample(frac=0.9, random_state=0)


def ran(folder, frame, study=STUDY):
    frame.to_csv(folder / "sites.csv", index=False)
    (folder / "study.yaml").write_text(study)
    return run(folder)


def test_later_rows_change_no_earlier_forecast(tmp_path):
    frame = sites()
    before = ran(tmp_path, frame)
    # The forecast of a period may not use that period's own row either.
    changed = frame["year"] == 2014
    frame.loc[changed, ["injuries", "findings"]] = [3, 500]
    after = ran(tmp_path, frame)
    early = (~changed | (frame["quarter"] == 1)).to_numpy()
    assert after.forecasts[early].tolist() == pytest.approx(before.forecasts[early].tolist())
    assert (after.forecasts[~early] - before.forecasts[~early]).abs().max() > 0.1
    assert after.back_test.weight == before.back_test.weight
    written = json.loads((tmp_path / "out" / "results.json").read_text(encoding="utf-8"))
    assert written["panel"]["next"] == "2015Q1"
    assert written["outcome"]["count"] == (frame["injuries"] > 0).sum()
    assert "<dynamic" in (tmp_path / "out" / "network.xdsl").read_text(encoding="utf-8")


def test_the_simple_rules_by_hand():
    # One site: yes, no, no, no are learned from, then yes, yes are forecast.
    outcome, site = np.array([0, 1, 1, 1, 0, 0]), np.zeros(6, dtype=int)
    tested = back_test(
        BySite(site, 20, 0), np.arange(6), outcome, np.arange(6) < 4, np.full(6, 0.5)
    )
    scores = [one.brier.value for one in tested.forecasters]
    mean = 0.25
    for happened in (1, 0, 0, 0):
        mean += tested.weight * (happened - mean)
    average = ((1 - mean) ** 2 + ((1 - mean) * (1 - tested.weight)) ** 2) / 2
    assert scores == pytest.approx([0.25, average, 0.75**2, 0.5])


def test_intervals_count_sites_and_not_rows():
    site = np.arange(25).repeat(400)
    low, high = BySite(site, 500, 0).share(site < 12, site >= 0).interval
    assert high - low == pytest.approx(2 * 1.96 * 0.5 / 5, abs=0.06)


def test_a_setting_without_effect_is_refused(tmp_path):
    with pytest.raises(HandrailError, match="no use of `base_rate`"):
        ran(tmp_path, sites(), STUDY + "base_rate: 0.1")


def test_each_result_and_audit_code_is_described():
    page = (Path(__file__).parents[2] / "docs" / "panels.md").read_text(encoding="utf-8")
    names = [*HEADINGS, *(part.name for part in fields(PanelResults))]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_periods_may_be_excels_numbers_for_dates(tmp_path):
    frame = sites()
    dates = pd.to_datetime({"year": frame["year"], "month": 3 * frame["quarter"], "day": 1})
    frame["date"] = (dates - pd.Timestamp("1899-12-30")).dt.days
    span = ran(tmp_path, frame, STUDY.replace("[year, quarter]", "date")).panel
    assert (span.first, span.learned_until, span.last) == ("2010Q1", "2012Q4", "2014Q4")
