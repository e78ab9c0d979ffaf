"""The factors that a draft may have, known or particular, as the coder finds them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags, Floats
from handrail.model.codebook import Codebook, Factor
from handrail.text.coder import Coding, code
from handrail.text.open_coding import known as bundled
from handrail.text.open_coding.concepts import is_general_lack
from handrail.text.open_coding.grouping import group_concepts
from handrail.text.open_coding.naming import acronyms_in, factor_of
from handrail.text.open_coding.passages import Role
from handrail.text.open_coding.recurring import Concept
from handrail.text.open_coding.vocabulary import CUE_LISTS, meaning, root
from handrail.text.trials import numbered_book

_PARTICULAR, _NARROWER = 1.5, 0.5
_WIDEST = 2
_MOSTLY, _PARTLY = 0.5, 0.25
# If a known factor has their quotes, it says all. Not so of a failed valve, or of rust.
_GENERAL = (Role.LACKING, Role.UNDONE, Role.VIOLATION, Role.LOST)


class Candidate(NamedTuple):
    factor: Factor
    found: Flags
    weight: float
    sort: str
    concepts: Sequence[Factor] = ()
    within: frozenset[str] = frozenset()
    """The known factors that share its quotes."""
    topics: frozenset[str] = frozenset()


def known_candidates(
    known: Codebook, coding: Coding, before: Coding | None, passages: pd.DataFrame, least: int
) -> list[Candidate]:
    relevance, counts = bundled.relevance(coding, passages), coding.table.sum()
    told = {*_told(coding, before), *before.table} if before else set()
    return [
        Candidate(one, coding.table[one.name].to_numpy(), weight, one.dimension)
        for one in known.factors
        if one.dimension not in known.one_of and one.name not in told and counts[one.name] >= least
        if (weight := relevance.get(one.name, 0) if one.kind == "setting" else 1)
    ]


def _told(coding: Coding, other: Coding) -> set[str]:
    """The factors whose quotes mostly overlap those of the other coding."""
    shared = bundled.shared_quotes(coding.quotes, other.quotes.assign(factor=""))
    return set(shared["factor"][shared["share"] > _MOSTLY])


def is_named(concept: Concept, factors: Sequence[Factor]) -> bool:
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


def particular_candidates(
    concepts: Sequence[Concept],
    reports: list[str],
    known: Codebook,
    coding: Coding,
    before: Coding | None,
    vectors: Floats,
    least: int,
) -> list[Candidate]:
    """The concepts as the coder finds them, grouped into factors."""
    if not concepts:
        return []
    acronyms = acronyms_in(reports)
    singles = [factor_of([one], [one], acronyms) for one in concepts]
    trial = code(numbered_book(singles, CUE_LISTS), reports)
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
        and str(at) not in had
        and not (one.role in _GENERAL and str(at) in general)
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
            Candidate(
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
