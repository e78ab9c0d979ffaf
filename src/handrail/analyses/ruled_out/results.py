"""Results on the factors that reports rule out."""

from dataclasses import dataclass

from handrail.study.coding.quote_file import Quote
from handrail.study.results import StudyResults


@dataclass(frozen=True)
class RuledOut:
    factor: str
    count: int
    """The accidents whose text says that the factor was absent."""
    quotes: tuple[Quote, ...]
    """From reports drawn at random."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithRuledOut(StudyResults):
    ruled_out: tuple[RuledOut, ...]
    """The most often ruled out first."""
