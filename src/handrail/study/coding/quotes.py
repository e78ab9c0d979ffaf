"""The passages behind the codes, and fair samples of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handrail.study.coding.quote_file import Quote, QuoteRow
from handrail.study.variables import Reading, Variable


@dataclass(frozen=True)
class Example:
    report: str
    quotes: tuple[Quote, ...]


# The most characters kept on each side of the marked words.
SENTENCE_CONTEXT, CELL_CONTEXT = 220, 70
CUE_QUOTES, OTHER_QUOTES = 8, 3
EXAMPLES_PER_SCENARIO = 3
_SPANS_AT_ONCE = 20_000


def quote_rows(variables: Iterable[Variable], ids: pd.Series) -> Iterator[QuoteRow]:
    """Every quote of these variables."""
    for variable in variables:
        for reading in variable.readings:
            for first in range(0, len(spans := reading.matches.spans), _SPANS_AT_ONCE):
                yield from _rows(variable, reading, spans.iloc[first : first + _SPANS_AT_ONCE], ids)


def _rows(
    variable: Variable, reading: Reading, spans: pd.DataFrame, ids: pd.Series
) -> Iterator[QuoteRow]:
    context = SENTENCE_CONTEXT if reading.column is None else CELL_CONTEXT
    names, cells = (one.iloc[spans["report"]].tolist() for one in (ids, reading.cells))
    bounds: list[Iterable[int]] = [[0] * len(cells), map(len, cells)]
    if "sentence_start" in spans:
        bounds = [spans["sentence_start"], spans["sentence_end"]]
    marks = zip(names, cells, spans["start"], spans["end"], *bounds, strict=True)
    for name, cell, start, end, first, last in marks:
        before = cell[max(first, start - context) : start]
        after = cell[end : min(last, end + context)]
        before = f"…{before}" if start - context > first else before
        after = f"{after}…" if end + context < last else after
        passage, at = before + cell[start:end] + after, len(before)
        yield name, variable.name, reading.basis, reading.column, passage, at, at + end - start


class QuoteSampler:
    """Draws reports by a seeded hash of their ids, so the choice survives reordered rows."""

    def __init__(self, ids: pd.Series, seed: int) -> None:
        self._ids = ids
        names = ids.to_numpy(dtype=object)
        hashes = pd.util.hash_array(names, hash_key=f"{seed:016d}", categorize=False)
        self._order = np.argsort(hashes)

    def _draw(self, among: ArrayLike, count: int) -> list[int]:
        rows: list[int] = self._order[np.asarray(among, dtype=bool)[self._order]][:count].tolist()
        return rows

    def _quote(self, factor: Variable, report: int) -> Quote:
        """One quote stands for a factor in a report: from its text if there is one."""
        quotes = (
            Quote(*row)
            for reading in factor.readings
            if len(own := np.flatnonzero(reading.matches.spans["report"].to_numpy() == report))
            for row in _rows(factor, reading, reading.matches.spans.iloc[own], self._ids)
        )
        return next(quotes)

    def of_state(self, factor: Variable, state: str, among: pd.Index) -> tuple[Quote, ...]:
        """Quotes from every source, so that a large one does not hide the others."""
        quoted = (factor.values != state).to_numpy() | ~factor.values.index.isin(among)
        reports = []
        for reading in factor.readings:
            passed = reading.matches.hits
            count = CUE_QUOTES if reading.basis == "cue" else OTHER_QUOTES
            reports += self._draw(passed & ~quoted, count)
            quoted |= passed
        return tuple(self._quote(factor, report) for report in reports)

    def of_scenario(self, among: ArrayLike, factors: Sequence[Variable]) -> tuple[Example, ...]:
        return tuple(
            Example(self._ids.iloc[report], tuple(self._quote(one, report) for one in factors))
            for report in self._draw(among, EXAMPLES_PER_SCENARIO)
        )
