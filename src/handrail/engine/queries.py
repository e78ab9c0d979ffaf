"""Exact answers to one question about a network."""

from collections.abc import Iterable, Mapping, Sequence
from math import exp, inf

import numpy as np

from handrail.engine.answers import Posterior
from handrail.engine.kernel import Floats
from handrail.engine.packing import Packed
from handrail.engine.passes import run_plan
from handrail.engine.planner import Planner, planner_for
from handrail.engine.pruning import NO_NODES, Nodes, Query
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import repeated
from handrail.model.network import Network

Evidence = Mapping[str, object]
Likelihoods = Mapping[str, Sequence[float] | Mapping[str, float] | Floats]


def posterior(
    net: Network,
    evidence: Evidence | None = None,
    targets: str | Iterable[str] | None = None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
) -> Posterior:
    """P(node | evidence, do) for each target (default: every node), as result[node][state].

    `evidence` names states that were seen, and `do` states that are set by intervention.
    `likelihood` gives P(what was seen | state) for each state of a node; only ratios matter.
    """
    planner = planner_for(net)
    nodes, wanted = planner.packed.index, planner.everything
    if targets is not None:
        nodes = dict(sorted(_numbered(net, planner.packed, targets), key=lambda pair: pair[1]))
        wanted = frozenset(nodes.values())
    row = _answer(net, planner, wanted, (), evidence, do, likelihood)
    if row[0] == -inf:
        raise impossible(evidence, do, likelihood)
    return Posterior(planner.packed, nodes, row[1:])


def joint(net: Network, targets: str | Iterable[str], evidence: Evidence | None = None) -> Floats:
    """P(targets | evidence), with an axis for each target in the order given."""
    planner = planner_for(net)
    pairs = _numbered(net, planner.packed, targets)
    if twice := repeated(name for name, _ in pairs):
        raise HandrailError(f"The targets list {listed(twice)} twice.", "List each node once.")
    kept = tuple(node for _, node in pairs)
    row = _answer(net, planner, NO_NODES, kept, evidence)
    if row[0] == -inf:
        raise impossible(evidence)
    return row[1:].reshape([planner.packed.sizes[node] for node in kept])


def log_evidence(net: Network, evidence: Evidence | None) -> float:
    """ln P(evidence), which is -inf only if the evidence is impossible."""
    return min(0.0, float(_answer(net, planner_for(net), NO_NODES, (), evidence)[0]))


def evidence_probability(net: Network, evidence: Evidence | None) -> float:
    """P(evidence). Below about 1e-308 it rounds to 0, where `log_evidence` does not."""
    return exp(log_evidence(net, evidence))


def impossible(
    evidence: Evidence | None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
    place: str = "",
) -> HandrailError:
    parts = [f"{name}={state}" for name, state in (evidence or {}).items()]
    parts += [f"do({name}={state})" for name, state in (do or {}).items()]
    parts += [f"the likelihood of {name}" for name in likelihood or ()]
    return HandrailError(
        f"The evidence {listed(parts, most=30)} is impossible: the network gives it probability 0.",
        "Check the evidence, or the zeros in the network's tables.",
        place=place,
    )


def _answer(
    net: Network,
    planner: Planner,
    wanted: Nodes,
    kept: tuple[int, ...],
    evidence: Evidence | None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
) -> Floats:
    packed = planner.packed
    seen = _states(net, packed, evidence)
    cut = weighted = NO_NODES
    weights = None
    if do is not None:
        fixed = _states(net, packed, do)
        if any(seen.setdefault(node, state) != state for node, state in fixed.items()):
            raise impossible(evidence, do)
        cut = frozenset(fixed)
    if likelihood is not None:
        weights = _weights(net, packed, likelihood)
        weighted = frozenset(packed.index[name] for name in likelihood)
    codes = packed.no_codes.copy()
    for node, state in seen.items():
        codes[0, node] = state
    plan = planner.plan(Query(wanted, kept, frozenset(seen), weighted, cut))
    row: Floats = run_plan(packed, plan, codes, weights)[0]
    return row


def _numbered(net: Network, packed: Packed, names: str | Iterable[str]) -> list[tuple[str, int]]:
    names = [names] if isinstance(names, str) else names
    return [(name, packed.index[net.node(name).name]) for name in names]


def _items(given: Mapping[str, object], example: str) -> Iterable[tuple[str, object]]:
    if not hasattr(given, "items"):
        raise HandrailError(f"{given!r} does not pair nodes with values.", f"Write {example}.")
    return given.items()


def _states(net: Network, packed: Packed, evidence: Evidence | None) -> dict[int, int]:
    found = {}
    if evidence is not None:
        for name, state in _items(evidence, "{'node': 'state'}"):
            try:
                node = packed.index[name]
                found[node] = packed.states[node][str(state)]
            except KeyError:
                net.node(name).state_index(state)  # raises the error that says which is unknown
                raise
    return found


def _weights(net: Network, packed: Packed, likelihood: Likelihoods) -> Floats:
    weights = packed.no_weights.copy()
    for name, given in _items(likelihood, "{'node': [0.8, 0.2]}"):
        node = net.node(name)
        values = given
        if hasattr(given, "items"):
            by_place = {node.state_index(state): value for state, value in given.items()}
            values = [by_place[place] for place in sorted(by_place)]
        try:
            vector = np.array(values, dtype=np.float64)
        except (TypeError, ValueError):
            vector = np.empty(0)
        sound = vector.shape == (len(node.states),) and ((vector >= 0) & (vector < inf)).all()
        if not (sound and vector.any()):
            raise HandrailError(
                f"The likelihood of {name!r} is {given!r}, which cannot be used.",
                f"Give a number for each of {listed(node.states)}: none negative, not all 0.",
            )
        first = packed.first_state[packed.index[name]]
        weights[first : first + len(vector)] = vector
    return weights
