"""Evidence, interventions and likelihoods, checked and encoded as numbers."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from handrail.engine.flat_network import FlatNetwork
from handrail.engine.kernel import Codes
from handrail.engine.pruning import NO_NODES, Nodes, Query
from handrail.model.arrays import Floats
from handrail.model.errors import DataError, HandrailError, listed
from handrail.model.language import msg
from handrail.model.names import one_or_more
from handrail.model.network import Network

Names = str | Iterable[str]
Evidence = Mapping[str, object]
Likelihoods = Mapping[str, Sequence[float] | Mapping[str, float] | Floats]


class EncodedEvidence(NamedTuple):
    codes: Codes  # (1, nodes): the state observed or set, -1 for none
    weights: Floats | None  # (states,): likelihoods
    known: Nodes  # observed or set by intervention
    weighted: Nodes  # given a likelihood
    intervened: Nodes

    def query(self, wanted: Nodes, kept: tuple[int, ...] = ()) -> Query:
        return Query(wanted, kept, self.known, self.weighted, self.intervened)


def encode(
    net: Network,
    flat: FlatNetwork,
    evidence: Evidence | None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
) -> EncodedEvidence:
    seen = state_numbers(net, flat, evidence)
    intervened = weighted = NO_NODES
    weights = None
    if do is not None:
        done = state_numbers(net, flat, do)
        if any(seen.setdefault(node, state) != state for node, state in done.items()):
            raise impossible(evidence, do)
        intervened = frozenset(done)
    if likelihood is not None and (found := vectors(net, flat, likelihood, "likelihood")):
        weights, weighted = flat.no_weights.copy(), frozenset(found)
        for node, vector in found.items():
            weights[flat.places(node)] = vector
    codes = flat.no_codes.copy()
    for node, state in seen.items():
        codes[0, node] = state
    return EncodedEvidence(codes, weights, frozenset(seen), weighted, intervened)


def target_numbers(net: Network, flat: FlatNetwork, targets: Names | None) -> dict[str, int]:
    """The targets' numbers, in the network's order. None stands for all nodes."""
    if targets is None:
        return flat.index
    return dict(sorted(numbered(net, flat, targets), key=lambda pair: pair[1]))


def impossible(
    evidence: Evidence | None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
    place: str = "",
) -> HandrailError:
    parts = [f"{name}={state}" for name, state in (evidence or {}).items()]
    parts += [f"do({name}={state})" for name, state in (do or {}).items()]
    parts += [msg("the likelihood of {name}", name=name) for name in likelihood or ()]
    return DataError(
        msg(
            "The evidence {parts} is impossible: the network gives it probability 0.",
            parts=listed(parts, most=30),
        ),
        "Check the evidence, or the zeros in the network's tables.",
        place=place,
    )


def numbered(net: Network, flat: FlatNetwork, names: Names) -> list[tuple[str, int]]:
    return [(name, flat.index[net.node(name).name]) for name in one_or_more(names)]


def _items(given: Mapping[str, object], example: str) -> Iterable[tuple[str, object]]:
    if not hasattr(given, "items"):
        raise HandrailError(
            msg("{given!r} does not pair nodes with values.", given=given),
            msg("Write {example}.", example=example),
        )
    return given.items()


def state_numbers(net: Network, flat: FlatNetwork, evidence: Evidence | None) -> dict[int, int]:
    found = {}
    if evidence is not None:
        for name, state in _items(evidence, "{'node': 'state'}"):
            try:
                node = flat.index[name]
                found[node] = flat.states[node][str(state)]
            except KeyError:
                net.node(name).state_index(state)  # raises the error that says which is unknown
                raise
    return found


def vectors(net: Network, flat: FlatNetwork, pairs: Likelihoods, kind: str) -> dict[int, Floats]:
    """A number for each state of each node named."""
    found = {}
    for name, given in _items(pairs, "{'node': [0.8, 0.2]}"):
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
                msg(
                    "The {kind} of {name!r} is {given!r}, which cannot be used.",
                    kind=msg(kind),
                    name=name,
                    given=given,
                ),
                msg(
                    "Give a number for each of {states}: none negative, not all 0.",
                    states=listed(node.states),
                ),
            )
        found[flat.index[name]] = vector
    return found
