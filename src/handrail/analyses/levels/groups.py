"""The reports that put a cause at a level, or blame an actor for it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from handrail.analyses.groups import Members, flags_at, members
from handrail.analyses.levels.results import WithLevels
from handrail.analyses.levels.stage import quoted_causes
from handrail.model.arrays import Flags
from handrail.report.evidence import ACTOR_NAMES, LEVEL_NAMES
from handrail.report.selections import Group
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys
from handrail.study.variables import Variable

ANY_CAUSE = Group("Any cause")


def at_level(cause: str, level: str | None) -> Group:
    """An empty name stands for any cause, and None for no level at all."""
    term = LEVEL_NAMES[level] if level else "Only mentioned"
    return Group("{term}: “{name}”" if cause else "{term}: any cause", cause, term=term)


def blaming(cause: str, actor: str | None) -> Group:
    words = "Blamed for “{name}”: {term}" if cause else "Blamed for any cause: {term}"
    return Group(words, cause, term=ACTOR_NAMES[actor] if actor else "Nobody named")


def blaming_at_level(actor: str, level: str) -> Group:
    words = "{term}, blamed on: {other_term}"
    return Group(words, term=LEVEL_NAMES[level], other_term=ACTOR_NAMES[actor])


def level_groups(run: Run[NetworkKeys], results: WithLevels) -> Iterator[Members]:
    if not (causes := quoted_causes(run)):
        return
    for cause, among, quotes in causes:
        yield from _groups(cause.name, [cause], among, quotes)
    variables, amongs, every = zip(*causes, strict=True)
    with_any, quotes = np.any(amongs, axis=0), pd.concat(every)
    yield members(ANY_CAUSE, with_any, variables)
    yield from _groups("", variables, with_any, quotes)
    for (level, actor), own in quotes.groupby(["level", "actor"], observed=True):
        yield _quoted(blaming_at_level(str(actor), str(level)), variables, with_any, own)


def _groups(
    name: str, causes: Sequence[Variable], among: Flags, quotes: pd.DataFrame
) -> Iterator[Members]:
    for key, group in (("level", at_level), ("actor", blaming)):
        for value, own in quotes.groupby(key, observed=True):
            yield _quoted(group(name, str(value)), causes, among, own)
        told = flags_at(quotes["report"][quotes[key].notna()], len(among))
        yield members(group(name, None), among & ~told, causes)


def _quoted(
    group: Group, causes: Sequence[Variable], among: Flags, quotes: pd.DataFrame
) -> Members:
    return members(group, flags_at(quotes["report"], len(among)), causes, quotes[quotes["in_text"]])
