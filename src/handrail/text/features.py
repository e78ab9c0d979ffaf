"""A trained coder's features: TF-IDF of hashed words, stems and bigrams, and the cues' matches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, vstack

from handrail.model.arrays import Floats, Ints
from handrail.model.codebook import Codebook
from handrail.text.definitions.clues import Clues
from handrail.text.evidence import OUTRANKED, cue_matcher, evidence_of
from handrail.text.tokens import MARK, MIX, Keys, Tokens, batches

_BITS = 22
BUCKETS = 2**_BITS
_STEM_LETTERS = 5
_FEW_REPORTS = 100
_SCALING = 0.3

# Each factor has this many cue columns: flags, then the hashed words of its quotes.
CUE_COLUMNS = 512
SHOWN, DENIED, FLAGS = 0, 1, 8
_LONG_REPORT = 150


@dataclass(frozen=True)
class Features:
    """A row per report. `terms` holds counts by bucket, and `cues` holds ones.

    `clues` has the strengths of the definitions' clues, and no columns if there are none.
    """

    terms: csr_array
    cues: csr_array
    clues: csr_array

    def rows(self, chosen: Ints) -> "Features":
        return Features(self.terms[chosen], self.cues[chosen], self.clues[chosen])

    def flag(self, flag: int) -> NDArray[np.bool_]:
        """A column per factor."""
        return np.asarray(self.cues[:, flag::CUE_COLUMNS].toarray() > 0)


def terms_of(tokens: Tokens) -> tuple[Ints, Ints]:
    """For each word, stem and pair of neighbours, in order: its first token and its bucket."""
    keys, word = tokens.keys, tokens.kinds != MARK
    long = tokens.ends - tokens.starts >= _STEM_LETTERS
    stems = keys.copy()
    starts, stem = tokens.starts[long], np.zeros(long.sum(), np.uint64)
    for offset in range(_STEM_LETTERS):
        stem = (stem + (tokens.points[starts + offset] | 0x20)) * MIX
    stems[long] = stem
    pairs = (stems * MIX >> np.uint64(7)) + np.roll(stems, -1) * np.uint64(3)
    paired = word & np.append(word[1:] & ~tokens.opens_report[1:], False)[: len(word)]
    used = np.flatnonzero(np.column_stack([word, long, paired]))
    return used // 3, _hashed(np.column_stack([keys, stems, pairs]).ravel()[used], BUCKETS)


def _hashed(keys: Keys, size: int) -> Ints:
    return (keys * MIX >> np.uint64(64 - _BITS)).astype(np.int64) % size


def first_tokens(tokens: Tokens) -> Ints:
    """Where each report starts among the tokens, and where the last one ends."""
    return np.append(np.searchsorted(tokens.starts, tokens.report_starts), len(tokens.starts))


def term_counts(tokens: Tokens, terms: tuple[Ints, Ints]) -> csr_array:
    """A row per report and a column per bucket."""
    positions, buckets = terms
    bounds = np.searchsorted(positions, first_tokens(tokens))
    counts = csr_array((np.ones(len(buckets)), buckets.copy(), bounds), (len(bounds) - 1, BUCKETS))
    counts.sum_duplicates()
    return counts


def features_of(
    tokens: Tokens, terms: tuple[Ints, Ints], evidence: Ints, factors: int, clues: csr_array | None
) -> Features:
    clues = csr_array((len(tokens.report_starts), 0)) if clues is None else clues
    return Features(term_counts(tokens, terms), _cue_features(tokens, evidence, factors), clues)


def _cue_features(tokens: Tokens, evidence: Ints, factors: int) -> csr_array:
    shows, report, factor, start, end, sentence_start, _ = evidence[evidence[:, 0] != OUTRANKED].T
    report = report - tokens.first_report
    cell, origin = report * factors + factor, tokens.report_starts[report]
    quotes = np.bincount(cell, shows)[cell]
    first, stop = (np.searchsorted(tokens.starts, origin + offset) for offset in (start, end))
    opening = tokens.opens_report[np.searchsorted(tokens.starts, origin + sentence_start)]
    flags = [quotes > 0, quotes == 0, quotes > 1, quotes > 3, opening & (shows == 1)]
    long = np.diff(first_tokens(tokens))[report] > _LONG_REPORT
    flags += [quotes > 2, (quotes > 0) & long, (quotes == 1) & long]
    flag, flagged = np.nonzero(flags)

    lengths = (stop - first) * shows
    quote = np.repeat(np.arange(len(cell)), lengths)
    quoted = np.arange(len(quote)) + (stop - np.cumsum(lengths))[quote]
    words = FLAGS + _hashed(tokens.keys[quoted], CUE_COLUMNS - FLAGS)
    rows, slots = np.append(flagged, quote), np.append(flag, words)
    cues = csr_array(
        (np.ones(len(rows)), (report[rows], factor[rows] * CUE_COLUMNS + slots)),
        (len(tokens.report_starts), factors * CUE_COLUMNS),
    )
    cues.data[:] = 1
    return cues


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Each bucket's column, with 0 for the terms not kept, and each column's IDF (`rarity`)."""

    columns: NDArray[np.int32]
    rarity: Floats
    usual_length: float

    def design(self, features: Features) -> csr_array:
        """The columns of the cues, of the clues and of the terms."""
        blocks = [features.cues, features.clues, self.tf_idf(features.terms)]
        return csr_array(hstack(blocks, format="csr"))

    def tf_idf(self, terms: csr_array) -> csr_array:
        """(1 + ln count) * rarity / (length^0.3 * usual_length^0.7).

        Scaling to unit length would give too little weight to a key word in a long report.
        """
        reports = terms.shape[0]
        columns = self.columns[terms.indices]
        values = (1 + np.log(terms.data)) * self.rarity[columns]
        rows = np.repeat(np.arange(reports), np.diff(terms.indptr))
        lengths = np.sqrt(np.bincount(rows, values**2))
        values *= (columns > 0) / (lengths**_SCALING * self.usual_length ** (1 - _SCALING))[rows]
        words = csr_array((values, columns, terms.indptr.copy()), (reports, len(self.rarity)))
        words.eliminate_zeros()
        return words


def inverse_document_frequency(counts: Ints, reports: int) -> Floats:
    """Smoothed IDF, given how many of the reports hold each term."""
    return np.asarray(1 + np.log((1 + reports) / (1 + counts)))


def vocabulary_of(terms: csr_array) -> Vocabulary:
    """The terms of two reports or more (of any, if the reports are few), with their IDF."""
    buckets, counts = np.unique(terms.indices, return_counts=True)
    kept = counts > (terms.shape[0] > _FEW_REPORTS)
    columns = np.zeros(BUCKETS, np.int32)
    columns[buckets[kept]] = np.arange(1, kept.sum() + 1)
    reports = terms.shape[0]
    rarity = inverse_document_frequency(np.append(1, counts[kept]), reports)
    squares = float((((1 + np.log(terms.data)) * rarity[columns[terms.indices]]) ** 2).sum())
    return Vocabulary(columns, rarity, max(1.0, squares / max(1, reports)) ** 0.5)


def read_features(book: Codebook, reports: Sequence[str], clues: Clues | None = None) -> Features:
    """The features of one report or more."""
    matcher, count, parts = cue_matcher(book), len(book.factors), []
    for tokens in batches(reports):
        strengths = clues.strengths(tokens, clues.found(tokens)) if clues else None
        one = features_of(tokens, terms_of(tokens), evidence_of(tokens, matcher), count, strengths)
        parts.append((one.terms, one.cues, one.clues))
    return Features(*(csr_array(vstack(own, format="csr")) for own in zip(*parts, strict=True)))
