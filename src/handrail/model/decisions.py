"""Coding decisions: a person's judgement of one factor in one report."""

import re
from dataclasses import dataclass
from datetime import datetime

DECISION_FORMAT = 2
"""In format 1, a factor that a codebook names under `split_from` still had its wider meaning."""
NEWEST_FORMAT = 3
"""Only of lines with `dropped`, `settles` or `undoes`, which an older handrail would misread."""


def time_now() -> str:
    """As the `at` of a decision or a passage holds it."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


@dataclass(frozen=True, kw_only=True)
class Fingerprint:
    """Hashes, in hexadecimal, by which a corrected report is told from another accident's."""

    file: str
    """The same for all keys that were made on one version of the reports."""
    run: int
    marks: str
    """A sample of the text's runs of `run` bytes of letters, less those that reports share."""
    out_of: int
    numbers: str
    """The text's first numbers and months."""
    tally: str
    """Counts of its letters, which show how large a change is."""
    cells: str
    """The row's other cells, where the text alone does not say which report it is."""

    def __post_init__(self) -> None:
        is_hex = re.fullmatch("[0-9a-f]*", self.marks + self.numbers + self.tally + self.cells)
        if not is_hex or len(self.marks) % 8 or len(self.tally) != 64 or not 0 < self.run <= 64:
            raise ValueError("The fingerprint is damaged.")


@dataclass(frozen=True, kw_only=True)
class ReportKey:
    """Enough to find a report again after rows are reordered, renumbered or corrected."""

    id: str | None
    """The value of the id column, if the study has one."""
    digest: str
    """Of the text, letter case and spacing aside."""
    opening: str
    """The text's first words."""
    fingerprint: Fingerprint | None = None
    """Decisions of the first release have none."""


@dataclass(frozen=True)
class Passage:
    """Marked words at their place: text[start:end], in Unicode code points."""

    start: int
    end: int
    words: str
    """By which the passage is found again in a corrected text."""
    at: str = ""
    """When it was marked."""


@dataclass(frozen=True, kw_only=True)
class Decision:
    format: int = DECISION_FORMAT
    report: ReportKey
    factor: str
    codebook: str = ""
    """Its name, since a code such as D1 means one factor only within one codebook."""
    present: bool | None
    """None takes back this person's earlier decision."""
    by: str
    at: str
    """The time, as in ISO 8601. Empty if it is unknown."""
    quote: str = ""
    note: str = ""
    spans: tuple[Passage, ...] = ()
    dropped: tuple[Passage, ...] = ()
    """The machine's quotes that do not show the factor, though the report has it."""
    batch: str = ""
    """The same for the decisions that were saved together."""
    completes: bool = False
    """With its batch, the person had answered every factor that the study then had."""
    unaided: bool = False
    """The machine's suggestions were hidden."""
    settles: bool = False
    """A further vote in a dispute. It is nobody's own answer, and stays out of the agreement."""
    undoes: str = ""
    """The `step` that no longer counts. Such a line decides nothing itself."""

    @property
    def step(self) -> str:
        """What one undo takes back. Without a batch, that is one moment's work on one report."""
        return self.batch or f"{self.at} {self.by} {self.report.id} {self.report.digest}"
