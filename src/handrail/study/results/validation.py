"""Results of a test on reports that were set aside."""

from dataclasses import dataclass

from handrail.study.results.hierarchy import CrossValidation


@dataclass(frozen=True)
class HeldOutRecord:
    report: str
    positive: bool
    score: float


@dataclass(frozen=True)
class HeldOutValidation(CrossValidation):
    holdout: str
    """How the reports were chosen, in words."""
    learned_from: int
    records: tuple[HeldOutRecord, ...]
    notes: tuple[str, ...]
