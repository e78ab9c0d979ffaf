"""Which of the learned network's numbers and factors the study's target depends on most."""

import numpy as np

from handrail.analyses.sensitivity.results import SensitivityResults
from handrail.analyses.sensitivity.settings import Sensitivity, SensitivityKeys
from handrail.model.errors import HandrailError
from handrail.stats.ranking import top_chances
from handrail.stats.sensitivity import sensitivity
from handrail.stats.shares import resampled_intervals
from handrail.study.network.named_states import named_evidence, node_and_state
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import outcome_meaning
from handrail.study.run import Run, once_per_run
from handrail.study.settings import Study

MOST_ENTRIES = 50


@once_per_run
def study_sensitivity(run: Run[SensitivityKeys]) -> SensitivityResults | None:
    study, roles, learned = run.study, run.roles, run.learned
    settings, net = study.content.sensitivity, learned.network
    if settings.target == "none":
        return None
    with study.source.at("sensitivity"):
        target, named = roles.usual_target, None
        if settings.target:
            target, named = node_and_state(settings.target, roles)
        if target is None:
            if settings == Sensitivity():
                return None
            raise HandrailError(
                "The study has no outcome and no top node to watch.", "Name a `target`."
            )
        node = net.node(target)
        if named:
            state = named_evidence({named: settings.state or "yes"}, roles)[target]
        else:
            state = roles.state(target, settings.state or node.bad_state or node.states[0])
        given = named_evidence(settings.given, roles)
        if target in given:
            raise HandrailError(
                f"{target!r} is the target, so it cannot be given too.", "Remove it from `given`."
            )
        found = sensitivity(net, target, state, given)
        again = (sensitivity(one, target, state, given) for one in learned.resampled)
        draws = np.array(
            [[one.probability, *(one.nodes.get(name, 0) for name in found.nodes)] for one in again]
        )
    return SensitivityResults(
        target=target,
        state=state,
        given=given,
        quantity=_quantity(study, roles),
        value=found.probability,
        interval=resampled_intervals(draws[:, :1])[0],
        top_three=dict(zip(found.nodes, top_chances(draws[:, 1:]), strict=True)),
        nodes=tuple(found.entries(1, name)[0] for name in found.nodes),
        entries=tuple(one for one in found.entries(MOST_ENTRIES) if one.derivative),
        change=settings.change,
        tornado=tuple(found.tornado(settings.change)),
    )


def _quantity(study: Study, roles: Roles) -> str:
    if outcome_meaning(study) == "risk":
        return "risk"
    return "sample" if roles.given_accident else "accidents"
