"""Conditional probability tables laid end to end in one vector."""

from collections.abc import Mapping
from functools import cached_property
from math import prod

import numpy as np

from handrail.model.arrays import Floats, Ints


class TableLayout:
    """Where each table lies. Its rows run along its last axis."""

    def __init__(self, shapes: Mapping[str, tuple[int, ...]]) -> None:
        self.shapes = shapes
        self.spans, self.size = {}, 0
        for name, shape in shapes.items():
            self.spans[name] = slice(self.size, self.size + prod(shape))
            self.size += prod(shape)
        self._widths = np.repeat(
            np.array([shape[-1] for shape in shapes.values()], dtype=np.intp),
            np.array([prod(shape[:-1]) for shape in shapes.values()], dtype=np.intp),
        )
        self.row_bounds: Ints = np.append(0, self._widths).cumsum(dtype=np.int64)

    @cached_property
    def _uniform(self) -> Floats:
        return np.repeat(1 / self._widths, self._widths)

    def joined(self, tables: Mapping[str, Floats | float]) -> Floats:
        vector = np.empty(self.size)
        for name, table in self.split(vector).items():
            table[...] = tables[name]
        return vector

    def table(self, vector: Floats, name: str) -> Floats:
        return vector[self.spans[name]].reshape(self.shapes[name])

    def split(self, vector: Floats) -> dict[str, Floats]:
        return {name: self.table(vector, name) for name in self.spans}

    def normalised(self, counts: Floats) -> Floats:
        """Each row scaled to sum to 1. An empty row is uniform."""
        totals = np.add.reduceat(counts, self.row_bounds[:-1]).repeat(self._widths)
        tables = self._uniform.copy()
        np.divide(counts, totals, out=tables, where=totals > 0)
        return tables
