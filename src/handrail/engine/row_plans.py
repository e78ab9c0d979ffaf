"""Variable elimination planned for each row in compiled code, pruned by that row's evidence."""

from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrail.compiled import kernel_part, lean_kernel
from handrail.engine.budget import check_budget
from handrail.engine.flat_network import FlatNetwork
from handrail.engine.kernel import (
    END,
    FIRST,
    LEFT,
    LOGS,
    PLAIN,
    RIGHT,
    SIZE,
    SPLIT,
    START,
    TABLE,
    WANTED,
    Codes,
    nonliteral,
    run_block,
)
from handrail.engine.parallel_rows import chunks, map_chunks
from handrail.engine.passes import NO_GRADIENT, NO_WEIGHTS
from handrail.engine.plans import INNER_ENTRIES
from handrail.engine.variable_elimination import INTRACTABLE_SIZE, MOST_TRIALS
from handrail.model.arrays import Flags, Floats, Ints

ALL = -1  # as the target: the marginals of every node
MOST_NODES = 4096  # the moral graph is kept in arrays of nodes by nodes
ROW_COST = 15  # rough nanoseconds for each node of the network
STEP_COST = 120
TRIAL_COST = 4000  # another order is tried for each such cost per step of the best plan
MOST_AXES = 64  # more than a tensor of INTRACTABLE_SIZE has
ROWS_SAMPLED = 16
SHARED_BYTES = 2**26  # a row that needs more runs alone

# Rows of `work`. By node: whether its table is NEEDED, its RANK in the order, and how many nodes
# are AROUND it. By rank: the variable in the ORDER, its number of USERS, and its BUCKET's first
# step. By step: the NEXT in its bucket, and the LENGTH of its scope.
NEEDED, RANK, AROUND, QUEUE, ORDER, USERS, BUCKET, NEXT, LENGTH = range(9)
NON_BARREN, RELEVANT = 1, 2
IMPOSSIBLE, AS_BEFORE = 0, -1  # in place of a number of steps


class _Network(NamedTuple):
    """List i of `members` is node i and its parents, fastest first. List nodes + i is node i and
    its children. The last list has all nodes, children first."""

    starts: NDArray[np.uint32]  # of the lists
    members: NDArray[np.uint16]
    sizes: Ints
    zeros: Ints  # whether each node's table has a 0
    bounds: Ints
    tables: Floats


class _Scratch(NamedTuple):
    steps: Ints
    axes: Ints
    scopes: NDArray[np.int16]  # [step]: its variables' ranks, highest and fastest first
    work: Ints
    linked: Flags  # the moral graph as a matrix, all False between calls
    near: NDArray[np.uint16]  # the same as lists of neighbours
    scores: Floats


class RowPlanner:
    """P(target | row), shaped as by `run_plan`. Column 0 only tells impossible rows, by -inf."""

    def __init__(self, flat: FlatNetwork, target: int) -> None:
        self.flat, self.target = flat, target
        families = [(node, *parents[::-1]) for node, parents in enumerate(flat.parents)]
        users: list[list[int]] = [[] for _ in families]
        for family in families:
            for variable in family:
                users[variable].append(family[0])
        lists = [*families, *users, flat.order[::-1]]
        self._network = (
            np.cumsum([0, *map(len, lists)], dtype=np.uint32),
            np.array([node for some in lists for node in some], dtype=np.uint16),
            np.array(flat.sizes, dtype=np.int64),
            np.array(flat.has_zero, dtype=np.int64),
            flat.bounds,
            flat.tables,
        )

    def cost(self, codes: Codes) -> float:
        """Rough nanoseconds for a row, from a sample of them."""
        room, sample = self._room(), range(0, len(codes), -(-len(codes) // ROWS_SAMPLED))
        costs = [_plan(self._network, room, self.target, codes, row, -1)[1] for row in sample]
        return sum(costs) / len(costs) + ROW_COST * len(self.flat.sizes)

    def run(self, codes: Codes, cost: float) -> Floats:
        flat, network, target = self.flat, self._network, self.target
        answers = flat.first_state[-1] if target == ALL else flat.sizes[target]
        out = np.zeros((len(codes), 1 + answers))
        inputs = flat.bounds, flat.tables, flat.log_ranges, flat.no_weights, codes, NO_WEIGHTS
        plan, run = _plan.compiled, run_block.compiled
        # Rows with the same blanks follow each other, and so share a plan.
        order: list[int] = np.lexsort(np.packbits(codes < 0, axis=1).T).tolist()

        def run_rows(rows: list[int], most: float = SHARED_BYTES) -> list[int]:
            """Return the rows that need more than `most` bytes."""
            room, left_over, planned = self._room(), [], -1
            steps, axes = room[:2]
            arena, notes = np.empty(0), np.empty((len(steps), 2))
            offsets = np.empty((3, 0), dtype=np.int64)
            for row in rows:
                count, _, entries, width = plan(network, room, target, codes, row, planned)
                if count == IMPOSSIBLE:
                    out[row, 0] = -inf
                    continue
                if count != AS_BEFORE:
                    if entries > len(arena) or width > offsets.shape[1]:
                        if (needed := 8 * (entries + 3 * width)) > most:
                            left_over.append(row)
                            planned = -1
                            continue
                        check_budget(needed)
                        arena, offsets = np.empty(entries), np.empty((3, width), dtype=np.int64)
                    planned, program = row, (steps[:count], axes)
                    buffers = arena, notes, offsets, out, NO_GRADIENT
                if not run(program, inputs, buffers, row, 1, PLAIN):
                    run(program, inputs, buffers, row, 1, LOGS)
            return left_over

        each = 2 * SHARED_BYTES + 3 * len(flat.sizes) ** 2
        parts = map_chunks(
            lambda part: run_rows(order[part.start : part.stop]), chunks(len(codes), cost), each
        )
        run_rows([row for part in parts for row in part], inf)
        return out

    def _room(self) -> tuple[Any, ...]:
        """The arrays of a `_Scratch`."""
        nodes = len(self.flat.sizes)
        steps = 3 * nodes + 2
        return (
            np.empty((steps, 8), dtype=np.int64),
            np.empty((steps * MOST_AXES, 4), dtype=np.int64),
            np.empty((steps, 2 * MOST_AXES), dtype=np.int16),
            np.empty((LENGTH + 1, steps), dtype=np.int64),
            np.zeros((nodes, nodes), dtype=np.bool_),
            np.empty((nodes, nodes), dtype=np.uint16),
            np.empty(nodes),
        )


@lean_kernel
def _plan(
    network: tuple[Any, ...],
    room: tuple[Any, ...],
    target: int,
    codes: Codes,
    row: int,
    planned: int,
) -> tuple[int, float, int, int]:
    """The number of steps, their cost, entries and width.

    `planned` is the row whose plan is in `steps` and `axes`, or -1. As in `run_block`, the tuples
    come plain, which makes the call quicker.
    """
    net, scratch = _Network(*network), _Scratch(*room)
    code, same = codes[row], planned >= 0
    if not _prune(net, scratch.work, code, target):
        return IMPOSSIBLE, 0.0, 0, 0
    for node in range(len(code)):
        if not same:
            break
        same = (code[node] < 0) == (codes[planned, node] < 0)
    if same:
        return AS_BEFORE, 0.0, 0, 0
    trial = best = nonliteral(0)
    lowest, searching = inf, True
    while True:
        last = _order(net, scratch, code, target, trial)
        plan = _lay_out(net, scratch, target, last)
        if plan[1] < lowest:
            lowest, best = plan[1], trial
        searching &= trial < MOST_TRIALS and lowest > (trial + 1) * TRIAL_COST * plan[0]
        if not searching and trial == best:
            return plan
        trial = trial + 1 if searching else best


@kernel_part
def _prune(net: _Network, work: Ints, code: Codes, target: int) -> bool:
    """Mark the tables that the row needs as RELEVANT. False if an observed entry is 0.

    As in `relevant_tables`, parts with zeros stay.
    """
    starts, members, sizes, zeros, bounds, tables = net
    nodes = sizes.shape[0]
    for node in range(nodes):
        work[NEEDED, node] = RELEVANT if target == ALL else (code[node] >= 0) | (node == target)
        work[RANK, node] = 0
    if target == ALL:
        return True
    # Mark the ancestors. This loop has no branch that depends on the row, which keeps it fast.
    for node in members[starts[2 * nodes] :]:
        for at in range(starts[node] + 1, starts[node + 1]):
            work[NEEDED, members[at]] |= work[NEEDED, node]
    work[NEEDED, target], work[ORDER, 0], found = RELEVANT, target, 1
    for node in range(nodes):
        if zeros[node] and work[NEEDED, node] == NON_BARREN:
            place, stride, blanks = bounds[0, node], 1, 0
            for at in range(starts[node], starts[node + 1]):
                variable = members[at]
                place += code[variable] * stride
                stride *= sizes[variable]
                blanks += code[variable] < 0
            if blanks:
                work[NEEDED, node], work[ORDER, found] = RELEVANT, node
                found += 1
            elif tables[0, place] == 0.0:
                return False
    while found:
        found -= 1
        node = work[ORDER, found]
        for at in range(starts[node], starts[node + 1]):
            variable = members[at]
            if code[variable] < 0 and not work[RANK, variable]:
                work[RANK, variable] = 1
                for use in range(starts[nodes + variable], starts[nodes + variable + 1]):
                    if work[NEEDED, members[use]] == NON_BARREN:
                        work[NEEDED, members[use]], work[ORDER, found] = RELEVANT, members[use]
                        found += 1
    return True


@kernel_part
def _order(net: _Network, scratch: _Scratch, code: Codes, target: int, trial: int) -> int:
    """Rank the blank variables by weighted min-fill, the target last. Return the last rank.

    Trial 1 is plain min-fill, 2 is min-size, and later ones add noise to these three in turn.
    Others get rank -1.
    """
    starts, members, sizes, _, _, _ = net
    _, _, _, work, linked, near, scores = scratch
    left = 0
    for node in range(sizes.shape[0]):
        work[RANK, node], work[AROUND, node] = -1, 0
    for node in range(sizes.shape[0]):
        if work[NEEDED, node] != RELEVANT:
            continue
        if code[node] < 0 and node != target and sizes[node] > 1:
            work[QUEUE, left], scores[node] = node, -1.0
            left += 1
        for i in range(starts[node], starts[node + 1]):
            a = members[i]
            if code[a] < 0 and sizes[a] > 1:
                for j in range(starts[node], starts[node + 1]):
                    b = members[j]
                    if code[b] < 0 and sizes[b] > 1 and a != b and not linked[a, b]:
                        linked[a, b], near[a, work[AROUND, a]] = True, b
                        work[AROUND, a] += 1
    last = left
    for rank in range(last):
        best, lowest = 0, inf
        for at in range(left - 1, -1, -1):
            node = work[QUEUE, at]
            if scores[node] < 0:
                fill, volume = 0, 1.0
                for i in range(work[AROUND, node]):
                    a, apart = near[node, i], 0
                    volume *= sizes[a]
                    for j in range(i):
                        b = near[node, j]
                        apart += (1 if trial % 3 else sizes[b]) * (not linked[a, b])
                    fill += apart if trial % 3 else apart * sizes[a]
                scores[node] = volume if trial % 3 == 2 else fill + 1.0 - 1.0 / volume
                noise = (node + 1) * (trial + rank) * 2654435761 % 1021 if trial > 2 else 0
                scores[node] = scores[node] * (1 + noise / 1021) if fill else 0.0
            if scores[node] < lowest:
                best, lowest = at, scores[node]
                if not lowest:
                    break
        node = work[QUEUE, best]
        left -= 1
        work[QUEUE, best] = work[QUEUE, left]
        work[RANK, node], work[ORDER, rank] = rank, node
        for i in range(work[AROUND, node]):
            a = near[node, i]
            linked[a, node] = linked[node, a] = False
            scores[a] = -1.0
            work[AROUND, a] -= 1
            for j in range(work[AROUND, a]):
                if near[a, j] == node:
                    near[a, j] = near[a, work[AROUND, a]]
            for j in range(work[AROUND, node] if lowest else 0):
                b = near[node, j]
                if a != b and not linked[a, b]:
                    linked[a, b], near[a, work[AROUND, a]] = True, b
                    work[AROUND, a] += 1
                    for k in range(work[AROUND, b]):
                        if linked[a, near[b, k]]:
                            scores[near[b, k]] = -1.0
    if target != ALL:
        work[RANK, target], work[ORDER, last] = last, target
    return last


@kernel_part
def _lay_out(
    net: _Network, scratch: _Scratch, target: int, last: int
) -> tuple[int, float, int, int]:
    """Write the steps: the loads, then each bucket's two smallest tensors multiplied in turn.

    Return as `_plan` does.
    """
    starts, members, sizes, _, _, _ = net
    steps, axes, scopes, work, _, _, _ = scratch
    for rank in range(last + 1):
        work[USERS, rank], work[BUCKET, rank] = rank == last, 0
    steps[0, START], steps[0, SIZE], steps[0, WANTED], work[LENGTH, 0] = 0, 1, 0, 0
    step, axis, top, spare, width, cost = 1, 0, 1, 0, 2, 0.0
    node = bucket = 0
    while bucket <= last:
        first, length, size = axis, 0, 1
        if node < sizes.shape[0]:
            node += 1
            if work[NEEDED, node - 1] != RELEVANT:
                continue
            left, right, stride = TABLE, node - 1, 1
            for at in range(starts[right], starts[node]):
                variable = members[at]
                rank, place = work[RANK, variable], axis
                if rank >= 0:  # a free axis goes before the sliced ones, in order of rank
                    while place > first + length or (
                        place > first and scopes[step, place - first - 1] < rank
                    ):
                        for column in range(3):
                            axes[place, column] = axes[place - 1, column]
                        scopes[step, place - first] = scopes[step, place - first - 1]
                        place -= 1
                    scopes[step, place - first] = rank
                    work[USERS, rank] += 1
                    length += 1
                    size *= sizes[variable]
                if rank >= 0 or sizes[variable] > 1:
                    axes[place, 0] = sizes[variable] if rank >= 0 else variable
                    axes[place, 1], axes[place, 2], axes[place, 3] = stride, variable == right, 0
                    axis += 1
                stride *= sizes[variable]
            split, offsets = first + length, size
        else:
            right = work[BUCKET, bucket]
            left = work[NEXT, right] if right else 0
            if not right or (bucket == last and not left):
                bucket += 1
                continue
            work[BUCKET, bucket] = work[NEXT, left] if left else 0
            if not left:
                left, right = right, left
            i = j = 0
            x = y = volume = 1
            leading, split, inner = -1, first, 1
            while i < work[LENGTH, left] or j < work[LENGTH, right]:
                a = scopes[left, i] if i < work[LENGTH, left] else -1
                b = scopes[right, j] if j < work[LENGTH, right] else -1
                rank = a if a > b else b
                in_x, in_y = a == rank, b == rank
                work[USERS, rank] -= in_x and in_y
                in_z = work[USERS, rank] > 1
                states, within = sizes[work[ORDER, rank]], in_z + 2 * in_x + 4 * in_y
                if axis == first + 1 and within == leading and volume < INNER_ENTRIES:
                    axes[first, 0] *= states
                else:
                    axes[axis, 0], axes[axis, 1] = states, size * in_z
                    axes[axis, 2], axes[axis, 3] = x * in_x, y * in_y
                    axis += 1
                    leading = within
                volume *= states
                if volume > INTRACTABLE_SIZE:
                    return step, inf, volume, width
                if volume <= 8 * INNER_ENTRIES or axis == first + 1:
                    split, inner = axis, volume
                if in_z:
                    scopes[step, length] = rank
                    length, size = length + 1, size * states
                if in_x:
                    i, x = i + 1, x * states
                if in_y:
                    j, y = j + 1, y * states
            offsets = inner + volume // inner
            cost += volume
            if target == ALL and y > spare:
                spare = y
        steps[step, START], steps[step, SIZE], steps[step, WANTED] = top, size, target == ALL
        steps[step, LEFT], steps[step, RIGHT] = left, right
        steps[step, FIRST], steps[step, SPLIT], steps[step, END] = first, split, axis
        top, cost, work[LENGTH, step] = top + size, cost + size + STEP_COST, length
        width = offsets if offsets > width else width
        home = scopes[step, length - 1] if length else last
        before, after = 0, work[BUCKET, home]
        while after and steps[after, SIZE] < size:
            before, after = after, work[NEXT, after]
        work[NEXT, step] = after
        work[NEXT if before else BUCKET, before if before else home] = step
        step += 1
    steps[0, SIZE] = top
    return step, cost * (3 if target == ALL else 1), top + spare, width
