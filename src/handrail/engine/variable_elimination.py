"""Variable elimination as a tree of pairwise contractions, and the search for a cheap tree."""

from bisect import insort
from collections import Counter
from collections.abc import Sequence
from math import inf, prod
from typing import NamedTuple

from handrail.engine.ordering import elimination_order

# Costs are rough nanoseconds: an entry of a contraction is 1. They are never clock readings,
# so that the plan, and with it the last bit of a result, is the same on every run.
ORDERING_COST = 60_000  # per table
MOST_TRIALS = 24
INTRACTABLE_SIZE = 2**44
PARTNERS_TRIED = 12

ONE = 0  # tensor 0 is the number 1; the tables follow, then the products


class ContractionTree(NamedTuple):
    """`pairs[i]` are the operands of tensor 1 + tables + i, and the last tensor is the result.

    A tree with a tensor above INTRACTABLE_SIZE is left unfinished, with infinite cost.
    """

    order: list[int]
    scopes: list[frozenset[int]]
    sizes: list[int]
    pairs: list[tuple[int, int]]
    cost: float


def contraction_tree(
    tables: Sequence[frozenset[int]], sizes: Sequence[int], kept: Sequence[int], order: list[int]
) -> ContractionTree:
    """Bucket elimination: multiply two tensors at a time, and sum out what no other one has."""
    size_of = sizes.__getitem__
    scopes = [frozenset[int](), *tables]
    volumes = [prod(map(size_of, scope)) for scope in scopes]
    users = Counter(variable for scope in (*tables, kept) for variable in scope)
    order = [variable for variable in order if variable in users and variable not in kept]
    last = len(order)
    rank = dict.fromkeys(kept, last) | {variable: at for at, variable in enumerate(order)}
    buckets: list[list[int]] = [[] for _ in range(last + 1)]
    pairs: list[tuple[int, int]] = []
    cost = 0

    def add_to_bucket(tensor: int) -> None:
        buckets[min(map(rank.__getitem__, scopes[tensor]), default=last)].append(tensor)

    def multiply(left: int, right: int) -> int:
        nonlocal cost
        both = scopes[left] | scopes[right]
        for variable in scopes[left] & scopes[right]:
            users[variable] -= 1
        scopes.append(frozenset([variable for variable in both if users[variable] > 1]))
        volumes.append(prod(map(size_of, scopes[-1])))
        pairs.append((left, right))
        cost += prod(map(size_of, both)) + volumes[-1]
        return len(scopes) - 1

    def largest_first(tensor: int) -> int:
        return -volumes[tensor]

    for tensor in range(1, len(scopes)):
        add_to_bucket(tensor)
    for at, bucket in enumerate(buckets):
        if len(bucket) == 1 and at < last:
            bucket.append(ONE)
        bucket.sort(key=largest_first)
        while len(bucket) > 1:
            smallest = bucket.pop()
            partner = -1
            if len(bucket) > 1:
                growth = [
                    prod(map(size_of, scopes[smallest] | scopes[other]))
                    for other in bucket[: -PARTNERS_TRIED - 1 : -1]
                ]
                partner -= growth.index(min(growth))
            insort(bucket, multiply(bucket.pop(partner), smallest), key=largest_first)
            if volumes[-1] > INTRACTABLE_SIZE:
                return ContractionTree(order, scopes, volumes, pairs, inf)
        if bucket and at < last:
            add_to_bucket(bucket[0])
    return ContractionTree(order, scopes, volumes, pairs, cost)


def cheapest_tree(
    tables: Sequence[frozenset[int]],
    sizes: Sequence[int],
    kept: Sequence[int],
    runs: float,
    hint: list[int] | None,
) -> ContractionTree:
    """Try elimination orders, from `hint` on, while searching costs less than `runs` runs."""
    trial = 0
    if hint is None:
        hint, trial = elimination_order(tables, sizes, kept, 0), 1
    best = contraction_tree(tables, sizes, kept, hint)
    while trial < (3 if best.cost == inf else MOST_TRIALS):
        if best.cost * runs <= (trial + 1) * ORDERING_COST * len(tables):
            break
        order = elimination_order(tables, sizes, kept, trial)
        best = min(best, contraction_tree(tables, sizes, kept, order), key=lambda tree: tree.cost)
        trial += 1
    return best
