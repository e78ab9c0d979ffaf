"""The Findings and Explore pages in a browser."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from studies import D1, E4, HARNESS, NOTHING, SLIP, write_study, yes_no

ROWS = np.arange(30)
TEXTS = [f"{[HARNESS, SLIP, NOTHING][row % 3]} Job {row}." for row in ROWS]
TEXTS[27] = "Mr. Kowalski was not wearing a harness, causing him to slip. <b>Crane</b>"
COLUMNS = {"id": [f"R{row}" for row in ROWS], "text": TEXTS, "rain": yes_no(ROWS < 12)}
RAIN = 'Rain <i>&"=#'
STUDY = f"""
codebook: falls
factors: {{'{RAIN}': rain}}
outputs: {{word: false, excel: false, figures: []}}
"""


@pytest.fixture
def page(bench):
    keys = "id: id, text: text, duplicates: keep"
    page = bench.open(write_study(bench.home / "explored", COLUMNS, STUDY, keys), "/report")
    expect(page.locator("#findings")).to_be_visible()
    return page


def follow(page, link, count):
    link.press("Enter")
    expect(page.locator("#count")).to_contain_text(count)
    page.wait_for_function("() => window.did_handshake")


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return io.BytesIO(download.value.path().read_bytes())


def test_from_a_finding_to_its_table_its_reports_a_comparison_and_back(page, bench):
    page.locator("#findings a[href$='=causes']").click()
    expect(page.locator("#contents [aria-current]")).to_have_text("Factors")
    bar = page.locator("#factors svg a[aria-label*=Rain]")
    follow(page, page.locator("#causes summary", has_text=RAIN).locator("a").first, "12 of 30")
    page.go_back()
    follow(page, bar, "12 of 30 reports (40%)")

    page.locator("a.bar", has_text=D1).dblclick()
    expect(page.locator("#count")).to_contain_text("4 of 30")
    expect(page.locator(".entries mark")).to_have_text(["not wearing a harness"] * 4)
    assert pd.read_csv(downloaded(page, "CSV"))["Report"].tolist() == ["R0", "R3", "R6", "R9"]
    page.go_back()
    expect(page.locator("#count")).to_contain_text("12 of 30")

    page.get_by_text("Keep, to compare").click()
    expect(page.locator("#kept")).to_contain_text(f"{RAIN} (12 reports)")
    page.get_by_label("Factor or outcome").select_option(D1)
    page.get_by_label("Keep the reports").select_option("without")
    page.get_by_role("button", name="Add the filter").click()
    expect(page.locator("#count")).to_contain_text("20 of 30")
    page.get_by_text("Compare A with B").click()
    expect(page.locator("#overlap")).to_contain_text("8 reports")
    page.reload()
    expect(page.locator("#fixed tbody th")).to_have_text([D1, RAIN], use_inner_text=True)

    page.goto(f"{bench.server.base}/explore?cause={D1}&effect={E4}")
    follow(page, page.get_by_role("link", name="Report R27"), "Report R27")
    expect(page.locator("#text")).to_contain_text("[person] was not wearing a harness")
    expect(page.locator("#text")).to_contain_text("<b>Crane</b>")
    expect(page.locator("#chain")).to_contain_text("him to slip")
    expect(page.locator("#alike li")).to_have_count(5)
    page.get_by_label("Words").fill("Kowalski")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_contain_text("0 of 30")

    # What is shown stays that of the run, and the page says so.
    (bench.home / "explored/reports.csv").write_text("id,text,rain\nR0,Gone.,no\n")
    page.goto(f"{bench.server.base}/explore?factor=Snow&words=crane")
    expect(page.locator("#stale")).to_be_visible()
    expect(page.locator("#count")).to_contain_text("no factor “Snow”")
    follow(page, page.get_by_role("link", name="Remove the filter: Snow"), "1 of 30")
    page.goto(f"{bench.server.base}/report")
    page.wait_for_function("() => window.did_handshake")
    word = zipfile.ZipFile(downloaded(page, "Report for Word")).read("word/document.xml")
    assert b"30 accident reports" in word
    assert b"explore" not in word
