"""The grammatical relations of phrases, as arrows in the order of a plain statement.

An arrow runs from a subject to its verb, from a verb to its object, from either to a preposition,
from a preposition to its object, and from a noun to a word that describes it. A passive is turned
round, so "the lanyard was unclipped by him" has the arrows of "he unclipped the lanyard".
"""

import numpy as np

from handrail.compiled import kernel_part, lean_kernel
from handrail.model.arrays import Ints
from handrail.text.clauses import vocabulary as v
from handrail.text.clauses.phrases import (
    ACTIVE,
    COPULA,
    GERUND,
    HEAD,
    INFINITIVE,
    KIND,
    MEASURE,
    PASSIVE,
    PAST_FORM,
    SENTENCE,
    SOMEONE,
    SOMETHING,
    START,
)
from handrail.text.clauses.word_classes import Words, has_mark
from handrail.text.tokens import Bytes

# The state of the reading of a sentence. Each entry is the number of a phrase, or NONE.
(
    _WAITING,  # a noun that may be the subject of a verb to come
    _ALSO,  # another, joined to it by "and"
    _OUTER,  # one that waits for a relative clause to end
    _SUBJECT,  # of the last finite verb
    _FINITE,  # that verb
    _VERB,  # the last verb of any kind in this clause
    _OBJECT,  # its object
    _GOVERNOR,  # the verb or preposition of the last noun
    _NOUN,  # the last noun
    _GAP,  # the noun that a relative clause leaves out
    _ARROWS,  # how many there are
) = range(11)
NONE = -1
_ARROWS_A_TOKEN = 8
# A longer arrow is seldom right, and without a limit an endless sentence would take quadratic time.
_LONGEST_ARROW = 60  # tokens


def arrows_of(phrases: Ints, words: Words) -> Ints:
    """A row per arrow: the two tokens. A verb whose subject is left out points to itself."""
    arrows = np.empty((_ARROWS_A_TOKEN * len(words.classes), 2), np.int64)
    state = np.zeros(_ARROWS + 1, np.int64)
    _relate(phrases, words.classes, words.marks, state, arrows)
    return arrows[: state[_ARROWS]]


@lean_kernel
def _relate(phrases: Ints, classes: Bytes, marks: Bytes, state: Ints, arrows: Ints) -> None:
    for at in range(len(phrases)):
        kind = phrases[at, KIND]
        if kind == SENTENCE:
            state[:_ARROWS] = NONE
        elif kind == v.OPENER:
            state[_VERB] = state[_OBJECT] = state[_GOVERNOR] = state[_GAP] = NONE
            state[_WAITING] = state[_ALSO] = state[_OUTER] = NONE
        elif kind == MEASURE:
            _point(phrases, state[_VERB], at, state, arrows)
        elif kind in (SOMEONE, SOMETHING):
            _noun(phrases, at, classes[phrases[at, START]] >= v.THE, state, arrows)
            _described(phrases, at, classes, marks, state, arrows)
        elif kind >= ACTIVE:
            _verb(phrases, at, marks, state, arrows)
        elif _is_preposition(kind):
            _preposition(phrases, at, state, arrows)


@kernel_part
def _is_preposition(kind: int) -> bool:
    return v.TO <= kind <= v.PREPOSITION


@kernel_part
def _is_noun(kind: int) -> bool:
    return kind in (SOMEONE, SOMETHING)


@kernel_part
def _is_finite(kind: int) -> bool:
    return ACTIVE <= kind <= PAST_FORM


@kernel_part
def _add(source: int, target: int, state: Ints, arrows: Ints) -> None:
    if abs(source - target) <= _LONGEST_ARROW and state[_ARROWS] < len(arrows):
        arrows[state[_ARROWS], 0], arrows[state[_ARROWS], 1] = source, target
        state[_ARROWS] += 1


@kernel_part
def _point(phrases: Ints, source: int, target: int, state: Ints, arrows: Ints) -> None:
    if source != NONE and target != NONE:
        _add(phrases[source, HEAD], phrases[target, HEAD], state, arrows)


@kernel_part
def _described(
    phrases: Ints, at: int, classes: Bytes, marks: Bytes, state: Ints, arrows: Ints
) -> None:
    """The words before a noun. "Fall" in "fall protection" does not describe it."""
    head = phrases[at, HEAD]
    for word in range(phrases[at, START], head):
        if classes[word] in (v.NOUN, v.ADJECTIVE, v.PAST, v.ING):
            _add(head, word, state, arrows)
        if classes[word] == v.PAST:
            _add(word, head, state, arrows)


@kernel_part
def _noun(phrases: Ints, at: int, determined: bool, state: Ints, arrows: Ints) -> None:
    earlier, verb = phrases[at - 1, KIND], state[_VERB]
    acts = _is_finite(phrases[at + 1, KIND])
    if _is_preposition(earlier):
        state[_GOVERNOR] = first = at - 1
        while _is_preposition(phrases[first, KIND]) and first > at - 4:
            _point(phrases, first, at, state, arrows)  # "out of", "down from"
            first -= 1
        if earlier == v.OF and _is_noun(phrases[at - 2, KIND]):
            _point(phrases, at, at - 2, state, arrows)  # "the collapse of the wall"
        if earlier == v.BY and verb != NONE and (verb == at - 2 or phrases[verb, KIND] == PASSIVE):
            _point(phrases, at, verb, state, arrows)
            if phrases[verb - 1, KIND] == v.AND and phrases[verb - 2, KIND] == PASSIVE:
                _point(phrases, at, verb - 2, state, arrows)  # "struck and killed by"
    elif _is_noun(earlier) and phrases[at, KIND] == SOMETHING and not (acts or determined):
        _point(phrases, state[_GOVERNOR], at, state, arrows)  # the same noun phrase goes on
    elif verb == at - 1:
        _point(phrases, verb, at, state, arrows)
        state[_OBJECT], state[_GOVERNOR], state[_GAP] = at, verb, NONE
        if earlier == COPULA:
            _point(phrases, state[_SUBJECT], at, state, arrows)
    else:
        listed = earlier in (v.AND, v.COMMA)
        if listed and not acts and state[_NOUN] >= at - 3:
            _point(phrases, state[_GOVERNOR], at, state, arrows)
            if verb != NONE and state[_GOVERNOR] == verb and phrases[at + 1, KIND] == INFINITIVE:
                # "causing the ladder and the worker to fall"
                state[_ALSO], state[_OBJECT], state[_NOUN] = state[_OBJECT], at, at
                return
        relative = earlier == v.WHICH or _is_noun(earlier)
        state[_GAP] = state[_NOUN] if relative else NONE
        if relative:
            state[_OUTER] = state[_WAITING]
        # After a subject, "and" adds another, and a comma opens an apposition.
        if not listed or state[_WAITING] == NONE or (verb != NONE and state[_WAITING] != at - 2):
            state[_WAITING], state[_ALSO] = at, NONE
        elif earlier == v.AND:
            state[_ALSO] = at
        elif acts or (phrases[at, KIND] == SOMEONE and phrases[state[_WAITING], KIND] != SOMEONE):
            state[_WAITING] = at  # "That morning, the worker, a roofer, fell"
    state[_NOUN] = at


@kernel_part
def _preposition(phrases: Ints, at: int, state: Ints, arrows: Ints) -> None:
    earlier, following = phrases[at - 1, KIND], phrases[at + 1, KIND]
    if _is_noun(earlier):
        _point(phrases, at - 1, at, state, arrows)
    if following == v.WHICH:
        _point(phrases, at, state[_NOUN], state, arrows)  # "the ladder on which he stood"
        if _is_noun(phrases[at + 2, KIND]) and _is_finite(phrases[at + 3, KIND]):
            _point(phrases, at + 3, at, state, arrows)
    elif phrases[at, KIND] != v.OF or _is_preposition(earlier):
        _point(phrases, state[_VERB], at, state, arrows)
        if state[_OBJECT] != at - 1:
            _point(phrases, state[_OBJECT], at, state, arrows)
        if state[_VERB] == at - 1 and not (_is_noun(following) or _is_preposition(following)):
            _point(phrases, at, state[_GAP], state, arrows)  # "the ladder that he stood on"


@kernel_part
def _subject_of(phrases: Ints, at: int, marks: Bytes, state: Ints) -> int:
    kind, earlier = phrases[at, KIND], phrases[at - 1, KIND]
    waiting, last, thing = int(state[_WAITING]), int(state[_SUBJECT]), int(state[_OBJECT])
    verb, after_object = state[_VERB], thing == at - 1
    caused = verb != NONE and has_mark(marks, phrases[verb, HEAD], v.CAUSING)
    if kind == INFINITIVE:
        goes_on = earlier == v.AND and verb != NONE and phrases[verb, KIND] == INFINITIVE
        object_acts = thing != NONE and (caused or (after_object and earlier == SOMEONE))
        return thing if object_acts and not goes_on else last
    if kind == GERUND:
        if waiting == at - 1 or (caused if after_object else earlier == SOMEONE):
            return at - 1
        return waiting if state[_FINITE] == NONE else last
    if earlier == v.WHICH:
        return int(state[_NOUN])
    if waiting != NONE and (earlier not in (v.AND, v.COMMA) or NONE in (verb, last)):
        return waiting
    # The noun before a verb is its subject, but not in "and at some point fell".
    if not _is_noun(earlier) or (phrases[at - 3, KIND] == v.AND and state[_GOVERNOR] == at - 2):
        return last
    # In "the plank laid across the beams broke", the first verb was a participle.
    resumed = last != NONE and phrases[last, KIND] == SOMETHING
    return last if resumed and phrases[state[_FINITE], KIND] == PAST_FORM else at - 1


@kernel_part
def _verb(phrases: Ints, at: int, marks: Bytes, state: Ints, arrows: Ints) -> None:
    kind, earlier, following = phrases[at, KIND], phrases[at - 1, KIND], phrases[at + 1, KIND]
    subject = _subject_of(phrases, at, marks, state)
    waited = subject != NONE and subject == state[_WAITING]
    participle = kind == PAST_FORM and following == v.BY
    passive = kind == PASSIVE or participle
    # "He was struck and pinned", but also "He was struck and fell": both readings get an arrow.
    after_passive = state[_FINITE] != NONE and phrases[state[_FINITE], KIND] == PASSIVE
    either = (
        kind == PAST_FORM
        and after_passive
        and earlier in (v.AND, v.COMMA)
        and not _is_noun(following)
    )
    for one in (subject, state[_ALSO] if waited or subject == state[_OBJECT] else NONE):
        if passive or either:
            _point(phrases, at, one, state, arrows)
        if not passive or has_mark(marks, phrases[at, HEAD], v.NEGATIVE):
            _point(phrases, at if subject == NONE else one, at, state, arrows)
    if waited and not (_is_noun(following) or _is_preposition(following)):
        _point(phrases, at, state[_GAP], state, arrows)  # "the lanyard that he had unclipped"
    if earlier == v.WHICH or (subject == at - 1 and kind == PAST_FORM and not waited):
        # "He stepped on a sheet (that was) laid there and fell" goes on with the first subject.
        acts = kind == PAST_FORM and (
            earlier == v.WHICH or has_mark(marks, phrases[at, HEAD], v.FINITE)
        )
        if state[_SUBJECT] == NONE or acts:
            state[_SUBJECT], state[_FINITE] = subject, at
    elif kind == INFINITIVE and subject != NONE:
        state[_SUBJECT] = subject
    elif _is_finite(kind) and not (participle and waited):
        state[_WAITING], state[_OUTER] = state[_OUTER] if waited else NONE, NONE
        state[_SUBJECT], state[_FINITE] = subject, state[_FINITE] if either else at
    state[_VERB], state[_OBJECT], state[_GOVERNOR] = at, subject if passive else NONE, NONE
