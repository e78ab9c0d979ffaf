"""Learn a study's network within what the study and its design allow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

from handrail.learn.bootstrap import bootstrap
from handrail.learn.counting import Cases, encode
from handrail.learn.logistic import with_logistic_node
from handrail.learn.parameters import fit
from handrail.learn.structure import learn_structure
from handrail.model.graph import Dag
from handrail.model.network import Network
from handrail.study.arc_support import describe_arcs, unseen_rows
from handrail.study.designs import for_design
from handrail.study.experts import consult
from handrail.study.results.network import NetworkFindings, PruningResult
from handrail.study.roles import Roles
from handrail.study.settings import Study
from handrail.study.structure import Ground, against_tiers, lay_ground, network_node, pruner_for

__all__ = ["Learned", "learn_network", "network_node"]


@dataclass(frozen=True, eq=False)
class Learned:
    network: Network
    resampled: Sequence[Network]
    findings: NetworkFindings

    @property
    def empty_rows(self) -> dict[str, tuple[int, int]]:
        """For each node with rows that no report fills, how many of how many."""
        return {one.node: (len(one.combinations), one.rows) for one in self.findings.unseen_rows}


def learn_network(study: Study, roles: Roles, progress: Callable[[int, int], None]) -> Learned:
    """Search, prune, fill the tables and fit the design; then all that again on each resample."""
    settings = study.content
    structure, tables = settings.structure, settings.tables
    variables = {variable.name: variable for variable in roles.nodes}
    frame = roles.cases[list(variables)]
    experts = consult(study, roles)
    ground = lay_ground(study, roles, experts)
    pruner = pruner_for(study, roles, ground)
    candidates = _outcome_candidates(study, roles, ground)
    modelled = [(name, outcome.name) for name in candidates or () for outcome in roles.outcomes]
    closed = modelled if settings.searches else permutations(variables, 2)
    search: dict[str, Any] = {
        "score": structure.score,
        "require": list(ground.imposed),
        "forbid": [*ground.forbidden, *(arc for arc in closed if arc not in ground.imposed)],
        "tiers": ground.tiers,
        "max_parents": structure.max_parents,
        "beliefs": ground.beliefs,
        "seed": settings.seed,
    }
    filling: dict[str, Any] = dict(tables)

    def revise(dag: Dag, drawn: Cases) -> Dag:
        return pruner(dag, drawn).dag if pruner else dag

    def finish(network: Network, drawn: Cases) -> Network:
        if candidates is not None:
            network = with_logistic_node(
                network,
                drawn,
                name=roles.outcomes[0].name,
                candidates=candidates,
                max_parents=structure.max_parents,
                beliefs={arc[0]: ground.beliefs[arc] for arc in modelled if arc in ground.beliefs},
            )
        return for_design(network, drawn, study, roles)

    with study.source.at("structure", "require"):
        dag = learn_structure(frame, **search)
        cases = encode(frame).merged()
        pruned = pruner(dag, cases) if pruner else None
        fitted = fit(pruned.dag if pruned else dag, frame, **filling)
    described = (
        replace(node, comment=one.definition, bad_state=one.bad_state)
        for node, one in zip(fitted, variables.values(), strict=True)
    )
    network = finish(Network(described, name=settings.title or ""), cases)
    resampled = bootstrap(
        frame,
        settings.resamples,
        progress=progress,
        revise=revise,
        finish=finish,
        **filling,
        **search,
    )
    pruning = None
    if pruner and pruned:
        # The logistic model has the last word on an arc into the outcome.
        tests = (t for t in pruned.tests if t.removed != ((t.parent, t.child) in network.arcs))
        pruning = PruningResult(
            pruner.rule, pruner.threshold, pruner.significance, pruner.unit, tuple(tests)
        )
    by_model = [outcome.name for outcome in roles.outcomes if candidates is not None]
    findings = NetworkFindings(
        structure_method=settings.method,
        outcome_model=None if candidates is None else "selected" if candidates else "smoothed",
        experts=experts,
        arcs=describe_arcs(study, roles, ground, network.dag, cases, resampled.strength, pruning),
        left_out_arcs=ground.left_out,
        pruning=pruning,
        unseen_rows=unseen_rows(network, cases, tables.fallback, by_model),
    )
    return Learned(network, resampled.networks, findings)


def _outcome_candidates(study: Study, roles: Roles, ground: Ground) -> list[str] | None:
    """The factors that a logistic model may add to the outcome's parents. None for no model."""
    settings, outcome = study.content, roles.outcome
    if outcome is None:
        return None
    if settings.searches:
        if not roles.adjusters and settings.design == "severity":
            return None
    elif settings.method == "given" or any(
        arc[1] == outcome.name and origin != "adjustment" for arc, origin in ground.imposed.items()
    ):
        return [] if roles.adjusters else None
    arcs = [(factor.name, outcome.name) for factor in roles.predictors]
    return [
        arc[0] for arc in arcs if not (arc in ground.forbidden or against_tiers(arc, ground.tiers))
    ]
