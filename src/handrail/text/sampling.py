"""Sampling texts by a hash of their content, which is stable when rows are reordered or added."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from handrail.model.arrays import Ints


def shuffle_key(text: str) -> tuple[int, str]:
    """A key that sorts texts as if at random."""
    return crc32(text.encode(errors="replace")), text


def fair_sample(texts: Sequence[str], size: int, among: Ints | None = None) -> Ints:
    """The rising positions of `size` texts, or of all if there are no more."""
    rows = np.arange(len(texts)) if among is None else among
    if len(rows) <= size:
        return rows
    lots = np.fromiter((shuffle_key(texts[row])[0] for row in rows), np.uint32, len(rows))
    return rows[np.sort(np.argsort(lots, kind="stable")[:size])]
