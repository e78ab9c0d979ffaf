"""The hierarchy, fault tree, timeline and measures in a browser, against the Python API."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from studies import analysed, write_study, yes_no

from handrail.analyses.study_file import read_study
from handrail.model.wording import percent

ROWS = np.arange(40)
COLUMNS = {"rush": yes_no(ROWS % 4 == 0), "slip": yes_no((ROWS % 8 == 0) | (ROWS % 10 == 1))}
STUDY = """
factors: {rush: rush, slip: slip}
structure: {method: given, require: rush -> slip}
outputs: {word: false, excel: false, figures: []}
"""
MEASURES = """
measures:
  budget: 30  # agreed in May
  currency: EUR
  objective: accidents
  options:
    <b>Mats</b>: {cost: 30, removes: {slip: [0.2, 0.4]}}
"""
TIME = """
time:
  slices: 6
  start: 2025-01
  transitions: {arcs: {slip -> slip: [0.6, 0.1]}}
"""


@pytest.fixture
def opened(bench, request):
    """The page of a study without results: opening a study runs it, so that run is made to fail."""

    def open_study(route, settings=""):
        folder = write_study(bench.home / request.node.name[-20:], COLUMNS, "factors: {no: such}")
        page = bench.open(folder, "/report")
        expect(page.locator(".bench-fault:visible")).to_contain_text("such")
        write_study(folder, COLUMNS, STUDY + settings)
        page.goto(bench.server.base + route)
        return page, folder / "study.yaml"

    return open_study


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def fill(page, boxes):
    for label, text in boxes.items():
        page.get_by_role("textbox", name=label, exact=True).fill(text)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    expect(page.get_by_role("listbox")).to_have_count(0)


def saved(page, words):
    expect(page.locator("#notice")).to_contain_text(re.compile(f"Saved: .*{words}"))
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_measure_outlives_a_click_outside_refusals_and_the_end_of_a_run(opened, visit, bench):
    page, file = opened("/measures", MEASURES)
    before = file.read_bytes()
    press(page, "Add a measure")
    fill(page, {"Safety measure": "Planning", "Cost": "-5", "Removes, %": "150"})
    choose(page, "Factor that it acts on", "rush")
    page.mouse.click(20, 400)
    press(visit(bench.server, "/measures"), "Update the results")
    expect(page.locator("#advice")).to_contain_text("is “<b>Mats</b>”")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("“Cost” cannot be -5")
    fill(page, {"Cost": "31"})
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("“Removes, %” cannot be 150%")
    assert file.read_bytes() == before
    fill(page, {"Removes, %": "80"})
    page.keyboard.press("Enter")
    saved(page, "Planning")

    press(page, "Update the results")
    expect(page.locator("#measures")).to_contain_text("Planning")
    page.locator(".q-slider [tabindex='0'], .q-slider[tabindex='0']").press("ArrowRight")
    saved(page, "budget to 31")
    plan = analysed(file).measures.plan
    assert (plan.budget, plan.best.measures) == (31, ("Planning",))
    assert plan.best.benefit == pytest.approx(0.8 / 4)
    expect(page.locator("#advice")).to_contain_text(f"touched: {percent(plan.best.benefit)}.")
    assert "# agreed in May" in file.read_text("utf-8")


def test_the_budget_stays_without_measures_and_is_never_clamped(opened):
    page, file = opened("/measures", MEASURES)
    press(page, "Remove: <b>Mats</b>")
    saved(page, "Mats")
    fill(page, {"Budget": "-5"})
    page.keyboard.press("Tab")
    expect(page.locator("#notice")).to_contain_text("“Budget” cannot be -5")
    expect(page.get_by_role("textbox", name="Budget")).to_have_value("-5")
    left = read_study(file).content.measures
    assert (left.options, left.budget, left.currency, left.objective) == (
        {},
        30,
        "EUR",
        "accidents",
    )


def test_a_finding_moves_the_curves_at_once_and_is_undone_after_a_run(opened):
    page, file = opened("/timeline", TIME)
    before = file.read_bytes()
    choose(page, "Node", "rush")
    choose(page, "From", "2025-03")
    press(page, "Update the results")
    expect(page.locator("#time")).to_be_visible()
    press(page, "Set the finding")
    expect(page.locator("#findings-list")).to_contain_text("2025-03, rush: yes")
    expect(page.locator("#time")).to_contain_text("findings as they stand")
    shown = page.locator("#time .row > span:nth-child(2)").all_inner_texts()
    curve = analysed(file).time.courses[0].curve
    assert [one.strip() for one in shown] == [percent(one, 1) for one in curve]
    assert curve[2] < curve[1]

    press(page, "Update the results")
    expect(page.locator("#time")).to_contain_text("Dip and recovery")
    page.reload()
    page.locator("#undo-last").click()
    expect(page.locator("#notice")).to_contain_text("Undone")
    expect(page.locator("#findings-list")).to_be_empty()
    assert file.read_bytes() == before


def test_a_measure_after_the_last_period_is_refused_and_what_fails_can_be_removed(opened, bench):
    page, file = opened("/measures", f"{TIME}  findings: {{5: {{rush: yes}}}}\n")
    press(page, "Add a measure")
    fill(page, {"Safety measure": "Mats", "Cost": "3", "Removes, %": "50"})
    choose(page, "Factor that it acts on", "slip")
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("last finding")
    assert read_study(file).content.measures is None

    file.write_text(file.read_text("utf-8") + MEASURES.replace("accidents", "curve"), "utf-8")
    page.goto(bench.server.base + "/timeline")
    press(page, "Update the results")
    expect(page.locator(".bench-fault:visible")).to_contain_text("last finding")
    press(page, "Remove: 2025-06, rush: yes")
    saved(page, "rush")
    assert analysed(file).measures.objective == "curve"


def test_a_hierarchy_a_tree_and_a_timeline_are_set_up_before_any_run(opened, bench):
    page, file = opened("/hierarchy")
    page.get_by_role("button", name="Propose from the dimensions").dblclick()
    press(page, "Edit: Other")
    fill(page, {"Name": "Crew"})
    page.get_by_role("radio", name="It fails if enough").click()
    fill(page, {"Members that must fail": "2"})
    press(page, "Save")
    saved(page, "Crew")
    press(page, "Edit: Overall")
    fill(page, {"Name": "Other"})  # free again
    press(page, "Save")
    saved(page, "Other")

    page.goto(bench.server.base + "/tree")
    press(page, "Propose from the dimensions")
    press(page, "Edit: Other as a whole")
    choose(page, "It happens if", "NOR: no input happens")
    press(page, "Save")
    saved(page, "Other")

    page.goto(bench.server.base + "/timeline")
    press(page, "Add a transition")
    choose(page, "Node in one period", "rush")
    expect(page.get_by_role("dialog")).to_contain_text("If “rush” does not occur in one period")
    fill(page, {"First answer": "70", "Second answer": "Low"})
    press(page, "Save")
    saved(page, "rush")

    results = analysed(file)
    assert (results.hierarchy.levels[0].name, results.hierarchy.levels[0].fails_at) == ("Crew", 2)
    assert results.fault_tree.gates[0].observed.share == pytest.approx(1 - 14 / 40)
    (carry,) = results.time.transitions.carries
    assert (carry.after_yes, carry.after_no) == pytest.approx((0.7, 0.2))
