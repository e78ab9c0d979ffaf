"""Describe the corpus, the factors and the outcome by counting."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from handrail.model.codebook import Codebook
from handrail.model.language import t
from handrail.stats.correction import CorrectedShare
from handrail.stats.ranking import TOP, resampled_counts, top_chances
from handrail.stats.severity import outcome_links
from handrail.stats.shares import Share, share_of
from handrail.study.coding.quotes import QuoteSampler
from handrail.study.corpus import Corpus
from handrail.study.designs import scenario_risks
from handrail.study.results.factors import (
    Coverage,
    FactorResult,
    OutcomeResult,
    ReportCounts,
    SourceCount,
)
from handrail.study.roles import Roles, Rows
from handrail.study.settings import Study
from handrail.study.tables.columns import one_spelling
from handrail.study.tables.guessing import WORD, sample_cells
from handrail.study.variables import Variable

PROFILE_VALUES = 10


def _share_with_any(marks: Sequence[pd.Series | Rows]) -> Share:
    return share_of(np.any(marks, axis=0).sum(), len(marks[0]))


def count_reports(
    corpus: Corpus, profile: Sequence[str] = (), notes: Sequence[str] = ()
) -> ReportCounts:
    words = sample_cells(corpus.texts).map(lambda text: len(re.findall(WORD, text)))
    years = {} if corpus.years is None else corpus.years.value_counts().sort_index().to_dict()
    return ReportCounts(
        read=corpus.read,
        used=len(corpus.table),
        skipped=corpus.skipped,
        notes=(*corpus.notes, *notes),
        median_words=round(words.median()) if corpus.text_columns else None,
        by_year={str(year): count for year, count in years.items()},
        by_column={name: _commonest_values(corpus.column(name)) for name in profile},
    )


def _commonest_values(cells: pd.Series) -> dict[str, int]:
    counts = one_spelling(cells).fillna(t("(blank)")).value_counts().sort_index()
    commonest = counts.sort_values(ascending=False, kind="stable").head(PROFILE_VALUES)
    return {str(value): count for value, count in commonest.items()}


def coverage(roles: Roles, book: Codebook | None) -> tuple[Coverage, ...]:
    titles = {dimension.name: dimension.title for dimension in book.dimensions} if book else {}
    rows = []
    for name in dict.fromkeys(factor.dimension for factor in roles.factors.values()):
        factors = [factor for factor in roles.factors.values() if factor.dimension == name]
        in_texts = [
            reading.matches.hits | factor.ruled_out
            for factor in factors
            for reading in factor.readings
            if reading.column is None
        ]
        anywhere = [
            one.readings[0].matches.passed.astype(bool) if one.graded else one.found
            for one in factors
        ]
        rows.append(
            Coverage(
                name,
                titles.get(name, name[:1].upper() + name[1:]),
                _share_with_any(in_texts) if in_texts else None,
                _share_with_any([*in_texts, *anywhere]),
            )
        )
    return tuple(rows)


def describe_factors(
    study: Study, roles: Roles, sampler: QuoteSampler, corrected: Mapping[str, CorrectedShare]
) -> tuple[FactorResult, ...]:
    chances = _top_chances(roles, study.content.seed)
    rows = [
        row
        for name, factor in roles.factors.items()
        for row in _rows(study, factor, roles, sampler, corrected.get(name), chances.get(name))
    ]
    return tuple(
        sorted(
            rows,
            key=lambda row: (
                row.kept_out is not None,
                row.graded,
                # The states of a graded factor stay together and in their own order.
                0 if row.graded or not row.outcome else -row.outcome.share_of_outcomes.count,
                0 if row.graded else -(row.share or 0),
            ),
        )
    )


def _top_chances(roles: Roles, seed: int) -> dict[str, float]:
    """Factors rank by the accidents that they touch: the severe ones, if there is an outcome."""
    counts = roles.severity.found if roles.severity else True
    touched = {
        one.name: marks
        for one in roles.predictors
        if not one.graded and (marks := (one.found & counts)[roles.accidents.index]).any()
    }
    if len(touched) <= TOP:
        return {}
    draws = resampled_counts(np.column_stack(list(touched.values())), seed)
    return dict(zip(touched, top_chances(draws), strict=True))


def _rows(
    study: Study,
    factor: Variable,
    roles: Roles,
    sampler: QuoteSampler,
    corrected: CorrectedShare | None,
    top_three: float | None,
) -> Iterable[FactorResult]:
    kept_out = roles.kept_out(factor)
    links = None
    if roles.severity and not kept_out:
        links = outcome_links(roles.cases, [factor.name], roles.severity.name, roles.adjust_for)
    risks = None if kept_out else scenario_risks(study, roles, [factor.name])
    values = roles.accidents[factor.name]
    from_text = not factor.graded and any(one.column is None for one in factor.readings)
    bounded = from_text and study.content.unmentioned == "unknown" and len(values)
    known = values.count()
    ruled_out = int((factor.ruled_out & ~factor.found)[values.index].sum())
    sources = tuple(
        SourceCount(reading.description, int(reading.matches.passed[values.index].sum()))
        for reading in factor.readings
    )
    for position, state in enumerate(factor.shown_states):
        count = int((values == state).sum())
        yield FactorResult(
            **vars(share_of(count, known)),
            name=factor.label(state),
            factor=factor.name,
            state=state,
            graded=factor.graded,
            dimension=factor.dimension,
            definition=factor.definition,
            ruled_out=ruled_out,
            unknown=int(len(values) - known),
            sources=sources,
            corrected=corrected,
            kept_out=kept_out,
            top_three=top_three,
            outcome=links[position] if links else None,
            risk=risks[position] if risks else None,
            bounds=(count / len(values), 1 - ruled_out / len(values)) if bounded else None,
            quotes=sampler.of_state(factor, state, values.index),
        )


def describe_outcome(roles: Roles, corpus: Corpus, sampler: QuoteSampler) -> OutcomeResult | None:
    if (outcome := roles.outcome) is None:
        return None
    known = outcome.values.notna()
    by_year: Mapping[str, Share] = {}
    if corpus.years is not None:
        by_year = {
            str(year): share_of(found.sum(), len(found))
            for year, found in outcome.found[known].groupby(corpus.years)
        }
    return OutcomeResult(
        **vars(share_of(outcome.found.sum(), known.sum())),
        name=outcome.name,
        definition=outcome.readings[0].description,
        unknown=int((~known).sum()),
        adjusted_for=tuple(roles.adjust_for),
        by_year=by_year,
        quotes=sampler.of_state(outcome, outcome.states[0], known.index),
    )


def share_with_none(roles: Roles, names: Iterable[str]) -> Share:
    """Of the reports in which these yes/no factors are all known, those that have none."""
    cases = roles.accidents[[name for name in names if not roles.factors[name].graded]].dropna()
    found = sum((cases[name].cat.codes == 0).to_numpy(dtype=int) for name in cases)
    return share_of(len(cases) - np.count_nonzero(found), len(cases))
