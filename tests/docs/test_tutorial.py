"""The tutorial can be followed, and a reader sees what it says they will."""

import csv
import re

import lxml.html
from docs.manual import FENCE, tables
from docs.reader import follow_tutorial


def squeezed(text):
    return " ".join(text.split())


def shown_in(report):
    return squeezed(" ".join(lxml.html.fromstring(report).itertext())) if report else ""


def check_step(step):
    for language, block in FENCE.findall(step.text):
        if language == "text":
            assert squeezed(block) in squeezed(step.printed)
    for quote in re.findall(r"(?:^> .*\n)+", step.text, re.MULTILINE):
        assert squeezed(quote.replace("> ", "")) in shown_in(step.report)
    for label in re.findall(r"(?:[Cc]lick|section,)(?: the row)?\s\*\*(.*?)\*\*", step.text):
        assert label in shown_in(step.report)


# One test, so that the study is not run again by each of pytest's processes.
def test_a_reader_sees_what_the_tutorial_quotes(tmp_path):
    # The demo writes the other files; leaving them out of the later runs changes no number.
    steps = follow_tutorial(tmp_path, "outputs: {word: false, excel: false, figures: []}\n")
    for step in steps.values():
        check_step(step)

    demo = tmp_path / "handrail-demo-falls"
    with (demo / "synthetic_reports.csv").open(encoding="utf-8") as file:
        spreadsheet = {row[0]: row for row in csv.reader(file)}
    for row in next(tables(steps["Get the spreadsheet"].text)):
        for shown, cell in zip(row, spreadsheet[row[0]], strict=True):
            assert cell.startswith(shown.removesuffix("…"))

    assert "The codes are unchecked" not in shown_in(steps["Look at scenarios"].report)

    decision = steps["Decide"]
    for row in next(tables(decision.text)):
        assert " ".join(row) in shown_in(decision.report)
    for name in re.findall(r"`(\w+\.\w+)`", decision.text):
        assert (demo / "out" / name).is_file()
