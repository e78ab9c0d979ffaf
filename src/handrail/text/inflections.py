"""The forms of an English word. A rule that makes a non-word does no harm: no text holds it."""

import re
from functools import cache

_IRREGULAR_WORDS = """
    be is are was were been being, become became, begin began begun, bend bent,
    blow blew blown, break broke broken, build built, catch caught, choose chose chosen,
    come came, dig dug, do did done does, draw drew drawn, drink drank drunk,
    drive drove driven, fall fell fallen, feel felt, find found, fly flew flown, foot feet,
    forget forgot forgotten, freeze froze frozen, get got gotten, give gave given,
    go went gone goes, hang hung, have has had, hear heard, hold held, keep kept,
    know knew known, lay laid, lead led, lean leant, leap leapt, leave left, light lit,
    lose lost, make made, man men, meet met, mistake mistook mistaken, ride rode ridden,
    rise rose risen, run ran, see saw seen, send sent, shake shook shaken, sink sank sunk,
    sit sat, sleep slept, slide slid, speak spoke spoken, spin spun, stand stood,
    stick stuck, strike struck, swing swung, take took taken, teach taught, tear tore torn,
    tell told, think thought, throw threw thrown, understand understood, wear wore worn,
    woman women, write wrote written"""
_IRREGULAR = {base: rest for base, *rest in map(str.split, _IRREGULAR_WORDS.split(","))}
# Their regular forms are other words: "on" is not the base of "ones", nor "a" of "as".
_UNINFLECTED = re.compile("an|and|as|at|but|by|for|he|her|his|in|it|no|not|of|off|on|or|she|the|to")


@cache
def forms(word: str) -> frozenset[str]:
    """The word with its plural, past and -ing forms."""
    if _UNINFLECTED.fullmatch(word) or not (word.isascii() and word.isalpha() and len(word) > 1):
        return frozenset([word])
    if word.endswith("ie"):
        regular = [word + "s", word + "d", word[:-2] + "ying"]
    elif word.endswith("e"):
        regular = [word + "s", word + "d", (word if word.endswith("ee") else word[:-1]) + "ing"]
    elif re.search("[^aeiou]y$", word):
        regular = [word[:-1] + "ies", word[:-1] + "ied", word + "ing"]
    else:
        stems = [word]
        if re.search("(^|[^aeiou]|qu)[aeiou][^aeiouwxy]$", word):
            # One syllable always doubles: "strip" gives "stripped", and "striped" is another word.
            stems = [word + word[-1], *([word] if re.search("[aeiou].+[aeiou]", word) else [])]
        regular = [word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")]
        regular += [stem + ending for stem in stems for ending in ("ed", "ing")]
    return frozenset([word, *regular, *_IRREGULAR.get(word, ())])


def base_forms(word: str) -> frozenset[str]:
    """The word, and those of which it may be a form: "boring" gives "bore"."""
    cut = (word[:-size] + ending for size in range(1, 5) for ending in ("", "e", "y"))
    bases = (base for base in (*cut, *_IRREGULAR) if len(base) > 2 and word in forms(base))
    return frozenset([word, *bases])
