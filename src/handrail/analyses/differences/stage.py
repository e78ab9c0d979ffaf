"""What differs between groups of reports, or between periods."""

from collections.abc import Iterator, Sequence

import pandas as pd

from handrail.analyses.differences.results import Contrast, Difference, DifferenceResults
from handrail.analyses.differences.settings import DifferenceKeys, Differences
from handrail.learn.rules import q_values
from handrail.model.errors import HandrailError, listed, suggest
from handrail.stats.differences import exact_p_value, share_difference
from handrail.stats.shares import Share, share_of
from handrail.study.names import folded
from handrail.study.reports.corpus import grouping_column
from handrail.study.roles.assigning import Roles
from handrail.study.run import Run
from handrail.study.settings.reports import YEAR
from handrail.study.tables.columns import one_spelling

MAX_GROUPS = 30
Values = tuple[str, ...]
Compared = tuple[str, bool, Share, Share]


def find_differences(run: Run[DifferenceKeys]) -> DifferenceResults | None:
    study, roles, corpus = run.study, run.roles, run.coded.corpus
    if (settings := study.content.differences) is None:
        return None
    with study.source.at("differences"):
        cells = one_spelling(grouping_column(corpus, settings.by).str.strip())
        pairs = _pairs(settings, sorted(cells.dropna().unique()))
        compared = [list(_shares(roles, settings.by, *map(cells.isin, pair))) for pair in pairs]
        if not any(compared):
            raise HandrailError(
                f"Nothing can be compared by {settings.by!r}: one side has no accidents, or no "
                "other factor is known on both sides and varies.",
                "Choose another column or other groups. Controls are not compared here.",
            )
    p_values = [exact_p_value(*row[2:]) for rows in compared for row in rows]
    tests = zip(p_values, q_values(p_values).tolist(), strict=True)
    contrasts = []
    for pair, rows in zip(pairs, compared, strict=True):
        found = [
            Difference(*row, share_difference(*row[2:]), p, q, q <= settings.false_discovery)
            for row, (p, q) in zip(rows, tests, strict=False)
        ]
        found.sort(key=lambda one: (not one.clear, -abs(one.difference.value)))
        contrasts.append(Contrast(*pair, tuple(found)))
    blank = int(cells.isna().sum())
    return DifferenceResults(settings.by, settings.false_discovery, blank, tuple(contrasts))


def _pairs(settings: Differences, values: list[str]) -> list[tuple[Values, Values]]:
    group, against = _meant(settings.group, values), _meant(settings.against, values)
    if both := [value for value in group if value in against]:
        raise HandrailError(f"{listed(both)} is in both groups.", "Remove it from one of them.")
    rest = tuple(value for value in values if value not in group + against)
    if len(values) < 2 or not (rest or (group and against)):
        raise HandrailError(
            f"Column {settings.by!r} leaves nothing to compare with: its values are "
            f"{listed(values) or 'all blank'}.",
            "Choose another column, or name fewer values.",
        )
    if group:
        return [(group, against or rest)]
    if folded(settings.by) == YEAR:
        earlier = rest[:-1] if settings.before == "all" else rest[-2:-1]
        return [(rest[-1:], against or earlier)]
    if len(rest) > MAX_GROUPS:
        raise HandrailError(
            f"Column {settings.by!r} has {len(values):,} values, and at most {MAX_GROUPS} can be "
            "compared in turn.",
            "Name the values to compare under `group` and `against`.",
        )
    return [
        ((value,), against or tuple(other for other in values if other != value))
        for value in (rest if values[2:] else rest[:1])
    ]


def _meant(names: Sequence[str], values: list[str]) -> Values:
    known = {folded(value): value for value in values}
    for name in names:
        if folded(name) not in known:
            raise HandrailError(f"No report has the value {name!r}.", suggest(name, values))
    return tuple(dict.fromkeys(known[folded(name)] for name in names))


def _shares(roles: Roles, by: str, group: pd.Series, others: pd.Series) -> Iterator[Compared]:
    """Factors' shares of accidents, and the outcome's of all rows (not in case-control)."""
    outcomes = [] if roles.design == "case-control" else roles.outcomes
    for variable in [*outcomes, *roles.factors.values()]:
        # The grouping column differs by definition, and its p-value would loosen the FDR threshold.
        if {folded(reading.column or "") for reading in variable.readings} == {folded(by)}:
            continue
        is_outcome = variable is roles.outcome
        values = (roles.cases if is_outcome else roles.accidents)[variable.name]
        sides = [values[side[values.index]] for side in (group, others)]
        for state in variable.shown_states:
            first, second = (share_of((side == state).sum(), side.count()) for side in sides)
            varies = 0 < first.count + second.count < first.total + second.total
            if first.total and second.total and varies:
                yield variable.label(state), is_outcome, first, second
