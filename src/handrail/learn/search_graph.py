"""The mutable graph of the structure search, with its tests for cycles and limits."""

from typing import NamedTuple

import numpy as np

from handrail.compiled import kernel_part
from handrail.learn.constraints import Constraints
from handrail.model.arrays import Flags, Ints

# The search adds no parent that takes a table past this many entries.
MAX_SEARCHED_ENTRIES = 2**16


class SearchGraph(NamedTuple):
    """Matrices are indexed [child, parent]."""

    arcs: Flags
    free: Flags
    parents: Ints  # [child, :degree[child]]
    degree: Ints
    sizes: Ints  # states per node
    entries: Ints  # per table
    keys: Ints  # per family: its Zobrist hash, the key of the score cache
    salts: Ints  # per node: what it adds to a hash as a parent
    queue: Ints
    queued: Flags
    onward: Ints  # per node of the last indirect path found, the next one
    max_parents: int


def initial_graph(sizes: Ints, constraints: Constraints, rng: np.random.Generator) -> SearchGraph:
    """The graph of the required arcs."""
    nodes = len(sizes)
    graph = SearchGraph(
        arcs=np.zeros((nodes, nodes), dtype=np.bool_),
        free=constraints.free,
        parents=np.empty((nodes, constraints.max_parents), dtype=np.int64),
        degree=np.zeros(nodes, dtype=np.int64),
        sizes=sizes,
        entries=sizes.copy(),
        keys=rng.integers(1, 2**62, nodes),
        salts=rng.integers(1, 2**62, nodes),
        queue=np.empty(nodes, dtype=np.int64),
        queued=np.zeros(nodes, dtype=np.bool_),
        onward=np.empty(nodes, dtype=np.int64),
        max_parents=constraints.max_parents,
    )
    for child, parent in np.argwhere(constraints.required).tolist():
        toggle.interpreted(graph, child, parent)
    return graph


@kernel_part
def toggle(graph: SearchGraph, child: int, parent: int) -> None:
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


@kernel_part
def has_indirect_path(graph: SearchGraph, child: int, ancestor: int) -> bool:
    """Whether a path of two arcs or more leads from `ancestor` to `child`. Sets `onward`."""
    queue, queued = graph.queue, graph.queued
    queue[0], done, count, found = child, 0, 1, False
    while done < count and not found:
        node = queue[done]
        for position in range(graph.degree[node]):
            parent = graph.parents[node, position]
            if parent == ancestor:
                found, graph.onward[parent] = done > 0, node
            elif not queued[parent]:
                queue[count], queued[parent], graph.onward[parent] = parent, True, node
                count += 1
        done += 1
    for position in range(count):
        queued[queue[position]] = False
    return found


@kernel_part
def may_add(graph: SearchGraph, child: int, parent: int) -> bool:
    return bool(
        graph.free[child, parent]
        & (graph.degree[child] < graph.max_parents)
        & (graph.entries[child] * graph.sizes[parent] <= MAX_SEARCHED_ENTRIES)
    )
