"""Which of the learned network's numbers and factors the study's target depends on most."""

import numpy as np

from handrail.analyses.sensitivity.results import SensitivityResults
from handrail.analyses.sensitivity.settings import SensitivityKeys
from handrail.engine.queries import posterior
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.stats.ranking import top_chances
from handrail.stats.sensitivity import SensitivityAnalysis, sensitivity
from handrail.stats.shares import resampled_intervals
from handrail.study.network.named_states import named_evidence, node_and_state
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import outcome_meaning
from handrail.study.run import Run, once_per_run
from handrail.study.settings import Study
from handrail.study.variables import NOT_STATED

MOST_ENTRIES = 50


@once_per_run
def sensitivity_question(run: Run[SensitivityKeys]) -> tuple[str, str, dict[str, str]] | None:
    """The target, its state, and the evidence."""
    study, roles = run.study, run.roles
    settings, net = study.content.sensitivity, run.outline
    if settings.target == "none":
        return None
    asked = ("sensitivity",) in study.source.lines
    with study.source.at("sensitivity"):
        target, named = roles.usual_target if asked else _meaningful_target(roles), None
        if settings.target:
            target, named = node_and_state(settings.target, roles)
        if target is None:
            if not asked:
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
                msg("{target!r} is the target, so it cannot be given too.", target=target),
                "Remove it from `given`.",
            )
        if given:
            posterior(net, given)  # refuses evidence that cannot occur
    return target, state, given


@once_per_run
def study_sensitivity(run: Run[SensitivityKeys]) -> SensitivityResults | None:
    if (question := sensitivity_question(run)) is None:
        return None
    study, roles, learned, (target, state, given) = run.study, run.roles, run.learned, question
    settings, net = study.content.sensitivity, learned.network
    with study.source.at("sensitivity"):

        def analysed(network: Network) -> SensitivityAnalysis:
            return sensitivity(network, target, state, given).without(roles.adjust_for, NOT_STATED)

        found, again = analysed(net), map(analysed, learned.resampled)
        nodes = [name for name in found.nodes if name not in roles.adjust_for]
        draws = np.array(
            [[one.probability, *(one.nodes.get(name, 0) for name in nodes)] for one in again]
        )
    return SensitivityResults(
        target=target,
        state=state,
        given=given,
        quantity=_quantity(study, roles),
        value=found.probability,
        interval=resampled_intervals(draws[:, :1])[0],
        top_three=dict(zip(nodes, top_chances(draws[:, 1:]), strict=True)),
        nodes=tuple(found.entries(1, name)[0] for name in nodes),
        entries=tuple(one for one in found.entries(MOST_ENTRIES) if one.derivative),
        change=settings.change,
        tornado=tuple(found.tornado(settings.change)),
    )


def _meaningful_target(roles: Roles) -> str | None:
    """An accident, or a top event. How an accident ended is neither: severity is not risk."""
    if roles.given_accident:
        return roles.usual_target
    return roles.hierarchy.top if roles.hierarchy else None


def _quantity(study: Study, roles: Roles) -> str:
    if outcome_meaning(study) == "risk":
        return "risk"
    return "sample" if roles.given_accident else "accidents"
