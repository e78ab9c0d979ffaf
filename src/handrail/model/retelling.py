"""Stored sentences, worded again for whoever has them on screen.

Results hold their notes in the study's language, and the history in that of whoever made the
change. They are read back against the catalogues, after masking, so no masked word can return.
"""

import re
from functools import cache, lru_cache
from string import Formatter
from typing import NamedTuple

from handrail.model.language import catalogue, chinese_joined, language, on_screen, t
from handrail.model.wording import node_label

_QUOTED = r"""(?:“[^”]*”|'[^']*'|"[^"]*")"""
_NAMES = rf"{_QUOTED}(?:(?:, |、){_QUOTED})*"
_WITHIN_SENTENCE = r"(?:“[^”]*”|(?!\. [A-Z])[^“。])+?"
# In English and in Chinese.
_JOINTS = [(", ", "、"), ("; ", "；"), (" and ", "和"), (" or ", "或")]
_JOINT = "|".join(joint for pair in _JOINTS for joint in pair)
_NEXT = re.compile(rf" ?(?:{_JOINT}) ?| |$|(?<=[。”])")


class _Template(NamedTuple):
    english: str
    written: str
    words: tuple[str, ...]


class _Formatted(str):
    def __format__(self, form: str) -> str:
        return str(self)


def retold(text: str) -> str:
    """As it is outside the browser, and if any part of it is neither handrail's nor quoted."""
    if not on_screen():
        return text
    if whole := _retold(text, language()):
        return whole
    where, what = [*re.split(": |：", text, maxsplit=1), ""][:2]
    rest = _retold(what, language())
    return t("{where}: {what}", where=where, what=rest) if rest else text


@lru_cache(maxsize=4096)
def _retold(text: str, code: str) -> str:
    possible = [x for x in _templates() if all(word in text for word in x.words)]
    pieces, at = [], 0
    while at < len(text):
        for one in possible:
            if (found := _pattern(one).match(text, at)) and found.end() > at:
                pieces.append(_filled(one, found, code))
                break
        else:
            if not (found := re.compile(_QUOTED).match(text, at)):
                return ""
            pieces.append(_name(found[0], code))
        if not (joint := _NEXT.match(text, found.end())):
            return ""
        at = joint.end()
        pairs = (pair for pair in _JOINTS if joint[0].strip() in map(str.strip, pair))
        pieces.append(next(pairs, (" ", ""))[code == "zh"])
    return (chinese_joined(pieces) if code == "zh" else "".join(pieces)).strip()


def _name(quoted: str, code: str) -> str:
    """Curly marks hold the name of a node, and straight ones a value as it stands in the data."""
    if quoted[0] == "“":
        return f"“{node_label(quoted[1:-1])}”"
    return f"“{quoted[1:-1]}”" if code == "zh" else quoted


def _filled(template: _Template, found: re.Match[str], code: str) -> str:
    values = {}
    for field, value in found.groupdict().items():
        if f"{{{field}!r}}" in template.english:
            value = value.strip("“”'\"")
        elif f"“{{{field}}}”" in template.english:
            value = node_label(value)
        elif value != found.string:
            value = _retold(value, code) or value
        values[field] = _Formatted(value)
    return t(template.english, **values)


@cache
def _templates() -> list[_Template]:
    """Those with the most words first. A single word is as likely to be a name of the user's."""
    found = []
    for english, chinese in catalogue("zh").items():
        if " " in english.strip() and re.search("[A-Za-z]{2}", re.sub("{.*?}", "", english)):
            for written in (english, chinese):
                words = (part[0].strip().removesuffix("s") for part in Formatter().parse(written))
                found.append(_Template(english, written, tuple(filter(None, words))))
    found = [one for one in found if any(map(str.isalpha, "".join(one.words)))]
    return sorted(found, key=lambda one: -sum(map(len, one.words)))


@cache
def _pattern(template: _Template) -> re.Pattern[str]:
    pattern, seen, field = "", set(), None
    for words, field, form, _ in Formatter().parse(template.written):
        pattern += re.escape(words)
        if field in seen:
            pattern += f" ?(?P={field}) ?"
        elif field:
            free = "[^“”]+" if words.endswith("“") else f"{_NAMES}|{_WITHIN_SENTENCE}"
            value = r"[-−+]?\d(?:[\d,.e%+-]*[\d%])?" if form else free
            pattern += (
                f" ?(?P<{field}>{value}) ?"
                if template.written != template.english
                else (f"(?P<{field}>{value})")
            )
            seen.add(field)
    if re.fullmatch(r"{count:,} [a-z ]+s", template.written):
        pattern += "?"  # 1 report
    return re.compile(pattern + (rf"(?:(?<=['\"”])|(?={_JOINT}|$))" if field else ""))
