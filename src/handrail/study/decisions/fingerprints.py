"""Fingerprints: small sketches by which a report is recognised after its text is corrected.

A text's shingles are hashes of its runs of letters, so spacing and punctuation change none. Those
that many reports share, such as a form's header, do not identify one. The others are distinctive.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from handrail.model.decisions import Fingerprint
from handrail.study.names import caseless

Shingles = NDArray[np.uint32]
"""Sorted, without repeats."""

_SHINGLES_KEPT, _NUMBERS_KEPT, _CELLS_KEPT = 64, 32, 48
# In bytes of UTF-8. A typo spoils few short runs, but long texts hold most short runs by chance.
_SHORT_SHINGLE, _LONG_SHINGLE, _LONG_TEXT = 6, 16, 1000
_SHARED_BY, _LETTER_BINS = 0.05, 32
_MIX = np.uint64(0x9E3779B97F4A7C15)
_NUMBER = re.compile(
    r"\d+|\b(?:jan(?=uary|\b)|feb(?=ruary|\b)|mar(?=ch|\b)|apr(?=il|\b)|may\b|jun(?=e?\b)"
    r"|jul(?=y?\b)|aug(?=ust|\b)|sep(?=t?\b|tember)|oct(?=ober|\b)|(?:nov|dec)(?=ember|\b))"
    r"|[〇零一二三四五六七八九十]+(?=[年月日])"
)


def shingle_size(text: str) -> int:
    return _SHORT_SHINGLE if len(text.encode(errors="replace")) < _LONG_TEXT else _LONG_SHINGLE


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", caseless(text))


def letter_counts(text: str) -> list[int]:
    """Counts of its letters, in a few bins. A Chinese character counts as two."""
    points = np.frombuffer(_letters(text).encode("utf-32-le"), np.uint32)
    counts = np.bincount(points % _LETTER_BINS, np.where(points < 0x2E80, 1, 2), _LETTER_BINS)
    return [int(count) % 256 for count in counts]


def shingles_of(text: str, size: int) -> Shingles:
    letters = np.frombuffer(_letters(text).encode(), np.uint8)
    count = max(len(letters) - size + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset in range(size):
        hashes = (hashes + letters[offset : offset + count]) * _MIX
    opens_letter = letters[:count] & 0xC0 != 0x80
    return np.unique((hashes[opens_letter] >> np.uint64(32)).astype(np.uint32))


def _short_hash(text: str) -> int:
    return crc32(text.encode(errors="replace")) & 0xFFFF


def numbers_of(text: str) -> list[int]:
    """Hashes of its numbers and months, in order."""
    return [_short_hash(number.lstrip("0")) for number in _NUMBER.findall(caseless(text))]


def cell_hashes(cells: Mapping[str, str]) -> dict[int, int]:
    """By hashes of the headings. A date or number has the same hash however Excel saves it."""
    hashes = {}
    for heading, cell in cells.items():
        pieces = (piece.lstrip("0") for piece in re.findall(r"\d+|[^\W\d]+|[✓✔√]", caseless(cell)))
        hashes[_short_hash(caseless(heading))] = _short_hash(" ".join(sorted(filter(None, pieces))))
    return hashes


def fingerprint_of(
    text: str, shingles: Shingles, cells: Mapping[int, int], file: str
) -> Fingerprint:
    """A bottom-k sketch: the smallest hashes are a random sample that similar texts share."""
    return Fingerprint(
        file=file,
        run=shingle_size(text),
        marks=_packed(shingles, 4, _SHINGLES_KEPT),
        out_of=len(shingles),
        numbers=_packed(numbers_of(text), 2, _NUMBERS_KEPT),
        tally=_packed(letter_counts(text), 1, _LETTER_BINS),
        cells=_packed((heading << 16 | cell for heading, cell in cells.items()), 4, _CELLS_KEPT),
    )


def _packed(values: Iterable[int], size: int, most: int) -> str:
    return np.fromiter(islice(values, most), f">u{size}").tobytes().hex()


def _unpacked(text: str, size: int) -> list[int]:
    return [int(text[at : at + 2 * size], 16) for at in range(0, len(text), 2 * size)]


def stored_cells(one: Fingerprint | None) -> dict[int, int]:
    return dict(divmod(cell, 2**16) for cell in _unpacked(one.cells, 4)) if one else {}


class BackgroundSample:
    """A sample of a study's reports, by their rows, which shows what reports have in common."""

    def __init__(self, texts: Mapping[int, str], size: int) -> None:
        each = [shingles_of(text, size) for text in texts.values()]
        shingles = np.concatenate([np.empty(0, np.uint32), *each])
        order = np.argsort(shingles)
        self._rows = np.array(list(texts), np.int64)
        self._hashes = shingles[order]
        self._holders = np.repeat(np.arange(len(each), dtype=np.int16), list(map(len, each)))[order]

    def distinctive(
        self, shingles: Shingles, but: Sequence[int], nearest_too: bool = False
    ) -> Shingles:
        """Drop those that many other rows hold and, with `nearest_too`, the nearest row's."""
        first, end = (self._hashes.searchsorted(shingles, side) for side in ("left", "right"))
        sizes = end - first
        shingle = np.repeat(np.arange(len(shingles)), sizes)
        holder = self._holders[np.arange(len(shingle)) + np.repeat(end - np.cumsum(sizes), sizes)]
        is_other = ~np.isin(self._rows, but)
        shingle, holder = shingle[is_other[holder]], holder[is_other[holder]]
        own = np.bincount(shingle, minlength=len(shingles)) < max(1, _SHARED_BY * is_other.sum())
        if nearest_too and len(holders := holder[own[shingle]]):
            own[shingle[holder == np.bincount(holders).argmax()]] = False
        return shingles[own]


@dataclass(frozen=True)
class Sketch:
    """Some or all of the shingles of the text that was decided on."""

    shingles: Shingles
    out_of: int
    size: int
    numbers: Sequence[int]
    letters: Sequence[int] | None
    """The `letter_counts` of the whole text, if that is known."""

    @classmethod
    def of_text(cls, text: str) -> "Sketch":
        shingles = shingles_of(text, _SHORT_SHINGLE)
        return cls(shingles, len(shingles), _SHORT_SHINGLE, numbers_of(text), letter_counts(text))

    @classmethod
    def of_pieces(cls, opening: str, quotes: Sequence[str]) -> "Sketch":
        numbers = numbers_of(re.sub(r"[0-9A-Za-z]+$", "", opening))
        return replace(cls.of_text("\n".join([opening, *quotes])), numbers=numbers, letters=None)

    @classmethod
    def stored(cls, one: Fingerprint) -> "Sketch":
        shingles, numbers = np.array(_unpacked(one.marks, 4), np.uint32), _unpacked(one.numbers, 2)
        return cls(shingles, one.out_of, one.run, numbers, _unpacked(one.tally, 1))
