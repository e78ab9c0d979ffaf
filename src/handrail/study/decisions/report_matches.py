"""The reports that one stored key may mean, and how sure that is."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from handrail.formats.first_reading import first_reading
from handrail.model.decisions import ReportKey
from handrail.study.decisions import readings
from handrail.study.decisions.fingerprints import Sample, numbers_of, stored_cells
from handrail.study.decisions.likeness import AMPLE, TELLING, likeness
from handrail.study.decisions.report_index import (
    ReportIndex,
    is_one_typo_from,
    opening_of,
    text_digest,
)

# It takes some reports to show a form's header, and many to show each kind of title page.
_SOME_REPORTS, _MANY_REPORTS = 3, 20
_MOST_WITH_ONE_ID = 100
# Rows of a few codes often agree by chance, so each is only this much of a vote.
_BARE_ROW = 0.25

Texts = Mapping[int, tuple[str, int | None]]
"""By report, a text that it has or had, with the number of the joined row that held it."""


@dataclass(frozen=True)
class Match:
    rows: Sequence[int]
    is_sure: bool
    """Otherwise it stands only if the file is the one that was decided on."""
    joined_row: int | None = None
    vote: float = 1.0
    """How far it shows that."""


@dataclass(frozen=True)
class Sought:
    key: ReportKey
    at: datetime | None = None
    """When it was first decided on."""
    quotes: Sequence[str] = ()


def other_readings(index: ReportIndex, keys: Sequence[ReportKey]) -> Mapping[str, Texts]:
    """For each key's digest, the reports that have it by fewer columns or rows."""
    found: dict[str, dict[int, tuple[str, int | None]]] = defaultdict(dict)
    openings, wanted = {key.opening for key in keys}, {key.digest for key in keys}
    for read in (readings.of_fewer_columns, readings.of_joined_rows) if keys else ():
        for row, text, joined_row in read(index.corpus, openings):
            if (digest := text_digest(text)) in wanted:
                found[digest].setdefault(row, (text, joined_row))
    return found


def match_of(index: ReportIndex, sought: Sought, others: Texts) -> Match | None:
    """`others` has the key's other readings."""
    key = sought.key
    same = {row: (index.text(row), None) for row in index.with_digest(key.digest)} or others
    with_id = index.with_id(key.id)
    if same:
        return _same_text(index, sought, same, [row for row in with_id if row in same])
    placed = with_id if key.id else index.alone_with_opening(key.opening)
    rows = [row for row in placed[:_MOST_WITH_ONE_ID] if not _is_later(index, sought, row)]
    matches = [match for row in rows if (match := _changed_text(index, sought, row))]
    return matches[0] if len(matches) == 1 else None


def with_typo_mended(index: ReportIndex, key: ReportKey) -> Match | None:
    """For where too little of a text is known, as behind a header. The search is slow."""
    rows = index.with_id(key.id)
    if len(rows) == 1 and opening_of(text := index.text(rows[0])) == key.opening:
        return Match(rows, is_sure=False, vote=0) if is_one_typo_from(key.digest, text) else None
    return None


def _same_text(index: ReportIndex, sought: Sought, same: Texts, with_id: list[int]) -> Match | None:
    rows, cells = with_id or list(same), stored_cells(sought.key.fingerprint)
    text, joined_row = same[rows[0]]
    is_telling = index.particulars(text, rows[0]) >= TELLING
    if is_telling and len(same) == 1 and not cells:
        return Match(rows, True, joined_row)
    rows = [row for row in rows if not _is_later(index, sought, row)]
    differing = [index.differing_cells(cells, row) for row in rows]
    if agreeing := [row for row, count in zip(rows, differing, strict=True) if not count]:
        if sought.key.id and not with_id and len(agreeing) > 1 and not is_telling:
            return None
        return Match(agreeing, False, joined_row, 1.0 if text.strip() else _BARE_ROW)
    # One cell may have been corrected.
    is_placed = with_id or (len(same) == 1 and not sought.key.id)
    return Match(rows, False, joined_row, vote=0) if is_placed and differing == [1] else None


def _changed_text(index: ReportIndex, sought: Sought, row: int) -> Match | None:
    joined = readings.joined_texts(index.corpus, row)
    alike = _alike(index, sought, row, joined)
    if joined or (alike and alike.is_sure):
        return alike
    return _as_it_was(index, sought, row) or alike


def _alike(index: ReportIndex, sought: Sought, row: int, joined: Sequence[str]) -> Match | None:
    key, reports = sought.key, len(index.digests)
    if key.fingerprint:
        old = Sample.stored(key.fingerprint)
    elif text_digest(key.opening) == key.digest:
        old = Sample.of_text(key.opening)
    elif reports >= (_MANY_REPORTS if _is_title(key.opening) else _SOME_REPORTS):
        old = Sample.of_pieces(key.opening, sought.quotes)
    else:
        return None
    particular = partial(index.particular, run=old.run, but=[row], nearest_too=True)
    found = [
        (alike, number)
        for number, text in (*enumerate(joined), (None, index.text(row)))
        if (alike := likeness(old, text, particular, has_peers=reports >= _SOME_REPORTS))
    ]
    if not found:
        return None
    alike, joined_row = max(found, key=lambda one: one[0].share)
    return Match([row], alike.is_sure, joined_row, vote=0 if alike.is_doubtful else 1)


def _as_it_was(index: ReportIndex, sought: Sought, row: int) -> Match | None:
    """By the digest of the text less an addition, or of the document as it was first read."""
    key, text, source = sought.key, index.text(row), index.corpus.file
    file = source / str(key.id) if source.is_dir() else source
    # A document's additions may be all its answers, which were not read at first.
    is_document = (source.is_dir() or source.name == key.id) and not key.fingerprint
    first = first_reading(file) if is_document else ""
    for old in (first, *readings.before_an_addition(text)):
        if text_digest(old) != key.digest or not old:
            continue
        # With no reports to compare, what was added may be all that tells of the accident.
        can_tell = len(index.digests) >= _SOME_REPORTS or _is_most_of(old, text)
        particulars = index.particulars(old, row) if can_tell else 0
        is_all = particulars and (not is_document or _adds_nothing(index, old, row))
        if is_all or particulars >= TELLING:
            return Match([row], is_sure=particulars >= AMPLE)
        # A form's labels fit any file. It must be older than the decision.
        if old is first and sought.at and int(file.stat().st_mtime) <= sought.at.timestamp():
            return Match([row], is_sure=True)
    return None


def _adds_nothing(index: ReportIndex, old: str, row: int) -> bool:
    """Whether the old text held about all that is particular to today's."""
    text = index.text(row)
    added = index.particulars(text, row) - index.particulars(old, row)
    return added < TELLING and _has_numbers_of(old, text)


def _is_later(index: ReportIndex, sought: Sought, row: int) -> bool:
    """Whether the accident happened in a year after the decision."""
    dates = index.corpus.dates
    return bool(dates is not None and sought.at and dates.iloc[row].year > sought.at.year)


def _is_title(opening: str) -> bool:
    words = re.findall(r"[A-Za-z]{3,}", opening)
    return 2 * sum(word.istitle() for word in words) > len(words)


def _is_most_of(old: str, text: str) -> bool:
    return len(old) > 0.8 * len(text) and _has_numbers_of(old, text)


def _has_numbers_of(old: str, text: str) -> bool:
    return set(numbers_of(text)) <= set(numbers_of(old))
