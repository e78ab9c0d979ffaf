"""The level and the actor of model-labelled quotes, against the nearest word that names one.

The quotes in labels/levels.csv were drawn at random from the causes that bundled books find, and
labelled by the definitions in docs/levels.md before any output was seen. The rules were written on
the reports with even ids and on those marked `tune`; only those marked `test` are scored. Offsets
count in the cell as read_table gives it.
"""

import re

import pandas as pd
from harness import ROOT, cpu_seconds, print_table, shared_folder

import handrail as hr
from handrail.formats.tables import read_table
from handrail.study.coding.attribution import Attribution
from handrail.study.coding.text_factors import text_reading
from handrail.study.reports.corpus import build_corpus
from handrail.study.settings.reports import Reports
from handrail.study.variables import Variable
from handrail.text.actors import chinese, english

COLUMNS = {"zh_coal_cases.csv": ("case", "text"), "msha_fatal_reports.csv": ("id", "report")}
ACTOR_WORDS = {
    actor: rf"{chinese.WORDS[actor]}|\b(?:{words})s?\b" for actor, words in english.WORDS.items()
}
LEVEL_WORDS = {
    "direct": r"直\s*接\s*原\s*因|\b(?:direct|immediate) cause",
    "contributing": r"[重次]\s*要\s*原\s*因|contributing",
    "indirect": r"间\s*接\s*原\s*因|indirect cause",
    "root": r"根\s*本\s*原\s*因|root cause",
    "stated": r"事\s*故\s*原\s*因|occurred (?:because|due to)",
    "": r"措\s*施[:：]|(?-i:[A-Z]{8,})",
}


def corpus_of(name, id_column, text):
    file = shared_folder() / "data" / name
    settings = Reports(file=name, id=id_column, text=(text,))
    return build_corpus(file, read_table(file), settings, None, needs_text=True)


def attributed(corpus, spans):
    reading = text_reading("cue", "", corpus.texts, spans)
    cause = Variable(name="cause", values=pd.Series(), kind="cause", readings=(reading,))
    return pd.DataFrame(Attribution(corpus, [cause]).of_reading(reading), spans.index).fillna("")


def nearest_actor(text, start, end):
    found = [
        (max(word.start() - end, start - word.end()), actor)
        for actor, words in ACTOR_WORDS.items()
        for word in re.finditer(words, text, re.IGNORECASE)
    ]
    return min(found, default=(0, ""))[1]


def last_level(text, start, _):
    found = [
        (word.start(), level)
        for level, words in LEVEL_WORDS.items()
        for word in re.finditer(words, text[:start], re.IGNORECASE)
    ]
    return max(found, default=(0, ""))[1]


def scores(found, truth):
    right = found == truth
    precision, recall = right[found != ""].mean(), right[truth != ""].mean()
    return f"{right.mean():.0%} ({precision:.0%}, {recall:.0%})"


def rows(labels):
    for name, own in labels.groupby("source", sort=False):
        corpus = corpus_of(name, *COLUMNS[name])
        places = pd.Index(corpus.ids).get_indexer(own["report"].astype(str))
        found = attributed(corpus, own[["start", "end"]].assign(report=places))
        quotes = list(zip(corpus.full_texts.iloc[places], own["start"], own["end"], strict=True))
        for field, baseline in (("level", last_level), ("actor", nearest_actor)):
            simple, truth = pd.Series([baseline(*one) for one in quotes], own.index), own[field]
            commonest = f"{truth.value_counts(normalize=True).iloc[0]:.0%}"
            yield (
                name,
                len(own),
                field,
                scores(found[field], truth),
                scores(simple, truth),
                commonest,
            )


def main():
    labels = pd.read_csv(ROOT / "benchmarks/labels/levels.csv", keep_default_na=False)
    print_table(
        "Levels and actors: quotes right, a blank included (precision and recall of the others)",
        ["Reports", "Quotes", "Of", "handrail", "Nearest word", "Commonest label"],
        rows(labels[labels["part"] == "test"]),
    )
    corpus = corpus_of("osha_construction.csv", None, "narrative")
    spans = hr.code(hr.read_codebook("falls"), corpus.texts).quotes
    seconds = cpu_seconds(lambda: attributed(corpus, spans))
    print(
        f"\n{len(spans):,} quotes of {len(corpus.ids):,} OSHA narratives: "
        f"{len(corpus.ids) / seconds:,.0f} reports a CPU second, with no cache"
    )


if __name__ == "__main__":
    main()
