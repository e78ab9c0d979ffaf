"""The class of each English token, from the vocabulary and its spelling."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from handrail.compiled import kernel_part
from handrail.model.arrays import Flags, Ints
from handrail.text.clauses import vocabulary as v
from handrail.text.inflections import forms
from handrail.text.tokens import LETTER, Bytes, Keys, Tokens, key_of

_UNKNOWN = 255
_FIELDS = np.dtype([(name, np.uint8) for name in ("class", "marks", "whole", "part_of")])


@dataclass(frozen=True)
class Words:
    """An entry per token. `whole` and `part_of` have a bit for each entry of `WHOLES`."""

    classes: Bytes
    marks: Bytes
    whole: Bytes
    part_of: Bytes


@kernel_part
def has_mark(marks: Bytes, at: int, mark: int) -> bool:
    return bool(marks[at] & mark)


def _with_plurals(nouns: str) -> list[str]:
    plural = ("s", "men", "feet")
    return [
        one for noun in nouns.split() for one in forms(noun) if one == noun or one.endswith(plural)
    ]


@cache
def _lexicon() -> tuple[Keys, np.ndarray]:
    entries: dict[int, dict[str, int]] = {}

    def enter(words: Iterable[str], field: str, value: int) -> None:
        for word in words:
            entry = entries.setdefault(key_of(word), {"class": _UNKNOWN})
            entry[field] = value if field == "class" else entry.get(field, 0) | value

    enter([*v.VERBS.split(), *v.PRESENT_VERBS.split()], "class", v.NOUN_OR_VERB)
    for word_class, nouns in v.NOUNS.items():
        enter(_with_plurals(nouns), "class", word_class)
    for word_class, words in v.WORDS.items():
        enter(words.split(), "class", word_class)
    enter((one for verb in v.CAUSING_VERBS.split() for one in forms(verb)), "marks", v.CAUSING)
    enter(v.FINITE_VERBS.split(), "marks", v.FINITE)
    enter(_with_plurals(v.PARTS), "marks", v.PART)
    for bit, (wholes, parts) in enumerate(v.WHOLES.items()):
        enter(_with_plurals(wholes), "whole", 1 << bit)
        enter(_with_plurals(parts), "part_of", 1 << bit)
    keys = sorted(entries)
    rows = [tuple(entries[key].get(name, 0) for name in _FIELDS.names or ()) for key in keys]
    return np.array(keys, np.uint64), np.array([*rows, (_UNKNOWN, 0, 0, 0)], _FIELDS)


def words_of(tokens: Tokens, opens: Flags) -> Words:
    keys, entries = _lexicon()
    at = np.searchsorted(keys[:-1], tokens.keys)
    known = entries[np.where(keys[at] == tokens.keys, at, -1)]
    starts, ends, points = tokens.starts, tokens.ends, tokens.points
    first, second = (points[np.minimum(starts + at, ends - 1)] for at in (0, 1))
    classes = np.where(known["class"] == _UNKNOWN, _by_spelling(tokens, first), known["class"])
    hyphened = (points[starts - 1] == ord("-")) & (starts - 1 == np.roll(ends, 1))
    _mend_by_neighbours(tokens, classes, hyphened, opens)
    negative = (classes == v.PAST) & (first | 0x20 == ord("u")) & (second | 0x20 == ord("n"))
    titled = (first >= ord("A")) & (first <= ord("Z")) & (second >= ord("a")) & (classes == v.NOUN)
    named = _named(tokens, titled, opens)
    marks = known["marks"] | v.HYPHENED * hyphened | v.NEGATIVE * negative | v.NAMED * named
    return Words(classes, marks.astype(np.uint8), known["whole"].copy(), known["part_of"].copy())


def _by_spelling(tokens: Tokens, first: Ints) -> Bytes:
    lengths = tokens.ends - tokens.starts
    last = [tokens.points[np.maximum(tokens.ends - back, 0)] | 0x20 for back in (3, 2, 1)]
    ending = last[0] << 16 | last[1] << 8 | last[2]

    def ends_in(letters: str) -> Flags:
        bits = int.from_bytes(letters.encode())
        return np.asarray((ending & 256 ** len(letters) - 1 == bits) & (lengths > len(letters) + 1))

    tests = {
        v.ADVERB: (tokens.kinds != LETTER) | ends_in("ly"),
        v.NUMBER: (first >= ord("0")) & (first <= ord("9")),
        v.PAST: ends_in("ed"),
        v.ING: ends_in("ing"),
    }
    return np.select(list(tests.values()), list(tests), v.NOUN).astype(np.uint8)


def _mend_by_neighbours(tokens: Tokens, classes: Bytes, hyphened: Flags, opens: Flags) -> None:
    """Settle the common words that have two classes."""

    def among(words: str) -> Ints:
        found = np.zeros(len(classes), np.bool_)
        for word in words.split():
            found |= tokens.keys == np.uint64(key_of(word))
        found[[0, -1] if len(found) else []] = False
        return np.flatnonzero(found)

    def after(at: Ints, *wanted: int) -> Flags:
        return np.isin(classes[at - 1], wanted)

    def before(at: Ints, *wanted: int) -> Flags:
        return np.isin(classes[at + 1], wanted)

    determiners = (v.THE, v.A, v.POSSESSIVE)
    at = among("a p")
    at = at[tokens.keys[at + 1] == np.uint64(key_of("."))]
    classes[at] = v.NUMBER
    at = among(
        "roofing sheathing framing decking crossing opening building rigging bracing landing"
    )
    classes[at[before(at, *determiners) | after(at, v.BE, v.OPENER)]] = v.ING
    at = among("s")
    classes[at[tokens.keys[at - 1] == np.uint64(key_of("'"))]] = v.POSSESSIVE
    at = among("in")
    stop = tokens.keys[at + 1] == np.uint64(key_of("."))
    classes[at[after(at, v.NUMBER) & (stop | hyphened[at])]] = v.UNIT
    at = among("foot feet ' \"")
    classes[at[after(at, v.NUMBER) & ~before(at, v.POSSESSIVE)]] = v.UNIT
    at = among(". :")
    classes[
        at[~opens[at + 1] & (after(at, v.NUMBER, v.UNIT, v.ADJECTIVE) | before(at, v.NUMBER))]
    ] = v.NUMBER
    classes[
        at[~opens[at + 1] & (classes[at] == v.OPENER) & (tokens.points[tokens.starts[at]] == 46)]
    ] = v.ADVERB
    at = among("by , and")
    classes[at[after(at, v.NUMBER, v.UNIT, v.ADJECTIVE) & before(at, v.NUMBER)]] = v.NUMBER
    at = among("that")
    classes[at[after(at, v.PAST, v.ING, v.HE, v.BE)]] = v.OPENER
    at = among("next prior may")
    classes[at[before(at, v.NOUN, v.NUMBER)]] = v.ADJECTIVE
    at = among("her")
    classes[at[classes[at + 1] >= v.THE]] = v.HE
    at = among("back")
    own = after(at, *determiners, v.ADJECTIVE, v.PREPOSITION) & ~before(at, v.OF)
    classes[at] = np.where(own, v.BODY, np.where(after(at, *determiners), v.NOUN, v.ADVERB))
    at = among("injured deceased")
    classes[at[before(at, v.PAST, v.BE, v.HAVE) & ~after(at, v.BE, v.AND)]] = v.PERSON
    at = among("left")
    classes[at[after(at, v.BE, v.HAVE, v.HE) | before(at, *determiners)]] = v.PAST
    at = among("saw")
    classes[at[~after(at, v.HE, v.PERSON, v.NUMBER, v.AND)]] = v.NOUN
    at = among("feet foot leg arm head face body")
    classes[at[(classes[at] == v.BODY) & (after(at, v.NOUN) | before(at, v.OF))]] = v.NOUN


def _named(tokens: Tokens, titled: Flags, opens: Flags) -> Flags:
    """A word that opens a sentence is a name if its report has it as one elsewhere."""
    at = np.flatnonzero(titled)
    in_report = tokens.keys[at] + tokens.locate(at)[0].astype(np.uint64)
    named = np.zeros(len(titled), np.bool_)
    named[at] = np.isin(in_report, in_report[~opens[at]])
    return named
