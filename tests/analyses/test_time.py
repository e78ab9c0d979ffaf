"""Findings and plans over time, on a chain small enough to follow by hand."""

import numpy as np
import pytest
from studies import analysed, write_study, yes_no

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.authoring.forms import rating_form
from handrail.authoring.starting.demos import copy_demo
from handrail.formats.forms import write_form
from handrail.model.errors import HandrailError
from handrail.stats.resilience import measure_dip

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


def fill(folder, kind, language, answers):
    """Write the study's form once for each respondent, filled by answer(question's key)."""
    form = rating_form(read_study(folder), kind, language, lambda *_: None)
    (folder / "forms").mkdir()
    for name, answer in answers.items():
        filled = {key: answer(key) for key in form.questions}
        write_form(folder / "forms" / f"{name}.xlsx", form, filled, respondent=name)


def test_transitions_come_from_weighted_forms_or_an_export(tmp_path):
    settings = "factors: {rush: rush, slip: slip}\ntime: {transitions: {arcs: slip -> slip%s}}"
    write_study(tmp_path, COLUMNS, settings % "")
    answers = {"1": lambda key: "高" if key[2] == "yes" else "低", "2": lambda key: "very HIGH"}
    fill(tmp_path, "transitions", "zh", answers | {"3": lambda key: "often"})
    (tmp_path / "survey.csv").write_text(
        "who,slip -> slip after yes,slip→slip after no\n1,High,Low\n2,很高,Very high\n", "utf-8"
    )
    for source in ("forms", "survey.csv, name_column: who"):
        more = f", weights: {{1: 2, 2: 1}}, answers: {source}"
        found = analysed(tmp_path, COLUMNS, settings % more).time.transitions
        (carry,) = found.carries
        assert (carry.after_yes, carry.after_no) == pytest.approx((2.5 / 3, 1.3 / 3))
        assert len(found.invalid) == (2 if source == "forms" else 0)


def test_delphi_keeps_out_what_the_last_round_rejects(tmp_path):
    factors = "factors: {rush: rush, slip: slip}\n"
    write_study(tmp_path, COLUMNS, factors)
    fill(tmp_path, "delphi", "en", {str(n): lambda key, n=n: 2 + n for n in range(3)})
    (tmp_path / "second.csv").write_text("rush\n4\n5\n4\n")
    results = analysed(tmp_path, COLUMNS, f"{factors}delphi: {{rounds: [forms, second.csv]}}")
    first = results.delphi.rounds[0].indicators[0]
    assert (first.mean, first.variation, first.kept) == (3, pytest.approx(1 / 3), False)
    assert (results.delphi.dropped, results.network.nodes) == (("slip",), ("rush",))
    form = rating_form(read_study(tmp_path), "delphi", "en", lambda *_: None)
    assert "mean 4.3" in form.questions["rush",]
