"""One graph from the arcs that most resamples agree on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from numbers import Real

import pandas as pd

from handrail.engine.walks import walk
from handrail.model.errors import HandrailError
from handrail.model.graph import Arc, Dag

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
            f"The threshold is {threshold!r}.", "Give a share above 0 and at most 1, such as 0.5."
        )


def averaged_network(
    strength: pd.DataFrame,
    nodes: Iterable[str],
    threshold: float = THRESHOLD,
    *,
    require: Sequence[Arc] = (),
    max_parents: int | None = None,
) -> Averaged:
    """The required arcs, and each pair of `arc_strength` with a strength of `threshold` or more.

    Pairs with a decided direction come first, strongest first. Undecided ones are turned to make
    as few new colliders as may be. No arc takes a direction that no resample allowed.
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
            Dag(required.nodes, [arc])  # names the stranger
    undecided = {arc for arc, mark in zip(arcs, rows["undecided"], strict=True) if mark}
    joined = {*arcs, *required.arcs}
    settled = set(required.arcs)
    pending = dict.fromkeys(arc for arc in arcs if settled.isdisjoint((arc, arc[::-1])))
    position = {arc: at for at, arc in enumerate(pending)}
    undecided_at: defaultdict[str, list[Arc]] = defaultdict(list)
    for arc in undecided:
        for end in arc:
            undecided_at[end].append(arc)

    def turn(arc: Arc) -> tuple[tuple[bool, ...], int, Arc]:
        """The lowest goes first."""
        if arc not in undecided:
            return (), position[arc], arc
        collides = any(joined.isdisjoint([(p, arc[0]), (arc[0], p)]) for p in parents[arc[1]])
        return (collides, not parents[arc[0]]), position[arc], arc

    def closes_cycle(parent: str, child: str) -> bool:
        # Either walk would tell, so the shorter one ends both.
        up, down = walk([parent], parents.__getitem__), walk([child], children.__getitem__)
        return any(one == child or other == parent for one, other in zip(up, down, strict=False))

    kept, refused, heap = list(required.arcs), [], sorted(map(turn, pending))
    while heap:
        entry = heappop(heap)
        parent, child = arc = entry[-1]
        if arc not in pending or entry != turn(arc):
            continue
        del pending[arc]
        full = max_parents is not None and len(parents[child]) >= max_parents
        if full or closes_cycle(parent, child):
            refused.append(arc)
            continue
        kept.append(arc)
        parents[child].add(parent)
        children[parent].add(child)
        pending.pop((child, parent), None)
        for near in undecided_at.get(child, ()):
            if near in pending:
                heappush(heap, turn(near))
    left_out: dict[frozenset[str], Arc] = {}
    for parent, child in refused:
        if child not in parents[parent]:
            left_out.setdefault(frozenset((parent, child)), (parent, child))
    return Averaged(Dag(required.nodes, sorted(kept)), threshold, tuple(left_out.values()))
