"""What a run finds. results.json holds the same, under the same names."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

import pandas as pd

from handrail.analysis.correction import CorrectedShare
from handrail.analysis.diagnosis import Diagnosis
from handrail.analysis.scenarios import Scenario
from handrail.analysis.severity import OutcomeLink
from handrail.analysis.shares import Share
from handrail.model.network import Network
from handrail.study.corpus import Skipped
from handrail.text.agreement import Agreement
from handrail.text.saturation import Saturation

RESULTS_FORMAT = 1


@dataclass(frozen=True)
class ReportCounts:
    read: int
    used: int
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    """What was assumed or passed over in reading the file."""
    median_words: int | None
    by_year: Mapping[str, int]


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
    outcome: OutcomeLink | None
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


@dataclass(frozen=True)
class ArcResult:
    parent: str
    child: str
    origin: str
    """data, required or adjustment."""
    strength: float
    """The share of resamples that link the two, in either direction."""
    direction: float
    """Of those, the share that point this way."""
    undecided: bool
    """Whether the arc could be turned round and fit the reports as well."""
    child_share_with: Share | None
    """Of the reports with the parent, those with the child. None unless both are yes/no."""
    child_share_without: Share | None

    @property
    def excess(self) -> float:
        """How many more reports have both than the child's share without the parent would give."""
        inside, outside = self.child_share_with, self.child_share_without
        return inside.count - inside.total * (outside.share or 0) if inside and outside else 0.0


@dataclass(frozen=True)
class Example:
    report: str
    quotes: tuple[Quote, ...]


@dataclass(frozen=True, kw_only=True)
class ScenarioResult(Scenario):
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Finding:
    """One thing that the audit found."""

    code: str
    message: str
    remedy: str
    subjects: tuple[str, ...] = ()
    """The factors, dimensions or arcs that it is about."""


@dataclass(frozen=True)
class Method:
    """What was really run."""

    version: str
    codebook: str | None
    codebook_description: str
    text_columns: tuple[str, ...]
    inputs: Mapping[str, str]
    """The SHA-256 of each input file, by its name."""
    settings: Mapping[str, Any]
    """The study file with its defaults filled in."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Results:
    format: int = RESULTS_FORMAT
    title: str
    note: str | None
    design: str
    reports: ReportCounts
    outcome: OutcomeResult | None
    coding: CodingResult | None
    coverage: tuple[Coverage, ...]
    nothing_mentioned: Share
    """Reports in which no yes/no factor was found, those kept out of the network aside."""
    factors: tuple[FactorResult, ...]
    """By the accidents with the outcome that each touches, if there is one, then by share."""
    arcs: tuple[ArcResult, ...]
    diagnosis: tuple[Diagnosis, ...]
    scenario_factors: tuple[str, ...]
    outside_scenarios: Share
    """Reports with none of the scenarios' factors."""
    scenarios: tuple[ScenarioResult, ...]
    audit: tuple[Finding, ...]
    method: Method
    network: Network = field(metadata={"json": False})
    table: pd.DataFrame = field(metadata={"json": False})
    """A row per report and a column per variable."""
    quotes: pd.DataFrame = field(metadata={"json": False})
    """Every quote, with the fields of Quote."""

    def to_json(self) -> str:
        kept = {
            part.name: getattr(self, part.name)
            for part in fields(self)
            if part.metadata.get("json", True)
        }
        return json.dumps(kept, default=asdict, ensure_ascii=False, allow_nan=False, indent=1)

    def __repr__(self) -> str:
        return (
            f"<Results of {self.title!r}: {self.reports.used:,} reports, {len(self.factors)} "
            f"factors, {len(self.arcs)} arcs, {len(self.audit)} audit findings>"
        )
