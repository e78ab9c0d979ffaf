"""A factor's name, kind, definition and dimension, from the role of its concepts."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from handrail.model.codebook import Dimension, Factor
from handrail.text.open_coding.passages import Role
from handrail.text.open_coding.recurring import Concept
from handrail.text.open_coding.vocabulary import NOT_MEANT

MISHAP = "mishap"
SOURCE = ("Machine-made draft", "机器生成的草稿")


def mishap_dimension(chinese: bool) -> Dimension:
    return Dimension(MISHAP, "具体经过" if chinese else "What happened in particular")


class _Form(NamedTuple):
    dimension: str
    kind: str
    name: str
    definition: str
    chinese_definition: str = "报告指出存在{}的情况。"


_FORMS = {
    Role.GAVE_OUT: _Form(
        "conditions", "cause", "{} failure", "The {} broke, failed or was defective."
    ),
    Role.MOVED: _Form("conditions", "cause", "{} {verb}", "The {} slipped, shifted or fell."),
    Role.LEAKED: _Form(MISHAP, "event", "{} leak", "The report tells of a leak or spill: {}."),
    Role.HARMED: _Form(MISHAP, "event", "{} struck or damaged", "Something hit or damaged the {}."),
    Role.LACKING: _Form(
        "acts", "cause", "Missing or inadequate {}", "The {} was lacking or not right."
    ),
    Role.UNDONE: _Form("acts", "cause", "Not {} properly", "Something was not {}, or not well."),
    Role.LOST: _Form(MISHAP, "event", "Loss of {}", "The report tells of a loss of {}."),
    Role.VIOLATION: _Form("acts", "cause", "{}", "{}"),
    Role.CONDITION: _Form(
        "conditions",
        "cause",
        "{}",
        "The report tells of {}, and neither denies nor only supposes it.",
    ),
    Role.EVENT: _Form(MISHAP, "event", "{}", "The report tells of this event: {}.", "发生了{}。"),
    Role.ACTIVITY: _Form("activity", "setting", "{}", "The report speaks of this work: {}."),
    Role.DAMAGING: _Form(
        "acts",
        "cause",
        "Damage during {}",
        "The report tells of {}, and of something that was struck or damaged.",
    ),
    Role.INVOLVED: _Form(
        "involved", "setting", "{}", "The report names this thing: {}.", "报告提到{}。"
    ),
}


def acronyms_in(reports: Sequence[str]) -> set[str]:
    """The words that are mostly in capitals, in sentences that are not."""
    words = Counter(x for text in reports for x in re.findall(r"(?<=[a-z] )\w{3,6}\b", text))
    return {word for word, count in words.items() if word.isupper() and count > words[word.lower()]}


def factor_of(
    concepts: Sequence[Concept], named: Sequence[Concept], acronyms: Container[str]
) -> Factor:
    """The first concept decides all but the words."""
    first = concepts[0]
    form, chinese = _FORMS[first.role], not first.topic.isascii()
    name, definition = (
        re.sub(r"\w+", lambda x: x[0].upper() if x[0].upper() in acronyms else x[0], words)
        for words in (_in_chinese if chinese else _in_english)(form, concepts, named)
    )
    cues = tuple(dict.fromkeys(cue for one in concepts for cue in one.cues))
    return Factor(
        name,
        form.dimension,
        definition,
        hazards=() if form.kind == "setting" else cues,
        mentions=cues if form.kind == "setting" else (),
        safeguards=tuple(dict.fromkeys(cue for one in concepts for cue in one.safeguards)),
        ignore=tuple(NOT_MEANT[one.topic] for one in concepts if one.topic in NOT_MEANT),
        kind=form.kind,
        source=SOURCE[chinese],
    )


def _in_chinese(form: _Form, every: Sequence[Concept], named: Sequence[Concept]) -> tuple[str, str]:
    definition = form.chinese_definition.format(_either([x.wording for x in every], "、", "或"))
    return "或".join(one.wording for one in named), definition


def _in_english(form: _Form, every: Sequence[Concept], named: Sequence[Concept]) -> tuple[str, str]:
    def words(concepts: Sequence[Concept]) -> list[str]:
        return list(dict.fromkeys(one.words for one in concepts))

    name = form.name.format(" or ".join(words(named)), verb=every[0].wording.split()[-1])
    return name.capitalize(), form.definition.format(_either(words(every), ", ", " or "))


def _either(words: Sequence[str], comma: str, last: str) -> str:
    return last.join(filter(None, [comma.join(words[:-1]), words[-1]]))
