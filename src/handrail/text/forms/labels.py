"""Fields that are a label and then its answer, such as "Harness worn: No"."""

import re

from handrail.text.cleaning import HAN, JOINER
from handrail.text.forms.answers import (
    A_BOX,
    BOX,
    BOX_FIRST,
    CELL_END,
    CHOICES,
    LINE_END,
    NEXT_LABEL,
    PAD,
    RULE,
    SPACE,
    WORD,
    Answer,
    FormField,
    chosen_answer,
    meaning_of,
)

_ANSWER_END = (
    rf"{CELL_END}|{PAD}*+(?:[,，(（!–—]|- |\.(?! ?[\da-z])|{BOX})|(?:{SPACE}){{2}}[A-Z{HAN}]"
    r"|(?<=否)(?![则认定])|(?i:(?<=yes)| (?:he|she|they|it|but|because)\b)"
)
_AFTER_BOX = re.compile(rf"{BOX_FIRST}\Z")
_REPLY = r"(?<=[?？\s])\s*(?:A|Answer|Response|答)[:：]"
_PRINTED_OPTIONS = r"[(\[（](?i:y(?:es)? ?/ ?no?|是/否|有/无)[)\]）]"
_FIELD = re.compile(
    rf"(?P<rule>(?:{_REPLY}|{RULE}|{_PRINTED_OPTIONS}(?=\W{{0,4}}[YNyn是否有无])){{0,200}}+)"
    rf"(?P<below>(?:\r?\n{RULE}{{0,40}}+){{0,6}}+)"
    rf"(?:{CHOICES}|(?P<both>(?i:yes\s+no)|是\s+否)(?={CELL_END})"
    rf"|(?P<bracket>[(\[（])?(?P<word>{WORD})[)\]）]?(?={_ANSWER_END})"
    rf"|(?P<digit>[01])(?={CELL_END}|, |\.\s*\Z))"
)
_SHORT_LABEL = r"[A-Z][A-Za-z]*(?: [A-Za-z]+){0,4}[:?]"
_UNANSWERED = re.compile(
    rf"{PAD}*+(?:[:：=]{PAD}*+(?:[-–—/?？]+(?={CELL_END})|(?=[\t|;；]|{_SHORT_LABEL}))"
    rf"|{RULE}{{0,8}}?(?:[_＿]{{2}}|\.{{4}}|\| +\||\t[-–—/](?={CELL_END})){RULE}{{0,200}}+"
    rf"(?={LINE_END}|{NEXT_LABEL})|(?P<open>[:：=]){PAD}*+(?={LINE_END}))"
)
_FIELD_OR_END = re.compile(rf"\s*+(?:\Z|[^\r\n:：?,，.。]{{1,40}}[:：?](?!\d)|{BOX})")
_FEW_WORDS = re.compile(
    rf" ?[:：](?= ?(?:[A-Za-z]+(?: [A-Za-z]+){{0,2}}|[{HAN}]{{1,5}})"
    rf" ?(?:[.,;，。；、\t|]|{LINE_END}))"
)
_PLAIN_ANSWERS = ("Yes", "No", "None", "N/A", "Y", "N", "Unknown", "是", "否", "无")
_PARTING = re.compile(r"[:：?？=|｜\t)）]|\. ?\. ?\.|__|……")
_ENDS_CELL = re.compile(CELL_END)
_ENDS_LINE = re.compile(rf"{PAD}*+\.?(?:[\t|;,]|  |{LINE_END})")
_SENTENCE_GOES_ON = re.compile(rf" *\r?\n\s*(?:[a-z][^\r\n:?=]*{LINE_END}|\d+ [a-z])")
_CHINESE_GOES_ON = re.compile(r"\s*[^\r\n:：]{0,60}[，。；、]")
_LABEL_BORDER = re.compile(rf"[\r\n\t|｜;；。!！?？:：，]|\.\s|\s\s(?=[A-Z])|{BOX}")
_RUN_ON = re.compile(rf"(?<=[a-z\d,]) (?=[A-Z][a-z])|,|(?<=[{HAN}\d])\s(?=[{HAN}])")
# These ask for words, so "Cause: No harness" and "Why he slipped: unknown" hold no yes or no.
_OPEN_QUESTION = re.compile(
    r"(?i)(?:(?:root|direct|indirect|immediate|probable|main|accident) )?"
    r"(?:causes?|findings?|narrative|description)(?: of .*)?|(?:why|how|reasons?)\b.*"
    r"|(?!.*是否).*(?:原\s*因|经\s*过)"
)
_LONGEST_LABEL = 200


def answered_fields(text: str, label_ends: list[int]) -> list[FormField]:
    fields: list[FormField] = []
    open_ended: list[FormField] = []
    floor = 0
    for label_end in label_ends:
        if label_end <= floor:
            continue
        if (match := _FIELD.match(text, label_end)) and _stands_apart(text, match):
            answer = _answer(match)
        elif match := _UNANSWERED.match(text, label_end):
            answer = Answer.BLANK
        elif match := _FEW_WORDS.match(text, label_end):
            answer = Answer.WORDS
        else:
            continue
        if _in_choices(text, label_end):
            continue
        start = start_of_label(text, floor, label_end)
        label = text[start:label_end].strip()
        field = FormField(start, start, label_end, match.end(), answer)
        if not label or _OPEN_QUESTION.fullmatch(label):
            continue
        if match.lastgroup == "open" and not _FIELD_OR_END.match(text, match.end()):
            open_ended.append(field)
        elif match.re is not _UNANSWERED or _is_unanswered(label, match):
            fields.append(field)
            floor = floor if answer == Answer.WORDS else match.end()
    # A colon with running text below it ends a heading, except in a form.
    is_form = any(field.answer in (Answer.YES, Answer.NO) for field in fields)
    return fields + open_ended if is_form else fields


def _in_choices(text: str, end: int) -> bool:
    """Whether the words up to here follow a box, as in "☐ Yes ☒ No Harness worn"."""
    return bool(_AFTER_BOX.search(text, max(0, end - 24), end))


def _is_unanswered(label: str, match: re.Match[str]) -> bool:
    """Whether a short label has room for an answer, which one space after a colon is not."""
    bare_colon = match.lastgroup != "open" and match[0].strip() in (":", "：", "=")
    return len(label.split()) <= 8 and (not bare_colon or len(match[0]) > 2)


def _answer(match: re.Match[str]) -> Answer:
    if match["choices"]:
        return chosen_answer(match)
    if match["digit"]:
        return Answer.YES if match["digit"] == "1" else Answer.NO
    return meaning_of(match["word"] or "") or Answer.BLANK


def _stands_apart(text: str, match: re.Match[str]) -> bool:
    """Whether the words are an answer, and not the next ones of a sentence."""
    rule, word = match["rule"].replace(JOINER, ""), match["word"] or ""
    if match["choices"]:
        # Boxes may have their own label after them: "☐ No helmet ☒ No harness".
        several = len(A_BOX.findall(match["choices"])) > 1
        return bool(_ENDS_CELL.match(text, match.end())) or (several and not match["below"])
    if rule.strip() == ".":
        return False
    if match["digit"]:
        signed = not match["below"] and re.search("[:：=|\t]", rule)
        return bool(signed) and not text[match.start() - 1].isdigit()
    if word.isascii() and _SENTENCE_GOES_ON.match(text, match.end()):
        return False
    if _PARTING.search(rule):
        return True
    if match["bracket"]:
        return match[0][-1] in ")]）" and word.title() in _PLAIN_ANSWERS
    return _stands_alone(text, match, rule, word)


def _stands_alone(text: str, match: re.Match[str], rule: str, word: str) -> bool:
    """`_stands_apart` for an answer that follows only a dash, spaces or a line break."""
    last = bool(_ENDS_LINE.match(text, match.end()))
    line = text[max(0, match.start() - _LONGEST_LABEL) : match.start()].rpartition("\n")[2]
    if not word.isascii():
        unwrapped = word == "否" or not _CHINESE_GOES_ON.match(text, match.end())
        spaced = bool(rule or match["below"]) or word in "✗✘❌"
        return last and unwrapped and spaced and not re.search("[，。；]", line)
    if re.search(" -|- |[–—]", rule):
        return len(word) > 1 or last
    if not last or "." in rule or len(_LABEL_BORDER.split(line)[-1].split()) > 10:
        return False
    if match["below"]:
        return word[:1].isupper() or word.title() in _PLAIN_ANSWERS
    return len(rule) > 1 or word in _PLAIN_ANSWERS or bool(match["both"])


def start_of_label(text: str, floor: int, end: int) -> int:
    start = limit = max(floor, end - _LONGEST_LABEL)
    after_colon = False
    for border in _LABEL_BORDER.finditer(text, limit, end):
        wraps = border[0] in "\r\n" and text[end : end + 1] == "?"
        if not (wraps and text[border.end() : end].lstrip()[:1].islower()):
            start, after_colon = border.end(), border[0] in ":："
    # The answer of another field may come first: "Cause: rope broke Injuries: none".
    if after_colon and text[start:end].isupper():
        earlier = _LABEL_BORDER.split(text[limit : start - 1])[-1].strip()
        if _OPEN_QUESTION.fullmatch(earlier):
            start = max(start, text.rfind(" ", start, end))
    elif after_colon:
        start = max([start, *(border.end() for border in _RUN_ON.finditer(text, start + 1, end))])
    elif text[end : end + 1] != "?" and (comma := text.rfind(",", start, end)) > 0:
        start = start if re.search(r"\b(?:and|or)\b", text[comma:end]) else comma + 1
    return start
