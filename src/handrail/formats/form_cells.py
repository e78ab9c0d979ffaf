"""A cell of a filled-in form, and what its words suggest: a label, or an answer."""

import re
from dataclasses import dataclass

from handrail.formats.tick_boxes import CHECKS, CROSSES, EMPTY_BOXES, TICKED_BOXES
from handrail.model.wording import is_wide

BOXES = EMPTY_BOXES + TICKED_BOXES
MARKS = BOXES + CHECKS + CROSSES
# The lists of words in this file are model-written.
STOCK_ANSWER = (
    r"yes|no|y|n|n/?a|n\.a|n-a|none|nil|true|false|unknown|unsure|don['’]t know|ok|pass|fail"
    r"|not (?:in |at )?\w+|good|fair|poor|absent|missing|(?:in)?adequate|(?:un)?satisfactory"
    r"|(?:un)?safe|at risk|(?:non-?)?compliant"
    r"|不?是|否|没?有|暂?无|不详|未知|不?(?:适用|涉及|符合|合格|正常|到位|存在)|异常|良好|完好|缺失"
    r"|[未已][\u4e00-\u9fff]{1,3}+(?!。)"
)
_STOCK = re.compile(rf"(?:{STOCK_ANSWER})(?: ?[/(（] ?(?:{STOCK_ANSWER})[)）]?)*[.。]?", re.I)
_OPENS_WITH_ANSWER = re.compile(
    rf"(?:yes|no|n/a)\s*[-–—,.;(]|none\b|[是否无有][，。；（、\s]|[{BOXES}]|\w+ ?[{BOXES}]", re.I
)
_NUMBER = re.compile(
    r"[(（]?(?:[A-Z]?\d{1,3}(?:\.\d{1,2})*|[a-hA-H]|[一二三四五六七八九十]+)[.)）、]?"
)
_NUMBER_HEADING = re.compile(r"no\.?|nr\.?|#|s/n|ref\.?|序\s*号|编号", re.I)
_FIELD = re.compile(
    r"(?:\w+ )?(?:name|date|time|age|sex|location|place|site|job|title|occupation|department"
    r"|company|employer|weather|shift|severity)(?: of \w+)?|worker|employee|person|injured person"
    r"|\w{0,4}(?:姓名|性别|年龄|工种|岗位|日期|时间|地点|单位|部门|天气|班次)",
    re.I,
)
_PLAIN_HEADING = re.compile(
    r"(?:\w+ )?(?:items?|questions?|checks?|answers?|responses?|results?|status|findings?|values?"
    r"|details|remarks?|comments?|notes?)|y(?:es)? ?/ ?no?.{0,8}|tick|field|factors?"
    r"|\w{0,2}(?:项目|内容|结果|情况|结论|备注|说明)|是/?否|回答|问题",
    re.I,
)
_ADVICE = re.compile(
    r"(?:(?:corrective|preventive|remedial|recommended) (?:action|measure)|recommendation)s?"
    r"(?: taken| required)?|(?:整改|防范|预防|纠正)(?:措施|建议|意见|要求)",
    re.I,
)
_QUESTION = re.compile(r"[:：?？]$|是否|有无")
_PARTICIPLE = re.compile(r"\w (?:\w+ed|worn|given|held|in place|in use)$|^(?:佩戴|设置|使用)", re.I)
_HAS_ANSWER = re.compile(r"\D[:：]\s*\S")
_SENTENCE_END = re.compile(r"[a-z]{4}[.!]$|[。！；]")
_LONGEST_LABEL, _LONGEST_QUESTION = 60, 240


@dataclass(frozen=True, slots=True)
class FormCell:
    """A cell's text and its edges, which count columns in a table and points on a page."""

    text: str
    left: float
    right: float
    stressed: bool = False
    """Bold, shaded or marked as a heading."""
    is_field: bool = False
    """An input field, which is an answer whatever it holds."""
    name: str = ""
    """The field's name, used if no label is printed."""
    option: str = ""
    """What a tick in this field means, used if that is not printed."""

    @property
    def is_mark(self) -> bool:
        return len(self.text) == 1 and self.text in MARKS

    @property
    def is_stock(self) -> bool:
        """Yes, No, None, Poor, 不适用 and the like."""
        return bool(_STOCK.fullmatch(self.text))

    @property
    def is_answer(self) -> bool:
        if self.is_field or self.is_mark or self.is_stock:
            return True
        return bool(_OPENS_WITH_ANSWER.match(self.text))

    @property
    def is_number(self) -> bool:
        return not self.is_field and bool(_NUMBER.fullmatch(self.text))

    @property
    def heads_numbers(self) -> bool:
        return bool(_NUMBER_HEADING.fullmatch(self.text))

    @property
    def is_short(self) -> bool:
        """A few words, and neither a sentence nor a label with its answer."""
        text = self.text
        if not 0 < len(text) <= _LONGEST_LABEL or len(text) + sum(map(is_wide, text)) > 80:
            return False
        return not (_SENTENCE_END.search(text) or _HAS_ANSWER.search(text))

    @property
    def is_label(self) -> bool:
        return self.is_short and self.may_ask

    @property
    def may_ask(self) -> bool:
        """Whether it could be the label or question of an answer beside it."""
        text = self.text
        if len(text) > _LONGEST_QUESTION or self.is_answer or self.is_number:
            return False
        return any(map(str.isalpha, text)) and not re.search(r"\D[:：].*[^:：?？]$", text)

    @property
    def asks(self) -> bool:
        return self.text.endswith((":", "：", "?", "？"))

    @property
    def is_plain_heading(self) -> bool:
        """Whether it is a generic heading, such as Item, Result or Remarks."""
        return bool(_PLAIN_HEADING.fullmatch(self.text))

    @property
    def heads_advice(self) -> bool:
        return bool(_ADVICE.fullmatch(self.text))

    @property
    def is_usual_field(self) -> bool:
        return bool(_FIELD.fullmatch(self.text.rstrip(":：")))

    @property
    def label_signs(self) -> int:
        """Above 0 if it looks like a label, and below if it looks like an answer."""
        if not self.is_label:
            return -2 if self.text else 0
        sure = self.is_usual_field or self.is_plain_heading or self.heads_advice
        sure = sure or bool(_QUESTION.search(self.text))
        likely = 2 if sure else bool(_PARTICIPLE.search(self.text))
        return likely + 2 * self.stressed

    def overlap(self, other: "FormCell") -> float:
        return min(self.right, other.right) - max(self.left, other.left)


def statement(label: str, answer: str) -> str:
    """ "Label: answer", on one line unless the answer has paragraphs."""
    label = " ".join(label.split()).rstrip(".。…_ ")
    if all(line[:1] in BOXES or line[-1:] in BOXES for line in answer.splitlines()):
        answer = " ".join(answer.split())
    if not label.endswith((":", "：", "?", "？")):
        label += "：" if any(map(is_wide, label)) else ":"
    return f"{label}{answer}" if label.endswith("：") else f"{label} {answer}"
