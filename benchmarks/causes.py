"""Accuracy and speed of the bundled books of causes, beside their first versions.

The labels are model-labelled. Only totals are printed, so that the held-out reports stay unread.
"""

import argparse
import subprocess
import tempfile
from functools import cache, partial
from pathlib import Path

import pandas as pd
from harness import ROOT, cpu_seconds, print_table, shared_folder
from sklearn.metrics import precision_recall_fscore_support

from handrail import code, read_codebook
from handrail.text.sections import keep_sections

BOOKS = ("falls", "roof", "two-four", "prefab")
BASELINE = "c85e3ae"
# The labels of falls that are scored, with the code of the factor for each.
FALLS = {
    "slip": "E4",
    "no personal protection": "D1",
    "unguarded": "D2",
    "scaffold failed": "C1",
    "ladder moved": "C4",
    "equipment failed": "C3",
    "unsafe surface": "C2",
    "untrained": "B3",
}
BASELINE_FALLS = FALLS | {"slip": "E1"}


@cache
def public(name):
    return pd.read_csv(shared_folder() / "data" / name, keep_default_na=False, dtype=str)


def labelled(name):
    """A row per labelled report, with its `part` (tune or test), `factors` and `text`."""
    path = ROOT / "benchmarks" / "labels" / f"{name}.csv"
    rows = pd.read_csv(path, keep_default_na=False, dtype=str)
    if "source" in rows:
        places = zip(rows["source"], rows["column"], rows["row"].astype(int), strict=True)
        return rows.assign(text=[public(file)[column][row] for file, column, row in places])
    file, key, column = {
        "falls": ("osha_construction.csv", "id", "narrative"),
        "roof": ("zh_coal_cases.csv", "case", "text"),
    }[name]
    rows = pd.concat([public(f"labelled/{name}.csv").assign(part="tune"), rows], ignore_index=True)
    return rows.assign(text=public(file).set_index(key)[column].loc[rows[key]].to_numpy())


def baseline_book(name):
    """The book as it was at the baseline commit, or None where git cannot show it."""
    command = ["git", "-C", ROOT, "show", f"{BASELINE}:src/handrail/codebooks/{name}.yaml"]
    try:
        shown = subprocess.run(command, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        print(f"No baseline for {name}: git is missing, or this copy lacks commit {BASELINE}.")
        return None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{name}.yaml"
        path.write_bytes(shown.stdout)
        return read_codebook(path)


def scores(book, rows, codes=None):
    """Precision, recall and micro-F1. A label is a factor's name or code, or a key of `codes`."""
    table = code(book, rows["text"]).table
    truth = rows["factors"].str.get_dummies("; ")
    names = {factor.name.split()[0]: factor.name for factor in book.factors}
    if codes:
        table = table[[names[one] for one in codes.values()]]
        truth = truth.filter(list(codes)).rename(columns=codes)
    truth = truth.rename(columns=names)
    # A label that the book has no factor for counts as missed.
    truth, table = truth.align(table, axis="columns", fill_value=0)
    found = precision_recall_fscore_support(
        truth.astype(bool), table.astype(bool), average="micro", zero_division=0
    )
    return [f"{figure:.3f}" for figure in found[:3]]


def accuracy_rows(books, parts):
    for name, (book, baseline) in books.items():
        reports = labelled(name)
        codes, old_codes = (FALLS, BASELINE_FALLS) if name == "falls" else (None, None)
        for part, title in parts.items():
            rows = reports[reports["part"] == part]
            versions = {"whole": rows}
            if not (kept := rows["text"].map(keep_sections)).equals(rows["text"]):
                versions["without recommendations"] = rows.assign(text=kept)
            for version, texts in versions.items():
                before = scores(baseline, texts, old_codes) if baseline else ["skipped"] * 3
                yield [name, title, len(texts), version, *scores(book, texts, codes), *before]


def speed(book):
    texts = public("osha_construction.csv")["narrative"]
    code(book, texts[:100])  # builds the matcher
    return f"{len(texts) / cpu_seconds(partial(code, book, texts)):,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--book", action="append", choices=BOOKS, help="default: all of them")
    parser.add_argument("--tuned-only", action="store_true", help="leave out the held-out reports")
    parser.add_argument("--no-speed", action="store_true", help="leave out the timing")
    options = parser.parse_args()
    shared_folder()
    books = {name: (read_codebook(name), baseline_book(name)) for name in options.book or BOOKS}
    parts = {"tune": "tuned on"} | ({} if options.tuned_only else {"test": "held out"})
    figures = ["Precision", "Recall", "Micro-F1"]
    print_table(
        f"Causes, against model labels. Baseline: the book of {BASELINE} in today's coder",
        ["Book", "Reports", "Count", "Text", *figures, *(f"{one}, baseline" for one in figures)],
        accuracy_rows(books, parts),
    )
    if not options.no_speed:
        print_table(
            "OSHA narratives coded in a CPU second (median of three)",
            ["Book", "Reports", "Reports, baseline"],
            (
                [name, speed(book), speed(baseline) if baseline else "skipped"]
                for name, (book, baseline) in books.items()
            ),
        )


if __name__ == "__main__":
    main()
