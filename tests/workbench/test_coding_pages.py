"""The Code and Team pages in a real browser."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from teams import BOOK, OIL, TEXTS, check, opened, team_study

from handrail.formats.decision_log import read_decisions

HOSTILE = '😀 <img src=x onerror="document.title=1"> <b>bold</b> &amp; a bucket. No mud. He fell.'
CHINESE = "😀 工人在雨后上班，脚手板上有积水，他滑倒了。"
COMPOSING = """options => document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { bubbles: true, ...options }))"""


@pytest.fixture
def folder(bench, request):
    return team_study(bench.home / request.node.name[-24:], [*TEXTS[:28], HOSTILE, CHINESE])


def sign(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#blind")).to_contain_text("You see")
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def reloaded(page):
    page.reload()
    page.wait_for_function("() => window.did_handshake")
    return page


def checked(page, count):
    expect(page.locator("#progress")).to_have_text(f"{count} of 30 checked")


def search(page, id):
    page.keyboard.press("/")
    page.locator(".code-search input").fill(id)
    page.keyboard.press("Enter")
    expect(page.locator("#report")).to_have_text(f"Report {id}")


def yeses(folder):
    return [one for one in read_decisions(folder / "decisions.jsonl") if one.present]


def test_two_browsers_keep_their_names_work_blind_and_settle_a_dispute(bench, folder, visit):
    first = sign(bench.open(folder, "/code"), "coder A")
    second = sign(visit(bench.server, "/code", person="second", width=800), "编码员 <b>乙")
    report, untouched = second.locator("#report").inner_text(), second.inner_html("#sheet")
    mud = reloaded(first).locator(".code", has_text="Mud")
    expect(first.locator("#report")).to_have_text(report)
    answer = "no" if "present" in mud.get_attribute("class") else "yes"
    mud.get_by_role("button", name=answer, exact=True).click()
    expect(first.locator("#saved")).to_contain_text("Saved")
    first.keyboard.press("Enter")
    checked(first, 1)
    assert {one.by for one in read_decisions(folder / "decisions.jsonl")} == {"coder A"}

    checked(reloaded(second), 0)
    assert second.inner_html("#sheet") == untouched
    assert "coder A" not in second.content()
    assert second.evaluate("document.documentElement.scrollWidth") == 800
    for queue, count in (("Checked by nobody", 29), ("Random check", 30)):
        second.get_by_role("button", name=queue).click()
        expect(second.locator("#where")).to_have_text(f"{queue} 1 / {count}")
    second.keyboard.press("Enter")
    checked(second, 1)
    second.get_by_role("checkbox").click()
    second.wait_for_function("() => document.cookie.includes('handrail-unaided=1')")
    expect(reloaded(second).locator("#blind")).to_have_text("You see only your own answers.")
    expect(second.locator("mark, .present")).to_have_count(0)

    first.get_by_role("link", name="Team").click()
    expect(first.locator("#coders")).to_contain_text("编码员 <b>乙")
    expect(first.locator("#agreement")).to_contain_text("Too few reports to judge")
    expect(first.get_by_text("Checked so far: 1.")).to_be_visible()
    agreement = first.inner_html("#agreement")
    first.get_by_text("Settle 1 dispute").click()
    expect(first.locator(".answer", has_text="coder A").get_by_role("button")).to_contain_text(
        answer
    )
    first.wait_for_function("() => window.did_handshake")
    first.keyboard.press(answer[0])
    expect(first.locator("#report")).to_have_text("No more disputes in this list.")
    first.keyboard.press("u")
    first.locator(".answer", has_text="coder A").get_by_role("button").dblclick()
    expect(first.locator("#saved")).to_contain_text("Saved")
    first.get_by_text("Back to Team").click()
    expect(first.get_by_text("Every dispute is settled.")).to_be_visible()
    assert first.inner_html("#agreement") == agreement
    row = int(report.removeprefix("Report r"))
    assert (row in opened(folder).with_any(["Mud"])) == (answer == "yes")


def test_enter_confirms_after_any_click_and_one_gesture_signs_one_report(bench, folder):
    page = bench.open(folder, "/code")
    confirm = page.get_by_role("button", name="Confirm all and go on")
    confirm.click()
    expect(page.locator("#notice")).to_contain_text("Type your name")
    sign(page, "coder A")
    confirm.dblclick(delay=80)
    checked(page, 1)
    expect(page.locator("#notice")).to_be_empty()

    page.get_by_role("button", name="Undo").click()
    checked(page, 0)
    page.keyboard.press("Enter")
    checked(page, 1)
    page.get_by_role("button", name="Next report").click()
    expect(page.locator("#notice")).to_contain_text("skips no report")
    page.keyboard.press("Enter")
    checked(page, 2)
    page.get_by_role("button", name="Random check").click()
    expect(page.locator("#where")).to_have_text("Random check 1 / 28")
    page.keyboard.down("Enter")
    checked(page, 3)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    for options in ({"isComposing": True}, {"keyCode": 229}):
        page.evaluate(COMPOSING, {"key": "Enter", **options})
        page.evaluate(COMPOSING, {"key": "n", **options})

    # Whoever tabs to a button presses it, and an undo reaches back past a reload.
    checked(reloaded(page), 3)
    page.get_by_label("Your name").focus()
    press(page, "Tab", "Enter")
    checked(page, 2)
    assert len(read_decisions(folder / "decisions.jsonl")) == 2 * 4


def test_selected_words_go_to_the_chosen_factor_and_a_quote_can_be_removed(bench, folder):
    page = sign(bench.open(folder, "/code?report=r0"), "coder A")
    page.locator(".code .name", has_text="Mud").click()
    page.locator("mark", has_text="frost").dblclick()
    address = page.get_by_role("link", name="Make a factor or cue").get_attribute("href")
    assert parse_qs(urlsplit(address).query) == {"words": ["frost"], "report": ["r0"]}
    page.keyboard.press("y")
    expect(page.locator(".code.chosen .quotes")).to_contain_text("frost")
    assert [(one.factor, one.quote) for one in yeses(folder)] == [("Mud", "frost")]
    page.keyboard.press("k")
    page.get_by_role("button", name="Remove the quote “ice”").dblclick(delay=80)
    expect(page.locator("mark")).to_have_text(["fell", "frost"])
    press(page, "x")
    expect(page.locator(".code.chosen.present .quotes")).to_have_count(0)

    search(page, "r29")
    press(page, "j", "s", "ArrowDown", "ArrowDown", "ArrowRight", *["ArrowRight"] * 5)
    press(page, "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft", "Enter")
    expect(page.locator("mark")).to_have_text("积水")
    (span,) = yeses(folder)[-1].spans
    assert (yeses(folder)[-1].factor, CHINESE[span.start : span.end]) == ("Ice", "积水")

    search(page, "r28")
    expect(page.locator("#text")).to_have_text(HOSTILE)
    expect(page.locator("#text img, #text b")).to_have_count(0)
    expect(page.locator("mark.denied")).to_contain_text("mud")
    event = page.locator(".code.chosen.choice .name")
    press(page, "Space", "ArrowDown", "Escape")
    expect(page.locator(".pointed")).to_have_count(0)
    press(page, "s", "ArrowLeft", "Space", "ArrowDown", "Enter")
    expect(event).to_have_text("Event: Blow")
    assert yeses(folder)[-1].quote == "He"
    page.keyboard.press("u")
    expect(event).to_have_text("Event: Fall")


def test_an_added_factor_is_asked_alone_and_the_team_page_measures_it(bench, folder):
    coding = opened(folder)
    for row in coding.random_queue()[:20]:
        check(coding, row, "coder A", Mud=row % 3 > 0)
    (folder / "book.yaml").write_text(BOOK + OIL, "utf-8")
    page = sign(bench.open(folder, "/code"), "coder A")
    expect(page.locator("#progress")).to_have_text("20 checked, 1 factor to add")
    expect(page.locator(".code .name")).to_have_text(["Oil"])
    page.keyboard.press("Enter")
    expect(page.locator("#saved")).to_contain_text("Saved")
    assert [one.factor for one in read_decisions(folder / "decisions.jsonl")[20 * 4 :]] == ["Oil"]

    page.goto(f"{bench.server.base}/code?factor=event")
    expect(page.locator("#where")).to_have_text("event 1 / 20")
    page.goto(f"{bench.server.base}/team")
    rows = coding.checked()
    found, true = sum(x % 3 == 1 and x != 28 for x in rows), sum(x % 3 > 0 for x in rows)
    mud = page.locator("#accuracy tr", has_text="Mud")
    expect(mud).to_contain_text(f"({found}/{true})")
    expect(mud).to_contain_text("out of reach")
    expect(page.locator("#accuracy tr", has_text="Oil")).to_contain_text("needs 20 checks")
