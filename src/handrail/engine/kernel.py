"""The compiled interpreter of plans: one forward and one reverse pass, lanes innermost.

Every tensor lies in one arena, entry i of lane l at (start + i) * lanes + l. The reverse pass
overwrites each tensor with the derivative of ln P(evidence) by it.
"""

from math import exp, inf, log, log1p

import numpy as np
from numpy import uint64  # an unsigned index needs no test for wrapping, so loops vectorise
from numpy.typing import NDArray

from handrail.compiled import lean_kernel
from handrail.model.arrays import Floats, Ints

Codes = NDArray[np.int32]  # (rows, nodes): observed states, -1 for none

# Columns of a step, which makes one tensor. START and SIZE place it in the arena.
# A product has operands LEFT and RIGHT. Rows FIRST:SPLIT of `axes` are its inner axes and
# SPLIT:END its outer ones, each (length, stride in the product, in LEFT, in RIGHT).
# A load has LEFT < 0 and takes the table of node RIGHT. Rows FIRST:SPLIT are its free axes
# (length, stride in the table, 1 for the node's own, 0) and SPLIT:END its sliced ones
# (node, stride in the table, 1 for the node's own, 0). WANTED marks the way of the reverse pass.
START, SIZE, LEFT, RIGHT, FIRST, SPLIT, END, WANTED = range(8)
TABLE, ONES = -1, -2  # LEFT of a load: a node set by intervention has ones for its table
GIVEN = -3  # LEFT of a load that the caller puts in the arena, and whose derivative it reads there

# A tensor's spread bounds |ln x| over its entries x > 0. Two tensors within this limit multiply
# without leaving the range of float64, which ends near exp(-708).
MOST_SPREAD = 300.0
SHORTEST_RUN = 8

# Modes: sums of products, the same in logarithms, and maxima of products in logarithms.
PLAIN, LOGS, MAXIMA = range(3)


@lean_kernel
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


@lean_kernel
def _dot(xs: Floats, x: int, ys: Floats, y: int, run: int) -> float:
    # Four sums side by side, since one would wait for each addition in turn.
    a = b = c = d = 0.0
    for k in range(0, run - 3, 4):
        a += xs[uint64(x + k)] * ys[uint64(y + k)]
        b += xs[uint64(x + k + 1)] * ys[uint64(y + k + 1)]
        c += xs[uint64(x + k + 2)] * ys[uint64(y + k + 2)]
        d += xs[uint64(x + k + 3)] * ys[uint64(y + k + 3)]
    for k in range(run - run % 4, run):
        a += xs[uint64(x + k)] * ys[uint64(y + k)]
    return (a + b) + (c + d)


@lean_kernel
def _contract(
    arena: Floats,
    offsets: Ints,
    shape: tuple[int, int, int, int, int],
    size: int,
    starts: tuple[int, int, int],
    roles: tuple[int, int, int],
) -> None:
    """Z = sum of X * Y. `roles` are their rows in `offsets`; bits of `moving` say which run."""
    inner, outer, run, moving, mode = shape
    in_logs = mode != PLAIN
    rz, rx, ry = roles
    if not moving >> rx & 1:
        rx, ry = ry, rx
        starts = (starts[0], starts[2], starts[1])
    dz, dx, dy = moving >> rz & 1, moving >> rx & 1, moving >> ry & 1
    zs, xs, ys = offsets[rz], offsets[rx], offsets[ry]
    nothing = -inf if in_logs else 0.0
    # All tensors order their axes alike, so runs of Z are first met in order and need no clearing.
    abreast, unmet = run > 1 and moving == 7 and not in_logs, starts[0]
    for k in range(0 if abreast else size):
        arena[uint64(starts[0] + k)] = nothing
    for o in range(inner, inner + outer):
        z0 = starts[0] + zs[o]
        x0 = starts[1] + xs[o]
        y0 = starts[2] + ys[o]
        if run == 1 and not in_logs:
            for i in range(inner):
                arena[uint64(z0 + zs[i])] += arena[uint64(x0 + xs[i])] * arena[uint64(y0 + ys[i])]
            continue
        if abreast:
            for i in range(inner):
                z, x, y = z0 + zs[i], x0 + xs[i], y0 + ys[i]
                if z == unmet:
                    unmet += run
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


@lean_kernel
def run_block(
    steps: Ints,
    axes: Ints,
    bounds: Ints,
    tables: Floats,
    spreads: Floats,
    weights: Floats,
    codes: Codes,
    row: int,
    lanes: int,
    mode: int,
    arena: Floats,
    notes: Floats,
    offsets: Ints,
    out: Floats,
    gradient: Floats,
    row_weights: Floats,
) -> bool:
    """Run `lanes` rows from `row` on. Return False, with no effect, if they need logarithms.

    MAXIMA runs forward only, and the answer is read from the arena.

    bounds    (2, nodes + 1): where each node's table and its states begin
    tables    (1 or rows, entries): the parameters, shared or a draw for each row
    spreads   (nodes,): the spread of each table times its weights
    weights   (states,): likelihoods
    notes     (steps, lanes + 1) of scratch: each tensor's scale by lane, then its spread
    offsets   (3, width) of scratch
    out       (rows, 1 + n), zeros: gets ln P(evidence), then the marginals of wanted nodes at
              their states' places or, if none is wanted, the last tensor normalised; n may be 0
    gradient  like `tables`, or empty: d ln P(evidence) / d entry is added to it
    row_weights  (rows,), or empty for ones: each row's factor in the gradient
    """
    count = steps.shape[0]
    zero = count - count  # a literal argument would compile a second copy of the callee
    one, two = zero + 1, zero + 2
    draws = 1 if tables.shape[0] > 1 else 0
    in_logs = mode != PLAIN
    unit, nothing = (0.0, -inf) if in_logs else (1.0, 0.0)
    spare = steps[0, SIZE] * lanes  # step 0 is the number 1, and says where free room begins
    reverse = steps[count - 1, WANTED] != 0 and mode != MAXIMA
    answering = out.shape[1] > 1
    for lane in range(lanes):
        arena[lane] = unit
        notes[0, lane] = 0.0  # ln of all that was scaled away
    notes[0, lanes] = 0.0

    # Three sweeps over the steps: forward, backward, and reading the derivatives off the loads.
    for sweep in range(3 if reverse else 1):
        for turn in range(1, count):
            step = count - turn if sweep == 1 else turn
            if sweep and not steps[step, WANTED]:
                continue
            start, size = steps[step, START] * lanes, steps[step, SIZE]
            left, right = steps[step, LEFT], steps[step, RIGHT]
            first, split, end = steps[step, FIRST], steps[step, SPLIT], steps[step, END]

            if left < 0 and sweep == 1:
                finite = True  # only the derivative by an entry that is 0 can overflow
                for k in range(size * lanes):
                    finite &= arena[uint64(start + k)] < inf
                if not finite:
                    return False
            elif left == GIVEN:
                notes[step, lanes] = spreads[right]
            elif left < 0:
                expand_axes(axes, first, split, one, offsets, zero)
                states, stop = bounds[1, right], bounds[1, right + 1]
                # When all lanes read the same entries, they are loaded side by side.
                alike = lanes > 1 and split == end and left == TABLE
                alike = alike and not (draws or in_logs)
                if alike:
                    for lane in range(lanes):
                        notes[step, lane] = codes[row + lane, right]
                    for i in range(size):
                        state, place = offsets[1, i], bounds[0, right] + offsets[0, i]
                        factor = weights[states + state] * (1.0 if sweep else tables[0, place])
                        for lane in range(lanes):
                            seen, at = notes[step, uint64(lane)], uint64(start + i * lanes + lane)
                            value = arena[at] * factor if sweep else factor
                            arena[at] = value if (seen < 0) | (seen == state) else 0.0
                if alike and sweep:
                    for lane in range(lanes):
                        notes[step, lane] = row_weights[row + lane] if len(row_weights) else 1.0
                    for i in range(size):
                        column, place = 1 + states + offsets[1, i], bounds[0, right] + offsets[0, i]
                        slopes, entry = start + i * lanes, tables[0, place]
                        if gradient.shape[0]:
                            gradient[0, place] += _dot(arena, slopes, notes[step], zero, lanes)
                        for lane in range(lanes if answering else 0):
                            share = arena[uint64(slopes + lane)] * entry
                            out[uint64(row + lane), uint64(column)] += share
                for lane in range(0 if alike else lanes):
                    case = row + lane
                    draw = case * draws
                    times = row_weights[case] if row_weights.shape[0] else 1.0
                    code = codes[case, right]
                    base, own = bounds[0, right], 0
                    for axis in range(split, end):
                        base += codes[case, axes[axis, 0]] * axes[axis, 1]
                        own += code * axes[axis, 2]
                    for i in range(size):
                        state = own + offsets[1, i]
                        weight = weights[uint64(states + state)]
                        weight = weight if (code < 0) | (code == state) else 0.0
                        place = uint64(base + offsets[0, i])
                        entry = tables[draw, place] if left == TABLE else 1.0
                        at = uint64(start + i * lanes + lane)
                        if sweep == 0:
                            arena[at] = log(entry) + log(weight) if in_logs else entry * weight
                            continue
                        if in_logs:
                            slope = arena[at] + log(weight)
                            share, slope = exp(slope + log(entry)), exp(slope)
                        else:
                            slope = arena[at] * weight
                            share = slope * entry
                        if answering:
                            out[case, uint64(1 + states + state)] += share
                        if gradient.shape[0] and left == TABLE and times:
                            gradient[draw, place] += slope * times
                for case in range(row, row + lanes if sweep and answering else row):
                    total = 0.0
                    for k in range(states, stop):
                        total += out[uint64(case), uint64(1 + k)]
                    for k in range(states, stop):
                        out[uint64(case), uint64(1 + k)] /= total
                notes[step, lanes] = spreads[right]
                if spreads[right] > MOST_SPREAD and not in_logs:
                    return False
            elif sweep < 2:
                run, moving = lanes, 7
                if first < split:
                    within = axes[first, 1] + 2 * axes[first, 2] + 4 * axes[first, 3]
                    if axes[first, 0] >= SHORTEST_RUN if lanes == 1 else within == 7:
                        run, moving = lanes * axes[first, 0], within
                        first += 1
                inner = expand_axes(axes, first, split, lanes, offsets, zero)
                outer = expand_axes(axes, split, end, lanes, offsets, inner)
                shape = (inner, outer, run, moving, mode)
                x, y = steps[left, START] * lanes, steps[right, START] * lanes
                if sweep:
                    if notes[step, 0]:
                        for i in range(size):
                            for lane in range(lanes):
                                arena[start + i * lanes + lane] *= notes[step, lane]
                    # RIGHT is the smaller. Its derivative waits aside while LEFT's reads it.
                    small = steps[right, SIZE] * lanes
                    if steps[right, WANTED]:
                        _contract(arena, offsets, shape, small, (spare, start, x), (two, zero, one))
                    if steps[left, WANTED]:
                        large = steps[left, SIZE] * lanes
                        _contract(arena, offsets, shape, large, (x, start, y), (one, zero, two))
                    if steps[right, WANTED]:
                        for k in range(small):
                            arena[uint64(y + k)] = arena[uint64(spare + k)]
                    continue
                _contract(arena, offsets, shape, size * lanes, (start, x, y), (zero, one, two))
                terms = inner * outer * run // (size * lanes)
                spread = notes[left, lanes] + notes[right, lanes]
                spread += log(terms) if terms > 4 else terms - 1.0
                notes[step, 0] = 0.0
                if spread > MOST_SPREAD and not in_logs:
                    scales, low = notes[step], 1.0
                    for lane in range(lanes):
                        scales[lane] = 0.0
                    for i in range(size):
                        for lane in range(lanes):
                            value, high = arena[uint64(start + i * lanes + lane)], scales[lane]
                            scales[lane] = value if value > high else high
                    for lane in range(lanes):
                        high = scales[lane] if scales[lane] else 1.0
                        notes[0, lane] += log(high)
                        scales[lane] = 1.0 / high
                    for i in range(size):
                        for lane in range(lanes):
                            value = arena[uint64(start + i * lanes + lane)]
                            arena[uint64(start + i * lanes + lane)] = scaled = value * scales[lane]
                            if scaled < low and value:
                                low = scaled
                    spread = -log(low)
                    if spread > MOST_SPREAD:
                        return False
                notes[step, lanes] = spread

        if sweep == 0:
            start, size = steps[count - 1, START] * lanes, 1
            if count > 1:
                size = steps[count - 1, SIZE]
            for lane in range(lanes):
                shift, total = 0.0, 0.0
                if in_logs:
                    shift = -1e300
                    for i in range(size):
                        if arena[start + i * lanes + lane] > shift:
                            shift = arena[start + i * lanes + lane]
                    for i in range(size):
                        arena[start + i * lanes + lane] = exp(
                            arena[start + i * lanes + lane] - shift
                        )
                for i in range(size):
                    total += arena[start + i * lanes + lane]
                out[row + lane, 0] = notes[0, lane] + shift + log(total)
                if not reverse:
                    for i in range(size if answering else 0):
                        out[row + lane, 1 + i] = arena[start + i * lanes + lane] / total
                elif total:
                    arena[start + lane] = -shift if in_logs else 1.0 / total
                else:
                    arena[start + lane] = nothing
    return True
