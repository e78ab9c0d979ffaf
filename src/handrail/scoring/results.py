"""What scoring finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter

from handrail.stats.metrics import CalibrationBin, Confusion, RocCurve
from handrail.stats.shares import Estimate, Interval
from handrail.study.coding.quote_file import Quote

Quantity = Literal["outcome_share_among_accidents", "absolute_risk", "odds_ratio", "relative_risk"]


@dataclass(frozen=True)
class Prediction:
    quantity: Quantity
    value: float
    interval: Interval


@dataclass(frozen=True)
class FoundFactor:
    factor: str
    state: str | None
    """None for a factor that is found or not."""
    kept_out: str | None
    """Why it plays no part in the estimates, if it plays none."""
    quotes: tuple[Quote, ...]


@dataclass(frozen=True)
class ScenarioMatch:
    factors: tuple[str, ...]
    unknown: tuple[str, ...]
    """Scenario factors that may be present too."""
    past_accidents: int
    """Those that agree on every scenario factor that is known."""
    rank: int | None
    """Its place in the study's report, if no factor is unknown and a past accident had it."""


@dataclass(frozen=True)
class LikelyFactor:
    factor: str
    share: float
    """The network's share of accidents that mention it, among those with what this one states."""
    usual_share: float


@dataclass(frozen=True)
class SimilarReport:
    report: str
    similarity: float
    shared_factors: tuple[str, ...]
    opening: str


@dataclass(frozen=True)
class ScoredReport:
    report: str
    opening: str
    factors: tuple[FoundFactor, ...]
    unknown: tuple[str, ...]
    scenario: ScenarioMatch | None
    estimate: Prediction | None
    adjusted_for: Mapping[str, str]
    """Its state in each of the study's adjusting variables, where that is known."""
    likely_unmentioned: tuple[LikelyFactor, ...]
    similar: tuple[SimilarReport, ...]
    outcome: bool | None
    in_study_as: str | None
    outside_filter: bool


@dataclass(frozen=True)
class Accuracy:
    brier: float | None
    base_rate: float
    """The outcome's share in the study."""
    base_rate_brier: float | None
    calibration: tuple[CalibrationBin, ...]
    confusion: Confusion


@dataclass(frozen=True)
class ExternalValidation:
    """The estimates for the new reports, checked against their recorded outcomes."""

    reports: int
    with_outcome: int
    left_out: Mapping[str, tuple[str, ...]]
    """The reports left out, by reason."""
    auc: Estimate | None
    roc: RocCurve | None
    accuracy: Accuracy | None
    """None where the estimates are not probabilities for these rows."""


@dataclass(frozen=True, kw_only=True)
class Scores:
    format: int = 1
    study: str
    source: str
    checklist: bool
    outcome: str | None
    quantity: Quantity | None
    past_accidents: int
    scenario_factors: tuple[str, ...]
    adjusted_for: tuple[str, ...]
    notes: tuple[str, ...]
    validation: ExternalValidation | None
    reports: tuple[ScoredReport, ...]
    language: str = "en"

    def to_dict(self) -> dict[str, Any]:
        return dict(TypeAdapter(Scores).dump_python(self, mode="json"))
