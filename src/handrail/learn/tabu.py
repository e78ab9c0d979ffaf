"""Tabu search over acyclic graphs, restarted from disturbed copies of the best one.

A move adds, drops or reverses an arc. Its gain is kept until a family that it touches changes.
Most pairs of nodes never deserve an arc, so moves are tried on a shortlist of pairs. A sweep over
all pairs, at the start and after each stage, adds those whose arc would raise the score.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrail.compiled import kernel
from handrail.learn.constraints import Constraints
from handrail.learn.draft import Draft, find_ancestors, first_draft, has_room, toggle
from handrail.learn.scores import Floats, Ints, Scorer, Whole, score_families

TENURE = 10  # steps for which a pair of nodes stays tabu
PATIENCE = 10  # steps without gain that the search takes from each new best graph
FEW_NODES = 15  # up to here, every pair is on the shortlist and GATHER repays its cost
FEWEST_CENTRES = 30
MOST_ROUNDS = 10
TURN_PARENTS, ISOLATE, TURN_ONE_ARC, GATHER = range(4)
GATHERED = 3


class Moves(NamedTuple):
    """What is known of the moves from the present graph. Matrices are [child, parent]."""

    shortlist: Ints  # [child, :listed[child]]
    listed: Ints
    is_listed: NDArray[np.bool_]
    gains: Floats  # of adding or dropping each shortlisted arc
    scores: Floats  # per family
    scored_keys: Ints  # the family that each node's gains belong to
    tabu_until: Ints
    order: Ints  # settles ties
    cache_keys: Ints  # a family's slot is the low bits of its key; newer ones replace older
    cache_scores: Floats
    pending: Ints
    pending_scores: Floats


def search(
    scorer: Scorer, constraints: Constraints, restarts: int, rng: np.random.Generator
) -> NDArray[np.bool_]:
    """The best graph found, as a matrix [child, parent]. No single move improves it."""
    graph = first_draft(np.diff(scorer.first), constraints, rng)
    nodes = len(graph.sizes)
    slots = min(2 ** (16 * nodes * nodes).bit_length(), 2**20)
    moves = Moves(
        shortlist=np.empty((nodes, nodes), dtype=np.int64),
        listed=np.zeros(nodes, dtype=np.int64),
        is_listed=np.zeros((nodes, nodes), dtype=np.bool_),
        gains=np.empty((nodes, nodes)),
        scores=np.empty(nodes),
        scored_keys=np.zeros(nodes, dtype=np.int64),
        tabu_until=np.zeros((nodes, nodes), dtype=np.int64),
        order=rng.permutation(nodes),
        cache_keys=np.zeros(slots, dtype=np.int64),
        cache_scores=np.empty(slots),
        pending=np.empty(nodes, dtype=np.int64),
        pending_scores=np.empty(nodes),
    )
    best = graph.arcs.copy()
    kick_kinds = GATHER + 1 if nodes <= FEW_NODES else GATHER
    no_kicks = np.empty((0, 3), dtype=np.int64)
    _stage(scorer, graph, moves, best, no_kicks)
    for _ in range(restarts):
        # Small graphs are cheap to kick, so each node gets several turns.
        centres = np.arange(max(nodes, FEWEST_CENTRES)) % nodes
        for _ in range(MOST_ROUNDS):
            joined = best | best.T
            kinds, turns = np.divmod(rng.permutation(kick_kinds * len(centres)), len(centres))
            kicks = np.column_stack([kinds, centres[turns], rng.integers(2**62, size=len(kinds))])
            _stage(scorer, graph, moves, best, kicks)
            # Where arcs came or went, a kick that failed before may now succeed.
            centres = np.flatnonzero((joined != best | best.T).any(axis=1))
            if not len(centres):
                break
    while _stage(scorer, graph, moves, best, no_kicks):
        pass
    return best


@kernel
def _stage(
    scorer: Scorer, graph: Draft, moves: Moves, best: NDArray[np.bool_], kicks: Ints
) -> bool:
    """Sweep all pairs, then search from the best graph, and again after each kick to it.

    Return False if there was nothing to try.
    """
    nodes, grew = len(best), False
    for child in range(nodes):
        _rescore(scorer, graph, moves, child, moves.order)
        for parent in range(nodes):
            moves.tabu_until[child, parent] = 0
            promising = moves.gains[child, parent] > 0 or (nodes <= FEW_NODES and parent != child)
            if promising and not moves.is_listed[child, parent]:
                _shortlist(moves, child, parent)
                grew = True
    if not grew and len(kicks) == 0:
        return False

    best_score, step = -np.inf, np.int64(0)
    for kick in range(-1, len(kicks)):
        if kick >= 0:
            _kick(graph, moves, kicks[kick, 0], kicks[kick, 1], kicks[kick, 2], step + TENURE)
        patience = 0
        while patience >= -1:
            score = 0.0
            for child in range(nodes):
                if moves.scored_keys[child] != graph.keys[child]:
                    others = moves.shortlist[child, : moves.listed[child]]
                    _rescore(scorer, graph, moves, child, others)
                score += moves.scores[child]
            tie = 1e-9 + 1e-12 * abs(score)
            record = max(best_score - score, 0.0) + tie
            child, parent, reverse, gain = _best_move(graph, moves, step, tie, record)
            if gain <= tie:
                if score > best_score + tie:
                    best_score, patience = score, PATIENCE
                if score > best_score - tie:
                    _remember(graph, moves, best)
                patience -= 1
                if patience < 0 or child < 0:
                    step += TENURE  # a last climb, with nothing tabu
                    continue
                moves.tabu_until[child, parent] = moves.tabu_until[parent, child] = step + TENURE
            toggle(graph, child, parent)
            if reverse:
                toggle(graph, parent, child)
            step += 1
        _restore(graph, moves, best)
    return True


@kernel
def _remember(graph: Draft, moves: Moves, best: NDArray[np.bool_]) -> None:
    for child in range(len(best)):
        for position in range(moves.listed[child]):
            parent = moves.shortlist[child, position]
            best[child, parent] = graph.arcs[child, parent]


@kernel
def _restore(graph: Draft, moves: Moves, best: NDArray[np.bool_]) -> None:
    for child in range(len(best)):
        for present in (True, False):  # drop before adding, to stay within max_parents
            for position in range(moves.listed[child]):
                parent = moves.shortlist[child, position]
                if graph.arcs[child, parent] == present and best[child, parent] != present:
                    toggle(graph, child, parent)


@kernel
def _rescore(scorer: Scorer, graph: Draft, moves: Moves, child: int, others: Ints) -> None:
    """Set a family's score, and the gain of toggling the arc from each of `others`."""
    keys, cached, pending, gains = moves.cache_keys, moves.cache_scores, moves.pending, moves.gains
    key, last_slot = graph.keys[child], len(keys) - 1
    parents = graph.parents[child, : graph.degree[child]]
    if keys[key & last_slot] != key:
        keys[key & last_slot] = key
        cached[key & last_slot] = score_families(scorer, child, parents, pending[:0], cached)
    score = cached[key & last_slot]
    size = graph.sizes[child]
    penalty = scorer.penalty * (graph.entries[child] // size) * (size - 1)
    waiting = 0
    for other in others:
        toggled = key ^ graph.salts[other]
        slot = toggled & last_slot
        gains[child, other] = -np.inf
        if graph.arcs[child, other]:
            if not graph.free[child, other]:
                continue
            if keys[slot] != toggled:
                for position in range(len(parents)):
                    if parents[position] == other:
                        parents[position], parents[0] = parents[0], other
                keys[slot] = toggled
                cached[slot] = score_families(scorer, child, parents[1:], pending[:0], cached)
        elif not has_room(graph, child, other) or penalty * graph.sizes[other] > -score:
            continue  # not allowed, or even a perfect fit could not pay for the larger table
        if keys[slot] == toggled:
            gains[child, other] = cached[slot] - score
        else:
            pending[waiting] = other
            waiting += 1
    if waiting:
        score_families(scorer, child, parents, pending[:waiting], moves.pending_scores)
    for position in range(waiting):
        toggled = key ^ graph.salts[pending[position]]
        keys[toggled & last_slot] = toggled
        cached[toggled & last_slot] = moves.pending_scores[position]
        gains[child, pending[position]] = moves.pending_scores[position] - score
    moves.scores[child], moves.scored_keys[child] = score, key


@kernel
def _shortlist(moves: Moves, one: int, other: int) -> None:
    if not moves.is_listed[one, other]:
        for child, parent in ((one, other), (other, one)):
            moves.is_listed[child, parent] = True
            moves.shortlist[child, moves.listed[child]] = parent
            moves.listed[child] += 1
            moves.scored_keys[child] = 0


@kernel
def _best_move(
    graph: Draft, moves: Moves, step: Whole, tie: float, record: float
) -> tuple[int, int, bool, float]:
    """(child, parent, whether to reverse, gain) of the best move that is not tabu.

    A tabu move is allowed if it gains more than `record`, and so beats the best graph so far.
    Only reversals may lose score: a poor arc, added or dropped, leads nowhere new. Reversals that
    cost nothing come first among these, and walk through the graphs that fit equally well.
    """
    find_ancestors(graph)
    ancestors, gains, parents = graph.ancestors, moves.gains, graph.parents
    best_child, best_parent, reverse, best = -1, -1, False, -np.inf
    for child in moves.order:
        for position in range(moves.listed[child]):
            parent = moves.shortlist[child, position]
            gain = gains[child, parent]
            if (
                gain > max(best, 0.0) + tie
                and (moves.tabu_until[child, parent] <= step or gain > record)
                and not ancestors[parent, child >> 6] >> (child & 63) & 1
            ):
                best_child, best_parent, reverse, best = child, parent, False, gain
        for position in range(graph.degree[child]):
            parent = parents[child, position]
            gain = gains[child, parent] + gains[parent, child]
            if (
                graph.free[child, parent]
                and gain > best + tie
                and (moves.tabu_until[child, parent] <= step or gain > record)
            ):
                detours = 0
                for other in range(graph.degree[child]):
                    detours |= ancestors[parents[child, other], parent >> 6]
                if not detours >> (parent & 63) & 1:
                    best_child, best_parent, reverse, best = child, parent, True, gain
    return best_child, best_parent, reverse, best


@kernel
def _kick(graph: Draft, moves: Moves, kind: int, node: int, draw: int, tabu_until: Whole) -> None:
    """Disturb the graph around a node, further than single moves would go.

    ISOLATE cuts it loose. TURN_PARENTS makes children of its parents. TURN_ONE_ARC gives both
    ends of the turned arc each other's parents, which loses no fit. GATHER offers the node new
    parents, some of which may only matter together.
    """
    if kind == GATHER:
        for turn in range(min(GATHERED, moves.listed[node])):
            other = moves.shortlist[node, (draw >> 12 * turn) % moves.listed[node]]
            if graph.arcs[other, node] and graph.free[other, node]:
                toggle(graph, other, node)
            _add_if_allowed(graph, moves, node, other)
            moves.tabu_until[node, other] = moves.tabu_until[other, node] = tabu_until
        return
    cut, count = moves.pending, 0
    chosen = graph.parents[node, draw % graph.degree[node]] if graph.degree[node] else -1
    for position in range(moves.listed[node]):
        other = moves.shortlist[node, position]
        if kind == ISOLATE and graph.arcs[other, node] and graph.free[other, node]:
            toggle(graph, other, node)
        spared = kind == TURN_ONE_ARC and other != chosen
        if graph.arcs[node, other] and graph.free[node, other] and not spared:
            toggle(graph, node, other)
            cut[count] = other
            count += kind != ISOLATE
    for position in range(count):
        other = cut[position]
        moves.tabu_until[node, other] = moves.tabu_until[other, node] = tabu_until
        _add_if_allowed(graph, moves, other, node)
        if kind == TURN_ONE_ARC:
            for giver, taker in ((node, other), (other, node)):
                for index in range(graph.degree[giver]):
                    _add_if_allowed(graph, moves, taker, graph.parents[giver, index])


@kernel
def _add_if_allowed(graph: Draft, moves: Moves, child: int, parent: int) -> None:
    if not graph.arcs[child, parent] and has_room(graph, child, parent):
        find_ancestors(graph)
        if not graph.ancestors[parent, child >> 6] >> (child & 63) & 1:
            toggle(graph, child, parent)
            _shortlist(moves, child, parent)
