"""Expected utility."""

from dataclasses import dataclass
from math import fsum

import numpy as np

from handrail.engine.evidence import Evidence, Likelihoods
from handrail.engine.queries import joint
from handrail.model.dynamic import refuse_dynamic
from handrail.model.errors import HandrailError, listed
from handrail.model.network import Network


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
    parts = {}
    for each in net.utilities:
        chances = joint(net, each.parents, evidence, do, likelihood, fixed)
        parts[each.name] = float(np.sum(chances * np.asarray(each.values)))
    return ExpectedUtility(fsum(parts.values()), parts, unset)
