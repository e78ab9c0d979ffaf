"""Families of sets held as ZBDDs, one for each module: counted, ranked and summed."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from handrail.engine.diagrams import passes
from handrail.engine.diagrams.building import Module
from handrail.engine.diagrams.machine import Array
from handrail.engine.diagrams.node_table import Diagram, check_memory

NEVER = 1e4  # the cost of probability 0: finite, so that its sets are still listed, and last


def set_sums(family: Diagram, weights: Array) -> Array:
    """By edge, the sum over sets of the product of weights. Python's integers stay exact."""
    sums = np.zeros(2 * len(family.nodes), weights.dtype)
    exact = weights.dtype == object
    run = passes.set_sums.interpreted if exact else passes.set_sums.for_steps(2 * len(sums))
    run(family.nodes, weights, sums)
    return sums


def _total(families: Sequence[Module], weight: int, kind: type) -> Any:
    """The sum over all sets of weight ** size."""
    totals: dict[int, Any] = {}
    for node, leaves, family in families:
        weights: Array = np.array([totals.pop(leaf, weight) for leaf in leaves], kind)
        totals[node] = set_sums(family, weights)[family.root]
    return totals[0]


def set_count(families: Sequence[Module]) -> int:
    rough = _total(families, 1, float)
    return int(rough if rough < 2**53 else _total(families, 1, object))


def counts_by_size(families: Sequence[Module], total: int) -> dict[int, int]:
    """The counts are the digits of sum(base ** size), in a base larger than any of them."""
    bits = max(1, total.bit_length())
    longest = _cheapest(families, {}, -1.0)[0]
    if total:
        nodes = max(len(module.diagram.nodes) for module in families)
        check_memory(nodes * (48 + int(-longest + 1) * bits // 7))
    packed = int(_total(families, 1 << bits, object))
    sizes = range(packed.bit_length() // bits + 1)
    return {size: n for size in sizes if (n := packed >> (size * bits) & ((1 << bits) - 1))}


def _cheapest(
    families: Sequence[Module], costs: Mapping[int, float], default: float
) -> tuple[float, dict[int, float], dict[int, Array]]:
    """The least cost of any set: in all, by node, and by edge of each module."""
    by_node, by_edge = dict(costs), {}
    for node, leaves, family in families:
        least = by_edge[node] = np.empty(2 * len(family.nodes))
        levels = np.array([by_node.setdefault(leaf, default) for leaf in leaves], float)
        passes.cheapest.for_steps(2 * len(least))(family.nodes, levels, least)
        by_node[node] = float(least[family.root])
    return by_node[0], by_node, by_edge


def likeliest_sets(families: Sequence[Module], chances: Mapping[int, float]) -> Iterator[list[int]]:
    """The sets, most probable first, at a cost that does not depend on how many there are.

    Each set is the cheapest way to finish a partial one. The alternatives wait in a heap.
    """
    costs = {leaf: -math.log(p) if p else NEVER for leaf, p in chances.items()}
    best, by_node, by_edge = _cheapest(families, costs, 0.0)
    modules = {module.node: module for module in families}
    tie = count()
    # The chosen leaves and the edges still to follow are linked lists, which the entries share.
    heap: list[tuple[float, int, Any, Any]] = [(best, 0, None, (0, modules[0].diagram.root, None))]
    while heap and heap[0][0] < math.inf:
        cost, _, chosen, pending = heapq.heappop(heap)
        while pending:
            node, edge, pending = pending
            if edge == 1:
                continue
            level, low, high, _ = modules[node].diagram.nodes[edge >> 1].tolist()
            leaf = modules[node].leaves[level]
            rest = (node, high, pending)
            turn: tuple[Any, Any] = (leaf, chosen), rest
            if leaf in modules:
                turn = chosen, (leaf, modules[leaf].diagram.root, rest)
            other = chosen, (node, low, pending)
            extra = float(by_edge[node][low] - (by_node[leaf] + by_edge[node][high]))
            if extra < 0:
                turn, other = other, turn
            if abs(extra) < math.inf:
                heapq.heappush(heap, (cost + abs(extra), next(tie) + 1, *other))
            chosen, pending = turn
        members = []
        while chosen:
            leaf, chosen = chosen
            members.append(leaf)
        yield sorted(members)
