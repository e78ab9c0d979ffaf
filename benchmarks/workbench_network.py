"""Wall time in Chromium from a click on a state to the frame that shows the new bars."""

import random
import shutil
import statistics
import subprocess
import sys

from harness import print_table, shared_folder
from playwright.sync_api import sync_playwright

import handrail as hr

GOALS = {"hepar2": 100, "andes": 300}
CLICKS = 20
CLICK = """([node, state]) => new Promise((resolve) => {
  const button = document.querySelectorAll(".node")[node].querySelectorAll(".state")[state];
  const start = performance.now();
  const drawn = () => setTimeout(() => resolve(performance.now() - start));
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(drawn);
  }).observe(button, { attributeFilter: ["aria-pressed"] });
  button.click();
})"""


def click_times(browser, file):
    """Each click adds a finding from one sampled case, so no question repeats or is impossible."""
    net = hr.read_network(file)
    case = hr.sample(net, 1, seed=0).iloc[0]
    names = random.Random(0).sample(net.nodes, CLICKS)
    clicks = [[net.nodes.index(name), net.node(name).state_index(case[name])] for name in names]
    command = [sys.executable, "-m", "handrail", "serve", file, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(120_000)
            words = server.stdout.readline().split()
            page.goto(next(word for word in words if word.startswith("http")))
            page.wait_for_function("() => window.did_handshake && document.querySelector('.node')")
            return [page.evaluate(CLICK, click) for click in clicks]
        finally:
            server.terminate()


def rows(browser):
    for name, goal in GOALS.items():
        times = click_times(browser, shared_folder() / "models" / "networks" / f"{name}.bif")
        yield name, f"{statistics.median(times):.0f}", f"{max(times):.0f}", goal


if __name__ == "__main__":
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        print_table(
            f"From click to new bars, over {CLICKS} clicks",
            ["Network", "Median, ms", "Slowest, ms", "Goal, ms"],
            rows(playwright.chromium.launch(executable_path=program)),
        )
