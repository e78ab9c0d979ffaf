"""A text classifier trained on definitions and checked reports, and its predictions."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from handrail.model.arrays import Flags, Floats, Ints
from handrail.model.codebook import Codebook
from handrail.text import grammar
from handrail.text.definitions.weighing import Definitions
from handrail.text.evidence import DENIES, HINTS, OUTRANKED, SHOWS
from handrail.text.features import (
    CUE_COLUMNS,
    SHOWN,
    Features,
    Vocabulary,
    features_of,
    first_tokens,
    terms_of,
)
from handrail.text.rivals import Rivals
from handrail.text.tokens import Tokens
from handrail.text.topics import Wording

# A cue of a factor without labels gives way only to a rival that is more likely than not.
_UNCHECKED_CUE = 0.5
# With fewer labels, a defined factor's codes are still much as its definition gives them.
_FEW_LABELS = 20


@dataclass(frozen=True, eq=False)
class Choice:
    """How one factor, or none, is chosen among some that exclude each other."""

    rivals: Rivals
    lifts: Floats
    """For each factor, what its probability is multiplied by to rank it."""
    floors: tuple[float, float]
    """The probability that the best needs: where no rival has a cue, and where one has."""
    margin: float = 0.0
    """What is taken off each probability first, so that a large lift needs some evidence."""

    def of(self, probabilities: Floats, shown: Flags, learned: Flags, given: Flags) -> Flags:
        """The codes of its factors. `given` has those of the dimensions that it needs."""
        members, needed = self.rivals.members, self.rivals.needed
        probabilities, shown, learned = (
            probabilities[:, members],
            shown[:, members],
            learned[members],
        )
        above = probabilities - self.margin
        ranks = np.where(above > 0, above * self.lifts[members], above)
        best = np.where(learned, ranks, -1).argmax(axis=1)
        chance, cued = probabilities[np.arange(len(best)), best], shown.any(axis=1)
        unchecked = shown & ~learned
        floor = np.where(cued, self.floors[1], self.floors[0])
        stands = chance > np.where(unchecked.any(axis=1), _UNCHECKED_CUE, floor)
        if needed.any():
            stands &= cued | given[:, needed].any(axis=1)
        return np.where(stands[:, None], best[:, None] == np.arange(len(learned)), unchecked)


@dataclass(frozen=True, eq=False, repr=False)
class TrainedCoder:
    """P(factor) = expit(slope * (design @ weights + bias + prior) + shift), a column per factor.

    The prior is the log-odds that the `definitions` give. A factor is `learned` if it is
    `labelled` or is coded from its definition.

    Slopes, shifts and thresholds have a row for codes without a cue, and one for codes with one.
    A factor that is not `learned` follows its cues. A learned one is given above its threshold
    or, if the factors are `exclusive`, where it is the largest multiple of its threshold. The
    factors of a `one_of` dimension go by its entry in `choices`.
    """

    book: Codebook
    vocabulary: Vocabulary
    weights: Floats
    biases: Floats
    slopes: Floats
    shifts: Floats
    thresholds: Floats
    label_counts: Ints
    exclusive: bool
    choices: tuple[Choice, ...] = ()
    definitions: Definitions | None = None
    wording: Wording | None = None

    @property
    def labelled(self) -> Flags:
        return self.label_counts > 0

    @property
    def learned(self) -> Flags:
        return self.labelled | self.definitions.factors if self.definitions else self.labelled

    @property
    def by_definition(self) -> Flags:
        """The factors whose definition too few labels have tested."""
        defined = self.definitions.factors if self.definitions else False
        return (self.label_counts < _FEW_LABELS) & defined

    @property
    def _alone(self) -> Flags:
        """The learned factors that have no rivals."""
        chosen = np.any([one.rivals.members for one in self.choices], axis=0)
        return np.asarray(self.learned & ~chosen)

    def probabilities(self, features: Features) -> Floats:
        logits = self.vocabulary.design(features) @ self.weights + self.biases
        if self.definitions:
            logits += self.definitions.log_odds(features.clues)
        uncued, cued = self.slopes[:, None] * logits + self.shifts[:, None]
        logits = np.where(features.flag(SHOWN), cued, uncued)
        return np.asarray(expit(logits + (self.wording.log_odds(features) if self.wording else 0)))

    def decide(self, features: Features, probabilities: Floats) -> Flags:
        shown = features.flag(SHOWN)
        given = probabilities > np.where(shown, self.thresholds[1], self.thresholds[0])
        if self.exclusive:
            classes = self._alone & self.labelled
            best = (classes * probabilities / np.where(classes, self.thresholds[0], 1)).argmax(
                axis=1
            )
            given = np.where(classes, best[:, None] == np.arange(len(classes)), given)
        has_words = np.diff(features.terms.indptr)[:, None] > 0
        given = np.where(self._alone, given & has_words, shown)
        for one in self.choices:
            # A definition that is hardly tested does not overrule a rival's cue.
            yields = np.any(shown & one.rivals.members, axis=1, keepdims=True) & self.by_definition
            chosen = one.of(np.where(yields, 0, probabilities), shown, self.learned, given)
            given[:, one.rivals.members] = chosen & has_words
        return given

    def cuts(self, cued: Flags, factors: Ints) -> Floats:
        """The probability above which a candidate of `lenient` is a code."""
        by_threshold = self._alone[factors] & (not self.exclusive)
        return np.where(by_threshold, self.thresholds[cued.astype(np.int64), factors], -np.inf)

    def lenient(self) -> "TrainedCoder":
        """A coder that gives at least these codes, and is the same for nearby thresholds.

        Only thresholds depend on the unchecked texts, so its cached results survive added texts.
        """
        if self.exclusive:
            return self
        lowest = max(self.thresholds[0, self._alone].min(initial=1.0), np.finfo(float).tiny)
        floors = np.array([[2 ** np.floor(np.log2(lowest))], [-np.inf]])
        return replace(self, thresholds=np.tile(floors, len(self.learned)))

    def judge(self, tokens: Tokens, evidence: Ints, wanted: Flags) -> tuple[Ints, Floats]:
        """The wanted evidence that the model accepts, a hint per uncued code, and probabilities."""
        terms, found, strengths = terms_of(tokens), None, None
        if self.definitions:
            found = self.definitions.clues.found(tokens)
            strengths = self.definitions.clues.strengths(tokens, found)
        features = features_of(tokens, terms, evidence, len(self.learned), strengths)
        probabilities = self.probabilities(features)
        given = self.decide(features, probabilities)
        evidence, quoted = evidence.copy(), features.flag(SHOWN)
        cells = evidence[:, 1] - tokens.first_report, evidence[:, 2]
        # The words for a rival become its quote if it is chosen, and are outranked if another is.
        for one in self.choices:
            told = one.rivals.members[cells[1]] & (evidence[:, 0] != DENIES)
            has_code = np.asarray(given[:, one.rivals.members].any(axis=1))[cells[0]]
            evidence[told & has_code, 0] = np.where(given[cells], SHOWS, OUTRANKED)[told & has_code]
            quoted[cells[0][told], cells[1][told]] = True
        report, factor = np.nonzero(given & ~quoted)
        start, end = self._best_sentences(tokens, terms, found, report, factor)
        report += tokens.first_report
        hints = np.column_stack([np.full(len(report), HINTS), report, factor, *[start, end] * 2])
        rows = np.concatenate([evidence[wanted], hints])
        cells = rows[:, 1] - tokens.first_report, rows[:, 2]
        stands = given[cells] | np.isin(rows[:, 0], (DENIES, OUTRANKED))
        return rows[stands], probabilities[cells][stands]

    def _best_sentences(
        self,
        tokens: Tokens,
        terms: tuple[Ints, Ints],
        found: Ints | None,
        report: Ints,
        factor: Ints,
    ) -> tuple[Ints, Ints]:
        """The offsets of the sentence whose terms and `found` clues add most to each code."""
        if not len(report):
            return report, report
        positions, buckets = terms
        bounds = np.append(np.flatnonzero(grammar.sentence_openers(tokens)), len(tokens.keys))

        def by_terms(vocabulary: Vocabulary, weights: Floats) -> Floats:
            columns, rarity = vocabulary.columns[buckets], vocabulary.rarity
            rows = rarity[columns], columns, np.searchsorted(positions, bounds)
            sentences = csr_array(rows, (len(bounds) - 1, len(rarity)))
            return np.asarray(sentences @ (weights[-len(rarity) :] / vocabulary.usual_length))

        scores = by_terms(self.vocabulary, self.weights)
        if self.wording:
            scores += by_terms(self.wording.vocabulary, self.wording.weights)
        if self.definitions and found is not None:
            at = tokens.report_starts[found[:, 1] - tokens.first_report] + found[:, 3]
            sentence = np.searchsorted(tokens.starts[bounds[:-1]], at, side="right") - 1
            pulls = self.definitions.pulls()
            has = csr_array((np.ones(len(at)), (sentence, found[:, 2])), (len(scores), len(pulls)))
            changes = self.weights[len(self.biases) * CUE_COLUMNS :][: len(pulls)]
            scores += np.asarray(has.sign() @ (pulls + changes))
        firsts = np.searchsorted(bounds, first_tokens(tokens))
        spans = zip(firsts[report].tolist(), firsts[report + 1].tolist(), factor, strict=True)
        best = np.array([first + scores[first:end, one].argmax() for first, end, one in spans])
        origin = tokens.report_starts[report]
        return tokens.starts[bounds[best]] - origin, tokens.ends[bounds[best + 1] - 1] - origin
