"""A fault tree in a study: filled from the accidents, and turned into the network's upper nodes."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from studies import analysed, findings, yes_no

from handrail.analyses.composing import compose
from handrail.analyses.page_one import main_findings
from handrail.authoring.starting.demos import copy_demo
from handrail.engine.batches import marginals
from handrail.engine.queries import posterior
from handrail.model.errors import HandrailError

FACTORS = """factors:
  a: {column: a, after_event: false, dimension: one}
  b: {column: b, after_event: false, dimension: one}
  c: {column: c, after_event: false, dimension: two}
  d: {column: d, after_event: false, dimension: two}
"""
COHORT = "design: cohort\noutcome: {name: T, column: T}\nvalidation: none\n"
EXAMPLES = Path(__file__).parents[2] / "examples"


def drawn(count):
    rng = np.random.default_rng(0)
    return *(rng.random((4, count)) < 0.4), lambda p: rng.random(count) < p


def run(folder, study, **flags):
    columns = {
        name: yes_no(values) if values.dtype == bool else values for name, values in flags.items()
    }
    return analysed(folder, columns, FACTORS + study)


def gates(results):
    return {gate.name: gate for gate in results.fault_tree.gates}


def test_every_kind_of_gate_with_repeated_events(tmp_path):
    a, b, c, d, _ = drawn(200)
    study = """fault_tree:
  gates:
    T: {xor: [G, H]}
    G: {and: [A, {not: b}, H]}
    H: {at_least: 2, of: [a, c, d]}
"""

    def logic(a, b, c, d):
        two = 1 * a + c + d >= 2
        return {"H": two, "G": a & ~b & two, "T": (a & ~b & two) ^ two}

    results = run(tmp_path, study, a=a, b=b, c=c, d=d)
    grid = np.indices([2] * 4).reshape(4, -1).astype(bool)
    shares = np.mean([a, b, c, d], axis=1)[:, None]
    weights = np.where(grid, shares, 1 - shares).prod(axis=0)
    beliefs = marginals(results.network, results.table[list("abcd")])
    for name, values in logic(a, b, c, d).items():
        gate = gates(results)[name]
        assert gate.calculated.value == pytest.approx(weights @ logic(*grid)[name])
        assert gate.calculated.interval[0] < gate.calculated.value < gate.calculated.interval[1]
        assert gate.observed.count == values.sum()
        assert list(results.table[name]) == yes_no(values)
        assert beliefs[name][:, 0] == pytest.approx(values.astype(float))


def test_blanks_do_not_swell_an_observed_share(tmp_path):
    a, b, c, d, _ = drawn(200)
    half = np.where(np.arange(200) % 2, "", yes_no(b))
    gate = gates(run(tmp_path, "fault_tree: T", a=a, b=half, c=c, d=d))["one"]
    assert (gate.observed.count, gate.observed.total) == ((a | b)[::2].sum(), 100)


def test_a_factor_that_is_never_found_is_not_taken_for_certain(tmp_path):
    a, b, *_ = drawn(50)
    gate = gates(run(tmp_path, "fault_tree: T", a=a, b=b, c=a & ~a, d=a & ~a))["two"]
    assert gate.calculated.value == gate.calculated.interval[0] == 0
    assert 0.02 < gate.calculated.interval[1] < 0.15


def test_an_open_psa_tree_takes_shares_and_keeps_its_other_events(tmp_path):
    a, b, c, d, _ = drawn(100)
    (tmp_path / "tree.xml").write_text(
        """<opsa-mef><define-fault-tree name="t"><define-gate name="T"><and>
        <basic-event name="A"/><basic-event name="x"/><house-event name="h"/></and></define-gate>
        <define-basic-event name="A"><float value="0.01"/></define-basic-event>
        <define-basic-event name="x"><float value="0.5"/></define-basic-event>
        <define-house-event name="h"><constant value="true"/></define-house-event>
        </define-fault-tree></opsa-mef>"""
    )
    results = run(tmp_path, "fault_tree: {file: tree.xml}", a=a, b=b, c=c, d=d)
    assert gates(results)["T"].calculated.value == pytest.approx(a.mean() / 2)
    assert gates(results)["T"].observed.total == 0
    assert posterior(results.network, {"a": "yes"})["T"]["yes"] == pytest.approx(0.5)


def test_hidden_events_are_learned_through_an_and_gate(tmp_path):
    a, b, c, d, chance = drawn(8000)
    top = (a & chance(0.9) | b & chance(0.3)) & (c | d) | chance(0.02)
    study = COHORT + "fault_tree: {gates: {Top: {and: [one, two]}}}"
    results = run(tmp_path, study, a=a, b=b, c=c, d=d, T=top)
    for present, truth in {"ac": 0.9, "bd": 0.31, "ab": 0.02}.items():
        given = {name: "yes" if name in present else "no" for name in "abcd"}
        assert posterior(results.network, given)["T"]["yes"] == pytest.approx(truth, abs=0.04)
    assert results.fault_tree.shares["a"].share == pytest.approx(a[top].mean())


def test_the_cause_chain_avoids_a_hidden_event_that_does_nothing(tmp_path):
    a, b, c, d, chance = drawn(600)
    top = a & chance(0.3) | chance(0.3)
    results = run(tmp_path, COHORT + "fault_tree: Top", a=a, b=b, c=c, d=d, T=top)
    assert results.hierarchy.diagnosis.chain[-3:] == ("a", "one", "T")


@pytest.mark.parametrize("identified", [False, True])
def test_starts_disagree_only_where_the_reports_leave_a_table_open(tmp_path, identified):
    a, b, c, d, chance = drawn(1500)
    # A middle event that is sure, with a sure effect, leaves no room for another story.
    sure = a | b | c & d
    loose = (a & chance(0.5) | b & chance(0.4)) & chance(0.7) | c & chance(0.3) | chance(0.2)
    tree = "fault_tree: {network: tables, gates: {Top: {or: [one, c, d]}}}"
    results = run(tmp_path, COHORT + tree, a=a, b=b, c=c, d=d, T=sure if identified else loose)
    found = findings(results).get("unidentified")
    assert (found and found.subjects) == (None if identified else ("one",))


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ("fault_tree: {gates: {T: {or: [a, e]}}}", "not defined"),
        ("fault_tree: {gates: {T: {or: [a, b]}}, events: {a: 0.1}}", "reports give its share"),
        ("fault_tree: {gates: {T: x}, events: {x: 0.1}}", "No event of the tree is a factor"),
        ("fault_tree: {network: noisy-or}", "no gate can be learned"),
        ("fault_tree: {columns: {three: T}}", "no gate 'three'"),
        ("fault_tree: T\nhierarchy: {top: {name: U, factors: a}}", "Keep one of them"),
        (COHORT + "fault_tree: {gates: {U: {or: [one, {and: [one, c]}]}}}", "feeds several"),
    ],
)
def test_faults_are_named(tmp_path, study, message):
    a, b, c, d, chance = drawn(50)
    with pytest.raises(HandrailError, match=message):
        run(tmp_path, study, a=a, b=b, c=c, d=d, T=chance(0.5))


def test_the_face_tree_reproduces_the_five_group_columns(tmp_path, shared):
    study = (EXAMPLES / "face-tree" / "study.yaml").read_text(encoding="utf-8")
    study = study.replace("../../../shared", shared.resolve().as_posix())
    (tmp_path / "study.yaml").write_text(study + "resamples: 20\n", encoding="utf-8")
    results, file = analysed(tmp_path), pd.read_csv(shared / "data" / "face_construction.csv")
    beliefs = marginals(results.network, results.table[list(results.fault_tree.shares)])
    for group in ("PPE", "Equipment", "Training", "Organizational", "Violations"):
        assert beliefs[group][:, 0] == pytest.approx((file[group] == 1).to_numpy(float))
    ppe = gates(results)["PPE"]
    assert (ppe.calculated.value, ppe.observed.share) == pytest.approx((0.421, 0.354), abs=5e-4)


def test_the_chinese_log_of_roof_accidents_is_first_said_to_state_no_causes(tmp_path, shared):
    file = (shared / "data" / "zh_coal_log.txt").resolve().as_posix()
    (tmp_path / "study.yaml").write_text(
        f"reports: {{file: '{file}', text: column 3, where: {{column 3: {{has: 顶板}}}}}}\n"
        "codebook: roof\nfault_tree: Any cause\nresamples: 20\n",
        encoding="utf-8",
    )
    results = analysed(tmp_path)
    assert results.reports.used > 3000
    assert main_findings(results)[0].caution.startswith("No cause was found in 9")


def test_the_roof_demo_runs_every_step(tmp_path):
    study = copy_demo("roof", tmp_path / "demo") / "study.yaml"
    text = study.read_text(encoding="utf-8").replace("comparison: true", "resamples: 20")
    study.write_text(text, encoding="utf-8")
    results = analysed(study.parent)
    assert (results.outcome.count, results.outcome.total) == (100, 200)
    assert len(results.fault_tree.shares) == 25
    assert all(share.count for share in results.fault_tree.shares.values())
    levels = [(level.source, level.form) for level in results.hierarchy.levels]
    assert levels == [("hidden", "noisy-or")] * 5 + [("coded", "noisy-or")]
    assert results.validation.reports == 20
    modelled = posterior(results.network)["Roof accident"]["yes"]
    assert f"{modelled:.0%}, where they have 50%" in results.model_meaning()
    shown = {section.anchor for section in compose(results).sections}
    assert shown >= {"patterns", "fault-tree", "hierarchy", "sensitivity", "validation"}
