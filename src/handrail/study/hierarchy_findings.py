"""What the learned network says of its hierarchy."""

from collections.abc import Iterator

import numpy as np

from handrail.analysis.shares import Estimate, resampled_intervals, share_of
from handrail.analysis.variation import diagnose_failure
from handrail.engine.queries import posterior
from handrail.model.language import t
from handrail.model.network import Network
from handrail.model.wording import in_words, percent
from handrail.study.designs import outcome_meaning
from handrail.study.hierarchy import Level
from handrail.study.network import Learned
from handrail.study.results import Finding
from handrail.study.results.hierarchy import HierarchyFindings, LevelResult
from handrail.study.roles import Roles
from handrail.study.settings import Study


def describe_hierarchy(study: Study, roles: Roles, learned: Learned) -> HierarchyFindings | None:
    if (hierarchy := roles.hierarchy) is None:
        return None
    quantity = "sample" if roles.given_accident else "index"
    inside = {parent for parent, _ in hierarchy.arcs}
    unsettled = {
        name
        for name, one in hierarchy.levels.items()
        if one.source == "hidden" and one.form != "gate"
    }
    return HierarchyFindings(
        tuple(_described(level, learned) for level in hierarchy.levels.values()),
        "probability" if outcome_meaning(study) == "risk" else quantity,
        tuple(factor.name for factor in roles.predictors if factor.name not in inside),
        diagnose_failure(
            learned.network, hierarchy.top, learned.resampled, unsettled, hierarchy.levels.keys()
        ),
    )


def hierarchy_audit(learned: Learned) -> Iterator[Finding]:
    if gaps := learned.unidentified:
        named = [
            t("“{name}” (by {share} on average)", name=name, share=percent(gap))
            for name, gap in gaps.items()
        ]
        yield Finding(
            "unidentified",
            t(
                "The reports do not settle the free tables. Other starts of EM fit them as well "
                "or better, and disagree on the chance of failure of {names}. The intervals do "
                "not include this doubt.",
                names=in_words(named),
            ),
            t(
                "Do not quote those nodes' shares, tables or sensitivities. Keep their gates, "
                "learn them as noisy-ORs, or code them in a column."
            ),
            tuple(gaps),
        )


def _described(level: Level, learned: Learned) -> LevelResult:
    node = level.variable

    def numbers(network: Network) -> list[float]:
        noisy = network.parameters(node.name)[:, 0].tolist() if level.form == "noisy-or" else []
        return [posterior(network, targets=node.name)[node.name][node.failure], *noisy]

    intervals = resampled_intervals(np.array([numbers(one) for one in learned.resampled]))
    failure, *strengths = map(Estimate, numbers(learned.network), intervals)
    return LevelResult(
        name=node.name,
        parents=level.parents,
        bad_state=node.failure,
        source=level.source,
        column=level.column,
        form=level.form,
        fails_at=level.fails_at,
        kind=level.kind,
        strengths=tuple(strengths[:-1]),
        leak=strengths[-1] if strengths else None,
        failure=failure,
        counted=share_of(node.found.sum(), node.values.count()),
    )
