"""Count the reports, what their texts cover, and the outcome."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from handrail.analyses.corpus.results import Coverage
from handrail.analyses.corpus.settings import CorpusKeys
from handrail.model.arrays import Flags
from handrail.model.language import t
from handrail.stats.shares import Share, share_of
from handrail.study.coding.quotes import QuoteSampler
from handrail.study.reports.corpus import Corpus
from handrail.study.results import OutcomeResult, ReportCounts
from handrail.study.roles.assigning import Roles
from handrail.study.roles.exposure import ordinary_work
from handrail.study.run import Run, once_per_run
from handrail.study.settings import NetworkKeys
from handrail.study.tables.columns import one_spelling
from handrail.study.tables.guessing import WORD, sample_cells
from handrail.study.variables import Variable

PROFILE_VALUES = 10


@once_per_run
def report_counts(run: Run[CorpusKeys]) -> ReportCounts:
    study, work = run.study, ordinary_work(run.study, run.roles)
    with study.source.at("profile"):
        return count_reports(run.coded.corpus, study.content.profile, work.notes if work else ())


def describe_corpus(run: Run[CorpusKeys]) -> dict[str, object]:
    roles, corpus = run.roles, run.coded.corpus
    return {
        "reports": report_counts(run),
        "outcome": describe_outcome(roles, corpus, run.sampler),
        "coverage": coverage(run),
        "nothing_mentioned": share_with_none(roles, roles.causes),
    }


def corpus_files(run: Run[CorpusKeys]) -> list[Path]:
    work = ordinary_work(run.study, run.roles)
    read = [*run.coded.corpus.files, *run.coded.files]
    return [*read, work.file] if work and work.file else read


def _share_with_any(marks: Sequence[pd.Series | Flags]) -> Share:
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


@once_per_run
def coverage(run: Run[NetworkKeys]) -> tuple[Coverage, ...]:
    roles, book = run.roles, run.coded.book
    titles = {dimension.name: dimension.title for dimension in book.dimensions} if book else {}
    rows = []
    for name in dict.fromkeys(factor.dimension for factor in roles.factors.values()):
        factors, in_texts, anywhere = telling_of(roles, name)
        rows.append(
            Coverage(
                name,
                titles.get(name, t(name[:1].upper() + name[1:])),
                _share_with_any(in_texts) if in_texts else None,
                _share_with_any(anywhere),
                any(one.is_cause for one in factors),
            )
        )
    return tuple(rows)


def telling_of(roles: Roles, name: str) -> tuple[list[Variable], list[Any], list[Any]]:
    """A dimension's factors, and who tells of each: in the texts, and in any source."""
    own = (factor for factor in roles.factors.values() if factor.dimension == name)
    factors = [one for factor in own for one in factor.as_coded]
    # A slip says nothing of the causes that share its dimension.
    factors = [one for one in factors if one.is_cause] or factors
    in_texts = [
        reading.matches.hits | factor.ruled_out
        for factor in factors
        for reading in factor.readings
        if reading.column is None
    ]
    anywhere = [
        one.readings[0].matches.passed.astype(bool) if one.graded else one.found for one in factors
    ]
    return factors, in_texts, [*in_texts, *anywhere]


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


def share_with_none(roles: Roles, factors: Iterable[Variable]) -> Share:
    """Of the reports in which these yes/no factors are all known, those that have none."""
    cases = pd.DataFrame({one.name: one.values for one in factors}, roles.accidents.index).dropna()
    found = sum((cases[name].cat.codes == 0).to_numpy(dtype=int) for name in cases)
    return share_of(len(cases) - np.count_nonzero(found), len(cases))
