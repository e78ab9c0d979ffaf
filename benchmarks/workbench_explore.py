"""Wall time in Chromium from a click on the Explore page to the frame that shows its answer."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from harness import print_table, shared_folder
from playwright.sync_api import sync_playwright

GOAL, REPEATS = 200, 8
STUDY = """
reports: {{file: {file}, id: id, text: narrative, date: date}}
codebook: [events, falls]
design: severity
outcome: {{name: fatal, column: title, has: [killed, dies, died, kills, death, electrocuted]}}
resamples: 20
outputs: {{word: false, excel: false, figures: []}}
"""
WORDS = ["ladder", "the", "harness", "trench", "crane", "forklift", "employee", "roof", "fell"]
# With `whole`, it also waits for the part that the page draws later.
CLICK = """([selector, place, whole]) => new Promise((resolve) => {
  const view = document.getElementById("view");
  const start = performance.now();
  new MutationObserver((_, observer) => {
    if (whole && !view.querySelector("#alike, #verdict")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }).observe(view, { childList: true, subtree: true });
  document.querySelectorAll(selector)[place].click();
})"""


def timed(server, action):
    """The action's own milliseconds, and those of the server's and the browser's CPU meanwhile."""
    browser = [x for x in psutil.Process().children(recursive=True) if "chrom" in x.name()]

    def used():
        return [1000 * sum(sum(x.cpu_times()[:2]) for x in own) for own in ([server], browser)]

    before, wall = used(), action()
    return wall, *(now - then for now, then in zip(used(), before, strict=True))


def rows(page, server, base):
    def load(route):
        start = time.perf_counter()
        page.goto(base + route)
        page.wait_for_function("() => window.did_handshake && document.querySelector('#count')")
        return 1000 * (time.perf_counter() - start)

    def click(selector, place=0, whole=False):
        return timed(server, lambda: page.evaluate(CLICK, [selector, place, whole]))

    def search(word):
        page.fill("[name=typed]", word)
        return click("#filters button")

    def once(name, times):
        return name, f"{times[0]:,.0f}", "", *(f"{one:,.0f}" for one in times[1:]), ""

    def often(name, action, undo=None, goal=GOAL):
        times = []
        for at in range(REPEATS):
            times.append(action(at))
            if undo:
                click(undo)
        wall, *cpu = zip(*times, strict=True)
        figures = statistics.median(wall), max(wall), *map(statistics.median, cpu)
        return name, *(f"{one:,.0f}" for one in figures), goal

    chip, back = "a.chip", "#view .line > a.button:last-child"
    yield once("Open the page, the first time", timed(server, lambda: load("/explore")))
    yield often("Narrow by a bar", lambda at: click("a.bar", 3 * at), chip)
    yield often("Turn a page", lambda at: click("#view nav a.button", min(at, 1)))
    yield once("Search for a word, the first time", search(WORDS[0]))
    click(chip)
    yield often("Search for a word", lambda at: search(WORDS[at + 1]), chip)
    yield once("A report with its like, the first time", click(".entries li > a", whole=True))
    yield often("A report with its chain and its like", lambda at: click("#next", whole=True))
    click(back)
    click("a.bar", 3)
    compare = "a[href*='view=compare']"
    yield often("Compare, with all tests", lambda at: click(compare, whole=True), back, goal="")
    linked = "/explore?factor=fatal"
    yield often("Open a link from another page", lambda at: timed(server, lambda: load(linked)))


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        reports = json.dumps(str(shared_folder() / "data" / "osha_construction.csv"))
        Path(folder, "study.yaml").write_text(STUDY.format(file=reports), "utf-8")
        command = [sys.executable, "-m", "handrail", "serve", folder, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page(viewport={"width": 1366, "height": 768})
                page.set_default_timeout(900_000)
                address = next(x for x in process.stdout.readline().split() if x.startswith("http"))
                page.goto(address)
                page.wait_for_selector("#findings")
                print_table(
                    f"Exploring 10,000 OSHA reports, over {REPEATS} clicks of each kind",
                    ["Click", "Median, ms", "Slowest, ms", "Server CPU", "Browser CPU", "Goal, ms"],
                    rows(page, psutil.Process(process.pid), address.partition("/?")[0]),
                )
            finally:
                process.terminate()
