"""Judge the study's measures by what its design can give."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from handrail.analyses.fault_tree.results import StudyTree
from handrail.analyses.fault_tree.stage import resampled_shares, study_tree
from handrail.analyses.measures.asked import as_coded, asked_measures, risk_model, slices_after
from handrail.analyses.measures.coding_errors import CodesAmong
from handrail.analyses.measures.results import CodingAllowance, InspectionResults, MeasureResults
from handrail.analyses.measures.settings import MeasureKeys, Measures
from handrail.analyses.sensitivity.stage import study_sensitivity
from handrail.analyses.time.schedules import Changes
from handrail.analyses.time.stage import MOST_RESAMPLES, StudyTimeline, study_timeline
from handrail.learn.resampling import resampled_counts
from handrail.model.arrays import Floats
from handrail.model.progress import no_progress
from handrail.stats.coder_error import Fit, effect_ratios, plan_under_errors
from handrail.stats.counts import distinct_rows
from handrail.stats.information_value import information_value
from handrail.stats.interventions import (
    RiskModel,
    bad_state_of,
    dynamic_model,
    miscoded_share_model,
    scaled_model,
    tree_model,
)
from handrail.stats.measures import Measure, MeasurePlan, factors_of
from handrail.stats.transitions import join_tables
from handrail.study.network.learning import Learned, learn_network
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import outcome_meaning
from handrail.study.run import Run
from handrail.study.settings import Study, with_settings
from handrail.study.variables import NOT_STATED

MOST_RELEARNED = 100
LEAST_ERROR_DRAWS = 1000  # for steady quantiles, however few the resamples
RARE = 1e-5  # a base rate so low that ratios of risks no longer depend on it


def plan_measures(run: Run[MeasureKeys]) -> MeasureResults | None:
    study, roles = run.study, run.roles
    timeline, tree = study_timeline(run), study_tree(run)
    if (settings := study.content.measures) is None or (asked := asked_measures(run)) is None:
        return None
    objective, measures = asked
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
    coded, seed = as_coded(codes.run.roles), codes.run.study.content.seed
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


def _risks(study: Study, roles: Roles, learned: Learned, factors: Sequence[str]) -> list[RiskModel]:
    """Without a base rate, the network is learned again for rare accidents, and gives ratios."""
    relative = outcome_meaning(study) is None
    if relative:
        resamples = min(study.content.resamples, MOST_RELEARNED)
        rare = with_settings(study, base_rate=RARE, resamples=resamples)
        learned = learn_network(rare, roles, learned.stated, no_progress)
    networks = (learned.network, *learned.resampled)
    models = [risk_model(roles, factors, network) for network in networks]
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
    bad, after = bad_state_of(learned.network.node(target)), slices_after(time.findings, end)
    seen = Changes(time.findings).held(end)
    drawn = learned.resampled[:MOST_RESAMPLES]
    dynamics = [
        timeline.dynamic,
        *(join_tables(n, time.transitions.carries, time.rule) for n in drawn),
    ]
    models = [dynamic_model(one, factors, target, bad, after, seen) for one in dynamics]
    # Among accidents alone a hazard can seem to protect, so no removal may raise the curve.
    return (
        [_against_nothing(one, factors, np.minimum) for one in models] if time.is_index else models
    )


def _marks(roles: Roles, factors: Sequence[str]) -> pd.DataFrame:
    coded = as_coded(roles)
    marks = {name: coded[name].failed for name in factors}
    return pd.DataFrame(marks, index=roles.accidents.index)


def _population(roles: Roles) -> pd.Index:
    """The rows that the network stands for. Where accidents are rare, controls stand for all."""
    rows = roles.cases.index
    return rows.difference(roles.accidents.index) if roles.design == "case-control" else rows


def _scaled(roles: Roles, models: Sequence[RiskModel], factors: Sequence[str]) -> list[Fit]:
    """A network is not learned again for each error: the factors' effects are scaled instead."""
    coded, rows = as_coded(roles), _population(roles)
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
