"""Scores of families (a node with its parents), counted on bitsets.

Each state of each column is a bitset over the rows. A row appears once for each binary digit of
its weight, and the 64 rows of a word share that digit, so a weighted count is a sum of shifted
popcounts. Fractional weights are whole multiples of a small unit. Counting visits only the blocks
of words that still hold a row.
"""

from math import lgamma, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrail.compiled import kernel_part, lean_kernel
from handrail.engine.kernel import Floats, Ints
from handrail.learn import blocks
from handrail.learn.counting import Cases

SCORES = ("bic", "aic", "bdeu", "k2")
BIC, AIC, BDEU, K2 = range(4)
# Counters start at np.int64(0), since Numba compiles a second copy of a kernel given a plain 0.
Whole = int | np.int64

_SMALL_COUNTS = np.arange(2.0**15)
_N_LOG_N = _SMALL_COUNTS * np.log(np.maximum(_SMALL_COUNTS, 1))


class Scorer(NamedTuple):
    """Packed cases, the score's settings, and room to count in. It serves one thread."""

    bits: Ints  # [state, word]; the states of column i are first[i] to first[i + 1]
    shifts: Ints  # [0, word]: each row of the word weighs unit * 2**shift
    first: Ints
    unit: float
    kind: int
    penalty: float  # per free parameter
    sample_size: float  # of BDeu
    n_log_n: Floats
    masks: Ints  # [depth, word]: the occupied blocks of the rows in the states of `path`
    places: Ints  # [depth, block]: where each of those blocks lies in `bits`
    filled: Ints  # [depth]: how many there are
    tally: Ints  # [child's state, state]
    path: Ints
    bonuses: Floats  # [child, parent], with a constant per child on the diagonal; or empty


def penalty_for(score: str, total: float) -> float:
    """What a free parameter costs, with cases of this total weight."""
    return {"bic": log(max(total, 1)) / 2, "aic": 1.0}.get(score, 0.0)


def scorer_for(
    cases: Cases, score: str, sample_size: float, most_parents: int, bonuses: Floats | None = None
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
        unit=unit,
        kind=SCORES.index(score),
        penalty=penalty_for(score, total),
        sample_size=float(sample_size),
        n_log_n=_N_LOG_N if unit == 1 else _N_LOG_N[:1],
        masks=masks,
        places=np.tile(np.arange(length, dtype=np.int64), (depths, 1)),
        filled=np.full(depths, length, dtype=np.int64),
        tally=np.empty((max(sizes), first[-1]), dtype=np.int64),
        path=np.empty(most_parents + 1, dtype=np.int64),
        bonuses=bonuses,
    )


@lean_kernel
def _pack(
    codes: NDArray[np.int16], rows: Ints, first: Ints, bits: Ints, start: int, word: Ints
) -> None:
    for position in range(len(rows)):
        row, bit = np.uint64(rows[position]), 1 << (position & 63)
        for column in range(len(codes)):
            word[np.uint64(first[column] + codes[column, row])] |= bit
        if position & 63 == 63 or position == len(rows) - 1:
            for state in range(len(word)):
                bits[state, start + (position >> 6)] = word[state]
                word[state] = 0


@kernel_part
def _narrow(scorer: Scorer, depth: Whole, state: int) -> bool:
    """Make the next mask from the rows of this one that have the state. Say if any has."""
    masks, places, kept = scorer.masks, scorer.places, 0
    for position in range(scorer.filled[depth]):
        place = places[np.uint64(depth), np.uint64(position)]
        block = blocks.both(
            blocks.load(masks, depth, position), blocks.load(scorer.bits, state, place)
        )
        blocks.store(masks, depth + 1, kept, block)
        places[np.uint64(depth + 1), np.uint64(kept)] = place
        kept += blocks.is_occupied(block)
    scorer.filled[depth + 1] = kept
    return kept > 0


@kernel_part
def _count(scorer: Scorer, depth: Whole, state: int) -> int:
    """The weight of the mask's rows that have the state."""
    sums = blocks.zeros()
    for position in range(scorer.filled[np.uint64(depth)]):
        place = scorer.places[np.uint64(depth), np.uint64(position)]
        block = blocks.both(
            blocks.load(scorer.masks, depth, position), blocks.load(scorer.bits, state, place)
        )
        sums = blocks.add_ones(sums, block, blocks.load(scorer.shifts, 0, place))
    return int(blocks.summed(sums))


@kernel_part
def _term(count: Whole, unit: float, prior: float, n_log_n: Floats) -> float:
    """n ln n without a prior; with one, ln Gamma(prior + n) - ln Gamma(prior)."""
    if prior > 0:
        return lgamma(prior + count * unit) - lgamma(prior) if count else 0.0
    if count < len(n_log_n):
        return float(n_log_n[np.uint64(count)])
    return float(count * unit * log(count * unit))


@lean_kernel
def score_families(
    scorer: Scorer, child: int, parents: Ints, extras: Ints, scores: Floats
) -> float:
    """Return the score of child | parents, and set scores[i] to that with extras[i] added.

    One walk through the parents' states serves all of them, and skips states without cases.
    """
    first, unit, kind, penalty = scorer.first, scorer.unit, scorer.kind, scorer.penalty
    n_log_n, tally, path = scorer.n_log_n, scorer.tally, scorer.path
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

    depth = np.int64(0)
    path[0] = 0
    while depth >= 0:
        if depth < len(parents):
            state = first[parents[depth]] + path[depth]
            if state == first[parents[depth] + 1]:
                depth -= 1
                continue
            path[depth] += 1
            if _narrow(scorer, depth, state):
                depth += 1
                path[depth] = 0
            continue

        # One row of the table. Only the child's states that occur in it get a line of the tally.
        lines = total = np.int64(0)
        for state in range(first[child], first[child + 1]):
            count = _count(scorer, depth, state)
            if count == 0:
                continue
            if len(extras):
                _narrow(scorer, depth, state)
            for extra in extras:
                rest = count
                for other in range(first[extra], first[extra + 1] - 1):
                    tally[lines, other] = shared = _count(scorer, depth + 1, other)
                    rest -= shared
                tally[lines, first[extra + 1] - 1] = rest
            score += _term(count, unit, prior, n_log_n)
            total += count
            lines += 1
        score -= _term(total, unit, prior * states, n_log_n)
        for i in range(len(extras)):
            low, high = first[extras[i]], first[extras[i] + 1]
            split_prior = prior / (high - low) if kind == BDEU else prior
            gathered = 0.0
            for other in range(low, high):
                total = np.int64(0)
                for line in range(lines):
                    total += tally[line, other]
                    gathered += _term(tally[line, other], unit, split_prior, n_log_n)
                gathered -= _term(total, unit, split_prior * states, n_log_n)
            scores[i] += gathered
        depth -= 1
    return float(score)
