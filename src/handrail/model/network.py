"""Discrete Bayesian networks: nodes with conditional probability tables, checked and immutable."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import prod
from types import MappingProxyType
from typing import TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from handrail.model.arrays import Floats
from handrail.model.chains import Chain, chain_for
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.gates import Compact
from handrail.model.graph import Arc, Dag, repeated
from handrail.model.language import msg
from handrail.model.rows import distributions, numbers

MAX_EXPANDED_ENTRIES = 2**22
_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Node:
    """One variable of a network, with its conditional probability table.

    Parameters
    ----------
    name
        The node's name.
    states
        The names of its states.
    table
        P(node | parents), with an axis for each parent and then the node's own. A flat table in
        that order (own state fastest) is accepted too, and so is a Gate, NoisyOr or NoisyMax. It is
        checked when the node joins a Network.
    parents
        The names of its parents, in the order of the table's axes.
    title
        A longer name for display.
    comment
        Free text, kept in model files.
    position
        The centre of the node in a drawing, in pixels with y downwards.
    bad_state
        The state that is unwanted, such as a failure.
    bounds
        The n + 1 ends of the intervals that its n states stand for.
    state_values
        The number that each state stands for.
    state_titles
        A longer name for each state.
    decision
        Whether the node is a choice that the user sets. Its table must then be uniform.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> net.node("slip").parents
    ('rain',)
    """

    name: str
    states: Sequence[str]
    table: ArrayLike | Compact
    parents: Sequence[str] = ()
    title: str = ""
    comment: str = ""
    position: tuple[float, float] | None = None
    bad_state: str | None = None
    bounds: tuple[float, ...] | None = None
    state_values: tuple[float, ...] | None = None
    state_titles: tuple[str, ...] | None = None
    decision: bool = False

    def __post_init__(self) -> None:
        vars(self).update(states=tuple(map(str, self.states)), parents=tuple(self.parents))
        if not self.states:
            raise HandrailError(
                msg("Node {name!r} has no states.", name=self.name), "Give it at least one."
            )
        for kind, names in (("state", self.states), ("parent", self.parents)):
            if twice := repeated(names):
                raise HandrailError(
                    msg(
                        "Node {name!r} lists the {kind} {twice} twice.",
                        name=self.name,
                        kind=msg(kind),
                        twice=listed(twice),
                    ),
                    "List it once.",
                )
        if self.bad_state is not None:
            self.state_index(self.bad_state)
        if self.bounds is not None:
            ends = self._keep("bounds", tuple(map(float, self.bounds)), len(self.states) + 1)
            steps = list(pairwise(ends))
            if not (all(a <= b for a, b in steps) or all(a >= b for a, b in steps)):
                raise HandrailError(
                    msg("The interval bounds of {name!r} are out of order.", name=self.name),
                    "Sort them.",
                )
        if self.state_values is not None:
            self._keep("state_values", tuple(map(float, self.state_values)), len(self.states))
        if self.state_titles is not None:
            self._keep("state_titles", tuple(self.state_titles), len(self.states))

    def _keep(self, field: str, values: tuple[_T, ...], count: int) -> tuple[_T, ...]:
        if len(values) != count:
            raise HandrailError(
                msg(
                    "Node {name!r} has {count} states and {given} {parts}.",
                    name=self.name,
                    count=len(self.states),
                    given=len(values),
                    parts=msg(field.replace("_", " ")),
                ),
                msg("Give {count}.", count=count),
            )
        vars(self)[field] = values
        return values

    def with_table(self, table: ArrayLike | Compact) -> "Node":
        """Copy the node with another table.

        Parameters
        ----------
        table
            The new table, gate or noisy distribution. It is checked when the node joins a Network.

        Returns
        -------
        Node
            The copy.

        Examples
        --------
        >>> import handrail as hr
        >>> hr.Node("rain", ["yes", "no"], [0.2, 0.8]).with_table([0.5, 0.5]).table
        [0.5, 0.5]
        """
        node = object.__new__(Node)
        vars(node).update(vars(self), table=table)
        return node

    def state_index(self, state: object) -> int:
        """Give the position of a state.

        Parameters
        ----------
        state
            The state's name. A number means the state of that name, never a position.

        Returns
        -------
        int
            Its position in `states`, counted from 0.

        Examples
        --------
        >>> import handrail as hr
        >>> hr.Node("rain", ["yes", "no"], [0.2, 0.8]).state_index("no")
        1
        """
        if str(state) not in self.states:
            raise HandrailError(
                msg("Node {name!r} has no state {state!r}.", name=self.name, state=str(state)),
                suggest(state, self.states),
            )
        return self.states.index(str(state))


@dataclass(frozen=True, eq=False)
class Utility:
    """What each combination of some nodes' states is worth. A network's utilities add up.

    Parameters
    ----------
    name
        The utility node's name.
    parents
        The nodes that it depends on.
    values
        The worth of each combination, with an axis for each parent. A flat list in that order (last
        parent fastest) is accepted too.
    title
        A longer name for display.
    comment
        Free text, kept in model files.
    position
        The centre of the node in a drawing, in pixels with y downwards.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> cost = hr.Utility("injury", ["slip"], [-100, 0])
    >>> round(hr.expected_utility(hr.Network(net, utilities=[cost])).total, 1)
    -42.0
    """

    name: str
    parents: Sequence[str]
    values: ArrayLike
    title: str = ""
    comment: str = ""
    position: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        vars(self).update(parents=tuple(self.parents))
        if twice := repeated(self.parents):
            raise HandrailError(
                msg(
                    "Utility {name!r} lists the parent {twice} twice.",
                    name=self.name,
                    twice=listed(twice),
                ),
                "List it once.",
            )


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Network:
    """A discrete Bayesian network. It is checked when it is made, and cannot be changed.

    Iterating gives the Node values, in the order given. The attribute `nodes` has their names.

    Parameters
    ----------
    nodes
        The nodes, in any order.
    name
        The network's name.
    utilities
        Its utility nodes.
    findings
        Evidence stored with the network, as {node: state}. It applies only where it is passed to a
        query.
    comment
        Free text, kept in model files.
    notes
        Sentences on what a file's reader assumed or could not keep.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> net
    <Network: 2 nodes, 1 arcs>
    >>> hr.posterior(net, targets="slip")
    slip: yes 0.42, no 0.58
    """

    name: str
    dag: Dag
    utilities: tuple[Utility, ...]
    comment: str
    notes: tuple[str, ...]

    def __init__(
        self,
        nodes: Iterable[Node],
        name: str = "",
        *,
        utilities: Iterable[Utility] = (),
        findings: Mapping[str, str] = MappingProxyType({}),
        comment: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        nodes = tuple(nodes)
        dag = Dag(
            (node.name for node in nodes),
            ((parent, node.name) for node in nodes for parent in node.parents),
        )
        given = {node.name: node for node in nodes}
        self._nodes: dict[str, Node]
        self._chains: dict[str, Chain]
        self._findings: dict[str, str]
        full = _checked_tables(given)
        checked, chains = dict(given), {}
        for node in nodes:
            if isinstance(node.table, Compact):
                parents = [given[parent] for parent in node.parents]
                chains[node.name] = chain_for(node.table, node, parents)
            else:
                checked[node.name] = node.with_table(full[node.name])
        vars(self).update(name=name, dag=dag, _nodes=checked, _chains=chains)
        for node in nodes:
            if node.decision and np.ptp(self.table(node.name)) > 1e-6:
                raise HandrailError(
                    msg(
                        "The decision {name!r} has a table that favours some choices.",
                        name=node.name,
                    ),
                    "Give every choice the same probability, or make it a chance node.",
                )
        worths = tuple(map(self._checked_utility, utilities))
        if worths and (twice := repeated([*given, *(each.name for each in worths)])):
            raise HandrailError(
                msg("Two nodes are named {twice}.", twice=listed(twice)), "Rename one."
            )
        seen = {n: self.states(n)[self.node(n).state_index(state)] for n, state in findings.items()}
        vars(self).update(utilities=worths, _findings=seen, comment=comment, notes=tuple(notes))

    def _checked_utility(self, utility: Utility) -> Utility:
        shape = tuple(len(self.states(parent)) for parent in utility.parents)
        subject, remedy = (
            msg("The utility {name!r}", name=utility.name),
            msg("Give an array of shape {shape}.", shape=shape),
        )
        values = numbers(utility.values, subject, remedy)
        if values.ndim <= 1 and values.size == prod(shape):
            values = values.reshape(shape)
        if values.shape != shape or not np.isfinite(values).all():
            raise HandrailError(
                msg(
                    "{subject} needs a finite number for each combination of its parents' states.",
                    subject=subject,
                ),
                remedy,
            )
        values.flags.writeable = False
        return replace(utility, values=values)

    @property
    def findings(self) -> Mapping[str, str]:
        return MappingProxyType(self._findings)

    @property
    def decisions(self) -> tuple[str, ...]:
        return tuple(node.name for node in self if node.decision)

    def with_nodes(self, nodes: Iterable[Node]) -> "Network":
        """Make a network of other nodes, with the same name, utilities, findings and texts.

        Parameters
        ----------
        nodes
            All the nodes of the new network.

        Returns
        -------
        Network
            The new network, which keeps `comment` and `notes` too.

        Examples
        --------
        >>> import handrail as hr
        >>> net = hr.Network([hr.Node("rain", ["yes", "no"], [0.2, 0.8])], "site")
        >>> net.with_nodes([*net, hr.Node("wind", ["yes", "no"], [0.1, 0.9])])
        <Network 'site': 2 nodes, 0 arcs>
        """
        return Network(
            nodes,
            self.name,
            utilities=self.utilities,
            findings=self.findings,
            comment=self.comment,
            notes=self.notes,
        )

    @property
    def nodes(self) -> tuple[str, ...]:
        return self.dag.nodes

    @property
    def arcs(self) -> tuple[Arc, ...]:
        return self.dag.arcs

    def node(self, name: str) -> Node:
        """Give a node by its name.

        Parameters
        ----------
        name
            The name of a node.

        Returns
        -------
        Node
            The node, with its checked table.

        Examples
        --------
        >>> import handrail as hr
        >>> hr.Network([hr.Node("rain", ["yes", "no"], [0.2, 0.8])]).node("rain").table
        array([0.2, 0.8])
        """
        if name not in self._nodes:
            raise HandrailError(
                msg("There is no node {name!r}.", name=name), suggest(name, self.nodes)
            )
        return self._nodes[name]

    def states(self, name: str) -> tuple[str, ...]:
        """Give a node's states.

        Parameters
        ----------
        name
            The name of a node.

        Returns
        -------
        tuple
            Their names, in the order of the table's last axis.

        Examples
        --------
        >>> import handrail as hr
        >>> hr.Network([hr.Node("rain", ["yes", "no"], [0.2, 0.8])]).states("rain")
        ('yes', 'no')
        """
        return tuple(self.node(name).states)

    def parents(self, name: str) -> tuple[str, ...]:
        """Give a node's parents.

        Parameters
        ----------
        name
            The name of a node.

        Returns
        -------
        tuple
            Their names, in the order of the table's axes.

        Examples
        --------
        >>> import handrail as hr
        >>> net = hr.Network([
        ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
        ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
        ... ])
        >>> net.parents("slip")
        ('rain',)
        """
        return self.dag.parents(name)

    def table(self, name: str) -> Floats:
        """Give a node's conditional probability table, P(node | parents).

        That of a gate or noisy node is worked out on each call, and refused if it is too large.

        Parameters
        ----------
        name
            The name of a node.

        Returns
        -------
        ndarray
            A read-only array with an axis for each parent, and then the node's own.

        Examples
        --------
        >>> import handrail as hr
        >>> net = hr.Network([
        ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
        ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
        ... ])
        >>> net.table("slip").tolist()
        [[0.9, 0.1], [0.3, 0.7]]
        """
        if (chain := self.chain(name)) is None:
            return cast("Floats", self._nodes[name].table)
        shape = [len(self.states(each)) for each in (*self.parents(name), name)]
        if prod(shape) > MAX_EXPANDED_ENTRIES:
            raise HandrailError(
                msg(
                    "This needs the full table of {name!r}, which with {count} parents has "
                    "more than the limit of {max_expanded_entries:,} entries.",
                    name=name,
                    count=len(shape) - 1,
                    max_expanded_entries=MAX_EXPANDED_ENTRIES,
                ),
                "Split the node into several with fewer parents. Queries need no full table.",
            )
        table, *links = chain.links(chain.parameters)
        for link in links:
            table = table.reshape(-1, len(link)) @ link.reshape(len(link), -1)
        table = table.reshape(shape)
        table.flags.writeable = False
        return table

    def parameters(self, name: str) -> Floats:
        """Give the numbers that define a node.

        Parameters
        ----------
        name
            The name of a node.

        Returns
        -------
        ndarray
            Read-only distributions along the last axis. They are the node's table; for a noisy-OR,
            a row for each parent and then the leak; for a noisy-MAX, a row for each state of each
            parent and then the leak; for a gate, no rows.

        Examples
        --------
        >>> import handrail as hr
        >>> causes = [hr.Node(name, ["yes", "no"], [0.5, 0.5]) for name in ("rain", "oil")]
        >>> slip = hr.Node("slip", ["yes", "no"], hr.NoisyOr([0.3, 0.5], 0.1), ["rain", "oil"])
        >>> hr.Network([*causes, slip]).parameters("slip").tolist()
        [[0.3, 0.7], [0.5, 0.5], [0.1, 0.9]]
        """
        chain = self._chains.get(name)
        return chain.parameters if chain else cast("Floats", self.node(name).table)

    def chain(self, name: str) -> Chain | None:
        """Give the chain of small tables that stands for a gate or noisy node in inference.

        Parameters
        ----------
        name
            The name of a node.

        Returns
        -------
        Chain or None
            The chain, with a link for each parent after the first link. None for a node with a full
            table.

        Examples
        --------
        >>> import handrail as hr
        >>> causes = [hr.Node(name, ["yes", "no"], [0.5, 0.5]) for name in ("rain", "oil")]
        >>> net = hr.Network([*causes, hr.Node("slip", ["yes", "no"], hr.Gate("or"), ["rain"])])
        >>> type(net.chain("slip")).__name__, net.chain("rain")
        ('LogicChain', None)
        """
        return self._chains.get(self.node(name).name)

    def expanded(self) -> "Network":
        """The same network with a full table at every node."""
        if not self._chains:
            return self
        return self.with_nodes(node.with_table(self.table(node.name)) for node in self)

    def __iter__(self) -> Iterator[Node]:
        return iter(self._nodes.values())

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<Network{name}: {len(self.nodes)} nodes, {len(self.arcs)} arcs>"


def _checked_tables(nodes: Mapping[str, Node]) -> dict[str, Floats]:
    """As `checked_table` for each full table, with all rows of one length checked in one go."""
    tables, groups = {}, defaultdict(list)
    for name, node in nodes.items():
        if not isinstance(node.table, Compact):
            shape = tuple(len(nodes[axis].states) for axis in (*node.parents, name))
            tables[name] = _shaped(name, node.table, shape)
            groups[shape[-1]].append(name)
    for width, names in groups.items():
        rows = np.concatenate([tables[name].reshape(-1, width) for name in names])
        try:
            distributions(rows, str)
        except HandrailError:
            for name, table in tables.items():  # to name the first bad row
                axes = [(parent, nodes[parent].states) for parent in nodes[name].parents]
                checked_table(name, nodes[name].states, table, axes)
            raise
        start = 0
        for name in names:
            end = start + tables[name].size // width
            tables[name], start = rows[start:end].reshape(tables[name].shape), end
    return tables


def _shaped(name: str, given: ArrayLike, shape: tuple[int, ...]) -> Floats:
    table = numbers(
        given,
        msg("The table of {name!r}", name=name),
        msg("Give an array of shape {shape}.", shape=shape),
    )
    if table.ndim == 1 and table.size == prod(shape):
        table = table.reshape(shape)
    if table.shape != shape:
        raise HandrailError(
            msg(
                "The table of {name!r} has shape {shape}, but its parents and states need "
                "{needed}.",
                name=name,
                shape=table.shape,
                needed=shape,
            ),
            "Give one probability for each state in each combination of the parents' states.",
        )
    return table


def checked_table(
    name: str, states: Sequence[str], given: ArrayLike, parents: Sequence[tuple[str, Sequence[str]]]
) -> Floats:
    """A read-only table of distributions. `parents` pairs each one's name with its states."""
    table = _shaped(name, given, (*(len(labels) for _, labels in parents), len(states)))

    def name_of(row: tuple[int, ...]) -> str:
        where = ", ".join(
            f"{parent}={labels[state]}"
            for (parent, labels), state in zip(parents, row, strict=True)
        )
        return msg(
            "In node {name!r}, the row for {given}" if where else "In node {name!r}, the row",
            name=name,
            given=where,
        )

    return distributions(table, name_of)
