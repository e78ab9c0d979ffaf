"""Quantities in the fields of a form, such as "Fall height (m): 6". Model-written."""

import re
from collections.abc import Iterator

from handrail.text.numbers import NUMBER, value_of
from handrail.text.units import ABOUT, LENGTHS, TIMES, Amount, Units

_UNIT = (
    r"(?: ?[(\[](?:in )?(?P<unit>[^\W\d]{1,7})\.?[)\]]| in (?P<named>feet|met\w+|years|months))?"
)
_RULE = r"[-:=|?_. *]{1,60}+"
_SOMEONE_ELSE = re.compile(
    r"(?:witness|supervisor|foreman|building|equipment|machine|ladder|vehicle|roof|maximum|minimum"
    r"|allowable|permitted|free|目击者|证人|负责人|班长|允许|最大|设备)(?:'s|的)? ?$"
)


class NumberField:
    """A label and its number, for text that has been through `numbers.plain`.

    The unit stands after the number or in the label. `usual_unit` serves if there is none.
    """

    def __init__(
        self, labels: str, units: Units, limits: tuple[float, float], usual_unit: str = ""
    ) -> None:
        self._label = re.compile(rf"(?:{labels}){_UNIT}(?:{_RULE}|(?<=\))){ABOUT}约?(?={NUMBER})")
        self._units, self._limits, self._usual_unit = units, limits, usual_unit

    def find(self, text: str) -> Iterator[Amount]:
        for label in self._label.finditer(text):
            before = text[max(0, label.start() - 20) : label.start()]
            in_word = before[-1:].isalpha() and before[-1].isascii() and label[0][0].isascii()
            if not in_word and not _SOMEONE_ELSE.search(before):
                yield from self._amount(text[label.end() : label.end() + 40], label)

    def _amount(self, answer: str, label: re.Match[str]) -> Iterator[Amount]:
        start, end, value = next(self._units.find(answer), (1, 0, 0.0))
        if start and (number := re.match(NUMBER, answer)):
            unit = label["unit"] or label["named"] or self._usual_unit
            _, _, size = next(self._units.find(f"1 {unit}"), (0, 0, 0.0))
            end, value = number.end(), value_of(number[0]) * size
        if self._limits[0] < value < self._limits[1]:
            yield label.end(), label.end() + end, value


FALL_HEIGHT = NumberField(
    "fall (?:height|distance)|height (?:of (?:the )?fall|fallen)"
    "|distance (?:of (?:the )?fall|fallen)|坠落高度|坠落距离|跌落高度",
    LENGTHS,
    (0.3, 1500),
)
AGE = NumberField(
    r"age(?: of (?:the )?(?:victim|worker|employee|injured(?: person)?))?"
    r"(?=[(\[:=|]| [-(\[:=|._])"
    "|年龄(?:\\(周?岁\\))?",
    TIMES,
    (9, 100),
    "years",
)
SERVICE = NumberField(
    r"(?:length of service|time (?:in|on) (?:the )?job|experience|tenure)(?= ?[-(\[:=|])"
    "|工龄|工作年限",
    TIMES,
    (0, 66),
)
