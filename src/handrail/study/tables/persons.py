"""Which columns of a table hold personal data. The word lists are model-written."""

import re
from collections.abc import Callable, Collection
from typing import Literal

import pandas as pd

from handrail.text.persons.chinese import is_tagged_name
from handrail.text.persons.details import PATTERNS
from handrail.text.persons.shapes import HAN, has_given_name, is_no_name, may_be_name, simplified
from handrail.text.persons.vocabulary import ROLES, ROLES_ZH
from handrail.text.tokens import fold

Personal = Literal["name", "birth", "number", "contact"]

_SAMPLE_ROWS = 300
_PERSON = "|".join(sorted(ROLES)) + (
    "|witnesse|person|people|personnel|individual|injured|party|ip|staff|member|emp|ee|reporter"
    "|author|observer|interviewee|approver|reviewer|assignee|contact|kin|spouse|crew|user"
    "|associate"
)
_PERSON_ZH = "|".join(sorted(ROLES_ZH)) + "|人|者|家属"
# What may follow in a heading and leave its meaning as it is: "Witness 2", "姓名（必填）".
_END = r"(?: (?:\d+|[a-z]|id|last|first|if any|optional|required|必填|选填))*$"
_NUMBER = r"(?:number|num|no|nr|id|code)"
_BIRTH = re.compile(
    r"\b(?:dob|d o b|birth ?(?:date|day|year)|(?:date|year) of birth|born(?: on)?$)"
    r"|^birth$|出生(?!地)|生日"
)
_PERSONAL_NUMBER = re.compile(
    rf"\b(?:ssn|ss {_NUMBER}|social (?:security|insurance)|national (?:insurance|id\w*)|nino|nric"
    rf"|soc sec|passport|id(?:entity)? card|drivers? (?:s )?licen[cs]e|badge"
    rf"|(?:ni|[st]in|mrn){_END}"
    rf"|(?:{_PERSON}|ni|nhs|payroll|clock|cscs card|tax|personal|medical record)"
    rf"(?: s|s)? ?{_NUMBER}"
    rf"(?: {_NUMBER})?{_END})"
    r"|身份证|证件号|护照|工号|工牌|社保|社会保障|银行卡|住院号|病[历案]号|工资号"
    r"|(?:员工|职工|人员|工人|伤者|死者)(?:编号|编码|号|id)"
)
_CASE_NUMBER = re.compile(
    r"\b(?:case|report|incident|accident|event|record|claim|file|ticket|id|ref\w*)\b|编号|序号|案号"
)
_CONTACT = re.compile(
    rf"\b(?:(?:tele|cell)?phone|tel|mobile|cell|fax|e ?mail|contact {_NUMBER}"
    rf"|(?:home|residential|private|personal|mailing|postal|{_PERSON})(?: s|s)? (?:street )?address"
    rf"|address of (?:\w+ )*(?:{_PERSON}))\b"
    r"|电话|手机|联系方式|邮箱|电子邮件|微信|住址|住所|家庭地址|户籍|居住地|通讯地址"
)
_NAME = re.compile(
    rf"\b(?:sur|fore|nick|(?:first|last|middle|given|family|full|maiden) ?|[fl]"
    rf"|(?:{_PERSON})(?: s|s)?(?: \d)? ?)names?{_END}"
    rf"|\bnames? (?:s )?of (?:\w+ )*(?:{_PERSON})s?\b|姓名|名字|^[姓名]$|^姓氏$|名单|签[名字]"
)
# Headings under which names are usual, but so are jobs, counts, or yes and no.
_PERHAPS_NAME = re.compile(
    rf"(?:\b(?:{_PERSON})s?(?: (?:s|involved|affected|concerned|responsible|present|killed"
    rf"|in charge|on duty|on site|details))*|(?:assigned|reported) to|^who\b.*|^names?"
    r"|^(?:first|last|involved)"
    r"|(?:report|complet|prepar|investigat|approv|review|enter|submitt|witness|sign|check|creat"
    r"|record|writt|clos|modifi|updat|rais|fil|fill|verifi|inspect|supervis|logg)e[dn](?: in)? by"
    rf"|signature|(?:{_PERSON_ZH})(?:信息)?){_END}"
)
# These words name a firm as often as a person.
_OR_NO_PERSON = re.compile(r"operator|contractor|owner|customer|agent")
# "Location of person" and "Body part injured" are about something else.
_ABOUT_PERSON = re.compile(r"(?<!names)(?<!name)(?<!signature) of |\b(?:part|body|injury|type)\b")
_REMARK = re.compile(r"[(（][^)）]*[)）]|[，,、\s][男女](?:[，,、\s][^;；\n｜]*|$)|#\d+")
_BETWEEN = re.compile(rf"[;；、/&|｜\n]| and | - |(?<=[{HAN}]{{2}})\s+(?=[{HAN}]{{2}})")
_BETWEEN_OR_COMMA = re.compile(f"{_BETWEEN.pattern}|[,，]")
# Signs that commas separate several names, unlike the comma in "Kowalski, Jan".
_COMMAS_PART = re.compile(rf"[{HAN}]|[\w.] \w+, *(?:\w+ \w|[a-z\d])")


def is_personal(cells: pd.Series) -> bool:
    """Whether a column holds people's names, birth dates, personal numbers or contact details."""
    return personal_kind(cells) is not None


def person_columns(table: pd.DataFrame, but: Collection[str] = ()) -> pd.DataFrame:
    return table[[name for name in table.columns if name not in but and is_personal(table[name])]]


def personal_kind(cells: pd.Series) -> Personal | None:
    """The kind of personal data in a column, by its heading and values, or its values alone."""
    sample = cells.iloc[:: len(cells) // (20 * _SAMPLE_ROWS) + 1].dropna()
    values = [str(one).strip() for one in (sample if len(sample) else cells.dropna()).unique()]
    values = values[:: len(values) // _SAMPLE_ROWS + 1]
    heading = _heading(str(cells.name))

    def share(test: Callable[[str], object]) -> float:
        return sum(len(one) < 120 and bool(test(one)) for one in values) / max(len(values), 1)

    # Yes and no under "Phone in use" are no contact details, nor 1 and 2 under "Employee no".
    numbered = share(re.compile(r"\d.*\d.*\d|@").search) >= 0.4
    if _BIRTH.search(heading) and numbered:
        return "birth"
    of_firms = _OR_NO_PERSON.search(heading)
    if _PERSONAL_NUMBER.search(heading) and not of_firms and (numbered or len(values) > 20):
        return "number"
    if _CONTACT.search(heading) and (numbered or re.search("address|[址所籍地]", heading)):
        return "contact"
    names = share(lambda cell: all(map(may_be_name, names_of(cell) or [""])))
    if _NAME.search(heading) and not of_firms:
        return "name" if names >= 0.2 or len(values) > 20 else None
    if _PERHAPS_NAME.search(heading) and not of_firms and not _ABOUT_PERSON.search(heading):
        if names >= 0.5 and (len(values) > 3 or share(_is_surely_name) or share(_has_two_words)):
            return "name"
        if share(re.compile(r"[A-Za-z]{0,3}-?\d{4,}").fullmatch) >= 0.8 and "name" not in heading:
            return "number"
    # A case number may happen to be written like a phone number, or like an old resident id.
    of_cases = _CASE_NUMBER.search(heading)
    is_id = PATTERNS["id number"].fullmatch
    if share(lambda one: is_id(one) and not (of_cases and len(one) == 15)) >= 0.4:
        return "number"
    if share(PATTERNS["e-mail"].search) >= 0.5 or (
        not of_cases and share(PATTERNS["phone"].fullmatch) >= 0.8
    ):
        return "contact"
    # Mines, towns and firms are named after people too.
    of_things = re.search(
        r"mine|site|city|town|county|state|place|location|project|company|employer|firm|vessel"
        r"|make|[矿厂省市县区地]|单位|项目|公司",
        heading,
    )
    return "name" if not of_things and names >= 0.7 and share(_is_surely_name) >= 0.5 else None


def names_of(cell: str) -> list[str]:
    """The names in a cell, without their remarks, ages and jobs, or "None" and the like."""
    bare = _REMARK.sub(" ", cell)
    parts = (_BETWEEN_OR_COMMA if _COMMAS_PART.search(bare) else _BETWEEN).split(bare)
    return [part.strip() for part in parts if part.strip() and not is_no_name(part.strip())]


def _heading(name: str) -> str:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name).replace("#", " no ")
    return " ".join(re.findall(r"[^\W_]+", simplified(fold(parted))))


def _has_two_words(cell: str) -> bool:
    return bool(re.match(r"[A-Z]\S+,? [A-Z]", cell))


def _is_surely_name(cell: str) -> bool:
    name = next(iter(names_of(cell)), "")
    if re.search(f"[{HAN}]", name):
        return may_be_name(name) and is_tagged_name(name)
    return may_be_name(name) and has_given_name(name)
