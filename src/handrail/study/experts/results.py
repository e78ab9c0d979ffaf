"""What the experts' questionnaires say."""

from collections.abc import Mapping
from dataclasses import dataclass

from handrail.experts.delphi import Consensus
from handrail.model.graph import Arc


@dataclass(frozen=True)
class RatedArc:
    parent: str
    child: str
    means: Mapping[str, float | None]
    """Each group's mean rating, from 0 to 10; None if none of the group rated the arc."""
    answers: Mapping[str, int]
    gap: float | None
    """The highest mean less the lowest."""
    belief: float | None
    """None under total conflict, as is the plausibility."""
    plausibility: float | None
    conflict: float
    kept: bool
    reason: str | None
    """Why it was not kept."""


@dataclass(frozen=True)
class GroupResponse:
    name: str
    invited: int | None
    responses: int
    rate: float | None
    reliability: float


@dataclass(frozen=True)
class InvalidAnswer:
    file: str
    cell: str
    answer: str
    problem: str


@dataclass(frozen=True)
class SuggestedArc:
    parent: str
    child: str
    count: int
    by_group: Mapping[str, int]


@dataclass(frozen=True)
class ExpertResults:
    arcs: tuple[RatedArc, ...]
    """Those kept first, then by belief."""
    accepted: tuple[Arc, ...]
    """The kept arcs, strongest first. They form no cycle."""
    groups: tuple[GroupResponse, ...]
    invalid: tuple[InvalidAnswer, ...]
    suggested: tuple[SuggestedArc, ...]
    notes: tuple[str, ...]
    """Each file, row or column that was passed over, and each doubt."""
    files: tuple[str, ...]
    """The files read, as paths from the study's folder."""
    belief_above: float
    plausibility_above: float
    conflict_below: float


@dataclass(frozen=True)
class RatedIndicator:
    name: str
    in_study: bool
    answers: int
    mean: float
    variation: float | None
    """The sample's standard deviation over its mean; None for one answer."""
    top_share: float
    kept: bool


@dataclass(frozen=True)
class Round:
    responses: int
    consensus: Consensus | None
    indicators: tuple[RatedIndicator, ...]


@dataclass(frozen=True, kw_only=True)
class DelphiResults:
    invited: int | None
    top_rating: int
    mean_at_least: float
    variation_at_most: float
    rounds: tuple[Round, ...]
    dropped: tuple[str, ...]
    """The study's factors that the last round to rate them rejects."""
    unrated: tuple[str, ...] = ()
    """The study's factors that no round rates. They stay."""
    invalid: tuple[InvalidAnswer, ...]
    notes: tuple[str, ...]
    files: tuple[str, ...]

    @property
    def latest(self) -> dict[str, RatedIndicator]:
        return {one.name: one for each in self.rounds for one in each.indicators}
