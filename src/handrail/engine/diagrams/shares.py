"""Fussell-Vesely by cut sets: P(a cut set with the event occurs) / P(any cut set occurs)."""

from collections.abc import Sequence

import numpy as np

from handrail.engine.budget import OverBudgetError
from handrail.engine.diagrams import passes
from handrail.engine.diagrams.building import Module
from handrail.engine.diagrams.chances import Chances, by_level, conditionals, edge_values
from handrail.engine.diagrams.families import set_sums
from handrail.engine.diagrams.machine import UPWARD, Array
from handrail.engine.diagrams.table import Diagram, Table, variables

MOST_CALLS = 30_000_000  # for one module's unions; past this, upper bounds stand in


def cut_set_shares(
    monotone: Sequence[Module], families: Sequence[Module], chances: Chances
) -> dict[int, tuple[float, bool]]:
    """By node, its share and whether that is exact. Shares multiply down through the modules."""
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
    return found


def _unions(family: Diagram, levels: Array) -> Array | None:
    """By level, the probability of the union of the sets that hold it, unless that is too dear."""
    count, alone = family.levels, variables(family.levels)
    shift = 2 * len(family.nodes) - 2
    nodes = np.concatenate([family.nodes, alone.nodes[1:]])
    start = Diagram(nodes, [family.root, *(root + shift for root in alone.roots)], count)
    program = [(UPWARD, 2, 2 * (2 + level)) for level in range(count)]
    try:
        table = Table(start, program, [2 * (2 + count + level) for level in range(count)])
        if not table.advance(MOST_CALLS):
            return None
    except OverBudgetError:
        return None
    unions = table.finish()
    return edge_values(unions, levels)[unions.roots, 0]


def _bounds(monotone: Diagram, family: Diagram, levels: Array) -> Array:
    """A union is no likelier than the sum of its sets, nor than the event and the top together."""
    weights = levels[:, 1, 0].copy()
    sums = set_sums(family, weights)
    reach, holding = np.zeros(len(sums)), np.zeros(len(weights))
    reach[family.root] = 1
    passes.level_sums.for_steps(3 * len(sums))(family.nodes, weights, sums, reach, holding)
    return np.asarray(np.fmin(holding, weights * conditionals(monotone, levels)[0][:, 1, 1]))
