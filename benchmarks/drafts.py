"""How much of a new industry's reports a drafted codebook codes, and how well its codes tell the
agency's classes.

The method is tuned on the even rows of each set. Here it drafts from the odd ones, with no label.
"""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from events import chinese, msha
from harness import print_table, shared_folder, whole_process
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

import handrail as hr

DATA = shared_folder() / "data"
TOPICS, FOLDS, SHUFFLES, SMALLEST_CLASS = 30, 5, 5, 10


def sets():
    mines = pd.read_csv(DATA / "msha_coded.csv")
    pipelines = pd.read_csv(DATA / "phmsa_gas_distribution.csv")
    yield "Mine injuries, by MSHA's classification", mines["NARRATIVE"], mines["CLASSIFICATION"]
    yield "Mine injuries, by type of accident", *msha()[:2]
    yield "Gas pipelines, by filed cause", pipelines["NARRATIVE"], pipelines["CAUSE"]
    yield "Chinese mine cases, by type", *chinese()
    sites = pd.read_excel(DATA / "osha_accident_types.xlsx", engine="calamine")
    yield "Construction accidents, by type", sites["Summary2"], sites["Tagged2"]


def macro_f1(codes, classes):
    """Of a class-balanced logistic regression, cross-validated, as a mean over shuffles."""
    scored = (classes.map(classes.value_counts()) >= SMALLEST_CLASS).to_numpy()
    codes, classes = codes[scored], classes[scored].to_numpy(str)
    model = LogisticRegression(class_weight="balanced", max_iter=1000)
    splits = (StratifiedKFold(FOLDS, shuffle=True, random_state=seed) for seed in range(SHUFFLES))
    guesses = (cross_val_predict(model, codes, classes, cv=split) for split in splits)
    return np.mean([f1_score(classes, one, average="macro") for one in guesses])


def topics(texts):
    """For each of three ways to weigh words, the topics with over half the weight of the first."""
    english = sum(map(str.isascii, texts)) > len(texts) / 2
    words = {"stop_words": "english"} if english else {"analyzer": "char", "ngram_range": (2, 2)}
    for options in ({}, {"min_df": 2, "sublinear_tf": True}, {"min_df": 5, "max_df": 0.5}):
        table = TfidfVectorizer(**words, **options).fit_transform(texts)
        with warnings.catch_warnings(action="ignore"):
            weights = NMF(TOPICS, random_state=0, max_iter=400).fit_transform(table)
        yield weights > weights.max(axis=1, keepdims=True) / 2


def accuracy():
    for name, texts, classes in sets():
        odd, truth = texts.fillna("")[1::2].tolist(), classes[1::2]
        proposal = hr.propose_codebook(odd)
        codes = hr.code(proposal.book, odd).table
        causes = proposal.factors["factor"][proposal.factors["kind"] != "setting"]
        ours = macro_f1(codes.to_numpy(), truth)
        theirs = max(macro_f1(one, truth) for one in topics(odd))
        shares = (f"{part.any(axis=1).mean():.0%}" for part in (codes, codes[causes]))
        yield name, len(odd), codes.shape[1], *shares, f"{ours:.2f}", f"{theirs:.2f}"


def seconds():
    mines = pd.read_excel(DATA / "msha_narratives.xlsx", engine="calamine")
    tables = {
        "Mine injuries": mines["NARRATIVE"][:10_000],
        "Construction accidents": pd.read_csv(DATA / "osha_construction.csv")["narrative"],
        "Gas pipelines": pd.read_csv(DATA / "phmsa_gas_distribution.csv")["NARRATIVE"],
        "Chinese mine cases": pd.read_csv(DATA / "zh_coal_cases.csv")["text"],
    }
    for name, texts in tables.items():
        with tempfile.TemporaryDirectory() as folder:
            texts.rename("narrative").to_csv(Path(folder, "reports.csv"), index=False)
            Path(folder, "study.yaml").write_text("reports: {file: reports.csv, text: narrative}\n")
            wall, _ = whole_process("-m", "handrail", "draft", folder)
        yield name, f"{len(texts):,}", f"{wall:.1f}"


if __name__ == "__main__":
    print_table(
        "Drafts of the odd rows",
        ["Set", "Reports", "Factors", "Coded", "With a cause or event", "Macro-F1", "30 topics"],
        accuracy(),
    )
    print_table("`handrail draft` as a whole process", ["Set", "Reports", "Seconds"], seconds())
