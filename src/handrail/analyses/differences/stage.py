"""What differs between groups of reports, or between periods."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from handrail.analyses.differences.results import Contrast, Difference, DifferenceResults
from handrail.analyses.differences.settings import DifferenceKeys, Differences
from handrail.learn.rules import q_values
from handrail.model.arrays import Flags
from handrail.model.errors import DataError, HandrailError, listed, suggest
from handrail.model.language import msg
from handrail.stats.allowance import Allowance
from handrail.stats.differences import (
    adjusted_difference,
    can_be_counted,
    crude_and_adjusted,
    exact_p_value,
    share_difference,
)
from handrail.stats.shares import share_of
from handrail.study.names import folded
from handrail.study.reports.corpus import grouping_column
from handrail.study.roles.allowed_for import allowed_for
from handrail.study.roles.assigning import Roles
from handrail.study.run import Run
from handrail.study.settings.reports import YEAR
from handrail.study.tables.columns import one_spelling
from handrail.study.variables import Variable

MAX_GROUPS = 30
Values = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class _Planned:
    pair: tuple[Values, Values]
    allowance: Allowance
    differences: Callable[[], Iterator[Difference]]


def plan_contrasts(run: Run[DifferenceKeys]) -> tuple[list[_Planned], int]:
    """What is compared with what, and how many reports are in no group."""
    study, roles, corpus = run.study, run.roles, run.coded.corpus
    if (settings := study.content.differences) is None:
        return [], 0
    with study.source.at("differences"):
        cells = one_spelling(grouping_column(corpus, settings.by).str.strip())
        planned = []
        for pair in _pairs(settings, sorted(cells.dropna().unique())):
            sides = [cells.isin(values).to_numpy() for values in pair]
            allowance = _allowance(roles.allowance, settings.by, *sides)
            rows = partial(_differences, roles, settings, allowance, *sides)
            planned.append(_Planned(pair, allowance, rows))
        if not any(next(one.differences(), None) for one in planned):
            raise DataError(
                msg(
                    "Nothing can be compared by {by!r}: one side has no accidents, or no other "
                    "factor is known on both sides and varies.",
                    by=settings.by,
                ),
                "Choose another column or other groups. Controls are not compared here.",
            )
    return planned, int(cells.isna().sum())


def find_differences(run: Run[DifferenceKeys]) -> DifferenceResults | None:
    study, (planned, blank) = run.study, plan_contrasts(run)
    if (settings := study.content.differences) is None:
        return None
    compared = [list(one.differences()) for one in planned]
    adjusted = iter(q_values([one.p_value for rows in compared for one in rows]).tolist())
    contrasts = []
    for plan, rows in zip(planned, compared, strict=True):
        found = [
            replace(one, q_value=q_value, clear=q_value <= settings.false_discovery)
            for one, q_value in zip(rows, adjusted, strict=False)
        ]
        found.sort(key=lambda one: (not one.clear, -one.size))
        contrasts.append(Contrast(*plan.pair, allowed_for(plan.allowance), tuple(found)))
    by_period = folded(settings.by) in (YEAR, folded(study.content.reports.date or YEAR))
    return DifferenceResults(
        settings.by, by_period, settings.false_discovery, blank, tuple(contrasts)
    )


def _pairs(settings: Differences, values: list[str]) -> list[tuple[Values, Values]]:
    group, against = _meant(settings.group, values), _meant(settings.against, values)
    if both := [value for value in group if value in against]:
        raise HandrailError(
            msg("{both} is in both groups.", both=listed(both)), "Remove it from one of them."
        )
    rest = tuple(value for value in values if value not in group + against)
    if len(values) < 2 or not (rest or (group and against)):
        raise HandrailError(
            msg(
                "Column {by!r} leaves nothing to compare with: its values are {values}.",
                by=settings.by,
                values=listed(values) or msg("all blank"),
            ),
            "Choose another column, or name fewer values.",
        )
    if group:
        return [(group, against or rest)]
    if folded(settings.by) == YEAR:
        earlier = rest[:-1] if settings.before == "all" else rest[-2:-1]
        return [(rest[-1:], against or earlier)]
    if len(rest) > MAX_GROUPS:
        raise HandrailError(
            msg(
                "Column {by!r} has {count:,} values, and at most {max_groups} can be compared "
                "in turn.",
                by=settings.by,
                count=len(values),
                max_groups=MAX_GROUPS,
            ),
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
            raise HandrailError(
                msg("No report has the value {name!r}.", name=name), suggest(name, values)
            )
    return tuple(dict.fromkeys(known[folded(name)] for name in names))


def _allowance(whole: Allowance, by: str, group: Flags, others: Flags) -> Allowance:
    return allowance_between(whole, {folded(by)}, group, others)


def allowance_between(whole: Allowance, by: set[str], group: Flags, others: Flags) -> Allowance:
    """Without the columns that are compared, or one that tells the sides apart as they do."""
    kept = [
        name
        for name, own in whole.strata.items()
        if folded(str(name)) not in by and own[group].isin(own[others].unique()).any()
    ]
    return replace(whole, strata=whole.strata[kept])


def sources_of(variable: Variable) -> set[str]:
    """The folded names of the columns that it is read from. The texts have an empty name."""
    return {folded(one.column or "") for each in variable.as_coded for one in each.readings}


def _differences(
    roles: Roles, settings: Differences, allowance: Allowance, group: Flags, others: Flags
) -> Iterator[Difference]:
    # The grouping column differs by definition, and its p-value would loosen the FDR threshold.
    fixed = {x.name for x in roles.variables.values() if sources_of(x) == {folded(settings.by)}}
    return tested_differences(roles, allowance, group, others, fixed, settings.false_discovery)


def tested_differences(
    roles: Roles,
    allowance: Allowance,
    group: Flags,
    others: Flags,
    fixed: set[str],
    false_discovery: float,
) -> Iterator[Difference]:
    """Factors' shares of accidents, and the outcome's of all rows (not in case-control).

    The `fixed` variables are left out. The q-values are left to be set.
    """
    outcomes = [] if roles.design == "case-control" else roles.outcomes
    by_length = allowed_for(allowance).length
    accidents = roles.cases.index.isin(roles.accidents.index)
    for variable in [*outcomes, *roles.factors.values()]:
        if variable.name in fixed:
            continue
        sources, is_outcome = sources_of(variable), variable is roles.outcome
        rows = (group | others) & variable.values.notna().to_numpy() & (accidents | is_outcome)
        inside, strata = group[rows], allowance.stratum_columns[rows]
        held = matched = strata[:, strata.any(axis=0)]
        # A writer cannot leave out what a column records, and a death can lengthen its report.
        omissible = not is_outcome and ("" in sources or variable.name in allowance.found)
        if omissible and rows.any():
            own = {variable.name}
            held, matched = (
                np.hstack([held, allowance.thoroughness_columns(left_out)[rows]])
                for left_out in (own, () if can_be_counted(allowance, own, set(), rows) else own)
            )
        for state in variable.shown_states:
            found = (variable.values == state).to_numpy()[rows]
            first, second = (share_of(found[side].sum(), side.sum()) for side in (inside, ~inside))
            if not (first.total and second.total and found.any() and not found.all()):
                continue
            p_value, adjusted = exact_p_value(first, second), None
            if p_value <= false_discovery and held.size:
                p_value = crude_and_adjusted(found, inside, matched).p_value
                adjusted = adjusted_difference(found, inside, held)
            yield Difference(
                name=variable.label(state),
                factor=variable.member(state).name,
                is_outcome=is_outcome,
                length_held=omissible and by_length,
                in_group=first,
                in_others=second,
                difference=share_difference(first, second),
                adjusted=adjusted,
                p_value=p_value,
                q_value=1.0,
                clear=False,
            )
