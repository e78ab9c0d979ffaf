"""Frequent itemsets: factors that many reports hold together, counted on bitsets."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import ceil
from numbers import Integral, Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.compiled import kernel_part, lean_kernel
from handrail.learn import blocks
from handrail.model.arrays import Flags, Ints
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg

MAX_SETS = 1_000_000
# Words of bits handled at once: few enough to stay in the processor's cache.
BATCH_WORDS = 2**17
# Rows of the search's tree, which has a column per set: the set that it extends, by which factor.
SHORTER, FACTOR, SIZE, COUNT = range(4)

Bits = NDArray[np.uint64]
Sets = NDArray[np.intp]
"""A row per set, holding the positions of its factors."""


@dataclass(frozen=True, eq=False)
class Items:
    """A row of bits per factor, and a bit per report."""

    names: NDArray[np.object_]
    present: Bits
    known: Bits
    reports: int

    def count(self, present: Sets, known: Sets) -> Ints:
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
    """Find the sets of factors that many reports hold together.

    Parameters
    ----------
    frame
        A row for each report and a column for each factor, of True and False, 1 and 0, or yes and
        no. A blank does not hold the factor.
    support
        The least share of all reports that must hold a set.
    max_size
        The most factors in a set. With None there is no limit.

    Returns
    -------
    DataFrame
        A row for each set, commonest first, with `factors` (a tuple), `size`, `count` and
        `support`.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({"rain": [1, 1, 1, 0, 0], "slip": [1, 1, 0, 0, 0]})
    >>> hr.frequent_sets(frame, support=0.4)
            factors  size  count  support
    0       (rain,)     1      3      0.6
    1       (slip,)     1      2      0.4
    2  (rain, slip)     2      2      0.4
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
        raise HandrailError(
            msg("Several columns are named {twice}.", twice=listed(twice)), "Rename or merge them."
        )
    # Present and known, for each factor, padded to whole blocks.
    length = ceil(len(frame) / (64 * blocks.WORDS))
    bits = blocks.empty_bitsets(2 * frame.shape[1], length).view(np.uint8)
    bits = bits.reshape(2, frame.shape[1], 8 * blocks.WORDS * length)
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


def _flags(cells: pd.Series) -> Flags:
    """Whether each report holds the factor, and whether that is known. Shape (2, reports)."""
    codes, values = pd.factorize(cells)
    words = [str(value).strip().casefold() for value in values]
    if other := [value for value, word in zip(values, words, strict=True) if word not in _ANSWERS]:
        raise HandrailError(
            msg(
                "Column {name!r} holds {other}, not just yes and no.",
                name=cells.name,
                other=listed(other, most=4),
            ),
            "Leave it out, or give each of its values a yes/no column.",
        )
    answers = np.array([*(_ANSWERS[word] for word in words), -1])[codes]
    return np.stack([answers == 1, answers >= 0])


def exact_share(name: str, share: float, zero: bool = False) -> Fraction:
    """The fraction that was meant: 0.07 is 7/100, and 1/3 a third, whatever the float holds."""
    if not isinstance(share, Real) or not (0 < share <= 1 or (zero and share == 0)):
        raise HandrailError(
            msg(
                "`{name}` is {share!r}, and must be from 0 to 1."
                if zero
                else "`{name}` is {share!r}, and must be above 0 and up to 1.",
                name=name,
                share=share,
            ),
            "Write 20% as 0.2.",
        )
    return Fraction(str(share)).limit_denominator(10**9)


def mine(items: Items, support: float, max_size: int | None) -> list[tuple[Sets, Ints]]:
    """The frequent sets of size 1, 2, ... with their counts, each size in lexical order."""
    least = max(1, ceil(exact_share("support", support) * items.reports))
    if max_size is not None and (not isinstance(max_size, Integral) or max_size < 1):
        raise HandrailError(
            msg("`max_size` is {max_size!r}.", max_size=max_size), "Give a whole number from 1 up."
        )
    counts = _ones(items.present)
    single = np.flatnonzero(counts >= least)
    # With the rarest first, fewer joins fail.
    single = single[np.argsort(counts[single], kind="stable")]
    too_long = (MAX_SETS + 1).bit_length()
    longest = min(int(max_size or too_long), too_long)
    tree = np.empty((COUNT + 1, MAX_SETS + len(single)), dtype=np.int64)
    tree[FACTOR, : len(single)], tree[COUNT, : len(single)] = single, counts[single]
    tree[SHORTER, : len(single)], tree[SIZE, : len(single)] = 0, 1
    held = blocks.empty_bitsets(longest, items.present.shape[1] // blocks.WORDS).view(np.uint64)
    held[0] = ~np.uint64(0)
    path = np.empty((longest, 2), dtype=np.int64)
    total = _grow(items.present, least, MAX_SETS, len(single), tree, held, path)
    if total > MAX_SETS:
        raise HandrailError(
            msg(
                "More than {max_sets:,} sets of factors reach a support of {support}.",
                max_sets=MAX_SETS,
                support=support,
            ),
            "Raise `support`, lower `max_size`, or leave out factors that most reports have.",
        )
    return [
        _level(tree[:, :total], size) for size in range(1, tree[SIZE, :total].max(initial=1) + 1)
    ]


def _level(tree: Ints, size: int) -> tuple[Sets, Ints]:
    found = np.flatnonzero(tree[SIZE] == size)
    counts = tree[COUNT].take(found)
    # NumPy uses the faster radix sort for small integer types.
    kind = np.min_scalar_type(tree[FACTOR].max(initial=0))
    sets = np.empty((len(found), size), dtype=np.intp)
    for position in range(size):
        sets[:, position], found = tree[FACTOR].take(found), tree[SHORTER].take(found)
    sets.sort(axis=1)
    order = np.lexsort(sets.T[::-1].astype(kind))
    return sets.take(order, axis=0), counts[order]


@lean_kernel
def _grow(bits: Bits, least: int, most: int, total: int, tree: Ints, held: Bits, path: Ints) -> int:
    """Add to the `total` single factors in the tree. Return the new total, or any past `most`.

    Eclat, depth first: a set is joined with each later one that differs in its last factor.
    path[depth] is the next set of such a family and its end, and held[depth] has the reports that
    hold the factors that they share.
    """
    depth = 0
    path[0, 0], path[0, 1] = 0, total
    while depth >= 0 and total <= most and len(path) > 1:
        at, end = path[depth, 0], path[depth, 1]
        if at + 1 >= end:
            depth -= 1
            continue
        path[depth, 0] += 1
        for place in range(bits.shape[1] // blocks.WORDS):
            own = blocks.load(bits, tree[FACTOR, at], place)
            blocks.store(held, depth + 1, place, blocks.both(blocks.load(held, depth, place), own))
        first = total
        for other in range(at + 1, end):
            count = _shared(held, depth + 1, bits, tree[FACTOR, other])
            tree[SHORTER, total], tree[FACTOR, total] = at, tree[FACTOR, other]
            tree[SIZE, total], tree[COUNT, total] = depth + 2, count
            total += count >= least
        # All subsets of a frequent set are frequent, so one long set implies too many.
        if total > first and (4 << depth) - 1 > most:
            return most + 1
        if depth + 2 < len(path):
            depth += 1
            path[depth, 0], path[depth, 1] = first, total
    return total


def _ones(bits: Bits) -> Ints:
    counts = np.empty(len(bits), dtype=np.int64)
    _count_rows(np.ascontiguousarray(bits), counts)
    return counts


@lean_kernel
def _count_rows(bits: Bits, counts: Ints) -> None:
    for row in range(len(counts)):
        counts[row] = _shared(bits, row, bits, row)


@kernel_part
def _shared(some: Bits, one: int, others: Bits, other: int) -> int:
    """How many ones two rows have in common."""
    sums = unshifted = blocks.zeros()
    for at in range(some.shape[1] // blocks.WORDS):
        both = blocks.both(blocks.load(some, one, at), blocks.load(others, other, at))
        sums = blocks.add_ones(sums, both, unshifted)
    return int(blocks.summed(sums))
