"""What a study's network and accidents say about new records."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.analyses.scenarios.settings import ScenarioKeys
from handrail.analyses.scenarios.stage import choose_factors, ranked_scenarios
from handrail.analyses.scenarios.states import with_state_columns, with_state_factors
from handrail.engine.batches import marginals, predict
from handrail.engine.queries import posterior
from handrail.model.network import Network
from handrail.scoring.results import (
    Accuracy,
    ExternalValidation,
    LikelyFactor,
    Prediction,
    Quantity,
    ScenarioMatch,
)
from handrail.stats import metrics
from handrail.stats.counts import factor_states
from handrail.stats.shares import resampled_intervals
from handrail.study.new_reports.records import NewRecords
from handrail.study.roles.designs import outcome_meaning, scenario_risks
from handrail.study.run import Run

LIKELY_SHOWN = 3
LEAST_LIKELY = 0.05
# Arcs far from the evidence nudge nearly every share, so a rise must be large enough to act on.
LEAST_RATIO = 1.2
_QUANTITIES: Mapping[str | None, Quantity] = {
    "severity": "outcome_share_among_accidents",
    "risk": "absolute_risk",
    None: "odds_ratio",
}


def estimates(run: Run[ScenarioKeys], cases: pd.DataFrame) -> list[Prediction | None]:
    """A factor that a report does not mention counts as absent, as it did in training."""
    roles, outcome = run.roles, run.roles.outcome
    if outcome is None:
        return _relative_risks(run, cases)
    quantity = _QUANTITIES[outcome_meaning(run.study)]
    names = [one.name for one in [*roles.adjusters, *roles.predictors]]
    _, firsts, kinds = np.unique(
        factor_states(cases, names), axis=0, return_index=True, return_inverse=True
    )
    rows = cases[names].iloc[firsts]
    # The record to compare with has no factor, and the commonest state of each graded one.
    plain = rows.assign(
        **{
            one.name: str(one.values.value_counts().idxmax()) if one.graded else one.states[1]
            for one in roles.predictors
        }
    )

    def answer(network: Network) -> NDArray[np.float64]:
        chances = predict(network, rows, outcome.name)[list(outcome.states)].to_numpy()
        if quantity != "odds_ratio":
            return chances[:, 0]
        usual = predict(network, plain, outcome.name)[list(outcome.states)].to_numpy()
        return np.asarray(chances[:, 0] * usual[:, 1] / (chances[:, 1] * usual[:, 0]))

    intervals = resampled_intervals(np.stack([answer(net) for net in run.learned.resampled]))
    # Rounded, so that records with equal answers tie in the validation.
    values = [float(f"{value:.12g}") for value in answer(run.learned.network)]
    distinct = [Prediction(quantity, *one) for one in zip(values, intervals, strict=True)]
    blank = rows[[one.name for one in roles.predictors]].isna().all(axis=1).to_numpy()
    return [None if blank[kind] else distinct[kind] for kind in kinds.ravel()]


def _relative_risks(run: Run[ScenarioKeys], cases: pd.DataFrame) -> list[Prediction | None]:
    factors = choose_factors(run)
    cases, roles = (
        with_state_columns(cases, run.roles, factors),
        with_state_factors(run.roles, factors),
    )
    risks = scenario_risks(run.study, roles, factors) if factors else None
    found: list[Prediction | None] = []
    for row in factor_states(cases, factors):
        risk = None
        if risks and row.min() == 0:
            risk = risks[np.ravel_multi_index(tuple(row), [2] * len(row))].relative_risk
        found.append(risk and Prediction("relative_risk", risk.value, risk.interval))
    return found


def scenario_matches(run: Run[ScenarioKeys], cases: pd.DataFrame) -> list[ScenarioMatch | None]:
    def rank_scenarios() -> dict[frozenset[str], int]:
        return {frozenset(one.factors): rank for rank, one in enumerate(ranked_scenarios(run), 1)}

    factors = choose_factors(run)
    ranks = run.cache_after_coding.run("ranks", rank_scenarios, ScenarioKeys)
    cases = with_state_columns(cases, run.roles, factors)
    past = factor_states(with_state_factors(run.roles, factors).accidents, factors)

    @cache
    def match(row: tuple[int, ...]) -> ScenarioMatch | None:
        found, unknown = (
            tuple(name for name, code in zip(factors, row, strict=True) if code == wanted)
            for wanted in (0, -1)
        )
        if not found:
            return None
        count = int(((past == row) | (np.array(row) < 0)).all(axis=1).sum())
        rank = ranks.get(frozenset(found)) if count and not unknown else None
        return ScenarioMatch(found, unknown, count, rank)

    return [match(tuple(row)) for row in factor_states(cases, factors).tolist()]


def likely_unmentioned(
    run: Run[ScenarioKeys], stated: pd.DataFrame
) -> list[tuple[LikelyFactor, ...]]:
    """The factors that what a record states makes likelier than usual, the greatest rise first.

    Only what it states is evidence, since a factor that it does not mention may be present.
    """
    roles, network = run.roles, run.learned.network
    factors = [factor for factor in roles.predictors if not factor.graded]
    if not factors:
        return [()] * len(stated)
    evidence = stated[[one.name for one in roles.predictors]].assign(**roles.given_accident)
    given = marginals(network, evidence)
    names = [factor.name for factor in factors]
    shares = np.column_stack(
        [given[one.name][:, network.states(one.name).index(one.states[0])] for one in factors]
    )
    before = posterior(network, roles.given_accident, names)
    usual = [float(before[factor.name][factor.states[0]]) for factor in factors]
    raised = shares >= np.maximum(LEAST_LIKELY, LEAST_RATIO * np.array(usual))
    rises = np.where(raised & (factor_states(stated, names) < 0), shares - usual, 0)
    best = np.argsort(-rises, axis=1, kind="stable")[:, :LIKELY_SHOWN]
    return [
        tuple(LikelyFactor(names[at], row[at], usual[at]) for at in places if rise[at] > 0)
        for row, rise, places in zip(shares.tolist(), rises.tolist(), best.tolist(), strict=True)
    ]


def validate(
    run: Run[ScenarioKeys],
    records: NewRecords,
    found: Sequence[Prediction | None],
    threshold: float,
) -> ExternalValidation | None:
    outcome = run.roles.outcome
    if outcome is None or outcome.name not in records.cases:
        return None
    codes = factor_states(records.cases, [outcome.name])[:, 0]
    if (codes < 0).all():
        return None
    used, left_out = np.ones(len(codes), dtype=bool), {}
    for reason, flags in (
        ("in the study", np.array([name is not None for name in records.in_study_as])),
        ("outside the study's filter", np.array(records.outside_filter)),
        ("outcome unknown", codes < 0),
        ("no factor known", np.array([one is None for one in found])),
    ):
        if (flags & used).any():
            left_out[reason] = tuple(compress(records.ids, flags & used))
        used &= ~flags
    truth, scores = codes[used] == 0, np.array([one.value for one in compress(found, used) if one])
    accuracy = None
    # In a sample with a chosen ratio of controls, only the order of the scores can be checked.
    if run.study.content.design != "case-control" and used.any():
        base_rate = float(outcome.found.sum() / outcome.values.count())
        accuracy = Accuracy(
            metrics.brier_score(truth, scores),
            base_rate,
            metrics.brier_score(truth, np.full(len(truth), base_rate)),
            metrics.calibration(truth, scores, metrics.bins_for(len(truth))),
            metrics.confusion(truth, scores, threshold),
        )
    ranking = metrics.auc(truth, scores), metrics.roc_curve(truth, scores)
    return ExternalValidation(len(truth), int(truth.sum()), left_out, *ranking, accuracy)
