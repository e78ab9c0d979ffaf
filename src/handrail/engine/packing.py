"""A network as numbered nodes and flat arrays."""

import numpy as np

from handrail.engine.kernel import Floats, Ints
from handrail.model.network import Network


class Packed:
    """What plans and the kernel need of a network. It must not keep the network alive."""

    def __init__(self, net: Network) -> None:
        nodes = list(net)
        self.index = {node.name: at for at, node in enumerate(nodes)}
        self.states = [{state: at for at, state in enumerate(node.states)} for node in nodes]
        self.sizes = [len(node.states) for node in nodes]
        self.parents = [tuple(self.index[parent] for parent in node.parents) for node in nodes]
        self.with_children = frozenset(parent for some in self.parents for parent in some)
        tables = [net.table(name).ravel() for name in net.nodes]
        self.tables: Floats = np.concatenate([np.empty(0), *tables])[np.newaxis]
        self.bounds: Ints = np.cumsum(
            [[0, *map(len, tables)], [0, *self.sizes]], axis=1, dtype=np.int64
        )
        self.first_state: list[int] = self.bounds[1].tolist()
        self.spreads = table_spreads(self.tables, self.bounds)
        self.has_zero: list[bool] = np.logical_or.reduceat(
            self.tables[0] == 0, self.bounds[0, :-1]
        ).tolist()
        self.no_weights = np.ones(self.first_state[-1])
        self.no_codes = np.full((1, len(nodes)), -1, dtype=np.int32)


def table_spreads(tables: Floats, bounds: Ints) -> Floats:
    """-ln of each node's smallest positive entry, over all draws in `tables` (draws, entries)."""
    smallest = np.where(tables > 0, tables, 1.0).min(axis=0)
    spreads: Floats = -np.log(np.minimum.reduceat(smallest, bounds[0, :-1]))
    return spreads
