"""How well the study's network predicts one node in reports that it was not learned from."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from handrail.analyses.validation.holdout import HoldoutSplit, split_holdout
from handrail.analyses.validation.results import (
    Baseline,
    CrossValidation,
    HeldOutRecord,
    HeldOutValidation,
)
from handrail.analyses.validation.settings import ValidationKeys, ValidationSettings
from handrail.engine.batches import predict
from handrail.model.arrays import Flags, Floats, Ints
from handrail.model.errors import DataError
from handrail.model.language import msg
from handrail.stats import metrics
from handrail.stats.baseline import brier_gain, compared_aucs, stratum_shares
from handrail.stats.folds import stratified_folds
from handrail.study.network.constraints import network_node
from handrail.study.network.folds import Fold, Folds
from handrail.study.run import Run, once_per_run
from handrail.study.tables.columns import state_meant
from handrail.study.variables import Variable

STAGE = "Cross-validating"
MOST_REPORTS_UNASKED = 20_000
MOST_FOLDS = 1_000
LITTLE_BELOW = 0.05
"""A gain in AUC."""


@dataclass(frozen=True, eq=False)
class ValidationPlan:
    """Settled before the network is learned, so that a fault is refused at once."""

    target: Variable
    positive: str
    settings: ValidationSettings
    aside: HoldoutSplit | None = None


class _Predictions(NamedTuple):
    given: list[str]
    """The nodes that the network was given."""
    adjusters: list[str]
    chances: Floats
    """[by the network, by the adjusting columns, by the usual share][report]"""


@once_per_run
def validate(run: Run[ValidationKeys]) -> CrossValidation | None:
    if (plan := plan_validation(run)) is None:
        return None
    return run.on_folds("validation", partial(cross_validate, plan), ValidationKeys)


@once_per_run
def plan_validation(run: Run[ValidationKeys]) -> ValidationPlan | None:
    study, coded, roles = run.study, run.coded, run.roles
    asked = study.content.validation
    settings = asked or ValidationSettings()
    if settings.target == "none":
        return None
    with study.source.at("validation"):
        name = network_node(settings.target, roles) if settings.target else roles.usual_target
        target = next((one for one in [*roles.nodes, *roles.upper] if one.name == name), None)
        if target is None:
            fault = "The study has no outcome and no top node to predict.", "Name a `target`."
        elif (
            target.name in roles.levels and (source := roles.levels[target.name].source) != "coded"
        ):
            fault = (
                msg(
                    "{name!r} is {source}, so the reports have no value of their own for it, and "
                    "the network could only be compared with its own rule.",
                    name=name,
                    source=msg(source),
                ),
                "Code it in a `column`, or name another `target`.",
            )
        else:
            positive = state_meant(target.states, settings.positive or target.failure)
            if held := settings.holdout:
                aside = split_holdout(run, held, target, positive)
                return ValidationPlan(target, positive, settings, aside)
            hits, known = int((target.values == positive).sum()), target.values.count()
            fewest = min(hits, known - hits)
            costly = known > MOST_REPORTS_UNASKED or coded.learned_from_decisions
            if asked is None and (costly or fewest < settings.folds):
                return None
            if fewest >= 2 and settings.folds <= min(known, MOST_FOLDS):
                return ValidationPlan(target, positive, settings)
            fault = (
                msg(
                    "{name!r} is {positive!r} in {hits:,} of {known:,} reports, which cannot be "
                    "split into {folds:,} folds.",
                    name=name,
                    positive=positive,
                    hits=hits,
                    known=known,
                    folds=settings.folds,
                ),
                msg(
                    "It takes two reports with that state and two without, a report for each "
                    "fold, and at most {most_folds:,} `folds`.",
                    most_folds=MOST_FOLDS,
                ),
            )
        if asked:
            raise DataError(*fault)
    return None


def cross_validate(plan: ValidationPlan, folds: Folds) -> CrossValidation:
    """The target is predicted from the factors and adjusting columns, and no middle node."""
    aside, known = plan.aside, plan.target.values.notna().to_numpy()
    truth = (plan.target.values == plan.positive).to_numpy()
    predicted = partial(_predictions, plan.target.name, plan.positive, known, truth)
    if aside:
        cases, rows = aside.cases, aside.truth.index

        def score_aside(fold: Fold) -> _Predictions:
            return predicted(fold, (fold.roles.cases if cases is None else cases).loc[rows])

        # With another file held out, no report is in the one fold.
        [part] = folds.evaluate(np.where(aside.rows, 0, -1), score_aside, "holdout", STAGE)
        truth = (aside.truth == plan.positive).to_numpy()
        baseline = _baseline(
            plan, [part], truth, part.chances, part.chances[1], np.zeros(len(truth), dtype=np.int64)
        )
        return HeldOutValidation(
            **vars(_measured(plan, [part], folds.relearned, truth, part.chances, baseline)),
            holdout=aside.description,
            learned_from=int((~aside.rows).sum()),
            records=tuple(map(HeldOutRecord, aside.ids, truth.tolist(), part.chances[0].tolist())),
            notes=tuple(aside.notes),
        )
    count, fold_of = plan.settings.folds, np.full(len(known), -1, dtype=np.intp)
    fold_of[known] = stratified_folds(truth[known].astype(int), count, folds.study.content.seed)

    def score(fold: Fold) -> _Predictions:
        return predicted(fold, fold.roles.cases[fold.held_out])

    parts = list(folds.evaluate(fold_of, score, "validation", STAGE))
    chances = np.zeros((3, len(known)))
    for number, part in enumerate(parts):
        chances[:, fold_of == number] = part.chances
    truth, chances, within = truth[known], chances[:, known], fold_of[known].astype(np.int64)
    ranks = chances[1]
    if min(len(set(within[side])) for side in (truth, ~truth)) < count:
        # Such folds must be pooled. The shares in all reports then rank best for the baseline.
        whole, within = folds.roles.cases[known], np.zeros_like(within)
        columns = [name for name in folds.roles.adjust_for if name != plan.target.name]
        ranks = stratum_shares(whole, truth, whole, columns)
    baseline = _baseline(plan, parts, truth, chances, ranks, within)
    return _measured(plan, parts, folds.relearned, truth, chances, baseline)


def _predictions(
    target: str, positive: str, known: Flags, truth: Flags, fold: Fold, cases: pd.DataFrame
) -> _Predictions:
    """Rounded, so that equal answers tie."""
    adjusters = [name for name in fold.roles.adjust_for if name != target]
    given = [*adjusters, *(one.name for one in fold.roles.predictors if one.name != target)]
    training = known & ~fold.held_out
    baseline, usual = (
        stratum_shares(fold.roles.cases.loc[training, columns], truth[training], cases, columns)
        for columns in (adjusters, [])
    )
    scores = usual
    # Screening on the training data may have left the target out of this fold's network.
    if target in fold.network.nodes:
        scores = predict(fold.network, cases[given], target)[positive].to_numpy()
    return _Predictions(given, adjusters, np.array([scores, baseline, usual]).round(12))


def _baseline(
    plan: ValidationPlan,
    parts: list[_Predictions],
    truth: Flags,
    chances: Floats,
    ranks: Floats,
    within: Ints,
) -> Baseline:
    """For the AUC, the baseline orders the reports by `ranks`, `within` their folds."""
    scores, by_strata, _ = chances
    network_auc, auc, in_auc = compared_aucs(truth, scores, ranks, within)
    in_brier = brier_gain(truth, scores, by_strata)
    adds = in_auc.interval[0] > 0 and in_brier.value > 0
    return Baseline(
        columns=tuple(dict.fromkeys(name for part in parts for name in part.adjusters)),
        auc=auc,
        network_auc=network_auc,
        brier=metrics.brier_score(truth, by_strata) or 0.0,
        accuracy=metrics.confusion(truth, by_strata, plan.settings.threshold).accuracy,
        auc_gain=in_auc,
        brier_gain=in_brier,
        factors_add=("little" if in_auc.value < LITTLE_BELOW else "much") if adds else "nothing",
    )


def _measured(
    plan: ValidationPlan,
    parts: list[_Predictions],
    steps: tuple[str, ...],
    truth: Flags,
    chances: Floats,
    baseline: Baseline,
) -> CrossValidation:
    scores, _, usual = chances
    auc, roc = metrics.auc(truth, scores), metrics.roc_curve(truth, scores)
    brier, guessed = (metrics.brier_score(truth, one) or 0.0 for one in (scores, usual))
    assert auc is not None
    assert roc is not None
    return CrossValidation(
        target=plan.target.name,
        positive=plan.positive,
        positive_is_bad=plan.positive == plan.target.bad_state,
        predicted_from=tuple(dict.fromkeys(name for part in parts for name in part.given)),
        folds=len(parts),
        reports=len(truth),
        relearned=steps,
        auc=auc,
        roc=roc,
        confusion=metrics.confusion(truth, scores, plan.settings.threshold),
        brier=brier,
        baseline_brier=guessed,
        baseline=baseline,
        calibration=metrics.calibration(truth, scores, metrics.bins_for(len(truth))),
    )
