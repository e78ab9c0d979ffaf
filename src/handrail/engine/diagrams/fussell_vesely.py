"""Fussell-Vesely by cut sets: P(a cut set with the event occurs) / P(any cut set occurs)."""

from collections.abc import Sequence

import numpy as np

from handrail.engine.budget import OverBudgetError
from handrail.engine.diagrams import passes
from handrail.engine.diagrams.building import Module
from handrail.engine.diagrams.chances import all_chances, by_level, conditionals, edge_values
from handrail.engine.diagrams.families import set_sums
from handrail.engine.diagrams.machine import UPWARD, Array
from handrail.engine.diagrams.node_table import Diagram, NodeTable, variables

MOST_CALLS = 30_000_000  # for one module's unions; past this, upper bounds are used


def cut_set_unions(families: Sequence[Module]) -> list[Module] | None:
    """The BDDs of "any cut set occurs", unless they are too costly."""
    unions = []
    for module in families:
        union = _upward(module.diagram, [0])
        if union is None:
            return None
        unions.append(module._replace(diagram=union))
    return unions


def cut_set_shares(
    monotone: Sequence[Module], families: Sequence[Module], rates: Array
) -> list[tuple[float, bool]]:
    """By event, its share and whether that is exact. Shares multiply down through the modules."""
    chances = all_chances(monotone, rates)
    if not chances[0][1, 0]:
        return [(np.nan, True)] * rates.size
    found = {0: (1.0, True)}
    for module, family in zip(reversed(monotone), reversed(families), strict=True):
        levels = by_level(module, chances)
        outer, outer_exact = found[module.node]
        exact = _unions(family.diagram, levels)
        unions = _bounds(module.diagram, family.diagram, levels) if exact is None else exact
        whole = chances[module.node][1, 0]
        shares = np.minimum(unions / whole, 1.0) if whole else np.zeros(len(unions))
        for leaf, share in zip(module.leaves, shares.tolist(), strict=True):
            found[leaf] = outer * share, outer_exact and exact is not None
    return [found.get(node, (0.0, True)) for node in range(1, rates.size + 1)]


def _upward(start: Diagram, operands: Sequence[int]) -> Diagram | None:
    """UPWARD of the first root with each operand, unless that is too costly."""
    outputs = [2 * (1 + len(start.roots) + line) for line in range(len(operands))]
    try:
        table = NodeTable(start, [(UPWARD, 2, operand) for operand in operands], outputs)
        return table.finish() if table.advance(MOST_CALLS) else None
    except OverBudgetError:
        return None


def _unions(family: Diagram, levels: Array) -> Array | None:
    """By level, the probability of the union of the sets that hold it, or None if too costly."""
    count, alone = family.levels, variables(family.levels)
    shift = 2 * len(family.nodes) - 2
    nodes = np.concatenate([family.nodes, alone.nodes[1:]])
    start = Diagram(nodes, [family.root, *(root + shift for root in alone.roots)], count)
    unions = _upward(start, [2 * (2 + level) for level in range(count)])
    return None if unions is None else edge_values(unions, levels)[unions.roots, 0]


def _bounds(monotone: Diagram, family: Diagram, levels: Array) -> Array:
    """A union is no likelier than the sum of its sets, nor than the event and the top together."""
    weights = levels[:, 1, 0].copy()
    sums = set_sums(family, weights)
    reach, holding = np.zeros(len(sums)), np.zeros(len(weights))
    reach[family.root] = 1
    passes.level_sums.for_steps(3 * len(sums))(family.nodes, weights, sums, reach, holding)
    return np.asarray(np.fmin(holding, weights * conditionals(monotone, levels)[0][:, 1, 1]))
