"""Selective coding: the few factors that say most about the reports."""

import numpy as np

from handrail.model.arrays import Flags, Floats

# A factor is left out if those before it explain more than this share of its variance.
_MOST_EXPLAINED = 0.6
_FEW_REPORTS = 10
# Without this exponent, a common word would beat the mark of a small but distinct kind of accident.
_SIZE = 0.3
_UNCODED = 0.5


def select_factors(
    found: Flags, weights: Floats, discounts: Floats, given: Flags, vectors: Floats, most: int
) -> list[int]:
    """The columns of `found`, best first, to go beside the columns of `given`. A row is a report.

    This is forward selection. Each column is regressed on the factors so far, and its worth grows
    with what is left of it, with how much of the reports' `vectors` that explains, and with its
    reports that have no code yet. Each choice multiplies the weights by its `discounts`.
    """
    table = np.column_stack([given, found]).astype(np.float32)
    if len(table) >= _FEW_REPORTS:
        table -= table.mean(axis=0)
    products = (table.T @ np.column_stack([table, vectors])).astype(float)
    offset, size = given.shape[1], table.shape[1]
    whole, uncoded, weights = np.diag(products)[offset:].copy(), ~given.any(axis=1), weights.copy()

    counts = np.maximum(found.sum(axis=0), 1)

    def take(column: int) -> None:
        if (own := products[column, column]) > 1e-3:
            products[:] -= np.outer(products[:, column], products[column]) / own

    for column in range(offset):
        take(column)
    chosen: list[int] = []
    while len(chosen) < most and len(weights):
        left = np.diag(products)[offset:].clip(1e-9)
        explained = (products[offset:, size:] ** 2).sum(axis=1) / left + 1e-6
        fresh = 1 + _UNCODED * found[uncoded].sum(axis=0) / counts
        worth = weights * fresh * explained / left**_SIZE
        worth[left <= (1 - _MOST_EXPLAINED) * whole + 1e-6] = 0
        if worth[best := int(worth.argmax())] <= 0:
            break
        chosen.append(best)
        take(offset + best)
        uncoded &= ~found[:, best]
        weights *= discounts[best]
    return chosen
