"""Sets of factors that many reports hold together, counted on bits."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import ceil
from numbers import Integral, Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.compiled import lean_kernel
from handrail.learn import blocks
from handrail.model.errors import HandrailError, listed

MAX_SETS = 1_000_000
# Words of bits handled at once: few enough to stay in the processor's cache.
BATCH_WORDS = 2**17

Bits = NDArray[np.uint64]
Counts = NDArray[np.int64]
Sets = NDArray[np.intp]
"""A row per set, holding the positions of its factors."""


@dataclass(frozen=True, eq=False)
class Items:
    """A row of bits per factor, and a bit per report."""

    names: NDArray[np.object_]
    present: Bits
    known: Bits
    reports: int

    def count(self, present: Sets, known: Sets) -> Counts:
        """Row by row, the reports that hold all of `present` and have no blank in `known`."""
        counts = np.empty(len(known), dtype=np.int64)
        step = max(1, BATCH_WORDS // self.known.shape[1])
        for start in range(0, len(known), step):
            rows = slice(start, start + step)
            bits = np.bitwise_and.reduce(self.known[known[rows].T])
            counts[rows] = _ones(bits & np.bitwise_and.reduce(self.present[present[rows].T]))
        return counts

    def named(self, sets: Sets) -> list[tuple[str, ...]]:
        return list(zip(*self.names[sets.T].tolist(), strict=True))


def frequent_sets(
    frame: pd.DataFrame, support: float = 0.2, max_size: int | None = None
) -> pd.DataFrame:
    """Every set of factors that at least the share `support` of all reports hold.

    `frame` has a row per report and a column per factor, of True and False, 1 and 0, or yes and
    no. A blank does not hold the factor. The result has `factors`, `size`, `count` and `support`,
    commonest first.
    """
    items = read_items(frame)
    levels = mine(items, support, max_size)
    sizes = np.concatenate([np.full(len(sets), sets.shape[1]) for sets, _ in levels])
    counts = np.concatenate([counts for _, counts in levels])
    names = np.fromiter(chain(*(items.named(sets) for sets, _ in levels)), dtype=object)
    order = np.argsort(-counts, kind="stable")
    columns = {"factors": names, "size": sizes, "count": counts, "support": counts / items.reports}
    return pd.DataFrame({name: values[order] for name, values in columns.items()}, copy=False)


def read_items(frame: pd.DataFrame) -> Items:
    if not len(frame):
        raise HandrailError("The table has no reports.", "Give a row for each report.")
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()].unique()
        raise HandrailError(f"Several columns are named {listed(twice)}.", "Rename or merge them.")
    # Present and known, for each factor, padded to whole blocks.
    words = ceil(len(frame) / (64 * blocks.WORDS)) * blocks.WORDS
    bits = np.zeros((2, frame.shape[1], 8 * words), dtype=np.uint8)
    filled = bits[:, :, : ceil(len(frame) / 8)]
    if all(kind == np.bool_ for kind in frame.dtypes):
        filled[0] = np.packbits(frame.to_numpy(dtype=bool).T, axis=1)
        filled[1] = np.packbits(np.ones(len(frame), dtype=bool))
    else:
        for position, (_, cells) in enumerate(frame.items()):
            filled[:, position] = np.packbits(_flags(cells), axis=1)
    present, known = bits.view(np.uint64)
    return Items(frame.columns.to_numpy(dtype=object), present, known, len(frame))


_ANSWERS = {
    **dict.fromkeys(("true", "yes", "1", "1.0", "是"), 1),
    **dict.fromkeys(("false", "no", "0", "0.0", "否"), 0),
    "": -1,
}


def _flags(cells: pd.Series) -> NDArray[np.bool_]:
    """Whether each report holds the factor, and whether that is known. Shape (2, reports)."""
    codes, values = pd.factorize(cells)
    words = [str(value).strip().casefold() for value in values]
    if other := [value for value, word in zip(values, words, strict=True) if word not in _ANSWERS]:
        raise HandrailError(
            f"Column {cells.name!r} holds {listed(other, most=4)}, not just yes and no.",
            "Leave it out, or give each of its values a yes/no column.",
        )
    answers = np.array([*(_ANSWERS[word] for word in words), -1])[codes]
    return np.stack([answers == 1, answers >= 0])


def exact_share(name: str, share: float, zero: bool = False) -> Fraction:
    """The fraction that was meant: 0.07 is 7/100, and 1/3 a third, whatever the float holds."""
    if not isinstance(share, Real) or not (0 < share <= 1 or (zero and share == 0)):
        raise HandrailError(
            f"`{name}` is {share!r}, and must be {'from 0' if zero else 'above 0 and up'} to 1.",
            "Write 20% as 0.2.",
        )
    return Fraction(str(share)).limit_denominator(10**9)


def mine(items: Items, support: float, max_size: int | None) -> list[tuple[Sets, Counts]]:
    """The frequent sets of size 1, 2, ... with their counts, each size in lexical order.

    Eclat: two frequent sets that differ in their last factor are joined, a batch at a time and
    depth first, so that few rows of bits are held at once.
    """
    least = max(1, ceil(exact_share("support", support) * items.reports))
    if max_size is not None and (not isinstance(max_size, Integral) or max_size < 1):
        raise HandrailError(f"`max_size` is {max_size!r}.", "Give a whole number from 1 up.")
    found: dict[int, list[tuple[Sets, Counts]]] = defaultdict(list)
    total = 0
    step = max(1, BATCH_WORDS // items.present.shape[1])

    def grow(sets: Sets, bits: Bits, counts: Counts, family: NDArray[np.intp]) -> None:
        nonlocal total
        size = sets.shape[1]
        found[size].append((sets, counts))
        total += len(sets)
        # All subsets of a frequent set are frequent, so one long set tells of too many.
        if max(total, 2**size - 1) > MAX_SETS:
            raise HandrailError(
                f"More than {MAX_SETS:,} sets of factors reach a support of {support}.",
                "Raise `support`, lower `max_size`, or leave out factors that most reports have.",
            )
        if size == max_size:
            return
        later = np.searchsorted(family, family, side="right") - np.arange(len(sets)) - 1
        joining = np.flatnonzero(later)
        batches = np.cumsum(later[joining]) // step
        for batch in np.split(joining, np.flatnonzero(np.diff(batches)) + 1):
            left = np.repeat(batch, later[batch])
            right = left + 1 + np.arange(len(left)) - np.searchsorted(left, left)
            held = _shared(bits, left, right)
            if len(kept := np.flatnonzero(held >= least)):
                longer = np.column_stack([sets[left[kept]], sets[right[kept], -1]])
                both = bits.take(left[kept], axis=0)
                both &= bits.take(right[kept], axis=0)
                grow(longer, both, held[kept], left[kept])

    counts = _ones(items.present)
    single = np.flatnonzero(counts >= least)
    # With the rarest first, fewer joins fail.
    single = single[np.argsort(counts[single], kind="stable")]
    grow(single[:, None], items.present[single], counts[single], np.zeros_like(single))
    return [_in_order(parts) for parts in found.values()]


def _in_order(parts: list[tuple[Sets, Counts]]) -> tuple[Sets, Counts]:
    sets, counts = map(np.concatenate, zip(*parts, strict=True))
    sets.sort(axis=1)
    order = np.lexsort(sets.T[::-1])
    return sets[order], counts[order]


def _ones(bits: Bits) -> Counts:
    rows = np.arange(len(bits))
    return _shared(np.ascontiguousarray(bits), rows, rows)


def _shared(bits: Bits, left: NDArray[np.intp], right: NDArray[np.intp]) -> Counts:
    """Pair by pair, how many ones two rows have in common."""
    counts = np.empty(len(left), dtype=np.int64)
    _count_pairs(bits, left, right, counts)
    return counts


@lean_kernel
def _count_pairs(
    bits: Bits, left: NDArray[np.intp], right: NDArray[np.intp], counts: Counts
) -> None:
    for pair in range(len(counts)):
        sums = unshifted = blocks.zeros()
        for at in range(bits.shape[1] // blocks.WORDS):
            one, other = blocks.load(bits, left[pair], at), blocks.load(bits, right[pair], at)
            sums = blocks.add_ones(sums, blocks.both(one, other), unshifted)
        counts[pair] = blocks.summed(sums)
