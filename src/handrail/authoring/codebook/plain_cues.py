"""Cues without their syntax: made from words as they stand, and put into plain words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from handrail.model.codebook import GAP, Slot, Term, WordLists, parse_cue
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.text.cleaning import CHINESE, JOINER

_SYNTAX_SIGNS = set("()<>《》/*?|\\[]{}^+~&")
_BETWEEN_CHINESE = re.compile(f"(?<=[{CHINESE}]) (?=[{CHINESE}])")
_SENTENCE_SIGNS = " .,;:!?。，、；：！？"


@dataclass(frozen=True)
class Place:
    """Words that may stand at one place of a cue: any one of the phrases."""

    phrases: tuple[str, ...]
    after_gap: bool = False
    """Whether a few other words may stand before them."""


def _spaced(text: str) -> str:
    return _BETWEEN_CHINESE.sub("", " ".join(text.replace(JOINER, "").split()))


def selected_words(selection: str) -> str:
    """Without the line breaks of the page, and the punctuation that a drag picks up at its ends."""
    return _spaced(selection).strip(_SENTENCE_SIGNS)


def cue_from(places: Sequence[Place]) -> str:
    """The cue that finds these very words. Empty if there are none."""
    pieces: list[str] = []
    for place in places:
        phrases = list(dict.fromkeys(filter(None, map(_spaced, place.phrases))))
        if wordless := [one for one in phrases if not any(map(str.isalnum, one))]:
            raise HandrailError(t("“{signs}” holds no word.", signs=wordless[0]))
        if not phrases:
            continue
        written = "/".join(map(_literal, phrases))
        # A sign can stand by itself only within brackets.
        only_words = all(any(map(str.isalnum, word)) for word in phrases[0].split())
        pieces += ["..."] * (place.after_gap and bool(pieces))
        pieces.append(written if only_words and not phrases[1:] else f"({written})")
    return " ".join(pieces)


def _literal(phrase: str) -> str:
    def sign(at: int, character: str) -> str:
        plain = unicodedata.normalize("NFKC", character)
        in_dots = plain == "." and phrase[at + 1 : at + 2] in (".", "．")
        is_syntax = len(plain) != 1 or plain in _SYNTAX_SIGNS or in_dots
        return f"\\{character}" if is_syntax else character

    # The first of two equals signs asks for the word as it is written.
    return re.sub(r"(?<!\S)[=＝]", "==", "".join(map(sign, range(len(phrase)), phrase)))


def places_of(cue: str) -> list[Place] | None:
    """None if the cue says more than words, alternatives and gaps can."""
    try:
        parsed = parse_cue(cue, {})
    except HandrailError:
        return None
    if parsed.context or parsed.terms[1:] or re.search(r"(?<![^\s(/])=", cue):
        return None
    slots = _joined(parsed.terms[0])
    before = [None, *slots]
    return [Place(slot, before[at] == GAP) for at, slot in enumerate(slots) if slot != GAP]


def _joined(term: Term) -> list[Slot]:
    """With each run of single words as one phrase."""
    slots: list[Slot] = []
    for is_single, run in groupby(term, lambda slot: len(slot) == 1):
        own = list(run)
        slots += [(_spaced(" ".join(slot[0] for slot in own)),)] if is_single else own
    return slots


def own_language_first(cues: Sequence[str], language: str) -> list[str]:
    """Bundled books have cues in both languages."""
    return sorted(cues, key=lambda cue: cue.isascii() == (language == "zh"))


class Piece(NamedTuple):
    """Of a cue in plain words: some of its phrases, any of which will do, or what joins two."""

    phrases: tuple[str, ...] = ()
    link: str = ""


def readable(cue: str, lists: WordLists) -> list[Piece]:
    parsed = parse_cue(cue, lists)
    pieces = list(_statement(parsed.terms))
    if parsed.context:
        pieces += [Piece(link=t("if the report has spoken of")), *_statement(parsed.context)]
    return pieces


def _statement(terms: Sequence[Term]) -> Iterator[Piece]:
    for number, term in enumerate(terms):
        if number:
            yield Piece(link=t("in one statement with"))
        slots = _joined(term)
        for before, slot in zip([GAP, *slots], slots, strict=False):
            if slot == GAP:
                yield Piece(link=t("and a few words later"))
                continue
            if before != GAP:
                yield Piece(link=t("followed by"))
            yield Piece(tuple(dict.fromkeys(map(_exact_or_not, slot))))


def _exact_or_not(phrase: str) -> str:
    words, exact = re.subn(r"(?<!\S)=", "", phrase)
    return t("{words} (this form only)", words=words) if exact else words
