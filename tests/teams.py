"""A small study for several coders."""

from studies import write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding

BOOK = """\
dimensions: {event: Event, site: Site}
one_of: [event]
factors:
  Fall: {dimension: event, mentions: [fell, 坠落]}
  Blow: {dimension: event, mentions: was hit}
  Ice: {dimension: site, hazards: [ice, frost, 结冰]}
  Mud: {dimension: site, hazards: [mud, 泥泞]}
"""
OIL = "  Oil: {dimension: site, hazards: oil}\n"
TOLD = ["He fell on ice and frost.", "He was hit and fell in mud.", "He slid on oil."]
TEXTS = [f"{TOLD[n % 3]} It was day {n}." for n in range(30)]


def team_study(folder, texts=TEXTS, settings="coding: {train: false}", **columns):
    table = {"id": [f"r{n}" for n in range(len(texts))], "text": texts, **columns}
    write_study(folder, table, f"codebook: book.yaml\n{settings}\n", "id: id, text: text")
    (folder / "book.yaml").write_text(BOOK, "utf-8")
    return folder


def opened(folder):
    return ManualCoding(read_study(folder))


def check(coding, row, by, **answers):
    """Confirm the report as it is shown, but for these answers."""
    report = coding.report(row, by)
    votes = {name: CoderDecision(present) for name, present in answers.items()}
    return coding.record(report, report.confirming() | votes)
