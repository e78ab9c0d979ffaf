"""Which arcs of a graph have a direction that the data cannot tell."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from handrail.learn.constraints import matrix_of, stated_constraints
from handrail.model.graph import Arc, Dag


def undecided_arcs(
    dag: Dag,
    require: Iterable[Arc] = (),
    forbid: Iterable[Arc] = (),
    tiers: Iterable[Sequence[str]] = (),
) -> tuple[Arc, ...]:
    """The arcs whose direction no amount of data could tell, given the search's constraints."""
    index = {name: position for position, name in enumerate(dag.nodes)}
    free = stated_constraints(index, require, forbid, tiers).free
    turning = reversible_arcs(matrix_of(dag, index), free)
    return tuple(arc for arc in dag.arcs if turning[index[arc[1]], index[arc[0]]])


def reversible_arcs(arcs: NDArray[np.bool_], free: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The arcs that point the other way in some equivalent graph that obeys the constraints.

    Matrices are indexed [child, parent]. Colliders and constraints fix some arcs, and Meek's four
    rules carry their directions on to the rest.
    """
    pairs = np.argwhere(arcs).tolist()
    parents: list[set[int]] = [set() for _ in range(len(arcs))]
    neighbours: list[set[int]] = [set() for _ in parents]
    fixed: list[set[int]] = [set() for _ in parents]  # the parents whose arc cannot turn
    for child, parent in pairs:
        parents[child].add(parent)
        neighbours[child].add(parent)
        neighbours[parent].add(child)
    undecided = []
    for child, parent in pairs:
        if not free[parent, child] or parents[child] - neighbours[parent] != {parent}:
            fixed[child].add(parent)
        else:
            undecided.append((child, parent))

    def is_compelled(child: int, parent: int) -> bool:
        shared = fixed[child] & neighbours[parent]
        flanks = combinations(shared - fixed[parent], 2)
        return (
            not fixed[parent] <= neighbours[child]
            or any(parent in fixed[other] for other in shared)
            or any(one not in neighbours[other] for one, other in flanks)
            or any((fixed[other] & neighbours[parent]) - neighbours[child] for other in shared)
        )

    while compelled := [arc for arc in undecided if is_compelled(*arc)]:
        for child, parent in compelled:
            fixed[child].add(parent)
        undecided = [(child, parent) for child, parent in undecided if parent not in fixed[child]]
    reversible = np.zeros_like(arcs)
    for arc in undecided:
        reversible[arc] = True
    return reversible
