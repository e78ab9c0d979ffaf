"""Probabilities over a tree's modules. Each is kept as a pair, (false, true), to full precision."""

from collections.abc import Sequence

import numpy as np

from handrail.engine.diagrams import passes
from handrail.engine.diagrams.building import Module
from handrail.engine.diagrams.machine import LEVEL, Array
from handrail.engine.diagrams.node_table import Diagram, check_memory

Chances = dict[int, Array]  # by node, shaped (2, draws)


def event_chances(draws: Array) -> Chances:
    """From probabilities shaped (draws, events)."""
    return dict(enumerate(np.stack([1 - draws.T, draws.T], axis=1), 1))


def by_level(module: Module, chances: Chances, draws: int = 1) -> Array:
    return np.array([chances[leaf] for leaf in module.leaves], float).reshape(-1, 2, draws)


def edge_values(diagram: Diagram, levels: Array) -> Array:
    """The probability of each edge, shaped (edges, draws)."""
    shape = 2 * len(diagram.nodes), levels.shape[2]
    check_memory(8 * shape[0] * shape[1])
    values = np.empty(shape)
    passes.forward.for_steps(3 * values.size)(diagram.nodes, levels, values)
    return np.minimum(values, 1.0, out=values)


def all_chances(modules: Sequence[Module], draws: Array) -> Chances:
    """The chances of the events and of the modules. Those of node 0 are the top event's."""
    chances = event_chances(draws)
    for module in modules:
        values = edge_values(module.diagram, by_level(module, chances, len(draws)))
        chances[module.node] = values[[module.diagram.root ^ 1, module.diagram.root]]
    return chances


def conditionals(diagram: Diagram, levels: Array) -> tuple[Array, Array]:
    """P(root = r | variable = s) at [level, s, r], and dP(root) / dp at [level]."""
    values = edge_values(diagram, levels)[:, 0]
    count, root = diagram.levels, diagram.root
    reach, slopes = np.zeros(len(values)), np.zeros(count)
    given, skipping = np.zeros((count, 2, 2)), np.zeros((2 * count, 2))
    reach[root] = 1
    passes.reverse.for_steps(20 * len(values))(
        diagram.nodes, levels[:, :, 0].copy(), values, reach, given, skipping, slopes
    )
    given[: diagram.nodes[root >> 1, LEVEL]] = values[[root ^ 1, root]]
    for span in range(2, 2 * count):
        skipping[span] += skipping[span >> 1]
    return given + skipping[count:, None, :], slopes


def top_given(modules: Sequence[Module], chances: Chances) -> dict[int, tuple[float, ...]]:
    """For each node: P(top | it is false), P(top | it is true), and dP(top) / dP(it)."""
    found: dict[int, tuple[float, ...]] = {0: (0.0, 1.0, 1.0)}
    for module in reversed(modules):
        *top, slope = found[module.node]
        given, slopes = conditionals(module.diagram, by_level(module, chances))
        rows = np.column_stack([given @ top, slopes * slope])
        found.update(zip(module.leaves, map(tuple, rows.tolist()), strict=True))
    return found
