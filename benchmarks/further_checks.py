"""Whether the forecast of further checks gives the width that was asked for, by simulation."""

from itertools import product

import numpy as np
from harness import print_table

from handrail.stats.checked_sample import CheckedSample, checks_needed
from handrail.stats.correction import corrected_share

REPORTS, DRAWS, WIDTH = 5000, 100, 0.06
# The true share, the machine's recall, and its false codes among the reports without the factor.
CODERS = ((0.3, 0.7, 0.1), (0.3, 0.95, 0.02), (0.05, 0.6, 0.02))


def forecast_and_width(rng, share, recall, false, checked):
    truth = rng.random(REPORTS) < share
    coded = rng.random(REPORTS) < np.where(truth, recall, false)
    more = checks_needed(
        CheckedSample(coded.sum(), REPORTS, coded[:checked], truth[:checked]), WIDTH
    )
    size = checked + more
    low, high = corrected_share(coded.sum(), REPORTS, coded[:size], truth[:size]).interval
    return more, 100 * (high - low)


def main():
    rng, rows = np.random.default_rng(0), []
    for coder, checked in product(CODERS, (30, 100)):
        draws = [forecast_and_width(rng, *coder, checked) for _ in range(DRAWS)]
        more, widths = np.percentile(draws, [50, 10, 90], axis=0).T
        spread = "{:.0f} ({:.0f}–{:.0f})".format(*more), "{:.1f} ({:.1f}–{:.1f})".format(*widths)
        rows.append([*(f"{one:.0%}" for one in coder), checked, *spread])
    print_table(
        f"Asking for a width of {100 * WIDTH:.0f} points: median (10th–90th percentile)",
        ["Share", "Recall", "False codes", "Checked", "Further checks", "Width reached"],
        rows,
    )


if __name__ == "__main__":
    main()
