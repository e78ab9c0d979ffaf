"""How well the study's network predicts one node in reports that it was not learned from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from handrail.analysis import metrics
from handrail.analysis.folds import stratified_folds
from handrail.analysis.metrics import Floats
from handrail.engine.batches import predict
from handrail.model.errors import HandrailError
from handrail.study.coding import Coded, Progress
from handrail.study.columns import state_meant
from handrail.study.folds import STAGE, Fold, relearned, relearned_folds, relearned_steps
from handrail.study.holdout import SetAside, set_aside
from handrail.study.network import Learned, network_node
from handrail.study.results.hierarchy import CrossValidation
from handrail.study.results.validation import HeldOutRecord, HeldOutValidation
from handrail.study.roles import Roles, Rows
from handrail.study.settings import Study
from handrail.study.settings.hierarchy import ValidationSettings
from handrail.study.variables import Variable
from handrail.text.training import TrainedCoder

MOST_REPORTS_UNASKED = 20_000
MOST_FOLDS = 1_000


@dataclass(frozen=True, eq=False)
class Trial:
    """Settled before the network is learned, so that a fault is refused at once."""

    target: Variable
    positive: str
    settings: ValidationSettings
    aside: SetAside | None = None


def usual_target(roles: Roles) -> str | None:
    if roles.outcome:
        return roles.outcome.name
    return roles.hierarchy.top if roles.hierarchy else None


def plan_validation(study: Study, coded: Coded, roles: Roles) -> Trial | None:
    asked = study.content.validation
    settings = asked or ValidationSettings()
    if settings.target == "none":
        return None
    levels = roles.hierarchy.levels if roles.hierarchy else {}
    with study.source.at("validation"):
        name = network_node(settings.target, roles) if settings.target else usual_target(roles)
        target = next((one for one in [*roles.nodes, *roles.upper] if one.name == name), None)
        if target is None:
            fault = "The study has no outcome and no top node to predict.", "Name a `target`."
        elif target.name in levels and (source := levels[target.name].source) != "coded":
            fault = (
                f"{name!r} is {source}, so the reports have no value of their own for it, and the "
                "network could only be compared with its own rule.",
                "Code it in a `column`, or name another `target`.",
            )
        else:
            positive = state_meant(target.states, settings.positive or target.failure)
            if held := settings.holdout:
                aside = set_aside(study, held, coded, roles, target, positive)
                return Trial(target, positive, settings, aside)
            hits, known = int((target.values == positive).sum()), target.values.count()
            fewest = min(hits, known - hits)
            costly = known > MOST_REPORTS_UNASKED or isinstance(coded.coder, TrainedCoder)
            if asked is None and (costly or fewest < settings.folds):
                return None
            if fewest >= 2 and settings.folds <= min(known, MOST_FOLDS):
                return Trial(target, positive, settings)
            fault = (
                f"{name!r} is {positive!r} in {hits:,} of {known:,} reports, which cannot be split "
                f"into {settings.folds:,} folds.",
                "It takes two reports with that state and two without, a report for each fold, "
                f"and at most {MOST_FOLDS:,} `folds`.",
            )
        if asked:
            raise HandrailError(*fault)
    return None


def cross_validate(
    study: Study, trial: Trial, coded: Coded, roles: Roles, learned: Learned, progress: Progress
) -> CrossValidation:
    """The target is predicted from the factors and adjusting columns, and no middle node."""
    steps = relearned_steps(study, coded, roles, learned)
    known = trial.target.values.notna().to_numpy()
    truth = (trial.target.values == trial.positive).to_numpy()
    if aside := trial.aside:
        progress(STAGE, 0, 1)
        fold = relearned(study, coded, roles, learned, aside.rows)
        cases = fold.roles.cases if aside.cases is None else aside.cases
        taught = truth[known & ~aside.rows]
        scores = _scores(trial, fold, cases.loc[aside.truth.index], taught.mean())
        truth = (aside.truth == trial.positive).to_numpy()
        usual = np.full(len(truth), taught.mean())
        return HeldOutValidation(
            **vars(_measured(trial, 1, _given(trial, fold), steps, truth, scores, usual)),
            holdout=aside.description,
            learned_from=int((~aside.rows).sum()),
            records=tuple(map(HeldOutRecord, aside.ids, truth.tolist(), scores.tolist())),
            notes=tuple(aside.notes),
        )
    folds = trial.settings.folds
    fold_of = np.full(len(known), -1, dtype=np.intp)
    fold_of[known] = stratified_folds(truth[known].astype(int), folds, study.content.seed)
    scores, usual = np.zeros(len(known)), np.zeros(len(known))
    used: list[str] = []
    for fold in relearned_folds(study, coded, roles, learned, fold_of, progress):
        used += _given(trial, fold)
        usual[fold.held_out] = share = truth[known & ~fold.held_out].mean()
        scores[fold.held_out] = _scores(trial, fold, fold.roles.cases[fold.held_out], share)
    return _measured(trial, folds, used, steps, truth[known], scores[known], usual[known])


def _given(trial: Trial, fold: Fold) -> list[str]:
    names = (one.name for one in [*fold.roles.adjusters, *fold.roles.predictors])
    return [name for name in names if name != trial.target.name]


def _scores(trial: Trial, fold: Fold, cases: pd.DataFrame, usual: float) -> Floats:
    """Rounded, so that reports with equal answers tie."""
    # A fold's own screening may keep a factor that is the target out of its network.
    if trial.target.name not in fold.network.nodes:
        return np.full(len(cases), usual)
    chances = predict(fold.network, cases[_given(trial, fold)], trial.target.name)
    return chances[trial.positive].to_numpy().round(12)


def _measured(
    trial: Trial,
    folds: int,
    used: list[str],
    steps: tuple[str, ...],
    truth: Rows,
    scores: Floats,
    usual: Floats,
) -> CrossValidation:
    auc, roc = metrics.auc(truth, scores), metrics.roc_curve(truth, scores)
    brier, baseline = (metrics.brier_score(truth, one) or 0.0 for one in (scores, usual))
    assert auc is not None
    assert roc is not None
    return CrossValidation(
        target=trial.target.name,
        positive=trial.positive,
        positive_is_bad=trial.positive == trial.target.bad_state,
        predicted_from=tuple(dict.fromkeys(used)),
        folds=folds,
        reports=len(truth),
        relearned=steps,
        auc=auc,
        roc=roc,
        confusion=metrics.confusion(truth, scores, trial.settings.threshold),
        brier=brier,
        baseline_brier=baseline,
        calibration=metrics.calibration(truth, scores, int(np.clip(len(truth) // 30, 2, 10))),
    )
