"""What a few checked reports do to the event that the `events` codebook gives.

The labels are the agencies' classes of even rows, and the figures come from the odd ones.
"""

import numpy as np
import pandas as pd
from events import EVENTS, msha, osha
from harness import print_table
from sklearn.metrics import f1_score

import handrail as hr

NAMES = [factor.name for factor in EVENTS.factors if factor.dimension == "event"]
DRAWS = 5


def events_by(coder, texts):
    table = hr.code(coder, texts).table[NAMES]
    assert table.sum(axis=1).max() == 1
    return table.idxmax(axis=1).where(table.any(axis=1), "none")


def rows(name, texts, classes, merged):
    classes = classes.dropna()
    pool, held = (classes[classes.index % 2 == half] for half in (0, 1))
    # Where a class covers several events, a checker would leave the cues' own if it is among them.
    cued = events_by(EVENTS, texts[pool.index])
    said = cued.where(cued.replace(merged) == pool, pool.replace("Fall", "Fall on the level"))
    for count in (0, 5, 20, 50, 200, 400):
        scores = []
        for seed in range(DRAWS if count else 1):
            checked = said.sample(count, random_state=seed)
            labels = pd.DataFrame({one: checked == one for one in NAMES}, dtype=float)
            coder = hr.train_coder(EVENTS, texts[checked.index], labels)
            found = events_by(coder, texts[held.index]).replace(merged)
            macro = f1_score(held, found, labels=classes.unique(), average="macro")
            scores.append((macro, (found == held).mean()))
        yield name, count, *(f"{one:.3f}" for one in np.mean(scores, axis=0))


if __name__ == "__main__":
    print_table(
        f"The event, by the trained coder (mean of {DRAWS} draws)",
        ["Reports", "Labels", "Macro-F1", "Right"],
        [*rows("MSHA", *msha()), *rows("OSHA", *osha())],
    )
