"""Removing the line wraps and spaces of PDFs from Chinese text. Breaks at headings are kept."""

import re
from collections.abc import Iterator
from functools import lru_cache

from handrail.text.cleaning import CHINESE, HAN, JOINER, CutText, clean_text
from handrail.text.traditional import SIMPLIFIED

HAN_NUMBER = "[一二三四五六七八九十]{1,3}"
AFTER_NUMBER = "、.．·・•‧∙､"
ITEM_NUMBER = (
    rf"第(?:{HAN_NUMBER}|\d{{1,2}})(?:章|节|部分)|[(（〔]?(?:{HAN_NUMBER}|\d{{1,2}}|[a-z])[)）〕][、.]?"
    rf"|{HAN_NUMBER}[{AFTER_NUMBER}](?!{HAN_NUMBER}[号采、])|[①-⒛㈠-㈩㊀-㊉]"
    rf"|\d{{1,2}}[{AFTER_NUMBER}](?!\d(?!\d{{3}}))"
)
_NUMBER = rf"{ITEM_NUMBER}|(?:\d[\d.]{{0,8}}|{HAN_NUMBER})[,，:：-]?(?=事故|[直间]接)|\#+"
_ITEM = re.compile(_NUMBER)
_HEADING_WORDS = (
    "事故|发生|的|直接|间接|主要|次要|根本|管理|技术|其他|基本|简要|矿井|单位|企业|工程|项目|现场|应急"
    "|抢险|救援|处置|责任|人员|伤亡|经济|有关|相关|安全|工作|防范|整改|预防|改进|纠正|处理|[和及与]"
)
_LAST_WORDS = "原因|情况|概况|经过|性质|分析|认定|结论|损失|教训|建议|意见|措施|对策|附件|类型"
_SOME_HEADING = re.compile(rf"[^是未不没了，、]{{0,12}}(?:{_LAST_WORDS})(?<!经过)")
_ODD_SPACE = re.compile("[\v\f\x85\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]")
_LINE_BREAKS = "\v\f\x85\u2028\u2029"
_ODD_COLON = re.compile("[∶︰﹕]")
_GAP = re.compile(rf"[\s{JOINER}]+")
_IS_CHINESE = re.compile(f"[{CHINESE}]")
_HAS_HAN = re.compile(f"[{HAN}]")
_BARE_NUMBER = re.compile(rf"\#+|\d{{1,2}}(?:\.\d{{1,2}})*|{HAN_NUMBER}")
_NEXT_CAUSE = re.compile("(?<![故的生])[直间]接原因[:：是]")
_CAUSES_OPEN = re.compile("事故[直间]接原因[。；;有包如]")


def unwrapped(text: str, names: tuple[str, ...] = ()) -> CutText:
    """The cleaned text with plain spaces and simplified characters.

    `names` are headings to know besides the usual ones.
    """
    text = clean_text(text)
    if text.isascii():
        return CutText(text, ())
    text = _ODD_SPACE.sub(lambda space: "\n" if space[0] in _LINE_BREAKS else " ", text)
    if not _HAS_HAN.search(text):
        return CutText(text, _joiners(text, 0, len(text)))
    text = _ODD_COLON.sub("：", text).translate(SIMPLIFIED)
    return CutText(text, _cuts(text, names))


def wrap_places(text: str) -> set[int]:
    """The places of the line wraps in Chinese, which a reader need not see. Blank lines stay."""
    if "\n" not in text or not _HAS_HAN.search(text):
        return set()
    cuts = _cuts(text.translate(SIMPLIFIED), ())
    return {
        at for start, end in cuts if text.count("\n", start, end) == 1 for at in range(start, end)
    }


def _joiners(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    return (run.span() for run in re.compile(f"{JOINER}+").finditer(text, start, end))


@lru_cache(maxsize=8)
def _known_heading(names: tuple[str, ...]) -> re.Pattern[str]:
    last = "|".join([*map(re.escape, filter(_HAS_HAN.search, names)), _LAST_WORDS])
    return re.compile(
        rf"(?:{_NUMBER})?[*【\[]*(?:{_HEADING_WORDS}|{last}){{0,8}}(?:{last})[*】\]]*"
    )


def _cuts(text: str, names: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    gaps, removed = [], 0
    for gap in _GAP.finditer(text):
        gaps.append((gap.start() - removed, gap))
        removed += len(gap[0])
    flat = _GAP.sub("", text)
    breaks = {at for at, gap in gaps if "\n" in gap[0] or "\r" in gap[0]} | {len(flat)}
    line = 0
    for at, gap in gaps:
        in_number = flat[at - 1 : at].isdigit() and flat[at : at + 1] in AFTER_NUMBER
        if not (in_number or _IS_CHINESE.search(flat, max(0, at - 1), at + 1)):
            stays = True
        elif at in breaks:
            stays = _ends_line(flat, line, at, breaks, names)
        else:
            numbered = _BARE_NUMBER.fullmatch(flat, line, at) and _HAS_HAN.match(flat, at)
            stays = bool(numbered or _NEXT_CAUSE.match(flat, at))
        yield from _joiners(text, *gap.span()) if stays else [gap.span()]
        if stays and at in breaks:
            line = at


def _ends_line(flat: str, line: int, at: int, breaks: set[int], names: tuple[str, ...]) -> bool:
    """Whether a line break at this place of the text without spaces is more than a wrap."""
    if flat[at - 1 : at] in "。；：:！？" and flat[at : at + 1] not in "：:":
        return True
    if flat[at : at + 1] in "：:，。、；）)】":
        return False
    if _CAUSES_OPEN.match(flat, at) and flat[at - 1] not in "的是次起该本致成":
        return True
    start, heading = max(line, at - 40), _known_heading(names)
    start = max(start, *(flat.rfind(stop, start, at) + 1 for stop in "。；：:"))
    number = _ITEM.match(flat, start)
    known = heading.match(flat, start)
    following = heading.match(flat, at)
    if following and not (len(following[0]) > 3 and _closes(flat, following, breaks)):
        following = None
    if following and start > line and flat[start - 1] in "：:":
        return True  # 事故性质：责任事故 is a whole line
    if number and number.end() >= at:
        return False
    if known and known.end() > at and _closes(flat, known, breaks):
        return False
    if _ITEM.match(flat, at) and flat[at - 1] not in "，、第（(":
        return True
    # A last word by itself, such as 情况, is more likely a piece of a sentence.
    alone = number or not start or flat[start - 1] in "。："
    if known and known.end() == at and (alone or at - start > 2):
        return not (flat[at - 2 : at] == "原因" and flat[at] in "是为")
    if following:
        has_colon = flat[following.end() : following.end() + 1] in ("：", ":")
        return flat[at - 1] not in ("的是未实" if has_colon else "的是未实定取成")
    title = flat[number.end() if number else start : at]
    named = number and len(title) <= 14 and any(name in title for name in names)
    return start == line and bool(alone and (named or _SOME_HEADING.fullmatch(title)))


def _closes(flat: str, heading: re.Match[str], breaks: set[int]) -> bool:
    following = flat[heading.end() : heading.end() + 1]
    return following in "：:是为" or (heading.end() in breaks and following not in "，。、；")
