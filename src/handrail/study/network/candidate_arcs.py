"""The arcs to ask experts about."""

from itertools import combinations
from math import sqrt

import numpy as np

from handrail.model.errors import HandrailError
from handrail.model.graph import Arc
from handrail.model.language import msg
from handrail.stats.counts import cross_table
from handrail.study.network.constraints import build_constraints
from handrail.study.roles.assigning import Roles
from handrail.study.settings import Study, with_settings
from handrail.study.settings.experts import Experts
from handrail.study.variables import Variable


def listed_arcs(study: Study, roles: Roles) -> list[Arc]:
    arcs = []
    for position, ends in enumerate((study.content.experts or Experts()).candidates.arcs):
        with study.source.at("experts", "candidates", "arcs", position):
            parent, child = map(roles.require, ends)
            if parent == child:
                raise HandrailError(
                    msg("{parent!r} cannot be its own cause.", parent=parent), "Remove this arc."
                )
        arcs.append((parent, child))
    return list(dict.fromkeys(arcs))


def candidate_arcs(study: Study, roles: Roles) -> tuple[list[Arc], int]:
    """The arcs to ask about, and how many more the cap left out."""
    if arcs := listed_arcs(study, roles):
        return arcs, 0
    settings = (study.content.experts or Experts()).candidates
    # The form comes before any answers, so only the study's own constraints apply.
    structure = study.content.structure.model_copy(update={"method": "tabu"})
    unasked = with_settings(study, structure=structure)
    constraints = build_constraints(unasked, roles, None)
    rank = {name: place for place, tier in enumerate(constraints.tiers) for name in tier}
    names, forbidden = list(roles.cases.columns), set(constraints.forbidden)
    by_tiers = settings.source == "tiers"

    def allowed(parent: Variable, child: Variable) -> bool:
        if (arc := (parent.name, child.name)) in forbidden or roles.by_definition(arc):
            return False
        if parent.name in rank and child.name in rank:
            return rank[parent.name] + by_tiers <= rank[child.name]
        return not by_tiers or child is roles.outcome

    variables = [*roles.predictors, *roles.outcomes]
    pairs = [(_association(roles, *pair), pair) for pair in combinations(variables, 2)]
    chosen: list[Arc] = []
    left_out = 0
    for association, (one, other) in sorted(pairs, key=lambda pair: -abs(pair[0])):
        if by_tiers or association > 0:
            ways = [(a.name, b.name) for a, b in ((one, other), (other, one)) if allowed(a, b)]
            # A pair's two directions are asked together or not at all.
            if left_out or len(chosen) + len(ways) > settings.at_most:
                left_out += len(ways)
            else:
                chosen += ways
    if not chosen:
        with study.source.at("experts", "candidates"):
            raise HandrailError(
                msg("No arc to ask about comes from the {source}.", source=msg(settings.source)),
                "Give two or more `tiers` under `structure`, raise `at_most`, or list the arcs as "
                "`candidates` under `experts`.",
            )
    return sorted(chosen, key=lambda arc: (names.index(arc[0]), names.index(arc[1]))), left_out


def _association(roles: Roles, one: Variable, other: Variable) -> float:
    """Cramér's V; negative for two yes/no factors that avoid each other."""
    counts = cross_table(roles.cases, [one.name], [other.name])
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return 0.0
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    chi_square = ((counts - expected) ** 2 / expected).sum()
    apart = not (one.graded or other.graded) and counts[0, 0] < expected[0, 0]
    return (-1 if apart else 1) * sqrt(chi_square / counts.sum() / (min(counts.shape) - 1))
