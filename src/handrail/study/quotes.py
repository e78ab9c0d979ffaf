"""The passages behind the codes, and fair samples of them."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handrail.study.results.factors import Quote
from handrail.study.results.scenarios import Example
from handrail.study.variables import Reading, Variable

# The most characters kept on each side of the marked words.
SENTENCE_CONTEXT, CELL_CONTEXT = 220, 70
CUE_QUOTES, OTHER_QUOTES = 8, 3
EXAMPLES_PER_SCENARIO = 3


def quote_table(variables: Iterable[Variable], ids: pd.Series) -> pd.DataFrame:
    """Every quote of these variables, with the fields of Quote."""
    names = ids.tolist()
    rows = [
        (names[report], variable.name, reading.basis, reading.column, *passage)
        for variable in variables
        for reading in variable.readings
        for report, passage in _passages(reading)
    ]
    return pd.DataFrame(rows, columns=[part.name for part in fields(Quote)], dtype=object)


def _passages(reading: Reading) -> Iterable[tuple[int, tuple[str, int, int]]]:
    spans = reading.matches.spans
    context = SENTENCE_CONTEXT if reading.column is None else CELL_CONTEXT
    cells = reading.cells.iloc[spans["report"]].tolist()
    for cell, span in zip(cells, spans.to_dict("records"), strict=True):
        start, end = span["start"], span["end"]
        first, last = span.get("sentence_start", 0), span.get("sentence_end", len(cell))
        before = cell[max(first, start - context) : start]
        after = cell[end : min(last, end + context)]
        before = f"…{before}" if start - context > first else before
        after = f"{after}…" if end + context < last else after
        passage = before + cell[start:end] + after
        yield span["report"], (passage, len(before), len(before) + end - start)


class QuoteSampler:
    """Draws reports by a seeded hash of their ids, so the choice survives reordered rows."""

    def __init__(self, quotes: pd.DataFrame, ids: pd.Series, seed: int) -> None:
        self._ids = ids
        self._lots = pd.util.hash_array(ids.to_numpy(dtype=object), hash_key=f"{seed:016d}")
        # One quote stands for a factor in a report: from its text if there is one.
        self._first = quotes.drop_duplicates(["factor", "report"]).set_index(
            ["factor", "report"], drop=False
        )

    def _draw(self, among: ArrayLike, count: int) -> list[str]:
        rows = np.flatnonzero(among)
        return self._ids.iloc[rows[np.argsort(self._lots[rows])[:count]]].tolist()

    def _quotes(self, pairs: list[tuple[str, str]]) -> tuple[Quote, ...]:
        return tuple(Quote(*row) for row in self._first.loc[pairs].to_numpy().tolist())

    def of_state(self, factor: Variable, state: str, among: pd.Index) -> tuple[Quote, ...]:
        """Quotes from every source, so that a large one does not hide the others."""
        quoted = (factor.values != state) | ~factor.values.index.isin(among)
        reports = []
        for reading in factor.readings:
            passed = reading.matches.passed.fillna(False)
            count = CUE_QUOTES if reading.basis == "cue" else OTHER_QUOTES
            reports += self._draw(passed & ~quoted, count)
            quoted |= passed
        return self._quotes([(factor.name, report) for report in reports])

    def of_scenario(self, among: ArrayLike, factors: Sequence[str]) -> tuple[Example, ...]:
        return tuple(
            Example(report, self._quotes([(factor, report) for factor in factors]))
            for report in self._draw(among, EXAMPLES_PER_SCENARIO)
        )
