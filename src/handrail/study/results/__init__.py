"""What a run finds. results.json holds the same, under the same names."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import pandas as pd

from handrail.model.dynamic import DynamicNetwork
from handrail.model.network import Network
from handrail.stats.diagnosis import Diagnosis
from handrail.stats.forward import Forward
from handrail.stats.shares import Share
from handrail.study.results.comparison import ComparisonResults
from handrail.study.results.delphi import DelphiResults
from handrail.study.results.differences import DifferenceResults
from handrail.study.results.factors import (
    CodingResult,
    Coverage,
    FactorResult,
    OutcomeResult,
    ReportCounts,
)
from handrail.study.results.fault_tree import StudyTree
from handrail.study.results.hierarchy import HierarchyResults
from handrail.study.results.measures import InspectionResults, MeasureResults
from handrail.study.results.network import NetworkResults
from handrail.study.results.patterns import PatternResults
from handrail.study.results.quote_file import QuoteFile
from handrail.study.results.scenarios import ScenarioResults
from handrail.study.results.sensitivity import SensitivityResults
from handrail.study.results.time import TimeResults
from handrail.study.results.validation import CrossValidation
from handrail.version import library_versions

RESULTS_FORMAT = 1


def as_json(results: Any) -> str:
    """Dataclasses as objects, without the fields that are marked as not for JSON."""

    def plain(value: Any) -> dict[str, Any]:
        kept = (part.name for part in fields(value) if part.metadata.get("json", True))
        return {name: getattr(value, name) for name in kept}

    return json.dumps(results, default=plain, ensure_ascii=False, allow_nan=False, indent=1)


@dataclass(frozen=True)
class AuditFinding:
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
    libraries: Mapping[str, str] = field(default_factory=library_versions)
    """The versions of Python and of the libraries that shape the numbers."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Results(NetworkResults, ScenarioResults):
    format: int = RESULTS_FORMAT
    title: str
    note: str | None
    design: str
    reports: ReportCounts
    outcome: OutcomeResult | None
    delphi: DelphiResults | None
    coding: CodingResult | None
    coverage: tuple[Coverage, ...]
    nothing_mentioned: Share
    """Reports in which no yes/no factor was found, those kept out of the network aside."""
    factors: tuple[FactorResult, ...]
    """By the accidents with the outcome that each touches, if there is one, then by share."""
    diagnosis: tuple[Diagnosis, ...]
    forward: tuple[Forward, ...]
    hierarchy: HierarchyResults | None
    validation: CrossValidation | None
    differences: DifferenceResults | None
    measures: MeasureResults | None
    inspection: InspectionResults | None
    time: TimeResults | None
    patterns: PatternResults
    fault_tree: StudyTree | None
    sensitivity: SensitivityResults | None
    comparison: ComparisonResults | None
    audit: tuple[AuditFinding, ...]
    method: Method
    network: Network = field(metadata={"json": False})
    exported: Network = field(metadata={"json": False})
    """As in network.xdsl: with the scenario index as a node, if the study asks for it."""
    dynamic: DynamicNetwork | None = field(metadata={"json": False})
    table: pd.DataFrame = field(metadata={"json": False})
    """A row per report and a column per variable."""
    quote_file: QuoteFile = field(metadata={"json": False})
    other_names: Mapping[str, str] = field(metadata={"json": False})
    """The factors' names in the codebook's other language, which the study file may use too."""

    @cached_property
    def quotes(self) -> pd.DataFrame:
        """Every quote, with the fields of Quote. It is read into memory on first use."""
        return self.quote_file.table()

    @property
    def severity(self) -> OutcomeResult | None:
        """The outcome, if it tells how an accident ended."""
        return self.outcome if self.design == "severity" else None

    @property
    def upper(self) -> list[str]:
        """The nodes of the hierarchy above the factors."""
        return [level.name for level in self.hierarchy.levels] if self.hierarchy else []

    def label(self, node: str) -> str:
        """A yes/no factor's name, with what it means that it was found where that is not plain."""
        return next(
            (row.name for row in self.factors if row.factor == node and not row.graded), node
        )

    def to_json(self) -> str:
        return as_json(self)

    def __repr__(self) -> str:
        return (
            f"<Results of {self.title!r}: {self.reports.used:,} reports, {len(self.factors)} "
            f"factors, {len(self.arcs)} arcs, {len(self.audit)} audit findings>"
        )
