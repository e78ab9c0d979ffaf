"""How far the codes can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from handrail.study.coding.quote_file import Quote
from handrail.study.results import StudyResults
from handrail.text.agreement import Agreement
from handrail.text.saturation import Saturation
from handrail.text.suggested_cues import SuggestedCue


@dataclass(frozen=True)
class LabelledFactor:
    """A factor of a column of labels. The first three counts are of rows where that is filled."""

    factor: str
    by_column: int
    by_text: int
    by_both: int
    in_blanks: int


@dataclass(frozen=True)
class ColumnDisagreement:
    report: str
    value: str
    """What the column says."""
    factor: str
    """What the text speaks for."""
    quotes: tuple[Quote, ...]


@dataclass(frozen=True)
class LabelColumn:
    column: str
    filled: int
    blank: int
    unmatched: Mapping[str, int]
    factors: tuple[LabelledFactor, ...]
    disagreeing: int
    disagreements: tuple[ColumnDisagreement, ...] = field(metadata={"json": False})
    """The surest first."""


@dataclass(frozen=True, kw_only=True)
class CodingResult:
    codes: Mapping[str, int]
    """How many codes rest on each basis; one with several counts under its first."""
    trained: bool
    """Whether the coder learned from people's decisions."""
    by_definition: tuple[str, ...]
    """The factors that were inferred from their definitions, with few labels or none."""
    suggested_cues: tuple[SuggestedCue, ...]
    label_columns: tuple[LabelColumn, ...]
    checked_reports: int
    decisions: int
    added: int
    """Decisions that gave a code that the machine had missed."""
    removed: int
    unmatched_decisions: int
    to_recheck: int
    """Reports with a yes to a factor that has been split since."""
    coders: tuple[str, ...]
    agreement: Agreement | None
    rejected_model_codes: int
    unanswered_by_model: tuple[str, ...]
    factor_saturation: Saturation | None
    concept_saturation: Saturation | None
    concept_reports: Mapping[str, str] = field(default_factory=dict, metadata={"json": False})
    """For each of its new concepts, a report that has it. "Smith slipped" names someone there."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithCoding(StudyResults):
    coding: CodingResult | None
