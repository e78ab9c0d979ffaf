"""What a query asks, and which tables can matter to it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from handrail.engine.packing import Packed
from handrail.engine.walks import reachable

Nodes = frozenset[int]
NO_NODES: Nodes = frozenset()


class Query(NamedTuple):
    """A question by node numbers, without the observed states: all that a plan depends on.

    It has `wanted` or `kept` nodes, never both. With neither, it asks for P(evidence).
    """

    wanted: Nodes = NO_NODES  # marginals and table gradients, from the reverse pass
    kept: tuple[int, ...] = ()  # axes of a joint distribution, from the forward pass
    sliced: Nodes = NO_NODES  # observed in every row
    weighted: Nodes = NO_NODES  # observed in some rows, or given a likelihood
    cut: Nodes = NO_NODES  # set by intervention


def ancestors(packed: Packed, nodes: Iterable[int], cut: Nodes) -> set[int]:
    """The nodes and their ancestors, not looking past interventions."""
    return reachable(nodes, lambda node: () if node in cut else packed.parents[node])


def certain_states(packed: Packed) -> dict[int, int]:
    """Nodes that zeros leave one possible state, which can be sliced like an observed one."""
    possible = [np.arange(size) for size in packed.sizes]
    for node in packed.order:
        if packed.has_zero[node]:
            table = packed.tables[0, packed.entries(node)]
            for variable in packed.parents[node]:
                rows = table.reshape(packed.sizes[variable], -1)
                table = rows[possible[variable]].max(axis=0)
            possible[node] = np.flatnonzero(table)
    return {node: int(states[0]) for node, states in enumerate(possible) if len(states) == 1}


def unbarren(packed: Packed, query: Query) -> set[int]:
    """Every other node's table sums to 1."""
    named = query.wanted.union(query.kept, query.sliced, query.weighted)
    return ancestors(packed, named, query.cut)


def relevant_tables(packed: Packed, query: Query) -> dict[int, Nodes]:
    """The nodes whose tables a query needs, each with the variables left after slicing.

    Tables that slicing parts from the targets are d-separated and only scale the answer. They
    stay if that scale could be 0, so that impossible evidence is found wherever it lies.
    """
    sliced = query.sliced.difference(query.kept)
    scopes = {
        node: frozenset(
            variable
            for variable in (node, *(() if node in query.cut else packed.parents[node]))
            if variable not in sliced and packed.sizes[variable] > 1
        )
        for node in sorted(unbarren(packed, query))
    }
    needed = set(query.wanted.union(query.kept))
    if not needed or len(scopes) in (len(needed), len(query.weighted)):
        return scopes
    # A likelihood may be 0 for the observed state.
    needed.update(node for node in scopes if packed.has_zero[node])
    needed.update(query.sliced & query.weighted)
    users: dict[int, list[int]] = {}
    for node, scope in scopes.items():
        for variable in scope:
            users.setdefault(variable, []).append(node)
    needed = reachable(needed, lambda node: (u for v in scopes[node] for u in users.pop(v, ())))
    return {node: scope for node, scope in scopes.items() if node in needed}
