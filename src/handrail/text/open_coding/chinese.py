"""Passages in Chinese, found by trigger words. The word lists are model-written."""

import re
from collections.abc import Iterator
from types import ModuleType

import numpy as np

from handrail.model.arrays import Flags
from handrail.text.grammar import SHORTFALL, sentences_around
from handrail.text.open_coding.passages import Passage, Role, in_sentence
from handrail.text.tokens import IDEOGRAPH, Bytes, Tokens, key_of
from handrail.text.traditional import SIMPLIFIED

_SIGN = re.compile(
    """(?P<lack>不到位|不足|缺失|不力|不严格?|不够|不全|不健全|不完善|不落实|不规范|不彻底|不认真
        |不细|不实|混乱|薄弱|缺位|流于形式|走过场|形同虚设|欠缺|滞后|淡薄|淡漠|不强|不当|不合理
        |不完整|不可靠|不及时|不合格|不清|不明确|低下|(?<![误偏温压高出相])差(?![异距别错]))
    |(?P<absent>没有|未(?!来)|无(?![法关效意力论视])|缺乏|缺少|不(?=按|执行|落实|重视|具备|使用))
    |(?P<violation>违章|违规|违法|非法|违反|擅自|私自|盲目|冒险|强行|忽视|无视|超[层深能])
    |(?P<broke>断裂|折断|破裂|开裂|破损|损坏|坍塌|垮塌|倒塌|垮落|冒落|脱落|松动|松脱|失稳|变形
        |锈蚀|腐蚀|老化|磨损|失修|破碎|倾覆|滑移
        |失效|失灵|故障|短路|漏[电风水气油]|泄漏|堵塞|停[电风转]|失控|失爆)
    |(?P<conditions>积聚|聚集|超限|超标|超载|超速|湿滑|过[大高低快长小])""",
    re.VERBOSE,
)
_BORDER = re.compile(
    "的?情况下|导致|造成|致使|以致|引起|引发|违章|违规|擅自|盲目|冒险|[就便且并而是或和及与未]"
)
_VERBS = """贯彻|执行|落实|履行|进行|开展|采取|制[定订]|编制|建立|健全|设置|安装|配备|佩戴|携带|使用
    |办理|取得|具备|经过?|实施|组织|[系戴挂](?!统)|设(?![计备施])"""
_LIGHT_VERB = re.compile(f"{_VERBS}|按", re.VERBOSE)
_LEAD = re.compile(
    f"""(?:能够?|认真|严格|有效|及时|正确|切实|任何|有关|相应的?|必要的?|随身|有针对性的?
    |按照?.{{0,8}}?(?:规定|要求)|对.{{1,14}}?(?=进行|开展|采取|实施)|按照?|得到|真正
    |{_VERBS}|的|了)*""",
    re.VERBOSE,
)
_TAIL = re.compile(
    "(?:严重|相当|十分|极其|非常|比较|[较极很也均又的]|工作(?!面)|落实|执行|履行|发生|出现|突然"
    "|存在|大量|长期|力度)+$"
)
_NO_CAUSE = re.compile(
    "事故|死亡|伤亡|受伤|遇难|抢救|医院|损失|原因|骨折|[头胸腰腿]部|异常|问题$|[年月日]$|情况$|^人员?$"
    "|^(发现|引起|消除.?|作业人员|要求|处[置理]|学习|部署|把关|制止|针对性|重视|行为|安全|规定|进行)$"
)
# These say too little without the word before them.
_VAGUE = re.compile("措施|制度|责任|管理|系统|意识|设施|装置|规定|能力|职责|人员|机构|质量|位置|.")
_NAMED_RULE = re.compile('[“"《]([^“”"《》]{2,10})[”"》]|(先.{1,2}后.)')
_MARKS = np.array([key_of(mark) for mark in '"《》'], np.uint64)
_ANY_ACT = ("打开", "进入", "使用", "组织", "安排", "决定", "从事", "站在", "违法", "违规")
_REACH = 30
_ROLES = {"lack": Role.LACKING, "broke": Role.GAVE_OUT, "conditions": Role.CONDITION}
# The segmenter's tags of common nouns, and of words that it does not know.
_NOUNS = ("n", "nz", "x")
_EVENT = re.compile(
    "(?:发生|引发|引起|酿成|诱发|(?:导致|造成)(?=\\S{2,7}事故))了?(?:一起)?(?:特别重大|重大|较大|一般)?"
    r"([^\s的了起]{2,6}?)(?:(?:生产安全|责任|伤亡|伤人)*(事故)|(?= ))"
)
_HARM = re.compile("导致|造成|致|引发|引起|[伤亡砸撞挤压埋坠落断]")
_RESPONSE = re.compile("管理|监管|监督|培训|责任|教训|制度|意识|落实|调查|救援|医院|加强|经济损失")
_NO_TOPIC = re.compile(
    _NO_CAUSE.pattern
    + """|发生|造成|导致|致使|引起|引发|进行|存在|发现|出现|属于|负有|直接|间接|经济|调查|报告|救援
    |责任|安全|管理|工作(?!面)|人员|工人|职工|公司|企业|单位|部门|政府|有限|集团|规定|要求|现场|作业
    |生产|过程|地点|区域|位置|部位|时间|重大|较大|一般|一起|重伤|轻伤|死者|伤者|致死|[长员工者局]$
    |其[他它]|[本此这该][次起]|变化|产生|网址|案例|重视|[高宽强速坡长深角浓]度|方向|距离|空间|参数
    |地[方区]|水平|大面积|[性处后班块]$|司机|行人|局部$|冒险
    |有关|相关|严重|突然|大量|主要|继续|措施|制度|落实|检查|隐患|技术|组织|使用|范围|状态|影响""",
    re.VERBOSE,
)
_NO_THING = re.compile(f"{_NO_TOPIC.pattern}|中毒|窒息|爆炸|^[升入进]", re.VERBOSE)


class Line:
    """A batch of reports with one character for each token, so that a place in it is a token's."""

    def __init__(self, tokens: Tokens, roles: Bytes, opens: Flags) -> None:
        inside = (tokens.kinds == IDEOGRAPH) | np.isin(tokens.keys, _MARKS)
        points = np.where(inside, tokens.points[tokens.starts], ord(" ")).astype("<u4")
        self.text = points.tobytes().decode("utf-32-le").translate(SIMPLIFIED)
        self.roles, self.opens = roles, opens
        self.involved = self._in_sentence(_HARM) & ~self._in_sentence(_RESPONSE)

    def faults(self) -> Iterator[Passage]:
        """Not yet checked for negation or factuality."""
        line, signs = self.text, list(_SIGN.finditer(self.text))
        starts = np.array([one.start() for one in signs], np.int64)
        floors, ceilings = sentences_around(self.opens, starts)
        for sign, floor, ceiling in zip(signs, floors.tolist(), ceilings.tolist(), strict=True):
            start, end = sign.span()
            before = line[max(floor, start - _REACH) : start].rpartition(" ")[2]
            after = line[end : min(ceiling, end + _REACH)].partition(" ")[0]
            if end > ceiling or not (found := _read(sign, before, after)):
                continue
            if found.role == Role.LACKING and self.roles[start] == SHORTFALL:
                # The coder itself reads words such as 不到位, so the cue is only what fell short.
                last = found.start + len(found.topic)
                found = found._replace(end=last, cue=found.topic, safeguard=True)
            yield found._replace(direct=bool(self.involved[start]))

    def settings(self, causes: Flags) -> Iterator[Passage]:
        """Each event and each noun, by where it stands. `causes` marks stated causes."""
        for found in _EVENT.finditer(self.text):
            if not _NO_TOPIC.search(found[1]):
                name = found[1] + (found[2] or "") * (len(found[1]) < 4)
                yield Passage(*found.span(1), Role.EVENT, found[1], name)
        for clause in re.finditer(r"[\u4e00-\u9fff]{2,}", self.text):
            end, before = clause.start(), ""
            words = [*_segmenter().tag(clause[0]), ("", "")]
            nouns = [len(x) > 1 and tag in _NOUNS and not _NO_THING.search(x) for x, tag in words]
            for at, (word, _) in enumerate(words):
                start, end = end, end + len(word)
                if nouns[at]:
                    role = Role.INVOLVED if self.involved[start] else Role.NAMED
                    role = Role.CAUSE if self.involved[start] and causes[start] else role
                    role = Role.MODIFIER if nouns[at + 1] else role
                    for topic in (word, before + word)[: 1 + bool(before)]:
                        yield Passage(end - len(topic), end, role, topic, topic)
                before = word * nouns[at]

    def _in_sentence(self, words: re.Pattern[str]) -> Flags:
        marked = np.zeros(len(self.opens), np.bool_)
        marked[[found.start() for found in words.finditer(self.text)]] = True
        return in_sentence(self.opens, marked)


def _segmenter() -> ModuleType:
    import rjieba  # its dictionary takes 55 MB, in each process

    return rjieba


def _read(sign: re.Match[str], before: str, after: str) -> Passage | None:
    family, word = str(sign.lastgroup), sign[0]
    start, end = sign.span()
    if family == "absent":
        return _absent(word, end, after)
    if family == "violation":
        words = _segmenter().cut(_BORDER.split(after)[0])
        if after.startswith("了"):
            return None
        act = words[0] if words and len(words[0]) > 1 else "".join(words[:2])
        if len(act) < 2 or not act.isalpha() or _NO_CAUSE.search(act) or act in _ANY_ACT:
            return None
        name = word + act
        return Passage(start, end + len(act), Role.VIOLATION, act, name, name)
    if after.startswith("的"):
        return None  # it only describes the next word
    subject = _TAIL.sub("", before)
    if not (topic := _last_words(subject)):
        return None
    first = start - len(before) + len(subject) - len(topic)
    cue = topic + (" ... " if subject != before else "") + word
    return Passage(first, end, _ROLES[family], topic, topic + word, cue)


def _absent(sign: str, start: int, after: str) -> Passage | None:
    if after.startswith(("发生", "出现", "造成", "见")):
        return None  # trouble that did not happen
    lead = _LEAD.match(after)
    skipped = lead.end() if lead else 0
    rest = _BORDER.split(after[skipped:])[0]
    verb = "".join(_LIGHT_VERB.findall(after[:skipped])[-1:])
    if named := _NAMED_RULE.search(rest):
        topic = named[1] or named[2]
    else:
        rest = re.sub("(?<=..)(工作|制度|作业)$", "", rest)
        if len(rest) <= 4:
            topic = rest
        elif verb not in ("", "按") or sign not in ("未", "不"):
            topic = _last_words(rest)
        else:
            topic = "".join(_segmenter().cut(rest)[:2])
    if len(topic) < 2 or not topic.isalpha() or _NO_CAUSE.search(topic) or _SIGN.search(topic):
        return None
    start += skipped + rest.rfind(topic)
    name = sign + verb + topic
    return Passage(start, start + len(topic), Role.LACKING, topic, name, topic, True)


def _last_words(text: str) -> str:
    """The word that ends a phrase, with the one before it if it is vague alone."""
    words = _segmenter().tag(text)
    topic = ""
    for word, tag in reversed(words[-2:]):
        if tag[0] in "xupcrdmt" and not (tag == "x" and word.isalpha() and len(word) > 1):
            break
        topic = word + topic
        if not _VAGUE.fullmatch(topic):
            break
    usable = len(topic) > 1 and not _NO_CAUSE.search(topic) and not _SIGN.search(topic)
    return topic if usable else ""
