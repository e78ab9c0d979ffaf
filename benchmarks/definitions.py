"""Coding factors that have only a name and a sentence, with no labels and with a few.

Labels are drawn from the even rows, on which the method was tuned. The figures come from the odd
ones, and reports of no listed class count against a factor that is given to them.
"""

import numpy as np
import pandas as pd
from harness import print_table, shared_folder
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC

import handrail as hr
from handrail.model.codebook import Dimension, Factor
from handrail.text.training import reports_to_check

DATA = shared_folder() / "data"
DRAWS = 5
TARGETS = {0: (0.42, 0.60), 50: (0.52, 0.65), 300: (0.63, 0.70)}
# Model-written, before any result was seen.
CHINESE = {
    "顶板事故": "巷道或工作面发生冒顶、片帮，煤岩垮落伤人。",
    "运输事故": "矿车、机车、绞车或输送机在运输提升过程中伤人。",
    "瓦斯事故": "瓦斯爆炸、燃烧、煤与瓦斯突出，或人员中毒窒息。",
    "机电事故": "人员触电，或在操作、检修机电设备时被机械伤害。",
    "水害事故": "老空水、地表水或含水层的水涌入矿井。",
    "火灾事故": "井下起火或煤炭自燃。",
    "放炮事故": "爆破作业时炸药爆炸或飞石伤人。",
}
# Model-written too. No set has such accidents, and none of these was tuned on.
ABSENT = {
    "Turbulence": "Rough air threw passengers or cabin crew about in flight.",
    "Piracy": "Armed robbers boarded a ship at sea.",
    "Hospital infection": "A patient caught an infection from a catheter or a wound dressing.",
    "Livestock attack": "A bull, horse or cow kicked or trampled a farmer.",
    "Decompression sickness": "A diver came up too fast and got the bends.",
}


def sets():
    """Each set's name, texts, classes and definitions."""
    listed = pd.read_csv(DATA / "labelled/definitions.csv")
    types = pd.read_excel(DATA / "osha_accident_types.xlsx", engine="calamine")
    pipes = pd.read_csv(DATA / "phmsa_gas_distribution.csv")
    for name, key, texts, labels in (
        ("Accident types", "accident_types", types["Summary2"], types["Tagged2"]),
        ("Pipeline causes", "phmsa", pipes["NARRATIVE"], pipes["CAUSE"]),
    ):
        own = listed[listed["set"] == key]
        classes = labels.map(own.set_index("label")["factor"]).fillna("other")
        yield name, texts.fillna(""), classes, own.set_index("factor")["definition"].to_dict()


def chinese():
    cases = pd.read_csv(DATA / "zh_coal_cases.csv").dropna(subset="type").reset_index(drop=True)
    classes = cases["type"].str[:4].replace("水灾事故", "水害事故")
    return "Chinese mine accidents", cases["text"], classes, CHINESE


def book_of(definitions, one_of=False):
    factors = tuple(Factor(name, "class", words) for name, words in definitions.items())
    return hr.Codebook("classes", (Dimension("class", one_of=one_of),), factors)


def as_table(classes, names):
    return pd.DataFrame({name: np.asarray(classes) == name for name in names})


def score(classes, given):
    """`given` has the odd rows."""
    return f1_score(as_table(classes[1::2], given), given, average="macro", zero_division=0)


def trained(book, texts, classes, rows):
    labels = as_table(classes, [one.name for one in book.factors]).astype(float)
    return hr.train_coder(book, texts, labels.iloc[rows].reindex(labels.index))


def by_handrail(book, texts, classes, rows):
    return score(classes, hr.code(trained(book, texts, classes, rows), texts[1::2]).table)


def by_baseline(definitions, texts, classes, rows):
    """A linear SVM on TF-IDF or, without labels, the definition with the most words in common."""
    if definitions is CHINESE:
        tfidf = TfidfVectorizer(analyzer="char", ngram_range=(1, 2), sublinear_tf=True)
    else:
        tfidf = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    words = tfidf.fit_transform(texts)
    if len(rows):
        svm = LinearSVC(class_weight="balanced", random_state=0).fit(words[rows], classes[rows])
        given = svm.predict(words[1::2])
    else:
        defined = tfidf.transform([f"{name}. {one}" for name, one in definitions.items()])
        given = np.array(list(definitions))[(words[1::2] @ defined.T).toarray().argmax(axis=1)]
    return score(classes, as_table(given, definitions))


def on_any_rows(book, texts, classes, count, seed):
    """Labels from all rows, and the score on all the others, of which half were tuned on."""
    rows, others = np.split(np.random.default_rng(seed).permutation(len(texts)), [count])
    given = hr.code(trained(book, texts, classes, rows), texts[others]).table
    return f1_score(as_table(classes[others], given), given, average="macro", zero_division=0)


def even_rows(texts, seed):
    return np.random.default_rng(seed).permutation(np.arange(0, len(texts), 2))


def accuracy_rows(name, texts, classes, definitions):
    books = book_of(definitions), book_of(definitions, one_of=True)
    books += (book_of(dict.fromkeys(definitions, ""), one_of=True),)
    for count, targets in TARGETS.items():
        if count > len(texts) / 2:
            continue
        scores = [
            [
                *(by_handrail(book, texts, classes, rows) for book in books),
                by_baseline(definitions, texts, classes, rows),
                on_any_rows(books[0], texts, classes, count, seed),
            ]
            for seed in range(DRAWS if count else 1)
            for rows in [even_rows(texts, seed)[:count]]
        ]
        figures = (f"{one:.3f}" for one in np.mean(scores, axis=0))
        yield name, count, *figures, *(("", "") if definitions is CHINESE else targets)


def absent_rows(name, texts, classes, definitions):
    books = book_of(ABSENT), book_of(definitions | ABSENT), book_of(definitions | ABSENT, True)
    coders = (hr.train_coder(book, texts, pd.DataFrame()) for book in books)
    most = (hr.code(coder, texts).table[list(ABSENT)].sum().max() for coder in coders)
    yield name, f"{len(texts):,}", *most


def choice_rows(name, texts, classes, definitions, batch=35):
    """Each draw starts from its own random batch, and then takes what the coder proposes."""
    book, scores = book_of(definitions, one_of=True), {100: [], 200: [], 300: []}
    for seed in range(DRAWS):
        order = even_rows(texts, seed)
        chosen = list(order[:batch])
        for count, own in scores.items():
            while len(chosen) < round(0.7 * count):
                coder = trained(book, texts, classes, chosen)
                picks = reports_to_check(coder, texts[::2], batch, [row // 2 for row in chosen])
                chosen += [2 * row for row in picks]
            samples = order[:count], order[: len(chosen)], chosen
            own.append([by_handrail(book, texts, classes, rows) for rows in samples])
    for count, own in scores.items():
        yield name, count, *(f"{one:.3f}" for one in np.mean(own, axis=0))


if __name__ == "__main__":
    print_table(
        f"Macro-F1 from definitions (mean of {DRAWS} draws; baseline: shared words, then an SVM)",
        [
            "Reports",
            "Labels",
            "Plain dimension",
            "one_of",
            "No definitions",
            "Baseline",
            "Plain, any rows",
            "Must",
            "Goal",
        ],
        (row for one in (*sets(), chinese()) for row in accuracy_rows(*one)),
    )
    print_table(
        f"The most codes given to any of {len(ABSENT)} factors of other industries",
        ["Reports", "Count", "On their own", "Among the classes", "In one_of"],
        (row for one in sets() for row in absent_rows(*one)),
    )
    print_table(
        "Macro-F1 by the choice of labels (must: the last column reaches the first)",
        ["Reports", "Labels", "Random", "30% fewer, random", "30% fewer, most useful"],
        (row for one in sets() for row in choice_rows(*one)),
    )
