"""Weighing a definition's clues by what the unlabelled reports show of them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from handrail.model.arrays import Flags, Floats
from handrail.model.codebook import Codebook
from handrail.text.definitions.clues import Clues

# The score at which a report plainly has the factor, and how sharply that sets in.
_SURE, _SOFTNESS = 0.5, 0.05
# From a score to log-odds: the slope, and the score of an even chance.
_SLOPE, _EVEN = 7.0, 0.4
# The powers of a clue's rarity, of the factor's share of it, and of its agreement with the others.
_RARITY, _SHARING, _AGREEMENT = 0.17, 0.4, 0.5
_ROUNDS = 2
# The powers of the weights' length and of a typical high score, by which scores are divided.
_LENGTH, _TYPICAL = 0.48, 0.23
# A factor is taken to occur if its likeliest reports have this share of the definition's words.
_COVERED, _STEEPNESS = 0.43, 4.0
_LIKELY, _SOME_MENTIONS, _SOME_REPORTS = 0.35, 1.1, 110.0
# What a word such as "struck", which any industry has, counts toward that share.
_COMMONPLACE = 0.2
# The part of its distance from the best of its dimension that a factor loses.
_RIVALRY = 0.5


@dataclass(frozen=True, eq=False)
class Definitions:
    """A report's score for a factor is the weighted sum of its clues."""

    clues: Clues
    weights: Floats
    """(clues, factors)."""
    dimensions: tuple[Flags, ...]
    """For each dimension, those of its factors that are coded from their definitions."""

    def pulls(self) -> Floats:
        """(clues, factors): what each clue adds to the log-odds."""
        return _SLOPE * self.weights

    @property
    def factors(self) -> Flags:
        return np.asarray(self.clues.priors.any(axis=0))

    def log_odds(self, strengths: csr_array) -> Floats:
        """(reports, factors), with 0 for the factors that are not coded from a definition."""
        scores = np.asarray(strengths @ self.weights)
        for members in self.dimensions:
            own = scores[:, members]
            scores[:, members] = own - _RIVALRY * (own.max(axis=1, keepdims=True) - own)
        return np.asarray(_SLOPE * (scores - _EVEN) * self.factors)


def weigh(book: Codebook, clues: Clues, strengths: csr_array) -> Definitions:
    """`strengths` has a row per report and a column per clue. No label is used."""
    defined, names = clues.priors.any(axis=0), np.array([one.dimension for one in book.factors])
    dimensions = tuple(defined & (names == name) for name in dict.fromkeys(names[defined]))
    weights = np.zeros(clues.priors.shape)
    for members in dimensions:
        weights[:, members] = _weights(clues.priors[:, members], clues.commonplace, strengths)
    return Definitions(clues, weights, dimensions)


def _weights(priors: Floats, commonplace: Flags, strengths: csr_array) -> Floats:
    """A clue counts more if it is rare, the factor's own, and found with its other clues."""
    reports, present = strengths.shape[0], csr_array(strengths.sign())
    counts = present.sum(axis=0)[:, None]
    # Smoothed, so that a word is neither very rare nor worthless among a handful of reports.
    worth = priors * np.log((reports + 10) / (counts + reports / 300 + 0.5)).clip(0.01) ** _RARITY
    first = worth * (priors / priors.sum(axis=1, keepdims=True).clip(1e-9)) ** _SHARING
    weights = _scaled(first, strengths)
    telling = worth[: len(commonplace)] * np.where(commonplace, _COMMONPLACE, 1)[:, None]
    occurs = _occurs(strengths @ weights, present[:, : len(commonplace)], telling)
    for _ in range(_ROUNDS):
        with_none = np.column_stack([strengths @ weights * occurs, np.full(reports, _SURE)])
        chances = softmax(with_none / _SOFTNESS, axis=1)[:, :-1]
        agreement = (strengths.T @ chances + 1) / (strengths.sum(axis=0)[:, None] + 2)
        best = (agreement * (priors > 0) * (counts > 0)).max(axis=0).clip(1e-9)
        weights = _scaled(first * np.minimum(1, agreement / best) ** _AGREEMENT, strengths)
    return weights * occurs


def _scaled(weights: Floats, strengths: csr_array) -> Floats:
    """Long and short definitions give scores of a like size."""
    weights = weights / np.linalg.norm(weights, axis=0) ** _LENGTH
    scores = strengths @ weights
    typical = ((scores**3).sum(axis=0) + 1e-9) / ((scores**2).sum(axis=0) + 1e-9)
    return np.asarray(weights / typical**_TYPICAL / 2)


def _occurs(scores: Floats, present: csr_array, worth: Floats) -> Floats:
    """From 0 to 1 for each factor: whether these reports tell of it at all.

    "Bird strike" finds "struck" in any industry, but "bird" and "aircraft" only in its own. A few
    reports cannot be expected to hold all the words, so they count for less.
    """
    enough = len(scores) / (len(scores) + _SOME_REPORTS)
    mentions = present.T @ np.minimum(1, scores / _LIKELY) ** 3
    seen = mentions / (mentions + _SOME_MENTIONS * enough)
    covered = (worth * seen).sum(axis=0) / worth.sum(axis=0).clip(1e-9)
    return np.asarray(np.minimum(1, covered / _COVERED) ** (_STEEPNESS * enough))
