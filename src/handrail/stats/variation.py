"""Diagnosis given that a top node fails: ratios of variation, and the cause chain."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from handrail.engine.queries import posterior
from handrail.model.arrays import Floats
from handrail.model.network import Network
from handrail.stats.ranking import TOP, top_chances
from handrail.stats.shares import Estimate, resampled_estimates


@dataclass(frozen=True)
class Variation:
    node: str
    prior: float
    """The probability of the good state, as is `posterior`."""
    posterior: float
    rov: Estimate
    """The ratio of variation of the good state: (prior - posterior) / prior."""
    failure_ratio: Estimate
    """On the failed state: (posterior - prior) / prior."""
    top_three: float | None
    """The share of resamples that put its RoV among the factors' three highest."""


@dataclass(frozen=True)
class FailureDiagnosis:
    top: str
    variations: tuple[Variation, ...]
    """Highest RoV first."""
    chain: tuple[str, ...]
    """From its first cause to the top node."""
    chain_support: tuple[float, ...]
    """For each link, the share of resamples in which it leads back from the same effect."""


def ratios_of_variation(prior: ArrayLike, after: ArrayLike) -> tuple[Floats, Floats]:
    """The good state's relative fall and the bad state's relative rise, from P(good state)."""
    before = np.asarray(prior, dtype=np.float64)
    # Rounded, so that an independent node shows a change of exactly 0.
    fall = np.round(before - np.asarray(after), 12)
    return fall / np.maximum(before, 1e-12), fall / np.maximum(1 - before, 1e-12)


def diagnose_failure(
    network: Network,
    top: str,
    resampled: Sequence[Network],
    unsettled: Set[str] = frozenset(),
    upper: Set[str] = frozenset(),
) -> FailureDiagnosis:
    """How each node changes given that the top node fails, and the likeliest chain of causes.

    The ratio of variation is RoV = (prior - posterior) / prior, where both are the probability that
    a node is not in its bad state. Only nodes that declare a `bad_state` are covered. The chain
    walks back from the top, each time to the parent that has most probably failed.

    Parameters
    ----------
    network
        A static network.
    top
        The node that is taken to be in its `bad_state`, which it must declare.
    resampled
        The same network fitted to bootstrap resamples, at least one. They give the intervals
        and the support for the chain.
    unsettled
        Nodes whose probabilities the data cannot identify. If a parent is among them, the
        chain takes the parent whose probability of failure rises most instead.
    upper
        Nodes that are not factors, such as the groups of a hierarchy. They are left out of
        the ranking behind `top_three`.

    Returns
    -------
    FailureDiagnosis
        `variations` has each node's `prior`, `posterior` and `rov`, highest RoV first.
        `chain` runs from the first cause to the top, and `chain_support` has for each link
        the share of resamples that choose the same cause for that effect.

    Examples
    --------
    >>> import handrail as hr
    >>> states, table = ["yes", "no"], [[0.3, 0.7], [0.05, 0.95]]
    >>> net = hr.Network([
    ...     hr.Node("unguarded", states, [0.2, 0.8], bad_state="yes"),
    ...     hr.Node("fall", states, table, ["unguarded"], bad_state="yes"),
    ... ])
    >>> found = hr.diagnose_failure(net, "fall", resampled=[net])
    >>> found.chain, round(found.variations[0].rov.value, 3)
    (('unguarded', 'fall'), 0.5)
    """
    names = [node.name for node in network if node.bad_state is not None and node.name != top]
    networks, place = [network, *resampled], {name: at for at, name in enumerate(names)}
    good = np.array([_good_state_chances(net, top, names) for net in networks])
    ratios = ratios_of_variation(good[:, 0], good[:, 1])
    rov, rise = (resampled_estimates(ratio[0], ratio[1:]) for ratio in ratios)
    factors = [at for at, name in enumerate(names) if name not in upper]
    chances = dict(zip(factors, top_chances(ratios[0][1:, factors]), strict=True))
    steady = [chances.get(at) if len(factors) > TOP else None for at in range(len(names))]
    rows = map(Variation, names, good[0, 0].tolist(), good[0, 1].tolist(), rov, rise, steady)

    def likeliest_cause(number: int, effect: str) -> str | None:
        parents = sorted(name for name in networks[number].parents(effect) if name in place)
        before, after = good[number]
        by_rise = not unsettled.isdisjoint(parents)
        holds = {name: after[place[name]] - by_rise * before[place[name]] for name in parents}
        return min(parents, key=holds.__getitem__, default=None)

    chain = [top]
    while cause := likeliest_cause(0, chain[0]):
        chain.insert(0, cause)
    support = (
        float(np.mean([likeliest_cause(at, effect) == cause for at in range(1, len(networks))]))
        for cause, effect in pairwise(chain)
    )
    ranked = sorted(rows, key=lambda row: -row.rov.value)
    return FailureDiagnosis(top, tuple(ranked), tuple(chain), tuple(support))


def _good_state_chances(network: Network, top: str, names: Sequence[str]) -> list[list[float]]:
    """P(not in the bad state), before and after the top node is known to have failed."""
    bad = {node.name: str(node.bad_state) for node in network}
    return [
        [1 - beliefs[name][bad[name]] for name in names]
        for beliefs in (posterior(network), posterior(network, {top: bad[top]}))
    ]
