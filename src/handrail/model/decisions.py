"""A person's word on one code."""

from dataclasses import dataclass
from datetime import datetime


def time_now() -> str:
    """As the `at` of a decision or a passage holds it."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


@dataclass(frozen=True, kw_only=True)
class ReportKey:
    """Enough to find a report again after rows are reordered, renumbered or corrected."""

    id: str | None
    """The value of the id column, if the study has one."""
    digest: str
    """Of the text, letter case and spacing aside."""
    opening: str
    """The text's first words."""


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
