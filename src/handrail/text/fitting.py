"""From features and labels to a trained coder: priors, calibration and thresholds."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from handrail.model.arrays import Floats, Ints
from handrail.model.codebook import Codebook
from handrail.text.features import CUE_COLUMNS, FLAGS, SHOWN, Features, vocabulary_of
from handrail.text.regression import fit_logistic
from handrail.text.rivals import Rivals, rivals_in
from handrail.text.trained import Choice, TrainedCoder

# Log-odds before any label: without a cue, with one, and for a factor that has no cues.
_UNCUED, _CUED, _NO_CUES = -3.2, 0.3, -1.5
# Prior variances of the weights.
_BIAS = 1.0
_OWN_FLAG = 0.5
_OWN_WORD = 0.3
_OTHER_FLAG = 0.05
_OTHER_WORD = 0.01
_TERM = 2.0
_TELLING_TERM = 2.0
_MOST_TELLING = 60.0
_SLOPE, _SHIFT = 0.05, 0.1
# Terms must do all the work for a factor that has no cues.
_UNCUED_TERMS = 3.0
# Added to the variance of a term's score, so that one or two reports cannot make it high.
_CHANCE, _UNCUED_CHANCE = 5.0, 1.0

_FOLDS = 3
_FIRST_CUT = 0.4
_SOME_POSITIVES, _MANY_POSITIVES = 2, 150
_MOST_INFLATION = 1.25
_EXCLUSIVE_REPORTS = 50
# Without this lift, a rare class would almost never be the most probable.
_RARE_CLASS = 0.5


def fit_coder(book: Codebook, features: Features, labels: Floats) -> TrainedCoder:
    """`labels` has a row per report and a column per factor, with NaN for a blank."""
    known = ~np.isnan(labels)
    checked = np.flatnonzero(known.any(axis=1))
    vocabulary = vocabulary_of(features.terms[checked])
    design, shown = vocabulary.design(features), features.flag(SHOWN)
    count = len(book.factors)
    weights, biases = np.zeros((design.shape[1], count)), np.zeros(count)
    slopes = np.ones((2, count))
    shifts, thresholds = np.zeros((2, 2, count))
    for number, factor in enumerate(book.factors):
        has_cues = factor.has_cues
        base, lift = (_UNCUED, _CUED - _UNCUED) if has_cues else (_NO_CUES, 0.0)
        weights[number * CUE_COLUMNS + SHOWN, number], biases[number] = lift, base
        rows = np.flatnonzero(known[:, number])
        if not len(rows):
            continue
        offsets, answers = base + lift * shown[:, number], labels[rows, number]
        variances = _cue_variances(number, count)
        change, bias = _fit(design[rows], answers, offsets[rows], variances, has_cues)
        logits = offsets + design @ change + bias
        # Calibration needs scores from fits that did not see the report.
        folds = _folds(answers)
        for fold in range(folds.max() + 1):
            seen, held = rows[folds != fold], rows[folds == fold]
            part, part_bias = _fit(
                design[seen], answers[folds != fold], offsets[seen], variances, has_cues
            )
            logits[held] = offsets[held] + design[held] @ part + part_bias
        weights[:, number] += change
        biases[number] += bias
        cued = shown[:, number].astype(np.int64)
        for state in np.unique(cued[rows]):
            alike = cued[rows] == state
            line = _calibration(logits[rows][alike], answers[alike])
            slopes[state, number], shifts[state, number] = line
        chances = expit(slopes[cued, number] * logits + shifts[cued, number])
        thresholds[:, number] = _thresholds(chances, answers.sum())
    learned = np.asarray(known.any(axis=0))
    shares = (np.nansum(labels, axis=0) + 1) / (len(checked) + 2)
    choices = tuple(
        _choice(rivals, labels, shares)
        for rivals in rivals_in(book)
        if learned[rivals.members].any()
    )
    alone = [factor.dimension not in book.one_of for factor in book.factors]
    exclusive = _exclusive(labels[:, learned & alone])
    if exclusive:
        thresholds[:] = shares**_RARE_CLASS
    return TrainedCoder(
        book, vocabulary, weights, biases, slopes, shifts, thresholds, learned, exclusive, choices
    )


def _choice(rivals: Rivals, labels: Floats, shares: Floats) -> Choice:
    """The fewer of the checked reports have none of its factors, the less it takes to give one."""
    own = labels[:, rivals.members]
    own = own[~np.isnan(own).all(axis=1)]
    with_none = float(((np.nansum(own, axis=1) == 0).sum() + 1) / (len(own) + 2))
    return Choice(rivals, shares**-_RARE_CLASS, (min(0.5, 2 * with_none), with_none / 2))


def _folds(answers: Floats) -> Ints:
    """Stratified folds."""
    return np.argsort(np.argsort(answers, kind="stable")) % _FOLDS


def _cue_variances(factor: int, count: int) -> Floats:
    variances = np.full((count, CUE_COLUMNS), _OTHER_WORD)
    variances[:, :FLAGS] = _OTHER_FLAG
    variances[factor], variances[factor, :FLAGS] = _OWN_WORD, _OWN_FLAG
    return variances.ravel()


def _fit(
    design: csr_array, answers: Floats, offsets: Floats, cue_variances: Floats, has_cues: bool
) -> tuple[Floats, float]:
    """Terms that go with the label more than chance allows get a wider prior.

    The measure is the squared score statistic of the term's presence, given the cue.
    """
    cued = (offsets > _NO_CUES).astype(np.int64)
    shares = (np.bincount(cued, answers, 2) + 0.5) / (np.bincount(cued, minlength=2) + 1)
    expected = shares[cued]
    presence = csr_array((np.ones(design.nnz), design.indices, design.indptr), design.shape).T
    chance = _CHANCE if has_cues else _UNCUED_CHANCE
    scores = (presence @ (answers - expected)) ** 2 / (
        presence @ (expected * (1 - expected)) + chance
    )
    variances = _TERM + _TELLING_TERM * np.minimum(scores, _MOST_TELLING)
    variances *= 1 if has_cues else _UNCUED_TERMS
    variances[: len(cue_variances)] = cue_variances
    return fit_logistic(design, answers, offsets, variances, _BIAS)


def _calibration(logits: Floats, answers: Floats) -> tuple[float, float]:
    """The slope and shift that make log-odds true to the labels, shrunk toward 1 and 0."""
    centre = float(logits.mean())
    design = csr_array(logits[:, None] - centre)
    steeper, shift = fit_logistic(design, answers, logits, np.array([_SLOPE]), _SHIFT)
    change = max(float(steeper[0]), -0.75)
    return 1 + change, shift - change * centre


def _thresholds(probabilities: Floats, positives: float) -> tuple[float, float]:
    """The decision thresholds for a code without a cue and with one.

    The threshold with the best expected F1 is half that F1. It is raised if it would inflate the
    factor's share. For cued codes, the raise grows with the number of positive labels.
    """
    ranked = np.sort(probabilities)[::-1]
    expected = ranked.sum()
    best = float(np.max(np.cumsum(ranked) / (np.arange(1, len(ranked) + 1) + expected)))
    capped = max(best, np.append(ranked, 0)[min(len(ranked), int(_MOST_INFLATION * expected))])
    some, many = (positives / (positives + prior) for prior in (_SOME_POSITIVES, _MANY_POSITIVES))
    return some * capped + (1 - some) * _FIRST_CUT, some * best + many * (capped - best)


def _exclusive(labels: Floats) -> bool:
    """Whether the factors are classes: many reports are fully labelled, each with exactly one."""
    complete, totals = ~np.isnan(labels).any(axis=1), np.nansum(labels, axis=1)
    many = complete.sum() >= _EXCLUSIVE_REPORTS and (np.nansum(labels, axis=0) > 0).sum() > 1
    return bool(many and (totals[complete] == 1).all() and (totals <= 1).all())
