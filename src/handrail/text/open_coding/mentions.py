"""Every cause phrase that the reports state as a fact, however rare."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from handrail.text import grammar
from handrail.text.open_coding.chinese import chinese_phrases
from handrail.text.open_coding.english import english_phrases
from handrail.text.open_coding.phrases import Phrase
from handrail.text.scope import AFFIRMED, NEGATED, Mention, read_hazard, read_safeguard
from handrail.text.tokens import IDEOGRAPH, Tokens, batches, checked_texts

_LONG_SENTENCE = re.compile(r"(?<![^.。])[^.。]{80,}")


def find_concepts(texts: Iterable[object]) -> pd.DataFrame:
    """A row for each concept of each report: report (its position in the texts) and concept."""
    mentions = find_mentions(without_boilerplate(checked_texts(texts)))
    return mentions[["report", "concept"]].drop_duplicates(ignore_index=True)


def without_boilerplate(reports: list[str]) -> list[str]:
    """The reports with spaces for each long sentence that most of them share, and at least 3."""
    sentences = [{*map(str.strip, _LONG_SENTENCE.findall(text))} for text in reports]
    counts = Counter(sentence for own in sentences for sentence in own)
    shared = {text for text, count in counts.items() if count > max(2, len(reports) / 2)}
    if not shared:
        return reports
    return [
        _LONG_SENTENCE.sub(lambda m: " " * len(m[0]) if m[0].strip() in shared else m[0], text)
        for text in reports
    ]


def find_mentions(reports: list[str]) -> pd.DataFrame:
    """A row per phrase, with its report and its concept, which is named by its usual wording."""
    rows = [row for tokens in batches(reports) for row in _facts(tokens)]
    mentions = pd.DataFrame(rows, columns=["report", "chinese", *Phrase._fields])
    names: dict[str, str] = {}
    wordings = Counter(zip(mentions["key"].tolist(), mentions["name"].tolist(), strict=True))
    for key, name in sorted(wordings, key=lambda wording: (-wordings[wording], wording)):
        names.setdefault(key, name)
    mentions["concept"] = mentions["key"].map(names).astype("str")
    return mentions.astype({"report": np.int64}).sort_values(["report", "start"], kind="stable")


def _facts(tokens: Tokens) -> Iterator[tuple[object, ...]]:
    if not len(tokens.keys):
        return
    opens = grammar.sentence_openers(tokens)
    roles = grammar.roles_of(tokens, opens)
    phrases = [*english_phrases(tokens, roles, opens), *chinese_phrases(tokens, roles, opens)]
    starts = np.array([phrase.start for phrase in phrases], np.int64)
    bounds = np.append(np.flatnonzero(opens), len(opens))
    sentence = np.searchsorted(bounds, starts, side="right")
    columns = (
        tokens.locate(starts)[0],
        bounds[sentence - 1],
        bounds[sentence],
        tokens.kinds[starts] == IDEOGRAPH,
    )
    role_bytes = roles.tobytes()
    for phrase, report, floor, ceiling, chinese in zip(
        phrases, *(column.tolist() for column in columns), strict=True
    ):
        start = phrase.start
        mention = Mention(
            role_bytes, floor, start, start, start, phrase.end, ceiling, chinese, False
        )
        read, shown = (read_safeguard, NEGATED) if phrase.safeguard else (read_hazard, AFFIRMED)
        if read(mention)[0] == shown:
            yield report, chinese, *phrase
