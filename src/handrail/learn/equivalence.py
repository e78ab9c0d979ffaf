"""Markov equivalence: the arcs of a graph whose direction the data cannot tell."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

import numpy as np

from handrail.learn.constraints import sparse_constraints
from handrail.model.arrays import Flags
from handrail.model.graph import Arc, Dag


def undecided_arcs(
    dag: Dag,
    require: Iterable[Arc] = (),
    forbid: Iterable[Arc] = (),
    tiers: Iterable[Sequence[str]] = (),
) -> tuple[Arc, ...]:
    """Find the arcs whose direction no amount of data could tell.

    These point the other way in some Markov equivalent graph that obeys the constraints.

    Parameters
    ----------
    dag
        The graph.
    require
        The arcs that the search had to keep, as (parent, child) pairs.
    forbid
        The arcs that it could not use.
    tiers
        Lists of nodes, earliest first. No arc runs from a later tier to an earlier one. Nodes in no
        tier are free.

    Returns
    -------
    tuple
        Those arcs, as (parent, child) pairs in the graph's order.

    Examples
    --------
    >>> import handrail as hr
    >>> dag = hr.Dag(["rain", "slip"], [("rain", "slip")])
    >>> hr.undecided_arcs(dag)
    (('rain', 'slip'),)
    >>> hr.undecided_arcs(dag, tiers=[["rain"], ["slip"]])
    ()
    """
    index = {name: position for position, name in enumerate(dag.nodes)}
    is_free = sparse_constraints(index, require, forbid, tiers).is_free
    pairs = [(index[child], index[parent]) for parent, child in dag.arcs]
    fixed = _fixed_parents(len(index), pairs, is_free)
    return tuple(arc for arc in dag.arcs if index[arc[0]] not in fixed[index[arc[1]]])


def reversible_arcs(arcs: Flags, free: Flags) -> Flags:
    """The arcs that point the other way in some equivalent graph that obeys the constraints.

    Matrices are indexed [child, parent].
    """
    pairs = np.argwhere(arcs).tolist()
    fixed = _fixed_parents(len(arcs), pairs, free.item)
    reversible = np.zeros_like(arcs)
    for child, parent in pairs:
        if parent not in fixed[child]:
            reversible[child, parent] = True
    return reversible


def _fixed_parents(
    nodes: int, pairs: Sequence[Sequence[int]], is_free: Callable[[int, int], bool]
) -> list[set[int]]:
    """For each node, the parents whose arc cannot turn. Pairs are (child, parent).

    Colliders and constraints fix some arcs, and Meek's four rules carry their directions on.
    """
    parents: list[set[int]] = [set() for _ in range(nodes)]
    neighbours: list[set[int]] = [set() for _ in parents]
    fixed: list[set[int]] = [set() for _ in parents]
    for child, parent in pairs:
        parents[child].add(parent)
        neighbours[child].add(parent)
        neighbours[parent].add(child)
    for child, parent in pairs:
        if not is_free(parent, child) or len(parents[child] - neighbours[parent]) > 1:
            fixed[child].add(parent)

    def is_compelled(child: int, parent: int) -> bool:
        if not fixed[parent] <= neighbours[child]:
            return True
        shared = fixed[child] & neighbours[parent]
        flanks = combinations(shared - fixed[parent], 2)
        return bool(shared) and (
            any(parent in fixed[other] for other in shared)
            or any(one not in neighbours[other] for one, other in flanks)
            or any((fixed[other] & neighbours[parent]) - neighbours[child] for other in shared)
        )

    # The rules read only the fixed arcs into a node and into its parents.
    waiting = list(range(nodes))
    for child in waiting:
        for parent in parents[child] - fixed[child]:
            if is_compelled(child, parent):
                fixed[child].add(parent)
                waiting += [child, *(neighbours[child] - parents[child])]
    return fixed
