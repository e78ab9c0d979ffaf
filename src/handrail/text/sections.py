"""The sections of a report, found by their headings, in English and Chinese."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from handrail.text.cleaning import HAN, clean_text
from handrail.text.radicals import without_radicals
from handrail.text.traditional import SIMPLIFIED
from handrail.text.unwrapping import AFTER_NUMBER, HAN_NUMBER, ITEM_NUMBER, unwrapped

_NUMBER = (
    rf"\#{{1,6}}(?:[ ]\d[\d.]{{0,8}})?|\d{{1,2}}(?:[.．]\d{{1,2}}){{1,4}}[.．]?|{ITEM_NUMBER}"
    rf"|(?:{HAN_NUMBER}|\d{{1,2}})(?:[{AFTER_NUMBER} \t]|[,，:：-]?(?=事故|[直间]接))"
    r"|(?:[IVX]{1,4}|[A-H])\."
)
_CANDIDATE = re.compile(
    r"(?:^|(?<=[。；！？\r])|(?<=[.;!?][ ])|(?<=[a-z]\.)(?=[A-Z])|(?<=原因[:：])"
    r"|(?<=[:：，, ])(?=[^\W\d是]{0,10}[直间]接原因(?:[:：]|(?:主要)?[是为])))"
    r"[ \t•●■◆▲★]{0,80}+"
    rf"(?P<number>{_NUMBER})?[ \t*【\[]{{0,8}}+"
    r"(?P<title>[^\W\d_](?:(?!\s[直间]接原因)[^\r\n:：，。；;！!？?.】\]]){0,79}?)"
    r"(?P<close>[:：】\]][*:：]{0,2}|(?<=原因)(?:主要)?[是为][:：]?|[。.]|\r?$"
    # Text taken from a web page may run a heading into its first sentence.
    r"|(?:(?<=CONCLUSION)|(?<=CONCLUSIONS)|(?<=FINDINGS|ANALYSIS))(?= *[A-Z][a-z]))",
    re.MULTILINE,
)
# A Chinese item is part of the outline whether or not its first line happens to be short.
_ITEM = re.compile(
    rf"(?:^|(?<=[。；：:]))[ \t]{{0,80}}+(?P<number>{ITEM_NUMBER})(?=[^\n]?[{HAN}])", re.M
)
# A sentence can say at its end which kind of cause it gave.
_VERDICT = re.compile(
    r"[是为系属][^，。；\n]{0,16}?(?P<han>直接|间接|主要|次要|重要|根本|管理|技术)原因(?:之一)?"
    r"(?:[。；;.]|\r?$|(?=，也))"
    r"|(?:was|were|is|are) (?:the|an?|one of the) (?P<latin>(?:direct|indirect|immediate|root"
    r"|underlying|probable|contributing) (?:cause|factor))s?(?: (?:of|in|to) th\w+ \w+)?\.",
    re.MULTILINE,
)
_SENTENCE_END = re.compile(r"[。！？]|[.!?]\s|\n\s*\n|(?<![a-z,])\n")
_LONGEST_SENTENCE = 1000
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
    *("措施", "建议", "整改", "防范", "对策", "建議", "防範", "對策"),
)
# An item of advice can end like a heading: 深刻汲取事故教训.
_ADVISING = re.compile("深刻|认真|切实|加强|强化|严格|吸取|汲取|做好|开展")
_ALL_CAUSES = re.compile(
    r"(?:accident |incident )?caus(?:es?|al)(?: analysis| of .*)?"
    r"|(?:事故)?(?:发生)?的?原因(?:分析|[和及与].*)?"
)
_ONE_CAUSE = re.compile(r"\bcauses?\b|\bfactors?\b|原因")
_KIND_OF_CAUSE = re.compile(r"(?!.*(?:[和及与]| and )).*?(直接|间接|(?:in)?direct )(?:原因|cause)")
_HAN = re.compile(f"[{HAN}]")
_FIRST = re.compile(r"\W*(?:[\d.]+\.|第)?[1一aAI](?:\W*|章|节|部分)")
_OPPOSITES = {"间接原因": "直接原因", "indirect cause": "direct cause"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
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
    r"""Blank out the sections of a report that are not to be coded.

    Parameters
    ----------
    text
        One report.
    names
        The sections to keep. The body of each section whose heading contains one of the names is
        kept, with its subsections. By default all but the recommendations is kept.

    Returns
    -------
    str or None
        The text with a line break in place of each character left out, so that offsets hold. None
        if names are given and the report has no such section.

    Examples
    --------
    >>> import handrail as hr
    >>> from handrail.text.sections import keep_sections
    >>> text = "Summary\nHe fell.\nCauses\nThe rail was loose.\nRecommendations\nFix it."
    >>> kept = keep_sections(text, ["causes"])
    >>> kept.strip(), len(kept) == len(text)
    ('The rail was loose.', True)
    """
    keys = [_name_key(name) for name in ([names] if isinstance(names, str) else names)]
    if not keys and not _may_advise(text):
        return text
    lines = unwrapped(text, tuple(keys))
    headings = _headings(lines.text, keys)
    kept = _kept_bodies(headings, keys, len(lines.text))
    found = any(_is_named(heading.key, keys) for heading in headings)
    if keys:
        found |= _follow_verdicts(kept, lines.text, headings, keys)
    pieces, position = [], 0
    for run in re.finditer(b"\0+", kept):
        start = lines.place(run.start()) if run.start() else 0
        end = lines.place(run.end())
        pieces += [text[position:start], "\n" * (end - start)]
        position = end
    return "".join([*pieces, text[position:]]) if found or not keys else None


def section_headings(text: str) -> list[str]:
    r"""List the headings of a report's sections.

    Parameters
    ----------
    text
        One report.

    Returns
    -------
    list of str
        The headings in order, each once and without its number. After them come the kinds of
        cause that sentences name at their end, as in "Ice was the direct cause."

    Examples
    --------
    >>> import handrail as hr
    >>> from handrail.text.sections import section_headings
    >>> section_headings("1. Summary\nHe fell.\n2. Direct Cause\nThe rail was loose.")
    ['Summary', 'Direct Cause']
    """
    lines = unwrapped(text).text
    titles = [heading.title for heading in _headings(lines, []) if heading.title]
    return list(dict.fromkeys([*titles, *map(_kind_of_cause, _VERDICT.finditer(lines))]))


def _may_advise(text: str) -> bool:
    """Whether there may be recommendations. Most short reports then need no search for headings."""
    lower = clean_text(text).lower()
    lower = lower if lower.isascii() else "".join(lower.split())
    return any(hint in lower for hint in _ADVICE_HINTS)


def _kept_bodies(headings: list[_Heading], names: list[str], size: int) -> bytearray:
    """For each character, whether its section is to be coded."""
    kept = bytearray([not names]) * size
    ends = [heading.start for heading in headings[1:]] + [size]
    for path, end in zip(_outline(headings), ends, strict=False):
        named = [_is_named(above.key, names) for above in path]
        # Advice inside a named section goes too, unless it is itself asked for.
        innermost = max((depth for depth, hit in enumerate(named) if hit), default=-1)
        advice = any(_ADVICE.fullmatch(below.key) for below in path[innermost + 1 :])
        start = min(end, path[-1].end) if named[-1] else path[-1].start
        _mark(kept, start, end, (any(named) or not names) and not advice)
    return kept


def _mark(kept: bytearray, start: int, end: int, keep: bool) -> None:
    kept[start:end] = bytes([keep]) * (end - start)


def _kind_of_cause(verdict: re.Match[str]) -> str:
    return f"{verdict['han']}原因" if verdict["han"] else verdict["latin"]


def _follow_verdicts(
    kept: bytearray, text: str, headings: list[_Heading], names: list[str]
) -> bool:
    """Put each sentence that ends "是事故的间接原因" in that section. Whether any was asked for."""
    found, previous = False, 0
    heading_ends = [0, *(heading.end for heading in headings if heading.usual)]
    for verdict in _VERDICT.finditer(text):
        floor = heading_ends[bisect_right(heading_ends, verdict.start()) - 1]
        floor = max(floor, previous, verdict.start() - _LONGEST_SENTENCE)
        stops = _SENTENCE_END.finditer(text, floor, verdict.start())
        start, previous = max((stop.end() for stop in stops), default=floor), verdict.end()
        kind = _kind_of_cause(verdict)
        if _is_named(f"事故{kind}事故原因" if verdict["han"] else kind, names):
            _mark(kept, start, previous, True)
            found = True
        elif kind in _OPPOSITES and all(_is_named(name, [_OPPOSITES[kind]]) for name in names):
            _mark(kept, start, previous, False)
    return found


def _key(title: str) -> str:
    words = re.findall(
        r"[^\W_]+",
        unicodedata.normalize("NFKC", without_radicals(title)).translate(SIMPLIFIED).casefold(),
    )
    return ("" if _HAN.search(title) else " ").join(words)


def _name_key(name: str) -> str:
    return _key(re.sub(rf"^\s*(?:{_NUMBER})", "", name))


def _is_named(key: str, names: list[str]) -> bool:
    singular = f" {key} ".replace("s ", " ")
    return any(
        name in key if _HAN.search(name) else f" {name} ".replace("s ", " ") in singular
        for name in names
    )


def _headings(text: str, names: list[str]) -> list[_Heading]:
    found = {heading.start: heading for heading in _titled(text, names)}
    for item in _ITEM.finditer(text) if _HAN.search(text) else ():
        number = unicodedata.normalize("NFKC", item["number"])
        untitled = _Heading(*item.span(), "", "", number, _style(item["number"]), False)
        found.setdefault(item.start(), untitled)
    return [found[start] for start in sorted(found)]


def _titled(text: str, names: list[str]) -> Iterator[_Heading]:
    for match in _CANDIDATE.finditer(text):
        title, close = match["title"].strip().rstrip("*#").strip(), match["close"].strip()
        number = unicodedata.normalize("NFKC", match["number"] or "").strip()
        opens_line = not match.start() or text[match.start() - 1] in "\r\n"
        stops = close in ("。", ".")
        if not (opens_line or close or number or title.isupper()) or (
            stops and not (number or opens_line)
        ):
            continue
        if "原因" in title and _VERDICT.search(title):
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
            marked = number or (chinese and _side(key))
            usual = usual or bool(marked and brief and _USUAL.search(key))
        elif short or capitals:
            usual = usual or bool(_USUAL.search(key)) or _is_named(key, names)
        usual = key in names or (usual and not _ADVISING.match(key))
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
        (HAN_NUMBER, "一"),
        ("[IVX]+", "I"),
        ("[A-H]", "A"),
        (r"[a-z]\)", "a)"),
    ):
        style = re.sub(pattern, first, style)
    return style.rstrip(f"{AFTER_NUMBER},:-")


def _side(key: str) -> str:
    """Whether a heading is of the direct or of the indirect causes, in its own words."""
    return found[1] if (found := _KIND_OF_CAUSE.match(key)) else ""


def _is_part(heading: _Heading, above: _Heading) -> bool:
    """Whether the words alone put it below: Findings under Probable Cause and Findings."""
    if _ALL_CAUSES.fullmatch(above.key) and not _ALL_CAUSES.fullmatch(heading.key):
        return bool(_ONE_CAUSE.search(heading.key))
    if _side(above.key) == "间接" and not (above.style and above.style == heading.style):
        return "原因" in heading.key and not (_side(heading.key) or "事故" in heading.key)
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
    # Direct and indirect causes are of one level, however they are numbered.
    for i, above in enumerate(path):
        if (side := _side(heading.key)) and _side(above.key) not in ("", side):
            return i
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
