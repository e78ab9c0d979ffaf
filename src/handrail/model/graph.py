"""Directed acyclic graphs over named nodes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.language import msg
from handrail.model.limits import MAX_NODES

Arc = tuple[str, str]


def repeated(names: Iterable[str]) -> list[str]:
    names = tuple(names)
    if len(set(names)) == len(names):  # as nearly always, and far quicker than counting
        return []
    return [name for name, count in Counter(names).items() if count > 1]


@dataclass(frozen=True, init=False)
class Dag:
    """A directed acyclic graph: nodes and arcs, without tables.

    Parameters
    ----------
    nodes
        The names of the nodes.
    arcs
        (parent, child) pairs that form no cycle. A node's parents keep the order of the arcs.

    Examples
    --------
    >>> import handrail as hr
    >>> hr.Dag(["slip", "rain"], [("rain", "slip")]).order
    ('rain', 'slip')
    """

    nodes: tuple[str, ...]
    arcs: tuple[Arc, ...]

    def __init__(self, nodes: Iterable[str], arcs: Iterable[Arc] = ()) -> None:
        nodes = tuple(nodes)
        if len(nodes) > MAX_NODES:
            raise HandrailError(
                msg(
                    "There are {count:,} nodes, and the limit is {max_nodes:,}.",
                    count=len(nodes),
                    max_nodes=MAX_NODES,
                ),
                "Split the network into parts.",
            )
        if twice := repeated(nodes):
            raise HandrailError(
                msg("Two nodes are named {twice}.", twice=listed(twice)), "Rename one of them."
            )
        arcs = tuple(dict.fromkeys((parent, child) for parent, child in arcs))
        parents: dict[str, list[str]] = {node: [] for node in nodes}
        for parent, child in arcs:
            for end in (parent, child):
                if end not in parents:
                    raise HandrailError(
                        msg(
                            "The arc {parent} -> {child} names {end!r}, which is not a node.",
                            parent=parent,
                            child=child,
                            end=end,
                        ),
                        suggest(end, nodes),
                    )
            parents[child].append(parent)
        try:
            order = tuple(TopologicalSorter(parents).static_order())
        except CycleError as error:
            raise HandrailError(
                msg("The arcs {cycle} form a cycle.", cycle=" -> ".join(error.args[1])),
                "Remove or reverse one of them: nothing can be its own cause.",
            ) from None
        self._parents: dict[str, tuple[str, ...]]
        self._order: tuple[str, ...]
        vars(self).update(
            nodes=nodes,
            arcs=arcs,
            _parents={node: tuple(names) for node, names in parents.items()},
            _order=order,
        )

    @property
    def order(self) -> tuple[str, ...]:
        """The nodes, each after all its parents."""
        return self._order

    def parents(self, node: str) -> tuple[str, ...]:
        """Give a node's parents.

        Parameters
        ----------
        node
            The name of a node.

        Returns
        -------
        tuple
            Their names, in the order of the arcs.

        Examples
        --------
        >>> import handrail as hr
        >>> dag = hr.Dag(["rain", "slip"], [("rain", "slip")])
        >>> dag.parents("slip")
        ('rain',)
        """
        if node not in self._parents:
            raise HandrailError(
                msg("There is no node {node!r}.", node=node), suggest(node, self.nodes)
            )
        return self._parents[node]
