"""The tables across slices, and where they came from."""

from dataclasses import dataclass

from handrail.stats.transitions import Carry
from handrail.study.results.experts import InvalidAnswer


@dataclass(frozen=True, kw_only=True)
class GivenCarry(Carry):
    answers: tuple[int, int]
    """How many experts rated each of the two entries; none if the study file gives them."""
    fuzzy: tuple[tuple[float, ...], tuple[float, ...]]
    """The corners of the two averaged ratings."""


@dataclass(frozen=True, kw_only=True)
class TransitionResults:
    carries: tuple[GivenCarry, ...]
    invalid: tuple[InvalidAnswer, ...]
    notes: tuple[str, ...]
    files: tuple[str, ...]
