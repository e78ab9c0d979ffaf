"""Answers to one question about a network."""

from collections.abc import Iterable
from math import exp, inf

from handrail.engine.answers import Posterior, SampledPosterior
from handrail.engine.evidence import (
    EncodedEvidence,
    Evidence,
    Likelihoods,
    encode,
    impossible,
    numbered,
    target_numbers,
)
from handrail.engine.jeffrey import with_fixed
from handrail.engine.passes import run_plan
from handrail.engine.planner import Planner, planner_for
from handrail.engine.pruning import NO_NODES, Query
from handrail.engine.simulation import weighted_marginals
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.model.network import Network


def posterior(
    net: Network,
    evidence: Evidence | None = None,
    targets: str | Iterable[str] | None = None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
    fixed: Likelihoods | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
) -> Posterior:
    """Compute P(node | evidence) for each target, exactly or from samples.

    The exact answer comes from variable elimination. Impossible evidence raises a HandrailError. A
    decision node that is not set takes each choice as equally likely.

    Parameters
    ----------
    net
        The Bayesian network.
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
    fixed
        Soft evidence (Jeffrey's rule): for a node, the distribution that it must have in the
        result, as a list in the order of its states or as {state: probability}.
    samples
        If given, the answer is estimated from this many samples by likelihood weighting. It cannot
        be combined with `fixed`.
    seed
        The seed of those samples.

    Returns
    -------
    Posterior
        A mapping, read as `result[node][state]`. Its `evidence` gives the kind of evidence on each
        node, and `unset` names the decisions that were not set. With `samples`, it also has
        `standard_error[node][state]` and `effective_samples`.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> hr.posterior(net, {"slip": "yes"}, "rain")
    rain: yes 0.4286, no 0.5714
    >>> round(hr.posterior(net, do={"slip": "yes"})["rain"]["yes"], 3)
    0.2
    """
    planner = planner_for(net)
    flat = planner.flat
    nodes, wanted = flat.index, planner.everything
    if targets is not None:
        nodes = target_numbers(net, flat, targets)
        wanted = frozenset(nodes.values())
    given = encode(net, flat, evidence, do, likelihood)
    if samples is not None:
        if fixed:
            raise HandrailError(
                "Fixed distributions need an exact answer.",
                "Leave out the number of samples, or give likelihoods instead.",
            )
        found = weighted_marginals(flat, given, nodes.values(), samples, seed)
        return SampledPosterior(flat, nodes, given, found)
    held = NO_NODES
    if fixed is not None:
        given, held = with_fixed(net, planner, given, fixed)
    row = _answer(planner, given.query(wanted), given)
    if row[0] == -inf:
        raise impossible(evidence, do, likelihood)
    return Posterior(flat, nodes, given, row[1:], held)


def joint(
    net: Network,
    targets: str | Iterable[str],
    evidence: Evidence | None = None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
    fixed: Likelihoods | None = None,
) -> Floats:
    """Compute the joint distribution of some nodes, given evidence.

    Parameters
    ----------
    net
        The Bayesian network.
    targets
        The node or nodes to ask about, each named once.
    evidence
        The observed states, as {node: state}.
    do
        The states that are set by intervention, as {node: state}. The arcs into these nodes are
        cut.
    likelihood
        Virtual evidence: for a node, P(what was seen | state) for each of its states, as a list in
        their order or as {state: number}. Only the ratios matter.
    fixed
        Soft evidence (Jeffrey's rule): for a node, the distribution that it must have in the
        result, as a list in the order of its states or as {state: probability}.

    Returns
    -------
    ndarray
        Probabilities that sum to 1, with an axis for each target in the order given.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> hr.joint(net, ["rain", "slip"]).round(2).tolist()
    [[0.18, 0.02], [0.24, 0.56]]
    """
    planner = planner_for(net)
    pairs = numbered(net, planner.flat, targets)
    if twice := repeated(name for name, _ in pairs):
        raise HandrailError(
            msg("The targets list {twice} twice.", twice=listed(twice)), "List each node once."
        )
    kept = tuple(node for _, node in pairs)
    given = encode(net, planner.flat, evidence, do, likelihood)
    if fixed is not None:
        given, _ = with_fixed(net, planner, given, fixed)
    row = _answer(planner, given.query(NO_NODES, kept), given)
    if row[0] == -inf:
        raise impossible(evidence, do, likelihood)
    return row[1:].reshape([planner.flat.sizes[node] for node in kept])


def log_evidence(net: Network, evidence: Evidence | None) -> float:
    """Compute ln P(evidence).

    Parameters
    ----------
    net
        The Bayesian network.
    evidence
        The observed states, as {node: state}.

    Returns
    -------
    float
        The natural logarithm. It is -inf only if the evidence is impossible.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> round(hr.log_evidence(net, {"slip": "yes"}), 3)
    -0.868
    """
    planner = planner_for(net)
    given = encode(net, planner.flat, evidence)
    return min(0.0, float(_answer(planner, given.query(NO_NODES), given)[0]))


def evidence_probability(net: Network, evidence: Evidence | None) -> float:
    """Compute P(evidence).

    Parameters
    ----------
    net
        The Bayesian network.
    evidence
        The observed states, as {node: state}.

    Returns
    -------
    float
        The probability. Below about 1e-308 it rounds to 0, where `log_evidence` does not.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> round(hr.evidence_probability(net, {"slip": "yes"}), 3)
    0.42
    """
    return exp(log_evidence(net, evidence))


def _answer(planner: Planner, query: Query, given: EncodedEvidence) -> Floats:
    row: Floats = run_plan(planner.flat, planner.plan(query), given.codes, given.weights)[0]
    return row
