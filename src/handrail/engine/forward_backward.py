"""The forward-backward algorithm: the kernel run slice by slice, passing messages.

A slice's plan computes sum(earlier * tables * later) over the interface. Its derivative by `later`
is the forward message, and its derivative by `earlier` is the backward message of the slice before.
"""

from math import exp, inf, log
from typing import NamedTuple

import numpy as np
from numpy import uint64

from handrail.compiled import kernel, kernel_part
from handrail.engine.kernel import (
    FIRST,
    LEFT,
    LOGS,
    MAX_LOG_RANGE,
    ONES,
    PLAIN,
    RIGHT,
    SIZE,
    SPLIT,
    START,
    Codes,
    expand_axes,
    nonliteral,
    run_block,
)
from handrail.model.arrays import Flags, Floats, Ints

LARGEST = exp(MAX_LOG_RANGE)


class Messages(NamedTuple):
    """A ring buffer of messages by row. One with entries far from 1 is kept in logarithms."""

    values: Floats  # (rows, states of the interface)
    logged: Flags  # (rows,)


@kernel_part
def _load_messages(
    messages: Messages, row: int, lanes: int, in_logs: bool, places: Ints, arena: Floats, start: int
) -> float:
    """Copy messages, or ones if `row` < 0, to the arena. Return their log range."""
    if row < 0:
        for k in range(len(places) * lanes):
            arena[uint64(start + k)] = 0.0 if in_logs else 1.0
        return 0.0
    values, logged = messages
    low = high = 1.0
    row %= len(values)
    for lane in range(lanes):
        as_logs = logged[row + lane]
        if as_logs and not in_logs:
            return inf
        for i in range(len(places)):
            value = values[uint64(row + lane), uint64(places[i])]
            if in_logs:
                value = value if as_logs else log(value)
            else:
                high = value if value > high else high
                low = value if 0.0 < value < low else low
            arena[uint64(start + i * lanes + lane)] = value
    return max(log(high), -log(low))


@kernel_part
def _store_messages(
    messages: Messages, row: int, lanes: int, in_logs: bool, places: Ints, arena: Floats, start: int
) -> None:
    """Copy derivatives from the arena to messages."""
    values, logged = messages
    row %= len(values)
    for lane in range(lanes):
        far = False
        for i in range(len(places)):
            value = arena[uint64(start + i * lanes + lane)]
            values[uint64(row + lane), uint64(places[i])] = value
            if in_logs:
                far |= MAX_LOG_RANGE < abs(value) < inf
            else:
                far |= (value > LARGEST) | (0.0 < value < 1 / LARGEST)
        logged[row + lane] = far
        if far != in_logs:
            for i in range(len(places)):
                value = values[row + lane, i]
                values[row + lane, i] = log(value) if far else exp(value)


@kernel
def pass_messages(
    program: tuple[Ints, Ints],
    loads: Ints,
    parameters: tuple[Ints, Floats, Floats],
    evidence: tuple[Codes, Flags],
    blocks: Ints,
    messages: tuple[Messages, Messages],
    store: bool,
    scratch: tuple[Floats, Floats, Ints],
    results: tuple[Ints, Floats, Floats],
) -> None:
    """Run blocks of rows in the order given. `steps` and `log_ranges` are written to.

    loads       (variables,): the step that loads each, 0 for none; the last two are the messages
    intervened  (rows, nodes) or empty: set by intervention
    blocks      (n, 3): first row, lanes, and the first of the rows before them, -1 for none
    backward    empty on the way forward, when forward messages are stored if `store` says so
    answers     (rows, len(columns)): gets those columns of the kernel's `out`
    """
    (steps, axes), (bounds, tables, log_ranges), (codes, intervened) = program, parameters, evidence
    (forward, backward), (columns, answers, gradient) = messages, results
    arena, notes, offsets = scratch
    going_back = len(backward.values) > 0
    zero, one = nonliteral(0), nonliteral(1)
    earlier, later = steps[loads[-2]], steps[loads[-1]]
    expand_axes(axes, earlier[FIRST], earlier[SPLIT], one, offsets, zero)
    entering = offsets[0, : earlier[SIZE]].copy()
    expand_axes(axes, later[FIRST], later[SPLIT], one, offsets, zero)
    leaving = offsets[0, : later[SIZE]].copy()
    kinds = steps[:, LEFT].copy()
    out = np.empty((notes.shape[1] - 1, 1 + bounds[1, -1]))
    out_entries, block_codes = out.reshape(-1), np.empty((len(out), codes.shape[1]), np.int32)
    # Made once, since Numba counts a reference to each array that goes into a tuple.
    inputs = bounds, tables, log_ranges, np.ones(bounds[1, -1]), block_codes, np.empty(0)
    buffers = arena, notes, offsets, out, gradient
    for block in range(len(blocks)):
        row, lanes, before = blocks[block, 0], blocks[block, 1], blocks[block, 2]
        for node in range(intervened.shape[1]):
            if loads[node]:
                steps[loads[node], LEFT] = ONES if intervened[row, node] else kinds[loads[node]]
        x, y = earlier[START] * lanes, later[START] * lanes
        own = row if going_back else -one
        for lane in range(lanes):
            for k in range(codes.shape[1]):
                block_codes[lane, k] = codes[row + lane, k]
        in_logs = False
        for mode in range(PLAIN, LOGS + 1):
            in_logs = mode == LOGS
            a = _load_messages(forward, before, lanes, in_logs, entering, arena, x)
            b = _load_messages(backward, own, lanes, in_logs, leaving, arena, y)
            log_ranges[earlier[RIGHT]], log_ranges[later[RIGHT]] = a, b
            out_entries[:] = 0.0
            if (in_logs or a + b < inf) and run_block(program, inputs, buffers, zero, lanes, mode):
                break
        for lane in range(lanes):
            for k in range(len(columns)):
                answers[row + lane, k] = out[lane, columns[k]]
        if going_back and before >= 0:
            _store_messages(backward, before, lanes, in_logs, entering, arena, x)
        elif store and not going_back:
            _store_messages(forward, row, lanes, in_logs, leaving, arena, y)
