"""Rows of a table for combinations of parents that no case shows."""

from collections.abc import Container
from functools import reduce

import numpy as np

from handrail.learn.priors import PSEUDO_COUNTS
from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats
from handrail.model.network import Network, Node

FALLBACKS = ("smoothing", "geometric-mean")


def with_geometric_means(
    network: Network,
    cases: TrainingData,
    prior: float,
    smoothing: str,
    skipped: Container[str] = (),
) -> Network:
    """Each unseen row becomes (Π_i P(node | parent i's state))^(1/parents), scaled to sum to 1.

    Each P is smoothed as the tables are. A row in which the product is 0 throughout stays.
    """

    def given(parent: str, name: str) -> Floats:
        counts = cases.tally((parent, name))
        counts = counts + prior * PSEUDO_COUNTS[smoothing](cases.tally([name]), counts.size)
        counts[counts.sum(axis=1) == 0] = 1.0
        shares: Floats = counts / counts.sum(axis=1, keepdims=True)
        return shares

    def filled(node: Node) -> Node:
        if node.name in skipped or len(node.parents) < 2:
            return node
        seen = cases.tally((*node.parents, node.name)).sum(axis=-1) > 0
        # With no row seen, the family has a hidden node, and its table is all EM's.
        if seen.all() or not seen.any():
            return node
        roots = (given(parent, node.name) ** (1 / len(node.parents)) for parent in node.parents)
        means = reduce(lambda product, root: product[..., None, :] * root, roots)
        totals = means.sum(axis=-1, keepdims=True)
        table = network.table(node.name).copy()
        np.divide(means, totals, out=table, where=~seen[..., None] & (totals > 0))
        return node.with_table(table)

    return Network(map(filled, network), network.name)
