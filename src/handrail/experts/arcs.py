"""Expert groups' ratings of arcs, combined by Dempster's rule into belief in each arc."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations

from handrail.experts.dempster import MassFunction, fuse
from handrail.model.errors import HandrailError
from handrail.model.graph import Arc

TOP_RATING = 10
# Rounding error must not lift a value that equals a threshold over it.
_DIGITS = 12


@dataclass(frozen=True)
class Support:
    belief: float | None
    plausibility: float | None
    conflict: float


def rating_mass(mean: float, weight: float) -> MassFunction:
    """m(arc) = weight × mean / 10, m(no arc) = weight - m(arc); the rest is undecided."""
    agreed = weight * (mean / TOP_RATING)
    arc, none = frozenset(["arc"]), frozenset(["no arc"])
    return MassFunction({arc: agreed, none: weight - agreed, arc | none: 1 - weight})


def arc_support(groups: Mapping[str, MassFunction]) -> Support:
    """Bel and Pl of the arc, and the largest conflict between two groups."""
    try:
        fused = fuse(groups).mass
    except HandrailError:
        return Support(None, None, 1.0)
    conflict = max((a.conflict(b) for a, b in combinations(groups.values(), 2)), default=0.0)
    values = fused.belief("arc"), fused.plausibility("arc"), conflict
    return Support(*(round(value, _DIGITS) for value in values))


def closing_cycles(strongest_first: Iterable[Arc]) -> dict[Arc, tuple[str, ...]]:
    """The arcs to drop, each with the cycle of stronger, kept arcs that it would close."""
    children: dict[str, list[str]] = defaultdict(list)
    dropped = {}
    for parent, child in strongest_first:
        paths: dict[str, tuple[str, ...]] = {child: (parent, child)}
        waiting = [child]
        for node in waiting:
            for onward in children[node]:
                if onward not in paths:
                    paths[onward] = (*paths[node], onward)
                    waiting.append(onward)
        if parent in paths:
            dropped[parent, child] = paths[parent]
        else:
            children[parent].append(child)
    return dropped
