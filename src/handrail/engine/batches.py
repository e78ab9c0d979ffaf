"""Exact answers for many rows at once, each with its own blanks."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.engine.budget import check_budget
from handrail.engine.evidence import impossible
from handrail.engine.kernel import Codes
from handrail.engine.passes import run_plan
from handrail.engine.planner import Planner, planner_for
from handrail.engine.pruning import NO_NODES, Nodes, Query
from handrail.engine.row_plans import ALL, MOST_NODES, ROW_COST, RowPlanner
from handrail.model.arrays import Floats
from handrail.model.cases import cell_labels
from handrail.model.errors import HandrailError, listed, located
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.model.names import squeezed
from handrail.model.network import Network

LANE_GAIN = 3  # rows side by side run about this much faster than one by one
LEAST_GAIN = 2e7  # rough nanoseconds; a shorter job is not worth loading the row planner


def predict(net: Network, frame: pd.DataFrame, target: str) -> pd.DataFrame:
    """Compute P(target | row) for each row of a table.

    Parameters
    ----------
    net
        The Bayesian network.
    frame
        A row for each case, and a column for each observed node. Blank cells are unobserved. Other
        columns are ignored, and so is the target's own.
    target
        The node to predict.

    Returns
    -------
    DataFrame
        The index of `frame`, and a column of probabilities for each state of the target.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> hr.predict(net, pd.DataFrame({"rain": ["yes", None]}), "slip").round(2)
        yes    no
    0  0.90  0.10
    1  0.42  0.58
    """
    states = net.states(target)
    planner = planner_for(net)
    codes = _codes(net, frame, skip=target)
    answers = _answers(net, frame, codes, NO_NODES, (planner.flat.index[target],))
    return pd.DataFrame(answers, index=frame.index, columns=list(states))


def marginals(net: Network, frame: pd.DataFrame) -> dict[str, Floats]:
    """Compute P(node | row) for every node and each row of a table.

    Parameters
    ----------
    net
        The Bayesian network.
    frame
        A row for each case, and a column for each observed node. Blank cells are unobserved. Other
        columns are ignored.

    Returns
    -------
    dict
        For each node, an array of shape (rows, states).

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> found = hr.marginals(net, pd.DataFrame({"slip": ["yes", "no"]}))
    >>> found["rain"].round(2).tolist()
    [[0.43, 0.57], [0.03, 0.97]]
    """
    planner = planner_for(net)
    answers = _answers(net, frame, _codes(net, frame), planner.everything, ())
    return {name: answers[:, planner.flat.places(at)] for at, name in enumerate(net.nodes)}


def _answers(
    net: Network, frame: pd.DataFrame, codes: Codes, wanted: Nodes, kept: tuple[int, ...]
) -> Floats:
    planner = planner_for(net)
    flat = planner.flat
    width = 1 + (flat.sizes[kept[0]] if kept else flat.first_state[-1])
    check_budget(8 * width * len(codes))
    distinct, kinds = _distinct_rows(codes)
    out = _run(planner, distinct, wanted, kept)[kinds] if len(codes) else np.empty((0, width))
    if (bad := np.flatnonzero(out[:, 0] == -np.inf)).size:
        row = int(bad[0])
        seen = {
            node.name: node.states[code]
            for node, code in zip(net, codes[row].tolist(), strict=False)
            if code >= 0
        }
        place = _row_name(frame, row)
        raise impossible(
            seen,
            place=msg("{place} (and {count:,} more)", place=place, count=bad.size - 1)
            if bad.size > 1
            else place,
        )
    return out[:, 1:]


def _distinct_rows(codes: Codes) -> tuple[Codes, NDArray[np.intp]]:
    """The different rows, and which of them each row is."""
    if not codes.size:
        return codes, np.arange(len(codes))
    kinds, found = pd.factorize(codes.view(f"V{codes[0].nbytes}").ravel().astype(object))
    example = np.empty(len(found), dtype=np.intp)
    example[kinds] = np.arange(len(codes))
    return codes[example], kinds


def _run(planner: Planner, codes: Codes, wanted: Nodes, kept: tuple[int, ...]) -> Floats:
    """One plan for all rows side by side or, if that is cheaper, a plan for each row.

    States that are certain are written into `codes`.
    """
    flat = planner.flat
    for node, state in planner.certain.items():
        if node not in kept:
            codes[codes[:, node] < 0, node] = state
    seen = codes >= 0
    always = seen.all(axis=0)
    sliced, weighted = np.flatnonzero(always), np.flatnonzero(seen.any(axis=0) & ~always)
    query = Query(wanted, kept, frozenset(sliced.tolist()), frozenset(weighted.tolist()))
    if query.weighted and len(flat.sizes) <= MOST_NODES:
        together = planner.cost(query) / LANE_GAIN
        if together > ROW_COST * len(flat.sizes) and together * len(codes) > LEAST_GAIN:
            rows = RowPlanner(flat, kept[0] if kept else ALL)
            if (alone := rows.cost(codes)) < together:
                return rows.run(codes, alone)
    return run_plan(flat, planner.plan(query, len(codes)), codes)


def _codes(net: Network, frame: pd.DataFrame, skip: str | None = None) -> Codes:
    """The state of each node in each row, -1 where it is unobserved."""
    flat = planner_for(net).flat
    _check_columns(net, frame)
    codes = np.full((len(flat.sizes), len(frame)), -1, dtype=np.int32)
    for column, cells in frame.items():
        name = str(column)
        if name == skip or (node := flat.index.get(name)) is None:
            continue
        found, labels = cell_labels(cells)
        states = [flat.states[node].get(label, -2) for label in labels]
        codes[node] = np.array([*states, -1], dtype=np.int32).take(found)
        if -2 in states and (unknown := np.flatnonzero(codes[node] == -2)).size:
            with located(place=_row_name(frame, int(unknown[0]))):
                net.node(name).state_index(labels[found[unknown[0]]])
    return np.ascontiguousarray(codes.T)


def _check_columns(net: Network, frame: pd.DataFrame) -> None:
    if not isinstance(frame, pd.DataFrame):
        raise HandrailError(
            msg("The rows are a {kind}, not a table.", kind=type(frame).__name__),
            "Give a pandas DataFrame with a column for each observed node.",
        )
    columns, nodes = [str(column) for column in frame.columns], set(net.nodes)
    if others := [column for column in columns if column not in nodes]:
        near = {squeezed(name): name for name in net.nodes}
        for column in others:
            if squeezed(column) in near:
                raise HandrailError(
                    msg(
                        "The column {column!r} differs from the node {near!r} only by letter "
                        "case or spaces.",
                        column=column,
                        near=near[squeezed(column)],
                    ),
                    "Give it the node's exact name, or another name if it is not that node.",
                )
        if len(others) == len(columns):
            raise HandrailError(
                msg(
                    "None of the columns {columns} is a node of the network.",
                    columns=listed(columns),
                ),
                msg("Name the columns after the nodes: {nodes}.", nodes=listed(net.nodes)),
            )
    if twice := repeated(column for column in columns if column in nodes):
        raise HandrailError(
            msg("Two columns are named {twice}.", twice=listed(twice)), "Keep one of them."
        )


def _row_name(frame: pd.DataFrame, row: int) -> str:
    return msg("row {row} (index {index})", row=row + 1, index=frame.index[row])
