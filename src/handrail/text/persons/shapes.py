"""Whether a few words, on their own, look like a person's name."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from handrail.text.persons.vocabulary import (
    BODIES,
    DOUBLE_SURNAMES_ZH,
    GIVEN_NAMES,
    ORDINARY_WORDS,
    PLAIN_WORDS,
    ROLES,
    ROLES_ZH,
    SURNAMES_ZH,
    WORD_NAMES,
)
from handrail.text.tokens import fold
from handrail.text.traditional import SIMPLIFIED

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
SURNAME_ZH = rf"(?:{'|'.join(sorted(DOUBLE_SURNAMES_ZH))}|[{SURNAMES_ZH}])"
NOT_NAMES = PLAIN_WORDS | ROLES | BODIES
_JOBS = ROLES - WORD_NAMES
CHINESE = re.compile(f"[{HAN}]")
_LETTERS = rf"(?:[^\W\d_{HAN}]|[\u0300-\u036f])+"
WORD = re.compile(rf"{_LETTERS}(?:['’](?![sS]\b){_LETTERS})?")
PARTICLES = frozenset(
    ["de", "del", "la", "da", "di", "dos", "van", "von", "der", "bin", "al", "el"]
)
SUFFIXES = frozenset(["jr", "sr", "ii", "iii", "iv"])
TITLES = frozenset(["mr", "mrs", "ms", "miss", "mx", "dr", "sir", "prof", "sgt", "capt", "lt"])
# What someone does or is, just after their name.
BEFORE_ACT = re.compile(
    r"['’]s\b|\s+(?:\w{2,}ed|\w{3,}ly|was|is|had|has|did|does|would|could|then|also|who|and|said"
    r"|told|fell|lost|saw|went|took|got|came|ran|put|cut|hit|left|began|stood|sat|held|gave|made"
    r"|wore|drove|felt|heard|found|broke|threw|dug|shut|set|spoke|met|fails|falls|dies|says)\b",
    re.IGNORECASE,
)
AFTER_DETERMINER = re.compile(
    r"\b(?:the|an?|his|her|their|its|this|these|those|some|any|no|each|another)\s+$", re.IGNORECASE
)
_NAME_ZH = re.compile(rf"{SURNAME_ZH}[{HAN}*×xX]{{1,2}}|[{HAN}]+(?:[·•][{HAN}]+)+")
_NOBODY_ZH = re.compile(
    r"[无是否有]|不详|未知|没有|匿名|本人|同上|其他|待查|.{0,3}[员工]|[班队组矿]+长"
)
_NO_NAME_ZH = re.compile(
    rf"(?:{'|'.join(sorted(ROLES_ZH))}|[部科队组班厂矿局处室省市县区镇乡村]|公司|车间|单位)$"
)


class NameCue(IntEnum):
    """What shows that some words are a name, from weakest to strongest."""

    NONE = 0
    SHAPE = 1
    ROLE = 2
    CERTAIN = 3


class Name(NamedTuple):
    spelling: str
    strength: NameCue


def simplified(text: str) -> str:
    """The text in simplified characters, at the same length so that offsets hold."""
    return text if text.isascii() else text.translate(SIMPLIFIED)


@lru_cache(2**16)
def plain(text: str) -> str:
    """In lower case and without accents."""
    return text.lower() if text.isascii() else re.sub("[\u0300-\u036f]", "", fold(text))


def name_words(name: str) -> list[str]:
    return WORD.findall(plain(name))


def may_be_name(cell: str) -> bool:
    """Whether a cell could be a name: it is short, and not a job, a firm or a common word."""
    if CHINESE.search(cell):
        name = simplified("".join(cell.split()))
        return bool(_NAME_ZH.fullmatch(name)) and not _NO_NAME_ZH.search(name)
    words = [word for word in name_words(cell) if len(word) > 1]
    return (
        0 < len(words) <= 5
        and not re.search(r"\d", cell)
        and words[-1].removesuffix("s") not in _JOBS
        and words[-1] not in BODIES
        and 2 * sum(word in NOT_NAMES for word in words) < len(words) + has_given_name(cell)
    )


def is_no_name(cell: str) -> bool:
    """Whether a cell where a name is expected plainly holds something else."""
    if CHINESE.search(cell):
        name = simplified("".join(cell.split()))
        return name in ROLES_ZH or bool(_NOBODY_ZH.fullmatch(name))
    words = [word for word in name_words(cell) if len(word) > 1]
    job = bool(words) and words[-1].removesuffix("s") in _JOBS
    return all(
        word not in WORD_NAMES and (word in NOT_NAMES or (job and word in ORDINARY_WORDS))
        for word in words
    )


def has_given_name(cell: str) -> bool:
    """Whether it holds a common given name, a title, or an initial before a surname."""
    return not GIVEN_NAMES.isdisjoint(name_words(cell)) or bool(
        re.match(r"(?:M(?:rs?|s)\.? |[A-Z]\. ?)+[A-Z][^\W\d]{2}|\w{3,}, [A-Z]\.$", cell)
    )
