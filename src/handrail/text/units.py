"""Lengths and spans of time in text that has been through `numbers.plain`."""

import re
from collections.abc import Iterator

from handrail.text.clauses import vocabulary
from handrail.text.numbers import NUMBER, NUMBER_START, value_of

FOOT = 0.3048
Amount = tuple[int, int, float]
"""Start, end, and value in metres or years."""


class Units:
    """Amounts in units given from large to small, as pattern and size."""

    def __init__(self, sizes: dict[str, float]) -> None:
        self._sizes = [(re.compile(pattern), size) for pattern, size in sizes.items()]
        unit = f"(?:{'|'.join(sizes)})"
        self._hint = re.compile(unit)
        self._part = re.compile(rf"({NUMBER})[多余]?[- ]{{0,2}}{unit}?([多余]?半)?")
        self._whole = re.compile(
            rf"{NUMBER_START}(?:{NUMBER}(?:[- ]{{0,2}}{unit})?"
            r"(?P<range>[- ]{1,2}(?:to|or)[- ]{1,2}| ?[-~至到] ?"
            rf"|(?P<and> and )))?{NUMBER}[多余]?[- ]{{0,2}}{unit}(?:[多余]?半)?"
            rf"(?:(?:,? and |[-, 零]{{0,2}}){NUMBER}[- ]?(?:{list(sizes)[-1]}|months?|个月))?"
        )

    def _value(self, text: str) -> float:
        """The sum of the parts of an amount such as 9 ft 6 in."""
        total = 0.0
        for part in self._part.finditer(text):
            total += (value_of(part[1]) + 0.5 * bool(part[2])) * self._size(part[0])
        return total

    def _size(self, text: str) -> float:
        """The size of the first unit in the text, or 1 if it has none."""
        unit = self._hint.search(text)
        return (
            next(size for name, size in self._sizes if name.match(text, unit.start()))
            if unit
            else 1
        )

    def find(self, text: str) -> Iterator[Amount]:
        """Start, end and value of each amount. A range gives its middle."""
        position = 0
        # Units are much quicker to search for than numbers.
        for unit in self._hint.finditer(text):
            if unit.start() < position:
                continue
            match = self._whole.search(text, max(position, unit.start() - 40), unit.end() + 60)
            if not match or match.start() > unit.start():
                continue
            start, position, value = self._read(text, match)
            yield start, position, value

    def _read(self, text: str, match: re.Match[str]) -> Amount:
        start, end = match.span()
        if not match["range"]:
            return start, end, self._value(match[0])
        first, second = text[start : match.start("range")], text[match.end("range") : end]
        low, high = self._value(first), self._value(second)
        is_range = not match["and"] or "between" in text[max(0, start - 25) : start]
        if not self._hint.search(first):
            low *= self._size(second)
            if not (is_range and low < high):
                return match.end("range"), end, high
        elif self._size(second) < self._size(first) and match["range"] in ("-", " and "):
            return start, end, low + high
        elif not (is_range and low < high):
            return start, match.start("range"), low
        return start, end, (low + high) / 2


LENGTHS = Units(
    {
        r"f(?:ee|oo)?t\b|'(?<=\d')(?![a-z])": FOOT,
        r"met(?:er|re)s?\b|m(?:(?<=\dm)|(?<=\d m))(?![a-z\d²³/])|米|公尺": 1.0,
        r"inch(?:es)?\b|in(?:(?<=\d.in)|(?<=\din))"
        r"(?=$|[.,]| (?:to|from|off|onto|into|through|down|above|below|and|high)\b)"
        r"|\"(?<=[\d½¼¾]\")": FOOT / 12,
    }
)
TIMES = Units(
    {
        r"y(?:ea)?rs?\b|年": 1.0,
        r"months?\b|个多?月": 1 / 12,
        r"weeks?\b|个?星期|周(?!岁)": 7 / 365.25,
        r"days?\b|天": 1 / 365.25,
    }
)

ABOUT = (
    r"(?:(?:approximately|approx\.?|about|around|roughly|nearly|almost|over|some|an?|estimated"
    r"|more than|less than|at least|up to|between|just|under|only|another|additional|the) ){0,4}"
)
PERSON = (
    r"\b(?:he|she|him|they|them|who|both|co-workers?|deceased|(?:fore|work|journey|line)?men"
    rf"|(?:{'|'.join(vocabulary.NOUNS[vocabulary.PERSON].split())})s?)\b"
)
PEOPLE = re.compile(PERSON)
