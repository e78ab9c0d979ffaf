"""Expected utility."""

from dataclasses import dataclass
from math import fsum

import numpy as np

from handrail.engine.evidence import Evidence, Likelihoods
from handrail.engine.queries import posterior
from handrail.model.dynamic import refuse_dynamic
from handrail.model.errors import HandrailError, listed
from handrail.model.network import Network, Node, Utility


@dataclass(frozen=True)
class ExpectedUtility:
    """`parts` has each utility node's share of `total`. `unset` decisions were taken as even."""

    total: float
    parts: dict[str, float]
    unset: tuple[str, ...]


def expected_utility(
    net: Network,
    evidence: Evidence | None = None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
    fixed: Likelihoods | None = None,
    *,
    even: bool = False,
) -> ExpectedUtility:
    """The sum over each utility U and its parents' states x of U(x) P(x | evidence, do).

    Every decision must be set, unless `even` makes each choice of the others equally likely.
    """
    refuse_dynamic(net)
    if not net.utilities:
        raise HandrailError("The network has no utility node.", "Add one to value its outcomes.")
    given = {*(evidence or ()), *(do or ()), *(fixed or ())}
    unset = tuple(name for name in net.decisions if name not in given)
    if unset and not even:
        raise HandrailError(
            f"No choice is made for {listed(unset)}.",
            "Set each decision in `do`, or pass even=True to make its choices equally likely.",
        )
    scales = {each.name: float(np.abs(each.values).max()) or 1.0 for each in net.utilities}
    children = [_utility_as_node(each, scales[each.name]) for each in net.utilities]
    found = posterior(Network([*net, *children]), evidence, scales, do, likelihood, fixed)
    parts = {name: (found[name]["gain"] - found[name]["loss"]) * scales[name] for name in scales}
    return ExpectedUtility(fsum(parts.values()), parts, unset)


def _utility_as_node(utility: Utility, scale: float) -> Node:
    """A node with P(gain) - P(loss) = E[U] / scale, so that one query gives every utility."""
    shares = np.asarray(utility.values) / scale
    table = np.stack([shares.clip(min=0), (-shares).clip(min=0), 1 - abs(shares)], axis=-1)
    return Node(utility.name, ("gain", "loss", "neither"), table, utility.parents)
