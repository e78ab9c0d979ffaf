"""The Study page in Chromium, on a table of 30 rows."""

import os
import re

import pandas as pd
import pytest
from nicegui import Client, ui
from playwright.sync_api import expect

from handrail.analyses.study_file import read_study
from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.schema import every_setting
from handrail.workbench.notice import Notice
from handrail.workbench.study.form import Form
from handrail.workbench.study.sections import sections, values_of

TABLE = pd.DataFrame(
    {
        "harm": ["fatal", "minor", "<b>cut</b>"] * 10,
        "site": ["north"] * 24 + ["south"] * 6,
        "wet": ["yes", "no"] * 15,
        "dark": ["1", "2", "2", "2", "1"] * 6,
        "age": range(20, 50),
    }
)
PLAIN = "reports: a.csv\ncodebook: none\nfactors: {Wet: wet, Old: {column: age, at_least: 35}}\n"


@pytest.fixture
def study(bench):
    def make(text=PLAIN, route="/study", **options):
        (folder := bench.home / os.urandom(3).hex()).mkdir()
        TABLE.to_csv(folder / "a.csv", index=False)
        (file := folder / "study.yaml").write_text(text, "utf-8")
        return bench.open(folder, route, **options), file

    return make


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def pick(page, label, *options):
    expect(page.locator("#settings")).to_have_attribute("aria-busy", "false")
    page.locator(".q-select").filter(has_text=label).last.locator(
        ".q-select__dropdown-icon"
    ).click()
    for option in options:
        page.get_by_role("option", name=option, exact=True).click()
        if options[1:]:
            expect(page.locator(".q-chip").filter(has_text=option)).to_be_visible()
    page.get_by_role("heading", level=1).click()
    expect(page.locator(".q-menu")).to_have_count(0)


def save(page, said="Saved"):
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text(said)


def test_every_setting_gets_a_labelled_control(tmp_path, monkeypatch):
    """Each is looked for, with its blocks switched on and a row in its lists."""
    monkeypatch.setattr(Form, "_refresh_soon", lambda form: None)
    (file := tmp_path / "study.yaml").write_text("reports: a.csv\n")
    for line in every_setting():
        value = root = (draft := Draft(file)).root
        for setting in line:
            while value.setting.item:
                value.on, value = True, value.add()
            value.on, value = True, value[setting.key]
        section = next(x for x in sections() if value.line[-2] in values_of(x, root, value))
        with Client(ui.page("")) as client:
            form = Form(draft, {}, Notice())
            form.marked = value
            section.draw(form, [value.line[-2]] if line[1:] else values_of(section, root, value))
            parts = list(form.drawn[value].descendants())
        words = {x.props.get(key) for x in parts for key in ("label", "aria-label")}
        words |= {getattr(x, "text", "") for x in parts}
        assert len(line) == 1 or line[-1].label in words, value.path
        assert line[-1].key == "is" or any(hasattr(x, "enabled") for x in parts), value.path
        client.delete()


def test_a_study_is_set_up_from_its_file_alone(study):
    page, file = study("# Ours\nreports: a.csv\ncodebook: none\n", "/study?setting=reports")
    expect(page.locator("#kept")).to_contain_text("30 of 30 reports kept")
    expect(page.locator("#first-rows")).to_contain_text("<b>cut</b>")
    press(page, "Add to Filters")
    pick(page, "Column of the reports", "site")
    page.get_by_role("checkbox", name="north (24)").click()
    expect(page.locator("#kept")).to_contain_text("24 of 30 reports kept")

    press(page, "Outcome and design")
    page.get_by_role("radio", name="some worse than others").click()
    save(page, "Outcome › Column of the outcome: This is still empty")
    pick(page, "Column of the outcome", "harm")
    page.get_by_role("checkbox", name="fatal (8)").click()
    expect(page.locator("#outcome-counts .study-count")).to_have_text(["yes8", "no16"])

    press(page, "Factors from columns")
    expect(page.get_by_label("Columns to add")).to_be_visible()
    pick(page, "Columns to add", "wet", "dark")
    page.get_by_role("button", name="Add as factors").dblclick()
    expect(page.locator(".study-count")).to_have_text(["yes12", "no12", "19", "215"])
    save(page)
    assert file.read_text() == (
        "# Ours\nreports:\n  file: a.csv\n  where: {site: north}\ncodebook: none\n"
        "design: severity\nfactors:\n  wet: wet\n  dark: dark\n"
        "outcome:\n  column: harm\n  is: fatal\n"
    )
    page.get_by_label("Factor name").first.fill("Rain")
    save(page, "Saved: Changed the settings: Factors from columns")
    press(page, "Undo")
    expect(page.get_by_label("Factor name").first).to_have_value("wet")
    expect(page.locator("#unsaved")).to_be_empty()


def test_a_wrong_number_is_refused_and_all_typing_stays(study):
    page, file = study(route="/study?setting=masking")
    page.get_by_role("radio", name="Choose what to hide").click()
    page.get_by_label("Names to hide").fill("North Works")  # with no Enter
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").press("Enter")
    chooser.value.set_files(
        {"name": "名单.txt", "mimeType": "text/plain", "buffer": b"South Works"}
    )
    expect(page.get_by_label("File of names")).to_have_value("名单.txt")
    page.get_by_label("Find a setting").fill("least support")
    page.get_by_text("Patterns › Least support").click()
    expect(support := page.get_by_label("Least support")).to_be_focused()
    support.fill("150")
    press(page, "Other settings")
    save(page, "Patterns › Least support: 150% is out of range")
    page.locator("#notice").get_by_role("link", name="Go to the setting").click()
    expect(page.locator(".study-at-fault input")).to_have_value("150")
    assert (file.read_text(), file.with_name("名单.txt").exists()) == (PLAIN, False)

    file.write_text(PLAIN + "seed: 7\n")  # as from another tab
    support.fill("15")
    expect(page.locator("#notice")).to_be_empty()
    save(page)
    settings = read_study(file).content
    assert (settings.patterns.support, settings.seed) == (0.15, 7)
    assert (settings.masking.names, settings.masking.names_file) == (("North Works",), "名单.txt")
    assert file.with_name("名单.txt").read_text() == "South Works"


def test_a_broken_study_opens_at_its_fault_and_is_mended(study):
    page, file = study(PLAIN.replace("wet,", "rain,") + "resampels: 50\n", width=800)
    expect(page.locator(".study-at-fault")).to_contain_text("handrail has no setting “resampels”")
    pick(page, "It should be", "Resamples")
    expect(page.get_by_label("Resamples")).to_have_value("50")
    save(page, "still has a fault")
    expect(fault := page.locator(".bench-fault")).to_contain_text("columns › Wet: There is no")
    fault.get_by_role("link", name="Go to the setting").click()
    expect(page.locator(".study-at-fault").get_by_label("Factor name")).to_have_value("Wet")
    assert not re.search(r"study\.yaml|line \d", fault.inner_text())
    pick(page, "Column", "wet")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    save(page)
    assert file.read_text() == PLAIN + "resamples: 50\n"


def test_a_file_that_is_no_yaml_is_mended_in_the_page(study):
    page, _ = study("reports: [a.csv\n", locale="zh-CN")
    page.get_by_label("设置的原文").fill(PLAIN)
    press(page, "保存")
    expect(page.locator("#kept")).to_contain_text("共 30 份报告，保留 30 份")


def test_removing_a_factor_says_what_else_goes(study):
    page, file = study(PLAIN + "diagnosis: [Wet, Old]\n", "/study?setting=factors")
    page.get_by_label("Factor name").last.fill("Over 35")
    page.get_by_role("button", name="Remove").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Reason backward from")
    press(page.get_by_role("dialog"), "Remove")
    expect(page.get_by_label("Factor name")).to_have_count(1)
    save(page)
    assert read_study(file).content.diagnosis == ("Over 35",)
    expect(page.locator("#unsaved")).to_be_empty()
