"""From a dropped spreadsheet to a downloaded report, in the browser."""

import pandas as pd
import pytest
from playwright.sync_api import expect

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import apply_change
from handrail.authoring.starting.demos import DEMOS
from handrail.model.wording import percent


def choose(page, label, option):
    page.get_by_label(label).click()
    page.get_by_role("option", name=option).click()


def test_upload_code_edit_an_arc_observe_add_a_measure_and_download(tmp_path, bench, visit):
    server, home, sheet = bench.server, bench.home, tmp_path / "事故 reports.xlsx"
    pd.read_csv(DEMOS / "falls/synthetic_reports.csv").head(200).to_excel(sheet, index=False)
    page = visit(server, "/start")
    page.set_input_files("input[type=file]", sheet)
    expect(page.get_by_text("Read 200 reports")).to_be_visible()
    choose(page, "Kind of accidents", "Falls from height")
    expect(page.get_by_role("checkbox", name="fatal accidents")).to_be_checked()
    page.get_by_label("Name of the new folder").fill("falls")
    page.get_by_role("button", name="Create and run").click()
    expect(page.locator("#findings")).to_contain_text("fatal")

    file = home / "falls/study.yaml"
    quick = {
        "resamples": 20,
        "validation": "none",
        "outputs": {"word": False, "excel": False, "figures": []},
    }
    apply_change(file, "Run quickly", lambda change: change.settings.update(quick))
    expect(page.locator("#run-status")).to_contain_text("older than your changes")
    page.close()

    page = visit(server, "/code")
    page.get_by_label("Your name").fill("checker")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).not_to_be_focused()
    report = page.locator("#report").inner_text().removeprefix("Report ")
    rejected = page.locator(".code.chosen.present .name").inner_text()
    page.keyboard.press("n")
    expect(page.locator("#saved")).to_contain_text("Saved")
    page.close()

    page = visit(server, "/network")
    arc = page.locator(".arc", has_text="→ fatal").first
    cause = arc.inner_text().split(" → ")[0]
    with page.expect_navigation(wait_until="load"):  # at the end of the run
        arc.get_by_role("button", name="Remove").click()
    expect(page.locator(".arc", has_text=f"{cause} → fatal")).to_contain_text("You forbid it.")
    page.wait_for_function("() => window.did_handshake")
    fatal = page.locator(".beliefs").get_by_role("group", name="fatal", exact=True)
    fatal.locator("button").first.click()
    expect(fatal.locator("button").first).to_have_attribute("aria-pressed", "true")
    shares = [float(text.strip("<>%")) for text in page.locator(".share").all_text_contents()]
    page.close()

    page = visit(server, "/measures")
    page.get_by_role("button", name="Add a measure").click()
    boxes = {"Safety measure": "Harnesses", "Cost": "40", "Removes, %": "30", "Up to, %": "60"}
    for label, value in boxes.items():
        page.get_by_role("textbox", name=label).fill(value)
    choose(page, "Factor that it acts on", "D1 Inadequate")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Update the results").click()
    advice = page.locator("#advice").inner_text()
    page.close()

    page = visit(server, "/report")
    with page.expect_download() as download:
        page.get_by_role("button", name="Full report").click()
    downloaded = download.value.path().read_bytes()

    results = hr.run(file)
    assert downloaded == (home / "falls/out/report.html").read_bytes()
    assert rejected == "Event: Fall from height"
    assert results.table.loc[report, "event"] == "not stated"
    assert cause not in results.network.parents("fatal")
    beliefs = hr.posterior(results.network, {"fatal": "yes"}).values()
    assert shares == pytest.approx([100 * p for one in beliefs for p in one.values()], abs=0.1)
    (appraisal,) = results.measures.plan.measures
    assert list(appraisal.measure.removes.values()) == [(0.3, 0.6)]
    assert percent(appraisal.alone.value) in advice

    page = visit(server, "/measures")
    page.get_by_role("button", name="Remove: Harnesses").click()
    expect(page.locator("#measures-list")).to_contain_text("no measures")
    assert not read_study(file).content.measures.options
