"""The reports that one stored key may mean, and how sure that is."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from handrail.formats.first_reading import first_reading
from handrail.model.decisions import ReportKey
from handrail.study.decisions import text_variants
from handrail.study.decisions.fingerprints import Sketch, numbers_of, stored_cells
from handrail.study.decisions.report_index import (
    ReportIndex,
    is_one_typo_from,
    opening_of,
    text_digest,
)
from handrail.study.decisions.similarity import FEW_SHINGLES, MANY_SHINGLES, similarity

# Reports needed to recognise a form's header as common text, and each kind of title page.
_SOME_REPORTS, _MANY_REPORTS = 3, 20
_MOST_WITH_ONE_ID = 100
# Rows of a few codes often agree by chance, so a match without a text has only this vote.
_BARE_ROW = 0.25

Texts = Mapping[int, tuple[str, int | None]]
"""By report, a text that it has or had, with the number of the joined row that held it."""


@dataclass(frozen=True)
class ReportMatch:
    rows: Sequence[int]
    is_sure: bool
    """Otherwise it stands only if the file is the one that was decided on."""
    joined_row: int | None = None
    vote: float = 1.0
    """Its weight as evidence that the file is that one."""


@dataclass(frozen=True)
class ReportQuery:
    key: ReportKey
    at: datetime | None = None
    """When it was first decided on."""
    quotes: Sequence[str] = ()


def variant_matches(index: ReportIndex, keys: Sequence[ReportKey]) -> Mapping[str, Texts]:
    """For each key's digest, the reports that have it by fewer columns or rows."""
    found: dict[str, dict[int, tuple[str, int | None]]] = defaultdict(dict)
    openings, wanted = {key.opening for key in keys}, {key.digest for key in keys}
    for read in (text_variants.of_fewer_columns, text_variants.of_joined_rows) if keys else ():
        for row, text, joined_row in read(index.corpus, openings):
            if (digest := text_digest(text)) in wanted:
                found[digest].setdefault(row, (text, joined_row))
    return found


def match_of(index: ReportIndex, query: ReportQuery, others: Texts) -> ReportMatch | None:
    """`others` has the variants of today's texts that have the key's digest."""
    key = query.key
    same = {row: (index.text(row), None) for row in index.with_digest(key.digest)} or others
    with_id = index.with_id(key.id)
    if same:
        return _same_text(index, query, same, [row for row in with_id if row in same])
    placed = with_id if key.id else index.alone_with_opening(key.opening)
    rows = [row for row in placed[:_MOST_WITH_ONE_ID] if not _is_later(index, query, row)]
    matches = [match for row in rows if (match := _changed_text(index, query, row))]
    return matches[0] if len(matches) == 1 else None


def match_despite_typo(index: ReportIndex, key: ReportKey) -> ReportMatch | None:
    """A slow last resort, where too little of the old text is stored to compare."""
    rows = index.with_id(key.id)
    text = index.text(rows[0]) if len(rows) == 1 else None
    if text is not None and opening_of(text) == key.opening and is_one_typo_from(key.digest, text):
        return ReportMatch(rows, is_sure=False, vote=0)
    return None


def _same_text(
    index: ReportIndex, query: ReportQuery, same: Texts, with_id: list[int]
) -> ReportMatch | None:
    rows, cells = with_id or list(same), stored_cells(query.key.fingerprint)
    text, joined_row = same[rows[0]]
    is_distinctive = index.count_distinctive(text, rows[0]) >= FEW_SHINGLES
    if is_distinctive and len(same) == 1 and not cells:
        return ReportMatch(rows, True, joined_row)
    rows = [row for row in rows if not _is_later(index, query, row)]
    differing = [index.differing_cells(cells, row) for row in rows]
    if agreeing := [row for row, count in zip(rows, differing, strict=True) if not count]:
        if query.key.id and not with_id and len(agreeing) > 1 and not is_distinctive:
            return None
        return ReportMatch(agreeing, False, joined_row, 1.0 if text.strip() else _BARE_ROW)
    # One cell may have been corrected.
    is_placed = with_id or (len(same) == 1 and not query.key.id)
    return ReportMatch(rows, False, joined_row, vote=0) if is_placed and differing == [1] else None


def _changed_text(index: ReportIndex, query: ReportQuery, row: int) -> ReportMatch | None:
    joined = text_variants.joined_texts(index.corpus, row)
    alike = _similar_text(index, query, row, joined)
    if joined or (alike and alike.is_sure):
        return alike
    return _earlier_version(index, query, row) or alike


def _similar_text(
    index: ReportIndex, query: ReportQuery, row: int, joined: Sequence[str]
) -> ReportMatch | None:
    key, reports = query.key, len(index.digests)
    if key.fingerprint:
        old = Sketch.stored(key.fingerprint)
    elif text_digest(key.opening) == key.digest:
        old = Sketch.of_text(key.opening)
    elif reports >= (_MANY_REPORTS if _is_title(key.opening) else _SOME_REPORTS):
        old = Sketch.of_pieces(key.opening, query.quotes)
    else:
        return None
    distinctive = partial(index.distinctive, size=old.size, but=[row], nearest_too=True)
    found = [
        (alike, number)
        for number, text in (*enumerate(joined), (None, index.text(row)))
        if (alike := similarity(old, text, distinctive, has_background=reports >= _SOME_REPORTS))
    ]
    if not found:
        return None
    alike, joined_row = max(found, key=lambda one: one[0].share)
    return ReportMatch([row], alike.is_sure, joined_row, vote=0 if alike.is_doubtful else 1)


def _earlier_version(index: ReportIndex, query: ReportQuery, row: int) -> ReportMatch | None:
    """By the digest of the text less an addition, or of the document as it was first read."""
    key, text, source = query.key, index.text(row), index.corpus.file
    file = source / str(key.id) if source.is_dir() else source
    # Earlier versions did not read a form's fields, so all its answers may count as additions.
    is_document = (source.is_dir() or source.name == key.id) and not key.fingerprint
    first = first_reading(file) if is_document else ""
    for old in (first, *text_variants.before_an_addition(text)):
        if text_digest(old) != key.digest or not old:
            continue
        # With no reports to compare, what was added may be all that tells of the accident.
        can_tell = len(index.digests) >= _SOME_REPORTS or _is_most_of(old, text)
        distinctive = index.count_distinctive(old, row) if can_tell else 0
        is_all = distinctive and (not is_document or _adds_nothing(index, old, row))
        if is_all or distinctive >= FEW_SHINGLES:
            return ReportMatch([row], is_sure=distinctive >= MANY_SHINGLES)
        # A form's labels alone match any copy of the form, so the file must predate the decision.
        if old is first and query.at and int(file.stat().st_mtime) <= query.at.timestamp():
            return ReportMatch([row], is_sure=True)
    return None


def _adds_nothing(index: ReportIndex, old: str, row: int) -> bool:
    """Whether the old text held about all that is specific to today's."""
    text = index.text(row)
    added = index.count_distinctive(text, row) - index.count_distinctive(old, row)
    return added < FEW_SHINGLES and _has_numbers_of(old, text)


def _is_later(index: ReportIndex, query: ReportQuery, row: int) -> bool:
    """Whether the accident happened in a year after the decision."""
    dates = index.corpus.dates
    return bool(dates is not None and query.at and dates.iloc[row].year > query.at.year)


def _is_title(opening: str) -> bool:
    words = re.findall(r"[A-Za-z]{3,}", opening)
    return 2 * sum(word.istitle() for word in words) > len(words)


def _is_most_of(old: str, text: str) -> bool:
    return len(old) > 0.8 * len(text) and _has_numbers_of(old, text)


def _has_numbers_of(old: str, text: str) -> bool:
    return set(numbers_of(text)) <= set(numbers_of(old))
