"""Backward from a finding to its factors, and forward from factors to what follows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from handrail.analyses.reasoning.results import StateBar, StateBars
from handrail.analyses.reasoning.settings import ReasoningKeys
from handrail.model.network import Network
from handrail.stats.diagnosis import Diagnosis, NodeState, diagnose, state_shares
from handrail.stats.forward import Forward, reason_forward
from handrail.study.coding.encoder import BLANK_STRATUM
from handrail.study.names import folded
from handrail.study.network.named_states import named_evidence, node_and_state
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import outcome_meaning
from handrail.study.run import Run, once_per_run
from handrail.study.settings.reports import YEAR
from handrail.study.variables import NOT_STATED, by_definition

DEFAULT_DIAGNOSES = 3
# States that a user's column may hold, and that say only that nothing was recorded.
SILENT_STATES = {NOT_STATED, BLANK_STRATUM, "unknown", "not reported", "未说明", "不详", "未知"}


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
    asked = []
    for position, name in enumerate(settings.diagnosis):
        with study.source.at("diagnosis", position):
            asked.append(node_and_state(name, roles))
            if (node := asked[-1][0]) in roles.levels:  # Its gates may rule a state out.
                for state in nodes[node].shown_states:
                    state_shares(run.outline, {node: state}, {})
    backward = [
        (name, state)
        for name, named in asked or [(name, None) for name in names]
        for state in ([named] if named else nodes[name].shown_states)
    ]
    forward = []
    for position, given in enumerate(settings.forward):
        with study.source.at("forward", position):
            forward.append(named_evidence(given, roles))
            among = _forward_among(run)
            state_shares(run.outline, {**among, **forward[-1]}, among)  # it must be possible
    return Questions(list(dict.fromkeys(backward)), forward)


def _factor_states(roles: Roles, given: Mapping[str, str]) -> list[NodeState]:
    """Without the year, silent states, and those that go with what is given by definition."""
    known = [roles.variables[name].member(state) for name, state in given.items()]
    return [
        (factor.name, state)
        for factor in roles.predictors
        if folded(factor.name) != YEAR
        for state in factor.shown_states
        if folded(state) not in SILENT_STATES
        and not any(by_definition(one, factor.member(state)) for one in known)
    ]


def _conditions(
    run: Run[ReasoningKeys], name: str
) -> tuple[Mapping[str, str], Mapping[str, str], list[str]]:
    """For a finding: the evidence beside it, that behind its baseline, and the strata."""
    among = run.roles.given_accident
    strata = [adjuster for adjuster in run.roles.adjust_for if adjuster != name]
    if name in among:
        # The baseline is the controls, since a whole case-control sample is no population.
        return {}, {} if outcome_meaning(run.study) else {name: "no"}, strata
    return among, among, strata


def _forward_among(run: Run[ReasoningKeys]) -> Mapping[str, str]:
    return {} if outcome_meaning(run.study) else run.roles.given_accident


def backward(run: Run[ReasoningKeys]) -> list[Diagnosis]:
    asked, roles, learned = questions(run), run.roles, run.learned
    diagnoses = []
    for name, state in asked.backward:
        among, before, strata = _conditions(run, name)
        diagnoses.append(
            diagnose(
                roles.accidents if among else roles.cases,
                (name, state),
                _factor_states(roles, {name: state}),
                learned.network,
                learned.resampled,
                strata,
                among=among,
                before=before,
            )
        )
    return diagnoses


def forward(run: Run[ReasoningKeys]) -> list[Forward]:
    """By default, from the common factor that reaches the most others."""
    asked, roles, learned = questions(run), run.roles, run.learned
    network, among = learned.network, _forward_among(run)
    targets = [(one.name, one.states[0]) for one in roles.outcomes if not among]
    targets += [(one.name, one.failure) for one in reversed(roles.upper)]
    cases = asked.forward
    if not cases and roles.commonest:
        first = max(roles.commonest[:10], key=lambda name: len(_downstream(network, {name})))
        cases = [{first: roles.factors[first].states[0]}]
    answers = []
    for position, given in enumerate(cases):
        reached = _downstream(network, set(given)) | {one.name for one in roles.outcomes}
        every = [*targets, *_factor_states(roles, given)]
        if following := [(name, state) for name, state in every if name in reached - set(given)]:
            with run.study.source.at("forward", position):
                answers.append(reason_forward(given, following, network, learned.resampled, among))
    return answers


def state_bars(run: Run[ReasoningKeys]) -> Iterator[StateBars]:
    """For what the study asks. Otherwise for the outcome, the top node or the commonest factor."""
    asked, roles = questions(run), run.roles
    findings = asked.backward
    if not run.study.content.diagnosis:
        top = [(one.name, one.failure) for one in roles.upper if one.name == roles.usual_target]
        findings = [] if asked.forward else [*findings, *top][:1]
    for name, state in findings:
        yield _bars(run, {name: state}, *_conditions(run, name))
    for position, given in enumerate(asked.forward):
        with run.study.source.at("forward", position):
            bars = _bars(run, given, _forward_among(run), _forward_among(run), ())
        yield bars


def _bars(
    run: Run[ReasoningKeys],
    given: Mapping[str, str],
    among: Mapping[str, str],
    before: Mapping[str, str],
    strata: Sequence[str],
) -> StateBars:
    network, evidence = run.learned.network, {**among, **given}
    shares = state_shares(network, evidence, before, strata)
    if strata:  # The evidence's own share is shown as the rest of the report gives it.
        plain = state_shares(network, evidence, before)
        shares |= {target: pair for target, pair in plain.items() if target[0] in given}
    hidden = {*run.roles.adjust_for, *among} - set(given)
    bars = (StateBar(*target, *pair) for target, pair in shares.items() if target[0] not in hidden)
    return StateBars(dict(given), tuple(strata), tuple(bars))


def _downstream(network: Network, names: set[str]) -> set[str]:
    reached = set(names)
    for name in network.dag.order:
        if reached.intersection(network.parents(name)):
            reached.add(name)
    return reached
