"""Finding again, in today's reports, the report and the words that a decision was made on."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from rapidfuzz import fuzz

from handrail.model.decisions import Passage, ReportKey
from handrail.study.corpus import Corpus
from handrail.study.names import folded

OPENING = 100
# Under the same id, a text whose opening is this alike was corrected, and is no other report.
SAME_OPENING = 85


def _digest(id: str | None, text: str) -> str:
    return hashlib.sha256(folded(text or id or "").encode()).hexdigest()[:16]


def report_key(id: str | None, text: str) -> ReportKey:
    opening = " ".join(text[: 2 * OPENING].split())[:OPENING]
    return ReportKey(id=id, digest=_digest(id, text), opening=opening)


def quoted_spans(text: str, quote: str, spans: Sequence[Passage]) -> list[Passage]:
    """Where a decision's words are in today's text: at their span, or else nearest to it."""
    found = []
    for one in spans or [Passage(0, 0, quote)]:
        if not one.words:
            continue
        if 0 <= one.start < one.end <= len(text) and text[one.start : one.end] == one.words:
            found.append(one)
        elif moved := [match.span() for match in re.finditer(re.escape(one.words), text)]:
            _, start, end = min((abs(start - one.start), start, end) for start, end in moved)
            found.append(replace(one, start=start, end=end))
    return found


class ReportFinder:
    def __init__(self, corpus: Corpus) -> None:
        self._texts, self._ids = corpus.full_texts, corpus.given_ids
        # Made at once, so that they are kept with the study's codes.
        digests = map(_digest, self._ids.fillna("").to_numpy(), self._texts.to_numpy())
        self._digests = np.fromiter((int(one, 16) for one in digests), np.uint64, len(self._ids))

    @cached_property
    def random_order(self) -> NDArray[np.intp]:
        """All reports, shuffled by their digests: the same for every seed and order of rows."""
        return np.argsort(self._digests, kind="stable")

    @cached_property
    def _by_digest(self) -> NDArray[np.uint64]:
        return self._digests[self.random_order]

    @cached_property
    def _by_id(self) -> pd.Series:
        return (
            pd.Series(np.arange(len(self._ids)), self._ids)
            .loc[self._ids.notna().to_numpy()]
            .sort_index(kind="stable")
        )

    def _id(self, row: int) -> str | None:
        given = self._ids.array[row]
        return given if isinstance(given, str) else None

    def key(self, row: int) -> ReportKey:
        return report_key(self._id(row), self._texts.array[row])

    def find(self, key: ReportKey) -> list[int]:
        """The text decides, since ids are often row numbers that a new export hands out afresh."""
        if same_text := self._with_digest(key.digest):
            return [row for row in same_text if self._id(row) == key.id] or same_text
        same_id = self._by_id.loc[key.id : key.id].tolist() if key.id else []
        return [
            row for row in same_id if fuzz.ratio(self.key(row).opening, key.opening) >= SAME_OPENING
        ]

    def _with_digest(self, digest: str) -> list[int]:
        if not re.fullmatch("[0-9a-f]{16}", digest):
            return []
        value = np.uint64(int(digest, 16))
        first, end = (
            self._by_digest.searchsorted(value),
            self._by_digest.searchsorted(value, "right"),
        )
        rows: list[int] = self.random_order[first:end].tolist()
        return rows
