"""Contact details and identity numbers, found by their form or their label, or by their value."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0‐‑–—−’‘", "  -----''"
)
_MONTH_DAY = r"(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"


def _alone(*numbers: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\d)(?<!\d\.)(?:{'|'.join(numbers)})(?!\d|\.\d)")


PATTERNS = {
    "e-mail": re.compile(r"(?<![\w.%+-])[\w.%+-][\w.%+'-]{0,63}@[\w-]+(?:\.[\w-]+)+", re.ASCII),
    "id number": _alone(
        rf"[1-9]\d{{5}}[ -]?(?:19|20)\d\d{_MONTH_DAY}[ -]?\d{{3}}[\dXx]",
        rf"[1-9]\d{{7}}{_MONTH_DAY}\d{{3}}",
        r"\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}",
        r"(?i:SSN|social security(?: number| no\.?)?)[ :#]{0,3}(\d{9})",
        r"\b[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b",
    ),
    "phone": _alone(
        r"(?:(?:\+|00)?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}",
        r"(?:\(0[1-9]\d\d?\) ?|0[1-9]\d\d?[ -]?)[2-9]\d{2,3}[ -]?\d{4}(?<!(?<!\d)\d{10})",
        r"(?:\+?1[ .-]?)?(?:\([1-9]\d\d\)[ -]?|[2-9]\d\d[ .]|[1-9]\d\d-)[1-9]\d\d[ .-]\d{4}",
        r"[48]00-?\d{3,4}-?\d{3,4}(?<=[\d-]{10})",
        r"0(?:7\d{3} ?\d{3} ?\d{3}|[12]\d{1,3} \d{3,4} \d{3,4}|1\d{3} \d{6}|4\d\d \d{3} \d{3})",
        r"\+[1-9](?:[ ()-]{0,2}\d){7,14}",
        r"(?i:\btel|phone|\bcell|mobile|(?<!one.)\bcall(?:ed)?|\bfax|电话|手机"
        r"|\b(?:reach|contact|call)\w*(?: \w+){0,2} (?:at|on))"
        r"(?i: number| no)?(?i: is| was)?[ .:#号码为是]{0,4}"
        r"(\d{7,11}|\d{3,4}-\d{4})",
    ),
}
_IS = r"(?:\s*(?:number|no\.?|id|was|is|号码?|[:#为是])){0,3}\s*"
_DATE = (
    r"\d{1,4} ?[-/.年] ?\d{1,2}(?: ?[-/.月] ?\d{1,4} ?日?| ?月)?"
    r"|(?:\d\d?\w{0,2}[ -])?[a-z]{3,9}\.?[ -](?:\d\d?\w{0,2},? )?\d{4}"
)
_NUMBER_LABEL = (
    r"\bssn|social security|passport|\bbadge|driver'?s? licen[cs]e|payroll|national insurance"
    r"|(?:employee|staff) (?:id|number|no\.?)|身份证|工号|护照"
)
_BIRTH_LABEL = r"\bd\.?o\.?b\b\.?|date of birth|birth ?date|\bborn(?: on)?|出生日期|出生年月|生于"
_HOME_LABEL = r"(?:live[sd]|living|reside[sd]|residing) at|(?:home|his|her) address(?: is| was)?:?"
_STREET = (
    r"\d+\w?,? (?:[\w'.-]+ ){1,4}?(?:street|st|avenue|ave|road|rd|lane|ln|drive|dr|way|court|ct"
    r"|place|close|terrace|row|boulevard|blvd|circle)\b"
)
# These have no fixed format, so they are found by their label. Group 1 is what gets masked.
_LABELLED = [
    (kind, re.compile(cue, re.IGNORECASE))
    for kind, cue in (
        ("id number", rf"(?:{_NUMBER_LABEL}){_IS}([a-z]{{0,3}}-?\d[\d-]{{2,}}[a-z]?)"),
        ("id number", rf"(?:{_BIRTH_LABEL}){_IS}({_DATE})"),
        ("id number", rf"({_DATE}) ?出生"),
        ("address", rf"(?:{_HOME_LABEL})\s+({_STREET})"),
        ("address", r"(?:家住|住址|现住|户籍地?址?)[:为在于 ]{0,2}([^,。;)\n]{4,40})"),
    )
]
# A quick prefilter, with a fragment of each label above.
_HINTS = re.compile(
    r"ssn|social|passport|badge|licen|payroll|insurance|e id|e n[ou]|staff|dob|d\.o|birth|born"
    r"|live[sd]|living|reside[sd]|residing|address|[证号照生住籍]"
)
_OTHER_NUMBER = re.compile(
    r"(?i)(?:\b(?:serial|model|part|ticket|case|report|order|permit|claim|citation)"
    r"(?: number| no\.?)?|编号|型号|案号)[ :#]{0,3}[A-Z]?$"
)
_MANY_DIGITS = re.compile(r"\d(?:[ ().-]{0,2}\d){5}")
_NUMBER = re.compile(r"(?<![A-Za-z])(?:[A-Za-z]{1,4}-?)?\d[A-Za-z\d]*(?:[-/][A-Za-z\d]+)*")


def narrow(text: str) -> str:
    """Without wide letters and digits, and of the same length."""
    return text if text.isascii() else text.translate(_NARROW)


def details_in(text: str, kinds: Collection[str]) -> Iterator[tuple[str, int, int]]:
    """The kind, start and end of each. `kinds` are keys of PATTERNS; addresses are always found."""
    text = narrow(text)
    if "@" in text or _MANY_DIGITS.search(text):
        # A PDF may break a line at any space or hyphen.
        level = re.sub(r"\s", " ", text)
        for kind in kinds:
            for found in PATTERNS[kind].finditer(level):
                start, end = found.span(found.lastindex or 0)
                if kind != "phone" or not _OTHER_NUMBER.search(level, max(start - 22, 0), start):
                    yield kind, start, end
    for kind, cue in _LABELLED if _HINTS.search(text.lower()) else ():
        if kind == "address" or kind in kinds:
            yield from ((kind, *found.span(1)) for found in cue.finditer(text))


def bare(value: str) -> str:
    """Its letters and digits alone, in lower case."""
    return re.sub(r"[\W_]+", "", narrow(value)).lower()


def places_of(values: Iterable[str], text: str) -> Iterator[tuple[int, int]]:
    """Where any of a few bare values stands, however it is spaced and punctuated."""
    solid = bare(text)
    for value in values:
        if value in solid:
            yield from (found.span() for found in _spaced(value).finditer(narrow(text)))


@lru_cache(64)
def _spaced(value: str) -> re.Pattern[str]:
    inner = r"[\W_]{0,3}".join(map(re.escape, value))
    return re.compile(rf"(?<![a-z\d])(?<!\d[.,]){inner}(?![a-z\d]|[.,]\d)", re.I)


def numbers_among(values: set[str], text: str) -> Iterator[tuple[int, int]]:
    """Where any of many bare values stands, each written without spaces."""
    numbers = _NUMBER.finditer(narrow(text)) if values else ()
    return (found.span() for found in numbers if len(found[0]) > 3 and bare(found[0]) in values)
