"""Results on the hierarchy."""

from dataclasses import dataclass

from handrail.stats.shares import Estimate, Share
from handrail.stats.variation import FailureDiagnosis
from handrail.study.results import StudyResults


@dataclass(frozen=True)
class LevelResult:
    name: str
    parents: tuple[str, ...]
    bad_state: str
    source: str
    """coded, derived, hidden or given."""
    column: str | None
    form: str
    """noisy-or, gate, table or chance."""
    fails_at: int | None
    kind: str | None
    """`not` or `xor`, for a gate that does not count failures."""
    strengths: tuple[Estimate, ...]
    """For a noisy-OR, the chance that each parent's failure alone makes the node fail."""
    leak: Estimate | None
    failure: Estimate
    """The share in which it fails, by the network."""
    counted: Share
    """The same among the reports in which it is known."""


@dataclass(frozen=True)
class HierarchyResults:
    levels: tuple[LevelResult, ...]
    """The middle nodes, and then the top."""
    quantity: str
    """What the shares are: an `index` of accidents, a `probability`, or of the `sample`."""
    outside: tuple[str, ...]
    """The network's factors that are under no node."""
    diagnosis: FailureDiagnosis


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithHierarchy(StudyResults):
    hierarchy: HierarchyResults | None

    @property
    def upper(self) -> list[str]:
        """The nodes of the hierarchy above the factors."""
        return [level.name for level in self.hierarchy.levels] if self.hierarchy else []
