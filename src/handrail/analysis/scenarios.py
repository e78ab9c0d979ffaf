"""Scenarios: which of a few chosen factors come together in one accident."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product

import numpy as np
import pandas as pd

from handrail.analysis.counts import cross_table
from handrail.analysis.severity import OutcomeLink, outcome_links
from handrail.analysis.shares import Interval, Share, resampled_intervals, share_of
from handrail.engine.queries import joint
from handrail.model.network import Network

MAX_SCENARIO_FACTORS = 12
INDEX_ALPHA = 3.6


@dataclass(frozen=True, kw_only=True)
class Scenario(Share):
    """The accidents that have exactly `factors`, of the factors chosen."""

    factors: tuple[str, ...]
    model_share: float
    """The network's share of accidents with this scenario."""
    model_interval: Interval
    lift: float | None
    """The counted share over the share expected if the factors were independent."""
    outcome: OutcomeLink | None


def scenario_table(
    cases: pd.DataFrame,
    factors: Sequence[str],
    network: Network,
    resampled: Sequence[Network],
    outcome: str | None = None,
    adjust_for: Sequence[str] = (),
) -> list[Scenario]:
    """Every combination of two-state factors, each found in its first state.

    The combination with no factor is left out: it says how silent the reports are, and is no
    scenario. The order is by number of accidents with the outcome, if there is one, then by number
    of accidents. It is never by how often the outcome follows, since survivors tell more.
    """
    counts = cross_table(cases, factors)
    total = int(counts.sum())
    cube = counts.reshape([2] * len(factors)) / max(total, 1)
    margins = [np.moveaxis(cube, axis, 0).reshape(2, -1).sum(axis=1) for axis in range(cube.ndim)]
    independent = reduce(np.multiply.outer, margins).ravel()
    model = joint(network, factors).ravel()
    intervals = resampled_intervals(np.stack([joint(net, factors).ravel() for net in resampled]))
    links = outcome_links(cases, factors, outcome, adjust_for) if outcome else None
    scenarios = [
        Scenario(
            **vars(share_of(counts[row], total)),
            factors=tuple(name for name, has in zip(factors, found, strict=True) if has),
            model_share=float(model[row]),
            model_interval=intervals[row],
            lift=float(counts[row] / total / independent[row]) if independent[row] else None,
            outcome=links[row] if links else None,
        )
        for row, found in enumerate(product([True, False], repeat=len(factors)))
        if any(found)
    ]
    return sorted(
        scenarios,
        key=lambda one: (
            -one.outcome.share_of_outcomes.count if one.outcome else 0,
            -one.count,
            -one.model_share,
        ),
    )
