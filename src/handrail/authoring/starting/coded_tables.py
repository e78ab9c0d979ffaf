"""Which columns of a table that is already coded say yes or no, and whether it is a panel."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import pandas as pd

from handrail.authoring.starting.yaml_text import as_yaml
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg
from handrail.study.names import folded
from handrail.study.tables.blanks import Blank, UnclearBlanks, meaning_of_blanks, unfilled
from handrail.study.tables.columns import (
    DASHES,
    UNKNOWN,
    answers_of,
    as_code,
    as_yes_no,
    crosses_for_no,
    looks_blank,
    numbers_in,
    spelt_out,
    yes_no_answers,
    yes_or_no,
)
from handrail.study.tables.guessing import guess_text, holds_lists, is_prose
from handrail.study.tables.lists import each_item, list_separator
from handrail.study.tables.persons import is_personal

NO_CODES = "none"
_MEANINGS = {True: "yes", False: "no", None: UNKNOWN}
_USUAL_CODES = {"0", "1", "2", "3", "8", "9", "88", "98", "99", "999", "-1", "-9", "-99"}
_MOST_CODES = 4
_MOST_ITEMS = 40
MOST_SUGGESTED_STATES = 8
_PERSON = re.compile(r"(?i)(?<![a-z])(sex|gender|race)(?![a-z])|性别|民族")
_SITE = re.compile(r"(?i)(site|mine|plant|project|company|firm|id|矿|单位|企业|项目)(\W|_|id|$)")
_PERIOD = re.compile(r"(?i)year|quarter|month|week|period|年份?|年度|季度|月份?")


@dataclass
class AnswerColumns:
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
    lists: list[str] = field(default_factory=list)
    """Lists of items, each of which is a factor."""
    blanks: dict[str, list[str]] = field(default_factory=dict)
    """For columns of `plain`, their cells such as N/A."""

    @property
    def taken(self) -> set[str]:
        return {*self.plain, *self.mapped, *self.lists}


def parse_values(given: str) -> dict[str, str]:
    """The meaning of each code, from text such as "1=yes,2=no,3=unknown"."""
    if folded(given) == NO_CODES:
        return {}
    remedy = msg(
        'Write it like --values "1=yes,2=no,3=unknown", or --values {no_codes}.', no_codes=NO_CODES
    )
    values: dict[str, str] = {}
    for pair in filter(str.strip, re.split(r"[,;、]", folded(given))):
        code, _, word = map(str.strip, pair.replace(":", "=").partition("="))
        meaning = _MEANINGS[yes_or_no(word)]
        if not code or (meaning == UNKNOWN and not looks_blank(word)):
            raise HandrailError(
                msg("{pair!r} is not a code with yes, no or unknown.", pair=pair), remedy
            )
        if values.setdefault(as_code(code), meaning) != meaning:
            raise HandrailError(msg("The code {code} has two meanings.", code=code), remedy)
    if not {"yes", "no"} <= set(values.values()):
        raise HandrailError("--values needs a code for yes and one for no.", remedy)
    return values


def find_answers(
    table: pd.DataFrame, values: Mapping[str, str], lists: bool = True
) -> AnswerColumns:
    answers = AnswerColumns()
    # If crosses mean no in any column, they also do in a column of nothing but crosses.
    crossed = any(
        crosses_for_no(table[name]) for name in table.columns if table[name].nunique() <= 20
    )
    for name in table.columns:
        if lists and _lists_factors(table[name]):
            answers.lists.append(name)
            continue
        if not 0 < table[name].nunique() <= 20 + len(values):
            continue
        meant = answers_of(table[name])
        blanks = [cell for cell in meant if looks_blank(cell) and as_code(cell) not in values]
        codes = {as_code(cell): meant[cell] for cell in meant if cell not in blanks}
        said: set[object]
        if codes and set(codes) <= set(values):
            kind = answers.mapped
            said = {values[code] == "yes" for code in codes if values[code] != UNKNOWN}
        elif codes and None not in codes.values():
            kind, said = answers.plain, set(codes.values())
        elif 1 < len(codes) <= _MOST_CODES and set(codes) <= _USUAL_CODES:
            kind, said = answers.open, set(codes)
        else:
            numbers = {code for code in codes if code.isdecimal()}
            if numbers == {"0", "1"} or {True, False} <= {codes[x] for x in codes.keys() - numbers}:
                answers.mixed.append(name)
            continue
        if _PERSON.search(name):
            answers.personal.append(name)
        elif len(said) < 2 and not (said == {True} and _has_ticks(table[name], crossed)):
            answers.constant.append(name)
        else:
            kind.append(name)
            if blanks and kind is not answers.open:
                answers.blanks[name] = blanks
    return answers


def _has_ticks(cells: pd.Series, cross_is_no: bool) -> bool:
    only_noes = cross_is_no and not yes_no_answers(cells, cross_is_no).any()
    return bool(unfilled(cells).any()) and not only_noes


def _lists_factors(cells: pd.Series) -> bool:
    if not holds_lists(cells) or as_yes_no(cells) is not None or is_personal(cells):
        return False
    items = each_item(cells.dropna().drop_duplicates(), list_separator(cells) or "")
    return bool(items.nunique() <= _MOST_ITEMS and items.str.contains(r"[^\W\d]").all())


def ask_for_values(table: pd.DataFrame, columns: list[str]) -> HandrailError:
    codes = sorted({as_code(cell) for name in columns for cell in table[name].dropna().unique()})
    codes = [code for code in codes if code in _USUAL_CODES]
    no = "0" if "0" in codes else "2"
    rest = sorted((code for code in codes if code not in ("1", no)), key=lambda code: code != "2")
    example = ",".join(["1=yes", f"{no}=no", *(f"{code}={UNKNOWN}" for code in rest)])
    return HandrailError(
        msg(
            "This table is already coded, but {columns} hold the numbers {codes}, and the file "
            "does not say what they mean.",
            columns=listed(columns, most=5),
            codes=", ".join(codes),
        ),
        msg(
            'Look them up, and say it like --values "{example}". If they are not answers of '
            "yes and no, add --values {no_codes}.",
            example=example,
            no_codes=NO_CODES,
        ),
    )


def panel_setting(table: pd.DataFrame) -> tuple[str, list[str]] | None:
    """The columns of the site and the period, if sites recur and each has one row a period."""
    period = [name for name in table.columns if _PERIOD.fullmatch(name.strip())]
    for site in table.columns if period else ():
        recurs = _SITE.search(site) and 1 < table[site].nunique() <= len(table) / 3
        if recurs and table.duplicated([site, *period]).mean() < 0.01:
            return site, period
    return None


def is_coded(table: pd.DataFrame, codes: Mapping[str, str]) -> bool:
    """Whether a table has answers, or sites and periods, in place of text."""
    text: Sequence[str] = ()
    with suppress(HandrailError):
        text = guess_text(table)
    if any(is_prose(table[name]) for name in text):
        return False
    answers = find_answers(table, codes)
    count = len(answers.taken) + len(answers.open)
    return count >= 3 if text else bool(count or codes or panel_setting(table))


def check_coded(
    others: pd.DataFrame, answers: AnswerColumns, table: pd.DataFrame, *, settled: bool
) -> None:
    found = len(answers.taken)
    if found + len(answers.open) < 2 and (panel := panel_setting(table)):
        raise HandrailError(
            msg(
                "This is a panel, with a row for each {site!r} and period, not for each accident.",
                site=panel[0],
            ),
            msg(
                "Write a study.yaml with `reports`, `{panel_line}`, an `outcome` and `factors`. "
                "The manual's page on panels has an example.",
                panel_line=panel_line(*panel),
            ),
        )
    # Ask about columns of small numbers only if there are 3, or as many as clear columns.
    if not settled and answers.open and len(answers.open) >= min(found, 3):
        raise ask_for_values(others, answers.open)
    if not found:
        raise HandrailError(
            msg(
                "None of the columns {columns} holds text, or both yes and no.",
                columns=listed(table.columns),
            ),
            "Name the text with --text, list every code in --values, or write a study.yaml with "
            "`factors` yourself.",
        )


def panel_line(site: str, period: list[str]) -> str:
    return f"panel: {as_yaml({'site': site, 'period': period})}"


def factor_source(
    cells: pd.Series,
    answers: AnswerColumns,
    codes: Mapping[str, str],
    blank: Blank | None,
    has_markers: bool,
) -> tuple[object, bool]:
    """A column's entry under `factors`, and whether it holds only ticks, so that a blank is a no.

    The entry is the column's name alone, unless it needs its own `values` or `blank`.
    """
    if cells.name in answers.lists:
        return cells.name, False
    name, said = str(cells.name), answers_of(cells)
    source: dict[str, object] = {"column": name}
    if name in answers.mapped:
        cells = spelt_out(cells, codes)[0].mask(lambda x: x.isna() & cells.notna(), UNKNOWN)
    elif any(as_code(cell) in codes for cell in said):
        source["values"] = {cell: _MEANINGS[said[cell]] for cell in sorted(said)}
    try:
        if meaning_of_blanks(cells, yes_no_answers(cells), has_markers) == "no":
            source["blank"] = blank or "no"
    except UnclearBlanks as error:
        if blank is None:
            error.remedy = msg("Add `--blank no` or `--blank unknown`.")
            raise
        return source | {"blank": blank}, False
    return (source if len(source) > 1 else name), source.get("blank") == "no"


def suggestion(cells: pd.Series, codes: Mapping[str, str]) -> dict[str, object]:
    source: dict[str, object] = {"column": cells.name}
    held = cells.dropna().unique()
    if len(held) == 1 and cells.isna().any():
        source |= {"is": held[0], "blank": "no"}
    elif holds_lists(cells):
        source["has_item"] = each_item(cells, list_separator(cells) or "").mode().iloc[0]
    elif len(held) <= MOST_SUGGESTED_STATES:
        if any(as_code(cell) in codes for cell in held):
            source["values"] = {}
    else:
        try:
            numbers_in(cells)
            source["quantiles"] = 3
        except HandrailError:
            source["is"] = cells.mode().iloc[0][:60]
    return source


def about_answers(
    answers: AnswerColumns, taken: Sequence[str], ticked: Sequence[str]
) -> Iterator[str]:
    def every(names: Sequence[str]) -> str:
        return listed(names, most=len(names))

    if lists := [name for name in taken if name in answers.lists]:
        yield msg("Lists, with a factor for each item: {names}.", names=every(lists))
    if taken := [name for name in taken if name not in lists]:
        yield msg(
            "Factors, read as yes and no: {names}. A column may only look like yes and no, as a "
            "sex or a grade does, or may be an outcome: delete its line under `factors`.",
            names=every(taken),
        )
    if ticked:
        yield msg("A blank counts as no in {names}, which hold only ticks.", names=every(ticked))
    for names, why in (
        (answers.personal, "they describe the person and only look like yes and no"),
        (answers.mixed, "they hold other answers beside yes and no"),
        (answers.constant, "they never give both answers"),
        (answers.open, "the meaning of their numbers is not given"),
    ):
        if names:
            yield msg("Not taken, as {why}: {names}.", why=msg(why), names=every(names))
    unknown = [
        (name, gap)
        for name, gaps in answers.blanks.items()
        for gap in gaps
        if name not in ticked or folded(gap) not in DASHES
    ]
    if unknown:
        columns, gaps = (list(dict.fromkeys(part)) for part in zip(*unknown, strict=True))
        yield msg(
            "{cells} in {columns} counts as unknown. To make it blank in every column, add "
            "`missing: {setting}` under `reports`.",
            cells=listed(gaps),
            columns=listed(columns),
            setting=as_yaml(gaps),
        )
