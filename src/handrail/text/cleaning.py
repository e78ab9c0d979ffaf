"""Text cleaning: removing HTML, look-alike radicals and breaks inside numbers.

The stored text is never rewritten. `clean_text` keeps every character in its place, and `CutText`
knows where each of its characters came from.
"""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from handrail.text.radicals import without_radicals

JOINER = "\u2060"
"""Padding for removed characters, so that offsets hold. It does not split a word."""
HAN = "\u3400-\u9fff"
CHINESE = f"{HAN}，。、；：！？（）《》【】"
"""HAN and CHINESE go inside a regular expression's character class."""

_BLOCKS = "p|div|li|ul|ol|dl|dt|tr|table|h[1-6]|hr|title|section|article|blockquote|pre|fieldset"
_INLINE = (
    "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|mark|code|label|img|input|center|html|head"
    r"|body|meta|link|tbody|thead|tfoot|col|colgroup|caption|form|legend|td|th|dd|br|\w+:\w+"
)
# Only HTML's own names are tags: "<name withheld>" and "<2 m" are text.
_TAG = (
    rf"<(?P<closing>/?)(?P<name>{_BLOCKS}|{_INLINE})"
    r"(?P<attributes>\s[^<>=]{0,80}=[^<>]{0,2000})?\s*/?>"
)
_UNSEEN = r"<!--[^<]*?-->|<!doctype[^<>]*>|<style\b[^<>]*>[^<]*</style>"
_MARKUP = re.compile(rf"{_UNSEEN}|{_TAG}(?P<space>\s*)", re.IGNORECASE)
_BLOCK = re.compile(_BLOCKS)
# Exports often escape twice, as in &amp;nbsp;. Excel writes a carriage return as _x000D_.
_ENTITY = re.compile(r"&(?:amp;)*(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
_EXCEL_RETURN = "_x000D_"
_BREAK_IN_DIGITS = re.compile(r"\d\s*\.?\s\.?\s*\d")
_BROKEN_NUMBER = re.compile(
    rf"(?<=[{HAN}，、：（(:])(?P<lead>\s{{0,4}}+)(?!(?<=[\n:：])\d{{1,2}}\. )"
    rf"(?P<number>\d(?:[^\S\t]{{0,4}}[\d.]){{1,8}})(?<=\d)(?=\s{{0,4}}[{HAN}m])"
)
_SLACK = re.compile(
    rf"[\s{JOINER}](?:(?<=[{CHINESE}].)[\s{JOINER}]*|[\s{JOINER}]*+(?=[{CHINESE}]))"
    rf"|{JOINER}+|(?<=\s)[\s{JOINER}]+",
    re.DOTALL,
)


def clean_text(text: str) -> str:
    """The text as a browser would show it, padded to its original length."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" in text:
        text = _MARKUP.sub(_layout, text)
    text = text.replace(_EXCEL_RETURN, " " * len(_EXCEL_RETURN))
    if text.isascii():
        return text
    text = without_radicals(text)
    return _BROKEN_NUMBER.sub(_joined, text) if _BREAK_IN_DIGITS.search(text) else text


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(re.sub("^&(?:amp;)+(?=.)", "&", entity[0]))
    if len(character) != 1:
        return entity[0]
    return character.replace("\xa0", " ").ljust(len(entity[0]), JOINER)


def _layout(markup: re.Match[str]) -> str:
    name, attributes = (markup["name"] or "").lower(), (markup["attributes"] or "").lower()
    shown = " "
    if name in ("td", "th", "dd"):
        shown = " " if markup["closing"] else "\t"
    elif name == "br":
        shown = "\n"
    elif _BLOCK.fullmatch(name):
        shown = "\n\n\n"
    elif name == "input" and re.search("checkbox|radio", attributes):
        shown = "☒" if "checked" in attributes else "☐"
    elif space := markup["space"]:
        shown = space
    return shown.ljust(len(markup[0]), JOINER)


def _joined(match: re.Match[str]) -> str:
    return match["lead"] + re.sub(r"\s", JOINER, match["number"])


class CutText:
    """A text with some spans cut out, which must come in order."""

    def __init__(self, whole: str, cuts: Iterable[tuple[int, int]]) -> None:
        pieces, position = [], 0
        self._starts, self._shifts = [0], [0]
        for start, end in cuts:
            pieces.append(whole[position:start])
            position = end
            self._starts.append(start - self._shifts[-1])
            self._shifts.append(self._shifts[-1] + end - start)
        self.text = "".join(pieces) + whole[position:]

    def place(self, position: int) -> int:
        """Where the character at this position stands in the whole text."""
        return position + self._shifts[bisect_right(self._starts, position) - 1]

    def position(self, place: int) -> int:
        """The position of the first character kept from this place of the whole text onward."""
        if len(self._starts) == 1:
            return place
        return bisect_left(range(len(self.text)), place, key=self.place)


def collapse_spaces(text: str) -> CutText:
    """A cleaned text with no space in or around Chinese, and single spaces elsewhere."""
    plain = text.isascii() and text.isprintable() and "  " not in text
    return CutText(text, () if plain else (match.span() for match in _SLACK.finditer(text)))
