"""Selective coding: the few factors that say most about the reports."""

from collections.abc import Sequence

import numpy as np

from handrail.model.arrays import Flags, Floats
from handrail.text.open_coding.candidates import Candidate
from handrail.text.open_coding.passages import Role

# A factor is left out if those before it explain more than this share of its variance.
_MOST_EXPLAINED = 0.6
FEW_REPORTS = 10
_UNCODED = 0.5
_WEIGHTS = {"cause": 2.5, "event": 0.5, "setting": 1.0}
# "Main damaged" and "Pipe damaged" differ less than two causes do.
_SAME_SORT, _BOTH_HARMED = 0.9, 0.5
# A particular, direct cause that often recurs matters, however unlike its reports are.
_COMMON_CAUSE, _COMMON_CAUSE_WEIGHT = 0.02, 10
_RAREST_SETTING, _COMMONEST_SETTING = 0.02, 0.4


def choose(
    candidates: Sequence[Candidate], given: Flags, vectors: Floats, most: int, first_round: bool
) -> list[Candidate]:
    """At most `most`, best first, to go beside the codes in `given`."""
    rarest = _RAREST_SETTING if first_round else 0
    by_name: dict[str, Candidate] = {}
    for one in candidates:
        any_share = one.factor.kind != "setting" or len(given) < FEW_REPORTS
        if any_share or rarest <= one.found.mean() <= _COMMONEST_SETTING:
            by_name.setdefault(one.factor.name, one)
    usable = list(by_name.values())
    found = np.array([one.found for one in usable], np.bool_).reshape(len(usable), len(given)).T
    weights = np.array([one.weight * _WEIGHTS[one.factor.kind] for one in usable])
    causes = [x.factor.kind == "cause" and bool(x.concepts) and x.weight >= 1 for x in usable]
    common = found.sum(axis=0) >= _COMMON_CAUSE * len(found)
    weights[np.array(causes, np.bool_) & common] *= _COMMON_CAUSE_WEIGHT
    discounts = np.array([[_discount(one, other) for other in usable] for one in usable])
    return [
        usable[at] for at in _forward_selection(found, weights, discounts, given, vectors, most)
    ]


def _discount(one: Candidate, other: Candidate) -> float:
    """No sort may take all the places, and no two settings may be coded by the same words."""
    shared = one.factor.name in other.within or other.factor.name in one.within
    shared |= one.sort == other.sort and not one.topics.isdisjoint(other.topics)
    if shared and "setting" in (one.factor.kind, other.factor.kind):
        return 0.0
    if one.sort != other.sort:
        return 1.0
    return _BOTH_HARMED if one.sort == Role.HARMED.name else _SAME_SORT


def _forward_selection(
    found: Flags, weights: Floats, discounts: Floats, given: Flags, vectors: Floats, most: int
) -> list[int]:
    """The columns of `found`, best first, to go beside the columns of `given`. A row is a report.

    Each column is regressed on the factors so far. Its worth grows with how much of the reports'
    `vectors` the rest of it explains, and with its reports that have no code yet. Each choice
    multiplies the weights by its `discounts`.
    """
    table = np.column_stack([given, found]).astype(np.float32)
    if len(table) >= FEW_REPORTS:
        table -= table.mean(axis=0)
    products = (table.T @ np.column_stack([table, vectors])).astype(float)
    offset, size = given.shape[1], table.shape[1]
    whole, uncoded, weights = np.diag(products)[offset:].copy(), ~given.any(axis=1), weights.copy()

    counts = np.maximum(found.sum(axis=0), 1)

    def take(column: int) -> None:
        if (own := products[column, column]) > 1e-3:
            products[:] -= np.outer(products[:, column], products[column]) / own

    for column in range(offset if len(table) >= FEW_REPORTS else 0):
        take(column)
    chosen: list[int] = []
    while len(chosen) < most and len(weights):
        left = np.diag(products)[offset:].clip(1e-9)
        explained = (products[offset:, size:] ** 2).sum(axis=1) / left + 1e-6
        fresh = 1 + _UNCODED * found[uncoded].sum(axis=0) / counts
        worth = weights * fresh * explained
        worth[left <= (1 - _MOST_EXPLAINED) * whole + 1e-6] = 0
        if worth[best := int(worth.argmax())] <= 0:
            break
        chosen.append(best)
        take(offset + best)
        uncoded &= ~found[:, best]
        weights *= discounts[best]
    return chosen
