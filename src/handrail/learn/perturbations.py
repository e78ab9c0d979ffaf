"""Perturbations of the graph around one node, by which the search leaves a local optimum."""

import numpy as np

from handrail.compiled import kernel_part
from handrail.learn.moves import Moves, activate, shortlist
from handrail.learn.scores import Whole
from handrail.learn.search_graph import SearchGraph, has_indirect_path, may_add, toggle
from handrail.model.arrays import Flags, Ints

TURN_ONE_ARC, TURN_PARENTS, ISOLATE, FORCE, GATHER = range(5)
GATHERED = 3
FEW_NODES = 15  # up to here, every pair is on the shortlist and GATHER is worth trying


def perturbations_at(centres: Ints, arcs: Flags, rng: np.random.Generator) -> Ints:
    """Shuffled columns (kind, node, draw): each kind per centre, but TURN_ONE_ARC per arc."""
    last = GATHER if len(arcs) <= FEW_NODES else FORCE
    kinds = np.arange(TURN_PARENTS, last + 1).repeat(len(centres))
    per_node = [kinds, np.resize(centres, len(kinds)), rng.integers(2**62, size=len(kinds))]
    children, parents = np.nonzero(arcs[centres])
    per_arc = [np.full(len(parents), TURN_ONE_ARC), centres[children], parents]
    planned = np.concatenate([per_node, per_arc], axis=1)
    # With a single parent, TURN_PARENTS would repeat TURN_ONE_ARC.
    useful = (planned[0] != TURN_PARENTS) | (arcs.sum(axis=1) > 1)[planned[1]]
    return planned.take(rng.permutation(np.flatnonzero(useful)), axis=1)


@kernel_part
def perturb(
    graph: SearchGraph, moves: Moves, kind: int, node: int, draw: int, tabu_until: Whole
) -> None:
    """Change the arcs at a node. `draw` is the parent for TURN_ONE_ARC, or else a random number.

    TURN_PARENTS reverses the arcs from its parents. ISOLATE drops all its arcs. TURN_ONE_ARC
    reverses one arc and gives both ends each other's parents, which loses no fit. FORCE adds the
    best parent that a cycle rules out. GATHER adds random parents, which may only matter together.
    """
    others, listed = moves.shortlist[node], moves.listed[node]
    if kind >= FORCE:
        for turn in range(GATHERED if kind == GATHER else 1):
            other, most = node, 1e-6
            if kind == FORCE:
                for position in range(listed):
                    gain = moves.gains[node, others[position]]
                    if graph.arcs[others[position], node]:
                        gain += moves.gains[others[position], node]
                    if gain > most:
                        other, most = others[position], gain
            elif listed:
                other = others[(draw >> 12 * turn) % listed]
                moves.tabu_until[node, other] = moves.tabu_until[other, node] = tabu_until
            _drop(graph, moves, other, node)
            _add(graph, moves, node, other)
        return

    cut, count = moves.pending, 0
    for position in range(listed):
        other = others[position]
        if kind == ISOLATE:
            _drop(graph, moves, other, node)
        if (kind != TURN_ONE_ARC or other == draw) and _drop(graph, moves, node, other):
            cut[count] = other
            count += kind != ISOLATE
    for position in range(count):
        other = cut[position]
        moves.tabu_until[node, other] = moves.tabu_until[other, node] = tabu_until
        # A chain of single parents is reversed whole, since reversing a part makes a collider.
        parent, child = node, other
        for _ in range(len(cut)):
            above = graph.parents[child, 0] if graph.degree[child] == 1 else child
            goes_on = _drop(graph, moves, child, above)
            _add(graph, moves, child, parent)
            if not goes_on:
                break
            parent, child = child, above
        giver, taker = node, other
        for _ in range(2 if kind == TURN_ONE_ARC else 0):
            for index in range(graph.degree[giver]):
                _add(graph, moves, taker, graph.parents[giver, index])
            giver, taker = taker, giver


@kernel_part
def _drop(graph: SearchGraph, moves: Moves, child: int, parent: int) -> bool:
    """Drop the arc if it is there and not required, and say whether it went."""
    if graph.arcs[child, parent] & graph.free[child, parent]:
        toggle(graph, child, parent)
        activate(moves, child)
        return True
    return False


@kernel_part
def _add(graph: SearchGraph, moves: Moves, child: int, parent: int) -> None:
    """Add the arc if allowed, first dropping the weakest arc of each cycle that it would close."""
    if graph.arcs[child, parent] | graph.arcs[parent, child] or not may_add(graph, child, parent):
        return
    while has_indirect_path(graph, parent, child):
        node, weakest, least = child, child, np.inf
        while node != parent:
            after = graph.onward[node]
            if graph.free[after, node] and abs(moves.gains[after, node]) < least:
                weakest, least = node, abs(moves.gains[after, node])
            node = after
        if not _drop(graph, moves, graph.onward[weakest], weakest):
            return
    toggle(graph, child, parent)
    shortlist(moves, child, parent)
    activate(moves, child)
    activate(moves, parent)
