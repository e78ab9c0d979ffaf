"""Where deaths are too few to compare: a column of days lost, injury grades or cost."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from handrail.authoring.starting.outcome import OTHER_HEADING, DeathColumn
from handrail.model.errors import HandrailError, joined, listed
from handrail.model.language import msg
from handrail.study.names import folded
from handrail.study.tables.columns import numbers_in, without_gaps

FEWEST = 20
"""Reports on each side of an outcome, below which hardly any factor can be told from chance."""
# The pattern of a heading, and what it counts in English and in Chinese.
_DAYS = (
    r"days? ?(?:lost|off|away|absent)|lost ?(?:work ?)?days|absence days|损失工作?日|[误歇]工天数",
    "days lost",
    "损失工日",
)
_COST = (
    r"^(?:total|accident|incident|claim|damage)? ?costs?\b(?! ?cent)|经济损失",
    "cost",
    "经济损失",
)
_SEVERE_FROM = 0.8  # a quantile safely inside the worst quarter
_LOST_TIME = re.compile(
    r"(?!no\b|non|without).*?(?:\bda?ys? awa?y|lost[ -]?time|\blti\b|\bperm)|重伤"
)
_GRADES = (
    r"near ?miss|no injury|未遂(?:事故|事件)?|无伤害",
    r"first ?aid(?: case| only)?|fac|minor|slight|轻微伤",
    r"medical (?:treatment|aid)(?: case| injury)?|mtc|mti|moderate|轻伤",
    r"restricted(?: work| duty)?(?: case)?|rwc",
    r"lost[ -]?time(?: injury| case)?|lti|lwc|days away|serious|major|severe|重伤",
    r"fatal(?:ity)?|death|死亡",
)


@dataclass(frozen=True)
class GradedOutcome:
    setting: dict[str, object]
    """As the study file writes it."""
    guess: str


def find_graded(
    table: pd.DataFrame, deaths: DeathColumn | None, language: str | None
) -> GradedOutcome | None:
    """None where deaths can be compared, or where no column plainly grades the harm."""
    survived = int(deaths.died.count()) - deaths.count if deaths else 0
    if deaths and deaths.count >= FEWEST:
        mostly_fatal = survived < max(FEWEST, deaths.count / 3)
        counted = mostly_fatal and not deaths.doubt and "at_least" in deaths.setting
        return _death_toll(table[deaths.column], language) if counted else None
    columns = [table[name] for name in table.columns if not OTHER_HEADING.search(name)]
    died = deaths.died.fillna(False) if deaths else pd.Series(False, table.index)
    found = [
        *_amounts(columns, died, *_DAYS, language),
        *(_graded(cells, died) for cells in columns),
        _lost_time(table[deaths.column], died, language) if deaths and not deaths.doubt else None,
        *_amounts(columns, died, *_COST, language),
    ]
    return next(filter(None, found), None)


def _numbers(cells: pd.Series) -> pd.Series | None:
    with suppress(HandrailError):
        numbers = numbers_in(cells).dropna()
        if len(numbers) >= 2 * FEWEST and numbers.min() >= 0 and numbers.nunique() > 2:
            return numbers
    return None


def _amounts(
    columns: list[pd.Series],
    died: pd.Series,
    heading: str,
    english: str,
    chinese: str,
    language: str | None,
) -> Iterator[GradedOutcome]:
    for cells in columns:
        named = re.search(heading, folded(str(cells.name)).replace("_", " "))
        if not named or (numbers := _numbers(cells)) is None:
            continue
        # A death is often entered with no days lost, and would then count as mild.
        if not (numbers.reindex(died.index[died]) > numbers.quantile(_SEVERE_FROM)).all():
            continue
        setting = {"column": cells.name, "amount": chinese if language == "zh" else english}
        guess = msg(
            "Outcome: {amount} in {name!r}, given for {count:,} reports.",
            amount=msg(english),
            name=cells.name,
            count=len(numbers),
        )
        if cells.hasnans and numbers.min() > 0 and english == _DAYS[1]:
            setting, guess = (
                setting | {"blank": "no"},
                joined(guess, msg("A blank counts as none.")),
            )
        yield GradedOutcome(setting, guess)


def _lost_time(cells: pd.Series, died: pd.Series, language: str | None) -> GradedOutcome | None:
    """From a column of degrees of injury that cannot all be put in order."""
    fatal = set(cells[died])
    severe = [x for x in cells.value_counts().index if x in fatal or _LOST_TIME.match(folded(x))]
    if not FEWEST <= (count := cells.isin(severe).sum()) <= cells.count() - FEWEST:
        return None
    return GradedOutcome(
        {"name": "严重" if language == "zh" else "severe", "column": cells.name, "is": severe},
        msg(
            "Outcome: death or lost time by {name!r}, in {count:,} reports: {names}.",
            name=cells.name,
            count=count,
            names=listed(severe),
        ),
    )


def _death_toll(cells: pd.Series, language: str | None) -> GradedOutcome | None:
    if _numbers(cells) is None:
        return None
    name, amount = ("多人死亡", "死亡人数") if language == "zh" else ("multi-fatal", "deaths")
    return GradedOutcome(
        {"name": name, "column": cells.name, "amount": amount, "at_least": 2},
        msg(
            "Outcome: the number of deaths in {name!r}, as most reports are fatal.", name=cells.name
        ),
    )


def _graded(cells: pd.Series, died: pd.Series) -> GradedOutcome | None:
    known = without_gaps(cells).dropna()
    if len(known) < 2 * FEWEST or not 3 <= known.nunique() <= 4 * len(_GRADES):
        return None
    spelt = {folded(value): value for value in known.unique()}
    steps = {
        value: next((at for at, words in enumerate(_GRADES) if re.fullmatch(words, key)), -1)
        for key, value in spelt.items()
    }
    if -1 in steps.values() or len(set(steps.values())) < len(steps):
        return None
    grades = sorted(steps, key=steps.__getitem__)
    if not (cells[died].map(folded, na_action="ignore") == folded(grades[-1])).all():
        return None
    return GradedOutcome(
        {"column": cells.name, "grades": grades},
        msg(
            "Outcome: the grades in {name!r}, mildest first: {names}.",
            name=cells.name,
            names=listed(grades),
        ),
    )
