"""The subject that a Chinese clause blames. A clause without one takes an earlier clause's."""

import re
from collections.abc import Iterator

from handrail.text.persons.shapes import SURNAME_ZH
from handrail.text.persons.vocabulary import PLAIN_SURNAMES_ZH
from handrail.text.unwrapping import ITEM_NUMBER

CREW, SUPERVISOR, FIRM = "crew", "supervisor", "firm"
PARENT, REGULATOR = "parent or contractor", "regulator"

WORDS = {
    REGULATOR: (
        "政府|[县镇乡]党委|[县市区镇乡旗州]委|管委会|管理委员会|街道办?"
        "|(?<!矿务)(?<!矿业)局(?![部限面])"
        "|(?<!现场)(?:监管|监察|主管|行业管理|煤炭管理|国土资源|执法)(?:部门|机构|人员|大队)"
        "|[监管]厅|驻矿[^，。未对]{0,6}?[员组站]|[安煤]监站|煤管[站所]|[国安]土所|派出所|安监办"
        "|专班|包保(?:小?组|单位)"
    ),
    PARENT: (
        "(?:上级|总|母|控股|主体|承包|分包|外包|外委|承建|承托|托管|劳务)(?:公司|企业|单位|方)"
        "|(?:监理|中介|评价|设计|施工|建设|租赁)(?:公司|企业|单位|机构|方)|集团(?:有限|责任|公司)*"
        "|(?:外包|外委|承包|工程)队|矿务局|矿业局|项目部|监理部|承包商|总承包|厂家|出资人"
    ),
    FIRM: (
        "煤矿|矿井|矿方|煤业|矿业|公司|企业|单位|厂方?|主要负责人|领导班子|管理层"
        "|(?<!带班)(?<!跟班)(?:矿长|矿级?领导)|(?<![采盗探驻选班])矿(?![车石灯帽压山工区产物体])"
        "|总工程师|总经理|董事长|法定代表人|法人|实际控制人|投资人|矿主|业主"
        "|(?:职能|业务|技术)部门|科室|[术全监产电风测度输]科|调度中心|[度保源输]室"
    ),
    SUPERVISOR: (
        "[班组队区段工井机]长|班组长|[带跟值]班(?:副?矿长|矿?领导|干部|人员)|管理人员|管理者|干部"
        "|现场监[管督]人员|负责人|安全员|安[监检]员|安全(?:检查|监察)[员工]|技术人?员|调度员|主任"
        "|(?:编制|审查)人员|项目经理|区队|队组|队干|工区|车间"
        "|[采掘运电风修备装进煤拓输一二三四五六—\\d]队"
        "|[采掘][一二三四五六]区"
    ),
    CREW: (
        "人员|工人|职工|员工|矿工|民工|死者|伤者|[遇受][难害]者|当事人|司机|驾驶员|操作[者员]|班组"
        "|(?:瓦检|放炮|爆破)员|包机人"
        "|[电焊钳车装带护进煤钩号修子眼架位作查炮破头]工(?![作程艺区序具])"
    ),
}
_KINDS = list(WORDS)
_ACTOR = re.compile("|".join(f"({words})" for words in WORDS.values()))
_NAME = re.compile(rf"{SURNAME_ZH}(?:某{{1,2}}\w?|[*×xX]{{1,2}}|\w{{1,2}})")
_ACT = re.compile("[未没在]|违[章反规]|擅自|冒险|安全意识|自[保我主]")
_NO_NAME = re.compile(
    "[该本此其该全理工作业场道面板顶风水煤矿井机电车输管制度时后前中且并也而但于查产质险术区巷处装重]"
)
_OPENER = re.compile(
    rf"(?:{ITEM_NUMBER}|\d{{1,2}}|[.、—]|[一二三四五六七八九十]是|[且并而但也因]|由于|加之|同时"
    r"|另外|特别是|(?:事故的?)?(?:[直间]接|主要)?原因(?:主要)?是?)*"
)
_RESULT = re.compile("导致|造成|致使|引[起发]|以致|使得?")
# The subject stands before the first of these.
_PREDICATE = re.compile(
    "[未末没不无对在将把被向与给仅]|从(?!业)|有(?![限关])|(?<![未没总目])经|违[章反规法]|擅自|冒险"
    "|盲目|非法|督促|安排|组织|发现|制止|要求|允许|放任|指挥|存在|缺[乏少]|作为|逃避|隐瞒|采[用取]"
    "|执行|落实|履[行职]|[吸汲]取|重生产|导致|造成|致使|使用|进[入行]|开展|贯彻|批准|指导|深入"
)
# 职工安全培训不到位 is about the staff, and blames whoever trains them.
_AS_OBJECT = {
    CREW: re.compile("的?(?:安全|日常|技术|技能|岗前)*(?:教育|培训|配备|管理|数量|定位|短缺)|不足"),
    SUPERVISOR: re.compile("配备|数量|短缺|不足|更换|流失"),
    FIRM: re.compile("开采的"),
}
_UNTRAINED = re.compile("(?:未|没有)(?:(?:经过?|接受|参加|进行|按规定)+[^，。]{0,8})?培训")
_OF_MANAGERS = re.compile(
    "管理|监[督管]|培训|教育|制[定订]|编制|排查|责任制|配备|审批|设计|管控|主体责任|制度不|劳动组织"
    "|维护|保养"
)
_OF_THINGS = re.compile(
    "顶板|围岩|地质|断层|煤[层壁体]|岩[层石体]|构造|矸石|应力|压力|瓦斯积"
    "|支[柱架]|锚[杆索]|设备|设施|装置|巷道|钢丝绳|电缆|开关"
)
_OVERSEES = re.compile(
    "[所下]属|控股|作为[^，。；]{0,12}(?:上级|集团|主体企业|母公司)"
    "|(?:对|指导|督促)[^，。；]{0,12}(?:矿(?![工车石压])|煤业|子公司)"
)
_OMITS = re.compile("[未没违]")
_CLAUSE_END = re.compile("[，,。；;：:！]")
_POINT = re.compile("[二三四五六七八九十]是")
_BRACKETS = re.compile("《[^《》]*》|“[^“”]*”|[(（][^()（）]{4,}[)）]")
_LONGEST_TITLE, _LONGEST_SUBJECT = 30, 40


def subject_of(before: str, words: str, after: str, above: str | None) -> str | None:
    """An actor or a name. `above` is the actor of the items that this one stands under."""
    before, after = _BRACKETS.sub("", before), _BRACKETS.sub("", after)
    *earlier, lead = _CLAUSE_END.split(before)
    clause = lead + words + _CLAUSE_END.split(after, 1)[0]
    results = list(_RESULT.finditer(lead))
    found = _subject(clause[results[-1].end() :]) if results else None
    found = found or _subject(clause)
    untrained = _UNTRAINED.search(clause)
    if found and not (untrained and _is_person(found)):
        return _placed(found, above)
    beyond_crew = bool(untrained or _OF_MANAGERS.search(lead[-6:] + words))
    # A roof or a prop that fails is the subject of its own clause.
    if not beyond_crew and _OF_THINGS.search(_head(clause)) and not _OMITS.search(lead + words):
        return None
    is_title = (
        "。" not in before and len(before + words + after.partition("。")[0]) < _LONGEST_TITLE
    )
    following = _CLAUSE_END.split(after.partition("。")[2])[:2] if is_title else []
    for other, near in [*_earlier_clauses(before, earlier), *((one, True) for one in following)]:
        found = _subject(other)
        if found and not (_is_person(found) and (beyond_crew or not near)):
            return _placed(found, above)
    return None if beyond_crew and above == CREW else above


def opening_actor(item: str) -> str | None:
    """`item` holds its subitems too, which may show that its 公司 is the mine's parent."""
    clause = next(filter(None, _CLAUSE_END.split(_BRACKETS.sub("", item))), "")
    found = _subject(clause)
    if found == FIRM and "公司" in _head(clause) and _OVERSEES.search(item):
        return PARENT
    return found if found in WORDS else None


def job_of(name: str, text: str) -> str | None:
    for found in re.finditer(re.escape(name), text):
        lead = text[max(0, found.start() - 8) : found.start()]
        if (jobs := list(_ACTOR.finditer(lead))) and jobs[-1].end() == len(lead):
            return _kind(jobs[-1]) if jobs[-1][0][-1] not in "矿司队业" else None
    return None


def _earlier_clauses(before: str, clauses: list[str]) -> Iterator[tuple[str, bool]]:
    """Backwards, each with whether it is in the same sentence or opens the item."""
    near, end = True, sum(map(len, clauses)) + len(clauses)
    # The point 二是 goes on from the item's title, and not from the point 一是.
    skipping = bool(_POINT.match(before, end))
    for place in reversed(range(len(clauses))):
        clause = clauses[place]
        near = near and before[end - 1] != "。"
        if not skipping and not _RESULT.match(clause):
            yield clause, near or not place
        skipping = (skipping or bool(_POINT.match(clause))) and not clause.startswith("一是")
        end -= len(clause) + 1


def _head(clause: str) -> str:
    opener = _OPENER.match(clause)
    return _PREDICATE.split(clause[opener.end() if opener else 0 :], 1)[0]


def _subject(clause: str) -> str | None:
    """Of several nouns the last is the subject, as in 煤矿机运队作业人员."""
    head = _head(clause)
    rest = clause[clause.find(head) + len(head) :]
    if not head or len(head) > _LONGEST_SUBJECT or rest.startswith("被"):
        return None
    nouns = [
        kind
        for noun in _ACTOR.finditer(head)
        if (kind := _kind(noun)) not in _AS_OBJECT
        or not _AS_OBJECT[kind].match(head + rest, noun.end())
    ]
    if not nouns:
        name = _ACT.split(head, 1)[0]
        plain = name[:1] in PLAIN_SURNAMES_ZH and not _NO_NAME.search(name)
        is_name = _NAME.fullmatch(name) and ("某" in name or plain)
        return name if is_name and _ACT.match(head[len(name) :] + rest) else None
    if REGULATOR in nouns and nouns[-1] != CREW:
        return REGULATOR
    if nouns[-1] == FIRM and ("公司" in head or "煤业" in head) and _OVERSEES.search(rest):
        return PARENT
    if nouns[-1] == FIRM and PARENT in nouns and not re.search("煤矿|矿井|矿长", head):
        return PARENT
    return nouns[-1]


def _placed(subject: str, above: str | None) -> str:
    """Under an item on the parent or the regulator, 公司 and 管理人员 are theirs."""
    return above if above in (PARENT, REGULATOR) and subject in (FIRM, SUPERVISOR) else subject


def _kind(noun: re.Match[str]) -> str:
    return _KINDS[(noun.lastindex or 1) - 1]


def _is_person(subject: str) -> bool:
    return subject == CREW or subject not in WORDS
