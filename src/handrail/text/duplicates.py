"""Reports that repeat an earlier one, exactly or nearly.

Similarity is the Jaccard index of two texts' sets of three consecutive words (in Chinese,
characters). MinHash proposes the pairs, and each is then measured in full.
"""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.compiled import kernel
from handrail.model.arrays import Ints
from handrail.parallel.pools import thread_map
from handrail.text.tokens import (
    MARK,
    MIX,
    Keys,
    Tokens,
    batch_slices,
    batches,
    checked_texts,
    fold,
    key_of,
    tokenise,
)

Hashes = NDArray[np.uint32]

LEAST_SIMILARITY = 0.7
_FEWEST_WORDS, _SHORT_WORDS, _SHORT_OVERLAP = 20, 100, 0.92
# A pair of similarity s shares a band with chance 1 - (1 - s^4)^20: 0.996 at 0.7.
_BANDS, _ROWS = 20, 4
# In a long report, one number in this many may have been corrected.
_NUMBERS_PER_CORRECTION = 40
_ASCII_SPACES = bytes(point for point in range(128) if chr(point).isspace())
_FACTORS = (2 * np.random.default_rng(0).integers(2**31, size=_BANDS * _ROWS) + 1).astype(np.uint32)
_NUMBER_WORDS = (
    "january february march april may june july august september october november december "
    "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty "
    "一 二 两 三 四 五 六 七 八 九 十"
)
_NUMBER_KEYS = np.array([key_of(word) for word in _NUMBER_WORDS.split()], np.uint64)


def find_duplicates(texts: Iterable[object]) -> pd.DataFrame:
    """Find the reports that repeat an earlier one, exactly or nearly.

    An exact copy differs at most in case, character width and spacing. A near-duplicate has at
    least 20 words and a similarity of 0.7 or more. Texts that disagree on a date or a number are
    taken for different accidents, and blank texts repeat nothing.

    Parameters
    ----------
    texts
        The reports, as a list or a column of a table. A missing value counts as an empty text.

    Returns
    -------
    DataFrame
        A row for each repeat. `report` and `original` are positions from 0, `similarity` is the
        Jaccard index of their runs of three words, and `exact` is a boolean. The original of an
        exact copy is the first copy.

    Examples
    --------
    >>> import handrail as hr
    >>> from handrail.text.duplicates import find_duplicates
    >>> find_duplicates(["He fell.", "She slipped.", "HE  FELL."])
       report  original  similarity  exact
    0       2         0         1.0   True
    """
    strings = checked_texts(texts)
    rows, distinct = _exact(strings)
    if len(distinct) > 1:
        for report, original, similarity in _near(np.array(strings, object)[distinct].tolist()):
            rows.append((int(distinct[report]), int(distinct[original]), similarity, False))
    types = {"report": "int64", "original": "int64", "similarity": "float64", "exact": "bool"}
    return pd.DataFrame(sorted(rows), columns=list(types)).astype(types)


def _exact(texts: list[str]) -> tuple[list[tuple[int, int, float, bool]], Ints]:
    """The rows of the exact copies, and the positions of the texts that are first of their kind."""
    digests = np.fromiter(map(_digest, texts), "S16", len(texts))
    _, firsts, kinds = np.unique(digests, return_index=True, return_inverse=True)
    filled, originals = digests != np.array(_digest(""), "S16"), firsts[kinds]
    is_first = originals == np.arange(len(texts))
    copies = np.flatnonzero(filled & ~is_first).tolist()
    rows = [(report, int(originals[report]), 1.0, True) for report in copies]
    return rows, np.flatnonzero(filled & is_first)


def _digest(text: str) -> bytes:
    folded = fold(text)
    spaced = folded if folded.isascii() else " ".join(folded.split())
    letters = spaced.encode(errors="surrogatepass").translate(None, _ASCII_SPACES)
    return blake2b(letters, digest_size=16).digest()


def _near(texts: list[str]) -> Iterator[tuple[int, int, float]]:
    pairs = _candidates(texts)
    involved, places = np.unique(pairs, return_inverse=True)
    if not len(involved):
        return
    chosen = [texts[report] for report in involved.tolist()]
    hashes, bounds = _joined([_as_sets(*_shingles(tokens)) for tokens in batches(chosen)])
    places = places.reshape(pairs.shape)
    shared = _shared(hashes, bounds, places)
    sizes = np.diff(bounds)[places]
    similarity, shorter = shared / (sizes.sum(axis=1) - shared), sizes.min(axis=1)
    alike = (similarity >= LEAST_SIMILARITY) & (shorter >= _FEWEST_WORDS)
    # Short texts must overlap more: one changed name can make a log entry another accident.
    alike &= (shorter >= _SHORT_WORDS) | (shared >= _SHORT_OVERLAP * shorter)
    repeats: set[int] = set()
    for (report, original), value in zip(pairs[alike].tolist(), similarity[alike], strict=True):
        # A duplicate is never an original, or a chain of small changes could join two accidents.
        if report not in repeats and original not in repeats:
            repeats.add(report)
            yield report, original, float(value)


def sketches(texts: Iterable[object]) -> Hashes:
    """MinHash bands and an exact hash, a column per text. Duplicates agree in some row."""
    strings = checked_texts(texts)
    exact = np.fromiter((int.from_bytes(_digest(text)[:4]) for text in strings), np.uint32)
    return np.vstack([_signatures(strings)[0], exact])


def _signatures(texts: list[str]) -> tuple[Hashes, Ints, Hashes, Ints]:
    """The MinHash bands, the texts that have words, and the hashed numbers with their bounds."""
    bands = np.zeros((_BANDS + _ROWS, len(texts)), np.uint32)
    has_words = np.zeros(len(texts), np.bool_)

    def signature(batch: slice) -> tuple[Hashes, Ints]:
        tokens = tokenise(texts, batch)
        hashes, sizes = _shingles(tokens)
        numbers, counts = _numbers(tokens)
        least = np.full((len(sizes), len(_FACTORS)), 2**32 - 1, np.uint32)
        _min_hash(hashes, sizes, _FACTORS, least)
        keys = np.zeros((_BANDS, len(sizes)), np.uint64)
        for row in range(_ROWS):
            keys = (keys + least[:, row::_ROWS].T) * MIX
        # Boilerplate fills the buckets above, so extra bands also hash each text's numbers.
        sums = np.zeros(len(sizes), np.uint64)
        np.add.at(sums, np.repeat(np.arange(len(sizes)), counts), numbers)
        bands[:, batch] = _to_32_bits(np.vstack([keys, sums * MIX + least[:, :_ROWS].T]))
        has_words[batch] = sizes > 0
        return numbers, counts

    numbers, bounds = _joined(list(thread_map(signature, batch_slices(texts))))
    return bands, np.flatnonzero(has_words), numbers, bounds


def _candidates(texts: list[str]) -> Ints:
    """Sorted pairs (later, earlier) that share a band and do not disagree on their numbers."""
    bands, reports, numbers, bounds = _signatures(texts)
    counts = np.diff(bounds)

    def agreeing(band: Hashes) -> Ints:
        pairs = _neighbours(band[reports], reports)
        fewer = np.minimum(counts[pairs[:, 0]], counts[pairs[:, 1]])
        pairs = pairs[fewer - _shared(numbers, bounds, pairs) <= fewer // _NUMBERS_PER_CORRECTION]
        return np.asarray(pairs[:, 0] * len(texts) + pairs[:, 1])

    codes = np.unique(np.concatenate(list(map(agreeing, bands))))
    return np.column_stack(np.divmod(codes, len(texts)))


def _neighbours(keys: Hashes, reports: Ints) -> Ints:
    """Each report paired with the first and the previous of equal key, so pairs grow linearly."""
    packed = np.sort(keys.astype(np.uint64) << np.uint64(32) | reports.astype(np.uint64))
    ordered, repeats = (packed & np.uint64(2**32 - 1)).astype(np.int64), packed >> np.uint64(32)
    opens = np.append(True, repeats[1:] != repeats[:-1])[: len(keys)]
    later = np.flatnonzero(~opens)
    firsts = np.flatnonzero(opens)[np.cumsum(opens)[later] - 1]
    return np.column_stack([ordered[np.tile(later, 2)], ordered[np.append(firsts, later - 1)]])


def _joined(parts: list[tuple[Hashes, Ints]]) -> tuple[Hashes, Ints]:
    """All batches' hashes, and the bounds of each report's."""
    sizes = np.concatenate([[0], *(sizes for _, sizes in parts)])
    return np.concatenate([hashes for hashes, _ in parts]), np.cumsum(sizes)


def _sizes(tokens: Tokens, starts: Ints) -> Ints:
    return np.diff(np.searchsorted(starts, tokens.report_starts), append=len(starts))


def _to_32_bits(keys: Keys) -> Hashes:
    return ((keys ^ (keys >> np.uint64(29))) * MIX >> np.uint64(32)).astype(np.uint32)


def _shingles(tokens: Tokens) -> tuple[Hashes, Ints]:
    """A hash of each word with the two before it in its report, and each report's count."""
    words = tokens.kinds != MARK
    keys, sizes = tokens.keys[words], _sizes(tokens, tokens.starts[words])
    openers = (np.cumsum(sizes) - sizes)[sizes > 0]
    shingles = keys
    for _ in range(2):
        before = np.roll(shingles, 1)
        before[openers] = 0
        shingles = before * MIX + keys
    return _to_32_bits(shingles), sizes


def _as_sets(hashes: Hashes, sizes: Ints) -> tuple[Hashes, Ints]:
    """Each report's hashes sorted and without repeats, and their counts."""
    packed = np.sort(np.repeat(np.arange(len(sizes)), sizes) << 32 | hashes)
    packed = packed[np.diff(packed, prepend=-1) > 0]
    return packed.astype(np.uint32), np.bincount(packed >> 32, minlength=len(sizes))


def _numbers(tokens: Tokens) -> tuple[Hashes, Ints]:
    """Hashes of each report's numbers and months, sorted within it, and each report's count."""
    chosen = np.isin(tokens.keys, _NUMBER_KEYS)
    for edge in (tokens.points[tokens.starts], tokens.points[tokens.ends - 1]):
        chosen |= ((edge >= ord("0")) & (edge <= ord("9"))) | (
            (edge >= ord("０")) & (edge <= ord("９"))
        )
    hashes, sizes = _to_32_bits(tokens.keys[chosen]), _sizes(tokens, tokens.starts[chosen])
    return hashes[np.lexsort((hashes, np.repeat(np.arange(len(sizes)), sizes)))], sizes


@kernel
def _min_hash(hashes: Hashes, sizes: Ints, factors: Hashes, least: Hashes) -> None:
    position = 0
    for report in range(len(sizes)):
        row = least[report]
        for value in hashes[position : position + sizes[report]]:
            for column in range(len(factors)):
                row[column] = min(row[column], np.uint32(value * factors[column]))
        position += sizes[report]


@kernel
def _shared(hashes: Hashes, bounds: Ints, pairs: Ints) -> Ints:
    """How many hashes each pair of sorted runs has in common."""
    counts = np.zeros(len(pairs), np.int64)
    for pair in range(len(pairs)):
        one, other = pairs[pair, 0], pairs[pair, 1]
        i, j = bounds[one], bounds[other]
        while i < bounds[one + 1] and j < bounds[other + 1]:
            a, b = hashes[i], hashes[j]
            counts[pair] += a == b
            i += a <= b
            j += b <= a
    return counts
