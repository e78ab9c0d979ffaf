"""Apply a study's tests (`has`, `is`, `at_least` and the rest) to a column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg, t
from handrail.study.settings.common import CellTest
from handrail.study.tables.columns import MAX_STATES, DecimalMark, as_code, numbers_in
from handrail.study.tables.deaths import denies, mentions
from handrail.study.tables.guessing import PROSE_WORDS, mean_words
from handrail.study.tables.lists import in_any_item
from handrail.text.words import find_items, find_words


@dataclass(frozen=True)
class Matches:
    passed: pd.Series
    """Per report: True, False, or NA where a blank cell makes the answer unknown."""
    spans: pd.DataFrame
    """report (by position), start and end of what passed."""

    @property
    def hits(self) -> NDArray[np.bool_]:
        """As `passed`, with False where the answer is unknown."""
        return self.passed.to_numpy(dtype=bool, na_value=False)


def whole_cells(cells: pd.Series, passed: pd.Series) -> pd.DataFrame:
    """Spans that cover the cells that passed."""
    rows = np.flatnonzero(passed.fillna(False))
    return pd.DataFrame({"report": rows, "start": 0, "end": cells.iloc[rows].str.len().to_numpy()})


def passed_spans(passed: pd.Series, spans: pd.DataFrame) -> Matches:
    """The matches, with only the spans of the reports that passed."""
    kept = Matches(passed, spans).hits[spans["report"]]
    return Matches(passed, spans[kept].reset_index(drop=True))


def apply_test(
    test: CellTest, cells: pd.Series, decimal: DecimalMark, separator: str | None = None
) -> Matches:
    """A blank cell has no word and no item, but its value, for `is` and numbers, is unknown.

    With a `separator`, cells are lists, and `is` and numbers may hold for any item.
    """
    passed = pd.Series(True, index=cells.index, dtype="boolean")
    found = []
    for find, wanted in ((_find_affirmed, test.has), (find_items, test.has_item)):
        if wanted:
            found.append(find(cells, wanted))
            passed &= np.isin(np.arange(len(cells)), found[-1]["report"])
    if test.is_:
        passed &= in_any_item(cells, partial(_is_one_of, test.is_), separator)
    if test.compares:
        passed &= in_any_item(
            cells, lambda values: within_range(test, numbers_in(values, decimal)), separator
        )
    if not found:
        return Matches(passed, whole_cells(cells, passed))
    return passed_spans(passed, pd.concat(found).astype(np.int32))


def _is_one_of(values: Sequence[str], cells: pd.Series) -> pd.Series:
    codes = set(map(as_code, values))
    equal = cells.isin([cell for cell in cells.dropna().unique() if as_code(cell) in codes])
    return equal.astype("boolean").mask(cells.isna())


def _find_affirmed(cells: pd.Series, words: Sequence[str]) -> pd.DataFrame:
    """The spans of the words, without those of a negated death or injury.

    In a column of categories a negated match is an error, since `is` tests those reliably.
    """
    spans = find_words(cells, words)
    if not any(not one.denied for word in words for one in mentions(word)):
        return spans
    texts = cells.to_numpy()[spans["report"]]
    denied = np.fromiter(
        map(lru_cache(2**16)(denies), texts, spans["start"], spans["end"]), bool, len(spans)
    )
    wrong = spans["report"][denied & ~spans["report"].isin(spans["report"][~denied])]
    if len(wrong) and cells.nunique() <= MAX_STATES and mean_words(cells) < PROSE_WORDS:
        right = cells.iloc[spans["report"][~denied]].unique()
        raise HandrailError(
            msg(
                "`has` would also match {cells} in column {name!r}, which says the opposite.",
                cells=listed(cells.iloc[wrong].unique()),
                name=cells.name,
            ),
            msg(
                "Name the whole values with `is` instead: {values}.",
                values=listed(right, most=MAX_STATES),
            )
            if len(right)
            else "Name the whole values with `is` instead.",
        )
    return spans[~denied]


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
