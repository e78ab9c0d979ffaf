"""The columns of a new file, read into the states that the study has."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.formats.cells import parse_numbers
from handrail.model.errors import listed
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.study.coding.factors import (
    BLANK_STRATUM,
    NOT_STATED,
    stated_numbers,
    with_column_factors,
)
from handrail.study.corpus import Corpus
from handrail.study.names import folded
from handrail.study.scoring.records import column_in
from handrail.study.settings import Study, with_settings
from handrail.study.settings.common import CellTest
from handrail.study.settings.factors import FactorSource
from handrail.study.settings.reports import YEAR
from handrail.study.tables.cell_tests import Matches, apply_test, describe_test, whole_cells
from handrail.study.tables.columns import binned_by_cuts, spelt_out, yes_or_no
from handrail.study.variables import Reading, Variable, found_by_any


class ColumnReader:
    """Reads the new file's columns, and notes what it lacks and what the study never saw."""

    def __init__(self, study: Study, corpus: Corpus, notes: list[str]) -> None:
        self.study, self.corpus, self.notes = study, corpus, notes
        self.decimal = study.content.reports.decimal
        self.lacking: dict[str, list[str]] = {}

    def cells(self, name: str, column: str) -> pd.Series:
        if column_in(self.corpus.table, column):
            return self.corpus.column(column)
        self.lacking.setdefault(column, []).append(name)
        return pd.Series(None, self.corpus.table.index, dtype="str", name=column)

    def unseen(self, name: str, cells: pd.Series) -> None:
        if len(cells):
            self.notes.append(
                t(
                    "The study has no {name} of {unique}. It counts as unknown in {reports}, so "
                    "estimates average over the study's values.",
                    name=repr(name),
                    unique=listed(cells.unique(), most=5),
                    reports=counted(len(cells), "report"),
                )
            )

    def spelt_out(self, name: str, cells: pd.Series, source: FactorSource) -> pd.Series:
        if not source.values:
            return cells
        spelt, unlisted = spelt_out(cells, source.values)
        self.unseen(name, unlisted)
        return spelt

    def looked_up(self, name: str, cells: pd.Series, known: Mapping[str, str]) -> pd.Series:
        values = cells.map({cell: known.get(folded(cell)) for cell in cells.dropna().unique()})
        self.unseen(name, cells[values.isna()].dropna())
        return values

    def reading(self, name: str, column: str, test: CellTest, inverted: bool = False) -> Reading:
        cells = self.cells(name, column)
        if isinstance(test, FactorSource):
            cells = self.spelt_out(name, cells, test)
        if test.tests_anything and column not in self.lacking:
            matches = apply_test(test, cells, self.decimal)
        else:
            passed = cells.map(yes_or_no, na_action="ignore").astype("boolean")
            self.unseen(name, cells[passed.isna()].dropna())
            passed = ~passed if inverted else passed
            matches = Matches(passed, whole_cells(cells, passed))
        return Reading("column", str(cells.name), "", cells, matches)

    def factor(
        self, past: Variable, sources: Sequence[FactorSource], coded: Variable | None
    ) -> Variable:
        sources = [source for source in sources if source.column or source.quantity]
        if past.graded:
            return self.graded(past, sources[0])
        if quantities := tuple(source for source in sources if source.quantity):
            study = with_settings(self.study, factors={past.name: quantities})
            so_far = {past.name: coded} if coded else {}
            coded = with_column_factors(study, self.corpus, so_far)[past.name]
        readings = (
            *(coded.readings if coded else ()),
            *(
                self.reading(past.name, one.column, one, past.inverted)
                for one in sources
                if one.column
            ),
        )
        values = found_by_any(readings, past.states)
        if any(source.column in self.lacking for source in sources):
            values = values.where(values == past.states[0])
        return replace(
            past,
            values=values,
            readings=readings,
            ruled_out=coded.ruled_out if coded else False,
        )

    def graded(self, past: Variable, source: FactorSource) -> Variable:
        if kind := source.quantity:
            cells = self.corpus.texts
            numbers, spans, _ = stated_numbers(self.corpus, source)
            values = self.binned(past, source, numbers).mask(numbers.isna(), NOT_STATED)
        else:
            cells = self.spelt_out(past.name, self.cells(past.name, source.column or ""), source)
            if source.bins:
                values = self.binned(past, source, parse_numbers(cells, self.decimal))
            else:
                values = self.states(past, cells)
            spans = whole_cells(cells, values.notna())
        basis = "quantity" if kind else "column"
        reading = Reading(basis, source.column, "", cells, Matches(values.notna(), spans))
        return replace(past, values=values, readings=(reading,), ruled_out=False)

    def binned(self, past: Variable, source: FactorSource, numbers: pd.Series) -> pd.Series:
        if source.edges:
            outside = numbers.notna() & ~numbers.between(source.edges[0], source.edges[-1])
            self.unseen(past.name, numbers[outside])
            numbers = numbers.mask(outside)
        # Each bin but the first is named from its lower boundary.
        cuts = [float(state.split()[0]) for state in past.states[1:] if state != NOT_STATED]
        codes = binned_by_cuts(numbers, cuts or [np.inf]).cat.codes.to_numpy()
        return pd.Series(pd.Categorical.from_codes(codes, pd.Index(past.states)), numbers.index)

    def states(self, past: Variable, cells: pd.Series) -> pd.Series:
        known = {folded(state): state for state in past.states}
        return self.looked_up(past.name, cells, known).astype(past.values.dtype)

    def adjuster(self, past: Variable) -> pd.Series:
        years = self.corpus.years
        if past.name == YEAR and self.study.content.adjust_for is None and years is not None:
            cells = years
        else:
            cells = self.cells(past.name, past.name)
        return self.states(
            past, cells if past.name in self.lacking else cells.fillna(BLANK_STRATUM)
        )

    def outside_filter(self) -> list[bool]:
        outside = np.zeros(len(self.corpus.ids), dtype=bool)
        for name, test in self.study.content.reports.where.items():
            condition = describe_test(t("column {name}", name=repr(name)), test)
            kept = t("The study covers only reports where {condition}.", condition=condition)
            if not column_in(self.corpus.table, name):
                self.notes.append(
                    t(
                        "{kept} The file has no such column, so all were scored: the numbers hold "
                        "only for those of the study's kind.",
                        kept=kept,
                    )
                )
                continue
            passed = apply_test(test, self.corpus.column(name), self.decimal).hits
            if (failed := ~passed).any():
                self.notes.append(
                    t(
                        "{kept} Outside it: {reports}, coded and marked, but given no estimate.",
                        kept=kept,
                        reports=counted(int(failed.sum()), "report"),
                    )
                )
            outside |= failed
        return list(map(bool, outside))
