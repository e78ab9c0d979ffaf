"""The Code page in a real browser."""

import pandas as pd
from playwright.sync_api import expect
from studies import write_study

import handrail as hr
from handrail.formats.decision_log import read_decisions

HOSTILE = '😀 <img src=x onerror="document.title=1"> <b>bold</b> &amp; he stood on a bucket.'
SELECT = """words => {
  const walker = document.createTreeWalker(document.getElementById("text"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, at = node.data.indexOf(words);
    if (at >= 0) getSelection().setBaseAndExtent(node, at, node, at + words.length);
  }
}"""


def test_keyboard_coding_survives_a_kill_and_a_run_agrees(small_study, serve, visit):
    reports = pd.read_csv(small_study / "synthetic_reports.csv", dtype=str)
    reports.loc[0, "narrative"] = HOSTILE
    reports.to_csv(small_study / "synthetic_reports.csv", index=False)
    server = serve(small_study)
    page = visit(server, "/code")
    page.get_by_label("Your name").fill("checker")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).not_to_be_focused()

    first = page.locator("#report").inner_text().removeprefix("Report ")
    page.locator(".code.present:not(.choice) .name").first.click()
    rejected = page.locator(".code.chosen.present .name").inner_text()
    page.keyboard.press("n")
    expect(page.locator(".code.chosen.present")).to_have_count(0)
    page.keyboard.press("u")
    expect(page.locator(".code.chosen.present")).to_have_count(1)
    page.keyboard.press("n")
    expect(page.locator(".code.chosen.present")).to_have_count(0)
    shown = page.locator(".code.present:not(.choice) .name").all_inner_texts()
    page.keyboard.press("Enter")
    expect(page.get_by_text("· 1 of")).to_be_visible()

    page.keyboard.press("/")
    page.keyboard.type("onerror")
    page.keyboard.press("Enter")
    expect(page.locator("#text")).to_have_text(HOSTILE)
    expect(page.locator("#text img, #text b")).to_have_count(0)
    other_tab = visit(server, f"/code?report={reports['id'][0]}")
    expect(other_tab.locator("#text")).to_have_text(HOSTILE)
    page.evaluate(SELECT, "bucket")
    page.locator(".code:not(.choice) .name").first.click()
    page.keyboard.press("ArrowDown")
    added = page.locator(".code.chosen .name").inner_text()
    page.keyboard.press("y")
    expect(page.locator("#saved")).to_have_text(f"Saved: report {reports['id'][0]}")
    other_tab.keyboard.press("Enter")
    expect(other_tab.get_by_text("was coded elsewhere")).to_be_visible()
    server.process.kill()
    server.process.wait()

    last = read_decisions(small_study / "decisions.jsonl")[-1]
    assert (last.factor, last.present, last.by) == (added, True, "checker")
    assert HOSTILE[last.spans[0].start : last.spans[0].end] == "bucket"
    table = hr.run(small_study).table
    assert table.loc[first, rejected] == "no"
    assert {name for name in table if name != "fatal" and table.loc[first, name] == "yes"} == {
        *shown
    }
    assert table.loc[reports["id"][0], added] == "yes"


def test_an_event_is_chosen_by_keyboard_and_a_denial_is_shown(tmp_path, serve, visit):
    text = "He fell from a ladder. He was wearing a harness. Then his arm was in harm's way."
    write_study(tmp_path, {"id": ["r1"], "text": [text]}, "codebook: [falls, events]", "text: text")
    page = visit(serve(tmp_path), "/code?factor=event")
    page.get_by_label("Your name").fill("checker")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name")).not_to_be_focused()
    expect(page.locator("mark.denied")).to_contain_text("harness")
    expect(page.locator(".code", has_text="D1").locator(".words")).to_contain_text("Ruled out by")
    event = page.locator(".code.chosen.choice")
    expect(event.locator(".name")).to_have_text("Event: Fall from height")

    for key in ("Space", "ArrowDown", "Escape"):
        page.keyboard.press(key)
    expect(page.locator(".pointed")).to_have_count(0)
    page.evaluate(SELECT, "harm's way")
    for key in ("Space", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(event.locator(".name")).to_have_text("Event: Struck by")
    expect(event.locator(".words")).to_have_text("“harm's way”")
    yeses = [one for one in read_decisions(tmp_path / "decisions.jsonl") if one.present]
    assert [(one.factor, one.codebook) for one in yeses] == [("Struck by", "events")]

    event.get_by_role("button", name="not stated").click()
    expect(event.locator(".name")).to_have_text("Event: not stated")
    page.keyboard.press("u")
    expect(event.locator(".name")).to_have_text("Event: Struck by")
