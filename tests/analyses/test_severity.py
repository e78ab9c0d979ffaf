"""The four traps of real reports, each planted in simulated ones."""

import numpy as np
import pytest
from studies import analysed, factor, findings, yes_no

ROWS = 3000
SEVERITY = "design: severity\noutcome: {name: fatal, column: title, has: killed}\n"


def study(folder, fatal, factors, settings="", more=None, **options):
    columns = {name: yes_no(flags) for name, flags in factors.items()}
    columns["title"] = np.where(fatal, "Worker killed", "Worker hurt")
    listed = "".join(f"  {name}: {name}\n" for name in factors)
    return analysed(
        folder, columns | (more or {}), f"{SEVERITY}factors:\n{listed}{settings}", **options
    )


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_clean_data_raise_no_finding_but_the_design(tmp_path, rng):
    edge, wind = np.arange(ROWS) % 3 == 0, np.arange(ROWS) % 4 == 0
    dates = {"date": [f"{year}-06-01" for year in rng.integers(2015, 2020, ROWS)]}
    fatal = rng.random(ROWS) < 0.2 + 0.3 * edge
    results = study(tmp_path, fatal, {"edge": edge, "wind": wind}, more=dates, reports="date: date")
    assert list(findings(results)) == ["no-controls"]
    assert results.network.arcs == (("edge", "fatal"),)
    low, high = factor(results, "edge").outcome.severity_ratio.interval
    assert low < 2.5 < high


def test_what_survivors_tell_is_ranked_by_the_deaths_it_touches(tmp_path, rng):
    fatal = rng.random(ROWS) < 0.4
    slip = rng.random(ROWS) < np.where(fatal, 0.3, 0.6)
    rare = rng.random(ROWS) < np.where(fatal, 0.1, 0.03)
    results = study(tmp_path, fatal, {"rare": rare, "slip": slip})
    assert [row.name for row in results.factors] == ["slip", "rare"]
    assert findings(results)["implausible-direction"].subjects == ("slip",)


def test_what_follows_or_restates_the_outcome_is_described_and_predicts_nothing(tmp_path, rng):
    fatal, edge = rng.random((2, ROWS)) < 0.4
    results = study(
        tmp_path,
        fatal,
        {"edge": edge, "autopsy": fatal & (rng.random(ROWS) < 0.5)},
        "  cited: {column: cited, after_event: true}\n  death: {column: title, has: killed}",
        {"cited": yes_no(rng.random(ROWS) < np.where(fatal, 0.6, 0.3))},
    )
    assert set(results.network.nodes) == {"edge", "fatal"}
    assert results.scenario_factors == ("edge",)
    for name in ("cited", "autopsy", "death"):
        assert factor(results, name).count > 0
        assert factor(results, name).outcome is None
    leaks = {finding.subjects for finding in results.audit if finding.code == "outcome-leak"}
    assert leaks == {("autopsy",), ("death",)}


def test_a_shift_between_years_is_adjusted_for_unasked(tmp_path, rng):
    year = rng.integers(2005, 2025, ROWS)
    late = year >= 2015
    fashion, edge = rng.random(ROWS) < np.where(late, 0.7, 0.1), rng.random(ROWS) < 0.3
    fatal = rng.random(ROWS) < np.where(late, 0.6, 0.2) + 0.15 * edge
    given = (tmp_path, fatal, {"fashion": fashion, "edge": edge})
    dates = {"more": {"date": [f"{one}-06-01" for one in year]}, "reports": "date: date"}
    results = study(*given, **dates)
    low, high = factor(results, "fashion").outcome.severity_ratio.interval
    assert low < 1 < high
    assert set(results.network.parents("fatal")) == {"year", "edge"}
    assert findings(results)["period-shift"].subjects == ("fatal", "fashion")
    shifts = {shift.factor: shift for shift in results.diagnosis[0].shifts}
    assert shifts["edge"].change_interval[0] > 0
    assert shifts["edge"].posterior == pytest.approx(shifts["edge"].counted.share, abs=0.015)
    assert shifts["fashion"].posterior == pytest.approx(shifts["fashion"].baseline, abs=0.005)
    unadjusted = study(*given, "adjust_for: []", **dates)
    assert factor(unadjusted, "fashion").outcome.severity_ratio.interval[0] > 1.3


def test_a_blank_outcome_is_unknown_and_not_mild(tmp_path):
    columns = {"edge": ["yes", "no", "yes", "no"], "title": ["killed", "hurt", None, None]}
    results = analysed(tmp_path, columns, f"{SEVERITY}factors: {{edge: edge}}")
    assert (results.reports.used, results.outcome.share, results.outcome.unknown) == (4, 0.5, 2)


def test_tiers_and_listed_arcs_bind_the_search(tmp_path, rng):
    first = rng.random(ROWS) < 0.4
    factors = {"a": first, "b": first ^ (rng.random(ROWS) < 0.2), "c": rng.random(ROWS) < 0.5}

    def arcs(structure):
        fatal = np.arange(ROWS) % 2 == 0
        return set(study(tmp_path, fatal, factors, f"structure: {structure}").network.arcs)

    assert arcs("{tiers: [a, b]}") == {("a", "b")}
    assert arcs("{tiers: [b, a]}") == {("b", "a")}
    assert arcs("{forbid: [a -> b, [b, a]], require: c -> fatal}") == {("c", "fatal")}
