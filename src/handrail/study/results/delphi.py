"""Results of the Delphi screening."""

from dataclasses import dataclass

from handrail.experts.delphi import Consensus
from handrail.study.results.experts import InvalidAnswer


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
    invalid: tuple[InvalidAnswer, ...]
    notes: tuple[str, ...]
    files: tuple[str, ...]

    @property
    def latest(self) -> dict[str, RatedIndicator]:
        return {one.name: one for each in self.rounds for one in each.indicators}
