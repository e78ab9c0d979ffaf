"""Results on the levels of causes, and on whose faults they are."""

from dataclasses import dataclass

from handrail.study.coding.quote_file import Quote
from handrail.study.results import StudyResults


@dataclass(frozen=True)
class Tally:
    """The accidents with a quote of this level and this actor. None stands for any."""

    level: str | None
    actor: str | None
    count: int
    quotes: tuple[Quote, ...] = ()


@dataclass(frozen=True)
class CauseLevels:
    name: str
    count: int
    """The accidents that have the cause."""
    by_level: tuple[Tally, ...]
    by_actor: tuple[Tally, ...]
    by_both: tuple[Tally, ...]
    no_level: int
    """The accidents in which none of its quotes has a level."""
    no_actor: int


@dataclass(frozen=True)
class LevelResults:
    accidents: int
    any_cause: CauseLevels
    """All causes taken as one."""
    causes: tuple[CauseLevels, ...]
    """The commonest first."""
    has_levels: bool
    has_actors: bool
    """Whether enough reports give levels, and name actors, for the report to show them."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithLevels(StudyResults):
    levels: LevelResults | None
