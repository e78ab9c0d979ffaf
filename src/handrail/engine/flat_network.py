"""A network as numbered nodes, with its conditional probability tables in one flat array."""

import numpy as np

from handrail.model.arrays import Floats, Ints
from handrail.model.network import Network


class FlatTables:
    """Numbered variables with their tables end to end: all that a plan is laid out for."""

    sizes: list[int]
    parents: list[tuple[int, ...]]

    def __init__(self, tables: list[Floats]) -> None:
        self.tables: Floats = np.concatenate([np.empty(0), *tables])[np.newaxis]
        lengths = [[0, *map(len, tables)], [0, *self.sizes]]
        self.bounds: Ints = np.cumsum(lengths, axis=1, dtype=np.int64)
        self.first_state: list[int] = self.bounds[1].tolist()

    def entries(self, node: int) -> slice:
        """Where a node's table lies in `tables`."""
        return slice(self.bounds[0, node], self.bounds[0, node + 1])


class FlatNetwork(FlatTables):
    """What plans and the kernel need of a network.

    It holds no reference to the network, which is the weak key under which it is cached.

    The network's own nodes come first: `index` and `states` hold those alone. The hidden links of
    gates and noisy nodes follow, so rows of codes are as wide as `sizes`, not as the network.
    `links` has, for each such node, the numbers of its chain, which ends in the node itself.
    """

    def __init__(self, net: Network) -> None:
        nodes = list(net)
        self.index = {node.name: at for at, node in enumerate(nodes)}
        self.states = [{state: at for at, state in enumerate(node.states)} for node in nodes]
        self.decisions = net.decisions
        self.sizes = [len(node.states) for node in nodes]
        self.parents = [tuple(self.index[parent] for parent in node.parents) for node in nodes]
        tables = [net.parameters(name).ravel() for name in net.nodes]
        self.links: dict[int, list[int]] = {}
        for at, name in enumerate(net.nodes):
            if chain := net.chain(name):
                *hidden, last = chain.links(chain.parameters)
                numbers = self.links[at] = [*range(len(tables), len(tables) + len(hidden)), at]
                inputs = [(), *zip(numbers, self.parents[at], strict=False)]
                self.sizes += [link.shape[-1] for link in hidden]
                self.parents += inputs[:-1]
                tables += [link.ravel() for link in hidden]
                self.parents[at], tables[at] = inputs[-1], last.ravel()
        ordered = map(self.index.__getitem__, net.dag.order)
        self.order = [link for node in ordered for link in self.links.get(node, (node,))]
        self.with_children = frozenset(parent for some in self.parents for parent in some)
        super().__init__(tables)
        self.log_ranges = table_log_ranges(self.tables, self.bounds)
        self.has_zero: list[bool] = np.logical_or.reduceat(
            self.tables[0] == 0, self.bounds[0, :-1]
        ).tolist()
        self.no_weights = np.ones(self.first_state[-1])
        self.no_codes = np.full((1, len(self.sizes)), -1, dtype=np.int32)

    def places(self, node: int) -> slice:
        """Where a node's states lie among all states."""
        return slice(self.first_state[node], self.first_state[node + 1])


def table_log_ranges(tables: Floats, bounds: Ints) -> Floats:
    """-ln of each node's smallest positive entry, over all draws in `tables` (draws, entries)."""
    smallest = np.where(tables > 0, tables, 1.0).min(axis=0)
    log_ranges: Floats = -np.log(np.minimum.reduceat(smallest, bounds[0, :-1]))
    return log_ranges
