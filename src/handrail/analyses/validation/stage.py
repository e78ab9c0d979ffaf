"""How well the study's network predicts one node in reports that it was not learned from."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from handrail.analyses.validation.holdout import HoldoutSplit, split_holdout
from handrail.analyses.validation.results import CrossValidation, HeldOutRecord, HeldOutValidation
from handrail.analyses.validation.settings import ValidationKeys, ValidationSettings
from handrail.engine.batches import predict
from handrail.model.arrays import Flags, Floats
from handrail.model.errors import HandrailError
from handrail.stats import metrics
from handrail.stats.folds import stratified_folds
from handrail.study.network.constraints import network_node
from handrail.study.network.folds import Fold, Folds
from handrail.study.run import Run, once_per_run
from handrail.study.tables.columns import state_meant
from handrail.study.variables import Variable

STAGE = "Cross-validating"
MOST_REPORTS_UNASKED = 20_000
MOST_FOLDS = 1_000


@dataclass(frozen=True, eq=False)
class ValidationPlan:
    """Settled before the network is learned, so that a fault is refused at once."""

    target: Variable
    positive: str
    settings: ValidationSettings
    aside: HoldoutSplit | None = None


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
                f"{name!r} is {source}, so the reports have no value of their own for it, and the "
                "network could only be compared with its own rule.",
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
                f"{name!r} is {positive!r} in {hits:,} of {known:,} reports, which cannot be split "
                f"into {settings.folds:,} folds.",
                "It takes two reports with that state and two without, a report for each fold, "
                f"and at most {MOST_FOLDS:,} `folds`.",
            )
        if asked:
            raise HandrailError(*fault)
    return None


def cross_validate(plan: ValidationPlan, folds: Folds) -> CrossValidation:
    """The target is predicted from the factors and adjusting columns, and no middle node."""
    target, positive, aside = plan.target.name, plan.positive, plan.aside
    known = plan.target.values.notna().to_numpy()
    truth = (plan.target.values == positive).to_numpy()
    if aside:
        usual, cases, rows = truth[known & ~aside.rows].mean(), aside.cases, aside.truth.index

        def score_aside(fold: Fold) -> tuple[list[str], Floats]:
            tested = (fold.roles.cases if cases is None else cases).loc[rows]
            return _scores(fold, tested, target, positive, usual)

        # With another file held out, no report is in the one fold.
        [(used, scores)] = folds.evaluate(
            np.where(aside.rows, 0, -1), score_aside, "holdout", STAGE
        )
        truth = (aside.truth == positive).to_numpy()
        guesses = np.full(len(truth), usual)
        return HeldOutValidation(
            **vars(_measured(plan, 1, used, folds.relearned, truth, scores, guesses)),
            holdout=aside.description,
            learned_from=int((~aside.rows).sum()),
            records=tuple(map(HeldOutRecord, aside.ids, truth.tolist(), scores.tolist())),
            notes=tuple(aside.notes),
        )
    count, fold_of = plan.settings.folds, np.full(len(known), -1, dtype=np.intp)
    fold_of[known] = stratified_folds(truth[known].astype(int), count, folds.study.content.seed)
    shares = np.array([truth[known & (fold_of != number)].mean() for number in range(count)])

    def score(fold: Fold) -> tuple[list[str], Floats]:
        return _scores(fold, fold.roles.cases[fold.held_out], target, positive, shares[fold.number])

    used, scores = [], np.zeros(len(known))
    for number, (given, own) in enumerate(folds.evaluate(fold_of, score, "validation", STAGE)):
        used += given
        scores[fold_of == number] = own
    guesses = shares[fold_of[known]]
    return _measured(plan, count, used, folds.relearned, truth[known], scores[known], guesses)


def _scores(
    fold: Fold, cases: pd.DataFrame, target: str, positive: str, usual: float
) -> tuple[list[str], Floats]:
    """The nodes that were given, and the scores: rounded, so that equal answers tie."""
    names = (one.name for one in [*fold.roles.adjusters, *fold.roles.predictors])
    given = [name for name in names if name != target]
    # Screening on the training data may have left the target out of this fold's network.
    if target not in fold.network.nodes:
        return given, np.full(len(cases), usual)
    return given, predict(fold.network, cases[given], target)[positive].to_numpy().round(12)


def _measured(
    plan: ValidationPlan,
    folds: int,
    used: list[str],
    steps: tuple[str, ...],
    truth: Flags,
    scores: Floats,
    usual: Floats,
) -> CrossValidation:
    auc, roc = metrics.auc(truth, scores), metrics.roc_curve(truth, scores)
    brier, baseline = (metrics.brier_score(truth, one) or 0.0 for one in (scores, usual))
    assert auc is not None
    assert roc is not None
    return CrossValidation(
        target=plan.target.name,
        positive=plan.positive,
        positive_is_bad=plan.positive == plan.target.bad_state,
        predicted_from=tuple(dict.fromkeys(used)),
        folds=folds,
        reports=len(truth),
        relearned=steps,
        auc=auc,
        roc=roc,
        confusion=metrics.confusion(truth, scores, plan.settings.threshold),
        brier=brier,
        baseline_brier=baseline,
        calibration=metrics.calibration(truth, scores, metrics.bins_for(len(truth))),
    )
