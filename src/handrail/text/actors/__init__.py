"""Whose fault a quote names: the subject of its clause, or of the numbered item that holds it.

The rules and their words are model-written.
"""

import re
from typing import NamedTuple

import pandas as pd

from handrail.text.actors import chinese, english
from handrail.text.cleaning import HAN, JOINER, clean_text
from handrail.text.traditional import SIMPLIFIED

ACTORS = ("regulator", "parent or contractor", "firm", "supervisor", "crew")
"""From the top of an AcciMap down."""

MOST_BEFORE, MOST_AFTER = 500, 120
_BETWEEN = "\x1f"
_HAS_HAN = re.compile(f"[{HAN}]")
_GAPS = re.compile(rf"[\s{JOINER}]+")


class Setting(NamedTuple):
    """A quote's words, with what stands around them in their item."""

    before: str
    words: str
    after: str
    above: str
    """The actor of the items that this one stands under, or nothing."""

    def packed(self) -> str:
        """As one text, by which the scan of it is cached."""
        return _BETWEEN.join([part.replace(_BETWEEN, " ") for part in self])


def find_subjects(packed: list[str]) -> pd.DataFrame:
    """A row for each packed Setting that blames someone: one of ACTORS, or a person's name."""
    subjects = (_subject(Setting(*one.split(_BETWEEN))) for one in packed)
    rows = [(place, subject) for place, subject in enumerate(subjects) if subject]
    return pd.DataFrame(rows, columns=["report", "subject"], dtype=object).astype({"report": int})


def _subject(setting: Setting) -> str | None:
    if _HAS_HAN.search(setting.words or setting.after):
        before, words, after = map(_flat, setting[:3])
        return chinese.subject_of(before, words, after, setting.above or None)
    before, words, after = (clean_text(part).replace(JOINER, "") for part in setting[:3])
    return english.subject_of(before, words, after)


def _flat(text: str) -> str:
    return _GAPS.sub("", clean_text(text)).translate(SIMPLIFIED)


def opening_actor(item: str) -> str | None:
    """The actor that a Chinese item opens with, as in "2.监管部门方面"."""
    opening = item[:MOST_BEFORE]
    return chinese.opening_actor(_flat(opening)) if _HAS_HAN.search(opening) else None


def actor_named(name: str, text: str) -> str:
    """The actor that a person is, by the job that the report gives them. With none, crew."""
    if _HAS_HAN.search(name):
        return chinese.job_of(name, _flat(text)) or "crew"
    return english.job_of(name, text) or "crew"
