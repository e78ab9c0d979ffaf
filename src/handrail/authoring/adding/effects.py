"""What added rows do to a study's reports in use, its decisions and its random sample."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from handrail.analyses.factors.stage import SMALLEST_SAMPLE
from handrail.formats.decision_log import read_decisions
from handrail.study.coding.books import study_book
from handrail.study.coding.stage import decisions_file
from handrail.study.decisions.applying import random_sample
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.names import folded
from handrail.study.reports.corpus import Corpus, study_corpus
from handrail.study.reports.readable import without_unreadable
from handrail.study.settings import Study

_MOST_CLASSES = 30
_COUNTED_OR_DATED = r"(?s)\W*\d.*"


@dataclass(frozen=True)
class SampleEffect:
    size: int
    """The reports of the random sample, before the new ones come."""
    to_check: int
    """The new reports whose places in the random order lie among them."""
    holds: bool
    """Whether the sample is large enough for corrected shares before those are checked."""


@dataclass(frozen=True)
class Effects:
    before: int
    after: int
    """The reports in use."""
    left_out: dict[str, int]
    """The new reports that the study would not use, by reason."""
    near_copies: int
    """The new reports in use that nearly repeat another, and count all the same."""
    decided: int
    """The reports with people's decisions."""
    decisions_lost: int
    """Those of them that could no longer be told from another report."""
    sample: SampleEffect | None


@dataclass(frozen=True, eq=False)
class InUse:
    corpus: Corpus
    checked: frozenset[int]
    """The lines of the reports with decisions."""
    order: pd.Index
    """All lines, in the random order."""


def in_use(study: Study, file: Path, table: pd.DataFrame) -> InUse:
    """The reports that a run would use of these rows."""
    book = None if study.content.panel else study_book(study)
    corpus = study_corpus(study, file, table, bool(book) or study.content.reads_quantities)
    log = decisions_file(study)
    decisions = read_decisions(log) if log else []
    finder = ReportFinder(corpus, decisions)
    rows = sorted({row for key in {one.report for one in decisions} for row in finder.find(key)})
    lines = corpus.table.index
    order = lines[finder.random_order] if rows else lines
    if book:
        corpus = without_unreadable(study, corpus, book, bulletins=True, keep=rows)
    return InUse(corpus, frozenset(lines[rows]), order[order.isin(corpus.table.index)])


def effects(before: InUse, after: InUse) -> Effects:
    reasons = Counter({one.reason: one.count for one in after.corpus.skipped})
    reasons -= Counter({one.reason: one.count for one in before.corpus.skipped})
    near = [sum(not one.exact for one in x.corpus.duplicates) for x in (before, after)]
    return Effects(
        before=len(before.order),
        after=len(after.order),
        left_out=dict(reasons),
        near_copies=max(near[1] - near[0], 0),
        decided=len(before.checked),
        decisions_lost=len(before.checked - after.checked),
        sample=_sample_effect(before, after),
    )


def _sample_effect(before: InUse, after: InUse) -> SampleEffect | None:
    sample = random_sample(before.order.to_numpy(), before.checked)
    if len(sample) < SMALLEST_SAMPLE:
        return None
    head = after.order[: np.flatnonzero(after.order.isin(sample)).max(initial=-1) + 1]
    to_check = head.difference(before.order).difference(list(after.checked))
    left = random_sample(after.order.to_numpy(), after.checked)
    return SampleEffect(len(sample), len(to_check), len(left) >= SMALLEST_SAMPLE)


def columns_in_use(study: Study, table: pd.DataFrame) -> list[str]:
    """The columns that some setting names."""
    settings = study.content.model_dump(mode="json", exclude_defaults=True)
    named = set(map(folded, _words(settings)))
    return [name for name in table.columns if folded(name) in named]


def _words(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        yield from (word for part in value for word in _words(part))
    elif isinstance(value, dict):
        yield from value if key == "where" else ()
        yield from (word for inner, part in value.items() for word in _words(part, inner))


def new_values(earlier: pd.Series, cells: pd.Series) -> list[str]:
    """In a column of a few classes, the words that only the new rows have.

    A test for "Fatal" does not find "Fatality", so such rows would count as not fatal.
    """
    known = set(map(folded, earlier.dropna().unique()))
    if not 0 < len(known) <= min(_MOST_CLASSES, earlier.count() / 3):
        return []
    worded = cells.dropna()
    if earlier.dropna().str.fullmatch(_COUNTED_OR_DATED).mean() > 0.5:
        worded = worded[~worded.str.fullmatch(_COUNTED_OR_DATED)]
    return [str(value) for value in worded.value_counts().index if folded(str(value)) not in known]
