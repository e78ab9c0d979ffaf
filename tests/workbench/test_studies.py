"""The Studies, Add reports and Experts pages, in the browser."""

import pandas as pd
from playwright.sync_api import expect

from handrail.analyses.study_file import read_study
from handrail.authoring.forms import write_filled_questionnaire

STORY = "On day {} a roofer fell from a ladder that nobody had tied, and he was badly hurt."
MANY = """count => {
  const dataTransfer = new DataTransfer();
  for (let n = 0; n < count; n++)
    dataTransfer.items.add(new File([`Worker ${n} fell from a ladder.`], `many ${n}.txt`));
  document.querySelector(".bench-drop").dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def payload(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content.encode()}


def table(numbers):
    return pd.DataFrame({"id": numbers, "story": map(STORY.format, numbers)})


def drop(where, *files):
    where.locator("input[type=file]").set_input_files(list(files))


def choose(page, label, option):
    page.get_by_label(label).click()
    page.get_by_role("option", name=option, exact=True).click()


def folders(bench):
    return sorted(one.parent.name for one in bench.home.glob("*/study.yaml"))


def without_running(page):
    """The page of findings would start a run."""
    page.route("**/report", lambda route: route.fulfill(body="opened"))
    return page


def hand_made(bench, name, rest="codebook: falls"):
    (folder := bench.home / name).mkdir()
    cells = table(range(30)).assign(wet=["yes", "no"] * 15, dark=["yes", "no", "no"] * 10)
    cells.to_csv(folder / "reports.csv", index=False)
    reports = "reports: {file: reports.csv, id: id, text: story}"
    quick = "resamples: 20\noutputs: {word: false, excel: false, figures: []}"
    (folder / "study.yaml").write_text(f"{reports}\n{quick}\n{rest}\n")
    return folder


def test_dropped_files_add_up_and_outlast_a_switch_of_language(bench, visit):
    page = visit(bench.server, "/start")
    listed = page.locator("#dropped")
    drop(page, *(payload(f"{n}.md", STORY.format(n)) for n in range(3)))
    expect(listed).to_contain_text("Files: 3")
    drop(page, payload("2.md", STORY.format(8)), payload("9.md", STORY.format(9)))
    expect(listed).to_contain_text("2-2.md")
    choose(page, "Kind of accidents", "Falls from height")
    expect(page.locator("#guesses")).to_contain_text("Codebook: falls")
    page.get_by_role("button", name="Remove “0.md”").click()
    expect(listed).to_contain_text("Files: 4")
    expect(visit(bench.server, "/start", person="second").locator("#dropped")).to_be_hidden()

    page.get_by_role("button", name="中文").click()
    expect(listed).to_contain_text("共 4 个文件")
    expect(page.locator("#new-study")).to_contain_text("高处坠落")
    page.evaluate(MANY, 1001)
    expect(listed).to_contain_text("共 1,005 个文件")
    page.get_by_label("新文件夹名称").fill("文档")
    without_running(page).get_by_role("button", name="创建并运行").dblclick()
    page.wait_for_url("**/report")
    assert folders(bench) == ["文档"]
    assert len(list(bench.home.glob("文档/documents/*"))) == 1005
    settings = read_study(bench.home / "文档").content
    assert (settings.codebook, settings.language) == (("events", "falls"), "zh")


def test_an_example_is_copied_once_however_it_is_pressed(bench, visit):
    page = without_running(visit(bench.server, "/start"))
    button = page.get_by_role("button", name="Mine roof accidents")
    button.evaluate("button => { button.click(); button.click(); }")
    page.wait_for_url("**/report")
    assert folders(bench) == ["handrail-demo-roof"]


def test_a_study_made_from_a_chosen_sheet_takes_the_place_of_a_run(
    bench, visit, tiny_study, tmp_path
):
    with pd.ExcelWriter(book := tmp_path / "log.xlsx") as writer:
        table(range(40)).to_excel(writer, sheet_name="all", index=False)
        few = table(range(50, 55)).set_axis(["no", "经过"], axis=1)
        few.to_excel(writer, sheet_name="few", index=False)
    page = without_running(visit(bench.server, "/start"))
    drop(page, book)
    choose(page, "Sheet", "few")
    expect(page.get_by_role("region", name="First rows")).to_contain_text("On day 50")

    file = tiny_study().rename(bench.home / "slow") / "study.yaml"
    file.write_text(file.read_text("utf-8").replace("resamples: 20", "resamples: 10000"), "utf-8")
    other = bench.open(file.parent, "/report")
    expect(other.get_by_role("button", name="Cancel")).to_be_visible()
    other.close()
    expect(page.locator("#opened")).to_have_text("slow")
    page.get_by_role("button", name="Create and run").click()
    page.wait_for_url("**/report")
    page.goto(f"{bench.server.base}/start")
    expect(page.locator("#opened")).to_have_text("log")
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_visible()
    assert folders(bench) == ["log", "slow"]
    assert read_study(bench.home / "log").content.reports.sheet == "few"


def test_the_open_study_is_renamed_copied_archived_and_brought_back(bench):
    page = bench.open(hand_made(bench, "first"), "/start", run=False)

    def name_it(action, name):
        page.get_by_role("button", name=action).click()
        page.get_by_label("New name").fill(name)
        page.keyboard.press("Enter")

    name_it("Copy “first”", "FIRST")
    expect(page.locator("#notice")).to_contain_text("“first” exists already")
    page.get_by_label("New name").fill("second")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Archive “second”").click()
    expect(page.locator("#studies")).not_to_contain_text("second")
    page.get_by_text("Archived: 1").click()
    page.get_by_role("button", name="Bring back “second”").click()
    expect(page.locator("#studies")).to_contain_text("second")
    name_it("Rename “first”", "屋面")
    expect(page.locator("#opened")).to_have_text("屋面")
    assert folders(bench) == ["second", "屋面"]
    assert not (bench.home / "first").exists()


def test_reports_are_added_after_a_look_and_taken_back(bench):
    page = bench.open(folder := hand_made(bench, "growing"), "/reports", run=False)
    before = (folder / "study.yaml").read_bytes()
    drop(page, payload("2025.csv", table(range(25, 40)).to_csv(index=False, header=["id", "tale"])))
    choose(page, "story", "tale")
    expect(page.get_by_text("Read 15: 10 new, 5 in the study already")).to_be_visible()
    expect(page.locator("#effects")).to_contain_text("30 reports now, and would use 40")
    page.get_by_role("button", name="Add to the study").dblclick()
    expect(page.locator("#present")).to_contain_text("added/2025.csv")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#present")).not_to_contain_text("2025")
    assert (folder / "study.yaml").read_bytes() == before


def test_a_study_gets_its_experts_from_nothing(bench, tmp_path):
    folder = hand_made(
        bench, "asked", "factors: {Wet: wet, Dark: dark}\nexperts: {candidates: [Wet -> Dark]}"
    )
    page = bench.open(folder, "/experts", run=False)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the form").click()
    download.value.save_as(blank := tmp_path / "blank.xlsx")
    for who, rating in {"A": 9, "B": 8}.items():
        ratings = {("Wet", "Dark"): rating, ("Dark", "Wet"): "often"}
        write_filled_questionnaire(tmp_path / f"{who}.xlsx", ratings, respondent=f"expert {who}")
    page.get_by_label("Name of the group").fill("site crews")
    drop(page.locator("#new-panel"), blank, tmp_path / "A.xlsx", tmp_path / "B.xlsx")
    group = page.get_by_role("group", name="site crews")
    expect(group).to_contain_text("“often”")
    expect(page.locator("#refused")).to_contain_text("blank.xlsx")
    group.get_by_label("Invited").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("Invited: 4")
    group.get_by_role("button", name="Remove the answer of “expert B”").click()
    expect(group).to_contain_text("Who answered: 1")
    (named,) = read_study(folder).content.experts.groups.values()
    assert (named.invited, [one.name for one in (folder / named.file).iterdir()]) == (4, ["A.xlsx"])
