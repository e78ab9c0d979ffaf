"""Time from Enter to the next report on the Code page, in Chromium, on public reports."""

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

STUDY = "reports: {file: reports.csv, id: id, text: narrative}\ncodebook: construction\n"
CHECKED_BEFORE, PRESSES = 300, 40
# From the key to the frame that shows another report. The decisions are saved in between.
NEXT = """() => new Promise((done) => {
  const row = () => document.getElementById("sheet").dataset.row;
  const before = row(), start = performance.now();
  const look = () =>
    row() === before ? requestAnimationFrame(look) : done(performance.now() - start);
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  requestAnimationFrame(look);
})"""


def time_in_browser(address):
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.set_default_timeout(300_000)
        page.context.request.get(address, max_redirects=0)
        start = time.perf_counter()
        page.goto(re.match(r"http://[^/]+", address)[0] + "/code")
        page.wait_for_function("() => window.did_handshake && document.getElementById('sheet')")
        opening = time.perf_counter() - start
        page.get_by_label("Your name").fill("benchmark")
        return opening, [page.evaluate(NEXT) for _ in range(PRESSES)]


def time_code_page(folder):
    """The seconds until the page first opens, and the milliseconds of each press of Enter."""
    command = [sys.executable, "-m", "handrail", "serve", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            return time_in_browser(re.search(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(shared_folder() / "data" / "osha_construction.csv", folder / "reports.csv")
        (folder / "study.yaml").write_text(STUDY)
        coding = ManualCoding(read_study(folder))
        for row in coding.random_queue()[:CHECKED_BEFORE]:
            sheet = coding.report(row, "benchmark")
            coding.record(sheet, sheet.confirming())
        opening, times = time_code_page(folder)
    figures = [round(one) for one in np.percentile(times, [50, 95])]
    print_table(
        "The next report, by the clock (must be under 150 ms)",
        ["Reports", "Checked before", "Median ms", "95th percentile ms", "First opening s"],
        [(len(coding.ids), CHECKED_BEFORE, *figures, f"{opening:.1f}")],
    )


if __name__ == "__main__":
    main()
