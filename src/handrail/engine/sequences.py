"""Many sequences of one dynamic network at once, for learning and testing on panels."""

from collections.abc import Mapping
from math import inf

import numpy as np
from numpy.typing import ArrayLike

from handrail.engine.flat_network import FlatNetwork
from handrail.engine.kernel import Codes
from handrail.engine.passes import lanes_for
from handrail.engine.slices import SlicePlan, SliceVariables, first_and_later, within_budget
from handrail.model.arrays import Floats, Ints
from handrail.model.dynamic import DynamicNetwork, checked_slices
from handrail.model.errors import HandrailError
from handrail.model.language import msg

Tables = Mapping[str, ArrayLike]
Counts = dict[str, Floats]


class Sequences:
    """Rows of consecutive slices, planned once and run with any tables of the same shapes.

    `codes` is (rows, nodes in the network's order), -1 for blank. `starts` has the first row of
    each sequence, ascending from 0. Gates and noisy nodes count as full tables.

    In the methods, `first` replaces tables of slice 0 and `later` those of the other slices. A
    node with no transition and no entry in `later` has its table of slice 0 throughout. One
    object serves one thread at a time.
    """

    def __init__(self, dynamic: DynamicNetwork, codes: ArrayLike, starts: ArrayLike) -> None:
        codes, starts = np.asarray(codes, dtype=np.int32), np.asarray(starts, dtype=np.int64)
        self._dynamic = dynamic
        self._variables = variables = SliceVariables(dynamic, FlatNetwork(dynamic.first.expanded()))
        count = len(dynamic.nodes)
        lengths = np.diff(starts, append=len(codes))
        if not (len(starts) and starts[0] == 0 and lengths.min() > 0 and codes.shape[1] == count):
            raise HandrailError(
                "The rows do not form sequences.",
                "Give a column for each node, and first rows that ascend from 0.",
            )
        if (codes >= variables.sizes[:count]).any():
            raise HandrailError("A code is beyond its node's states.", "Number the states from 0.")
        checked_slices(lengths.max())

        # Longest sequences first and slice by slice, so that the lanes of a block are neighbours.
        alive = len(starts) - np.cumsum(np.bincount(lengths))[:-1]
        offsets = np.cumsum(alive) - alive
        times = np.repeat(np.arange(len(alive)), alive)
        ranks = np.arange(len(codes)) - offsets[times]
        self._rows = starts[np.argsort(-lengths, kind="stable")][ranks] + times
        self._codes = np.full((len(codes), len(variables.sizes)), -1, dtype=np.int32)
        self._codes[:, :count] = codes[self._rows]
        self._begun = begun = len(starts)
        for node, copy in variables.copies.items():
            self._codes[begun:, copy] = codes[self._rows[begun:] - 1, node]

        # A column without blanks is sliced out of the tables, and needs no place in messages.
        full = set(np.flatnonzero(codes.min(axis=0) >= 0).tolist())
        for node in variables.static & full:
            if (codes[:, node] != np.repeat(codes[starts, node], lengths)).any():
                raise HandrailError(
                    msg(
                        "The static node {node!r} changes within a sequence.",
                        node=dynamic.nodes[node],
                    ),
                    "Give it one state in each sequence, or repeat it in every slice.",
                )
        copies = {copy for node, copy in variables.copies.items() if node in full}
        self._past = frozenset(copies | (variables.static & full))
        nodes = frozenset(range(count))
        self._interface = tuple(n for n in variables.interface(nodes) if n not in full)
        with within_budget():
            self._forward = variables.messages(len(codes), self._interface)
            self._slices = first_and_later(variables, nodes, self._interface, self._past | full)
        self._places = times, ranks, alive
        self._blocks = [self._blocks_for(part, later) for later, part in enumerate(self._slices)]

    def expected_counts(
        self, first: Tables | None = None, later: Tables | None = None
    ) -> tuple[float, Counts, Counts]:
        """ln P(rows), and each node's expected counts in slice 0 and in all later slices.

        Counts have the shape of the table that serves there. A static node has no later ones: 0.
        """
        tables = self._tables(first, later)
        log_likelihood = self._filter(tables)
        backward = self._variables.messages(len(self._codes), self._interface)
        counts: list[Counts] = [{}, {}]
        for kind in (1, 0):
            part, gradient = self._slices[kind], np.zeros_like(tables[kind])
            part.run(
                self._blocks[kind][::-1],
                self._codes,
                self._forward,
                backward,
                wanted=range(len(self._dynamic.nodes)),
                columns=np.empty(0, dtype=np.int64),
                answers=np.empty((0, 0)),
                tables=tables[kind],
                gradient=gradient,
            )
            found = (np.where(tables[kind] > 0, gradient, 0.0) * tables[kind])[0]
            for node, name in enumerate(self._dynamic.nodes):
                parents = self._slices[0 if node in self._variables.static else kind].parents[node]
                shape = [part.sizes[variable] for variable in (*parents, node)]
                counts[kind][name] = found[part.entries(node)].reshape(shape)
        return log_likelihood, counts[0], counts[1]

    def forecasts(
        self, target: str, first: Tables | None = None, later: Tables | None = None
    ) -> Floats:
        """(rows, states): P(target in a row | the earlier rows of its sequence)."""
        variables = self._variables
        node = variables.flat.index[self._dynamic.first.node(target).name]
        tables = self._tables(first, later)
        self._filter(tables)
        codes: Codes = np.full_like(self._codes, -1)
        past = sorted(self._past)
        codes[self._begun :, past] = self._codes[self._begun :, past]
        with within_budget():
            parts = [
                SlicePlan(variables, [node], None, ()),
                SlicePlan(variables, [node], self._interface, (), self._past),
            ]
        columns = parts[0].columns([node])[1:]
        answers = np.empty((len(codes), len(columns)))
        for kind, part in enumerate(parts):
            part.run(
                self._blocks_for(part, kind),
                codes,
                self._forward,
                wanted=[node],
                columns=columns,
                answers=answers,
                store=False,
                tables=tables[kind],
            )
        found = np.empty_like(answers)
        found[self._rows] = answers
        return found

    def _blocks_for(self, part: SlicePlan, later: int) -> Ints:
        times, ranks, alive = self._places
        lanes = lanes_for(part.plan, self._begun)
        rows = np.flatnonzero((ranks % lanes == 0) & ((times > 0) == later))
        at = times[rows]
        before = rows - alive[at - 1] if later else np.full(len(rows), -1)
        return np.column_stack([rows, np.minimum(lanes, alive[at] - ranks[rows]), before])

    def _tables(self, first: Tables | None, later: Tables | None) -> list[Floats]:
        first, dynamic = first or {}, self._dynamic
        kept = {name: table for name, table in first.items() if name not in dynamic.transitions}
        given = first, {**kept, **(later or {})}
        return [part.tables_with(own) for part, own in zip(self._slices, given, strict=True)]

    def _filter(self, tables: list[Floats]) -> float:
        answers = np.empty((len(self._codes), 1))
        for part, blocks, own in zip(self._slices, self._blocks, tables, strict=True):
            columns = part.columns(())
            part.run(
                blocks, self._codes, self._forward, columns=columns, answers=answers, tables=own
            )
        if not (possible := answers[:, 0] > -inf).all():
            raise HandrailError(
                "The network gives this row probability 0, after the rows before it.",
                "Check the row, or the zeros in the network's tables.",
                place=msg("row {row} of the sequences", row=self._rows[~possible].min() + 1),
            )
        return float(answers.sum())
