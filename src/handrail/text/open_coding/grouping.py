"""Grouping concepts into categories, which become factors. The themes are model-written.

The themes only sort concepts that were already found. One that fits none is grouped by its topic.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from handrail.model.codebook import Dimension
from handrail.text.open_coding.english import stem
from handrail.text.open_coding.phrases import LACK


class Category(NamedTuple):
    """A factor's dimension, and its name in each language."""

    dimension: str
    english: str
    chinese: str


class Concept(NamedTuple):
    name: str
    family: str
    topic: str
    reports: frozenset[int]


# The titles, then the words that show the same dimension in another codebook.
_DIMENSIONS = {
    "management": ("Management and supervision", "管理与监督", "manage|organi[sz]|管理|组织"),
    "protection": ("Protection and safeguards", "防护措施", "protect|safeguard|防护"),
    "equipment": ("Equipment and materials", "设备与物料", "equip|machine|设备|物的|机械"),
    "environment": ("Working conditions", "作业环境", "environment|环境"),
    "behaviour": ("Acts and condition of people", "人的行为与状态", "behavio|human|行为|人的|人员"),
    "other": ("Other causes", "其他原因", "^other|其他"),
}
_FAMILIES = {
    "broke": Category("equipment", "Something broke or collapsed", "破损或垮塌"),
    "moved": Category("equipment", "Something slipped, shifted or tipped", "滑移或倾覆"),
    "malfunction": Category("equipment", "Malfunction, leak or ignition", "设备故障或泄漏"),
    "faulty": Category("equipment", "Defective or insecure equipment", "设备缺陷"),
    "exposed": Category("protection", "Unguarded or exposed hazard", "危险部位无防护"),
    "conditions": Category("environment", "Adverse surface or surroundings", "危险积聚或环境不良"),
    "wrong": Category("behaviour", "Improper act or choice", "操作不当"),
    "impaired": Category("behaviour", "Person unfit or unprepared", "人员状态不佳"),
    "mishap": Category("behaviour", "Person slipped, tripped or misjudged", "人员失误"),
    "violation": Category("behaviour", "Violation", "违章冒险行为"),
    "loss": Category("other", "Other loss", "其他失控"),
    "stated": Category("other", "Other stated cause", "其他所述原因"),
    LACK: Category("other", "Other thing lacking or not done", "其他缺失或不足"),
}
# A concept for something lacking goes to the first theme whose pattern is in its name.
_THEMES = {
    r"train|instruct|educat|experience|培训|教育": Category(
        "management", "Inadequate training", "教育培训不足"
    ),
    r"permit|licen[cs]|certif|authori[sz]|qualif|资[质格]|许可|审批|证照|[无持]证": Category(
        "management", "No permit or qualification", "缺少许可或资质"
    ),
    r"supervis|oversight|监管|监督|监察|督促|监理": Category(
        "management", "Inadequate supervision", "监督监管不力"
    ),
    r"inspect|check|test|assess|monitor|verif|检查|排查|检测|监测|监控|隐患": Category(
        "management", "Inadequate inspection", "检查与隐患排查不足"
    ),
    r"aware|\bsee(n|ing)?\b|notic|reali[sz]|recogni"
    r"|attention|\blook|\bhear|意识|认识|素质|重视|知识": Category(
        "behaviour", "Hazard not noticed", "安全意识与素质不足"
    ),
    r"procedure|\bplan(s|ned|ning)?\b|program|polic|\brule|制度|规程|方案|预案|设计|规定": Category(
        "management", "Inadequate rules or plans", "制度规程与方案不完善"
    ),
    r"责任|职责": Category("management", "Responsibility not taken", "安全责任不落实"),
    r"manage|管理|机构|投入|配备": Category(
        "management", "Inadequate management", "安全管理不到位"
    ),
    r"warn|\bsign(s|al|als|age)?\b|\bmark|label|communicat|警示|标志|交底": Category(
        "protection", "No warning or communication", "警示与告知不足"
    ),
    r"\bt(ie|ied|ying)\b|attach|connect|hook|anchor|clip": Category(
        "protection", "Not tied off or attached", "未系挂或连接"
    ),
    r"guard|rail|barri|cover|\bnets?\b|protected|栏|盖板|安全网": Category(
        "protection", "No guard or barrier", "缺少防护设施"
    ),
    r"protecti|\bppe|harness|lanyard|lifeline|arrest|belt|helmet|\bhats?\b|glove|glasses|goggle"
    r"|respirator|安全[带帽绳]|用品|器具": Category(
        "protection", "Protective equipment not used", "个人防护不足"
    ),
    r"secur|brac(e|ing)|fasten|nail|bolt|support|shor(e|ing)|lock|chock|weld"
    r"|支[护撑]|固定": Category("equipment", "Not secured or supported", "支护或固定不足"),
    r"措施": Category("protection", "Inadequate precautions", "安全措施不落实"),
}
_CONTROL = re.compile("balance|footing|grip|control|hold|traction")
_CONTROL_LOST = Category("behaviour", "Loss of balance or control", "失去平衡或控制")
_WEATHER = re.compile(r"\b(wind|gust|rain|ice|snow|fog|weather|heat|light)(s|ing)?\b|[雨雪雾]|大风")
_FACTORS = 28
_FEWEST_TOPICS = 6


def group_concepts(concepts: Sequence[Concept], least: int) -> dict[str, Category]:
    """Each concept's factor. The commonest themes and topics get one, if in `least` reports.

    The other concepts are pooled by their kind of trigger word.
    """
    topics: dict[tuple[bool, str], str] = {}
    own = {
        c.name: _own_category(c, topics.setdefault((c.family == LACK, stem(c.topic)), c.topic))
        for c in concepts
    }
    reports: dict[Category, set[int]] = defaultdict(set)
    for concept in concepts:
        reports[own[concept.name]] |= concept.reports
    ranked = sorted(set(reports) - {*_FAMILIES.values()}, key=lambda g: (-len(reports[g]), g))
    themes = [group for group in ranked if group in (*_THEMES.values(), _CONTROL_LOST)]
    others = [group for group in ranked if group not in themes and len(reports[group]) >= least]
    room = max(_FEWEST_TOPICS, _FACTORS - len(themes) - len({c.family for c in concepts}))
    named = {*themes, *others[:room], *_FAMILIES.values()}
    return {c.name: own[c.name] if own[c.name] in named else _FAMILIES[c.family] for c in concepts}


def theme_of(lack: str) -> Category | None:
    """The common theme of safety work that a lack belongs to, if any."""
    return next((group for words, group in _THEMES.items() if re.search(words, lack.lower())), None)


def _own_category(concept: Concept, topic: str) -> Category:
    name, family = concept.name.lower(), concept.family
    if family in (LACK, "loss") and _CONTROL.fullmatch(concept.topic):
        return _CONTROL_LOST
    if family in (LACK, "stated") and _WEATHER.search(name):
        return _FAMILIES["conditions"]
    if family == LACK:
        if name.startswith(("not ", "did not ", "未")):
            dimension = "other" if name.startswith("not ") else "behaviour"
            return theme_of(name) or Category(dimension, concept.name, concept.name)
        return theme_of(name) or Category("other", f"Lack of {topic}", concept.name)
    if family in ("broke", "moved", "malfunction", "faulty"):
        return Category(
            "equipment", f"{topic.capitalize()} failed or unstable", f"{topic}失效或破坏"
        )
    if family == "violation" and "法" in topic:
        return Category("management", "Illegal operation", "非法违法生产")
    if family in ("loss", "stated"):
        return Category("other", concept.name, concept.name)
    return _FAMILIES[family]


def place_dimensions(given: Sequence[Dimension], chinese: bool) -> Mapping[str, Dimension]:
    """For each dimension of a draft, the one given dimension that matches it, or a new one."""
    placed = {}
    for key, (*titles, words) in _DIMENSIONS.items():
        alike = [one for one in given if one.name == key] or [
            one for one in given if re.search(words, f"{one.name} {one.title}".lower())
        ]
        placed[key] = alike[0] if len(alike) == 1 else Dimension(key, titles[chinese])
    return placed
