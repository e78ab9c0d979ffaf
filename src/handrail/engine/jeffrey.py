"""Fixed distributions (Jeffrey's rule), as the likelihoods that bring them about.

The result is the distribution nearest to the network's, in relative entropy, that has the given
marginals q. Its log-likelihoods u minimise the convex ln Z(u) - q . u.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from handrail.engine.evidence import EncodedEvidence, Likelihoods, vectors
from handrail.engine.passes import run_plan
from handrail.engine.planner import Planner
from handrail.engine.pruning import NO_NODES, Nodes, Query
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.model.rows import distributions

MOST_ROUNDS = 200
TOLERANCE = 1e-11  # on each fixed probability, as a share of it
LAST_TOLERANCE = 1e-10  # absolute: rounding in large probabilities can exceed a tiny one
LONGEST_STEP = 4.0


def with_fixed(
    net: Network, planner: Planner, given: EncodedEvidence, fixed: Likelihoods
) -> tuple[EncodedEvidence, Nodes]:
    """`given` with likelihoods under which each fixed node has its distribution; those nodes."""
    flat = planner.flat
    goals = dict(sorted(vectors(net, flat, fixed, "fixed distribution").items()))
    if not goals:
        return given, NO_NODES
    for node, vector in goals.items():
        name = net.nodes[node]
        _check_sum(vector, name)
        if node in given.known or node in given.weighted:
            raise HandrailError(
                msg("{name!r} has both a fixed distribution and other evidence.", name=name),
                "Keep one of them.",
            )
    held = frozenset(goals)
    weighted = given.weighted | held
    plan = planner.plan(Query(held, (), given.known, weighted, given.intervened))
    weights = (flat.no_weights if given.weights is None else given.weights).copy()
    if run_plan(flat, plan, given.codes, weights)[0, 0] == -inf:
        return given, held  # the caller names the impossible evidence

    # Only states that are to keep some probability are fitted.
    owners, states = np.array([(n, s) for n, q in goals.items() for s in np.flatnonzero(q)]).T
    places = flat.bounds[1, owners] + states
    parts = [owners == node for node in goals]
    for node in goals:
        weights[flat.places(node)] = 0
    codes = given.codes.repeat(1 + len(places), axis=0)
    codes[np.arange(1, len(codes)), owners] = states

    def run(logs: Floats, rows: int) -> Floats:
        weights[places] = np.exp(logs)
        out = run_plan(flat, plan, codes[:rows], weights)
        out[out[:, 0] == -inf, 1:] = 0
        return out[:, [0, *(1 + places)]]

    goal = np.concatenate([vector[vector > 0] for vector in goals.values()])
    logs = np.zeros(len(goal))
    for done in range(1, MOST_ROUNDS + 1):
        for part in parts:
            found = run(logs, 1)[0, 1:][part]
            if not found.all():
                raise _conflict(net, held)
            logs[part] += np.log(goal[part]) - np.log(found)
            logs[part] -= logs[part].max()
        allowed = TOLERANCE * goal if done < MOST_ROUNDS else LAST_TOLERANCE
        if (np.abs(run(logs, 1)[0, 1:] - goal) <= allowed).all():
            return given._replace(weights=weights, weighted=weighted), held
        logs = _newton_step(run, logs, goal)
    raise _conflict(net, held)


def _newton_step(run: Callable[[Floats, int], Floats], logs: Floats, goal: Floats) -> Floats:
    """Update all nodes at once, since one at a time is slow for strongly dependent nodes.

    Row 0 of a run has ln Z and the marginals; row 1 + i has the same given fitted state i.
    """
    out = run(logs, 1 + len(goal))
    found = out[0, 1:]
    covariance = found[:, np.newaxis] * (out[1:, 1:] - found)
    step = np.linalg.lstsq(covariance, goal - found, rcond=1e-14)[0]
    step *= LONGEST_STEP / max(LONGEST_STEP, np.abs(step).max())
    for _ in range(8):
        if run(logs + step, 1)[0, 0] - goal @ step <= out[0, 0] + 1e-13 * (1 + abs(out[0, 0])):
            return np.asarray(logs + step)
        step /= 2
    return logs


def _conflict(net: Network, held: Nodes) -> HandrailError:
    names = listed(net.nodes[node] for node in sorted(held))
    claim = (
        "The fixed distributions of {names} cannot hold together: that would give probability to "
        "what the network and the other evidence rule out."
        if len(held) > 1
        else (
            "The fixed distribution of {names} cannot hold: that would give probability to what "
            "the network and the other evidence rule out."
        )
    )
    return HandrailError(
        msg(claim, names=names),
        "Change or leave out a fixed distribution, or check the zeros in the network's tables.",
    )


def _check_sum(vector: Floats, name: str) -> None:
    distributions(vector, lambda _: msg("The fixed distribution of {name!r}", name=name))
