"""Count the accidents in which each cause has each level, and each actor."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from handrail.analyses.levels.results import CauseLevels, LevelResults, Tally
from handrail.model.arrays import Flags
from handrail.study.coding.quote_file import Quote
from handrail.study.run import Run, once_per_run
from handrail.study.settings import NetworkKeys
from handrail.study.variables import Reading, Variable
from handrail.text.actors import ACTORS
from handrail.text.levels import LEVELS, level_named

# Levels, or actors, are shown if so many accidents have one, and this share of those with a cause.
LEAST_REPORTS, LEAST_SHARE = 5, 0.25
_ORDER = {"level": LEVELS, "actor": ACTORS}


@once_per_run
def quoted_causes(run: Run[NetworkKeys]) -> list[tuple[Variable, Flags, pd.DataFrame]]:
    """Each cause that may have a level, the accidents that have it, and its quotes in those."""
    causes = [
        one
        for variable in run.roles.factors.values()
        for one in variable.as_coded
        if one.is_cause and not (one.graded or one.inverted) and any(map(_may_tell, one.readings))
    ]
    is_accident = run.coded.corpus.ids.index.isin(run.roles.accidents.index)
    having = [one.found.to_numpy() & is_accident for one in causes]
    return [(x, among, _quotes(run, x, among)) for x, among in zip(causes, having, strict=True)]


def find_levels(run: Run[NetworkKeys]) -> LevelResults | None:
    if not quoted_causes(run):
        return None
    causes, having, quotes = zip(*quoted_causes(run), strict=True)
    every, with_cause = pd.concat(quotes), int(np.any(having, axis=0).sum())
    least = max(LEAST_REPORTS, LEAST_SHARE * with_cause)
    has_levels = _reports(every[every["level"].notna()]) >= least
    # Short narratives say what the worker did. That alone would be a map of the writers' habits.
    above_crew = every["actor"].notna() & (every["actor"] != "crew")
    has_actors = _reports(every[above_crew]) >= least
    if not (has_levels or has_actors):
        return None
    rows = [
        _counted(one.name, int(among.sum()), own, (run, one))
        for one, among, own in zip(causes, having, quotes, strict=True)
        if among.any()
    ]
    rows.sort(key=lambda row: -row.count)
    any_cause = _counted("", with_cause, every, None)
    return LevelResults(len(run.roles.accidents), any_cause, tuple(rows), has_levels, has_actors)


def _may_tell(reading: Reading) -> bool:
    return reading.column is None or level_named(reading.column) is not None


def _quotes(run: Run[NetworkKeys], cause: Variable, among: np.ndarray) -> pd.DataFrame:
    """Of these reports' quotes: the place, level and actor, and which reading and span it is."""
    parts = []
    for place, reading in enumerate(cause.readings):
        spans = run.attribution.of_reading(reading)
        kinds = {key: pd.Categorical(spans[key], order) for key, order in _ORDER.items()}
        where = {"reading": place, "span": np.arange(len(spans["report"]))}
        words = {name: spans[name].astype(int) for name in ("report", "start", "end")}
        parts.append(pd.DataFrame({**words, **kinds, **where, "in_text": reading.column is None}))
    quotes = pd.concat(parts, ignore_index=True)
    return quotes[among[quotes["report"]]]


def _reports(quotes: pd.DataFrame) -> int:
    return int(quotes["report"].nunique())


def _counted(
    name: str, count: int, quotes: pd.DataFrame, source: tuple[Run[NetworkKeys], Variable] | None
) -> CauseLevels:
    """With a quote for each level and for each actor, if they have one `source`."""

    def tallies(keys: Sequence[str]) -> tuple[Tally, ...]:
        found = []
        for values, own in quotes.groupby(list(keys), observed=True):
            cell = dict(zip(keys, map(str, values), strict=True))
            drawn: tuple[Quote, ...] = ()
            if source and len(keys) == 1:
                run, cause = source
                one = own.iloc[run.sampler.first_of(own["report"].to_numpy())]
                drawn = (run.sampler.at(cause, cause.readings[one["reading"]], one["span"]),)
            found.append(Tally(cell.get("level"), cell.get("actor"), _reports(own), drawn))
        return tuple(found)

    without = (count - _reports(quotes[quotes[key].notna()]) for key in _ORDER)
    return CauseLevels(
        name, count, tallies(["level"]), tallies(["actor"]), tallies(["level", "actor"]), *without
    )
