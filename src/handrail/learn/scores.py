"""Scores of families (a node with its parents), counted on bitsets.

Each state of each column is a bitset over the rows. A row appears once for each binary digit of
its weight, and the 64 rows of a word share that digit, so a weighted count is a sum of shifted
popcounts. Fractional weights are whole multiples of a small unit. Counting visits only the blocks
of words that still hold a row.
"""

from math import lgamma, log
from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from handrail.compiled import kernel_part, lean_kernel
from handrail.learn import blocks
from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats, Ints

SCORES = ("bic", "aic", "bdeu", "k2")
BIC, AIC, BDEU, K2 = range(4)
# Counters start at np.int64(0), since Numba compiles a second copy of a kernel for a literal 0.
Whole = int | np.int64
# A slot stands for a state of an extra parent. Rows of `tally`: the STATE, whose EXTRA it is, and
# its weight in the present CELL and ROW of the table. Of `terms`: their SUM, and a cell's PRIOR.
STATE, EXTRA, CELL, ROW = range(4)
SUM, PRIOR = range(2)
AT_ONCE = 4  # slots counted in one pass over a mask
FEW_BLOCKS = 16  # up to here, skipping empty blocks costs more than it saves

_SMALL_COUNTS = np.arange(2.0**15)
_N_LOG_N = _SMALL_COUNTS * np.log(np.maximum(_SMALL_COUNTS, 1))


class Scorer(NamedTuple):
    """The training data as bitsets, the score's settings, and scratch arrays. For one thread."""

    bits: Ints  # [state, word]; the states of column i are first[i] to first[i + 1]
    shifts: Ints  # [0, word]: each row of the word weighs unit * 2**shift
    first: Ints
    total: int  # the weight of all rows, in units
    unit: float
    kind: int
    penalty: float  # per free parameter
    sample_size: float  # of BDeu
    n_log_n: Floats
    masks: Ints  # [depth, word]: the occupied blocks of the rows in the states of `path`
    places: Ints  # [depth, block]: where each of those blocks lies in `bits`
    filled: Ints  # [depth]: how many there are
    weights: Ints  # [depth]: what those rows weigh, less those that the walk has passed
    tally: Ints  # [row, slot]
    terms: Floats  # [row, slot]
    path: Ints
    bonuses: Floats  # [child, parent], with a constant per child on the diagonal; or empty


def penalty_for(score: str, total: float) -> float:
    """What a free parameter costs, with cases of this total weight."""
    return {"bic": log(max(total, 1)) / 2, "aic": 1.0}.get(score, 0.0)


def scorer_for(
    cases: TrainingData,
    score: str,
    sample_size: float,
    most_parents: int,
    bonuses: Floats | None = None,
) -> Scorer:
    if bonuses is None:
        bonuses = np.empty((0, 0))
    else:
        # The search skips families by a bound that needs every family's bonus to be at most 0.
        bonuses = bonuses.copy()
        np.fill_diagonal(bonuses, -np.maximum(bonuses, 0).sum(axis=1))
    total = float(cases.weights.sum())
    whole = cases.weights.astype(np.int64)
    unit = 1.0
    if (whole != cases.weights).any():
        unit = 2.0 ** (np.frexp(total)[1] - 44)
        whole = np.rint(cases.weights / unit).astype(np.int64)
    digits = range(int(whole.max()).bit_length())
    rows = [np.flatnonzero((whole & (1 << digit)) != 0) for digit in digits]
    words = [-(-len(group) // 64) for group in rows]
    sizes = [len(states) for states in cases.states.values()]
    first = np.cumsum([0, *sizes], dtype=np.int64)
    length, depths = -(-sum(words) // blocks.WORDS), most_parents + 2
    bits, shifts, masks = (blocks.empty_bitsets(count, length) for count in (first[-1], 1, depths))
    shifts[0, : sum(words)] = np.repeat(digits, words)
    masks[0] = -1
    word = np.zeros(first[-1], dtype=np.int64)
    for digit in digits:
        _pack(cases.codes, rows[digit], first, bits, sum(words[:digit]), word)
    return Scorer(
        bits=bits,
        shifts=shifts,
        first=first,
        total=int(whole.sum()),
        unit=unit,
        kind=SCORES.index(score),
        penalty=penalty_for(score, total),
        sample_size=float(sample_size),
        n_log_n=_N_LOG_N if unit == 1 else _N_LOG_N[:1],
        masks=masks,
        places=np.arange(length, dtype=np.int64)[None].repeat(depths, axis=0),
        filled=np.full(depths, length, dtype=np.int64),
        weights=np.empty(depths, dtype=np.int64),
        tally=np.zeros((4, first[-1] + AT_ONCE), dtype=np.int64),
        terms=np.empty((2, first[-1])),
        path=np.empty(depths, dtype=np.int64),
        bonuses=bonuses,
    )


@lean_kernel
def _pack(
    codes: NDArray[np.int16], rows: Ints, first: Ints, bits: Ints, start: int, word: Ints
) -> None:
    for position in range(len(rows)):
        row, bit = uint64(rows[position]), 1 << (position & 63)
        for column in range(len(codes)):
            word[uint64(first[column] + codes[column, row])] |= bit
        if position & 63 == 63 or position == len(rows) - 1:
            for state in range(len(word)):
                bits[state, start + (position >> 6)] = word[state]
                word[state] = 0


@kernel_part
def _term(count: Whole, unit: float, prior: float, n_log_n: Floats) -> float:
    """n ln n without a prior; with one, ln Gamma(prior + n) - ln Gamma(prior)."""
    if prior > 0:
        return lgamma(prior + count * unit) - lgamma(prior) if count else 0.0
    if count < len(n_log_n):
        return float(n_log_n[uint64(count)])
    return float(count * unit * log(count * unit))


@lean_kernel
def score_families(
    scorer: Scorer, child: int, parents: Ints, extras: Ints, scores: Floats
) -> float:
    """Return the score of child | parents, and set scores[i] to that with extras[i] added.

    One walk through the parents' states serves all of them, and skips states without cases.
    """
    first, unit, kind, penalty = scorer.first, scorer.unit, scorer.kind, scorer.penalty
    n_log_n, path, weights = scorer.n_log_n, scorer.path, scorer.weights
    owners, cells, totals = scorer.tally[EXTRA], scorer.tally[CELL], scorer.tally[ROW]
    bits, shifts, masks, places = scorer.bits, scorer.shifts, scorer.masks, scorer.places
    filled, splits, dense = scorer.filled, scorer.tally[STATE], places.shape[1] <= FEW_BLOCKS
    sums, priors = scorer.terms[SUM], scorer.terms[PRIOR]
    states = first[child + 1] - first[child]
    rows = 1.0
    for parent in parents:
        rows *= first[parent + 1] - first[parent]
    prior = 1.0 if kind == K2 else scorer.sample_size / (rows * states) if kind == BDEU else 0.0
    score = -penalty * rows * (states - 1)
    for i in range(len(extras)):
        scores[i] = score * (first[extras[i] + 1] - first[extras[i]])
    if len(scorer.bonuses):
        bonus = scorer.bonuses[child, child]
        for parent in parents:
            bonus += scorer.bonuses[child, parent]
        score += bonus
        for i in range(len(extras)):
            scores[i] += bonus + scorer.bonuses[child, extras[i]]

    # The last state of each extra is found by subtraction, and its slot follows those counted.
    counted = 0
    for i in range(len(extras)):
        for state in range(first[extras[i]], first[extras[i] + 1] - 1):
            splits[counted], owners[counted] = state, i
            counted += 1
    slots = counted + len(extras)
    for slot in range(slots):
        if slot >= counted:
            owners[slot] = slot - counted
        sums[slot], priors[slot] = 0.0, prior
        if kind == BDEU:
            priors[slot] /= first[extras[owners[slot]] + 1] - first[extras[owners[slot]]]

    # Numba inlines inner functions. Passing the arrays would take longer than the counting.
    def narrow(depth: int, state: int) -> int:
        """Make the next mask from the rows of this one that have the state. Return their weight."""
        here, there, kept, ones = uint64(depth), uint64(depth + 1), 0, blocks.zeros()
        for position in range(filled[here]):
            place = places[here, uint64(position)]
            mask = blocks.both(blocks.load(masks, depth, position), blocks.load(bits, state, place))
            blocks.store(masks, depth + 1, kept, mask)
            ones = blocks.add_ones(ones, mask, blocks.load(shifts, 0, place))
            if dense:
                kept += 1
            else:
                places[there, uint64(kept)] = place
                kept += blocks.is_occupied(mask)
        filled[there] = kept
        return int(blocks.summed(ones))

    def split(depth: int, count: int) -> None:
        """Set each slot's cell to the weight of the mask's rows that have its state."""
        for slot in range(0, counted, AT_ONCE):
            p, q = splits[uint64(slot)], splits[uint64(slot + 1)]
            r, s = splits[uint64(slot + 2)], splits[uint64(slot + 3)]
            a = b = c = d = blocks.zeros()
            for position in range(filled[uint64(depth)]):
                place = places[uint64(depth), uint64(position)]
                mask, shift = blocks.load(masks, depth, position), blocks.load(shifts, 0, place)
                a = blocks.add_ones(a, blocks.both(mask, blocks.load(bits, p, place)), shift)
                b = blocks.add_ones(b, blocks.both(mask, blocks.load(bits, q, place)), shift)
                c = blocks.add_ones(c, blocks.both(mask, blocks.load(bits, r, place)), shift)
                d = blocks.add_ones(d, blocks.both(mask, blocks.load(bits, s, place)), shift)
            cells[uint64(slot)], cells[uint64(slot + 1)] = blocks.summed(a), blocks.summed(b)
            cells[uint64(slot + 2)], cells[uint64(slot + 3)] = blocks.summed(c), blocks.summed(d)
        for slot in range(counted, slots):
            cells[uint64(slot)] = count
        for slot in range(counted):
            cells[uint64(counted + owners[slot])] -= cells[slot]

    depth = row = 0  # row: the weight counted so far in this row of the table
    path[0], weights[0] = 0, scorer.total
    while depth >= 0:
        at = uint64(depth)
        leaf, left = depth == len(parents), weights[at]
        if left:
            state = first[uint64(child if leaf else parents[at])] + path[at]
            path[at] += 1
            count = left if leaf and not slots and path[at] == states else narrow(depth, state)
            weights[at] -= count
            if not count:
                continue
            if not leaf:
                depth += 1
                path[uint64(depth)], weights[uint64(depth)] = 0, count
                continue
            if count == left and not (row or prior):
                continue  # the child is certain here, so all terms cancel
            split(depth + 1, count)
            row += count
            for slot in range(slots):
                totals[slot] += cells[slot]
            tally, sign, times = cells, 1.0, 1  # a cell's term is added, and a row's taken away
        else:
            depth -= 1
            if not row:
                continue
            count, row, tally, sign, times = row, 0, totals, -1.0, states
        score += sign * _term(count, unit, prior * times, n_log_n)
        if prior or count >= len(n_log_n):
            for slot in range(slots):
                sums[slot] += sign * _term(tally[slot], unit, priors[slot] * times, n_log_n)
                tally[slot] = 0
        else:
            for slot in range(slots):
                sums[slot] += sign * n_log_n[uint64(tally[slot])]
                tally[slot] = 0
    for slot in range(slots):
        scores[owners[slot]] += sums[slot]
    return float(score)
