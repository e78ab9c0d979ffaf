"""What a run finds. results.json holds the same, under the same names."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import pandas as pd

from handrail.analysis.diagnosis import Diagnosis
from handrail.analysis.forward import Forward
from handrail.analysis.shares import Share
from handrail.model.dynamic import DynamicNetwork
from handrail.model.network import Network
from handrail.study.cache import versions
from handrail.study.results.comparison import ComparisonFindings
from handrail.study.results.delphi import DelphiFindings
from handrail.study.results.differences import DifferenceFindings
from handrail.study.results.factors import (
    CodingResult,
    Coverage,
    FactorResult,
    OutcomeResult,
    ReportCounts,
)
from handrail.study.results.fault_tree import StudyTree
from handrail.study.results.hierarchy import CrossValidation, HierarchyFindings
from handrail.study.results.measures import InspectionFindings, MeasureFindings
from handrail.study.results.network import NetworkFindings
from handrail.study.results.patterns import PatternFindings
from handrail.study.results.scenarios import ScenarioFindings
from handrail.study.results.sensitivity import SensitivityFindings
from handrail.study.results.time import TimeFindings

RESULTS_FORMAT = 1


def as_json(results: Any) -> str:
    """Dataclasses as objects, without the fields that are marked as not for JSON."""

    def plain(value: Any) -> dict[str, Any]:
        kept = (part.name for part in fields(value) if part.metadata.get("json", True))
        return {name: getattr(value, name) for name in kept}

    return json.dumps(results, default=plain, ensure_ascii=False, allow_nan=False, indent=1)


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
    libraries: Mapping[str, str] = field(default_factory=versions)
    """The versions of Python and of the libraries that shape the numbers."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Results(NetworkFindings, ScenarioFindings):
    format: int = RESULTS_FORMAT
    title: str
    note: str | None
    design: str
    reports: ReportCounts
    outcome: OutcomeResult | None
    delphi: DelphiFindings | None
    coding: CodingResult | None
    coverage: tuple[Coverage, ...]
    nothing_mentioned: Share
    """Reports in which no yes/no factor was found, those kept out of the network aside."""
    factors: tuple[FactorResult, ...]
    """By the accidents with the outcome that each touches, if there is one, then by share."""
    diagnosis: tuple[Diagnosis, ...]
    forward: tuple[Forward, ...]
    hierarchy: HierarchyFindings | None
    validation: CrossValidation | None
    differences: DifferenceFindings | None
    measures: MeasureFindings | None
    inspection: InspectionFindings | None
    time: TimeFindings | None
    patterns: PatternFindings
    fault_tree: StudyTree | None
    sensitivity: SensitivityFindings | None
    comparison: ComparisonFindings | None
    audit: tuple[Finding, ...]
    method: Method
    network: Network = field(metadata={"json": False})
    exported: Network = field(metadata={"json": False})
    """As in network.xdsl: with the scenario index as a node, if the study asks for it."""
    dynamic: DynamicNetwork | None = field(metadata={"json": False})
    table: pd.DataFrame = field(metadata={"json": False})
    """A row per report and a column per variable."""
    quotes: pd.DataFrame = field(metadata={"json": False})
    """Every quote, with the fields of Quote."""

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
