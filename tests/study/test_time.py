"""Findings and plans over time, on a chain small enough to follow by hand."""

import numpy as np
import pytest
from studies import analysed, yes_no

import handrail as hr
from handrail.analysis.resilience import measure_dip
from handrail.model.errors import HandrailError
from handrail.study.demos import copy_demo

ROWS = np.arange(400)
COLUMNS = {"rush": yes_no(ROWS % 4 == 0), "slip": yes_no((ROWS % 8 == 0) | (ROWS % 10 == 1))}
STUDY = """
factors: {rush: rush, slip: slip}
structure: {require: rush -> slip}
time:
  transitions: {arcs: {slip -> slip: [0.6, 0.1]}}
"""


def followed(folder, time):
    return analysed(folder, COLUMNS, STUDY + "".join(f"  {line}\n" for line in time))


def test_dip_recovery_and_area_by_hand():
    dip = measure_dip(np.array([0.8, 0.4, 0.6, 0.78, 0.8]), np.full(5, 0.8))
    assert (dip.lowest_slice, dip.recovery_time) == (1, 2)
    assert (dip.depth, dip.area) == pytest.approx((0.4, 2.58 / 3.2))
    assert measure_dip(np.array([0.8, 0.4]), np.full(2, 0.8)).recovery_time is None


def test_a_finding_holds_until_cleared_and_a_plan_takes_its_place(tmp_path):
    results = followed(
        tmp_path,
        ["findings: {2: {rush: YES}, 5: {rush: cleared}}", "plans: {calm: {3: {rush: no}}}"],
    )
    idle, calm = results.time.courses
    seen = {number: {"rush": "yes"} for number in (2, 3, 4)}
    assert idle.curve == pytest.approx(
        hr.timeline(results.dynamic, 12, seen)["slip"]["no"].tolist()
    )
    done = {number: {"rush": "no"} for number in range(3, 12)}
    expected = hr.timeline(results.dynamic, 12, {2: seen[2]}, done)["slip"]["no"]
    assert calm.curve == pytest.approx(expected.tolist())
    assert (idle.lowest_slice, calm.lowest_slice) == (4, 2)
    assert calm.gain.interval[0] > 0


def test_a_sheet_with_a_row_per_month_gives_the_same_curve(tmp_path):
    (tmp_path / "found.csv").write_text(
        "Month;RUSH;by\nJun 2025;cleared;x\n2025/3/15;是;y\n", "utf-8"
    )
    dated = followed(tmp_path, ["start: 2025-01", "findings: found.csv"]).time
    numbered = followed(tmp_path, ["findings: {2: {rush: yes}, 5: cleared}"]).time
    assert dated.courses[0].curve == numbered.courses[0].curve
    assert dated.slices[2] == "2025-03"
    assert "'by'" in dated.notes[-1]


def test_what_is_failing_now_is_the_first_to_mend(tmp_path):
    (repair,) = followed(tmp_path, ["findings: {2: {rush: yes}}"]).time.repairs
    assert (repair.node, repair.failing) == ("rush", True)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["slices: 4", "findings: {4: {rush: yes}}"], "line 9: .*from 0 to 3"),
        (["findings: {1: {rsh: yes}}"], "Did you mean 'rush'"),
        (["findings: {1: {rush: often}}"], "no state 'often'"),
        (["findings: {2025-03: {rush: yes}}"], "give `start`"),
        (
            ["start: 2025-01", "findings: {2025-03-01: {rush: yes}, 2025-03-20: {rush: no}}"],
            "two states",
        ),
    ],
)
def test_a_faulty_finding_is_named(tmp_path, lines, message):
    with pytest.raises(HandrailError, match=message):
        followed(tmp_path, lines)


def test_the_prefab_demo_has_the_papers_shape(tmp_path):
    folder = copy_demo("prefab", tmp_path / "demo")
    with (folder / "study.yaml").open("a") as file:
        file.write("resamples: 20\n")
    results = analysed(folder)
    assert results.reports.used == 233
    assert max(np.ptp(curve) for curve in results.time.undisturbed.values()) < 0.01
    change = {
        one.node[0]: one.curve[5] - one.curve[4] for one in results.time.courses if not one.plan
    }
    assert change["A"] == min(change.values())
    assert change["A"] < change["R"] < 0 < change["D"]
