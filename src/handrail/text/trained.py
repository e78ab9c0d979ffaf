"""A text classifier trained on checked reports, and its predictions for new ones."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from handrail.model.arrays import Flags, Floats, Ints
from handrail.model.codebook import Codebook
from handrail.text import grammar
from handrail.text.evidence import DENIES, HINTS, OUTRANKED
from handrail.text.features import SHOWN, Features, Vocabulary, features_of, first_tokens, terms_of
from handrail.text.tokens import Tokens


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

    def cuts(self, cued: Flags, factors: Ints) -> Floats:
        """The probability above which a candidate of `lenient` is a code."""
        by_threshold = self.learned[factors] & (not self.exclusive)
        return np.where(by_threshold, self.thresholds[cued.astype(np.int64), factors], -np.inf)

    def lenient(self) -> "TrainedCoder":
        """A coder that gives at least these codes, and is the same for nearby thresholds.

        Only thresholds depend on the unchecked texts, so its cached results survive added texts.
        """
        if self.exclusive:
            return self
        lowest = max(self.thresholds[0, self.learned].min(initial=1.0), np.finfo(float).tiny)
        floors = np.array([[2 ** np.floor(np.log2(lowest))], [-np.inf]])
        return replace(self, thresholds=np.tile(floors, len(self.learned)))

    def judge(self, tokens: Tokens, evidence: Ints, wanted: Flags) -> tuple[Ints, Floats]:
        """The wanted evidence that the model accepts, a hint per uncued code, and probabilities."""
        terms = terms_of(tokens)
        features = features_of(tokens, terms, evidence, len(self.learned))
        probabilities = self.probabilities(features)
        given = self.decide(features, probabilities)
        report, factor = np.nonzero(given & ~features.flag(SHOWN))
        start, end = self._best_sentences(tokens, terms, report, factor)
        report += tokens.first_report
        hints = np.column_stack([np.full(len(report), HINTS), report, factor, *[start, end] * 2])
        rows = np.concatenate([evidence[wanted], hints])
        cells = rows[:, 1] - tokens.first_report, rows[:, 2]
        stands = given[cells] | np.isin(rows[:, 0], (DENIES, OUTRANKED))
        return rows[stands], probabilities[cells][stands]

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
