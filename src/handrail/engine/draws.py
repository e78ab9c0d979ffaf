"""One question under many draws of the parameters, which run side by side as lanes."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf

import numpy as np
from numpy.typing import ArrayLike

from handrail.engine.budget import check_budget
from handrail.engine.evidence import (
    EncodedEvidence,
    Evidence,
    Likelihoods,
    encode,
    impossible,
    target_numbers,
)
from handrail.engine.passes import run_plan
from handrail.engine.planner import planner_for
from handrail.engine.pruning import Nodes
from handrail.engine.simulation import MAX_SAMPLES, check_count, generator
from handrail.model.arrays import Floats
from handrail.model.dynamic import refuse_dynamic
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.model.rows import distributions, numbers

BLOCK_ENTRIES = 2**21


def posterior_draws(
    net: Network,
    tables: Mapping[str, ArrayLike],
    evidence: Evidence | None = None,
    targets: str | Iterable[str] | None = None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
) -> dict[str, Floats]:
    """Compute the posterior under each of many draws of the parameters.

    Parameters
    ----------
    net
        The Bayesian network.
    tables
        For one or more nodes, an array of shape (draws, *net.parameters(node).shape), as from
        `dirichlet_draws`. Other nodes keep their parameters.
    evidence
        The observed states, as {node: state}.
    targets
        The node or nodes to ask about. By default all.
    do
        The states that are set by intervention, as {node: state}. The arcs into these nodes are
        cut.
    likelihood
        Virtual evidence: for a node, P(what was seen | state) for each of its states, as a list in
        their order or as {state: number}. Only the ratios matter.

    Returns
    -------
    dict
        For each target, an array of shape (draws, states).

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> found = hr.posterior_draws(net, {"rain": [[0.1, 0.9], [0.5, 0.5]]}, targets="slip")
    >>> found["slip"].round(2).tolist()
    [[0.36, 0.64], [0.6, 0.4]]
    """
    flat = planner_for(net).flat
    nodes = target_numbers(net, flat, targets)
    given = encode(net, flat, evidence, do, likelihood)
    drawn = {name: _checked(net, name, table) for name, table in tables.items()}
    if len(counts := {len(table) for table in drawn.values()}) != 1:
        raise HandrailError(
            msg(
                "The tables have {counts} draws.",
                counts=msg(" and ").join(map(str, sorted(counts))),
            )
            if counts
            else "The tables have no draws.",
            "Give at least one node, and the same number of draws for each.",
        )
    out = run_draws(net, drawn, frozenset(nodes.values()), given)
    if (bad := np.flatnonzero(out[:, 0] == -inf)).size:
        raise impossible(evidence, do, likelihood, place=msg("draw {number}", number=bad[0] + 1))
    return {name: out[:, 1:][:, flat.places(node)] for name, node in nodes.items()}


def joint_under(net: Network, targets: Sequence[str], tables: Mapping[str, Floats]) -> Floats:
    """`joint` with these tables in place of the network's, and with no new plan.

    They may have zeros only where the network's own have.
    """
    flat = planner_for(net).flat
    kept = tuple(flat.index[name] for name in targets)
    drawn = {name: table[None] for name, table in tables.items()}
    out = run_draws(net, drawn, frozenset(), encode(net, flat, None, None, None), kept)
    return out[0, 1:].reshape([flat.sizes[node] for node in kept])


def run_draws(
    net: Network,
    drawn: Mapping[str, Floats],
    wanted: Nodes,
    given: EncodedEvidence,
    kept: tuple[int, ...] = (),
) -> Floats:
    """What `run_plan` returns, with a row for each draw."""
    planner = planner_for(net)
    flat = planner.flat
    count = len(next(iter(drawn.values())))
    check_budget(8 * count * flat.first_state[-1])
    # Pruning knows only the network's own zeros, and a new one could make the evidence impossible.
    if not kept:
        wanted = wanted.union(flat.index[name] for name in drawn if not drawn[name].all())
    plan = planner.plan(given.query(wanted, kept), max(count, 1))
    out = np.empty((count, 1 + plan.answers))
    block = max(1, BLOCK_ENTRIES // flat.tables.size)
    for start in range(0, count, block):
        rows = min(block, count - start)
        tables = flat.tables.repeat(rows, axis=0)
        for name, table in drawn.items():
            node, some, chain = flat.index[name], table[start : start + rows], net.chain(name)
            links = chain.links(some) if chain else [some]
            for link, values in zip(flat.links.get(node, [node]), links, strict=True):
                tables[:, flat.entries(link)] = values.reshape(rows, -1)
        codes = given.codes.repeat(rows, axis=0)
        out[start : start + rows] = run_plan(flat, plan, codes, given.weights, tables)
    return out


def dirichlet_draws(
    net: Network, counts: float | Mapping[str, ArrayLike], draws: int, seed: int = 0
) -> dict[str, Floats]:
    """Draw conditional probability tables at random around a network's own.

    Each row is Dirichlet(its count * the network's row). Its mean is the network's row, and its
    zeros stay 0.

    Parameters
    ----------
    net
        The Bayesian network.
    counts
        The number of cases behind a row, the prior's included. Either one number for all rows, or
        for each node to be drawn a number or an array with an entry for each row.
    draws
        How many sets of tables to draw.
    seed
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    dict
        For each node drawn, an array of shape (draws, *net.parameters(node).shape), which
        `posterior_draws` takes.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> tables = hr.dirichlet_draws(net, 100, draws=2000)
    >>> tables["slip"].shape
    (2000, 2, 2)
    >>> tables["rain"].mean(axis=0).round(2).tolist()
    [0.2, 0.8]
    """
    refuse_dynamic(net)
    check_count(draws, msg("sets of tables"), 1, MAX_SAMPLES)
    rng = generator(seed)
    by_node = counts if isinstance(counts, Mapping) else dict.fromkeys(net.nodes, counts)
    check_budget(8 * draws * sum(net.parameters(name).size for name in by_node))
    found = {}
    for name in filter(by_node.__contains__, net.nodes):
        means = net.parameters(name)
        remedy = msg(
            "Give a number above 0, or an array of them of shape {shape}.", shape=means.shape[:-1]
        )
        cases = numbers(by_node[name], msg("The count of {name!r}", name=name), remedy)
        if cases.shape not in ((), means.shape[:-1]) or not ((cases > 0) & (cases < inf)).all():
            raise HandrailError(msg("The count of {name!r} cannot be used.", name=name), remedy)
        alphas, shape = cases[..., np.newaxis] * means, (draws, *means.shape)
        # Gamma(a) = Gamma(a + 1) * U^(1 / a), in logarithms since a small a underflows.
        with np.errstate(divide="ignore", over="ignore"):
            logs = np.log(rng.gamma(alphas + 1, size=shape)) - rng.exponential(size=shape) / alphas
        table = np.exp(logs - logs.max(axis=-1, keepdims=True))
        found[name] = table / table.sum(axis=-1, keepdims=True)
    return found


def _checked(net: Network, name: str, given: ArrayLike) -> Floats:
    shape = net.parameters(name).shape
    remedy = msg("Give an array of shape (draws, {shape}).", shape=", ".join(map(str, shape)))
    table = numbers(given, msg("The table of {name!r}", name=name), remedy)
    if table.shape[1:] != shape:
        raise HandrailError(
            msg("The draws of {name!r} have shape {shape}.", name=name, shape=table.shape), remedy
        )
    return distributions(
        table, lambda row: msg("In draw {number}, a row of {name!r}", number=row[0] + 1, name=name)
    )
