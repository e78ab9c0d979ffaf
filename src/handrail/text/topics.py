"""Self-training: reports that are worded like those of a factor become likelier to have it.

A definition says "fumes", and a report "dizzy in a tank". The main directions of the corpus's
vocabulary (latent semantic analysis) link the two, where a few labels could not.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from handrail.model.arrays import Floats
from handrail.text.features import Features, Vocabulary, vocabulary_of

_TOPICS = 100
_POWER_STEPS = 3
_RIDGE = 0.0003
# The log-odds that a report gains if all those like it have the factor.
_PULL = 4.0


@dataclass(frozen=True, eq=False)
class Wording:
    """What each term of the whole corpus adds to each factor's log-odds."""

    vocabulary: Vocabulary
    weights: Floats
    biases: Floats

    def log_odds(self, features: Features) -> Floats:
        return np.asarray(self.vocabulary.tf_idf(features.terms) @ self.weights + self.biases)


@dataclass(frozen=True, eq=False)
class Topics:
    vocabulary: Vocabulary
    directions: Floats
    """(terms, topics)."""
    places: Floats
    """(reports, topics)."""

    def wording(self, chances: Floats) -> Wording:
        """The ridge regression of `chances` (reports, factors) on the topics, as term weights."""
        centre = self.places.mean(axis=0)
        places = self.places - centre
        spread = places.T @ places + _RIDGE * len(places) * np.eye(len(centre))
        slopes = _PULL * np.linalg.solve(spread, places.T @ chances)
        return Wording(self.vocabulary, self.directions @ slopes, -centre @ slopes)


def topics_of(terms: csr_array) -> Topics:
    """By subspace iteration, from a fixed random start."""
    vocabulary = vocabulary_of(terms)
    words = vocabulary.tf_idf(terms)
    places = np.random.default_rng(0).normal(size=(words.shape[0], _TOPICS))
    for _ in range(_POWER_STEPS):
        places = np.linalg.qr(words @ (words.T @ places))[0]
    directions = np.linalg.qr(words.T @ places)[0]
    return Topics(vocabulary, directions, words @ directions)
