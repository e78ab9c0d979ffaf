"""Today's reports by digest and by id, and the key under which a decision on one is stored."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from string import ascii_lowercase

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.decisions import ReportKey
from handrail.study.decisions.fingerprints import (
    BackgroundSample,
    Shingles,
    cell_hashes,
    fingerprint_of,
    shingle_size,
    shingles_of,
)
from handrail.study.decisions.similarity import FEW_SHINGLES
from handrail.study.names import folded
from handrail.study.reports.corpus import Corpus

OPENING = 100
_MOST_SAMPLED, _FEWEST_SAMPLED, _LETTERS_SAMPLED = 200, 20, 1_000_000
_LETTERS = [letter.encode() for letter in f"{ascii_lowercase} "]
# The search for a typo takes the square of a text's length.
_LONGEST_TRIED = 2000


def text_digest(text: str) -> str:
    return hashlib.sha256(folded(text).encode()).hexdigest()[:16]


def is_one_typo_from(digest: str, text: str) -> bool:
    """Whether the text has this digest with one letter more, less, changed or moved by one."""
    plain = folded(text)
    if len(plain) > _LONGEST_TRIED:
        return False
    before = hashlib.sha256()
    for at, sign in enumerate(plain):
        rest, after = plain[at:].encode(), plain[at + 1 :].encode()
        ends = [letter + rest for letter in _LETTERS]
        # A changed digit may mean another accident.
        if not sign.isnumeric():
            swapped = f"{plain[at + 1 : at + 2]}{sign}{plain[at + 2 :]}".encode()
            ends += [after, swapped, *(letter + after for letter in _LETTERS)]
        for end in ends:
            (whole := before.copy()).update(end)
            if whole.hexdigest()[:16] == digest:
                return True
        before.update(sign.encode())
    return False


def opening_of(text: str) -> str:
    return " ".join(text[: 2 * OPENING].split())[:OPENING]


def digest_value(digest: str) -> int | None:
    return int(digest, 16) if re.fullmatch("[0-9a-f]{16}", digest) else None


def _report_digest(text: str, id: str | None, line: object) -> str:
    if id:
        return text_digest(text or id)
    return text_digest(text if text and not text.isspace() else f"line {line}")


class _SortedIndex:
    """The rows that hold a value, found by binary search."""

    def __init__(self, values: NDArray[np.uint64]) -> None:
        self.order = np.argsort(values, kind="stable")
        self._values = values[self.order]

    def rows(self, value: np.uint64) -> list[int]:
        first, end = (self._values.searchsorted(value, side) for side in ("left", "right"))
        rows: list[int] = self.order[first:end].tolist()
        return rows


class ReportIndex:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._backgrounds: dict[int, BackgroundSample] = {}

    @cached_property
    def digests(self) -> NDArray[np.uint64]:
        ids = self.corpus.given_ids.fillna("").to_numpy()
        texts = self.corpus.full_texts
        digests = map(_report_digest, texts.to_numpy(), ids, texts.index)
        return np.fromiter((int(one, 16) for one in digests), np.uint64, len(ids))

    def id(self, row: int) -> str | None:
        given = self.corpus.given_ids.array[row]
        return given if isinstance(given, str) else None

    def text(self, row: int) -> str:
        return str(self.corpus.full_texts.array[row])

    def key(self, row: int) -> ReportKey:
        text, digest = self.text(row), f"{self.digests[row]:016x}"
        own = self._own_shingles(text, row)
        needs_cells = len(own) < FEW_SHINGLES or len(self.with_digest(digest)) > 1
        cells, opening = self._cells(row) if needs_cells else {}, opening_of(text)
        fingerprint = fingerprint_of(text, own, cells, self.file_digest)
        return ReportKey(id=self.id(row), digest=digest, opening=opening, fingerprint=fingerprint)

    def with_digest(self, digest: str) -> list[int]:
        value = digest_value(digest)
        return [] if value is None else self._by_digest.rows(np.uint64(value))

    def with_id(self, id: str | None) -> list[int]:
        return [row for row in self._by_id.rows(*_hashed([id])) if self.id(row) == id] if id else []

    def alone_with_opening(self, opening: str) -> list[int]:
        """The report that opens so, if there is just one."""
        rows = self._by_opening.rows(*_hashed([opening])) if opening else []
        return rows if len(rows) == 1 else []

    def distinctive(
        self, shingles: Shingles, size: int, but: Sequence[int], nearest_too: bool = False
    ) -> Shingles:
        """Those of the shingles that the other reports do not share, going by a sample of them."""
        if size not in self._backgrounds:
            rows = self._by_digest.order[:_MOST_SAMPLED].tolist()
            letters = np.cumsum([len(self.text(row)) for row in rows])
            rows = rows[: max(_FEWEST_SAMPLED, int(letters.searchsorted(_LETTERS_SAMPLED)))]
            self._backgrounds[size] = BackgroundSample({row: self.text(row) for row in rows}, size)
        return self._backgrounds[size].distinctive(shingles, but, nearest_too)

    def count_distinctive(self, text: str, row: int) -> int:
        """How many shingles of a text, which this row has or had, are specific to it."""
        return len(self._own_shingles(text, row))

    def _own_shingles(self, text: str, row: int) -> Shingles:
        size = shingle_size(text)
        return self.distinctive(shingles_of(text, size), size, [row])

    def differing_cells(self, stored: Mapping[int, int], row: int) -> int:
        """Columns that were added or removed do not count, unless no column is left in common."""
        cells = self._cells(row) if stored else {}
        both = stored.keys() & cells.keys()
        return sum(stored[name] != cells[name] for name in both) if both else 2 * len(stored)

    def _cells(self, row: int) -> dict[int, int]:
        cells = self.corpus.table.iloc[row].items()
        return cell_hashes(
            {
                str(name): cell
                for name, cell in cells
                if name not in self.corpus.text_columns
                and isinstance(cell, str)
                and cell.strip() != self.id(row)
            }
        )

    @cached_property
    def file_digest(self) -> str:
        """Differs between the files, and the versions of a file, on which people decide."""
        cells = pd.util.hash_pandas_object(self.corpus.table.head(_MOST_SAMPLED), index=False)
        return text_digest(f"{self.digests.sum()} {cells.to_numpy().sum()}")[:8]

    @cached_property
    def _by_digest(self) -> _SortedIndex:
        return _SortedIndex(self.digests)

    @cached_property
    def _by_id(self) -> _SortedIndex:
        return _SortedIndex(_hashed(self.corpus.given_ids.fillna("")))

    @cached_property
    def _by_opening(self) -> _SortedIndex:
        return _SortedIndex(_hashed(self.corpus.full_texts.map(opening_of)))


def _hashed(texts: Sequence[str] | pd.Series) -> NDArray[np.uint64]:
    return np.asarray(pd.util.hash_array(np.asarray(texts, object), categorize=False))
