"""Factors, the outcome and adjusting variables, read from columns and stated quantities."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from handrail.formats.cells import parse_numbers
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import t
from handrail.study.corpus import Corpus
from handrail.study.names import code_of, find_name, folded
from handrail.study.settings import Study
from handrail.study.settings.common import CellTest
from handrail.study.settings.factors import FactorSource
from handrail.study.settings.reports import YEAR
from handrail.study.tables.cell_tests import (
    Matches,
    apply_test,
    describe_test,
    whole_cells,
    within_range,
)
from handrail.study.tables.columns import (
    UNKNOWN,
    as_categories,
    as_code,
    as_yes_no,
    binned_by_cuts,
    binned_by_edges,
    binned_by_quantiles,
    binned_by_width,
    commonest_cells,
    looks_blank,
    spelt_out,
)
from handrail.study.variables import (
    YES_NO,
    Reading,
    Variable,
    find_variable,
    found_by_any,
)
from handrail.text.quantities import QUANTITIES, find_quantity

BLANK_STRATUM = "(blank)"
NOT_STATED = "not stated"


def with_column_factors(
    study: Study, corpus: Corpus, coded: Mapping[str, Variable]
) -> dict[str, Variable]:
    """Add the study's own factors, and its further sources for those of the codebook."""
    factors = dict(coded)
    for key, sources in study.content.factors.items():
        with study.source.at("factors", key):
            name = find_variable(key, coded) or key
            if name not in coded and (twin := find_name(code_of(key) or "", coded)):
                raise HandrailError(
                    f"{key!r} has the code of the codebook's {twin!r}, but not its name.",
                    f"Write {code_of(key)} alone to add to that factor, or use another code.",
                )
            factors[name] = _factor(study, corpus, name, sources, factors.get(name))
    return factors


def _factor(
    study: Study, corpus: Corpus, name: str, sources: Sequence[FactorSource], coded: Variable | None
) -> Variable:
    readings = list(coded.readings) if coded else []
    graded = None
    for source in sources:
        if source.column or source.quantity:
            read = _quantity if source.quantity else _column
            reading, states = read(study, corpus, source)
            if coded and coded.inverted and not source.tests_anything and states is None:
                reading = _says_no(reading)
            readings.append(reading)
            graded = graded if states is None else (reading, states)
    if not readings:
        raise HandrailError(f"The factor {name!r} has no source.", "Add `column:` with its name.")
    if graded is None:
        values = found_by_any(readings, coded.states if coded else YES_NO)
        blank = coded or Variable(name=name, values=values, bad_state=YES_NO[0])
        factor = replace(blank, values=values, readings=tuple(readings))
    elif len(readings) == 1:
        factor = Variable(name=name, values=graded[1], readings=tuple(readings), graded=True)
    else:
        raise HandrailError(
            f"{name!r} has several sources, but {graded[0].description} gives it the states "
            f"{listed(graded[1].cat.categories, most=4)} rather than yes or no.",
            "Say which values count, with `is`, `has` or `at_least`.",
        )
    marks = [source.after_event for source in sources if source.after_event is not None]
    return replace(
        factor,
        after_event=any(marks) if marks else None,
        dimension=next((one.dimension for one in sources if one.dimension), factor.dimension),
        definition=next((one.definition for one in sources if one.definition), factor.definition),
    )


def _column(study: Study, corpus: Corpus, source: FactorSource) -> tuple[Reading, pd.Series | None]:
    """What a column says, and its states if it says more than yes or no."""
    cells = _translated(corpus.column(source.column or ""), values_of(study, corpus, source))
    with located(corpus.file):
        if source.bins:
            states = _binned(parse_numbers(cells, study.content.reports.decimal), source)
        elif (reading := _reading(study, cells, source)) or (
            reading := _answers_with_gaps(study, cells, source)
        ):
            return reading, None
        else:
            states = as_categories(cells)
    known = states.notna().astype("boolean")
    matches = Matches(known, whole_cells(cells, known))
    return Reading(
        "column", str(cells.name), t("column {name}", name=repr(cells.name)), cells, matches
    ), states


def values_of(study: Study, corpus: Corpus, source: FactorSource) -> Mapping[str, str]:
    """What a column's codes mean: the source's own map, or else the study's shared one.

    The shared map is for columns that hold one of its codes and are not binned or tested, unless
    the test asks for one of its words.
    """
    if source.values is not None:
        return source.values
    shared = study.content.reports.values
    asks_word = set(map(folded, source.is_)) & set(map(folded, shared.values()))
    if not shared or not source.column or source.bins or (source.tests_anything and not asks_word):
        return {}
    held = set(map(as_code, corpus.column(source.column).dropna().unique()))
    return shared if held & set(map(as_code, shared)) else {}


def _translated(cells: pd.Series, values: Mapping[str, str]) -> pd.Series:
    """The cells with their codes spelt out. Every code must be listed."""
    if not values:
        return cells
    spelt, unlisted = spelt_out(cells, values)
    if len(unlisted):
        raise HandrailError(
            f"Column {cells.name!r} also holds {listed(unlisted.unique())}.",
            f"Add each to `values`. Map a code that means blank to `{UNKNOWN}`. To keep this "
            "column's codes as they are, give the factor `values: {}`.",
        )
    return spelt


def _answers_with_gaps(study: Study, cells: pd.Series, source: FactorSource) -> Reading | None:
    """A column of yes and no stays one where some cells say N/A, unless `values` is given."""
    gaps = [cell for cell in cells.dropna().unique() if looks_blank(cell)]
    if not gaps or source.values is not None:
        return None
    if (reading := _reading(study, cells.mask(cells.isin(gaps)), source)) is None:
        return None
    description = t(
        "column {column} says yes ({gaps} taken as unknown; list under `missing` to confirm)",
        column=repr(cells.name),
        gaps=listed(gaps),
    )
    return replace(reading, description=description)


def stated_numbers(corpus: Corpus, source: FactorSource) -> tuple[pd.Series, pd.DataFrame, str]:
    """The source's quantity in each text, where it stands there, and its unit."""
    kind = source.quantity or ""
    unit = source.unit or next(iter(QUANTITIES[kind]))
    texts, spans = corpus.texts, corpus.memory.scan(kind, partial(find_quantity, kind=kind))
    stated = (spans.set_index("report")["value"] / QUANTITIES[kind][unit]).round(9)
    return stated.reindex(range(len(texts))).set_axis(texts.index).rename(kind), spans, unit


def _quantity(
    study: Study, corpus: Corpus, source: FactorSource
) -> tuple[Reading, pd.Series | None]:
    """As `_column`, for a number that the texts state. Silence is a state, never filled in."""
    kind = source.quantity or ""
    numbers, spans, unit = stated_numbers(corpus, source)
    passed, states, description = numbers.notna(), None, t("the {kind} in the texts", kind=t(kind))
    if source.bins:
        if not passed.any():
            raise HandrailError(f"No text states the {kind}.", "Take it from a column instead.")
        states = _binned(numbers, source).cat.rename_categories(lambda label: f"{label} ({unit})")
        states = states.cat.add_categories(NOT_STATED).fillna(NOT_STATED)
    else:
        passed = within_range(source, numbers).fillna(False)
        description = f"{describe_test(description, source)} {unit}"
    matches = Matches(passed.astype("boolean"), spans[passed.to_numpy(dtype=bool)[spans["report"]]])
    return Reading("quantity", None, description, corpus.texts, matches), states


def _says_no(reading: Reading) -> Reading:
    failed = ~reading.matches.passed
    matches = Matches(failed, whole_cells(reading.cells, failed))
    return replace(
        reading,
        description=t("column {column} says no", column=repr(reading.column)),
        matches=matches,
    )


def _binned(numbers: pd.Series, source: FactorSource) -> pd.Series:
    if source.quantiles:
        return binned_by_quantiles(numbers, source.quantiles)
    if source.equal_bins:
        return binned_by_width(numbers, source.equal_bins)
    if source.edges:
        return binned_by_edges(numbers, source.edges)
    return binned_by_cuts(numbers, source.cuts)


def _reading(study: Study, cells: pd.Series, test: CellTest) -> Reading | None:
    """What a test, or a column of yes and no, finds. None for a column of other values."""
    column = str(cells.name)
    if test.tests_anything:
        matches = apply_test(test, cells, study.content.reports.decimal)
        return Reading(
            "column",
            column,
            describe_test(t("column {name}", name=repr(column)), test),
            cells,
            matches,
        )
    if (passed := as_yes_no(cells)) is None:
        return None
    matches = Matches(passed, whole_cells(cells, passed))
    return Reading(
        "column", column, t("column {column} says yes", column=repr(column)), cells, matches
    )


def read_outcome(study: Study, corpus: Corpus) -> Variable | None:
    if (outcome := study.content.outcome) is None:
        return None
    with study.source.at("outcome"):
        cells = corpus.column(outcome.column)
        with located(corpus.file):
            reading = _reading(study, cells, outcome)
        values = commonest_cells(cells)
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
        values=found_by_any([reading], YES_NO),
        readings=(reading,),
        bad_state=YES_NO[0],
    )


def grouping_column(corpus: Corpus, name: str) -> pd.Series:
    """A column of the file, or the year that its dates give."""
    if folded(name) == YEAR and YEAR not in corpus.table.columns.str.casefold():
        raise HandrailError("The reports have no year.", "Name their `date` column in `reports`.")
    return corpus.column(name)


def adjusting_variable(cells: pd.Series) -> Variable:
    """A column's values as strata. Blanks are a stratum too, so that their reports still count."""
    name = str(cells.name)
    return Variable(name=name, values=as_categories(cells.fillna(BLANK_STRATUM)), graded=True)
