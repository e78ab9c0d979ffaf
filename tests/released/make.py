"""Writes the folders beside this file. Run it with commit c85e3ae on PYTHONPATH, and no other.

Each folder holds what that commit wrote for the synthetic reports of inputs.py: the study file, the
codebook, the decisions of made-up coders, and in codes.csv the codes that it gave the checked
reports. `english` also has a filled check sheet that was not imported.
"""

import os
import re
import shutil
from pathlib import Path
from tempfile import mkdtemp

import openpyxl
from inputs import BOOK, STUDIES, is_icy

from handrail.analyses.study_file import read_study
from handrail.authoring.checking import codebook_edits as edits
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.cli import main
from handrail.formats.codebooks import read_codebook
from handrail.formats.yaml_edits import edit_yaml

HERE = Path(__file__).resolve().parent


def fill(sheet, count):
    main(["code", "--check", sheet, "--count", str(count)])
    book = openpyxl.load_workbook(sheet)
    header, *rows = book["Codes"].rows
    for row in rows:
        cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
        cells["Checked by"].value = "coder A"
        if is_icy(cells["Text"].value or cells["Report"].value.replace("A1", "icy")):
            cells.get("S1 Ice", cells.get("Frozen ground")).value = "yes"
    book.save(sheet)


def edit(change, *arguments):
    file, study = Path("codebook.yaml"), read_study(".")
    book = read_codebook(file)
    edit_yaml(file, lambda content: change(content, study, book, *arguments), read_codebook)


def make(name):
    os.chdir(mkdtemp())
    main(["new", ".", "--from", STUDIES[name](Path()), *(["--id", "id"] * (name == "rows"))])
    if name != "coded":
        Path("codebook.yaml").write_text(BOOK, "utf-8")
        settings = Path("study.yaml").read_text("utf-8")
        settings = re.sub(r"(?m)^codebook:.*", "codebook: codebook.yaml", settings)
        settings = re.sub(r"(?m)^  tiers:.*(\n {4}.*)*", "  tiers: []", settings)
        Path("study.yaml").write_text(settings, "utf-8")
    fill("first.xlsx", 40 if name == "rows" else 22)
    main(["code", "--import", "first.xlsx"])
    if name in ("english", "chinese"):
        coding = ManualCoding(read_study("."))
        sheet = coding.report(coding.checked()[0], "coder B")
        coding.record(sheet, sheet.accepting("P1 Haste", (len(sheet.text) - 20, len(sheet.text))))
        edit(edits.rename, "S1 Ice", "Frozen ground")
        coding = ManualCoding(read_study("."))
        coding.record(
            coding.report(coding.checked()[1], "coder A"), {"Frozen ground": CoderDecision(True)}
        )
        edit(edits.merge, "S2 Mud", "P1 Haste", "Mud or haste")
    if name == "english":
        fill("filled.xlsx", 6)
    coding = ManualCoding(read_study("."))
    codes = {factor: one.values for factor, one in coding.coded.factors.items()}
    table = coding.coded.corpus.given_ids.to_frame("report").assign(**codes)
    table.iloc[coding.checked()].to_csv("codes.csv", index=False)
    (HERE / name).mkdir(exist_ok=True)
    for file in ("study.yaml", "codebook.yaml", "decisions.jsonl", "codes.csv", "filled.xlsx"):
        if Path(file).exists():
            shutil.copy(file, HERE / name)


if __name__ == "__main__":
    for study in STUDIES:
        make(study)
