"""The past reports that are most like new ones, by their words and their factors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

from handrail.text.features import BUCKETS, first_tokens, terms_of
from handrail.text.tokens import Ints, batches

Flags = NDArray[np.bool_]
Scores = NDArray[np.float32]

# A term in over a tenth of the reports, and in this many, tells little and costs most of the time.
_COMMON_SHARE, _COMMON_COUNT = 0.1, 50
_PAIRS_AT_ONCE = 4_000_000


def most_similar(
    new_texts: Sequence[str],
    past_texts: Sequence[str],
    new_factors: Flags,
    past_factors: Flags,
    count: int,
) -> tuple[Ints, Scores]:
    """The positions of the nearest past reports and their similarities, as (new reports, count).

    Similarity, from 0 to 1, is the mean of two cosines: of the terms (1 + ln count) and of the
    factors found, each weighted by its rarity in the past reports. Without texts it is the second.
    """
    new_found, past_found = (
        part.toarray()
        for part in _unit_rows(*(csr_array(one * 1.0) for one in (new_factors, past_factors)))
    )
    worded = any(new_texts) and any(past_texts)
    if worded:
        new_terms, past_terms = _unit_rows(*_telling_terms(new_texts, past_texts))
        past_terms = csr_array(past_terms.T)
    count = min(count, len(past_found))
    nearest = np.zeros((len(new_found), count), np.int64)
    scores = np.zeros(nearest.shape, np.float32)
    step = _PAIRS_AT_ONCE // max(len(past_found), 1) + 1
    for start in range(0, len(new_found), step):
        rows = slice(start, start + step)
        alike = new_found[rows] @ past_found.T
        if worded:
            alike += (new_terms[rows] @ past_terms).toarray()
            alike /= 2
        for place in range(count):
            best = np.arange(len(alike)), alike.argmax(axis=1)
            nearest[rows, place], scores[rows, place] = best[1], alike[best]
            alike[best] = -1
    return nearest, np.minimum(scores, 1)


def _telling_terms(new: Sequence[str], past: Sequence[str]) -> tuple[csr_array, csr_array]:
    parts = []
    for tokens in batches([*new, *past]):
        positions, buckets = terms_of(tokens)
        bounds = np.searchsorted(positions, first_tokens(tokens))
        parts.append(
            csr_array((np.ones(len(buckets)), buckets, bounds), (len(bounds) - 1, BUCKETS))
        )
        parts[-1].sum_duplicates()
    terms = csr_array(vstack(parts, format="csr"))
    terms.data = 1 + np.log(terms.data)
    reports = np.bincount(terms[len(new) :].indices, minlength=BUCKETS)
    common = max(_COMMON_SHARE * len(past), _COMMON_COUNT)
    terms = terms[:, np.flatnonzero((reports > 0) & (reports <= common))]
    return terms[: len(new)], terms[len(new) :]


def _unit_rows(new: csr_array, past: csr_array) -> list[csr_array]:
    reports = np.bincount(past.indices, minlength=past.shape[1])
    rarity = 1 + np.log((1 + past.shape[0]) / (1 + reports))
    scaled = []
    for part in (new, past):
        weighted = csr_array(
            (part.data * rarity[part.indices], part.indices, part.indptr), part.shape
        )
        lengths = np.sqrt(weighted.power(2).sum(axis=1))
        unit = diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted
        scaled.append(csr_array(unit, dtype=np.float32))
    return scaled
