"""Tokenisation, in batches of many reports.

A token is a word, a Chinese character or a punctuation mark. Spaces and hyphens only separate.
Each token is known by a 64-bit polynomial hash of its spelling with case, width and traditional
characters folded, so the text itself is never rewritten and offsets stay true.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from math import inf

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.compiled import kernel
from handrail.model.arrays import Flags, Ints
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.limits import MAX_REPORT_BYTES, MAX_REPORTS
from handrail.text.cleaning import JOINER, clean_text
from handrail.text.radicals import without_radicals
from handrail.text.traditional import SIMPLIFIED

Keys = NDArray[np.uint64]
Bytes = NDArray[np.uint8]

SPACE, LETTER, IDEOGRAPH, MARK, _UNSEEN = range(5)

MIX = np.uint64(0xD6E8FEB86659FD93)
"""Multiplying by it spreads a key's bits."""

_BASE = 0x9E3779B97F4A7C15
_MODULUS = 2**64
_BATCH_CHARACTERS = 250_000
_QUOTES = str.maketrans("‘’´`ʼ“”", "'''''\"\"")
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC")


def fold(text: str) -> str:
    """The text without differences of case, width and quotation marks."""
    if text.isascii():
        return text.lower().replace("`", "'")
    return unicodedata.normalize("NFKD", without_radicals(text).translate(_QUOTES)).casefold()


@cache
def _kind(character: str) -> int:
    if character in (JOINER, "\N{SOFT HYPHEN}"):
        return _UNSEEN
    category = unicodedata.category(character)
    if category[0] in "ZC" or character in "-‐‑－":
        return SPACE
    if category[0] not in "LNM" or ord(character) in _QUOTES:
        return MARK
    return IDEOGRAPH if unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS) else LETTER


@lru_cache(maxsize=2**16)
def key_of(token: str) -> int:
    """The hash of a folded token: sum_i c_i BASE^(n-i) mod 2^64, for i from 1 to n."""
    key = 0
    for character in token.translate(SIMPLIFIED):
        key = (key * _BASE + ord(character)) % _MODULUS
    return key


def split(phrase: str) -> list[str]:
    """The folded tokens of a short phrase."""
    tokens: list[str] = []
    for kind, run in groupby(without_radicals(phrase), _kind):
        characters = "".join(run)
        if kind not in (SPACE, _UNSEEN):
            tokens.extend(map(fold, [characters] if kind == LETTER else characters))
    return tokens


@dataclass(frozen=True)
class Tokens:
    """Consecutive reports, cleaned and joined into `text`.

    The last five fields have an entry per token.
    """

    text: str
    points: NDArray[np.uint32]
    first_report: int
    report_starts: Ints
    starts: Ints
    ends: Ints
    keys: Keys
    kinds: Bytes
    opens_report: Flags

    def locate(self, positions: Ints) -> tuple[Ints, Ints]:
        """The report of each of these tokens, and where that report starts in `text`."""
        reports = np.searchsorted(self.report_starts, self.starts[positions], side="right") - 1
        return reports + self.first_report, self.report_starts[reports]


def checked_texts(texts: Iterable[object]) -> list[str]:
    """The reports as strings, with "" for a blank."""
    if isinstance(texts, str | bytes | pd.DataFrame):
        raise HandrailError(
            msg("The texts are one {kind}.", kind=type(texts).__name__),
            "Give a list of texts, or one column of a table.",
        )
    cells = pd.Series(texts if isinstance(texts, pd.Series) else list(texts), dtype=object)
    if len(cells) > MAX_REPORTS:
        raise HandrailError(
            msg(
                "There are {count:,} reports, and the limit is {max_reports:,}.",
                count=len(cells),
                max_reports=MAX_REPORTS,
            ),
            "Split them.",
        )
    strings = list(map(str, cells.to_numpy(na_value="")))
    # A character takes at most four bytes.
    long = np.fromiter(map(len, strings), np.int64, len(strings)) > MAX_REPORT_BYTES // 4
    for position in np.flatnonzero(long).tolist():
        if len(strings[position].encode(errors="replace")) > MAX_REPORT_BYTES:
            raise HandrailError(
                msg(
                    "Report {position:,} holds more than {most} MB of text.",
                    position=position + 1,
                    most=MAX_REPORT_BYTES // 10**6,
                ),
                "Split it, or keep only the part that tells of the accident.",
            )
    return strings


def slices_of(texts: Sequence[str], characters: int, most: float = inf) -> Iterator[slice]:
    """Runs of texts, each ending once it has this many characters or `most` texts."""
    first = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 1
        if size >= characters or end - first >= most or end == len(texts):
            yield slice(first, end)
            first, size = end, 0


def batches(texts: Sequence[str]) -> Iterator[Tokens]:
    """The tokens of all reports, in batches that fit the processor's cache."""
    return (tokenise(texts, batch) for batch in batch_slices(texts))


def batch_slices(texts: Sequence[str]) -> Iterator[slice]:
    return slices_of(texts, _BATCH_CHARACTERS)


def tokenise(reports: Sequence[str], batch: slice) -> Tokens:
    texts, first_report = list(map(clean_text, reports[batch])), batch.start
    text = "\n".join(texts)
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    used = [*range(128), *np.unique(points[points >= 128]).tolist()]
    table = np.zeros((used[-1] + 1, 3), np.uint64)
    table[used] = np.array([_entry(chr(point)) for point in used], np.uint64)
    starts, ends = np.empty((2, len(points)), np.int64)
    keys, kinds = np.empty(len(points), np.uint64), np.empty(len(points), np.uint8)
    count = _cut(points, table, starts, ends, keys, kinds)
    starts, ends, keys, kinds = starts[:count], ends[:count], keys[:count], kinds[:count]
    report_starts = np.cumsum([0, *(len(report) + 1 for report in texts[:-1])])
    opens = np.zeros(count + 1, np.bool_)
    opens[np.searchsorted(starts, report_starts)] = True
    return Tokens(text, points, first_report, report_starts, starts, ends, keys, kinds, opens[:-1])


@cache
def _entry(character: str) -> tuple[int, int, int]:
    """A character's kind, and the factor and term by which it extends a hash."""
    folded = fold(character)
    return _kind(character), pow(_BASE, len(folded), _MODULUS), key_of(folded)


@kernel
def _cut(
    points: NDArray[np.uint32], table: Keys, starts: Ints, ends: Ints, keys: Keys, kinds: Bytes
) -> int:
    count = 0
    in_word = False
    key = np.uint64(0)
    for position in range(len(points)):
        point = points[position]
        kind = table[point, 0]
        if kind == _UNSEEN:
            if count and ends[count - 1] == position:
                ends[count - 1] += 1
            continue
        if kind != SPACE:
            if not (in_word and kind == LETTER):
                starts[count] = position
                kinds[count] = kind
                key = np.uint64(0)
                count += 1
            key = key * table[point, 1] + table[point, 2]
            keys[count - 1] = key
            ends[count - 1] = position + 1
        in_word = kind == LETTER
    return count
