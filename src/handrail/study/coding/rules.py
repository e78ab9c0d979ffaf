"""How a factor's source is read: settled once by the study's reports, then applied to any."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import pandas as pd

from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import t
from handrail.study.names import folded
from handrail.study.reports.corpus import Corpus
from handrail.study.settings import Study
from handrail.study.settings.common import CellTest
from handrail.study.settings.factors import FactorSource
from handrail.study.tables.blanks import Blank, meaning_of_blanks, unfilled
from handrail.study.tables.cell_tests import (
    Matches,
    apply_test,
    describe_test,
    passed_spans,
    whole_cells,
    within_range,
)
from handrail.study.tables.columns import (
    MAX_STATES,
    UNKNOWN,
    DecimalMark,
    answers_of,
    as_categories,
    as_code,
    as_yes_no,
    binned_by_cuts,
    binned_by_edges,
    check_edges,
    crosses_for_no,
    gaps_in,
    looks_blank,
    numbers_in,
    one_spelling,
    quantile_cuts,
    spelt_out,
    width_cuts,
    without_gaps,
    yes_no_answers,
)
from handrail.study.tables.lists import each_item, items_of, list_separator
from handrail.study.variables import Reading
from handrail.text.quantities import QUANTITIES, find_quantity

NOT_STATED = "not stated"
_NO_ITEM = re.compile(r"none|nil|no|0|无", re.IGNORECASE)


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
    gaps_unknown: bool = False
    """Whether a cell such as N/A is unknown, though it fails the test."""
    separator: str | None = None
    """Where cells are lists, the pattern that parts their items."""
    cross_is_no: bool = False
    """New reports may hold no tick to show it."""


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
    given = source.values
    source = source.model_copy(update={"values": _values_of(study, corpus, source)})
    cells = listed_cells(corpus, source)
    if source.tests_anything:
        return answer_rule(study, corpus, source, cells)
    subject = t("column {name}", name=repr(cells.name))
    if source.cuts:
        return Rule(source, subject, decimal)
    with located(corpus.file):
        if source.bins:
            return Rule(with_cuts(source, numbers_in(cells, decimal)), subject, decimal)
        gaps = gaps_in(cells)
        # A column of yes and no stays one where some cells say N/A, unless `values` keeps those.
        if as_yes_no(cells) is not None and (given != {} or not gaps):
            return answer_rule(study, corpus, source, cells, inverted)
        errors = [gap for gap in gaps if gap.startswith("#")]
        states = as_categories(cells.mask(cells.isin(errors))).cat.categories
        return Rule(source, subject, decimal, tuple(states))


def answer_rule(
    study: Study, corpus: Corpus, source: FactorSource, cells: pd.Series, inverted: bool = False
) -> Rule:
    """The rule for a column that is tested, or that says yes and no itself, by its listed cells."""
    settings = study.content.reports
    says_yes_no = as_yes_no(cells) is not None
    rule = Rule(source, "", settings.decimal, inverted=inverted, gaps_unknown=says_yes_no)
    rule = replace(rule, cross_is_no=says_yes_no and crosses_for_no(cells))
    raw = corpus.column(source.column or "")
    blank: Blank | None = source.blank
    if blank is None and _asks_for_ticks(source, cells, says_yes_no) and unfilled(raw).any():
        with located(corpus.file):
            answers = _answers(replace(rule, inverted=False), cells, raw).passed
        blank = meaning_of_blanks(raw, answers, bool(settings.missing))
    gaps = gaps_in(cells[~unfilled(raw)] if blank == "no" else cells) if says_yes_no else []
    description = describe_answers(cells, source, inverted, gaps)
    if blank == "no":
        description = t("{test} (a blank counts as no)", test=description)
    return replace(rule, source=source.model_copy(update={"blank": blank}), description=description)


def _asks_for_ticks(test: CellTest, cells: pd.Series, says_yes_no: bool) -> bool:
    """Whether people may have left the cell blank for no, as they do for a count of none."""
    if test.has or test.has_item or test.at_most is not None:
        return False
    if test.at_least is not None:
        return 0 < test.at_least <= 1
    if not says_yes_no:
        return False
    ticks = {as_code(cell) for cell, said in answers_of(cells).items() if said}
    return ticks.issuperset(map(as_code, test.is_))


def item_rules(study: Study, corpus: Corpus, source: FactorSource) -> dict[str, Rule]:
    """A rule for each item, commonest first, if the source is a bare column of lists."""
    if not source.column or source.tests_anything or source.bins or source.values is not None:
        return {}
    cells = without_gaps(corpus.column(source.column))
    separator = list_separator(cells)
    if not separator or as_yes_no(cells) is not None or _values_of(study, corpus, source):
        return {}
    items = one_spelling(each_item(cells, separator).reset_index(drop=True))
    counts = items.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    names = [
        item for item in counts.index if not _NO_ITEM.fullmatch(item) and not looks_blank(item)
    ]
    if len(names) > MAX_STATES:
        raise HandrailError(
            f"Column {cells.name!r} lists {len(names):,} different items, and at most {MAX_STATES} "
            "can become factors.",
            f"Make a factor of each that matters, with `has_item`: {listed(names, most=5)}.",
        )
    subject, decimal = t("column {name}", name=repr(cells.name)), study.content.reports.decimal
    return {
        item: Rule(
            source.model_copy(update={"is_": (item,)}),
            describe_test(subject, CellTest(has_item=(item,))),
            decimal,
            gaps_unknown=True,
            separator=separator,
        )
        for item in names
    }


def listed_cells(corpus: Corpus, source: FactorSource) -> pd.Series:
    """The source's column with its codes spelt out. All of them must be listed."""
    cells, unlisted = _cells(corpus, source)
    if len(unlisted):
        raise HandrailError(
            f"Column {cells.name!r} also holds {listed(unlisted.unique())}.",
            f"Add each to `values`. Map a code that means blank to `{UNKNOWN}`. To keep this "
            "column's codes as they are, give the factor `values: {}`.",
        )
    return cells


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
    """What the test, or else a yes, finds, in words."""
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
            states = _binned(numbers_in(cells, rule.decimal), source)
        elif rule.states:
            states = in_states(cells, rule.states)
        if states is None:
            matches = _answers(rule, cells, corpus.column(source.column or ""))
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


def _answers(rule: Rule, cells: pd.Series, as_typed: pd.Series) -> Matches:
    """What a test finds or, without one, the cells that say yes. Other words are unknown."""
    source = rule.source
    if source.tests_anything:
        matches = apply_test(source, cells, rule.decimal, rule.separator)
        said = matches.passed
        if rule.gaps_unknown:
            gaps = [x for x in cells.dropna().unique() if any(map(looks_blank, items_of(x)))]
            said = said.mask(cells.isin(gaps) & ~matches.hits)
    else:
        said = yes_no_answers(cells, rule.cross_is_no)
    if source.blank:
        said = said.mask(as_typed.isna())
    if source.blank == "no":
        said = said.mask(unfilled(as_typed), False)
    if source.tests_anything:
        return replace(matches, passed=said)
    passed = ~said if rule.inverted else said
    return Matches(passed, whole_cells(cells, passed & cells.notna()))


def in_states(cells: pd.Series, states: Sequence[str]) -> pd.Series:
    """Each cell as the state that it spells, in any case or spacing, or else blank."""
    known = {as_code(state): state for state in states}
    meant = cells.map({cell: known.get(as_code(cell)) for cell in cells.dropna().unique()})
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
