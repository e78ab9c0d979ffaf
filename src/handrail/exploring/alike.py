"""The reports that are most like one report, and why."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

import numpy as np

from handrail.exploring.explorer import Explorer
from handrail.text.persons.shapes import HAN
from handrail.text.similarity import TermIndex, index_terms, most_similar, rarities

MOST_REPORTS, MOST_WORDS = 5, 6
_WORD, _HAN_RUN = re.compile(r"[a-z]{4,}"), re.compile(f"[{HAN}]+")
# Chinese has no spaces, so its shared words are the shared runs of signs.
_SHORTEST_RUN, _LONGEST_RUN = 3, 10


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
        first, second = self._texts[row], self._texts[other]
        words = sorted({*_WORD.findall(first)} & {*_WORD.findall(second)} | _runs(first, second))
        if not words:
            return []
        rarity = rarities(words, self._index)
        return [words[at] for at in np.argsort(-rarity, kind="stable")[:MOST_WORDS] if rarity[at]]


def _runs(first: str, second: str) -> set[str]:
    theirs = {second[at : at + _SHORTEST_RUN] for at in range(len(second))}
    shared = set()
    for run in _HAN_RUN.findall(first):
        starts = [
            x for x in range(len(run) - _SHORTEST_RUN + 1) if run[x : x + _SHORTEST_RUN] in theirs
        ]
        for _, own in groupby(enumerate(starts), key=lambda pair: pair[1] - pair[0]):
            places = [start for _, start in own]
            shared.add(run[places[0] : places[-1] + _SHORTEST_RUN][:_LONGEST_RUN])
    return {one for one in shared if one in second}
