"""A sentence as the rules for links see it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from handrail.model.arrays import Ints
from handrail.text.links.connectives import Kind

Span = tuple[int, int]
"""A first token and an end."""
Pairs = list[tuple[Span, Span]]
"""Causes with their effects."""


class Connective(NamedTuple):
    kind: Kind
    start: int
    end: int


class Link(NamedTuple):
    cause: Span
    effect: Span
    connective: Connective


@dataclass(slots=True)
class Sentence:
    """Tokens `floor` to `ceiling`, after the report's sentence before, which begins at `earlier`.

    The first four fields have an entry per token, and begin with a full stop that stands for all
    that went before. `finer` has the classes before `in_context`. `borders` are the starts of
    the connectives that end a phrase. `links` grows as they are read from left to right.
    """

    classes: str
    finer: str
    starts: Ints
    ends: Ints
    floor: int
    ceiling: int
    connectives: list[Connective]
    borders: list[int] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    earlier: int = 1
    earlier_effect: Span | None = None

    def width(self, start: int, end: int) -> int:
        """The number of characters from one token up to another."""
        return int(self.ends[end - 1] - self.starts[start]) if end > start else 0

    def find(self, pattern: str, start: int, end: int) -> re.Match[str] | None:
        return re.compile(pattern).search(self.classes, start, end)

    def begins(self, pattern: str, start: int, end: int | None = None) -> re.Match[str] | None:
        return re.compile(pattern).match(self.classes, start, self.ceiling if end is None else end)

    def ends_with(self, pattern: str, end: int) -> int:
        """Where the pattern begins if it ends the sentence's tokens up to `end`, or else -1."""
        found = self.find(f"(?:{pattern})$", max(self.floor, end - 10), end)
        return found.start() if found else -1

    def tells_mishap(self, start: int, end: int) -> bool:
        return "V" in self.finer[start:end]

    def trimmed(self, start: int, end: int, left: str, right: str) -> Span:
        """The span without tokens of these classes at its left and its right."""
        letters = self.classes[start:end].lstrip(left)
        start = max(start, end - len(letters))
        return start, start + len(letters.rstrip(right))

    def room_before(self, word: Connective) -> int:
        """The first token after the link before this connective's, or of the sentence."""
        ends = (link.connective.end for link in reversed(self.links))
        return next((end for end in ends if end <= word.start), self.floor)

    def room_after(self, start: int) -> int:
        """Where the next connective begins, or the sentence ends."""
        return next((border for border in self.borders if border >= start), self.ceiling)


Rule = Callable[[Sentence, Connective], Pairs]
"""It gives no pair if the word turns out to link nothing."""
