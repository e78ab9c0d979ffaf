"""The headings of a report and its outline, in English and Chinese."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from handrail.text.cleaning import HAN
from handrail.text.radicals import without_radicals
from handrail.text.traditional import SIMPLIFIED
from handrail.text.unwrapping import AFTER_NUMBER, HAN_NUMBER, ITEM_NUMBER

_NUMBER = (
    rf"\#{{1,6}}(?:[ ]\d[\d.]{{0,8}})?|\d{{1,2}}(?:[.．]\d{{1,2}}){{1,4}}[.．]?|{ITEM_NUMBER}"
    rf"|(?:{HAN_NUMBER}|\d{{1,2}})(?:[{AFTER_NUMBER} \t]|[,，:：-]?(?=事故|[直间]接))"
    r"|(?:[IVX]{1,4}|[A-H])\."
)
_CANDIDATE = re.compile(
    r"(?:^|(?<=[。；！？\r])|(?<=[.;!?][ ])|(?<=[a-z]\.)(?=[A-Z])|(?<=原因[:：])"
    r"|(?<=[^\w\s])(?=(?:Root Cause|Corrective Action|Best Practice)s?(?: ?\#?\d)?:)"
    r"|(?<=[:：，, ])(?=[^\W\d是]{0,10}[直间]接原因(?:[:：]|(?:主要)?[是为])))"
    r"[ \t•●■◆▲★]{0,80}+"
    rf"(?P<number>{_NUMBER})?[ \t*【\[]{{0,8}}+"
    r"(?P<title>[^\W\d_](?:(?!\s[直间]接原因)[^\r\n:：，。；;！!？?.】\]]){0,79}?)"
    r"(?P<close>[:：】\]][*:：]{0,2}|(?<=原因)(?:主要)?[是为][:：]?|[。.]|\r?$"
    r"|(?<=原因)(?:(?:主要)?(?:有|包括|如下)[:：]|[;；])"
    # Text taken from a web page may run a heading into its first sentence.
    r"|(?:(?<=CONCLUSION)|(?<=CONCLUSIONS)|(?<=FINDINGS|ANALYSIS|OVERVIEW)"
    r"|(?<=DISCUSSION)|(?<=ENFORCEMENT ACTIONS))(?= *(?:[A-Z][a-z]|A |\d)))",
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
    r"|history|overview|enforcement actions?|details|sequence of events|what happened"
    r"|appendix(?: \w)?)"
    r"|原因|情况|概况|经过|性质|分析|认定|结论|损失|教训|处理建议|处理意见|附件|类型)$"
)
ADVICE = re.compile(
    r"(?:(?:safety|key|our|general|additional|other) )?recommendations?(?: \d+)?"
    r"(?: (?:and )?discussion| (?:for|to) .*)?"
    r"|(?:(?:recommended|proposed) )?(?:corrective|preventive|preventative|remedial|recommended)"
    r"(?: (?:and )?\w+ive)? (?:actions?|measures?)(?: taken| plan| required)?"
    r"|prevention(?: measures| strategies)?|lessons learn(?:ed|t)(?: and recommendations)?"
    r"|best practices?"
    r"|(?:事故|主要|安全|有关|相关|工作|今后|下一步|的)*"
    r"(?:(?:防范|整改|预防|改进|纠正|防止同类事故|对策)(?:[和及与的]|防范|整改|预防)*"
    r"(?:措施|建议|意见|要求|对策)|(?:措施)?建议)(?:[和及与]?(?:措施|建议|意见|要求))*"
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
_DEEPEST = 12


@dataclass(frozen=True)
class Heading:
    start: int
    end: int
    title: str
    key: str
    number: str
    style: str
    usual: bool


def verdicts(text: str, headings: list[Heading]) -> Iterator[tuple[int, int, str]]:
    """Where each sentence that ends "是事故的间接原因" starts and ends, and its kind of cause."""
    previous = 0
    heading_ends = [0, *(heading.end for heading in headings if heading.usual)]
    for verdict in _VERDICT.finditer(text):
        floor = heading_ends[bisect_right(heading_ends, verdict.start()) - 1]
        floor = max(floor, previous, verdict.start() - _LONGEST_SENTENCE)
        stops = _SENTENCE_END.finditer(text, floor, verdict.start())
        start, previous = max((stop.end() for stop in stops), default=floor), verdict.end()
        yield start, previous, f"{verdict['han']}原因" if verdict["han"] else verdict["latin"]


def title_key(title: str) -> str:
    words = re.findall(
        r"[^\W_]+",
        unicodedata.normalize("NFKC", without_radicals(title)).translate(SIMPLIFIED).casefold(),
    )
    return ("" if _HAN.search(title) else " ").join(words)


def name_key(name: str) -> str:
    return title_key(re.sub(rf"^\s*(?:{_NUMBER})", "", name))


def is_named(key: str, names: list[str]) -> bool:
    singular = f" {key} ".replace("s ", " ")
    return any(
        name in key if _HAN.search(name) else f" {name} ".replace("s ", " ") in singular
        for name in names
    )


def find_headings(text: str, names: list[str]) -> list[Heading]:
    found = {heading.start: heading for heading in _titled(text, names)}
    for item in _ITEM.finditer(text) if _HAN.search(text) else ():
        number = unicodedata.normalize("NFKC", item["number"])
        untitled = Heading(*item.span(), "", "", number, _style(item["number"]), False)
        found.setdefault(item.start(), untitled)
    return [found[start] for start in sorted(found)]


def _titled(text: str, names: list[str]) -> Iterator[Heading]:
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
        key = title_key(title)
        chinese, words = bool(_HAN.search(title)), title.split()
        if len(key) > 30 if chinese else len(words) > 9:
            continue
        short = len(key) <= 14 if chinese else len(words) <= 4 and not title[0].islower()
        capitals = not chinese and title[0].isupper()
        capitals = capitals and not any(len(word) > 4 and word[0].islower() for word in words)
        capitals = capitals and not words[-1][0].islower() and not re.search(r"\d| - ", title)
        usual = bool(ADVICE.fullmatch(key)) and (chinese or not stops or len(words) < 3)
        if stops:
            # "1. Direct cause. He slipped" has a heading; "1. He ignored the findings." has none.
            brief = len(key) <= 6 if chinese else len(words) <= 2
            marked = number or (chinese and _side(key))
            usual = usual or bool(marked and brief and _USUAL.search(key))
        elif short or capitals:
            usual = usual or bool(_USUAL.search(key)) or is_named(key, names)
        usual = key in names or (usual and not _ADVISING.match(key))
        alone = opens_line and not close
        if usual or (alone and (number or capitals)):
            style = _style(match["number"] or "")
            yield Heading(match.start(), match.end(), title, key, number, style, usual)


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


def _is_part(heading: Heading, above: Heading) -> bool:
    """Whether the words alone put it below: Findings under Probable Cause and Findings."""
    if _ALL_CAUSES.fullmatch(above.key) and not _ALL_CAUSES.fullmatch(heading.key):
        return bool(_ONE_CAUSE.search(heading.key))
    if _side(above.key) == "间接" and not (above.style and above.style == heading.style):
        return "原因" in heading.key and not (_side(heading.key) or "事故" in heading.key)
    if heading.key == "discussion" and ADVICE.fullmatch(above.key):
        return True
    return heading.key != above.key and above.key.endswith(f" {heading.key}")


def outline(headings: Iterable[Heading]) -> Iterator[list[Heading]]:
    """Each heading, after those that it stands under."""
    path: list[Heading] = []
    for heading in headings:
        path = [*path[: min(_depth(heading, path), _DEEPEST)], heading]
        yield path


def _depth(heading: Heading, path: list[Heading]) -> int:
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
        ended = not above.style or ADVICE.fullmatch(above.key) or not (style or above.usual)
        if deeper or (heading.usual and ended and not above.style.startswith("#")):
            return i
    return len(path)
