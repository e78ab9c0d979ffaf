"""Which of a report's lengths is the height of a person's fall. Model-written."""

import re
from collections.abc import Iterator

from handrail.text.units import ABOUT, LENGTHS, PEOPLE, PERSON, Amount

_FALL_VERB = re.compile(
    r"\b(?:fell(?:ed)?|falls?|falling|fallen|plung\w+|plummet\w+|tumbl\w+|dropp(?:ed|ing)|jump(?:ed|ing)"
    r"|thrown|ejected|catapulted|(?:knock|throw|threw|sen[dt]|dropp)\w* (?:him|her|them|the \w+"
    r"|employees? #\d)|rode)\b(?![- ](?:protect|arrest|hazard|restraint|prevent))"
)
_THING = (
    r"(?:it|which|that|beams?|pipes?|loads?|boards?|planks?|bricks?|blocks?|rocks?|objects?|tools?"
    r"|hammer|wrench|debris|materials?|pieces?|panels?|sheets?|buckets?|trees?|limbs?|branch|poles?"
    r"|boom|truss(?:es)?|joists?|walls?|sections?|bundles?|slabs?|plates?|steel|concrete|plywood"
    r"|bolts?|bars?|chunk|pallets?|box|hook|ball|columns?|lumber|dirt|soil|forms?)"
)
_SUBJECT = re.compile(
    r"(?:(?:^|[,;] |\b(?:when|and|as|before|after|then|causing|caused|that|while) )"
    r"(?P<noun>(?:the|an?|this|his|its|one) (?:(?!and |then |to )[\w-]+ ){1,4}?)"
    r"(?:\w+ed (?:\w+ ){0,2}and )?|\b(?P<pronoun>it|which|that) (?:\w+ (?:\w+ )?and )?)"
    r"(?:(?:then|had|was|were|to|\w+ly) )?$"
)
# People fall with these.
_CARRIER = re.compile(r"\b(?:scaffold\w*|platform|basket|\w*lift|ladder|body) $")
_TOGETHER = re.compile(rf"{PERSON}(?: #\d)? $")
_LANDING = re.compile(r"\.? (?:down|below|(?:on)?to the (?:\w+ )?(?:ground|floor|pavement|street))")
_FALL_HEIGHT = re.compile(
    rf"\b(?:fall (?:height|distance)|(?:height|distance) of (?:the|his|her) fall|a fall)"
    rf"(?: \w+){{0,5}}? (?:of|was|is|measured|at|as|be),? {ABOUT}$"
)
_STRAIGHT = re.compile(
    r",? ?(?:(?:back(?:wards?)?|forwards?|down(?:ward)?|off|head ?-?first|from|for|vertically"
    rf"|a (?:total |vertical )?(?:distance|height|total) of|an elevation of),? ){{0,3}}{ABOUT}"
)
_FALL_NOUN = re.compile(r"\.?[- ](?:fall|drop|plunge)\b(?! (?:protect|arrest|cord|cloth))")
_SIZE = re.compile(
    r"\.?[- ]*(?:(?:in )?(?:long|wide|thick|length|width|diameter|square|apart|away|radius)\b"
    r"|by\b|x ?\d|(?:[\w-]+ ){0,2}?(?:(?:step)?ladders?|lanyards?|ropes?|lifelines?)\b"
    r"|(?:to the )?(?:north|south|east|west)|(?:back )?from the (?:\w+ )?(?:edge|end|corner|wall))"
)
_SIZE_BEFORE = re.compile(rf"(?:\bby|\bx|\b(?:length|width|diameter|span) of|\bwithin)[- ]{ABOUT}$")
_DOWNWARD = re.compile(
    r"\.?(?: ?\([^()]{1,20}\))?,?(?:$| ?[,;]| (?:to|onto|on|into|down|below|from|off|through|and"
    r"|above|landing|striking|before|head|in height|where|when|while|with|at|hitting)\b)"
)
_ALOFT = re.compile(
    r"\.?(?: ?\([^()]{1,20}\))?[- ](?:(?:high |up )?(?:above|off(?: of)?|from) (?:the |an? )?"
    r"(?:\w+ ){0,2}?(?:ground|floor|grade|level|surface|slab|deck|pavement|concrete|street)"
    r"|in the air|below\b(?! (?:the|a|grade|ground))|above\b(?! \w)|up\b)"
)
_HEIGHT_OF = re.compile(rf"\b(?:height|elevation) (?:of|was) {ABOUT}$")
_STANDING = re.compile(
    r"\b(?:work(?:ing|ed)|standing|stood|walking|sitting|kneeling|climb\w+|elevated|raised|was on"
    r"|were on|roof|eaves?|platform|scaffold\w*|deck)\b"
)
_NOT_A_FLOOR = re.compile(
    r"\b(?:(?:guard|mid|top|hand)[- ]?rails?|railings?|lines?|wires?|conductors?|ceilings?|parapet"
    r"|anchor\w*|required?|should|must)\b(?: [\w-]+){0,6},? $"
)
_TALL = re.compile(r"\.?[- ](?:high|tall|deep|in height)\b")
_PLACE = r"(?:roof\w*|scaffold\w*|platform|deck|mezzanine|balcony)"
_TALL_PLACE = re.compile(rf"\.?[- ]\w+,? (?:[\w-]+ ){{0,2}}{_PLACE}")
_PLACE_NEXT = re.compile(r"\.? (?:high |tall )?(?:roof|platform|deck|level|elevation|height)")
_PLACE_IS = re.compile(
    rf"\b{_PLACE}(?: [\w-]+){{0,1}},? (?:(?:that|which) )?(?:was |is |measured )?{ABOUT}$"
)
_HAN_FALL = re.compile("坠|跌|摔|掉[入下落]")
_HAN_PEOPLE = re.compile("[人工某员者他她]|失足|不慎|踩空")
_HAN_THING_FALLS = re.compile(
    "(?:[石砖管板梁块物料车罐笼斗筋件具]|矸)(?:突然)?(?:[从自由][^，。]{0,20})?$"
)
_HAN_HEIGHT = re.compile(
    r"(?:坠落|跌落|坠地)的?(?:垂直)?(?:高度|距离|高差)[约为达是有近:大 ]{0,4}$"
)
_HAN_ALOFT = re.compile(
    r"(?:[距离](?:地面|地|楼面|井底|底板|坑底)(?:高度?)?"
    r"|作业高度|落差|高差|垂高)[约为达有近大 ]{0,4}$"
)
_HAN_TALL = re.compile(r"[多余]?(?:左右)?的?(?:高|深)")
_HAN_TALL_BEFORE = re.compile(r"(?:高度?|深)[约为达近 ]{0,3}$")


def _someone_falls(before: str, verb: re.Match[str]) -> bool:
    if " " in verb[0]:
        return bool(PEOPLE.search(verb[0]) or verb[0].endswith("her"))
    subject = before[: verb.start()]
    if verb[0] == "fall" and subject.endswith(("foot ", "ft ", "meter ", "metre ")):
        return bool(PEOPLE.search(before))
    if verb[0].startswith("dropp") and re.match(r" (?:an?|the|his) (?!dist)", before[verb.end() :]):
        return False
    named = _SUBJECT.search(subject, max(0, len(subject) - 70))
    if named and not PEOPLE.search(named[0]):
        if _TOGETHER.search(subject[: named.start()]) and named[0].startswith("and"):
            return True
        return bool(_CARRIER.search(named["noun"] or "") and PEOPLE.search(before))
    return bool(PEOPLE.search(subject)) or not re.search(rf"\b{_THING}\b", subject)


def fall_rank(before: str, after: str) -> int:
    """4: the fall's distance; 3: in the clause of the fall; 2: a working height; 1: a place's."""
    if not before.isascii() and re.search("[\u4e00-\u9fff]", before[-8:] + after[:4]):
        return _chinese_fall_rank(before, after)
    near = before[-70:]
    if _SIZE_BEFORE.search(near[-40:]):
        return 0
    if _FALL_HEIGHT.search(near) or _FALL_NOUN.match(after):
        return 4
    sized = _SIZE.match(after)
    if verbs := list(_FALL_VERB.finditer(before)):
        if not _someone_falls(before, verbs[-1]):
            return 0
        between = before[verbs[-1].end() :]
        sideways = verbs[-1][0] in ("thrown", "ejected", "catapulted", "jumped", "rode")
        if sideways and not (_LANDING.match(after) or _ALOFT.match(after)):
            return 0
        if _STRAIGHT.fullmatch(between) and (
            _DOWNWARD.match(after) or not (sized or "from" in between)
        ):
            return 4
        if "from" in between and _STRAIGHT.fullmatch(between) and _PLACE_NEXT.match(after):
            return 3
        if not sized and len(between) < 110 and (_DOWNWARD.match(after) or _ALOFT.match(after)):
            return 3
        if not sized and len(between) < 40 and _TALL.match(after):
            return 1
    if sized or _NOT_A_FLOOR.search(near):
        return 0
    if _ALOFT.match(after) or _HEIGHT_OF.search(near):
        return 2 if _STANDING.search(before) or PEOPLE.search(before) else 0
    return int(bool(_TALL.match(after) and (_TALL_PLACE.match(after) or _PLACE_IS.search(near))))


def _chinese_fall_rank(before: str, after: str) -> int:
    if _HAN_HEIGHT.search(before[-20:]):
        return 4
    sentence = before + after
    verb = _HAN_FALL.search(sentence, max(0, len(before) - 12)) or _HAN_FALL.search(sentence)
    if not verb:
        return 0
    subject = sentence[: verb.start()]
    if not _HAN_PEOPLE.search(subject) or _HAN_THING_FALLS.search(subject[-30:]):
        return 0
    if re.search("(?:坠落|跌落|下坠)了?[约近]?$", before[-5:]):
        return 4
    if _HAN_ALOFT.search(before[-20:]):
        return 3
    return 2 if _HAN_TALL.match(after) or _HAN_TALL_BEFORE.search(before[-6:]) else 0


def heights(text: str) -> Iterator[Amount]:
    if _tells_of_a_fall(text):
        yield from (found for found in LENGTHS.find(text) if 0.3 < found[2] < 1500)


def _tells_of_a_fall(text: str) -> bool:
    if _HAN_FALL.search(text):
        return True
    for verb in _FALL_VERB.finditer(text):
        lead = text[max(0, verb.start() - 160) : verb.start()].rpartition(". ")[2]
        sentence = lead + text[verb.start() : verb.end() + 40]
        again = _FALL_VERB.match(sentence, len(lead))
        if again and _someone_falls(sentence, again):
            return True
    return False
