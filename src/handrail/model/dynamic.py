"""Networks that repeat over slices of time, with arcs from each slice to the next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from types import MappingProxyType

from numpy.typing import ArrayLike

from handrail.model.errors import HandrailError, listed, located
from handrail.model.gates import Gate, NoisyOr
from handrail.model.graph import Arc, Dag, repeated
from handrail.model.language import msg
from handrail.model.limits import MAX_NODES, MAX_SLICES
from handrail.model.names import one_or_more
from handrail.model.network import Network, Node, checked_table


@dataclass(frozen=True, eq=False)
class Transition:
    """A node's conditional probability table from slice 1 on.

    Parameters
    ----------
    name
        The name of the node.
    table
        Its axes are `parents`, then `previous`, then the node's own states. A flat table in that
        order is accepted too.
    parents
        Its parents in the same slice.
    previous
        Its parents in the slice before.

    Examples
    --------
    >>> import handrail as hr
    >>> first = hr.Network([hr.Node("tired", ["yes", "no"], [0.2, 0.8])])
    >>> later = hr.Transition("tired", [[0.7, 0.3], [0.1, 0.9]], previous=["tired"])
    >>> dynamic = hr.DynamicNetwork(first, [later])
    >>> dynamic.lagged_arcs
    (('tired', 'tired'),)
    """

    name: str
    table: ArrayLike
    parents: Sequence[str] = ()
    previous: Sequence[str] = ()

    def __post_init__(self) -> None:
        vars(self).update(parents=one_or_more(self.parents), previous=one_or_more(self.previous))
        if twice := repeated(self.parents) + repeated(self.previous):
            raise HandrailError(
                msg(
                    "The transition of {name!r} lists the parent {twice} twice.",
                    name=self.name,
                    twice=listed(twice),
                ),
                "List it once.",
            )


@dataclass(frozen=True, init=False, eq=False, repr=False)
class DynamicNetwork:
    """A dynamic Bayesian network: a network repeated over slices of time.

    Its `arcs` lie within a slice, be it the first or a later one. `lagged_arcs` run from one slice
    to the next.

    Parameters
    ----------
    first
        The network of slice 0. A node with no transition has this table in every slice. It cannot
        hold decisions or utilities.
    transitions
        The tables from slice 1 on, at most one for each node.
    static
        The nodes that exist once and feed every slice.
    slices
        How many slices a question covers unless it says otherwise.
    name
        The network's name. By default that of `first`.

    Examples
    --------
    >>> import handrail as hr
    >>> first = hr.Network([hr.Node("tired", ["yes", "no"], [0.2, 0.8])])
    >>> later = hr.Transition("tired", [[0.7, 0.3], [0.1, 0.9]], previous=["tired"])
    >>> dynamic = hr.DynamicNetwork(first, [later])
    >>> hr.timeline(dynamic, 3)["tired"]["yes"].round(3).tolist()
    [0.2, 0.22, 0.232]
    """

    first: Network
    transitions: Mapping[str, Transition]
    static: tuple[str, ...]
    slices: int | None
    name: str
    arcs: tuple[Arc, ...]

    def __init__(
        self,
        first: Network,
        transitions: Iterable[Transition] = (),
        static: Iterable[str] = (),
        slices: int | None = None,
        name: str = "",
    ) -> None:
        given = list(transitions.values() if isinstance(transitions, Mapping) else transitions)
        if twice := repeated(each.name for each in given):
            raise HandrailError(
                msg("Node {twice} has two transitions.", twice=listed(twice)), "Keep one."
            )
        if choices := [*first.decisions, *(each.name for each in first.utilities)]:
            raise HandrailError(
                msg(
                    "A dynamic network cannot hold the decisions or utilities {choices}.",
                    choices=listed(choices),
                ),
                "Remove them, or unroll the slices into a plain network first.",
            )
        once = {first.node(each).name for each in one_or_more(static)}
        for node in first:
            if node.name in once and (changing := [p for p in node.parents if p not in once]):
                raise HandrailError(
                    msg(
                        "The static node {name!r} depends on {changing}, which is repeated in "
                        "every slice.",
                        name=node.name,
                        changing=listed(changing),
                    ),
                    "Make both static, or both repeated.",
                )
        checked = {each.name: _checked(each, first, once) for each in given}
        vars(self).update(
            first=first,
            transitions=MappingProxyType(checked),
            static=tuple(each for each in first.nodes if each in once),
            slices=None if slices is None else checked_slices(slices),
            name=name or first.name,
        )
        arcs = [(parent, node) for node in self.nodes for parent in self.later_parents(node)]
        if not set(arcs) <= set(first.arcs):
            Dag(self.nodes, arcs)  # refuses a cycle
        vars(self).update(arcs=tuple(dict.fromkeys((*first.arcs, *arcs))))

    @property
    def nodes(self) -> tuple[str, ...]:
        return self.first.nodes

    @property
    def notes(self) -> tuple[str, ...]:
        return self.first.notes

    @property
    def lagged_arcs(self) -> tuple[Arc, ...]:
        """(parent in the slice before, child)."""
        later = self.transitions.values()
        return tuple((parent, each.name) for each in later for parent in each.previous)

    def states(self, name: str) -> tuple[str, ...]:
        """Give a node's states.

        Parameters
        ----------
        name
            The name of a node.

        Returns
        -------
        tuple
            Their names, which are the same in every slice.

        Examples
        --------
        >>> import handrail as hr
        >>> first = hr.Network([hr.Node("tired", ["yes", "no"], [0.2, 0.8])])
        >>> hr.DynamicNetwork(first).states("tired")
        ('yes', 'no')
        """
        return self.first.states(name)

    def later_parents(self, name: str) -> tuple[str, ...]:
        """Give a node's parents within its own slice, from slice 1 on.

        Parameters
        ----------
        name
            The name of a node.

        Returns
        -------
        tuple
            Their names. Parents in the slice before are not among them.

        Examples
        --------
        >>> import handrail as hr
        >>> net = hr.Network([
        ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
        ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
        ... ])
        >>> hr.DynamicNetwork(net).later_parents("slip")
        ('rain',)
        """
        return tuple((self.transitions.get(name) or self.first.node(name)).parents)

    def unrolled(self, slices: int | None = None) -> Network:
        """Unroll the slices into a plain network.

        Parameters
        ----------
        slices
            How many slices. By default the network's own number.

        Returns
        -------
        Network
            Node X of slice 3 is named "X@3". Static nodes keep their names.

        Examples
        --------
        >>> import handrail as hr
        >>> first = hr.Network([hr.Node("tired", ["yes", "no"], [0.2, 0.8])])
        >>> later = hr.Transition("tired", [[0.7, 0.3], [0.1, 0.9]], previous=["tired"])
        >>> dynamic = hr.DynamicNetwork(first, [later])
        >>> dynamic.unrolled(3).arcs
        (('tired@0', 'tired@1'), ('tired@1', 'tired@2'))
        """
        slices = checked_slices(self.slices if slices is None else slices)
        once = set(self.static)
        if (count := len(once) + slices * (len(self.nodes) - len(once))) > MAX_NODES:
            raise HandrailError(
                msg(
                    "Unrolling gives {count:,} nodes, and the limit is {max_nodes:,}.",
                    count=count,
                    max_nodes=MAX_NODES,
                ),
                "Unroll fewer slices, or use timeline, which needs no unrolling.",
            )

        def named(name: str, at: int) -> str:
            return name if name in once else f"{name}@{at}"

        def copy(node: Node, at: int) -> Node:
            table, parents = node.table, [named(parent, at) for parent in node.parents]
            if at and (later := self.transitions.get(node.name)):
                table, parents = later.table, [named(parent, at) for parent in later.parents]
                parents += [named(parent, at - 1) for parent in later.previous]
            elif isinstance(table, Gate | NoisyOr):
                on = {named(name, at): state for name, state in dict(table.on).items()}
                table = replace(table, on=on)
            name = named(node.name, at)
            return replace(node, name=name, table=table, parents=parents, position=None)

        places = ((node, at) for at in range(slices) for node in self.first)
        return Network((copy(n, at) for n, at in places if not (at and n.name in once)), self.name)

    def __reduce__(self) -> tuple[type["DynamicNetwork"], tuple[object, ...]]:
        later = tuple(self.transitions.values())
        return DynamicNetwork, (self.first, later, self.static, self.slices, self.name)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return (
            f"<DynamicNetwork{name}: {len(self.nodes)} nodes, {len(self.arcs)} arcs within a "
            f"slice, {len(self.lagged_arcs)} across>"
        )


def checked_slices(slices: object) -> int:
    if not isinstance(slices, Integral) or not 1 <= int(slices) <= MAX_SLICES:
        raise HandrailError(
            "The number of slices is not given."
            if slices is None
            else msg("There cannot be {slices!r} slices.", slices=slices),
            msg(
                "Give a whole number from 1 to the limit of {max_slices:,}.", max_slices=MAX_SLICES
            ),
        )
    return int(slices)


def refuse_dynamic(net: object) -> None:
    """Raise an error for a dynamic network, in functions that need a plain one."""
    if isinstance(net, DynamicNetwork):
        raise HandrailError(
            "This needs a plain network, and was given a dynamic one.",
            "Use timeline for answers slice by slice, or give net.first or net.unrolled(slices).",
        )


def _checked(given: Transition, first: Network, static: set[str]) -> Transition:
    if once := [name for name in (given.name, *given.previous) if name in static]:
        raise HandrailError(
            msg(
                "The transition of {name!r} needs {once} in each slice, but it is static and "
                "exists once.",
                name=given.name,
                once=listed(once),
            ),
            "Give a static node no transition, and list it under parents, not previous.",
        )
    axes = [(name, first.states(name)) for name in given.parents]
    axes += [(f"previous {name}", first.states(name)) for name in given.previous]
    with located(place=msg("the transition of {name!r}", name=given.name)):
        table = checked_table(given.name, first.states(given.name), given.table, axes)
    return Transition(given.name, table, given.parents, given.previous)
