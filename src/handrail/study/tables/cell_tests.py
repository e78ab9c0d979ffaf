"""Apply a study's tests (`has`, `is`, `at_least` and the rest) to a column."""

from dataclasses import dataclass
from math import inf
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.formats.cells import parse_numbers
from handrail.model.errors import listed
from handrail.model.language import t
from handrail.study.names import folded
from handrail.study.settings.common import CellTest
from handrail.text.words import find_items, find_words

DecimalMark = Literal[".", ","] | None


@dataclass(frozen=True)
class Matches:
    passed: pd.Series
    """Per report: True, False, or NA where a blank cell leaves the answer open."""
    spans: pd.DataFrame
    """report (by position), start and end of what passed."""

    @property
    def hits(self) -> NDArray[np.bool_]:
        """As `passed`, with False where the answer is open."""
        return self.passed.to_numpy(dtype=bool, na_value=False)


def whole_cells(cells: pd.Series, passed: pd.Series) -> pd.DataFrame:
    """Spans that cover the cells that passed."""
    rows = np.flatnonzero(passed.fillna(False))
    return pd.DataFrame({"report": rows, "start": 0, "end": cells.iloc[rows].str.len().to_numpy()})


def passed_spans(passed: pd.Series, spans: pd.DataFrame) -> Matches:
    """The matches, with only the spans of the reports that passed."""
    kept = Matches(passed, spans).hits[spans["report"]]
    return Matches(passed, spans[kept].reset_index(drop=True))


def apply_test(test: CellTest, cells: pd.Series, decimal: DecimalMark) -> Matches:
    """A blank cell has no word and no item, but its value, for `is` and numbers, is unknown."""
    passed = pd.Series(True, index=cells.index, dtype="boolean")
    found = []
    for find, wanted in ((find_words, test.has), (find_items, test.has_item)):
        if wanted:
            found.append(find(cells, wanted))
            passed &= np.isin(np.arange(len(cells)), found[-1]["report"])
    if test.is_:
        values = {folded(value) for value in test.is_}
        equal = cells.isin([cell for cell in cells.dropna().unique() if folded(cell) in values])
        passed &= equal.astype("boolean").mask(cells.isna())
    if test.compares:
        passed &= within_range(test, parse_numbers(cells, decimal))
    if not found:
        return Matches(passed, whole_cells(cells, passed))
    return passed_spans(passed, pd.concat(found).astype(np.int32))


def within_range(test: CellTest, numbers: pd.Series) -> pd.Series:
    low = -inf if test.at_least is None else test.at_least
    return numbers.astype("Float64").between(low, inf if test.at_most is None else test.at_most)


def describe_test(subject: str, test: CellTest) -> str:
    """The test in words: column 'keywords' lists 'fall'."""
    clauses = [
        t(several if len(values) > 1 else one, values=listed(values, most=30))
        for one, several, values in (
            ("has {values}", "has one of {values}", test.has),
            ("lists {values}", "lists one of {values}", test.has_item),
            ("is {values}", "is one of {values}", test.is_),
        )
        if values
    ]
    if test.at_least is not None:
        clauses.append(t("is at least {bound:g}", bound=test.at_least))
    if test.at_most is not None:
        clauses.append(t("is at most {bound:g}", bound=test.at_most))
    return t("{subject} {test}", subject=subject, test=t(" and ").join(clauses))
