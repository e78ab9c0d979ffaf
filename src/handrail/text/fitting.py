"""From features and labels to a trained coder: priors, calibration and thresholds."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from handrail.model.arrays import Floats, Ints
from handrail.model.codebook import Codebook
from handrail.text.definitions.weighing import Definitions
from handrail.text.features import CUE_COLUMNS, FLAGS, SHOWN, Features, vocabulary_of
from handrail.text.regression import fit_logistic
from handrail.text.rivals import Rivals, rivals_in
from handrail.text.topics import Topics
from handrail.text.trained import Choice, TrainedCoder

# Log-odds before any label: without a cue, with one, and for a factor that has no cues.
_UNCUED, _CUED, _NO_CUES = -3.2, 0.3, -1.5
# Prior variances of the weights.
_BIAS, _DEFINED_BIAS = 1.0, 0.3
_OWN_FLAG = 0.5
_OWN_WORD = 0.3
_OTHER_FLAG = 0.05
_OTHER_WORD = 0.01
_TERM = 2.0
_TELLING_TERM = 2.0
_MOST_TELLING = 60.0
_SLOPE, _SHIFT = 0.05, 0.1
_OWN_CLUE, _OTHER_WORD_CLUE, _GENERAL_CLUE = 1.5, 0.6, 0.7
# Terms must do all the work for a factor that has neither cues nor a definition.
_UNCUED_TERMS = 3.0
# Added to the variance of a term's score, so that one or two reports cannot make it high.
_CHANCE, _UNCUED_CHANCE = 5.0, 1.0

_FOLDS = 3
# The threshold before any label says yes: of a factor with cues or nothing, and with a definition.
_FIRST_CUT, _DEFINITION_CUT = 0.4, 0.23
# The share of reports taken to have none of a dimension's defined factors, until labels tell.
_WITH_NONE = 0.15
_SOME_POSITIVES, _MANY_POSITIVES = 2, 150
_MOST_INFLATION = 1.25
_EXCLUSIVE_REPORTS = 50
# Factors exclude each other if chance would have put two in this many reports, and none has two.
_MISSING_PAIRS = 4
# Without this lift, a rare class would almost never be the most probable.
_RARE_CLASS = 0.5
# Among defined factors, a code raises macro-F1 by about (probability - margin) / share.
_MARGIN, _LEAST_SHARE = 0.25, 0.005


def fit_coder(
    book: Codebook,
    features: Features,
    labels: Floats,
    defined_by: tuple[Definitions, Topics] | None = None,
) -> TrainedCoder:
    """`labels` has a row per report and a column per factor, with NaN for a blank."""
    definitions, topics = defined_by or (None, None)
    known = ~np.isnan(labels)
    checked = np.flatnonzero(known.any(axis=1))
    vocabulary = vocabulary_of(features.terms[checked])
    design, shown = vocabulary.design(features), features.flag(SHOWN)
    count = len(book.factors)
    weights, biases = np.zeros((design.shape[1], count)), np.zeros(count)
    slopes = np.ones((2, count))
    shifts, thresholds = np.zeros((2, 2, count))
    defined = definitions.factors if definitions else np.zeros(count, np.bool_)
    priors = definitions.log_odds(features.clues) if definitions else np.zeros((1, count))
    chances = expit(priors) * np.ones(labels.shape)
    for number, factor in enumerate(book.factors):
        base, lift = (_UNCUED, _CUED - _UNCUED) if factor.has_cues else (_NO_CUES, 0.0)
        base = 0.0 if defined[number] else base
        weights[number * CUE_COLUMNS + SHOWN, number], biases[number] = lift, base
        rows = np.flatnonzero(known[:, number])
        if not len(rows):
            continue
        offsets, answers = base + lift * shown[:, number] + priors[:, number], labels[rows, number]
        fit = partial(
            _fit,
            cue_variances=_cue_variances(number, count, definitions),
            bias=_DEFINED_BIAS if defined[number] else _BIAS,
            chance=_CHANCE if factor.has_cues else _UNCUED_CHANCE,
            width=1 if factor.has_cues or defined[number] else _UNCUED_TERMS,
        )
        change, bias = fit(design[rows], answers, offsets[rows])
        logits = offsets + design @ change + bias
        # Calibration needs scores from fits that did not see the report.
        folds = _folds(answers)
        for fold in range(folds.max() + 1):
            seen, held = rows[folds != fold], rows[folds == fold]
            part, part_bias = fit(design[seen], answers[folds != fold], offsets[seen])
            logits[held] = offsets[held] + design[held] @ part + part_bias
        weights[:, number] += change
        biases[number] += bias
        cued = shown[:, number].astype(np.int64)
        for state in np.unique(cued[rows]):
            alike = cued[rows] == state
            line = _calibration(logits[rows][alike], answers[alike])
            slopes[state, number], shifts[state, number] = line
        chances[:, number] = expit(slopes[cued, number] * logits + shifts[cued, number])
    labelled, wording = np.asarray(known.any(axis=0)), None
    if topics:
        wording = topics.wording(np.where(defined, np.where(known, labels, chances), 0.0))
        chances[:, defined] = expit(logit(chances) + wording.log_odds(features))[:, defined]
    for number in np.flatnonzero(labelled | defined).tolist():
        first_cut = _DEFINITION_CUT if defined[number] else _FIRST_CUT
        positives = np.nansum(labels[:, number])
        thresholds[:, number] = _thresholds(chances[:, number], positives, first_cut)
    shares = (np.nansum(labels, axis=0) + 1) / (len(checked) + 2)
    shares[defined] = chances.mean(axis=0)[defined] + _LEAST_SHARE
    choices = tuple(
        _choice(rivals, labels, shares, bool(defined[rivals.members].any()))
        for rivals in (*rivals_in(book), *_rivals_by_labels(book, labels, definitions))
        if (labelled | defined)[rivals.members].any()
    )
    alone = labelled & ~np.any([one.rivals.members for one in choices], axis=0)
    exclusive = _exclusive(labels[:, alone])
    if exclusive:
        thresholds[:, alone] = shares[alone] ** _RARE_CLASS
    lines = weights, biases, slopes, shifts, thresholds
    return TrainedCoder(
        book, vocabulary, *lines, known.sum(axis=0), exclusive, choices, definitions, wording
    )


def _choice(rivals: Rivals, labels: Floats, shares: Floats, defined: bool) -> Choice:
    """The fewer of the checked reports have none of its factors, the less it takes to give one."""
    own = labels[:, rivals.members]
    own = own[~np.isnan(own).all(axis=1)]
    prior = _WITH_NONE if defined else 0.5
    with_none = float(((np.nansum(own, axis=1) == 0).sum() + 2 * prior) / (len(own) + 2))
    if defined:
        return Choice(rivals, 1 / shares, (min(0.5, with_none), with_none / 2), _MARGIN)
    return Choice(rivals, shares**-_RARE_CLASS, (min(0.5, 2 * with_none), with_none / 2))


def _rivals_by_labels(
    book: Codebook, labels: Floats, definitions: Definitions | None
) -> Iterator[Rivals]:
    """The defined factors of a plain dimension, where the labels never give a report two."""
    for members in definitions.dimensions if definitions else ():
        members = members & ~np.isnan(labels).all(axis=0)
        own = labels[:, members]
        complete = own[~np.isnan(own).any(axis=1)]
        counts = complete.sum(axis=0)
        by_chance = (counts.sum() ** 2 - (counts**2).sum()) / 2 / max(1, len(complete))
        plain = book.factors[int(members.argmax())].dimension not in book.one_of
        if plain and by_chance >= _MISSING_PAIRS and (np.nansum(own, axis=1) <= 1).all():
            yield Rivals(members, np.zeros(len(members), np.int64), np.zeros_like(members))


def _folds(answers: Floats) -> Ints:
    """Stratified folds."""
    return np.argsort(np.argsort(answers, kind="stable")) % _FOLDS


def _cue_variances(factor: int, count: int, definitions: Definitions | None) -> Floats:
    """Of the cue columns and the clue columns. Only a defined factor learns from clues."""
    variances = np.full((count, CUE_COLUMNS), _OTHER_WORD)
    variances[:, :FLAGS] = _OTHER_FLAG
    variances[factor], variances[factor, :FLAGS] = _OWN_WORD, _OWN_FLAG
    if definitions is None:
        return variances.ravel()
    own = definitions.clues.priors[:, factor] > 0
    others = np.where(
        np.arange(len(own)) < definitions.clues.words, _OTHER_WORD_CLUE, _GENERAL_CLUE
    )
    return np.append(variances, np.where(own, _OWN_CLUE, others) * own.any())


def _fit(
    design: csr_array,
    answers: Floats,
    offsets: Floats,
    cue_variances: Floats,
    chance: float,
    width: float,
    bias: float,
) -> tuple[Floats, float]:
    """Terms that go with the label more than chance allows get a wider prior.

    The measure is the squared score statistic of the term's presence, given the cue.
    """
    cued = (offsets > _NO_CUES).astype(np.int64)
    shares = (np.bincount(cued, answers, 2) + 0.5) / (np.bincount(cued, minlength=2) + 1)
    expected = shares[cued]
    presence = csr_array((np.ones(design.nnz), design.indices, design.indptr), design.shape).T
    scores = (presence @ (answers - expected)) ** 2 / (
        presence @ (expected * (1 - expected)) + chance
    )
    variances = width * (_TERM + _TELLING_TERM * np.minimum(scores, _MOST_TELLING))
    variances[: len(cue_variances)] = cue_variances
    return fit_logistic(design, answers, offsets, variances, bias)


def _calibration(logits: Floats, answers: Floats) -> tuple[float, float]:
    """The slope and shift that make log-odds true to the labels, shrunk toward 1 and 0."""
    centre = float(logits.mean())
    design = csr_array(logits[:, None] - centre)
    steeper, shift = fit_logistic(design, answers, logits, np.array([_SLOPE]), _SHIFT)
    change = max(float(steeper[0]), -0.75)
    return 1 + change, shift - change * centre


def _thresholds(probabilities: Floats, positives: float, first_cut: float) -> tuple[float, float]:
    """The decision thresholds for a code without a cue and with one.

    The threshold with the best expected F1 is half that F1. It is raised if it would inflate the
    factor's share. For cued codes, the raise grows with the number of positive labels.
    """
    ranked = np.sort(probabilities)[::-1]
    expected = ranked.sum()
    best = float(np.max(np.cumsum(ranked) / (np.arange(1, len(ranked) + 1) + expected)))
    capped = max(best, np.append(ranked, 0)[min(len(ranked), int(_MOST_INFLATION * expected))])
    some, many = (positives / (positives + prior) for prior in (_SOME_POSITIVES, _MANY_POSITIVES))
    return some * capped + (1 - some) * first_cut, some * best + many * (capped - best)


def _exclusive(labels: Floats) -> bool:
    """Whether the factors are classes: many reports are fully labelled, each with exactly one."""
    complete, totals = ~np.isnan(labels).any(axis=1), np.nansum(labels, axis=1)
    many = complete.sum() >= _EXCLUSIVE_REPORTS and (np.nansum(labels, axis=0) > 0).sum() > 1
    return bool(many and (totals[complete] == 1).all() and (totals <= 1).all())
