"""Results over time."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from handrail.analyses.time.schedules import Change
from handrail.model.dynamic import DynamicNetwork
from handrail.stats.shares import Estimate, Interval
from handrail.stats.transitions import Carry
from handrail.study.experts.results import InvalidAnswer
from handrail.study.results import StudyResults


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


Curve = tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class Course:
    """How likely one node is to hold, slice by slice, under one plan."""

    node: str
    plan: str | None
    """None for the findings alone."""
    curve: Curve
    intervals: tuple[Interval, ...]
    dip: Estimate
    lowest_slice: int | None
    recovery_time: int | None
    area: Estimate
    """Over the undisturbed area."""
    gain: Estimate | None
    """The plan's mean rise over all slices, against doing nothing."""


@dataclass(frozen=True)
class Repair:
    node: str
    failing: bool
    """Whether a finding says so now."""
    gain: Estimate
    """The main curve's mean rise over the slices to come, if this were made to hold."""
    top_three: float
    """The share of resamples in which its gain is among the three greatest of those listed."""


@dataclass(frozen=True, kw_only=True)
class TimeResults:
    slices: tuple[str, ...]
    every: str
    rule: str
    smoothed: bool
    is_index: bool
    """Whether the levels come from accident reports alone, and so are no probabilities."""
    transitions: TransitionResults
    findings: tuple[Change, ...]
    plans: Mapping[str, tuple[Change, ...]]
    notes: tuple[str, ...]
    undisturbed: Mapping[str, Curve]
    """For each node drawn, the main one first."""
    by_rule: Mapping[str, Mapping[str, Curve]]
    """The curves with the findings, under each rule for joining tables."""
    courses: tuple[Course, ...]
    repairs_from: int | None
    repairs: tuple[Repair, ...]
    resamples: int


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithTime(StudyResults):
    time: TimeResults | None
    dynamic: DynamicNetwork | None = field(metadata={"json": False})
