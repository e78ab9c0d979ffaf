"""What the learned network says of its hierarchy."""

import numpy as np

from handrail.analyses.hierarchy.results import HierarchyResults, LevelResult
from handrail.engine.queries import posterior
from handrail.model.errors import DataError
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.stats.shares import Estimate, resampled_intervals, share_of
from handrail.stats.variation import diagnose_failure
from handrail.study.network.learning import Learned
from handrail.study.roles.designs import outcome_meaning
from handrail.study.roles.hierarchy import Level
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys


def check_top(run: Run[NetworkKeys]) -> None:
    """The top node is diagnosed from its failure, which its gates must allow."""
    if hierarchy := run.roles.hierarchy:
        top = hierarchy.levels[hierarchy.top].variable
        if not posterior(run.outline, targets=top.name)[top.name][top.failure]:
            with run.study.source.at("hierarchy" if run.study.content.hierarchy else "fault_tree"):
                raise DataError(
                    msg("{name!r} can never happen with these gates and inputs.", name=top.name),
                    "Change the logic or the inputs of the gates below it.",
                )


def describe_hierarchy(run: Run[NetworkKeys]) -> HierarchyResults | None:
    study, roles, learned = run.study, run.roles, run.learned
    if (hierarchy := roles.hierarchy) is None:
        return None
    quantity = "sample" if roles.given_accident else "index"
    inside = {parent for parent, _ in hierarchy.arcs}
    unsettled = {
        name
        for name, one in hierarchy.levels.items()
        if one.source == "hidden" and one.form != "gate"
    }
    return HierarchyResults(
        tuple(_described(level, learned) for level in hierarchy.levels.values()),
        "probability" if outcome_meaning(study) == "risk" else quantity,
        tuple(factor.name for factor in roles.predictors if factor.name not in inside),
        diagnose_failure(
            learned.network, hierarchy.top, learned.resampled, unsettled, hierarchy.levels.keys()
        ),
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
