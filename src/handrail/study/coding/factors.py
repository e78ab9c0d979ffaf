"""Factors, the outcome and adjusting variables, read from columns and stated quantities."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from handrail.model.errors import HandrailError, listed
from handrail.study.coding.rules import (
    Read,
    Rule,
    answer_rule,
    item_rules,
    listed_cells,
    read_by,
    settle,
)
from handrail.study.names import code_of, find_name, folded
from handrail.study.reports.corpus import Corpus
from handrail.study.settings import Study
from handrail.study.settings.factors import FactorSource, Outcome
from handrail.study.settings.reports import YEAR
from handrail.study.tables.columns import (
    as_categories,
    as_yes_no,
    commonest_cells,
)
from handrail.study.tables.deaths import heads_deaths, leaves_death_open, says_death
from handrail.study.variables import (
    YES_NO,
    Reading,
    Variable,
    find_variable,
    found_by_any,
)

BLANK_STRATUM = "(blank)"


class Sources(NamedTuple):
    """What the study file says of a factor, and the rules that this comes to."""

    key: str
    settings: Sequence[FactorSource]
    rules: Sequence[Rule]


def with_column_factors(
    study: Study, corpus: Corpus, coded: Mapping[str, Variable]
) -> dict[str, Variable]:
    """Add the study's own factors, and its further sources for those of the codebook."""
    factors = dict(coded)
    for name, sources in factor_sources(study, corpus, coded):
        with study.source.at("factors", sources.key):
            factors[name] = _factor(corpus, name, sources, factors.get(name))
    return factors


def factor_sources(
    study: Study, corpus: Corpus, coded: Mapping[str, Variable]
) -> Iterator[tuple[str, Sources]]:
    """Each factor under `factors` by its name. A column of lists gives one for each item."""
    for key, sources in study.content.factors.items():
        with study.source.at("factors", key):
            name = find_variable(key, coded) or key
            if name not in coded and (twin := find_name(code_of(key) or "", coded)):
                raise HandrailError(
                    f"{key!r} has the code of the codebook's {twin!r}, but not its name.",
                    f"Write {code_of(key)} alone to add to that factor, or use another code.",
                )
            alone = len(sources) == 1 and name not in coded
            if items := item_rules(study, corpus, sources[0]) if alone else {}:
                grouped = sources[0].model_copy(update={"dimension": sources[0].dimension or key})
                for item, rule in items.items():
                    yield f"{key}: {item}", Sources(key, [grouped], [rule])
                continue
            inverted = name in coded and coded[name].inverted
            read = [one for one in sources if one.column or one.quantity]
            yield name, Sources(key, sources, [settle(study, corpus, x, inverted) for x in read])


def joined(name: str, reads: Sequence[Read], coded: Variable | None) -> Variable:
    """The factor that these sources give, together with the codebook's."""
    readings = (*(coded.readings if coded else ()), *(read.reading for read in reads))
    if not readings:
        raise HandrailError(f"The factor {name!r} has no source.", "Add `column:` with its name.")
    for reading, states, _ in reads:
        if states is None:
            continue
        if len(readings) > 1:
            raise HandrailError(
                f"{name!r} has several sources, but {reading.description} gives it the states "
                f"{listed(states.cat.categories, most=4)} rather than yes or no.",
                "Say which values count, with `is`, `has` or `at_least`.",
            )
        return Variable(name=name, values=states, readings=readings, graded=True)
    values = found_by_any(readings, coded.states if coded else YES_NO)
    blank = coded or Variable(name=name, values=values, bad_state=YES_NO[0])
    return replace(blank, values=values, readings=readings)


def _factor(corpus: Corpus, name: str, given: Sources, coded: Variable | None) -> Variable:
    reads, sources = [], given.settings
    for rule in given.rules:
        reads.append(read := read_by(rule, corpus))
        if (
            (kind := rule.source.quantity)
            and rule.source.bins
            and not read.reading.matches.hits.any()
        ):
            raise HandrailError(f"No text states the {kind}.", "Take it from a column instead.")
    factor = joined(name, reads, coded)
    marks = [source.after_event for source in sources if source.after_event is not None]
    return replace(
        factor,
        after_event=any(marks) if marks else None,
        dimension=next((one.dimension for one in sources if one.dimension), factor.dimension),
        definition=next((one.definition for one in sources if one.definition), factor.definition),
    )


def outcome_rule(study: Study, corpus: Corpus, outcome: Outcome) -> Rule:
    source = FactorSource.model_validate(outcome.model_dump(by_alias=True, exclude={"name"}))
    cells = listed_cells(corpus, source)
    if not outcome.tests_anything and as_yes_no(cells) is None:
        raise HandrailError(
            f"Column {outcome.column!r} holds {commonest_cells(cells)}, not just yes and no.",
            "Say which values count as the outcome, with `is`, `has` or `at_least`.",
        )
    rule = answer_rule(study, corpus, source, cells)
    # A report whose outcome was left open has an unknown outcome, not a mild one.
    source = source.model_copy(update={"blank": rule.source.blank or "unknown"})
    return replace(rule, source=source, gaps_unknown=True)


def outcome_reading(outcome: Outcome, rule: Rule, corpus: Corpus) -> Reading:
    reading = read_by(rule, corpus).reading
    if outcome.is_ and heads_deaths(outcome.name):
        others = reading.cells[~reading.matches.hits].dropna().unique()
        if missed := [x for x in others if says_death(x) and not leaves_death_open(x)]:
            raise HandrailError(
                f"Column {outcome.column!r} also holds {listed(missed)}, which would count as "
                f"not {outcome.name}.",
                "Add it to the outcome's `is`. If that is not meant, rename the outcome.",
            )
    return reading


def read_outcome(study: Study, corpus: Corpus) -> Variable | None:
    if (outcome := study.content.outcome) is None:
        return None
    with study.source.at("outcome"):
        reading = outcome_reading(outcome, outcome_rule(study, corpus, outcome), corpus)
        passed = reading.matches.passed
        if passed.nunique() < 2:
            values = commonest_cells(reading.cells)
            raise HandrailError(
                f"The outcome ({reading.description}) holds in "
                f"{'every' if passed.any() else 'no'} report where that column is filled, so there "
                "is nothing to compare.",
                f"The column holds {values or 'nothing'}. Change the test, add `blank: no` if that "
                "is what a blank means, or remove `design` and `outcome`.",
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
