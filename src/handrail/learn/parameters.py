"""Probability tables from counts, with smoothing."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from handrail.learn.counting import Cases, encode
from handrail.model.errors import HandrailError, suggest
from handrail.model.graph import Dag
from handrail.model.network import Network, Node

Table = NDArray[np.float64]


def _smoothed_marginal(counts: Table) -> Table:
    totals: Table = counts.reshape(-1, counts.shape[-1]).sum(axis=0) + 1 / counts.shape[-1]
    return totals / float(totals.sum())


# The pseudo-counts that a prior of 1 adds to each row of a table of counts.
PSEUDO_COUNTS: dict[str, Callable[[Table], Table | float]] = {
    "marginal": _smoothed_marginal,
    "laplace": lambda counts: 1.0,
    "bdeu": lambda counts: 1 / counts.size,
}


def fit(
    dag_or_network: Dag | Network,
    frame: pd.DataFrame,
    prior: float = 1.0,
    *,
    smoothing: str = "marginal",
    weights: ArrayLike | None = None,
) -> Network:
    """Estimate every table as (count + a) / (row total + sum of a).

    For a node with r states and q rows, `smoothing` sets the pseudo-count a of state k:
    "marginal", prior * (n_k + 1/r) / (n + 1); "laplace", prior; "bdeu", prior / (q * r).
    With prior=0, a row without data is uniform. A Network keeps everything but its tables.
    """
    check_smoothing(prior, smoothing)
    return fit_cases(dag_or_network, encode(frame, dag_or_network, weights), prior, smoothing)


def family_counts(
    dag_or_network: Dag | Network, frame: pd.DataFrame, *, weights: ArrayLike | None = None
) -> dict[str, Table]:
    """The cases behind each entry of the tables of `fit`. A row that sums to 0 has no data."""
    return encode(frame, dag_or_network, weights).counts(_dag_of(dag_or_network))


def check_smoothing(prior: float, smoothing: str) -> None:
    if smoothing not in PSEUDO_COUNTS:
        raise HandrailError(
            f"There is no smoothing {smoothing!r}.", suggest(smoothing, PSEUDO_COUNTS)
        )
    if not (isinstance(prior, Real) and 0 <= prior < inf):
        raise HandrailError(f"The prior is {prior!r}.", "Give a number of 0 or more, such as 1.")


def fit_cases(model: Dag | Network, cases: Cases, prior: float, smoothing: str) -> Network:
    tables = {
        name: _normalised(counts + prior * PSEUDO_COUNTS[smoothing](counts))
        for name, counts in cases.counts(_dag_of(model)).items()
    }
    if isinstance(model, Network):
        return Network((replace(node, table=tables[node.name]) for node in model), model.name)
    return Network(
        Node(name, cases.states[name], table, model.parents(name)) for name, table in tables.items()
    )


def _normalised(counts: Table) -> Table:
    totals = counts.sum(axis=-1, keepdims=True)
    table = np.full(counts.shape, 1 / counts.shape[-1])
    np.divide(counts, totals, out=table, where=totals > 0)
    return table


def _dag_of(model: Dag | Network) -> Dag:
    return model.dag if isinstance(model, Network) else model
