"""What a cue, or a concept that the codebook misses, would find in a study's reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from handrail.model.codebook import Codebook, Factor
from handrail.model.language import speaking
from handrail.study.checking.codebook_edits import factor_named
from handrail.study.corpus import Corpus, read_corpus
from handrail.study.fitting import AFTER_CODING
from handrail.study.settings import Study
from handrail.study.storage.cache import StageCache
from handrail.text.coder import code
from handrail.text.open_coding.proposal import propose_codebook
from handrail.text.sampling import fair_sample

# A cue is tried at each key press, and this many reports take half a second.
MOST_TRIED = 20_000


@dataclass(frozen=True, eq=False)
class TrialReports:
    """All of a study's reports, or a fair sample of a large study's."""

    ids: pd.Series
    texts: pd.Series
    out_of: int


def trial_reports(study: Study) -> TrialReports:
    def read() -> Corpus:
        with speaking(study.content.language):
            return read_corpus(study, needs_text=True)

    return _kept_sample(StageCache(study), read)


def keep_trial_reports(stages: StageCache, corpus: Corpus) -> None:
    """A run has the reports at hand, so that a large table need not be read again for a sample."""
    if len(corpus.ids) > MOST_TRIED:
        _kept_sample(stages, lambda: corpus)


def _kept_sample(stages: StageCache, read: Callable[[], Corpus]) -> TrialReports:
    def draw() -> TrialReports:
        corpus = read()
        rows = fair_sample(corpus.texts.tolist(), MOST_TRIED)
        return TrialReports(corpus.ids.iloc[rows], corpus.texts.iloc[rows], len(corpus.ids))

    ignoring = (*AFTER_CODING, "codebook", "coding", "factors", "outcome")
    return stages.run("trials", draw, ignoring=ignoring)


@dataclass(frozen=True)
class Match:
    row: int
    before: str
    words: str
    after: str


def _matches(quotes: pd.DataFrame, texts: pd.Series, most: int) -> list[Match]:
    columns = ["report", "sentence_start", "start", "end", "sentence_end"]
    found = []
    for row, first, start, end, last in (
        quotes.drop_duplicates("report")[columns].head(most).to_numpy().tolist()
    ):
        text = texts.iloc[row]
        before = text[first:start] if start - first <= 90 else f"…{text[start - 90 : start]}"
        after = text[end:last] if last - end <= 90 else f"{text[end : end + 90]}…"
        found.append(Match(row, before, text[start:end], after))
    return found


@dataclass(frozen=True)
class CueTrial:
    reports: int
    """Those in which the cue matches; for an `ignore` cue, those whose code it removes."""
    changed: int
    """Those that the factor's cues would code otherwise with it."""
    matches: Sequence[Match]
    """The changed reports first."""


def try_cue(book: Codebook, name: str, kind: str, cue: str, texts: pd.Series) -> CueTrial:
    factor = factor_named(book, name)
    cues: dict[str, Any] = {kind: (*getattr(factor, kind), cue)}
    alone: dict[str, Any] = {"ignore": factor.ignore, kind: (cue,)}
    variants = (
        replace(factor, name="before"),
        replace(factor, name="after", **cues),
        Factor("alone", factor.dimension, **alone),
    )
    coding = code(replace(book, factors=variants), texts)
    changed = (coding.table["before"] != coding.table["after"]).to_numpy()
    quotes = coding.quotes[coding.quotes["factor"] == ("before" if kind == "ignore" else "alone")]
    news = changed[quotes["report"].to_numpy()]
    quotes = pd.concat([quotes[news], *([] if kind == "ignore" else [quotes[~news]])])
    return CueTrial(quotes["report"].nunique(), int(changed.sum()), _matches(quotes, texts, 30))


@dataclass(frozen=True)
class Proposed:
    factor: Factor
    reports: int
    matches: Sequence[Match]


def proposed_factors(book: Codebook, texts: pd.Series) -> list[Proposed]:
    """Recurring concepts that the book misses, commonest first, as their own cues find them."""
    draft = propose_codebook(texts, book).book
    known = {factor.name for factor in book.factors}
    if not draft or not (new := tuple(one for one in draft.factors if one.name not in known)):
        return []
    quotes = code(replace(draft, factors=new), texts).quotes
    own = ((one, quotes[quotes["factor"] == one.name]) for one in new)
    found = [Proposed(one, rows["report"].nunique(), _matches(rows, texts, 3)) for one, rows in own]
    return sorted(found, key=lambda one: -one.reports)
