"""Notices that most of the reports share, and that tell of no accident."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

_LONG_SENTENCE = re.compile(r"(?<![^.。])[^.。]{80,}")
_SAMPLE = 400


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
