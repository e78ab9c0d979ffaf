"""Forward reasoning: given some factors, how likely is what comes after them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from handrail.engine.queries import posterior
from handrail.model.network import Network
from handrail.stats.shares import Estimate, resampled_estimates


@dataclass(frozen=True)
class Consequence:
    node: str
    state: str
    before: Estimate
    after: Estimate


@dataclass(frozen=True)
class Forward:
    given: Mapping[str, str]
    consequences: tuple[Consequence, ...]


def reason_forward(
    given: Mapping[str, str],
    targets: Sequence[tuple[str, str]],
    network: Network,
    resampled: Sequence[Network],
    among: Mapping[str, str],
) -> Forward:
    """P(target | among) and P(target | among, given). `given` is evidence, no intervention."""

    def estimates(evidence: Mapping[str, str]) -> list[Estimate]:
        beliefs = (posterior(net, evidence) for net in (network, *resampled))
        shares = np.array([[belief[node][state] for node, state in targets] for belief in beliefs])
        return resampled_estimates(shares[0], shares[1:])

    rows = zip(targets, estimates(among), estimates({**among, **given}), strict=True)
    return Forward(dict(given), tuple(Consequence(*target, *pair) for target, *pair in rows))
