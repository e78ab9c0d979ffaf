"""Throwaway codebooks, to see what some cues or factors find on their own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from handrail.model.codebook import Codebook, Dimension, Factor, WordLists

KindAndCue = tuple[str, str]
_DIMENSION = "trial"


def trial_book(factors: Iterable[Factor], lists: WordLists) -> Codebook:
    """The factors in one plain dimension, where none outranks another."""
    own = tuple(replace(factor, dimension=_DIMENSION) for factor in factors)
    return Codebook("trial", (Dimension(_DIMENSION),), own, lists=lists)


def numbered_book(factors: Iterable[Factor], lists: WordLists) -> Codebook:
    """The same, with each factor named by its position."""
    return trial_book((replace(one, name=str(at)) for at, one in enumerate(factors)), lists)


def cue_book(cues: Iterable[KindAndCue], lists: WordLists | None = None) -> Codebook:
    """A numbered factor for each cue."""
    return numbered_book((with_cues(Factor("cue", _DIMENSION), [one]) for one in cues), lists or {})


def with_cues(factor: Factor, cues: Sequence[KindAndCue]) -> Factor:
    changes: dict[str, Any] = {}
    for kind, cue in cues:
        changes[kind] = tuple(dict.fromkeys([*changes.get(kind, getattr(factor, kind)), cue]))
    return replace(factor, **changes)
