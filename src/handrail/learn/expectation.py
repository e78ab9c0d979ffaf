"""The E step: expected counts and the log-likelihood of cases with blanks, from the engine.

Columns with blanks that share a family form a component. Components are independent given the
observed cells, so each runs on its own few columns, where most rows are equal. Families without
blanks are counted once.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log

import numpy as np
from numpy.typing import NDArray

from handrail.engine.flat_network import FlatNetwork
from handrail.engine.passes import run_plan
from handrail.engine.planner import planner_for
from handrail.engine.plans import Plan
from handrail.engine.pruning import Query
from handrail.engine.table_layout import TableLayout
from handrail.engine.traversal import reachable
from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats
from handrail.model.cases import BLANK
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import Dag
from handrail.model.language import msg
from handrail.model.network import Network, Node

Families = Mapping[str, tuple[str, ...]]  # each node's parents, then the node
EXPECTED_PASSES = 16


def families_of(dag: Dag) -> Families:
    return {node: (*dag.parents(node), node) for node in dag.nodes}


class FamilyLayout(TableLayout):
    """A table for each of some families."""

    def __init__(self, states: Mapping[str, Sequence[str]], families: Families) -> None:
        shapes = (tuple(len(states[name]) for name in family) for family in families.values())
        super().__init__(dict(zip(families, shapes, strict=True)))
        self.families = families


class Component:
    """Some families, with the distinct rows of their columns that need inference."""

    def __init__(
        self,
        rows: TrainingData,
        nodes: Sequence[str],
        layout: FamilyLayout,
        fixed: Mapping[str, Node],
    ) -> None:
        self.nodes, self.rows = nodes, rows
        outline = tuple(
            (name, states, layout.families[name][:-1] if name in nodes else ())
            if name not in fixed or name not in nodes
            else fixed[name]
            for name, states in rows.states.items()
        )
        runs = EXPECTED_PASSES << len(rows.weights).bit_length()
        self.flat, self._plan = _planned(outline, rows.incomplete, runs)
        self._codes = self._engine_codes(rows.codes)
        # Columns from outside enter as uniform roots. The offset takes their likelihood out again.
        outside = sum(log(len(states)) for name, states in rows.states.items() if name not in nodes)
        self._offset = outside * float(rows.weights.sum())
        here, there = [np.arange(0)], [np.arange(0)]
        for node in nodes:
            if node not in fixed:
                span = layout.spans[node]
                there.append(np.arange(span.start, span.stop))
                here.append(there[-1] - span.start + self.flat.bounds[0, self.flat.index[node]])
        self._here, self._there = np.concatenate(here), np.concatenate(there)

    def add_counts(self, tables: Floats, counts: Floats) -> float:
        """Add entry * d ln P(rows) / d entry to each count, and return ln P(rows)."""
        own = self._own(tables)
        gradient = np.zeros_like(own)
        weights = self.rows.weights
        plan = self._plan._replace(answers=0)  # the counts need no row's marginals
        out = run_plan(
            self.flat, plan, self._codes, tables=own, gradient=gradient, row_weights=weights
        )
        if out[:, 0].min() == -np.inf:
            raise self._impossible(int(out[:, 0].argmin()))
        counts[self._there] += (own * gradient)[0, self._here]
        return float((weights * out[:, 0]).sum()) + self._offset

    def posteriors(
        self, tables: Floats, codes: NDArray[np.int16], columns: NDArray[np.intp]
    ) -> Floats:
        """For each row of these columns, P(states of one column | row), padded with 0."""
        out = run_plan(self.flat, self._plan, self._engine_codes(codes), tables=self._own(tables))
        sizes = np.array([len(states) for states in self.rows.states.values()])[columns, None]
        states = np.arange(sizes.max())
        places = 1 + self.flat.bounds[1, columns, None] + np.minimum(states, sizes - 1)
        return np.where(states < sizes, np.take_along_axis(out, places, axis=1), 0.0)

    def _own(self, tables: Floats) -> Floats:
        own = self.flat.tables.copy()
        own[0, self._here] = tables[self._there]
        return own

    def _engine_codes(self, codes: NDArray[np.int16]) -> NDArray[np.int32]:
        wide = np.full((codes.shape[1], len(self.flat.sizes)), BLANK, dtype=np.int32)
        wide[:, : len(codes)] = codes.T
        return wide

    def _impossible(self, row: int) -> HandrailError:
        cells = zip(self.rows.states.items(), self.rows.codes[:, row].tolist(), strict=True)
        seen = (f"{name}={states[code]}" for (name, states), code in cells if code != BLANK)
        return HandrailError(
            msg(
                "A case with {seen} is impossible under the fixed or starting tables of {nodes}.",
                seen=listed(seen),
                nodes=listed(self.nodes),
            ),
            "Correct the case, or give those tables no zero for it.",
        )


@lru_cache(maxsize=256)
def _planned(
    outline: tuple[Node | tuple[str, tuple[str, ...], tuple[str, ...]], ...],
    incomplete: frozenset[str],
    runs: int,
) -> tuple[FlatNetwork, Plan]:
    """A plan for uniform tables of these shapes, cached since resamples repeat components."""
    sizes = dict(
        (n.name, len(n.states)) if isinstance(n, Node) else (n[0], len(n[1])) for n in outline
    )

    def uniform(name: str, states: tuple[str, ...], parents: tuple[str, ...]) -> Node:
        shape = [sizes[axis] for axis in (*parents, name)]
        return Node(name, states, np.full(shape, 1 / len(states)), parents)

    planner = planner_for(Network(n if isinstance(n, Node) else uniform(*n) for n in outline))
    numbers = frozenset(range(len(outline)))
    gaps = frozenset(planner.flat.index[name] for name in incomplete)
    query = Query(wanted=numbers, sliced=numbers - gaps, weighted=gaps)
    return planner.flat, planner.plan(query, runs)


class Expectation:
    """Training data prepared for repeated E steps. `fixed` nodes keep their own distributions."""

    def __init__(self, cases: TrainingData, families: Families, fixed: Mapping[str, Node]) -> None:
        if cases.weights.min() == 0:
            cases = cases.rows(cases.weights > 0)
        self.total = float(cases.weights.sum())
        free = {node: families[node] for node in sorted(families) if node not in fixed}
        self.layout = layout = FamilyLayout(cases.states, free)
        self.available = layout.joined({node: cases.tally(free[node]) for node in free})
        self._counted = self.available.copy()
        self.parts = []
        for nodes in _linked(families, cases.incomplete):
            keeps = any(node in fixed for node in nodes)
            names = sorted({name for node in nodes for name in families[node]})
            if not keeps and cases.incomplete.isdisjoint(names):
                continue
            rows = cases.columns(names).merged()
            inferred = (rows.codes == BLANK).any(axis=0) | keeps
            whole = rows.rows(~inferred)
            for node in free.keys() & nodes:
                self._counted[layout.spans[node]] = whole.tally(free[node]).ravel()
            self.parts.append(Component(rows.rows(inferred), nodes, layout, fixed))

    def __call__(self, tables: Floats) -> tuple[Floats, float]:
        """The expected counts, and the log-likelihood of the observed cells."""
        counts = self._counted.copy()
        loglik = weighted_logs(self._counted, tables)
        return counts, loglik + sum(part.add_counts(tables, counts) for part in self.parts)


def weighted_logs(counts: Floats, tables: Floats) -> float:
    """Sum of count * ln(entry), with 0 ln 0 = 0."""
    with np.errstate(divide="ignore"):
        return float((counts * np.log(np.where(counts > 0, tables, 1.0))).sum())


def _linked(families: Families, incomplete: frozenset[str]) -> list[list[str]]:
    """The nodes, in groups whose families are chained by columns with blanks."""
    users: dict[str, list[str]] = {}
    for node, family in families.items():
        for name in incomplete.intersection(family):
            users.setdefault(name, []).append(node)

    def sharing(node: str) -> Iterator[str]:
        return (user for name in families[node] for user in users.pop(name, ()))

    groups, placed = [], set[str]()
    for first in sorted(families):
        if first not in placed:
            groups.append(sorted(reachable([first], sharing)))
            placed.update(groups[-1])
    return groups
