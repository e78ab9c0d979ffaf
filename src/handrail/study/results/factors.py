"""Results on the reports, their coding and their factors."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from handrail.stats.correction import CorrectedShare
from handrail.stats.risk import Risk
from handrail.stats.severity import OutcomeLink
from handrail.stats.shares import Interval, Share
from handrail.study.corpus import Skipped
from handrail.text.agreement import Agreement
from handrail.text.saturation import Saturation


@dataclass(frozen=True)
class ReportCounts:
    read: int
    used: int
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    """What was assumed or passed over in reading the file."""
    median_words: int | None
    by_year: Mapping[str, int]
    by_column: Mapping[str, Mapping[str, int]]
    """The commonest values of the columns in `profile`."""


@dataclass(frozen=True)
class Quote:
    report: str
    """The report's id."""
    factor: str
    basis: str
    """What gave the code: cue, inferred, language model, quantity, column or decision."""
    column: str | None
    """None for the report's text."""
    passage: str
    start: int
    end: int
    """passage[start:end] holds the words that gave the code. A hint marks none."""


@dataclass(frozen=True, kw_only=True)
class CodingResult:
    codes: Mapping[str, int]
    """How many codes rest on each basis; one with several counts under its first."""
    trained: bool
    checked_reports: int
    decisions: int
    added: int
    """Decisions that gave a code that the machine had missed."""
    removed: int
    unmatched_decisions: int
    coders: tuple[str, ...]
    agreement: Agreement | None
    rejected_model_codes: int
    unanswered_by_model: tuple[str, ...]
    factor_saturation: Saturation | None
    concept_saturation: Saturation | None
    concept_reports: Mapping[str, str] = field(default_factory=dict, metadata={"json": False})
    """For each of its new concepts, a report that has it. "Smith slipped" names someone there."""


@dataclass(frozen=True)
class Coverage:
    """How many reports say anything, for or against, about a dimension's factors."""

    dimension: str
    title: str
    in_texts: Share | None
    """None for a dimension that is read from columns alone."""
    in_any_source: Share


@dataclass(frozen=True)
class SourceCount:
    source: str
    count: int


@dataclass(frozen=True, kw_only=True)
class FactorResult(Share):
    """The reports that mention a factor, or have one state of a graded factor."""

    name: str
    factor: str
    state: str
    graded: bool
    dimension: str
    definition: str
    ruled_out: int
    unknown: int
    sources: tuple[SourceCount, ...]
    corrected: CorrectedShare | None
    """The share corrected for the coder's error, if a random sample was checked."""
    kept_out: str | None
    """Why it is described only, and predicts nothing."""
    top_three: float | None
    """The share of resamples that rank it in the top three, where more than three are ranked."""
    outcome: OutcomeLink | None
    risk: Risk | None
    bounds: Interval | None
    """With `unmentioned: unknown`: the share if no silent report had it, and if all did."""
    quotes: tuple[Quote, ...]
    """From reports drawn at random."""


@dataclass(frozen=True, kw_only=True)
class OutcomeResult(Share):
    name: str
    definition: str
    unknown: int
    adjusted_for: tuple[str, ...]
    by_year: Mapping[str, Share]
    quotes: tuple[Quote, ...]
