"""What is particular to a report, kept small, and how much of it another text holds.

A text's marks are hashes of its runs of letters, so spacing and punctuation change none. Those that
many of a study's reports share, such as a form's header, say nothing about which report it is.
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

Marks = NDArray[np.uint32]
"""Sorted, without repeats."""

_MARKS_KEPT, _NUMBERS_KEPT, _CELLS_KEPT = 64, 32, 48
# In bytes of UTF-8. A typo spoils few short runs, but long texts hold most short runs by chance.
_SHORT_RUN, _LONG_RUN, _LONG_TEXT = 6, 16, 1000
_SHARED_BY, _TALLY_BINS = 0.05, 32
_MIX = np.uint64(0x9E3779B97F4A7C15)
_NUMBER = re.compile(
    r"\d+|\b(?:jan(?=uary|\b)|feb(?=ruary|\b)|mar(?=ch|\b)|apr(?=il|\b)|may\b|jun(?=e?\b)"
    r"|jul(?=y?\b)|aug(?=ust|\b)|sep(?=t?\b|tember)|oct(?=ober|\b)|(?:nov|dec)(?=ember|\b))"
    r"|[〇零一二三四五六七八九十]+(?=[年月日])"
)


def run_for(text: str) -> int:
    return _SHORT_RUN if len(text.encode(errors="replace")) < _LONG_TEXT else _LONG_RUN


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", caseless(text))


def tally_of(text: str) -> list[int]:
    """Counts of its letters, in a few bins. A Chinese character counts as two."""
    points = np.frombuffer(_letters(text).encode("utf-32-le"), np.uint32)
    counts = np.bincount(points % _TALLY_BINS, np.where(points < 0x2E80, 1, 2), _TALLY_BINS)
    return [int(count) % 256 for count in counts]


def marks_of(text: str, run: int) -> Marks:
    letters = np.frombuffer(_letters(text).encode(), np.uint8)
    count = max(len(letters) - run + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset in range(run):
        hashes = (hashes + letters[offset : offset + count]) * _MIX
    opens_letter = letters[:count] & 0xC0 != 0x80
    return np.unique((hashes[opens_letter] >> np.uint64(32)).astype(np.uint32))


def _short_hash(text: str) -> int:
    return crc32(text.encode(errors="replace")) & 0xFFFF


def numbers_of(text: str) -> list[int]:
    """Hashes of its numbers and months, in order."""
    return [_short_hash(number.lstrip("0")) for number in _NUMBER.findall(caseless(text))]


def cell_marks(cells: Mapping[str, str]) -> dict[int, int]:
    """By hashes of the headings. A date or number has the same mark however Excel saves it."""
    marks = {}
    for heading, cell in cells.items():
        pieces = (piece.lstrip("0") for piece in re.findall(r"\d+|[^\W\d]+|[✓✔√]", caseless(cell)))
        marks[_short_hash(caseless(heading))] = _short_hash(" ".join(sorted(filter(None, pieces))))
    return marks


def fingerprint_of(text: str, marks: Marks, cells: Mapping[int, int], file: str) -> Fingerprint:
    """The least of the marks are a random sample, and the same one in a text that is alike."""
    return Fingerprint(
        file=file,
        run=run_for(text),
        marks=_packed(marks, 4, _MARKS_KEPT),
        out_of=len(marks),
        numbers=_packed(numbers_of(text), 2, _NUMBERS_KEPT),
        tally=_packed(tally_of(text), 1, _TALLY_BINS),
        cells=_packed((heading << 16 | cell for heading, cell in cells.items()), 4, _CELLS_KEPT),
    )


def _packed(values: Iterable[int], size: int, most: int) -> str:
    return np.fromiter(islice(values, most), f">u{size}").tobytes().hex()


def _unpacked(text: str, size: int) -> list[int]:
    return [int(text[at : at + 2 * size], 16) for at in range(0, len(text), 2 * size)]


def stored_cells(one: Fingerprint | None) -> dict[int, int]:
    return dict(divmod(cell, 2**16) for cell in _unpacked(one.cells, 4)) if one else {}


class Peers:
    """A sample of a study's reports, by their rows, which shows what reports have in common."""

    def __init__(self, texts: Mapping[int, str], run: int) -> None:
        each = [marks_of(text, run) for text in texts.values()]
        marks = np.concatenate([np.empty(0, np.uint32), *each])
        order = np.argsort(marks)
        self._rows = np.array(list(texts), np.int64)
        self._marks = marks[order]
        self._holders = np.repeat(np.arange(len(each), dtype=np.int16), list(map(len, each)))[order]

    def particular(self, marks: Marks, but: Sequence[int], nearest_too: bool = False) -> Marks:
        """Without the marks that many other rows hold or, with `nearest_too`, the most alike."""
        first, end = self._marks.searchsorted(marks), self._marks.searchsorted(marks, "right")
        sizes = end - first
        mark = np.repeat(np.arange(len(marks)), sizes)
        holder = self._holders[np.arange(len(mark)) + np.repeat(end - np.cumsum(sizes), sizes)]
        is_other = ~np.isin(self._rows, but)
        mark, holder = mark[is_other[holder]], holder[is_other[holder]]
        own = np.bincount(mark, minlength=len(marks)) < max(1, _SHARED_BY * is_other.sum())
        if nearest_too and len(holders := holder[own[mark]]):
            own[mark[holder == np.bincount(holders).argmax()]] = False
        return marks[own]


@dataclass(frozen=True)
class Sample:
    """Some or all of the marks of the text that was decided on."""

    marks: Marks
    out_of: int
    run: int
    numbers: Sequence[int]
    tally: Sequence[int] | None
    """Of the whole text, if that is known."""

    @classmethod
    def of_text(cls, text: str) -> "Sample":
        marks = marks_of(text, _SHORT_RUN)
        return cls(marks, len(marks), _SHORT_RUN, numbers_of(text), tally_of(text))

    @classmethod
    def of_pieces(cls, opening: str, quotes: Sequence[str]) -> "Sample":
        numbers = numbers_of(re.sub(r"[0-9A-Za-z]+$", "", opening))
        return replace(cls.of_text("\n".join([opening, *quotes])), numbers=numbers, tally=None)

    @classmethod
    def stored(cls, one: Fingerprint) -> "Sample":
        marks = np.array(_unpacked(one.marks, 4), np.uint32)
        return cls(marks, one.out_of, one.run, _unpacked(one.numbers, 2), _unpacked(one.tally, 1))
