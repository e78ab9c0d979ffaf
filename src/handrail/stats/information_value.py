"""Which node to inspect next: the one that is expected to tell most about the target."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from handrail.engine.evidence import Evidence
from handrail.engine.queries import posterior
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.stats.shares import Estimate, resampled_estimates

ROUNDING = 1e-12


@dataclass(frozen=True)
class Inspection:
    node: str
    bits: Estimate
    """The mutual information with the target, given the evidence."""
    share: Estimate
    """That as a share of the target's entropy."""
    first: float
    """The share of the resampled networks in which no other node tells more."""


def information_value(
    net: Network,
    target: str,
    evidence: Evidence | None = None,
    candidates: Sequence[str] | None = None,
    *,
    resampled: Sequence[Network] = (),
) -> list[Inspection]:
    """Rank nodes by how much observing each is expected to tell about the target.

    The value is the mutual information I(target; node | evidence) =
    H(node | evidence) - H(node | target, evidence), in bits.

    Parameters
    ----------
    net
        A static network.
    target
        The node to learn about. It must not be in the evidence.
    evidence
        The states observed so far, as {node: state}.
    candidates
        The nodes that could be inspected; by default all. The target and observed nodes are
        left out.
    resampled
        The same network fitted to bootstrap resamples. Without them, each interval is just
        the value.

    Returns
    -------
    list of Inspection
        One for each candidate, most informative first: the `node`, its `bits`, and those as a
        `share` of the target's entropy, both with a `value` and a 95% `interval`. `first` is
        the share of resamples in which it tells something and no other node tells more.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("unguarded", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("fall", ["yes", "no"], [[0.3, 0.7], [0.05, 0.95]], ["unguarded"]),
    ... ])
    >>> best = hr.information_value(net, "fall")[0]
    >>> best.node, round(best.bits.value, 3)
    ('unguarded', 0.064)
    """
    known = dict(evidence or {})
    if target in known:
        raise HandrailError(
            msg("{target!r} is known already.", target=target), "Remove it from the evidence."
        )
    asked = net.nodes if candidates is None else dict.fromkeys(candidates)
    names = [name for name in asked if name != target and name not in known]
    if not names:
        return []
    found = np.array([_information(one, target, known, names) for one in (net, *resampled)])
    bits, entropy = found[:, 1:], found[:, :1]
    drawn = slice(1 if resampled else 0, None)
    in_bits, as_shares = (
        resampled_estimates(rows[0], rows[drawn])
        for rows in (bits, bits / np.maximum(entropy, ROUNDING))
    )
    first = (bits > 0) & (bits >= bits.max(axis=1, keepdims=True) - ROUNDING)
    inspections = map(Inspection, names, in_bits, as_shares, first[drawn].mean(axis=0).tolist())
    return sorted(inspections, key=lambda one: -one.bits.value)


def _information(net: Network, target: str, known: Evidence, names: Sequence[str]) -> Floats:
    """H(target), then H(node) - H(node | target) for each node: one query for each target state."""

    def entropies(evidence: Evidence) -> Floats:
        beliefs = posterior(net, evidence, [target, *names])
        rows = (np.array([p for p in beliefs[name].values() if p]) for name in (target, *names))
        return np.array([-row @ np.log2(row) for row in rows])

    bits = entropies(known)
    for state, chance in posterior(net, known, target)[target].items():
        if chance:
            bits -= chance * entropies({**known, target: state})
    return np.where(bits > ROUNDING, bits, 0.0)
