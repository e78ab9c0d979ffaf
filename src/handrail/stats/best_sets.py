"""The sets of measures that leave the least risk for their cost. A set is a row of booleans."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from handrail.model.arrays import Floats

Sets = NDArray[np.bool_]
Risks = Callable[[Sets], Floats]

TIE = 1e-10  # risks closer than this share of the largest differ only by rounding
SEARCHED_BUDGETS = 20


def every_set(count: int) -> Sets:
    """Row i has measure m if bit m of i is set."""
    numbers = np.arange(2**count, dtype="<u4").view(np.uint8).reshape(-1, 4)
    return np.unpackbits(numbers, axis=1, count=count, bitorder="little").view(np.bool_)


def total_costs(sets: Sets, costs: Floats) -> Floats:
    """Each set's total cost, rounded so that 0.1 and 0.2 fit a budget of 0.3."""
    total = np.zeros(len(sets))
    for column, cost in zip(sets.T, costs, strict=True):
        total += column * cost
    return total.round(12 - len(str(int(costs.sum()))))


def frontier(sets: Sets, costs: Floats, risks: Floats) -> NDArray[np.intp]:
    """The rows with less risk than every cheaper set, cheapest first. The smallest wins a tie."""
    totals = total_costs(sets, costs)
    order = np.lexsort((sets.sum(axis=1), totals))
    lowest = np.minimum.accumulate(risks[order])
    rows: NDArray[np.intp] = order[np.append(True, np.diff(lowest) < -TIE * risks.max())]
    dearer: Sets = np.append(np.diff(totals[rows]) > 0, True)
    return rows[dearer]


def best_of(sets: Sets, costs: Floats, risks: Floats) -> Sets:
    best: Sets = sets[frontier(sets, costs, risks)[-1]]
    return best


def hill_climb(risks: Risks, start: Sets, costs: Floats, budget: float) -> Sets:
    """Add, drop or swap one measure at a time for as long as that helps."""
    flips = np.eye(len(costs), dtype=np.bool_)
    seen = set()
    while start.tobytes() not in seen:
        seen.add(start.tobytes())
        swaps = (flips[start][:, None] | flips[~start]).reshape(-1, len(costs))
        near = np.vstack([start, start ^ flips, start ^ swaps])
        near = near[total_costs(near, costs) <= budget]
        start = best_of(near, costs, risks(near))
    return start


def searched_sets(risks: Risks, costs: Floats, budget: float) -> Sets:
    """Sets found by local search, for this budget and evenly spaced ones. The empty is first."""
    empty = np.zeros(len(costs), dtype=np.bool_)
    found, cost_of_all = [empty], total_costs(~empty[None], costs)[0]
    for limit in sorted({*np.linspace(0, cost_of_all, SEARCHED_BUDGETS), budget}):
        starts = (found[-1], _greedy(risks, costs, limit))
        ends = np.array([hill_climb(risks, start, costs, limit) for start in starts])
        found.append(best_of(ends, costs, risks(ends)))
    return np.unique(np.vstack([*found, np.diag(~empty)]), axis=0)


def _greedy(risks: Risks, costs: Floats, budget: float) -> Sets:
    """Keep adding the measure that gains most for its cost."""
    flips = np.eye(len(costs), dtype=np.bool_)
    chosen = np.zeros(len(costs), dtype=np.bool_)
    while (open_ := np.flatnonzero(~chosen & (total_costs(chosen | flips, costs) <= budget))).size:
        left = risks(np.vstack([chosen, chosen | flips[open_]]))
        worth = (left[0] - left[1:]) / np.maximum(costs[open_], TIE)
        if worth.max() <= 0:
            break
        chosen[open_[worth.argmax()]] = True
    return chosen
