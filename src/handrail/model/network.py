"""Discrete Bayesian networks, checked when they are made and unchangeable afterwards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.graph import Arc, Dag, repeated

# Rows typed to three or four decimals (0.333 three times) are rescaled; worse ones are faults.
ROW_SUM_TOLERANCE = 2e-3


@dataclass(frozen=True, eq=False)
class Node:
    """One variable. `table` is P(node | parents): an axis per parent, then the node's own.

    A flat table in that order (own state fastest) is accepted too. `position` is the centre of
    the node in a drawing, in pixels with y downwards.
    """

    name: str
    states: Sequence[str]
    table: ArrayLike
    parents: Sequence[str] = ()
    title: str = ""
    comment: str = ""
    position: tuple[float, float] | None = None
    bad_state: str | None = None

    def __post_init__(self) -> None:
        vars(self).update(states=tuple(map(str, self.states)), parents=tuple(self.parents))
        if not self.states:
            raise HandrailError(f"Node {self.name!r} has no states.", "Give it at least one.")
        for kind, names in (("state", self.states), ("parent", self.parents)):
            if twice := repeated(names):
                raise HandrailError(
                    f"Node {self.name!r} lists the {kind} {listed(twice)} twice.", "List it once."
                )
        if self.bad_state is not None:
            self.state_index(self.bad_state)

    def state_index(self, state: object) -> int:
        """The position of a state. A number means the state of that label, never a position."""
        if str(state) not in self.states:
            raise HandrailError(
                f"Node {self.name!r} has no state {str(state)!r}.", suggest(state, self.states)
            )
        return self.states.index(str(state))


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Network:
    """Nodes with their tables. Iterating gives the Node values, in the order given."""

    name: str
    dag: Dag

    def __init__(self, nodes: Iterable[Node], name: str = "") -> None:
        nodes = tuple(nodes)
        dag = Dag(
            (node.name for node in nodes),
            ((parent, node.name) for node in nodes for parent in node.parents),
        )
        given = {node.name: node for node in nodes}
        self._nodes: dict[str, Node]
        self._tables: dict[str, NDArray[np.float64]]
        tables = {node.name: _checked_table(node, given) for node in nodes}
        checked = {node.name: Node(**{**vars(node), "table": tables[node.name]}) for node in nodes}
        vars(self).update(name=name, dag=dag, _nodes=checked, _tables=tables)

    @property
    def nodes(self) -> tuple[str, ...]:
        return self.dag.nodes

    @property
    def arcs(self) -> tuple[Arc, ...]:
        return self.dag.arcs

    def node(self, name: str) -> Node:
        if name not in self._nodes:
            raise HandrailError(f"There is no node {name!r}.", suggest(name, self.nodes))
        return self._nodes[name]

    def states(self, name: str) -> tuple[str, ...]:
        return tuple(self.node(name).states)

    def parents(self, name: str) -> tuple[str, ...]:
        return self.dag.parents(name)

    def table(self, name: str) -> NDArray[np.float64]:
        """P(node | parents), read-only: an axis per parent, then the node's own."""
        return self._tables[self.node(name).name]

    def __iter__(self) -> Iterator[Node]:
        return iter(self._nodes.values())

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<Network{name}: {len(self.nodes)} nodes, {len(self.arcs)} arcs>"


def _checked_table(node: Node, nodes: Mapping[str, Node]) -> NDArray[np.float64]:
    shape = (*(len(nodes[parent].states) for parent in node.parents), len(node.states))
    try:
        table = np.array(node.table, dtype=np.float64, order="C")
    except (TypeError, ValueError):
        raise HandrailError(
            f"The table of {node.name!r} is not a block of numbers.",
            f"Give an array of shape {shape}.",
        ) from None
    if table.ndim == 1 and table.size == np.prod(shape, dtype=object):
        table = table.reshape(shape)
    if table.shape != shape:
        raise HandrailError(
            f"The table of {node.name!r} has shape {table.shape}, but its parents and states "
            f"need {shape}.",
            "Give one probability for each state in each combination of the parents' states.",
        )
    sums = table.sum(axis=-1, keepdims=True)
    sound = (np.abs(sums - 1) <= ROW_SUM_TOLERANCE) & (table >= 0)
    if not sound.all():
        row = tuple(np.argwhere(~sound)[0][:-1])
        given = ", ".join(
            f"{parent}={nodes[parent].states[state]}"
            for parent, state in zip(node.parents, row, strict=True)
        )
        raise HandrailError(
            f"In node {node.name!r}, the row {f'for {given} ' if given else ''}is "
            f"({', '.join(f'{p:g}' for p in table[row])}), which is not a distribution.",
            "Give numbers from 0 to 1 that sum to 1.",
        )
    # Rows that are off by rounding alone stay as they are, so that round trips keep every bit.
    table /= np.where(np.abs(sums - 1) > 1e-14, sums, 1.0)
    table.flags.writeable = False
    return table
