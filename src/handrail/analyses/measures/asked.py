"""The study's measures and what they are judged by, settled before the network is learned."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from handrail.analyses.fault_tree.stage import filled_tree
from handrail.analyses.measures.settings import MeasureKeys, MeasureOption
from handrail.analyses.time.schedules import Change
from handrail.analyses.time.stage import check_time
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.stats.interventions import RiskModel, bad_state_of, network_model, tree_model
from handrail.stats.measures import Measure, factors_of
from handrail.study.network.constraints import network_node
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import outcome_meaning
from handrail.study.run import Run, once_per_run
from handrail.study.settings import Study
from handrail.study.variables import Variable


@once_per_run
def asked_measures(run: Run[MeasureKeys]) -> tuple[str, list[Measure]] | None:
    """The objective, and the measures."""
    study, roles = run.study, run.roles
    if (settings := study.content.measures) is None or not settings.options:
        return None
    plan, filled = check_time(run), filled_tree(run)
    main_curve, tree = plan.resilience.nodes[0] if plan else None, filled.tree if filled else None
    usable = usable_objectives(study, roles, main_curve)
    objective = settings.objective or usable[0]
    if objective not in usable:
        with study.source.at("measures", "objective"):
            raise HandrailError(
                msg("This study cannot judge measures by {objective!r}.", objective=objective),
                msg("Use {usable}.", usable=listed(usable)),
            )

    def meant(name: str) -> str:
        if found := roles.as_state(name):
            network_node(found[0], roles)
            if objective in ("curve", "top-event"):
                raise HandrailError(
                    msg(
                        "{found!r} is one state of {other_found!r}, which {objective!r} cannot "
                        "use.",
                        found=found[1],
                        other_found=found[0],
                        objective=objective,
                    ),
                    "Set `objective: accidents`.",
                )
        factor = found[1] if found else variable_meant(name)
        _check_removable(factor, roles)
        return factor

    def variable_meant(name: str) -> str:
        if tree and objective == "top-event":
            return roles.require(name, {*tree.probabilities, *roles.factors})
        if objective in ("accidents", "outcomes"):
            name = roles.require(name, roles.factors)
            if objective == "accidents" and name in roles.unchosen:
                return name
        name = network_node(name, roles)
        if roles.outcome and name == roles.outcome.name:
            raise HandrailError(
                msg("{name!r} is the outcome.", name=name), "Name the factors that lead to it."
            )
        return name

    measures = []
    for name, option in settings.options.items():
        with study.source.at("measures", "options", name):
            measures.append(_measure(name, option, meant))
    if plan and objective == "curve":
        with study.source.at("time", "findings"):
            slices_after(plan.findings.changes, plan.resilience.slices)
    with study.source.at("measures"):
        factors = factors_of(measures)
        if tree and objective == "top-event":
            tree_model(tree, factors)
        elif objective in ("accidents", "outcomes"):
            _require_bad_states(roles, factors)
        elif objective == "curve":
            for name in factors:
                bad_state_of(run.outline.node(name))
        else:
            risk_model(roles, factors, run.outline)
    return objective, measures


def slices_after(findings: Sequence[Change], end: int) -> range:
    """Those in which measures act."""
    if (start := max((change.slice for change in findings), default=0) + 1) >= end:
        raise HandrailError("No slice follows the last finding.", "Raise `slices` in `time`.")
    return range(start, end)


def usable_objectives(study: Study, roles: Roles, main_curve: str | None) -> list[str]:
    """The objectives that the study allows, the default first. None is P(outcome | accident)."""
    applies = {
        "curve": main_curve and not (roles.severity and main_curve == roles.severity.name),
        "risk": outcome_meaning(study) == "risk",
        "relative-risk": roles.given_accident and not outcome_meaning(study),
        "outcomes": roles.severity,
        "top-event": study.content.fault_tree,
        "accidents": True,
    }
    return [name for name, holds in applies.items() if holds]


def as_coded(roles: Roles) -> dict[str, Variable]:
    return {one.name: one for each in roles.factors.values() for one in (each, *each.members)}


def _check_removable(name: str, roles: Roles) -> None:
    if (factor := as_coded(roles).get(name)) is None:
        return
    # A yes/no event may once have been a cause, on which stored studies have measures.
    if factor.kind == "event" and (factor.members or name not in roles.factors):
        raise HandrailError(
            msg("{name!r} is an event, and a measure acts on a cause or a setting.", name=name),
            "Name what leads to it.",
        )
    if factor.members:
        raise HandrailError(
            msg("{name!r} is a whole dimension, which no measure can remove.", name=name),
            msg(
                "Name one of its factors: {shown_states}.",
                shown_states=listed(factor.shown_states, most=3),
            ),
        )


def _measure(name: str, option: MeasureOption, meant: Callable[[str], str]) -> Measure:
    factors = list(map(meant, option.removes))
    if twice := repeated(factors):
        raise HandrailError(
            msg("{name!r} lists {twice} twice.", name=name, twice=listed(twice)), "List it once."
        )
    return Measure(name, option.cost, dict(zip(factors, option.removes.values(), strict=True)))


def _require_bad_states(roles: Roles, factors: Sequence[str]) -> None:
    coded = as_coded(roles)
    if unclear := [name for name in factors if coded[name].graded and not coded[name].bad_state]:
        raise HandrailError(
            msg("{unclear} has no bad state to remove.", unclear=listed(unclear)),
            "Make it a yes/no factor.",
        )


def risk_model(roles: Roles, factors: Sequence[str], network: Network) -> RiskModel:
    states = [found for name in factors if (found := roles.as_state(name))]
    if twice := repeated([node for node, _ in states]):
        raise HandrailError(
            msg(
                "The risk can be worked out for measures on only one factor of {twice!r}.",
                twice=twice[0],
            ),
            "Keep one of them, or set `objective: accidents`.",
        )
    bad, node_of = dict(states), {state: node for node, state in states}
    nodes = [node_of.get(name, name) for name in factors]
    marked = (replace(one, bad_state=bad[one.name]) if one.name in bad else one for one in network)
    outcome = roles.outcomes[0]
    return network_model(Network(marked), nodes, outcome.name, outcome.states[0])
