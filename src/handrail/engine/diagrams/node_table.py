"""The unique table of diagram nodes: its growth, garbage collection and memory budget."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from handrail.engine.budget import VARIABLE, OverBudgetError, check_budget, memory_budget
from handrail.engine.diagrams import machine
from handrail.engine.diagrams.machine import FIRST, FRAME, HIGH, LAST_LEVEL, LEVEL, Array
from handrail.model.language import msg

BYTES_PER_NODE = 64  # a row, a bucket and a cache entry, and the old ones while the table grows
MOST_NODES = 2**29  # edges are 32-bit
COLLECT_FROM = 2**18  # nodes; a smaller table just grows
LONGEST_SLICE = 2**21  # calls between returns to Python, where Ctrl+C can interrupt
STEPS_PER_CALL = 20

Line = tuple[int, int, int]


class Diagram(NamedTuple):
    nodes: Array
    roots: list[int]
    levels: int

    @property
    def root(self) -> int:
        return self.roots[0]


def check_memory(needed: int) -> None:
    try:
        check_budget(needed)
    except OverBudgetError:
        raise OverBudgetError(
            msg(
                "An exact answer for this fault tree needs more memory than the budget of "
                "{budget:,.3g} GB.",
                budget=memory_budget() / 1000000000.0,
            ),
            msg(
                "Analyse the gates under the top one at a time, or, if the machine has the "
                "memory, set the environment variable {variable} to a larger number.",
                variable=VARIABLE,
            ),
        ) from None


def variables(levels: int) -> Diagram:
    """A diagram with one root for each variable."""
    nodes = np.zeros((levels + 1, 4), np.int32)
    nodes[0, LEVEL] = LAST_LEVEL
    nodes[1:, LEVEL], nodes[1:, HIGH] = np.arange(levels), 1
    return Diagram(nodes, list(range(2, 2 * levels + 2, 2)), levels)


class NodeTable:
    """A running program and its nodes. The registers are false, the roots, then the results."""

    def __init__(self, start: Diagram, program: Sequence[Line], outputs: Sequence[int]) -> None:
        self._program = np.array(program, np.int32).reshape(-1, 3)
        self._outputs = np.array(outputs, np.int32)
        self._registers = np.array([0, *start.roots] + [0] * len(program), np.int32)
        self._stack = np.zeros((2 * start.levels + 4, FRAME), np.int32)
        self._levels = start.levels
        self._memo = np.full(len(start.nodes), -1, np.int32)
        self._nodes, self._cache = start.nodes, np.zeros((1, 4), np.int32)
        self._line = self._depth = self.calls = 0
        self.other_bytes = 0  # what other tables hold of the budget
        self._count = len(start.nodes)
        # The memo of the other operations is by row, so their nodes must stay where they are.
        self._collects = all(line[0] == machine.AND for line in program)
        self._resize(1 << (2 * self._count + 4 * len(self._stack)).bit_length())

    @property
    def bytes(self) -> int:
        return len(self._nodes) * BYTES_PER_NODE

    @property
    def lines_left(self) -> int:
        return len(self._program) - self._line

    def advance(self, most_calls: float = math.inf) -> bool:
        """Work until about this many calls are made in all. Says whether the program ended."""
        while self.lines_left and self.calls < most_calls:
            if self._count >= len(self._nodes) - 2 * len(self._stack):
                self._make_room()
            calls = min(max(64, self.calls // 4), LONGEST_SLICE, len(self._nodes))
            self.calls += calls
            tables = self._nodes, self._buckets, self._cache, self._memo
            place = self._line, self._depth, self._count
            execute = machine.execute.for_steps(STEPS_PER_CALL * calls)
            place = execute(self._program, self._registers, tables, self._stack, place, calls)
            self._line, self._depth, self._count = map(int, place)
        return not self.lines_left

    def finish(self) -> Diagram:
        """The outputs, with no other nodes. The table cannot be used afterwards."""
        self.advance()
        roots = self._registers[self._outputs >> 1] ^ (self._outputs & 1)
        self._keep(roots)
        return Diagram(self._nodes[: self._count].copy(), roots.tolist(), self._levels)

    def _keep(self, *groups: Array) -> None:
        """Drop the nodes that these edges do not reach, and renumber the edges in place."""
        rows = np.zeros(self._count, np.int32)
        for edges in groups:
            rows[edges >> 1] = 1
        self._count = machine.compact.for_steps(3 * self._count)(self._nodes, rows)
        for edges in groups:
            edges[...] = 2 * rows[edges >> 1] + (edges & 1)

    def _make_room(self) -> None:
        size = len(self._nodes)
        if self._collects and size >= COLLECT_FROM:
            needed = np.zeros(len(self._registers), bool)
            needed[self._program[self._line :, 1:] >> 1] = needed[self._outputs >> 1] = True
            self._registers[~needed] = 0
            self._stack[self._depth + 1 :] = 0
            self._keep(self._registers, self._stack[:, FIRST:])
            self._cache.fill(0)
            self._rehash()
            if self._count + 2 * len(self._stack) < size // 3:
                return
        self._resize(2 * size)

    def _resize(self, size: int) -> None:
        if size > MOST_NODES:
            raise OverBudgetError(
                msg(
                    "This fault tree needs a decision diagram of more than {most_nodes:,} nodes.",
                    most_nodes=MOST_NODES,
                ),
                "Analyse the gates under the top one at a time.",
            )
        check_memory(size * BYTES_PER_NODE + self.other_bytes)
        nodes = np.empty((size, 4), np.int32)
        nodes[: self._count] = self._nodes[: self._count]
        self._nodes = nodes
        # An entry's slot is the low bits of its hash, so one of the copies is in the right place.
        self._cache = np.tile(self._cache, (size // len(self._cache), 1))
        self._rehash()

    def _rehash(self) -> None:
        self._buckets = np.zeros(len(self._nodes), np.int32)
        machine.rehash.for_steps(3 * self._count)(self._nodes, self._buckets, self._count)


def transformed(diagram: Diagram, operation: int) -> Diagram:
    """The result of an operation on one diagram."""
    return NodeTable(diagram, [(operation, 2, 0)], [4]).finish()
