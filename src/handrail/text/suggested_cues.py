"""Cues that would find the reports in which a factor was inferred from its definition."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.codebook import Factor
from handrail.text.coder import code
from handrail.text.definitions.key_words import is_key_word, key_words, words_in
from handrail.text.sampling import fair_sample
from handrail.text.trials import cue_book

MOST_READ = 3_000
_MOST_TRIED, _MOST_SUGGESTED = 40, 6
# A word that is not in the definition must recur more, or chance would choose it.
_FEWEST_REPORTS, _FEWEST_HINTS = 3, 6
_LEAST_PRECISION = 0.6


@dataclass(frozen=True)
class SuggestedCue:
    factor: str
    kind: str
    """hazards or safeguards."""
    quote: str
    """The cue. It is words from the reports, and is masked like any other."""
    report: str
    """A report that has them."""
    matched: int
    """How many of the reports that were tried it matches."""
    coded: int
    """How many of those have the factor."""


def suggest_cues(
    factors: Sequence[Factor], reports: pd.Series, hints: pd.DataFrame
) -> list[SuggestedCue]:
    """A few cues for each factor, of which each finds reports that the earlier ones miss.

    `reports` are the texts by their ids, and `hints` are like a coding's. The cues are words of the
    definition and the hints, counted as a codebook would match them in a sample of the texts.
    """
    texts = reports.tolist()
    rows = fair_sample(texts, MOST_READ)
    sample, hints = [texts[row] for row in rows], hints[hints["report"].isin(rows)]
    everywhere = Counter(phrase for text in sample for phrase in set(_phrases(text)))
    tried: dict[str, list[tuple[str, str]]] = {}
    for factor in factors:
        spans = hints[hints["factor"] == factor.name][["report", "sentence_start", "sentence_end"]]
        sentences = (texts[row][start:end] for row, start, end in spans.to_numpy().tolist())
        said = Counter(phrase for one in sentences for phrase in dict.fromkeys(_phrases(one)))
        worth = {one: count**2 / (everywhere[one] + 2) for one, count in said.items()}
        words = key_words(wording := f"{factor.name}. {factor.definition}")
        often = (one for one in worth if said[one] >= _FEWEST_HINTS)
        likely = sorted(often, key=lambda one: (-worth[one], one))[:_MOST_TRIED]
        tried[factor.name] = [("hazards", cue) for cue in dict.fromkeys([*words, *likely])]
        lacking = [("safeguards", cue) for cue in words]
        if lacking:
            tried[factor.name] += compress(
                lacking, code(cue_book(lacking), [wording]).table.iloc[0]
            )
    cues = list(dict.fromkeys(cue for own in tried.values() for cue in own))
    if not cues:
        return []
    matches = dict(zip(cues, code(cue_book(cues), sample).table.to_numpy().T, strict=True))
    suggested = []
    for name, own in tried.items():
        coded = np.isin(rows, hints["report"][hints["factor"] == name])
        for cue in _cover({cue: matches[cue] for cue in own}, coded):
            right = rows[matches[cue] & coded]
            counts = int(matches[cue].sum()), len(right)
            suggested.append(SuggestedCue(name, *cue, str(reports.index[right[0]]), *counts))
    return suggested


def _phrases(text: str) -> Iterator[str]:
    words = words_in(text)
    yield from filter(is_key_word, words)
    pairs = (pair for pair in pairwise(words) if all(map(is_key_word, pair)))
    yield from (" ".join(pair) for pair in pairs if pair[0].isascii())


def _cover(matches: dict[tuple[str, str], Flags], coded: Flags) -> Iterator[tuple[str, str]]:
    """Greedily, the cue that adds most reports with the factor, less those without it."""
    matches = {
        cue: found
        for cue, found in matches.items()
        if (found & coded).sum() >= max(_FEWEST_REPORTS, _LEAST_PRECISION * found.sum())
    }
    worth = np.where(coded, 1, -1)
    for _ in range(_MOST_SUGGESTED):
        gains = {cue: int(worth[found].sum()) for cue, found in matches.items()}
        if not gains or gains[best := max(gains, key=gains.__getitem__)] < 2:
            return
        worth[matches.pop(best)] = 0
        yield best
