"""Whether a text under the same id is the one that was decided on, corrected."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import LCSseq

from handrail.study.decisions.fingerprints import Marks, Sample, marks_of, numbers_of, tally_of

# Of the particular marks, a corrected text keeps this share, or the greater one if it must make up
# for a changed number, or for too few reports to show what is only a form.
_MOST, _NEARLY_ALL = 0.6, 0.88
# With fewer particular marks than the first, a text may be a blank form or a stock phrase. With
# fewer than the second, it may be a formula that fits another accident.
TELLING, AMPLE = 20, 60
_NUMBERS_PER_CORRECTION = 10
# In letters. A formula may have so many changed and be the same; a word makes it another.
_TYPOS = 2


@dataclass(frozen=True)
class Likeness:
    share: float
    """Of the particular marks, that the text keeps."""
    is_sure: bool
    is_doubtful: bool = False
    """It keeps little that is particular, and has lost more than a typo."""


def likeness(
    old: Sample, text: str, particular: Callable[[Marks], Marks], has_peers: bool
) -> Likeness | None:
    """None if the text is another, or if too little is known of the old one to tell."""
    wanted, marks = particular(old.marks), marks_of(text, old.run)
    if not len(wanted):
        return None
    share, scale = float(np.isin(wanted, marks).mean()), old.out_of / len(old.marks)
    kept = share * len(wanted) * scale
    lost = len(old.numbers) - LCSseq.similarity(old.numbers, numbers_of(text))
    if not has_peers:
        fits = share >= _NEARLY_ALL and lost <= len(old.numbers) // (2 * _NUMBERS_PER_CORRECTION)
    elif lost:
        few = lost <= max(1, len(old.numbers) // _NUMBERS_PER_CORRECTION)
        fits = kept >= AMPLE and few and share >= _NEARLY_ALL
    else:
        fits = share >= _MOST
    if fits and old.tally is None:
        return Likeness(share, is_sure=False) if kept >= TELLING else None
    if fits and kept >= AMPLE:
        return Likeness(share, is_sure=not lost)
    if fits and old.tally:
        steps = (np.array(tally_of(text)) - old.tally).astype(np.int8)
        gone, added = -steps[steps < 0].sum(), steps[steps > 0].sum()
        if gone + added <= 4 * _TYPOS or kept >= TELLING:
            return Likeness(share, is_sure=False, is_doubtful=gone > _TYPOS)
    if has_peers and scale > 1 and _is_within(particular(marks), old.marks):
        return Likeness(share, is_sure=False)
    return None


def _is_within(marks: Marks, old: Marks) -> bool:
    """Whether these are what is left of the old text, after some of it was cut."""
    sampled = marks[marks <= old[-1]]
    return (
        len(marks) >= AMPLE and len(sampled) >= 12 and np.isin(sampled, old).mean() >= _NEARLY_ALL
    )
