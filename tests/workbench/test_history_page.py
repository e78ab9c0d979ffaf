"""Changes are listed and undone in the browser, and a broken study is rescued there."""

from playwright.sync_api import expect
from studies import write_study, yes_no

from handrail.authoring.changes.applying import apply_change

COLUMNS = {"rush": yes_no(n % 2 for n in range(30))}
STUDY = "factors: {rush: rush}\noutputs: {word: false, excel: false, figures: []}\n"


def test_the_history_page_undoes_any_change_and_rescues_bad_yaml(bench):
    file = write_study(bench.home / "slips", COLUMNS, STUDY) / "study.yaml"
    apply_change(file, "<b>Seed</b>", lambda change: change.settings.update(seed=1), by="coder A")
    apply_change(file, "Title", lambda change: change.settings.update(title="Slips"))
    page = bench.open(file.parent, "/history")
    expect(page.get_by_role("row").last).to_contain_text("coder A<b>Seed</b>")
    page.get_by_role("button", name="Undo: <b>Seed</b>").dblclick()
    expect(page.locator("#notice")).to_contain_text("Undone: <b>Seed</b>")
    assert file.read_text().endswith("[]}\ntitle: Slips\n")
    page.get_by_role("button", name="Undo: Undone: <b>Seed</b>").click()
    expect(page.locator("#notice")).to_contain_text("Done again")

    sound = file.read_text()
    file.write_text("reports: [")
    page.reload()
    page.get_by_role("button", name="Go back to the last version that ran").click()
    expect(page.locator("#notice")).to_contain_text("Saved")
    expect(page.get_by_text("The study does not run as it is")).to_be_hidden()
    assert file.read_text() == sound
