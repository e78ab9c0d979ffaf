"""EM per iteration against pyAgrum: the same cases, start and prior, on one thread."""

import os

os.environ["LOKY_MAX_CPU_COUNT"] = "1"

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyagrum as gum
from harness import cpu_seconds, peer_network, print_table, shared_folder

import handrail as hr
from handrail.learn.parameters import estimate

ROWS, BLANK_SHARE, ITERATIONS = 500, 0.2, 5


def generated(nodes: int = 30) -> hr.Network:
    rng = np.random.default_rng(2027)
    sizes, made = rng.integers(2, 5, nodes), []
    for child in range(nodes):
        parents = rng.permutation(child)[: rng.integers(1, 3)]
        table = rng.dirichlet(np.ones(sizes[child]), size=tuple(sizes[parents]))
        states = [f"s{state}" for state in range(sizes[child])]
        made.append(hr.Node(f"N{child}", states, table, [f"N{parent}" for parent in parents]))
    return hr.Network(made)


def compare(name: str, net: hr.Network, folder: Path) -> list[str]:
    rng = np.random.default_rng(1)
    frame = hr.sample(net, ROWS)
    frame = frame.mask(rng.random(frame.shape) < BLANK_SHARE)
    start = hr.Network(
        replace(node, table=rng.dirichlet(np.full(len(node.states), 5), node.table.shape[:-1]))
        for node in net
    )
    frame.to_csv(folder / "cases.csv", index=False, na_rep="?")
    peer = peer_network(start)
    learner = gum.BNLearner(str(folder / "cases.csv"), peer, ["?"])
    learner.setNumberOfThreads(1)
    learner.useSmoothingPrior(1.0)
    learner.useEMWithDiffCriterion(1e-12, 0.0)
    learner.EMsetMaxIter(ITERATIONS)
    began = time.process_time()
    theirs = learner.learnParameters(peer, False)
    steps = learner.EMnbrIterations()
    peer_time = (time.process_time() - began) / steps

    def ours(iterations: int):
        options = {"smoothing": "laplace", "accelerate": False, "tolerance": 0}
        return estimate(net, frame, start=start, max_iterations=iterations, **options)

    fitted = ours(steps).network
    gap = max(
        np.abs(
            theirs.cpt(node.name).reorganize([node.name, *node.parents[::-1]]).toarray()
            - node.table
        ).max()
        for node in fitted
    )
    if gap > 1e-9:
        sys.exit(f"{name}: the tables differ by {gap:.1e}")
    short = cpu_seconds(lambda: ours(steps), 7) / steps
    long = cpu_seconds(lambda: ours(50)) / (len(ours(50).objective) - 1)
    cells = (f"{1e3 * own:.2f} ms, {peer_time / own:,.0f}x" for own in (short, long))
    return [name, f"{1e3 * peer_time:,.0f} ms", *cells, f"{gap:.0e}"]


def main() -> None:
    gum.setNumberOfThreads(1)
    alarm = hr.read_network(shared_folder() / "models" / "networks" / "alarm.bif")
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            f"EM, CPU time of a whole call per iteration ({ROWS} rows, {BLANK_SHARE:.0%} blank). "
            "Must 100x, goal 1,000x.",
            [
                "Network",
                "pyAgrum",
                "handrail, same iterations",
                "handrail, up to 50",
                "Largest gap",
            ],
            (
                compare(name, net, Path(folder))
                for name, net in (("alarm", alarm), ("generated, 30 nodes", generated()))
            ),
        )


if __name__ == "__main__":
    main()
