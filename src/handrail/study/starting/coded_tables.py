"""Which columns of a table that is already coded say yes or no, and whether it is a panel."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from handrail.model.errors import HandrailError, listed
from handrail.study.names import folded
from handrail.study.tables.columns import UNKNOWN, as_code, looks_blank, yes_or_no

NO_CODES = "none"
_USUAL_CODES = {"0", "1", "2", "3", "8", "9", "88", "98", "99", "999", "-1", "-9", "-99"}
_MOST_CODES = 4
_PERSON = re.compile(r"(?i)(?<![a-z])(sex|gender|race)(?![a-z])|性别|民族")
_SITE = re.compile(r"(?i)(site|mine|plant|project|company|firm|id|矿|单位|企业|项目)(\W|_|id|$)")
_PERIOD = re.compile(r"(?i)year|quarter|month|week|period|年份?|年度|季度|月份?")


@dataclass
class Answers:
    """The columns of a table, by what their cells look like."""

    plain: list[str] = field(default_factory=list)
    """Words for yes and no, or 1 and 0."""
    mapped: list[str] = field(default_factory=list)
    """Codes whose meaning was given."""
    open: list[str] = field(default_factory=list)
    """A few small numbers, which may or may not be answers."""
    personal: list[str] = field(default_factory=list)
    """Like answers, but named as a sex or the like."""
    mixed: list[str] = field(default_factory=list)
    """Words for yes and no among other words."""
    constant: list[str] = field(default_factory=list)
    """The same answer wherever there is one."""
    blanks: dict[str, list[str]] = field(default_factory=dict)
    """For columns of `plain`, their cells such as N/A."""


def parse_values(given: str) -> dict[str, str]:
    """The meaning of each code, from text such as "1=yes,2=no,3=unknown"."""
    if folded(given) == NO_CODES:
        return {}
    remedy = f'Write it like --values "1=yes,2=no,3=unknown", or --values {NO_CODES}.'
    values: dict[str, str] = {}
    for pair in filter(str.strip, re.split(r"[,;、]", folded(given))):
        code, _, word = map(str.strip, pair.replace(":", "=").partition("="))
        meaning = {True: "yes", False: "no", None: UNKNOWN}[yes_or_no(word)]
        if not code or (meaning == UNKNOWN and not looks_blank(word)):
            raise HandrailError(f"{pair!r} is not a code with yes, no or unknown.", remedy)
        if values.setdefault(as_code(code), meaning) != meaning:
            raise HandrailError(f"The code {code} has two meanings.", remedy)
    if not {"yes", "no"} <= set(values.values()):
        raise HandrailError("--values needs a code for yes and one for no.", remedy)
    return values


def find_answers(table: pd.DataFrame, values: Mapping[str, str]) -> Answers:
    answers = Answers()
    for name in table.columns:
        cells = table[name].dropna().unique()
        if not 0 < len(cells) <= 20 + len(values):
            continue
        blanks = [cell for cell in cells if looks_blank(cell) and as_code(cell) not in values]
        codes = {as_code(cell) for cell in cells if cell not in blanks}
        if codes and codes <= set(values):
            kind, said = answers.mapped, {values[code] for code in codes} - {UNKNOWN}
        elif codes and None not in map(yes_or_no, codes):
            kind, said = answers.plain, {str(yes_or_no(code)) for code in codes}
        elif 1 < len(codes) <= _MOST_CODES and codes <= _USUAL_CODES:
            kind, said = answers.open, codes
        else:
            if {True, False} <= {yes_or_no(code) for code in codes if not code.isdecimal()}:
                answers.mixed.append(name)
            continue
        if _PERSON.search(name):
            answers.personal.append(name)
        elif len(said) < 2:
            answers.constant.append(name)
        else:
            kind.append(name)
            if blanks and kind is not answers.open:
                answers.blanks[name] = blanks
    return answers


def ask_for_values(table: pd.DataFrame, columns: list[str]) -> HandrailError:
    codes = sorted({as_code(cell) for name in columns for cell in table[name].dropna().unique()})
    codes = [code for code in codes if code in _USUAL_CODES]
    no = "0" if "0" in codes and "2" not in codes else "2"
    rest = [f"{code}={UNKNOWN}" for code in codes if code not in ("0", "1", no)]
    example = ",".join(["1=yes", f"{no}=no", *rest])
    if "0" in codes and no == "2":
        example = ",".join(["1=yes", "0=no", f"2={UNKNOWN}", *rest])
    return HandrailError(
        f"This table is already coded, but {listed(columns, most=5)} hold the numbers "
        f"{', '.join(codes)}, and the file does not say what they mean.",
        f'Look them up, and say it like --values "{example}". If they are not answers of yes and '
        f"no, add --values {NO_CODES}.",
    )


def panel_setting(table: pd.DataFrame) -> tuple[str, list[str]] | None:
    """The columns of the site and the period, if sites recur and each has one row a period."""
    period = [name for name in table.columns if _PERIOD.fullmatch(name.strip())]
    for site in table.columns if period else ():
        recurs = _SITE.search(site) and 1 < table[site].nunique() <= len(table) / 3
        if recurs and table.duplicated([site, *period]).mean() < 0.01:
            return site, period
    return None
