"""How a factor's source is read: settled once by the study's reports, then applied to any."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pandas as pd

from handrail.formats.cells import parse_numbers
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import t
from handrail.study.corpus import Corpus
from handrail.study.names import folded
from handrail.study.settings import Study
from handrail.study.settings.common import CellTest
from handrail.study.settings.factors import FactorSource
from handrail.study.tables.cell_tests import (
    DecimalMark,
    Matches,
    apply_test,
    describe_test,
    passed_spans,
    whole_cells,
    within_range,
)
from handrail.study.tables.columns import (
    UNKNOWN,
    as_categories,
    as_code,
    binned_by_cuts,
    binned_by_edges,
    check_edges,
    looks_blank,
    quantile_cuts,
    spelt_out,
    width_cuts,
    yes_no_answers,
    yes_or_no,
)
from handrail.study.variables import Reading
from handrail.text.quantities import QUANTITIES, find_quantity

NOT_STATED = "not stated"


@dataclass(frozen=True)
class Rule:
    """A source with nothing left for the data to decide."""

    source: FactorSource
    """With the study's own `values`, and with `cuts` in place of a number of bins."""
    description: str
    decimal: DecimalMark
    states: tuple[str, ...] = ()
    """Those of a column of categories."""
    inverted: bool = False
    """Whether it is a no that counts as found."""


class Read(NamedTuple):
    reading: Reading
    states: pd.Series | None
    """None where the source says only yes or no."""
    strays: Sequence[object]
    """What the rule has no place for, and so leaves unknown: an entry for each such report."""


def settle(study: Study, corpus: Corpus, source: FactorSource, inverted: bool) -> Rule:
    """The rule that the study's reports give. `inverted` is for an indicator of something good."""
    decimal = study.content.reports.decimal
    if kind := source.quantity:
        subject = t("the {kind} in the texts", kind=t(kind))
        if not source.bins:
            return Rule(source, f"{describe_test(subject, source)} {_unit(source)}", decimal)
        if not source.cuts:
            source = with_cuts(source, _stated_numbers(corpus, source)[0])
        return Rule(source, subject, decimal)
    given, values = source.values, _values_of(study, corpus, source)
    source = source.model_copy(update={"values": values})
    cells, unlisted = _cells(corpus, source)
    if len(unlisted):
        raise HandrailError(
            f"Column {cells.name!r} also holds {listed(unlisted.unique())}.",
            f"Add each to `values`. Map a code that means blank to `{UNKNOWN}`. To keep this "
            "column's codes as they are, give the factor `values: {}`.",
        )
    if source.tests_anything:
        return Rule(source, describe_answers(cells, source), decimal)
    subject = t("column {name}", name=repr(cells.name))
    if source.cuts:
        return Rule(source, subject, decimal)
    with located(corpus.file):
        if source.bins:
            return Rule(with_cuts(source, parse_numbers(cells, decimal)), subject, decimal)
        held = cells.dropna().unique()
        # A column of yes and no stays one where some cells say N/A, unless `values` is given.
        gaps = [cell for cell in held if given is None and looks_blank(cell)]
        answers = {yes_or_no(cell) for cell in held if cell not in gaps}
        if answers and None not in answers:
            description = describe_answers(cells, source, inverted, gaps)
            return Rule(source, description, decimal, inverted=inverted)
        return Rule(source, subject, decimal, tuple(as_categories(cells).cat.categories))


def with_cuts(source: FactorSource, numbers: pd.Series) -> FactorSource:
    """The source with its bins fixed by these numbers."""
    if source.edges:
        check_edges(numbers, source.edges)
    if not (count := source.quantiles or source.equal_bins):
        return source
    cuts = (quantile_cuts if source.quantiles else width_cuts)(numbers, count)
    return source.model_copy(update={"cuts": cuts, "quantiles": None, "equal_bins": None})


def describe_answers(
    cells: pd.Series, test: CellTest, inverted: bool = False, gaps: Sequence[str] = ()
) -> str:
    """What `answers_in` finds, in words."""
    column = repr(cells.name)
    if test.tests_anything:
        return describe_test(t("column {name}", name=column), test)
    if inverted:
        return t("column {column} says no", column=column)
    if not gaps:
        return t("column {column} says yes", column=column)
    return t(
        "column {column} says yes ({gaps} taken as unknown; list under `missing` to confirm)",
        column=column,
        gaps=listed(gaps),
    )


def _values_of(study: Study, corpus: Corpus, source: FactorSource) -> Mapping[str, str]:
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


def read_by(rule: Rule, corpus: Corpus) -> Read:
    return _quantity(rule, corpus) if rule.source.quantity else _column(rule, corpus)


def _column(rule: Rule, corpus: Corpus) -> Read:
    source, states = rule.source, None
    cells, unlisted = _cells(corpus, source)
    with located(corpus.file):
        if source.bins:
            states = _binned(parse_numbers(cells, rule.decimal), source)
        elif rule.states:
            states = in_states(cells, rule.states)
        if states is None:
            matches = answers_in(cells, source, rule.decimal, rule.inverted)
            unread = matches.passed.isna()
        else:
            unread = states.isna()
            matches = Matches((~unread).astype("boolean"), whole_cells(cells, ~unread))
    reading = Reading("column", str(cells.name), rule.description, cells, matches)
    return Read(reading, states, [*unlisted, *cells[unread].dropna()])


def _cells(corpus: Corpus, source: FactorSource) -> tuple[pd.Series, pd.Series]:
    """The column with its codes spelt out, and the cells whose code is not listed."""
    cells = corpus.column(source.column or "")
    return spelt_out(cells, source.values) if source.values else (cells, cells.iloc[:0])


def answers_in(
    cells: pd.Series, test: CellTest, decimal: DecimalMark, inverted: bool = False
) -> Matches:
    """What a test finds or, without one, the cells that say yes. Other words are unknown."""
    if test.tests_anything:
        return apply_test(test, cells, decimal)
    said = yes_no_answers(cells)
    passed = ~said if inverted else said
    return Matches(passed, whole_cells(cells, passed))


def in_states(cells: pd.Series, states: Sequence[str]) -> pd.Series:
    """Each cell as the state that it spells, in any case or spacing, or else blank."""
    known = {folded(state): state for state in states}
    meant = cells.map({cell: known.get(folded(cell)) for cell in cells.dropna().unique()})
    return meant.astype(pd.CategoricalDtype(list(states)))


def _quantity(rule: Rule, corpus: Corpus) -> Read:
    """Silence is a state, never filled in."""
    source, states, strays = rule.source, None, []
    numbers, spans = _stated_numbers(corpus, source)
    if source.bins:
        passed, unit = numbers.notna(), _unit(source)
        bins = _binned(numbers, source).cat.rename_categories(lambda label: f"{label} ({unit})")
        with_silence: pd.Series = bins.cat.add_categories(NOT_STATED)
        states = with_silence.where(passed, NOT_STATED)
        strays = [f"{number:g} {unit}" for number in numbers[states.isna()]]
    else:
        passed = within_range(source, numbers).fillna(False)
    matches = passed_spans(passed.astype("boolean"), spans)
    return Read(Reading("quantity", None, rule.description, corpus.texts, matches), states, strays)


def _unit(source: FactorSource) -> str:
    return source.unit or next(iter(QUANTITIES[source.quantity or ""]))


def _stated_numbers(corpus: Corpus, source: FactorSource) -> tuple[pd.Series, pd.DataFrame]:
    """The source's quantity in each text, and where it stands there."""
    kind = source.quantity or ""
    texts, spans = corpus.texts, corpus.memory.scan(kind, partial(find_quantity, kind=kind))
    stated = (spans.set_index("report")["value"] / QUANTITIES[kind][_unit(source)]).round(9)
    return stated.reindex(range(len(texts))).set_axis(texts.index).rename(kind), spans


def _binned(numbers: pd.Series, source: FactorSource) -> pd.Series:
    if source.edges:
        return binned_by_edges(numbers, source.edges)
    return binned_by_cuts(numbers, source.cuts)
