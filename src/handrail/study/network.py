"""Learn a study's network within what the study and its design allow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from handrail.analysis.counts import cross_table
from handrail.analysis.shares import Share, share_of
from handrail.learn.bootstrap import bootstrap
from handrail.learn.counting import Cases, encode
from handrail.learn.equivalence import undecided_arcs
from handrail.learn.logistic import with_logistic_node
from handrail.learn.parameters import family_counts, fit
from handrail.learn.structure import learn_structure
from handrail.model.errors import HandrailError, suggest
from handrail.model.graph import Arc
from handrail.model.network import Network
from handrail.study.cell_tests import folded
from handrail.study.results.network import ArcResult, NetworkFindings
from handrail.study.roles import Roles
from handrail.study.settings import Study
from handrail.study.variables import find_name, require_name


@dataclass(frozen=True, eq=False)
class Learned:
    network: Network
    resampled: Sequence[Network]
    findings: NetworkFindings
    empty_rows: dict[str, tuple[int, int]]
    """For each node, how many rows of its table no report fills, and how many there are."""


def learn_network(study: Study, roles: Roles, progress: Callable[[int, int], None]) -> Learned:
    settings = study.content
    cases = roles.cases[[node.name for node in roles.nodes]]
    required = _arcs(study, roles, "require")
    adjusting = [(one.name, outcome.name) for one in roles.adjusters for outcome in roles.outcomes]
    forbidden = [*_arcs(study, roles, "forbid"), *_against_design(study, roles, required)]
    tiers = _tiers(study, roles)
    # Beside adjusting columns, the outcome's parents come from a logistic model, not the search.
    candidates = _outcome_candidates(roles, forbidden, tiers) if adjusting else []
    modelled = [(name, outcome.name) for name in candidates for outcome in roles.outcomes]

    def finish(network: Network, drawn: Cases) -> Network:
        if not adjusting:
            return network
        return with_logistic_node(
            network,
            drawn,
            name=roles.outcomes[0].name,
            candidates=candidates,
            max_parents=settings.structure.max_parents,
        )

    search: dict[str, Any] = {
        "score": settings.structure.score,
        "require": [*required, *adjusting],
        "forbid": [*forbidden, *(arc for arc in modelled if arc not in required)],
        "tiers": tiers,
        "max_parents": settings.structure.max_parents,
        "seed": settings.seed,
    }
    with study.source.at("structure", "require"):
        fitted = fit(learn_structure(cases, **search), cases, prior=settings.tables.prior)
    variables = {variable.name: variable for variable in roles.nodes}
    network = Network(
        (
            replace(
                node,
                comment=variables[node.name].definition,
                bad_state=variables[node.name].bad_state,
            )
            for node in finish(fitted, encode(cases).merged())
        ),
        name=settings.title or "",
    )
    resampled = bootstrap(
        cases,
        settings.resamples,
        prior=settings.tables.prior,
        progress=progress,
        finish=finish,
        **search,
    )
    support = {
        (row["parent"], row["child"]): (row["strength"], row["direction"])
        for row in resampled.strength.to_dict("records")
    }
    origin = {**dict.fromkeys(adjusting, "adjustment"), **dict.fromkeys(required, "required")}
    undecided = undecided_arcs(network.dag, search["require"], search["forbid"], tiers)
    arcs = [
        ArcResult(
            *arc,
            origin.get(arc, "data"),
            *support.get(arc, (0.0, 0.5)),
            arc in undecided,
            *_child_shares(roles, arc),
        )
        for arc in network.arcs
    ]
    totals = {name: counts.sum(axis=-1) for name, counts in family_counts(network, cases).items()}
    return Learned(
        network,
        resampled.networks,
        NetworkFindings(
            arcs=tuple(sorted(arcs, key=lambda arc: (-arc.strength, arc.parent, arc.child)))
        ),
        {name: (int((rows == 0).sum()), rows.size) for name, rows in totals.items()},
    )


def _outcome_candidates(
    roles: Roles, forbidden: Sequence[Arc], tiers: list[list[str]]
) -> list[str]:
    (outcome,) = roles.outcomes
    rank = {name: position for position, tier in enumerate(tiers) for name in tier}
    return [
        factor.name
        for factor in roles.predictors
        if (factor.name, outcome.name) not in forbidden
        and rank.get(factor.name, 0) <= rank.get(outcome.name, len(tiers))
    ]


def _child_shares(roles: Roles, arc: Arc) -> tuple[Share | None, Share | None]:
    if any(node.graded for node in roles.nodes if node.name in arc):
        return None, None
    inside, outside = cross_table(roles.cases, arc[:1], arc[1:])
    return share_of(inside[0], inside.sum()), share_of(outside[0], outside.sum())


def network_node(name: str, roles: Roles) -> str:
    """The node that the study means by a name or a code."""
    meant = require_name(name, roles.cases.columns)
    if meant in roles.factors and (reason := roles.kept_out(roles.factors[meant])):
        raise HandrailError(
            f"{meant!r} is kept out of the network ({reason}).",
            "Remove it here or, if it was settled before the accident, set `after_event: false`.",
        )
    return meant


def _arcs(study: Study, roles: Roles, key: str) -> list[Arc]:
    arcs = []
    for position, (parent, child) in enumerate(getattr(study.content.structure, key)):
        with study.source.at("structure", key, position):
            if key == "require":
                arcs.append((network_node(parent, roles), network_node(child, roles)))
            else:
                names = roles.cases.columns
                arcs.append((require_name(parent, names), require_name(child, names)))
    nodes = {node.name for node in roles.nodes}
    return [arc for arc in arcs if set(arc) <= nodes]


def _against_design(study: Study, roles: Roles, required: Sequence[Arc]) -> list[Arc]:
    """The outcome causes nothing, and no factor causes an adjusting column."""
    arcs = [
        *((end.name, node.name) for end in roles.outcomes for node in roles.nodes if node != end),
        *((node.name, start.name) for start in roles.adjusters for node in roles.predictors),
    ]
    for parent, child in set(required).intersection(arcs):
        with study.source.at("structure", "require"):
            raise HandrailError(
                f"The arc {parent} -> {child} leaves the outcome or enters an adjusting column.",
                "Reverse or remove it.",
            )
    return arcs


def _tiers(study: Study, roles: Roles) -> list[list[str]]:
    """Each tier's nodes. A factor named on its own leaves the tier of its dimension."""
    dimensions = {folded(factor.dimension) for factor in roles.factors.values()}
    by_dimension: dict[str, int] = {}
    by_name: dict[str, int] = {}
    for position, tier in enumerate(study.content.structure.tiers):
        for name in tier:
            with study.source.at("structure", "tiers", position):
                if folded(name) in dimensions:
                    placed, key = by_dimension, folded(name)
                elif meant := find_name(name, roles.cases.columns):
                    placed, key = by_name, meant
                else:
                    raise HandrailError(
                        f"The tier {name!r} is neither a dimension nor a factor.",
                        suggest(name, [*sorted(dimensions), *roles.factors]),
                    )
                if placed.setdefault(key, position) != position:
                    raise HandrailError(f"{name!r} stands in two tiers.", "Keep one of them.")
    tier_of = {
        **{one.name: by_dimension.get(folded(one.dimension)) for one in roles.predictors},
        **by_name,
    }
    return [
        [node.name for node in roles.nodes if tier_of.get(node.name) == position]
        for position in range(len(study.content.structure.tiers))
    ]
