"""The choice between a network's general plan and one made for a query, and their cache."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from threading import Lock
from weakref import WeakKeyDictionary

from handrail.engine.packing import Packed
from handrail.engine.plans import Plan, Sketch, lay_out, sketch_plan
from handrail.engine.pruning import NO_NODES, Query, certain_states, unbarren
from handrail.model.dynamic import refuse_dynamic
from handrail.model.network import Network

PLANNING_COST = 60_000  # rough nanoseconds per table
GENERAL_RUNS = 5  # a general plan is used again, which pays for a longer search
PLANS_KEPT = 64


class Planner:
    """Plans for one network. The choice depends on the query alone, never on earlier ones."""

    def __init__(self, packed: Packed) -> None:
        self.packed = packed
        self.everything = frozenset(range(len(packed.sizes)))
        # These do not refer to `self`, so plans are freed with their network, without a cycle.
        self._rough = lru_cache(PLANS_KEPT)(partial(sketch_plan, packed, runs=0, hint=None))
        self._sketch = lru_cache(PLANS_KEPT)(
            partial(_refined, packed, self._rough, self.everything)
        )
        self._plan = lru_cache(PLANS_KEPT)(partial(_laid_out, packed, self._sketch))

    @cached_property
    def certain(self) -> dict[int, int]:
        return certain_states(self.packed)

    def plan(self, query: Query, rows: int = 1) -> Plan:
        return self._plan(*self._choose(query, rows))

    def cost(self, query: Query) -> float:
        """Rough nanoseconds for one row, by the first order tried."""
        return self._rough(self._choose(query, 1)[0]).cost

    def _choose(self, query: Query, rows: int) -> tuple[Query, int]:
        """The query to plan, and how many runs its search may count on.

        The general plan has all tables and slices none, so it serves any evidence. It is
        used when running it costs less than planning anew, or when nothing could be left out.
        """
        special = query, 1 << (rows - 1).bit_length()
        if not (query.sliced or query.weighted) and not query.wanted:
            return special
        everything = self.everything
        wanted = everything if query.wanted else NO_NODES
        general = Query(wanted, query.kept, NO_NODES, everything, query.cut)
        cost = self._rough(general).cost * rows
        if cost < PLANNING_COST * len(query.sliced):
            return general, GENERAL_RUNS
        whole = len(query.wanted) == len(everything)
        tables = len(everything if whole else unbarren(self.packed, query))
        if cost < PLANNING_COST * tables:
            return general, GENERAL_RUNS
        if whole and query.sliced.isdisjoint(self.packed.with_children):
            return general, GENERAL_RUNS
        return special


def _refined(
    packed: Packed,
    rough: Callable[[Query], Sketch],
    everything: frozenset[int],
    query: Query,
    runs: int,
) -> Sketch:
    if query.weighted == everything and not query.sliced:
        first = rough(query)
        if first.cost * runs < PLANNING_COST * len(everything):
            return first
        return sketch_plan(packed, query, runs, first.tree.order)
    return sketch_plan(packed, query, runs, None)


def _laid_out(
    packed: Packed, sketch: Callable[[Query, int], Sketch], query: Query, runs: int
) -> Plan:
    return lay_out(packed, sketch(query, runs))


_planners: WeakKeyDictionary[Network, Planner] = WeakKeyDictionary()
_lock = Lock()


def planner_for(net: Network) -> Planner:
    with _lock:
        if (planner := _planners.get(net)) is None:
            refuse_dynamic(net)
            planner = _planners[net] = Planner(Packed(net))
    return planner
