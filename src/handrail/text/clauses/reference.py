"""What "it", "the plank" and "the top of the ladder" refer to."""

import numpy as np

from handrail.compiled import kernel_part, lean_kernel
from handrail.model.arrays import Flags, Ints
from handrail.text.clauses import vocabulary as v
from handrail.text.clauses.phrases import HEAD, KIND, SENTENCE, SOMEONE, SOMETHING, START
from handrail.text.clauses.word_classes import Words, has_mark
from handrail.text.tokens import Bytes, Keys, Tokens

_MOST_REFERENTS = 6
# "It" may be any of so many things. A cue's other words choose among them: roofs do not tip over.
_CANDIDATES = 3
_PHRASES_BACK = 120


def referents_of(phrases: Ints, words: Words, tokens: Tokens) -> Ints:
    """A row for each noun and each other word that it stands for: the two tokens."""
    found = np.full((len(phrases), _MOST_REFERENTS), -1, np.int64)
    wholes = (words.marks, words.whole, words.part_of)
    _resolve(phrases, words.classes, tokens.keys, tokens.opens_report, *wholes, found)
    phrase, place = np.nonzero(found >= 0)
    return np.column_stack([phrases[phrase, HEAD], found[phrase, place]])


@kernel_part
def _add(found: Ints, at: int, token: int) -> None:
    for place in range(_MOST_REFERENTS):
        if found[at, place] in (-1, token):
            found[at, place] = token
            return


@kernel_part
def _inherit(found: Ints, phrases: Ints, at: int, other: int) -> None:
    _add(found, at, phrases[other, HEAD])
    for place in range(_MOST_REFERENTS):
        if found[other, place] >= 0:
            _add(found, at, found[other, place])


@lean_kernel
def _resolve(
    phrases: Ints,
    classes: Bytes,
    keys: Keys,
    opens_report: Flags,
    marks: Bytes,
    whole: Bytes,
    part_of: Bytes,
    found: Ints,
) -> None:
    floor = 0
    for at in range(len(phrases) - 1):
        kind, start, head = phrases[at, KIND], phrases[at, START], phrases[at, HEAD]
        if kind == SENTENCE and opens_report[start]:
            floor = at
        if kind not in (SOMEONE, SOMETHING):
            continue
        earliest = max(floor, at - _PHRASES_BACK)
        if classes[head] == v.IT:
            _pronoun(phrases, classes, at, earliest, found)
        elif has_mark(marks, head, v.PART):
            for word in range(start, head):
                if classes[word] <= v.NOUN_OR_VERB:
                    _add(found, at, word)
        bare = head == start + 1 or found[at, 0] < 0
        if kind == SOMETHING and classes[start] == v.THE and bare and phrases[at + 1, KIND] != v.OF:
            _definite(phrases, keys, whole, part_of[head], at, earliest, found)
        # "the end of one of the planks"
        owner = at
        while owner - 2 > earliest and phrases[owner - 1, KIND] == v.OF:
            owner -= 2
            if phrases[owner, KIND] != SOMETHING or not has_mark(
                marks, phrases[owner, HEAD], v.PART
            ):
                break
            _inherit(found, phrases, owner, at)


@kernel_part
def _pronoun(phrases: Ints, classes: Bytes, at: int, earliest: int, found: Ints) -> None:
    """The last things of its sentence, or else of the one before."""
    left, sentences = _CANDIDATES, 0
    for other in range(at - 1, earliest, -1):
        if phrases[other, KIND] == SENTENCE:
            sentences += 1
            if left < _CANDIDATES or sentences > 1:
                return
        elif phrases[other, KIND] == SOMETHING and classes[phrases[other, HEAD]] != v.ADJECTIVE:
            _inherit(found, phrases, at, other)
            left -= phrases[other - 1, KIND] != v.OF
            if not left or classes[phrases[other, HEAD]] == v.IT:
                return


@kernel_part
def _definite(
    phrases: Ints, keys: Keys, whole: Bytes, wholes: int, at: int, earliest: int, found: Ints
) -> None:
    """What the same noun meant before, or else the last thing that has such a part."""
    for other in range(at - 1, earliest, -1):
        if phrases[other, KIND] == SOMETHING:
            head = phrases[other, HEAD]
            if keys[head] == keys[phrases[at, HEAD]] and found[other, 0] >= 0:
                _inherit(found, phrases, at, other)
                return
            for token in (head, found[other, 0]):
                if token >= 0 and whole[token] & wholes:
                    _add(found, at, token)
                    return
