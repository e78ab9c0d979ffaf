"""Time every command and public function on three sizes of input: `breadth.py [NAME ...]`.

A row is a function whose arguments name its inputs in breadth_inputs.py. The first sets its size,
and `out` is an empty folder. Each cell is measured in a process of its own.
"""

import argparse
import gc
import inspect
import io
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from harness import cpu_seconds, print_table

import handrail as hr

# Linear growth is 10. Below the second figure, in seconds, growth is mostly noise.
STEEP, MEASURABLE = 15, 0.05


def command(*arguments):
    from handrail.cli import main

    main(list(map(str, arguments)))


def uncached(study, out):
    """A copy of the study that has never run."""
    shutil.copy(study.with_name("reports.csv"), out)
    return shutil.copy(study, out)


@cache
def workbench(model):
    """Start it on a free port of this machine, and return its address once it is printed."""
    from handrail.cli.commands import app  # `main` takes Ctrl-C, as only the main thread may

    printed = io.StringIO()
    server = threading.Thread(target=app, args=[["serve", str(model), "--no-browser"]], daemon=True)
    with redirect_stdout(printed):
        server.start()
        while server.is_alive() and "token=" not in printed.getvalue():
            time.sleep(0.01)
    return re.findall(r"http://\S+", printed.getvalue())[0]


def serve(net_file):
    import httpx

    with httpx.Client(follow_redirects=True, timeout=600, trust_env=False) as browser:
        browser.get(workbench(net_file)).raise_for_status()


def quantify(tree):
    found = hr.quantify(tree)
    return found.probability, found.cut_set_count, found.importance


@cache
def linked_report(study):
    import pandas as pd

    results = hr.run(study)
    return results, pd.read_csv(study / "out/links.csv", dtype=str)["report"][0]


def draw_chain(finished_study):
    return hr.draw_chain(*linked_report(finished_study))


ROWS = {
    "handrail demo": lambda out: command("demo", "--to", out / "demo"),
    "handrail new": lambda reports, out: command("new", out / "study", "--from", reports),
    "handrail run": lambda study, out: command("run", uncached(study, out)),
    "handrail serve": serve,
    "handrail draft": lambda study, out: command("draft", uncached(study, out)),
    "handrail code": lambda study, out: command(
        "code", uncached(study, out), "--out", out / "codes.csv"
    ),
    "handrail form": lambda study, out: command(
        "form", uncached(study, out), "--out", out / "form.xlsx"
    ),
    "handrail score": lambda finished_study, new_reports, out: command(
        "score", finished_study, new_reports, "--out", out / "scores.html"
    ),
    "handrail query": lambda net_file: command("query", net_file, "--evidence", "N3=yes"),
    "handrail convert": lambda net_file, out: command("convert", net_file, out / "net.dne"),
    "handrail learn": lambda cases_file, out: command("learn", cases_file, "--out", out / "n.xdsl"),
    "handrail tree": lambda tree_file, out: command("tree", tree_file, "--out", out / "tree.html"),
    "agreement": lambda decisions: hr.agreement(decisions),
    "arc_strength": lambda cases: hr.arc_strength(cases, resamples=20),
    "association_rules": lambda cases: hr.association_rules(cases),
    "averaged_network": lambda strength, net: hr.averaged_network(strength, net.nodes),
    "best_dynamic_measures": lambda slices, dynamic, dynamic_measures: hr.best_dynamic_measures(
        dynamic, dynamic_measures, "N5", 5, slices=slices
    ),
    "best_measures": lambda net, net_measures, last: hr.best_measures(net, net_measures, last, 12),
    "best_tree_measures": lambda tree, tree_measures: hr.best_tree_measures(
        tree, tree_measures, 12
    ),
    "blank_checklist": lambda finished_study, out: hr.blank_checklist(
        finished_study, out / "checklist.xlsx"
    ),
    "code": lambda texts, book: hr.code(book, texts),
    "combine_masses": lambda masses: hr.combine_masses(masses),
    "corrected_share": lambda flags: hr.corrected_share(
        3 * len(flags), 10 * len(flags), flags, flags[::-1]
    ),
    "d_separated": lambda net, last, seen: hr.d_separated(net, "N0", last, list(seen)),
    "derivatives": lambda net, last, seen: hr.derivatives(net, last, "yes", seen).proportional,
    "describe_tree": lambda tree: hr.describe_tree(tree),
    "diagnose_failure": lambda net, last: hr.diagnose_failure(net, last, [net] * 20),
    "dirichlet_draws": lambda net: hr.dirichlet_draws(net, 50, 100),
    "draw_chain": draw_chain,
    "estimate": lambda gappy_cases, small_net: hr.estimate(small_net.dag, gappy_cases),
    "evidence_probability": lambda net, seen: hr.evidence_probability(net, seen),
    "expected_utility": lambda influence_diagram: hr.expected_utility(influence_diagram),
    "explanations": lambda net, seen: hr.explanations(net, seen, 5),
    "fit": lambda cases, small_net: hr.fit(small_net.dag, cases),
    "fit_dynamic": lambda panel, dynamic: hr.fit_dynamic(dynamic, panel, "site", "period"),
    "frequent_sets": lambda cases: hr.frequent_sets(cases),
    "fuzzy_mean": lambda fuzzy_numbers: hr.fuzzy_mean(fuzzy_numbers),
    "information_value": lambda net, last, seen: hr.information_value(net, last, seen),
    "join_tables": lambda net, carries: hr.join_tables(net, carries),
    "joint": lambda net, last, seen: hr.joint(net, ["N0", last], seen),
    "learn_dynamic": lambda panel: hr.learn_dynamic(panel, "site", "period"),
    "learn_structure": lambda cases: hr.learn_structure(cases),
    "learn_structure, wide": lambda wide_cases: hr.learn_structure(wide_cases),
    "learn_tan": lambda cases: hr.learn_tan(cases, "N19"),
    "log_evidence": lambda net, seen: hr.log_evidence(net, seen),
    "marginals": lambda gappy_cases, small_net: hr.marginals(small_net, gappy_cases),
    "mutual_information": lambda net, last, seen: hr.mutual_information(net, "N0", last, seen),
    "posterior": lambda net, seen: hr.posterior(net, seen),
    "posterior_draws": lambda net, draws, seen: hr.posterior_draws(net, draws, seen),
    "predict": lambda gappy_cases, small_net: hr.predict(small_net, gappy_cases, "N10"),
    "propose_codebook": lambda texts: hr.propose_codebook(texts),
    "prune": lambda cases, small_net: hr.prune(small_net.dag, cases),
    "quantify": quantify,
    "read_codebook": lambda book_file: hr.read_codebook(book_file),
    "read_documents": lambda documents: hr.read_documents(documents),
    "read_fault_tree": lambda tree_file: hr.read_fault_tree(tree_file),
    "read_network": lambda bif_file: hr.read_network(bif_file),
    "read_project": lambda project_file: hr.read_project(project_file),
    "read_table": lambda reports: hr.read_table(reports),
    "run": lambda finished_study: hr.run(finished_study),
    "sample": lambda count, small_net: hr.sample(small_net, count),
    "saturation": lambda mentions: hr.saturation(mentions, mentions["report"].max() + 1),
    "score": lambda finished_study, new_reports: hr.score(finished_study, new_reports),
    "sensitivity": lambda net, last, seen: hr.sensitivity(net, last, "yes", seen).tornado(),
    "stated_links": lambda texts: hr.stated_links(texts),
    "stratified_folds": lambda flags: hr.stratified_folds(flags.astype(int), 10, 0),
    "structure_score": lambda cases, small_net: hr.structure_score(small_net.dag, cases),
    "timeline": lambda slices, dynamic: hr.timeline(
        dynamic, slices, {at: {"N5": "yes"} for at in range(0, slices, 7)}, smooth=True
    )["N0"],
    "train_coder": lambda texts, book, labels: hr.train_coder(book, texts, labels),
    "tree_to_network": lambda tree: hr.tree_to_network(tree),
    "undecided_arcs": lambda net: hr.undecided_arcs(net.dag),
    "write_codebook": lambda big_book, out: hr.write_codebook(big_book, out / "book.yaml"),
    "write_fault_tree": lambda tree, out: hr.write_fault_tree(tree, out / "tree.xml"),
    "write_filled_questionnaire": lambda ratings, out: hr.write_filled_questionnaire(
        out / "form.xlsx", ratings
    ),
    "write_network": lambda net, out: hr.write_network(net, out / "net.xdsl"),
    "write_project": lambda project, out: hr.write_project(project, out / "project.qdpx"),
    "write_questionnaire": lambda study, out: hr.write_questionnaire(
        uncached(study, out), out / "form.xlsx"
    ),
}


def unmeasured() -> list[str]:
    from handrail.cli.commands import app

    commands = [f"handrail {name}" for name in app if not name.startswith("-")]
    functions = [name for name in hr.__all__ if inspect.isfunction(getattr(hr, name))]
    return [name for name in (*commands, *functions) if name not in ROWS]


def inputs_of(row: str) -> list[str]:
    return [name for name in inspect.signature(ROWS[row]).parameters if name != "out"]


def call(row: str, folder: Path) -> float:
    """CPU seconds, on inputs that are loaded afresh and so carry nothing from an earlier call."""
    given = {name: pickle.loads((folder / name).read_bytes()) for name in inputs_of(row)}
    if "out" in inspect.signature(ROWS[row]).parameters:
        given["out"] = Path(tempfile.mkdtemp(dir=folder))
    return cpu_seconds(lambda: ROWS[row](**given), repeats=1)


def has_compiled() -> bool:
    kernels = (one for one in gc.get_objects() if type(one).__name__ == "CPUDispatcher")
    return any(kernel.stats.cache_misses for kernel in kernels)


def measure_here(row: str, folder: Path) -> None:
    call(row, folder)
    whole, warm = time.process_time(), [call(row, folder)]
    while len(warm) < 5 and time.process_time() < whole + 0.2:
        warm.append(call(row, folder))
    (folder / f"{row}.json").write_text(json.dumps([whole, min(warm), has_compiled()]))


def measure(row: str, folder: Path) -> list[float]:
    """In a new process. Kernels are compiled once after an install, which is not to count."""
    child = [sys.executable, __file__, "--inputs", str(folder), row]
    # Idle BLAS threads spin, which would count as work. Work in other processes would not count.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_CPU_COUNT": "1"}
    environment["PYTHONDONTWRITEBYTECODE"] = ""  # an installed package has its bytecode
    for _ in range(2):
        done = subprocess.run(child, capture_output=True, text=True, env=environment, check=False)
        if done.returncode:
            sys.exit(f"{row} failed on the {folder.name} input:\n{done.stderr[-3000:]}")
        *seconds, compiled = json.loads((folder / f"{row}.json").read_text())
        if not compiled:
            break
    return seconds


def table_row(row: str, folders: list[Path]) -> list[str]:
    from breadth_inputs import SIZES, Inputs

    if not inputs_of(row):
        whole, warm = measure(row, folders[0])
        return [f"`{row}`", "fixed", f"{whole:.2f}", "", "", f"{1000 * warm:,.0f}", "", "", ""]
    whole, warm = zip(*(measure(row, folder) for folder in folders), strict=True)
    unit, growth = getattr(Inputs, inputs_of(row)[0]).unit, warm[2] / warm[1]
    return [
        f"`{row}`",
        f"{SIZES[unit][1]:,} {unit}",
        *(f"{seconds:.2f}" for seconds in whole),
        *(f"{1000 * seconds:,.{int(seconds < 0.01)}f}" for seconds in warm),
        f"**{growth:.0f}**" if growth > STEEP and warm[2] > MEASURABLE else f"{growth:.1f}",
    ]


def write_inputs(rows: list[str], seed: int, scratch: Path) -> list[Path]:
    from breadth_inputs import Inputs

    folders = [scratch / name for name in ("small", "large", "tenfold")]
    for size, folder in enumerate(folders):
        inputs = Inputs(size, seed, folder / "files")
        for name in {name for row in rows for name in inputs_of(row)}:
            (folder / name).write_bytes(pickle.dumps(getattr(inputs, name)))
    return folders


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="NAME", help='such as fit or "handrail run"')
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2, help="rows that are timed at once")
    parser.add_argument("--inputs", type=Path, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.inputs:
        measure_here(asked.rows[0], asked.inputs)
        return
    if lacking := [*unmeasured(), *(name for name in asked.rows if name not in ROWS)]:
        sys.exit(f"There is no row for {', '.join(lacking)}.")
    rows, sizes = asked.rows or list(ROWS), ("small", "large", "10×")
    columns = [f"{kind}, {size}" for kind in ("Process s", "Warm ms") for size in sizes]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(asked.jobs) as pool:
        folders = write_inputs(rows, asked.seed, Path(scratch))
        cells = pool.map(lambda row: table_row(row, folders), rows)
        print_table("CPU time", ["Name", "Large input", *columns, "Growth"], cells)


if __name__ == "__main__":
    main()
