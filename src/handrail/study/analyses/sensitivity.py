"""Which of the learned network's numbers and factors the study's target depends on most."""

import numpy as np

from handrail.model.errors import HandrailError
from handrail.stats.information_value import information_value
from handrail.stats.ranking import top_chances
from handrail.stats.sensitivity import sensitivity
from handrail.stats.shares import resampled_intervals
from handrail.study.designs import outcome_meaning
from handrail.study.network.learning import Learned
from handrail.study.network.structure import network_node
from handrail.study.results.measures import InspectionResults
from handrail.study.results.sensitivity import SensitivityResults
from handrail.study.roles import Roles
from handrail.study.settings import Study
from handrail.study.settings.sensitivity import Sensitivity
from handrail.study.tables.columns import state_meant
from handrail.study.validation.prediction import usual_target

MOST_ENTRIES = 50


def study_sensitivity(study: Study, roles: Roles, learned: Learned) -> SensitivityResults | None:
    settings, net = study.content.sensitivity or Sensitivity(), learned.network
    if settings.target == "none":
        return None
    with study.source.at("sensitivity"):
        target = network_node(settings.target, roles) if settings.target else usual_target(roles)
        if target is None:
            if settings == Sensitivity():
                return None
            raise HandrailError(
                "The study has no outcome and no top node to watch.", "Name a `target`."
            )
        node = net.node(target)
        state = state_meant(node.states, settings.state or node.bad_state or node.states[0])
        named = {network_node(name, roles): value for name, value in settings.given.items()}
        given = {name: state_meant(net.states(name), value) for name, value in named.items()}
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


def worth_inspecting(
    study: Study, roles: Roles, learned: Learned, watched: SensitivityResults
) -> InspectionResults:
    """About the target of `sensitivity`, and given what is given there."""
    target, given = watched.target, watched.given
    names = [factor.name for factor in roles.predictors]
    found = information_value(learned.network, target, given, names, resampled=learned.resampled)
    return InspectionResults(
        target=target, given=given, is_risk=outcome_meaning(study) == "risk", factors=tuple(found)
    )
