"""The gains of adding, dropping and reversing arcs, with a cache of family scores."""

from typing import NamedTuple

import numpy as np
from numpy import uint64

from handrail.compiled import kernel_part
from handrail.learn.scores import Scorer, Whole, score_families
from handrail.learn.search_graph import SearchGraph, has_indirect_path, may_add
from handrail.model.arrays import Flags, Floats, Ints

MOST_SLOTS = 2**19


class Moves(NamedTuple):
    """The gains and tabu state of moves from the present graph. Matrices are [child, parent]."""

    shortlist: Ints  # [child, :listed[child]]
    listed: Ints
    is_listed: Flags
    gains: Floats  # of adding or dropping each shortlisted arc; the diagonal has family scores
    scored_keys: Ints  # the family that each node's gains belong to
    swept_keys: Ints  # the family that each node had when all pairs with it were last tried
    tabu_until: Ints
    active: Ints  # a count, then the nodes whose moves are tried
    is_active: Flags
    cache_keys: Ints  # a family's slot is the low bits of its key; newer ones replace older
    cache_scores: Floats
    pending: Ints
    pending_scores: Floats


def no_moves(nodes: int, blocks: int) -> Moves:
    # More data make a score slower to compute, so the cache is larger.
    slots = min(2 ** (100 * nodes * (blocks + 1)).bit_length(), MOST_SLOTS)
    return Moves(
        shortlist=np.empty((nodes, nodes), dtype=np.int64),
        listed=np.zeros(nodes, dtype=np.int64),
        is_listed=np.zeros((nodes, nodes), dtype=np.bool_),
        gains=np.zeros((nodes, nodes)),
        scored_keys=np.zeros(nodes, dtype=np.int64),
        swept_keys=np.zeros(nodes, dtype=np.int64),
        tabu_until=np.zeros((nodes, nodes), dtype=np.int64),
        active=np.zeros(nodes + 1, dtype=np.int64),
        is_active=np.zeros(nodes, dtype=np.bool_),
        cache_keys=np.zeros(slots, dtype=np.int64),
        cache_scores=np.empty(slots),
        pending=np.empty(nodes, dtype=np.int64),
        pending_scores=np.empty(nodes),
    )


@kernel_part
def activate(moves: Moves, node: int) -> None:
    if not moves.is_active[node]:
        moves.is_active[node] = True
        moves.active[0] += 1
        moves.active[moves.active[0]] = node


@kernel_part
def shortlist(moves: Moves, one: int, other: int) -> None:
    if not moves.is_listed[one, other]:
        for _ in range(2):
            moves.is_listed[one, other] = True
            moves.shortlist[one, moves.listed[one]] = other
            moves.listed[one] += 1
            moves.scored_keys[one] = 0
            one, other = other, one


@kernel_part
def rescore(scorer: Scorer, graph: SearchGraph, moves: Moves, child: int, others: Ints) -> None:
    """Set a family's score, and the gain of toggling the arc from each of `others`."""
    keys, cached, pending = moves.cache_keys, moves.cache_scores, moves.pending
    key, last_slot, gains = graph.keys[child], len(keys) - 1, moves.gains[child]
    parents, none = graph.parents[child, : graph.degree[child]], pending[:0]
    if keys[key & last_slot] != key:
        keys[key & last_slot] = key
        cached[key & last_slot] = score_families(scorer, child, parents, none, cached)
    score = cached[key & last_slot]
    size = graph.sizes[child]
    penalty = scorer.penalty * (graph.entries[child] / size) * (size - 1)
    waiting = 0
    for other in others:
        toggled = key ^ graph.salts[other]
        slot = toggled & last_slot
        gains[other] = -np.inf
        if graph.arcs[child, other]:
            if not graph.free[child, other]:
                continue
            if keys[slot] != toggled:
                for position in range(len(parents)):
                    if parents[position] == other:
                        parents[position], parents[0] = parents[0], other
                keys[slot] = toggled
                cached[slot] = score_families(scorer, child, parents[1:], none, cached)
        elif not may_add(graph, child, other) or penalty * graph.sizes[other] > -score:
            continue  # not allowed, or even a perfect fit would not outweigh the penalty
        if keys[slot] == toggled:
            gains[other] = cached[slot] - score
        else:
            pending[waiting] = other
            waiting += 1
    if waiting:
        score_families(scorer, child, parents, pending[:waiting], moves.pending_scores)
    for position in range(waiting):
        other, found = pending[position], moves.pending_scores[position]
        gains[other] = found - score
        if found > score or moves.is_listed[child, other]:
            toggled = key ^ graph.salts[other]
            keys[toggled & last_slot], cached[toggled & last_slot] = toggled, found
    gains[child], moves.scored_keys[child] = score, key


@kernel_part
def best_move(
    graph: SearchGraph, moves: Moves, step: Whole, tie: float, record: float, may_lose: bool
) -> tuple[int, int, bool, float]:
    """(child, parent, whether it replaces its reverse, gain) of the best arc to toggle.

    A tabu move is allowed if it gains more than `record`, and so beats the best graph so far.
    Only a reversal may lower the score, and only if `may_lose`, since a harmful addition or
    deletion would just be undone. Reversals of zero gain come first among these, and move the
    search between equivalent graphs.
    """
    gains, arcs = moves.gains, graph.arcs
    best_child, best_parent, reverse, best = -1, -1, False, -np.inf if may_lose else 0.0
    for index in range(moves.active[0]):
        node = moves.active[index + 1]
        for position in range(moves.listed[node]):
            child, parent = moves.shortlist[uint64(node), position], node
            for _ in range(2):
                c, p = uint64(child), uint64(parent)
                turn = arcs[p, c]
                gain = gains[c, p] + (gains[p, c] if turn else 0.0)
                if (gain > best + tie) & (turn | (gain > tie)) and (
                    (moves.tabu_until[c, p] <= step or gain > record)
                    and (arcs[c, p] or not has_indirect_path(graph, parent, child))
                ):
                    best_child, best_parent, reverse, best = child, parent, turn, gain
                child, parent = parent, child
    return best_child, best_parent, reverse, best
