"""A coder that has learned from checked reports, and how it judges new ones."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from handrail.model.codebook import Codebook
from handrail.text import grammar
from handrail.text.features import (
    SHOWN,
    Features,
    Floats,
    Vocabulary,
    features_of,
    first_tokens,
    terms_of,
)
from handrail.text.tokens import Flags, Ints, Tokens


@dataclass(frozen=True, eq=False, repr=False)
class TrainedCoder:
    """P(factor) = expit(slope * (design @ weights + bias) + shift), a column per factor.

    Slopes, shifts and thresholds have a row for codes without a cue, and one for codes with one.
    A factor that is not `learned` follows its cues. A learned one is given above its threshold
    or, if the factors are `exclusive`, where it is the largest multiple of its threshold.
    """

    book: Codebook
    vocabulary: Vocabulary
    weights: Floats
    biases: Floats
    slopes: Floats
    shifts: Floats
    thresholds: Floats
    learned: Flags
    exclusive: bool

    def probabilities(self, features: Features) -> Floats:
        logits = self.vocabulary.design(features) @ self.weights + self.biases
        uncued, cued = self.slopes[:, None] * logits + self.shifts[:, None]
        return np.asarray(expit(np.where(features.flag(SHOWN), cued, uncued)))

    def decide(self, features: Features, probabilities: Floats) -> Flags:
        shown = features.flag(SHOWN)
        given = probabilities > np.where(shown, self.thresholds[1], self.thresholds[0])
        if self.exclusive:
            best = np.where(self.learned, probabilities / self.thresholds[0], -1).argmax(axis=1)
            given = best[:, None] == np.arange(len(self.learned))
        has_words = np.diff(features.terms.indptr)[:, None] > 0
        return np.where(self.learned, given & has_words, shown)

    def judge(self, tokens: Tokens, evidence: Ints) -> tuple[Flags, Ints, Floats]:
        """The codes of a batch, and the hint and probability of each one given without a cue."""
        terms = terms_of(tokens)
        features = features_of(tokens, terms, evidence, len(self.learned))
        probabilities = self.probabilities(features)
        given = self.decide(features, probabilities)
        report, factor = np.nonzero(given & ~features.flag(SHOWN))
        start, end = self._best_sentences(tokens, terms, report, factor)
        hints = np.column_stack([report + tokens.first_report, factor, start, end])
        return given, hints, probabilities[report, factor]

    def _best_sentences(
        self, tokens: Tokens, terms: tuple[Ints, Ints], report: Ints, factor: Ints
    ) -> tuple[Ints, Ints]:
        """The offsets of the sentence whose terms add most to each of these codes."""
        if not len(report):
            return report, report
        positions, buckets = terms
        bounds = np.append(np.flatnonzero(grammar.sentence_openers(tokens)), len(tokens.keys))
        columns, rarity = self.vocabulary.columns[buckets], self.vocabulary.rarity
        sentences = csr_array(
            (rarity[columns], columns, np.searchsorted(positions, bounds)),
            (len(bounds) - 1, len(rarity)),
        )
        scores = np.asarray(sentences @ self.weights[-len(rarity) :])
        firsts = np.searchsorted(bounds, first_tokens(tokens))
        spans = zip(firsts[report].tolist(), firsts[report + 1].tolist(), factor, strict=True)
        best = np.array([first + scores[first:end, one].argmax() for first, end, one in spans])
        origin = tokens.report_starts[report]
        return tokens.starts[bounds[best]] - origin, tokens.ends[bounds[best + 1] - 1] - origin
