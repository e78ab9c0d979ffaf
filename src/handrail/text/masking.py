"""Pseudonymisation: replacing listed names and personal numbers in a text."""

import hmac
import re
import unicodedata
from base64 import b32encode
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from handrail.model.language import t
from handrail.text.persons.details import details_in, narrow
from handrail.text.persons.shapes import HAN
from handrail.text.persons.vocabulary import ORDINARY_WORDS

CUT = "…"
# A word, a Chinese character or a sign. Spaces, hyphens and underscores only part them.
_TOKEN = re.compile(rf"(?:[^\W_{HAN}]|[\u0300-\u036f])+|[^\s_\-\u200b]")
# How `listed` spells a wide space, a line break or a quote inside a value.
_ESCAPE = re.compile(r"(?<!\\)\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|[nrt]|(?=['\\]))")
_DIGEST = re.compile("[0-9a-f]{64}")
# The remnant of an address or a number at the edge of an excerpt.
_STUMP = re.compile(r"(?:[ ().+-]{0,2}\d)+[A-Za-z0-9@._%+-]*|[A-Za-zÀ-ɏ0-9@._%+-]+")
_LEGAL_FORM = re.compile(
    r"(?i)(?:[\s,]+(?:& )?(?:inc|incorporated|corp|corporation|co|company|ltd|limited|l\.?l\.?[cp]"
    r"|l\.?p|plc|pty|gmbh|ag|s\.?a)\.?|(?:[(（]?集团[)）]?)?(?:股份)?(?:有限)?(?:责任)?公司)+$"
)


class Replacement(NamedTuple):
    start: int
    end: int
    shown: str


def _tokens(text: str) -> list[tuple[str, int, int]]:
    return [
        (unicodedata.normalize("NFKC", found[0]).casefold(), *found.span())
        for found in _TOKEN.finditer(narrow(text))
    ]


def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word, _, _ in _tokens(text))


def _other_forms(secret: str) -> Iterator[str]:
    """A firm without its legal form, and "Kowalski, Jan" as "Jan Kowalski"."""
    if (short := _LEGAL_FORM.sub("", secret)) != secret:
        if len(short) > 2 and short.lower() not in ORDINARY_WORDS:
            yield short
    elif secret.count(",") == 1:
        yield " ".join(reversed(secret.split(",")))


def spliced(
    text: str, spans: Iterable[Replacement], start: int = 0, end: int = 0
) -> tuple[str, int, int]:
    """The text with its spans replaced, and where text[start:end] now is.

    Of spans that start together, the longest counts, and then the first. If text[start:end] covers
    part of a span, it grows to cover the whole replacement.
    """
    masked, done, first, last = "", 0, start, end
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if span.end <= done:
            continue
        begins = max(span.start, done)
        masked += text[done:begins]
        if start >= begins:
            first = len(masked) + (len(span.shown) + start - span.end) * (start >= span.end)
        masked, done = masked + span.shown, span.end
        if end > begins:
            last = len(masked) + max(end - span.end, 0)
    return masked + text[done:], first, first if start == end else last


class Masker:
    """`secrets` maps each text to hide to its kind; `patterns` are keys of `details.PATTERNS`.

    Texts in `public`, such as case numbers, are kept even if they fit a pattern.
    A pseudonym is a keyed hash: the same in every run, and no use to one who lacks the key.
    """

    def __init__(
        self,
        secrets: Mapping[str, str],
        patterns: Iterable[str],
        key: bytes,
        public: Container[str] = (),
    ) -> None:
        self._kinds, self._patterns, self._key, self._public = secrets, list(patterns), key, public
        forms = [(form, one) for one in sorted(secrets) for form in _other_forms(one)]
        forms += [(one, one) for one in sorted(secrets)]
        self._secrets = {words: one for form, one in forms if (words := _words(form))}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for words in self._secrets:
            self._lengths[words[0]].add(len(words))
        joined = ["".join(words) for words in self._secrets]
        self._heads = {one[:at] for one in joined for at in range(1, min(len(one), 80))}
        self._tails = {one[-at:] for one in joined for at in range(1, min(len(one), 80))}
        self._owners: dict[str, str] = {}

    def mask(self, text: str) -> str:
        return spliced(text, self.spans(text))[0]

    def spans(self, text: str) -> list[Replacement]:
        if len(text) == 64 and _DIGEST.fullmatch(text):
            return []
        found = []
        if self._secrets:
            tokens = _tokens(text)
            found += [*self._listed(text, tokens), *self._cut_secrets(text, tokens)]
            if (plain := _ESCAPE.sub(lambda escape: " " * len(escape[0]), text)) != text:
                found += self._listed(text, _tokens(plain))
        if text.startswith(CUT) and (stump := _STUMP.match(narrow(text), 1)):
            found.append(Replacement(0, stump.end(), CUT))
        if text.endswith(CUT) and (stump := _STUMP.match(narrow(text[::-1]), 1)):
            found.append(Replacement(len(text) - stump.end(), len(text), CUT))
        for kind, start, end in details_in(text, self._patterns):
            if (detail := text[start:end]) not in self._public:
                found.append(Replacement(start, end, self.pseudonym(kind, "".join(_words(detail)))))
        return found

    def _listed(self, text: str, tokens: list[tuple[str, int, int]]) -> Iterator[Replacement]:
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
                    yield Replacement(start, end, self.pseudonym(self._kinds[secret], secret))

    def _cut_secrets(self, text: str, tokens: list[tuple[str, int, int]]) -> Iterator[Replacement]:
        """The parts of secrets at an excerpt's edges: at a cut, or at the stop in "J. Smith"."""
        inner = [token for token in tokens if token[0] != "..."]
        opens, closes = text.startswith(CUT), text.endswith(CUT)
        head = tail = ""
        for word, _, end in inner[:40]:
            head += word
            if (opens and head in self._tails) or (f".{head}" in self._tails and end < len(text)):
                yield Replacement(0, end, CUT)
        for word, start, _ in inner[:-41:-1]:
            tail = word + tail
            if tail in self._heads and (closes or (tail.endswith(".") and start > 0)):
                yield Replacement(start, len(text), CUT)

    def pseudonym(self, kind: str, secret: str) -> str:
        code = b32encode(hmac.digest(self._key, secret.encode(), "sha256")).decode()
        length = 6
        while self._owners.setdefault(code[:length], secret) != secret:
            length += 1
        return f"[{t(kind)} {code[:length]}]"
