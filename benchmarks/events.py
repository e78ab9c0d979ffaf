"""How well the `events` codebook agrees with the agencies' own classes, with no labels.

Cues are tuned on the even rows of each set, and the figures come from the odd ones.
"""

import re
import sys

import numpy as np
import pandas as pd
from harness import ROOT, cpu_seconds, print_table, shared_folder
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import handrail as hr

DATA = shared_folder() / "data"
EVENTS = hr.read_codebook("events")

MSHA_TYPES = {
    "FALL": "Fall",
    "STRUCK BY": "Struck by",
    "STRUCK AGAINST": "Struck against",
    "CGHT|CAUGHT": "Caught in or between",
    "OVE?R-?EXE?RT": "Overexertion",
}
OSHA_TYPES = {
    "Fall (from elevation)": "Fall from height",
    "Fall (same level)": "Fall on the level",
    "Struck-by": "Struck by",
    "Caught in or between": "Caught in or between",
    "Struck against": "Struck against",
    "Shock": "Electric shock",
    "Inhalation": "Harmful substance",
    "Card-vascular/resp. fail.": "Illness",
}
# The Chinese types go by the system at fault, so each admits the events that it usually brings.
CHINESE_TYPES = {
    "顶板": ["Collapse"],
    "运输": ["Vehicle"],
    "瓦斯": ["Fire or explosion", "Harmful substance"],
    "机电": ["Electric shock", "Caught in or between"],
    "水害": ["Flood or drowning"],
    "水灾": ["Flood or drowning"],
    "火灾": ["Fire or explosion"],
    "放炮": ["Fire or explosion"],
}
PLACES = {
    "ladder": "ladder",
    "scaffold": "scaffold",
    "skylight": "skylight or fragile surface",
    "opening|hole": "opening",
    "lift": "lift",
    "roof": "roof",
    "beam|joist|truss": "frame",
}


def coded(texts, dimension):
    """Each report's factor of a dimension, or "none"."""
    names = [factor.name for factor in EVENTS.factors if factor.dimension == dimension]
    table = hr.code(EVENTS, texts).table[names]
    return table.idxmax(axis=1).where(table.any(axis=1), "none")


def msha():
    """Texts, classes (blank for the rows that are not scored), and how events map to classes."""
    table = pd.read_csv(DATA / "msha_coded.csv")
    classes = pd.Series(None, table.index, dtype=object)
    for start, name in MSHA_TYPES.items():
        classes[table["ACCIDENT_TYPE"].str.match(start)] = name
    classes[table["CLASSIFICATION"].str.startswith("FALL OF")] = "Collapse"
    return (
        table["NARRATIVE"],
        classes,
        dict.fromkeys(["Fall from height", "Fall on the level"], "Fall"),
    )


def osha():
    table = pd.read_csv(DATA / "osha_abstracts_2015_2017.csv")
    merged = dict.fromkeys(["Collapse", "Vehicle"], "Struck by")
    return table["Abstract Text"], table["Event type"].map(OSHA_TYPES), merged


def chinese():
    """The cases that have a type, less each sentence that names it."""
    table = pd.read_csv(DATA / "zh_coal_cases.csv").dropna(subset="type")
    types = table["type"].str[:2]
    texts = [
        "".join(
            one for one in re.split("(?<=。)", text) if f"{kind}事故" not in "".join(one.split())
        )
        for text, kind in zip(table["text"], types, strict=True)
    ]
    return pd.Series(texts), types.reset_index(drop=True)


def falls(held_out):
    """Model-labelled narratives, and where each fall was from."""
    own = pd.read_csv(ROOT / "benchmarks/labels/falls.csv")
    labels = own[own["part"] == ("test" if held_out else "tune")]
    if not held_out:
        labels = pd.concat([labels, pd.read_csv(DATA / "labelled/falls.csv")], ignore_index=True)
    narratives = pd.read_csv(DATA / "osha_construction.csv").set_index("id")["narrative"]
    return labels["id"].map(narratives), labels["fell from"]


def places(texts):
    place = coded(texts, "fell from").str.replace("Fell (from|through) ", "", regex=True)
    level = coded(texts, "event") == "Fall on the level"
    return place.where(place != "none", np.where(level, "same level", "other"))


def by_svm(texts, classes, **options):
    """Each text's class, by a model trained on four fifths of all the labels."""
    model = make_pipeline(
        TfidfVectorizer(sublinear_tf=True, **options), LinearSVC(class_weight="balanced")
    )
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return pd.Series(cross_val_predict(model, texts, classes, cv=folds), texts.index)


def rows(held_out):
    def half(values):
        return values[values.index % 2 == held_out]

    for name, (texts, classes, merged) in {"MSHA": msha(), "OSHA": osha()}.items():
        events, classes = coded(texts, "event"), classes.dropna()
        found = events[classes.index].replace(merged), by_svm(texts[classes.index], classes)
        scores = [
            f1_score(half(classes), half(one), labels=classes.unique(), average="macro")
            for one in found
        ]
        yield f"{name} event, macro-F1", len(half(classes)), *scores, "SVM, with labels"
        yield f"{name}, with an event", len(half(events)), (half(events) != "none").mean(), None, ""

    texts, types = chinese()
    events, typed = coded(texts, "event"), types[types.isin(CHINESE_TYPES)].replace("水灾", "水害")
    right = pd.Series(
        [events[row] in CHINESE_TYPES[kind] for row, kind in typed.items()], typed.index
    )
    baseline = by_svm(texts[typed.index], typed, analyzer="char", ngram_range=(1, 2)) == typed
    yield (
        "Chinese type, right",
        len(half(typed)),
        half(right).mean(),
        half(baseline).mean(),
        "SVM, with labels",
    )
    whole = pd.read_csv(DATA / "zh_coal_cases.csv")["text"]
    for name, found in [("that sentence removed", events), ("whole", coded(whole, "event"))]:
        share = (half(found) != "none").mean()
        yield f"Chinese, {name}, with an event", len(half(found)), share, None, ""

    texts, labels = falls(held_out)
    first = texts.str.lower().str.extract(f"({'|'.join(PLACES)})")[0].fillna("other")
    baseline = first.replace({f"^({key})$": place for key, place in PLACES.items()}, regex=True)
    yield (
        "Fell from, right",
        len(texts),
        (places(texts) == labels).mean(),
        (baseline == labels).mean(),
        "The first search word",
    )
    yield "Falls, with an event", len(texts), (coded(texts, "event") != "none").mean(), None, ""


def main():
    held_out = "--tuned" not in sys.argv
    print_table(
        f"The events codebook on the {'held-out' if held_out else 'tuned'} reports",
        ["Figure", "Reports", "handrail", "Baseline", "By"],
        (
            (name, count, f"{own:.3f}", "" if baseline is None else f"{baseline:.3f}", method)
            for name, count, own, baseline, method in rows(held_out)
        ),
    )
    narratives = pd.read_csv(DATA / "osha_construction.csv")["narrative"]
    seconds = cpu_seconds(lambda: hr.code(EVENTS, narratives))
    print(f"\n{len(narratives) / seconds:,.0f} OSHA reports a CPU second")


if __name__ == "__main__":
    main()
