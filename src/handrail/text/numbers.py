"""Numbers as reports write them: 17 1/2, twenty-five, 3.5, １２, 三十五."""

import re
import unicodedata

_SMALL_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_SMALL_WORDS.split(), 1)}
_TENS = {word: 10 * value for value, word in enumerate(_TENS_WORDS.split(), 2)}
_WORDS = {**_SMALL, **_TENS}
_HAN_DIGITS = {**{digit: value for value, digit in enumerate("零一二三四五六七八九")}, "两": 2}
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}
_HAN = "".join([*_HAN_DIGITS, *_HAN_POWERS])

_BELOW_100 = (
    rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(list(_SMALL)[:9])}))?|{'|'.join(_SMALL)})\b"
)
_FRACTION = r"(?:[1-9]/[1-9]\d?|[½¼¾])"
# For text that has been through `plain`.
NUMBER = (
    rf"(?>(?<![\d.#/])(?:{_FRACTION}|(?:\d{{1,2}},\d{{3}}|\d{{1,4}}(?:[.,]\d{{1,2}}|\.\d{{3}})?)"
    rf"(?:(?:[- ]| and ){_FRACTION}|[½¼¾])?)(?!\d)"
    rf"|\b(?:(?:a|{_BELOW_100})[- ]hundred(?:(?: and)?[- ]{_BELOW_100})?|{_BELOW_100})"
    r"(?:[- ]and[- ](?:a|one)[- ]half)?"
    rf"|(?<![{_HAN}])[{_HAN}]{{1,7}}(?:点[{''.join(_HAN_DIGITS)}]{{1,2}})?)"
)
# A quick lookahead that rules out most positions before NUMBER is tried.
NUMBER_START = rf"(?=[\d½¼¾{_HAN}]|\b(?:a[- ]h|{'|'.join(sorted({word[:3] for word in _WORDS}))}))"
_PLAIN = {
    **{point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F) if chr(point) != "，"},
    **str.maketrans("\u3000\xa0\t\r\n’′”″–‑İ", "     ''\"\"--I"),
}
_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")


def plain(text: str) -> str:
    """Lower case, narrow characters and plain spaces, with every character in its place."""
    return _NOT_PLAIN.sub(lambda match: match[0].translate(_PLAIN), text).lower()


def value_of(number: str) -> float:
    """The value of a match of NUMBER."""
    if number[0] in _HAN:
        return _chinese(number)
    if number[0].isalpha():
        whole, halves = re.subn(r"[- ]and[- ](?:a|one)[- ]half", "", number)
        total = 0
        for word in re.split("[- ]", whole):
            total = max(total, 1) * 100 if word == "hundred" else total + _WORDS.get(word, 0)
        return total + halves / 2
    digits = re.sub(r",(?=\d{3})", "", number).replace(",", ".")
    return sum(map(_part, re.findall(r"[\d./]+|[½¼¾]", digits)))


def _part(part: str) -> float:
    top, _, bottom = part.partition("/")
    return unicodedata.numeric(part) if part in "½¼¾" else float(top) / float(bottom or 1)


def _chinese(number: str) -> float:
    whole, _, decimals = number.partition("点")
    total, digit, power = 0, 0.0, 1
    for character in whole:
        if character in _HAN_POWERS:
            power = _HAN_POWERS[character]
            total, digit = total + round((digit or 1) * power), 0
        else:
            # Two digits in a row are a range: 七八 is seven or eight.
            digit = (digit + _HAN_DIGITS[character]) / 2 if digit else _HAN_DIGITS[character]
    if power > 10 and "零" not in whole:
        digit *= power // 10  # 一百二 is 120
    return total + digit + float("0." + "".join(str(_HAN_DIGITS[d]) for d in decimals) + "0")
