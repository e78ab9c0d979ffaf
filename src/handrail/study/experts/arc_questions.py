"""Arcs as questions, and the arc that a survey's header asks about."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from handrail.experts.arcs import TOP_RATING
from handrail.formats.forms import Form, Key, Scale, Wording
from handrail.model.graph import Arc
from handrail.study.names import OtherNames, caseless, code_of, former_names

Language = Literal["en", "zh"]
RATING = Scale(0, TOP_RATING)
_QUESTIONS = {
    "en": "How sure are you that “{}” directly leads to “{}”?",
    "zh": "您在多大程度上认为“{}”会直接导致“{}”？",
}
_WORDINGS = {
    "en": Wording(
        title="What leads to what in accidents?",
        instructions=(
            "Answer from your own experience, in the yellow cells: 0 means surely not, 5 means "
            "as likely as not, and 10 means surely.",
            "Leave a cell empty if you cannot judge. The sheet “Factors” explains each factor.",
        ),
        name="Your name or number (optional)",
        question="Questions",
        answer="Your answer (0 to 10)",
        refusal="Type a number from 0 to 10, or leave the cell empty.",
        definitions="Factors",
        suggest="Is a link missing? Choose its cause and its effect from the lists.",
        pair=("Cause", "Effect"),
    ),
    "zh": Wording(
        title="事故因素因果关系调查问卷",
        instructions=(
            "请根据您的经验在黄色单元格中打分：0 表示肯定不会，5 表示可能性各半，10 表示肯定会。",
            "无法判断时请留空。各因素的含义见“因素说明”工作表。",
        ),
        name="姓名或编号（选填）",
        question="问题",
        answer="您的评分（0 至 10）",
        refusal="请输入 0 至 10 之间的数字，或留空。",
        definitions="因素说明",
        suggest="如有遗漏的因果关系，请从下拉列表中选择原因和结果。",
        pair=("原因", "结果"),
    ),
}
_BACKWARD = re.compile(
    r"<-|←|\b(?:(?<!followed )by|due to|because|results? (?:from|of)|depends? on|follows?)\b"
    r"|comes? from|由|受|被|源于|取决于|因为|归因于"
)
_FORWARD = re.compile(
    r"^[\W_]*$|>|→|\b(?:lead|caus|affect|influenc|contribut|increas|rais|results? in|on\b)"
    r"|导致|引起|引发|造成|影响|对"
)


def arc_form(arcs: Sequence[Arc], definitions: Mapping[str, str], language: Language) -> Form:
    questions: dict[Key, str] = {arc: _QUESTIONS[language].format(*arc) for arc in arcs}
    return Form(_WORDINGS[language], questions, RATING, definitions)


def _plain(text: str) -> str:
    return " ".join(caseless(text).replace("_", " ").split())


class ArcReader:
    """Finds factors in text by name, by code, or by the name without its code."""

    def __init__(self, names: Iterable[str], other_names: OtherNames) -> None:
        names = list(names)
        olds = {old: name for name in names for old in former_names(name, other_names)}
        self._today = olds | {name: name for name in names}
        self._names = self._by_spelling((old, old) for old in olds) | self._by_spelling(
            (spelling, name) for name in names for spelling in (name, other_names.get(name, name))
        )
        self._names |= {_plain(name): name for name in names}
        spellings = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._mention = re.compile(rf"(?<![a-z0-9])(?:{spellings})(?![a-z0-9])")

    def _by_spelling(self, spelled: Iterable[tuple[str, str]]) -> dict[str, str]:
        meanings: dict[str, set[str]] = {}
        for spelling, name in spelled:
            code = code_of(spelling) or ""
            for short in filter(None, (spelling, code, spelling.removeprefix(code))):
                meanings.setdefault(_plain(short), set()).add(name)
        return {
            short: min(meant)
            for short, meant in meanings.items()
            if len({self._today[name] for name in meant}) == 1
        }

    def name(self, text: str) -> str | None:
        """The factor that the whole text names, or whose code it starts with."""
        name = self._names.get(_plain(text)) or self._names.get(_plain(code_of(text) or ""))
        return self._today[name] if name else None

    def arc(self, text: str) -> Arc | None:
        """The arc between the two factors in the text, if its words say which is the cause.

        Former names stay, so that the parts of a merged factor stay apart.
        """
        text = _plain(text)
        quoted = list(re.finditer(r'(?<=“)[^“”]+(?=”)|(?<=")[^"]+(?=")', text))
        found = [one for one in quoted if one[0] in self._names]
        if len(found) != 2:
            found = list(self._mention.finditer(text))
        names = list(dict.fromkeys(self._names[one[0]] for one in found))
        if len(names) != 2:
            return None
        between = self._mention.sub(" ", text[found[0].start() : found[-1].end()])
        if _BACKWARD.search(between):
            return names[1], names[0]
        return (names[0], names[1]) if _FORWARD.search(between) else None
