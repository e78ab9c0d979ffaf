"""The passages behind the codes, and fair samples of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handrail.model.arrays import Ints
from handrail.study.coding.attribution import Attribution, Spans
from handrail.study.coding.quote_file import RULED_OUT, Quote, QuoteFile, QuoteRow
from handrail.study.coding.text_factors import text_reading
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


def quote_file(
    variables: Sequence[Variable], ids: pd.Series, attribution: Attribution
) -> QuoteFile:
    """Every quote of these variables, and apart from them those that rule one out."""
    denials = (
        row
        for variable in variables
        if (denial := _denial(variable))
        for row in _rows(variable, denial, attribution.of_denials(denial.matches.spans), ids)
    )
    return QuoteFile(quote_rows(variables, ids, attribution), QuoteFile(denials))


def quote_rows(
    variables: Iterable[Variable], ids: pd.Series, attribution: Attribution
) -> Iterator[QuoteRow]:
    """Every quote that shows one of these variables."""
    for variable in variables:
        for reading in variable.readings:
            yield from _rows(variable, reading, attribution.of_reading(reading), ids)


def _denial(variable: Variable) -> Reading | None:
    """The words that rule it out, but for reports in which a column or a person found it."""
    cues = next((one for one in variable.readings if one.basis == "cue"), None)
    if variable.denials is None or cues is None:
        return None
    spans = variable.denials[~variable.found.to_numpy()[variable.denials["report"]]]
    return text_reading(RULED_OUT, "", cues.cells, spans)


def _rows(variable: Variable, reading: Reading, spans: Spans, ids: pd.Series) -> Iterator[QuoteRow]:
    """`spans` are some of the reading's, with their section, level and actor."""
    for first in range(0, len(spans["report"]), _SPANS_AT_ONCE):
        some = {name: own[first : first + _SPANS_AT_ONCE].tolist() for name, own in spans.items()}
        yield from _some_rows(variable, reading, some, ids)


def _some_rows(
    variable: Variable, reading: Reading, spans: dict[str, list[Any]], ids: pd.Series
) -> Iterator[QuoteRow]:
    context = SENTENCE_CONTEXT if reading.column is None else CELL_CONTEXT
    names, cells = (one.iloc[spans["report"]].tolist() for one in (ids, reading.cells))
    bounds: list[Iterable[int]] = [[0] * len(cells), map(len, cells)]
    if "sentence_start" in spans:
        bounds = [spans["sentence_start"], spans["sentence_end"]]
    places = zip(spans["section"], spans["level"], spans["actor"], strict=True)
    marks = zip(names, cells, spans["start"], spans["end"], places, *bounds, strict=True)
    for name, cell, start, end, place, first, last in marks:
        before = cell[max(first, start - context) : start]
        after = cell[end : min(last, end + context)]
        before = f"…{before}" if start - context > first else before
        after = f"{after}…" if end + context < last else after
        passage, at = before + cell[start:end] + after, len(before)
        source = name, variable.name, reading.basis, reading.column
        section, level, actor = place
        yield *source, passage, at, at + end - start, section, level, actor


class QuoteSampler:
    """Draws reports by a seeded hash of their ids, so the choice survives reordered rows."""

    def __init__(self, ids: pd.Series, seed: int, attribution: Attribution) -> None:
        self._ids, self._attribution = ids, attribution
        names = ids.to_numpy(dtype=object)
        hashes = pd.util.hash_array(names, hash_key=f"{seed:016d}", categorize=False)
        self._hashes, self._order = hashes, np.argsort(hashes)

    def first_of(self, reports: Ints) -> int:
        """The place, among these reports, of the one that is drawn first."""
        return int(self._hashes[reports].argmin())

    @property
    def ranks(self) -> np.ndarray:
        """Each report's place in the order of drawing."""
        return np.argsort(self._order)

    def _draw(self, among: ArrayLike, count: int) -> list[int]:
        rows: list[int] = self._order[np.asarray(among, dtype=bool)[self._order]][:count].tolist()
        return rows

    def _quote(self, factor: Variable, report: int) -> Quote:
        """One quote stands for a factor in a report: from its text if there is one."""
        quotes = (
            self.at(factor, reading, own[0])
            for reading in factor.readings
            if len(own := np.flatnonzero(reading.matches.spans["report"].to_numpy() == report))
        )
        return next(quotes)

    def at(self, factor: Variable, reading: Reading, span: int) -> Quote:
        """The quote of one span of a reading of the factor."""
        spans = self._attribution.of_reading(reading, [span])
        return Quote(*next(_rows(factor, reading, spans, self._ids)))

    def of_denials(self, factor: Variable, among: pd.Index) -> tuple[Quote, ...]:
        """Quotes that rule the factor out."""
        if (denial := _denial(factor)) is None:
            return ()
        reports = self._draw(denial.matches.hits & factor.values.index.isin(among), OTHER_QUOTES)
        spans = denial.matches.spans
        spans = spans[spans["report"].isin(reports)].drop_duplicates("report")
        rows = _rows(factor, denial, self._attribution.of_denials(spans), self._ids)
        return tuple(Quote(*row) for row in rows)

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
