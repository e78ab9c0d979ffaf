"""Exact answers for many rows at once, each with its own blanks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.engine.budget import check_budget
from handrail.engine.kernel import Floats
from handrail.engine.passes import run_plan
from handrail.engine.planner import PLANNING_COST, Planner, planner_for
from handrail.engine.pruning import NO_NODES, Nodes, Query, unbarren
from handrail.engine.queries import impossible
from handrail.model.cases import cell_labels
from handrail.model.errors import HandrailError, listed, located
from handrail.model.graph import repeated
from handrail.model.network import Network

Codes = NDArray[np.int32]


def predict(net: Network, frame: pd.DataFrame, target: str) -> pd.DataFrame:
    """P(target | row) for each row: a column per state. The target's own column is not used."""
    states = net.states(target)
    planner = planner_for(net)
    codes = _codes(net, frame, skip=target)
    answers = _answers(net, frame, codes, NO_NODES, (planner.packed.index[target],))
    return pd.DataFrame(answers, index=frame.index, columns=list(states))


def marginals(net: Network, frame: pd.DataFrame) -> dict[str, Floats]:
    """P(node | row) for every node, as arrays of (rows, states)."""
    planner = planner_for(net)
    answers = _answers(net, frame, _codes(net, frame), planner.everything, ())
    first = planner.packed.first_state
    return {name: answers[:, first[at] : first[at + 1]] for at, name in enumerate(net.nodes)}


def _answers(
    net: Network, frame: pd.DataFrame, codes: Codes, wanted: Nodes, kept: tuple[int, ...]
) -> Floats:
    planner = planner_for(net)
    packed = planner.packed
    width = 1 + (packed.sizes[kept[0]] if kept else packed.first_state[-1])
    check_budget(8 * width * len(codes))
    distinct, kinds = _distinct_rows(codes)
    out = np.empty((len(distinct), width))
    for rows, query in _groups(planner, distinct, wanted, kept):
        some = distinct[rows]
        out[rows] = run_plan(packed, planner.plan(query, len(some)), some)
    out = out[kinds]
    if (bad := np.flatnonzero(out[:, 0] == -np.inf)).size:
        row = int(bad[0])
        seen = {
            node.name: node.states[code]
            for node, code in zip(net, codes[row].tolist(), strict=True)
            if code >= 0
        }
        more = f" (and {bad.size - 1:,} more)" if bad.size > 1 else ""
        raise impossible(seen, place=_row_name(frame, row) + more)
    return out[:, 1:]


def _distinct_rows(codes: Codes) -> tuple[Codes, NDArray[np.intp]]:
    """The different rows, and which of them each row is."""
    if not codes.size:
        return codes, np.arange(len(codes))
    kinds, found = pd.factorize(codes.view(f"V{codes[0].nbytes}").ravel().astype(object))
    example = np.empty(len(found), dtype=np.intp)
    example[kinds] = np.arange(len(codes))
    return codes[example], kinds


def _groups(
    planner: Planner, codes: Codes, wanted: Nodes, kept: tuple[int, ...]
) -> Iterator[tuple[slice | list[int], Query]]:
    """One query for all rows or, if planning so many is cheaper, one per pattern of blanks."""

    def query_for(seen: NDArray[np.bool_]) -> Query:
        always = seen.all(axis=0)
        sliced, weighted = np.flatnonzero(always), np.flatnonzero(seen.any(axis=0) & ~always)
        return Query(wanted, kept, frozenset(sliced.tolist()), frozenset(weighted.tolist()))

    if not len(codes):
        return
    seen = codes >= 0
    shared = query_for(seen)
    cost = planner.cost(shared, len(codes))
    planning = PLANNING_COST * len(unbarren(planner.packed, shared))
    if shared.weighted and cost > 8 * planning:
        patterns: dict[bytes, list[int]] = {}
        for row, pattern in enumerate(np.packbits(seen, axis=1)):
            patterns.setdefault(pattern.tobytes(), []).append(row)
        if cost > 2 * planning * len(patterns):
            yield from ((rows, query_for(seen[rows[:1]])) for rows in patterns.values())
            return
    yield slice(None), shared


def _codes(net: Network, frame: pd.DataFrame, skip: str | None = None) -> Codes:
    """The state of each node in each row, -1 where it is unobserved."""
    packed = planner_for(net).packed
    _check_columns(net, frame)
    codes = np.full((len(net.nodes), len(frame)), -1, dtype=np.int32)
    for column, cells in frame.items():
        name = str(column)
        if name == skip or (node := packed.index.get(name)) is None:
            continue
        found, labels = cell_labels(cells)
        states = [packed.states[node].get(label, -2) for label in labels]
        codes[node] = np.array([*states, -1], dtype=np.int32)[found]
        if -2 in states and (unknown := np.flatnonzero(codes[node] == -2)).size:
            with located(place=_row_name(frame, int(unknown[0]))):
                net.node(name).state_index(labels[found[unknown[0]]])
    return np.ascontiguousarray(codes.T)


def _check_columns(net: Network, frame: pd.DataFrame) -> None:
    def plain(name: str) -> str:
        return "".join(name.split()).casefold()

    if not isinstance(frame, pd.DataFrame):
        raise HandrailError(
            f"The rows are a {type(frame).__name__}, not a table.",
            "Give a pandas DataFrame with a column for each observed node.",
        )
    columns, nodes = [str(column) for column in frame.columns], set(net.nodes)
    if others := [column for column in columns if column not in nodes]:
        near = {plain(name): name for name in net.nodes}
        for column in others:
            if plain(column) in near:
                raise HandrailError(
                    f"The column {column!r} differs from the node {near[plain(column)]!r} only "
                    "by letter case or spaces.",
                    "Give it the node's exact name, or another name if it is not that node.",
                )
        if len(others) == len(columns):
            raise HandrailError(
                f"None of the columns {listed(columns)} is a node of the network.",
                f"Name the columns after the nodes: {listed(net.nodes)}.",
            )
    if twice := repeated(column for column in columns if column in nodes):
        raise HandrailError(f"Two columns are named {listed(twice)}.", "Keep one of them.")


def _row_name(frame: pd.DataFrame, row: int) -> str:
    return f"row {row + 1} (index {frame.index[row]})"
