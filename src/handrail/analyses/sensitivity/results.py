"""Results on sensitivity."""

from dataclasses import dataclass

from handrail.stats.sensitivity import Parameter, Swing
from handrail.stats.shares import Interval
from handrail.study.results import StudyResults


@dataclass(frozen=True)
class SensitivityResults:
    target: str
    state: str
    given: dict[str, str]
    quantity: str
    """What `value` is: a `risk`, or a share of `accidents` or of the case-control `sample`."""
    value: float
    interval: Interval
    nodes: tuple[Parameter, ...]
    """Each node's most telling entry, by the size of its derivative. Gates have none."""
    top_three: dict[str, float]
    """For each of `nodes`, the share of resampled networks that rank it in the top three."""
    entries: tuple[Parameter, ...]
    """The most telling of all entries."""
    change: float
    tornado: tuple[Swing, ...]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithSensitivity(StudyResults):
    sensitivity: SensitivityResults | None
