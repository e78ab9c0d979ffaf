"""Backward from a finding to its factors, and forward from factors to what follows."""

from collections.abc import Mapping
from dataclasses import dataclass

from handrail.analyses.reasoning.settings import ReasoningKeys
from handrail.model.network import Network
from handrail.stats.diagnosis import Diagnosis, NodeState, diagnose
from handrail.stats.forward import Forward, reason_forward
from handrail.study.network.named_states import named_evidence, node_and_state
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import outcome_meaning
from handrail.study.run import Run, once_per_run
from handrail.study.variables import by_definition

DEFAULT_DIAGNOSES = 3


@dataclass(frozen=True)
class Questions:
    """Settled before the network is learned, so that a misspelt name is refused at once."""

    backward: list[NodeState]
    forward: list[dict[str, str]]


@once_per_run
def questions(run: Run[ReasoningKeys]) -> Questions:
    study, roles = run.study, run.roles
    settings, nodes = study.content, {node.name: node for node in [*roles.nodes, *roles.upper]}
    names = [outcome.name for outcome in roles.outcomes] or roles.commonest[:DEFAULT_DIAGNOSES]
    if roles.hierarchy and not roles.outcome:
        names = []  # The top node has a diagnosis of its own.
    with study.source.at("diagnosis"):
        asked = [node_and_state(name, roles) for name in settings.diagnosis]
    backward = [
        (name, state)
        for name, named in asked or [(name, None) for name in names]
        for state in ([named] if named else nodes[name].shown_states)
    ]
    forward = []
    for position, given in enumerate(settings.forward):
        with study.source.at("forward", position):
            forward.append(named_evidence(given, roles))
    return Questions(list(dict.fromkeys(backward)), forward)


def _factor_states(roles: Roles, given: Mapping[str, str]) -> list[NodeState]:
    """Without those that go with what is given by definition."""
    known = [roles.variables[name].member(state) for name, state in given.items()]
    return [
        (factor.name, state)
        for factor in roles.predictors
        for state in factor.shown_states
        if not any(by_definition(one, factor.member(state)) for one in known)
    ]


def backward(run: Run[ReasoningKeys]) -> list[Diagnosis]:
    study, asked, roles, learned = run.study, questions(run), run.roles, run.learned
    diagnoses = []
    for name, state in asked.backward:
        among: Mapping[str, str] = roles.given_accident
        before = among
        if name in among:
            # The baseline is the controls, since a whole case-control sample is no population.
            among, before = {}, {} if outcome_meaning(study) else {name: "no"}
        diagnoses.append(
            diagnose(
                roles.accidents if among else roles.cases,
                (name, state),
                _factor_states(roles, {name: state}),
                learned.network,
                learned.resampled,
                [adjuster for adjuster in roles.adjust_for if adjuster != name],
                among=among,
                before=before,
            )
        )
    return diagnoses


def forward(run: Run[ReasoningKeys]) -> list[Forward]:
    """By default, from the common factor that reaches the most others."""
    study, asked, roles, learned = run.study, questions(run), run.roles, run.learned
    network = learned.network
    among = {} if outcome_meaning(study) else roles.given_accident
    targets = [(one.name, one.states[0]) for one in roles.outcomes if not among]
    targets += [(one.name, one.failure) for one in reversed(roles.upper)]
    cases = asked.forward
    if not cases and roles.commonest:
        first = max(roles.commonest[:10], key=lambda name: len(_downstream(network, {name})))
        cases = [{first: roles.factors[first].states[0]}]
    answers = []
    for given in cases:
        reached = _downstream(network, set(given)) | {one.name for one in roles.outcomes}
        every = [*targets, *_factor_states(roles, given)]
        if following := [(name, state) for name, state in every if name in reached - set(given)]:
            answers.append(reason_forward(given, following, network, learned.resampled, among))
    return answers


def _downstream(network: Network, names: set[str]) -> set[str]:
    reached = set(names)
    for name in network.dag.order:
        if reached.intersection(network.parents(name)):
            reached.add(name)
    return reached
