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
from handrail.engine.pruning import NO_NODES, Nodes, Query
from handrail.engine.simulation import weighted_marginals
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import repeated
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
    """P(node | evidence, do) for each target (default: every node), as result[node][state].

    `evidence` names states that were seen, and `do` states that are set by intervention.
    `likelihood` gives P(what was seen | state) for each state of a node; only ratios matter.
    `fixed` gives the distribution that a node has in the result (Jeffrey's rule).
    The answer is exact unless `samples` asks for a `SampledPosterior` by likelihood weighting.
    A decision that is not set has even choices; the result names it in `unset`, and when shown.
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
        return SampledPosterior(flat, nodes, given, *found)
    held = NO_NODES
    if fixed is not None:
        given, held = with_fixed(net, planner, given, fixed)
    row = _answer(planner, wanted, (), given)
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
    """P(targets | all that `posterior` takes), with an axis for each target in the order given."""
    planner = planner_for(net)
    pairs = numbered(net, planner.flat, targets)
    if twice := repeated(name for name, _ in pairs):
        raise HandrailError(f"The targets list {listed(twice)} twice.", "List each node once.")
    kept = tuple(node for _, node in pairs)
    given = encode(net, planner.flat, evidence, do, likelihood)
    if fixed is not None:
        given, _ = with_fixed(net, planner, given, fixed)
    row = _answer(planner, NO_NODES, kept, given)
    if row[0] == -inf:
        raise impossible(evidence, do, likelihood)
    return row[1:].reshape([planner.flat.sizes[node] for node in kept])


def log_evidence(net: Network, evidence: Evidence | None) -> float:
    """ln P(evidence), which is -inf only if the evidence is impossible."""
    planner = planner_for(net)
    return min(0.0, float(_answer(planner, NO_NODES, (), encode(net, planner.flat, evidence))[0]))


def evidence_probability(net: Network, evidence: Evidence | None) -> float:
    """P(evidence). Below about 1e-308 it rounds to 0, where `log_evidence` does not."""
    return exp(log_evidence(net, evidence))


def _answer(
    planner: Planner, wanted: Nodes, kept: tuple[int, ...], given: EncodedEvidence
) -> Floats:
    codes, weights, known, weighted, intervened = given
    plan = planner.plan(Query(wanted, kept, known, weighted, intervened))
    row: Floats = run_plan(planner.flat, plan, codes, weights)[0]
    return row
