"""Small studies, written to a folder and analysed without a report."""

import textwrap

import pandas as pd

from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study

HARNESS = "He was not wearing a harness."
TIED_OFF = "He was tied off."
SLIP = "He slipped and fell."
CARELESS = "He was careless and fell."
NOTHING = "He fell to the ground."
D1, E1 = "D1 Inadequate personal protection", "E1 Careless operation"
E4 = "E4 Slip or loss of balance"


def write_study(folder, columns, settings="codebook: falls", reports=""):
    """A study of a table with these columns. `reports` holds further keys of that section."""
    folder.mkdir(exist_ok=True)
    pd.DataFrame(columns).to_csv(folder / "reports.csv", index=False)
    more = f", {reports}" if reports else ""
    text = f"resamples: 20\nreports: {{file: reports.csv{more}}}\n{textwrap.dedent(settings)}"
    (folder / "study.yaml").write_text(text, encoding="utf-8")
    return folder


def analysed(folder, *study, **options):
    if study:
        write_study(folder, *study, **options)
    return analyse(read_study(folder), lambda *_: None)


def factor(results, name):
    (row,) = [row for row in results.factors if row.name == name]
    return row


def findings(results):
    return {finding.code: finding for finding in results.audit}


def yes_no(flags):
    return ["yes" if flag else "no" for flag in flags]
