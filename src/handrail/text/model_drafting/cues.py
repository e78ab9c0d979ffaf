"""Checking a language model's cues against the reports, with handrail's own coder."""

import re
from collections.abc import Iterable, Sequence

from handrail.model.codebook import WordLists, parse_cue
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.wording import is_wide
from handrail.text.clauses import vocabulary
from handrail.text.coder import code
from handrail.text.tokens import split
from handrail.text.trials import KindAndCue, cue_book

LONGEST_CUE, MOST_WORDS = 80, 6
FEW_REPORTS = 10
"""Among fewer reports than this, a count says nothing of how wide or how rare a cue is."""
# Words that any report may have: those of grammar, and those for the person hurt.
_EMPTY_WORDS = {
    *" ".join(words for kind, words in vocabulary.WORDS.items() if kind >= vocabulary.THE).split(),
    *("employee", "employees", "worker", "workers", "victim", "someone", "something"),
    *"的了在是和与及或有无未不没被把将时后前中于对其该人员",
}


def cue_faults(
    cues: Iterable[KindAndCue], lists: WordLists, reports: Sequence[str]
) -> dict[KindAndCue, str]:
    """Why each cue cannot be used, or "" if it can."""
    faults = {(kind, cue): _fault_of_wording(cue, lists) for kind, cue in cues}
    sound = [key for key, fault in faults.items() if not fault]
    counts = code(cue_book(sound, lists), reports).table.sum()
    for key, count in zip(sound, counts, strict=True):
        if not count:
            faults[key] = t("It shows the factor in no report.")
        elif len(reports) >= FEW_REPORTS and 2 * count > len(reports):
            faults[key] = t(
                "It is too wide: it codes {count:,} of {reports:,} reports.",
                count=count,
                reports=len(reports),
            )
    return faults


def _fault_of_wording(cue: str, lists: WordLists) -> str:
    if len(cue) > LONGEST_CUE:
        return t("It has more than {longest_cue} characters.", longest_cue=LONGEST_CUE)
    try:
        terms = parse_cue(cue, lists).terms
    except HandrailError as error:
        return t(error.cause)
    slots = [slot for term in terms for slot in term if slot]
    # Weak models copy whole sentences, which match their own report and may name a person.
    if sum(max(map(_words_in, slot)) for slot in slots) > MOST_WORDS:
        return t("It has more than {most_words} words.", most_words=MOST_WORDS)
    if cue.endswith((".", "。")):
        return t("It is a sentence.")
    # One empty alternative at each place is enough to match nearly anywhere.
    if all(any(map(_is_empty, slot)) for slot in slots):
        return t("It is too wide: any report may have these words.")
    return ""


def _words_in(phrase: str) -> float:
    """Two Chinese characters count as a word."""
    return sum(0.5 if is_wide(token[0]) else token.isalnum() for token in split(phrase))


def _is_empty(phrase: str) -> bool:
    return all(word in _EMPTY_WORDS or not re.search(r"[^\W\d_]", word) for word in split(phrase))
