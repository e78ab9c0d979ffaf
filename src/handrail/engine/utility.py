"""Expected utility."""

from dataclasses import dataclass
from math import fsum

import numpy as np

from handrail.engine.evidence import Evidence, Likelihoods
from handrail.engine.queries import posterior
from handrail.model.dynamic import refuse_dynamic
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg
from handrail.model.network import Network, Node, Utility


@dataclass(frozen=True)
class ExpectedUtility:
    """The result of `expected_utility`.

    Parameters
    ----------
    total
        The expected utility in all.
    parts
        Each utility node's part of `total`.
    unset
        The decisions that were not set, whose choices were taken as equally likely.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> cost = hr.Utility("injury", ["slip"], [-100, 0])
    >>> found = hr.expected_utility(hr.Network(net, utilities=[cost]))
    >>> round(found.parts["injury"], 1), found.unset
    (-42.0, ())
    """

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
    """Compute the expected utility of given choices.

    It is the sum, over each utility U and its parents' states x, of U(x) P(x | evidence, do).

    Parameters
    ----------
    net
        A network with at least one utility node.
    evidence
        The observed states, as {node: state}.
    do
        The choice at each decision, and other states set by intervention, as {node: state}.
    likelihood
        Virtual evidence: for a node, P(what was seen | state) for each of its states, as a list in
        their order or as {state: number}. Only the ratios matter.
    fixed
        Soft evidence (Jeffrey's rule): for a node, the distribution that it must have in the
        result, as a list in the order of its states or as {state: probability}.
    even
        Whether a decision that is not set takes each choice as equally likely. If False, it is an
        error.

    Returns
    -------
    ExpectedUtility
        The `total`, its `parts` by utility node, and the `unset` decisions.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> cost = hr.Utility("injury", ["slip"], [-100, 0])
    >>> round(hr.expected_utility(hr.Network(net, utilities=[cost]), {"rain": "no"}).total, 1)
    -30.0
    """
    refuse_dynamic(net)
    if not net.utilities:
        raise HandrailError("The network has no utility node.", "Add one to value its outcomes.")
    given = {*(evidence or ()), *(do or ()), *(fixed or ())}
    unset = tuple(name for name in net.decisions if name not in given)
    if unset and not even:
        raise HandrailError(
            msg("No choice is made for {unset}.", unset=listed(unset)),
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
