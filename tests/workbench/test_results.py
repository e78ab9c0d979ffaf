"""The result pages in a browser, against the Python API."""

import numpy as np
import pytest
from playwright.sync_api import expect
from studies import analysed, write_study, yes_no

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.analyses.time.schedules import Change, write_finding
from handrail.analyses.time.stage import with_current_findings
from handrail.formats.yaml_edits import edit_yaml
from handrail.model.errors import HandrailError
from handrail.model.wording import percent

ROWS = np.arange(400)
COLUMNS = {"rush": yes_no(ROWS % 4 == 0), "slip": yes_no((ROWS % 8 == 0) | (ROWS % 10 == 1))}
STUDY = """
factors: {rush: rush, slip: slip}
structure: {require: rush -> slip}
outputs: {word: false, excel: false, figures: []}
measures:
  budget: 30  # agreed in May
  objective: accidents
  options:
    <b>Mats</b>: {cost: 30, removes: {slip: [0.2, 0.4]}}
    Planning: {cost: 31, removes: {rush: [0.7, 0.9]}}
time:
  start: 2025-01
  transitions: {arcs: {slip -> slip: [0.6, 0.1]}}
"""


def study_with(folder, findings):
    write_study(folder, COLUMNS, f"{STUDY}  findings: {findings}\n")
    return folder / "study.yaml"


def write(file, network, change, remove=False):
    study = read_study(file)

    def put(written):
        write_finding(written, study, study.content.time, network, {}, change, remove=remove)

    edit_yaml(file, put, read_study)


def test_a_finding_replaces_its_like_and_gives_the_curves_of_a_new_run(tmp_path):
    file = study_with(tmp_path, "{2025-03-15: {RUSH: yes}, 4: cleared, 1: {slip: yes}}")
    first = analysed(tmp_path)
    changes = Change(2, "rush", "no"), Change(4, "slip", "yes"), Change(9, "rush", "yes")
    for change in changes:
        write(file, first.network, change)
    write(file, first.network, Change(1, "slip", "yes"), remove=True)

    study, again = read_study(file), analysed(tmp_path).time
    now = with_current_findings(
        study, study.content.time, first.network, {}, first.dynamic, first.time
    )
    assert set(again.findings) == {*changes, Change(4, None, None)}
    assert now.slices == again.slices != first.time.slices
    assert now.by_rule[now.rule]["slip"] == pytest.approx(again.courses[0].curve)


@pytest.mark.parametrize("entry", ["cleared", "{all: cleared}", "\n      all: cleared"])
@pytest.mark.parametrize("before", ["", "\n    1: cleared"])
@pytest.mark.parametrize("after", ["", "seed: 3"])
@pytest.mark.parametrize("remove", [True, False])
def test_comments_outlive_the_finding_above_them(tmp_path, entry, before, after, remove):
    findings = f"# checked{before}\n    2: {entry}  # by phone\n\n# next part\n{after}"
    file, change = study_with(tmp_path, findings), Change(2, None, None)
    write(file, None, change, remove)
    text = file.read_text("utf-8")
    assert [text.count(one) for one in ("# checked", "# by phone", "# next part")] == [1, 1, 1]
    assert ("2" in read_study(file).content.time.findings.entries) != remove


def test_findings_in_a_spreadsheet_are_not_overwritten(tmp_path):
    file = study_with(tmp_path, "found.csv")
    before = file.read_bytes()
    with pytest.raises(HandrailError, match=r"come from found\.csv"):
        write(file, None, Change(2, "rush", "no"))
    assert file.read_bytes() == before


def test_the_download_the_slider_and_the_timeline(tmp_path, serve, visit):
    file = study_with(tmp_path, "{2: {rush: yes}}")
    server = serve(tmp_path)
    page = visit(server, "/report")
    with page.expect_download() as download:
        page.get_by_role("button", name="Full report").click()
    assert download.value.path().read_bytes() == (tmp_path / "out/report.html").read_bytes()
    expect(page.locator("#findings")).to_contain_text("<b>Mats</b>")
    expect(visit(server, "/tree").locator("#explanation")).to_contain_text("fault_tree:")
    expect(visit(server, "/scenarios").locator("#scenarios svg").first).to_be_visible()

    page = visit(server, "/measures")
    expect(page.locator("#advice")).to_contain_text("is “<b>Mats</b>”")
    expect(page.locator("#advice")).to_contain_text("95% interval")
    page.locator(".q-slider [tabindex='0']").or_(page.locator(".q-slider[tabindex='0']")).press(
        "ArrowRight"
    )
    expect(page.locator("#budget-note")).to_contain_text("saved")
    advice = page.locator("#advice").inner_text()
    assert "95%" not in page.locator("main").inner_text()

    page = visit(server, "/timeline")
    page.get_by_role("combobox", name="From").click()
    page.get_by_role("option", name="2025-06").click()
    page.get_by_role("combobox", name="State found").click()
    page.get_by_role("option", name="no", exact=True).click()
    page.get_by_role("button", name="Set the finding").click()
    expect(page.locator("#findings-list")).to_contain_text("2025-06, rush: no")
    shown = page.locator("#time .row > span:nth-child(2)").all_inner_texts()

    results = hr.run(tmp_path)
    plan = results.measures.plan
    assert (plan.budget, plan.best.measures) == (31, ("Planning",))
    assert "is “Planning”" in advice
    assert f"Share of past accidents touched: {percent(plan.benefit.value)}." in advice
    assert [one.strip() for one in shown] == [
        percent(one, 1) for one in results.time.courses[0].curve
    ]
    assert "# agreed in May" in file.read_text("utf-8")
