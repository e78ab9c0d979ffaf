"""The people that a Chinese text names. The cues are model-written.

A name is a surname and one or two more characters that make no ordinary word. The dictionary's own
tag for names is too loose to go by alone: it gives it to 杜绝 and 瓦斯.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from handrail.text.persons.shapes import HAN, SURNAME_ZH, Name, NameCue, simplified
from handrail.text.persons.vocabulary import (
    DOUBLE_SURNAMES_ZH,
    GIVEN_CHARACTERS_ZH,
    ORDINARY_WORDS_ZH,
    PLAIN_SURNAMES_ZH,
    ROLES_ZH,
)

_GIVEN = frozenset(GIVEN_CHARACTERS_ZH)
# Characters that follow a name far more often than they end one.
_FOLLOWS = frozenset(
    "在从被将把对与及等的了是未不没无已正因于向到为以由用让给叫说称去来上下后前时中内外处和或同又也都"
    "就并即便再却则均系属站坐走跑拿抬推拉打扶送带安见看听问答喊找进出回过受摔掉跌落死伤左右头手脚腰"
    "身腿胸某人者员工班队组矿们其该此这那各每个名年月日号米违擅负作操驾取持任按当经自爬踩挂系戴穿"
)
_ROLE = "|".join(sorted(ROLES_ZH - {"长", "员", "工"}))
AFTER_ROLE = re.compile(
    rf"(?:{_ROLE}|队干|干部|[班队组矿科区站厂处部局段工]长|[^成全动]员|[^施开完竣停复分加人]工"
    r"|姓名|名叫)[:：为是系]?[(（]?$"
)
BEFORE_DETAILS = re.compile(
    r"[,，(（](?:[男女][,，、)）性]|\d\d周?岁|[死伤]者[)）]|身份证|现年|殁年)"
)
_LABEL = re.compile(r"(?:姓名|[死伤]者|[告事责击任护录核]人)[:：]$")
_OPENS = re.compile(r"(?:^|[:：。；;，,、.)）]|导致|致使|造成|安排|通知|将|被)$")
_BEFORE_PLACE = re.compile(
    r"\w{0,2}?(?:煤[矿业电层]|矿业|[金铁铜]矿|公司|集团|能源|街道|大[道街桥厦]|小区|断[裂层])"
    r"|[一二三东西南北]?(?:矿(?![长工灯车])|[省市县镇乡村庄屯寨沟湾河路街](?![长民过]))"
)
_FATE = tuple("在从被未")
_PLACE_END = "省市县区镇乡村庄屯寨沟湾路街矿厂楼集桥院"
_UNNAMED = re.compile(
    rf"{SURNAME_ZH}(?:某某?|[Xx×*]{{1,2}}(?![A-Za-z\d])|[{HAN}]某(?![某些种个一]))"
)
_UNNAMED_THING = re.compile(r"[些种个一处日天地省市县镇村]|公司|单位|[煤金铁]矿|工地|项目")
_SURNAME = re.compile(
    rf"(?=[{PLAIN_SURNAMES_ZH}]|..{{1,2}}?(?<=[{GIVEN_CHARACTERS_ZH}某Xx×*])|.{{2,4}}[,，(（]|(?<=[:：]))"
    + SURNAME_ZH
)
_FAMILIAR = re.compile(
    rf"[老小][{PLAIN_SURNAMES_ZH[:40]}](?<![梁马周林])|{SURNAME_ZH}(?<![向和于])(?:先生|女士|师傅)"
)
_DOTTED = re.compile(rf"[{HAN}]{{2,5}}[·•][{HAN}]{{2,4}}")
_LIST_GAP = re.compile(r"(?:[(（][^)）]{1,20}[)）])?[、和与及]")


def tagged(text: str) -> list[tuple[str, str]]:
    """The dictionary's words and their tags. What it does not know comes as single characters."""
    import rjieba  # its dictionary takes 55 MB, in each process

    return list(rjieba.tag(text, False))


def word_starts(text: str) -> set[int]:
    return set(accumulate((len(word) for word, _ in tagged(text)), initial=0))


@lru_cache(2**14)
def is_ordinary(word: str) -> bool:
    """Whether a name, or a part of one, is also an everyday word."""
    if len(word) == 1 or word in ORDINARY_WORDS_ZH:
        return True
    (first, tag), *_ = tagged(word)
    if first != word:
        if len(first) == 1 or first in DOUBLE_SURNAMES_ZH:
            return False
        return first in ORDINARY_WORDS_ZH or (tag != "ns" and is_ordinary(first))
    return not _GIVEN.issuperset(word[1:]) or not (tag.startswith("nr") or word[0] in _GIVEN)


def is_tagged_name(name: str) -> bool:
    """Whether these characters, on their own, are more likely a name than a word."""
    name = simplified("".join(name.split()))
    return "某" in name or (not is_ordinary(name) and not _GIVEN.isdisjoint(name[1:]))


def names_in(text: str) -> Iterator[Name]:
    """The names in a text, ignoring spaces and line breaks, which PDFs put anywhere."""
    text = simplified(
        "".join(re.sub(r"(?<![的和与及、，,])\n(?=\w{2,6}[:：])", "。", text).split())
    )
    starts = word_starts(text)
    done, listing = 0, NameCue.NONE
    for surname in _SURNAME.finditer(text):
        start = surname.start()
        if start < done:
            continue
        before = text[max(start - 6, 0) : start]
        listed = listing if _LIST_GAP.fullmatch(text, done, start) else NameCue.NONE
        if found := _name_at(text, surname, starts, before, bool(listed)):
            done, listing = start + len(found.spelling), found.strength
            yield found
    for familiar in _FAMILIAR.finditer(text):
        if {familiar.start(), familiar.end()} <= starts:
            yield Name(familiar[0], NameCue.ROLE)
    for dotted in _DOTTED.finditer(text if "·" in text or "•" in text else ""):
        if BEFORE_DETAILS.match(text, dotted.end()) or re.search(_ROLE, dotted[0]):
            yield Name(re.split(_ROLE, dotted[0])[-1], NameCue.ROLE)


def _name_at(
    text: str, surname: re.Match[str], starts: set[int], before: str, listed: bool
) -> Name | None:
    start, middle = surname.span()
    introduced = listed or bool(AFTER_ROLE.search(before))
    plain = surname[0] in PLAIN_SURNAMES_ZH or len(surname[0]) > 1
    opens = bool(_OPENS.search(before))
    if unnamed := _UNNAMED.match(text, start):
        return _unnamed(text, unnamed, starts, introduced or opens, plain)
    for end in (middle + 2, middle + 1) if introduced or opens or plain else ():
        name = text[start:end]
        labelled = _LABEL.search(before) and not re.match(f"[{HAN}]", text[end : end + 1])
        if (labelled or BEFORE_DETAILS.match(text, end)) and name.isalpha():
            whole = start in starts and text[end - 1] not in "人者员工"
            if (whole or introduced) and name not in ROLES_ZH:
                return Name(name, NameCue.CERTAIN)
    if start not in starts and not (introduced and plain):
        return None
    for end in (middle + 2, middle + 1):
        name, given = text[start:end], text[middle:end]
        if end not in starts or not re.fullmatch(f"[{HAN}]+", given) or given[-1] in _PLACE_END:
            continue
        known = sum(character in _GIVEN for character in given)
        if given[0] in _FOLLOWS - _GIVEN or (
            len(given) > 1 and given[1] in _FOLLOWS - {"安", "中"}
        ):
            continue
        if (
            known == len(given)
            and before.endswith(("死者", "伤者"))
            and text.startswith(_FATE, end)
        ):
            return Name(name, NameCue.ROLE)
        if is_ordinary(name) or _BEFORE_PLACE.match(text, end):
            continue
        if not plain and name[0] in _FOLLOWS and (len(given) == 1 or given[0] in _FOLLOWS):
            continue
        # 王安全 is a name after a role, but "梁安全" may be a beam that is safe.
        wordy = len(given) > 1 and is_ordinary(given)
        if (
            introduced
            and (known == len(given) or (plain and (known or not wordy)))
            and (plain or not wordy)
        ):
            return Name(name, NameCue.ROLE)
        if (
            wordy
            or given[0] in _FOLLOWS - {"安", "正", "自"}
            or [tag for _, tag in tagged(name)] == ["ns"]
        ):
            continue
        if plain and (known == 2 or (known and (opens or len(given) == 2 or _is_tagged(name)))):
            return Name(name, NameCue.SHAPE)
        if known == 2 and (_is_tagged(name) or (opens and text[end : end + 1] in _FOLLOWS)):
            return Name(name, NameCue.SHAPE)
    return None


def _unnamed(
    text: str, found: re.Match[str], starts: set[int], expected: bool, plain: bool
) -> Name | None:
    """王某某 and 张某军, but not 向某公司."""
    name, end = found[0], found.end()
    # In 王建某 the middle character is part of the name, but 和王某 begins with a word.
    middle = "" if name[:2] in DOUBLE_SURNAMES_ZH else name[1].strip("某Xx×*")
    if middle and not (plain and middle in _GIVEN - _FOLLOWS):
        return None
    in_a_word = found.start() not in starts or name[0] in _FOLLOWS
    if not plain and ((in_a_word and not expected) or _UNNAMED_THING.match(text, end)):
        return None
    following = text[end : end + 1]
    if len(name) == 2 and following in _GIVEN - _FOLLOWS and end + 1 in starts:
        name += following
    return Name(name, NameCue.CERTAIN if plain else NameCue.ROLE)


def _is_tagged(name: str) -> bool:
    import rjieba

    (word, tag), *_ = rjieba.tag(name)
    return bool(word == name and tag.startswith("nr"))
