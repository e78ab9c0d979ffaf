"""Running a plan over rows of evidence."""

from typing import TypeVar

import numpy as np

from handrail.engine.budget import ALWAYS_ALLOWED, memory_budget
from handrail.engine.flat_network import FlatNetwork, table_log_ranges
from handrail.engine.kernel import LOGS, MAXIMA, PLAIN, Codes, InputArrays, run_block
from handrail.engine.parallel_rows import CHUNK_COST, chunks, map_chunks
from handrail.engine.plans import Plan
from handrail.model.arrays import Floats, Ints

Words = TypeVar("Words", Floats, Ints)

MOST_LANES = 64
LINE = 8  # numbers in a line of the processor's cache
FEWEST_LANES = 8  # fewer do not fill the vector units
CACHE_BYTES = 2**22
ARENA_BYTES = 2**27
NO_GRADIENT = np.empty((0, 0))
NO_WEIGHTS = np.empty(0)


def run_plan(
    flat: FlatNetwork,
    plan: Plan,
    codes: Codes,
    weights: Floats | None = None,
    tables: Floats | None = None,
    gradient: Floats = NO_GRADIENT,
    row_weights: Floats | None = None,
) -> Floats:
    """Return (rows, 1 + plan.answers): ln P(evidence), then the answer.

    The first column is -inf for an impossible row, whose answer means nothing. It is the whole
    ln P(evidence) only if the query had no targets or wanted every node.

    `codes` is (rows, nodes), -1 for unobserved. `weights` has a likelihood for every state.
    `tables`, (1 or rows, entries), replaces the network's and may have zeros only where those
    have. d ln P(evidence) / d entry of the wanted tables is added to `gradient`, of that shape,
    each row's times its entry in `row_weights`.
    """
    log_ranges = flat.log_ranges if tables is None else table_log_ranges(tables, flat.bounds)
    if weights is not None:
        logs = np.abs(np.log(np.where(weights > 0, weights, 1.0)))
        log_ranges = log_ranges + np.maximum.reduceat(logs, flat.bounds[1, :-1])
    rows = len(codes)
    lanes = lanes_for(plan, rows) if rows >= FEWEST_LANES else 1
    out = np.zeros((rows, 1 + plan.answers))
    times = NO_WEIGHTS if row_weights is None else np.ascontiguousarray(row_weights, np.float64)
    tables = flat.tables if tables is None else tables
    weights = flat.no_weights if weights is None else weights
    inputs = flat.bounds, tables, log_ranges, weights, codes, times
    if rows == 1 or rows * plan.cost < 2 * CHUNK_COST:
        _run_rows(plan, inputs, range(0, rows, lanes), out, gradient)
        return out

    shared = len(gradient) == 1

    def run(chunk: range) -> Floats:
        own = np.zeros_like(gradient) if shared else gradient
        _run_rows(plan, inputs, chunk, out, own)
        return own

    room = 8 * (plan.entries * lanes + 3 * plan.width + shared * 2 * gradient.size)
    for own in map_chunks(run, chunks(rows, plan.cost, lanes), room):
        if shared:
            gradient += own
    return out


def log_maxima(flat: FlatNetwork, plan: Plan, codes: Codes) -> Floats:
    """The arena after one row's forward pass in logarithms, with maxima in place of sums."""
    inputs = flat.bounds, flat.tables, flat.log_ranges, flat.no_weights, codes, NO_WEIGHTS
    buffers = (*scratch(plan, 1), np.zeros((1, 2)), NO_GRADIENT)
    run_block((plan.steps, plan.axes), inputs, buffers, 0, 1, MAXIMA)
    return buffers[0]


def line_aligned(room: Words) -> Words:
    """The array from its first cache line boundary on. Unaligned vectors load at half speed."""
    return room[-room.ctypes.data // 8 % LINE :]


def scratch(plan: Plan, lanes: int) -> tuple[Floats, Floats, Ints]:
    """The kernel's arena, notes and offsets."""
    arena = np.empty(plan.entries * lanes + LINE)
    if lanes > 1:
        arena = line_aligned(arena)
    return (
        arena[: plan.entries * lanes],
        np.empty((len(plan.steps), lanes + 1)),
        np.empty((3, plan.width), dtype=np.int64),
    )


def _run_rows(plan: Plan, inputs: InputArrays, rows: range, out: Floats, gradient: Floats) -> None:
    program, buffers = plan[:2], (*scratch(plan, rows.step), out, gradient)
    run = run_block.for_steps(len(out) * plan.cost)
    for row in rows:
        lanes = min(rows.step, rows.stop - row)
        if not run(program, inputs, buffers, row, lanes, PLAIN):
            run(program, inputs, buffers, row, lanes, LOGS)


def lanes_for(plan: Plan, rows: int) -> int:
    each = 8 * plan.entries
    lanes = min(rows, MOST_LANES if each * MOST_LANES <= CACHE_BYTES else MOST_LANES // 2)
    if lanes * each > ALWAYS_ALLOWED:
        lanes = min(lanes, int(min(ARENA_BYTES, memory_budget()) // each))
    return lanes if lanes >= FEWEST_LANES else 1
