"""The words of a definition that could tell its factor, each with its derivations."""

import re
from functools import cache
from unicodedata import normalize

from handrail.text.inflections import base_forms, forms
from handrail.text.traditional import SIMPLIFIED

# Model-written: words that any definition of any factor might use.
_EMPTY_WORDS = """
    a about after again against all also among an and another any anyone anything are as at be
    because been before being both but by can could did do does due during each either else etc
    even for from had has have he her his how however if in including into is it its itself may
    more most much must neither no nor not of off often on one onto only or other others out own
    same she should so some somebody someone something such than that the their them themselves
    then there these they thing things this those through to too until up upon very was were what
    when where whether which while who whose why will with within without would
    accident accidents case cause caused causes employee employees event example factor happened
    harm harmed hurt incident incidents injured injury involved issue kind made occurred part people
    person persons played received related report result resulted staff suffered type victim
    worker workers inadequate insufficient lack lacked missing poor
    事故 人员 工人 员工 职工 有人 发生 造成 导致 致使 引起 由于 因为 或者 以及 其他 过程 进行 情况
    原因 伤人 伤害 受伤 死亡 没有 存在 受到 有关 涉及 包括 例如 作业 工作 不足 到位 缺乏
    缺少 是指"""
_EMPTY = frozenset(_EMPTY_WORDS.split())
_HAN_RUN = re.compile("[\u3400-\u9fff]+")
_WORD = re.compile(rf"{_HAN_RUN.pattern}|[^\W\d_\u3400-\u9fff]+")
# Endings that make one word of another: "corrosion" and "corrode", "electric" and "electricity".
_DERIVATIONS = (
    ("sion", "de", "sive"),
    ("ation", "ate", "ator"),
    ("ation", "e"),
    ("ation", ""),
    ("tion", "te", "t", "tive"),
    ("ssion", "ss"),
    ("ision", "ise", "isor"),
    ("ure", "e", ""),
    ("ic", "ical", "ically", "icity"),
    ("ism", "ize", "ise", ""),
    ("ment", ""),
    ("age", ""),
    ("ance", ""),
    ("ence", "ent"),
    ("ive", ""),
    ("ly", ""),
)
_SHORTEST_STEM = 4


def words_in(text: str) -> list[str]:
    """The words of a text in lower case, in order. Chinese is segmented."""
    words: list[str] = []
    for run in _WORD.findall(normalize("NFKC", text).casefold().translate(SIMPLIFIED)):
        if _HAN_RUN.fullmatch(run):
            import rjieba  # its dictionary takes 55 MB, in each process

            words += rjieba.cut_for_search(run)
        else:
            words.append(run)
    return words


def is_key_word(word: str) -> bool:
    """A lone Chinese character is none, as it is part of too many words."""
    return len(word) > 1 and word not in _EMPTY


def key_words(text: str) -> list[str]:
    return list(dict.fromkeys(filter(is_key_word, words_in(text))))


@cache
def family(word: str) -> frozenset[str]:
    """The word's inflections and derivations. A rule that makes a non-word does no harm."""
    bases = base_forms(word)
    derived = {
        stem + other
        for base in bases
        for endings in _DERIVATIONS
        for ending in endings
        if base.endswith(ending) and len(stem := base.removesuffix(ending)) >= _SHORTEST_STEM
        for other in endings
    }
    return frozenset(
        form for one in {*bases, *(derived if word.isascii() else ())} for form in forms(one)
    )
