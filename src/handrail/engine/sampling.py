"""Random cases from a network."""

from numbers import Integral

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.model.errors import HandrailError
from handrail.model.limits import MAX_REPORTS
from handrail.model.network import Network


def sample(net: Network, n: int, seed: int = 0) -> pd.DataFrame:
    """Draw `n` independent cases: a column of state names for each node."""
    if not isinstance(n, Integral) or not 0 <= n <= MAX_REPORTS:
        raise HandrailError(
            f"Cannot draw {n!r} cases.", f"Give a whole number from 0 to {MAX_REPORTS:,}."
        )
    if not isinstance(seed, Integral) or seed < 0:
        raise HandrailError(f"The seed is {seed!r}.", "Give a whole number, 0 or more.")
    rng = np.random.default_rng(seed)
    drawn: dict[str, NDArray[np.unsignedinteger]] = {}
    for name in net.dag.order:
        table = net.table(name)
        size = table.shape[-1]
        rows = np.zeros(n, dtype=np.intp)
        for parent, length in zip(net.parents(name), table.shape, strict=False):
            rows = rows * length + drawn[parent]
        limits = table.reshape(-1, size).cumsum(axis=1)
        limits /= limits[:, -1:]  # rounding must leave no room for a last state of probability 0
        chance = rng.random(n)
        drawn[name] = np.zeros(n, dtype=np.min_scalar_type(size))
        for limit in limits.T[:-1]:
            drawn[name] += chance >= limit[rows]
    columns = {
        name: pd.array(net.states(name), dtype="str").take(drawn[name].astype(np.intp))
        for name in net.nodes
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(n), copy=False)
