"""Marginal MAP: the most probable states of some nodes, with all other nodes summed out."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import exp, inf, prod
from typing import NamedTuple

import numpy as np

from handrail.engine.explanations import explanations
from handrail.engine.queries import log_evidence
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg
from handrail.model.network import Network, Node

LARGEST_POTENTIAL = 2**14
MOST_EXPLANATIONS = 200_000

States = tuple[str, ...]


class _Potential(NamedTuple):
    nodes: tuple[str, ...]
    table: Floats


def combination_shares(
    net: Network, chosen: Sequence[str], combinations: Iterable[States], given: Mapping[str, str]
) -> list[float]:
    """P(chosen = combination | given), for each combination."""
    total = log_evidence(net, given)
    return [
        exp(log_evidence(net, {**given, **dict(zip(chosen, states, strict=True))}) - total)
        for states in combinations
    ]


def marginal_map(
    net: Network, chosen: Sequence[str], k: int, given: Mapping[str, str]
) -> list[tuple[States, float]]:
    """Exactly the k combinations x with the greatest P(x | given), or all possible ones if fewer.

    Other nodes are summed out where that leaves a small table. For each state h of those that
    remain (hubs, such as a year that bears on every factor), explanations are listed best first.
    A combination in no list has P(x) <= sum_h P(last in h's list, h), so the lists grow until k
    combinations reach that bound.
    """
    terms, hubs = _eliminate(net, _potentials(net, chosen, given), set(chosen))
    depth, cases = k, prod(len(net.states(hub)) for hub in hubs)
    _check_effort(cases * depth, hubs)
    stand_in, on = _as_network(net, terms)
    settings = [
        {**on, **dict(zip(hubs, states, strict=True))} for states in product(*map(net.states, hubs))
    ]
    total = log_evidence(stand_in, on)
    weights = [log_evidence(stand_in, setting) - total for setting in settings]
    found: dict[States, float] = {}
    while True:
        bound = 0.0
        for setting, weight in zip(settings, weights, strict=True):
            if weight == -inf:
                continue
            best = explanations(stand_in, setting, depth)
            bound += exp(weight + best[-1].log_probability) if len(best) == depth else 0
            listing = (tuple(one.states[name] for name in chosen) for one in best)
            fresh = [states for states in listing if states not in found]
            found.update(zip(fresh, combination_shares(net, chosen, fresh, given), strict=True))
        ranked = sorted(found.items(), key=lambda pair: -pair[1])[:k]
        if bound == 0 or (len(ranked) == k and ranked[-1][1] >= bound * (1 - 1e-9)):
            return ranked
        depth *= 2
        _check_effort(cases * depth, hubs)


def _check_effort(needed: int, hubs: Sequence[str]) -> None:
    if needed > MOST_EXPLANATIONS:
        raise HandrailError(
            msg(
                "Too many of the factors are linked through {hubs} for an exact search of the "
                "most probable scenarios.",
                hubs=listed(hubs),
            ),
            "Combine fewer factors, or ask for fewer scenarios with `top`.",
        )


def _potentials(net: Network, chosen: Sequence[str], given: Mapping[str, str]) -> list[_Potential]:
    """The conditional probability tables of these nodes and their ancestors, given `given`."""
    needed, terms = {*chosen, *given}, []
    for name in reversed(net.dag.order):
        if name in needed:
            family = (*net.parents(name), name)
            needed.update(family)
            cut = tuple(
                net.node(one).state_index(given[one]) if one in given else slice(None)
                for one in family
            )
            if free := tuple(one for one in family if one not in given):
                terms.append(_Potential(free, net.table(name)[cut]))
    return terms


def _eliminate(
    net: Network, terms: list[_Potential], kept: set[str]
) -> tuple[list[_Potential], list[str]]:
    """Variable elimination, cheapest first: the potentials left, and the nodes too costly."""

    def around(name: str) -> list[str]:
        return sorted({node for term in terms if name in term.nodes for node in term.nodes})

    def cost(name: str) -> int:
        return prod(len(net.states(node)) for node in around(name))

    others = sorted({node for term in terms for node in term.nodes} - kept)
    while others and cost(name := min(others, key=cost)) <= LARGEST_POTENTIAL:
        nodes = around(name)
        table = np.ones([len(net.states(node)) for node in nodes])
        for term in terms:
            if name in term.nodes:
                shape = [len(net.states(node)) if node in term.nodes else 1 for node in nodes]
                aligned = term.table.transpose([term.nodes.index(n) for n in sorted(term.nodes)])
                table *= aligned.reshape(shape) / aligned.max()
        terms = [term for term in terms if name not in term.nodes]
        if rest := tuple(node for node in nodes if node != name):
            terms.append(_Potential(rest, table.sum(axis=nodes.index(name))))
        others.remove(name)
    return terms, others


def _as_network(net: Network, terms: Sequence[_Potential]) -> tuple[Network, dict[str, str]]:
    """A network and evidence whose posterior is the potentials' product, by virtual evidence."""
    names = sorted({node for term in terms for node in term.nodes})
    sizes = {name: len(net.states(name)) for name in names}
    roots = [Node(name, net.states(name), np.full(size, 1 / size)) for name, size in sizes.items()]
    unused = "_" * max(map(len, names))
    children = []
    for number, term in enumerate(terms):
        weight = term.table / term.table.max()
        table = np.stack([weight, 1 - weight], axis=-1)
        children.append(Node(f"{unused}{number}", ("on", "off"), table, term.nodes))
    return Network([*roots, *children]), {child.name: "on" for child in children}
