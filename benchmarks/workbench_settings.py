"""The server's CPU time to open the Study page with its previews, on public reports. Linux only."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import print_table, shared_folder
from playwright.sync_api import sync_playwright

STUDY = """reports: {file: reports.csv, id: id, text: narrative, date: date}
codebook: [events, construction]
design: severity
outcome: {name: fatal, column: title, has: [killed, dies]}
"""
OPENINGS = 6


def cpu_of(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def openings(server):
    address = re.search(r"(http://[^/]+)\S+", server.stdout.readline())
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        page.context.request.get(address[0], max_redirects=0)
        for _ in range(OPENINGS):
            start = cpu_of(server)
            page.goto(address[1] + "/study")
            page.locator("#settings[aria-busy=false] #first-rows table").wait_for()
            yield page.locator("#kept > *").first.inner_text(), cpu_of(server) - start


def main():
    with TemporaryDirectory() as folder:
        shutil.copy(shared_folder() / "data" / "osha_construction.csv", Path(folder, "reports.csv"))
        Path(folder, "study.yaml").write_text(STUDY)
        command = [sys.executable, "-m", "handrail", "serve", folder, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                (kept, first), *later = openings(server)
            finally:
                server.terminate()
    print_table(
        "Opening the Study page, in CPU seconds (later openings must be under 1)",
        ["Preview", "First opening", "Median of later ones"],
        [(kept, f"{first:.2f}", f"{median(seconds for _, seconds in later):.2f}")],
    )


if __name__ == "__main__":
    main()
