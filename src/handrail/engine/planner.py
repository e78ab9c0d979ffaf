"""The cache of plans, and the choice between a network's general plan and one for the query."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from threading import Lock
from weakref import WeakKeyDictionary

from handrail.engine.flat_network import FlatNetwork
from handrail.engine.plans import Elimination, Plan, lay_out, plan_elimination
from handrail.engine.pruning import NO_NODES, Query, certain_states, non_barren
from handrail.model.dynamic import refuse_dynamic
from handrail.model.network import Network

PLANNING_COST = 60_000  # rough nanoseconds per table
GENERAL_RUNS = 5  # a general plan is reused, so a longer search for its order is worthwhile
CACHED_PLANS = 64


class Planner:
    """Plans for one network. The choice depends on the query alone, never on earlier ones."""

    def __init__(self, flat: FlatNetwork) -> None:
        self.flat = flat
        self.everything = frozenset(range(len(flat.sizes)))
        # These do not refer to `self`, so plans are freed with their network, without a cycle.
        self._rough = lru_cache(CACHED_PLANS)(partial(plan_elimination, flat, runs=0, hint=None))
        self._elimination = lru_cache(CACHED_PLANS)(
            partial(_refined, flat, self._rough, self.everything)
        )
        self._plan = lru_cache(CACHED_PLANS)(partial(_laid_out, flat, self._elimination))

    @cached_property
    def certain(self) -> dict[int, int]:
        return certain_states(self.flat)

    def plan(self, query: Query, rows: int = 1) -> Plan:
        return self._plan(*self._choose(query, rows))

    def cost(self, query: Query) -> float:
        """Rough nanoseconds for one row, by the first order tried."""
        return self._rough(self._choose(query, 1)[0]).cost

    def _choose(self, query: Query, rows: int) -> tuple[Query, int]:
        """The query to plan, and the expected number of runs, which limits the search for an order.

        The general plan has all tables and slices none, so it serves any evidence. It is
        used when running it costs less than planning anew, or when nothing could be left out.
        """
        special = query, 1 << (rows - 1).bit_length()
        if not (query.sliced or query.weighted) and not query.wanted:
            return special
        everything = self.everything
        wanted = everything if query.wanted else NO_NODES
        general = Query(wanted, query.kept, NO_NODES, everything, query.intervened)
        cost = self._rough(general).cost * rows
        if cost < PLANNING_COST * len(query.sliced):
            return general, GENERAL_RUNS
        whole = len(query.wanted) == len(everything)
        tables = len(everything if whole else non_barren(self.flat, query))
        if cost < PLANNING_COST * tables:
            return general, GENERAL_RUNS
        if whole and query.sliced.isdisjoint(self.flat.with_children):
            return general, GENERAL_RUNS
        return special


def _refined(
    flat: FlatNetwork,
    rough: Callable[[Query], Elimination],
    everything: frozenset[int],
    query: Query,
    runs: int,
) -> Elimination:
    if query.weighted == everything and not query.sliced:
        first = rough(query)
        if first.cost * runs < PLANNING_COST * len(everything):
            return first
        return plan_elimination(flat, query, runs, first.tree.order)
    return plan_elimination(flat, query, runs, None)


def _laid_out(
    flat: FlatNetwork, elimination: Callable[[Query, int], Elimination], query: Query, runs: int
) -> Plan:
    return lay_out(flat, elimination(query, runs))


_planners: WeakKeyDictionary[Network, Planner] = WeakKeyDictionary()
_lock = Lock()


def planner_for(net: Network) -> Planner:
    with _lock:
        if (planner := _planners.get(net)) is None:
            refuse_dynamic(net)
            planner = _planners[net] = Planner(FlatNetwork(net))
    return planner
