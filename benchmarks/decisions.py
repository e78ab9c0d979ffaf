"""How often a decision follows a corrected report, and how often it moves to another accident."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from harness import shared_folder

from handrail.analyses.study_file import read_study
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.reports.corpus import read_corpus

DATA = shared_folder() / "data"
COUNT, SEED = 200, 11


def sources():
    tables = ("osha_construction", "msha_coded", "phmsa_gas_distribution", "zh_coal_cases")
    for name in tables:
        table = pd.read_csv(DATA / f"{name}.csv", dtype=str).fillna("")
        yield table[table.map(len).mean().idxmax()].tolist()
    lines = (DATA / "zh_coal_log.txt").read_text("gb18030").splitlines()
    yield [line.split("#", 2)[-1] for line in lines]


def finder_of(texts):
    with TemporaryDirectory() as folder:
        pd.DataFrame({"text": texts}).to_csv(Path(folder, "reports.csv"), index_label="id")
        Path(folder, "study.yaml").write_text("reports: {file: reports.csv, id: id, text: text}")
        return ReportFinder(read_corpus(read_study(folder), needs_text=False))


def mistyped(text, chance):
    for at in chance.sample([at for at, sign in enumerate(text) if sign.isalpha()], 2):
        text = text[:at] + ("x" if text[at].isascii() else "错") + text[at + 1 :]
    return text


def main():
    chance, counts = random.Random(SEED), Counter()
    for source in sources():
        # Some sources hold an accident twice.
        distinct = {"".join(text.split())[:150]: text for text in source}.values()
        texts = [text for text in distinct if sum(map(str.isalpha, text)) > 5]
        first = chance.randrange(len(texts) - 2 * COUNT)
        own, others = (texts[first + step : first + 2 * COUNT : 2] for step in (0, 1))
        keys = list(map(finder_of(own).key, range(COUNT)))
        changes = {
            "Replaced, all at once": (others, 1),
            "Replaced, a quarter at a time": (others, 4),
            "Two letters changed, a quarter at a time": ([mistyped(x, chance) for x in own], 4),
            "A sentence at the end": ([f"{text} He went home after 2 days." for text in own], 1),
            "A sentence in front": ([f"Amended on 3 May. {text}" for text in own], 1),
        }
        for change, (changed, steps) in changes.items():
            for step in range(steps):
                now = list(own)
                now[step::steps] = changed[step::steps]
                today = finder_of(now)
                for kind in (keys, [replace(key, fingerprint=None) for key in keys]):
                    finder = today.with_keys(kind)
                    found = (row in finder.find(kind[row]) for row in range(step, COUNT, steps))
                    counts[change, kind is keys] += sum(found)
    print(f"Decisions applied, of {5 * COUNT:,}: with a fingerprint, and without")
    for change in changes:
        print(f"{change}: {counts[change, True]}, {counts[change, False]}")


if __name__ == "__main__":
    main()
