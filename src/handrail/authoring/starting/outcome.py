"""Which column of a new study's table says who died, and whether it says so plainly."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import pandas as pd
from rapidfuzz import fuzz

from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg, t
from handrail.study.names import folded
from handrail.study.settings.common import CellTest
from handrail.study.tables.blanks import Blank, UnclearBlanks, meaning_of_blanks, unfilled
from handrail.study.tables.cell_tests import apply_test
from handrail.study.tables.columns import (
    DASHES,
    MAX_STATES,
    answers_of,
    as_code,
    looks_blank,
    numbers_in,
    one_spelling,
    yes_or_no,
)
from handrail.study.tables.deaths import heads_deaths, leaves_death_open, mentions, says_death
from handrail.study.tables.guessing import mean_words
from handrail.study.tables.lists import each_item, in_any_item, list_separator
from handrail.text.words import find_words

# In a title these words usually, but not always, mean a death.
DEATH_WORDS = (
    *("killed", "kills", "killing", "die", "dies", "died", "dead", "death", "fatal", "fatally"),
    *("fatality", "electrocuted", "drowns", "drowned", "asphyxiated", "死亡", "身亡"),
)
# A cell with more words is a narrative, which may mention a death that did not happen.
_LONGEST_TITLE = 15
_MOST_DISAGREEING = 0.02
_VALUES_SHOWN = 12
_SEVERITY = r"sever|degree|outcome|consequence|伤害程度|伤情|后果|严重|等级"
_OUTCOME_HEADING = re.compile(
    rf"(?i){_SEVERITY}|injur|result|class|status|casualt|harm|fatal|death|伤|亡|结果|程度|转归"
)
OTHER_HEADING = re.compile(r"(?i)potential|worst|risk|possib|likel|previous|prior|潜在|可能|风险")
_TITLE_HEADING = re.compile(r"(?i)title|headline|subject|descri|summary|标题|名称|简述")
_SURVIVAL_HEADING = re.compile(r"(?i)(?:\w+ )?(?:survived?|alive)\W*|(?:是否)?(?:生还|存活)")
_COUNT_HEADING = re.compile(r"(?i)ties|deaths|num|count|total|^no\b|#|killed|dead|[数人]")
_UNUSUAL_LEGEND = re.compile(r"0 ?[=:-]? ?(?:y|是)|1 ?[=:-]? ?(?:no?\b|否)|2")
_NONE = re.compile(r"none|nil|zero|nobody|no one|[无零]人?|没有")
_SOME = re.compile(r"one|two|three|four|five|several|[一二两三四五六七八九十多数]+[人名]?")
_PERHAPS_DEATH = re.compile(r"electrocut|drown|asphyxi|suicid|\bdoa\b|溺|窒息")

Meanings = dict[str, bool | None]
"""For each value of a column, whether someone died. None where the value gives no answer."""


@dataclass(frozen=True, eq=False)
class DeathColumn:
    column: str
    setting: dict[str, object]
    """The outcome's keys in the study file, its name and column aside."""
    died: pd.Series
    """For each report: True, False or NA."""
    counts: tuple[str, ...] = ()
    """Each value with its count, by what it is taken to mean."""
    doubt: str = ""
    """The question to ask, unless the column is plain."""

    @property
    def count(self) -> int:
        return int(self.died.sum())

    @property
    def varies(self) -> bool:
        return self.died.nunique() == 2


def find_deaths(
    table: pd.DataFrame, codes: Mapping[str, str], blank: Blank | None
) -> DeathColumn | None:
    """The column that best says who died. A column of values is preferred to one of titles."""
    columns = [table[name] for name in table.columns if not OTHER_HEADING.search(name)]
    found = [one for cells in columns if (one := _by_values(cells, codes, blank))]
    found.sort(key=lambda x: (bool(x.doubt), not x.varies, not _is_total(x), -x.died.count()))
    if not found or (found[0].doubt and not found[0].varies):
        titles = filter(None, map(_by_words, columns))
        return max(titles, key=lambda one: one.count, default=next(iter(found), None))
    best = found[0]
    for other in found[1:]:
        differs = best.died < other.died if _is_total(best) else best.died != other.died
        differing = int(differs.sum())
        if not other.doubt and differing > _MOST_DISAGREEING * len(table):
            doubt = msg(
                "{column!r} and {other!r} disagree on whether anyone died, in {differing:,} "
                "reports. Which is right?",
                column=best.column,
                other=other.column,
                differing=differing,
            )
            return replace(best, doubt=doubt)
    return best


def _is_total(deaths: DeathColumn) -> bool:
    """Whether it is a total, which may exceed a column for employees or contractors alone."""
    return bool(re.search(r"(?i)total|合计|总", deaths.column))


def _by_values(
    cells: pd.Series, codes: Mapping[str, str], blank: Blank | None
) -> DeathColumn | None:
    heading = str(cells.name)
    survival = bool(_SURVIVAL_HEADING.fullmatch(heading.strip()))
    headed = survival or heads_deaths(heading)
    if not headed and cells.nunique() > MAX_STATES:
        return None
    items = one_spelling(each_item(cells).reset_index(drop=True))
    values = [value for value in items.value_counts().index if not looks_blank(value)]
    if not values:
        return None
    if headed:
        meanings, setting, doubt = _under_heading(cells, values, codes, survival)
    else:
        meanings, setting = {value: bool(says_death(value)) for value in values}, {}
        if not any(meanings.values()):
            return _coded_severity(cells, values)
        if _is_free_text(cells, values):
            return None
        doubt = _doubt_of_values(heading, meanings)
    setting = setting or {"is": [value for value in values if meanings[value]]}
    by_code = {as_code(value): meaning for value, meaning in meanings.items()}
    died = in_any_item(cells, lambda some: _meant(some, by_code))
    try:
        blank = "unknown" if survival else meaning_of_blanks(cells, died, has_markers=False)
    except UnclearBlanks as error:
        doubt = doubt if blank else error.cause
    if blank == "no" or (blank and cells.hasnans and not doubt):
        setting["blank"] = blank
    if blank == "no":
        died = died.mask(unfilled(cells), False)
        by_code |= dict.fromkeys(DASHES, False)
    counts = tuple(_counts(items, by_code, blank == "no"))
    return DeathColumn(heading, setting, died, counts, doubt)


def _meant(cells: pd.Series, by_code: Meanings) -> pd.Series:
    meanings = {cell: by_code.get(as_code(cell)) for cell in cells.dropna().unique()}
    return cells.map(meanings).astype("boolean")


def _under_heading(
    cells: pd.Series, values: Sequence[str], codes: Mapping[str, str], survival: bool
) -> tuple[Meanings, dict[str, object], str]:
    """The answers under a heading such as Fatal or Deaths: yes and no, codes, or counts."""
    heading, counting = str(cells.name), bool(_COUNT_HEADING.search(str(cells.name)))
    if not (counting or survival) and set(codes) >= set(map(as_code, values)):
        words = {"yes": True, "no": False}
        return {x: words.get(codes[as_code(x)]) for x in values}, {"values": dict(codes)}, ""
    with suppress(HandrailError):
        numbers = dict(zip(values, numbers_in(pd.Series([*values], dtype="str")), strict=True))
        held = set(numbers.values())
        are_codes = (
            any(number < 0 or number % 1 for number in held)
            or (max(held) in (9, 88, 98, 99, 999) and max(held - {max(held)}, default=0) <= 2)
            or (not counting and 0 not in held and len(held) > 1 and max(held) <= 3)
            or (survival and max(held) > 1)
            or _UNUSUAL_LEGEND.search(folded(heading))
        )
        doubt = (
            msg("Are the numbers in {heading!r} counts of deaths, or codes?", heading=heading)
            if are_codes
            else ""
        )
        meanings: Meanings = {x: bool(numbers[x] >= 1) != survival for x in values}
        return meanings, {} if survival else {"at_least": 1}, doubt
    answers = answers_of(cells)
    meanings = {value: _answer(value, answers.get(value), survival) for value in values}
    unread = [value for value in values if meanings[value] is None]
    return (
        meanings,
        {},
        msg("Does {names} in {heading!r} mean a death?", names=listed(unread), heading=heading)
        if unread
        else "",
    )


def _answer(value: str, yes: bool | None, survival: bool) -> bool | None:
    if yes is not None:
        return yes != survival
    if (said := says_death(value)) is not None or survival:
        return said
    # "1 - Yes", "No (hospitalised)" and "2 (contractors)"
    word = re.sub(r"^\d ?[-=.:] ?(?=\D)| ?(?:\(| - ).*", "", folded(value))
    if number := re.fullmatch(r"(\d+)\s*\+?\s*[人名]?。?", word):
        return int(number[1]) > 0
    if _SOME.fullmatch(word) or _NONE.fullmatch(word):
        return not _NONE.fullmatch(word)
    return yes_or_no(word)


def _is_free_text(cells: pd.Series, values: Sequence[str]) -> bool:
    if _OUTCOME_HEADING.search(str(cells.name)):
        return mean_words(cells) > _LONGEST_TITLE
    lone = 2 * len(values) > cells.count() > 10
    return lone or mean_words(cells) > _LONGEST_TITLE or list_separator(cells) is not None


def _doubt_of_values(heading: str, meanings: Meanings) -> str:
    others = [value for value, died in meanings.items() if not died]
    unclear = [value for value in meanings if leaves_death_open(value)] + [
        value
        for value in others
        if says_death(value) is None
        and (_PERHAPS_DEATH.search(folded(value)) or _is_misspelt_death(folded(value)))
    ]
    if unclear:
        return msg(
            "Does {names} in {heading!r} mean a death?", names=listed(unclear), heading=heading
        )
    of_harm = 2 * sum(map(_names_harm, others)) >= max(len(others), 1)
    if _TITLE_HEADING.search(heading) or not (of_harm or _OUTCOME_HEADING.search(heading)):
        return msg("Does {heading!r} name every death?", heading=heading)
    return ""


def _is_misspelt_death(value: str) -> bool:
    return any(
        word.startswith(value) or fuzz.ratio(value, word) >= 80
        for word in ("fatal", "fatality", "death")
    )


def _coded_severity(cells: pd.Series, values: Sequence[str]) -> DeathColumn | None:
    """A severity scale of numbers or letters, where the user must say which one means death."""
    heading = str(cells.name)
    coded = 1 < len(values) <= _VALUES_SHOWN and all(len(value) <= 3 for value in values)
    # "Killed/Injured" and "Non-fatal" speak of deaths, but not of those alone.
    named = list(mentions(heading))
    shared = any(one.death and (one.denied or len(named) > 1) for one in named)
    of_severity = shared or re.search(_SEVERITY, heading, re.IGNORECASE)
    if not (coded and of_severity) or any(map(_names_harm, values)):
        return None
    doubt = msg(
        "Does one of {names} in {heading!r} mean a death?",
        names=listed(sorted(values)),
        heading=heading,
    )
    return DeathColumn(
        heading, {"is": [t("that value")]}, pd.Series(pd.NA, cells.index, "boolean"), (), doubt
    )


def _names_harm(value: str) -> bool:
    return any(mentions(value))


def _by_words(cells: pd.Series) -> DeathColumn | None:
    """A column of titles, some of which speak of a death."""
    if mean_words(cells) > _LONGEST_TITLE:
        return None
    texts, spans = cells.tolist(), find_words(cells, DEATH_WORDS).to_numpy()
    words = pd.Series([texts[row][start:end].casefold() for row, start, end in spans], dtype="str")
    if words.empty:
        return None
    test = CellTest(has=tuple(words.value_counts().index))
    with suppress(HandrailError):
        died = apply_test(test, cells, None).passed
        if 0.02 < died.mean() < 0.98:
            doubt = msg(
                "{name!r} speaks of a death in {count:,} reports. Are those all?",
                name=cells.name,
                count=died.sum(),
            )
            return DeathColumn(str(cells.name), {"has": list(test.has)}, died, (), doubt)
    return None


def _counts(items: pd.Series, by_code: Meanings, blank_is_no: bool) -> Iterator[str]:
    groups: dict[bool | None, list[str]] = {True: [], False: [], None: []}
    for value, count in items.value_counts().items():
        groups[by_code.get(as_code(str(value)))].append(
            msg("{value!r} ({count:,})", value=value, count=count)
        )
    if blanks := items.isna().sum():
        groups[False if blank_is_no else None].append(msg("blank ({blanks:,})", blanks=blanks))
    for meaning, label in (
        (True, "Fatal: {values}."),
        (False, "Not fatal: {values}."),
        (None, "Unknown: {values}."),
    ):
        if groups[meaning]:
            yield msg(label, values=msg(", ").join(groups[meaning]))
