"""Every page, in Chinese and in a narrow window."""

import re
from pathlib import Path

from playwright.sync_api import expect

from handrail.workbench.pages import PAGES

PAGE_FAULTS = Path(__file__).with_name("page_faults.js").read_text("utf-8")
ENGLISH = re.compile(r"[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}|\bfatal\b")


def test_each_page_fits_has_contrast_names_its_controls_and_speaks_chinese(bench):
    folder = bench.home / "研究"
    folder.mkdir()
    texts = ["工人未系安全带，从脚手架坠落。", "临边无防护栏杆，未进行安全教育培训，工人坠落。"]
    rows = [f"{at},{texts[at % 2]}第{at}号。,{'轻伤' if at % 3 else '死亡'}" for at in range(40)]
    (folder / "报告.csv").write_text("\n".join(["编号,经过,后果", *rows]), "utf-8")
    (folder / "study.yaml").write_text(
        "language: zh\nreports: {file: 报告.csv, id: 编号, text: 经过}\ncodebook: falls\n"
        "design: severity\noutcome: {name: fatal, column: 后果, is: 死亡}\n"
        "resamples: 20\nvalidation: none\n"
        "outputs: {word: false, excel: false, figures: []}\n",
        "utf-8",
    )
    page = bench.open(folder, "/report", locale="zh-CN", width=800)
    expect(page.locator("#findings")).to_be_visible()
    faults = {}
    for one in PAGES:
        page.goto(bench.server.base + one.route)
        expect(page.locator("main .q-spinner:visible")).to_have_count(0)
        expect(page.get_by_role("button", name="运行", exact=True)).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("alert")).to_have_count(0)
        found = page.evaluate(PAGE_FAULTS)["faults"]
        if found := found + ENGLISH.findall(page.locator("body").inner_text()):
            faults[one.route] = found
    assert faults == {}

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#page")).to_be_focused()
