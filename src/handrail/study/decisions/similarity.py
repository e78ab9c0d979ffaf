"""Whether a text under the same id is a corrected version of the one that was decided on."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq

from handrail.study.decisions import fingerprints
from handrail.study.decisions.fingerprints import Shingles, Sketch, numbers_of, shingles_of

# The share of its distinctive shingles that a corrected text must keep. The higher one applies
# where a number changed, or where there are too few reports to tell a form from its answers.
_MOST, _NEARLY_ALL = 0.6, 0.88
# With fewer distinctive shingles than the first, a text may be a blank form or a stock phrase.
# With fewer than the second, it may be standard wording that fits another accident too.
FEW_SHINGLES, MANY_SHINGLES = 20, 60
_NUMBERS_PER_CORRECTION = 10
# Standard wording with this many letters changed is the same report; with a word, it is another.
_TYPOS = 2


@dataclass(frozen=True)
class Similarity:
    share: float
    """The share of the distinctive shingles that the text keeps."""
    is_sure: bool
    is_doubtful: bool = False
    """It keeps little that is distinctive, and has lost more than a typo."""


def similarity(
    old: Sketch, text: str, distinctive: Callable[[Shingles], Shingles], has_background: bool
) -> Similarity | None:
    """None if the text is another, or if too little is known of the old one to tell."""
    wanted, shingles = distinctive(old.shingles), shingles_of(text, old.size)
    if not len(wanted):
        return None
    share, scale = float(np.isin(wanted, shingles).mean()), old.out_of / len(old.shingles)
    kept = share * len(wanted) * scale
    lost = len(old.numbers) - LCSseq.similarity(old.numbers, numbers_of(text))
    if not has_background:
        fits = share >= _NEARLY_ALL and lost <= len(old.numbers) // (2 * _NUMBERS_PER_CORRECTION)
    elif lost:
        few = lost <= max(1, len(old.numbers) // _NUMBERS_PER_CORRECTION)
        fits = kept >= MANY_SHINGLES and few and share >= _NEARLY_ALL
    else:
        fits = share >= _MOST
    if fits and old.letters is None:
        return Similarity(share, is_sure=False) if kept >= FEW_SHINGLES else None
    if fits and kept >= MANY_SHINGLES:
        return Similarity(share, is_sure=not lost)
    if fits and old.letters:
        steps = (np.array(fingerprints.letter_counts(text)) - old.letters).astype(np.int8)
        gone, added = -steps[steps < 0].sum(), steps[steps > 0].sum()
        if gone + added <= 4 * _TYPOS or kept >= FEW_SHINGLES:
            return Similarity(share, is_sure=False, is_doubtful=gone > _TYPOS)
    if has_background and scale > 1 and _is_within(distinctive(shingles), old.shingles):
        return Similarity(share, is_sure=False)
    return None


def _is_within(shingles: Shingles, old: Shingles) -> bool:
    """Whether these are what is left of the old text, after some of it was cut."""
    sampled = shingles[shingles <= old[-1]]
    is_enough = len(shingles) >= MANY_SHINGLES and len(sampled) >= 12
    return is_enough and np.isin(sampled, old).mean() >= _NEARLY_ALL
