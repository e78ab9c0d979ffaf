"""Constraints on structure learning: required and forbidden arcs, tiers and priors."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache, partial

from handrail.learn.pruning import Pruner, checked_condition
from handrail.model.codebook import KINDS
from handrail.model.errors import DataError, HandrailError, suggest
from handrail.model.graph import Arc, Dag
from handrail.model.language import msg
from handrail.study.coding.books import study_book
from handrail.study.experts.results import ExpertResults
from handrail.study.names import find_name, folded
from handrail.study.network.results import LeftOutArc
from handrail.study.roles.assigning import Roles
from handrail.study.settings import Study
from handrail.study.settings.network import Pruning
from handrail.study.variables import refuse_state

# Unanimous experts are worth odds of 99 to 1, so that enough data can still overrule them.
MAX_BELIEF = 0.99


@dataclass(frozen=True)
class ArcConstraints:
    """`imposed` is the whitelist, with the origin of each arc, and `forbidden` the blacklist."""

    imposed: Mapping[Arc, str]
    forbidden: Sequence[Arc]
    tiers: list[list[str]]
    accepted: Mapping[Arc, float]
    """The belief in each arc that the experts accept."""
    beliefs: Mapping[Arc, float]
    """The prior probability of each arc in the search."""
    left_out: tuple[LeftOutArc, ...]
    often_stated: Set[Arc] = frozenset()
    """The imposed arcs that enough reports state, whatever their origin. None is pruned."""
    directions: Sequence[Arc] = ()
    """The arcs that more reports state than their reverse, by falling lead."""
    left_out_links: tuple[LeftOutArc, ...] = ()

    def allows(self, arc: Arc) -> bool:
        return not (arc in self.forbidden or against_tiers(arc, self.tiers))


def build_constraints(study: Study, roles: Roles, experts: ExpertResults | None) -> ArcConstraints:
    """The constraints from the study's settings, its design and the experts' accepted arcs."""
    settings = study.content
    structure, method = settings.structure, settings.method
    if experts is None and method in ("experts", "hybrid"):
        with study.source.at("structure", "method"):
            raise HandrailError(
                msg("The method `{method}` needs the experts' answers.", method=method),
                "Name their questionnaires under `experts`, or set `method: tabu`.",
            )
    required = _arcs(study, roles, "require")
    forbidden = [*_arcs(study, roles, "forbid"), *_against_design(study, roles, required)]
    tiers = _tiers(study, roles)
    backward = against_kinds(roles)
    adjusting = [(one.name, outcome.name) for one in roles.adjusters for outcome in roles.outcomes]
    imposed = {**dict.fromkeys(adjusting, "adjustment"), **dict.fromkeys(required, "required")}
    nodes = [node.name for node in roles.nodes]
    with study.source.at("structure", "require"):
        Dag(nodes, imposed)
    if experts is None or method not in ("experts", "hybrid"):
        forbidden += [arc for arc in backward if arc not in imposed]
        return ArcConstraints(imposed, forbidden, tiers, {}, {}, ())

    rated = {(arc.parent, arc.child): arc for arc in experts.arcs}
    accepted = {arc: rated[arc].belief or 0.0 for arc in experts.accepted}
    as_prior = method == "hybrid" and structure.expert_arcs == "prior"

    def obstacle(arc: Arc) -> str | None:
        if set(arc).intersection(roles.levels):
            return "the hierarchy alone gives the arcs of its nodes"
        if not set(arc).issubset(nodes):
            return "an end of it is kept out of the network"
        if arc in forbidden:
            return "the study or its design forbids it"
        if against_tiers(arc, tiers):
            return "it runs against the tiers"
        if as_prior:
            return (
                "settings come before causes, and causes before events" if arc in backward else None
            )
        most = structure.max_parents
        if most is not None and sum(child == arc[1] for _, child in imposed) >= most:
            return "its effect has `max_parents` parents already"
        try:
            Dag(nodes, [*imposed, arc])
        except HandrailError:
            return "it would close a cycle with the required arcs"
        return None

    left_out, beliefs = [], {}
    new = accepted.keys() - imposed.keys() - set(roles.hierarchy.arcs if roles.hierarchy else ())
    for arc in sorted(new, key=lambda arc: (-accepted[arc], arc)):
        if reason := obstacle(arc):
            left_out.append(LeftOutArc(*arc, reason))
        elif as_prior:
            beliefs[arc] = min(max(accepted[arc], 0.5), MAX_BELIEF)
        else:
            imposed[arc] = "experts"
    # Low belief may be mere ignorance; only low plausibility speaks against an arc.
    for arc, rating in rated.items() if as_prior else ():
        doubted = rating.plausibility is not None and rating.plausibility < 0.5
        if doubted and arc not in accepted and set(arc).issubset(nodes):
            beliefs[arc] = max(rating.plausibility or 0.0, 1 - MAX_BELIEF)
    forbidden += [arc for arc in backward if arc not in imposed]
    return ArcConstraints(imposed, forbidden, tiers, accepted, beliefs, tuple(left_out))


def against_kinds(roles: Roles) -> list[Arc]:
    """Settings come before causes, and causes before events. A factor of no kind is free."""
    rank = {one.name: KINDS.index(one.kind) for one in roles.predictors if one.kind}
    return [(parent, child) for parent in rank for child in rank if rank[parent] > rank[child]]


def against_tiers(arc: Arc, tiers: Sequence[Sequence[str]]) -> bool:
    rank = {name: position for position, tier in enumerate(tiers) for name in tier}
    return rank.get(arc[0], 0) > rank.get(arc[1], len(tiers))


def pruner_for(study: Study, roles: Roles, constraints: ArcConstraints) -> Pruner | None:
    """Unless the study says otherwise, a network is pruned only if experts shaped it."""
    settings = study.content
    pruning = settings.pruning or (Pruning() if settings.method in ("experts", "hybrid") else None)
    if pruning is None or pruning.rule == "none":
        return None
    given = {}
    for position, test in enumerate(pruning.tests):
        with study.source.at("pruning", "tests", position):
            for arc in test.arcs:
                parent, child, *held = (network_node(name, roles) for name in (*arc, *test.given))
                given[parent, child] = checked_condition((parent, child), held, roles.cases.columns)
    return Pruner(
        pruning.rule,
        pruning.threshold,
        pruning.significance,
        pruning.unit,
        keep={arc for arc, origin in constraints.imposed.items() if origin != "experts"}
        | set(constraints.often_stated),
        given=given,
        strata={outcome.name: roles.adjust_for for outcome in roles.outcomes},
    )


def network_node(name: str, roles: Roles) -> str:
    """The node that the study means by a name or a code."""
    meant = roles.require(name)
    if meant in roles.factors and (reason := roles.kept_out(roles.factors[meant])):
        raise DataError(
            msg(
                "{meant!r} is kept out of the network ({reason}).", meant=meant, reason=msg(reason)
            ),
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
                arcs.append((roles.require(parent), roles.require(child)))
            _check_beside_hierarchy(arcs[-1], roles, required=key == "require")
    nodes = {node.name for node in roles.nodes}.difference(roles.levels)
    return [arc for arc in arcs if set(arc) <= nodes]


def _check_beside_hierarchy(arc: Arc, roles: Roles, required: bool) -> None:
    hierarchy = roles.hierarchy
    if hierarchy and set(arc) & set(hierarchy.levels) and (arc in hierarchy.arcs) != required:
        raise HandrailError(
            msg(
                "The arc {parent} -> {child} is not in the hierarchy, which alone gives the arcs "
                "of its nodes."
                if required
                else (
                    "The arc {parent} -> {child} is in the hierarchy, which alone gives the arcs "
                    "of its nodes."
                ),
                parent=arc[0],
                child=arc[1],
            ),
            "Remove it here, and list each node's parents in its `factors` under `hierarchy`.",
        )


def _against_design(study: Study, roles: Roles, required: Sequence[Arc]) -> list[Arc]:
    """The outcome causes nothing, and no factor causes an adjusting column."""
    on_top = [end.name for end in roles.outcomes if end.name in roles.levels]
    arcs = [
        *((end.name, node.name) for end in roles.outcomes for node in roles.nodes if node != end),
        *((node.name, start.name) for start in roles.adjusters for node in roles.predictors),
        *((one.name, top) for one in roles.predictors for top in on_top),
    ]
    for parent, child in set(required).intersection(arcs):
        with study.source.at("structure", "require"):
            raise HandrailError(
                msg(
                    "The arc {parent} -> {child} leaves the outcome or enters an adjusting column.",
                    parent=parent,
                    child=child,
                ),
                "Reverse or remove it.",
            )
    return arcs


def _declared_dimensions(study: Study) -> set[str]:
    book = study_book(study)
    return {folded(one.name) for one in book.dimensions} if book else set()


def _tiers(study: Study, roles: Roles) -> list[list[str]]:
    """Each tier's nodes. A factor named on its own leaves the tier of its dimension."""
    dimensions = {folded(factor.dimension) for factor in roles.factors.values()}
    declared = cache(partial(_declared_dimensions, study))
    by_dimension: dict[str, int] = {}
    by_name: dict[str, int] = {}
    for position, tier in enumerate(study.content.structure.tiers):
        for name in tier:
            with study.source.at("structure", "tiers", position):
                if folded(name) in dimensions:
                    placed, key = by_dimension, folded(name)
                elif meant := find_name(name, roles.cases.columns, roles.other_names):
                    placed, key = by_name, meant
                elif folded(name) in declared():
                    continue  # a dimension with no factor
                else:
                    refuse_state(name, roles.factors.values())
                    raise HandrailError(
                        msg("The tier {name!r} is neither a dimension nor a factor.", name=name),
                        suggest(name, [*sorted(dimensions), *roles.factors]),
                    )
                if placed.setdefault(key, position) != position:
                    raise HandrailError(
                        msg("{name!r} stands in two tiers.", name=name), "Keep one of them."
                    )
    tier_of = {
        **{one.name: by_dimension.get(folded(one.dimension)) for one in roles.predictors},
        **by_name,
    }
    return [
        [node.name for node in roles.nodes if tier_of.get(node.name) == position]
        for position in range(len(study.content.structure.tiers))
    ]
