"""What earlier runs found in each text, so that a run searches only the texts that are new."""

import json
from dataclasses import fields
from functools import cached_property, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from handrail.model.arrays import Ints
from handrail.model.progress import StepCounter
from handrail.study.storage.disk_cache import DiskCache
from handrail.text.scanning import Finder, scan, scan_chunks
from handrail.text.tokens import Keys, checked_texts

Chunk = tuple[Keys, pd.DataFrame]
"""The digests of some texts, and their rows, in which `report` is a position among the digests."""


class TextCache:
    """A text is known by its content, so rows may be added, removed and reordered."""

    def __init__(self, texts: pd.Series, folder: Path | None) -> None:
        self._texts, self.folder = texts, folder

    def scan(self, name: str, find: Finder, progress: StepCounter | None = None) -> pd.DataFrame:
        """The same as `find(texts)`. What another finder left under this name is dropped."""
        if self.folder is None or self._texts.empty:
            return scan(find, checked_texts(self._texts), progress)
        disk = DiskCache(self.folder / name, json.dumps(find, default=_content))
        distinct, firsts, distinct_of = np.unique(
            self._digests, return_index=True, return_inverse=True
        )
        found, known = [find([])], np.zeros(len(distinct), np.bool_)

        def take(chunk: Chunk) -> bool:
            digests, rows = chunk
            places = distinct.searchsorted(digests).clip(max=len(distinct) - 1)
            wanted = (distinct[places] == digests) & ~known[places]
            known[places[wanted]] = True
            rows = rows[wanted[rows["report"]]]
            found.append(rows.assign(report=places[rows["report"]]))
            return bool(wanted.any())

        for file in disk.names():
            if (chunk := disk.load(file)) is None or not take(chunk):
                disk.discard(file)
        new = np.sort(firsts[~known])
        for part, rows in scan_chunks(find, checked_texts(self._texts.iloc[new])):
            chunk = self._digests[new[part]], rows
            disk.store(blake2b(chunk[0].tobytes(), digest_size=8).hexdigest(), chunk)
            take(chunk)
            if progress:
                progress(part.stop, len(new))
        rows = pd.concat(found, ignore_index=True)
        found.clear()
        return _for_each_copy(rows, distinct_of)

    @cached_property
    def _digests(self) -> Keys:
        encoded = (text.encode(errors="surrogatepass") for text in self._texts.to_numpy())
        digests = (int.from_bytes(blake2b(text, digest_size=8).digest()) for text in encoded)
        return np.fromiter(digests, np.uint64, len(self._texts))


def _content(part: Any) -> object:
    """A part of a finder as JSON. Unlike its pickle, this is the same wherever parts are equal."""
    if isinstance(part, partial):
        return part.func.__module__, part.func.__qualname__, part.args, part.keywords
    if isinstance(part, np.ndarray):
        return part.dtype.str, part.shape, blake2b(part.tobytes()).hexdigest()
    return {field.name: getattr(part, field.name) for field in fields(part)}


def _for_each_copy(rows: pd.DataFrame, distinct_of: Ints) -> pd.DataFrame:
    """From rows by distinct text to rows by report."""
    owners = rows["report"].to_numpy()
    counts = np.bincount(owners, minlength=len(distinct_of))
    starts, sizes = (np.cumsum(counts) - counts)[distinct_of], counts[distinct_of]
    taken = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
    rows = rows.take(np.argsort(owners, kind="stable")[taken]).reset_index(drop=True)
    return rows.assign(report=np.repeat(np.arange(len(sizes)), sizes))
