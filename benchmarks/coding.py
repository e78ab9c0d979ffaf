"""Accuracy and speed of the coder beside scikit-learn, on public reports."""

import numpy as np
import pandas as pd
from harness import ROOT, cpu_seconds, print_table, shared_folder
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score, precision_recall_curve
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.svm import LinearSVC

from handrail import Codebook, code, read_codebook
from handrail.model.codebook import Dimension, Factor
from handrail.text.training import cross_coded, reports_to_check, train_coder

DATA = shared_folder() / "data"
BOOK = read_codebook("construction")
NAMES = [factor.name for factor in BOOK.factors]
TARGETS = {0: (0.55, 0.60), 300: (0.57, 0.62), 2000: ("", ""), 7995: (0.61, 0.66)}


def score(truth, given):
    truth, given = np.asarray(truth, bool), np.asarray(given, bool)
    return f1_score(truth, given, average="macro", zero_division=0)


def keyword_labels(keywords):
    sets = [{word.strip().lower() for word in cell.split(",")} for cell in keywords.fillna("")]
    return pd.DataFrame({name: [name in words for words in sets] for name in NAMES})


def word_tfidf():
    return TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)


def svm_coder(texts, labels):
    """TF-IDF and a linear SVM per factor, with thresholds tuned by 3-fold validation."""
    if not len(texts):
        return lambda new: pd.DataFrame(
            {name: new.str.lower().str.contains(name) for name in NAMES}
        )
    tfidf = word_tfidf()
    features, fits = tfidf.fit_transform(texts), []
    for name in NAMES:
        svm = LinearSVC(class_weight="balanced", C=0.5, random_state=0)
        margins = cross_val_predict(svm, features, labels[name], cv=3, method="decision_function")
        precision, recall, cuts = precision_recall_curve(labels[name], margins)
        best = np.argmax((precision * recall / (precision + recall + 1e-12))[:-1])
        fits.append((svm.fit(features, labels[name]), cuts[best]))

    def coded(new):
        features = tfidf.transform(new)
        return np.column_stack([svm.decision_function(features) >= cut for svm, cut in fits])

    return coded


def factor_rows(texts, labels, test_texts, test_labels):
    later = pd.read_csv(DATA / "osha_abstracts_2015_2017.csv")
    later_texts, later_labels = later["Abstract Text"], keyword_labels(later["Event Keywords"])
    used = later_labels.sum() >= 10
    for count, targets in TARGETS.items():
        coder = train_coder(BOOK, texts[:count], labels[:count]) if count else BOOK
        baseline = svm_coder(texts[:count], labels[:count])
        given = code(coder, test_texts).table
        scores = [score(test_labels, given), score(test_labels, baseline(test_texts))]
        transfer = [
            score(later_labels.loc[:, used], np.asarray(table)[:, used])
            for table in (code(coder, later_texts).table, baseline(later_texts))
        ]
        ratios = given.sum() / test_labels.sum()
        shares = f"{ratios.median():.2f} ({ratios.min():.2f}-{ratios.max():.2f})"
        figures = [f"{value:.3f}" for value in scores + transfer]
        yield f"{count:,}", *figures[:2], *targets, shares, *figures[2:]
    print(f"\nTransfer: 2015-17 abstracts, on the {used.sum()} factors with 10 reports or more.")
    print("With no labels, the baseline searches for the factor's name.")


def class_scores(texts, classes, tfidf):
    """Both coders start from nothing but the labels, and each draws its own five folds."""
    labels = pd.get_dummies(classes.astype(str))
    book = Codebook("classes", (Dimension("all"),), tuple(Factor(name, "all") for name in labels))
    baseline = np.zeros(labels.shape, bool)
    for seen, held in KFold(5, shuffle=True, random_state=0).split(texts):
        svm = LinearSVC(class_weight="balanced", random_state=0)
        svm.fit(tfidf.fit_transform(texts.iloc[seen]), labels.to_numpy()[seen].argmax(axis=1))
        baseline[held, svm.predict(tfidf.transform(texts.iloc[held]))] = True
    return [f"{score(labels, given):.3f}" for given in (cross_coded(book, texts, labels), baseline)]


def class_rows():
    types = pd.read_excel(DATA / "osha_accident_types.xlsx", engine="calamine")
    scores = class_scores(types["Summary2"], types["Tagged2"], word_tfidf())
    yield "OSHA accident types", len(types), *scores, 0.65, 0.72
    phrases = pd.read_excel(DATA / "zh_cause_phrases.xlsx", engine="calamine")
    phrases = phrases.assign(test=phrases["test"].str.strip()).dropna().drop_duplicates("test")
    characters = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), sublinear_tf=True)
    scores = class_scores(phrases["test"], phrases["target"], characters)
    yield "Chinese cause phrases", len(phrases), *scores, "", ""


def speed_rows(texts, labels):
    coder, tfidf = train_coder(BOOK, texts, labels), word_tfidf().fit(texts)
    peer = cpu_seconds(lambda: tfidf.transform(texts))
    yield "TF-IDF transform, words and pairs", f"{len(texts) / peer:,.0f}", "1.0"
    for name, book in (("Cues, with quotes", BOOK), ("Trained, with quotes and hints", coder)):
        seconds = cpu_seconds(lambda book=book: code(book, texts))
        yield name, f"{len(texts) / seconds:,.0f}", f"{peer / seconds:.1f}"


def choice_rows(texts, labels, pools=3, size=2000, rounds=3, batch=100):
    """Each pool is checked in rounds, and the coder is scored on the other training reports."""
    for start in range(0, pools * size, size):
        pool, answers = texts[start : start + size], labels[start : start + size]
        others = np.delete(np.arange(len(texts)), np.s_[start : start + size])
        coder, chosen = BOOK, []
        for _ in range(rounds):
            chosen += reports_to_check(coder, pool, batch, chosen)
            coder = train_coder(BOOK, pool, only(answers, chosen))
        coders = BOOK, train_coder(BOOK, pool, only(answers, range(len(chosen)))), coder
        scores = [score(labels.iloc[others], code(one, texts.iloc[others]).table) for one in coders]
        yield start // size + 1, *(f"{value:.3f}" for value in scores)


def statement_rows():
    """Model-written sentences, made up without sight of the rules. Never tune on them."""
    cases = pd.read_csv(ROOT / "benchmarks/statements.csv")
    table = code(read_codebook("falls"), cases["text"]).table.rename(columns=lambda name: name[:2])
    given = [table.at[row, factor] for row, factor in enumerate(cases["factor"])]
    for kind, right in (cases["present"] == given).groupby(cases["kind"], sort=False):
        yield kind, len(right), right.sum()


def only(labels, rows):
    return labels.iloc[list(rows)].astype(float).reindex(labels.index)


def main():
    reports = pd.read_csv(DATA / "osha_construction.csv")
    reports = reports.iloc[np.random.default_rng(0).permutation(9995)].reset_index(drop=True)
    texts, labels = reports["narrative"], keyword_labels(reports["keywords"])
    training = texts[2000:], labels[2000:]
    columns = [
        "Training reports beside the tuned cues",
        "handrail",
        "scikit-learn",
        "Must",
        "Goal",
        "Coded / true share: median (range)",
    ]
    print_table(
        "Macro-F1 over 16 factors, on 2,000 held-out OSHA narratives",
        [*columns, "Transfer: handrail", "Transfer: scikit-learn"],
        factor_rows(*training, texts[:2000], labels[:2000]),
    )
    print_table(
        "Facts, forms and what did not happen", ["Kind", "Sentences", "Right"], statement_rows()
    )
    print_table("Classes, 5-fold macro-F1", ["Data", "Texts", *columns[1:5]], class_rows())
    print_table(
        "Reports per CPU second (must 2,500; goal twice TF-IDF)",
        ["Coder", "Rate", "Times TF-IDF"],
        speed_rows(*training),
    )
    print_table(
        "Macro-F1 after checking 300 of 2,000 training reports",
        ["Pool", "Cues alone", "Random reports", "Proposed reports"],
        choice_rows(*training),
    )


if __name__ == "__main__":
    main()
