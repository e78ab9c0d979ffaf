"""Time what a user waits for: whole processes, on the first run after install and later."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, print_table, shared_folder, whole_process

PYAGRUM_QUERY = (
    "import sys, pyagrum; net = pyagrum.loadBN(sys.argv[1]);"
    "engine = pyagrum.ShaferShenoyInference(net); engine.makeInference();"
    "print([engine.posterior(node).tolist() for node in net.nodes()])"
)


def rows(folder: Path) -> Iterator[list[str]]:
    shared = shared_folder()
    study = (ROOT / "examples/osha-falls/study.yaml").read_text(encoding="utf-8")
    (folder / "study.yaml").write_text(study.replace("../../../shared", shared.as_posix()))
    commands: dict[str, list[object]] = {"`handrail --help`": ["-m", "handrail", "--help"]}
    for name in ("alarm", "hepar2", "pigs"):
        model = shared / "models/networks" / f"{name}.bif"
        commands[f"`handrail query {name}.bif`"] = ["-m", "handrail", "query", model]
        commands[f"pyAgrum, the same query of {name}"] = ["-c", PYAGRUM_QUERY, model]
    commands["`handrail run examples/osha-falls`"] = ["-m", "handrail", "run", folder]
    for number, (name, command) in enumerate(commands.items()):
        runs = []
        for _ in range(4):
            shutil.rmtree(folder / ".handrail", ignore_errors=True)
            runs.append(whole_process(*command, NUMBA_CACHE_DIR=str(folder / f"kernels{number}")))
        seconds, megabytes = zip(*runs, strict=True)
        later = statistics.median(seconds[1:])
        yield [name, f"{seconds[0]:.2f} s", f"{later:.2f} s", f"{max(megabytes[1:]):.0f} MB"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        columns = ["Process", "First run", "Later runs", "Peak memory"]
        print_table("Whole processes, wall time", columns, rows(Path(scratch)))
