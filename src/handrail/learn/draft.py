"""The graph that a search changes, with the means to keep it acyclic and within its limits."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrail.compiled import kernel
from handrail.learn.constraints import Constraints
from handrail.learn.scores import Ints

# The search adds no parent that takes a table past this many entries.
MAX_SEARCHED_ENTRIES = 2**16


class Draft(NamedTuple):
    """Matrices are indexed [child, parent]."""

    arcs: NDArray[np.bool_]
    free: NDArray[np.bool_]
    parents: Ints  # [child, :degree[child]]
    degree: Ints
    sizes: Ints  # states per node
    entries: Ints  # per table
    keys: Ints  # per family: the exclusive or of a random number per member
    salts: Ints
    ancestors: Ints  # a bitset per node
    stack: Ints
    max_parents: int


def first_draft(sizes: Ints, constraints: Constraints, rng: np.random.Generator) -> Draft:
    """The graph of the required arcs."""
    nodes = len(sizes)
    graph = Draft(
        arcs=np.zeros((nodes, nodes), dtype=np.bool_),
        free=constraints.free,
        parents=np.empty((nodes, constraints.max_parents), dtype=np.int64),
        degree=np.zeros(nodes, dtype=np.int64),
        sizes=sizes,
        entries=sizes.copy(),
        keys=rng.integers(1, 2**62, nodes),
        salts=rng.integers(1, 2**62, nodes),
        ancestors=np.empty((nodes, -(-nodes // 64)), dtype=np.int64),
        stack=np.empty((2, nodes), dtype=np.int64),
        max_parents=constraints.max_parents,
    )
    for child, parent in np.argwhere(constraints.required).tolist():
        toggle(graph, child, parent)
    return graph


@kernel
def toggle(graph: Draft, child: int, parent: int) -> None:
    """Add the arc, or drop it if it is there."""
    if graph.arcs[child, parent]:
        graph.degree[child] -= 1
        for position in range(graph.degree[child]):
            if graph.parents[child, position] == parent:
                graph.parents[child, position] = graph.parents[child, graph.degree[child]]
        graph.entries[child] //= graph.sizes[parent]
    else:
        graph.parents[child, graph.degree[child]] = parent
        graph.degree[child] += 1
        graph.entries[child] *= graph.sizes[parent]
    graph.arcs[child, parent] = not graph.arcs[child, parent]
    graph.keys[child] ^= graph.salts[parent]


@kernel
def find_ancestors(graph: Draft) -> None:
    """Depth first, so that a node's set is made from its parents' finished ones."""
    ancestors, stack, parents, degree = graph.ancestors, graph.stack, graph.parents, graph.degree
    for node in range(len(degree)):
        stack[1, node] = -1  # then, the number of its parents visited
    for start in range(len(degree)):
        if stack[1, start] >= 0:
            continue
        stack[0, 0], top = start, 0
        while top >= 0:
            node = stack[0, top]
            if stack[1, node] < 0:
                stack[1, node] = 0
                for word in range(ancestors.shape[1]):
                    ancestors[node, word] = 0
            if stack[1, node] == degree[node]:
                top -= 1
                continue
            parent = parents[node, stack[1, node]]
            if stack[1, parent] < 0:
                top += 1
                stack[0, top] = parent
            else:
                stack[1, node] += 1
                for word in range(ancestors.shape[1]):
                    ancestors[node, word] |= ancestors[parent, word]
                ancestors[node, parent >> 6] |= 1 << (parent & 63)


@kernel
def has_room(graph: Draft, child: int, parent: int) -> bool:
    return bool(
        graph.free[child, parent]
        & (graph.degree[child] < graph.max_parents)
        & (graph.entries[child] * graph.sizes[parent] <= MAX_SEARCHED_ENTRIES)
    )
