"""A checked table of cases, as integer codes with weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from handrail.model.cases import BLANK, cell_labels
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.graph import Dag, repeated
from handrail.model.network import Network

MAX_STATES = 1_000
MAX_TABLE_ENTRIES = 20_000_000
MAX_TOTAL_WEIGHT = 1e12


@dataclass(frozen=True)
class Cases:
    """`codes[i, row]` is the position of the row's state in the i-th entry of `states`."""

    states: Mapping[str, tuple[str, ...]]
    codes: NDArray[np.int16]
    weights: NDArray[np.float64]

    def merged(self) -> "Cases":
        """Identical rows as one with their summed weight, in an order set by their content."""
        sizes = [len(states) for states in self.states.values()]
        keys, span = np.zeros(len(self.weights), dtype=np.int64), 1
        # Sorting on many-state columns first leaves most words of their bitsets empty.
        for column in sorted(range(len(sizes)), key=lambda column: -sizes[column]):
            if span * sizes[column] >= 2**63:
                distinct, keys = np.unique(keys, return_inverse=True)
                span = len(distinct)
            keys *= sizes[column]
            keys += self.codes[column]
            span *= sizes[column]
        distinct, rank = np.unique(keys, return_inverse=True)
        example = np.empty(len(distinct), dtype=np.intp)
        example[rank] = np.arange(len(rank))
        weights = np.bincount(rank, self.weights).astype(np.float64)
        return replace(self, codes=self.codes.take(example, axis=1), weights=weights)

    def counts(self, dag: Dag) -> dict[str, NDArray[np.float64]]:
        """The weight of cases in each cell of each node's table: parents' axes, then its own."""
        self.check_table_sizes(dag)
        columns = dict(zip(self.states, self.codes, strict=True))
        counts = {}
        for node in dag.nodes:
            family = (*dag.parents(node), node)
            shape = [len(self.states[name]) for name in family]
            cells = np.zeros(len(self.weights), dtype=np.intp)
            for name, size in zip(family, shape, strict=True):
                cells *= size
                cells += columns[name]
            flat = np.bincount(cells, self.weights, minlength=prod(shape))
            counts[node] = flat.astype(np.float64, copy=False).reshape(shape)
        return counts

    def check_table_sizes(self, dag: Dag) -> None:
        entries = {
            node: prod(len(self.states[name]) for name in (*dag.parents(node), node))
            for node in dag.nodes
        }
        if sum(entries.values()) > MAX_TABLE_ENTRIES:
            node = max(entries, key=entries.__getitem__)
            raise HandrailError(
                f"The tables would hold more than the limit of {MAX_TABLE_ENTRIES:,} numbers. "
                f"The largest is that of {node!r}, with {len(dag.parents(node))} parents.",
                "Give it fewer parents, or merge some of their states.",
            )


def column_names(frame: pd.DataFrame) -> list[str]:
    names = [str(name) for name in frame.columns.tolist()]
    if twice := repeated(names):
        raise HandrailError(f"Two columns are named {listed(twice)}.", "Rename one of them.")
    return names


def encode(
    frame: pd.DataFrame, model: Dag | Network | None = None, weights: ArrayLike | None = None
) -> Cases:
    """The columns for a model's nodes, or all columns, sorted by name. A Network sets states."""
    columns = dict(zip(column_names(frame), (column for _, column in frame.items()), strict=True))
    if frame.empty:
        raise HandrailError("The table holds no cases.", "Give a row for each case to learn from.")
    names = sorted(columns if model is None else model.nodes)
    codes = np.empty((len(names), len(frame)), dtype=np.int16)
    states = {}
    for index, name in enumerate(names):
        if name not in columns:
            raise HandrailError(f"There is no column for node {name!r}.", suggest(name, columns))
        found, labels = cell_labels(columns[name])
        if isinstance(model, Network):
            found, labels = _recoded(found, labels, model, name), model.states(name)
        if len(labels) > MAX_STATES:
            raise HandrailError(
                f"Column {name!r} has {len(labels):,} different values, and the limit is "
                f"{MAX_STATES:,}.",
                "Leave out identifiers and free text, and group numbers into ranges.",
            )
        codes[index], states[name] = found, labels
    _refuse_blanks(codes, names)
    return Cases(states, codes, _checked_weights(weights, frame))


def _recoded(
    codes: NDArray[np.int32], labels: Sequence[str], network: Network, name: str
) -> NDArray[np.int32]:
    positions = np.full(len(labels) + 1, BLANK, dtype=np.int32)
    for code in np.flatnonzero(np.bincount(codes + 1)[1:]).tolist():
        positions[code] = network.node(name).state_index(labels[code])
    return positions[codes]


def _refuse_blanks(codes: NDArray[np.int16], names: Sequence[str]) -> None:
    if codes.min(initial=0) == BLANK:
        blank = codes == BLANK
        columns = np.flatnonzero(blank.any(axis=1)).tolist()
        raise HandrailError(
            f"There are blank cells in {listed(names[column] for column in columns)}, "
            f"{blank.sum():,} in all; the first is in case {blank.any(axis=0).argmax() + 1:,}.",
            "Learning needs complete cases. Fill the cells, or give them a state such as "
            "'unknown'.",
        )


def _checked_weights(weights: ArrayLike | None, frame: pd.DataFrame) -> NDArray[np.float64]:
    if weights is None:
        return np.ones(len(frame))
    error = HandrailError(
        "The weights do not fit the table.",
        f"Give a number of 0 or more for each of its {len(frame):,} rows, in their order, with a "
        f"sum above 0 and at most {MAX_TOTAL_WEIGHT:,.0f}.",
    )
    if isinstance(weights, pd.Series) and not weights.index.equals(frame.index):
        raise error
    try:
        numbers = np.asarray(weights, dtype=np.float64)
    except (TypeError, ValueError):
        raise error from None
    if numbers.shape != (len(frame),) or not (
        numbers.min() >= 0 and 0 < numbers.sum() <= MAX_TOTAL_WEIGHT
    ):
        raise error
    return numbers
