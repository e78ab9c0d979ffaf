"""The class of each English token, from the vocabulary and its spelling."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from handrail.compiled import kernel_part
from handrail.model.arrays import Flags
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
def _lexicon() -> tuple[Keys, NDArray[np.void]]:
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
    _settle_in_context(tokens.keys, classes, opens)
    negative = (classes == v.PAST) & (first | 0x20 == ord("u")) & (second | 0x20 == ord("n"))
    titled = (first >= ord("A")) & (first <= ord("Z")) & (second >= ord("a")) & (classes == v.NOUN)
    named = _named(tokens, titled, opens)
    marks = known["marks"] | v.HYPHENED * hyphened | v.NEGATIVE * negative | v.NAMED * named
    return Words(classes, marks.astype(np.uint8), known["whole"].copy(), known["part_of"].copy())


def _by_spelling(tokens: Tokens, first: NDArray[np.uint32]) -> Bytes:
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


@cache
def _context_rules() -> tuple[Keys, list[tuple[Flags, int, Flags, Flags]]]:
    """The keys of the doubtful words, and each rule as tables to look up."""
    keys = np.unique(
        np.array([key_of(x) for rule in v.IN_CONTEXT for x in rule[0].split()], np.uint64)
    )
    every_class = np.arange(v.EDGE + 1)
    return keys, [
        (
            np.isin(keys, np.array([key_of(word) for word in words.split()], np.uint64)),
            word_class,
            np.isin(every_class, after),
            np.isin(every_class, before),
        )
        for words, word_class, after, before in v.IN_CONTEXT
    ]


def _settle_in_context(keys: Keys, classes: Bytes, opens: Flags) -> None:
    known, rules = _context_rules()
    entry = np.searchsorted(known[:-1], keys)
    doubtful = np.flatnonzero(known[entry] == keys)
    closes = np.roll(opens, -1)
    for words, word_class, after, before in rules:
        at = doubtful[words[entry[doubtful]]]
        earlier = np.where(opens[at], v.EDGE, classes[at - 1])
        following = np.where(closes[at], v.EDGE, classes[(at + 1) % len(keys)])
        classes[at[after[earlier] & before[following]]] = word_class
    classes[classes >= v.DOT] = v.ADVERB


def _named(tokens: Tokens, titled: Flags, opens: Flags) -> Flags:
    """A word that opens a sentence is a name if its report has it as one elsewhere."""
    at = np.flatnonzero(titled)
    in_report = tokens.keys[at] + tokens.locate(at)[0].astype(np.uint64)
    named = np.zeros(len(titled), np.bool_)
    named[at] = np.isin(in_report, in_report[~opens[at]])
    return named
