"""The support for each arc (bootstrap strength), and the table rows with no training data."""

from collections.abc import Container

import numpy as np
import pandas as pd

from handrail.learn.equivalence import undecided_arcs
from handrail.learn.information import dependence
from handrail.learn.training_data import TrainingData
from handrail.model.graph import Arc, Dag
from handrail.model.network import Network
from handrail.stats.counts import cross_table
from handrail.stats.shares import Share, share_of
from handrail.study.network.constraints import ArcConstraints
from handrail.study.network.results import ArcResult, PruningResult, UnseenRows
from handrail.study.roles.assigning import Roles
from handrail.study.settings import Study


def describe_arcs(
    study: Study,
    roles: Roles,
    constraints: ArcConstraints,
    dag: Dag,
    cases: TrainingData,
    strength: pd.DataFrame,
    pruning: PruningResult | None,
) -> tuple[ArcResult, ...]:
    """The arcs by falling bootstrap strength, and then by mutual information."""
    support = {
        (row["parent"], row["child"]): (row["strength"], row["direction"])
        for row in strength.to_dict("records")
    }
    settled = [arc for arc in dag.arcs if arc in constraints.imposed or arc in constraints.accepted]
    undecided = undecided_arcs(dag, settled, constraints.forbidden, constraints.tiers)
    # In a case-control sample, the outcome's share was chosen by whoever drew it.
    sampled = [one.name for one in roles.outcomes if study.content.design == "case-control"]

    def described(arc: Arc) -> ArcResult:
        parent, child = arc
        inside, outside = _child_shares(roles, arc)
        others = [other for other in dag.parents(child) if other != parent]
        arc_strength, direction = support.get(arc, (0.0, 0.5))
        learned = "experts and data" if arc in constraints.accepted else "data"
        return ArcResult(
            parent=parent,
            child=child,
            origin=constraints.imposed.get(arc, learned),
            belief=constraints.accepted.get(arc),
            strength=arc_strength,
            direction=direction,
            undecided=arc in undecided,
            dependence=dependence(cases, arc, others, pruning.unit if pruning else "bits"),
            child_share_with=None if child in sampled else inside,
            child_share_without=None if child in sampled else outside,
            excess=inside.count - inside.total * (outside.share or 0) if inside and outside else 0,
        )

    arcs = sorted(map(described, dag.arcs), key=lambda arc: (arc.parent, arc.child))
    return tuple(sorted(arcs, key=lambda arc: (-arc.strength, -arc.dependence.information)))


def _child_shares(roles: Roles, arc: Arc) -> tuple[Share | None, Share | None]:
    if any(node.graded for node in roles.nodes if node.name in arc):
        return None, None
    inside, outside = cross_table(roles.cases, arc[:1], arc[1:])
    return share_of(inside[0], inside.sum()), share_of(outside[0], outside.sum())


def unseen_rows(
    network: Network, cases: TrainingData, fallback: str, modelled: Container[str]
) -> tuple[UnseenRows, ...]:
    found = []
    for name, counts in cases.counts(network.dag).items():
        parents, seen = network.parents(name), counts.any(axis=-1)
        if seen.all():
            continue
        combinations = tuple(
            tuple(cases.states[parent][at] for parent, at in zip(parents, row, strict=True))
            for row in np.argwhere(~seen).tolist()
        )
        filled_by = fallback if len(parents) > 1 and seen.any() else "smoothing"
        filled_by = "logistic model" if name in modelled else filled_by
        found.append(UnseenRows(name, tuple(parents), seen.size, combinations, filled_by))
    return tuple(found)
