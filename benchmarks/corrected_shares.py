"""Coverage and width of corrected shares, in simulation with a known truth."""

from functools import cache
from itertools import product

import numpy as np
from harness import print_table

from handrail.stats.correction import corrected_share
from handrail.stats.shares import share_of

CHECKED, RUNS = 200, 2000
# Recall and precision. The last two give a coded share that is far from the truth.
CODERS = {"good": (0.95, 0.95), "fair": (0.75, 0.85), "poor": (0.6, 0.4)}


@cache
def interval(coded_count, total, cells):
    coded, checked = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], cells, axis=1)
    return corrected_share(coded_count, total, coded, checked).interval


def row(total, coder, truth):
    recall, precision = CODERS[coder]
    both, false = truth * recall, truth * recall * (1 / precision - 1)
    rng = np.random.default_rng(0)
    samples = rng.multinomial(CHECKED, [1 - truth - false, truth - both, false, both], RUNS)
    counts = samples[:, 2:].sum(axis=1) + rng.binomial(total - CHECKED, both + false, RUNS)
    runs = zip(counts.tolist(), samples.tolist(), strict=True)
    low, high = np.array([interval(count, total, tuple(cells)) for count, cells in runs]).T
    alone = np.array([share_of(cells[1] + cells[3], CHECKED).interval for cells in samples])
    covered = np.mean((low <= truth) & (truth <= high))
    widths = np.mean(high - low), np.diff(alone).mean()
    met = covered >= 0.93 and (coder != "good" or widths[0] < widths[1])
    figures = [f"{covered:.1%}", *(f"{width:.4f}" for width in widths)]
    return [f"{total:,}", coder, truth, *figures, "yes" if met else "NO"]


if __name__ == "__main__":
    coders = "; ".join(f"{name} {r}, {p}" for name, (r, p) in CODERS.items())
    print_table(
        f"Corrected shares from {CHECKED} checked reports, {RUNS:,} runs a row "
        f"(recall, precision: {coders})",
        ["Reports", "Coder", "True share", "Coverage", "Width", "Sample alone", "Target met"],
        (row(*case) for case in product((368, 5000), CODERS, (0.02, 0.1, 0.3))),
    )
