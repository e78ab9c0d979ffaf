"""How long an edit takes to be tried and saved: python benchmarks/changes.py [REPORTS]

Each example is changed three ways. So is the falls example, grown to REPORTS.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from handrail.authoring.changes.applying import apply_change, undo_change
from handrail.authoring.changes.trial import study_fault
from handrail.authoring.codebook.books import Books
from handrail.authoring.codebook.factor_edits import rename
from handrail.authoring.starting.demos import copy_demo


def timed(label, work):
    began, processor = time.perf_counter(), time.process_time()
    work()
    spent, used = time.perf_counter() - began, time.process_time() - processor
    print(f"{label:36} {spent:6.2f} s, {used:6.2f} s of CPU", flush=True)


def budget(change):
    change.settings["measures"]["budget"] += 1


def renaming(change):
    rename(change, key := list(Books(change.study).shown)[-1], f"{key} again")


def measure(label, file):
    study_fault(file)  # as when the workbench opens it
    timed(f"{label}: a setting", lambda: apply_change(file, "Budget", budget))
    timed(f"{label}: its undo", lambda: undo_change(file))
    timed(f"{label}: a rename", lambda: apply_change(file, "Rename", renaming))


def main(reports):
    with TemporaryDirectory() as home:
        for demo in ("falls", "prefab", "roof"):
            measure(demo, copy_demo(demo, Path(home, demo)) / "study.yaml")
        folder = copy_demo("falls", Path(home, "large"))
        table = pd.read_csv(folder / "synthetic_reports.csv", dtype=str)
        table = table.sample(reports, replace=True, random_state=0, ignore_index=True)
        # Equal texts would be coded once.
        numbers = table.index.astype(str)
        table = table.assign(id=numbers, narrative=table["narrative"] + " Case " + numbers + ".")
        table.to_csv(folder / "synthetic_reports.csv", index=False)
        measure(f"{reports:,} reports", folder / "study.yaml")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5_000)
