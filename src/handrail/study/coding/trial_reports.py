"""The reports on which cues are tried while a codebook is edited."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from handrail.model.language import speaking
from handrail.study.reports.corpus import Corpus, read_corpus
from handrail.study.settings import ReadingKeys, Study
from handrail.study.storage.stage_cache import StageCache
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

    return _cached_sample(StageCache(study), read)


def keep_trial_reports(cache: StageCache, corpus: Corpus) -> None:
    """Cache the sample during a run, so that a large table need not be read again for it."""
    if len(corpus.ids) > MOST_TRIED:
        _cached_sample(cache, lambda: corpus)


def _cached_sample(cache: StageCache, read: Callable[[], Corpus]) -> TrialReports:
    def draw() -> TrialReports:
        corpus = read()
        rows = fair_sample(corpus.texts.tolist(), MOST_TRIED)
        return TrialReports(corpus.ids.iloc[rows], corpus.texts.iloc[rows], len(corpus.ids))

    return cache.run("trials", draw, ReadingKeys)
