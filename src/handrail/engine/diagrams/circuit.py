"""Preprocessing of a fault tree: constants removed, like gates merged, and modules found.

Node 0 is false, nodes 1 to n are the basic events, and gates follow. A literal is twice a node's
number, plus one if negated. Every gate is "at least k of these literals"; OR is a negated AND.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from handrail.model.fault_tree import FaultTree


class AtLeast(NamedTuple):
    k: int
    inputs: tuple[int, ...]

    @property
    def is_and(self) -> bool:
        return self.k == len(self.inputs)


Gates = dict[int, AtLeast]


def walk(
    gates: Gates, roots: Sequence[int], key: Callable[[int], float] | None = None
) -> Iterator[tuple[int, bool]]:
    """Depth first from literals: (node, False) at each arrival, (gate, True) once it is done."""
    seen = set()
    stack = [(root >> 1, False) for root in reversed(roots)]
    while stack:
        node, _ = step = stack.pop()
        yield step
        if node in gates and node not in seen:
            seen.add(node)
            stack.append((node, True))
            below = [literal >> 1 for literal in gates[node].inputs]
            if key:
                below.sort(key=key)
            stack += [(child, False) for child in reversed(below)]


def _under(gates: Gates, roots: Sequence[int]) -> Gates:
    """The gates in use, children first."""
    return {node: gates[node] for node, done in walk(gates, roots) if done}


def circuit(tree: FaultTree, names: Iterable[str]) -> tuple[Gates, list[int]]:
    """The gates, children first, and the literals of the named ones."""
    literals = {name: 2 * node for node, name in enumerate(tree.probabilities, 1)}
    literals |= {name: int(state) for name, state in tree.house.items()}
    made: dict[tuple[int, tuple[int, ...]], int] = {}
    gates: Gates = {}

    def at_least(k: int, given: Sequence[int]) -> int:
        k -= given.count(1)
        inputs = [literal for literal in given if literal > 1]
        if not 0 < k <= len(inputs):
            return int(k <= 0)
        negated = int(k == 1)
        if k in (1, len(inputs)):
            inputs = list(dict.fromkeys(literal ^ negated for literal in inputs))
            k = len(inputs)
            if k == 1:
                return inputs[0] ^ negated
        node = made.setdefault((k, tuple(sorted(inputs))), len(tree.probabilities) + 1 + len(made))
        gates.setdefault(node, AtLeast(k, tuple(inputs)))
        return 2 * node + negated

    for name, gate in tree.gates.items():
        inputs = [literals[child] for child in gate.inputs]
        if gate.kind == "not":
            literals[name] = inputs[0] ^ 1
        elif gate.kind == "xor":
            a, b = inputs
            literals[name] = at_least(1, [at_least(2, [a, b ^ 1]), at_least(2, [a ^ 1, b])])
        else:
            literals[name] = at_least({"and": len(inputs), "or": 1}.get(gate.kind, gate.k), inputs)
    roots = [literals[name] for name in names]
    joined = _coalesced(_under(gates, roots), roots)
    return _under(_grouped(joined, len(tree.probabilities) + 1 + len(made)), roots), roots


def _coalesced(gates: Gates, roots: Sequence[int]) -> Gates:
    """An AND that only one other AND uses becomes part of it."""
    uses = Counter(literal >> 1 for gate in gates.values() for literal in gate.inputs)
    uses.update(root >> 1 for root in roots)
    joined: Gates = {}
    absorbed = set()
    for node, gate in reversed(gates.items()):
        if node in absorbed:
            continue
        if gate.is_and:
            inputs: dict[int, None] = {}
            waiting = list(reversed(gate.inputs))
            while waiting:
                literal = waiting.pop()
                child = literal >> 1
                if not literal & 1 and uses[child] == 1 and child in gates and gates[child].is_and:
                    absorbed.add(child)
                    waiting += reversed(gates[child].inputs)
                else:
                    inputs[literal] = None
            gate = AtLeast(len(inputs), tuple(inputs))
        joined[node] = gate
    return joined


def _grouped(gates: Gates, free_node: int) -> Gates:
    """Events that always stand together in ANDs get a gate of their own, which is a module."""
    places: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for node, gate in gates.items():
        for literal in gate.inputs:
            if literal >> 1 not in gates:
                places[literal >> 1].append((node, literal & 1))
    groups = defaultdict(list)
    for event, uses in places.items():
        sign = uses[0][1]
        if all(gates[node].is_and and negated == sign for node, negated in uses):
            groups[tuple(node for node, _ in uses)].append(2 * event + sign)
    grouped: Gates = {}
    replaced: dict[int, int] = {}
    for node, (parents, members) in enumerate(groups.items(), free_node):
        if len(members) > 1 and (len(parents) > 1 or len(members) < gates[parents[0]].k):
            grouped[node] = AtLeast(len(members), tuple(members))
            replaced |= dict.fromkeys(members, 2 * node)
    for node, gate in gates.items():
        if gate.is_and:
            inputs = tuple(dict.fromkeys(replaced.get(literal, literal) for literal in gate.inputs))
            gate = AtLeast(len(inputs), inputs)
        grouped[node] = gate
    return grouped


def modules(gates: Gates, root: int) -> dict[int, Gates]:
    """Each module (a gate whose inputs no outside gate uses) with its gates, children first.

    A gate is a module if a depth-first walk meets what is below it only while inside it.
    """
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    left: dict[int, int] = {}
    for time, (node, done) in enumerate(walk(gates, [root])):
        first.setdefault(node, time)
        last[node] = time
        if done:
            left[node] = time
    found = {}
    unclaimed = dict(gates)
    for node, gate in gates.items():
        earliest = min(first[literal >> 1] for literal in gate.inputs)
        latest = max(last[literal >> 1] for literal in gate.inputs)
        if first[node] < earliest and latest < left[node]:
            found[node] = _under(unclaimed, [2 * node])
            del unclaimed[node]
        first[node], last[node] = min(first[node], earliest), max(last[node], latest)
    return found
