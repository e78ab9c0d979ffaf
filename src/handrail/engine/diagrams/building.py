"""From gates to a BDD, trying several variable orders in turns until one finishes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from handrail.engine.budget import OverBudgetError
from handrail.engine.diagrams.circuit import Gates, circuit, modules, walk
from handrail.engine.diagrams.machine import AND
from handrail.engine.diagrams.node_table import Diagram, Line, NodeTable, variables
from handrail.model.fault_tree import FaultTree

FIRST_ROUND_CALLS = 300_000  # what each order may spend in the first round
CALLS_RATIO = 5  # later, each order gets this many times the calls of the next most advanced


class Module(NamedTuple):
    """A diagram, and the node (an event or an earlier module) that each level stands for."""

    node: int
    leaves: list[int]
    diagram: Diagram


def split_diagrams(tree: FaultTree) -> list[Module]:
    """A BDD for each module, children first. The last is the top event, and its node is 0.

    A module that is true with nothing failed is stored negated. The minimal cut sets of the whole
    then follow by substituting each module's cut sets for the module.
    """
    gates, (top,) = circuit(tree, [tree.top])
    built = []
    negated: dict[int, int] = {}
    found = modules(gates, top)
    top_gates = found.pop(top >> 1, {})
    for node, own in found.items():
        leaves, diagram = _build(own, [2 * node], negated)
        negated[node] = diagram.root & 1
        built.append(Module(node, leaves, diagram._replace(roots=[diagram.root & ~1])))
    return [*built, Module(0, *_build(top_gates, [top], negated))]


def whole_diagram(tree: FaultTree, names: Sequence[str]) -> Module:
    """One BDD over the basic events, with a root for each named gate."""
    return Module(0, *_build(*circuit(tree, names), {}))


def _orders(gates: Gates, roots: Sequence[int]) -> Iterator[list[int]]:
    """The leaves as depth-first walks meet them. No one rule for the walk suits all trees."""
    size: dict[int, float] = {}
    for node, gate in gates.items():
        size[node] = sum(size.get(literal >> 1, 1.0) for literal in gate.inputs)
    uses = Counter(literal >> 1 for gate in gates.values() for literal in gate.inputs)
    keys = (
        lambda node: -size.get(node, 1),
        lambda node: size.get(node, 1),
        lambda node: -uses[node],
        None,
    )
    tried = []
    for key in keys:
        met = (node for node, _ in walk(gates, roots, key) if node and node not in gates)
        if (order := list(dict.fromkeys(met))) not in tried:
            tried.append(order)
            yield order


def _table(
    gates: Gates, roots: Sequence[int], negated: Mapping[int, int], order: list[int]
) -> NodeTable:
    """The gates as a program of two-input ANDs."""
    operands = {0: 0} | {leaf: 2 * at + negated.get(leaf, 0) for at, leaf in enumerate(order, 1)}
    level = {leaf: at for at, leaf in enumerate(order)}
    program: list[Line] = []

    def both(a: int, b: int) -> int:
        if min(a, b) <= 1:
            return min(a, b) and max(a, b)
        program.append((AND, a, b))
        return 2 * (len(order) + len(program))

    for node, (k, inputs) in gates.items():
        # From the bottom level up, so that each input goes on top of what is built.
        rising = sorted(inputs, key=lambda literal: -level[literal >> 1])
        level[node] = level[rising[-1] >> 1]
        at_least = [1] + [0] * k
        for seen, literal in enumerate(rising, 1):
            operand = operands[literal >> 1] ^ (literal & 1)
            for j in range(min(k, seen), max(0, k - len(inputs) + seen - 1), -1):
                at_least[j] = both(both(operand, at_least[j - 1]) ^ 1, at_least[j] ^ 1) ^ 1
        operands[node] = at_least[k]
    outputs = [operands[root >> 1] ^ (root & 1) for root in roots]
    return NodeTable(variables(len(order)), program, outputs)


def _build(
    gates: Gates, roots: Sequence[int], negated: Mapping[int, int]
) -> tuple[list[int], Diagram]:
    """Run all orders in rounds of doubling length until one ends. The more advanced get more."""
    candidates: list[tuple[list[int], NodeTable]] = []

    def ends(table: NodeTable, calls: float) -> bool:
        """Advance one table. If memory runs short, drop the last candidate."""
        while True:
            table.other_bytes = sum(other.bytes for _, other in candidates) - table.bytes
            try:
                return table.advance(calls)
            except OverBudgetError:
                if len(candidates) == 1:
                    raise
                if candidates.pop()[1] is table:
                    return False

    for order in _orders(gates, roots):
        candidates.append((order, _table(gates, roots, negated, order)))
        if ends(candidates[-1][1], FIRST_ROUND_CALLS):
            return order, candidates[-1][1].finish()
    calls = FIRST_ROUND_CALLS
    while True:
        calls *= 2
        candidates.sort(key=lambda candidate: candidate[1].lines_left)
        for rank, (order, table) in enumerate(candidates):
            if ends(table, calls / CALLS_RATIO**rank):
                return order, table.finish()
