"""The columns of a new file, read into the states that the study has."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.model.errors import listed
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.study.coding.factors import BLANK_STRATUM, joined, outcome_reading
from handrail.study.coding.rules import Rule, in_states, read_by
from handrail.study.new_reports.records import column_in
from handrail.study.reports.corpus import Corpus
from handrail.study.settings import Study
from handrail.study.settings.factors import Outcome
from handrail.study.settings.reports import YEAR
from handrail.study.tables.cell_tests import apply_test, describe_test
from handrail.study.variables import Variable, found_by_any


class ColumnReader:
    """Reads the new file's columns, and notes what it lacks and what the study never saw."""

    def __init__(self, study: Study, corpus: Corpus, notes: list[str]) -> None:
        self.study, self.corpus, self.notes = study, corpus, notes
        self.decimal = study.content.reports.decimal
        self.lacking: dict[str, list[str]] = {}

    def _holding(self, name: str, column: str | None) -> Corpus:
        """The new reports, with the column blank if the file lacks it."""
        table = self.corpus.table
        if column is None or column_in(table, column):
            return self.corpus
        self.lacking.setdefault(column, []).append(name)
        blank = pd.Series(None, table.index, dtype="str", name=column)
        return replace(self.corpus, table=blank.to_frame())

    def _applicable(self, name: str, rule: Rule) -> tuple[Rule, Corpus]:
        """A column that the file lacks says nothing, even where a blank cell means no."""
        corpus = self._holding(name, rule.source.column)
        if corpus is not self.corpus and rule.source.blank:
            rule = replace(rule, source=rule.source.model_copy(update={"blank": "unknown"}))
        return rule, corpus

    def _unseen(self, name: str, cells: Collection[object]) -> None:
        if len(cells):
            self.notes.append(
                t(
                    "The study has no {name} of {unique}. It counts as unknown in {reports}, so "
                    "estimates average over the study's values.",
                    name=repr(name),
                    unique=listed(dict.fromkeys(cells), most=5),
                    reports=counted(len(cells), "report"),
                )
            )

    def factor(self, name: str, rules: Sequence[Rule], coded: Variable | None) -> Variable:
        reads = [read_by(*self._applicable(name, rule)) for rule in rules]
        for read in reads:
            self._unseen(name, read.strays)
        factor = joined(name, reads, coded)
        # The missing column might have shown the factor.
        if any(rule.source.column in self.lacking for rule in rules):
            return replace(factor, values=factor.values.where(factor.found))
        return factor

    def outcome(self, past: Variable, outcome: Outcome, rule: Rule) -> pd.Series:
        reading = outcome_reading(outcome, *self._applicable(past.name, rule))
        cells, values = reading.cells, found_by_any([reading], past.states)
        self._unseen(past.name, cells[values.isna()].dropna())
        return values

    def adjuster(self, past: Variable) -> pd.Series:
        years = self.corpus.years
        if past.name == YEAR and self.study.content.adjust_for is None and years is not None:
            cells = years
        else:
            cells = self._holding(past.name, past.name).column(past.name)
        if past.name not in self.lacking:
            cells = cells.fillna(BLANK_STRATUM)
        values = in_states(cells, past.states)
        self._unseen(past.name, cells[values.isna()].dropna())
        return values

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
