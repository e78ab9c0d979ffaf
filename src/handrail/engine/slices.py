"""One slice of a dynamic network as a plan, between a message from either side."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf, prod
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from handrail.engine.budget import VARIABLE, OverBudgetError, check_budget
from handrail.engine.flat_network import FlatNetwork, FlatTables, table_log_ranges
from handrail.engine.forward_backward import Messages, pass_messages
from handrail.engine.kernel import GIVEN, LEFT, ONES, RIGHT, WANTED, Codes
from handrail.engine.passes import NO_GRADIENT, scratch
from handrail.engine.plans import Elimination, lay_out
from handrail.engine.pruning import NO_NODES, Nodes, Query
from handrail.engine.traversal import reachable
from handrail.engine.variable_elimination import ContractionTree, cheapest_tree
from handrail.model.arrays import Flags, Floats, Ints
from handrail.model.dynamic import DynamicNetwork
from handrail.model.language import msg

NO_MESSAGES = Messages(np.empty((0, 1)), np.empty(0, dtype=np.bool_))
NO_INTERVENTIONS = np.empty((0, 0), dtype=np.bool_)
RUNS = 100  # how often a slice's plan is expected to run
CACHED_PLANS = 8


class SliceVariables:
    """The variables of a slice: those of `flat`, copies from the slice before, two messages."""

    def __init__(self, dynamic: DynamicNetwork, flat: FlatNetwork) -> None:
        self.flat = flat
        index, count = flat.index, len(flat.sizes)
        lagged = sorted({index[parent] for parent, _ in dynamic.lagged_arcs})
        self.copies = {node: count + at for at, node in enumerate(lagged)}
        self.sizes = [*flat.sizes, *(flat.sizes[node] for node in lagged), 1, 1]
        self.static = frozenset(index[name] for name in dynamic.static)
        self.later_parents = list(flat.parents)
        self.later_tables = {}
        self._plans: dict[Nodes, tuple[SlicePlan, SlicePlan]] = {}
        for node in self.static:
            self.later_parents[node] = ()
        for name, later in dynamic.transitions.items():
            previous = (self.copies[index[parent]] for parent in later.previous)
            self.later_parents[index[name]] = (*map(index.__getitem__, later.parents), *previous)
            self.later_tables[index[name]] = np.ravel(later.table)

    def needed(self, targets: Iterable[int], codes: Codes) -> Nodes:
        """The targets, the nodes with a code, and all that they depend on, in any slice."""
        originals = {copy: node for node, copy in self.copies.items()}

        def parents(node: int) -> Iterator[int]:
            both = (*self.flat.parents[node], *self.later_parents[node])
            return (originals.get(parent, parent) for parent in both)

        given = np.flatnonzero(codes.max(axis=0) >= 0).tolist()
        return frozenset(reachable([*targets, *given], parents))

    def interface(self, nodes: Nodes) -> tuple[int, ...]:
        """Those of `nodes` on which their later slices depend, and the static ones."""
        used = {parent for node in nodes for parent in self.later_parents[node]}
        lagged = {node for node, copy in self.copies.items() if copy in used}
        return tuple(sorted(lagged | (self.static & nodes)))

    def size(self, variables: Iterable[int]) -> int:
        return prod(self.sizes[variable] for variable in variables)

    def messages(self, rows: int, interface: Iterable[int]) -> Messages:
        """Messages of ones. The budget is checked for both forward and backward ones."""
        size = self.size(interface)
        check_budget(16 * rows * size)
        return Messages(np.ones((rows, size)), np.zeros(rows, dtype=np.bool_))

    def prepare(self, nodes: Nodes, rows: int) -> tuple[Messages, tuple["SlicePlan", "SlicePlan"]]:
        """Room for `rows` forward messages, and the cached plans for slice 0 and for the others."""
        interface = self.interface(nodes)
        with within_budget():
            forward = self.messages(rows, interface)
            if (pair := self._plans.get(nodes)) is None:
                if len(self._plans) >= CACHED_PLANS:
                    self._plans.clear()
                pair = self._plans[nodes] = first_and_later(self, nodes, interface)
        return forward, pair


_variables: WeakKeyDictionary[DynamicNetwork, SliceVariables] = WeakKeyDictionary()


def slice_variables(dynamic: DynamicNetwork) -> SliceVariables:
    if (variables := _variables.get(dynamic)) is None:
        variables = _variables[dynamic] = SliceVariables(dynamic, FlatNetwork(dynamic.first))
    return variables


class SlicePlan(FlatTables):
    """The plan for `nodes` and their ancestors within the first slice, or within a later one.

    Messages run over `entering`, by the numbers that those nodes had in the slice before, and
    `leaving`. `known` variables have a code in every row, and are in neither.
    """

    def __init__(
        self,
        variables: SliceVariables,
        nodes: Iterable[int],
        entering: Sequence[int] | None,
        leaving: tuple[int, ...],
        known: Nodes = NO_NODES,
    ) -> None:
        flat, first = variables.flat, entering is None
        count, self._index = len(flat.sizes), flat.index
        self.sizes = sizes = variables.sizes
        earlier, later = len(sizes) - 2, len(sizes) - 1
        self.parents = [
            *(flat.parents if first else variables.later_parents),
            *[()] * len(variables.copies),
            tuple(variables.copies.get(node, node) for node in entering or ()),
            leaving,
        ]
        own = {} if first else variables.later_tables
        tables = [own.get(node, flat.tables[0, flat.entries(node)]) for node in range(count)]
        super().__init__(tables + [np.ones(1)] * (len(sizes) - count))

        used = reachable(nodes, lambda node: (p for p in self.parents[node] if p < count))
        loaded = [*sorted(used), earlier, later]
        scopes = [
            frozenset(v for v in (node, *self.parents[node]) if sizes[v] > 1 and v not in known)
            for node in loaded
        ]
        tree = _closed(cheapest_tree(scopes[:-1], sizes, leaving, RUNS, None), len(loaded), scopes)
        self.plan = lay_out(self, Elimination(Query(frozenset(loaded), leaving), loaded, tree))
        steps = self.plan.steps
        self.loads = np.zeros(len(sizes), dtype=np.int64)
        loading = np.flatnonzero(steps[:, LEFT] < 0)[1:]
        self.loads[steps[loading, RIGHT]] = loading
        steps[self.loads[-2:], LEFT] = GIVEN
        if not first:  # their tables are already in the message
            steps[self.loads[sorted(variables.static & used)], LEFT] = ONES

    def run(
        self,
        blocks: Ints,
        codes: Codes,
        forward: Messages,
        backward: Messages = NO_MESSAGES,
        *,
        wanted: Iterable[int] = (),
        columns: Ints,
        answers: Floats,
        intervened: Flags = NO_INTERVENTIONS,
        store: bool = True,
        tables: Floats | None = None,
        gradient: Floats = NO_GRADIENT,
    ) -> None:
        """See `pass_messages`. On the way forward, column 0 is ln P(row | rows before)."""
        if not len(blocks):
            return
        steps = self.plan.steps.copy()
        marks = [0] * len(steps)
        for step in self.loads[[*wanted, -1 if backward is NO_MESSAGES else -2]].tolist():
            marks[step] = 1
        for step, (left, right) in enumerate(steps[:, [LEFT, RIGHT]].tolist()):
            if left >= 0:
                marks[step] = marks[left] | marks[right]
        steps[:, WANTED] = marks
        tables = self.tables if tables is None else tables
        lanes = int(blocks[:, 1].max())
        pass_messages.for_steps(len(blocks) * self.plan.cost * lanes)(
            (steps, self.plan.axes),
            self.loads,
            (self.bounds, tables, table_log_ranges(tables, self.bounds)),
            (codes, intervened),
            np.ascontiguousarray(blocks),
            (forward, backward),
            store,
            scratch(self.plan, lanes),
            (columns, answers, gradient),
        )

    def tables_with(self, given: Mapping[str, ArrayLike], draws: int = 1) -> Floats:
        """`tables` once for each draw, with some replaced by arrays of (draws, their shape)."""
        tables = self.tables.repeat(draws, axis=0)
        for name, table in given.items():
            tables[:, self.entries(self._index[name])] = np.reshape(table, (draws, -1))
        return tables

    def columns(self, nodes: Iterable[int]) -> Ints:
        """Where the kernel puts ln P(evidence), then the marginals of the nodes."""
        at = self.first_state
        return np.array([0, *(1 + k for n in nodes for k in range(at[n], at[n + 1]))], np.int64)


def first_and_later(
    variables: SliceVariables, nodes: Nodes, interface: tuple[int, ...], known: Nodes = NO_NODES
) -> tuple[SlicePlan, SlicePlan]:
    """The plans for slice 0 and for all the others."""
    first, later = (SlicePlan(variables, nodes, way, interface, known) for way in (None, interface))
    return first, later


def _closed(tree: ContractionTree, message: int, scopes: list[frozenset[int]]) -> ContractionTree:
    """The tree with one more table, numbered `message`, which sums its result to a number."""
    if tree.cost == inf:
        return tree
    pairs = [(a + (a >= message), b + (b >= message)) for a, b in tree.pairs]
    return ContractionTree(
        tree.order,
        [*tree.scopes[:message], scopes[-1], *tree.scopes[message:], frozenset()],
        [*tree.sizes[:message], tree.sizes[-1], *tree.sizes[message:], 1],
        [*pairs, (len(tree.scopes), message)],
        tree.cost + tree.sizes[-1],
    )


@contextmanager
def within_budget() -> Iterator[None]:
    """Give a refusal for lack of memory the remedies that suit a dynamic network."""
    try:
        yield
    except OverBudgetError as error:
        raise OverBudgetError(
            msg(
                "{cause} Each slice passes on the joint distribution of the static nodes and "
                "of those with an arc to the next slice.",
                cause=error.cause,
            ),
            msg(
                "Name fewer targets, take fewer arcs across slices, ask posterior about "
                "net.unrolled(slices), or, if the machine has the memory, set the environment "
                "variable {variable} to a larger number.",
                variable=VARIABLE,
            ),
        ) from None
