"""The reports that are most like one report, and why."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from handrail.exploring.explorer import Explorer
from handrail.text.persons.shapes import HAN
from handrail.text.similarity import TermIndex, index_terms, most_similar, rarities

MOST_REPORTS, MOST_WORDS = 5, 6
_WORD, _HAN_RUN = re.compile(r"[a-z]{4,}"), re.compile(f"[{HAN}]+")
_BREAK_IN_WORD = re.compile(rf"(?<=[{HAN}])\n(?=[{HAN}])")


@dataclass(frozen=True)
class Alike:
    report: str
    year: int
    similarity: float
    factors: Sequence[str]
    """Those that both have, the rarest first."""
    words: Sequence[str]


class Likeness:
    """Only words that may be shown count, so two reports are never alike by a hidden name."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self._items = [x for x in explorer.items if x.variable is not explorer.run.roles.outcome]
        self._found = np.array([x.has for x in self._items], bool).reshape(-1, len(explorer.ids)).T
        self.most_like = cache(self._most_like)

    @cached_property
    def _texts(self) -> list[str]:
        texts = self._explorer.texts
        return [one.replace("\0", " ") for one in texts.searchable] if texts else []

    @cached_property
    def _index(self) -> TermIndex | None:
        return index_terms(self._texts)

    def _most_like(self, row: int) -> list[Alike]:
        explorer, found = self._explorer, self._found
        nearest, scores = most_similar(
            self._texts[row : row + 1], self._index, found[[row]], found, MOST_REPORTS + 1
        )
        rarest_first = np.argsort(found.sum(axis=0), kind="stable")
        return [
            Alike(
                explorer.ids[other],
                int(explorer.years[other]),
                score,
                [self._items[at].label for at in rarest_first if found[row, at] & found[other, at]],
                self._shared_words(row, other),
            )
            for other, score in zip(nearest[0].tolist(), scores[0].tolist(), strict=True)
            if other != row and score > 0
        ][:MOST_REPORTS]

    def _shared_words(self, row: int, other: int) -> list[str]:
        if self._index is None:
            return []
        words = sorted(_words(self._texts[row]) & _words(self._texts[other]))
        if not words:
            return []
        rarity = rarities(words, self._index)
        return [words[at] for at in np.argsort(-rarity, kind="stable")[:MOST_WORDS] if rarity[at]]


def _words(text: str) -> set[str]:
    words = set(_WORD.findall(text))
    for run in _HAN_RUN.findall(_BREAK_IN_WORD.sub("", text)):
        import rjieba  # its dictionary takes 55 MB

        words.update(word for word in rjieba.cut(run) if len(word) > 1)
    return words
