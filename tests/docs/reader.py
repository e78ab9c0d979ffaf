"""A reader who does what docs/tutorial.md says, for its test and for its pictures."""

import io
import shlex
from contextlib import chdir, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import openpyxl
from docs.manual import FENCE, page

from handrail.cli import main

STUDY = Path("falls-study/study.yaml")


class Step(NamedTuple):
    text: str
    printed: str
    report: str
    """The HTML of the study's report after the step, if there is one yet."""


def follow_tutorial(folder, further_settings=""):
    """Each section of the tutorial by its heading, with what the reader saw."""
    steps = {}
    with chdir(folder):
        for section in page("tutorial.md").split("\n## ")[1:]:
            heading, _, text = section.partition("\n")
            with redirect_stdout(io.StringIO()) as printed:
                for language, block in FENCE.findall(text):
                    if language == "yaml":
                        edit_study(block)
                    elif language == "console" and block.startswith("handrail "):
                        for line in block.splitlines():
                            type_command(shlex.split(line)[1:], further_settings)
            report = STUDY.parent / "out" / "report.html"
            html = report.read_text("utf-8") if report.exists() else ""
            steps[heading] = Step(text, printed.getvalue(), html)
    return steps


def type_command(arguments, further_settings):
    main(arguments)
    if arguments[0] == "new":
        edit_study(further_settings)
    if "--check" in arguments:
        sign_every_row(arguments[arguments.index("--check") + 1])


def edit_study(lines):
    STUDY.write_text(STUDY.read_text("utf-8") + lines, "utf-8")


def sign_every_row(file):
    book = openpyxl.load_workbook(file)
    (names,) = [column for column in book.active.columns if column[0].value == "Checked by"]
    for cell in names[1:]:
        cell.value = "A. Reader"
    book.save(file)
