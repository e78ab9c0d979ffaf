"""Stated links: F1 on model-labelled passages beside a simple baseline, and speed."""

import json
import re
from functools import cache, partial

import pandas as pd
from harness import ROOT, cpu_seconds, print_table, shared_folder

from handrail.text.links.finder import find_links, stated_links

FORWARD = (
    r"\b(?:caus(?:ed|ing)(?! by)|result(?:ed|ing) in|le(?:d|ading) to|allowing|so that)\b"
    "|导致|造成|致使|引起|引发|诱发|致"
)
BACKWARD = r"\b(?:due to|because(?: of)?|caused by|as a result of|result(?:ed|ing) from)\b"
LINKING_WORD = re.compile(f"(?P<backward>{BACKWARD})|{FORWARD}", re.IGNORECASE)
CLAUSE = re.compile(r"[^\s,.;，。；][^,.;，。；]*")


def baseline(text):
    """The clauses either side of a linking word."""
    words = list(LINKING_WORD.finditer(text))
    bounds = [0, *(at for word in words for at in word.span()), len(text)]
    for number, word in enumerate(words):
        before = list(CLAUSE.finditer(text, bounds[2 * number], word.start()))
        after = CLAUSE.search(text, word.end(), bounds[2 * number + 3])
        formula = after and "原因" in after[0]
        if before and after and not formula:
            left, right = before[-1].span(), after.span()
            yield (*right, *left) if word["backward"] else (*left, *right)


def overlaps(found, labelled):
    """Whether two spans overlap by at least half their mean length."""
    shared = min(found[1], labelled[1]) - max(found[0], labelled[0])
    return 4 * shared >= found[1] - found[0] + labelled[1] - labelled[0]


def right_links(found, labelled):
    """How many found links match a labelled one. Each labelled link is matched once."""
    left = list(labelled)
    for link in found:
        alike = (one for one in left if overlaps(link, one) and overlaps(link[2:], one[2:]))
        if match := next(alike, None):
            left.remove(match)
    return len(labelled) - len(left)


def scores(found, passages):
    right = sum(map(right_links, found, (one["links"] for one in passages)))
    given, wanted = sum(map(len, found)), sum(len(one["links"]) for one in passages)
    return right / given, right / wanted, 2 * right / (given + wanted)


def found_in(passages):
    found = [[] for _ in passages]
    for report, *link in stated_links([one["text"] for one in passages]).to_numpy().tolist():
        found[report].append(link)
    return found


@cache
def source_table(name):
    path = shared_folder() / "data" / name
    return pd.read_excel(path, engine="openpyxl") if path.suffix == ".xlsx" else pd.read_csv(path)


def read_passages(path):
    """A passage holds its text, or says where in the public data it stands."""
    passages = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for one in passages:
        if "text" not in one:
            cell = source_table(one["source"])[one["column"]].iloc[one["row"]]
            one["text"] = cell[one["start"] : one["end"]]
        one.setdefault("language", "zh" if one["source"].startswith("zh") else "en")
    return passages


def accuracy_rows(sample, paths):
    everything = [one for path in paths for one in read_passages(path)]
    for language, name in (("en", "English"), ("zh", "Chinese")):
        passages = [one for one in everything if one["language"] == language]
        simple = scores([list(baseline(one["text"])) for one in passages], passages)[2]
        figures = (f"{score:.2f}" for score in (*scores(found_in(passages), passages), simple))
        yield sample, name, len(passages), sum(len(one["links"]) for one in passages), *figures


def speed_row(name, column):
    texts = source_table(name)[column].fillna("").tolist()
    links = find_links(texts)
    seconds = cpu_seconds(partial(find_links, texts))
    share = links["report"].nunique() / len(texts)
    return name, f"{len(texts):,}", f"{share:.0%}", f"{len(texts) / seconds:,.0f}"


def main():
    ours, shared = ROOT / "benchmarks" / "labels", shared_folder() / "data" / "labelled"
    samples = {
        "Held out": [ours / "links.jsonl"],
        "Tuned on": [ours / "links_tune.jsonl", shared / "links.jsonl"],
    }
    print_table(
        "Stated links in model-labelled passages",
        ["Sample", "Language", "Passages", "Links", "Precision", "Recall", "F1", "Baseline F1"],
        (row for sample, paths in samples.items() for row in accuracy_rows(sample, paths)),
    )
    sets = {
        "osha_construction.csv": "narrative",
        "phmsa_gas_distribution.csv": "NARRATIVE",
        "zh_coal_cases.csv": "text",
    }
    print_table(
        "Speed (CPU time, median of three)",
        ["Reports", "Number", "With a link", "Reports a CPU second"],
        (speed_row(name, column) for name, column in sets.items()),
    )


if __name__ == "__main__":
    main()
