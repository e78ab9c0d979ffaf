"""How often 95% intervals hold the truth, in studies of reports drawn from a known network."""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from harness import print_table
from threadpoolctl import threadpool_limits

from handrail.analyses.factors.stage import factor_rows
from handrail.analyses.reasoning.stage import backward
from handrail.analyses.study_file import read_study
from handrail.engine.queries import posterior
from handrail.stats.shares import resampled_intervals
from handrail.study.run import Run

STUDIES = int(sys.argv[1]) if sys.argv[1:] else 100
FACTORS = ("rush", "unguarded", "wet")
STUDY = """
reports: {file: reports.csv}
design: cohort
codebook: none
outcome: {name: accident, column: accident, is: "yes"}
factors:
  rush: {column: rush, is: "yes"}
  unguarded: {column: unguarded, is: "yes"}
  wet: {column: wet, is: "yes"}
"""
# Every combination. Rush leaves edges unguarded, and all three factors raise the risk.
WORLDS = pd.DataFrame(np.indices([2] * 4).reshape(4, -1).T == 1, columns=[*FACTORS, "accident"])


def chances(removed=None):
    """Of each of the WORLDS, with one factor removed by intervention."""
    rush, unguarded, wet = (WORLDS[name] for name in FACTORS)
    risk = 1 - 0.92 * 0.75**rush * 0.6**unguarded * 0.7**wet
    yes = {"rush": 0.35, "unguarded": 0.2 + 0.4 * rush, "wet": 0.3, "accident": risk}
    yes |= {removed: 0.0} if removed else {}
    return np.prod([np.where(WORLDS[name], p, 1 - p) for name, p in yes.items()], axis=0)


def true(event, among=True, removed=None):
    weights = chances(removed) * among
    return weights[WORLDS[event]].sum() / weights.sum()


def risk_of(network, **intervention):
    return posterior(network, do=intervention)["accident"]["yes"]


def intervals(folder):
    """Each quantity's kind, interval and truth, by the stages of a study with default settings."""
    run, accident = Run(read_study(folder), lambda *_: None), WORLDS["accident"]
    for row in factor_rows(run):
        has = WORLDS[row.name]
        yield "Share", row.interval, true(row.name, accident)
        ratio = true("accident", has) / true("accident", ~has)
        yield "Relative risk", row.risk.relative_risk.interval, ratio
    for shift in backward(run)[0].shifts:
        yield "Posterior", shift.posterior_interval, true(shift.factor, accident)
    falls = [
        [risk_of(network) - risk_of(network, **{name: "no"}) for name in FACTORS]
        for network in run.learned.resampled
    ]
    for name, interval in zip(FACTORS, resampled_intervals(np.array(falls)), strict=True):
        yield "Intervention", interval, true("accident") - true("accident", removed=name)


def rows(folder):
    (folder / "study.yaml").write_text(STUDY)
    for size, least, most in ((2_000, 92, 98), (200, 90, 100)):
        rng, held = np.random.default_rng(size), defaultdict(list)
        for _ in range(STUDIES):
            drawn = WORLDS.iloc[rng.choice(len(WORLDS), size, p=chances())]
            drawn.map({True: "yes", False: "no"}.get).to_csv(folder / "reports.csv", index=False)
            for kind, (low, high), truth in intervals(folder):
                held[kind].append(low <= truth <= high)
        for kind, hits in held.items():
            covered = 100 * np.mean(hits)
            met = "yes" if least <= covered <= most else "no"
            yield f"{size:,}", kind, len(hits), f"{covered:.1f}", met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        print_table(
            f"Coverage of 95% intervals in {STUDIES} simulated cohort studies",
            ["Reports", "Quantity", "Intervals", "Cover the truth, in 100", "Goal met"],
            rows(Path(scratch)),
        )
