"""What each condition of a selection means for a run's reports."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from handrail.analyses.differences.stage import sources_of
from handrail.analyses.groups import flags_at
from handrail.exploring.explorer import Explorer, Item
from handrail.model.arrays import Flags, Ints
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.model.wording import in_words
from handrail.report.selections import Selection
from handrail.study.names import folded
from handrail.study.settings.reports import YEAR
from handrail.study.variables import state_label

_PERIOD = re.compile(r"(1[7-9]|2[01])[0-9]{2}(Q[1-4]|-(0[1-9]|1[0-2]))?")
_NO_SPANS = np.zeros((0, 3), np.int64)


@dataclass(frozen=True, eq=False)
class Condition:
    pairs: Selection
    label: str
    holds: Flags
    unknown: Flags | bool = False
    """The reports of which it cannot be told. They are neither in the selection nor in the rest."""
    about: frozenset[str] = frozenset()
    """The variables and coded factors that it fixes, by their real names."""
    spans: Ints = field(default_factory=lambda: _NO_SPANS)
    """The words for which it holds: report, start and end."""


def _item(explorer: Explorer, name: str) -> Item:
    if (item := explorer.item(name)) is None:
        raise HandrailError(msg("These results have no factor “{name}”.", name=name))
    return item


def _about(*items: Item) -> frozenset[str]:
    return frozenset(one.name for item in items for one in (item.variable, *item.coded))


def _quotes(explorer: Explorer, *items: Item) -> Ints:
    return explorer.quotes_of(one.name for item in items for one in item.coded)[:, :3]


def _on_factor(explorer: Explorer, pairs: Selection) -> Condition:
    ((key, name),) = pairs
    item = _item(explorer, name)
    pairs, about = ((key, item.name),), _about(item)
    if key == "without":
        label = t("Without “{name}”", name=item.label)
        return Condition(pairs, label, item.known & ~item.has, ~item.known, about)
    if key == "known":
        return Condition(pairs, t("“{name}” is known", name=item.label), item.known)
    if key == "unknown":
        return Condition(
            pairs, t("“{name}” is unknown", name=item.label), ~item.known, False, about
        )
    return Condition(pairs, item.label, item.has, ~item.known, about, _quotes(explorer, item))


def _any_factor(explorer: Explorer, pairs: Selection) -> Condition:
    items = [_item(explorer, name) for _, name in pairs]
    holds = np.any([one.has for one in items], axis=0)
    unknown = ~holds & ~np.all([one.known for one in items], axis=0)
    label = t(" or ").join(one.label for one in items)
    return Condition(pairs, label, holds, unknown, _about(*items), _quotes(explorer, *items))


def column_of(explorer: Explorer, given: str) -> tuple[int, str]:
    """The place of the column that NAME=VALUE names, and the value. Either may hold an “=”."""
    for cut in re.finditer("=", given):
        name = folded(given[: cut.start()]).replace(" ", "")
        for place, column in enumerate(explorer.columns):
            if folded(column.name).replace(" ", "") == name:
                return place, given[cut.end() :]
    name = given.partition("=")[0]
    raise HandrailError(msg("The reports cannot be filtered by the column “{name}”.", name=name))


def _read_from(explorer: Explorer, *columns: str | None) -> frozenset[str]:
    names = {folded(one) for one in columns if one}
    variables = explorer.run.roles.variables.values()
    return (
        frozenset(x.name for x in variables if names & (sources_of(x) or {folded(x.name)})) | names
    )


def _in_column(explorer: Explorer, pairs: Selection) -> Condition:
    places, values = zip(*(column_of(explorer, given) for _, given in pairs), strict=True)
    column = explorer.columns[places[0]]
    for value in values:
        if folded(value) not in column.places:
            raise HandrailError(
                msg("No report has “{value}” under “{name}”.", value=value, name=column.name)
            )
    codes = [column.places[folded(value)] for value in values]
    holds, is_blank = np.isin(column.codes, codes), column.codes == len(column.values) - 1
    shown = [state_label(column.values[code]) for code in codes]
    words = t(" or ").join(shown) if len(shown) <= 3 else in_words(shown, 3)
    label = t("{node}: {state}", node=column.name, state=words)
    return Condition(pairs, label, holds, is_blank & ~holds, _read_from(explorer, column.source))


def _in_time(explorer: Explorer, pairs: Selection) -> Condition:
    if (dates := explorer.run.corpus.dates) is None:
        raise HandrailError(msg("These reports have no dates."))
    key, names = pairs[0][0], sorted({name for _, name in pairs})
    holds = np.zeros(len(dates), bool)
    for name in names:
        if not _PERIOD.fullmatch(name):
            raise HandrailError(msg("“{name}” is not a year, a quarter or a month.", name=name))
        period = pd.Period(name)
        after, before = dates >= period.start_time, dates <= period.end_time
        holds |= {"from": after, "to": before}.get(key, after & before).to_numpy()
    label = {
        "from": t("From {period} on", period=names[0]),
        "to": t("Up to {period}", period=names[-1]),
    }.get(key) or _periods_text(names)
    about = _read_from(explorer, YEAR, explorer.run.study.content.reports.date)
    return Condition(pairs, label, holds, dates.isna().to_numpy(), about)


def _periods_text(names: Sequence[str]) -> str:
    first, last = pd.Period(names[0]), pd.Period(names[-1])
    if names[1:] and first.freq == last.freq and last.ordinal - first.ordinal < len(names):
        return t("{low} to {high}", low=names[0], high=names[-1])
    return t(", ").join(names)


def _with_words(explorer: Explorer, pairs: Selection) -> Condition:
    if explorer.texts is None:
        raise HandrailError(msg("This study shows no texts, so words cannot be searched for."))
    spans = explorer.texts.find(term := pairs[0][1])
    holds = flags_at(spans[:, 0], len(explorer.ids))
    return Condition(pairs, t("Words: “{words}”", words=term), holds, spans=spans)


def _in_group(explorer: Explorer, pairs: Selection) -> Condition:
    if (key := pairs[0][1]) not in explorer.groups:
        raise HandrailError(msg("These results have no such group of reports: {name}.", name=key))
    group, members = explorer.groups[key]
    holds = flags_at(members.rows, len(explorer.ids))
    spans = explorer.quotes_of(members.about)[:, :3] if members.spans is None else members.spans
    return Condition(pairs, group.title(), holds, False, members.about, spans)


MEANINGS: dict[str, Callable[[Explorer, Selection], Condition]] = {
    **dict.fromkeys(("factor", "cause", "effect", "without", "known", "unknown"), _on_factor),
    **dict.fromkeys(("from", "to", "period"), _in_time),
    "any": _any_factor,
    "column": _in_column,
    "words": _with_words,
    "group": _in_group,
}
"""By the keys of a selection."""
