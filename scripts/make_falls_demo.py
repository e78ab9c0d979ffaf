"""Write the synthetic reports and questionnaires of the falls demo, drawn from a known network.

Run it from the repository's root. The sentences are model-written and describe no real event, and
no person gave the ratings.
"""

from functools import reduce
from pathlib import Path

import numpy as np
import pandas as pd

import handrail as hr

DEMO = Path(__file__).parents[1] / "src" / "handrail" / "demos" / "falls"
REPORTS = 368

# Each factor's chance with none of its causes, and each cause's chance of producing it alone.
CAUSES: dict[str, tuple[float, dict[str, float]]] = {
    "A3": (0.22, {}),
    "A1": (0.15, {"A3": 0.6}),
    "A2": (0.06, {"A1": 0.45}),
    "B6": (0.3, {}),
    "B1": (0.18, {"B6": 0.5}),
    "B2": (0.45, {"B1": 0.75}),
    "B3": (0.2, {"A1": 0.55}),
    "B4": (0.1, {"B6": 0.4}),
    "B5": (0.12, {"B1": 0.45}),
    "B7": (0.14, {}),
    "C1": (0.08, {"B4": 0.5}),
    "C2": (0.15, {}),
    "C3": (0.06, {"B5": 0.45}),
    "C4": (0.08, {}),
    "D2": (0.14, {"B5": 0.5}),
    "D3": (0.06, {"D2": 0.4}),
    "D1": (0.25, {"B2": 0.5}),
    "E2": (0.25, {"B3": 0.65}),
    "E1": (0.3, {"E2": 0.6}),
    "E3": (0.04, {"B7": 0.35}),
    "fatal": (0.15, {"D1": 0.5, "D2": 0.4}),
}

ARCS = [(cause, effect) for effect, (_, causes) in CAUSES.items() for cause in causes]

# B1 acts on D1 only through B2. The simulated experts believe in a direct arc as well.
PLANTED = ("B1", "D1")
# They doubt these real arcs, which leaves them for the data to find.
OVERLOOKED = [("B6", "B4"), ("B7", "E3")]
UNFOUNDED = [("A2", "C2"), ("B7", "C4"), ("C2", "E3"), ("B3", "D3")]
DISPUTED = ("A3", "B5")
RESPONDENTS = {"researchers": 11, "practitioners": 41}

SENTENCES = {
    "A1": ["The contractor was not licensed for this work.", "The crew was unqualified."],
    "A2": ["The work went ahead without a permit.", "It was unauthorized construction."],
    "A3": ["The job had been illegally subcontracted.", "Illegal subcontracting had taken place."],
    "B1": ["The site manager was absent.", "The project manager failed to perform his duties."],
    "B2": [
        "The crew was working unsupervised.",
        "There was no supervision on that floor.",
        "The company did not enforce its own rules.",
    ],
    "B3": ["The worker had not been trained for the task.", "New hires received no training."],
    "B4": ["There was no work plan.", "The shift began without a safety briefing."],
    "B5": ["The area had not been inspected.", "No inspection was made that week."],
    "B6": ["The company had no safety program.", "The site had no written safety rules."],
    "B7": ["The job was behind schedule.", "The trades suffered from poor coordination."],
    "C1": ["The scaffold was not braced.", "A section of the scaffold collapsed."],
    "C2": ["The deck was slippery after rain.", "A gust of wind caught the sheet being carried."],
    "C3": ["The hoist malfunctioned.", "The lift's control was defective."],
    "C4": ["The ladder slid sideways.", "The ladder was not secured."],
    "D1": [
        "The worker was not wearing a harness.",
        "The worker wore a harness but was not tied off.",
        "No fall protection was in use.",
    ],
    "D2": ["The edge had no guardrail.", "The floor opening was unguarded."],
    "D3": ["There was no safety net below.", "No warning signs had been posted."],
    "E1": ["The worker was careless.", "The worker was not paying attention."],
    "E2": ["The worker had low safety awareness.", "The worker ignored a warning."],
    "E3": ["The worker was fatigued after a double shift.", "The worker had felt dizzy."],
}
RULED_OUT = {
    "B3": "The worker had been trained for the task.",
    "D1": "The worker was wearing a harness.",
    "D2": "Guardrails were in place.",
}
# Some writers say that one factor led to another, where a report has both.
LINKS = {
    ("B1", "B2"): "Because the site manager was absent, the crew was working unsupervised.",
    ("B2", "D1"): "Because there was no supervision, the worker was not wearing a harness.",
    ("B3", "E2"): "A lack of training led to low safety awareness.",
    ("B5", "D2"): "The edge had no guardrail because the area had not been inspected.",
}
LINK_CHANCE = 0.2
# Where the fall was from, if the report has one of these factors, and otherwise.
PLACES = {"C4": "from a ladder", "C1": "from a scaffold", "D2": "from the edge of the slab"}
OTHER_PLACES = ["from the roof", "from the roof", "from a ladder", "from a scaffold", "from a beam"]
# A slip's chance with none of its causes, and what each of them adds.
SLIP = (0.1, {"C2": 0.45, "E1": 0.35})
TRADES = ["roofer", "painter", "carpenter", "steel fixer", "labourer", "fitter", "bricklayer"]
TASKS = ["fixing sheets", "moving materials", "stripping formwork", "taking measurements"]
SITES = ["a housing block", "a warehouse", "a school extension", "an office tower", "a bridge"]


def true_network() -> hr.Network:
    nodes = []
    for name, (leak, causes) in CAUSES.items():
        spared = reduce(np.multiply.outer, ([1 - p, 1] for p in causes.values()), 1 - leak)
        table = np.stack([1 - spared, spared], axis=-1)
        nodes.append(hr.Node(name, ("yes", "no"), table, tuple(causes)))
    return hr.Network(nodes)


def synthetic_reports() -> tuple[pd.DataFrame, pd.DataFrame]:
    """The reports, and which factors each really has."""
    truth = hr.sample(true_network(), REPORTS, seed=1) == "yes"
    rng, how, why = map(np.random.default_rng, (1, 2, 3))
    days = np.sort(rng.integers(0, 3652, REPORTS))
    rows = []
    for number, has in enumerate(truth.to_dict("records")):
        told = [rng.choice(options) for code, options in SENTENCES.items() if has[code]][::-1]
        told += [text for code, text in RULED_OUT.items() if not has[code] and rng.random() < 0.3]
        if how.random() < SLIP[0] + sum(more for code, more in SLIP[1].items() if has[code]):
            told.insert(0, how.choice(["The worker had slipped.", "The worker lost balance."]))
        links = (text for pair, text in LINKS.items() if all(map(has.get, pair)))
        told += [text for text in links if why.random() < LINK_CHANCE]
        place = next((PLACES[code] for code in PLACES if has[code]), how.choice(OTHER_PLACES))
        work = f"A {rng.choice(TRADES)} was {rng.choice(TASKS)} at {rng.choice(SITES)}."
        height = rng.integers(2, 9) + has["fatal"] * rng.integers(0, 12) // 3 + how.integers(4)
        opening = f"{work} The worker fell {height} metres {place}."
        rows.append(
            {
                "id": f"SYNTHETIC-{number + 1:03}",
                "date": str(np.datetime64("2015-01-01") + days[number]),
                "narrative": " ".join([opening, *told]),
                "injury": "fatal" if has["fatal"] else rng.choice(["serious", "minor"]),
                "fined": "yes" if rng.random() < (0.7 if has["fatal"] else 0.2) else "no",
            }
        )
    return pd.DataFrame(rows), truth


def synthetic_survey(group: str) -> pd.DataFrame:
    """A survey export: a row per respondent, and a rating from 0 to 10 for each candidate arc."""
    count = RESPONDENTS[group]
    rng = np.random.default_rng(count)
    means = {
        **{arc: rng.uniform(7.5, 9) for arc in [*ARCS, PLANTED]},
        **dict.fromkeys(OVERLOOKED, 5.0),
        **dict.fromkeys(UNFOUNDED, 3.0),
        DISPUTED: 9.0 if group == "researchers" else 3.0,
    }
    ratings = {
        " -> ".join(arc): rng.binomial(10, mean / 10, count) for arc, mean in sorted(means.items())
    }
    return pd.DataFrame({"respondent": range(1, count + 1), **ratings})


if __name__ == "__main__":
    tables = {
        "reports": synthetic_reports()[0],
        **{one: synthetic_survey(one) for one in RESPONDENTS},
    }
    for name, table in tables.items():
        table.to_csv(DEMO / f"synthetic_{name}.csv", index=False, lineterminator="\n")
