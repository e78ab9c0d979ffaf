"""Splitting a report into pieces that fit a language model."""

import re
from collections.abc import Iterator

from handrail.model.language import msg
from handrail.text.chat import Unanswered
from handrail.text.model_settings import SHORTEST_PIECE

_OVERLAP = 100
_BREAKS = (re.compile(r"[.!?]\s|[。！？]|\n\s*\n"), re.compile(r"[\s，；、]"))


def pieces_of(text: str, longest: int) -> Iterator[tuple[int, str]]:
    """Offsets and pieces that cover the text. Pieces that meet inside a sentence overlap."""
    start = 0
    while len(text) - start > longest:
        limit = start + longest
        sentences, words = (
            [match.end() for match in pattern.finditer(text, limit - longest // 3, limit)]
            for pattern in _BREAKS
        )
        end = (sentences or words or [limit])[-1]
        yield start, text[start:end]
        earlier = (word for word in words if end - _OVERLAP <= word < end)
        start = end if sentences else next(earlier, end - _OVERLAP)
    yield start, text[start:]


def halves_of(text: str) -> Iterator[tuple[int, str]]:
    """Smaller pieces of a text that was too long for the model."""
    if len(text) <= SHORTEST_PIECE:
        raise Unanswered(
            msg(
                "Even a short text, or the reply to it, does not fit: the model needs a longer "
                "context, or the codebook fewer factors."
            )
        )
    return pieces_of(text, len(text) // 2 + _OVERLAP)
