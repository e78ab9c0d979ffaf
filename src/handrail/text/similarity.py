"""The past reports that are most like new ones, by their words and their factors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

from handrail.model.arrays import Flags, Ints
from handrail.text.features import BUCKETS, inverse_document_frequency, term_counts, terms_of
from handrail.text.tokens import batches

Similarities = NDArray[np.float32]

# Terms in over this share and this count of reports are left out: they are slow and tell little.
_COMMON_SHARE, _COMMON_COUNT = 0.1, 50
_PAIRS_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False)
class TermIndex:
    """The TF-IDF index of the past reports. It is slow to build, and can be cached."""

    buckets: Ints
    rarity: NDArray[np.float64]
    weights: csr_array
    """(terms, reports), with columns of length 1."""


def index_terms(texts: Sequence[str]) -> TermIndex | None:
    if not any(texts):
        return None
    terms = _terms(texts)
    reports = np.bincount(terms.indices, minlength=BUCKETS)
    common = max(_COMMON_SHARE * len(texts), _COMMON_COUNT)
    buckets = np.flatnonzero((reports > 0) & (reports <= common))
    terms, rarity = terms[:, buckets], inverse_document_frequency(reports[buckets], len(texts))
    return TermIndex(buckets, rarity, csr_array(_unit_rows(terms, rarity).T))


def most_similar(
    new_texts: Sequence[str],
    past_terms: TermIndex | None,
    new_factors: Flags,
    past_factors: Flags,
    count: int,
) -> tuple[Ints, Similarities]:
    """The positions of the nearest past reports and their similarities, as (new reports, count).

    Similarity, from 0 to 1, is the mean of two cosines: of the terms (1 + ln count) and of the
    factors found, each weighted by its rarity in the past reports. Without texts it is the second.
    """
    rarity = inverse_document_frequency(past_factors.sum(axis=0), len(past_factors))
    new_found, past_found = (
        _unit_rows(csr_array(found), rarity).toarray() for found in (new_factors, past_factors)
    )
    index = past_terms if any(new_texts) else None
    if index:
        new_terms = _unit_rows(_terms(new_texts)[:, index.buckets], index.rarity)
    count = min(count, len(past_found))
    nearest = np.zeros((len(new_found), count), np.int64)
    scores = np.zeros(nearest.shape, np.float32)
    step = _PAIRS_AT_ONCE // max(len(past_found), 1) + 1
    for start in range(0, len(new_found), step):
        rows = slice(start, start + step)
        alike = new_found[rows] @ past_found.T
        if index:
            alike += (new_terms[rows] @ index.weights).toarray()
            alike /= 2
        for place in range(count):
            best = np.arange(len(alike)), alike.argmax(axis=1)
            nearest[rows, place], scores[rows, place] = best[1], alike[best]
            alike[best] = -1
    return nearest, np.minimum(scores, 1)


def rarities(phrases: Sequence[str], index: TermIndex) -> NDArray[np.float64]:
    """For each phrase, the rarity of its rarest term. It is 0 if all are too common to tell."""
    held = csr_array(_terms(phrases)[:, index.buckets] > 0)
    rows, rarest = np.repeat(np.arange(len(phrases)), np.diff(held.indptr)), np.zeros(len(phrases))
    np.maximum.at(rarest, rows, index.rarity[held.indices])
    return rarest


def _terms(texts: Sequence[str]) -> csr_array:
    parts = [term_counts(tokens, terms_of(tokens)) for tokens in batches(list(texts))]
    terms = csr_array(vstack(parts, format="csr"))
    terms.data = 1 + np.log(terms.data)
    return terms


def _unit_rows(rows: csr_array, rarity: NDArray[np.float64]) -> csr_array:
    weighted = csr_array((rows.data * rarity[rows.indices], rows.indices, rows.indptr), rows.shape)
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    unit = diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted
    return csr_array(unit, dtype=np.float32)
