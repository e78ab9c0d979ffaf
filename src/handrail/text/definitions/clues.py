"""What could speak for a factor that has only a definition: its words, and related factors.

Each clue is a factor of a codebook, so that it is matched like any cue, heeding negation.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from handrail.model.arrays import Flags, Floats, Ints
from handrail.model.codebook import Codebook, Factor
from handrail.text.definitions.key_words import family, key_words
from handrail.text.evidence import DENIES, SHOWS, cue_matcher, evidence_of
from handrail.text.languages import is_chinese
from handrail.text.tokens import Tokens, batches, key_of
from handrail.text.trials import cue_book

# The weight of a clue, where a word of the definition has 1.
_IN_NAME = 1.5
_SHOWN_BY_DEFINITION = 1.0
_ALIKE = 1.2
_LEAST_LIKENESS = 0.45
# How much a clue counts if another event was chosen, and if it comes at the report's very end.
_OUTRANKED, _AT_END = 0.6, 0.6
# And how much in a sentence that speaks of a cause.
_AS_CAUSE = 1.4
_OF_CAUSE = np.array(
    [key_of(word) for word in ["cause", "caused", "causes", "due", "determined", "concluded"]],
    np.uint64,
)


def is_defined_only(factor: Factor) -> bool:
    """Whether the factor has a definition to be coded from, and no cue."""
    return bool(factor.definition.strip()) and not factor.has_cues


@dataclass(frozen=True, eq=False)
class Clues:
    """The clues are the factors of `books`, in order. Those of the first are the key words."""

    books: tuple[Codebook, ...]
    priors: Floats
    """(clues, factors): how much each speaks for each factor, before any report is read."""
    commonplace: Flags
    """For each key word, whether the names or definitions of the general books have it too."""

    @property
    def words(self) -> int:
        return len(self.books[0].factors)

    def found(self, tokens: Tokens) -> Ints:
        """The rows of `evidence_of` that show a clue."""
        found, first = [], 0
        for book in self.books:
            rows = evidence_of(tokens, cue_matcher(book))
            rows[:, 2] += first
            found.append(rows[rows[:, 0] != DENIES])
            first += len(book.factors)
        return np.concatenate(found)

    def strengths(self, tokens: Tokens, found: Ints) -> csr_array:
        """(reports, clues), from 0 to 1. Repeated and early clues are stronger."""
        does, report, clue, start = found[:, :4].T
        report, shape = report - tokens.first_report, (len(tokens.report_starts), len(self.priors))
        lengths = np.diff(tokens.report_starts, append=len(tokens.text) + 1)
        counts, place, shown = np.zeros(shape), np.ones(shape), np.zeros(shape, np.bool_)
        np.add.at(counts, (report, clue), 1)
        np.minimum.at(place, (report, clue), start / lengths[report])
        shown[report[does == SHOWS], clue[does == SHOWS]] = True
        chosen = [one.dimension in book.one_of for book in self.books for one in book.factors]
        by_count = counts / (counts + 1) * (1 - (1 - _AT_END) * place)
        strengths = np.where(chosen, np.maximum(shown, _OUTRANKED * (counts > 0)), by_count)
        causes = tokens.starts[np.isin(tokens.keys, _OF_CAUSE)]
        first, end = np.searchsorted(causes, tokens.report_starts[report] + found[:, 5:7].T)
        as_cause = np.zeros(shape, np.bool_)
        as_cause[report[first < end], clue[first < end]] = True
        return csr_array(strengths * np.where(as_cause, _AS_CAUSE, 1))


def clues_for(book: Codebook, general: Sequence[Codebook]) -> Clues | None:
    """None if every factor has cues or lacks a definition."""
    wordings = [
        (one.name, one.definition) if is_defined_only(one) else ("", "") for one in book.factors
    ]
    texts = [f"{name}.\n{definition}" for name, definition in wordings]
    families = _families([word for text in texts for word in key_words(text)])
    if not families:
        return None
    in_name = _having(families, [name for name, _ in wordings])
    weights = np.where(in_name, _IN_NAME, _having(families, texts))
    any_form = ["/".join(f"={form}" for form in sorted(forms)) for forms in families]
    # "He wore no harness" asks for a harness that is lacking, not for any harness.
    lacking = _shown(cue_book([("safeguards", cue) for cue in any_form]), texts)
    by_kind = np.vstack([weights * ~lacking, weights * lacking])
    used = np.flatnonzero(by_kind.any(axis=1))
    cues = [(kind, cue) for kind in ("hazards", "safeguards") for cue in any_form]
    related = [
        _SHOWN_BY_DEFINITION * _shown(other, texts) + _ALIKE * _likeness(other, wordings)
        for other in general
    ]
    known = (
        one for other in general for key in ("en", "zh") for one in other.in_language(key).factors
    )
    common = _having(families, [" ".join(f"{one.name} {one.definition}" for one in known)])[:, 0]
    words = cue_book([cues[row] for row in used])
    return Clues((words, *general), np.vstack([by_kind[used], *related]), np.tile(common, 2)[used])


def _families(words: Sequence[str]) -> list[set[str]]:
    """The forms of the words, with "fell" and "falling" in one set."""
    families: list[set[str]] = []
    for word in words:
        if kin := next((one for one in families if word in one), None):
            kin |= family(word)
        else:
            families.append(set(family(word)))
    return families


def _having(families: Sequence[set[str]], texts: Sequence[str]) -> Flags:
    words = [key_words(text) for text in texts]
    return np.array([[not forms.isdisjoint(own) for own in words] for forms in families])


def _shown(book: Codebook, texts: Sequence[str]) -> Flags:
    """(factors, texts): what the book's cues find in the texts."""
    shown = np.zeros((len(book.factors), len(texts)), np.bool_)
    for tokens in batches(texts):
        does, text, factor = evidence_of(tokens, cue_matcher(book))[:, :3].T
        shown[factor[does == SHOWS], text[does == SHOWS]] = True
    return shown


def _likeness(book: Codebook, wordings: Sequence[tuple[str, str]]) -> Floats:
    """(its factors, wordings): the cosine of their key words, or 0 if that is low."""
    likeness = np.zeros((len(book.factors), len(wordings)))
    languages = ["zh" if is_chinese(" ".join(wording)) else "en" for wording in wordings]
    by_language = {
        key: [_word_weights(one.name, one.definition) for one in book.in_language(key).factors]
        for key in set(languages)
    }
    for column, wording in enumerate(wordings):
        own = _word_weights(*wording)
        for row, theirs in enumerate(by_language[languages[column]]):
            likeness[row, column] = sum(
                weight * max(theirs.get(form, 0) for form in family(word))
                for word, weight in own.items()
            )
    return np.where(likeness > _LEAST_LIKENESS, likeness, 0)


def _word_weights(name: str, definition: str) -> dict[str, float]:
    """Of length 1. The words of the name count double."""
    named = key_words(name)
    forms = {form for word in named for form in family(word)}
    weights = {word: 1 for word in key_words(definition) if word not in forms}
    weights |= dict.fromkeys(named, 2)
    length = sum(weight**2 for weight in weights.values()) ** 0.5
    return {word: weight / length for word, weight in weights.items()}
