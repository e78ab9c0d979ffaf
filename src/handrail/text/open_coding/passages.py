"""A passage: some words of a report, and the part that their topic plays in the accident."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from handrail.model.arrays import Flags


class Role(StrEnum):
    # What happened to a thing. These are also the names of the draft's word lists.
    GAVE_OUT = "gave out"
    MOVED = "moved"
    LEAKED = "leaked"
    HARMED = "harmed"
    # Other faults
    LACKING = "lacking"
    UNDONE = "undone"
    LOST = "lost"
    VIOLATION = "violation"
    CONDITION = "condition"
    # Where a topic stands
    EVENT = "event"
    ACTIVITY = "activity"
    DAMAGING = "damaging"
    """An activity in whose reports something is mostly struck or damaged."""
    CAUSE = "cause"
    INVOLVED = "involved"
    """In a sentence that tells of trouble, and not of the response."""
    NAMED = "named"
    SPEAKER = "speaker"
    MODIFIER = "modifier"
    """Before another noun, where it may as well be an adjective."""


HAPPENINGS = (Role.GAVE_OUT, Role.MOVED, Role.LEAKED, Role.HARMED)
FAULTS = tuple(Role)[: tuple(Role).index(Role.EVENT)]


class Passage(NamedTuple):
    """`start` and `end` are the tokens that a denial would bear on.

    A fault has a `cue` that finds it again. That of a `safeguard` names what was lacking. It is
    `direct` unless its sentence is of management or of no harm. An English noun is `direct` if it
    has an article, which shows that it is one.
    """

    start: int
    end: int
    role: Role
    topic: str
    wording: str
    cue: str = ""
    safeguard: bool = False
    direct: bool = True


def in_sentence(opens: Flags, marked: Flags) -> Flags:
    """The tokens of the sentences that hold a marked one."""
    sentence = np.cumsum(opens)
    return np.asarray(np.bincount(sentence, marked)[sentence] > 0)
