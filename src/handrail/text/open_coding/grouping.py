"""Axial coding: concepts that the reports use alike become one factor."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from handrail.model.arrays import Flags, Floats
from handrail.text.open_coding.passages import Role
from handrail.text.open_coding.recurring import Concept
from handrail.text.open_coding.vocabulary import root

_DIRECTIONS = 40
_ALIKE, _ALIKE_IF_KIN = 0.7, 0.25
# Things that are named together are seldom of one kind: a meter is no house.
_ALIKE_THINGS = 0.9
_MOST_NAMED = 2
_WORTH_NAMING = 0.15


def report_vectors(passages: pd.DataFrame, reports: int) -> Floats:
    """Latent semantic analysis: each report's topics, weighted by rarity, in a few directions."""
    if passages.empty:
        return np.zeros((reports, 1))
    from sklearn.preprocessing import normalize  # slow to import
    from sklearn.utils.extmath import randomized_svd

    pairs = passages[["report", "topic"]].drop_duplicates()
    topic = pd.factorize(pairs["topic"], sort=True)[0]
    counts = np.bincount(topic, minlength=1)
    weights = (np.log((reports + 1) / np.maximum(counts, 1)) * (counts > 1))[topic]
    table = csr_array((weights, (pairs["report"].to_numpy(), topic)), (reports, len(counts)))
    left, sizes, _ = randomized_svd(
        normalize(table), min(_DIRECTIONS, *table.shape), random_state=0
    )
    vectors = normalize(left * sizes)
    return np.asarray(vectors - vectors.mean(axis=0))


def group_concepts(
    concepts: Sequence[Concept], found: Flags, vectors: Floats
) -> list[tuple[list[int], list[int]]]:
    """Each factor's concepts, and those of them that its name must tell.

    `found` is (reports, concepts). Concepts are alike if their reports are. One with another root
    joins only if the name can tell it too, so that no factor counts what its name hides.
    """
    centres = found.T.astype(float) @ vectors
    centres /= np.maximum(np.linalg.norm(centres, axis=1, keepdims=True), 1e-9)
    alike, counts = centres @ centres.T, found.sum(axis=0)
    free = dict.fromkeys(np.argsort(-counts, kind="stable").tolist())
    groups = []
    while free:
        del free[first := next(iter(free))]
        members, named, covered = [first], [first], found[:, first].copy()
        strict = concepts[first].role == Role.INVOLVED or not concepts[first].topic.isascii()
        needed = _ALIKE_THINGS if strict else _ALIKE
        rivals = [one for one in free if concepts[one].role == concepts[first].role]
        for other in sorted(rivals, key=lambda one: -alike[first, one]):
            kin = any(_are_kin(concepts[one], concepts[other]) for one in members)
            if alike[first, other] < (_ALIKE_IF_KIN if kin else needed):
                continue
            if not any(_covers(concepts[one], concepts[other]) for one in named):
                adds = (found[:, other] & ~covered).sum() >= _WORTH_NAMING * covered.sum()
                if len(named) == _MOST_NAMED or not adds:
                    continue
                named.append(other)
            members.append(other)
            covered |= found[:, other]
            del free[other]
        groups.append((members, named))
    return groups


def _roots(concept: Concept) -> list[str]:
    return [root(word) for word in concept.words.split()]


def _are_kin(one: Concept, other: Concept) -> bool:
    """Whether they share a word. Things must share all: a valve is no relief valve."""
    if one.role == Role.INVOLVED or not one.topic.isascii():
        return _covers(one, other)
    return not set(_roots(one)).isdisjoint(_roots(other))


def _covers(one: Concept, other: Concept) -> bool:
    """Whether the other is another form of its words or, unless it is a thing, a narrower one."""
    ours, theirs = _roots(one), _roots(other)
    if one.role == Role.INVOLVED:
        return ours == theirs
    return theirs[-len(ours) :] == ours if one.topic.isascii() else other.topic.endswith(one.topic)
