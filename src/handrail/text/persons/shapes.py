"""Whether a few words, on their own, look like a person's name."""

import re

from handrail.text.persons.vocabulary import (
    BODIES,
    DOUBLE_SURNAMES_ZH,
    GIVEN_NAMES,
    PLAIN_WORDS,
    ROLES,
    ROLES_ZH,
    SURNAMES_ZH,
)
from handrail.text.tokens import fold
from handrail.text.traditional import SIMPLIFIED

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
SURNAME_ZH = rf"(?:{'|'.join(sorted(DOUBLE_SURNAMES_ZH))}|[{SURNAMES_ZH}])"
NOT_NAMES = PLAIN_WORDS | ROLES | BODIES
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_NAME_ZH = re.compile(rf"{SURNAME_ZH}[{HAN}*×xX]{{1,2}}|[{HAN}]+(?:[·•][{HAN}]+)+")
_NO_NAME_ZH = re.compile(
    rf"(?:{'|'.join(sorted(ROLES_ZH))}|[部科队组班厂矿局处室省市县区镇乡村]|公司|车间|单位)$"
)


def simplified(text: str) -> str:
    """Of the same length, so that offsets hold."""
    return text if text.isascii() else text.translate(SIMPLIFIED)


def name_words(name: str) -> list[str]:
    """In lower case and without accents."""
    return _WORD.findall(re.sub("[\u0300-\u036f]", "", fold(name)))


def may_be_name(cell: str) -> bool:
    """Whether nothing speaks against it: it is short, and no job, firm or plain word."""
    if re.search(f"[{HAN}]", cell):
        name = simplified("".join(cell.split()))
        return bool(_NAME_ZH.fullmatch(name)) and not _NO_NAME_ZH.search(name)
    words = [word for word in name_words(cell) if len(word) > 1]
    return (
        0 < len(words) <= 5
        and not re.search(r"\d", cell)
        and words[-1].removesuffix("s") not in ROLES
        and words[-1] not in BODIES
        and 2 * sum(word in NOT_NAMES for word in words) < len(words) + has_given_name(cell)
    )


def has_given_name(cell: str) -> bool:
    """Whether it holds a common given name, a title, or an initial before a surname."""
    return not GIVEN_NAMES.isdisjoint(name_words(cell)) or bool(
        re.match(r"(?:M(?:rs?|s)\.? |[A-Z]\. ?)+[A-Z][^\W\d]{2}|\w{3,}, [A-Z]\.$", cell)
    )
