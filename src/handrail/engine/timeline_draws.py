"""Filtering in a dynamic network under many draws of some tables, which run as lanes."""

from collections.abc import Mapping, Sequence
from math import inf

import numpy as np

from handrail.engine.evidence import impossible
from handrail.engine.passes import lanes_for
from handrail.engine.slice_evidence import BySlice, encoded_slices
from handrail.engine.slices import slice_variables
from handrail.model.arrays import Floats
from handrail.model.dynamic import DynamicNetwork
from handrail.model.language import msg


class DrawnFilter:
    """P(target in slice t | evidence up to t), planned once for any number of draws."""

    def __init__(
        self, dynamic: DynamicNetwork, target: str, slices: int, evidence: BySlice
    ) -> None:
        self._evidence = {at: states for at, states in evidence.items() if at < slices}
        self._variables = variables = slice_variables(dynamic)
        self._target = variables.flat.index[target]
        self._codes, _ = encoded_slices(dynamic, variables, slices, self._evidence, {})
        nodes = variables.needed([self._target], self._codes)
        self._interface = variables.interface(nodes)
        _, self._plans = variables.prepare(nodes, 2)

    def under(self, tables: Sequence[Mapping[str, Floats]], draws: int) -> Floats:
        """(slices, draws, states). `tables[t][name]` is (draws, *its shape in slice t)."""
        lanes = min(lanes_for(one.plan, draws) for one in self._plans)
        parts = (slice(at, min(at + lanes, draws)) for at in range(0, draws, lanes))
        return np.concatenate([self._some(tables, part) for part in parts], axis=1)

    def _some(self, tables: Sequence[Mapping[str, Floats]], part: slice) -> Floats:
        lanes = part.stop - part.start
        forward = self._variables.messages(2 * lanes, self._interface)
        columns = self._plans[0].columns([self._target])
        answers, found = np.empty((2 * lanes, len(columns))), []
        for at, drawn in enumerate(tables):
            one, row = self._plans[at > 0], at % 2 * lanes
            one.run(
                np.array([[row, lanes, lanes - row if at else -1]], dtype=np.int64),
                self._codes[at : at + 1].repeat(2 * lanes, axis=0),
                forward,
                wanted=[self._target],
                columns=columns,
                answers=answers,
                tables=one.tables_with({name: table[part] for name, table in drawn.items()}, lanes),
            )
            if (answers[row : row + lanes, 0] == -inf).any():
                raise impossible(self._evidence.get(at), None, place=msg("slice {at}", at=at))
            found.append(answers[row : row + lanes, 1:].copy())
        return np.array(found)
