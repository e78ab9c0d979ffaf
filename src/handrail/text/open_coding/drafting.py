"""A draft's factors: the known ones that the reports show, and those particular to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags, Floats
from handrail.model.codebook import Codebook, Factor
from handrail.model.joined_books import lists_used, moved
from handrail.model.progress import StepCounter
from handrail.text.coder import Coding, code
from handrail.text.open_coding import known as bundled
from handrail.text.open_coding.boilerplate import boilerplate_of, without
from handrail.text.open_coding.candidates import Concept, concepts_in
from handrail.text.open_coding.concepts import is_general_lack, keyed
from handrail.text.open_coding.grouping import group_concepts, report_vectors
from handrail.text.open_coding.naming import acronyms_in, factor_of
from handrail.text.open_coding.passages import Role
from handrail.text.open_coding.reading import find_passages
from handrail.text.open_coding.selection import select_factors
from handrail.text.open_coding.vocabulary import CUE_LISTS, meaning, root
from handrail.text.sampling import fair_sample
from handrail.text.scanning import scan

STEPS = 4
# A sample of this size shows every concept that is common enough to be a factor.
_MOST_REPORTS, _MOST_CHARACTERS = 10_000, 12_000_000
LISTS = {name: tuple(map(str.strip, cues.split(","))) for name, cues in CUE_LISTS.items()}
_WEIGHTS = {"cause": 4.0, "event": 1.0, "setting": 1.0}
_PARTICULAR, _NARROWER = 1.5, 0.5
_WIDEST = 2
_SAME_SORT = 0.8
_FEW_REPORTS = 10
_RAREST_SETTING, _COMMONEST_SETTING = 0.02, 0.4
_MOSTLY, _PARTLY = 0.5, 0.25
# If a known factor has their quotes, it says all. Not so of a failed valve, or of rust.
_GENERAL = (Role.LACKING, Role.UNDONE, Role.VIOLATION, Role.LOST)


@dataclass(frozen=True, eq=False)
class Draft:
    """`book` has the new factors alone, and `concepts` those of each that was not known."""

    book: Codebook
    concepts: dict[str, list[Factor]]
    passages: pd.DataFrame
    chinese: bool


class _Candidate(NamedTuple):
    factor: Factor
    found: Flags
    weight: float
    sort: str
    concepts: Sequence[Factor] = ()
    within: frozenset[str] = frozenset()
    """The known factors that share its quotes."""
    topics: frozenset[str] = frozenset()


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
    lists = dict(known.lists)
    least = 1 if len(reports) < _FEW_REPORTS else max(2, round(len(reports) ** 0.5 / 4))
    coding, before = code(known, reports), code(given, reports) if given else None
    if before:
        passages = _for_another_round(passages, before)
    step(2, STEPS)
    vectors = report_vectors(passages, len(reports))
    events = bundled.fitting_events(known, coding.table, least)[: most // 2]
    candidates = _known(known, coding, before, passages, least)
    # The known things and activities go with the known events.
    candidates = [one for one in candidates if events or one.factor.kind != "setting"]
    events = [] if given else events
    named = [*events, *(one.factor for one in candidates), *(given.factors if given else ())]
    concepts = [one for one in concepts_in(passages, least) if not _is_named(one, named)]
    candidates += _particular(concepts, reports, known, coding, before, vectors, least)
    step(3, STEPS)

    earlier = before.table if before else coding.table[[one.name for one in events]]
    chosen = _chosen(
        candidates, earlier.to_numpy(np.bool_), vectors, most - len(events), bool(given)
    )
    own = moved([one.factor for one in chosen if one.concepts], LISTS, lists)
    factors = (*own, *events, *(one.factor for one in chosen if not one.concepts))
    parts: dict[str, list[Factor]] = {}
    for factor, one in zip(own, (one for one in chosen if one.concepts), strict=True):
        for name in one.within:
            parts.setdefault(name, []).append(factor)
    book = replace(known, factors=factors, lists=lists_used(factors, lists))
    members = {x.factor.name: list(x.concepts) for x in chosen if x.concepts}
    passages = passages.assign(report=rows[passages["report"]])
    return Draft(bundled.without_parts(book, parts, chinese), members, passages, chinese)


def _for_another_round(passages: pd.DataFrame, before: Coding) -> pd.DataFrame:
    """In a report that has no code, any thing may be what the accident was about."""
    uncoded = ~before.table.any(axis=1).to_numpy()[passages["report"]]
    role = passages["role"].mask(uncoded & (passages["role"] == Role.NAMED), Role.CAUSE)
    return passages.assign(role=role)


def _known(
    known: Codebook, coding: Coding, before: Coding | None, passages: pd.DataFrame, least: int
) -> list[_Candidate]:
    relevance, counts = bundled.relevance(coding, passages), coding.table.sum()
    told = {*_told(coding, before), *before.table} if before else set()
    return [
        _Candidate(one, coding.table[one.name].to_numpy(), weight, one.dimension)
        for one in known.factors
        if one.dimension not in known.one_of and one.name not in told and counts[one.name] >= least
        if (weight := relevance.get(one.name, 0) if one.kind == "setting" else 1)
    ]


def _told(coding: Coding, other: Coding) -> set[str]:
    """The factors whose quotes mostly overlap those of the other coding."""
    shared = bundled.shared_quotes(coding.quotes, other.quotes.assign(factor=""))
    return set(shared["factor"][shared["share"] > _MOSTLY])


def _is_named(concept: Concept, factors: Sequence[Factor]) -> bool:
    """Whether it is like "Explosion" beside "Fire or explosion"."""
    if concept.role not in (Role.EVENT, Role.ACTIVITY, Role.INVOLVED):
        return False
    kind = "event" if concept.role == Role.EVENT else "setting"
    words = {root(x) for one in factors if one.kind == kind for x in one.name.lower().split()}
    return root(concept.topic) in words


def _is_among(topic: str, words: str) -> bool:
    if topic.isascii():
        return root(meaning(topic).split()[-1]) in words
    return is_general_lack(topic) or any(topic[at : at + 2] in words for at in (0, len(topic) - 2))


def _particular(
    concepts: Sequence[Concept],
    reports: list[str],
    known: Codebook,
    coding: Coding,
    before: Coding | None,
    vectors: Floats,
    least: int,
) -> list[_Candidate]:
    """The concepts as the coder finds them, grouped into factors."""
    if not concepts:
        return []
    acronyms = acronyms_in(reports)
    singles = [factor_of([one], [one], acronyms) for one in concepts]
    trials = tuple(replace(one, name=str(at)) for at, one in enumerate(singles))
    trial = code(Codebook("concepts", known.dimensions, trials, lists=LISTS), reports)
    shared = bundled.shared_quotes(trial.quotes, coding.quotes).query(f"share > {_PARTLY}")
    words = {one.name: f"{one.name} {one.definition}".lower() for one in known.factors}
    general = {
        at
        for at, other in zip(shared["factor"], shared["other"], strict=True)
        if _is_among(concepts[int(at)].topic, words[other])
    }
    had = _told(trial, before) if before else set()
    counts = trial.table.sum().to_numpy()
    usable = [
        at
        for at, one in enumerate(concepts)
        if counts[at] >= least
        and not (one.role in _GENERAL and str(at) in general | had)
        # A safeguard may find far more than was read: "ladder", in "did not secure the ladder".
        and not (one.safeguards and counts[at] > _WIDEST * one.stated)
    ]
    found = trial.table.to_numpy(np.bool_)
    kinds = {one.name: one.kind for one in known.factors if one.dimension not in known.one_of}
    candidates = []
    for group in group_concepts([concepts[at] for at in usable], found[:, usable], vectors):
        members, named = ([usable[at] for at in part] for part in group)
        first = concepts[members[0]]
        factor = factor_of([concepts[x] for x in members], [concepts[x] for x in named], acronyms)
        also = "setting" if first.role == Role.DAMAGING else factor.kind
        wider = shared["other"][shared["factor"].isin(map(str, members))]
        within = frozenset(name for name in wider if kinds.get(name) in (factor.kind, also))
        # "Hand tool" says more than "Wrench", and only one of them can be chosen.
        weight = _NARROWER if within and factor.kind == "setting" else _PARTICULAR
        candidates.append(
            _Candidate(
                factor,
                np.asarray(found[:, members].any(axis=1)),
                weight * first.weight,
                first.role.name,
                [singles[at] for at in members],
                within,
                frozenset(concepts[at].topic.split()[-1] for at in members),
            )
        )
    return candidates


def _chosen(
    candidates: Sequence[_Candidate], given: Flags, vectors: Floats, most: int, later: bool
) -> list[_Candidate]:
    rarest = 0 if later else _RAREST_SETTING
    by_name = {one.factor.name: one for one in reversed(candidates)}
    usable = [
        one
        for one in reversed(by_name.values())
        if one.factor.kind != "setting"
        or len(given) < _FEW_REPORTS
        or rarest <= one.found.mean() <= _COMMONEST_SETTING
    ]
    found = np.array([one.found for one in usable], np.bool_).reshape(len(usable), len(given)).T
    weights = np.array([one.weight * _WEIGHTS[one.factor.kind] for one in usable])
    discounts = np.array([[_discount(one, other) for other in usable] for one in usable])
    return [usable[at] for at in select_factors(found, weights, discounts, given, vectors, most)]


def _discount(one: _Candidate, other: _Candidate) -> float:
    """No sort may take all the places, and no two settings may be coded by the same words."""
    shared = one.factor.name in other.within or other.factor.name in one.within
    shared |= one.sort == other.sort and not one.topics.isdisjoint(other.topics)
    if shared and "setting" in (one.factor.kind, other.factor.kind):
        return 0.0
    return _SAME_SORT ** (1 + 2 * (one.sort == Role.HARMED.name)) if one.sort == other.sort else 1.0
