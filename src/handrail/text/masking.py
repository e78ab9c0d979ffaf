"""Find names and personal numbers in a text, and put pseudonyms in their place."""

import hmac
import re
import unicodedata
from base64 import b32encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from handrail.model.language import t

CUT = "…"
_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
# A word, a Chinese character or a sign. Spaces, hyphens and underscores only part them.
_TOKEN = re.compile(rf"(?:[^\W_{_HAN}]|[\u0300-\u036f])+|[^\s_\-\u200b]")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0‐‑–—−’‘", "  -----''"
)
_MONTH_DAY = r"(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"


def _alone(*numbers: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\d)(?<!\d\.)(?:{'|'.join(numbers)})(?!\d|\.\d)")


PATTERNS = {
    "e-mail": re.compile(r"(?<![\w.%+-])[\w.%+-][\w.%+'-]{0,63}@[\w-]+(?:\.[\w-]+)+", re.ASCII),
    "id number": _alone(
        rf"[1-9]\d{{5}}[ -]?(?:19|20)\d\d{_MONTH_DAY}[ -]?\d{{3}}[\dXx]",
        rf"[1-9]\d{{7}}{_MONTH_DAY}\d{{3}}",
        r"\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}",
        r"(?i:SSN|social security(?: number| no\.?)?)[ :#]{0,3}\d{9}",
    ),
    "phone": _alone(
        r"(?:(?:\+|00)?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}",
        r"(?:\(0[1-9]\d\d?\) ?|0[1-9]\d\d?[ -]?)[2-9]\d{2,3}[ -]?\d{4}",
        r"(?:\+?1[ .-]?)?(?:\([2-9]\d\d\) ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}",
        r"[48]00-?\d{3,4}-?\d{3,4}(?<=[\d-]{10})",
        r"\+[1-9](?:[ ()-]{0,2}\d){7,14}",
        r"(?i:\btel|phone|\bcell|mobile|\bcall(?:ed)?|\bfax|电话|手机)[ .:#号码为是]{0,4}"
        r"(?:\d{7,11}|\d{3,4}-\d{4})",
    ),
}
# How `listed` spells a wide space, a line break or a quote inside a value.
_ESCAPE = re.compile(r"(?<!\\)\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|[nrt]|(?=['\\]))")
_DIGEST = re.compile("[0-9a-f]{64}")
# What the cut of an excerpt may have left of an address or a number.
_STUMP = re.compile(r"(?:[ ().+-]{0,2}\d)+[A-Za-z0-9@._%+-]*|[A-Za-z0-9@._%+-]+")


class Span(NamedTuple):
    start: int
    end: int
    shown: str


def _tokens(text: str) -> list[tuple[str, int, int]]:
    return [
        (unicodedata.normalize("NFKC", found[0]).casefold(), *found.span())
        for found in _TOKEN.finditer(text.translate(_NARROW))
    ]


def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word, _, _ in _tokens(text))


class Masker:
    """`secrets` maps each text to hide to its kind; `patterns` are keys of PATTERNS.

    A pseudonym is a keyed hash: the same in every run, and no use to one who lacks the key.
    """

    def __init__(self, secrets: Mapping[str, str], patterns: Iterable[str], key: bytes) -> None:
        self._kinds, self._patterns, self._key = secrets, list(patterns), key
        self._secrets = {words: one for one in sorted(secrets) if (words := _words(one))}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for words in self._secrets:
            self._lengths[words[0]].add(len(words))
        joined = ["".join(words) for words in self._secrets]
        self._heads = {one[:at] for one in joined for at in range(1, min(len(one), 80))}
        self._tails = {one[-at:] for one in joined for at in range(1, min(len(one), 80))}
        self._owners: dict[str, str] = {}
        self._spans = cache(self._find)

    def mask(self, text: str) -> str:
        return self.mask_marked(text, 0, 0)[0]

    def mask_marked(self, text: str, start: int, end: int) -> tuple[str, int, int]:
        """The masked text, and where text[start:end] now is. A mark never splits a pseudonym."""
        masked, done, first, last = "", 0, start, end
        for span in self._spans(text):
            masked += text[done : span.start]
            if start >= span.start:
                first = len(masked) + (len(span.shown) + start - span.end) * (start >= span.end)
            masked, done = masked + span.shown, span.end
            if end > span.start:
                last = len(masked) + max(end - span.end, 0)
        return masked + text[done:], first, first if start == end else last

    def _find(self, text: str) -> list[Span]:
        if _DIGEST.fullmatch(text):
            return []
        tokens, narrow = _tokens(text), text.translate(_NARROW)
        found = [*self._listed(text, tokens), *self._stumps(narrow, tokens)]
        if (plain := _ESCAPE.sub(lambda escape: " " * len(escape[0]), text)) != text:
            found += self._listed(text, _tokens(plain))
        for kind in self._patterns:
            found += [
                Span(*match.span(), self._pseudonym(kind, "".join(_words(match[0]))))
                for match in PATTERNS[kind].finditer(narrow)
            ]
        spans: list[Span] = []
        for span in sorted(found, key=lambda span: (span.start, -span.end)):
            if not spans or span.start >= spans[-1].end:
                spans.append(span)
            elif span.end > spans[-1].end:
                spans.append(span._replace(start=spans[-1].end))
        return spans

    def _listed(self, text: str, tokens: list[tuple[str, int, int]]) -> Iterator[Span]:
        words = tuple(word for word, _, _ in tokens)
        for at, (word, start, _) in enumerate(tokens):
            for length in self._lengths.get(word, ()):
                if at + length > len(words) or words[at : at + length] not in self._secrets:
                    continue
                end = tokens[at + length - 1][2]
                secret = text[start:end]
                if secret not in self._kinds:
                    secret = self._secrets[words[at : at + length]]
                # "3" or "A" in a sentence is a count or an article, and no site.
                slight = re.fullmatch(r"[a-z]|[\d.]{1,3}", "".join(words[at : at + length]))
                before, after = text[:start], text[end:]
                if not slight or (
                    (not before and (not after or after.startswith(" (")))
                    or (before.endswith((": ", "：")) and not after)
                    or (before.endswith(("'", "“")) and after.startswith(("'", "”")))
                ):
                    yield Span(start, end, self._pseudonym(self._kinds[secret], secret))

    def _stumps(self, text: str, tokens: list[tuple[str, int, int]]) -> Iterator[Span]:
        """The parts of secrets at an excerpt's edges: at a cut, or at the stop in "J. Smith"."""
        inner = [token for token in tokens if token[0] != "..."]
        opens, closes = text.startswith(CUT), text.endswith(CUT)
        if opens and (stump := _STUMP.match(text, 1)):
            yield Span(0, stump.end(), CUT)
        if closes and (stump := _STUMP.match(text[::-1], 1)):
            yield Span(len(text) - stump.end(), len(text), CUT)
        head = tail = ""
        for word, _, end in inner[:40]:
            head += word
            if (opens and head in self._tails) or (f".{head}" in self._tails and end < len(text)):
                yield Span(0, end, CUT)
        for word, start, _ in inner[:-41:-1]:
            tail = word + tail
            if tail in self._heads and (closes or (tail.endswith(".") and start > 0)):
                yield Span(start, len(text), CUT)

    def _pseudonym(self, kind: str, secret: str) -> str:
        code = b32encode(hmac.digest(self._key, secret.encode(), "sha256")).decode()
        length = 6
        while self._owners.setdefault(code[:length], secret) != secret:
            length += 1
        return f"[{t(kind)} {code[:length]}]"
