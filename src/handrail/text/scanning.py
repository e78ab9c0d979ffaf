"""Searching many texts in parallel, in chunks that can go to other cores or machines."""

from collections.abc import Callable, Iterator, Sequence

import pandas as pd

from handrail.model.progress import StepCounter
from handrail.parallel.pools import parallel_map_python
from handrail.text.tokens import slices_of

Finder = Callable[[list[str]], pd.DataFrame]
"""From texts to rows in order of `report`, a text's position. No row depends on another text."""

CHUNK_TEXTS, _CHUNK_CHARACTERS = 4_000, 2_000_000


def scan(find: Finder, texts: Sequence[str], progress: StepCounter | None = None) -> pd.DataFrame:
    """The same as `find(texts)`. `progress` gets the texts done and their total."""
    found = []
    for chunk, rows in scan_chunks(find, texts):
        found.append(rows.assign(report=rows["report"] + chunk.start))
        if progress:
            progress(chunk.stop, len(texts))
    return pd.concat(found, ignore_index=True) if found else find([])


def scan_chunks(find: Finder, texts: Sequence[str]) -> Iterator[tuple[slice, pd.DataFrame]]:
    """Each chunk with its rows, whose reports count from the chunk's start."""
    chunks = list(slices_of(texts, _CHUNK_CHARACTERS, CHUNK_TEXTS))
    found = parallel_map_python(find, (list(texts[chunk]) for chunk in chunks), len(chunks))
    return zip(chunks, found, strict=True)
