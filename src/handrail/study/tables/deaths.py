"""Whether a cell or heading reports a death, with negation and counts. Words are model-written."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from handrail.study.names import caseless
from handrail.text.traditional import SIMPLIFIED

_DEATH = (
    r"\b(?:(?:non)?fatal(?:s|ly|ity|ities)?|deaths?|die[sd]?|dead|deceased|kill(?:ed|s|ing)"
    r"|loss of life|lives lost|passed away|did not survive)\b"
    r"|死亡?|(?<!伤)亡人?|[遇罹]难|丧生|去世|殉职"
)
_HARM = (
    r"\b(?:(?:non|un)?injur(?:y|ies|ed)|hurt|wounded|harm(?:ed)?|casualt(?:y|ies)|damage|illness"
    r"|hospitali[sz]\w+|lost time|lti|recordable|reportable|serious(?:ly)?|severe)\b"
    r"|伤亡|[受重轻工]?伤(?:害|人)?|损失|住院|失踪|被困"
)
# Negations, and words such as "nearly" and "could", which also mean that it did not happen.
_DENIAL = (
    r"\b(?:non(?!\W?(?:employee|worker|person))|no|not|none|nobody|never|neither|nil|zero|false|without|w/o|near(?:ly)?|almost"
    r"|potential(?:ly)?|possibl[ey]|could|might|would|free|(?:other|less) than)\b|\b\w+n't\b"
    r"|(?<=[:=] )n\b|(?<=[:=])n\b|没有?|[无未非不否]|险些|可能"
)
_FILLER = (
    r"\b(?:one|or|nor|an?|any|the|was|were|is|are|have|been|did|in|of|result(?:ed|ing)?|cause[sd]?"
    r"|known|reported|human|people|persons?|workers?|employees?|count|number|total)\b"
    r"|人员|人数|造成|发生|导致|出现|提及|事故|[人名致有为及或和]"
)
_TOKEN = re.compile(
    rf"(?P<death>{_DEATH})|(?P<harm>{_HARM})|(?P<denial>{_DENIAL})|{_FILLER}"
    r"|(?P<count>\d+(?:\.0+)?|[零〇一二两三四五六七八九十]+)"
    r"|(?P<stop>[,;.。、|()]| [-–—] )|(?P<word>[^\W\d_㐀-鿿]+|[㐀-鿿])"
)
_MAY_DENY = re.compile(rf"{_DENIAL}|\b(?:non|un)|[0零〇]")
_CONTEXT = 60
_ZERO = re.compile(r"[0零〇.]+")
_EITHER = re.compile(r"\bor\b|/|或|以上|\?")
# Besides the word for death, all that a heading of who died may hold.
_HEADING_FILLER = re.compile(
    r"\b(?:num(?:ber)?|no|nr|[a-z]|of|count|cnt|total|is|was|were|it|the|this|there|did|any(?:one)?"
    r"|an?|has|accident|incident|event|case|injury|injuries|outcome|victims?|persons?|people"
    r"|workers?|employees?|contractors?|public|staff|flag"
    r"|ind(?:icator)?|yes|result(?:ed)?|in|[012])\b|是否|人数|人员|事故|造成"
    r"|导致|[(（]含\w+|合计|总计|情况|数量|[有无人数是否总致]|[\W_]"
)


class HarmMention(NamedTuple):
    """A word for death or another harm in a cell."""

    start: int
    end: int
    death: bool
    denied: bool


def _plain(cell: str) -> str:
    return caseless(cell).replace("_", " ").translate(SIMPLIFIED)


def mentions(cell: str) -> Iterator[HarmMention]:
    """Each word for death or harm in the cell. Offsets are those of `caseless(cell)`."""
    tokens = [one for one in _TOKEN.finditer(_plain(cell)) if one.lastgroup]
    kinds = [one.lastgroup for one in tokens]
    for at, token in enumerate(tokens):
        if token.lastgroup in ("death", "harm"):
            denied = token[0].startswith(("non", "un")) or _is_denied(tokens, kinds, at)
            yield HarmMention(*token.span(), token.lastgroup == "death", denied)


def _is_denied(tokens: list[re.Match[str]], kinds: list[str | None], at: int) -> bool:
    """Whether the word is negated or counted as 0. Counts precede (0人死亡) or follow (死亡0人)."""
    first = last = at
    while first and kinds[first - 1] not in ("stop", "word"):
        first -= 1
    while last + 1 < len(kinds) and kinds[last + 1] not in ("stop", "word"):
        last += 1
    amounts = ("count", "denial")
    closes = last + 1 == len(kinds) or kinds[last + 1] == "stop"
    trailing = kinds[last] in amounts and (kinds[first] not in amounts or closes)
    if trailing and (closes or kinds[last] == "count") and kinds[at + 1] in amounts:
        return _is_none(tokens[at + 1])
    # "Fatal - no" and "Fatalities (0)"
    if kinds[at + 1 :] in (["stop", "denial"], ["stop", "count", "stop"], ["stop", "count"]):
        return _is_none(tokens[at + 2])
    before = [one for one in tokens[first:at] if one.lastgroup in amounts]
    if not before:
        return False
    # A denial reaches over a list, as in "no injuries or deaths"; a count does not.
    return _is_none(before[-1]) and (before[-1].lastgroup == "denial" or kinds[at - 1] == "count")


def _is_none(token: re.Match[str]) -> bool:
    return token.lastgroup == "denial" or bool(_ZERO.fullmatch(token[0]))


def denies(cell: str, start: int, end: int) -> bool:
    """Whether cell[start:end] names a harm, and only the words around it deny it."""
    before, marked = caseless(cell[max(0, start - _CONTEXT) : start]), caseless(cell[start:end])
    passage = before + marked + caseless(cell[end : end + _CONTEXT])
    if not _MAY_DENY.search(_plain(passage)) or any(x.denied for x in mentions(marked)):
        return False
    return any(
        one.denied and one.start < len(before + marked) and one.end > len(before)
        for one in mentions(passage)
    )


@lru_cache(maxsize=4096)
def says_death(cell: str) -> bool | None:
    """True if someone died, False if the cell denies it, and None if it has no word for it."""
    denials = [one.denied for one in mentions(cell) if one.death]
    return not all(denials) if denials else None


def leaves_death_open(cell: str) -> bool:
    """Whether a value covers deaths and injuries alike, as "Serious or fatal" does."""
    affirmed = [one for one in mentions(cell) if not one.denied]
    text = _plain(cell)
    if any(text[one.start : one.end].startswith(("伤亡", "casualt")) for one in affirmed):
        return says_death(cell) is None
    return len({one.death for one in affirmed}) > 1 and bool(_EITHER.search(text))


def heads_deaths(heading: str) -> bool:
    """Whether a heading asks only if, or how many, people died: "Fatal?", "死亡人数"."""
    words = _plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    rest, found = re.subn(rf"{_DEATH}|^fat$|^mortality$", " ", words)
    return bool(found) and "nonfatal" not in words and not _HEADING_FILLER.sub("", rest)
