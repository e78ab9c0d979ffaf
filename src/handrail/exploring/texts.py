"""The reports' texts as they may be shown, and the search for words in them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from handrail.exploring.masks import Masks
from handrail.model.arrays import Ints
from handrail.text.masking import Replacement, spliced
from handrail.text.persons.shapes import HAN
from handrail.text.stretches import stretches
from handrail.text.tokens import fold
from handrail.text.unwrapping import wrap_places

_BLANK = "\0"
_IS_HAN = re.compile(f"[{HAN}]").match
_TERM = re.compile(r'["“「]([^"”」]*)["”」]|[^\s"“”「」,，、;；]+')
_SEARCHES_KEPT = 32


class Mark(NamedTuple):
    start: int
    end: int
    name: str
    """What the words show."""
    denies: bool = False


@dataclass(frozen=True)
class Piece:
    """A stretch of text, with the marks that cover it."""

    text: str
    marks: tuple[Mark, ...] = ()


def masked_marks(
    text: str, hidden: Sequence[Replacement], marks: Iterable[Mark]
) -> tuple[str, list[Mark]]:
    """The masked text, and where its marks are now."""
    moved = (Mark(*spliced(text, hidden, x.start, x.end)[1:], x.name, x.denies) for x in marks)
    return spliced(text, hidden)[0], sorted(one for one in moved if one.end > one.start)


def pieces(text: str, marks: Sequence[Mark], start: int = 0, end: int | None = None) -> list[Piece]:
    """text[start:end], cut wherever a mark begins or ends, without a PDF's line wraps."""
    end = len(text) if end is None else end
    wraps = wrap_places(text)
    return [
        Piece("".join(text[x] for x in range(at.start, at.stop) if x not in wraps), tuple(over))
        for at, over in stretches(marks, start, end)
    ]


def terms_in(typed: str) -> list[str]:
    """The words of a search. Those in quotation marks stay together."""
    terms = (found[0] if found[1] is None else found[1] for found in _TERM.finditer(typed))
    return [" ".join(term.split()) for term in terms if term.replace(_BLANK, "").strip()]


class Texts:
    def __init__(self, texts: Sequence[str], masks: Masks) -> None:
        self._texts = texts
        self._hidden = cache(lambda row: masks.hidden(row, None, texts[row]))
        self.find = lru_cache(_SEARCHES_KEPT)(self._find)

    def shown(self, row: int, marks: Iterable[Mark] = ()) -> tuple[str, list[Mark]]:
        return masked_marks(self._texts[row], self._hidden(row), marks)

    @cached_property
    def searchable(self) -> list[str]:
        """Folded, and blank where they are masked, so that no search can confirm a hidden name."""
        return [_plain(self._blanked(row)) for row in range(len(self._texts))]

    @cached_property
    def _joined(self) -> tuple[str, Ints]:
        lengths = [0, *(len(text) + 1 for text in self.searchable)]
        return _BLANK.join(self.searchable), np.cumsum(lengths)

    def _blanked(self, row: int) -> str:
        text = self._texts[row]
        for start, end, _ in self._hidden(row):
            text = text[:start] + _BLANK * (end - start) + text[end:]
        return text

    def _find(self, term: str) -> Ints:
        """The report, start and end of each match."""
        whole, starts = self._joined
        found = chain.from_iterable(map(re.Match.span, _pattern(term).finditer(whole)))
        spans = np.fromiter(found, np.int64).reshape(-1, 2)
        rows = starts.searchsorted(spans[:, 0], side="right") - 1
        return np.column_stack([rows, spans - starts[rows, None]])


def _pattern(term: str) -> re.Pattern[str]:
    """An English word matches from its start, so that “ladder” finds “ladders” and no “bladder”.

    Chinese matches anywhere, also across the line breaks that a PDF leaves inside words.
    """
    term = re.sub("[ -]+", lambda gap: gap[0][0], _plain(term.replace(_BLANK, "")))
    pattern = ""
    for sign, following in pairwise(f"{term} "):
        pattern += r"[\s-]+" if sign in " -" and pattern else re.escape(sign)
        pattern += r"\s*" if _IS_HAN(sign) and _IS_HAN(following) else ""
    if first := re.match("[a-z0-9]+", term):
        # Looking back only after the word lets the search jump from one occurrence to the next.
        pattern = f"{first[0]}(?<![a-z0-9]{first[0]}){pattern[first.end() :]}"
    # A number is whole: 10 does not find 100.
    ending = "(?![0-9])" if term[-1].isdigit() else "[a-z]*" if "a" <= term[-1] <= "z" else ""
    return re.compile(pattern + ending)


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        return self.setdefault(code, fold(chr(code))[:1] or chr(code))


_FOLDS = _Folds()


def _plain(text: str) -> str:
    """Without differences of case, width and accents, and with every sign in its place."""
    return text.lower() if text.isascii() else text.translate(_FOLDS)
