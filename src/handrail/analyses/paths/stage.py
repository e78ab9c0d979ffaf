"""Count and describe the paths, and the barriers of the chief event."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from handrail.analyses.paths.choosing import Chosen, chosen_paths
from handrail.analyses.paths.flow import streams
from handrail.analyses.paths.marks import REPEATS, Mark, any_of, commonest, study_marks
from handrail.analyses.paths.results import (
    AccidentPath,
    BarrierResult,
    BowTie,
    Counted,
    Description,
    PathResults,
)
from handrail.analyses.paths.settings import PathKeys
from handrail.model.arrays import Flags
from handrail.model.codebook import Barrier
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.stats.shares import Share, share_of
from handrail.study.coding.quotes import Example
from handrail.study.run import Run, once_per_run
from handrail.study.variables import INFERRED, Variable, require_variable

NAMED, THREATS, EXAMPLES = 3, 5, 2
FURTHER_FROM = 0.1


@once_per_run
def path_members(run: Run[Any]) -> Mapping[str, pd.Series]:
    """For each path, by its name, whether each row of `roles.accidents` is on it."""
    accidents, rows = study_marks(run).accidents, run.roles.accidents.index
    return {one.name: pd.Series(one.members[accidents], rows) for one in chosen_paths(run)}


@once_per_run
def study_barriers(run: Run[PathKeys]) -> Mapping[Variable, Barrier]:
    """The causes that are failed barriers, by the codebook and then by the study."""
    factors = {one.name: one for each in run.roles.factors.values() for one in each.as_coded}
    book, study = run.coded.book, run.study

    def may_be(one: Variable) -> bool:
        return one.is_cause and not one.graded and one.failure == one.states[0]

    barriers = {one.name: one.failed_barrier for one in book.factors} if book else {}
    for key, entry in study.content.barriers.items():
        with study.source.at("barriers", key):
            name = require_variable(key, factors)
            if entry and not may_be(factors[name]):
                raise HandrailError(
                    msg(
                        "{name!r} is not a cause that is found or not, so it is no failed barrier.",
                        name=name,
                    ),
                    "Name the cause that says that the barrier was missing or failed.",
                )
        barriers[name] = entry.as_barrier().in_language(study.content.language) if entry else None
    return {
        one: barrier
        for one in factors.values()
        if may_be(one) and (barrier := barriers.get(one.name))
    }


def find_paths(run: Run[PathKeys]) -> PathResults | None:
    if not (paths := chosen_paths(run)):
        return None
    marks = study_marks(run)
    parts = [one for one in paths if one.part]
    part = parts[0].part if parts else None
    return PathResults(
        ranked=tuple(_path(run, one) for one in paths),
        event_stated=_share(any_of(marks.events, marks.accidents), marks.accidents)
        if marks.events
        else None,
        divided_by=None if part is None else "cause" if part.variable.is_cause else "setting",
        overlapping=any(
            one.part
            and one.part.count(one.event.has if one.event else marks.accidents) > one.members.sum()
            for one in parts
        ),
        direct=marks.direct,
        inferred=tuple(
            one.name
            for each in run.roles.factors.values()
            for one in each.as_coded
            if any(own.basis in INFERRED and own.matches.hits.any() for own in one.readings)
        ),
        flow=streams(marks, paths, run.roles.severity),
        bow_tie=_bow_tie(run),
    )


def _share(having: Flags, among: Flags) -> Share:
    return share_of(np.count_nonzero(having & among), np.count_nonzero(among))


def _severe(run: Run[PathKeys], among: Flags) -> Share | None:
    """Of those whose outcome is known."""
    outcome = run.roles.severity
    if outcome is None:
        return None
    return _share(outcome.found.to_numpy(), among & outcome.values.notna().to_numpy())


def _described(
    run: Run[PathKeys],
    whole: Chosen,
    settings: Iterable[Mark],
    causes: Iterable[Mark],
    most: int,
) -> Description:
    among, event = whole.members, whole.event.name if whole.event else None

    def first(marks: Iterable[Mark]) -> list[Mark]:
        return [one for one in commonest(marks, among)[:most] if one.count(among) > 1]

    def cause(one: Mark) -> Counted:
        count, same = one.count(among), one.count(among & run.event_words.alone_show(one.variable))
        return Counted(one.name, count, same, 2 * same > count)

    return Description(
        settings=tuple(
            Counted(one.name, one.count(among), repeats_event=(event, one.name) in REPEATS)
            for one in first(settings)
        ),
        causes=tuple(map(cause, first(causes))),
        with_cause=int(any_of(study_marks(run).causes, among).sum()),
    )


def _path(run: Run[PathKeys], path: Chosen) -> AccidentPath:
    marks, outcome, among = study_marks(run), run.roles.severity, path.members
    settings = marks.telling(path.event)
    if path.part and not path.part.variable.is_cause:
        settings = []
    causes = [one for one in marks.causes if one is not path.part]
    further = [one for group in marks.further for one in commonest(group, among)[:1]]
    further = [one for one in further if one.count(among) >= FURTHER_FROM * among.sum()]
    typical = [*commonest(settings, among)[:1], *commonest(causes, among)[:1]]
    return AccidentPath(
        **vars(_described(run, path, settings, causes, NAMED)),
        name=path.name,
        event=path.event.name if path.event else None,
        part=path.part.name if path.part else None,
        accidents=_share(among, marks.accidents),
        of_severe=_share(among, outcome.found.to_numpy()) if outcome else None,
        severe=_severe(run, among),
        further=tuple(
            Counted(one.name, one.count(among)) for one in commonest(further, among)[:NAMED]
        ),
        examples=_examples(run, path, typical),
    )


def _examples(run: Run[PathKeys], path: Chosen, typical: Sequence[Mark]) -> tuple[Example, ...]:
    """Drawn from the reports with the path's commonest setting and cause, while any are left."""
    among, shown = path.members, [one for one in (path.part, path.event) if one]
    for one in typical:
        if one.count(among) > 1:
            among, shown = among & one.has, [*shown, one]
    examples = run.sampler.of_scenario(among, [one.variable for one in reversed(shown)])
    # One sentence often shows several factors, and is given once.
    return tuple(
        replace(one, quotes=tuple({quote.passage: quote for quote in one.quotes}.values())[::-1])
        for one in examples[:EXAMPLES]
    )


def _bow_tie(run: Run[PathKeys]) -> BowTie:
    marks, barriers = study_marks(run), study_barriers(run)
    event = marks.events[0] if marks.events else None
    among = event.has if event else marks.accidents
    causes = [one for one in marks.causes if one.variable not in barriers]
    rows = (_barrier(run, cause, barrier, among) for cause, barrier in barriers.items())
    return BowTie(
        **vars(_described(run, Chosen(event, None, among), marks.telling(event), causes, THREATS)),
        event=event.name if event else None,
        accidents=_share(among, marks.accidents),
        severe=_severe(run, among),
        barriers=tuple(sorted(rows, key=lambda row: -row.failed.count)),
    )


def _barrier(run: Run[PathKeys], cause: Variable, barrier: Barrier, among: Flags) -> BarrierResult:
    failed, rows = cause.found.to_numpy() & among, cause.values.index[among]
    return BarrierResult(
        name=barrier.name,
        side=barrier.side,
        factor=cause.name,
        failed=_share(failed, among),
        same_words=int((failed & run.event_words.alone_show(cause)).sum()),
        held=None if cause.denials is None else int((cause.ruled_out & ~cause.found)[among].sum()),
        quotes=run.sampler.of_state(cause, cause.states[0], rows),
        held_quotes=run.sampler.of_denials(cause, rows),
    )
