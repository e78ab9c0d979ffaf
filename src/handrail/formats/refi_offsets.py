"""Character offsets of passages, which NVivo, ATLAS.ti and MAXQDA count in different ways."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from handrail.model.names import squeezed

Offsets = tuple[int, int]
OffsetMap = Callable[[int], int]
_LINE_END = "(?<!\r)\r+\n"
_TWO_IN_UTF16 = "[\U00010000-\U0010ffff]"


def _shift(changes: Sequence[tuple[int, int]]) -> OffsetMap:
    """A map of offsets. Each (position, amount) moves all offsets from that position on."""
    positions = [position for position, _ in changes]
    sums = list(accumulate((amount for _, amount in changes), initial=0))
    return lambda position: position + sums[bisect_right(positions, position)]


def _from_counting(text: str, odd: str) -> OffsetMap:
    """Map to code points from offsets that count a match of `odd` as 2, or a CRLF as 1."""
    changes, ahead = [], 0
    for found in re.finditer(odd, text) if odd else ():
        amount = 1 if found[0] == "\r\n" else -1
        ahead += amount
        changes.append((found.end() - ahead, amount))
    return _shift(changes)


def in_code_points(
    text: str, passages: Sequence[tuple[Offsets, str]], crlf_is_one: bool
) -> list[Offsets]:
    """The spans of passages, each given with its label, as slices of the text.

    ATLAS.ti counts a Windows line end as one character. Labels are mostly a passage's first words,
    so the way of counting that fits them best is used. `crlf_is_one` breaks a tie.
    """
    line_ends = ["\r\n", ""] if crlf_is_one else ["", "\r\n"]
    if "\r" not in text:
        line_ends = ["", "\n"]  # XML takes the CR from a text that stands in it
    readings = []
    for emoji in ("", _TWO_IN_UTF16):
        for line_end in line_ends:
            shift = _from_counting(text, "|".join(filter(None, [line_end, emoji])))
            readings.append([(shift(start), shift(end)) for (start, end), _ in passages])

    def fit(spans: list[Offsets]) -> int:
        labels = (label for _, label in passages)
        return sum(map(_agreement, (text[slice(*span)] for span in spans), labels))

    spans = max(readings, key=fit)
    return [_at_label(text, span, label) for span, (_, label) in zip(spans, passages, strict=True)]


def _at_label(text: str, span: Offsets, label: str) -> Offsets:
    """If the label is the whole passage and is not at its span, use its nearest occurrence."""
    start, end = span
    if len(label) != end - start or not label or _agreement(text[start:end], label):
        return span
    places = (found.start() for found in re.finditer(re.escape(label), text))
    start = min(places, key=lambda place: abs(place - span[0]), default=start)
    return start, start + len(label)


def _agreement(quote: str, label: str) -> int:
    quote, label = (squeezed(one).rstrip(".…") for one in (quote, label))
    return (quote == label) + quote.startswith(label) if label else 0


def with_line_feeds(text: str) -> tuple[str, OffsetMap]:
    """The text with LF line ends, which all programs count alike, and the map to its offsets."""
    ends = re.finditer(_LINE_END, text)
    returns = [(at + 1, -1) for end in ends for at in range(end.start(), end.end() - 1)]
    return re.sub(_LINE_END, "\n", text), _shift(returns)
