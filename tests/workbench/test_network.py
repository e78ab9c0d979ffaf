"""The Network page in a real browser, against the Python API."""

import pytest
from playwright.sync_api import expect

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.study.storage.last_run import last_run

MARKUP = '<img src=x onerror="window.hit=1"></script>'


def state(page, node, at):
    return (
        page.locator(".beliefs")
        .get_by_role("group", name=node, exact=True)
        .locator("button")
        .nth(at)
    )


def assert_bars(page, net, **asked):
    def flat(answer):
        return [100 * p for one in answer.values() for p in one.values()]

    now, prior = flat(hr.posterior(net, **asked)), flat(hr.posterior(net))
    shares = [float(text.strip("<>%")) for text in page.locator(".share").all_text_contents()]
    moves = [
        float(one.replace("−", "-") or 0) for one in page.locator(".change").all_text_contents()
    ]
    assert shares == pytest.approx(now, abs=0.1)
    assert moves == pytest.approx([a - b for a, b in zip(now, prior, strict=True)], abs=0.051)


def test_evidence_interventions_and_a_table_edit_in_a_model_file(bench):
    states, file = ("yes", "no"), bench.home / "site.xdsl"
    nodes = [
        hr.Node("rain", states, [0.3, 0.7], title=MARKUP),
        hr.Node("wet", states, [[1, 0], [0.2, 0.8]], ["rain"]),
        hr.Node("slip", states, [[0.4, 0.6], [0.05, 0.95]], ["wet"]),
    ]
    net = hr.Network(nodes, "site", findings={"slip": "yes"})
    hr.write_network(net, file)
    page = bench.open(file, "/network")
    expect(state(page, "slip", 0)).to_have_attribute("aria-pressed", "true")
    assert_bars(page, net, evidence={"slip": "yes"})

    state(page, "wet", 1).click()
    expect(state(page, "wet", 1)).to_have_attribute("aria-pressed", "true")
    state(page, MARKUP, 0).click()
    expect(page.get_by_text("is impossible")).to_be_visible()
    assert_bars(page, net, evidence={"slip": "yes", "wet": "no"})

    state(page, "wet", 1).focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("i")
    expect(page.locator("[data-kind=done]")).to_have_count(1)
    expect(page.get_by_text("is impossible")).to_be_hidden()
    assert_bars(page, net, evidence={"slip": "yes"}, do={"wet": "yes"})

    page.get_by_role("button", name="Clear evidence").click()
    page.locator(".head").first.click()
    expect(page.locator("#details")).to_contain_text(f"{MARKUP} → wet")
    page.locator("#details").get_by_role("button", name="yes").click()
    expect(page.locator("[data-shade='4']")).to_have_attribute("aria-label", MARKUP)
    page.get_by_role("button", name="Probability table").click()
    page.get_by_role("textbox", name="yes").fill("0.6")
    page.get_by_role("textbox", name="no").fill("0.4")
    page.mouse.click(5, 400)
    expect(page.get_by_role("textbox", name="yes")).to_have_value("0.6")
    assert page.locator("img").count() == 0
    assert page.evaluate("window.hit") is None
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".share")).to_have_count(6)
    saved = hr.read_network(file)
    assert saved.table("rain").tolist() == [0.6, 0.4]
    assert_bars(page, saved, evidence={"slip": "yes"})

    before = page.locator(".head").last.bounding_box()
    page.locator(".head").last.drag_to(
        page.locator(".beliefs"), target_position={"x": 150, "y": 99}
    )
    assert page.locator(".head").last.bounding_box()["x"] < before["x"] - 100

    page.get_by_role("button", name="Probability table").click()
    page.get_by_role("button", name="Save as a copy").click()
    expect(page.locator("#opened")).to_have_text("site-2.xdsl")


def test_an_arc_edit_is_refused_once_or_saved_and_a_second_tab_is_told(bench, tiny_study, visit):
    folder = tiny_study(reports=200)
    file = folder / "study.yaml"
    file.write_text(before := file.read_text("utf-8") + "validation: none\n", "utf-8")
    page = bench.open(folder, "/network")
    expect(page.locator("#meaning")).to_contain_text("These are not risks.")
    expect(page.locator(".share").first).to_be_visible()
    page.wait_for_function("() => window.did_handshake")
    net = last_run(file, read_study(file)).results.network
    assert_bars(page, net)
    parent, notice = net.parents("fatal")[0], page.locator("#notice")

    page.get_by_label("Add an arc with").fill(parent)
    page.get_by_role("option", name=parent).click()
    page.get_by_role("button", name="Add as an effect").click()
    expect(notice.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(1)
    expect(page.get_by_text("Saved")).to_have_count(0)
    assert file.read_text("utf-8") == before

    second = visit(bench.server, "/network")
    arc = f"{parent} → fatal"
    second.locator(".arc", has_text=arc).wait_for()
    # The end of a run would refresh the second tab, so it is made to miss that.
    second.route("**/network*", lambda route: route.fulfill(status=204))
    page.locator(".arc", has_text=arc).get_by_role("button", name="Remove").click()
    expect(notice).to_contain_text(f"Saved: Forbid {arc}")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".arc", has_text=arc)).to_contain_text("You forbid it.")
    after = file.read_text("utf-8")
    second.locator(".arc", has_text=arc).get_by_role("button", name="Require").click()
    expect(second.get_by_text("was changed in another tab")).to_be_visible()
    assert file.read_text("utf-8") == after
    assert all(line in after for line in before.splitlines() if line.strip().startswith("#"))


def test_a_wide_network_opens_readable_in_a_narrow_window(bench):
    causes = [hr.Node(f"cause {at}", ("yes", "no"), [0.3, 0.7]) for at in range(31)]
    hr.write_network(hr.Network(causes, "wide"), bench.home / "wide.bif")
    page = bench.open(bench.home / "wide.bif", "/network", width=800)
    figure = page.locator(".share").first
    expect(figure).to_be_in_viewport()
    # A row of 18 px holds figures of 12 px.
    assert figure.bounding_box()["height"] * 12 / 18 >= 11
    page.get_by_role("button", name="Show all").click()
    expect(page.locator(".share").last).to_be_in_viewport()
