"""Random cases from a network."""

import numpy as np
import pandas as pd

from handrail.engine.evidence import Evidence, encode
from handrail.engine.planner import planner_for
from handrail.engine.simulation import check_count, forward_sample, generator, sampling_steps
from handrail.model.limits import MAX_REPORTS
from handrail.model.network import Network


def sample(net: Network, n: int, seed: int = 0, do: Evidence | None = None) -> pd.DataFrame:
    """Draw `n` independent cases, with the states in `do` set: a column for each node."""
    check_count(n, "cases", 0, MAX_REPORTS)
    flat = planner_for(net).flat
    steps = sampling_steps(flat, encode(net, flat, None, do), flat.index.values())
    drawn, _ = forward_sample(flat, steps, n, generator(seed))
    columns = {
        name: pd.array(net.states(name), dtype="str").take(drawn[node].astype(np.intp))
        for name, node in flat.index.items()
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(n), copy=False)
