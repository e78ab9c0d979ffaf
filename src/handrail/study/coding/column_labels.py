"""A column that classes the reports already: it gives codes, and the coder learns from it."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from handrail.formats.tables import find_column
from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg, t
from handrail.study.former_names import with_former_names
from handrail.study.names import find_name, folded, require_name
from handrail.study.reports.corpus import Corpus, column_in
from handrail.study.settings import Study
from handrail.study.settings.reports import ColumnLabels
from handrail.study.tables.cell_tests import Matches, whole_cells
from handrail.study.tables.columns import looks_blank
from handrail.study.tables.lists import ROW_JOINT
from handrail.study.variables import Reading, Variable, found_by_any


@dataclass(frozen=True, eq=False)
class LabelRule:
    """A filled cell is a yes to the factor that it names, and a no to the column's others."""

    column: str
    meanings: Mapping[str, str | None]
    """The factor of each folded value that has one, and None for one that is listed as `none`."""
    factors: tuple[str, ...]
    unmatched: Mapping[str, int]
    """The study's values that name no factor and are not listed, with their counts."""

    def labels(self, corpus: Corpus) -> pd.DataFrame:
        """A column for each factor: 1, 0, or NaN where the cell is blank or the column missing."""
        index = corpus.texts.index
        if not column_in(corpus.table, self.column):
            return pd.DataFrame(np.nan, index, list(self.factors))
        values = _values(corpus.column(self.column), self.meanings)
        named = values.map(folded).map(self.meanings.get)
        says = pd.DataFrame({name: named == name for name in self.factors})
        return says.groupby(level=0).any().astype(float).reindex(index)

    def applied(self, corpus: Corpus, factors: Mapping[str, Variable]) -> dict[str, Variable]:
        """Its factors: as the column says where it is filled, and as the texts do elsewhere."""
        if not column_in(corpus.table, self.column):
            return {}
        cells, changed = corpus.column(self.column), {}
        description = t("column “{column}”", column=self.column)
        for name, labels in self.labels(corpus).items():
            factor, passed = factors[str(name)], (labels == 1).astype("boolean")
            matches = Matches(passed, whole_cells(cells, passed))
            # The text's words stay where the column agrees with them.
            readings = (
                Reading("column", self.column, description, cells, matches),
                *(one.without(np.flatnonzero(labels == 0)) for one in factor.readings),
            )
            values = found_by_any(readings, factor.states)
            changed[factor.name] = replace(factor, values=values, readings=readings)
        return changed


def _values(cells: pd.Series, known: Container[str]) -> pd.Series:
    """The filled cells. A report that was joined from several rows has the value of each."""
    values = cells.dropna().str.split(ROW_JOINT, regex=False).explode().astype(str).str.strip()
    return values[
        ~values.isin(
            [one for one in values.unique() if looks_blank(one) and folded(one) not in known]
        )
    ]


def label_rules(study: Study, corpus: Corpus, book: Codebook | None) -> list[LabelRule]:
    rules: list[LabelRule] = []
    for position, settings in enumerate(study.content.coding.labels):
        with study.source.at("coding", "labels", position):
            if book is None:
                raise HandrailError(
                    "`labels` name factors of a codebook, and the study has none.",
                    "Add a `codebook`, or put the column under `factors`.",
                )
            rules.append(_rule(study, settings, corpus, book))
            _check_one_source(study, book, rules)
    return rules


def _rule(study: Study, settings: ColumnLabels, corpus: Corpus, book: Codebook) -> LabelRule:
    column = find_column(corpus.table, settings.column)
    if column in corpus.text_columns:
        raise HandrailError(
            msg(
                "Column {column!r} is coded as text too, so the coder would read its own labels.",
                column=column,
            ),
            "Name the other columns under `reports: text`.",
        )
    names = [factor.name for factor in book.factors]
    other_names = with_former_names(book.other_names, study, book)
    given = {
        folded(value): None if folded(name) == "none" else require_name(name, names, other_names)
        for value, name in settings.values.items()
    }
    counts = _values(corpus.column(column), given).value_counts()
    meant = {folded(str(one)): find_name(str(one), names, other_names) for one in counts.index}
    meanings = {value: name for value, name in meant.items() if name} | given
    # A factor that no cell names would be taught to the coder as one that never occurs.
    seen = {meanings.get(value) for value in meant}
    if not seen - {None}:
        raise HandrailError(
            msg(
                "No value of column {column!r} names a factor. It holds {index}.",
                column=column,
                index=listed(counts.index, most=8) or "nothing",
            ),
            "Give each value's factor under `values`.",
        )
    unmatched = {
        str(value): int(count)
        for value, count in counts.items()
        if folded(str(value)) not in meanings
    }
    return LabelRule(column, meanings, tuple(name for name in names if name in seen), unmatched)


def _check_one_source(study: Study, book: Codebook, rules: Sequence[LabelRule]) -> None:
    *earlier, rule = rules
    taken = column_factors(study, book).union(*(one.factors for one in earlier))
    if twice := [name for name in rule.factors if name in taken]:
        raise HandrailError(
            msg(
                "{twice!r} is named by column {column!r}, and has another column too.",
                twice=twice[0],
                column=rule.column,
            ),
            "Keep one of them, under `labels` or under `factors`.",
        )


def column_factors(study: Study, book: Codebook) -> set[str]:
    """The book's factors to which the study adds a column or a quantity, under `factors`."""
    names = [factor.name for factor in book.factors]
    return {
        name
        for key, sources in study.content.factors.items()
        if any(one.column or one.quantity for one in sources)
        and (name := find_name(key, names, book.other_names))
    }
