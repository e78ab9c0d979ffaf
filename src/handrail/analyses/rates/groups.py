"""The accidents that have an exposure, and so count in a rate."""

from collections.abc import Iterator

import numpy as np

from handrail.analyses.groups import Members, flags_at, members
from handrail.analyses.rates.matching import match_exposure
from handrail.analyses.rates.results import WithRates
from handrail.analyses.rates.settings import RateKeys
from handrail.analyses.rates.stage import kinds_of_columns
from handrail.model.arrays import Flags
from handrail.report.selections import Group, Selection, having
from handrail.study.run import Run

EXPOSED = Group("Counted in the rates")


def of_group(name: str) -> Group:
    return Group("Counted in the rate of “{name}”", name)


def _of_value(column: str, value: str) -> Group:
    return Group("Counted in the rate of “{name}”: {other}", column, value)


def of_kind(column: str | None, name: str) -> Selection:
    """A value of the column or, without a column, a factor."""
    return _of_value(column, name).reports if column else EXPOSED.reports + having(name)


def rate_groups(run: Run[RateKeys], results: WithRates) -> Iterator[Members]:
    if results.rates is None or (matched := match_exposure(run)) is None:
        return
    cases, used = run.roles.cases.index, matched.group_of >= 0
    accidents = np.flatnonzero(cases.isin(run.roles.accidents.index))

    def counted(group: Group, among: Flags) -> Members:
        return members(group, flags_at(accidents[among & used], len(cases)))

    yield counted(EXPOSED, used)
    for place in np.unique(matched.group_of[used]):
        yield counted(of_group(matched.names[place]), matched.group_of == place)
    for kind in kinds_of_columns(run):
        yield counted(_of_value(kind.column or "", kind.name), kind.marks)
