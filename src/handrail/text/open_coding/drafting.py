"""A draft's factors: the known ones that the reports show, and those particular to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from handrail.model.codebook import Codebook, Factor, names_of
from handrail.model.joined_books import lists_used, moved, with_only
from handrail.model.progress import StepCounter
from handrail.text.coder import code
from handrail.text.open_coding import known as bundled
from handrail.text.open_coding.boilerplate import boilerplate_of, without
from handrail.text.open_coding.candidates import (
    Candidate,
    is_named,
    known_candidates,
    particular_candidates,
)
from handrail.text.open_coding.concepts import keyed
from handrail.text.open_coding.grouping import report_vectors
from handrail.text.open_coding.passages import Role
from handrail.text.open_coding.reading import find_passages
from handrail.text.open_coding.recurring import concepts_in
from handrail.text.open_coding.selection import FEW_REPORTS, choose
from handrail.text.open_coding.vocabulary import CUE_LISTS
from handrail.text.sampling import fair_sample
from handrail.text.scanning import scan

STEPS = 4
# A sample of this size shows every concept that is common enough to be a factor.
_MOST_REPORTS, _MOST_CHARACTERS = 10_000, 12_000_000
# A known cause of this share of the reports is in any draft, if there is room for the particular.
_COMMON_CAUSE, _MOST_SURE = 0.025, 0.6


@dataclass(frozen=True, eq=False)
class Draft:
    """`book` has the new factors alone, and `concepts` those of each that was not known."""

    book: Codebook
    concepts: dict[str, list[Factor]]
    passages: pd.DataFrame
    chinese: bool


def draft_factors(
    reports: list[str], known: Codebook, given: Codebook | None, most: int, step: StepCounter
) -> Draft:
    """At most `most` factors that `given` lacks, from the `known` ones and from the reports."""
    size = len(reports) * _MOST_CHARACTERS // max(sum(map(len, reports)), 1)
    rows = fair_sample(reports, max(1, min(size, _MOST_REPORTS)))
    reports = [reports[row] for row in rows]
    reports = without(boilerplate_of(reports), reports)
    passages = keyed(scan(find_passages, reports))
    step(1, STEPS)
    chinese = bool(len(passages) and passages["topic"].map(str.isascii).mean() < 0.5)
    known = bundled.as_a_start(known, chinese)
    coding, before = code(known, reports), code(given, reports) if given else None
    step(2, STEPS)

    least = 1 if len(reports) < FEW_REPORTS else max(3, round(len(reports) ** 0.5 / 4))
    events = bundled.fitting_events(known, coding.table, least)
    if before or not events:
        passages = _widened(passages, (before or coding).table)
    vectors = report_vectors(passages, len(reports))
    candidates = known_candidates(known, coding, before, passages, least)
    # The known things and activities go with the known events.
    candidates = [one for one in candidates if events or one.factor.kind != "setting"]
    sure = [] if given else [*events, *_common_causes(candidates)][: int(_MOST_SURE * most)]
    named = [*sure, *(one.factor for one in candidates), *(given.factors if given else ())]
    concepts = [one for one in concepts_in(passages, least) if not is_named(one, named)]
    candidates += particular_candidates(concepts, reports, known, coding, before, vectors, least)
    step(3, STEPS)

    taken = {name.casefold() for name in _names(given or replace(known, factors=tuple(sure)))}
    earlier = before.table if before else coding.table[[one.name for one in sure]]
    # A known cause will lose the reports of its particular ones, so it must not stand for them.
    for one in candidates:
        for name in one.within.intersection(earlier) if not given else ():
            earlier[name] &= ~one.found
    candidates = [one for one in candidates if one.factor.name.casefold() not in taken]
    chosen = choose(candidates, earlier.to_numpy(np.bool_), vectors, most - len(sure), not given)
    concepts_of = {one.factor.name: list(one.concepts) for one in chosen if one.concepts}
    passages = passages.assign(report=rows[passages["report"]])
    return Draft(_book(known, sure, chosen, chinese), concepts_of, passages, chinese)


def _widened(passages: pd.DataFrame, codes: pd.DataFrame) -> pd.DataFrame:
    """In a report that has no code, any thing may be what the accident was about."""
    uncoded = ~codes.any(axis=1).to_numpy()[passages["report"]]
    role = passages["role"].mask(uncoded & (passages["role"] == Role.NAMED), Role.CAUSE)
    return passages.assign(role=role)


def _common_causes(candidates: Sequence[Candidate]) -> list[Factor]:
    return [
        one.factor
        for one in sorted(candidates, key=lambda one: -one.found.sum())
        if one.factor.kind == "cause" and len(one.found) >= FEW_REPORTS
        if one.found.mean() >= _COMMON_CAUSE
    ]


def _names(book: Codebook) -> list[str]:
    """Those that a new factor cannot have. A `one_of` dimension is a variable too."""
    names = (name for one in book.factors for name in names_of(book, one))
    return [*names, *book.zh.names.values(), *book.one_of]


def _book(
    known: Codebook, sure: Sequence[Factor], chosen: Sequence[Candidate], chinese: bool
) -> Codebook:
    lists, particular = dict(known.lists), [one for one in chosen if one.concepts]
    own = moved([one.factor for one in particular], CUE_LISTS, lists)
    factors = (*own, *sure, *(one.factor for one in chosen if not one.concepts))
    parts: dict[str, list[Factor]] = {}
    for factor, one in zip(own, particular, strict=True):
        for name in one.within:
            parts.setdefault(name, []).append(factor)
    book = with_only(replace(known, factors=factors, lists=lists_used(factors, lists)), factors)
    return bundled.without_parts(book, parts, chinese)
