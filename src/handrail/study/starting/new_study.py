"""A study that was just written, with what was guessed and what to try next."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Hint:
    """A column in which some reports, but not all, have certain words."""

    column: str
    words: tuple[str, ...]
    count: int


@dataclass(frozen=True)
class NewStudy:
    file: Path
    guesses: tuple[str, ...]
    next_steps: tuple[str, ...]
    topic: Hint | None = None
    outcome: Hint | None = None
