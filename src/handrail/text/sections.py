"""The sections of a report, found by their headings, in English and Chinese."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_HAN_NUMBER = "[一二三四五六七八九十]{1,3}"
_NUMBER = (
    rf"\#{{1,6}}(?:[ ]\d[\d.]{{0,8}})?|第(?:{_HAN_NUMBER}|\d{{1,2}})(?:章|节|部分)"
    rf"|[(（]?(?:{_HAN_NUMBER}|\d{{1,2}}|[a-z])[)）]、?|{_HAN_NUMBER}[、.． ]|[①-⒛㈠-㈩]"
    r"|\d{1,2}(?:[.．]\d{1,2}){1,4}[.．]?|\d{1,2}[、.． \t]|(?:[IVX]{1,4}|[A-H])\."
)
_CANDIDATE = re.compile(
    r"(?:^|(?<=[。；！？\r])|(?<=[.;!?][ ])|(?<=原因[:：])"
    r"|(?<=[，, \u3000])(?=[直间]接原因[:：是]))[ \t\u3000\xa0]{0,40}+"
    rf"(?P<number>{_NUMBER})?[ \t\u3000\xa0*【\[]{{0,8}}+"
    r"(?P<title>[^\W\d_](?:(?!\s[直间]接原因)[^\r\n:：，。；;！!？?.】\]]){0,79}?)"
    r"(?P<close>[:：】\]][*:：]{0,2}|(?<=原因)[是为][:：]?|[。.]|\r?$)",
    re.MULTILINE,
)
# The last words of usual headings. They tell a heading from a short item of a list.
_USUAL = re.compile(
    r"(?:\b(?:causes?|factors?|findings?|analysis|information|summary|conclusions?|background"
    r"|introduction|investigation|narrative|description|discussion|references|circumstances"
    r"|history|overview|details|sequence of events|what happened|appendix(?: \w)?)"
    r"|原因|情况|概况|经过|性质|分析|认定|结论|损失|教训|处理建议|处理意见|附件|类型)$"
)
_ADVICE = re.compile(
    r"(?:(?:safety|key|our|general|additional|other) )?recommendations?(?: \d+)?"
    r"(?: (?:and )?discussion| (?:for|to) .*)?"
    r"|(?:(?:recommended|proposed) )?(?:corrective|preventive|preventative|remedial|recommended)"
    r"(?: (?:and )?\w+ive)? (?:actions?|measures?)(?: taken| plan| required)?"
    r"|prevention(?: measures| strategies)?|lessons learn(?:ed|t)(?: and recommendations)?"
    r"|(?:事故|主要|安全|有关|相关|工作|今后|下一步|的)*"
    r"(?:(?:防范|整改|预防|改进|纠正|防止同类事故|对策)(?:[和及与的]|防范|整改|预防)*"
    r"(?:措施|建议|意见|要求|对策)|(?:措施)?建议)(?:[和及与]?(?:措施|建议|意见|要求))*"
)
_ADVICE_HINTS = (
    *("recommend", "corrective", "prevent", "remedial", "lessons"),
    *("措施", "建议", "整改", "防范", "对策"),
)
_ALL_CAUSES = re.compile(
    r"(?:accident |incident )?caus(?:es?|al)(?: analysis| of .*)?"
    r"|(?:事故)?(?:发生)?的?原因(?:分析|[和及与].*)?"
)
_ONE_CAUSE = re.compile(r"\bcauses?\b|\bfactors?\b|原因")
_HAN = re.compile("[\u3400-\u9fff]")
_FIRST = re.compile(r"\W*(?:[\d.]+\.|第)?[1一aAI](?:\W*|章|节|部分)")
_DEEPEST = 12


@dataclass(frozen=True)
class _Heading:
    start: int
    end: int
    title: str
    key: str
    number: str
    style: str
    usual: bool


def keep_sections(text: str, names: Iterable[str] = ()) -> str | None:
    """The text with all that is not to be coded replaced by line breaks, so offsets stay true.

    With names, only the bodies of the sections whose headings hold one of them stay, with their
    subsections; None if there is no such section. Without, all but recommendations stays.
    """
    keys = [_name_key(name) for name in ([names] if isinstance(names, str) else names)]
    if not keys:
        lower = text.lower()
        if not any(hint in lower for hint in _ADVICE_HINTS):
            return text
    pieces, position, keeping, found = [], 0, not keys, False
    for path in _outline(_headings(text, keys)):
        heading = path[-1]
        named = [_is_named(above.key, keys) for above in path]
        # Advice inside a named section goes too, unless it is itself asked for.
        innermost = max((depth for depth, hit in enumerate(named) if hit), default=-1)
        advice = any(_ADVICE.fullmatch(below.key) for below in path[innermost + 1 :])
        pieces.append(
            text[position : heading.start] if keeping else _blank(position, heading.start)
        )
        position = heading.start
        if named[-1]:
            pieces.append(_blank(position, heading.end))
            position, found = heading.end, True
        keeping = (any(named) or not keys) and not advice
    pieces.append(text[position:] if keeping else _blank(position, len(text)))
    return "".join(pieces) if found or not keys else None


def section_headings(text: str) -> list[str]:
    """The headings in order, each once and without its number."""
    return list(dict.fromkeys(heading.title for heading in _headings(text, [])))


def _blank(start: int, end: int) -> str:
    return "\n" * (end - start)


def _key(title: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).casefold())
    return ("" if _HAN.search(title) else " ").join(words)


def _name_key(name: str) -> str:
    return _key(re.sub(rf"^\s*(?:{_NUMBER})", "", name))


def _is_named(key: str, names: list[str]) -> bool:
    singular = f" {key} ".replace("s ", " ")
    return any(
        name in key if _HAN.search(name) else f" {name} ".replace("s ", " ") in singular
        for name in names
    )


def _headings(text: str, names: list[str]) -> Iterator[_Heading]:
    for match in _CANDIDATE.finditer(text):
        title, close = match["title"].strip().rstrip("*#").strip(), match["close"].strip()
        number = unicodedata.normalize("NFKC", match["number"] or "").strip()
        opens_line = not match.start() or text[match.start() - 1] in "\r\n"
        stops = close in ("。", ".")
        if not (opens_line or close or number) or (stops and not (number or opens_line)):
            continue
        key = _key(title)
        chinese, words = bool(_HAN.search(title)), title.split()
        if len(key) > 30 if chinese else len(words) > 9:
            continue
        short = len(key) <= 14 if chinese else len(words) <= 4 and not title[0].islower()
        capitals = not chinese and title[0].isupper()
        capitals = capitals and not any(len(word) > 4 and word[0].islower() for word in words)
        capitals = capitals and not words[-1][0].islower() and not re.search(r"\d| - ", title)
        usual = bool(_ADVICE.fullmatch(key)) and (chinese or not stops or len(words) < 3)
        if stops:
            # "1. Direct cause. He slipped" has a heading; "1. He ignored the findings." has none.
            brief = len(key) <= 6 if chinese else len(words) <= 2
            usual = usual or key in names or bool(number and brief and _USUAL.search(key))
        else:
            usual = usual or key in names
            usual = usual or ((short or capitals) and bool(_USUAL.search(key)))
            usual = usual or ((short or capitals) and _is_named(key, names))
        alone = opens_line and not close
        if usual or (alone and (number or capitals)):
            style = _style(match["number"] or "")
            yield _Heading(match.start(), match.end(), title, key, number, style, usual)


def _style(number: str) -> str:
    """What the numbers of one level have in common: （二） and (三) both give (一)."""
    if number.startswith("#"):
        return number.split()[0]
    style = re.sub("[①-⑳]", "o", number)
    style = re.sub(r"\d+", "1", unicodedata.normalize("NFKC", style).strip().removesuffix(".0"))
    for pattern, first in (
        (_HAN_NUMBER, "一"),
        ("[IVX]+", "I"),
        ("[A-H]", "A"),
        (r"[a-z]\)", "a)"),
    ):
        style = re.sub(pattern, first, style)
    return style.rstrip("、.")


def _is_part(heading: _Heading, above: _Heading) -> bool:
    """Whether the words alone put it below: Findings under Probable Cause and Findings."""
    if _ALL_CAUSES.fullmatch(above.key) and not _ALL_CAUSES.fullmatch(heading.key):
        return bool(_ONE_CAUSE.search(heading.key))
    if heading.key == "discussion" and _ADVICE.fullmatch(above.key):
        return True
    return heading.key != above.key and above.key.endswith(f" {heading.key}")


def _outline(headings: Iterable[_Heading]) -> Iterator[list[_Heading]]:
    """Each heading, after those that it stands under."""
    path: list[_Heading] = []
    for heading in headings:
        path = [*path[: min(_depth(heading, path), _DEEPEST)], heading]
        yield path


def _depth(heading: _Heading, path: list[_Heading]) -> int:
    style = heading.style
    if style.startswith("#"):
        return sum(above.style.startswith("#") and above.style < style for above in path)
    floor = max((i + 1 for i, above in enumerate(path) if _is_part(heading, above)), default=0)
    open_levels = range(floor, len(path))
    peers = [i for i in open_levels if path[i].style == style]
    if peers and not _FIRST.fullmatch(heading.number):
        return peers[0] if heading.usual else peers[-1]
    for i in open_levels:
        above = path[i]
        deeper = "." in above.style and above.style.startswith(f"{style}.")
        # A usual heading ends a title, a list of items, or advice.
        ended = not above.style or _ADVICE.fullmatch(above.key) or not (style or above.usual)
        if deeper or (heading.usual and ended and not above.style.startswith("#")):
            return i
    return len(path)
