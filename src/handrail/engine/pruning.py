"""Queries, and the pruning of barren and d-separated nodes that cannot affect them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from handrail.engine.flat_network import FlatNetwork
from handrail.engine.traversal import reachable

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
    intervened: Nodes = NO_NODES


def ancestors(flat: FlatNetwork, nodes: Iterable[int], intervened: Nodes) -> set[int]:
    """The nodes and their ancestors, not looking past interventions."""
    return reachable(nodes, lambda node: () if node in intervened else flat.parents[node])


def certain_states(flat: FlatNetwork) -> dict[int, int]:
    """The nodes with only one possible state, which can be treated as observed, and that state."""
    possible = [np.arange(size) for size in flat.sizes]
    for node in flat.order:
        if flat.has_zero[node]:
            table = flat.tables[0, flat.entries(node)]
            for variable in flat.parents[node]:
                rows = table.reshape(flat.sizes[variable], -1)
                table = rows[possible[variable]].max(axis=0)
            possible[node] = np.flatnonzero(table)
    return {node: int(states[0]) for node, states in enumerate(possible) if len(states) == 1}


def non_barren(flat: FlatNetwork, query: Query) -> set[int]:
    """The query's nodes and their ancestors. The other nodes are barren: they sum out to 1."""
    named = query.wanted.union(query.kept, query.sliced, query.weighted)
    return ancestors(flat, named, query.intervened)


def relevant_tables(flat: FlatNetwork, query: Query) -> dict[int, Nodes]:
    """The nodes whose tables a query needs, each with the variables left after slicing.

    Tables that the evidence d-separates from the targets only scale the answer, and are dropped.
    They stay if that scale could be 0, so that impossible evidence is always detected.
    """
    sliced = query.sliced.difference(query.kept)
    scopes = {
        node: frozenset(
            variable
            for variable in (node, *(() if node in query.intervened else flat.parents[node]))
            if variable not in sliced and flat.sizes[variable] > 1
        )
        for node in sorted(non_barren(flat, query))
    }
    needed = set(query.wanted.union(query.kept))
    if not needed or len(scopes) in (len(needed), len(query.weighted)):
        return scopes
    # A likelihood may be 0 for the observed state.
    needed.update(node for node in scopes if flat.has_zero[node])
    needed.update(query.sliced & query.weighted)
    users: dict[int, list[int]] = {}
    for node, scope in scopes.items():
        for variable in scope:
            users.setdefault(variable, []).append(node)
    needed = reachable(needed, lambda node: (u for v in scopes[node] for u in users.pop(v, ())))
    return {node: scope for node, scope in scopes.items() if node in needed}
