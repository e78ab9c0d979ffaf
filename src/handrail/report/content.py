"""What a report is made of, whatever it is then written as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from handrail.model.language import t
from handrail.report.selections import Openings, Selection

if TYPE_CHECKING:  # a fault tree's page needs nothing else of a study, which is slow to load
    from handrail.study.coding.quote_file import Quote

Spec = Mapping[str, Any]


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""
    """Opening words, in bold."""
    reports: Openings = field(default=(), compare=False)


@dataclass(frozen=True)
class Points:
    points: Sequence[Paragraph]


@dataclass(frozen=True)
class Caution:
    code: str
    heading: str
    text: str
    remedy: str


@dataclass(frozen=True)
class Figure:
    title: str
    caption: str
    spec: Spec
    """Vega or Vega-Lite, as its $schema says."""


@dataclass(frozen=True)
class Equations:
    """A method's formulas. They are never the user's text."""

    lead: str
    text: str
    """What the symbols mean, each in LaTeX between dollar signs."""
    formulas: Sequence[str]
    """In LaTeX."""
    first: int
    """The number of the first formula."""


@dataclass(frozen=True)
class References:
    entries: Sequence[str]


@dataclass(frozen=True)
class Cell:
    text: str
    aside: str = ""
    """A smaller second line, such as an interval."""
    reports: Selection | None = field(default=None, compare=False)

    def opening(self, reports: Selection | None) -> "Cell":
        return replace(self, reports=reports)


@dataclass(frozen=True)
class Evidence:
    """Quotes, each with a line that says where it is from."""

    heading: str
    quotes: Sequence[tuple["Quote", str]]


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    note: str = ""
    evidence: Sequence[Evidence] = ()
    reports: Selection | None = field(default=None, compare=False)
    """Behind each of its numbers that has no selection of its own."""

    def cell(self, column: int) -> Cell:
        """Empty where the row ends early."""
        return self.cells[column] if column < len(self.cells) else Cell("")

    def behind(self, column: int) -> Selection | None:
        """The reports that a cell opens. Words, dashes and counts of none open nothing."""
        cell = self.cells[column]
        is_number = any(map(str.isdigit, cell.text))
        if cell.text in ("", "–") or cell.text.split()[0] in ("0", "0%"):
            return None
        return self.reports if cell.reports is None and column and is_number else cell.reports


@dataclass(frozen=True)
class Table:
    """The first column names the row; the others hold numbers."""

    title: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Row]
    shown: int | None = None
    """How many rows show at first, where the rest can be unfolded."""
    anchor: str = ""
    """The name by which a headline links to it."""


@dataclass(frozen=True)
class Card:
    """One combination of factors, with its numbers in words and the reports behind it."""

    heading: str
    present: Sequence[str]
    absent: str
    """A line on the factors that it does not have."""
    text: str
    evidence: Sequence[Evidence]
    reports: Openings = ()


@dataclass(frozen=True)
class Cards:
    title: str
    caption: str
    cards: Sequence[Card]


class Question(Enum):
    """What page one answers, in this order."""

    HOW = "How these accidents happen"
    WORSE = "What makes them worse"
    CHANGING = "What is changing"
    FIRST = "What to do first"


@dataclass(frozen=True, kw_only=True)
class Headline:
    """A finding that has the evidence for page one. Its size decides whether it gets there."""

    question: Question
    lead: str
    """The finding, in one plain sentence."""
    text: str
    """Its counts."""
    size: float
    """From 0 to 1: the share of the accidents, or of the severe ones, that it accounts for."""
    about: frozenset[str] = frozenset()
    """The factors of which it tells, so that page one says nothing twice."""
    table: str = ""
    """The anchor of the table, or the section, that holds its numbers."""
    evidence: Sequence[Evidence] = ()
    caution: str = ""
    """Only what changes the reading of this finding."""
    figure: Figure | None = None
    """A small figure that shows it."""
    opens: bool = False
    """Whether it frames the answer, and so comes first whatever its size."""
    claim: bool = True
    """False for a finding that nothing was found."""
    reports: Openings = ()


@dataclass(frozen=True)
class Answer:
    heading: str
    findings: Sequence[Headline]


Block = Paragraph | Answer | Points | Caution | Figure | Table | Cards | Equations | References
Kind = TypeVar("Kind", bound=Block)


@dataclass(frozen=True)
class Section:
    anchor: str
    heading: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    note: str | None
    sections: Sequence[Section]

    def every(self, kind: type[Kind]) -> list[Kind]:
        """The blocks of one kind, in the order that numbers them."""
        blocks = (block for section in self.sections for block in section.blocks)
        return [block for block in blocks if isinstance(block, kind)]

    def before(self, section: Section) -> "Report":
        """The part of the report that comes before one of its sections."""
        anchors = [one.anchor for one in self.sections]
        return replace(self, sections=self.sections[: anchors.index(section.anchor)])

    def section_of(self, anchor: str) -> Section | None:
        """The section that has this anchor, or holds the table that has it."""
        for section in self.sections:
            tables = (block for block in section.blocks if isinstance(block, Table))
            if anchor and anchor in (section.anchor, *(table.anchor for table in tables)):
                return section
        return None

    def places(self) -> dict[str, str]:
        """What a link to each anchor reads: a table's number, or a section's heading."""
        tables = enumerate(self.every(Table), 1)
        numbered = {one.anchor: t("Table {number}", number=at) for at, one in tables if one.anchor}
        return {section.anchor: section.heading for section in self.sections} | numbered
