"""Writes slips_en and slips_zh. Run it with commit c85e3ae on PYTHONPATH, and no other.

Each is a study with the bundled `falls`. Coder A checked 30 reports, and coder B the first 12 of
them, with the opposite answer on E1 in the first. filled.xlsx has 12 more, and was not imported.
"""

import os
import shutil
from pathlib import Path
from tempfile import mkdtemp

import openpyxl
from inputs import had_e1, slips

from handrail.cli import main

HERE = Path(__file__).resolve().parent
STUDY = """\
format: 1
language: {language}
reports: {{file: reports.csv, id: id, text: [Description]}}
codebook: falls
resamples: 20
"""


def fill(sheet, coder, *options):
    main(["code", "--check", sheet, *options])
    book = openpyxl.load_workbook(sheet)
    header, *rows = book["Codes"].rows
    for number, row in enumerate(rows):
        cells = {name.value[:3]: cell for name, cell in zip(header, row, strict=True)}
        cells["Che"].value = coder
        said = had_e1(cells["Tex"].value) != (coder == "coder B" and number == 0)
        cells["E1 "].value = "yes" if said else "no"
        for words in ("boot gave", "鞋底一溜"):
            if said and words in cells["Tex"].value:
                cells["E1 "].value = words
    book.save(sheet)


def make(language):
    os.chdir(mkdtemp())
    slips(Path(), language)
    Path("study.yaml").write_text(STUDY.format(language=language))
    fill("first.xlsx", "coder A", "--count", "30")
    main(["code", "--import", "first.xlsx"])
    fill("second.xlsx", "coder B", "--count", "12", "--pick", "again")
    main(["code", "--import", "second.xlsx"])
    fill("filled.xlsx", "coder A", "--count", "12")
    folder = HERE / f"slips_{language}"
    folder.mkdir(exist_ok=True)
    for file in ("study.yaml", "filled.xlsx"):
        shutil.copy(file, folder)
    # The lines on the other factors are left out only to keep the file small.
    lines = Path("decisions.jsonl").read_text("utf-8").splitlines(keepends=True)
    kept = (line for line in lines if '"factor": "E1 ' in line or '"factor": "E2 ' in line)
    (folder / "decisions.jsonl").write_text("".join(kept), "utf-8")


if __name__ == "__main__":
    make("en")
    make("zh")
