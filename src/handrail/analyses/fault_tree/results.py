"""Results on the study's fault tree."""

from dataclasses import dataclass, field
from pathlib import Path

from handrail.model.fault_tree import FaultTree
from handrail.stats.shares import Estimate, Share
from handrail.stats.tree_findings import TreeFindings
from handrail.study.results import StudyResults


@dataclass(frozen=True)
class GateShare:
    name: str
    calculated: Estimate
    """The share of accidents in which it happens, if the tree's events were independent."""
    observed: Share
    """Its logic applied to each accident in which all the events under it are known."""


@dataclass(frozen=True)
class StudyTree:
    origin: str
    """written, dimensions or file."""
    network: str
    """How it entered the study's network: gates, noisy-or, tables or none."""
    shares: dict[str, Share]
    """The events that are factors, each with its share of the accidents."""
    given: dict[str, float]
    """The other events, each with the chance that the tree gives it."""
    gates: tuple[GateShare, ...]
    """The top first."""
    findings: TreeFindings
    top_three: dict[str, float]
    """For each event, the share of resamples in which its criticality is among the top three."""
    tree: FaultTree = field(metadata={"json": False})
    files: tuple[Path, ...] = field(metadata={"json": False})


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithFaultTree(StudyResults):
    fault_tree: StudyTree | None
