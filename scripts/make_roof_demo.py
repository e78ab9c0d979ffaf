"""Write the synthetic accidents and controls of the roof demo, from a known network.

The sentences are model-written and describe no real event.
"""

from pathlib import Path

import numpy as np
import pandas as pd

DEMO = Path(__file__).parents[1] / "src" / "handrail" / "demos" / "roof"
ACCIDENTS, HELD_OUT, SHIFTS = 100, 10, 20_000

# Each factor's usual share of shifts, its chance of failing its dimension, and a sentence.
FACTORS = {
    "P3": (0.12, 0.15, "The helper was untrained."),
    "P4": (0.06, 0.1, "The bolter was fatigued."),
    "P5": (0.1, 0.15, "The timberman was unskilled."),
    "O1": (0.1, 0.45, "The crew had run out of bolts."),
    "O2": (0.1, 0.85, "The district had been sent substandard props."),
    "O3": (0.18, 0.2, "The heading ran under fractured shale."),
    "O4": (0.08, 0.1, "There was a leaning arch at the junction."),
    "O5": (0.06, 0.03, "The drift had spalled lining."),
    "A1": (0.08, 0.15, "The panel had an inadequate support design."),
    "A2": (0.1, 0.55, "The crew worked under unsupported roof."),
    "A3": (0.08, 0.2, "There was a delay in bolting."),
    "A4": (0.08, 0.25, "The crew was unsupervised."),
    "A5": (0.15, 0.3, "The miners were complacent."),
    "M1": (0.15, 0.1, "The mine gave inadequate training."),
    "M2": (0.2, 0.1, "The district had poor oversight."),
    "M3": (0.12, 0.2, "Officials had unclear responsibility for the heading."),
    "M4": (0.12, 0.1, "The job had an inadequate work plan."),
    "M5": (0.1, 0.2, "The technical office was understaffed."),
    "C1": (0.16, 0.1, "The section was under production pressure."),
    "C2": (0.1, 0.1, "The owner had ignored a complaint."),
    "C3": (0.12, 0.02, "The owner failed to enforce the rules."),
    "C4": (0.08, 0.1, "The owner neglected safety education."),
    "C5": (0.12, 0.05, "Nobody sounded the roof."),
}
FROM_COLUMNS = {"P1": 0.25, "P2": 0.3}
# A cause, and the chance that it brings the factor about.
LINKS = {"P3": ("M1", 0.5), "O1": ("C1", 0.3), "A2": ("O1", 0.5), "A5": ("C4", 0.5)}
DIMENSIONS = {"P": 0.15, "O": 0.5, "A": 0.4, "M": 0.15, "C": 0.1}
JOBS = ["driving a heading", "repairing a roadway", "drawing off props", "loading coal"]


def synthetic_reports() -> pd.DataFrame:
    rng = np.random.default_rng(0)

    def chance(share: float | np.ndarray) -> np.ndarray:
        return rng.random(SHIFTS) < share

    age = rng.normal(39, 10, SHIFTS).clip(18, 62).round()
    service = np.minimum(rng.exponential(11, SHIFTS), age - 17).round(1)
    # Faults gather in badly run mines.
    neglect = np.where(chance(0.07), 3.0, 0.15)
    found = {code: chance(share * neglect) for code, (share, *_) in FACTORS.items()}
    for code, (cause, strength) in LINKS.items():
        found[code] |= found[cause] & chance(strength)
    found |= {"P1": (age <= 22) | (age >= 55), "P2": service <= 2}
    strengths = {code: row[1] for code, row in FACTORS.items()} | FROM_COLUMNS
    accident = chance(0.002)
    for dimension, strength in DIMENSIONS.items():
        acting = [found[code] & chance(strengths[code]) for code in found if code[0] == dimension]
        accident |= np.any(acting, axis=0) & chance(strength)
    rows = [row for kind in (accident, ~accident) for row in np.flatnonzero(kind)[:ACCIDENTS]]
    texts = [
        " ".join(
            [
                f"A crew was {rng.choice(JOBS)} in panel {number + 1}.",
                *(sentence for code, (*_, sentence) in FACTORS.items() if found[code][row]),
            ]
        )
        for number, row in enumerate(rows)
    ]
    return pd.DataFrame(
        {
            "id": [f"SYNTHETIC-{number + 1:03}" for number in range(len(rows))],
            "roof accident": np.where(accident[rows], "yes", "no"),
            "set": (["study"] * (ACCIDENTS - HELD_OUT) + ["test"] * HELD_OUT) * 2,
            "age": age[rows].astype(int),
            "years of service": service[rows],
            "narrative": texts,
        }
    )


if __name__ == "__main__":
    table = synthetic_reports()
    table.to_csv(DEMO / "synthetic_reports.csv", index=False, lineterminator="\n")
