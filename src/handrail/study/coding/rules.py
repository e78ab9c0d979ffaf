"""The rule that turns one source, a column or a number that the texts state, into values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import pandas as pd

from handrail.model.errors import located
from handrail.study.reports.corpus import Corpus
from handrail.study.settings.factors import FactorSource
from handrail.study.tables import cell_tests, columns
from handrail.study.tables.blanks import unfilled
from handrail.study.tables.cell_tests import Matches, whole_cells
from handrail.study.tables.lists import items_of
from handrail.study.variables import NOT_STATED, Reading
from handrail.text.quantities import QUANTITIES, find_quantity


@dataclass(frozen=True, eq=False)
class SourceData:
    """What a source holds in a corpus. It is parsed once, for both fitting and encoding."""

    corpus: Corpus
    source: FactorSource
    decimal: columns.DecimalMark
    missing: bool = False
    """Whether the corpus lacks the column, which then reads as all blank."""

    @cached_property
    def raw(self) -> pd.Series:
        if self.missing:
            return pd.Series(None, self.corpus.table.index, dtype="str", name=self.source.column)
        return self.corpus.column(self.source.column or "")

    @cached_property
    def decoded(self) -> tuple[pd.Series, pd.Series]:
        """The cells with their codes in words, and the cells whose code `values` does not list."""
        values = self.source.values
        return columns.spelt_out(self.raw, values) if values else (self.raw, self.raw.iloc[:0])

    @property
    def unit(self) -> str:
        return self.source.unit or next(iter(QUANTITIES[self.source.quantity or ""]))

    @cached_property
    def spans(self) -> pd.DataFrame:
        """Where the texts state the quantity."""
        kind = self.source.quantity or ""
        return self.corpus.cache.scan(kind, partial(find_quantity, kind=kind))

    @cached_property
    def numbers(self) -> pd.Series:
        if kind := self.source.quantity:
            stated = self.spans.set_index("report")["value"] / QUANTITIES[kind][self.unit]
            lines = self.corpus.texts.index
            return stated.round(9).reindex(range(len(lines))).set_axis(lines).rename(kind)
        with located(self.corpus.file):
            return columns.numbers_in(self.decoded[0], self.decimal)


class EncodedSource(NamedTuple):
    reading: Reading
    states: pd.Series | None
    """None where the source says only yes or no."""
    unseen: Sequence[object]
    """The values that the rule has no state for and leaves unknown, one for each such report."""


@dataclass(frozen=True)
class Rule:
    """A source with all that was fitted for it: the meaning of codes and blanks, bins, states."""

    source: FactorSource
    """With `values` and `blank` filled in, and with `cuts` in place of a number of bins."""
    description: str
    decimal: columns.DecimalMark
    states: tuple[str, ...] = ()
    """Those of a column of categories."""
    inverted: bool = False
    """Whether it is a no that counts as found."""
    gaps_unknown: bool = False
    """Whether a cell such as N/A is unknown, though it fails the test."""
    separator: str | None = None
    """Where cells are lists, the pattern that separates their items."""
    cross_is_no: bool = False
    """Whether × means no. It is fitted, since a new file may have no ticks to tell it from."""

    def transform(self, data: SourceData) -> EncodedSource:
        return self._quantity(data) if self.source.quantity else self._column(data)

    def _column(self, data: SourceData) -> EncodedSource:
        (cells, unlisted), states = data.decoded, None
        if self.source.bins:
            states = self._binned(data.numbers)
        elif self.states:
            states = in_states(cells, self.states)
        if states is None:
            with located(data.corpus.file):
                matches = self.answers(data)
            unknown = matches.passed.isna()
        else:
            unknown = states.isna()
            matches = Matches((~unknown).astype("boolean"), whole_cells(cells, ~unknown))
        reading = Reading("column", str(cells.name), self.description, cells, matches)
        return EncodedSource(reading, states, [*unlisted, *cells[unknown].dropna()])

    def answers(self, data: SourceData) -> Matches:
        """What the test finds or, without one, the cells that say yes. Other words are unknown."""
        source, (cells, _) = self.source, data.decoded
        if source.tests_anything:
            matches = cell_tests.apply_test(source, cells, self.decimal, self.separator)
            said = matches.passed
            if self.gaps_unknown:
                distinct = cells.dropna().unique()
                gaps = [x for x in distinct if any(map(columns.looks_blank, items_of(x)))]
                said = said.mask(cells.isin(gaps) & ~matches.hits)
        else:
            said = columns.yes_no_answers(cells, self.cross_is_no)
        if source.blank:
            said = said.mask(data.raw.isna())
        # A missing column says nothing, even where a blank cell means no.
        if source.blank == "no" and not data.missing:
            said = said.mask(unfilled(data.raw), False)
        if source.tests_anything:
            return replace(matches, passed=said)
        passed = ~said if self.inverted else said
        return Matches(passed, whole_cells(cells, passed & cells.notna()))

    def _quantity(self, data: SourceData) -> EncodedSource:
        """A text that states no number gets a state of its own, and nothing is imputed."""
        numbers, unit, states, unseen = data.numbers, data.unit, None, []
        if self.source.bins:
            passed = numbers.notna()
            bins = self._binned(numbers).cat.rename_categories(lambda label: f"{label} ({unit})")
            states = pd.Series(bins.cat.add_categories(NOT_STATED)).where(passed, NOT_STATED)
            unseen = [f"{number:g} {unit}" for number in numbers[states.isna()]]
        else:
            passed = cell_tests.within_range(self.source, numbers).fillna(False)
        matches = cell_tests.passed_spans(passed.astype("boolean"), data.spans)
        reading = Reading("quantity", None, self.description, data.corpus.texts, matches)
        return EncodedSource(reading, states, unseen)

    def _binned(self, numbers: pd.Series) -> pd.Series:
        if self.source.edges:
            return columns.binned_by_edges(numbers, self.source.edges)
        return columns.binned_by_cuts(numbers, self.source.cuts)


def in_states(cells: pd.Series, states: Sequence[str]) -> pd.Series:
    """Each cell as the state that it spells, in any case or spacing, or else blank."""
    known = {columns.as_code(state): state for state in states}
    meant = cells.map({cell: known.get(columns.as_code(cell)) for cell in cells.dropna().unique()})
    return meant.astype(pd.CategoricalDtype(list(states)))
