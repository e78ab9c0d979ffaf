"""The victim's age and length of service. Model-written."""

import re
from collections.abc import Iterator

from handrail.text.numbers import NUMBER, value_of
from handrail.text.units import ABOUT, PEOPLE, PERSON, TIMES, Amount

_AGE = re.compile(
    rf"(?<![\d.])(?P<a>{NUMBER})"
    rf"(?:[- ]{{0,2}}(?:y(?:ea)?rs?\.?[- ]{{0,2}}(?:old|of age)|y/?o)\b| ?周?岁)"
    rf"|(?:\baged?|年龄)(?: of| was|为)?:? ?(?P<b>{NUMBER})(?! ?(?:or|and) (?:over|older)|周?岁)"
)
_AGE_HINT = re.compile(r"old\b|age|岁|年龄|\d ?y/?o\b")
_AGED_PERSON = re.compile(
    rf",? (?:[\w-]+,? ){{0,3}}?"
    rf"(?:{PERSON}|(?:fe)?male|boy|girl|student|pilot|\w+(?:man|ist|ian|or|er)\b)"
)
_AGED_THING = re.compile(
    r"\b(?:buildings?|house|home|roof|structure|bridge|ladder|scaffold|crane|truck|tree|pole|tank"
    r"|barn|school|tower|boiler|elevator|trailer|excavator|loader|tractor|machine|equipment|rope"
    r"|pipe|wall|warehouse|facility|plant|church|residence|transformer|company|cable|mine)\b"
)
_BYSTANDER = re.compile(
    r"\b(?:co-?worker|witness|supervisor|foreman|son|daughter|brother|father|wife)\b|工友|目击|班长|负责人|法人"
)
_VICTIM = re.compile(r"victim|dece[da]|employee #1|died|killed|injured|fell|死者|伤者|遇难|死亡|坠")


def ages(text: str) -> Iterator[Amount]:
    position = 0
    for hint in _AGE_HINT.finditer(text):
        match = _AGE.search(text, max(position, hint.start() - 30), hint.end() + 25)
        if match and match.start() < hint.end():
            position = match.end()
            if 10 <= (value := value_of(match["a"] or match["b"])) <= 99:
                yield match.start(), position, value


def _last(pattern: re.Pattern[str], text: str) -> int:
    return max((match.end() for match in pattern.finditer(text)), default=-1)


def _person_rank(before: str, after: str) -> int:
    """Someone said to be the victim comes before others, and a bystander does not count."""
    near = before[-25:]
    if _last(_BYSTANDER, near) > _last(_VICTIM, near) or _BYSTANDER.match(after.lstrip(" ,")):
        return int(bool(_VICTIM.search(before[-45:] + after[:30])))
    return 3 if _VICTIM.search(before[-45:] + after[:45]) else 2


def age_rank(before: str, after: str) -> int:
    adjective = re.search(r"\b(?:an?|the) $", before[-5:])
    thing, person = _AGED_THING.search(after[:35]), _AGED_PERSON.match(after)
    # "A 40-year-old crane" is a thing, but "a 40-year-old crane operator" is not.
    if adjective and thing and not PEOPLE.match(after[thing.end() :].lstrip()):
        person = _AGED_PERSON.match(after[: thing.start()])
    if not person and _last(_AGED_THING, before) > _last(PEOPLE, before):
        return 0
    if not person and adjective and not _VICTIM.search(after[:15]):
        return 0
    return _person_rank(before, after)


_SERVED = re.compile(
    r"(?:\b(?:(?:been|was|were) (?:employed|with the \w+|on the job)|(?:had|has|have)(?: only)? "
    r"(?:worked|been working|been an?)|worked (?:for|with|at|as))\b(?:(?: [\w'.#&-]+){0,8} for)?"
    rf"|\b(?:experience|service|tenure|seniority)(?: of| was|:)) {ABOUT}$"
    r"|(?:工龄|从业|入职|工作年限|参加工作|进厂|入矿|上岗"
    r"|从事[^，。]{1,10}(?:工作|作业))[时间仅约为已有满近才: ]{0,4}$"
)
_OF_SERVICE = re.compile(
    r"'?s? (?:of )?(?:[\w-]+ ){0,2}?(?:experience|seniority|tenure)\b| of (?:service|employment)"
    r"| (?:on the job|with the (?:company|employer|firm))|[- ](?:veteran|employee)\b"
    r"|[多余]?的?(?:工龄|[^，。]{0,4}经验)"
)
_HIRED = re.compile(rf"\b(?:hired|started work\w*|joined the \w+) {ABOUT}$")
_NOT_SERVICE = re.compile(r"[- ]old| of age| (?:a|per) week|\d{1,2}月")
_ON_A_TASK = re.compile(
    r"\b(?:(?:job ?)?site|project|building|house|roof|location|crane|machine)\b"
)


def services(text: str) -> Iterator[Amount]:
    return (found for found in TIMES.find(text) if 0 < found[2] <= 65)


def service_rank(before: str, after: str) -> int:
    served = _SERVED.search(before[-110:])
    if _NOT_SERVICE.match(after) or (served and _ON_A_TASK.search(served[0])):
        return 0
    if re.search(
        r"\b(?:company|employer|firm|contractor) (?:had|has|with) \D{0,20}$", before[-50:]
    ):
        return 0
    hired = _HIRED.search(before[-50:]) and re.match(" (?:before|earlier|prior|ago)", after)
    return _person_rank(before, after) if served or hired or _OF_SERVICE.match(after) else 0
