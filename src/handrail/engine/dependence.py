"""Whether, and how much, nodes tell about each other."""

import numpy as np

from handrail.engine.evidence import Evidence, Names
from handrail.engine.queries import joint
from handrail.engine.traversal import reachable
from handrail.model.dynamic import refuse_dynamic
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import Dag
from handrail.model.language import msg
from handrail.model.network import Network


def mutual_information(
    net: Network, first: str, second: str, evidence: Evidence | None = None
) -> float:
    """Compute how much one node tells about another, in bits.

    I(first; second | evidence) = sum of p(a, b) log2(p(a, b) / (p(a) p(b))).

    Parameters
    ----------
    net
        The Bayesian network.
    first
        One node.
    second
        The other node. If it is the same one, the result is that node's entropy.
    evidence
        The observed states, as {node: state}.

    Returns
    -------
    float
        The mutual information, which is 0 for independent nodes.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> round(hr.mutual_information(net, "rain", "slip"), 3)
    0.183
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
    """Tell whether the arcs alone make some nodes independent of others.

    Parameters
    ----------
    model
        A network or a graph. Tables are not used.
    first
        One or more nodes.
    second
        One or more other nodes.
    given
        The nodes that are observed. None of them may be in `first` or `second`.

    Returns
    -------
    bool
        True if `given` blocks every path between `first` and `second`.

    Examples
    --------
    >>> import handrail as hr
    >>> dag = hr.Dag(["rain", "wet", "slip"], [("rain", "wet"), ("wet", "slip")])
    >>> hr.d_separated(dag, "rain", "slip"), hr.d_separated(dag, "rain", "slip", "wet")
    (False, True)
    """
    refuse_dynamic(model)
    dag = model.dag if isinstance(model, Network) else model
    starts, ends, seen = (_names(dag, names) for names in (first, second, given))
    if both := sorted(seen & (starts | ends)):
        raise HandrailError(
            msg("{both} is both asked about and given.", both=listed(both)), "Keep one of them."
        )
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
