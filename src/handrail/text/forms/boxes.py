"""Fields that are a tick box and the words beside it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from handrail.text.cleaning import JOINER
from handrail.text.forms.answers import A_BOX, A_TICK, CHOICES, Answer, FormField, chosen_answer
from handrail.text.forms.labels import start_of_label

_SOME_CHOICES = re.compile(CHOICES)
_LABEL_END = re.compile(r"[\r\n\t|｜;；。]|\.\s")
_BLAMING = re.compile(
    r"(?i)\b(?:causes?|causal|contribut\w+|factors|missing|lack\w*|deficien\w+|absent|failed|not"
    r"|inadequa\w+)\b|原因|缺失|缺少|不足|未"
)


def ticked_fields(text: str, answered: list[FormField]) -> list[FormField]:
    """The fields that are a box and the words beside it."""
    rest = list(text)
    for field in answered:
        if A_BOX.search(text, field.label_end, field.end):
            rest[field.start : field.end] = "\n" * (field.end - field.start)
    fields, heading = [], ""
    for line in re.finditer(r"[^\r\n]+", "".join(rest)):
        if choices := _SOME_CHOICES.match(line.string, line.end() - len(line[0].lstrip())):
            label = choices.end(), max(choices.end(), line.end())
            fields.append(FormField(line.start(), *label, label[1], chosen_answer(choices)))
        elif boxes := list(A_BOX.finditer(line.string, *line.span())):
            lead = re.split("[:：]", text[line.start() : boxes[0].start()])
            heading = lead[0] if len(lead) > 1 else heading
            fields += _beside_boxes(text, line, boxes, heading)
        elif line[0].strip():
            heading = line[0] if len(line[0]) < 60 else ""
    return fields


def _beside_boxes(
    text: str, line: re.Match[str], boxes: list[re.Match[str]], heading: str
) -> Iterator[FormField]:
    edges = [line.start(), *(edge for box in boxes for edge in box.span()), line.end()]
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    first, last = (re.search(r"[^\W_]", text[slice(*spans[at])]) for at in (0, -1))
    follow = first and not last
    for box, (before, after) in zip(boxes, pairwise(spans), strict=True):
        answer = Answer.YES if A_TICK.fullmatch(box[0]) else Answer.BLANK
        if follow:
            end = before[0] + len(text[slice(*before)].rstrip(f" \t|:：?？._-\u3000{JOINER}"))
            start = start_of_label(text, before[0], end)
            blames = bool(_BLAMING.search(heading)) and heading not in text[start : end + 1]
            field = FormField(start, start, end, box.end(), answer)
        else:
            start = after[1] - len(text[slice(*after)].lstrip(f" \t|\u3000{JOINER}"))
            border = _LABEL_END.search(text, start, after[1])
            end = border.start() if border else after[1]
            blames = bool(_BLAMING.search(heading))
            field = FormField(box.start(), start, end, end, answer)
            # A bullet can look like a tick, and the words after it may have their own answer.
            if answer == Answer.YES and re.search("[:：?？]", text[start:end]):
                continue
        yield field._replace(answer=Answer.BLAMED) if blames and answer == Answer.YES else field
