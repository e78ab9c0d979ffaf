"""Chunking: grouping English tokens into noun phrases, verb groups and the words between them."""

import numpy as np

from handrail.compiled import kernel_part, lean_kernel
from handrail.model.arrays import Flags, Ints
from handrail.text.clauses import vocabulary as v
from handrail.text.clauses.word_classes import Words, has_mark
from handrail.text.tokens import Bytes

KIND, START, HEAD, END = range(4)
"""The columns of a table of phrases."""

# A phrase of one function word has that word's class as its kind.
(
    SOMEONE,
    SOMETHING,
    MEASURE,
    ACTIVE,  # a verb group with an auxiliary
    PASSIVE,
    COPULA,
    PAST_FORM,  # a past tense, or a participle without an auxiliary
    GERUND,
    INFINITIVE,
    SENTENCE,  # stands before each sentence, and has no tokens
) = range(100, 110)

# No phrase is longer, so that a run of words without grammar takes linear time.
_LONGEST = 24


def phrases_of(words: Words, opens: Flags) -> Ints:
    """A row per phrase, in order. Adverbs belong to none."""
    bounds = np.append(np.flatnonzero(opens), len(opens))
    phrases = np.empty((len(opens) + len(bounds), 4), np.int64)
    count = _chunk(words.classes, words.marks, bounds, phrases)
    return phrases[:count]


@lean_kernel
def _chunk(classes: Bytes, marks: Bytes, bounds: Ints, phrases: Ints) -> int:
    count = 0
    for sentence in range(len(bounds)):
        at, ceiling = bounds[sentence], bounds[min(sentence + 1, len(bounds) - 1)]
        kind, start, head, end = SENTENCE, at, at, at
        earlier = last_verb = SENTENCE
        while True:
            if kind != v.ADVERB:
                phrases[count, KIND], phrases[count, START] = kind, start
                phrases[count, HEAD], phrases[count, END] = head, end
                count += 1
                earlier = kind
                last_verb = kind if kind >= ACTIVE else last_verb
            start = end
            if start >= ceiling:
                break
            limit = min(ceiling, start + _LONGEST)
            kind, head = _verb_group(classes, marks, start, limit, earlier, last_verb)
            end = head + 1
            if kind < 0:
                kind, head, end = _noun_phrase(classes, marks, start, limit)
    return count


@kernel_part
def _class_at(classes: Bytes, at: int, limit: int) -> int:
    return int(classes[at]) if at < limit else v.OPENER


@kernel_part
def _describes_noun(classes: Bytes, marks: Bytes, at: int, following: int, earlier: int) -> bool:
    """As in "with broken rungs", "installed unguarded platforms" and "by falling rock"."""
    after_preposition = v.OF <= earlier <= v.PREPOSITION
    if classes[at] == v.ING:
        return after_preposition and following == v.NOUN
    if has_mark(marks, at, v.FINITE) or following > v.ADJECTIVE:
        return False
    if has_mark(marks, at, v.NEGATIVE):
        return earlier not in (SOMEONE, v.AND)
    return after_preposition or ACTIVE <= earlier <= INFINITIVE


@kernel_part
def _verb_group(
    classes: Bytes, marks: Bytes, start: int, limit: int, earlier: int, last_verb: int
) -> tuple[int, int]:
    """The kind of the verb group that starts here, or -1, and its main verb."""
    word, following = classes[start], _class_at(classes, start + 1, limit)
    if word in (v.PAST, v.ING):
        if _describes_noun(classes, marks, start, following, earlier):
            return -1, start
        return (PAST_FORM if word == v.PAST else GERUND), start
    if word == v.NOUN_OR_VERB:
        if earlier == v.AND and (following >= v.THE or following == v.NUMBER):
            return (INFINITIVE if last_verb == INFINITIVE else PAST_FORM), start
        after_subject = earlier in (SOMEONE, SOMETHING, v.WHICH)
        return (PAST_FORM if after_subject else -1), start
    if word != v.TO and not v.BE <= word <= v.DO:
        return -1, start
    auxiliary, head = word, start
    for at in range(start + 1, limit):
        word, following = classes[at], _class_at(classes, at + 1, limit)
        if v.BE <= word <= v.DO:
            auxiliary, head = word, at
        elif word == v.ING and auxiliary == v.BE:
            return ACTIVE, at
        elif word == v.PAST and auxiliary != v.TO:
            return (PASSIVE if auxiliary == v.BE else ACTIVE), at
        elif auxiliary == v.DO and word <= v.NOUN_OR_VERB:
            return ACTIVE, at
        elif auxiliary == v.TO and word != v.ADVERB:
            verb = word in (v.NOUN_OR_VERB, v.PAST) or (
                word <= v.ADJECTIVE and v.THE <= following <= v.IT
            )
            return (INFINITIVE if verb else -1), at if verb else start
        elif word != v.ADVERB:
            break
    return (-1 if auxiliary == v.TO else COPULA if auxiliary == v.BE else ACTIVE), head


@kernel_part
def _is_verb_after(
    classes: Bytes, marks: Bytes, start: int, head: int, at: int, noun_follows: bool
) -> bool:
    """Whether a form in -ed or -ing ends a noun phrase. Not so in "an open-sided floor"."""
    if has_mark(marks, at, v.FINITE):
        return True
    if head < 0:
        return classes[start] == v.NUMBER and not noun_follows
    negative = has_mark(marks, at, v.NEGATIVE) and classes[head] != v.PERSON
    return not (noun_follows and (negative or has_mark(marks, at, v.HYPHENED)))


@kernel_part
def _noun_phrase(classes: Bytes, marks: Bytes, start: int, limit: int) -> tuple[int, int, int]:
    """The kind, head and end of the noun phrase that starts here, or of this one word."""
    if classes[start] > v.IT:
        return classes[start], start, start + 1
    head, last, at = -1, start, start
    while at < limit:
        word, following = classes[at], _class_at(classes, at + 1, limit)
        noun_follows = following <= v.NUMBER
        if word == v.ADVERB and following == v.POSSESSIVE and at + 2 < limit and at > start:
            # The apostrophe of "the worker's ladder"
            head, at = -1, at + 2
            continue
        if word in (v.HE, v.IT):
            if head >= 0 or (at > start and classes[last] > v.ADJECTIVE and classes[last] != v.THE):
                break
            if not (following == v.ADVERB and _class_at(classes, at + 2, limit) == v.POSSESSIVE):
                return (SOMEONE if word == v.HE else SOMETHING), at, at + 1
        elif v.THE <= word <= v.POSSESSIVE:
            if at > start and classes[at - 1] != v.A:
                break
        elif word <= v.NOUN_OR_VERB:
            # "The worker falls from a roof", "He felt something enter his eye"
            of_person = head >= 0 and classes[head] == v.PERSON and following > v.ADJECTIVE
            if word == v.NOUN_OR_VERB and (of_person or (head >= 0 and following == v.POSSESSIVE)):
                break
            head = at
        elif word in (v.NUMBER, v.UNIT):
            if head >= 0 and classes[head] != v.PERSON and not has_mark(marks, at, v.HYPHENED):
                break
        elif word == v.ADJECTIVE:
            if head >= 0 and not noun_follows:
                break
        elif word in (v.PAST, v.ING):
            if at > start and _is_verb_after(classes, marks, start, head, at, noun_follows):
                break
            head = -1 if noun_follows or (following in (v.PAST, v.COMMA) and word == v.PAST) else at
        elif word in (v.ADVERB, v.COMMA, v.AND):
            # "a wet, badly lit floor", but not "to his right, lost his balance"
            described = classes[start] >= v.THE and head < 0 and at > start
            described &= not v.THE <= _class_at(classes, at + 2, limit) <= v.OPENER
            if not (described and following in (v.PAST, v.ADJECTIVE, v.NUMBER, v.ADVERB)):
                break
        elif not (has_mark(marks, at, v.HYPHENED) and word == v.PREPOSITION):
            break
        last, at = at, at + 1
    end = max(at, start + 1)
    if head < 0:
        while last > start and classes[last] != v.UNIT and classes[last - 1] in (v.UNIT, v.NUMBER):
            last -= 1
        counts = classes[last] in (v.NUMBER, v.UNIT) or classes[start] == v.NUMBER
        return (MEASURE if counts else SOMETHING), last, end
    is_name = has_mark(marks, head, v.NAMED) and classes[start] == v.NOUN
    return (SOMEONE if is_name or classes[head] in (v.PERSON, v.BODY) else SOMETHING), head, end
