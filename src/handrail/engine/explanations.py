"""The most probable states of all nodes together, given evidence."""

from heapq import heappop, heappush
from itertools import count
from math import exp, inf, prod
from numbers import Integral
from typing import NamedTuple

import numpy as np

from handrail.engine.budget import check_budget
from handrail.engine.evidence import Evidence, encode, impossible
from handrail.engine.kernel import END, FIRST, LEFT, RIGHT, SPLIT, START
from handrail.engine.passes import log_maxima
from handrail.engine.planner import planner_for
from handrail.engine.plans import Plan
from handrail.engine.pruning import Query
from handrail.engine.queries import log_evidence
from handrail.model.arrays import Floats, Ints
from handrail.model.chains import NoisyChain
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.network import Network

BYTES_PER_STEP = 400  # of each explanation, while the search runs


class Explanation(NamedTuple):
    """A state for every node that is not observed, and P(those states | evidence)."""

    states: dict[str, str]
    probability: float
    log_probability: float  # finite even where the probability rounds to 0


def explanations(net: Network, evidence: Evidence | None = None, k: int = 1) -> list[Explanation]:
    """Find the most probable explanations: the likeliest states of all unobserved nodes together.

    Parameters
    ----------
    net
        The Bayesian network.
    evidence
        The observed states, as {node: state}.
    k
        How many explanations to find.

    Returns
    -------
    list of Explanation
        The k best, best first, or all that are possible if they are fewer. Ties come in a fixed
        order. Each has `states`, as {node: state}, and its `probability` and `log_probability`
        given the evidence.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> best, second = hr.explanations(net, {"slip": "yes"}, k=2)
    >>> best.states, round(best.probability, 3)
    ({'rain': 'no'}, 0.571)
    """
    if isinstance(k, bool) or not isinstance(k, Integral) or k < 1:
        raise HandrailError(
            msg("The number of explanations is {k!r}.", k=k), "Give a whole number, 1 or more."
        )
    if (total := log_evidence(net, evidence)) == -inf:
        raise impossible(evidence)
    # A noisy node's hidden variables must be summed out, not maximised, so it gets its full table.
    # A gate's hidden variables are determined by its parents, so maximising them is exact.
    if noisy := {name for name in net.nodes if isinstance(net.chain(name), NoisyChain)}:
        net = Network(n.with_table(net.table(n.name)) if n.name in noisy else n for n in net)
    planner = planner_for(net)
    flat = planner.flat
    codes = encode(net, flat, evidence).codes
    seen = {at: state for at, state in enumerate(codes[0].tolist()) if state >= 0}
    plan = planner.plan(Query(planner.everything, sliced=frozenset(seen)))
    free = [(at, node) for at, node in enumerate(net) if at not in seen]
    possible = min(k, prod(len(node.states) for _, node in free))
    check_budget(8 * plan.entries + BYTES_PER_STEP * len(plan.steps) * int(possible))
    found = []
    for entries in _best_entries(plan, log_maxima(flat, plan, codes), k):
        states = _node_states(plan, entries) | seen
        log = -total
        for at, parents in enumerate(flat.parents):
            place = 0
            for variable in (*parents, at):
                place = place * flat.sizes[variable] + states[variable]
            log += float(np.log(flat.tables[0, flat.bounds[0, at] + place]))
        log = min(log, 0.0)
        named = {node.name: node.states[states[at]] for at, node in free}
        found.append(Explanation(named, exp(log), log))
    return sorted(found, key=lambda explanation: -explanation.log_probability)


def _best_entries(plan: Plan, arena: Floats, k: int) -> list[list[int]]:
    """For each of the k best explanations, the entry that it takes of each step's tensor.

    From the last step down, each entry of a product is the best of some pairs of its operands'
    entries, and any other pair loses a known amount. Each explanation differs from an earlier one
    by taking the next best pair at one step, and the best at all steps below. A heap of these
    deviations yields the explanations in order, each once (Lawler's method).
    """
    steps = plan.steps.tolist()
    products = [step for step in range(len(steps) - 1, 0, -1) if steps[step][LEFT] >= 0]
    known: dict[tuple[int, int], tuple[Floats, Ints]] = {}

    def pairs(step: int, entry: int) -> tuple[Floats, Ints]:
        """The losses, least first, and the operands' entries, of the k best possible pairs."""
        if (step, entry) not in known:
            own, places = steps[step], np.zeros((1, 2), dtype=np.int64)
            for axis in plan.axes[own[FIRST] : own[END]]:
                digits = entry // axis[1] % axis[0] if axis[1] else np.arange(axis[0])
                places = (places + np.reshape(digits, (-1, 1, 1)) * axis[2:]).reshape(-1, 2)
            logs = arena[places + np.array([steps[own[LEFT]][START], steps[own[RIGHT]][START]])]
            logs = logs.sum(axis=1)
            best = np.argsort(-logs, kind="stable")[: min(k, np.count_nonzero(logs > -inf))]
            known[step, entry] = logs[best[0]] - logs[best], places[best]
        return known[step, entry]

    found: list[list[int]] = []
    ticket = count(1)
    # Loss, tie-breaker, loss before the deviation, the earlier explanation, its step, its pair.
    heap = [(0.0, 0, 0.0, [0] * len(steps), 0, 0)]
    while heap and len(found) < k:
        loss, _, before, earlier, turn, choice = heappop(heap)
        entries = earlier.copy()
        for at, step in enumerate(products[turn:], turn):
            losses, places = pairs(step, entries[step])
            entries[steps[step][LEFT]], entries[steps[step][RIGHT]] = places[choice].tolist()
            if choice + 1 < len(losses):
                worse = before + losses[choice + 1]
                heappush(heap, (worse, next(ticket), before, entries, at, choice + 1))
            before, choice = loss, 0
        found.append(entries)
    return found


def _node_states(plan: Plan, entries: list[int]) -> dict[int, int]:
    """Each node's state, read off the entry of its own table. It is 0 for a sliced node."""
    states, axes = {}, plan.axes.tolist()
    for step, entry in zip(plan.steps[1:].tolist(), entries[1:], strict=True):
        if step[LEFT] < 0:
            states[step[RIGHT]] = 0
            for length, _, own, _ in axes[step[FIRST] : step[SPLIT]]:
                entry, digit = divmod(entry, length)
                states[step[RIGHT]] += own * digit
    return states
