"""Exact inference against pyAgrum: python benchmarks/inference.py [NETWORK ...]

One thread, CPU time, warm. Each of the peer's settings runs in a forked process (Linux) with
limits on time and memory, its answers are checked, and the fastest setting counts.
"""

import json
import multiprocessing
import os
import resource
import signal
import statistics
import sys
import time
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.update(LOKY_MAX_CPU_COUNT="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import numpy as np
from harness import cpu_seconds, peer_network, print_table, shared_folder, whole_process

import handrail as hr

SHARED = "asia child alarm insurance hailfinder hepar2 win95pts water andes pigs munin1 link"
# Nodes, most parents, most states, and how far back a parent may lie.
GENERATED = {
    "random-40": (40, 3, 4, 40),
    "random-120": (120, 4, 2, 30),
    "random-300": (300, 3, 3, 15),
}
ROWS, QUERIES, LEAVES = 2000, 20, 5
FEW_ROWS = 100
PEER_SECONDS = 0.05  # a setting is timed for this long and on ten cases, or until a second is up
PEER_LIMIT = 3  # CPU seconds for a setting that may have to pass through the whole network
SLOW_LIMIT = 10  # for a second try, if no setting finished
PEER_BYTES = 6 * 2**30


def load(name):
    if name not in GENERATED:
        return hr.read_network(shared_folder() / "models" / "networks" / f"{name}.bif")
    count, most_parents, most_states, reach = GENERATED[name]
    rng = np.random.default_rng(count)
    sizes, nodes = rng.integers(2, most_states + 1, count), []
    for at in range(count):
        parents = rng.permutation(range(max(0, at - reach), at)).astype(int)
        parents = parents[: rng.integers(1, most_parents + 1)]
        table = rng.dirichlet(np.ones(sizes[at]), size=tuple(sizes[parents]))
        states = [f"s{state}" for state in range(sizes[at])]
        nodes.append(hr.Node(f"N{at}", states, table, [f"N{parent}" for parent in parents]))
    return hr.Network(nodes)


def few_leaves(net, rows, vary=True):
    """Sampled rows that keep five leaves each: drawn anew for each row, or always the same."""
    parents = {parent for parent, _ in net.arcs}
    frame = hr.sample(net, rows, seed=1)[[name for name in net.nodes if name not in parents]]
    places = np.random.default_rng(2).random((rows if vary else 1, frame.shape[1])).argsort(axis=1)
    return frame.where(np.broadcast_to(places < LEAVES, frame.shape))


def wide_rows(net, rows):
    frame = hr.sample(net, rows, seed=3)
    return frame.where(np.random.default_rng(4).random(frame.shape) >= 0.3)


def as_evidence(frame):
    rows = frame.to_dict("records")
    return [{name: state for name, state in row.items() if isinstance(state, str)} for row in rows]


def peer_solver(model, method, update, targets):
    import pyagrum as gum

    engine = getattr(gum, method)(model)
    engine.setNumberOfThreads(1)
    if len(targets) == 1:
        engine.setTargets(set(targets))
    ids = [model.idFromName(name) for name in targets]

    def solve(evidence):
        if update:
            for node in engine.hardEvidenceNodes():
                if model.variable(node).name() not in evidence:
                    engine.eraseEvidence(node)
            engine.updateEvidence(evidence)
        else:
            engine.setEvidence(evidence)
        engine.makeInference()
        return [engine.posterior(node) for node in ids]

    return solve


def limited(work, seconds):
    """The result of `work` in a forked process, or the limit that stopped it."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child():
        resource.setrlimit(resource.RLIMIT_AS, (PEER_BYTES, PEER_BYTES))
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            sender.send(work())
        except Exception as error:
            full = isinstance(error, MemoryError) or "bad_alloc" in str(error)
            sender.send("memory" if full else error)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    sender.close()
    try:
        result = receiver.recv()
    except EOFError:
        result = None
    process.join()
    if isinstance(result, Exception):
        raise result
    return result or ("time" if process.exitcode == -signal.SIGPROF else "memory")


def time_setting(model, method, update, targets, cases, expected):
    """Seconds a case, and on how many. The first case warms up, unless it is the only one."""
    solve, times = peer_solver(model, method, update, targets), []
    for evidence, ours in zip(cases, expected, strict=False):
        start = time.thread_time()  # with a limit set, the process's clock only moves in ticks
        answers = solve(evidence)
        times.append(time.thread_time() - start)
        theirs = np.concatenate([answer.toarray() for answer in answers])
        np.testing.assert_allclose(ours, theirs, atol=1e-9)
        if sum(times) > 1 or (len(times) > 10 and sum(times) > PEER_SECONDS):
            break
    timed = times[1:] or times
    return statistics.mean(timed), len(timed)


def fastest_peer(model, targets, cases, expected):
    """Seconds a case, a note on the setting, and whether the time is only a lower bound."""
    methods = ["LazyPropagation", "ShaferShenoyInference"]
    settings = [(method, update) for method in methods for update in (True, False)]
    if len(targets) == 1:
        settings.insert(0, ("VariableElimination", False))
    for limit in (PEER_LIMIT, SLOW_LIMIT):
        results, stopped = [], {}
        for method, update in settings:
            # The other way to pass evidence matters little where one case takes 0.1 s.
            if method in stopped or any(method in r[1] and r[0] > 0.1 for r in results):
                continue
            work = partial(time_setting, model, method, update, targets, cases, expected)
            # A setting that takes ten times as long as the best so far cannot win.
            allowed = min([limit, *(1 + 10 * result[0] for result in results)])
            if isinstance(result := limited(work, allowed), str):
                stopped[method] = result
            else:
                call = "updateEvidence" if update else "setEvidence"
                results.append((result[0], f"{method}, {call}, {result[1]} timed", False))
        if results:
            return min(results)
    note = ", ".join(f"{method} out of {reason}" for method, reason in stopped.items())
    # Up to a second of the limit may have gone on earlier cases.
    return (SLOW_LIMIT - 1 if "time" in stopped.values() else None), note, True


def all_marginals(net, model, vary):
    cases = as_evidence(few_leaves(net, QUERIES, vary))
    hr.posterior(net, cases[0])  # loading the kernel must not count as a slow network
    expected, start = [], time.process_time()
    for evidence in cases:
        answer = hr.posterior(net, evidence)
        expected.append([p for states in answer.values() for p in states.values()])
        if len(expected) > 2 and time.process_time() - start > 1:
            break
    peer = fastest_peer(model, net.nodes, cases, expected)
    turns, calls = cycle(cases), QUERIES if len(expected) == QUERIES else 1
    ours = cpu_seconds(lambda: [hr.posterior(net, next(turns)) for _ in range(calls)])
    return ours / calls, *peer


def predictions(net, model, rows):
    parents = sorted({parent for parent, _ in net.arcs})
    target = parents[np.random.default_rng(5).integers(len(parents))]
    frame = rows(net, ROWS).drop(columns=target, errors="ignore")
    expected = hr.predict(net, frame[:FEW_ROWS], target).to_numpy()
    seconds, note, bound = fastest_peer(model, [target], as_evidence(frame[:FEW_ROWS]), expected)
    ours = cpu_seconds(lambda: hr.predict(net, frame[:FEW_ROWS], target), 1) * ROWS / FEW_ROWS
    if ours > 6:
        note += f"; handrail scaled from {FEW_ROWS} rows"
    else:
        whole = hr.predict(net, frame, target).to_numpy()
        np.testing.assert_allclose(whole[:FEW_ROWS], expected, atol=1e-12)
        ours = cpu_seconds(lambda: hr.predict(net, frame, target), 1 if ours > 0.5 else 3)
    return ours, seconds and seconds * ROWS, note, bound


def compare(title, measure, networks, goal):
    ratios = {}

    def rows():
        for name, (net, model) in networks.items():
            ours, theirs, note, bound = measure(net, model)
            if theirs is None:
                yield name, f"{ours * 1e3:,.3f}", "no answer", "", note
                continue
            ratios[name], sign = theirs / ours, "over " * bound
            peer = f"{sign}{theirs * 1e3:,.2f}"
            yield name, f"{ours * 1e3:,.3f}", peer, f"{sign}{ratios[name]:,.1f}", note

    print_table(title, ["Network", "handrail ms", "pyAgrum ms", "Ratio", "Peer's setting"], rows())
    for kind, names in ("shared", SHARED.split()), ("generated", GENERATED):
        if some := [ratios[name] for name in names if name in ratios]:
            mean, least = statistics.geometric_mean(some), min(some)
            must, reached = mean >= 10 and least >= 1, mean >= goal and least >= 5
            yield (
                f"{title}; {len(some)} {kind}",
                f"{mean:.1f}",
                f"{least:.1f}",
                f"10, none under 1: {verdict(must)}",
                f"{goal}, none under 5: {verdict(reached)}",
            )


def verdict(met):
    return "met" if met else "NOT met"


def one_query(name, method, evidence, outcome):
    """All marginals once, as the whole work of this process. A stopped peer leaves a file."""
    net, evidence = load(name), json.loads(evidence)
    if method == "handrail":
        hr.posterior(net, evidence)
        return
    solve = peer_solver(peer_network(net), method, False, net.nodes)
    if isinstance(limited(lambda: len(solve(evidence)), SLOW_LIMIT / 2), str):
        Path(outcome).touch()


def peak_memory(name):
    """A peer that a limit stops counts with its peak so far, which is a lower bound."""
    evidence = json.dumps(as_evidence(few_leaves(load(name), 1))[0])
    peaks = []
    with TemporaryDirectory() as folder:
        for method in "handrail", "LazyPropagation", "ShaferShenoyInference":
            stopped = Path(folder, method)
            peak = whole_process(__file__, "--peak", name, method, evidence, stopped)[1]
            peaks.append((peak, f"{'over ' * stopped.exists()}{peak:,.0f}"))
    ours, theirs = peaks[0][0], min(peaks[1:])[0]
    return name, *(text for _, text in peaks), verdict(ours <= theirs), verdict(2 * ours <= theirs)


def main(names):
    # First, since a new process starts from the peak of this one.
    whole_process(__file__, "--peak", "asia", "handrail", "{}", "")  # fills the kernel's cache
    print_table(
        "Peak megabytes of a whole process that finds all marginals once",
        ["Network", "handrail", "LazyPropagation", "ShaferShenoy", "Must: no more", "Goal: half"],
        (peak_memory(name) for name in ("munin1", "link") if name in names),
    )
    networks = {name: (net := load(name), peer_network(net)) for name in names}
    print(
        f"\nThe peer has {PEER_BYTES / 2**30:.0f} GiB and {PEER_LIMIT} s for a setting, or "
        f"{SLOW_LIMIT} s if none finishes. Its time for {ROWS:,} rows is scaled from those timed."
    )
    tasks = [
        ("All marginals, the same 5 leaves", partial(all_marginals, vary=False), 30),
        ("All marginals, 5 leaves drawn per query", partial(all_marginals, vary=True), 30),
        ("predict, 5 leaves drawn per row", partial(predictions, rows=few_leaves), 50),
        ("predict, all columns with 30% blanks", partial(predictions, rows=wide_rows), 50),
    ]
    summary = [row for title, task, goal in tasks for row in compare(title, task, networks, goal)]
    print_table("Times faster", ["Task", "Geometric mean", "Least", "Must", "Goal"], summary)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--peak"]:
        one_query(*sys.argv[2:])
    else:
        main(sys.argv[1:] or [*SHARED.split(), *GENERATED])
