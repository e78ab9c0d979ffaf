"""Dynamic networks: against pyAgrum on the unrolled network, growth with the slices, and panels."""

import numpy as np
from harness import cpu_seconds, peer_network, print_table

from handrail import Network, Node
from handrail.engine.sequences import Sequences
from handrail.engine.timeline import timeline
from handrail.model.dynamic import DynamicNetwork, Transition

STATES = ["yes", "no"]


def resilience(seed=0):
    """29 indicators under four capacities under R, with eight arcs across slices. Random tables."""
    rng = np.random.default_rng(seed)

    def table(parents):
        return rng.dirichlet([2, 2], [2] * len(parents))

    groups = {"A": 8, "B": 7, "C": 7, "D": 7}
    families = {}
    for capacity, count in groups.items():
        names = [f"{capacity}{k}" for k in range(1, count + 1)]
        families |= {name: names[k - 1 : k] if k % 2 else [] for k, name in enumerate(names)}
        families[capacity] = names
    families["R"] = list(groups)
    lagged = {"A": "AD", "B": "BD", "C": "CD", "D": "D", "R": "R"}
    return DynamicNetwork(
        Network(Node(name, STATES, table(some), some) for name, some in families.items()),
        [Transition(n, table([*families[n], *p]), families[n], list(p)) for n, p in lagged.items()],
    )


def findings(slices):
    return {at: {"A1": STATES[at % 2], "D4": STATES[at % 3 > 0]} for at in range(slices)}


def against_peer(slices=100):
    import pyagrum as gum

    net, seen = resilience(), findings(slices)
    model = peer_network(net.unrolled(slices))
    flat = {f"{name}@{at}": state for at in seen for name, state in seen[at].items()}
    theirs = {}

    def peer():
        engine = gum.LazyPropagation(model)
        engine.setEvidence(flat)
        engine.makeInference()
        for name in net.nodes:
            theirs[name] = [engine.posterior(f"{name}@{at}").toarray() for at in range(slices)]

    slow, ours = cpu_seconds(peer), timeline(net, slices, seen, smooth=True)
    gap = max(abs(ours.array(name) - theirs[name]).max() for name in net.nodes)
    assert gap < 1e-9, gap
    fresh = [resilience() for _ in range(9)]
    for label, pick in (("first call on a network", fresh.pop), ("later calls", lambda: net)):
        fast = cpu_seconds(lambda pick=pick: timeline(pick(), slices, seen, smooth=True), 9)
        yield label, f"{fast * 1e3:.1f}", f"{slow * 1e3:.0f}", f"{slow / fast:.0f}x", f"{gap:.0e}"


def growth():
    net, short, long = resilience(), findings(1_000), findings(10_000)
    for smooth in (False, True):
        a, b = (
            cpu_seconds(lambda seen=seen, on=smooth: timeline(net, len(seen), seen, smooth=on), 7)
            for seen in (short, long)
        )
        yield (
            "smoothed" if smooth else "filtered",
            f"{a * 1e3:.0f}",
            f"{b * 1e3:.0f}",
            f"{b / a:.1f}",
        )


def panel(rows=600_000):
    rng = np.random.default_rng(0)
    signs = [Node(f"Y{k}", STATES, rng.dirichlet([2, 2], 4), ["H"]) for k in range(5)]
    later = [Transition("H", rng.dirichlet([2] * 4, 4), previous=["H"])]
    later += [Transition(y.name, rng.dirichlet([2, 2], (4, 2)), ["H"], [y.name]) for y in signs[:2]]
    net = DynamicNetwork(Network([Node("H", range(4), [0.25] * 4), *signs]), later)
    starts = np.unique([0, *rng.integers(rows, size=rows // 30)])
    for blank in (0, 0.1):
        codes = np.where(
            rng.random((rows, 6)) < [1, *[blank] * 5], -1, rng.integers(2, size=(rows, 6))
        )
        sequences = Sequences(net, codes, starts)
        passes = sequences.expected_counts, lambda sequences=sequences: sequences.forecasts("Y0")
        yield f"{blank:.0%}", *(f"{cpu_seconds(work):.2f}" for work in passes)


if __name__ == "__main__":
    print_table(
        "34 nodes, 100 slices, every smoothed marginal (CPU ms; the peer's unrolling is not timed)",
        ["Call", "handrail", "pyAgrum", "Ratio", "Largest difference"],
        against_peer(),
    )
    print_table("Growth (CPU ms)", ["Answer", "1,000 slices", "10,000 slices", "Ratio"], growth())
    print_table(
        "A panel of 600,000 rows, five signs of a hidden state (CPU s)",
        ["Blank cells", "Expected counts", "Forecasts"],
        panel(),
    )
