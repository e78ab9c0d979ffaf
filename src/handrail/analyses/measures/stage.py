"""Judge the study's measures by what its design can give."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from handrail.analyses.fault_tree.results import StudyTree
from handrail.analyses.fault_tree.stage import resampled_shares, study_tree
from handrail.analyses.measures.coding_errors import CodesAmong
from handrail.analyses.measures.results import CodingAllowance, InspectionResults, MeasureResults
from handrail.analyses.measures.settings import MeasureKeys, MeasureOption, Measures
from handrail.analyses.sensitivity.stage import study_sensitivity
from handrail.analyses.time.schedules import Changes
from handrail.analyses.time.stage import MOST_RESAMPLES, StudyTimeline, study_timeline
from handrail.learn.resampling import resampled_counts
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, listed
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.model.progress import no_progress
from handrail.stats.coder_error import Fit, effect_ratios, plan_under_errors
from handrail.stats.counts import distinct_rows
from handrail.stats.information_value import information_value
from handrail.stats.interventions import (
    RiskModel,
    bad_state_of,
    dynamic_model,
    miscoded_share_model,
    network_model,
    scaled_model,
    tree_model,
)
from handrail.stats.measures import Measure, MeasurePlan, factors_of
from handrail.stats.transitions import join_tables
from handrail.study.network.constraints import network_node
from handrail.study.network.learning import Learned, learn_network
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import outcome_meaning
from handrail.study.run import Run
from handrail.study.settings import Study, with_settings
from handrail.study.variables import NOT_STATED, Variable

MOST_RELEARNED = 100
LEAST_ERROR_DRAWS = 1000  # for steady quantiles, however few the resamples
RARE = 1e-5  # a base rate so low that ratios of risks no longer depend on it


def plan_measures(run: Run[MeasureKeys]) -> MeasureResults | None:
    study, roles = run.study, run.roles
    timeline, tree = study_timeline(run), study_tree(run)
    if (settings := study.content.measures) is None:
        return None
    usable = _objectives(study, roles, timeline, tree)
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
                        "{state!r} is one state of {name!r}, which {objective!r} cannot use.",
                        state=found[1],
                        name=found[0],
                        objective=objective,
                    ),
                    "Set `objective: accidents`.",
                )
        factor = found[1] if found else variable_meant(name)
        _check_removable(factor, roles)
        return factor

    def variable_meant(name: str) -> str:
        if tree and objective == "top-event":
            return roles.require(name, {*tree.tree.probabilities, *roles.factors})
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
    target = roles.outcome.name if roles.outcome else None
    with study.source.at("measures"), threadpool_limits(1):
        factors = factors_of(measures)
        rows, doubted = roles.accidents.index, factors
        if timeline and objective == "curve":
            target, models = _main_curve(timeline), _curves(run.learned, timeline, factors)
            rows, fits = _population(roles), _scaled(roles, models, factors)
        elif tree and objective == "top-event":
            target, doubted = tree.tree.top, list(tree.shares)
            fits = _trees(study, roles, tree, factors)
        elif objective in ("accidents", "outcomes"):
            rows = rows[roles.outcomes[0].found[rows]] if objective == "outcomes" else rows
            fits = _touches(study, roles, factors, rows)
        else:
            rows = _population(roles)
            fits = _scaled(roles, _risks(study, roles, run.learned, factors), factors)
        plan, coding = _plan(CodesAmong(run, rows), settings, measures, fits, doubted)
    on_curve = bool(objective == "curve" and timeline and timeline.results.is_index)
    return MeasureResults(
        objective=objective,
        target=target,
        is_index=on_curve or bool(objective == "top-event" and tree and tree.shares),
        currency=settings.currency,
        plan=plan,
        on_events=tuple(
            one.name
            for one in roles.factors.values()
            if one.kind == "event" and one.name in factors
        ),
        coding=coding,
    )


def _plan(
    codes: CodesAmong[MeasureKeys],
    settings: Measures,
    measures: Sequence[Measure],
    fits: Sequence[Fit],
    factors: Sequence[str],
) -> tuple[MeasurePlan, CodingAllowance | None]:
    coded, seed = _as_coded(codes.run.roles), codes.run.study.content.seed
    recall, precision = ((ends[0], ends[-1]) for ends in (settings.recall, settings.precision))
    variables = [coded[name] for name in factors if name in coded]
    errors = codes.errors(variables, recall, precision, max(len(fits) - 1, LEAST_ERROR_DRAWS))
    plan = plan_under_errors(measures, settings.budget, fits, factors, errors, seed)
    allowance = CodingAllowance(
        recall=recall,
        precision=precision,
        unchecked=tuple(name for name, one in errors.items() if not one.checked),
        checked={name: one.checked for name, one in errors.items() if one.checked},
    )
    return plan, allowance if errors else None


def _objectives(
    study: Study, roles: Roles, timeline: StudyTimeline | None, tree: StudyTree | None
) -> list[str]:
    """The objectives that the study allows, the default first. None is P(outcome | accident)."""
    curve = timeline is not None
    if timeline and roles.severity:
        curve = _main_curve(timeline) != roles.severity.name
    applies = {
        "curve": curve,
        "risk": outcome_meaning(study) == "risk",
        "relative-risk": roles.given_accident and not outcome_meaning(study),
        "outcomes": roles.severity,
        "top-event": tree,
        "accidents": True,
    }
    return [name for name, holds in applies.items() if holds]


def _as_coded(roles: Roles) -> dict[str, Variable]:
    return {one.name: one for each in roles.factors.values() for one in (each, *each.members)}


def _check_removable(name: str, roles: Roles) -> None:
    if (factor := _as_coded(roles).get(name)) is None:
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
            msg("Name one of its factors: {states}.", states=listed(factor.shown_states, most=3)),
        )


def _measure(name: str, option: MeasureOption, meant: Callable[[str], str]) -> Measure:
    factors = list(map(meant, option.removes))
    if twice := repeated(factors):
        raise HandrailError(
            msg("{name!r} lists {twice} twice.", name=name, twice=listed(twice)), "List it once."
        )
    return Measure(name, option.cost, dict(zip(factors, option.removes.values(), strict=True)))


def _risks(study: Study, roles: Roles, learned: Learned, factors: Sequence[str]) -> list[RiskModel]:
    """Without a base rate, the network is learned again for rare accidents, and gives ratios."""
    outcome, relative = roles.outcomes[0], outcome_meaning(study) is None
    if relative:
        resamples = min(study.content.resamples, MOST_RELEARNED)
        rare = with_settings(study, base_rate=RARE, resamples=resamples)
        learned = learn_network(rare, roles, learned.stated, no_progress)
    networks = (learned.network, *learned.resampled)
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

    def model(network: Network) -> RiskModel:
        marked = (
            replace(one, bad_state=bad[one.name]) if one.name in bad else one for one in network
        )
        return network_model(Network(marked), nodes, outcome.name, outcome.states[0])

    models = list(map(model, networks))
    return [_against_nothing(one, factors, np.divide) for one in models] if relative else models


def _against_nothing(
    model: RiskModel, factors: Sequence[str], compare: Callable[[Floats, Floats], Floats]
) -> RiskModel:
    baseline = model.risks(np.ones((1, len(factors))))
    return RiskModel(lambda stays: compare(model.risks(stays), baseline))


def _main_curve(timeline: StudyTimeline) -> str:
    return next(iter(timeline.results.undisturbed))


def _curves(learned: Learned, timeline: StudyTimeline, factors: Sequence[str]) -> list[RiskModel]:
    time, target = timeline.results, _main_curve(timeline)
    end = len(time.slices)
    start = max((change.slice for change in time.findings), default=0) + 1
    if start >= end:
        raise HandrailError("No slice follows the last finding.", "Raise `slices` in `time`.")
    seen, bad = Changes(time.findings).held(end), bad_state_of(learned.network.node(target))
    drawn = learned.resampled[:MOST_RESAMPLES]
    dynamics = [
        timeline.dynamic,
        *(join_tables(n, time.transitions.carries, time.rule) for n in drawn),
    ]
    models = [dynamic_model(one, factors, target, bad, range(start, end), seen) for one in dynamics]
    # Among accidents alone a hazard can seem to protect, so no removal may raise the curve.
    return (
        [_against_nothing(one, factors, np.minimum) for one in models] if time.is_index else models
    )


def _marks(roles: Roles, factors: Sequence[str]) -> pd.DataFrame:
    coded = _as_coded(roles)
    marks = {name: coded[name].failed for name in factors}
    return pd.DataFrame(marks, index=roles.accidents.index)


def _population(roles: Roles) -> pd.Index:
    """The rows that the network stands for. Where accidents are rare, controls stand for all."""
    rows = roles.cases.index
    return rows.difference(roles.accidents.index) if roles.design == "case-control" else rows


def _scaled(roles: Roles, models: Sequence[RiskModel], factors: Sequence[str]) -> list[Fit]:
    """A network is not learned again for each error: the factors' effects are scaled instead."""
    coded, rows = _as_coded(roles), _population(roles)
    shares = np.array([coded[name].failed[rows].mean() if name in coded else 0 for name in factors])

    def fit(model: RiskModel, if_coded: Floats, if_not: Floats) -> RiskModel:
        return scaled_model(model, effect_ratios(shares, if_coded, if_not))

    return [partial(fit, model) for model in models]


def _trees(study: Study, roles: Roles, found: StudyTree, factors: Sequence[str]) -> list[Fit]:
    def fit(drawn: Mapping[str, float], if_coded: Floats, if_not: Floats) -> RiskModel:
        coded = np.array([drawn.get(name, found.tree.probabilities[name]) for name in found.shares])
        shares = (coded * if_coded + (1 - coded) * if_not).clip(0, 1).tolist()
        tree = found.tree.with_probabilities(dict(zip(found.shares, shares, strict=True)))
        return tree_model(tree, factors)

    resampled = resampled_shares(study, _marks(roles, list(found.shares)))
    return [partial(fit, one) for one in ({}, *resampled)]


def _touches(study: Study, roles: Roles, factors: Sequence[str], rows: pd.Index) -> list[Fit]:
    """Models that count the accidents with a removed factor. A blank counts as not having it."""
    coded = _as_coded(roles)
    if unclear := [name for name in factors if coded[name].graded and not coded[name].bad_state]:
        raise HandrailError(
            msg("{unclear} has no bad state to remove.", unclear=listed(unclear)),
            "Make it a yes/no factor.",
        )
    patterns, counts = distinct_rows(_marks(roles, factors).loc[rows].to_numpy() == 1)
    drawn = resampled_counts(counts, study.content.resamples, study.content.seed)
    return [partial(miscoded_share_model, patterns, row.astype(float)) for row in (counts, *drawn)]


def worth_inspecting(run: Run[MeasureKeys]) -> InspectionResults | None:
    """The value of information for the target of `sensitivity`, given its evidence."""
    study, roles, learned = run.study, run.roles, run.learned
    if (watched := study_sensitivity(run)) is None:
        return None
    target, given = watched.target, watched.given
    # An event cannot be inspected beforehand, and no inspection finds "not stated".
    names = [x.name for x in roles.predictors if x.kind != "event" and NOT_STATED not in x.states]
    found = information_value(learned.network, target, given, names, resampled=learned.resampled)
    return InspectionResults(
        target=target, given=given, is_risk=outcome_meaning(study) == "risk", factors=tuple(found)
    )
