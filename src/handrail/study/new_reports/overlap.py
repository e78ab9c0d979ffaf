"""New reports that the study holds already."""

from dataclasses import replace

import numpy as np
from rapidfuzz import fuzz

from handrail.model.language import t
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.decisions.report_index import ReportIndex, opening_of
from handrail.study.reports.corpus import Corpus, column_in
from handrail.study.settings import CodingKeys
from handrail.study.storage.stage_cache import StageCache
from handrail.text.duplicates import find_duplicates, sketches

_SAME_OPENING = 85


def names_in_study(
    cache: StageCache, past: Corpus, corpus: Corpus, notes: list[str]
) -> list[str | None]:
    """The name that each report has in the study, if it is there."""
    if past.text_columns and corpus.text_columns:
        return _by_text(_candidates(cache, past, corpus), corpus)
    # Ids alone prove nothing, since a new export may number its rows afresh.
    shared = [name for name in past.table.columns if column_in(corpus.table, name)]
    if past.given_ids.isna().all():
        notes.append(
            t(
                "The study has no texts or ids, so a row is taken for one of its own only if "
                "the whole file repeats the study's. Make sure that the rows are new."
            )
        )
    old, new = (
        list(zip(one.ids, *(one.column(name).fillna("") for name in shared), strict=True))
        for one in (past, corpus)
    )
    known = set(old) if past.given_ids.notna().any() or new[: len(old)] == old else set()
    return [row[0] if row in known else None for row in new]


def _candidates(cache: StageCache, past: Corpus, new: Corpus) -> Corpus:
    """The few past reports that share an id or a text sketch with a new one."""
    kept = cache.run("sketches", lambda: sketches(past.full_texts), CodingKeys)
    near = past.given_ids.isin(new.given_ids.dropna()).to_numpy(copy=True)
    for old, fresh in zip(kept, sketches(new.full_texts), strict=True):
        near |= np.isin(old, fresh)
    return replace(
        past,
        table=past.table[near],
        ids=past.ids[near],
        given_ids=past.given_ids[near],
        full_texts=past.full_texts[near],
        dates=None,
    )


def _by_text(past: Corpus, new: Corpus) -> list[str | None]:
    names = past.ids.tolist()
    copies = find_duplicates([*past.full_texts, *new.full_texts])
    originals = dict(zip(copies["report"], copies["original"], strict=True))
    same, found = _under_the_same_id(past, new), []
    for row in range(len(new.ids)):
        first = len(names) + row
        while first >= len(names) and first in originals:
            first = originals[first]
        first = same.get(row, first)
        found.append(names[first] if first < len(names) else None)
    return found


def _under_the_same_id(past: Corpus, new: Corpus) -> dict[int, int]:
    """For a new report, the past one with its id and its text, which may have been corrected."""
    in_new, same, keys = ReportIndex(new), {}, {}
    olds = {
        id: (row, text)
        for row, (id, text) in enumerate(zip(past.given_ids, past.full_texts, strict=True))
        if isinstance(id, str)
    }
    for row, (id, text) in enumerate(zip(new.given_ids, new.full_texts, strict=True)):
        if id in olds and text.strip():
            old_row, old = olds[id]
            if old == text:
                same[row] = old_row
            # Only a text that opens alike is worth a fingerprint.
            elif fuzz.ratio(opening_of(old), opening_of(text)) >= _SAME_OPENING:
                keys[row] = in_new.key(row)
    finder = ReportFinder(past).with_keys(keys.values())
    return same | {row: rows[0] for row, key in keys.items() if (rows := finder.find(key))}
