"""Greedy orders for variable elimination (min-fill and min-size), from scopes and sizes alone."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from math import inf, prod
from random import Random

# A variable with more neighbours cannot be eliminated in any memory, so it is not scored.
MOST_NEIGHBOURS = 48


def elimination_order(
    scopes: Iterable[frozenset[int]], sizes: Sequence[int], kept: Sequence[int], trial: int
) -> list[int]:
    """Order the variables of `scopes`, except `kept`.

    Trials 0, 1 and 2 are weighted min-fill, min-fill and min-size. Later ones repeat the first
    two with noise seeded by the trial number, so a network always gets the same plan.
    """
    graph: dict[int, set[int]] = {}
    for scope in scopes:
        for variable in scope:
            graph.setdefault(variable, set()).update(scope)
    for variable, around in graph.items():
        around.discard(variable)
    size_of = sizes.__getitem__
    noise = Random(trial).random if trial >= 3 else None
    by_size, by_count = trial == 2, trial % 3 == 1

    def score(variable: int) -> tuple[float, int, int]:
        around = graph[variable]
        if len(around) > MOST_NEIGHBOURS:
            return inf, 0, variable
        fill = 0.0
        for other in around:
            apart = around - graph[other]  # holds `other` itself
            if by_count:
                fill += len(apart) - 1
            elif len(apart) > 1:
                fill += sizes[other] * (sum(map(size_of, apart)) - sizes[other])
        size = prod(map(size_of, around))
        if fill and by_size:
            fill = size
        return fill * (1 + noise()) if noise else fill, size, variable

    scores = {variable: score(variable) for variable in graph.keys() - kept}
    heap = list(scores.values())
    heapify(heap)
    order: list[int] = []
    while heap:
        best = heappop(heap)
        fill, _, variable = best
        if scores.get(variable) is not best:
            continue
        if fill == inf:
            return order + list(scores)
        order.append(variable)
        del scores[variable]
        around = graph.pop(variable)
        touched = set(around)
        for other in around:
            graph[other].discard(variable)
            if fill:
                for joined in around - graph[other] - {other}:
                    touched |= graph[other] & graph[joined]
                    graph[other].add(joined)
        for other in touched:
            if other in scores:
                scores[other] = score(other)
                heappush(heap, scores[other])
    return order
