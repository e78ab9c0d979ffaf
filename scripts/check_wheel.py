"""Build the wheel, install it in a new environment, and try it alone and with each extra.

With --lower-bounds, every direct dependency is installed at its lowest allowed version, all demos
run, and a warning from handrail is a failure. Run that by hand after changing a bound or using a
library's newer feature. It needs the oldest supported Python, as old releases lack newer wheels.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]

# The server imports a page only when a browser opens it.
PAGES = """
from handrail.workbench.frame import PAGES

for page in PAGES:
    __import__(f"handrail.workbench.{page.module}")
"""
# Prints its address, and when its input ends, how many tasks it was given.
CLUSTER = """
import sys
from distributed import LocalCluster

with LocalCluster(
    n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
    print(cluster.scheduler.n_tasks)
"""


class Install:
    """The wheel in a new environment, outside the checkout."""

    def __init__(self, folder: Path, lower_bounds: bool) -> None:
        self.folder, self._lower_bounds = folder, lower_bounds
        self._programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        build = [sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT]
        subprocess.run(build, check=True)
        (self._wheel,) = folder.glob("*.whl")
        venv.create(folder / "env", with_pip=True)
        self._options = ["--no-compile"]
        if lower_bounds:
            (folder / "lowest.txt").write_text("\n".join(lowest_versions()))
            self._options += ["--only-binary=:all:", "--constraint=lowest.txt"]
        self._pip("install", *self._options, str(self._wheel))

    @contextmanager
    def started(self, program: str, *words: str) -> Iterator[subprocess.Popen[str]]:
        command, pipe = [self._programs / program, *words], subprocess.PIPE
        log = self.folder / "stderr.txt"
        with (
            log.open("wb") as stderr,
            subprocess.Popen(
                command, cwd=self.folder, stdin=pipe, stdout=pipe, stderr=stderr, text=True
            ) as process,
        ):
            try:
                yield process
            finally:
                process.terminate()
                print(log.read_text(errors="replace"), end="", file=sys.stderr)
        self._check_warnings(program, log.read_text(errors="replace"))

    def call(self, program: str, *words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        command = [self._programs / program, *words]
        ended = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        expect(ended.returncode == status, f"{program} {' '.join(words)}:\n{ended.stderr}")
        self._check_warnings(program, ended.stderr)
        return ended

    def _check_warnings(self, program: str, stderr: str) -> None:
        if self._lower_bounds and program == "handrail":
            expect(not re.search("(?i)warning|traceback", stderr), f"handrail warns:\n{stderr}")

    @contextmanager
    def with_extra(self, extra: str) -> Iterator[None]:
        """What it brought is removed afterwards, which is quicker than a second environment."""
        before = self._packages()
        self._pip("install", *self._options, f"{self._wheel}[{extra}]")
        yield
        self._pip("uninstall", "--yes", *self._packages() - before)

    def results(self) -> bytes:
        return (self.folder / "study/out/results.json").read_bytes()

    def _pip(self, *words: str) -> str:
        return self.call("python", "-m", "pip", *words).stdout

    def _packages(self) -> set[str]:
        return {package["name"] for package in json.loads(self._pip("list", "--format=json"))}


def lowest_versions() -> list[str]:
    """Each direct dependency and extra's package, pinned to its lower bound."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    required = [*project["dependencies"], *extras["workbench"], *extras["cluster"]]
    return [one.partition(",")[0].replace(">=", "==") for one in required]


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        sys.exit(otherwise)


def check_demo(install: Install) -> None:
    install.call("handrail", "demo", "--to", "study")
    install.call("handrail", "query", "study/out/network.xdsl", "--target", "fatal")
    install.call("handrail", "new", "new", "--from", "study/synthetic_reports.csv")
    results = json.loads(install.results())
    expect(results["scenarios"] and results["arcs"], "The demo ran, but found nothing.")


def check_asks_for(install: Install, extra: str) -> None:
    words = {
        "workbench": ["serve", "study", "--no-browser"],
        "cluster": ["run", "study", "--cluster", ""],
    }
    message = install.call("handrail", *words[extra], status=2).stderr
    expect(f'pip install ".[{extra}]"' in message, f"No extra is named in: {message}")


def check_workbench(install: Install) -> None:
    install.call("python", "-c", PAGES)
    with install.started("handrail", "serve", "study", "--no-browser") as server:
        announced = server.stdout.readline()
        expect("http://127.0.0.1" in announced, "The workbench did not start.")
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        address = announced.split()[-1]
        browser.open(address, timeout=120).close()  # for the cookie
        with browser.open(urljoin(address, "/start"), timeout=120) as page:
            expect(b"Falls from height" in page.read(), "The workbench offers no demo.")


def check_cluster(install: Install) -> None:
    local = install.results()
    for made in (".handrail", "out"):
        shutil.rmtree(install.folder / "study" / made)
    with install.started("python", "-c", CLUSTER) as cluster:
        install.call("handrail", "run", "study", "--cluster", cluster.stdout.readline().strip())
        expect(int(cluster.communicate()[0]), "The cluster was given no work.")
    expect(install.results() == local, "The cluster's results differ from this machine's.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lower-bounds", action="store_true")
    lower_bounds = parser.parse_args().lower_bounds
    with tempfile.TemporaryDirectory() as folder:
        install = Install(Path(folder), lower_bounds)
        check_demo(install)
        for demo in ("roof", "prefab") if lower_bounds else ():
            install.call("handrail", "demo", demo, "--to", demo)
        check_asks_for(install, "workbench")
        check_asks_for(install, "cluster")
        print("The wheel runs with no extra.", flush=True)
        with install.with_extra("workbench"):
            check_workbench(install)
            check_asks_for(install, "cluster")
        print("The wheel runs with the extra workbench.", flush=True)
        with install.with_extra("cluster"):
            check_cluster(install)
            check_asks_for(install, "workbench")
        print("The wheel runs with the extra cluster.")


if __name__ == "__main__":
    main()
