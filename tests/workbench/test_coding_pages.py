"""The Code and Codebook pages in a real browser."""

import pandas as pd
from playwright.sync_api import expect
from studies import write_study

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import ManualCoding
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


def test_a_cue_is_tried_and_added_to_a_copy_of_the_bundled_codebook(small_study, serve, visit):
    before = ManualCoding(read_study(small_study))
    name = next(one for one in before.factors if one.startswith("A1"))
    page = visit(serve(small_study), "/codebook")
    page.get_by_role("button", name=name).click()
    expect(page.get_by_label("Factor name")).to_have_value(name)
    page.get_by_label("Kind of cue").click()
    page.get_by_role("option", name="Mentions").click()
    page.get_by_label("Try a cue").fill("fell")
    counts = page.locator("#trial [role=status]").inner_text()
    page.get_by_role("button", name="Add cue").click()
    expect(page.locator("#saved")).to_have_text("Saved in falls.yaml")
    page.get_by_label("Factor name").fill("A1 <i>Papers</i>")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("button", name="A1 <i>Papers</i>")).to_be_visible()

    after = ManualCoding(read_study(small_study))
    gained = len(after.with_factor("A1 <i>Papers</i>")) - len(before.with_factor(name))
    assert gained > 0
    assert counts.endswith(f"with this cue: {gained}.")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name=name)).to_be_visible()


def test_a_merged_factor_shows_the_cues_of_its_parts(small_study, serve, visit):
    """R12."""
    before = ManualCoding(read_study(small_study))
    first, second = list(before.factors)[:2]
    page = visit(serve(small_study), "/codebook")
    page.get_by_label("Merge with").click()
    page.get_by_role("option", name=second).click()
    page.get_by_label("Name of the merged factor").fill("Both")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.get_by_text(f"({second})").first).to_be_visible()
    union = {*before.with_factor(first), *before.with_factor(second)}
    assert ManualCoding(read_study(small_study)).with_factor("Both") == sorted(union)
    page.get_by_role("button", name="Remove").first.click()
    expect(page.locator("#saved")).to_have_text("Saved in events.yaml")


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


def test_a_factor_starts_from_a_definition_and_takes_a_suggested_cue(tmp_path, serve, visit):
    told = ("The bars had corroded.", "A wallet was lost.", "He slipped.")
    texts = [f"It was day {n}. {told[n % 3]}" for n in range(30)]
    write_study(tmp_path, {"text": texts}, "codebook: book.yaml", "text: text")
    book = tmp_path / "book.yaml"
    book.write_text(
        "dimensions: {kind: Kind}\nfactors:\n  Slip: {dimension: kind, hazards: slip}\n"
    )
    page = visit(serve(tmp_path), "/codebook")
    page.get_by_role("button", name="New factor").click()
    expect(page.get_by_role("button", name="Add factor")).to_be_visible()
    page.get_by_label("Factor name").fill("Corrosion")
    page.get_by_label("Definition").fill("Metal wore away.")
    page.get_by_role("button", name="Add factor").click()
    expect(page.get_by_role("button", name="Suggest cues")).to_be_visible()
    page.get_by_label("Definition").fill("Metal corroded.")
    page.get_by_role("button", name="Save definition").click()
    page.get_by_role("button", name="Suggest cues").click()
    expect(page.get_by_text("corroded: in 10 reports, of which 10 fit")).to_be_visible()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("button", name="Remove")).to_be_visible()
    added = hr.read_codebook(book).factors[1]
    assert (added.definition, added.hazards) == ("Metal corroded.", ("corroded",))
