"""Reading, probability and cut-set count of the Aralia trees, checked, and timed beside SCRAM."""

import csv
import math
import os
import resource
import shutil
import subprocess
import sys
import time

from harness import print_table, shared_folder

from handrail.engine.quantify import quantify
from handrail.formats.fault_trees import read_fault_tree

PEER_SECONDS = int(os.environ.get("HANDRAIL_PEER_SECONDS", "60"))
PEER_BYTES = 6 * 10**9
# SCRAM counts by listing, so it cannot finish these; their lists would not fit on the disk.
TOO_MANY_TO_LIST = 10**9


def ours(path):
    start = time.process_time()
    result = quantify(read_fault_tree(path))
    return result.probability, result.cut_set_count, time.process_time() - start


def limit_peer():
    resource.setrlimit(resource.RLIMIT_CPU, (PEER_SECONDS, PEER_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (PEER_BYTES, PEER_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def scram(path):
    """CPU seconds until SCRAM starts on its report, which lists every set, or None."""
    command = ["scram", "--bdd", "--probability", "true", "-l", "2000", str(path)]
    start = children_seconds()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, preexec_fn=limit_peer
    ) as process:
        reported = process.stdout.read(1)
        process.kill()
    return children_seconds() - start if reported else None


def rows(folder, with_peer):
    lines = (folder / "expected.tsv").read_text(encoding="utf-8").splitlines()
    our_total = peer_total = finished = 0
    for row in csv.DictReader(lines, delimiter="\t"):
        if not row["top_probability"]:
            continue
        path = folder / f"{row['tree']}.xml"
        probability, count, seconds = ours(path)
        right = math.isclose(probability, float(row["top_probability"]), rel_tol=1e-5)
        if not right or count != int(row["minimal_cut_sets"]):
            sys.exit(f"{row['tree']}: {probability} and {count} are not the expected values")
        tried = with_peer and count < TOO_MANY_TO_LIST
        peer = scram(path) if tried else None
        if peer is not None:
            our_total, peer_total, finished = our_total + seconds, peer_total + peer, finished + 1
        shown = f"{peer:.2f}" if peer is not None else "unfinished" if tried else "not run"
        yield row["tree"], f"{probability:.5e}", f"{count:,}", f"{seconds:.2f}", shown
    if finished:
        yield f"the {finished} that SCRAM finishes", "", "", f"{our_total:.2f}", f"{peer_total:.2f}"


def main():
    folder = shared_folder() / "models" / "aralia"
    print(f"Loading the kernels, once: {ours(folder / 'chinese.xml')[2]:.2f} s")
    with_peer = "--alone" not in sys.argv and bool(shutil.which("scram"))
    print_table(
        f"Aralia fault trees, CPU seconds (SCRAM is stopped after {PEER_SECONDS} s)",
        ["tree", "probability", "minimal cut sets", "handrail", "SCRAM"],
        rows(folder, with_peer),
    )


if __name__ == "__main__":
    main()
