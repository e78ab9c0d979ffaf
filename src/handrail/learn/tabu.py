"""Tabu search over acyclic graphs, restarted from perturbed copies of the best one.

Most pairs of nodes gain nothing from an arc, so moves are tried on a shortlist of pairs. A sweep
over all pairs, at the start of each stage, adds those whose arc would raise the score. Each hill
climb starts at one node or one perturbation, and tries moves only at the nodes that it has reached.
"""

from functools import partial

import numpy as np

from handrail.compiled import kernel_part, lean_kernel
from handrail.learn.constraints import Constraints
from handrail.learn.moves import Moves, activate, best_move, no_moves, rescore, shortlist
from handrail.learn.perturbations import FEW_NODES, perturb, perturbations_at
from handrail.learn.scores import Scorer
from handrail.learn.search_graph import SearchGraph, initial_graph, toggle
from handrail.model.arrays import Flags, Ints

TENURE = 10  # steps for which a pair of nodes stays tabu
PATIENCE = 10  # steps without gain that the search takes from each new best graph
FEWEST_CENTRES = 30
MOST_ROUNDS = 10
FROM_NODE, FROM_ALL = -1, -2  # starts without a perturbation


def search(
    scorer: Scorer, constraints: Constraints, restarts: int, rng: np.random.Generator
) -> Flags:
    """The best graph found, as a matrix [child, parent]. No single move improves it."""
    graph = initial_graph(np.diff(scorer.first), constraints, rng)
    nodes = len(graph.sizes)
    moves = no_moves(nodes, blocks=scorer.places.shape[1])
    order, best = rng.permutation(nodes), graph.arcs.copy()
    climb = partial(_stage, scorer, graph, moves, order, best)

    # The graph grows outwards from one node, since separate pieces would join in false colliders.
    climb(np.array([np.full(nodes, FROM_NODE), order, order]))
    for _ in range(restarts):
        # Small graphs are cheap to perturb, so each node gets several turns.
        centres = np.arange(max(nodes, FEWEST_CENTRES)) % nodes
        for _ in range(MOST_ROUNDS):
            joined = best | best.T
            climb(perturbations_at(centres, best, rng))
            # Where arcs came or went, a perturbation that failed before may now succeed.
            centres = np.flatnonzero((joined != best | best.T).any(axis=1))
            if not len(centres):
                break
    while climb(np.array([[FROM_ALL], [0], [0]])):
        pass
    return best


@lean_kernel
def _stage(
    scorer: Scorer, graph: SearchGraph, moves: Moves, order: Ints, best: Flags, starts: Ints
) -> bool:
    """Sweep all pairs, then climb from the best graph once per column of `starts`.

    A column holds a kind of start, a node and a perturbation's draw. `order` settles ties.
    Return whether the best score rose.
    """
    nodes, score, improved = len(best), 0.0, False
    for child in order:
        if moves.swept_keys[child] != graph.keys[child]:
            moves.swept_keys[child] = graph.keys[child]
            rescore(scorer, graph, moves, child, order)
            for parent in order:
                if parent != child and (moves.gains[child, parent] > 0 or nodes <= FEW_NODES):
                    shortlist(moves, child, parent)
        for position in range(moves.listed[child]):
            moves.tabu_until[child, moves.shortlist[child, position]] = 0
        score += moves.gains[child, child]
        activate(moves, child)

    tie, step = 1e-9 + 1e-12 * abs(score), np.int64(0)
    for start in range(-1, starts.shape[1]):  # the turn before the first only updates the gains
        patience, lead = -2, 0.0  # lead: the present score less the best
        if start >= 0:
            kind, node, patience = starts[0, start], starts[1, start], 0
            activate(moves, node)
            if kind == FROM_ALL:
                for child in order:
                    activate(moves, child)
            elif kind != FROM_NODE:
                perturb(graph, moves, kind, node, starts[2, start], step + TENURE)
        while True:
            for index in range(moves.active[0]):
                child = moves.active[index + 1]
                if moves.scored_keys[child] != graph.keys[child]:
                    lead -= moves.gains[child, child]
                    others = moves.shortlist[child, : moves.listed[child]]
                    rescore(scorer, graph, moves, child, others)
                    lead += moves.gains[child, child]
            if patience < -1:
                break
            record = tie - lead if lead < 0 else tie
            goes_on = patience > 0 or lead > tie
            child, parent, reverse, gain = best_move(graph, moves, step, tie, record, goes_on)
            if gain <= tie:
                if lead > tie:
                    patience, improved = PATIENCE, True
                if lead > -tie:
                    lead = 0.0
                    _remember(graph, moves, best)
                patience -= 1
                if patience < 0 or child < 0:
                    step += TENURE  # a last climb, with nothing tabu
                    if patience < -1:
                        _restore(graph, moves, best)
                    continue
                moves.tabu_until[child, parent] = moves.tabu_until[parent, child] = step + TENURE
            if reverse:
                toggle(graph, parent, child)
            toggle(graph, child, parent)
            activate(moves, child)
            activate(moves, parent)
            step += 1
        for index in range(moves.active[0]):
            moves.is_active[moves.active[index + 1]] = False
        moves.active[0] = 0
    return improved


@kernel_part
def _remember(graph: SearchGraph, moves: Moves, best: Flags) -> None:
    for index in range(moves.active[0]):
        child = moves.active[index + 1]
        for position in range(moves.listed[child]):
            parent = moves.shortlist[child, position]
            best[child, parent] = graph.arcs[child, parent]


@kernel_part
def _restore(graph: SearchGraph, moves: Moves, best: Flags) -> None:
    for index in range(moves.active[0]):
        child = moves.active[index + 1]
        for wanted in range(2):  # drop before adding, to stay within max_parents
            for position in range(moves.listed[child]):
                parent = moves.shortlist[child, position]
                if best[child, parent] == wanted != graph.arcs[child, parent]:
                    toggle(graph, child, parent)
