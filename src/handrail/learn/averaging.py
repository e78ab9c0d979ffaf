"""One graph from the arcs that most resamples agree on."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real

import pandas as pd

from handrail.engine.walks import reachable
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
    parents = {node: set(required.parents(node)) for node in required.nodes}
    rows = strength[(strength["strength"] >= threshold) & (strength["direction"] > 0)]
    rows = rows.sort_values(
        ["undecided", "strength", "direction", "parent", "child"],
        ascending=[True, False, False, True, True],
    )
    arcs: list[Arc] = list(zip(rows["parent"], rows["child"], strict=True))
    for arc in arcs:
        if not parents.keys() >= set(arc):
            Dag(required.nodes, [arc])  # names the stranger
    undecided = {arc for arc, mark in zip(arcs, rows["undecided"], strict=True) if mark}
    joined = {frozenset(arc) for arc in (*arcs, *required.arcs)}
    settled = set(required.arcs)
    pending = OrderedDict.fromkeys(arc for arc in arcs if settled.isdisjoint((arc, arc[::-1])))

    def awkwardness(arc: Arc) -> tuple[bool, bool]:
        collides = any(frozenset((other, arc[0])) not in joined for other in parents[arc[1]])
        return collides, not parents[arc[0]]

    kept, refused = list(required.arcs), []
    while pending:
        first = next(iter(pending))
        parent, child = arc = min(pending, key=awkwardness) if first in undecided else first
        del pending[arc]
        full = max_parents is not None and len(parents[child]) >= max_parents
        if full or child in reachable([parent], parents.__getitem__):
            refused.append(arc)
            continue
        kept.append(arc)
        parents[child].add(parent)
        pending.pop((child, parent), None)
    left_out: dict[frozenset[str], Arc] = {}
    for parent, child in refused:
        if child not in parents[parent]:
            left_out.setdefault(frozenset((parent, child)), (parent, child))
    return Averaged(Dag(required.nodes, sorted(kept)), threshold, tuple(left_out.values()))
