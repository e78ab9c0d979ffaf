"""A real `handrail serve` process, and real Chromium to visit it."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from playwright.sync_api import expect

from handrail.authoring.starting.demos import copy_demo

# Milliseconds. A first run compiles the kernels.
PATIENCE = int(os.environ.get("HANDRAIL_PATIENCE", 180_000))
QUICK = "\nresamples: 20\noutputs: {word: false, excel: false, figures: []}\n"


@dataclass
class Server:
    process: subprocess.Popen
    address: str
    base: str
    home: Path


def _started(path, *options):
    command = [sys.executable, "-m", "handrail", "serve", str(path), "--no-browser", *options]
    # NiceGUI changes its ways when it finds that it runs under pytest.
    settings = {key: value for key, value in os.environ.items() if "PYTEST" not in key}
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings)
    found = re.search(r"(http://[^/]+)/\S+", process.stdout.readline())
    return Server(process, found[0], found[1], Path(path))


def _stop(server):
    server.process.kill()
    server.process.communicate()


@pytest.fixture
def serve():
    """Start a server for this test alone. It takes seconds, so most tests use `bench`."""
    started = []

    def start(path, *options):
        started.append(_started(path, *options))
        return started[-1]

    yield start
    for server in started:
        _stop(server)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = _started(tmp_path_factory.mktemp("home"))
    yield server
    _stop(server)


@pytest.fixture
def bench(shared_server, visit):
    """A server that tests share, with an empty home. `bench.open(folder)` opens a study in it."""

    def open_study(folder, route="/study", *, run=True, **options):
        """Opening leads to Findings, which starts a run. `run=False` saves that."""
        page = visit(shared_server, "/start", **options)
        if not run:
            page.route("**/report", lambda asked: asked.fulfill(body="opened"), times=1)
        with page.expect_navigation():
            page.get_by_role("button", name=folder.name, exact=True).click()
        page.goto(shared_server.base + route)
        page.wait_for_function("() => window.did_handshake")
        return page

    # The server may still write to the last study, so tests give their folders names of their own.
    for folder in shared_server.home.iterdir():
        shutil.rmtree(folder, ignore_errors=True) if folder.is_dir() else folder.unlink()
    return SimpleNamespace(server=shared_server, home=shared_server.home, open=open_study)


@pytest.fixture
def visit(browser):
    expect.set_options(timeout=PATIENCE)
    faults, servers, contexts = [], [], {}

    def note_request(request):
        if not request.url.startswith((*(one.base for one in servers), "data:", "blob:")):
            faults.append(request.url)

    def open_page(server, route="/", *, person="first", locale="en-GB", width=1366):
        """Each person has a browser of their own."""
        if person not in contexts:
            size = {"width": width, "height": 768}
            contexts[person] = browser.new_context(viewport=size, locale=locale)
        context = contexts[person]
        context.set_default_timeout(PATIENCE)
        servers.append(server)
        context.request.get(server.address, max_redirects=0)
        page = context.new_page()

        def note_message(message):
            if message.type == "error" and server.process.poll() is None:
                faults.append(message.text)

        page.on("console", note_message)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", note_request)
        page.goto(server.base + route)
        page.wait_for_function("() => window.did_handshake")
        return page

    yield open_page
    found = list(faults)
    for context in contexts.values():
        context.close()
    assert found == []


@pytest.fixture
def small_study(tmp_path):
    folder = copy_demo("falls", tmp_path / "study")
    with (folder / "study.yaml").open("a", encoding="utf-8") as study:
        study.write(QUICK)
    return folder


@pytest.fixture
def tiny_study(bench):
    """Make an example in the shared server's home, cut down so that it runs quickly."""

    def make(demo="falls", reports=120):
        folder = copy_demo(demo, bench.home / f"{demo}-{os.urandom(3).hex()}")
        table = folder / "synthetic_reports.csv"
        cells = pd.read_csv(table, dtype=str, keep_default_na=False)
        cells.sample(min(reports, len(cells)), random_state=0).sort_index().to_csv(
            table, index=False
        )
        with (folder / "study.yaml").open("a", encoding="utf-8") as study:
            study.write(QUICK)
        return folder

    return make
