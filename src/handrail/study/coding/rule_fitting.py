"""Fitting a source's rule on a study's reports: its bins, its states, and what blanks mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import Phrase, msg, t
from handrail.study.coding.rules import Rule, SourceData
from handrail.study.names import folded
from handrail.study.reports.corpus import Corpus
from handrail.study.settings.common import CellTest
from handrail.study.settings.factors import FactorSource, Outcome
from handrail.study.settings.reports import Reports
from handrail.study.tables import columns
from handrail.study.tables.blanks import Blank, meaning_of_blanks, unfilled
from handrail.study.tables.cell_tests import describe_test
from handrail.study.tables.columns import as_code, as_yes_no, gaps_in
from handrail.study.tables.lists import each_item, list_separator

_NO_ITEM = re.compile(r"none|nil|no|0|无", re.IGNORECASE)

Fitted = tuple[Rule, SourceData]
"""A rule with the data that it was fitted on, so that these need not be parsed again."""


def fit_rule(
    settings: Reports, corpus: Corpus, given: FactorSource, inverted: bool, training: Flags | None
) -> Fitted:
    """`inverted` is for an indicator of something good. `training` limits the rows for bins."""
    if kind := given.quantity:
        data = SourceData(corpus, given, settings.decimal)
        subject = t("the {kind} in the texts", kind=t(kind))
        if given.bins:
            return Rule(_fit_bins(given, data.numbers), subject, data.decimal), data
        return Rule(given, f"{describe_test(subject, given)} {data.unit}", data.decimal), data
    source = given.model_copy(update={"values": _meaning_of_codes(settings, corpus, given)})
    data = SourceData(corpus, source, settings.decimal)
    cells = _decoded_cells(data)
    if source.tests_anything:
        return _fit_yes_no(settings, data), data
    rule = Rule(source, t("column {name}", name=listed([cells.name])), data.decimal)
    if source.bins and training is not None and not source.edges:
        # An error here names the study file, whose choice of rows may be the cause.
        return replace(rule, source=_fit_bins(source, data.numbers[training])), data
    with located(corpus.file):
        if source.bins:
            return replace(rule, source=_fit_bins(source, data.numbers)), data
        gaps = gaps_in(cells)
        # A column of yes and no stays one where some cells say N/A, unless `values` keeps those.
        if as_yes_no(cells) is not None and (given.values != {} or not gaps):
            return _fit_yes_no(settings, data, inverted), data
        errors = [gap for gap in gaps if gap.startswith("#")]
        states = columns.as_categories(cells.mask(cells.isin(errors))).cat.categories
        return replace(rule, states=tuple(states)), data


def fit_outcome_rule(settings: Reports, corpus: Corpus, outcome: Outcome) -> Fitted:
    test = outcome.model_dump(by_alias=True, exclude={"name", "amount", "grades"})
    source = FactorSource.model_validate(test)
    data = SourceData(corpus, source, settings.decimal)
    cells = _decoded_cells(data)
    if not outcome.tests_anything and as_yes_no(cells) is None:
        held = columns.commonest_cells(cells)
        raise HandrailError(
            msg(
                "Column {column!r} holds {held}, not just yes and no.",
                column=outcome.column,
                held=held,
            ),
            "Say which values count as the outcome, with `is`, `has` or `at_least`. For numbers "
            "or ordered labels, add `amount` or `grades`.",
        )
    rule = _fit_yes_no(settings, data)
    # A report whose outcome was left open has an unknown outcome, not a mild one.
    source = source.model_copy(update={"blank": rule.source.blank or "unknown"})
    return replace(rule, source=source, gaps_unknown=True), data


def fit_item_rules(settings: Reports, corpus: Corpus, source: FactorSource) -> dict[str, Fitted]:
    """One-hot encode a bare column of lists: a rule for each item, commonest first."""
    if not source.column or source.tests_anything or source.bins or source.values is not None:
        return {}
    data = SourceData(corpus, source, settings.decimal)
    cells = columns.without_gaps(data.raw)
    separator = list_separator(cells)
    if not separator or as_yes_no(cells) is not None or _meaning_of_codes(settings, corpus, source):
        return {}
    items = columns.one_spelling(each_item(cells, separator).reset_index(drop=True))
    counts = items.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    names = [x for x in counts.index if not _NO_ITEM.fullmatch(x) and not columns.looks_blank(x)]
    if len(names) > columns.MAX_STATES:
        raise HandrailError(
            msg(
                "Column {name!r} lists {count:,} different items, and at most {max_states} can "
                "become factors.",
                name=cells.name,
                count=len(names),
                max_states=columns.MAX_STATES,
            ),
            msg(
                "Make a factor of each that matters, with `has_item`: {names}.",
                names=listed(names, most=5),
            ),
        )
    subject, rules = t("column {name}", name=listed([cells.name])), {}
    for item in names:
        test = source.model_copy(update={"is_": (item,)})
        words = describe_test(subject, CellTest(has_item=(item,)))
        rules[item] = Rule(test, words, data.decimal, gaps_unknown=True, separator=separator), data
    return rules


def _fit_yes_no(settings: Reports, data: SourceData, inverted: bool = False) -> Rule:
    """The rule for a column that is tested, or that holds yes and no itself."""
    source, raw, (cells, _) = data.source, data.raw, data.decoded
    says_yes_no = as_yes_no(cells) is not None
    cross_is_no = says_yes_no and columns.crosses_for_no(cells)
    rule = Rule(source, "", data.decimal, gaps_unknown=says_yes_no, cross_is_no=cross_is_no)
    blank: Blank | None = source.blank
    if blank is None and _blank_may_mean_no(source, cells, says_yes_no) and unfilled(raw).any():
        with located(data.corpus.file):
            answers = rule.answers(data).passed
        blank = meaning_of_blanks(raw, answers, bool(settings.missing))
    gaps = gaps_in(cells[~unfilled(raw)] if blank == "no" else cells) if says_yes_no else []
    description = Phrase(partial(_describe_yes_no, listed([cells.name]), source, inverted, gaps))
    if blank == "no":
        description = Phrase(partial(t, "{test} (a blank counts as no)", test=description))
    source = source.model_copy(update={"blank": blank})
    return replace(rule, source=source, description=description, inverted=inverted)


def _blank_may_mean_no(test: CellTest, cells: pd.Series, says_yes_no: bool) -> bool:
    """People leave a cell blank for no in a column of ticks, and for a count of none."""
    if test.has or test.has_item or test.at_most is not None:
        return False
    if test.at_least is not None:
        return 0 < test.at_least <= 1
    if not says_yes_no:
        return False
    ticks = {as_code(cell) for cell, said in columns.answers_of(cells).items() if said}
    return ticks.issuperset(map(as_code, test.is_))


def _describe_yes_no(column: str, test: CellTest, inverted: bool, gaps: Sequence[str]) -> str:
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


def _decoded_cells(data: SourceData) -> pd.Series:
    """The cells with their codes in words. In the study, `values` must list every code."""
    cells, unlisted = data.decoded
    if len(unlisted):
        raise HandrailError(
            msg(
                "Column {name!r} also holds {unlisted}.",
                name=cells.name,
                unlisted=listed(unlisted.unique()),
            ),
            msg(
                "Add each to `values`. Map a code that means blank to `{unknown}`. To keep this "
                "column's codes as they are, give the factor `values: {{}}`.",
                unknown=columns.UNKNOWN,
            ),
        )
    return cells


def _fit_bins(source: FactorSource, numbers: pd.Series) -> FactorSource:
    """The source with `cuts` in place of a number of bins."""
    if source.edges:
        columns.check_edges(numbers, source.edges)
    if not (count := source.quantiles or source.equal_bins):
        return source
    cuts = (columns.quantile_cuts if source.quantiles else columns.width_cuts)(numbers, count)
    return source.model_copy(update={"cuts": cuts, "quantiles": None, "equal_bins": None})


def _meaning_of_codes(settings: Reports, corpus: Corpus, source: FactorSource) -> Mapping[str, str]:
    """The source's own `values`, or else the study's shared ones.

    The shared ones are for columns that hold one of their codes and are not binned or tested,
    unless the test asks for one of their words.
    """
    if source.values is not None:
        return source.values
    shared = settings.values
    asks_word = set(map(folded, source.is_)) & set(map(folded, shared.values()))
    if not shared or not source.column or source.bins or (source.tests_anything and not asks_word):
        return {}
    held = set(map(as_code, corpus.column(source.column).dropna().unique()))
    return shared if held & set(map(as_code, shared)) else {}
