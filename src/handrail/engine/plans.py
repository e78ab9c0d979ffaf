"""A contraction tree laid out as the integer arrays that the kernel runs."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf, isqrt, prod
from typing import NamedTuple

import numpy as np

from handrail.engine.budget import check_budget
from handrail.engine.flat_network import FlatNetwork, FlatTables
from handrail.engine.kernel import ONES, SIZE, START, TABLE, WANTED
from handrail.engine.pruning import Nodes, Query, relevant_tables
from handrail.engine.variable_elimination import ONE, ContractionTree, cheapest_tree
from handrail.model.arrays import Ints

INNER_ENTRIES = 512


class Plan(NamedTuple):
    """`steps` and `axes` are described in the kernel."""

    steps: Ints
    axes: Ints
    entries: int  # of the arena, for each lane
    width: int  # of the offset tables
    answers: int  # numbers in a row's answer
    cost: float  # rough nanoseconds for one row


class Elimination(NamedTuple):
    """A query's tables and contraction tree: enough to tell the cost before laying out a plan."""

    query: Query
    nodes: list[int]
    tree: ContractionTree

    @property
    def cost(self) -> float:
        """Rough nanoseconds for one row."""
        return (self.tree.cost + 60 * len(self.nodes)) * (3 if self.query.wanted else 1)


def plan_elimination(
    flat: FlatNetwork, query: Query, runs: float, hint: list[int] | None
) -> Elimination:
    tables = relevant_tables(flat, query)
    runs *= 3 if query.wanted else 1
    tree = cheapest_tree(list(tables.values()), flat.sizes, query.kept, runs, hint)
    return Elimination(query, list(tables), tree)


def lay_out(flat: FlatTables, elimination: Elimination) -> Plan:
    """Give each tensor a step and a place. In every tensor, later variables vary faster."""
    query, nodes, tree = elimination
    if tree.cost == inf:
        check_budget(8 * max(tree.sizes))
    rank = {variable: -at for at, variable in enumerate((*tree.order, *query.kept))}
    steps = [[0, 1, ONES, 0, 0, 0, 0, 0]]
    axes: list[tuple[int, int, int, int]] = []
    step_of = {ONE: 0}
    free: defaultdict[int, list[int]] = defaultdict(list)
    top, spare, width = 1, 0, 2

    def add(tensor: int, left: int, right: int, first: int, split: int, wanted: int) -> None:
        nonlocal top
        size = tree.sizes[tensor]
        if free[size]:
            start = free[size].pop()
        else:
            start, top = top, top + size
        step_of[tensor] = len(steps)
        steps.append([start, size, left, right, first, split, len(axes), wanted])

    def step_for(tensor: int) -> int:
        """Tables are loaded just before their use, so that they stay in the processor's cache."""
        nonlocal width
        if tensor not in step_of:
            node, scope, first = nodes[tensor - 1], tree.scopes[tensor], len(axes)
            strides, stride = {}, 1
            for variable in (node, *(() if node in query.intervened else flat.parents[node][::-1])):
                strides[variable] = stride
                stride *= flat.sizes[variable]
            for variable in sorted(scope, key=rank.__getitem__):
                axes.append((flat.sizes[variable], strides.pop(variable), variable == node, 0))
            for variable, stride in strides.items():
                if flat.sizes[variable] > 1:
                    axes.append((variable, stride, variable == node, 0))
            kind = ONES if node in query.intervened else TABLE
            add(tensor, kind, node, first, first + len(scope), node in query.wanted)
            width = max(width, tree.sizes[tensor])
        return step_of[tensor]

    for tensor, (left, right) in enumerate(tree.pairs, 1 + len(nodes)):
        if tree.sizes[left] < tree.sizes[right]:
            left, right = right, left
        x, y = step_for(left), step_for(right)
        variables = sorted(tree.scopes[left] | tree.scopes[right], key=rank.__getitem__)
        scopes = tree.scopes[tensor], tree.scopes[left], tree.scopes[right]
        own, inner, offsets = _product_axes(variables, flat.sizes, *scopes)
        first = len(axes)
        axes += own
        add(tensor, x, y, first, first + inner, steps[x][WANTED] | steps[y][WANTED])
        width = max(width, offsets)
        if steps[y][WANTED]:
            spare = max(spare, steps[y][SIZE])
        if not steps[-1][WANTED]:  # the reverse pass will not come back for the operands
            for step in filter(None, (x, y)):
                free[steps[step][SIZE]].append(steps[step][START])
    step_for(len(tree.scopes) - 1)
    steps[0][SIZE] = top
    check_budget(8 * (top + spare + 3 * width))
    return Plan(
        np.array(steps, dtype=np.int64),
        np.array(axes, dtype=np.int64).reshape(-1, 4),
        top + spare,
        width,
        flat.first_state[-1] if query.wanted else tree.sizes[-1],
        elimination.cost,
    )


def _product_axes(
    variables: list[int], sizes: Sequence[int], product: Nodes, left: Nodes, right: Nodes
) -> tuple[list[tuple[int, int, int, int]], int, int]:
    """The axes of a product, fastest first; how many are inner; the offsets that they need.

    Leading variables that lie in the same tensors merge into one contiguous run. The rest is
    split so that both offset tables are near the square root of the work.
    """
    axes: list[tuple[int, int, int, int]] = []
    z = x = y = 1
    leading = None
    for variable in variables:
        size = sizes[variable]
        within = variable in product, variable in left, variable in right
        if len(axes) == 1 and within == leading and axes[0][0] < INNER_ENTRIES:
            axes[0] = (axes[0][0] * size, *axes[0][1:])
        else:
            axes.append((size, z * within[0], x * within[1], y * within[2]))
            leading = within
        z *= size if within[0] else 1
        x *= size if within[1] else 1
        y *= size if within[2] else 1
    work = prod([axis[0] for axis in axes])
    inner, entries = len(axes), work
    while inner > 1 and entries // axes[inner - 1][0] >= max(INNER_ENTRIES, isqrt(work)):
        inner -= 1
        entries //= axes[inner][0]
    return axes, inner, entries + work // entries
