"""Write the synthetic reports and Delphi ratings of the prefab demo, from a known network.

The sentences are model-written and describe no real event.
"""

from functools import reduce
from pathlib import Path

import numpy as np
import pandas as pd

import handrail as hr

DEMO = Path(__file__).parents[1] / "src" / "handrail" / "demos" / "prefab"
REPORTS, PANEL = 233, 15

# Each indicator's chance of failing on its own, its chance of failing its capacity, and a sentence.
INDICATORS = {
    "A1": (0.18, 0.2, "The crew showed poor safety awareness."),
    "A2": (0.12, 0.15, "The installer was inexperienced."),
    "A3": (0.12, 0.05, "The rigger was fatigued."),
    "A4": (0.09, 0.05, "The crane's brake was defective."),
    "A5": (0.09, 0.12, "The precast panel was cracked."),
    "A6": (0.1, 0.03, "The crew tried an untested lifting method."),
    "A7": (0.11, 0.05, "The panel connection failed."),
    "A8": (0.14, 0.25, "Nobody supervised the lift."),
    "A9": (0.16, 0.05, "No risk assessment had been done."),
    "A10": (0.18, 0.03, "The site had no monitoring system."),
    "A11": (0.06, 0.15, "The crew violated the safety rules."),
    "B1": (0.16, 0.15, "There was poor coordination between the trades."),
    "B2": (0.15, 0.2, "The crew failed to stop work."),
    "B3": (0.09, 0.25, "No spare equipment was available."),
    "B4": (0.15, 0.2, "The driver was not warned of the change."),
    "C1": (0.1, 0.08, "The firm had no emergency management system."),
    "C2": (0.09, 0.08, "There was no emergency plan."),
    "C3": (0.08, 0.08, "The emergency exit was blocked."),
    "C4": (0.12, 0.2, "The foreman failed to organise the rescue."),
    "C5": (0.15, 0.2, "An improper rescue made the injury worse."),
    "C6": (0.12, 0.2, "There was no rescue equipment."),
    "C7": (0.12, 0.35, "The rescue was delayed."),
    "D1": (0.1, 0.45, "An earlier incident was not investigated."),
    "D2": (0.15, 0.05, "The firm had no reporting system."),
    "D3": (0.16, 0.05, "The alarm did not sound."),
    "D4": (0.13, 0.4, "The crew had received no training."),
    "D5": (0.19, 0.05, "The project had weak leadership."),
    "D6": (0.17, 0.45, "The firm had a weak safety culture."),
    "D7": (0.22, 0.05, "There was no risk management system."),
}
LINKS = {"A11": {"A1": 0.45}, "C7": {"C4": 0.5}, "D6": {"D7": 0.6}}
CAPACITIES = {"A": 0.5, "B": 0.35, "C": 0.3, "D": 0.3}
JOBS = ["lifting a wall panel", "setting a stair flight", "grouting a joint", "placing a slab"]


def failing(name: str, leak: float, causes: dict[str, float]) -> hr.Node:
    """A leaky noisy-OR of failures. The state "yes" means that the node holds."""
    holds = reduce(np.multiply.outer, ([1, 1 - p] for p in causes.values()), 1 - leak)
    return hr.Node(name, ("yes", "no"), np.stack([holds, 1 - holds], axis=-1), tuple(causes))


def true_network() -> hr.Network:
    nodes = [failing(code, own, LINKS.get(code, {})) for code, (own, *_) in INDICATORS.items()]
    for capacity in CAPACITIES:
        causes = {code: row[1] for code, row in INDICATORS.items() if code[0] == capacity}
        nodes.append(failing(capacity, 0.02, causes))
    return hr.Network([*nodes, failing("R", 0.01, CAPACITIES)])


def synthetic_reports() -> pd.DataFrame:
    truth = hr.sample(true_network(), REPORTS, seed=0).astype(str)
    rng = np.random.default_rng(0)
    texts = [
        " ".join(
            [
                f"An accident happened on floor {rng.integers(2, 30)} of block {number + 1} while "
                f"{rng.choice(JOBS)}.",
                *(row[2] for code, row in INDICATORS.items() if states[code] == "no"),
            ]
        )
        for number, states in enumerate(truth.to_dict("records"))
    ]
    # Some capacities were not judged, as in real files.
    judged = truth[[*CAPACITIES]].mask(rng.random((REPORTS, len(CAPACITIES))) < 0.04)
    ids = [f"SYNTHETIC-{number + 1:03}" for number in range(REPORTS)]
    return pd.DataFrame({"id": ids, "narrative": texts}).join(judged).assign(R=truth["R"])


def delphi_rounds() -> list[pd.DataFrame]:
    """Two rounds that close in on the 29 indicators and reject a thirtieth."""
    rng = np.random.default_rng(0)
    worth = {code: rng.uniform(3.9, 4.8) for code in INDICATORS} | {"“Tidy site office”": 2.6}
    return [
        pd.DataFrame(
            {
                code: rng.normal(mean, spread, PANEL).round().clip(1, 5)
                for code, mean in worth.items()
            },
            dtype=int,
        )
        for spread in (0.9, 0.5)
    ]


if __name__ == "__main__":
    tables = {"reports": synthetic_reports()}
    tables |= {f"delphi_{number}": table for number, table in enumerate(delphi_rounds(), 1)}
    for name, table in tables.items():
        table.to_csv(DEMO / f"synthetic_{name}.csv", index=False, lineterminator="\n")
