"""What a form may answer, in words or with a box, and where an answer ends. Model-written."""

import re
from enum import IntEnum
from typing import NamedTuple

from handrail.text.cleaning import HAN, JOINER


class Answer(IntEnum):
    BLANK = 1  # unanswered, unknown, or an empty box
    YES = 2
    NO = 3
    SOUND = 4  # "in place", "OK"
    WANTING = 5  # "not worn", "inadequate"
    BLAMED = 6  # ticked under a heading such as "Causes" or "Missing"
    WORDS = 7  # a word or two that go on from the label: "Scaffold: collapsed"


class FormField(NamedTuple):
    """Offsets of the field, and of the label within it."""

    start: int
    label_start: int
    label_end: int
    end: int
    answer: Answer


def _either(english: str, chinese: str) -> str:
    """A pattern for phrases parted by commas. A line may break anywhere in Chinese."""
    words = (r"\s+".join(phrase.split()) for phrase in english.split(","))
    characters = (r"\s{0,4}".join(phrase) for phrase in chinese.split())
    return rf"(?i:{'|'.join(words)})(?![A-Za-z\d'’])|{'|'.join(characters)}"


_DONE = "worn|used|provided|installed|fitted|done|given|completed|attached|in\\s+(?:place|use)"
_DONE_HAN = "佩戴 配戴 系挂 使用 设置 安装 配备 提供 进行 开展 办理 落实 培训 系好 戴 系 设 做"
# Where one answer begins another, the longer comes first.
_WORDS = {
    Answer.BLANK: _either(
        r"""y(?:es)?\s*(?:/|or)\s*no?(?:\s*/\s*n/?a)?, n[/.]?a, unknown, unk, unclear, unsure,
        not (?:applicable|known|stated|recorded|specified|determined|reported|required|needed|sure),
        not (?:assessed|checked|answered|established), undetermined, uncertain, tb[acd], pending,
        don['’]?t know, under investigation, to be (?:confirmed|determined), no data, maybe,
        possibly, no information, blank""",
        "是/否 是／否 有/无 有／无 不详 未知 不明 不适用 待查 待定 待核实 不清楚 不确定 未填写 未填"
        " 未提及 未记录 不涉及 不需要 无需 无法确定 调查中",
    ),
    Answer.WANTING: _either(
        rf"not (?:{_DONE}|adequate|ok), missing, inadequate, insufficient, poor, unsatisfactory,"
        " fail, non-?compliant, not compliant",
        " ".join(no + verb for no in ("未", "没有", "没") for verb in _DONE_HAN.split())
        + " 缺失 不到位 不合格 不符合 不足",
    ),
    Answer.NO: _either(
        rf"""none (?:{_DONE}|found|noted|observed|reported|identified|present|available|at all),
        not (?:found|noted|observed|identified|present|available|a factor|at all|yet),
        not at (?:the|that) time, no evidence, ruled out, none, nope, no, nil, never, negative,
        absent, false, n""",
        "不存在 未发现 未发生 已排除 未见 暂无 没有 沒有 不是 否 无 無 ✗ ✘ × ❌",
    ),
    Answer.SOUND: _either(
        f"{_DONE}, ok, good, adequate, satisfactory, pass, compliant",
        " ".join("已" + verb for verb in _DONE_HAN.split()) + " 正常 完好 齐全 合格 符合 到位",
    ),
    Answer.YES: _either("yes, true, present, positive, confirmed, y, x", "是的 存在 是 有"),
}
_ANSWERS = {answer: re.compile(words) for answer, words in _WORDS.items()}
WORD = f"(?>{'|'.join(_WORDS.values())})"

TICKS, BOXES = "☒☑✓✔√■▣◼✅⊠🗹🗷", "☐□◻⬜❏❑"
TICKED = rf"[\[(（【] ?[xX×*{TICKS}] ?[\])）】]|[{BOXES}][✓✔√]|[{TICKS}]\ufe0f?"
_EMPTY = rf"\[[ _]{{0,3}}\]|[(（【][ _\u3000]{{1,3}}[)）】]|[{BOXES}]"
# The (x) of a regulation's number, as in 451(g)(1)(x), is no box.
BOX = rf"(?!(?<=[\d)])\()(?:{TICKED}|{_EMPTY})"
A_BOX, A_TICK = re.compile(BOX), re.compile(TICKED)

SPACE = rf"[^\S\r\n\t]|{JOINER}"
SIGNS = ":：?？=|｜…_＿–—"
PAD = rf"(?:{SPACE}|[*\"“”])"
RULE = rf"(?:[-.\t{SIGNS}]|{PAD})"
LINE_END = r"(?:[\r\n]|\Z)"
_YES_OR_NO = r"(?i:yes|no|none|y|n|true|false|0|1|unknown)\b"
NEXT_LABEL = (
    rf"(?:\d{{1,2}}[.)] )?[A-Z][^\r\n:?=.]{{0,70}}(?:[:?=](?!(?<=\d:)\d)| - {_YES_OR_NO})"
    rf"|[a-z][a-z ]{{0,40}}[:=] ?{_YES_OR_NO}|[{HAN}][^\s:：，。]{{0,20}}[:：？]"
)
CELL_END = rf"{PAD}*+(?:[\t|｜;；。]|{LINE_END})|_|(?:,|{SPACE})+(?:{NEXT_LABEL})"
_BETWEEN = rf"[\s/,，、|｜{JOINER}]{{0,12}}+"
BOX_FIRST = rf"{BOX}{PAD}*+{WORD}"
_BOX_LAST = rf"{WORD}{PAD}*+{BOX}"
CHOICES = (
    rf"(?P<choices>(?P<box_first>{BOX_FIRST}(?:(?:{_BETWEEN}{BOX_FIRST}){{1,4}}|(?={CELL_END})))"
    rf"|{_BOX_LAST}(?:(?:{_BETWEEN}{_BOX_LAST}){{1,4}}|(?={CELL_END})))"
)
_OPTIONS = {True: re.compile(BOX_FIRST), False: re.compile(_BOX_LAST)}


def meaning_of(words: str) -> Answer | None:
    """The answer that these words are, if they are one."""
    words = words.replace(JOINER, "").strip().strip('*"“” ')
    return next((answer for answer, known in _ANSWERS.items() if known.fullmatch(words)), None)


def chosen_answer(choices: re.Match[str]) -> Answer:
    """The answer beside the ticked box of a match of CHOICES, if there is just one."""
    options = _OPTIONS[bool(choices["box_first"])].findall(choices["choices"])
    ticked = [A_BOX.sub("", option) for option in options if A_TICK.search(option)]
    return (meaning_of(ticked[0]) if len(ticked) == 1 else None) or Answer.BLANK
