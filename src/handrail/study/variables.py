"""The variables of a study (factors, outcome, adjusting columns) and the words behind them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

import numpy as np
import pandas as pd

from handrail.formats.cells import parse_numbers
from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError, listed, located, suggest
from handrail.study.cell_tests import Matches, apply_test, describe_test, folded, whole_cells
from handrail.study.columns import as_categories, as_yes_no, binned_by_cuts, binned_by_edges
from handrail.study.corpus import Corpus
from handrail.study.settings import CellTest, FactorSource, Study
from handrail.text.coder import Coding

YES_NO = ("yes", "no")
OTHER_DIMENSION = "other"
_CODE = re.compile(r"[A-Z]+\d+(?= |$)")


@dataclass(frozen=True, eq=False)
class Reading:
    """What one source, the texts or a column, says about a factor."""

    column: str | None
    """None for the texts."""
    description: str
    cells: pd.Series
    matches: Matches


@dataclass(frozen=True, eq=False, kw_only=True)
class Variable:
    name: str
    values: pd.Series
    """Categorical, with a blank where the value is unknown."""
    readings: tuple[Reading, ...] = ()
    """A variable with readings is found (its first state) or not. One without has any states."""
    column: str | None = None
    """The column of a variable without readings."""
    dimension: str = OTHER_DIMENSION
    definition: str = ""
    bad_state: str | None = None
    after_event: bool | None = None
    ruled_out: pd.Series | bool = False
    """Where the texts say that the factor was absent."""

    @property
    def states(self) -> tuple[str, ...]:
        return tuple(self.values.cat.categories)

    @property
    def found(self) -> pd.Series:
        return self.values.cat.codes == 0

    @property
    def shown_states(self) -> tuple[str, ...]:
        return self.states[:1] if self.readings else self.states

    def label(self, state: str) -> str:
        return self.name if self.readings else f"{self.name}: {state}"


def find_name(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is meant: the same in any case, or the one that has this code."""
    names = list(names)
    for meant in (
        [other for other in names if other == name],
        [other for other in names if folded(other) == folded(name)],
        [other for other in names if _code(other) == name.strip().upper()],
    ):
        if len(meant) == 1:
            return meant[0]
    return None


def require_name(name: str, names: Iterable[str]) -> str:
    names = list(names)
    if (meant := find_name(name, names)) is None:
        raise HandrailError(f"The study has no factor {name!r}.", suggest(name, names))
    return meant


def _code(name: str) -> str | None:
    return code[0] if (code := _CODE.match(name)) else None


def coded_factors(corpus: Corpus, book: Codebook, coding: Coding) -> dict[str, Variable]:
    factors = {}
    for factor in book.factors:
        spans = coding.quotes[coding.quotes["factor"] == factor.name].drop(columns="factor")
        passed = coding.table[factor.name].astype("boolean")
        reading = Reading(None, "the texts", corpus.texts, Matches(passed, spans))
        factors[factor.name] = Variable(
            name=factor.name,
            values=_found_by_any([reading], factor.states),
            readings=(reading,),
            dimension=factor.dimension,
            definition=factor.definition,
            bad_state=factor.bad_state,
            ruled_out=coding.ruled_out[factor.name],
        )
    return factors


def with_column_factors(
    study: Study, corpus: Corpus, coded: Mapping[str, Variable]
) -> dict[str, Variable]:
    """Add the study's own factors, and its further sources for those of the codebook."""
    factors = dict(coded)
    for key, sources in study.content.factors.items():
        with study.source.at("factors", key):
            name = find_name(key, coded) or key
            if name not in coded and (twin := find_name(_code(key) or "", coded)):
                raise HandrailError(
                    f"{key!r} has the code of the codebook's {twin!r}, but not its name.",
                    f"Write {_code(key)} alone to add to that factor, or use another code.",
                )
            factors[name] = _factor(study, corpus, name, sources, factors.get(name))
    return factors


def _factor(
    study: Study, corpus: Corpus, name: str, sources: Sequence[FactorSource], coded: Variable | None
) -> Variable:
    decimal = study.content.reports.decimal
    readings = list(coded.readings) if coded else []
    graded = []
    for source in sources:
        if source.column is None:
            continue
        cells = corpus.column(source.column)
        with located(corpus.file):
            if source.cuts:
                graded.append((cells, binned_by_cuts(parse_numbers(cells, decimal), source.cuts)))
            elif source.edges:
                graded.append((cells, binned_by_edges(parse_numbers(cells, decimal), source.edges)))
            elif reading := _reading(study, cells, source):
                readings.append(reading)
            else:
                graded.append((cells, as_categories(cells)))
    if not graded and not readings:
        raise HandrailError(f"The factor {name!r} has no source.", "Add `column:` with its name.")
    if graded and len(graded) + len(readings) > 1:
        raise HandrailError(
            f"{name!r} has several sources, but column {graded[0][0].name!r} gives it the states "
            f"{listed(graded[0][1].cat.categories, most=4)} rather than yes or no.",
            "Say which values count, with `is`, `has` or `at_least`.",
        )
    if graded:
        factor = Variable(name=name, values=graded[0][1], column=str(graded[0][0].name))
    else:
        values = _found_by_any(readings, coded.states if coded else YES_NO)
        blank = coded or Variable(name=name, values=values, bad_state=YES_NO[0])
        factor = replace(blank, values=values, readings=tuple(readings))
    marks = [source.after_event for source in sources if source.after_event is not None]
    return replace(
        factor,
        after_event=any(marks) if marks else None,
        dimension=next((one.dimension for one in sources if one.dimension), factor.dimension),
        definition=next((one.definition for one in sources if one.definition), factor.definition),
    )


def _reading(study: Study, cells: pd.Series, test: CellTest) -> Reading | None:
    """What a test, or a column of yes and no, finds. None for a column of other values."""
    column = str(cells.name)
    if test.tests_anything:
        matches = apply_test(test, cells, study.content.reports.decimal)
        return Reading(column, describe_test(column, test), cells, matches)
    if (passed := as_yes_no(cells)) is None:
        return None
    matches = Matches(passed, whole_cells(cells, passed))
    return Reading(column, f"column {column!r} says yes", cells, matches)


def _found_by_any(readings: Sequence[Reading], states: Sequence[str]) -> pd.Series:
    found = reduce(or_, (reading.matches.passed for reading in readings))
    codes = np.where(found.isna(), -1, ~found.fillna(False).to_numpy(dtype=bool))
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(states)), index=found.index)


def read_outcome(study: Study, corpus: Corpus) -> Variable | None:
    if (outcome := study.content.outcome) is None:
        return None
    with study.source.at("outcome"):
        cells = corpus.column(outcome.column)
        with located(corpus.file):
            reading = _reading(study, cells, outcome)
        values = listed(cells.dropna().str.slice(0, 60).value_counts().index, most=5)
        if reading is None:
            raise HandrailError(
                f"Column {outcome.column!r} holds {values}, not just yes and no.",
                "Say which values count as the outcome, with `is`, `has` or `at_least`.",
            )
        # A report whose outcome was left blank has an unknown outcome, not a mild one.
        passed = reading.matches.passed.mask(cells.isna())
        reading = replace(reading, matches=replace(reading.matches, passed=passed))
        if passed.nunique() < 2:
            raise HandrailError(
                f"The outcome ({reading.description}) holds in "
                f"{'every' if passed.any() else 'no'} report where that column is filled, so there "
                "is nothing to compare.",
                f"The column holds {values or 'nothing'}. Change the test, fill the blanks with "
                "'no' if that is what they mean, or use `design: accidents-only`.",
            )
    return Variable(
        name=outcome.name,
        values=_found_by_any([reading], YES_NO),
        readings=(reading,),
        bad_state=YES_NO[0],
    )


def adjusting_variable(cells: pd.Series) -> Variable:
    """A column's values as strata. Blanks are a stratum too, so that their reports still count."""
    name = str(cells.name)
    return Variable(name=name, values=as_categories(cells.fillna("(blank)")), column=name)
