"""The Codebook page in a real browser."""

import json
import os
import re

import pytest
from chat_server import reply, serving
from playwright.sync_api import expect
from studies import write_study

import handrail as hr
from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study
from handrail.formats.yaml_edits import load_yaml
from handrail.model.progress import no_progress

TOLD = ["The 3/4 <b>pipe</b> had corroded.", "There was no quiller.", "He slipped on the ice."]
TEXTS = [f"On day {n} the night crew came to the yard. {TOLD[n % 3]}" for n in range(30)]
BOOK = """\
dimensions: {site: Site}
factors:
  Slip: {dimension: site, hazards: [slip, corrode]}
  Gap: {dimension: site, safeguards: quiller}
"""


@pytest.fixture
def study(bench):
    def make(settings="codebook: book.yaml"):
        columns = {"id": [f"r{n}" for n in range(30)], "text": TEXTS, "late": ["yes", "no"] * 15}
        folder = write_study(bench.home / os.urandom(3).hex(), columns, settings, "id: id")
        (folder / "book.yaml").write_text(BOOK)
        return folder

    return make


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def saved(page, words):
    expect(page.locator("#notice")).to_contain_text(re.compile(f"Saved: .*{words}"))


def item(page, name):
    return page.locator(".book-item", has_text=name)


def test_the_prefab_example_runs_after_a_new_factor_a_rename_and_a_merge(bench, tiny_study):
    folder = tiny_study("prefab", 60)
    page = bench.open(folder, "/codebook?words=crane", run=False)
    page.get_by_label("Dimension", exact=True).click()
    page.get_by_role("option", name="Absorption").click()
    page.get_by_role("radio", name="Whenever").click()
    press(page, "Add factor")
    saved(page, "Crane")
    page.get_by_role("tab", name="Factors").click()
    item(page, "D4").click()
    name = page.get_by_role("textbox", name="Factor name")
    expect(name).to_have_value(re.compile("^D4"))
    name.fill("<i>Drills</i>")
    press(page, "Rename")
    expect(item(page, "<i>Drills</i>")).to_have_attribute("aria-current", "true")
    press(page, "Merge…")
    page.get_by_label("Merge with").fill("D1")
    page.get_by_role("option", name="D1").click()
    page.get_by_label("Name of the merged factor").fill("Learning")
    press(page, "Merge")
    expect(page.get_by_text("(<i>Drills</i>)").first).to_be_visible()
    results = analyse(read_study(folder), no_progress)
    assert {"Crane", "Learning (failed)"} <= {one.name for one in results.factors}
    assert "Learning" in str(load_yaml(folder / "study.yaml")["measures"])
    press(page, "Undo")
    expect(item(page, "<i>Drills</i>")).to_be_visible()


def test_words_selected_by_keyboard_and_by_mouse_make_the_first_book(bench, study):
    folder = study("codebook: none\nfactors: {Late: late}")
    page = bench.open(folder, "/codebook", run=False, width=800)
    press(page, "Start from nothing")
    page.get_by_label("Search for words").fill("r3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Report r3")).to_be_visible()
    page.locator("#report-text").focus()
    for key in ["ArrowRight"] * 12 + ["Shift+ArrowRight"] * 2 + ["Enter"]:
        page.keyboard.press(key)
    words = page.get_by_label("Words", exact=True)
    expect(words).to_have_value("3/4 pipe")
    expect(words).to_be_focused()
    expect(page.locator(".book-trial")).to_contain_text("Reports matched: 10.")
    page.get_by_label("Factor name").fill("Small pipe")
    # The Enter with which an input method ends a word.
    words.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    page.get_by_label("Definition").fill("Of under an inch.")
    press(page, "Add factor")
    expect(page.locator("#report-text mark")).to_contain_text("3/4")

    page.locator("#report-text").dblclick(position={"x": 50, "y": 20})
    expect(words).to_have_value("day")
    press(page, "+ Words that follow")
    page.get_by_label("Words that follow").fill("crew")
    page.get_by_label("Factor that they show").click()
    page.get_by_role("option", name="Small pipe").click()
    expect(page.locator(".book-trial")).to_contain_text("30. Coded differently with this cue: 20.")
    press(page, "Add cue")
    saved(page, "Added a cue")
    (factor,) = hr.read_codebook(folder / "codebook.yaml").factors
    assert (factor.definition, factor.hazards) == (
        "Of under an inch.",
        ("3\\/4 pipe", "day ... crew"),
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 800


def test_typing_outlasts_a_refusal_and_other_edits(bench, study):
    folder = study("codebook: book.yaml\nstructure: {forbid: [Gap -> Slip]}")
    page = bench.open(folder, "/codebook", run=False)
    name, definition = page.get_by_label("Factor name").first, page.get_by_label("Definition").first
    definition.fill("Half a thou")
    name.fill("gap")
    press(page, "Rename")
    expect(page.locator("#notice")).to_contain_text("name of a factor")
    expect(name).to_have_value("gap")
    name.fill("Slide")
    press(page, "Rename")
    item(page, "Slide").wait_for()
    item(page, "Gap").click()
    expect(definition).to_have_value("")
    item(page, "Slide").click()
    expect(definition).to_have_value("Half a thou")

    press(page, "Split…")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("An arc that you forbid")
    dialog.get_by_role("checkbox", name="corrode").click()
    press(dialog, "Split")
    expect(page.locator("#notice")).to_contain_text("has no name")
    dialog.get_by_label("Name of the second").fill("Rust")
    press(dialog, "Split")
    expect(item(page, "Rust")).to_have_text("Rust10")
    assert load_yaml(folder / "study.yaml")["structure"]["forbid"] == ["Gap -> Slide"]
    press(page, "Edit corrode")
    expect(dialog.get_by_label("Words", exact=True)).to_have_value("corrode")
    dialog.get_by_label("Words", exact=True).fill("night crew")
    page.keyboard.press("Enter")
    expect(item(page, "Rust")).to_have_text("Rust30")
    press(page, "Delete…")
    press(dialog, "Delete")
    expect(item(page, "Rust")).to_have_count(0)
    expect(definition).to_have_value("Half a thou")
    assert [one.hazards for one in hr.read_codebook(folder / "book.yaml").factors] == [
        ("slip",),
        (),
    ]


def test_a_factor_starts_from_a_definition_and_takes_a_suggested_cue(bench, study):
    folder = study()
    page = bench.open(folder, "/codebook", run=False)
    press(page, "New factor")
    page.get_by_role("textbox", name="Factor name").fill("Corrosion")
    page.get_by_role("textbox", name="Definition").fill("Metal corroded.")
    press(page, "Add factor")
    press(page, "Suggest cues")
    expect(page.get_by_text("corroded: in 10 reports, of which 10 fit")).to_be_visible()
    press(page, "Add corroded")
    expect(item(page, "Corrosion")).to_have_text("Corrosion10")


def test_a_draft_is_seen_first_and_a_model_is_asked_only_after_its_job_is_shown(bench, study):
    with serving(lambda body: reply(json.dumps({"factors": []}))) as server:
        model = f"{{address: '{server.address}', model: m, codes: false}}"
        folder = study(f"coding: {{language_model: {model}}}")
        page = bench.open(folder, "/codebook", run=False)
        page.get_by_role("tab", name="Codebooks").click()
        press(page, "Draft a codebook")
        press(page, "Draft without it")
        expect(page.get_by_role("checkbox", name="quiller")).to_be_checked()
        press(page, "Draft a codebook")
        expect(page.get_by_text("(m): ")).to_be_visible()
        assert not server.seen
        press(page, "Send and draft")
        page.get_by_role("checkbox", name="quiller").click()
        assert server.seen
    assert not (folder / "draft.yaml").exists()
    press(page, "Use this draft")
    press(page, "Replace")
    expect(item(page, "Fall on the level")).to_be_visible()
    assert load_yaml(folder / "study.yaml")["codebook"] == "draft.yaml"
    assert "quiller" not in str(hr.read_codebook(folder / "draft.yaml").factors)


def test_a_study_without_texts_is_told_so_and_can_lose_its_book(bench):
    settings = "codebook: falls\nfactors: {Late: late}"
    folder = write_study(bench.home / "ticks", {"late": [1, 0] * 15, "day": range(30)}, settings)
    page = bench.open(folder, "/codebook", run=False)
    expect(page.get_by_role("link", name="Choose the columns of text")).to_be_visible()
    press(page, "falls: Take out")
    press(page, "Take out")
    expect(page.get_by_text("no codebook yet")).to_be_visible()
    assert load_yaml(folder / "study.yaml")["codebook"] == "none"
