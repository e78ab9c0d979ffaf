"""Every cause phrase that the reports state as a fact, however rare."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from random import Random

import numpy as np
import pandas as pd

from handrail.text.negation import AFFIRMED, NEGATED
from handrail.text.open_coding.chinese import chinese_phrases
from handrail.text.open_coding.english import english_phrases
from handrail.text.open_coding.phrases import Phrase
from handrail.text.scanning import Finder, scan
from handrail.text.statements import HAZARD, SAFEGUARD, Statements
from handrail.text.tokens import IDEOGRAPH, Tokens, batches

_LONG_SENTENCE = re.compile(r"(?<![^.。])[^.。]{80,}")
_SAMPLE = 400


def concept_finder(reports: Sequence[str]) -> Finder:
    """Finds each cause phrase's key and wording, outside these reports' boilerplate."""
    return partial(_wordings, boilerplate_of(reports))


def _wordings(boilerplate: tuple[str, ...], reports: list[str]) -> pd.DataFrame:
    phrases = _phrases(without(boilerplate, reports))
    # Interned to save memory: a million reports use the same few thousand words.
    words = {name: phrases[name].map(sys.intern).astype("str") for name in ("key", "name")}
    return phrases[["report"]].assign(**words)


def concepts_of(wordings: pd.DataFrame) -> pd.DataFrame:
    """A row for each concept of each report: report (its position in the texts) and concept."""
    return _named(wordings)[["report", "concept"]].drop_duplicates(ignore_index=True)


def boilerplate_of(reports: Sequence[str]) -> tuple[str, ...]:
    """The long sentences that most of the reports share, and at least 3."""

    def sentences(text: str) -> set[str]:
        return {*map(_unspaced, _LONG_SENTENCE.findall(text))}

    # A sentence of most reports is in under a quarter of the sample with a chance below 1e-21.
    sample = Random(0).sample(reports, min(len(reports), _SAMPLE))
    seen = Counter(sentence for text in sample for sentence in sentences(text))
    likely = {sentence for sentence, count in seen.items() if 4 * count >= len(sample)}
    counts = Counter(one for text in reports for one in sentences(text) & likely) if likely else {}
    return tuple(sorted(one for one, count in counts.items() if count > max(2, len(reports) / 2)))


def _unspaced(sentence: str) -> str:
    """Without whitespace, since lines break at different places in each report."""
    return "".join(sentence.split())


def without(boilerplate: Collection[str], reports: list[str]) -> list[str]:
    """The reports with spaces for these sentences."""
    if not boilerplate:
        return reports
    return [
        _LONG_SENTENCE.sub(
            lambda m: " " * len(m[0]) if _unspaced(m[0]) in boilerplate else m[0], text
        )
        for text in reports
    ]


def find_mentions(reports: list[str]) -> pd.DataFrame:
    """A row per phrase, with its report and its concept."""
    return _named(scan(_phrases, reports))


def _phrases(reports: list[str]) -> pd.DataFrame:
    rows = [row for tokens in batches(reports) for row in _facts(tokens)]
    phrases = pd.DataFrame(rows, columns=["report", "chinese", *Phrase._fields])
    types = {"report": np.int64, "chinese": bool, "safeguard": bool}
    return phrases.astype(types).sort_values(["report", "start"], kind="stable")


def _named(phrases: pd.DataFrame) -> pd.DataFrame:
    """With each phrase's concept, which is named by its usual wording."""
    wordings = phrases.groupby(["key", "name"]).size().sort_values(ascending=False, kind="stable")
    names = wordings.index.to_frame(index=False).drop_duplicates("key").set_index("key")["name"]
    return phrases.assign(concept=phrases["key"].map(names).astype("str"))


def _facts(tokens: Tokens) -> Iterator[tuple[object, ...]]:
    if not len(tokens.keys):
        return
    statements = Statements(tokens)
    opens, roles = statements.opens, statements.roles
    phrases = [*english_phrases(tokens, roles, opens), *chinese_phrases(tokens, roles, opens)]
    rows = [(*[one.start] * 3, one.end, one.safeguard) for one in phrases]
    places = np.array(rows, np.int64).reshape(-1, 5)
    starts, safeguard = places[:, 0], places[:, 4] > 0
    kinds = np.where(safeguard, SAFEGUARD, HAZARD)
    said = statements.read(kinds, places[:, :4], np.zeros(len(phrases), np.bool_))[:, 0]
    shown = said == np.where(safeguard, NEGATED, AFFIRMED)
    reports, chinese = tokens.locate(starts)[0], tokens.kinds[starts] == IDEOGRAPH
    for at in np.flatnonzero(shown).tolist():
        yield int(reports[at]), bool(chinese[at]), *phrases[at]
