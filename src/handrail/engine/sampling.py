"""Random cases from a network."""

import numpy as np
import pandas as pd

from handrail.engine.evidence import Evidence, encode
from handrail.engine.planner import planner_for
from handrail.engine.simulation import check_count, forward_sample, generator, sampling_steps
from handrail.model.language import msg
from handrail.model.limits import MAX_REPORTS
from handrail.model.network import Network


def sample(net: Network, n: int, seed: int = 0, do: Evidence | None = None) -> pd.DataFrame:
    """Draw independent cases from a network, by forward sampling.

    Parameters
    ----------
    net
        The Bayesian network.
    n
        How many cases to draw.
    seed
        The seed of the random numbers. The same seed gives the same result.
    do
        The states that are set by intervention, as {node: state}. The arcs into these nodes are
        cut.

    Returns
    -------
    DataFrame
        A row for each case and a column for each node, which holds the names of states.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> cases = hr.sample(net, 10_000, do={"rain": "yes"})
    >>> round(float((cases["slip"] == "yes").mean()), 1)
    0.9
    """
    check_count(n, msg("cases"), 0, MAX_REPORTS)
    flat = planner_for(net).flat
    steps = sampling_steps(flat, encode(net, flat, None, do), flat.index.values())
    drawn, _ = forward_sample(flat, steps, n, generator(seed))
    columns = {
        name: pd.array(net.states(name), dtype="str").take(drawn[node].astype(np.intp))
        for name, node in flat.index.items()
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(n), copy=False)
