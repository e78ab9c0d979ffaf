"""Finding again, in today's reports, the report and the words that a decision was made on.

An id alone is not enough, since a new export may reuse it. A text that is specific to one report
is. A weaker match is accepted only if the other decisions show that the file is the same.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from handrail.model.decisions import Decision, Passage, ReportKey
from handrail.study.decisions.fingerprints import fingerprint_of, shingle_size, shingles_of
from handrail.study.decisions.report_index import ReportIndex, digest_value, opening_of, text_digest
from handrail.study.decisions.report_matches import (
    ReportMatch,
    ReportQuery,
    match_despite_typo,
    match_of,
    variant_matches,
)
from handrail.study.decisions.sample_order import sort_keys
from handrail.study.decisions.text_variants import joined_texts
from handrail.study.reports.corpus import Corpus

# A shorter quote may well be in another report too.
_LONG_QUOTE = 40


def report_key(id: str | None, text: str) -> ReportKey:
    """For a report that is in no study yet."""
    fingerprint = fingerprint_of(text, shingles_of(text, shingle_size(text)), {}, "")
    digest = text_digest(text or id or "")
    return ReportKey(id=id, digest=digest, opening=opening_of(text), fingerprint=fingerprint)


def quoted_spans(text: str, quote: str, spans: Sequence[Passage]) -> list[Passage]:
    """Where a decision's words are in today's text: at their span, or else nearest to it."""
    found = []
    for one in spans or [Passage(0, 0, quote)]:
        if not one.words:
            continue
        if 0 <= one.start < one.end <= len(text) and text[one.start : one.end] == one.words:
            found.append(one)
        elif moved := [match.span() for match in re.finditer(re.escape(one.words), text)]:
            _, start, end = min((abs(start - one.start), start, end) for start, end in moved)
            found.append(replace(one, start=start, end=end))
    return found


class ReportFinder:
    def __init__(self, corpus: Corpus, decisions: Iterable[Decision] = ()) -> None:
        self._index = ReportIndex(corpus)
        self._matches: dict[ReportKey, ReportMatch | None] = {}
        self._found: dict[ReportKey, ReportMatch | None] = {}
        by_report = defaultdict(list)
        for decision in decisions:
            by_report[decision.report].append(decision)
        self._look_for([_query(key, made) for key, made in by_report.items()])
        # A report keeps the place in the random order that it had when it was first checked.
        self._checked = {
            row: value
            for key, match in reversed(self._found.items())
            if match and match.joined_row is None and (value := digest_value(key.digest))
            for row in match.rows
        }

    @cached_property
    def random_order(self) -> NDArray[np.intp]:
        """All reports, shuffled by their digests: the same for every seed and order of rows."""
        return np.argsort(sort_keys(self._index.digests, self._checked), kind="stable")

    def key(self, row: int) -> ReportKey:
        return self._index.key(row)

    def copies(self, row: int) -> list[int]:
        """The reports that have this one's text, itself among them."""
        return self._index.with_digest(f"{self._index.digests[row]:016x}")

    def with_keys(self, keys: Iterable[ReportKey]) -> "ReportFinder":
        """A finder that weighs these keys together, as it does those of the decisions."""
        finder = copy(self)
        finder._matches, finder._found = dict(self._matches), dict(self._found)
        finder._look_for([ReportQuery(x) for x in dict.fromkeys(keys) if x not in self._found])
        return finder

    def find(self, key: ReportKey) -> Sequence[int]:
        return match.rows if (match := self._accepted(key)) else []

    def joined_row(self, key: ReportKey) -> int | None:
        """Which of its report's joined rows the key is of, unless it is of the whole."""
        return match.joined_row if (match := self._accepted(key)) else None

    def joined_rows(self, row: int) -> int:
        return len(joined_texts(self._index.corpus, row))

    def _accepted(self, key: ReportKey) -> ReportMatch | None:
        if key not in self._found:
            # A key that was made on this very file needs no weighing against all the others.
            if _file_of(key) == self._index.file_digest and self._index.with_digest(key.digest):
                self._found[key] = match_of(self._index, ReportQuery(key), {})
            else:
                self._look_for([ReportQuery(key)])
        return self._found[key]

    def _look_for(self, queries: Sequence[ReportQuery]) -> None:
        index = self._index
        lost = [one.key for one in queries if not index.with_digest(one.key.digest)]
        others = variant_matches(index, lost)
        for one in queries:
            self._matches[one.key] = match_of(index, one, others.get(one.key.digest, {}))
        missed = [key for key in lost if not self._matches[key]]
        if 2 * len(missed) <= len(self._matches):
            self._matches |= {key: match_despite_typo(index, key) for key in missed}
        self._found |= {one.key: self._matches[one.key] for one in queries}
        for file in {_file_of(one.key) for one in queries}:
            self._resolve_unsure(file)

    def _resolve_unsure(self, file: str) -> None:
        """Accept or reject the unsure matches among the keys that were made on one file."""
        matches = {key: one for key, one in self._matches.items() if _file_of(key) == file}
        unsure = {key: match for key, match in matches.items() if match and not match.is_sure}
        if not unsure:
            return
        index = self._index
        under_id = {
            key: match if match and index.id(match.rows[0]) == key.id else None
            for key, match in matches.items()
            if index.with_id(key.id)
        }
        ids_hold, texts_hold = _is_same_file(under_id), _is_same_file(matches)
        taken = {row for match in under_id.values() if match for row in match.rows}
        for key, match in unsure.items():
            # If one of two identical reports was corrected, its key must not move to the other.
            holds = texts_hold and not (ids_hold and key in under_id and match.rows[0] in taken)
            if under_id.get(key):
                # Where the rows were renumbered, a text may keep its number by chance.
                is_alone = match.vote == 1 and len(index.with_digest(key.digest)) == 1
                holds = ids_hold or (texts_hold and is_alone)
            self._found[key] = match if holds else None


def _query(key: ReportKey, decisions: Sequence[Decision]) -> ReportQuery:
    said = {words for one in decisions for words in (one.quote, *(at.words for at in one.spans))}
    query = ReportQuery(key, quotes=sorted(words for words in said if len(words) >= _LONG_QUOTE))
    with suppress(ValueError):
        return replace(query, at=datetime.fromisoformat(decisions[0].at))
    return query


def _file_of(key: ReportKey) -> str:
    return key.fingerprint.file if key.fingerprint else ""


def _is_same_file(matches: Mapping[ReportKey, ReportMatch | None]) -> bool:
    """Whether the reports missed outnumber those found by one at most. Copies count once."""
    votes = {key.digest: match.vote for key, match in matches.items() if match and match.vote}
    missed = sum(not (match and match.vote) for match in matches.values())
    return bool(votes) and sum(votes.values()) >= missed - 1
