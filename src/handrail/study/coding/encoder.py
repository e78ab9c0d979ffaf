"""The encoder: it is fitted on a study's reports, and encodes these and any others alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg
from handrail.study.coding.column_labels import LabelRule
from handrail.study.coding.outcome_scale import fit_scale
from handrail.study.coding.rule_fitting import Fitted, fit_item_rules, fit_outcome_rule, fit_rule
from handrail.study.coding.rules import EncodedSource, Rule, SourceData, in_states
from handrail.study.names import code_of, find_name, in_language
from handrail.study.reports.corpus import Corpus, column_in
from handrail.study.settings import Study
from handrail.study.settings.factors import FactorSource, Outcome
from handrail.study.settings.reports import YEAR
from handrail.study.tables.columns import as_categories, commonest_cells
from handrail.study.tables.deaths import heads_deaths, leaves_death_open, says_death
from handrail.study.variables import YES_NO, Variable, find_variable, found_by_any

BLANK_STRATUM = "(blank)"
FALL_FROM_HEIGHT = "Fall from height"

Variables = Mapping[str, Variable]


@dataclass(eq=False)
class Encoded:
    """Reports in the study's variables, and what could not be encoded."""

    factors: dict[str, Variable] = field(default_factory=dict)
    strata: dict[str, pd.Series] = field(default_factory=dict)
    outcome: Variable | None = None
    unseen: list[tuple[str, Sequence[object]]] = field(default_factory=list)
    """Variables, each with the values that the study has no state for."""
    missing: dict[str, list[str]] = field(default_factory=dict)
    """The columns that the reports lack, each with the variables that are read from it."""

    def lacks(self, corpus: Corpus, column: str | None, variable: str) -> bool:
        """Whether the column is missing, which is then recorded."""
        if column is None or column_in(corpus.table, column):
            return False
        self.missing.setdefault(column, []).append(variable)
        return True


@dataclass(eq=False)
class Encoder:
    """The rules that turn columns and stated quantities into a study's variables.

    Each `fit_` method stores its rules and returns the study's own variables, as scikit-learn's
    `fit_transform` does. `transform` applies the same rules to any reports, and changes nothing.
    `from_texts` is always the codebook's factors, as the coders found them in the same reports.
    """

    factors: dict[str, list[Rule]] = field(default_factory=dict)
    outcome: tuple[Outcome, Rule] | None = None
    labels: Sequence[LabelRule] = ()

    def _with_labels(self, corpus: Corpus, from_texts: Variables) -> dict[str, Variable]:
        factors = dict(from_texts)
        for rule in self.labels:
            factors |= rule.applied(corpus, factors)
        return factors

    def fit_outcome(self, study: Study, corpus: Corpus) -> Variable | None:
        if (outcome := study.content.outcome) is None:
            return None
        with study.source.at("outcome"):
            outcome, scale = fit_scale(study.content.reports, corpus, outcome)
            name = in_language(outcome.name, study.content.language)
            outcome = outcome.model_copy(update={"name": name})
            rule, data = fit_outcome_rule(study.content.reports, corpus, outcome)
            variable = _outcome(outcome, rule.transform(data))
            (reading,) = variable.readings
            if (passed := reading.matches.passed).nunique() < 2:
                raise HandrailError(
                    msg(
                        "The outcome ({description}) holds in {value} report where that column "
                        "is filled, so there is nothing to compare.",
                        description=reading.description,
                        value="every" if passed.any() else "no",
                    ),
                    msg(
                        "The column holds {commonest_cells}. Change the test, add `blank: no` "
                        "if that is what a blank means, or remove `design` and `outcome`.",
                        commonest_cells=commonest_cells(reading.cells) or "nothing",
                    ),
                )
        self.outcome = outcome, rule
        return replace(variable, scale=scale)

    def fit_factors(
        self, study: Study, corpus: Corpus, from_texts: Variables, training: Flags | None = None
    ) -> dict[str, Variable]:
        """All factors. With `training`, the bins of columns are fitted on those rows alone."""
        factors, self.factors = self._with_labels(corpus, from_texts), {}
        fall = find_variable(FALL_FROM_HEIGHT, from_texts)
        for key in study.content.factors:
            with study.source.at("factors", key):
                for name, sources, fitted in _fit_key(study, key, corpus, from_texts, training):
                    encoded = [rule.transform(data) for rule, data in fitted]
                    factors[name] = _described(_factor(name, encoded, factors.get(name)), sources)
                    if olds := study.content.formerly.get(key):
                        factors[name] = replace(factors[name], formerly=olds)
                    if fall and any(one.quantity == "fall height" for one in sources):
                        factors[name] = replace(factors[name], presumes=frozenset([fall]))
                    self.factors.setdefault(name, []).extend(rule for rule, _ in fitted)
        return factors

    def transform(
        self,
        corpus: Corpus,
        from_texts: Variables,
        adjusters: Sequence[Variable] = (),
        year_from_dates: bool = False,
    ) -> Encoded:
        """A missing column and a value that the study never saw give an unknown.

        The `adjusters` carry their fitted states. They are not stored here, since the encoder is
        cached with the coding, which a change of `adjust_for` must not repeat.
        """
        result, from_texts = Encoded(), self._with_labels(corpus, from_texts)

        def encode(name: str, rule: Rule) -> EncodedSource:
            missing = result.lacks(corpus, rule.source.column, name)
            return rule.transform(SourceData(corpus, rule.source, rule.decimal, missing))

        for name in {**from_texts, **self.factors}:
            rules = self.factors.get(name, [])
            encoded = [encode(name, rule) for rule in rules]
            result.unseen += [(name, one.unseen) for one in encoded]
            factor = _factor(name, encoded, from_texts.get(name))
            # A missing column might have shown the factor, so only a yes is certain.
            if any(rule.source.column in result.missing for rule in rules):
                factor = replace(factor, values=factor.values.where(factor.found))
            result.factors[name] = factor
        for adjuster in adjusters:
            if (name := adjuster.name) in result.factors:
                result.strata[name] = result.factors[name].values.astype(adjuster.values.dtype)
            elif result.lacks(corpus, name, name):
                result.strata[name] = pd.Series(None, corpus.ids.index, adjuster.values.dtype)
            else:
                years = corpus.years if year_from_dates and name == YEAR else None
                cells = (corpus.column(name) if years is None else years).fillna(BLANK_STRATUM)
                result.strata[name] = in_states(cells, adjuster.states)
                result.unseen.append((name, cells[result.strata[name].isna()].tolist()))
        if self.outcome:
            outcome, rule = self.outcome
            result.outcome = _outcome(outcome, source := encode(outcome.name, rule))
            unknown = source.reading.cells[result.outcome.values.isna()]
            result.unseen.append((outcome.name, unknown.dropna().tolist()))
        return result


def fit_strata(source: pd.Series | Variable) -> Variable:
    """A column or a factor as an adjusting variable. Blanks are a stratum, so they still count."""
    if isinstance(source, pd.Series):
        values = as_categories(source.fillna(BLANK_STRATUM))
        return Variable(name=str(source.name), values=values, graded=True)
    if not source.values.hasnans:
        return source
    values = source.values.cat.add_categories(BLANK_STRATUM).fillna(BLANK_STRATUM)
    return replace(source, values=values, graded=True)


def _fit_key(
    study: Study, key: str, corpus: Corpus, from_texts: Variables, training: Flags | None
) -> Iterator[tuple[str, Sequence[FactorSource], list[Fitted]]]:
    """The name, sources and rules of the factor under a key. A column of lists gives several."""
    settings, sources = study.content.reports, study.content.factors[key]
    name = find_variable(key, from_texts) or in_language(key, study.content.language)
    if name not in from_texts and len(twins := [x for x in from_texts if code_of(x) == key]) > 1:
        raise HandrailError(
            msg("{key!r} is the code of {twins}.", key=key, twins=listed(twins)),
            "Write the whole name.",
        )
    if name not in from_texts and (twin := find_name(code_of(key) or "", from_texts)):
        raise HandrailError(
            msg(
                "{key!r} has the code of the codebook's {twin!r}, but not its name.",
                key=key,
                twin=twin,
            ),
            msg(
                "Write {code_of} alone to add to that factor, or use another code.",
                code_of=code_of(key),
            ),
        )
    alone = len(sources) == 1 and name not in from_texts
    if alone and (items := fit_item_rules(settings, corpus, sources[0])):
        grouped = sources[0].model_copy(update={"dimension": sources[0].dimension or key})
        yield from ((f"{key}: {item}", [grouped], [fitted]) for item, fitted in items.items())
        return
    inverted = name in from_texts and from_texts[name].inverted
    read = [one for one in sources if one.column or one.quantity]
    rules = [fit_rule(settings, corpus, one, inverted, training) for one in read]
    for rule, data in rules:
        if (kind := rule.source.quantity) and rule.source.bins and data.numbers.isna().all():
            raise HandrailError(
                msg("No text states the {kind}.", kind=kind),
                "Delete this factor, or take it from a column.",
            )
    yield name, sources, rules


def _factor(name: str, sources: Sequence[EncodedSource], coded: Variable | None) -> Variable:
    """The factor that these sources give, together with what the coders found."""
    readings = (*(coded.readings if coded else ()), *(source.reading for source in sources))
    if not readings:
        raise HandrailError(
            msg("The factor {name!r} has no source.", name=name), "Add `column:` with its name."
        )
    for reading, states, _ in sources:
        if states is None:
            continue
        if len(readings) > 1:
            raise HandrailError(
                msg(
                    "{name!r} has several sources, but {description} gives it the states "
                    "{categories} rather than yes or no.",
                    name=name,
                    description=reading.description,
                    categories=listed(states.cat.categories, most=4),
                ),
                "Say which values count, with `is`, `has` or `at_least`.",
            )
        return Variable(name=name, values=states, readings=readings, graded=True)
    values = found_by_any(readings, coded.states if coded else YES_NO)
    blank = coded or Variable(name=name, values=values, bad_state=YES_NO[0])
    return replace(blank, values=values, readings=readings)


def _described(factor: Variable, sources: Sequence[FactorSource]) -> Variable:
    marks = [source.after_event for source in sources if source.after_event is not None]
    by_default = "setting" if any(one.quantity for one in sources) else None
    return replace(
        factor,
        after_event=any(marks) if marks else None,
        ordered=any(one.bins for one in sources),
        kind=next((one.kind for one in sources if one.kind), factor.kind or by_default),
        dimension=next((one.dimension for one in sources if one.dimension), factor.dimension),
        definition=next((one.definition for one in sources if one.definition), factor.definition),
    )


def _outcome(outcome: Outcome, source: EncodedSource) -> Variable:
    if outcome.is_ and heads_deaths(outcome.name):
        others = source.reading.cells[~source.reading.matches.hits].dropna().unique()
        if missed := [x for x in others if says_death(x) and not leaves_death_open(x)]:
            raise HandrailError(
                msg(
                    "Column {column!r} also holds {missed}, which would count as not {name}.",
                    column=outcome.column,
                    missed=listed(missed),
                    name=outcome.name,
                ),
                "Add it to the outcome's `is`. If that is not meant, rename the outcome.",
            )
    return _factor(outcome.name, [source], None)
