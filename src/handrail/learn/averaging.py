"""Model averaging: one graph from the arcs that most resamples agree on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import chain
from numbers import Real

import pandas as pd

from handrail.engine.traversal import breadth_first
from handrail.model.errors import HandrailError
from handrail.model.graph import Arc, Dag
from handrail.model.language import msg

THRESHOLD = 0.5


@dataclass(frozen=True)
class Averaged:
    """`left_out` reached the threshold, but would close a cycle or give too many parents."""

    dag: Dag
    threshold: float
    left_out: tuple[Arc, ...]


def check_threshold(threshold: float) -> None:
    if not (isinstance(threshold, Real) and 0 < threshold <= 1):
        raise HandrailError(
            msg("The threshold is {threshold!r}.", threshold=threshold),
            "Give a share above 0 and at most 1, such as 0.5.",
        )


def averaged_network(
    strength: pd.DataFrame,
    nodes: Iterable[str],
    threshold: float = THRESHOLD,
    *,
    require: Sequence[Arc] = (),
    max_parents: int | None = None,
) -> Averaged:
    """Make one graph of the arcs that come back often enough in the bootstrap.

    Pairs with a decided direction are added first, strongest first. Undecided ones are turned so as
    to avoid new colliders. No arc takes a direction that no resample allowed.

    Parameters
    ----------
    strength
        The table from `arc_strength`.
    nodes
        The nodes of the graph.
    threshold
        The least strength that an arc needs, above 0 and at most 1.
    require
        The arcs to keep whatever their strength, as (parent, child) pairs.
    max_parents
        No arc is added to a node that has this many parents. With None there is no limit.

    Returns
    -------
    Averaged
        The `dag`, the `threshold`, and the arcs that reached it but were `left_out`, since they
        would close a cycle or give too many parents.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "rain": ["yes"] * 20 + ["no"] * 20,
    ...     "slip": ["yes"] * 18 + ["no"] * 17 + ["yes"] * 5,
    ... })
    >>> strength = hr.arc_strength(frame, 20, tiers=[["rain"], ["slip"]])
    >>> hr.averaged_network(strength, frame.columns).dag.arcs
    (('rain', 'slip'),)
    """
    check_threshold(threshold)
    required = Dag(map(str, nodes), require)
    parents: dict[str, set[str]] = {node: set() for node in required.nodes}
    children: dict[str, set[str]] = {node: set() for node in required.nodes}
    for parent, child in required.arcs:
        parents[child].add(parent)
        children[parent].add(child)
    rows = strength[(strength["strength"] >= threshold) & (strength["direction"] > 0)]
    rows = rows.sort_values(
        ["undecided", "strength", "direction", "parent", "child"],
        ascending=[True, False, False, True, True],
    )
    arcs: list[Arc] = list(zip(rows["parent"].tolist(), rows["child"].tolist(), strict=True))
    for arc in arcs:
        if not parents.keys() >= set(arc):
            Dag(required.nodes, [arc])  # raises the error for an unknown node
    marks = rows["undecided"].tolist()
    decided = [arc for arc, mark in zip(arcs, marks, strict=True) if not mark]
    joined = {*arcs, *required.arcs}

    def closes_cycle(parent: str, child: str) -> bool:
        # Either search alone would find the cycle, so both stop when the shorter one ends.
        up = breadth_first([parent], parents.__getitem__)
        down = breadth_first([child], children.__getitem__)
        return any(one == child or other == parent for one, other in zip(up, down, strict=False))

    kept, refused = list(required.arcs), []
    for arc in chain(decided, _fewest_colliders_first(arcs[len(decided) :], parents, joined)):
        parent, child = arc
        if parent in parents[child] or child in parents[parent]:
            continue
        full = max_parents is not None and len(parents[child]) >= max_parents
        if full or (parents[parent] and children[child] and closes_cycle(parent, child)):
            refused.append(arc)
            continue
        kept.append(arc)
        parents[child].add(parent)
        children[parent].add(child)
    left_out: dict[frozenset[str], Arc] = {}
    for parent, child in refused:
        if child not in parents[parent]:
            left_out.setdefault(frozenset((parent, child)), (parent, child))
    return Averaged(Dag(required.nodes, sorted(kept)), threshold, tuple(left_out.values()))


def _fewest_colliders_first(
    arcs: list[Arc], parents: dict[str, set[str]], joined: set[Arc]
) -> Iterator[Arc]:
    """Yield the arcs, those that make no collider first. The caller updates `parents` between."""
    pending = set(range(len(arcs)))
    touching: defaultdict[str, list[int]] = defaultdict(list)
    for at, arc in enumerate(arcs):
        for end in arc:
            touching[end].append(at)

    def priority(at: int) -> tuple[bool, bool, int]:
        parent, child = arcs[at]
        collides = any(joined.isdisjoint([(one, parent), (parent, one)]) for one in parents[child])
        return collides, not parents[parent], at

    heap = sorted(map(priority, pending))
    while heap:
        entry = heappop(heap)
        if (at := entry[-1]) in pending and entry == priority(at):
            pending.remove(at)
            yield arcs[at]
            for near in pending.intersection(touching[arcs[at][1]]):
                heappush(heap, priority(near))
