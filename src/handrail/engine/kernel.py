"""The compiled kernel of exact inference: it runs a plan of variable elimination.

The forward pass multiplies tensors and sums out variables, which gives P(evidence). The reverse
pass overwrites each tensor with the derivative of ln P(evidence) by it, which gives all marginals.
The two do the work of the collect and distribute passes over a junction tree.

Several rows of evidence run side by side, each in a lane. All tensors lie in one array, the arena,
with entry i of lane l at (start + i) * lanes + l.
"""

from collections.abc import Callable
from math import exp, inf, log, log1p
from typing import NamedTuple, cast

import numpy as np
from numpy import uint64  # Numba skips its test for negative indices, so loops vectorise
from numpy.typing import NDArray

from handrail.compiled import inline_part, kernel_part, lean_kernel
from handrail.model.arrays import Floats, Ints

Codes = NDArray[np.int32]  # (rows, nodes): observed states, -1 for none
InputArrays = tuple[Ints, Floats, Floats, Floats, Codes, Floats]  # `Inputs` as a plain tuple

# Columns of a step, which makes one tensor. START and SIZE place it in the arena.
# A product has operands LEFT and RIGHT. Rows FIRST:SPLIT of `axes` are its inner axes and
# SPLIT:END its outer ones, each (length, stride in the product, in LEFT, in RIGHT).
# A load has LEFT < 0 and takes the table of node RIGHT. Rows FIRST:SPLIT are its free axes
# (length, stride in the table, 1 for the node's own, 0) and SPLIT:END its sliced ones
# (node, stride in the table, 1 for the node's own, 0). The reverse pass visits WANTED steps.
# Step 0 is the number 1, and its SIZE column holds where the arena's free room begins.
START, SIZE, LEFT, RIGHT, FIRST, SPLIT, END, WANTED = range(8)
TABLE, ONES = -1, -2  # LEFT of a load: a node set by intervention has ones for its table
GIVEN = -3  # LEFT of a load that the caller puts in the arena, and whose derivative it reads there

# A tensor's log range is a bound on |ln x| over its entries x > 0. Two tensors within this limit
# multiply without leaving the range of float64, which ends near exp(-708).
MAX_LOG_RANGE = 300.0
SHORTEST_RUN = 8  # a shorter axis is not worth a vectorised loop of its own

# Modes: sums of products, the same in logarithms, and maxima of products in logarithms.
PLAIN, LOGS, MAXIMA = range(3)

# Numba compiles another copy of a function for each literal number that it is called with.
nonliteral = cast(Callable[[int], int], np.int64)


class Program(NamedTuple):
    """The arrays of a plan, whose columns are described above."""

    steps: Ints
    axes: Ints


class Inputs(NamedTuple):
    """The conditional probability tables and the evidence."""

    bounds: Ints  # (2, nodes + 1): where each node's table and its states begin
    tables: Floats  # (1 or rows, entries): the parameters, shared or a draw for each row
    log_ranges: Floats  # (nodes,): the log range of each table times its weights
    weights: Floats  # (states,): likelihoods
    codes: Codes
    row_weights: Floats  # (rows,), or empty for ones: each row's factor in the gradient


class Buffers(NamedTuple):
    """What the kernel writes to.

    `out` starts as zeros. A row gets ln P(evidence), then the marginals of the wanted nodes at
    their states' places or, if none is wanted, the last tensor normalised.
    """

    arena: Floats
    notes: Floats  # (steps, lanes + 1): each tensor's scale by lane, then its log range
    offsets: Ints  # (3, width)
    out: Floats  # (rows, 1 + n), where n may be 0
    gradient: Floats  # like `tables`, or empty: d ln P(evidence) / d entry is added to it


class Block(NamedTuple):
    """The rows that run side by side, one in each lane."""

    row: int
    lanes: int
    mode: int


@lean_kernel
def run_block(
    program: tuple[Ints, Ints],
    inputs: InputArrays,
    buffers: tuple[Floats, Floats, Ints, Floats, Floats],
    row: int,
    lanes: int,
    mode: int,
) -> bool:
    """Run `lanes` rows from `row` on. Return False, with no effect, if they need logarithms.

    MAXIMA runs forward only, and the answer is read from the arena. The first three arguments
    are plain tuples, because Numba takes 0.4 microseconds to recognise each named one.
    """
    plan, given, work = Program(*program), Inputs(*inputs), Buffers(*buffers)
    block, steps, in_logs = Block(row, lanes, mode), plan.steps, mode != PLAIN
    for lane in range(lanes):
        work.arena[lane] = 0.0 if in_logs else 1.0  # step 0 is the number 1
        work.notes[0, lane] = 0.0  # ln of all that was scaled away
    work.notes[0, lanes] = 0.0

    for step in range(1, len(steps)):
        if steps[step, LEFT] >= 0:
            log_range = _multiply(plan, work, block, step)
            if log_range > MAX_LOG_RANGE and not in_logs:
                log_range = _rescale(plan, work, block, step)
        else:
            log_range = given.log_ranges[steps[step, RIGHT]]
            if steps[step, LEFT] != GIVEN:
                _load_table(plan, given, work, block, step)
        if log_range > MAX_LOG_RANGE and not in_logs and steps[step, LEFT] != GIVEN:
            return False
        work.notes[step, lanes] = log_range

    reverse = steps[-1, WANTED] != 0 and mode != MAXIMA
    _normalise(plan, work, block, reverse)
    if not reverse:
        return True

    for step in range(len(steps) - 1, 0, -1):
        if not steps[step, WANTED]:
            continue
        if steps[step, LEFT] >= 0:
            _differentiate(plan, work, block, step)
        elif _overflowed(plan, work, block, step):
            return False

    for step in range(1, len(steps)):
        if steps[step, WANTED] and GIVEN < steps[step, LEFT] < 0:
            _collect_marginal(plan, given, work, block, step)
    return True


@inline_part
def _load_table(plan: Program, given: Inputs, work: Buffers, block: Block, step: int) -> None:
    """Copy a node's table to the arena, sliced by the evidence and times its likelihoods."""
    (steps, axes), (row, lanes, mode) = plan, block
    bounds, tables, _, weights, codes, _ = given
    arena, notes, offsets, _, _ = work
    start, size, node = steps[step, START] * lanes, steps[step, SIZE], steps[step, RIGHT]
    states = bounds[1, node]
    expand_axes(axes, steps[step, FIRST], steps[step, SPLIT], nonliteral(1), offsets, nonliteral(0))
    if _lanes_share_entries(plan, given, block, step):
        for lane in range(lanes):
            notes[step, lane] = codes[row + lane, node]
        for i in range(size):
            state = offsets[1, i]
            value = weights[states + state] * tables[0, bounds[0, node] + offsets[0, i]]
            for lane in range(lanes):
                seen, at = notes[step, uint64(lane)], uint64(start + i * lanes + lane)
                arena[at] = value if (seen < 0) | (seen == state) else 0.0
        return
    is_table = steps[step, LEFT] == TABLE
    for lane in range(lanes):
        draw, base, own, code = _locate_slice(plan, given, step, row + lane)
        for i in range(size):
            state = own + offsets[1, i]
            weight = weights[uint64(states + state)]
            weight = weight if (code < 0) | (code == state) else 0.0
            entry = tables[draw, uint64(base + offsets[0, i])] if is_table else 1.0
            at = uint64(start + i * lanes + lane)
            arena[at] = entry * weight if mode == PLAIN else log(entry) + log(weight)


@inline_part
def _multiply(plan: Program, work: Buffers, block: Block, step: int) -> float:
    """Multiply two tensors and sum out the eliminated variables. Return its log range."""
    steps, lanes, notes = plan.steps, block.lanes, work.notes
    size, left, right = steps[step, SIZE] * lanes, steps[step, LEFT], steps[step, RIGHT]
    loops, starts = _product_loops(plan, work.offsets, block, step)
    _contract(work.arena, work.offsets, loops, size, starts, nonliteral(0))
    terms = loops[0] * loops[1] * loops[2] // size
    notes[step, 0] = 0.0  # not rescaled
    log_range: float = notes[left, lanes] + notes[right, lanes]
    return log_range + (log(terms) if terms > 4 else terms - 1.0)


@kernel_part
def _rescale(plan: Program, work: Buffers, block: Block, step: int) -> float:
    """Divide each lane of a tensor by its largest entry. Return its new log range."""
    lanes, arena, scales, low = block.lanes, work.arena, work.notes[step], 1.0
    start, size = plan.steps[step, START] * lanes, plan.steps[step, SIZE]
    for lane in range(lanes):
        scales[lane] = 0.0
    for i in range(size):
        for lane in range(lanes):
            value, high = arena[uint64(start + i * lanes + lane)], scales[lane]
            scales[lane] = value if value > high else high
    for lane in range(lanes):
        high = scales[lane] if scales[lane] else 1.0
        work.notes[0, lane] += log(high)
        scales[lane] = 1.0 / high
    for i in range(size):
        for lane in range(lanes):
            value = arena[uint64(start + i * lanes + lane)]
            arena[uint64(start + i * lanes + lane)] = scaled = value * scales[lane]
            if scaled < low and value:
                low = scaled
    return -log(low)


@inline_part
def _normalise(plan: Program, work: Buffers, block: Block, reverse: bool) -> None:
    """Write ln P(evidence). Then write the last tensor normalised, or start the reverse pass."""
    (row, lanes, mode), arena, out = block, work.arena, work.out
    size = plan.steps[-1, SIZE] if len(plan.steps) > 1 else 1
    for lane in range(lanes):
        start, shift, total = plan.steps[-1, START] * lanes + lane, 0.0, 0.0
        if mode != PLAIN:
            shift = -1e300
            for i in range(size):
                if arena[start + i * lanes] > shift:
                    shift = arena[start + i * lanes]
            for i in range(size):
                arena[start + i * lanes] = exp(arena[start + i * lanes] - shift)
        for i in range(size):
            total += arena[start + i * lanes]
        out[row + lane, 0] = work.notes[0, lane] + shift + log(total)
        if not reverse:
            for i in range(size if out.shape[1] > 1 else 0):
                out[row + lane, 1 + i] = arena[start + i * lanes] / total
        elif mode == PLAIN:
            arena[start] = 1.0 / total if total else 0.0
        else:
            arena[start] = -shift if total else -inf


@inline_part
def _differentiate(plan: Program, work: Buffers, block: Block, step: int) -> None:
    """From the derivative by a product, overwrite its wanted operands with theirs."""
    steps, lanes = plan.steps, block.lanes
    arena, notes, offsets, _, _ = work
    left, right = steps[step, LEFT], steps[step, RIGHT]
    loops, (z, x, y) = _product_loops(plan, offsets, block, step)
    if notes[step, 0]:
        for i in range(steps[step, SIZE]):
            for lane in range(lanes):
                arena[z + i * lanes + lane] *= notes[step, lane]
    # LEFT's derivative reads RIGHT, so RIGHT's goes to the free room first. RIGHT is the smaller.
    spare, small = steps[0, SIZE] * lanes, steps[right, SIZE] * lanes
    if steps[right, WANTED]:
        _contract(arena, offsets, loops, small, (spare, z, x), nonliteral(2))
    if steps[left, WANTED]:
        _contract(arena, offsets, loops, steps[left, SIZE] * lanes, (x, z, y), nonliteral(1))
    if steps[right, WANTED]:
        for k in range(small):
            arena[uint64(y + k)] = arena[uint64(spare + k)]


@inline_part
def _overflowed(plan: Program, work: Buffers, block: Block, step: int) -> bool:
    """Whether a derivative by a table is not finite, which happens only at an entry of 0."""
    start, finite = plan.steps[step, START] * block.lanes, True
    for k in range(plan.steps[step, SIZE] * block.lanes):
        finite &= work.arena[uint64(start + k)] < inf
    return not finite


@inline_part
def _collect_marginal(plan: Program, given: Inputs, work: Buffers, block: Block, step: int) -> None:
    """Add a table's derivatives to the gradient, and entry * derivative to its node's marginal."""
    (steps, axes), (row, lanes, mode) = plan, block
    bounds, tables, _, weights, _, row_weights = given
    arena, notes, offsets, out, gradient = work
    start, size, node = steps[step, START] * lanes, steps[step, SIZE], steps[step, RIGHT]
    states, stop, answering = bounds[1, node], bounds[1, node + 1], out.shape[1] > 1
    expand_axes(axes, steps[step, FIRST], steps[step, SPLIT], nonliteral(1), offsets, nonliteral(0))
    if _lanes_share_entries(plan, given, block, step):
        for i in range(size):  # `notes` still has the codes, from `_load_table`
            state = offsets[1, i]
            weight = weights[states + state]
            for lane in range(lanes):
                seen, at = notes[step, uint64(lane)], uint64(start + i * lanes + lane)
                slope = arena[at] * weight
                arena[at] = slope if (seen < 0) | (seen == state) else 0.0
        for lane in range(lanes):
            notes[step, lane] = row_weights[row + lane] if len(row_weights) else 1.0
        for i in range(size):
            column, place = 1 + states + offsets[1, i], bounds[0, node] + offsets[0, i]
            slopes, entry = start + i * lanes, tables[0, place]
            if len(gradient):
                gradient[0, place] += _dot(arena, slopes, notes[step], nonliteral(0), lanes)
            for lane in range(lanes if answering else 0):
                out[uint64(row + lane), uint64(column)] += arena[uint64(slopes + lane)] * entry
    else:
        is_table = steps[step, LEFT] == TABLE
        for lane in range(lanes):
            draw, base, own, code = _locate_slice(plan, given, step, row + lane)
            times = row_weights[row + lane] if len(row_weights) else 1.0
            for i in range(size):
                state, place = own + offsets[1, i], uint64(base + offsets[0, i])
                weight = weights[uint64(states + state)]
                weight = weight if (code < 0) | (code == state) else 0.0
                entry = tables[draw, place] if is_table else 1.0
                if mode == PLAIN:
                    slope = arena[uint64(start + i * lanes + lane)] * weight
                    share = slope * entry
                else:
                    slope = arena[uint64(start + i * lanes + lane)] + log(weight)
                    share, slope = exp(slope + log(entry)), exp(slope)
                if answering:
                    out[row + lane, uint64(1 + states + state)] += share
                if len(gradient) and is_table and times:
                    gradient[draw, place] += slope * times
    for case in range(row, row + lanes if answering else row):
        total = 0.0
        for k in range(states, stop):
            total += out[uint64(case), uint64(1 + k)]
        for k in range(states, stop):
            out[uint64(case), uint64(1 + k)] /= total


@inline_part
def _lanes_share_entries(plan: Program, given: Inputs, block: Block, step: int) -> bool:
    """Whether all lanes read the same entries of a table, so that loops over them vectorise."""
    whole = plan.steps[step, SPLIT] == plan.steps[step, END] and plan.steps[step, LEFT] == TABLE
    return bool(block.lanes > 1 and whole and len(given.tables) <= 1 and block.mode == PLAIN)


@inline_part
def _locate_slice(plan: Program, given: Inputs, step: int, row: int) -> tuple[int, int, int, int]:
    """A row's draw, the first entry and first state of its slice of a table, and its own code."""
    steps, axes = plan
    base, own = given.bounds[0, steps[step, RIGHT]], 0
    code = given.codes[row, steps[step, RIGHT]]
    for axis in range(steps[step, SPLIT], steps[step, END]):
        base += given.codes[row, axes[axis, 0]] * axes[axis, 1]
        own += code * axes[axis, 2]
    return row if len(given.tables) > 1 else 0, base, own, code


@inline_part
def _product_loops(
    plan: Program, offsets: Ints, block: Block, step: int
) -> tuple[tuple[int, int, int, int, int], tuple[int, int, int]]:
    """Fill `offsets`. Return the loops for `_contract`, and where the three tensors start."""
    (steps, axes), lanes = plan, block.lanes
    first, run, moving = steps[step, FIRST], lanes, 7
    if first < steps[step, SPLIT]:
        within = axes[first, 1] + 2 * axes[first, 2] + 4 * axes[first, 3]
        if axes[first, 0] >= SHORTEST_RUN if lanes == 1 else within == 7:
            run, moving = lanes * axes[first, 0], within
            first += 1
    inner = expand_axes(axes, first, steps[step, SPLIT], lanes, offsets, nonliteral(0))
    outer = expand_axes(axes, steps[step, SPLIT], steps[step, END], lanes, offsets, inner)
    x, y = steps[steps[step, LEFT], START] * lanes, steps[steps[step, RIGHT], START] * lanes
    return (inner, outer, run, moving, block.mode), (steps[step, START] * lanes, x, y)


@kernel_part
def expand_axes(axes: Ints, first: int, end: int, lanes: int, offsets: Ints, at: int) -> int:
    """List the three offsets of each index over some axes, from column `at`. Return the count."""
    count = 1
    for row in range(3):
        offsets[row, at] = 0
    for axis in range(first, end):
        length = axes[axis, 0]
        a, b, c = axes[axis, 1] * lanes, axes[axis, 2] * lanes, axes[axis, 3] * lanes
        source = at
        while source < at + count * (length - 1):
            old, new = uint64(source), uint64(source + count)
            offsets[0, new] = offsets[0, old] + a
            offsets[1, new] = offsets[1, old] + b
            offsets[2, new] = offsets[2, old] + c
            source += 1
        count *= length
    return count


@kernel_part
def _dot(xs: Floats, x: int, ys: Floats, y: int, run: int) -> float:
    # Four independent sums let the processor overlap the additions.
    a = b = c = d = 0.0
    for k in range(0, run - 3, 4):
        a += xs[uint64(x + k)] * ys[uint64(y + k)]
        b += xs[uint64(x + k + 1)] * ys[uint64(y + k + 1)]
        c += xs[uint64(x + k + 2)] * ys[uint64(y + k + 2)]
        d += xs[uint64(x + k + 3)] * ys[uint64(y + k + 3)]
    for k in range(run - run % 4, run):
        a += xs[uint64(x + k)] * ys[uint64(y + k)]
    return (a + b) + (c + d)


@kernel_part
def _contract(
    arena: Floats,
    offsets: Ints,
    loops: tuple[int, int, int, int, int],
    size: int,
    starts: tuple[int, int, int],
    rz: int,
) -> None:
    """Z = sum of X * Y, where Z has row `rz` of `offsets`, and X and Y the other two in order.

    The innermost loop has `run` entries. Bit r of `moving` is set if row r's tensor varies in it.
    """
    inner, outer, run, moving, mode = loops
    in_logs = mode != PLAIN
    rx, ry = 0 if rz else 1, 1 if rz == 2 else 2
    if not moving >> rx & 1:
        rx, ry = ry, rx
        starts = (starts[0], starts[2], starts[1])
    dz, dx, dy = moving >> rz & 1, moving >> rx & 1, moving >> ry & 1
    zs, xs, ys = offsets[rz], offsets[rx], offsets[ry]
    nothing = -inf if in_logs else 0.0
    # All tensors order their axes alike, so contiguous runs of Z are first reached in rising
    # order. The first write to each can then assign, and Z needs no clearing.
    contiguous, unwritten = run > 1 and moving == 7 and not in_logs, starts[0]
    for k in range(0 if contiguous else size):
        arena[uint64(starts[0] + k)] = nothing
    for o in range(inner, inner + outer):
        z0 = starts[0] + zs[o]
        x0 = starts[1] + xs[o]
        y0 = starts[2] + ys[o]
        if run == 1 and not in_logs:
            for i in range(inner):
                arena[uint64(z0 + zs[i])] += arena[uint64(x0 + xs[i])] * arena[uint64(y0 + ys[i])]
            continue
        if contiguous:
            for i in range(inner):
                z, x, y = z0 + zs[i], x0 + xs[i], y0 + ys[i]
                if z == unwritten:
                    unwritten += run
                    for k in range(run):
                        arena[uint64(z + k)] = arena[uint64(x + k)] * arena[uint64(y + k)]
                else:
                    for k in range(run):
                        arena[uint64(z + k)] += arena[uint64(x + k)] * arena[uint64(y + k)]
            continue
        for i in range(inner):
            z, x, y = z0 + zs[i], x0 + xs[i], y0 + ys[i]
            if in_logs:
                for k in range(run):
                    high, low = arena[z + k * dz], arena[x + k * dx] + arena[y + k * dy]
                    if low > high:
                        high, low = low, high
                    if mode == LOGS and low > -inf:
                        high += log1p(exp(low - high))
                    arena[z + k * dz] = high
            elif dz and dx:
                factor = arena[uint64(y)]
                if factor != 0.0:
                    for k in range(run):
                        arena[uint64(z + k)] += arena[uint64(x + k)] * factor
            elif dy:
                arena[uint64(z)] += _dot(arena, x, arena, y, run)
            else:
                for k in range(run):
                    arena[uint64(z + k * dz)] += (
                        arena[uint64(x + k * dx)] * arena[uint64(y + k * dy)]
                    )
