"""Training data: a checked table of cases, as integer codes with weights."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from handrail.model.arrays import Flags, Floats
from handrail.model.cases import BLANK, cell_labels
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.graph import Dag, repeated
from handrail.model.language import msg
from handrail.model.names import squeezed
from handrail.model.network import Network, Node

MAX_STATES = 1_000
MAX_TABLE_ENTRIES = 20_000_000
MAX_TOTAL_WEIGHT = 1e12


@dataclass(frozen=True)
class TrainingData:
    """`codes[i, row]` is the position of the row's state in the i-th entry of `states`.

    A blank cell has the code BLANK.
    """

    states: Mapping[str, tuple[str, ...]]
    codes: NDArray[np.int16]
    weights: Floats

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.states)}

    @cached_property
    def incomplete(self) -> frozenset[str]:
        """The columns with a blank cell."""
        lowest = self.codes.min(axis=1, initial=0).tolist()
        return frozenset(name for name, at in self.index.items() if lowest[at] == BLANK)

    def columns(self, names: Sequence[str]) -> "TrainingData":
        codes = self.codes[[self.index[name] for name in names]]
        return TrainingData({name: self.states[name] for name in names}, codes, self.weights)

    def rows(self, chosen: Flags) -> "TrainingData":
        return TrainingData(self.states, self.codes.compress(chosen, axis=1), self.weights[chosen])

    def merged(self) -> "TrainingData":
        """Identical rows as one with their summed weight, in an order set by their content."""
        example, rank = self.distinct()
        weights = np.bincount(rank, self.weights).astype(np.float64)
        return replace(self, codes=self.codes.take(example, axis=1), weights=weights)

    def distinct(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The position of one example of each distinct row, and which of them each row equals."""
        sizes = [len(states) + (name in self.incomplete) for name, states in self.states.items()]
        keys, span = np.zeros(len(self.weights), dtype=np.int64), 1
        # Sorting on many-state columns first leaves most words of their bitsets empty.
        for column in sorted(range(len(sizes)), key=lambda column: -sizes[column]):
            if span * sizes[column] >= 2**62:
                distinct, keys = np.unique(keys, return_inverse=True)
                span = len(distinct)
            keys *= sizes[column]
            keys += self.codes[column]
            span *= sizes[column]
        distinct, rank = np.unique(keys, return_inverse=True)
        example = np.empty(len(distinct), dtype=np.intp)
        example[rank] = np.arange(len(rank))
        return example, rank

    def counts(self, dag: Dag) -> dict[str, Floats]:
        """The `tally` of each node's family: parents' axes, then its own."""
        self.check_table_sizes(dag)
        return {node: self.tally((*dag.parents(node), node)) for node in dag.nodes}

    def tally(self, names: Sequence[str]) -> Floats:
        """The weight of cases in each combination of states, of those with none of these blank."""
        shape = [len(self.states[name]) for name in names]
        cells, weights = np.zeros(len(self.weights), dtype=np.intp), self.weights
        for name, size in zip(names, shape, strict=True):
            column = self.codes[self.index[name]]
            if name in self.incomplete:
                weights, column = weights * (column != BLANK), np.maximum(column, 0)
            cells *= size
            cells += column
        flat = np.bincount(cells, weights, minlength=prod(shape))
        return flat.astype(np.float64, copy=False).reshape(shape)

    def check_table_sizes(self, dag: Dag, skipped: Container[str] = ()) -> None:
        entries = {
            node: prod(len(self.states[name]) for name in (*dag.parents(node), node))
            for node in dag.nodes
            if node not in skipped
        }
        if sum(entries.values()) > MAX_TABLE_ENTRIES:
            node = max(entries, key=entries.__getitem__)
            raise HandrailError(
                msg(
                    "The tables would hold more than the limit of {max_table_entries:,} "
                    "numbers. The largest is that of {node!r}, with {count} parents.",
                    max_table_entries=MAX_TABLE_ENTRIES,
                    node=node,
                    count=len(dag.parents(node)),
                ),
                "Give it fewer parents, or merge some of their states.",
            )


def column_names(frame: pd.DataFrame) -> list[str]:
    names = [str(name) for name in frame.columns.tolist()]
    if twice := repeated(names):
        raise HandrailError(
            msg("Two columns are named {twice}.", twice=listed(twice)), "Rename one of them."
        )
    return names


def encode(
    frame: pd.DataFrame,
    model: Dag | Network | None = None,
    weights: ArrayLike | None = None,
    known: Mapping[str, Sequence[str]] | None = None,
    hidden: Collection[str] = (),
) -> TrainingData:
    """The columns for a model's nodes, or all columns, sorted by name.

    A Network sets the states, and so does `known`. The nodes of a Network and the `hidden` ones
    need no column, and are then blank throughout.
    """
    columns = dict(zip(column_names(frame), (column for _, column in frame.items()), strict=True))
    if frame.empty:
        raise HandrailError("The table holds no cases.", "Give a row for each case to learn from.")
    names = sorted(columns if model is None else model.nodes)
    known = known or {}
    if isinstance(model, Network):
        known, hidden = {node.name: node.states for node in model}, model.nodes
    _check_columns(names, columns, hidden)
    codes = np.empty((len(names), len(frame)), dtype=np.int16)
    states = {}
    for index, name in enumerate(names):
        found, labels = np.full(1, BLANK, dtype=np.int32), tuple(known.get(name, ()))
        if name in columns:
            found, labels = cell_labels(columns[name])
        if name in known:
            found, labels = _recoded(found, labels, name, known[name]), tuple(known[name])
        if not labels:
            raise HandrailError(
                msg("Column {name!r} is blank throughout.", name=name), "Leave it out."
            )
        if len(labels) > MAX_STATES:
            raise HandrailError(
                msg(
                    "Column {name!r} has {count:,} different values, and the limit is "
                    "{max_states:,}.",
                    name=name,
                    count=len(labels),
                    max_states=MAX_STATES,
                ),
                "Leave out identifiers and free text, and group numbers into ranges.",
            )
        codes[index], states[name] = found, labels
    if codes.max(initial=BLANK) == BLANK:
        raise HandrailError("Every cell is blank.", "Give some cases to learn from.")
    return TrainingData(states, codes, _checked_weights(weights, frame))


def _check_columns(nodes: Sequence[str], columns: Collection[str], hidden: Collection[str]) -> None:
    """A node without a column must be hidden, and not a column's name in other case or spacing."""
    absent = [name for name in nodes if name not in columns]
    spare = {squeezed(name) for name in set(columns).difference(nodes)}
    for name in absent:
        slip = squeezed(name) in spare
        if name not in hidden or slip or len(absent) == len(nodes):
            raise HandrailError(
                msg("There is no column for node {name!r}.", name=name), suggest(name, columns)
            )


def _recoded(
    codes: NDArray[np.int32], labels: Sequence[str], name: str, states: Sequence[str]
) -> NDArray[np.int32]:
    if tuple(labels) == tuple(states):
        return codes
    positions = {state: position for position, state in enumerate(states)}
    for code, label in enumerate(labels):
        if label not in positions and (codes == code).any():
            Node(name, states, ()).state_index(label)  # raises the error for an unknown state
    recode = [*(positions.get(label, BLANK) for label in labels), BLANK]
    return np.array(recode, dtype=np.int32).take(codes)


def _checked_weights(weights: ArrayLike | None, frame: pd.DataFrame) -> Floats:
    if weights is None:
        return np.ones(len(frame))
    error = HandrailError(
        "The weights do not fit the table.",
        msg(
            "Give a number of 0 or more for each of its {count:,} rows, in their order, with a "
            "sum above 0 and at most {max_total_weight:,.0f}.",
            count=len(frame),
            max_total_weight=MAX_TOTAL_WEIGHT,
        ),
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
