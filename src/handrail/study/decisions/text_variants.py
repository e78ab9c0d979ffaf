"""The other texts that one of today's reports may have had when it was decided on."""

import re
from collections.abc import Collection, Iterator
from itertools import combinations, pairwise, permutations

import numpy as np
import pandas as pd

from handrail.study.reports.corpus import Corpus

TextVariant = tuple[int, str, int | None]
"""A report, a text, and the number of the joined row that held it."""

_START = 24
_MOST_REORDERED, _MOST_COLUMNS = 3, 6
# Trying each way to shorten a text takes its length times its sentences.
_MOST_WORK = 3_000_000
_SENTENCE_END = re.compile(r"[.!?]['\"”’)]?\s+|[。！？；][”’）]?|\n+")


def _start(text: str) -> str:
    return "".join(text[: 4 * _START].split())[:_START].casefold()


def _opening_alike(texts: pd.Series, openings: Collection[str]) -> list[int]:
    starts = {start[:end] for start in map(_start, openings) for end in range(1, len(start) + 1)}
    cells = enumerate(texts.to_numpy())
    return [row for row, cell in cells if isinstance(cell, str) and _start(cell) in starts]


def of_fewer_columns(corpus: Corpus, openings: Collection[str]) -> Iterator[TextVariant]:
    """Reports, each with the texts that some of its columns give, if one may open in these ways."""
    columns = corpus.text_columns[:_MOST_COLUMNS]
    if len(columns) < 2:
        return
    rows = sorted({row for one in columns for row in _opening_alike(corpus.table[one], openings)})
    choose = permutations if len(columns) <= _MOST_REORDERED else combinations
    for row, cells in zip(rows, corpus.table[list(columns)].iloc[rows].to_numpy(), strict=True):
        filled = [cell for cell in cells if isinstance(cell, str)]
        for count in range(1, len(filled) + 1):
            yield from ((row, "\n\n".join(some), None) for some in choose(filled, count))


def joined_texts(corpus: Corpus, row: int) -> list[str]:
    """The different texts of the rows that were joined into a report, if there are several."""
    line = corpus.table.index[row]
    if line not in corpus.row_texts.index:
        return []
    texts = {" ".join(text.split()): text for text in corpus.row_texts.loc[[line]] if text.strip()}
    return list(texts.values()) if len(texts) > 1 else []


def of_joined_rows(corpus: Corpus, openings: Collection[str]) -> Iterator[TextVariant]:
    """Reports, each with the texts of a joined row, by all or some columns, and its number."""
    paragraphs = corpus.row_texts.str.split("\n\n").explode()
    lines = paragraphs.index[_opening_alike(paragraphs, openings)]
    for row in np.flatnonzero(corpus.table.index.isin(lines)).tolist():
        for number, text in enumerate(joined_texts(corpus, row)):
            cells = text.split("\n\n")
            for first, end in combinations(range(len(cells) + 1), 2):
                if first == 0 or end == len(cells) or end == first + 1:
                    yield row, "\n\n".join(cells[first:end]), number


def before_an_addition(text: str) -> Iterator[str]:
    """The text without its first or last sentences, or without one of the others."""
    cuts = [end.end() for end in _SENTENCE_END.finditer(text.rstrip())]
    most = max(2, _MOST_WORK // (6 * len(text) + 1))
    cuts = cuts if len(cuts) <= 2 * most else cuts[:most] + cuts[-most:]
    for cut in cuts:
        yield from (text[:cut], text[cut:])
    yield from (text[:start] + text[end:] for start, end in pairwise(cuts))
