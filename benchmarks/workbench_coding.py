"""Time from Enter to the next report on the Code page, in Chromium, on public reports."""

import math
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from harness import print_table, shared_folder
from playwright.sync_api import sync_playwright

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import ManualCoding
from handrail.formats.decision_log import add_decisions
from handrail.workbench.coding.drawing import progress_text, report_html

STUDY = "reports: {file: reports.csv, id: id, text: narrative}\ncodebook: construction\n"
DECISIONS, PRESSES, CODERS = (0, 100_000), 60, ("coder A", "coder B")
# From the key to the frame that shows another report. The decisions are saved in between.
NEXT = """() => new Promise((done) => {
  const row = () => document.getElementById("sheet").dataset.row;
  const before = row(), start = performance.now();
  const look = () =>
    row() === before ? requestAnimationFrame(look) : done(performance.now() - start);
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  requestAnimationFrame(look);
})"""


def open_as(browser, address, name):
    page = browser.new_page()
    page.set_default_timeout(600_000)
    page.context.request.get(address, max_redirects=0)
    page.goto(re.match(r"http://[^/]+", address)[0] + "/code")
    page.wait_for_function("() => window.did_handshake && document.getElementById('sheet')")
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    page.get_by_text("You see the machine's").wait_for()
    return page


def time_in_browser(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        start = time.perf_counter()
        pages = [open_as(browser, address, CODERS[0])]
        opening = time.perf_counter() - start
        pages.append(open_as(browser, address, CODERS[1]))
        return opening, [pages[press % 2].evaluate(NEXT) for press in range(PRESSES)]


def time_code_page(folder):
    """The seconds until the page first opens, and the milliseconds of each press of Enter."""
    command = [sys.executable, "-m", "handrail", "serve", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            return time_in_browser(re.search(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()


def decide(folder, count):
    """Both coders confirm reports in the random order until the file has this many decisions."""
    coding = ManualCoding(read_study(folder))
    rows = coding.random_queue()[: math.ceil(count / len(coding.factors) / len(CODERS))]
    made = []
    for row in rows:
        votes = coding.report(row, CODERS[0]).confirming()
        made += [one for by in CODERS for one in coding.decisions(row, by, votes)]
    add_decisions(folder / "decisions.jsonl", made, folder / "lock")
    return len(made)


def time_saving(folder):
    """The CPU milliseconds to save a report and to make the next one's HTML."""
    coding = ManualCoding(read_study(folder))
    queues, times = {by: coding.random_queue(by) for by in CODERS}, []
    for press in range(PRESSES):
        report = coding.report(queues[by := CODERS[press % 2]].pop(0), by)
        start = time.process_time()
        coding.record(report, report.confirming())
        report_html(coding, coding.report(queues[by][0], by))
        progress_text(coding.work(by), len(coding.ids))
        times.append(1000 * (time.process_time() - start))
    return times


def main():
    rows = []
    for count in DECISIONS:
        with TemporaryDirectory() as name:
            folder = Path(name)
            shutil.copy(shared_folder() / "data" / "osha_construction.csv", folder / "reports.csv")
            (folder / "study.yaml").write_text(STUDY)
            made, working = decide(folder, count), time_saving(folder)
            opening, waiting = time_code_page(folder)
        figures = np.percentile([waiting, working], [50, 95], axis=1).T.round().astype(int)
        rows.append([f"{made:,}", *(f"{x} ({y})" for x, y in figures), f"{opening:.1f}"])
    print_table(
        "Enter to the next report, two coders in turn: median (95th percentile); under 100 ms",
        ["Decisions on file", "By the clock, ms", "Server's CPU, ms", "First opening s"],
        rows,
    )


if __name__ == "__main__":
    main()
