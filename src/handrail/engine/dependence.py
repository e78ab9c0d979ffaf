"""Whether, and how much, nodes tell about each other."""

from collections.abc import Iterable

import numpy as np

from handrail.engine.evidence import Evidence
from handrail.engine.queries import joint
from handrail.engine.traversal import reachable
from handrail.model.dynamic import refuse_dynamic
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import Dag
from handrail.model.network import Network

Names = str | Iterable[str]


def mutual_information(
    net: Network, first: str, second: str, evidence: Evidence | None = None
) -> float:
    """I(first; second | evidence) = sum p(a, b) log2(p(a, b) / (p(a) p(b))), in bits.

    A node's information about itself is its entropy.
    """
    if first == second:
        both = np.diag(joint(net, first, evidence))
    else:
        both = joint(net, [first, second], evidence)
        if {first, second} & set(evidence or ()) or d_separated(net, first, second, evidence or ()):
            return 0.0
    rows, columns = np.nonzero(both)
    p = both[rows, columns]
    ratios = np.log2(p) - np.log2(both.sum(axis=1)[rows]) - np.log2(both.sum(axis=0)[columns])
    return max(0.0, float(p @ ratios))


def d_separated(model: Network | Dag, first: Names, second: Names, given: Names = ()) -> bool:
    """Whether the arcs alone make `first` independent of `second` once `given` is observed."""
    refuse_dynamic(model)
    dag = model.dag if isinstance(model, Network) else model
    starts, ends, seen = (_names(dag, names) for names in (first, second, given))
    if both := sorted(seen & (starts | ends)):
        raise HandrailError(f"{listed(both)} is both asked about and given.", "Keep one of them.")
    children: dict[str, list[str]] = {node: [] for node in dag.nodes}
    for parent, child in dag.arcs:
        children[parent].append(child)

    def onward(visit: tuple[str, bool]) -> list[tuple[str, bool]]:
        """Bayes-ball: pass through an unobserved node, and bounce up from an observed child."""
        node, from_below = visit
        down = [] if node in seen else [(child, False) for child in children[node]]
        turns_up = from_below != (node in seen)
        return down + [(parent, True) for parent in dag.parents(node) if turns_up]

    return ends.isdisjoint(node for node, _ in reachable(((one, True) for one in starts), onward))


def _names(dag: Dag, names: Names) -> set[str]:
    found = {names} if isinstance(names, str) else set(names)
    for name in found:
        dag.parents(name)  # raises the error for an unknown node
    return found
