"""Tabu search and its bootstrap against pyAgrum and bnlearn: one thread, CPU time, same cases."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyagrum as gum
from harness import ROOT, cpu_seconds, print_table, shared_folder, whole_process

import handrail as hr
from handrail.learn.structure import structure_score

ONE_THREAD = {"LOKY_MAX_CPU_COUNT": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Constant columns would leave nothing to search, and so nothing to compile.
FIRST_SEARCH = (
    "import pandas, handrail as hr; hr.learn_structure(pandas.DataFrame([[0, 0], [1, 1]]))"
)


@dataclass(frozen=True)
class Result:
    name: str
    seconds: dict[str, float]  # per search
    scores: dict[str, float]
    resample_seconds: dict[str, float]

    @property
    def ratio(self) -> float:
        return min(self.seconds["pyAgrum"], self.seconds["bnlearn"]) / self.seconds["handrail"]

    def reaches(self, *others: str) -> bool:
        return all(self.scores["handrail"] >= self.scores[other] - 1e-6 for other in others)


def find_rscript() -> str:
    if given := os.environ.get("HANDRAIL_RSCRIPT"):
        return given
    prefix = ROOT / ".venv" / "peers"
    rscript = prefix / "bin" / "Rscript"
    if not rscript.exists():
        if not shutil.which("micromamba"):
            sys.exit(
                "bnlearn is needed. Install micromamba and run this again, or set "
                "HANDRAIL_RSCRIPT to the Rscript of an R that has bnlearn 5.1."
            )
        install = ["micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge"]
        subprocess.run([*install, "r-bnlearn=5.1"], check=True, stdout=sys.stderr)
    return str(rscript)


def generated(nodes: int, most_states: int, seed: int) -> hr.Network:
    """Up to three parents per node, and table rows drawn from Dirichlet(1/2)."""
    rng = np.random.default_rng(seed)
    sizes = rng.integers(2, most_states + 1, nodes)
    names = [f"N{number}" for number in rng.permutation(nodes)]
    made = []
    for child in rng.permutation(nodes):
        parents = rng.permutation(child)[: rng.integers(4)]
        table = rng.dirichlet(np.full(sizes[child], 0.5), size=tuple(sizes[parents]))
        states = [f"s{state}" for state in range(sizes[child])]
        made.append(hr.Node(names[child], states, table, [names[parent] for parent in parents]))
    return hr.Network(made)


def run_pyagrum(frame: pd.DataFrame) -> tuple[float, hr.Dag]:
    """Only the search is timed, since pyAgrum takes in a DataFrame by way of a file."""
    template = gum.BayesNet()
    for name in frame:
        template.add(gum.LabelizedVariable(name, name, list(frame[name].cat.categories)))
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        learner = gum.BNLearner(frame, template)  # a new one has no cached scores
        learner.setNumberOfThreads(1)
        learner.useScoreBIC()
        learner.useNoPrior()
        learner.useLocalSearchWithTabuList()
        start = time.process_time()
        graph = learner.learnDAG()
        times.append(time.process_time() - start)
    arcs = [(learner.nameFromId(tail), learner.nameFromId(head)) for tail, head in graph.arcs()]
    return statistics.median(times), hr.Dag(list(frame), arcs)


def run_bnlearn(rscript: str, frame: pd.DataFrame, resamples: int) -> tuple[float, float, hr.Dag]:
    codes = {name: [len(cells.cat.categories), *cells.cat.codes] for name, cells in frame.items()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "cases.csv"
        pd.DataFrame(codes).to_csv(path, index=False)
        command = [rscript, str(Path(__file__).with_suffix(".R")), str(path), str(resamples)]
        search, resample, *arcs = subprocess.check_output(command, text=True).splitlines()
    return float(search), float(resample), hr.Dag(list(frame), [tuple(a.split()) for a in arcs])


def measure(name: str, net: hr.Network, rows: int, resamples: int, rscript: str) -> Result:
    text = hr.sample(net, rows, seed=0).astype("str")
    frame = text.astype({node: pd.CategoricalDtype(net.states(node)) for node in net.nodes})
    graphs = {"handrail": hr.learn_structure(frame), "true": net.dag}
    seconds = {
        "handrail": cpu_seconds(lambda: hr.learn_structure(frame), 5),
        "text": cpu_seconds(lambda: hr.learn_structure(text), 5),
    }
    seconds["pyAgrum"], graphs["pyAgrum"] = run_pyagrum(frame)
    seconds["bnlearn"], theirs, graphs["bnlearn"] = run_bnlearn(rscript, frame, resamples)
    per_resample = {}
    if resamples:
        hr.arc_strength(frame, 2)  # warm, as the peer is
        ours = cpu_seconds(lambda: hr.arc_strength(frame, resamples), 5) / resamples
        per_resample = {"handrail": ours, "bnlearn": theirs}
    scores = {tool: structure_score(graph, frame) for tool, graph in graphs.items()}
    return Result(f"{name}, {rows:,} rows", seconds, scores, per_resample)


def verdict(met: bool) -> str:
    return "met" if met else "NOT MET"


def print_searches(title: str, results: list[Result]) -> None:
    timed = ("handrail", "text", "pyAgrum", "bnlearn")
    scored = ("handrail", "pyAgrum", "bnlearn", "true")
    print_table(
        title,
        ["Task", *(f"{tool} ms" for tool in timed), "Ratio", *(f"BIC {tool}" for tool in scored)],
        (
            [
                result.name,
                *(f"{1000 * result.seconds[tool]:,.1f}" for tool in timed),
                f"{result.ratio:.1f}x",
                *(f"{result.scores[tool]:,.1f}" for tool in scored),
            ]
            for result in results
        ),
    )
    mean = statistics.geometric_mean(result.ratio for result in results)
    must = mean >= 5 and all(result.reaches("pyAgrum", "bnlearn") for result in results)
    goal = mean >= 20 and all(result.reaches("true") for result in results)
    print(f"\nGeometric mean {mean:.1f}x.")
    print(f"Must (5x, no score below a peer's): {verdict(must)}.")
    print(f"Goal (20x, no score below the true graph's): {verdict(goal)}.")


def print_bootstraps(results: list[Result]) -> None:
    rows = []
    for result in results:
        ours, theirs = (1000 * result.resample_seconds[tool] for tool in ("handrail", "bnlearn"))
        ratio = theirs / ours
        figures = [f"{ours:.2f}", f"{theirs:.1f}", f"{ratio:.1f}x"]
        rows.append([result.name, *figures, verdict(ratio >= 10), verdict(ratio >= 50)])
    columns = ["Task", "handrail ms", "bnlearn ms", "Ratio", "Must (10x)", "Goal (50x)"]
    print_table("Bootstrap, per resample", columns, rows)


def main() -> None:
    os.environ.update(ONE_THREAD)
    folder, rscript = shared_folder() / "models" / "networks", find_rscript()
    standard = [
        measure(name, hr.read_network(next(folder.glob(f"{name}.bif*"))), rows, resamples, rscript)
        for name, rows, resamples in [
            ("alarm", 233, 40),
            ("alarm", 20_000, 5),
            ("hepar2", 20_000, 0),
            ("andes", 5_000, 0),
        ]
    ]
    print_searches("Tabu search with BIC ('text' is handrail on text columns)", standard)
    unseen = [
        measure("30 nodes", generated(30, most_states=4, seed=1), 2_000, 20, rscript),
        measure("80 nodes", generated(80, most_states=3, seed=2), 5_000, 0, rscript),
    ]
    print_searches("The same on generated networks", unseen)
    print_bootstraps([result for result in standard + unseen if result.resample_seconds])
    with tempfile.TemporaryDirectory() as cache:
        first, later = (whole_process("-c", FIRST_SEARCH, NUMBA_CACHE_DIR=cache)[0] for _ in "12")
    print(f"\nWhole process, wall time: first search {first:.1f} s, later ones {later:.1f} s.")


if __name__ == "__main__":
    main()
