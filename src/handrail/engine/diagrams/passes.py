"""Sweeps over a finished diagram. Probabilities are multiplied and added, so keep precision."""

import math

from handrail.compiled import lean_kernel
from handrail.engine.diagrams.machine import HIGH, LEVEL, LOW, Array


@lean_kernel
def forward(nodes: Array, chances: Array, values: Array) -> None:
    """values[edge, draw] = P(edge is true), from chances[level, state, draw]."""
    for draw in range(values.shape[1]):
        values[0, draw], values[1, draw] = 0.0, 1.0
    for row in range(1, len(nodes)):
        level, low, high = nodes[row, LEVEL], nodes[row, LOW], nodes[row, HIGH]
        for odd in range(2):
            for draw in range(values.shape[1]):
                values[2 * row + odd, draw] = (
                    chances[level, 0, draw] * values[low ^ odd, draw]
                    + chances[level, 1, draw] * values[high ^ odd, draw]
                )


@lean_kernel
def reverse(
    nodes: Array,
    chances: Array,
    values: Array,
    reach: Array,
    given: Array,
    skipping: Array,
    slopes: Array,
) -> None:
    """Propagate reach[edge], the chance that a path from the root takes an edge, down the diagram.

    P(root = r | variable = s) is given[level, s, r] plus the paths that skip the level. Those are
    added to `skipping[:, r]`, a segment tree over the levels. slopes[level] is dP(root) / dp.
    """
    levels = len(slopes)
    for edge in range(len(reach) - 1, 1, -1):
        if reach[edge] == 0:
            continue
        row, odd = edge >> 1, edge & 1
        level, low, high = nodes[row, LEVEL], nodes[row, LOW] ^ odd, nodes[row, HIGH] ^ odd
        if values[high] + values[low] < 1:
            slopes[level] += reach[edge] * (values[high] - values[low])
        else:
            slopes[level] += reach[edge] * (values[low ^ 1] - values[high ^ 1])
        for state in range(2):
            child = high if state else low
            given[level, state, 0] += reach[edge] * values[child ^ 1]
            given[level, state, 1] += reach[edge] * values[child]
            flow = reach[edge] * chances[level, state]
            reach[child] += flow
            start, stop = levels + level + 1, levels + min(nodes[child >> 1, LEVEL], levels)
            while start < stop:
                if start & 1:
                    skipping[start, 0] += flow * values[child ^ 1]
                    skipping[start, 1] += flow * values[child]
                if stop & 1:
                    skipping[stop - 1, 0] += flow * values[child ^ 1]
                    skipping[stop - 1, 1] += flow * values[child]
                start, stop = (start + 1) >> 1, stop >> 1


@lean_kernel
def set_sums(nodes: Array, weights: Array, sums: Array) -> None:
    """sums[edge] = the sum, over a ZBDD's sets, of the product of their levels' weights."""
    sums[0], sums[1] = 0, 1
    for row in range(1, len(nodes)):
        sums[2 * row] = sums[nodes[row, LOW]] + weights[nodes[row, LEVEL]] * sums[nodes[row, HIGH]]


@lean_kernel
def level_sums(nodes: Array, weights: Array, sums: Array, reach: Array, holding: Array) -> None:
    """holding[level] = the part of `set_sums` that is from the sets with that level."""
    for row in range(len(nodes) - 1, 0, -1):
        flow = reach[2 * row] * weights[nodes[row, LEVEL]]
        holding[nodes[row, LEVEL]] += flow * sums[nodes[row, HIGH]]
        reach[nodes[row, HIGH]] += flow
        reach[nodes[row, LOW]] += reach[2 * row]


@lean_kernel
def cheapest(nodes: Array, costs: Array, least: Array) -> None:
    """least[edge] = the least total cost of any set of a ZBDD."""
    least[0], least[1] = math.inf, 0.0
    for row in range(1, len(nodes)):
        taken = costs[nodes[row, LEVEL]] + least[nodes[row, HIGH]]
        least[2 * row] = min(least[nodes[row, LOW]], taken)
