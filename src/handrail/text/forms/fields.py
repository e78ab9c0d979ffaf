"""Finding form fields in many reports. A vectorised filter picks the places worth parsing."""

import re
import sys
from collections.abc import Iterator
from functools import cache

import numpy as np

from handrail.model.arrays import Ints
from handrail.text.forms.answers import BOXES, SIGNS, TICKS
from handrail.text.forms.boxes import ticked_fields
from handrail.text.forms.columns import column_fields
from handrail.text.forms.labels import answered_fields
from handrail.text.tokens import Bytes, Tokens

_SIGN, _STOP, _BOX_SIGN, _OPENING, _INSIDE, _ANSWER, _SURE_ANSWER, _DOT = (
    1 << bit for bit in range(8)
)
# Circles are bullets or the Chinese zero, unless a line has both full and empty ones.
_RADIO_BUTTONS = re.compile("^(?=.*[●◉])(?=.*[○◯]).*", re.M)
_AS_BOXES = str.maketrans("●◉○◯", "☒☒☐☐")


def fields_of(tokens: Tokens) -> Iterator[tuple[int, ...]]:
    """Each `FormField`, with offsets in `tokens.text`. Later fields overrule earlier ones."""
    label_ends, boxes = _candidates(tokens)
    bounds = np.append(tokens.report_starts, len(tokens.text) + 1)
    ends_from, boxes_from = label_ends.searchsorted(bounds), boxes.searchsorted(bounds)
    has_boxes = np.diff(boxes_from) > 0
    for report in np.flatnonzero((np.diff(ends_from) > 0) | has_boxes).tolist():
        origin = int(bounds[report])
        text = tokens.text[origin : bounds[report + 1] - 1]
        if has_boxes[report]:
            text = _RADIO_BUTTONS.sub(lambda line: line[0].translate(_AS_BOXES), text)
        ends = label_ends[ends_from[report] : ends_from[report + 1]] - origin
        fields = answered_fields(text, ends.tolist())
        if has_boxes[report]:
            fields += ticked_fields(text, fields)
        if "\t" in text or "|" in text:
            fields += column_fields(text)
        for field in fields:
            yield *(origin + offset for offset in field[:4]), field.answer


@cache
def _classes() -> Bytes:
    """For each character, a bit for each part that it can play at the start of a token."""
    classes = np.zeros(sys.maxunicode + 1, np.uint8)
    for bit, characters in {
        _SIGN: f"{SIGNS}✗✘❌",
        _STOP: f"{SIGNS}.,;。，；、",
        _BOX_SIGN: f"{TICKS}{BOXES}●◉○◯",
        _OPENING: "[(（【",
        _INSIDE: f"])）】xX×*_{TICKS}",
        _ANSWER: "ynuUFTMAPOIW",
        _SURE_ANSWER: "YN是否无無有不未已没",
        _DOT: ".",
    }.items():
        classes[list(map(ord, characters))] |= bit
    return classes


def _candidates(tokens: Tokens) -> tuple[Ints, Ints]:
    """The ends of the words that may end a label, and the starts of what may be boxes."""
    classes = np.append(_classes()[tokens.points[tokens.starts]], np.zeros(2, np.uint8))
    this, second, third = classes[:-2], classes[1:-1], classes[2:]
    box = (this & _BOX_SIGN > 0) | ((this & _OPENING > 0) & (second & _INSIDE > 0))
    gaps = np.append(tokens.starts[1:], len(tokens.text)) - tokens.ends
    after = tokens.points.take(tokens.ends, mode="clip")
    wide = (gaps > 1) | ((gaps > 0) & (after != ord(" ")))
    parted = (second & _SIGN > 0) | (second & third & _DOT > 0) | np.roll(box, -1)
    parted |= (after == ord("\t")) | (wide & (second & _ANSWER > 0))
    parted |= (gaps > 0) & (second & _SURE_ANSWER > 0)
    parted |= (gaps > 2) | ((second & _OPENING > 0) & (third & (_ANSWER | _SURE_ANSWER) > 0))
    ends = tokens.ends[parted & (this & _STOP == 0)]
    before, beyond = (tokens.points.take(ends + step, mode="clip") - ord("0") for step in (-1, 1))
    clock = (tokens.points.take(ends, mode="clip") == ord(":")) & (before < 10) & (beyond < 10)
    return ends[~clock], tokens.starts[box]
