"""What the benchmarks share: the public data, timing, and the printed table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).parents[1]


def shared_folder() -> Path:
    folder = Path(os.environ.get("HANDRAIL_SHARED", ROOT.parent / "shared")).resolve()
    if not folder.is_dir():
        print(f"Skipped: no public data at {folder}. Set HANDRAIL_SHARED.")
        sys.exit()
    return folder


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median CPU time of a call, summed over its threads."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def whole_process(*arguments: object, **environment: str) -> tuple[float, float]:
    """The wall seconds and peak megabytes of a new Python process (on Linux)."""
    command = [sys.executable, *map(str, arguments)]
    # pip compiles what it installs, peers included, but leaves a checkout to the first import.
    environment["PYTHONDONTWRITEBYTECODE"] = ""
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=os.environ | environment
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """As Markdown, a row at a time."""
    print(f"\n{title}\n")
    for row in (columns, ["---"] * len(columns)):
        print(f"| {' | '.join(row)} |")
    for cells in rows:
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def peer_network(net):
    """Built from arrays, since the peer's reader rounds to float32."""
    import pyagrum as gum

    gum.setNumberOfThreads(1)
    model = gum.BayesNet()
    for node in net:
        model.add(gum.LabelizedVariable(node.name, "", list(node.states)))
    for node in net:
        for parent in reversed(node.parents):
            model.addArc(parent, node.name)
        model.cpt(node.name).fillWith(net.table(node.name).ravel().tolist())
    return model
