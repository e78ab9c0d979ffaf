"""Frequent sets against mlxtend, on 10,000 reports and 40 factors at a support of 0.01."""

from functools import partial

import numpy as np
import pandas as pd
from harness import cpu_seconds, print_table
from mlxtend.frequent_patterns import apriori, fpgrowth

from handrail.learn.itemsets import frequent_sets

REPORTS, FACTORS, SUPPORT = 10_000, 40, 0.01
PEERS = {
    "apriori": apriori,
    "apriori, low memory": partial(apriori, low_memory=True),
    "fpgrowth": fpgrowth,
}


def reports(density: float) -> pd.DataFrame:
    """Factors differ in how common they are, and reports in how much they tell."""
    random = np.random.default_rng(0)
    chance = density * random.uniform(0.3, 1.7, FACTORS) * random.uniform(0.5, 1.5, (REPORTS, 1))
    return pd.DataFrame(random.random(chance.shape) < chance).add_prefix("f")


def compare(density: float) -> list[object]:
    frame = reports(density)
    ours = frequent_sets(frame, SUPPORT)
    counts = dict(zip(map(frozenset, ours["factors"]), ours["count"], strict=True))
    seconds = cpu_seconds(lambda: frequent_sets(frame, SUPPORT), repeats=7)

    def timed(peer) -> float:
        answers = []
        taken = cpu_seconds(lambda: answers.append(peer(frame, SUPPORT, use_colnames=True)), 1)
        held = (answers[0]["support"] * REPORTS).round()
        assert dict(zip(answers[0]["itemsets"], held, strict=True)) == counts
        return taken

    peers = [timed(peer) for peer in PEERS.values()]
    times = [f"{1000 * one:,.1f}" for one in (seconds, *peers)]
    return [density, f"{len(ours):,}", *times, f"{min(peers) / seconds:.0f}x"]


if __name__ == "__main__":
    print_table(
        "Frequent sets: CPU milliseconds, with the same sets and counts",
        ["Density", "Sets", "handrail", *PEERS, "Against the fastest"],
        map(compare, (0.1, 0.2)),
    )
